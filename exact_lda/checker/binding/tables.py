"""Binding a table. Each row is about one subject, and each column is the quantity that most of its cells agree with.

This needs no language, and shows up the one bad cell.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from exact_lda.checker.binding import columns
from exact_lda.checker.binding.agreement import Entries, agreement, best_column
from exact_lda.checker.binding.columns import Column
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.symbols import PointNames
from exact_lda.checker.binding.wording import meanings_of_label
from exact_lda.checker.knowledge import classifying
from exact_lda.checker.knowledge.known import Known, added, as_float, floats, stacked
from exact_lda.checker.knowledge.likeness import best, close_to, fits, likeness
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.data.listed_tables import TOTALS, cell_literal, point_name
from exact_lda.data.notation import class_named
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Cell, Table
from exact_lda.read.syntax import Node
from exact_lda.read.tokens import bare

Cells = list[tuple[Literal, Known]]
_WIDEST = 30
_CONSTANT = re.compile(r"(?i)const|intercept")


class _Row(NamedTuple):
    label: str
    values: list[Literal | None]
    """Each cell's last value. A label such as `A1 (4, 1)` has one too."""

    @property
    def is_total(self) -> bool:
        return not self.label or (bool(TOTALS.match(bare(self.label))) and not re.search(r"(?i)gap|diff", self.label))


class _Plan(NamedTuple):
    subjects: list[int | None]
    """One for each row."""
    columns: list[Column]


class _Fit(NamedTuple):
    evidence: float
    cells: Cells


class Tables:
    def __init__(self, memory: Memory, names: PointNames, classes: Sequence[int]):
        """`classes` are in the document's order."""
        self._feature_names = set(memory.roles.source.model.sample.features)
        self._memory, self._roles, self._names, self._classes = memory, memory.roles, names, classes

    def note_data(self, table: Table) -> None:
        self._feature_names |= set(filter(None, table.header))

    def note_priors(self, table: Table) -> None:
        """A column of priors that sum to 1 is an input, whatever the classes' sizes."""
        for at, header in enumerate(table.header if len(table.rows) == len(self._classes) else ()):
            cells = [cell for row in table.rows if (cell := _value(row[at])) and cell.shape == (1, 1)]
            is_named = any(meaning.role == "prior" for meaning in meanings_of_label(header))
            if is_named and len(cells) == len(table.rows) and sum(cell.numbers[0].value for cell in cells) == 1:
                by_class = dict(zip(self._classes, cells, strict=True))
                subscripts = self._roles.subscripts.items()
                self._roles.stated_priors |= {key: Known.given(by_class[c].value) for key, c in subscripts}

    def of_table(self, table: Table) -> Cells:
        grid = [[_value(cell) for cell in row] for row in table.rows]
        first = int(self._is_class_column(table))
        lines = [
            [literal for cell in cells for s in cell.statements if (literal := as_literal(s.links[-1]))]
            for cells in (row[first:] for row in table.rows)
        ]
        half = len(table.header) // 2
        if len(table.header) == 2 * half > 2 and all(_shape(row[0]) == _shape(row[half]) != (1, 1) for row in grid[:2]):
            # Two tables side by side.
            labels = [row[at].text for at in (0, half) for row in table.rows]
            folded = [row[at : at + half] for at in (0, half) for row in grid]
            if cells := self._best(labels, table.header[:half], folded, [[v for v in row if v] for row in folded]):
                return cells
        return self._best([row[0].text for row in table.rows], table.header, grid, lines)

    def of_array(self, node: Node) -> Cells:
        """A matrix that is no one quantity may still be a table: of scores, or a corner of a larger matrix."""
        literal = as_literal(node)
        rows = (
            literal.rows() if literal else [row.numbers() for row in node.args if all(cell.number for cell in row.args)]
        )
        grid = [[Literal((number,)) for number in row] for row in rows]
        if sum(map(len, grid)) < 3:
            return []
        padded = [[*row, *[None] * (max(map(len, grid)) - len(row))] for row in grid]
        return self._best(["?"] * len(grid), [""] * len(padded[0]), padded, grid)

    def _best(
        self,
        labels: Sequence[str],
        header: Sequence[str],
        grid: Sequence[list[Literal | None]],
        lines: list[list[Literal]],
    ) -> Cells:
        """Reading the table by rows, by columns, or with a class's points along each row."""
        if cells := self._confusion(grid):
            return cells
        by_rows = [_Row(label, values) for label, values in zip(labels, grid, strict=True)]
        by_columns = [
            _Row(name or "?", list(values)) for name, values in zip(header, zip(*grid, strict=True), strict=False)
        ]
        count = sum(number not in self._memory.judged for line in lines for value in line for number in value.numbers)
        down = [row for row in by_columns if any(row.values)][-len(self._classes) :]
        across = self._by_class_rows([row.label for row in down], [list(filter(None, row.values)) for row in down])
        found = max(self._by_class_rows(labels, lines), across, key=lambda fit: fit.evidence)
        for rows, headers in ((by_rows, header), (by_columns, labels)):
            rows = [row for row in rows if any(row.values)]
            for plan in self._plans(rows, headers) if rows and len(headers) <= _WIDEST else ():
                if (
                    sum(len(v.numbers) for v, known in found.cells if not likeness(v.numbers, known.floats).misses)
                    >= count
                ):
                    return found.cells
                found = max(found, self._fitted(rows, headers, plan), key=lambda fit: fit.evidence)
        return found.cells

    @property
    def _rule(self) -> str:
        """An author who has printed a midpoint classifies by it, which is the rule of equal priors."""
        has_midpoint = any("threshold(" in quantity for quantity in self._roles.source.printed)
        return 'under("spss", confusion)' if has_midpoint and self._memory.origin != "output" else "confusion"

    def _confusion(self, grid: Sequence[list[Literal | None]]) -> Cells:
        """Counts of true against predicted class. Those of cross-validation differ in two cells, and a typo in one."""
        sizes = self._roles.source.model.sample.sizes or ()
        rows = [[cell for cell in row if cell and cell.numbers[0].is_whole][-len(sizes) :] for row in grid]
        rows = [row for row in rows if len(row) == len(sizes) and all(cell.shape == (1, 1) for cell in row)]
        for lines in (rows, list(zip(*rows, strict=True))) if len(rows) == len(sizes) else ():
            sums = [sum(cell.numbers[0].value for cell in line) for line in lines]
            if sum(total != size for total, size in zip(sums, sizes, strict=True)) <= (len(sizes) > 2):
                for counts in self._roles.source.each(self._rule):
                    cells = list(zip((cell for line in lines for cell in line), counts.entries(), strict=True))
                    if sum(cell.numbers[0].value != known.true for cell, known in cells) <= 1:
                        return cells
        return []

    # Fitting columns to a plan

    def _fitted(self, rows: list[_Row], headers: Sequence[str], plan: _Plan) -> _Fit:
        found: dict[int, tuple[float, Column]] = {}
        pairs = list(zip(rows, plan.subjects, strict=True))
        entries = [
            [(v, s) for row, s in pairs if (v := row.values[at]) and s is not None] for at in range(len(headers))
        ]
        # Once one column shows that the plan is right, the others need less evidence.
        for is_shown in (False, True):
            for at, header in enumerate(headers) if bool(found) == is_shown else ():
                least = (
                    0.4
                    if is_shown and len(entries[at]) > 3
                    else 1.5
                    if is_shown
                    else 2.5
                    if len(entries[at]) > 3 or meanings_of_label(header)
                    else 3.5
                )
                if at not in found and (column := self._column(entries[at], plan.columns, least)):
                    found[at] = column
        cells = [
            cell
            for at, (_, column) in sorted(found.items())
            for cell in (*_bound(entries[at], column), *self._totals(rows, plan.subjects, at, column))
        ]
        return _Fit(sum(evidence for evidence, _ in found.values()), cells)

    def _column(self, entries: Entries, candidates: list[Column], least: float) -> tuple[float, Column] | None:
        """The true values are tried first, and then what the document's earlier numbers give."""
        sample = entries[:4]
        places = {at for value, subject in sample for at in close_to(value.numbers, self._looks(candidates, subject))}
        likely = [candidates[at] for at in sorted(places)]
        found = best_column(entries, likely, least, False)
        is_doubtful = found and self._memory.has_errors and not agreement(found[1], entries, False).is_perfect
        if (found is None or is_doubtful) and entries:
            close = (column for column in likely if agreement(column, sample, False).evidence > 0)
            spoiled = [column for column in candidates if not column.guess] if self._memory.has_errors else list(close)
            fits = (found, best_column(entries, spoiled, least, True))
            found = max(filter(None, fits), key=lambda fit: fit[0], default=None)
        return found

    def _looks(self, candidates: list[Column], subject: int) -> list[tuple[float, ...]]:
        key = (subject, len(candidates), *candidates[:1], *candidates[-1:])
        return self._roles.now(key, lambda: (column.look(subject) for column in candidates))

    def _totals(self, rows: list[_Row], subjects: list[int | None], at: int, column: Column) -> Cells:
        """Rows that sum or average those above them."""
        cells, above, everything = [], list[Known](), list[Known]()
        for row, subject in zip(rows, subjects, strict=True):
            if subject is not None and (known := column.known(subject)):
                above.append(known)
            elif (value := row.values[at]) and _CONSTANT.search(row.label) and len(above) == self._roles.source.model.d:
                match = best(value, classifying.levels(self._roles, stacked(above)))
                cells += [(value, match.known)] if match and match.likeness.evidence > 0 else []
            elif value and (above or everything):
                everything += above
                cells += self._total(value, [above, everything], row.is_total and bool(row.label))
                above = []
        return cells

    def _total(self, value: Literal, groups: list[list[Known]], is_labelled: bool) -> Cells:
        sums = [(added(terms), Known.given(len(terms))) for terms in groups if terms]
        overall = [part for mean in self._roles.main.grand_means[:1] for part in (mean, *mean.entries())]
        right = [known for known in overall if fits(value, known) and not likeness(value.numbers, known.floats).inexact]
        match = best(value, [*(known for total, count in sums for known in (total, total / count)), *right])
        if match and match.likeness.misses and not is_labelled:
            match = best(value, [total for total, _ in sums])
        if not match or match.likeness.evidence < (-1 if is_labelled else 1.2):
            return []
        return [(value, self._roles.respelled(match.known))]

    # What the rows may be about

    @cached_property
    def _spans(self) -> list[range]:
        """Each class's points, in the numbering of all of them."""
        ends = [0, *accumulate(len(members) for members in self._roles.main.points)]
        return [range(start, end) for start, end in pairwise(ends)]

    def _columns(self, kind: Callable[[Roles], list[Column]]) -> list[Column]:
        return self._roles.now(kind, partial(kind, self._roles))

    def _is_class_column(self, table: Table) -> bool:
        return len(table.rows) <= len(self._classes) and all(
            self._class_of(row[0].text) is not None for row in table.rows
        )

    def _class_of(self, label: str) -> int | None:
        keys = [
            label,
            class_named(label) or "",
            *re.findall(r"\w+", bare(label.replace("_", " ")))[-1:],
            *re.findall(r"[^\W_]+", label)[::-1],
        ]
        return next((c for key in keys if (c := self._roles.class_of(key)) is not None), None)

    def _plans(self, rows: list[_Row], headers: Sequence[str]) -> Iterator[_Plan]:
        model = self._roles.source.model
        numbers, has_labels = iter(range(len(rows))), not all(row.is_total for row in rows)
        in_order = [None if row.is_total and has_labels else next(numbers) for row in rows]
        count = sum(subject is not None for subject in in_order)
        yield from self._point_plans(rows, in_order)
        if any((classes := [self._class_of(row.label) for row in rows])[at] is not None for at in range(len(rows))):
            yield _Plan(classes, self._columns(columns.of_classes))
        if count == len(self._classes):
            yield _Plan(
                [None if at is None else self._classes[at] for at in in_order], self._columns(columns.of_classes)
            )
            yield _Plan(in_order, self._columns(columns.of_classes))
            if any(meaning.role == "tally" for header in headers for meaning in meanings_of_label(header)):
                yield _Plan(in_order, self._columns(columns.of_tallies))
        if count <= model.d:
            yield _Plan(in_order, self._columns(columns.of_axes))
        has_constant = bool(_CONSTANT.search(rows[-1].label))
        if count - has_constant == model.d or 2 < count < 1.25 * model.d:
            yield _Plan(
                [at if at is not None and at < model.d else None for at in in_order], columns.of_features(self._memory)
            )
        names = [header for header, value in zip(headers, rows[0].values, strict=True) if value][: model.d]
        is_spelled_out = all(
            re.fullmatch(r"[^\W\d]\S{0,2}", bare(name)) or name in self._feature_names for name in names
        )
        first = _first_vector(rows[0], model.d)
        is_spelled_out |= bool(first and self._roles.is_typical(floats(first.value)))
        if is_spelled_out or any(value and value.is_vector for row in rows for value in row.values):
            yield from self._vector_plans(rows)

    def _point_plans(self, rows: list[_Row], in_order: list[int | None]) -> Iterator[_Plan]:
        if not self._spans or len(rows) < 2:
            return
        candidates, d = self._columns(columns.of_points), self._roles.source.model.d
        places = [
            self._names.get(point_name(row.label), [])
            * (not row.label.isdigit() or len(rows) > max(map(len, self._spans)))
            for row in rows
        ]
        if 2 * sum(len(place) == 1 for place in places) > len(rows):
            yield _Plan(
                [self._spans[place[0][0]][place[0][1]] if len(place) == 1 else None for place in places], candidates
            )
        listed = [at for c in self._classes for at in self._spans[c]]
        sequences = [listed, *(list(self._spans[c]) for c in self._classes[1:6]), sorted(listed)]
        orders = [[None if at is None or at >= len(points) else points[at] for at in in_order] for points in sequences]
        points = [x for members in self._roles.main.points for x in members]
        by_values = {x.floats: at for at, x in reversed(list(enumerate(points)))}
        located = [next((by_values[key] for key in _vectors(row, d) if key in by_values), None) for row in rows]
        if 2 * sum(at is not None for at in located) > len(rows):
            nearest = max(orders, key=lambda order: sum(a == b for a, b in zip(order, located, strict=True)))
            pairs = zip(located, nearest, in_order, strict=True)
            yield _Plan([guess if at is None or row is None else at for at, guess, row in pairs], candidates)
        if sum(at is not None for at in in_order) > 2:
            yield from (_Plan(list(order), candidates) for order in dict.fromkeys(map(tuple, orders)))

    def _by_class_rows(self, labels: Sequence[str], lines: list[list[Literal]]) -> _Fit:
        """Each row lists one class's values, and then perhaps their mean."""
        rows = [(label, line) for label, line in zip(labels, lines, strict=True) if len(line) > 1]
        if not self._spans or not 0 < len(rows) <= len(self._classes):
            return _Fit(0, [])
        named = [self._class_of(label) for label, _ in rows]
        classes = [c for c in named if c is not None] if None not in named else self._classes
        pairs = [(line, self._spans[c]) for (_, line), c in zip(rows, classes, strict=False)]
        entries = [entry for line, span in pairs for entry in zip(line, span, strict=False)]
        is_shaped = all(0 <= len(line) - len(span) <= 1 for line, span in pairs)
        if not is_shaped or not (found := self._column(entries, self._columns(columns.of_points), 3.0)):
            return _Fit(0, [])
        cells = _bound(entries, found[1])
        for line, span in pairs:
            for value in line[len(span) :]:
                cells += self._total(value, [[known for at in span if (known := found[1].known(at))]], False)
        return _Fit(found[0], cells)

    def _vector_plans(self, rows: list[_Row]) -> Iterator[_Plan]:
        """Each row gives a vector: a direction to be rated, or a new point to be scored."""
        roles = self._roles
        printed = [_first_vector(row, roles.source.model.d) for row in rows]
        if not any(printed):
            return
        pca = roles.source.items("pca_directions")[:1] if roles.source.model.d < 5 else []
        gaps = [*roles.main.gaps[:2], *(roles.projection(gap).unit for gap in roles.main.gaps[:2] if any(gap.floats))]
        pool = [*roles.directions, *gaps, *roles.all_scaled, *pca, *(-w for w in pca)]
        matches = [best(literal, pool, self._memory.has_errors) if literal else None for literal in printed]
        vectors = [
            match.known if match and match.likeness.evidence >= 1.2 else Known.given(literal.value if literal else 0)
            for literal, match in zip(printed, matches, strict=True)
        ]
        subjects = [at if literal else None for at, literal in enumerate(printed)]
        plan = _Plan(subjects, [*columns.of_directions(vectors, roles), *columns.scores(vectors, roles)])
        if self._fitted(rows, [""] * len(rows[0].values), plan).evidence > 0:
            yield _Plan(
                subjects,
                [
                    *plan.columns,
                    *columns.listed(
                        [v for v in vectors if v.is_vector] if not all(printed) and not printed[0] else vectors
                    ),
                ],
            )


def _value(cell: Cell) -> Literal | None:
    """The 1 of `week 1` is a label."""
    literal = cell_literal(cell) or (as_literal(cell.statements[0].links[-1]) if len(cell.statements) == 1 else None)
    return None if literal and re.fullmatch(r"[^\W\d][^\d=]* [0-9]+", cell.text) else literal


def _shape(value: Literal | None) -> tuple[int, int] | None:
    return value.shape if value else None


def _bound(entries: Entries, column: Column) -> Cells:
    return [
        (value, known)
        for value, at in entries
        if (known := column.known(at)) and len(known.floats) == len(value.numbers)
    ]


def _vectors(row: _Row, d: int) -> Iterator[tuple[float, ...]]:
    """Each vector in a row, as one cell or as neighbouring cells."""
    for at, value in enumerate(row.values):
        cells = [value] if value and value.is_vector else row.values[at : at + d]
        if all(cells):
            yield tuple(as_float(number.value) for cell in cells if cell for number in cell.numbers)


def _first_vector(row: _Row, d: int) -> Literal | None:
    if vector := next((value for value in row.values if value and value.shape == (d, 1)), None):
        return vector
    cells = [value for value in row.values if value]
    is_plain = d < len(cells) and all(len(cell.numbers) == 1 for cell in cells[:d])
    return Literal(tuple(cell.numbers[0] for cell in cells[:d]), d) if is_plain else None
