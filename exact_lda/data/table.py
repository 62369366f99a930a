"""Tables in text files, read as a stream."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TextIO

from exact_lda.data.cells import is_number
from exact_lda.data.header import split_head, take_head
from exact_lda.data.labels import check_labels
from exact_lda.data.layout import infer_layout
from exact_lda.data.records import Dialect, sniff
from exact_lda.data.rows import RowReader, plain_sample
from exact_lda.data.sample import Sample, Selection
from exact_lda.errors import InputError, LimitError
from exact_lda.limits import KEPT_CELLS, LINE_LENGTH

_CHUNK = 1 << 20
_QUOTED_LINES = 100


class Chunk(NamedTuple):
    """Whole lines, each with its line end."""

    first_line: int
    text: str


def read_table(file: TextIO, source: str, selection: Selection, progress: Callable[[str], None] | None) -> Sample:
    chunks = _chunks(file, source, progress)
    opening = "".join(chunk.text for chunk in islice(chunks, 2))
    dialect = sniff(opening)
    records, complete = take_head(dialect.records(opening, 1, source))
    head = split_head(records, source, selection, aligned=dialect.gap is not None)
    mark = "," if dialect.separator == ";" else "."
    layout = infer_layout(head, complete and len(opening) < _CHUNK, selection, source, "line", mark)
    start = head.rows[0].line
    body = chain([Chunk(start, opening.split("\n", start - 1)[-1])], chunks)
    reader = RowReader(layout, selection)
    sample = _read_body(body, dialect, reader)
    if selection.classes is None:
        check_labels(reader, head)
    return sample


def _read_body(chunks: Iterator[Chunk], dialect: Dialect, reader: RowReader) -> Sample:
    """By the plain route if the points are few enough to keep."""
    held, cells = [], 0
    for chunk in chunks:
        held.append(chunk)
        cells += chunk.text.count("\n") * len(reader.layout.features)
        if cells > KEPT_CELLS:
            from exact_lda.data.bulk.text import bulk_sample

            return bulk_sample(chain(held, chunks), dialect, reader)
    source = reader.layout.source
    return plain_sample((record for line, text in held for record in dialect.records(text, line, source)), reader)


def _chunks(file: TextIO, source: str, progress: Callable[[str], None] | None) -> Iterator[Chunk]:
    line = 1
    while text := file.read(_CHUNK):
        text += _rest_of_line(file, source)
        for _ in range(_QUOTED_LINES):
            if '"' not in text or text.count('"') % 2 == 0:
                break
            text += _rest_of_line(file, source)
        yield Chunk(line, text if text.endswith("\n") else text + "\n")
        line += text.count("\n")
        if progress and len(text) >= _CHUNK:
            progress(f"{source}: read {line - 1:,} lines")


def _rest_of_line(file: TextIO, source: str) -> str:
    if len(rest := file.readline(LINE_LENGTH)) == LINE_LENGTH:
        raise LimitError(f"{source}: a line has more than {LINE_LENGTH:,} characters")
    return rest


def is_table(file: TextIO, source: str, selection: Selection) -> bool:
    """Whether a text file is rows from its header down: each has a number, and none a formula or a bracket."""
    opening = file.read(_CHUNK)
    dialect = sniff(opening)
    try:
        records, _ = take_head(dialect.records(opening, 1, source))
        head = split_head(records, source, selection, aligned=dialect.gap is not None)
    except InputError as error:
        return isinstance(error, LimitError)
    rows = [record.cells for record in head.rows]
    return all(any(map(is_number, row)) and not re.search(r"=|[(\[] *[-−.0-9]", " ".join(row)) for row in rows)
