"""Checking a table. Each row is about one subject, and each column is the quantity that most of its cells agree with.

This needs no language, and shows up the one bad cell.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations_with_replacement, product
from typing import NamedTuple

from exact_lda.check.known import Known, added, attempt
from exact_lda.check.likeness import best, likeness, shown_floats
from exact_lda.check.memory import Memory
from exact_lda.data.listed_tables import TOTALS, cell_literal, point_name
from exact_lda.data.notation import Meaning, of_symbol, of_words
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Cell, Table
from exact_lda.read.tokens import bare

Column = Callable[[int], "Known | None"]
"""The quantity in a column, for the subject with this number."""
PointNames = dict[str, list[tuple[int, int]]]


class _Row(NamedTuple):
    label: str
    values: list[Literal | None]
    """Each cell's last value. A label such as `A1 (4, 1)` has one too."""

    @property
    def is_total(self) -> bool:
        return bool(TOTALS.match(bare(self.label))) or not self.label


class _Plan(NamedTuple):
    subjects: list[int | None]
    """One for each row."""
    columns: list[Column]


_Cells = list[tuple[Literal, Known]]


def table_bindings(table: Table, memory: Memory, points: PointNames) -> _Cells:
    """The best plan's cells, reading the table by rows or by columns."""
    grid = [[_value(cell) for cell in row] for row in table.rows]
    by_rows = [_Row(row[0].text, values) for row, values in zip(table.rows, grid, strict=True)]
    by_columns = [_Row(header or "?", list(values)) for header, values in zip(table.header, zip(*grid, strict=True), strict=False)]
    results = []
    for rows, headers in ((by_rows, table.header), (by_columns, [row[0].text for row in table.rows])):
        rows = [row for row in rows if any(row.values)]
        for plan in _plans(rows, memory, points) if rows and len(rows[0].values) <= 30 else ():
            results.append(_fitted(rows, headers, plan, memory))
            if len(results[-1][1]) == sum(value is not None for row in rows for value in row.values):
                return results[-1][1]
    return max(results, key=lambda result: result[0])[1] if results else []


def _value(cell: Cell) -> Literal | None:
    return cell_literal(cell) or (as_literal(cell.statements[-1].links[-1]) if cell.statements else None)


def _fitted(rows: list[_Row], headers: Sequence[str], plan: _Plan, memory: Memory) -> tuple[float, _Cells]:
    total, cells = 0.0, []
    for at, header in enumerate(headers):
        entries = [(value, subject) for row, subject in zip(rows, plan.subjects, strict=True) if (value := row.values[at]) and subject is not None]
        found = _column(entries, plan.columns, memory, bool(of_words(header) or of_symbol(bare(header))))
        if found:
            total += found[0]
            cells += [(value, known) for value, subject in entries if (known := found[1](subject)) and _fits(value, known)]
            cells += _totals(rows, plan.subjects, at, found[1], memory)
    return total, cells


def _fits(value: Literal, known: Known) -> bool:
    return len(value.numbers) == len(known.floats)


def _column(entries: list[tuple[Literal, int]], columns: list[Column], memory: Memory, is_headed: bool) -> tuple[float, Column] | None:
    def agreement(column: Column, some: list[tuple[Literal, int]], rerun: bool) -> tuple[float, int]:
        evidence, misses = 0.0, 0
        for value, subject in some:
            known = column(subject)
            if not known or not _fits(value, known):
                return -1e9, len(some)
            fit = likeness(value.numbers, known.floats, shown_floats(known) if rerun else ())
            evidence, misses = evidence + fit.evidence - 0.1 * fit.inexact, misses + bool(fit.misses)
        return evidence, misses

    for rerun in (False, True) if entries else ():
        likely = sorted(columns, key=lambda column: -agreement(column, entries[:3], rerun)[0])[:4]
        scored = [(*agreement(column, entries, rerun), column) for column in likely]
        if scored:
            evidence, misses, column = max(scored, key=lambda score: score[0])
            if evidence >= (1.5 if is_headed or len(entries) > 3 else 3) and 2 * misses <= len(entries):
                return evidence, column
    return None


def _totals(rows: list[_Row], subjects: list[int | None], at: int, column: Column, memory: Memory) -> _Cells:
    """A row that sums or averages those above it."""
    cells, above, everything = [], list[Known](), list[Known]()
    for row, subject in zip(rows, subjects, strict=True):
        if subject is not None and (known := column(subject)):
            above.append(known)
        elif (value := row.values[at]) and (above or everything) and row.is_total:
            everything += above
            sums = [(added(terms), len(terms)) for terms in (above, everything) if terms]
            options = [known for total, count in sums for known in (total, total / Known.given(count))]
            match = best(value, options)
            if match and (match.likeness.evidence > 0 or row.label):
                named = next((known for known in memory.roles.scalars if known.is_same(match.known)), match.known)
                cells.append((value, match.known.spelled(named.quantity)))
            above = []
    return cells


def _plans(rows: list[_Row], memory: Memory, points: PointNames) -> Iterator[_Plan]:
    counter = iter(range(len(rows)))
    has_labels = any(row.label and not row.is_total for row in rows)
    in_order = [None if row.is_total and has_labels and not _is_gap_row(row) else next(counter) for row in rows]
    yield from _point_plans(rows, in_order, memory, points)
    count = sum(subject is not None for subject in in_order)
    classes = [_class_of(row.label, memory) for row in rows]
    model = memory.roles.source.model
    if any(c is not None for c in classes):
        yield _Plan(classes, _class_columns(memory))
    if count == model.C:
        yield _Plan(in_order, _class_columns(memory))
    if count <= model.d + 1:
        yield _Plan(in_order, _axis_columns(memory))
    if model.d <= count <= model.d + 1:
        yield _Plan([s if s is not None and s < model.d else None for s in in_order], _feature_columns(memory))
    yield from _vector_plans(rows, memory)


def _is_gap_row(row: _Row) -> bool:
    return bool(re.search(r"(?i)gap|diff", row.label))


def _class_of(label: str, memory: Memory) -> int | None:
    keys = [label, *re.findall(r"\w+", bare(label.replace("_", " ")))[-1:], *label.split()[-1:]]
    return next((c for key in keys if (c := memory.roles.class_of(key)) is not None), None)


def _listed(knowns: Sequence[Known]) -> list[Column]:
    """The column of these, and one for each of their entries."""
    if not knowns:
        return []
    width = knowns[0].shape[1]
    places = range(len(knowns[0].floats)) if width == 1 else [i * width + j for i, j in combinations_with_replacement(range(width), 2)]
    whole: Column = partial(_item, knowns, None)
    return [whole] if knowns[0].is_scalar or len(places) > 15 else [whole, *(partial(_item, knowns, at) for at in places)]


def _item(knowns: Sequence[Known], at: int | None, subject: int) -> Known | None:
    return None if subject >= len(knowns) else knowns[subject] if at is None else knowns[subject].entry(at)


def _point_plans(rows: list[_Row], in_order: list[int | None], memory: Memory, names: PointNames) -> Iterator[_Plan]:
    roles, main = memory.roles, memory.roles.main
    if not main.points:
        return
    points = [x for members in main.points for x in members]
    starts = [0, *accumulate(len(members) for members in main.points)]
    columns = [column for lists in (main.points, main.residuals, main.outer_products) for column in _listed([x for members in lists for x in members])]
    columns += _listed([mean for mean, members in zip(main.means, main.points, strict=True) for _ in members])
    columns += _score_columns(points, memory)
    named = [places[0] if len(places := names.get(point_name(row.label), [])) == 1 and not row.label.isdigit() else None for row in rows]
    if sum(place is not None for place in named) * 2 > len(rows):
        yield _Plan([place and starts[place[0]] + place[1] for place in named], columns)
    by_values = {x.floats: at for at, x in reversed(list(enumerate(points)))}
    located = [next((by_values[key] for key in _vectors(row, roles.source.model.d) if key in by_values), None) for row in rows]
    orders = [[None if s is None or start + s >= len(points) else start + s for s in in_order] for start in starts[:-1][:6]]
    if sum(at is not None for at in located) * 2 > len(rows):
        nearest = max(orders, key=lambda order: sum(a == b for a, b in zip(order, located, strict=True)))
        yield _Plan([at if at is not None and order is not None else order for at, order in zip(located, nearest, strict=True)], columns)
    if len(rows) > 2:
        yield from (_Plan(order, columns) for order in orders)


def _vectors(row: _Row, d: int) -> Iterator[tuple[float, ...]]:
    """Each vector in a row, as one cell or as neighbouring cells."""
    for at, value in enumerate(row.values):
        cells = [value] if value and value.is_vector else row.values[at : at + d]
        numbers = tuple(float(n.value) for cell in cells if cell for n in cell.numbers if abs(n.value) < 10**300)
        if len(numbers) == d and all(cells):
            yield numbers


def _score_columns(points: Sequence[Known], memory: Memory) -> list[Column]:
    roles = memory.roles
    usual = [w for k in range(min(2, len(roles.main.axes))) for w in roles.scaled(k)]
    projections = [*roles.projections, *map(roles.projection, usual)]

    def score(projection: int, kind: int, subject: int) -> Known | None:
        return projections[projection].score(points[subject], kind)

    return [partial(score, at, kind) for kind, at in product(range(3), range(len(projections)))]


def _class_columns(memory: Memory) -> list[Column]:
    roles, main = memory.roles, memory.roles.main
    lists = [main.means, main.sizes, main.class_matrices, main.offsets[: len(main.means)], roles.source.items("priors")]
    lists += [projection.class_spreads for projection in roles.projections]
    lists += [[inverse * mean for mean in main.means] for inverse in main.inverse]
    return [*(column for knowns in lists for column in _listed(knowns)), *(_score_columns(main.means, memory) if main.means else [])]


def _axis_columns(memory: Memory) -> list[Column]:
    roles, main = memory.roles, memory.roles.main
    percent = Known.given(100)
    shares = [main.shares, list(accumulate(main.shares))]
    lists = [*(catalogue.eigenvalues for catalogue in roles.catalogues), *shares, *([share * percent for share in row] for row in shares)]
    lists += [roles.source.items(name) for name in ("eigenvalues", "correlations", "wilks", "svd")]
    return [column for knowns in lists for column in _listed(knowns)]


def _feature_columns(memory: Memory) -> list[Column]:
    roles, d = memory.roles, memory.roles.source.model.d
    statistics = roles.source.each("standardised_coefficients", "structure")
    arrays = [*memory.arrays, *roles.arrays, *statistics, *(-known for known in statistics), *roles.candidates(Meaning("coef"))]
    columns: list[Column] = []
    for array in arrays:
        height, width = array.shape
        if height == d and not array.quantity.startswith(("x(", "residual(", "outer(")):
            columns += [partial(lambda a, j, i: a.entry(i * a.shape[1] + j), array, j) for j in range(width)]
    return columns


def _vector_plans(rows: list[_Row], memory: Memory) -> Iterator[_Plan]:
    """Each row gives a vector: a direction to be rated, or a new point to be scored."""
    roles, d = memory.roles, memory.roles.source.model.d
    printed = [_first_vector(row, d) for row in rows]
    subjects = [at if vector else None for at, vector in enumerate(printed)]
    if not any(printed):
        return
    pca = roles.source.items("pca_directions")[:1] if d < 5 else []
    pool = [*roles.directions, *roles.main.gaps[:2], *roles.all_scaled, *pca, *(-w for w in pca)]
    pool += [w for gap in roles.main.gaps[:2] if (w := attempt(lambda: gap / roles.projection(gap).length))]  # noqa: B023
    vectors = []
    for literal in printed:
        match = literal and best(literal, pool)
        is_named = match and match.likeness.evidence >= 2
        vectors.append(match.known if match and is_named else Known.given(literal.value if literal else 0))

    def rated(name: str, at: int, subject: int) -> Known | None:
        values = getattr(roles.projection(vectors[subject]), name)
        return values[at] if at < len(values) else None

    def own(at: int | None, subject: int) -> Known:
        return vectors[subject] if at is None else vectors[subject].entry(at)

    names = ("means", "gaps", "spreads", "class_spreads", "separations", "criteria", "thresholds")
    ratings: list[Column] = [partial(rated, name, at) for name in names for at in range(min(roles.source.model.C, 4))]
    plan = _Plan(subjects, [*ratings, *_score_columns(vectors, memory)])
    if _fitted(rows, [""] * len(rows[0].values), plan, memory)[0] > 0:
        yield plan._replace(columns=[*plan.columns, *(partial(own, at) for at in (None, *range(d)))])


def _first_vector(row: _Row, d: int) -> Literal | None:
    if vector := next((value for value in row.values if value and value.shape == (d, 1)), None):
        return vector
    cells = [value for value in row.values if value][:d]
    is_plain = len(cells) == d < sum(map(bool, row.values)) and all(len(cell.numbers) == 1 for cell in cells)
    return Literal(tuple(cell.numbers[0] for cell in cells), d) if is_plain else None
