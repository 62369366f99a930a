"""The plain route: rows read one cell at a time, with an account of each row that is not used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from exact_lda import limits
from exact_lda.data.cells import label_name, lacks_label, lacks_number
from exact_lda.data.columns import Column
from exact_lda.data.layout import Layout, check_width
from exact_lda.data.records import Record
from exact_lda.data.sample import Sample, Selection, check_classes, natural_order
from exact_lda.data.selection import positions
from exact_lda.data.wording import counted, listing, numbered
from exact_lda.errors import InputError, LimitError
from exact_lda.exact.real import Rational


class RowReader:
    """Every row of a source passes through `read` or, on the fast route, is counted by `enrol`."""

    def __init__(self, layout: Layout, selection: Selection):
        self.layout, self._skips_missing = layout, selection.skip_missing
        self._wanted = None if selection.classes is None else [label_name(name) for name in selection.classes]
        self.sizes: Counter[str] = Counter()
        self.first_lines: dict[str, int] = {}
        self._left_out: Counter[str] = Counter()
        self._skipped: list[int] = []

    def class_of(self, label: str) -> str | None:
        """None for a missing label. `NA` is a class if the user asked for it."""
        name = label_name(label)
        return None if lacks_label(name) and name not in (self._wanted or ()) else name

    def wants(self, name: str) -> bool:
        return self._wanted is None or name in self._wanted

    def enrol(self, name: str, line: int, count: int = 1) -> None:
        """Count rows of one class, the first of them at `line`."""
        if not self.wants(name):
            self._left_out[name] += count
            return
        self.sizes[name] += count
        self.first_lines[name] = min(line, self.first_lines.get(name, line))
        if len(self.sizes) > limits.CLASSES:
            raise LimitError(f"{self.layout.source}: {self.layout.label} has more than {limits.CLASSES:,} classes")

    def read(self, records: Iterable[Record]) -> dict[str, list[list[Rational]]]:
        rows: dict[str, list[list[Rational]]] = {}
        for record in records:
            check_width(record, self.layout.width, f"{self.layout.source}, {self.layout.unit}")
            name = self.class_of(record.cells[self.layout.label.index])
            if name is None:
                self._skip(record, self.layout.label)
            elif not self.wants(name):
                self.enrol(name, record.line)
            elif gaps := [column for column in self.layout.features if lacks_number(record.cells[column.index])]:
                self._skip(record, gaps[0])
            else:
                self.enrol(name, record.line)
                rows.setdefault(name, []).append([self._number(record, column) for column in self.layout.features])
        return rows

    def _number(self, record: Record, column: Column) -> Rational:
        try:
            return self.layout.notation.read(record.cells[column.index])
        except InputError as error:
            raise type(error)(f"{self.layout.place(record.line, column)}: {error}") from None

    def _skip(self, record: Record, column: Column) -> None:
        if not self._skips_missing:
            what, cell = "label" if column is self.layout.label else "value", record.cells[column.index]
            cause = f"{cell!r} marks a missing {what}" if cell else f"the {what} is missing"
            raise InputError(f"{self.layout.place(record.line, column)}: {cause}; --skip-missing leaves such rows out")
        self._skipped.append(record.line)

    def classes(self) -> tuple[str, ...]:
        """In their order, once every row has been seen."""
        found = sorted(self.sizes + self._left_out, key=natural_order)
        if self._wanted is not None:
            found = [found[at] for at in positions(self._wanted, found, "class", self.layout.source)]
        check_classes(len(found), f"{self.layout.source}, {self.layout.label}")
        return tuple(found)

    def described(self, sample: Sample) -> Sample:
        """With the source's names, and the notes on what was not used."""
        features = tuple(column.name for column in self.layout.features)
        notes = (*self.layout.notes, *self._notes())
        return replace(
            sample, features=features, source=self.layout.source, label=self.layout.label.name or None, notes=notes
        )

    def _notes(self) -> Iterator[str]:
        if self._skipped:
            places = numbered(self.layout.unit, self._skipped)
            yield f"Skipped {counted(len(self._skipped), 'row')} with a missing cell ({places})."
        if self._left_out:
            names = listing(sorted(self._left_out, key=natural_order))
            yield f"Left out {counted(self._left_out.total(), 'row')} of other classes ({names})."


def plain_sample(records: Iterable[Record], reader: RowReader) -> Sample:
    rows = reader.read(records)
    sample = Sample.of_points({name: rows[name] for name in reader.classes()})
    is_small = reader.sizes.total() * len(sample.features) <= limits.KEPT_CELLS
    return reader.described(sample if is_small else replace(sample, points=None))
