"""An oracle for floating-point LDA: how many digits of someone else's results are right.

>>> import exact_lda
>>> from exact_lda.testing import measure
>>> print(measure(exact_lda.load("ten-points"), direction=[-0.91956, -0.39295], J=3.1313701))
direction: 5 digits
J: 7 digits
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import isfinite
from typing import Any

from exact_lda.api import Analysis
from exact_lda.data.cells import label_name
from exact_lda.data.sample import Selection
from exact_lda.data.selection import select
from exact_lda.data.values import label_text, number_text
from exact_lda.errors import InputError
from exact_lda.exact.digits import decimal_or_undecided, read_number, ten_to
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, ZERO, Rational, Scalar, compare, estimate, sign, total
from exact_lda.model.conventions import Convention, named
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.model.operations import Value, as_matrix, as_scalar, as_vector
from exact_lda.model.spectrum import Infinite

__all__ = ["Accuracy", "Agreement", "assert_accurate", "measure"]

MOST_DIGITS = 30
_CHANCE_DIGITS = 2
_AS_IT_IS: list[tuple[str, Scalar]] = [("", ONE)]


@dataclass(frozen=True)
class Agreement:
    quantity: str
    digits: int
    """The largest k up to `MOST_DIGITS` for which the relative error is at most 10^-k, and 0 if there is none."""
    remark: str = ""
    """The convention that was assumed, or what else was wrong."""
    expected: str = ""

    def __str__(self) -> str:
        count = "1 digit" if self.digits == 1 else f"{self.digits} digits"
        return f"{self.quantity}: {count}" + (f" ({self.remark})" if self.remark else "")


@dataclass(frozen=True)
class Accuracy:
    agreements: tuple[Agreement, ...]

    @property
    def digits(self) -> int:
        """Of the least accurate quantity."""
        return min(agreement.digits for agreement in self.agreements)

    def __str__(self) -> str:
        return "\n".join(map(str, self.agreements))


def measure(analysis: Analysis, estimator: Any = None, **results: Any) -> Accuracy:
    """Compare a fitted scikit-learn estimator, or results by name, with the exact analysis of the same data.

    `direction` is d long and `directions` d×k, each column at any scale and sign. `eigenvalues` are in any order,
    and sort the columns of `directions` with them. They, `J`, `S_W` and `S_between` may come from scatter that was
    divided by a usual divisor, which the result names. Any other quantity is compared as it is.
    """
    agreements = [] if estimator is None else _of_estimator(analysis.model, estimator)
    agreements += _of_results(Evaluator(analysis.model), results)
    if not agreements:
        raise InputError("there is nothing to measure; give an estimator, or a result such as direction=w")
    return Accuracy(tuple(agreements))


def assert_accurate(analysis: Analysis, estimator: Any = None, *, digits: int = 8, **results: Any) -> None:
    """As `measure`, but raise an `AssertionError` that names each quantity with fewer right digits."""
    __tracebackhide__ = True  # pytest then points at the caller.
    agreements = measure(analysis, estimator, **results).agreements
    if short := [agreement for agreement in agreements if agreement.digits < digits]:
        lines = (f"  {agreement}, expected {agreement.expected}" for agreement in short)
        raise AssertionError("\n".join([f"fewer than {digits} digits are right:", *lines]))


# Reading floating-point results


class _NotFinite(Exception):
    """A result holds NaN or an infinity."""


def _rows(result: Any) -> list[list[Any]]:
    """A number as 1×1, and a vector as one column."""
    rows = [_items(row) for row in _items(result)]
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise InputError("a result must be a number, a vector or a matrix, and not empty")
    return rows


def _items(result: Any) -> list[Any]:
    result = result.to_numpy() if hasattr(result, "to_numpy") else result
    result = result.tolist() if hasattr(result, "tolist") else result
    return list(result) if isinstance(result, Iterable) and not isinstance(result, str) else [result]


def _read(rows: Sequence[Sequence[Any]]) -> tuple[Matrix, Scalar]:
    """The real parts, and the sum of the squared imaginary parts that `numpy.linalg.eig` may have left."""
    real = [[_number(cell.real if isinstance(cell, complex) else cell) for cell in row] for row in rows]
    imaginary = (_number(cell.imag) ** 2 for row in rows for cell in row if isinstance(cell, complex))
    return Matrix.of(real), total(imaginary)


def _number(cell: Any) -> Rational:
    if isinstance(cell, float) and not isfinite(cell):
        raise _NotFinite
    return read_number(number_text(cell))


# Counting digits


def _digits(squared_error: Scalar, squared_size: Scalar) -> int:
    """Against a true value of 0, the error is absolute."""
    relative = squared_error / squared_size if sign(squared_size) else squared_error
    return len(list(takewhile(lambda k: compare(relative, ten_to(-2 * k)) <= 0, range(1, MOST_DIGITS + 1))))


def _squared(matrix: Matrix) -> Scalar:
    return matrix.dot(matrix)


def _shown(value: Matrix) -> str:
    cells = [decimal_or_undecided(entry, 6) for entry in value.entries[:8]] + ["..."] * (len(value) > 8)
    return cells[0] if len(cells) == 1 else f"[{', '.join(cells)}]"


def _agreement(name: str, rows: list[list[Any]], true: Matrix, size: Scalar | None = None) -> Agreement:
    """The error's length over the true value's, or over `size`."""
    if (len(rows), len(rows[0])) not in (true.shape, true.shape[::-1] if 1 in true.shape else None):
        raise InputError(f"{name} must be {true.height}×{true.width}, and this is {len(rows)}×{len(rows[0])}")
    try:
        real, imaginary = _read(rows)
    except _NotFinite:
        return Agreement(name, 0, "not finite", _shown(true))
    error = _squared(Matrix(true.height, true.width, real) - true) + imaginary
    return Agreement(name, _digits(error, _squared(true) if size is None else size * size), "", _shown(true))


def _best(readings: Iterable[tuple[str, list[Agreement]]]) -> list[Agreement]:
    """The reading whose first quantity agrees best, with its remark. Under 3 digits may be chance: then the first."""
    readings = list(readings)
    remark, agreements = max(readings, key=lambda reading: max(reading[1][0].digits, _CHANCE_DIGITS))
    return [replace(agreement, remark=agreement.remark or remark) for agreement in agreements]


# Results by name


def _of_results(evaluator: Evaluator, results: dict[str, Any]) -> Iterator[Agreement]:
    tables = {name: _rows(result) for name, result in results.items()}
    if "eigenvalues" in tables:
        values = [cell for row in tables["eigenvalues"] for cell in row]
        order = sorted(range(len(values)), key=lambda at: complex(values[at]).real, reverse=True)
        tables["eigenvalues"] = [[values[at]] for at in order]
        if len(tables.get("directions", [[]])[0]) == len(order):
            tables["directions"] = [[row[at] for at in order] for row in tables["directions"]]
    for name, rows in tables.items():
        if name == "direction":
            yield replace(next(_of_directions(evaluator, rows if len(rows) > 1 else _rows(rows[0]))), quantity=name)
        elif name == "directions":
            yield from _of_directions(evaluator, rows)
        elif name == "eigenvalues":
            yield from _of_eigenvalues(evaluator, rows)
        else:
            true = as_matrix(evaluator.value(name))
            factors = _factors(evaluator.model, name)
            yield from _best((remark, [_agreement(name, rows, true * factor)]) for remark, factor in factors)


def _factors(model: Model, name: str) -> list[tuple[str, Scalar]]:
    """What the usual divisors of scatter multiply a quantity by. None of them changes a direction."""
    within, between = [*_AS_IT_IS], [*_AS_IT_IS]
    if model.sample.sizes and model.sample.means:
        n, C, first, *others = model.n, model.C, *model.sizes
        equal = {"n_c": first, "(n_c - 1)": first - 1} if set(others) == {first} else {}
        pair = {"(n_1 n_2 / n)": Rational(first * others[0], n)} if C == 2 else {}
        within += _divided("S_W", {"(n - C)": n - C, "n": n, "(n - 1)": n - 1, **equal})
        between += _divided("S_between", {**pair, "(C - 1)": C - 1, "n": n, "(n - 1)": n - 1, **equal})
    match name:
        case "S_W":
            return within
        case "S_between":
            return between
        case "J":
            return [(remark, 1 / factor) for remark, factor in within]
        case "eigenvalues":
            return [(" and ".join(filter(None, (b, w))), top / bottom) for b, top in between for w, bottom in within]
    return _AS_IT_IS


def _divided(name: str, divisors: dict[str, Rational | int]) -> list[tuple[str, Scalar]]:
    return [(f"{name} / {text}", ONE / divisor) for text, divisor in divisors.items() if divisor]


def _of_eigenvalues(evaluator: Evaluator, rows: list[list[Any]]) -> list[Agreement]:
    """Each against its own size; those that should be 0, against the largest."""
    model = evaluator.model
    model.require("singular", "regular")
    roots = as_vector(evaluator.value("roots"))
    if len(rows) > len(roots):
        raise InputError(f"there are at most {len(roots)} eigenvalues, and {len(rows)} were given")

    def reading(true: Matrix) -> list[Agreement]:
        return [
            _agreement(f"eigenvalues[{at + 1}]", [row], true.row(at), None if sign(true[at]) else true[0])
            for at, row in enumerate(rows)
        ]

    factors = _factors(model, "eigenvalues" if model.convention == Convention() else "roots")
    return _best((remark, reading(roots * factor)) for remark, factor in factors)


def _of_directions(evaluator: Evaluator, rows: list[list[Any]], name: str = "directions") -> Iterator[Agreement]:
    """The error is the sine of the angle to the eigenspace. Columns past the last direction are arbitrary.

    Adding a direction in which nothing varies changes no score, so it neither helps nor hurts. Nor does repeating
    an earlier column for the same eigenvalue.
    """
    model = evaluator.model
    model.require("unbounded", "singular", "regular")
    if len(rows) != model.d:
        raise InputError(f"{name} needs a row for each of the {model.d} features, and this has {len(rows)}")
    roots, axes = _listed(evaluator.value("roots")), list(map(as_vector, _listed(evaluator.value("axes"))))
    given: list[Matrix] = []
    for at, column in enumerate(list(zip(*rows, strict=True))[: len(axes)]):
        peers = [other for other in range(len(axes)) if _are_equal(roots[other], roots[at])]
        label, expected = f"{name}[{at + 1}]", f"a multiple of {_shown(axes[at])}"
        try:
            w, imaginary = _read([[cell] for cell in column])
        except _NotFinite:
            w, imaginary = Matrix.zeros(model.d, 1), ZERO
        error = _squared(_rejection(w, [*model.spectrum.null, *(axes[other] for other in peers)])) + imaginary
        size = _squared(_rejection(w, [*model.spectrum.null, *(given[other] for other in peers if other < at)]))
        given.append(w)
        if sign(size):
            yield Agreement(label, _digits(error, size), "", expected)
        else:
            yield Agreement(label, 0, "zero, not finite, or a repeat of another", expected)


def _listed(value: Value) -> tuple[Value, ...]:
    assert isinstance(value, tuple)
    return value


def _are_equal(a: Value, b: Value) -> bool:
    if isinstance(a, Infinite) or isinstance(b, Infinite):
        return a is b
    return compare(as_scalar(a), as_scalar(b)) == 0


def _rejection(vector: Matrix, span: Sequence[Matrix]) -> Matrix:
    """What is left of the vector once its projection on the span is taken away, by Gram-Schmidt."""
    rest = [*span, vector]
    while len(rest) > 1:
        first, *rest = rest
        if sign(length := _squared(first)):
            rest = [other - first * (other.dot(first) / length) for other in rest]
    return rest[0]


# scikit-learn's LinearDiscriminantAnalysis, known by its attributes alone


def _of_estimator(model: Model, estimator: Any) -> list[Agreement]:
    if not all(hasattr(estimator, name) for name in ("solver", "classes_", "coef_")):
        raise InputError("the estimator must be a fitted LinearDiscriminantAnalysis; give other results by name")
    if estimator.shrinkage or estimator.covariance_estimator:
        raise InputError("an estimator with shrinkage or its own covariance estimator fits another model")
    labels = tuple(label_name(label_text(label)) for label in _items(estimator.classes_))
    if sorted(labels) != sorted(model.classes):
        raise InputError(f"the estimator's classes are {', '.join(labels)}, which the analysis does not have")
    sample, priors = select(model.sample, Selection(classes=labels)), None
    if estimator.priors is not None:
        weights = [_number(weight) for weight in _items(estimator.priors)]
        priors = tuple(weight / sum(weights, ZERO) for weight in weights)
    names = ("sklearn", "sklearn-1.9.0") if estimator.solver == "svd" else ("sklearn-eigen",)
    models = {name: Model(sample, model.ridge, priors, named(name, model.C)) for name in names}
    return _best((name, list(_attributes(Evaluator(each), estimator))) for name, each in models.items())


def _attributes(evaluator: Evaluator, estimator: Any) -> Iterator[Agreement]:
    coef, intercept, means = evaluator.matrix("coef"), evaluator.matrix("intercept"), evaluator.model.means
    yield _agreement("coef_", _rows(estimator.coef_), coef)
    # An intercept may be 0 by cancellation, and is a sum of terms of size 1 or more.
    yield _agreement("intercept_", _rows(estimator.intercept_), intercept, max(intercept.norm(), ONE, key=estimate))
    yield _agreement("means_", _rows(estimator.means_), Matrix.beside(means).T)
    if estimator.solver == "lsqr":
        return
    columns = list(_of_directions(evaluator, _rows(estimator.scalings_), "scalings_"))
    yield from columns
    if len(columns) < (count := len(evaluator.model.directions)):
        yield Agreement("scalings_", 0, "a direction is missing", f"{count} columns")
    ratios, roots = _rows(estimator.explained_variance_ratio_), as_vector(evaluator.value("roots"))
    yield _agreement("explained_variance_ratio_", ratios, roots.part(range(len(ratios)), [0]) / total(roots))
