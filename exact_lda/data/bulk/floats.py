"""The shortest decimal that prints each float of an array, without printing them one by one."""

from math import floor, log10

import numpy as np

from exact_lda.data.bulk.limbs import BASE, DIGITS, Array, Decimals, Limbs

_POWERS = np.array([float(10**places) for places in range(23)])
"""The powers of ten that float64 holds exactly. float32 holds the first eleven."""
_MOST_PLACES = {np.float32: 10, np.float64: 22}
_MOST_DIGITS = {np.float32: 9, np.float64: 17}
_MARGIN = 1e-6


def float_limbs(values: Array) -> Limbs:
    """For an n×d array of finite float32 or float64."""
    largest = max(float(values.max()), -float(values.min()))
    for digits in sorted({DIGITS, min(2 * DIGITS, safe := np.finfo(values.dtype).precision), safe}):
        places = min(digits - 1 - floor(log10(largest or 1)), _MOST_PLACES[values.dtype.type])
        if (scaled := _scaled(values, largest, places, digits)) is not None:
            return _cut(scaled.astype(np.float64, copy=False), -places, digits)
    return shortest_decimals(values).limbs()


def _scaled(values: Array, largest: float, places: int, digits: int) -> Array | None:
    """values·10^places, if every value is a decimal with that many places and no more than `digits` digits.

    Division rounds correctly, so k/10^p equals a float exactly when the decimal reads as that float. No two decimals
    within the type's precision read as the same float, so k/10^p is also the shortest that does.
    """
    if places < 0 or largest * 10**places >= 10**digits - 1:
        return None
    scaled = values * 10.0**places
    np.rint(scaled, out=scaled)
    return scaled if np.array_equal(scaled / 10.0**places, values) else None


def _cut(whole: Array, exponent: int, digits: int) -> Limbs:
    if digits <= DIGITS:
        return {exponent: whole}
    high = np.trunc(whole / BASE)
    return {exponent: whole - high * BASE, **_cut(high, exponent + DIGITS, digits - DIGITS)}


def shortest_decimals(values: Array) -> Decimals:
    """Each finite value is scaled, without error, to as many digits as its type can need.

    Its decimal is then the nearest multiple of 10^k, for the largest k that leaves it nearer than any other float.
    A value that is out of range, or within `_MARGIN` of a tie in either comparison, is printed instead.
    """
    most, info = _MOST_DIGITS[values.dtype.type], np.finfo(values.dtype)
    sizes = np.abs(values).astype(np.float64, copy=False)
    doubtful = (sizes <= 10.0 ** (most - 23)) | (sizes >= 10.0 ** (most - 1))
    sizes[doubtful] = 3.0
    places = np.clip(most - 1 - np.floor(np.log10(sizes)), 0, 22).astype(np.intp)
    scale = _POWERS.take(places)
    whole, fraction = _exact_product(sizes, scale)
    mantissas, exponents = np.frexp(sizes)
    reach = np.ldexp(scale, exponents - (info.nmant + 2))
    doubtful |= (whole < 10 ** (most - 1)) | (whole >= 10**most)

    units, settled = whole.copy(), np.zeros(values.shape, bool)
    for step in (10**spare for spare in range(most - info.precision, -1, -1)):
        below = whole // step * step
        above_by = (whole - below) + fraction
        distance = np.minimum(above_by, step - above_by)
        fits = distance < reach
        # The float below a power of two is twice as near as the one above, which `reach` does not allow for.
        near_tie = (np.abs(distance - reach) < _MARGIN) | (fits & (step / 2 - distance < _MARGIN))
        doubtful |= ~settled & (near_tie | ((mantissas == 0.5) & (distance > 0)))
        units += (fits & ~settled) * (below + step * (above_by > step / 2) - whole)
        settled |= fits

    zero = values == 0
    units[zero] = 0
    for at in zip(*np.nonzero((doubtful | ~settled) & ~zero), strict=True):
        units[at], places[at] = _printed(values[at])
    return Decimals(values < 0, units.view(np.uint64), places)


def _exact_product(left: Array, right: Array) -> tuple[Array, Array]:
    """By Dekker's algorithm, as an int64 and a fraction from 0 to 1. Only the fraction is rounded, by 2^-53 or so."""
    (a, b), (c, d) = _halves(left), _halves(right)
    product = left * right
    error = ((a * c - product) + a * d + b * c) + b * d
    whole = np.floor(product)
    rest = (product - whole) + error
    carry = np.floor(rest)
    return whole.astype(np.int64) + carry.astype(np.int64), rest - carry


def _halves(values: Array) -> tuple[Array, Array]:
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high


def _printed(value: np.floating) -> tuple[int, int]:
    mantissa, _, exponent = np.format_float_scientific(abs(value), unique=True).partition("e")
    whole, _, fraction = mantissa.partition(".")
    return int(whole + fraction), len(fraction) - int(exponent)
