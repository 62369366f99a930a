"""A number as a document prints it, and what those digits claim."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

from exact_lda.exact.digits import fixed, scientific, simplified, ten_to
from exact_lda.exact.real import Rational, Real, Scalar, compare, estimate, sign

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

    def restyled(self, true: Scalar) -> str | None:
        """`true`, at this number's precision and in its style. None where a fraction cannot say it."""
        minus = "−" if "−" in self.text else "-"
        body = self.text.lstrip("+-− ")
        if self.places is None:
            true = simplified(true)
            if isinstance(true, Real):
                return None
            parts = iter((abs(true.p), true.q))
            body = re.sub(r"\{?-?\s*([0-9]+)\}?", lambda m: _braced(m[0], next(parts, "")), body)
            digits = str(abs(true.p)) if true.q == 1 else body
            return (minus if true < 0 else "") + digits
        digits = self._digits_for(true * 100 if "%" in body else true, body)
        return (minus if digits[0] == "-" else "+" if self.text[0] == "+" else "") + digits.lstrip("-")

    def _digits_for(self, true: Scalar, body: str) -> str:
        mantissa = _MANTISSA.search(body)
        assert mantissa and self.places is not None
        old, rest = mantissa[0], body[mantissa.end() :]
        places = self.places - 2 * ("%" in body)
        if power := re.search(r"(?:[eE]|\^\{?\s*)([-+−]?)([0-9]+)", rest):
            places += int(power[2]) * (-1 if power[1] in ("-", "−") else 1)
            new, exponent = scientific(true, places)
            mark = "-" if exponent < 0 else power[1].strip("-−") or ("+" if len(power[2]) > 1 else "")
            rest = f"{rest[: power.start(1)]}{mark}{abs(exponent):0{len(power[2])}}{rest[power.end() :]}"
        else:
            new = fixed(true, places)
        whole, _, fraction = new.partition(".")
        marks = re.findall(r"\{,\}|[.,]|\\,", old)
        point = marks.pop() if fraction and marks else self.mark
        if marks:
            whole = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", lambda _: str(marks[0]), whole)
        if not old[0].isdigit() and whole.lstrip("-") == "0":
            whole = whole[:-1]
        return whole + (point + fraction if fraction else "") + rest


def _braced(old: str, number: object) -> str:
    return f"{{{number}}}" if "{" in old else str(number)
