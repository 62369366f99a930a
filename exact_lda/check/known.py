"""Values that are computed twice: from the truth, and from the numbers that the document printed.

The first run judges. The second only tells `inherited` and `carried` from `wrong`, so it is made on demand.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from exact_lda.check.finding import Judgement
from exact_lda.errors import ExactLDAError, Undefined
from exact_lda.exact.digits import terminating
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Real, Scalar, estimate
from exact_lda.model import operations
from exact_lda.model.operations import FUNCTIONS, Value, as_matrix, numeric

Number: TypeAlias = "Scalar | Matrix"
_Result = TypeVar("_Result")
_LONGEST_QUANTITY = 1_000
_BRACKETED = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()"]*\)|\[[^\[\]"]*\]')


class Shown(NamedTuple):
    """What the printed numbers give, and the failing one among them that is most to blame."""

    value: Number
    blame: Judgement | None = None


@dataclass(frozen=True, eq=False)
class Known:
    true: Number
    quantity: str
    """In the quantity language; empty if it has no short spelling."""
    rerun: Callable[[], Shown] | None = None

    @staticmethod
    def given(value: Number | int) -> Known:
        """A constant, or an input that is taken as printed."""
        value = Rational(value) if isinstance(value, int) else value
        if not isinstance(value, Matrix):
            return Known(value, _spelled(value))
        rows = [f"[{', '.join(map(_spelled, row))}]" for row in (value.T if value.width == 1 else value).rows()]
        return Known(value, rows[0] if value.width == 1 else f"[{', '.join(rows)}]")

    def shown(self) -> Shown:
        return self.rerun() if self.rerun else Shown(self.true)

    def spelled(self, quantity: str) -> Known:
        return replace(self, quantity=quantity)

    @property
    def shape(self) -> tuple[int, int]:
        return self.true.shape if isinstance(self.true, Matrix) else (1, 1)

    @property
    def is_given(self) -> bool:
        """Whether it is only an input, or an entry of one."""
        return bool(re.fullmatch(r"[-\[\]()0-9., /]+(?:\^T)?", self.quantity))

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self.true, Matrix)

    @property
    def is_vector(self) -> bool:
        return not self.is_scalar and 1 in self.shape

    @cached_property
    def floats(self) -> tuple[float, ...]:
        """These guide the search for a binding. No verdict rests on them."""
        return floats(self.true)

    def is_same(self, other: Known) -> bool:
        return self is other or are_same(self.true, other.true)

    @cached_property
    def T(self) -> Known:
        return self if self.is_scalar else _lifted("{}^T", FUNCTIONS["T"], self, grouped=",+*")

    @cached_property
    def column(self) -> Known:
        """A vector, standing upright."""
        if self.is_vector and self.shape[0] == 1:
            return self.T.spelled(self.quantity[:-2]) if _grouped(self.quantity, "+*").endswith("^T") else self.T
        return self

    def entry(self, at: int) -> Known:
        """Counting row by row, from 0."""
        if self.is_scalar:
            return self
        row, column = divmod(at, self.shape[1])
        place = f"[{at + 1}]" if self.is_vector else f"[{row + 1},{column + 1}]"
        part = _lifted("{}" + place, lambda matrix: as_matrix(matrix)[at], self, grouped="+*^")
        # S(A)[2,2] / n(A) reads better than (S(A) / n(A))[2,2].
        scaled = re.fullmatch(r"(-?[\w]+(?:\([^()]*\))?)( / (?:[\w]+(?:\([^()]*\))?|\([^/]*\)))?", self.quantity)
        return part.spelled(f"{scaled[1]}{place}{scaled[2] or ''}") if scaled else part

    def entries(self) -> list[Known]:
        return [self.entry(at) for at in range(len(self.floats))]

    def __neg__(self) -> Known:
        negated = _lifted("-{}", operations.negate, self, grouped="+")
        return negated.spelled(negated.quantity.removeprefix("--"))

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
        below = other.spelled(_grouped(other.quantity, "+*"))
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
    return total.spelled(total.quantity.replace(" + -", " - "))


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
    return computed(template, lambda *values: Matrix(len(rows), len(rows[0]), values), *cells)


def _lifted(template: str, function: Callable[..., Value], *arguments: Known, grouped: str = "") -> Known:
    def rerun() -> Shown:
        parts = [argument.shown() for argument in arguments]
        return Shown(numeric(function(*(part.value for part in parts))), worst(part.blame for part in parts))

    true = numeric(function(*(argument.true for argument in arguments)))
    texts = [_grouped(argument.quantity, grouped) for argument in arguments]
    quantity = template.format(*texts) if all(texts) and sum(map(len, texts)) < _LONGEST_QUANTITY else ""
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


def _spelled(value: Scalar) -> str:
    return "" if isinstance(value, Real) else terminating(value, 30) or str(value)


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
        return float(estimate(value))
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
    return computed(template, lambda *vectors: Matrix.of([entries_of(numeric(vector)) for vector in vectors]), *rows)
