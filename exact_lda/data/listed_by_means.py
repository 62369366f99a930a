"""Points in a layout that nothing else recognises, found by the class means that the document goes on to print.

Whatever the layout, one feature of one class is an evenly spaced run of the document's numbers, or the part of a run
that shares a label. Floats pick the runs, and the document's other results must then bear the reading out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from exact_lda.data.listed_tables import TOTALS
from exact_lda.data.listing import Listing, Point
from exact_lda.data.notation import last_clause, of_symbol, of_words
from exact_lda.data.table_matrix import table_lines
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Item, Statement

_MOST_ITEMS = 300
_MOST_NUMBERS = 300
_MOST_MEANS = 6
_MOST_FEATURES = 5
_MOST_POINTS = 30
_MOST_READINGS = 4
_NOISE = 6
"""How many other numbers may stand between one class and the next."""

_Rows = list[range]
"""For each point, the places of its coordinates among the numbers."""


class _Mean(NamedTuple):
    label: str
    literal: Literal
    bounds: list[tuple[float, float]]

    def holds(self, feature: int, average: float) -> bool:
        low, high = self.bounds[feature]
        return low <= average <= high


class _Run(NamedTuple):
    mean: _Mean
    rows: _Rows
    stride: int

    @property
    def places(self) -> set[int]:
        return {at for row in self.rows for at in row}


def listings_by_means(items: Sequence[Item], others: Sequence[Listing]) -> Iterator[Listing]:
    """None if one of the `others` has those means already."""
    means = _means(items[:_MOST_ITEMS])
    if len(means) < 2 or any(_has_means(listing, means) for listing in others[:8]):
        return
    taken = {number for mean in means for number in mean.literal.numbers}
    end = max(number.start for number in means[-1].literal.numbers)
    located = [(at, n) for at, item in enumerate(items[:_MOST_ITEMS]) for n in item.numbers if n.start < end]
    located = [(at, n) for at, n in located if n not in taken and n.digits < 15 and abs(n.value) < 10**15][
        :_MOST_NUMBERS
    ]
    values = [float(number.value) for _, number in located]
    readings = [*_labelled(values, means), *_in_turn(list(_runs(values, means)))]
    for classes in sorted(readings, key=lambda runs: -sum(len(run.rows) for run in runs))[:_MOST_READINGS]:
        labels = [run.mean.label for run in classes]
        labels = labels if len(set(labels) - {""}) == len(labels) else [str(k + 1) for k in range(len(labels))]
        points = {
            label: [Point(tuple(located[at][1] for at in row)) for row in run.rows]
            for label, run in zip(labels, classes, strict=True)
        }
        listing = Listing.of_points(points, located[min(classes[0].places)][0], "that have the printed means")
        if listing and listing.is_plain:
            yield replace(listing, is_guess=True)


def _means(items: Sequence[Item]) -> list[_Mean]:
    """The first vectors that are called means; failing that, the first that have decimals."""
    vectors = [one for item in items for one in _vectors(item) if 1 < len(one[1].numbers) <= _MOST_FEATURES]
    chosen = [(label, vector) for label, vector in vectors if label is not None]
    if len(chosen) < 2:
        chosen = [("", vector) for _, vector in vectors if any(number.places for number in vector.numbers)]
        chosen.sort(key=lambda pair: len(pair[1].numbers))  # Longer ones may be a feature's values.
    alike = (pair for pair in chosen if len(pair[1].numbers) == len(chosen[0][1].numbers))
    return [_Mean(label, vector, list(map(_bounds, vector.numbers))) for label, vector in islice(alike, _MOST_MEANS)]


def _vectors(item: Item) -> Iterator[tuple[str | None, Literal]]:
    """Each with its class, or "", if it is called a mean."""
    if not isinstance(item, Statement):
        rows, columns = table_lines(item)
        is_small = len(item.rows) <= _MOST_FEATURES
        yield from (("", line) for label, line in rows.items() if TOTALS.match(label))
        yield from ((None, line) for lines in (rows, columns) if is_small for line in lines.values())
    elif (literal := as_literal(item.links[-1])) and literal.is_vector:
        meanings = of_symbol(item.links[0].text) if len(item.links) > 1 else of_words(last_clause(item.lead))
        yield next((meaning.subscript for meaning in meanings if meaning.role == "mean"), None), literal


def _bounds(number: Printed) -> tuple[float, float]:
    """A whole number is taken to be exact."""
    value = float(number.value) if abs(number.value) < 10**15 else float("nan")
    reach = (float(number.step) if number.places and number.places > 0 else 0) + 1e-9
    return value - reach, value + reach


def _has_means(listing: Listing, means: Sequence[_Mean]) -> bool:
    for points in listing.points.values():
        rows = [[sum(_bounds(number)) / 2 for number in point.numbers] for point in points]
        averages = [sum(column) / len(rows) for column in zip(*rows, strict=True)]
        if any(len(averages) == len(m.bounds) and all(map(m.holds, range(len(averages)), averages)) for m in means):
            return True
    return False


def _runs(values: Sequence[float], means: Sequence[_Mean]) -> Iterator[_Run]:
    """With a point in each record, or with a feature in each."""
    d = len(means[0].bounds)
    for stride in (1, *range(d, 2 * d + 3)):
        for start in range(len(values)):
            total = 0.0
            for count, value in enumerate(values[start : start + stride * _MOST_POINTS : stride], 1):
                total += value
                for mean in [mean for mean in means if mean.holds(0, total / count)] if count > 2 else ():
                    for step in (1,) if stride > 1 else range(count, count + _MOST_POINTS):
                        rows = [range(at, at + d * step, step) for at in range(start, start + count * stride, stride)]
                        if _is_mean(mean, values, rows):
                            yield _Run(mean, rows, stride)


def _is_mean(mean: _Mean, values: Sequence[float], rows: _Rows) -> bool:
    features = reversed(range(len(mean.bounds)))
    is_inside = rows[-1][-1] < len(values)
    return is_inside and all(mean.holds(j, sum(values[row[j]] for row in rows) / len(rows)) for j in features)


def _in_turn(runs: list[_Run]) -> Iterator[list[_Run]]:
    """Classes that are laid out alike, each starting where the last one ends or alongside it."""

    def follows(first: _Run, second: _Run) -> bool:
        is_near = second.rows[0][0] - first.rows[0][0] > 0 and second.rows[0][0] <= max(first.places) + _NOISE + 1
        is_alike = first.stride == second.stride and first.mean is not second.mean
        return is_alike and is_near and first.places.isdisjoint(second.places)

    longest = sorted(runs, key=lambda run: -len(run.rows))[:100]
    in_order = sorted(longest, key=lambda run: run.rows[0][0])
    for first, second in combinations(in_order, 2):
        if follows(first, second):
            chain = [first, second]
            for run in in_order:
                is_new = all(run.mean is not other.mean and run.places.isdisjoint(other.places) for other in chain)
                chain += [run] if is_new and follows(chain[-1], run) else []
            yield chain


def _labelled(values: Sequence[float], means: Sequence[_Mean]) -> Iterator[list[_Run]]:
    """Records in any order, each with a number for its class just before or after its point."""
    d = len(means[0].bounds)
    for start in range(len(values)):
        for stride, key in ((d + 1, d), (d + 1, -1), (d + 2, d), (d + 2, -1)):
            first = max(start, -key)
            groups: dict[float, _Rows] = defaultdict(list)
            for at in range(first, min(len(values) - max(key, d - 1), start + stride * 2 * _MOST_POINTS), stride):
                groups[values[at + key]].append(range(at, at + d))
                if len(groups) > len(means):
                    break
                if len(groups) > 1 and all(len(rows) > 2 for rows in groups.values()):
                    found = [next((m for m in means if _is_mean(m, values, rows)), None) for rows in groups.values()]
                    if all(found):
                        yield [_Run(m, rows, stride) for m, rows in zip(found, groups.values(), strict=True) if m]
