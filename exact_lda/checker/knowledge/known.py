"""Values that are computed twice: from the truth, and from the numbers that the document printed.

The first run judges. The second only tells `inherited` and `carried` from `wrong`, so it is made on demand.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from exact_lda.checker.finding import Judgement
from exact_lda.errors import ExactLDAError, Undefined
from exact_lda.exact.digits import terminating
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Real, Scalar, estimate
from exact_lda.model import operations
from exact_lda.model.operations import FUNCTIONS, Value, as_matrix, numeric

Number: TypeAlias = "Scalar | Matrix"
_Result = TypeVar("_Result")
_LONGEST_QUANTITY = 1_000
_SCALED = re.compile(r"(-?\w+(?:\([^()]*\))?)( / (?:\w+(?:\([^()]*\))?|\([^/]*\)))?")
_BRACKETED = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()"]*\)|\[[^\[\]"]*\]')


class Shown(NamedTuple):
    """What the printed numbers give, and the failing one among them that is most to blame."""

    value: Number
    blame: Judgement | None = None


class Known:
    """Immutable. A search makes thousands of these and keeps few, so all but the true value is worked out lazily."""

    __slots__ = ("_entries", "_floats", "_parts", "_quantity", "_turned", "rerun", "shape", "true")

    def __init__(self, true: Number, quantity: str | Callable[[], str], rerun: Callable[[], Shown] | None = None):
        self.true, self._quantity, self.rerun = true, quantity, rerun
        self.shape = (true.height, true.width) if isinstance(true, Matrix) else (1, 1)
        self._floats: tuple[float, ...] | None = None
        self._turned: Known | None = None
        self._entries: dict[int, Known] = {}
        self._parts: Sequence[Known] = ()  # The numbers or rows that it was put together from.

    @property
    def quantity(self) -> str:
        """In the quantity language; empty if it has no short spelling."""
        if not isinstance(self._quantity, str):
            self._quantity = self._quantity()
        return self._quantity

    @staticmethod
    def given(value: Number | int) -> Known:
        """A constant, or an input that is taken as printed."""
        value = Rational(value) if isinstance(value, int) else value
        return Known(value, partial(_spelled, value))

    def shown(self) -> Shown:
        return self.rerun() if self.rerun else Shown(self.true)

    def spelled(self, quantity: str | Callable[[], str]) -> Known:
        return self.changed(quantity, self.rerun)

    def rerunning(self, rerun: Callable[[], Shown] | None) -> Known:
        return self.changed(self._quantity, rerun)

    def changed(self, quantity: str | Callable[[], str], rerun: Callable[[], Shown] | None) -> Known:
        known = Known(self.true, quantity, rerun)
        known._floats = self._floats
        known._parts = self._parts if quantity == self._quantity else ()
        return known

    @property
    def is_given(self) -> bool:
        """Whether it is only an input, or an entry of one."""
        return bool(re.fullmatch(r"[-\[\]()0-9., /]+(?:\^T)?", self.quantity))

    @property
    def is_of_data(self) -> bool:
        """Whether its spelling names some quantity, and is not just arithmetic."""
        return bool(re.search("[A-Za-z]", self.quantity))

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self.true, Matrix)

    @property
    def is_vector(self) -> bool:
        return not self.is_scalar and 1 in self.shape

    @property
    def floats(self) -> tuple[float, ...]:
        """These guide the search for a binding. No verdict rests on them."""
        if self._floats is None:
            self._floats = floats(self.true)
        return self._floats

    def is_same(self, other: Known) -> bool:
        ours, theirs = self.floats, other.floats
        is_near = len(ours) == len(theirs) and not abs(ours[0] - theirs[0]) > 1e-9 * abs(ours[0]) + 1e-25
        return is_near and (self.true is other.true or are_same(self.true, other.true))

    @property
    def T(self) -> Known:
        if self._turned is None and not self.is_scalar:
            self._turned = _lifted("{}^T", FUNCTIONS["T"], self, grouped="+*")
            self._turned._turned = self
        return self._turned or self

    @property
    def column(self) -> Known:
        """A vector, standing upright."""
        return self.T if self.shape[0] == 1 else self

    def entry(self, at: int) -> Known:
        """Counting row by row, from 0."""
        if self.is_scalar:
            return self
        if at not in self._entries:
            rerun = partial(self._shown_entry, at) if self.rerun else None
            self._entries[at] = Known(entries_of(self.true)[at], partial(self._spelled_entry, at), rerun)
            self._entries[at]._floats = (self.floats[at],)
        return self._entries[at]

    def _shown_entry(self, at: int) -> Shown:
        shown = self.shown()
        return Shown(as_matrix(shown.value)[at], shown.blame)

    def _spelled_entry(self, at: int) -> str:
        if self._parts:
            part, inner = divmod(at, len(self.floats) // len(self._parts))
            return self._parts[part].entry(inner).quantity
        row, column = divmod(at, self.shape[1])
        place, whole = f"[{at + 1}]" if self.is_vector else f"[{row + 1},{column + 1}]", self.column.quantity
        if scaled := _SCALED.fullmatch(whole):  # S(A)[2,2] / n(A) reads better than (S(A) / n(A))[2,2].
            return f"{scaled[1]}{place}{scaled[2] or ''}"
        return whole and _grouped(whole, "+*^") + place

    def entries(self) -> list[Known]:
        return [self.entry(at) for at in range(self.shape[0] * self.shape[1])]

    def __neg__(self) -> Known:
        negated = _lifted("-{}", operations.negate, self, grouped="+")
        negated._floats = self._floats and tuple(-entry for entry in self._floats)
        return negated.spelled(lambda: negated.quantity.removeprefix("--"))

    def __add__(self, other: Known) -> Known:
        return added([self, other])

    def __sub__(self, other: Known) -> Known:
        return added([self, -other])

    def __mul__(self, other: Known) -> Known:
        """Authors are loose about rows and columns, so a vector is turned if that is the only way to multiply."""
        left, right = self, other
        if not (left.is_scalar or right.is_scalar) and left.shape[1] != right.shape[0]:
            if right.is_vector and right.shape[0] == 1:
                right = right.T
            elif left.is_vector:
                left = left.T
        return _lifted("{} * {}", operations.multiply, left, right, grouped="+")

    def __truediv__(self, other: Known) -> Known:
        below = other.spelled(lambda: _grouped(other.quantity, "+*"))
        return _lifted("{} / {}", operations.divide, self, below, grouped="+")

    def __pow__(self, exponent: Known) -> Known:
        if self.is_vector and exponent.floats == (2,):
            return apply("outer", self.column)
        if not self.is_scalar and exponent.floats == (-1,):
            return apply("inv", self)
        return _lifted("{}^{}", operations.power, self, exponent, grouped="+*^")

    def dot(self, other: Known) -> Known:
        return self.column.T * other.column


def added(terms: Sequence[Known]) -> Known:
    turned = [
        term.T if term.is_vector and term.shape == terms[0].shape[::-1] != terms[0].shape else term for term in terms
    ]
    total = _lifted(" + ".join(["{}"] * len(terms)), operations.add, *turned)
    return total.spelled(lambda: total.quantity.replace(" + -", " - "))


def apply(function: str, *arguments: Known) -> Known:
    return computed(f"{function}({', '.join(['{}'] * len(arguments))})", FUNCTIONS[function], *arguments)


def computed(template: str, function: Callable[..., Value], *arguments: Known) -> Known:
    return _lifted(template, function, *arguments)


def assembled(rows: Sequence[Sequence[Known]]) -> Known:
    """A matrix of scalars."""
    cells = [cell for row in rows for cell in row]
    if len({len(row) for row in rows}) > 1 or not all(cell.is_scalar for cell in cells):
        raise Undefined("these cells do not form a matrix")
    line = f"[{', '.join(['{}'] * (len(cells) if len(rows[0]) == 1 else len(rows[0])))}]"
    template = line if len(rows[0]) == 1 else f"{line}^T" if len(rows) == 1 else f"[{', '.join([line] * len(rows))}]"
    return _joined(template, lambda *values: Matrix(len(rows), len(rows[0]), values), cells)


def _joined(template: str, function: Callable[..., Value], parts: Sequence[Known]) -> Known:
    whole = computed(template, function, *parts)
    whole._parts = parts
    return whole


def _lifted(template: str, function: Callable[..., Value], *arguments: Known, grouped: str = "") -> Known:
    def rerun() -> Shown:
        parts = [argument.shown() for argument in arguments]
        return Shown(numeric(function(*(part.value for part in parts))), worst(part.blame for part in parts))

    def quantity() -> str:
        texts = [_grouped(argument.quantity, grouped) for argument in arguments]
        return template.format(*texts) if all(texts) and sum(map(len, texts)) < _LONGEST_QUANTITY else ""

    true = numeric(function(*[argument.true for argument in arguments]))
    return Known(true, quantity, rerun if any(argument.rerun for argument in arguments) else None)


def _grouped(quantity: str, looser: str) -> str:
    """In brackets, if it has an operator of a looser kind outside its own brackets."""
    if not looser or quantity.isalnum():
        return quantity
    outside, count = quantity, 1
    while count:
        outside, count = _BRACKETED.subn("", outside)
    is_sum, is_product = " + " in outside or " - " in outside, bool(re.search(r"[ /-]", outside))
    return (
        f"({quantity})" if is_sum or ("*" in looser and is_product) or ("^" in looser and "^" in outside) else quantity
    )


def _spelled(value: Number) -> str:
    if not isinstance(value, Matrix):
        return "" if isinstance(value, Real) else terminating(value, 30) or str(value)
    rows = [f"[{', '.join(map(_spelled, row))}]" for row in (value.T if value.width == 1 else value).rows()]
    return rows[0] if value.width == 1 else f"[{', '.join(rows)}]"


def worst(blames: Iterable[Judgement | None]) -> Judgement | None:
    """The first real error, else the first slip in a last digit."""
    failing = [blame for blame in blames if blame and blame.fails]
    return min(failing, key=lambda blame: blame.verdict not in ("wrong", "inherited"), default=None)


def attempt(compute: Callable[[], _Result]) -> _Result | None:
    """None for what does not exist for this data, or is too large."""
    try:
        return compute()
    except ExactLDAError:
        return None


def entries_of(value: Number) -> tuple[Scalar, ...]:
    return value.entries if isinstance(value, Matrix) else (value,)


def floats(value: Number) -> tuple[float, ...]:
    return tuple(map(as_float, entries_of(value)))


def as_float(value: Scalar) -> float:
    try:
        return float(value.estimate if isinstance(value, Real) else value)
    except OverflowError:
        return math.inf if estimate(value) > 0 else -math.inf


def are_same(left: Number, right: Number) -> bool:
    """Exactly for rationals, and to 80 bits otherwise. This chooses bindings; the digits are judged afterwards."""
    ours, theirs = entries_of(left), entries_of(right)
    return len(ours) == len(theirs) and all(map(_are_same, ours, theirs))


def _are_same(left: Scalar, right: Scalar) -> bool:
    if not isinstance(left, Real) and not isinstance(right, Real):
        return left == right
    return abs(estimate(left) - estimate(right)) * 2**80 <= max(abs(estimate(left)), Rational(1, 2**100))


def stacked(rows: list[Known]) -> Known:
    """Vectors as the rows of a matrix; or numbers as a vector."""
    if rows[0].is_scalar:
        return assembled([[row] for row in rows])
    template = f"[{', '.join(['{}'] * len(rows))}]"
    return _joined(template, lambda *vectors: Matrix.of([entries_of(numeric(vector)) for vector in vectors]), rows)
