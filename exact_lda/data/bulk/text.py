"""The fast route for tables in text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from exact_lda.data.bulk.classes import coded, enrolled
from exact_lda.data.bulk.limbs import Array, Decimals
from exact_lda.data.bulk.numerals import LONGEST, read_decimals
from exact_lda.data.bulk.tally import Tally
from exact_lda.data.records import Dialect, Record
from exact_lda.data.rows import RowReader
from exact_lda.data.sample import Sample

_NEWLINE, _QUOTE, _SPACE = b'\n" '


class Grid(NamedTuple):
    """Where the cells are, on those lines of a text that have as many as the table has columns."""

    lines: Array
    starts: Array
    ends: Array


def bulk_sample(chunks: Iterable[tuple[int, str]], dialect: Dialect, reader: RowReader) -> Sample:
    """Each chunk is whole lines, with the number of the first."""
    tally = Tally(reader)
    for first_line, text in chunks:
        tally.add_records(_add_chunk(first_line, text, dialect, reader, tally))
    return tally.sample()


def _add_chunk(first_line: int, text: str, dialect: Dialect, reader: RowReader, tally: Tally) -> Iterator[Record]:
    """Tally the lines that are plainly right, and give back the others."""
    layout, data = reader.layout, dialect.tidy(text).encode() + bytes(LONGEST)
    characters, separator = np.frombuffer(data, np.uint8), ord(dialect.separator)
    bounds = np.flatnonzero((characters == separator) | (characters == _NEWLINE))
    if b'"' in data and not _quotes_are_simple(characters, bounds):
        return dialect.records(text, first_line, layout.source)
    line_ends = np.flatnonzero(characters[bounds] == _NEWLINE)
    grid = _grid(bounds, line_ends, layout.width)
    starts, ends = _trimmed(data, grid.starts, grid.ends)

    columns = [column.index for column in layout.features]
    cells = starts.take(columns, axis=1).ravel(), ends.take(columns, axis=1).ravel()
    flat, valid = read_decimals(characters, *cells, ord(layout.notation.mark))
    spans = zip(starts[:, layout.label.index].tolist(), ends[:, layout.label.index].tolist(), strict=True)
    labels, codes = coded([data[start:end] for start, end in spans])
    readable: Array = np.asarray(valid.reshape(-1, len(columns)).all(axis=1))
    classes, unlabelled = enrolled(
        np.flatnonzero(readable), codes, grid.lines + first_line, lambda at: labels[at].decode(), reader
    )
    if classes:
        order = np.concatenate(list(classes.values()))
        limbs = Decimals(*(part.reshape(-1, len(columns))[order] for part in flat)).limbs()
        stop = 0
        for name, rows in classes.items():
            tally.add_limbs(name, limbs, stop, stop := stop + len(rows))

    readable[unlabelled] = False
    unread = np.ones(len(line_ends), bool)
    unread[grid.lines[readable]] = False
    return _records_at(np.flatnonzero(unread).tolist(), first_line, text, dialect, layout.source)


def _quotes_are_simple(characters: Array, bounds: Array) -> bool:
    """Whether each pair of quotation marks encloses one whole cell, and so hides no separator."""
    quotes = np.flatnonzero(characters == _QUOTE)
    opening, closing = quotes[0::2], quotes[1::2]
    cell = bounds.searchsorted(opening)
    return np.array_equal(bounds[cell], closing + 1) and np.array_equal(np.append(-1, bounds)[cell], opening - 1)


def _grid(bounds: Array, line_ends: Array, width: int) -> Grid:
    """`bounds` are the offsets at which cells end, and `line_ends` says which of them end a line."""
    before = np.append(-1, bounds)
    first = np.append(0, line_ends[:-1] + 1)
    spare = line_ends - first + 1 - width
    rest = bounds[line_ends] - bounds[line_ends - np.maximum(spare, 0)]
    lines = np.flatnonzero(rest == spare)  # Past the last column, there are only separators.
    edges = np.lib.stride_tricks.sliding_window_view(np.append(before, [0] * width), width + 1)[first[lines]]
    return Grid(lines, edges[:, :-1] + 1, edges[:, 1:])


def _trimmed(data: bytes, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Without the cells' quotation marks, or the spaces at their ends."""
    characters = np.frombuffer(data, np.uint8)
    for padding in (_QUOTE, _SPACE):
        for _ in range(LONGEST if padding in data else 0):
            leading = (characters[starts] == padding) & (starts < ends)
            starts = starts + leading
            trailing = (characters[ends - 1] == padding) & (starts < ends)
            ends = ends - trailing
            if not (leading.any() or trailing.any()):
                break
    return starts, ends


def _records_at(offsets: list[int], first_line: int, text: str, dialect: Dialect, source: str) -> Iterator[Record]:
    lines = text.split("\n") if offsets else []
    return (record for at in offsets for record in dialect.records(lines[at], first_line + at, source))
