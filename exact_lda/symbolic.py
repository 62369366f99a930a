"""Exact values as SymPy objects, and back."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from typing import Any

import sympy
from mpmath.libmp import from_man_exp
from sympy.polys.matrices import DomainMatrix

from exact_lda.data.values import number_text
from exact_lda.errors import InputError, Undecided
from exact_lda.exact.digits import fixed, quadratic_form, read_number, scientific, simplified
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Real, sign
from exact_lda.model.evaluator import Evaluator, assembled
from exact_lda.model.operations import Value
from exact_lda.model.spectrum import Infinite

_SHOWN_DIGITS = 12
_PRINTABLE_BITS = 14_000  # Python converts at most 4,300 digits to text.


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

    def __getnewargs__(self) -> tuple[Real]:
        return (self.value,)

    def __deepcopy__(self, memo: object) -> Certified:
        return self

    def __float__(self) -> float:
        return float(self.value)

    def _eval_evalf(self, prec: int) -> Any:
        if sign(self.value) == 0:
            return sympy.S.Zero
        ball = next(ball for ball, _ in self.value.balls() if ball.rel_accuracy_bits() > prec + 64)
        mantissa, exponent = map(int, ball.mid().man_exp())
        return sympy.Float(from_man_exp(mantissa, exponent, prec, "n"), precision=prec)

    def _digits(self) -> tuple[str, int]:
        """The leading digits and a power of ten, which is 0 for a number of ordinary size."""
        try:
            mantissa, exponent = scientific(self.value, _SHOWN_DIGITS - 1)
        except Undecided:
            return "undecided", 0
        is_ordinary = -4 <= exponent < _SHOWN_DIGITS
        return (fixed(self.value, _SHOWN_DIGITS - 1 - exponent), 0) if is_ordinary else (mantissa, exponent)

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
        top, bottom = Rational(self.p), Rational(self.q)
        return str(top) if bottom == 1 else rf"{'-' if top < 0 else ''}\frac{{{abs(top)}}}{{{bottom}}}"

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(self)

    def __hash__(self) -> int:
        return hash(sympy.Rational(self.p, self.q))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _rational, (Rational(self.p, self.q),)


def to_sympy(value: Value) -> Any:
    if isinstance(value, tuple):
        return tuple(map(to_sympy, value))
    if isinstance(value, Matrix):
        return _matrix([[to_sympy(entry) for entry in row] for row in value.rows()])
    if isinstance(value, Infinite | str):
        return value if isinstance(value, str) else sympy.oo
    value = simplified(value)
    if not isinstance(value, Real):
        return _rational(value)
    if parts := quadratic_form(value):
        centre, weight, radicand = parts
        return _rational(centre) + _rational(weight) * sympy.sqrt(int(radicand))
    return Certified(value)


def from_python(item: Any, evaluator: Evaluator) -> Value:
    """A number, a sequence or an array of them, a result of `to_sympy`, or an expression of the quantity language."""
    if isinstance(item, Certified):
        return item.value
    if isinstance(item, numbers.Rational):
        return Rational(int(item.numerator), int(item.denominator))
    if isinstance(item, sympy.MatrixBase):
        return from_python(item.tolist(), evaluator)
    if isinstance(item, str | sympy.Expr):
        return evaluator.value(str(item))
    if not isinstance(item, Iterable):
        return read_number(number_text(item))
    if not (cells := [from_python(cell, evaluator) for cell in item]):
        raise InputError("a vector or a matrix cannot be empty")
    return assembled([cells])


def _matrix(rows: list[list[Any]]) -> Any:
    """SymPy stores a rational matrix as plain fractions, which would lose a `LongRational`'s way of printing."""
    if not any(isinstance(entry, LongRational) for row in rows for entry in row):
        return sympy.ImmutableMatrix(rows)
    return DomainMatrix(rows, (len(rows), len(rows[0])), sympy.EXRAW).to_Matrix().as_immutable()


def _rational(value: Rational) -> Any:
    if value.height_bits() < _PRINTABLE_BITS:
        return sympy.Rational(int(value.p), int(value.q))
    number = sympy.Expr.__new__(LongRational)
    number.p, number.q = int(value.p), int(value.q)
    return number
