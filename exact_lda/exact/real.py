"""Real numbers whose comparisons are proved.

A `Scalar` is a `Rational` or a `Real`. A `Real` remembers how it was computed, so its enclosure can be refined
until a comparison is certain. Only when refining does not help is its exact form worked out.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import RLock
from typing import Any, TypeAlias, TypeVar

from flint import arb, ctx, fmpq, fmpz

from exact_lda import limits
from exact_lda.errors import LimitError, Undecided, Undefined
from exact_lda.exact.surd import Field, Surd, rational_sqrt

Rational = fmpq
Scalar: TypeAlias = "fmpq | Real"
ZERO, ONE = fmpq(0), fmpq(1)

START_BITS = 128
_TIE_BITS = 2048
_LEAST_EXPONENT = -(10**300)
_PRECISION = RLock()
_Factor = TypeVar("_Factor")


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """FLINT has one precision for all threads, so they take turns."""
    with _PRECISION, ctx.workprec(bits):
        yield


class Real:
    """An irrational-looking number. Build one with arithmetic, `sqrt`, `log`, `exp` or `Root`."""

    def __init__(self, on_balls: Callable[..., arb], on_forms: Callable[..., Surd | None] | None, *args: Scalar):
        self._on_balls, self._on_forms, self._args = on_balls, on_forms, args
        self._bits, self._ball = 0, arb(0)
        self._has_form = False
        self._form: Surd | None = None
        self.form_cost: int = max((arg.form_cost for arg in args if isinstance(arg, Real)), default=0)
        """Degree times coefficient bits of the largest root involved."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Real, (self._on_balls, self._on_forms, *self._args)

    def _steps(self, is_done: Callable[[Real], bool]) -> Iterator[Real]:
        """Each step of the computation that is still to do, arguments first. A long chain must not recurse."""
        stack = [self]
        while stack:
            if waiting := [arg for arg in stack[-1]._args if isinstance(arg, Real) and not is_done(arg)]:
                stack += waiting
            elif not is_done(step := stack.pop()):
                yield step

    def _ball_at(self, bits: int) -> arb:
        with working_precision(bits):
            for step in self._steps(lambda real: real._bits >= bits):
                balls = [arg._ball if isinstance(arg, Real) else arb(arg) for arg in step._args]
                step._ball, step._bits = step._on_balls(*balls), bits
            return self._ball

    def balls(self) -> Iterator[tuple[arb, int]]:
        """Ever narrower finite balls that contain the value, each with the precision that gave it."""
        bits = max(self._bits, START_BITS)
        while True:
            if (ball := self._ball_at(bits)).is_finite():
                yield ball, bits
            bits *= 2

    def enclosures(self) -> Iterator[tuple[fmpq, fmpq]]:
        """Ever narrower (middle, radius) pairs, each of which contains the value.

        A ball's exponent may be far too long to write out. What is negligible is moved into the radius.
        """
        for ball, bits in self.balls():
            if _exponent(ball.abs_lower()) > 2 * limits.POWER_BITS:
                raise LimitError(f"a result has more than {limits.POWER_BITS:,} bits")
            if _exponent(ball.abs_upper()) <= 4 * limits.POWER_BITS:
                least = 16 * bits
                middle, radius = (ZERO if _exponent(x) < -least else x.fmpq() for x in (ball.mid(), ball.rad()))
                yield middle, radius + fmpq(2) ** (1 - least)

    @property
    def form(self) -> Surd | None:
        for step in self._steps(lambda real: real._has_form):
            forms = [arg._form if isinstance(arg, Real) else Surd.of(arg) for arg in step._args]
            step._form = step._on_forms(*forms) if step._on_forms and all(forms) else None
            step._has_form = True
        return self._form

    @cached_property
    def estimate(self) -> fmpq:
        """A rational within 2^-100 of the value, relative to it, or within 2^-400. It guides and never decides."""
        ball = self._ball_at(max(self._bits, START_BITS))
        if ball.rel_accuracy_bits() > 101 and abs(_exponent(middle := ball.mid())) < 300:
            return middle.fmpq()
        return self._near(fmpq(2) ** -300)

    def _near(self, negligible: fmpq) -> fmpq:
        return next(mid for mid, radius in self.enclosures() if radius * 2**100 <= max(abs(mid), negligible))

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
        return float(self._near(fmpq(2) ** -1075)) + 0.0  # Adding 0.0 turns -0.0 into 0.0.


class Root(Real):
    """The real root of an irreducible polynomial of degree 2 or more that has `field.index` real roots below it."""

    def __init__(self, field: Field, isolate: Callable[[int], list[arb]]):
        super().__init__(lambda: isolate(ctx.prec)[field.index], lambda: Surd.root(field))
        self.field, self._isolate = field, isolate
        self.form_cost = field.polynomial.degree() * int(field.polynomial.numer().height_bits())

    def __reduce__(self) -> tuple[Any, ...]:
        return Root, (self.field, self._isolate)


def _exponent(point: arb) -> int:
    """The least e with |point| < 2^e, for a ball of radius 0; and 0 for zero."""
    mantissa, exponent = point.man_exp()
    return int(exponent + mantissa.bit_length())


def compare(left: Scalar, right: Scalar | int) -> int:
    """-1, 0 or 1, proved. Raises `Undecided` for a suspected tie that mixes roots or involves a logarithm."""
    if not isinstance(left, Real):
        return -compare(right, left) if isinstance(right, Real) else (left > right) - (left < right)
    if isinstance(right, Real):
        return compare(left - right, ZERO)
    right = fmpq(right)
    gap = left - right
    assert isinstance(gap, Real)
    for ball, bits in gap.balls():
        if not ball.contains(0):
            return 1 if ball > 0 else -1
        # Unless the radius is well below 1 / right.q, it is no coincidence that the ball holds `right`.
        agreement = -_exponent(ball.rad()) - right.q.bit_length()
        if ball.is_zero() or (agreement > 80 and (form := left.form) and form.square() == right * right):
            return 0  # It is ±right, and the ball is too narrow to hold -right as well.
        if min(agreement, bits) >= _TIE_BITS and not left.form:
            raise Undecided("two values agree to 600 digits, and whether they are equal is undecided")
    raise AssertionError("balls never end")


def compare_distinct(left: Scalar, right: Scalar) -> int:
    """-1 or 1, for two values that are known to differ, however little."""
    if not isinstance(gap := left - right, Real):
        return sign(gap)
    return next(1 if ball > 0 else -1 for ball, _ in gap.balls() if not ball.contains(0))


def sign(value: Scalar) -> int:
    return compare(value, ZERO)


def estimate(value: Scalar) -> fmpq:
    return value.estimate if isinstance(value, Real) else value


def nearest(value: Scalar) -> fmpz:
    """The nearest whole number, with ties away from zero."""
    below = _near_whole(value)
    side = compare(value, below + fmpq(1, 2))
    return below + 1 if side > 0 or (side == 0 and below >= 0) else below


def _near_whole(value: Scalar) -> fmpz:
    """The floor of some number within 1/4 of the value."""
    near = next(mid for mid, radius in value.enclosures() if 4 * radius < 1) if isinstance(value, Real) else value
    return near.floor()


def binary_magnitude(value: Scalar) -> int:
    """Within 2 of log2 |value|, for a nonzero value."""
    if isinstance(value, Real):
        return next(_exponent(ball.mid()) for ball, _ in value.balls() if ball.rel_accuracy_bits() > 4)
    return int(value.p.bit_length() - value.q.bit_length())


def reciprocal(value: Scalar | int) -> Scalar:
    value = fmpq(value) if isinstance(value, int) else value
    if sign(value) == 0:
        raise Undefined("division by zero")
    return Real(_inverse, Surd.inverse, value) if isinstance(value, Real) else 1 / value


def _inverse(ball: arb) -> arb:
    return 1 / ball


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
    if not _LEAST_EXPONENT <= estimate(value) <= limits.POWER_BITS // 2:
        raise LimitError(f"an exponential needs an argument from -1e300 to {limits.POWER_BITS // 2:,}")
    return ONE if isinstance(value, fmpq) and value == 0 else Real(arb.exp, None, value)


def size_in_bits(value: Scalar) -> int:
    """Of a rational's numerator or denominator; of a real's whole part."""
    if isinstance(value, Real):
        return max(binary_magnitude(value.estimate), 1)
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


def repeated(base: _Factor, times: int, product: Callable[[_Factor, _Factor], _Factor]) -> _Factor:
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
