"""Finding all the cells of a text at once."""

from typing import NamedTuple

import numpy as np

from exact_lda.data.bulk.limbs import Array

_NEWLINE, _QUOTE, _SPACE = b'\n" '
_MOST_PADDING = 32


class Grid(NamedTuple):
    """The offsets of the cells, on those lines that have as many as the table has columns."""

    line_count: int
    lines: Array
    starts: Array
    ends: Array


def find_grid(data: bytes, separator: str, width: int) -> Grid | None:
    """None if quotation marks may hide a separator or a line end."""
    characters = np.frombuffer(data, np.uint8)
    bounds = np.flatnonzero((characters == ord(separator)) | (characters == _NEWLINE))
    if _QUOTE in data and not _quotes_are_simple(characters, bounds):
        return None
    last = np.flatnonzero(characters[bounds] == _NEWLINE)
    first = np.append(0, last[:-1] + 1)
    spare = last - first + 1 - width
    # Past the last column, a line may have only separators.
    lines = np.flatnonzero(bounds[last] - bounds[last - np.maximum(spare, 0)] == spare)
    padded = np.concatenate([[-1], bounds, [0] * width])
    edges = np.lib.stride_tricks.sliding_window_view(padded, width + 1)[first[lines]]
    return Grid(len(last), lines, *_trimmed(data, edges[:, :-1] + 1, edges[:, 1:]))


def _quotes_are_simple(characters: Array, bounds: Array) -> bool:
    """Whether each pair of quotation marks encloses one whole cell, and so hides no separator."""
    quotes = np.flatnonzero(characters == _QUOTE)
    opening, closing = quotes[0::2], quotes[1::2]
    cell = bounds.searchsorted(opening)
    return np.array_equal(bounds[cell], closing + 1) and np.array_equal(np.append(-1, bounds)[cell], opening - 1)


def _trimmed(data: bytes, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Without the cells' quotation marks, or the spaces at their ends."""
    characters = np.frombuffer(data, np.uint8)
    for padding in (_QUOTE, _SPACE):
        for _ in range(_MOST_PADDING if padding in data else 0):
            leading = (characters[starts] == padding) & (starts < ends)
            starts = starts + leading
            trailing = (characters[ends - 1] == padding) & (starts < ends)
            ends = ends - trailing
            if not (leading.any() or trailing.any()):
                break
    return starts, ends
