"""From the head of a table and the user's options to the way its rows are read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exact_lda.data.cells import Notation, evident_mark
from exact_lda.data.columns import Column, column_of, guess_label, holds_numbers
from exact_lda.data.header import Head
from exact_lda.data.records import Record, usual_width
from exact_lda.data.sample import Selection, check_features
from exact_lda.data.selection import position, positions
from exact_lda.data.wording import counted, listing, numbered, shortened
from exact_lda.errors import InputError

_ROW_NAMES = "row names"


@dataclass(frozen=True)
class Layout:
    source: str
    width: int
    label: Column
    features: tuple[Column, ...]
    notation: Notation
    unit: str
    """What the source calls the place of a record."""
    notes: tuple[str, ...] = ()

    def place(self, line: int, column: Column) -> str:
        return f"{self.source}, {self.unit} {line}, {column}"


def check_width(record: Record, width: int, where: str) -> None:
    """Empty cells at the end of a row do not count against it."""
    if len(record.cells) < width or any(record.cells[width:]):
        count, column = counted(len(record.cells), "cell"), min(len(record.cells), width) + 1
        raise InputError(f"{where} {record.line}, column {column}: this row has {count}, where the table has {width}")


def infer_layout(head: Head, complete: bool, selection: Selection, source: str, unit: str, mark: str) -> Layout:
    """`complete` says that the head is the whole table. `mark` is the decimal mark where no number shows it."""
    columns = _columns(head, f"{source}, {unit}")
    others = [column for column in columns if not (head.header and column.is_identifier)]
    label = _label(columns, others, complete, selection, source)
    features = _named([column for column in others if column is not label and holds_numbers(column)])
    notes = [*_notes_on_head(head, label, unit)]
    if selection.features is None:
        notes += _notes_on_columns(columns, [label, *features], None if complete else len(head.rows))
    else:
        features = _chosen(columns, features, label, selection.features, source)
    _check_features(features, source)
    evident = evident_mark(cell for column in features for cell in column.cells)
    notation = Notation(selection.decimal or evident or mark, stated=selection.decimal is not None)
    return Layout(source, len(columns), label, tuple(features), notation, unit, tuple(notes))


def _columns(head: Head, where: str) -> list[Column]:
    """Up to the last one that has a name or a value."""
    rows = [record.cells for record in head.rows]
    names = _names(head.header.cells, rows) if head.header else [""] * usual_width(rows)
    used = (at for at in reversed(range(len(names))) if names[at] or any(any(row[at : at + 1]) for row in rows))
    width = next(used, 0) + 1
    for record in head.rows:
        check_width(record, width, where)
    return [column_of(at, names[at], [row[at] for row in rows]) for at in range(width)]


def _names(header: list[str], rows: list[list[str]]) -> list[str]:
    """NumPy puts `#` before a header, and R leaves the column of row names out of it."""
    first = header[0].removeprefix("#").strip() or header[0]
    names = header[1:] if first == "#" and len(header) > usual_width(rows) else [first, *header[1:]]
    one_short = all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows)
    return [_ROW_NAMES, *names] if one_short and len({row[0] for row in rows}) == len(rows) else names


def _label(columns: list[Column], others: list[Column], complete: bool, selection: Selection, source: str) -> Column:
    if selection.label is not None:
        return columns[position(selection.label, [column.name for column in columns], "column", source)]
    wanted = set(selection.features or ())
    return guess_label([c for c in others if wanted.isdisjoint((c.name, str(c.index + 1)))], complete, source)


def _named(features: list[Column]) -> list[Column]:
    return [replace(column, name=column.name or f"x{number}") for number, column in enumerate(features, 1)]


def _chosen(
    columns: list[Column], numeric: list[Column], label: Column, wanted: Sequence[str], source: str
) -> list[Column]:
    named = list({column.index: column for column in columns + numeric}.values())
    chosen = positions(wanted, [column.name for column in named], "column", source)
    if label.index in chosen:
        raise InputError(f"{source}: {label} cannot be both the label and a feature")
    return _named([named[at] for at in chosen])


def _check_features(features: list[Column], source: str) -> None:
    check_features(len(features), source)
    name, count = Counter(column.name for column in features).most_common(1)[0]
    if count > 1:
        twins = listing(str(column.index + 1) for column in features if column.name == name)
        raise InputError(f"{source}: columns {twins} are all named {shortened(name)!r}, and each needs its own name")


def _notes_on_head(head: Head, label: Column, unit: str) -> Iterator[str]:
    if head.titles:
        yield f"Set aside the text above the table ({numbered(unit, [title.line for title in head.titles])})."
    if head.header is None:
        yield f"There is no header, so {unit} {head.rows[0].line} is data, with its label in {label}."


def _notes_on_columns(columns: list[Column], used: list[Column], rows_seen: int | None) -> Iterator[str]:
    """`used` is the label and then the features. `rows_seen` is None if all were."""
    indices = {column.index for column in used}
    unused = [column for column in columns if column.index not in indices and (column.name or column.cells)]
    if naming := [column for column in unused if column.is_identifier]:
        yield f"Set aside as naming the rows: {listing(map(str, naming))}."
    if wordy := [column for column in unused if not column.is_identifier]:
        extent = f" in the first {rows_seen:,} rows" if rows_seen else ""
        yield f"Set aside as holding no numbers{extent}: {listing(map(str, wordy))}."
    for column in used[1:2]:
        if column.index == 0 and len(column.cells) > 5 and column.is_running:
            yield f"Used {column} as a feature, though it counts the rows; --features can leave it out."
