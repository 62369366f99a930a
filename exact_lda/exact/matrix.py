"""Immutable matrices of scalars. A vector is a matrix of one column. Rational matrices are computed by FLINT."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

from flint import fmpq, fmpq_mat, fmpz_mat

from exact_lda.errors import Undefined
from exact_lda.exact.real import ONE, ZERO, Real, Scalar, reciprocal, sign, sqrt, total


class Matrix:
    """`*` and `/` scale, `@` multiplies, iteration gives the entries row by row, and indices count from 0."""

    def __init__(self, height: int, width: int, entries: Iterable[Scalar] | fmpq_mat):
        self.height, self.width = height, width
        if isinstance(entries, fmpq_mat):
            self.flint = entries
        else:
            self.entries = tuple(entries)

    @staticmethod
    def of(rows: Sequence[Sequence[Scalar | int]]) -> Matrix:
        entries = (fmpq(entry) if isinstance(entry, int) else entry for row in rows for entry in row)
        return Matrix(len(rows), len(rows[0]), entries)

    @staticmethod
    def vector(entries: Iterable[Scalar | int]) -> Matrix:
        return Matrix.of([[entry] for entry in entries])

    @staticmethod
    def beside(columns: Sequence[Matrix]) -> Matrix:
        """The matrix with these vectors as its columns."""
        return Matrix.of([column.entries for column in columns]).T

    @staticmethod
    def from_flint(matrix: fmpq_mat | fmpz_mat) -> Matrix:
        return Matrix(matrix.nrows(), matrix.ncols(), matrix if isinstance(matrix, fmpq_mat) else fmpq_mat(matrix))

    @staticmethod
    def zeros(height: int, width: int) -> Matrix:
        return Matrix.from_flint(fmpq_mat(height, width))

    @staticmethod
    def diagonal(entries: Sequence[Scalar]) -> Matrix:
        span = range(len(entries))
        return Matrix(len(span), len(span), (entries[i] if i == j else ZERO for i in span for j in span))

    @staticmethod
    def identity(size: int) -> Matrix:
        return Matrix.diagonal([ONE] * size)

    @cached_property
    def entries(self) -> tuple[Scalar, ...]:
        return tuple(self.rational().entries())

    @cached_property
    def flint(self) -> fmpq_mat | None:
        rationals = [entry for entry in self.entries if not isinstance(entry, Real)]
        return fmpq_mat(self.height, self.width, rationals) if len(rationals) == len(self) else None

    def rational(self) -> fmpq_mat:
        if self.flint is None:
            raise Undefined("this needs a matrix of rational numbers")
        return self.flint

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    def __len__(self) -> int:
        return self.height * self.width

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self.entries)

    def __getitem__(self, at: int | tuple[int, int]) -> Scalar:
        return self.entries[at if isinstance(at, int) else at[0] * self.width + at[1]]

    def __repr__(self) -> str:
        return f"Matrix({self.rows()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix, (self.height, self.width, self.entries)

    def rows(self) -> list[tuple[Scalar, ...]]:
        return [self.entries[at : at + self.width] for at in range(0, len(self), self.width)]

    def row(self, index: int) -> Matrix:
        """As a vector."""
        return Matrix(self.width, 1, self.entries[index * self.width : (index + 1) * self.width])

    def column(self, index: int) -> Matrix:
        return Matrix(self.height, 1, self.entries[index :: self.width])

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> Matrix:
        return Matrix(len(rows), len(columns), (self[i, j] for i in rows for j in columns))

    @cached_property
    def T(self) -> Matrix:
        if self.flint is not None:
            return Matrix.from_flint(self.flint.transpose())
        return Matrix(self.width, self.height, (entry for j in range(self.width) for entry in self.column(j)))

    def __add__(self, other: Matrix) -> Matrix:
        if self.shape != other.shape:
            raise Undefined(f"a {self._size} matrix and a {other._size} matrix cannot be added")
        if self.flint is not None and other.flint is not None:
            return Matrix.from_flint(self.flint + other.flint)
        return Matrix(self.height, self.width, (a + b for a, b in zip(self, other, strict=True)))

    def __neg__(self) -> Matrix:
        return self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __mul__(self, factor: Scalar | int) -> Matrix:
        if self.flint is not None and not isinstance(factor, Real):
            return self if factor == 1 else Matrix.from_flint(self.flint * fmpq(factor))
        return Matrix(self.height, self.width, (entry * factor for entry in self))

    def __truediv__(self, divisor: Scalar | int) -> Matrix:
        return self * reciprocal(divisor)

    def __matmul__(self, other: Matrix) -> Matrix:
        if self.width != other.height:
            raise Undefined(f"a {self._size} matrix cannot multiply a {other._size} matrix")
        if self.flint is not None and other.flint is not None:
            return Matrix.from_flint(self.flint * other.flint)
        columns = other.T.rows()
        return Matrix(self.height, other.width, (_dot(row, column) for row in self.rows() for column in columns))

    def dot(self, other: Matrix) -> Scalar:
        if len(self) != len(other):
            raise Undefined(f"a vector of {len(self)} entries cannot multiply one of {len(other)}")
        return _dot(self.entries, other.entries)

    def norm(self) -> Scalar:
        return sqrt(self.dot(self))

    def trace(self) -> Scalar:
        return total(self[i, i] for i in range(self._order("a trace")))

    def is_zero(self) -> bool:
        if self.flint is not None:
            return self.flint == fmpq_mat(self.height, self.width)
        return all(sign(entry) == 0 for entry in self)

    def equals(self, other: Matrix) -> bool:
        if self.flint is not None and other.flint is not None:
            return self.flint == other.flint
        return self.shape == other.shape and (self - other).is_zero()

    def det(self) -> Scalar:
        self._order("a determinant")
        return self._eliminated()[0] if self.flint is None else self.flint.det()

    def inverse(self) -> Matrix:
        return self.solve(Matrix.identity(self._order("an inverse")))

    def solve(self, right: Matrix) -> Matrix:
        """The X with self @ X = right. Raises `Undefined` for a singular matrix."""
        if self.flint is not None and right.flint is None:
            return self.inverse() @ right
        if self.flint is not None and right.flint is not None:
            # FLINT would clear each row's denominators on both sides at once, which makes this side much longer.
            (left, left_scale), (whole, scale) = self.flint.numer_denom(), right.flint.numer_denom()
            try:
                return Matrix.from_flint(cast(fmpq_mat, left.solve(whole)) * fmpq(left_scale, scale))
            except ZeroDivisionError:
                pass
        elif (inverse := self._eliminated()[1]) is not None:
            return inverse @ right
        raise Undefined("the matrix is singular, so it has no inverse")

    def _eliminated(self) -> tuple[Scalar, Matrix | None]:
        """The determinant and the inverse, by Gauss-Jordan elimination."""
        size = self.height
        det: Scalar = ONE
        rows = [[*row, *unit] for row, unit in zip(self.rows(), Matrix.identity(size).rows(), strict=True)]
        for k in range(size):
            at = next((i for i in range(k, size) if sign(rows[i][k])), None)
            if at is None:
                return ZERO, None
            rows[k], rows[at] = rows[at], rows[k]
            det, scale = det * rows[k][k] * (1 if at == k else -1), reciprocal(rows[k][k])
            pivot = [entry * scale for entry in rows[k]]
            rows = [[a - row[k] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
            rows[k] = pivot
        return det, Matrix.of([row[size:] for row in rows])

    def _order(self, wanted: str) -> int:
        if self.height != self.width:
            raise Undefined(f"only a square matrix has {wanted}, and this one is {self._size}")
        return self.height

    @property
    def _size(self) -> str:
        return f"{self.height}×{self.width}"


def _dot(left: Sequence[Scalar], right: Sequence[Scalar]) -> Scalar:
    return total(a * b for a, b in zip(left, right, strict=True))


def matrix_sum(matrices: Iterable[Matrix]) -> Matrix:
    first, *rest = matrices
    return sum(rest, first)
