"""Real numbers whose comparisons are proved.

A `Scalar` is a `Rational` or a `Real`. A `Real` remembers how it was computed, so its enclosure can be refined
until a comparison is certain. Only when refining does not help is its exact form worked out.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from threading import RLock
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from exact_lda import limits
from exact_lda.errors import LimitError, Undecided, Undefined
from exact_lda.exact.surd import Field, Surd, rational_sqrt

Rational = fmpq
Scalar: TypeAlias = "fmpq | Real"
ZERO, ONE = fmpq(0), fmpq(1)

_START_BITS = 128
_TIE_BITS = 2048
_PRECISION = RLock()  # FLINT's working precision is shared by all threads.


class Real:
    """An irrational-looking number. Build one with arithmetic, `sqrt`, `log`, `exp` or `Root`."""

    def __init__(self, on_balls: Callable[..., arb], on_forms: Callable[..., Surd | None] | None, *args: Scalar):
        self._on_balls, self._on_forms, self._args = on_balls, on_forms, args
        self._bits, self._ball = 0, arb(0)
        self.form_cost: int = max((arg.form_cost for arg in args if isinstance(arg, Real)), default=0)
        """Degree times coefficient bits of the largest root involved."""

    def _enclose(self, bits: int) -> arb:
        if self._bits < bits:
            balls = [arg._enclose(bits) if isinstance(arg, Real) else arb(arg) for arg in self._args]
            self._ball, self._bits = self._on_balls(*balls), bits
        return self._ball

    def enclosures(self) -> Iterator[tuple[fmpq, fmpq]]:
        """Ever narrower (middle, radius) pairs, each of which contains the value."""
        bits = max(self._bits, _START_BITS)
        while True:
            with _PRECISION, ctx.workprec(bits):
                ball = self._enclose(bits)
            if ball.is_finite():
                yield ball.mid().fmpq(), ball.rad().fmpq()
            bits *= 2

    @cached_property
    def form(self) -> Surd | None:
        forms = [arg.form if isinstance(arg, Real) else Surd.of(arg) for arg in self._args]
        return self._on_forms(*forms) if self._on_forms and all(forms) else None

    @cached_property
    def estimate(self) -> fmpq:
        """A rational within 2^-100 of the value, relative to it, or within 2^-400. It guides and never decides."""
        return next(mid for mid, radius in self.enclosures() if radius * 2**100 <= max(abs(mid), fmpq(1, 2**300)))

    def __add__(self, other: Scalar | int) -> Scalar:
        if isinstance(other, int | fmpq):
            return self if other == 0 else Real(operator.add, Surd.plus, self, fmpq(other))
        return Real(operator.add, Surd.plus, self, other) if isinstance(other, Real) else NotImplemented

    def __mul__(self, other: Scalar | int) -> Scalar:
        if isinstance(other, int | fmpq):
            return ZERO if other == 0 else self if other == 1 else Real(operator.mul, Surd.times, self, fmpq(other))
        return Real(operator.mul, Surd.times, self, other) if isinstance(other, Real) else NotImplemented

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Scalar:
        return self * -1

    def __sub__(self, other: Scalar | int) -> Scalar:
        return ZERO if other is self else self + -other

    def __rsub__(self, other: Scalar | int) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar | int) -> Scalar:
        return ONE if other is self and sign(self) else self * reciprocal(other)

    def __rtruediv__(self, other: Scalar | int) -> Scalar:
        return reciprocal(self) * other

    def __abs__(self) -> Scalar:
        return self * sign(self)

    def __float__(self) -> float:
        return float(self.estimate)


class Root(Real):
    """The real root of an irreducible polynomial of degree 2 or more that has `field.index` real roots below it."""

    def __init__(self, field: Field, isolate: Callable[[int], list[arb]]):
        super().__init__(lambda: isolate(ctx.prec)[field.index], lambda: Surd.root(field))
        self.field = field
        self.form_cost = field.polynomial.degree() * int(field.polynomial.numer().height_bits())


def compare(left: Scalar, right: Scalar | int) -> int:
    """-1, 0 or 1, proved. Raises `Undecided` for a suspected tie that mixes roots or involves a logarithm."""
    if not isinstance(left, Real):
        return -compare(right, left) if isinstance(right, Real) else (left > right) - (left < right)
    if isinstance(right, Real):
        return compare(left - right, ZERO)
    right = fmpq(right)
    for middle, radius in left.enclosures():
        if abs(middle - right) > radius:
            return 1 if middle > right else -1
        closeness = radius * right.q
        if closeness * 2**80 > 1:
            continue
        if left.form is None:
            if closeness * 2**_TIE_BITS < 1:
                raise Undecided(f"a value agrees with {right} to 600 digits, and whether they are equal is undecided")
        elif left.form.square() == right * right and (right == 0 or radius < abs(right)):
            return 0  # It is ±right, and the enclosure is too narrow to hold -right as well.
    raise AssertionError("enclosures never end")


def sign(value: Scalar) -> int:
    return compare(value, ZERO)


def estimate(value: Scalar) -> fmpq:
    return value.estimate if isinstance(value, Real) else value


def floor(value: Scalar) -> fmpz:
    if not isinstance(value, Real):
        return value.floor()
    nearest = next((middle + fmpq(1, 2)).floor() for middle, radius in value.enclosures() if 4 * radius < 1)
    return nearest - 1 if compare(value, fmpq(nearest)) < 0 else nearest


def reciprocal(value: Scalar | int) -> Scalar:
    value = fmpq(value) if isinstance(value, int) else value
    if sign(value) == 0:
        raise Undefined("division by zero")
    return Real(lambda ball: 1 / ball, Surd.inverse, value) if isinstance(value, Real) else 1 / value


def sqrt(value: Scalar) -> Scalar:
    if (side := sign(value)) < 0:
        raise Undefined("the square root of a negative number")
    root = ZERO if side == 0 else None if isinstance(value, Real) else rational_sqrt(value)
    return Real(arb.sqrt, Surd.sqrt, value) if root is None else root


def log(value: Scalar) -> Scalar:
    if sign(value) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return ZERO if isinstance(value, fmpq) and value == 1 else Real(arb.log, None, value)


def exp(value: Scalar) -> Scalar:
    if abs(estimate(value)) > limits.POWER_BITS // 2:
        raise LimitError(f"an exponential has more than {limits.POWER_BITS:,} bits")
    return ONE if isinstance(value, fmpq) and value == 0 else Real(arb.exp, None, value)


def size_in_bits(value: Scalar) -> int:
    """Of a rational's numerator or denominator; of a real's magnitude."""
    if isinstance(value, Real):
        return abs(value.estimate.p.bit_length() - value.estimate.q.bit_length()) + 1
    return int(value.height_bits())


def power(base: Scalar, exponent: Scalar) -> Scalar:
    """For a whole exponent, or half of one."""
    if isinstance(exponent, Real) or exponent.q > 2:
        raise Undefined("an exponent must be a whole number, or half of one")
    if abs(exponent) * size_in_bits(base) > limits.POWER_BITS:
        raise LimitError(f"a power has more than {limits.POWER_BITS:,} bits")
    if exponent.q == 2:
        return power(sqrt(base), exponent * 2)
    if exponent < 0:
        return power(reciprocal(base), -exponent)
    return repeated(base, int(exponent.p), operator.mul) if exponent else ONE


def repeated(base: Any, times: int, product: Callable[[Any, Any], Any]) -> Any:
    """base · base · … by squaring, for `times` ≥ 1."""
    if times == 1:
        return base
    half = repeated(base, times // 2, product)
    return product(product(half, half), base) if times % 2 else product(half, half)


def total(terms: Iterable[Scalar]) -> Scalar:
    """The sum, added in pairs so that a long one does not nest deeply."""
    values = list(terms)
    reals: list[Scalar] = [value for value in values if isinstance(value, Real)]
    while len(reals) > 1:
        reals = [sum(reals[at : at + 2], ZERO) for at in range(0, len(reals), 2)]
    return sum(reals, sum((value for value in values if not isinstance(value, Real)), ZERO))
