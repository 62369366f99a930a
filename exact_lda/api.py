"""The Python interface. Values go out as SymPy objects, and SymPy is imported only then."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exact_lda.checker.loading import load_data
from exact_lda.data.arrays import sample_from_arrays
from exact_lda.data.sample import Sample, Selection
from exact_lda.errors import InputError, Undefined
from exact_lda.model.evaluator import NAMES, Evaluator, quantity_named
from exact_lda.model.model import Model, Status
from exact_lda.model.proofs import Proof, prove
from exact_lda.model.quantities import QUANTITIES

if TYPE_CHECKING:
    from exact_lda.checker.report import Report


class _Absent(Undefined, AttributeError):
    """An attribute that this data does not have, so that `hasattr` and tab completion work."""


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

    def report(self, format: str = "tex", **options: Any) -> str:
        """The worked solution as `tex`, `md` or `html`. The keywords are the fields of `report.options.Options`."""
        from exact_lda.report.options import Options
        from exact_lda.report.solution import report_text

        return report_text(self.model, format, Options(**options))

    def __getitem__(self, expression: str) -> Any:
        from exact_lda.symbolic import to_sympy

        return to_sympy(self._evaluator.value(expression))

    def __getattr__(self, name: str) -> Any:
        forms = [quantity.takes for quantity in QUANTITIES if quantity.name == name]
        if forms and "" not in forms:
            return partial(self._call, name)
        if name not in NAMES and not name.startswith(("mu_", "S_", "n_")):
            raise AttributeError(f"there is no quantity {name!r}")
        try:
            return self[name]
        except (Undefined, InputError) as error:
            raise _Absent(f"{name}: {error}") from None

    def _call(self, name: str, *arguments: Any) -> Any:
        from exact_lda.symbolic import from_python, to_sympy

        pairs = zip(quantity_named(name, len(arguments)).takes, arguments, strict=True)
        values = [str(argument) if kind == "c" else from_python(argument, self._evaluator) for kind, argument in pairs]
        return to_sympy(self._evaluator.call(name, values))

    def __reduce__(self) -> tuple[Any, ...]:
        return Analysis, (self.model,)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *NAMES})

    def __repr__(self) -> str:
        features = "1 feature" if self.model.d == 1 else f"{self.model.d} features"
        return f"<Analysis of {self.model.sample.source}: {self.model.C or 'no'} classes, {features}>"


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
    return _analysis(load_data(data, selection), ridge, priors, convention)


def check(
    path: str | PathLike[str],
    *,
    data: str | PathLike[str] | None = None,
    label: str | None = None,
    features: Iterable[str] | None = None,
    classes: Iterable[object] | None = None,
    decimal: str | None = None,
    skip_missing: bool = False,
    ridge: object = None,
    priors: Iterable[object] | None = None,
    convention: str | None = None,
    allow: Iterable[str] = (),
    strict: bool = False,
) -> Report:
    """Judge every number that a document prints, as `exact-lda check` does. Its pin file is used, if it has one."""
    from exact_lda.checker.options import Options
    from exact_lda.checker.report import check_document

    selection = Selection(label, _texts(features), _texts(classes), decimal, skip_missing)
    options = Options(_text(data), selection, _text(ridge), _texts(priors), convention, _texts(allow) or (), strict)
    return check_document(Path(path), options)


def _analysis(sample: Sample, ridge: object, priors: Iterable[object] | None, convention: str | None) -> Analysis:
    return Analysis(Model.of(sample, _text(ridge), _texts(priors), convention))


def _text(item: object) -> str | None:
    return None if item is None else str(item)


def _texts(items: Iterable[object] | None) -> tuple[str, ...] | None:
    return None if items is None else (items,) if isinstance(items, str) else tuple(map(str, items))
