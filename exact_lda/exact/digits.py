"""Numbers as text: reading a decimal exactly, and writing correctly rounded digits or a short closed form."""

import re

from flint import fmpq, fmpq_poly, fmpz

from exact_lda import limits
from exact_lda.errors import InputError, LimitError, Undecided
from exact_lda.exact.real import Real, Scalar, binary_magnitude, compare, exp, log, nearest, sign
from exact_lda.exact.surd import rational_sqrt

_DECIMAL = re.compile(r"([-+−]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+−]?[0-9]+))?")
_HALF, _TEN = fmpq(1, 2), fmpq(10)
_LOG10_OF_2 = log(fmpq(2)) / log(_TEN)
_CHEAP_FORM = 2_000
_LONGEST_POWER = 100_000
_SHORT_BITS = 160


def ten_to(exponent: int) -> fmpq:
    return _TEN**exponent


def read_decimal(text: str) -> tuple[fmpq, int]:
    """The value of `-1.50e-3`, and the decimal place of its last digit: 5."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        raise InputError(f"{text[:40]!r} is not a number")
    minus, whole, fraction, exponent = match.groups("")
    if len(whole) + len(fraction) > limits.NUMBER_DIGITS:
        raise LimitError(f"a number has more than {limits.NUMBER_DIGITS:,} digits")
    if len(exponent) > 20 or abs(shift := int(exponent.replace("−", "-") or 0)) > limits.NUMBER_EXPONENT:
        raise LimitError(f"the exponent of {text[:40]} is past ±{limits.NUMBER_EXPONENT:,}")
    places = len(fraction) - shift
    value = fmpz(whole + fraction) / ten_to(places)
    return -value if minus in ("-", "−") else value, places


def read_number(text: str) -> fmpq:
    """A decimal, or a fraction such as `3/7`."""
    top, slash, bottom = text.partition("/")
    if not slash:
        return read_decimal(text.strip())[0]
    if not _DECIMAL.fullmatch(top.strip()) or not _DECIMAL.fullmatch(bottom.strip()):
        raise InputError(f"{text[:40]!r} is not a number")
    if (divisor := read_decimal(bottom.strip())[0]) == 0:
        raise InputError(f"{text[:40]!r} divides by zero")
    return read_decimal(top.strip())[0] / divisor


def fixed(value: Scalar, places: int) -> str:
    """Correctly rounded to `places` ≥ 0, ties away from zero, and never -0."""
    units = nearest(value * ten_to(places))
    digits = str(abs(units)).rjust(places + 1, "0")
    return ("-" if units < 0 else "") + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def _shifted(value: Scalar, exponent: int) -> Scalar:
    """value · 10^exponent. A posterior far from the means needs a power of ten that is too long to write out."""
    if isinstance(value, Real) and exponent > _LONGEST_POWER and value.form is None:
        return value / exp(log(_TEN) * -exponent)
    return value * ten_to(exponent)


def magnitude(value: Scalar, limit: fmpq = _TEN) -> int:
    """The least e with |value| < limit · 10^e, for a nonzero value and a limit from 9 to 10."""
    size = abs(value)
    exponent = int(nearest(_LOG10_OF_2 * binary_magnitude(size))) - 2  # Never too high.
    while compare(_shifted(size, -exponent), limit) >= 0:
        exponent += 1
    return exponent


def scientific(value: Scalar, places: int) -> tuple[str, int]:
    """The correctly rounded mantissa, with `places` decimals, and the exponent."""
    exponent = magnitude(value, _TEN - ten_to(-places) / 2) if sign(value) else 0
    return fixed(_shifted(value, -exponent), places), exponent


def decimal(value: Scalar, places: int = 6) -> str:
    """As `fixed`, but a nonzero value that would show fewer than two significant digits gets an exponent."""
    if sign(value) == 0 or compare(abs(value) * ten_to(places), 10 - _HALF) >= 0:
        return fixed(value, places)
    mantissa, exponent = scientific(value, max(places, 1))
    return f"{mantissa}e{exponent:+03}"


def decimal_or_undecided(value: Scalar, places: int) -> str:
    """As `decimal`, or the word `undecided` for a suspected zero or tie that no identity settles."""
    try:
        return decimal(value, places)
    except Undecided:
        return "undecided"


def terminating(value: Scalar, most_places: int = 12) -> str | None:
    """The exact decimal, such as 13.2, if it ends within `most_places`."""
    if isinstance(value, Real) or (value * ten_to(most_places)).q != 1:
        return None
    return fixed(value, next(places for places in range(most_places + 1) if (value * ten_to(places)).q == 1))


def simplified(value: Scalar) -> Scalar:
    """The value as a rational, if a cheap exact form shows it to be one."""
    if isinstance(value, Real) and value.form_cost <= _CHEAP_FORM and value.form is not None:
        square = value.form.square()
        if square is not None and (root := rational_sqrt(square)) is not None:
            return root * sign(value)
    return value


def quadratic_form(value: Scalar) -> tuple[fmpq, fmpq, fmpz] | None:
    """Short (a, b, r) with value = a + b·sqrt(r) and r a whole number, if the value is irrational and has them."""
    if not isinstance(value, Real) or value.form_cost > _CHEAP_FORM or (form := value.form) is None:
        return None
    if (square := form.square()) is not None:
        centre = fmpq(0)
    elif form.field and form.field.polynomial.degree() == 2 and form.radicand.is_one():
        c, b, a = form.field.polynomial.coeffs()
        centre = form.factor(-b / (2 * a))
        square = form.factor[1] ** 2 * (b * b - 4 * a * c) / (4 * a * a)
    else:
        return None
    if max(square.height_bits(), centre.height_bits()) > _SHORT_BITS or rational_sqrt(square) is not None:
        return None
    (top, top_rest), (bottom, bottom_rest) = _square_part(square.p), _square_part(square.q)
    return centre, fmpq(top, bottom * bottom_rest) * compare(value, centre), top_rest * bottom_rest


def _square_part(number: fmpz) -> tuple[fmpz, fmpz]:
    """(s, r) with number = s²·r, and r as small as a quick factoring makes it."""
    outside = fmpz(1)
    for factor, count in number.factor_smooth(20):
        outside *= factor ** (count // 2)
    return outside, number // outside**2


def closed_form(value: Scalar) -> str | None:
    """`p/q` for a rational, `(3 + 2*sqrt(5))/7` where that is short, else None."""
    value = simplified(value)
    if not isinstance(value, Real):
        return str(value)
    if (parts := quadratic_form(value)) is None:
        return None
    centre, weight, radicand = parts
    below = centre.q.lcm(weight.q)
    root = f"sqrt({radicand})" if abs(weight * below) == 1 else f"{abs(weight * below)}*sqrt({radicand})"
    if centre == 0:
        return ("-" if weight < 0 else "") + root + (f"/{below}" if below > 1 else "")
    top = f"{centre * below} {'-' if weight < 0 else '+'} {root}"
    return f"({top})/{below}" if below > 1 else top


def enclosure(value: Scalar, places: int) -> tuple[fmpq, fmpq]:
    """Two rationals on either side of the value, 2·10^-places apart at most."""
    if not isinstance(value, Real):
        return value, value
    step = ten_to(-places)
    middle, radius = next(pair for pair in value.enclosures() if 2 * pair[1] < step)
    return ((middle - radius) / step).floor() * step, ((middle + radius) / step).ceil() * step


def polynomial_text(polynomial: fmpq_poly, variable: str = "t") -> str:
    """With whole coefficients: `9048*t^2 - 60881*t + 85320`."""
    terms = []
    for degree, coefficient in reversed(list(enumerate(polynomial.numer().coeffs()))):
        powers = [] if degree == 0 else [variable if degree == 1 else f"{variable}^{degree}"]
        size = [] if abs(coefficient) == 1 and powers else [str(abs(coefficient))]
        if coefficient:
            terms += ["-" if coefficient < 0 else "+", "*".join(size + powers)]
    return ("-" if terms[0] == "-" else "") + " ".join(terms[1:])
