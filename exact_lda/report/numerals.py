"""Numbers, vectors and matrices as TeX.

A rounded number carries the mark `ROUNDED` wherever its text goes. `formulas` reads the mark to choose between
`=` and `\\approx`, so that no step makes that choice itself.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from exact_lda.exact.digits import (
    decimal_or_undecided,
    magnitude,
    quadratic_form,
    scientific,
    simplified,
    ten_to,
    terminating,
)
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Real, Scalar, estimate, sign
from exact_lda.model.spectrum import Infinite

ROUNDED = "≈"
_SPARE_PLACES = 2
"""That a small number may take before it gets an exponent."""
_LONGEST_DECIMAL = 14
_LONGEST_DATUM = 26
_LONGEST_WHOLE = 9
"""Digits of a numerator, a denominator or a radicand."""


@dataclass(frozen=True)
class Numerals:
    places: int
    fractions: bool

    def number(self, value: Scalar | Infinite) -> str:
        """Exact if that is short, else rounded."""
        if isinstance(value, Infinite):
            return r"\infty"
        value = simplified(value)
        forms = [_decimal(value), _fraction(value)]
        return next(filter(None, reversed(forms) if self.fractions else forms), None) or self.rounded(value)

    def datum(self, value: Scalar) -> str:
        """A given number, in full if at all possible: a reader could not repeat the work from a rounded one."""
        short = self.number(value)
        return (_decimal(value, _LONGEST_DATUM) or _power_of_ten(value) or short) if ROUNDED in short else short

    def rounded(self, value: Scalar | Infinite) -> str:
        """To the chosen places, for numbers that are to be compared. It has no mark if nothing was lost."""
        if isinstance(value, Infinite):
            return r"\infty"
        if abs(estimate(value)) >= ten_to(_LONGEST_DECIMAL):
            mantissa, exponent = scientific(value, self.places)
            return rf"{ROUNDED}{mantissa} \times 10^{{{exponent}}}"
        if exact := terminating(simplified(value), self.places):
            return exact
        tries = (decimal_or_undecided(value, self.places + extra) for extra in range(_SPARE_PLACES + 1))
        text = next((text for text in tries if "e-" not in text), None) or decimal_or_undecided(value, self.places)
        if text == "undecided":
            return rf"{ROUNDED}\text{{undecided}}"
        digits, _, power = text.partition("e-")
        return ROUNDED + digits + (rf" \times 10^{{-{int(power)}}}" if power else "")

    def result(self, value: Scalar | Matrix | Infinite) -> list[str]:
        """The last links of a chain: the exact value, and its decimals if it does not show them."""
        if isinstance(value, Matrix):
            exact, rounded = self.matrix(value), _bracketed(list(map(self.rounded, value)), value.width)
        else:
            exact, rounded = _radical(value) or self.number(value), self.rounded(value)
        return [exact, rounded] if "frac" in exact or "sqrt" in exact else [exact]

    def cells(self, values: Iterable[Scalar]) -> list[str]:
        """Numbers that stand together, in one style: all decimals, all fractions or all rounded."""
        values = list(values)
        cells = list(map(self.number, values))
        if any(ROUNDED in cell for cell in cells):
            return list(map(self.rounded, values))
        return list(map(replace(self, fractions=True).number, values)) if "frac" in "".join(cells) else cells

    def matrix(self, matrix: Matrix) -> str:
        return _bracketed(self.cells(matrix), matrix.width)

    def row(self, vector: Matrix) -> str:
        """`(3, 3.6)`, or the lone entry."""
        cells = self.cells(vector)
        return cells[0] if len(cells) == 1 else f"({', '.join(cells)})"

    def sum(self, terms: Iterable[Scalar]) -> str:
        return signed_sum(self.cells(terms))

    def products(self, left: Iterable[Scalar], right: Iterable[Scalar]) -> str:
        """A dot product, written out."""
        pairs = zip(self.cells(left), self.cells(right), strict=True)
        return signed_sum([rf"{a} \cdot {_guarded(b)}" for a, b in pairs])

    def combination(self, weights: Iterable[Scalar], names: Sequence[str]) -> str:
        """`2x_1 - x_2`, without the terms that are zero."""
        kept = [(weight, name) for weight, name in zip(weights, names, strict=True) if sign(weight)]
        pairs = zip(self.cells(weight for weight, _ in kept), (name for _, name in kept), strict=True)
        terms = [cell[:-1] + name if name and cell in ("1", "-1") else f"{cell} {name}".strip() for cell, name in pairs]
        return signed_sum(terms) or "0"


def fraction(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def column(cells: Sequence[str]) -> str:
    return _bracketed(cells, 1)


def _bracketed(cells: Sequence[str], width: int) -> str:
    rows = r" \\ ".join(" & ".join(cells[at : at + width]) for at in range(0, len(cells), width))
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _is_negative(tex: str) -> bool:
    return tex.removeprefix(ROUNDED).startswith("-")


def _guarded(tex: str) -> str:
    if not _is_negative(tex):
        return tex
    return rf"\left({tex}\right)" if "frac" in tex else f"({tex})"


def signed_sum(terms: Sequence[str]) -> str:
    later = [f"- {term.replace('-', '', 1)}" if _is_negative(term) else f"+ {term}" for term in terms[1:]]
    return " ".join([*terms[:1], *later])


def _are_short(*wholes: object) -> bool:
    return all(len(str(whole).lstrip("-")) <= _LONGEST_WHOLE for whole in wholes)


def _decimal(value: Scalar, longest: int = _LONGEST_DECIMAL) -> str | None:
    text = terminating(value, longest)
    return text if text and len(text.lstrip("-")) <= longest else None


def _power_of_ten(value: Scalar) -> str | None:
    exponent = magnitude(value)
    mantissa = _decimal(value / ten_to(exponent), _LONGEST_DATUM)
    return mantissa and rf"{mantissa} \times 10^{{{exponent}}}"


def _fraction(value: Scalar) -> str | None:
    if isinstance(value, Real) or not _are_short(value.p, value.q):
        return None
    return str(value) if value.q == 1 else "-" * (value < 0) + fraction(abs(value.p), value.q)


def _radical(value: Scalar | Infinite) -> str | None:
    """(a + b√r)/c, if the value is irrational and that is short."""
    if isinstance(value, Infinite) or (parts := quadratic_form(value)) is None:
        return None
    centre, weight, radicand = parts
    below = Rational(centre.q.lcm(weight.q))
    if not _are_short(centre * below, weight * below, radicand, below):
        return None
    top = Numerals(0, fractions=True).combination([centre * below, weight * below], ["", rf"\sqrt{{{radicand}}}"])
    return top if below == 1 else fraction(top, below)
