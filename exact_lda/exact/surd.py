"""Exact forms a(θ)·sqrt(c(θ)), which decide whether an irrational-looking value is some rational.

θ is one real root of an irreducible polynomial. The form covers eigenvalues, the entries of eigenvectors at any
scale, and scores along them. An operation that would leave it, or outgrow the limits, returns None.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from flint import fmpq, fmpq_poly

from exact_lda import limits

_ONE = fmpq_poly([1])


@dataclass(frozen=True, eq=False)
class Field:
    """Q(θ), where θ is the real root of `polynomial` with `index` real roots below it."""

    polynomial: fmpq_poly
    index: int

    def is_same(self, other: Field) -> bool:
        return self is other or (self.index == other.index and self.polynomial == other.polynomial)

    def __reduce__(self) -> tuple[Any, ...]:
        return _field, (self.polynomial.coeffs(), self.index)


def _field(coefficients: list[fmpq], index: int) -> Field:
    return Field(fmpq_poly(coefficients), index)


@dataclass(frozen=True, eq=False)
class Surd:
    """factor(θ) · sqrt(radicand(θ)), with both reduced modulo θ's polynomial and the radicand positive."""

    field: Field | None
    factor: fmpq_poly
    radicand: fmpq_poly

    @staticmethod
    def of(value: fmpq) -> Surd:
        return Surd(None, fmpq_poly([value]), _ONE)

    @staticmethod
    def root(field: Field) -> Surd:
        """The two roots of a quadratic sum to a rational, so both are written in terms of the smaller."""
        if field.polynomial.degree() == 2 and field.index == 1:
            _, b, a = field.polynomial.coeffs()
            return Surd(Field(field.polynomial, 0), fmpq_poly([-b / a, -1]), _ONE)
        return Surd(field, fmpq_poly([0, 1]), _ONE)

    def square(self) -> fmpq | None:
        """The square of the value, if that is rational."""
        square = _reduce(self.factor * self.factor * self.radicand, self.field)
        return square[0] if square.degree() < 1 else None

    def plus(self, other: Surd) -> Surd | None:
        if self.factor.is_zero() or other.factor.is_zero():
            return other if self.factor.is_zero() else self
        ratio = _root_of_ratio(other.radicand, self.radicand)
        if ratio is None or not self._shares_field(other):
            return None
        return _tidy(self.field or other.field, self.factor + other.factor * ratio, self.radicand)

    def times(self, other: Surd) -> Surd | None:
        if not self._shares_field(other):
            return None
        field, factor = self.field or other.field, self.factor * other.factor
        ratio = _root_of_ratio(other.radicand, self.radicand)
        if ratio is not None:
            return _tidy(field, factor * self.radicand * ratio, _ONE)
        return _tidy(field, factor, self.radicand * other.radicand)

    def inverse(self) -> Surd | None:
        # 1 / (a √c) = √c / (a c)
        below = _reduce(self.factor * self.radicand, self.field)
        factor = below.xgcd(self.field.polynomial)[1] if self.field else _ONE / below[0]
        return _tidy(self.field, factor, self.radicand)

    def sqrt(self) -> Surd | None:
        return _tidy(self.field, _ONE, self.factor) if self.radicand.is_one() else None

    def _shares_field(self, other: Surd) -> bool:
        return self.field is None or other.field is None or self.field.is_same(other.field)


def rational_sqrt(value: fmpq) -> fmpq | None:
    """The square root of a non-negative rational, if it is rational."""
    top, bottom = value.p.isqrt(), value.q.isqrt()
    return fmpq(top, bottom) if top * top == value.p and bottom * bottom == value.q else None


def _reduce(polynomial: fmpq_poly, field: Field | None) -> fmpq_poly:
    return polynomial % field.polynomial if field else polynomial


def _tidy(field: Field | None, factor: fmpq_poly, radicand: fmpq_poly) -> Surd | None:
    factor, radicand = _reduce(factor, field), _reduce(radicand, field)
    if max(map(_size_in_bits, (factor, radicand))) > 2 * limits.POWER_BITS:
        return None
    if (root := _root_of_ratio(radicand, _ONE)) is not None:
        factor, radicand = factor * root, _ONE
    return Surd(field if max(factor.degree(), radicand.degree()) > 0 else None, factor, radicand)


def _size_in_bits(polynomial: fmpq_poly) -> int:
    return int(max(polynomial.numer().height_bits(), polynomial.denom().bit_length()))


def _root_of_ratio(top: fmpq_poly, bottom: fmpq_poly) -> fmpq | None:
    """sqrt(top / bottom), if the ratio is the square of a rational."""
    ratio = top.leading_coefficient() / bottom.leading_coefficient()
    return rational_sqrt(ratio) if ratio > 0 and top == bottom * ratio else None
