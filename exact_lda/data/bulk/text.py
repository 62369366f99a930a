"""The fast route for tables in text."""

from collections.abc import Iterable, Iterator

import numpy as np

from exact_lda.data.bulk.classes import coded, enrolled
from exact_lda.data.bulk.grid import Grid, find_grid
from exact_lda.data.bulk.limbs import Array, Decimals
from exact_lda.data.bulk.numerals import LONGEST, read_decimals
from exact_lda.data.bulk.tally import Tally
from exact_lda.data.layout import Layout
from exact_lda.data.records import Dialect, Record
from exact_lda.data.rows import RowReader
from exact_lda.data.sample import Sample


def bulk_sample(chunks: Iterable[tuple[int, str]], dialect: Dialect, reader: RowReader) -> Sample:
    """Each chunk is whole lines, with the number of the first."""
    tally, layout = Tally(reader), reader.layout
    for first_line, text in chunks:
        data = dialect.tidy(text).encode() + bytes(LONGEST)
        if (grid := find_grid(data, dialect.separator, layout.width)) is None:
            tally.add_records(dialect.records(text, first_line, layout.source))
        else:
            others = np.delete(np.arange(grid.line_count), _add_lines(data, grid, first_line, reader, tally))
            tally.add_records(_records_at(others.tolist(), first_line, text, dialect, layout.source))
    return tally.sample()


def _add_lines(data: bytes, grid: Grid, first_line: int, reader: RowReader, tally: Tally) -> Array:
    """Tally the lines whose cells are all plainly right, and say which they were."""
    values, readable = _features(data, grid, reader.layout)
    labels, codes = _labels(data, grid, reader.layout)
    lines = grid.lines + first_line
    classes, unlabelled = enrolled(np.flatnonzero(readable), codes, lines, lambda at: labels[at].decode(), reader)
    if classes:
        order = np.concatenate(list(classes.values()))
        limbs = Decimals(*(part[order] for part in values)).limbs()
        start = 0
        for name, rows in classes.items():
            tally.add_limbs(name, limbs, start, start + len(rows))
            start += len(rows)
    readable[unlabelled] = False
    taken: Array = grid.lines[readable]
    return taken


def _features(data: bytes, grid: Grid, layout: Layout) -> tuple[Decimals, Array]:
    """n×d, and which rows were read in full."""
    columns = [column.index for column in layout.features]
    starts, ends = (offsets.take(columns, axis=1).ravel() for offsets in (grid.starts, grid.ends))
    values, valid = read_decimals(np.frombuffer(data, np.uint8), starts, ends, ord(layout.notation.mark))
    shape = -1, len(columns)
    return Decimals(*(part.reshape(shape) for part in values)), np.asarray(valid.reshape(shape).all(axis=1))


def _labels(data: bytes, grid: Grid, layout: Layout) -> tuple[list[bytes], Array]:
    """The distinct labels, and each row's place among them. Short ones are compared as whole numbers."""
    starts, ends = (offsets[:, layout.label.index] for offsets in (grid.starts, grid.ends))
    lengths = (ends - starts).astype(np.uint64)
    if lengths.max(initial=0) >= 8:
        return coded([data[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)])
    words = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))[starts]
    _, firsts, codes = np.unique(words & (256**lengths - 1) | lengths << 56, return_index=True, return_inverse=True)
    return [data[starts[at] : ends[at]] for at in firsts], codes


def _records_at(offsets: list[int], first_line: int, text: str, dialect: Dialect, source: str) -> Iterator[Record]:
    lines = text.split("\n") if offsets else []
    return (record for at in offsets for record in dialect.records(lines[at], first_line + at, source))
