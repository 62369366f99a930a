"""The Python interface. Values go out as SymPy objects, and SymPy is imported only then."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

from exact_lda.data.arrays import sample_from_arrays
from exact_lda.data.sample import Sample, Selection
from exact_lda.data.sources import load_sample
from exact_lda.model.conventions import reference
from exact_lda.model.evaluator import NAMES, Evaluator
from exact_lda.model.model import Model, Status
from exact_lda.model.proofs import Proof, prove
from exact_lda.model.quantities import QUANTITIES


class Analysis:
    """The exact analysis of one data set.

    Each name of the quantity language is an attribute (`.S_W`, `.u`, `.J`, `.eigenvalues`), or a method if it needs
    arguments (`.mean("A")`, `.posterior([3, 5])`). Any expression goes in brackets: `analysis["J([1, 0])"]`.
    A vector is a d×1 SymPy matrix, and a list of values is a tuple.
    """

    def __init__(self, model: Model):
        self.model = model
        self._evaluator = Evaluator(model)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.model.classes

    @property
    def features(self) -> tuple[str, ...]:
        return self.model.sample.features

    @property
    def rank(self) -> int:
        """Of S_W."""
        return self.model.rank

    @property
    def status(self) -> Status:
        return self.model.status

    @property
    def notes(self) -> tuple[str, ...]:
        """What was set aside or assumed in reading the data."""
        return self.model.sample.notes

    @property
    def proofs(self) -> list[Proof]:
        return prove(self.model)

    def __getitem__(self, expression: str) -> Any:
        from exact_lda.symbolic import to_sympy

        return to_sympy(self._evaluator.value(expression))

    def __getattr__(self, name: str) -> Any:
        forms = [quantity.takes for quantity in QUANTITIES if quantity.name == name]
        if forms and "" not in forms:
            return self._method(name, max(forms, key=len))
        if name in NAMES or name.startswith(("mu_", "S_")):
            return self[name]
        raise AttributeError(f"there is no quantity {name!r}")

    def _method(self, name: str, kinds: str) -> Callable[..., Any]:
        def method(*arguments: Any) -> Any:
            spelled = (
                reference(str(argument)) if kinds[at : at + 1] == "c" else _spelled(argument)
                for at, argument in enumerate(arguments)
            )
            return self[f"{name}({', '.join(spelled)})"]

        return method

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *NAMES})

    def __repr__(self) -> str:
        return f"<Analysis of {self.model.sample.source}: {self.model.C} classes, {self.model.d} features>"


def _spelled(value: Any) -> str:
    if isinstance(value, str) or not hasattr(value, "__len__"):
        return str(value)
    return f"[{', '.join(map(_spelled, value))}]"


def fit(
    X: Any,
    y: Any,
    *,
    features: Iterable[str] | None = None,
    classes: Iterable[object] | None = None,
    skip_missing: bool = False,
    ridge: object = None,
    priors: Iterable[object] | None = None,
    convention: str | None = None,
) -> Analysis:
    """X is n×d, as lists, a NumPy array or a pandas frame, and y has n labels.

    A cell is an int, a string, a Fraction, a Decimal, or a float, which means the shortest decimal that prints it.
    """
    selection = Selection(None, _texts(features), _texts(classes), skip_missing=skip_missing)
    return _analysis(sample_from_arrays(X, y, selection), ridge, priors, convention)


def load(
    data: str | PathLike[str],
    *,
    label: str | None = None,
    features: Iterable[str] | None = None,
    classes: Iterable[object] | None = None,
    decimal: str | None = None,
    skip_missing: bool = False,
    ridge: object = None,
    priors: Iterable[object] | None = None,
    convention: str | None = None,
) -> Analysis:
    """`data` is a table file, a summary file, a document that lists its points, or a built-in name."""
    selection = Selection(label, _texts(features), _texts(classes), decimal, skip_missing)
    return _analysis(load_sample(data, selection), ridge, priors, convention)


def _analysis(sample: Sample, ridge: object, priors: Iterable[object] | None, convention: str | None) -> Analysis:
    return Analysis(Model.of(sample, None if ridge is None else str(ridge), _texts(priors), convention))


def _texts(items: Iterable[object] | None) -> tuple[str, ...] | None:
    return None if items is None else (items,) if isinstance(items, str) else tuple(map(str, items))
