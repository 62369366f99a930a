"""A number as a document prints it, and what those digits claim."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

from exact_lda.exact.digits import fixed, scientific, simplified, ten_to, terminating
from exact_lda.exact.real import Rational, Real, Scalar, compare, estimate, nearest, sign

FULL_PLACES = 4
"""A number that is written out in full shows its digits at least this far."""
_MANTISSA = re.compile(r"[0-9]*(?:(?:\{,\}|[.,]|\\,)[0-9]+)+|[0-9]+")


@dataclass(frozen=True, eq=False)
class Printed:
    """Two printed numbers are the same only if they are the same object: one place in one document."""

    text: str
    value: Rational
    places: int | None
    """The decimal place of the last digit. None for a fraction, which claims to be exact."""
    start: int = 0
    end: int = 0
    """Offsets in the file as stored."""
    ellipsis: bool = False
    mark: str = "."
    """The decimal mark of its document."""
    refusal: str = ""
    """Why it could not be read. Its value then means nothing."""

    def signed(self, text: str, negative: bool, start: int) -> Printed:
        return replace(self, text=text, value=-self.value if negative else self.value, start=start)

    @cached_property
    def step(self) -> Rational:
        return Rational(0) if self.places is None else ten_to(-self.places)

    @cached_property
    def digits(self) -> int:
        """Significant digits, not counting trailing zeros."""
        if self.places is None:
            return len(f"{abs(self.value.p)}{self.value.q}".rstrip("0"))
        return len(str(abs(self.value / self.step).floor()).strip("0"))

    @property
    def is_whole(self) -> bool:
        return self.places == 0

    def equals(self, true: Scalar) -> bool:
        return self._is_near(true) and compare(true, self.value) == 0

    def rounds(self, true: Scalar) -> bool:
        """It is a correct rounding, either way at a tie; or, with an ellipsis, the leading digits."""
        if not self._is_near(true):
            return False
        half = self.step / 2
        if compare(true, self.value - half) >= 0 >= compare(true, self.value + half):
            return True
        return self.ellipsis and self.chops(true)

    def chops(self, true: Scalar) -> bool:
        side = sign(self.value) or sign(true)
        return compare(true * side, abs(self.value)) >= 0 > compare(true * side, abs(self.value) + self.step)

    def _is_near(self, true: Scalar) -> bool:
        """A quick test that only ever rules a value out."""
        near = estimate(true)
        slack = max(abs(near), Rational(1)) / 2**90 if isinstance(true, Real) else 0
        return abs(near - self.value) <= self.step + slack

    @property
    def is_plain(self) -> bool:
        """Whether it is only digits, with no power of ten, percent sign, ellipsis or fraction bar."""
        return bool(_MANTISSA.fullmatch(self.text.lstrip("+-− ")))

    def restyled(self, true: Scalar, in_full: bool = False) -> str | None:
        """`true`, in this number's style: at its precision, or in full. None where a fraction cannot say it."""
        body = self.text.lstrip("+-− ")
        if self.places is None:
            new = _fraction_like(body, simplified(true))
        elif in_full and self.is_plain:
            places = max(self.places, FULL_PLACES)
            new = self._marked(terminating(simplified(true), places) or fixed(true, places), body)
        else:
            new = self._decimal_like(body, true, self.places)
        if new and new[0] == "-":
            return "−" + new[1:] if "−" in self.text else new
        return new and ("+" + new if self.text[0] == "+" else new)

    def _decimal_like(self, body: str, true: Scalar, places: int) -> str:
        mantissa = _MANTISSA.search(body)
        assert mantissa
        rest = body[mantissa.end() :]
        if "%" in rest:
            true, places = true * 100, places - 2
        if power := re.search(r"(?:[eE]|\^[{(]?\s*)([-+−]?)([0-9]+)", rest):
            new, exponent = scientific(true, places + int(power[1].replace("−", "-") + power[2]))
            is_padded = "^" not in rest and len(power[2]) > 1
            digits = f"{exponent:+03}" if is_padded else str(exponent)
            digits = f"{{{digits}}}" if len(digits) > 1 and power[0].startswith(f"^{power[2]}") else digits
            rest = rest[: power.start(1)] + digits + rest[power.end() :]
        else:
            new = fixed(_chopped(true, places) if self.ellipsis else true, places)
        return self._marked(new, mantissa[0]) + rest

    def _marked(self, new: str, old: str) -> str:
        """With the old digits' decimal mark and grouping, and without a leading zero if they had none."""
        whole, _, fraction = new.partition(".")
        marks = re.findall(r"\{,\}|[.,]|\\,", old)
        is_grouped = self.mark == "." and re.fullmatch(r"[1-9][0-9]{0,2}(?:[^0-9.]+[0-9]{3})+", old)
        point = marks.pop() if marks and not is_grouped else self.mark
        if marks:
            whole = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", lambda _: str(marks[0]), whole)
        if fraction and not old[0].isdigit() and whole.lstrip("-") == "0":
            whole = whole[:-1]
        return whole + (point + fraction if fraction else "")


def _chopped(true: Scalar, places: int) -> Rational:
    """The leading digits, which are what an ellipsis promises."""
    units = Rational(nearest(abs(true) * ten_to(places)))
    return (units - (compare(abs(true) * ten_to(places), units) < 0)) * sign(true) * ten_to(-places)


def _fraction_like(body: str, true: Scalar) -> str | None:
    if isinstance(true, Real):
        return None
    command = re.match(r"\\[dtc]?frac", body)
    if true.q == 1 or not command:
        return str(true)
    if re.search(r"\{\s*-", body):
        return f"{command[0]}{{{true.p}}}{{{true.q}}}"
    return f"{'-' * (true < 0)}{command[0]}{{{abs(true.p)}}}{{{true.q}}}"
