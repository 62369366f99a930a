"""Tables in .xlsx files."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import Any, BinaryIO

import openpyxl

from exact_lda.data.header import split_head, take_head
from exact_lda.data.labels import check_labels
from exact_lda.data.layout import infer_layout
from exact_lda.data.records import Record
from exact_lda.data.rows import RowReader, plain_sample
from exact_lda.data.sample import Sample, Selection
from exact_lda.errors import InputError


def read_workbook(file: BinaryIO, source: str, selection: Selection) -> Sample:
    """The first sheet that is not empty, with the values that its formulas last had."""
    notes: list[str] = []
    records = _records(file, source, selection.decimal or ".", notes)
    first, complete = take_head(records)
    width = max((len(record.cells) for record in first), default=0)
    head = split_head([_padded(record, width) for record in first], source, selection.label, aligned=False)
    reader = RowReader(infer_layout(head, complete, selection, source, "row", "."), selection)
    sample = plain_sample(chain(head.rows, (_padded(record, width) for record in records)), reader)
    if selection.classes is None:
        check_labels(reader, head)
    return replace(sample, notes=(*notes, *sample.notes))


def _records(file: BinaryIO, source: str, mark: str, notes: list[str]) -> Iterator[Record]:
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            for sheet in book.worksheets:
                records = _sheet_records(sheet, mark)
                if first := next(records, None):
                    if len(book.worksheets) > 1:
                        notes.append(f"Read only the sheet {sheet.title!r}.")
                    yield from chain([first], records)
                    return
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{source}: this is not a readable .xlsx file; save it again, or as CSV") from None


def _sheet_records(sheet: Any, mark: str) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would cut rows off.
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(cells := [_text(value, mark) for value in values]):
            yield Record(line, cells)


def _text(value: object, mark: str) -> str:
    if isinstance(value, float):
        return repr(value).replace(".", mark)
    return "" if value is None else str(value).strip()


def _padded(record: Record, width: int) -> Record:
    return Record(record.line, record.cells + [""] * (width - len(record.cells)))
