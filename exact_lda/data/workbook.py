"""Tables in .xlsx files."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any, BinaryIO

import openpyxl

from exact_lda.data.cells import is_number
from exact_lda.data.header import split_head, take_head
from exact_lda.data.labels import check_labels
from exact_lda.data.layout import infer_layout
from exact_lda.data.records import Record
from exact_lda.data.rows import RowReader, plain_sample
from exact_lda.data.sample import Sample, Selection
from exact_lda.errors import InputError


def read_workbook(file: BinaryIO, source: str, selection: Selection) -> Sample:
    """The first sheet that has rows of numbers, with the values that its formulas last had."""
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions, which are not read.
        return _read(file, source, selection)


def _read(file: BinaryIO, source: str, selection: Selection) -> Sample:
    with _refusing_damage(source):
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    for sheet in sheets:
        records = _records(sheet, selection.decimal or ".", source)
        first, complete = take_head(records)
        if sum(len(cells) > 1 and any(map(is_number, cells)) for _, cells in first) > 1:
            break
    else:
        raise InputError(f"{source}: no sheet has rows of numbers")
    width = max(len(record.cells) for record in first)
    head = split_head([_padded(record, width) for record in first], source, selection, aligned=False)
    reader = RowReader(infer_layout(head, complete, selection, source, "row", "."), selection)
    sample = plain_sample(chain(head.rows, (_padded(record, width) for record in records)), reader)
    if selection.classes is None:
        check_labels(reader, head)
    notes = [f"Read only the sheet {sheet.title!r}."] if len(sheets) > 1 else []
    return replace(sample, notes=(*notes, *sample.notes))


@contextmanager
def _refusing_damage(source: str) -> Iterator[None]:
    try:
        yield
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{source}: this is not a readable .xlsx file; save it again, or as CSV") from None


def _records(sheet: Any, mark: str, source: str) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would cut rows off.
    with _refusing_damage(source):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(cells := [_text(value, mark) for value in values]):
                yield Record(line, cells)


def _text(value: object, mark: str) -> str:
    if isinstance(value, float):
        return repr(value).replace(".", mark)
    return "" if value is None else str(value).strip()


def _padded(record: Record, width: int) -> Record:
    return Record(record.line, record.cells + [""] * (width - len(record.cells)))
