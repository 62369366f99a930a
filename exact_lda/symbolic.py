"""Exact values as SymPy objects."""

from __future__ import annotations

from typing import Any

import sympy

from exact_lda.exact.digits import quadratic_form, scientific, simplified
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Real, sign
from exact_lda.model.operations import Value
from exact_lda.model.spectrum import Infinite


class Certified(sympy.AtomicExpr):  # type: ignore[misc]
    """An exact real number with no short closed form. `evalf(n)` gives any number of correct digits."""

    is_real = is_number = is_commutative = is_comparable = True
    value: Real

    def __new__(cls, value: Real) -> Certified:
        self: Certified = super().__new__(cls)
        self.value = value
        return self

    def _hashable_content(self) -> tuple[int]:
        return (id(self.value),)

    def __deepcopy__(self, memo: object) -> Certified:
        return self

    def _eval_evalf(self, prec: int) -> Any:
        if sign(self.value) == 0:
            return sympy.S.Zero
        middle = next(middle for middle, radius in self.value.enclosures() if radius * 2 ** (prec + 10) < abs(middle))
        return sympy.Float(_rational(middle), precision=prec)

    def _digits(self) -> tuple[str, int]:
        """The leading digits and a power of ten, which is 0 for a number of ordinary size."""
        mantissa, exponent = scientific(self.value, 11)
        return (f"{sympy.Float(f'{mantissa}e{exponent}', 12)}", 0) if -4 <= exponent < 11 else (mantissa, exponent)

    def _sympystr(self, printer: object) -> str:
        digits, exponent = self._digits()
        return f"~{digits}e{exponent}" if exponent else f"~{digits}"

    _sympyrepr = _sympystr

    def _latex(self, printer: object) -> str:
        digits, exponent = self._digits()
        return rf"{{\approx}}{digits}" + (rf" \cdot 10^{{{exponent}}}" if exponent else "")


class LongRational(sympy.Rational):  # type: ignore[misc]
    """A rational that still prints when it has more digits than Python converts to text."""

    def _sympystr(self, printer: object) -> str:
        return str(Rational(self.p, self.q))

    _sympyrepr = _sympystr

    def _latex(self, printer: object) -> str:
        return rf"\frac{{{Rational(self.p)}}}{{{Rational(self.q)}}}"


def to_sympy(value: Value) -> Any:
    if isinstance(value, tuple):
        return tuple(map(to_sympy, value))
    if isinstance(value, Matrix):
        return sympy.ImmutableMatrix(value.height, value.width, [to_sympy(entry) for entry in value])
    if isinstance(value, Infinite | str):
        return value if isinstance(value, str) else sympy.oo
    value = simplified(value)
    if not isinstance(value, Real):
        return _rational(value)
    if parts := quadratic_form(value):
        centre, weight, radicand = parts
        return _rational(centre) + _rational(weight) * sympy.sqrt(int(radicand))
    return Certified(value)


def _rational(value: Rational) -> Any:
    if value.height_bits() < 14_000:
        return sympy.Rational(int(value.p), int(value.q))
    number = sympy.Expr.__new__(LongRational)
    number.p, number.q = int(value.p), int(value.q)
    return number
