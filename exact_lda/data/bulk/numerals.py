"""Reading many decimals from text at once, one character position at a time."""

from typing import NamedTuple

import numpy as np

from exact_lda.data.bulk.limbs import Array, Decimals

LONGEST = 32
"""Characters of a cell. The text must go on for this many bytes after its last cell."""
_MOST_DIGITS = 19
_LARGEST_EXPONENT = 400
_MINUS, _PLUS, _ZERO, _E = b"-+0e"
_LOWER_CASE = 0x20


class _Scan(NamedTuple):
    value: Decimals
    length: Array
    """Of the part that was read."""
    valid: Array


def read_decimals(text: Array, starts: Array, ends: Array, mark: int) -> tuple[Decimals, Array]:
    """The cells text[start:end], and which of them are decimals such as `-1.5e-3` whose digits fit in 64 bits."""
    lengths = ends - starts
    value, length, valid = _scan(text, starts, lengths, mark)
    longer = np.flatnonzero(length < lengths)
    if len(longer):
        after = starts[longer] + length[longer] + 1
        exponent = _scan(text, after, ends[longer] - after, mark=None)
        valid[longer] &= (text[after - 1] | _LOWER_CASE == _E) & (after + exponent.length == ends[longer])
        valid[longer] &= exponent.valid & (exponent.value.units <= _LARGEST_EXPONENT)
        shift = exponent.value.units.astype(np.int16)
        value.places[longer] -= np.where(exponent.value.negative, -shift, shift)
    return value, valid


def _scan(text: Array, starts: Array, lengths: Array, mark: int | None) -> _Scan:
    """The longest start of each cell that is a sign, then digits with one mark at most."""
    lengths = np.minimum(lengths, LONGEST).astype(np.uint8)
    characters = _columns(text, starts, max(int(lengths.max(initial=0)), 1))
    negative = characters[0] == _MINUS
    units: Array = np.zeros(len(starts), np.uint32 if len(characters) <= 9 else np.uint64)
    length, digits, significant, places = np.zeros((4, len(starts)), np.uint8)
    marked, nonzero = np.zeros((2, len(starts)), bool)
    for offset, character in enumerate(characters):
        reading = (length == offset) & (lengths > offset)
        digit = character - _ZERO
        is_digit = reading & (digit < 10)
        is_mark = reading & ~marked & (mark is not None and character == mark)
        digit *= is_digit
        units *= 1 + 9 * is_digit.view(np.uint8)
        units += digit
        marked |= is_mark
        length += is_digit | is_mark if offset else is_digit | is_mark | (reading & (negative | (character == _PLUS)))
        digits += is_digit
        places += is_digit & marked
        if len(characters) > _MOST_DIGITS:
            nonzero |= digit > 0
            significant += is_digit & nonzero
    valid = (digits > 0) & (significant <= _MOST_DIGITS)
    return _Scan(Decimals(negative, units.astype(np.uint64, copy=False), places.astype(np.int16)), length, valid)


def _columns(text: Array, starts: Array, width: int) -> Array:
    """Row k holds the kth byte of every cell."""
    windows = np.ndarray(len(text) - width + 1, f"V{width}", text, strides=(1,))
    return np.ascontiguousarray(windows[starts].view(np.uint8).reshape(-1, width).T)
