"""A number, vector or matrix that is printed outright, with no arithmetic in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import Scalar
from exact_lda.read.syntax import Node


@dataclass(frozen=True, eq=False)
class Literal:
    """Row by row. A vector has one column, however it is printed."""

    numbers: tuple[Printed, ...]
    height: int = 1
    width: int = 1
    is_row: bool = False
    """Whether this vector is printed across the page."""
    is_bracketed: bool = False
    """Whether it stands in square brackets."""

    @staticmethod
    def of(rows: Sequence[Sequence[Printed]], is_bracketed: bool = False) -> Literal:
        numbers = tuple(number for row in rows for number in row)
        if len(rows) == 1:
            return Literal(numbers, len(numbers), 1, len(numbers) > 1, is_bracketed)
        return Literal(numbers, len(rows), len(rows[0]), False, is_bracketed)

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def is_vector(self) -> bool:
        return self.width == 1 < self.height

    @cached_property
    def value(self) -> Scalar | Matrix:
        values = [number.value for number in self.numbers]
        return values[0] if len(values) == 1 else Matrix(self.height, self.width, values)

    def rows(self) -> list[tuple[Printed, ...]]:
        return [self.numbers[at : at + self.width] for at in range(0, len(self.numbers), self.width)]

    def columns(self) -> list[tuple[Printed, ...]]:
        return [self.numbers[at :: self.width] for at in range(self.width)]


@lru_cache(maxsize=5_000)
def as_literal(node: Node) -> Literal | None:
    """A list of vectors is the matrix with those rows."""
    if node.number:
        return Literal((node.number,))
    if node.is_call("T"):
        inner = as_literal(node.args[0])
        return Literal(inner.numbers, inner.height, 1, not inner.is_row) if inner and inner.is_vector else None
    if node.kind != "grid":
        return None
    cells = [cell for row in node.args for cell in row.args]
    if all(cell.number for cell in cells):
        rows = [tuple(row.numbers()) for row in node.args]
    else:
        inners = [as_literal(cell) for cell in cells if not cell.number]
        if len(cells) == 1:
            return inners[0]
        rows = [inner.numbers for inner in inners if inner and inner.width == 1]
        if len(rows) < len(cells) or 1 not in (len(node.args), len(node.args[0].args)):
            return None
    return Literal.of(rows, node.text == "[") if len({len(row) for row in rows}) == 1 else None


def literals(node: Node) -> Iterator[Literal]:
    """The largest literals inside a formula, in reading order. An exponent is notation, and is left out."""
    if literal := as_literal(node):
        yield literal
    else:
        for arg in node.args[: 1 if node.kind == "power" else None]:
            yield from literals(arg)
