"""Decimals cut into limbs: whole numbers so small that floats add their products exactly."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Limbs = dict[int, Array]
"""An n×d matrix as Σ limbs[e]·10^e. Each limb is n×d, and holds whole float64 numbers below `BASE` in size."""

DIGITS = 6
BASE = 10**DIGITS
EXACT_ROWS = 2**53 // BASE**2
"""A sum of this many products of two limbs stays below 2^53, in whatever order it is added."""

_POWERS = 10 ** np.arange(DIGITS + 1, dtype=np.uint64)


class Decimals(NamedTuple):
    """Numbers ±units·10^-places."""

    negative: Array
    units: Array
    """uint64."""
    places: Array

    def limbs(self) -> Limbs:
        limbs: Limbs = {}
        rest, exponent = self.units, -int(self.places.max(initial=0))
        signs = 1 - 2 * self.negative.astype(np.int8)
        while rest.any():
            taken = np.clip(self.places + (exponent + DIGITS), 0, DIGITS).astype(np.intp)
            rest, digits = np.divmod(rest, _POWERS.take(taken))
            if digits.any():
                limbs[exponent] = (digits * _POWERS[::-1].take(taken)).astype(np.float64) * signs
            exponent += DIGITS
        return limbs
