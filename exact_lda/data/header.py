"""Telling a table's title and header from its first rows of data."""

from collections.abc import Iterator
from dataclasses import dataclass

from exact_lda import limits
from exact_lda.data.cells import is_number
from exact_lda.data.records import Record, usual_width
from exact_lda.data.sample import Selection, check_features
from exact_lda.errors import InputError

_HEAD_CELLS = 10_000
_HEAD_ROWS = 5
LABEL_NAMES = {
    *("class", "classes", "label", "labels", "group", "category", "target", "outcome"),
    *("species", "variety", "cultivar", "diagnosis"),
    *("klasse", "gruppe", "classe", "groupe", "clase", "grupo"),
}


@dataclass(frozen=True)
class Head:
    """The start of a table, from which its layout is inferred."""

    titles: list[Record]
    header: Record | None
    rows: list[Record]


def take_head(records: Iterator[Record]) -> tuple[list[Record], bool]:
    """Enough records to infer a layout from, and whether they are all that there are."""
    taken, cells = [], 0
    for record in records:
        taken.append(record)
        cells += len(record.cells)
        if cells > _HEAD_CELLS and len(taken) >= _HEAD_ROWS:
            return taken, False
    return taken, True


def split_head(records: list[Record], source: str, selection: Selection, aligned: bool) -> Head:
    """A row that could be faulty data is kept as data, so that it is refused and never taken for a title."""
    if selection.features is None:
        _refuse_very_wide(records, source)
    numbered = [record.cells for record in records if any(map(is_number, record.cells))]
    if not numbered:
        raise InputError(f"{source}: " + ("there is no row with a number in it" if records else "the file is empty"))
    width = usual_width(numbered)
    numeric = _numeric_columns([cells for cells in numbered if len(cells) == width])
    start = _first_row(records, width, numeric)
    while start > 0 and _could_be_data(records[start - 1].cells, records[start:], numeric):
        start -= 1
    at = _header_at(records, start, selection.label, aligned)
    if at is None:
        return Head(records[:start], None, records[start:])
    return Head(records[:at], records[at], records[at + 1 :])


def _header_at(records: list[Record], start: int, label: str | None, aligned: bool) -> int | None:
    """Given the first record that could be data."""
    if start + 1 < len(records) and _is_numbered_header(records[start].cells, records[start + 1 :], label):
        return start
    if start > 1 and _names_better(records[start - 2], records[start - 1]):
        return start - 2
    return None if start == 0 or _is_title(records[start - 1], records[start], aligned) else start - 1


def _refuse_very_wide(records: list[Record], source: str) -> None:
    """Before the work of inferring a layout, which finds the exact number of features."""
    most = limits.FEATURES + 1
    for record in records:
        if len(record.cells) > 2 * most and all(map(is_number, record.cells[most : 2 * most])):
            check_features(most, source)


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    return {at for at, column in enumerate(zip(*rows, strict=True)) if 2 * sum(map(is_number, column)) >= len(rows)}


def _first_row(records: list[Record], width: int, numeric: set[int]) -> int:
    """The first row of the usual width that has the most numbers where they belong."""
    counts = [sum(is_number(cells[at]) for at in numeric) if len(cells) == width else -1 for _, cells in records]
    return counts.index(max(counts))


def _could_be_data(cells: list[str], below: list[Record], numeric: set[int]) -> bool:
    """By its numbers, or by a label that a row below has too. A column named `y` may hold `y` and `n`."""
    is_comment = cells[0].startswith("#")
    if len(cells) != len(below[0].cells):
        return any(map(is_number, cells)) and not is_comment
    if any(is_number(cells[at]) for at in numeric if at < len(cells)):
        return True
    pairs = (pair for row in below for pair in zip(cells, row.cells, strict=False))
    return not is_comment and any(cell == other and cell not in ("", "y") for cell, other in pairs)


def _is_numbered_header(cells: list[str], below: list[Record], label: str | None) -> bool:
    """As `400,410,class` is, and pandas' `0,1,2,3`."""
    numbers = [cell for cell in cells if is_number(cell)]
    words = {cell for cell in cells if cell and not is_number(cell)}
    counts_up = len(numbers) > 3 and numbers == [str(number) for number in range(len(numbers))]
    own_words = words.difference(*(row.cells for row in below))
    names_label = any(word == label or word.casefold() in LABEL_NAMES for word in own_words)
    return names_label or (counts_up and own_words == words)


def _is_title(record: Record, below: Record, aligned: bool) -> bool:
    """Spaces split a title into words, so there it is known by its width, and by a `#` or an empty line below it."""
    stands_apart = record.cells[0].startswith("#") or below.line > record.line + 1
    is_misfit = len(below.cells) - len(record.cells) not in (0, 1)
    return sum(map(bool, record.cells)) == 1 or (aligned and stands_apart and is_misfit)


def _names_better(upper: Record, lower: Record) -> bool:
    """Whether the upper row is the header, which leaves the lower one, of units or of faulty data, to be refused."""

    def fitness(cells: list[str]) -> tuple[bool, int]:
        return any(cell.casefold() in LABEL_NAMES for cell in cells), len(set(cells) - {""})

    is_rival = len(upper.cells) == len(lower.cells) and upper.line + 1 == lower.line and upper.cells[0][:1] != "#"
    return is_rival and sum(map(bool, upper.cells)) > 1 and fitness(upper.cells) >= fitness(lower.cells)
