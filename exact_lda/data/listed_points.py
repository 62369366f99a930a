"""Labelled points in a document's statements: runs of vectors, a matrix for each class, or X beside y."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from exact_lda import limits
from exact_lda.data.listed_tables import feature_names, label_numbers, table_class, table_points
from exact_lda.data.listing import Listing, Point, differences
from exact_lda.data.notation import class_named, classes_named, last_clause, of_symbol, of_words
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Item, Statement, Table
from exact_lda.read.syntax import Node

_CONNECTIVES = re.compile(
    r"\\[A-Za-z]+(?:\{\w+matrix\}|\{array\}(?:\{\w*\})?)?|\b(?:and|[yei]|und|et|dan)\b|[和及与]|\W|_"
)
_NOT_A_CLASS = re.compile(r"\bnew|\btest|unknown|nuev|\bneu|\bnov[ao]|query|unlabel|新", re.I)
_RESULTS = {"mean", "grand_mean", "within", "between", "inverse", "class_matrix", "direction", "residual", "eigenvalue"}
_LABEL_NAME = re.compile(r"^(?:y|Y|t|g)$|(?i:class|group|grp|label|species|type|target)")
_NEARBY = 6


@dataclass
class _Run:
    """Points that stand together, and so are of one class."""

    position: int
    end: int
    points: list[Point]
    label: str | None
    """Where a class is named outright."""
    title: str
    columns: list[Point]
    """The other way to read a matrix."""


def point_listings(items: Sequence[Item]) -> list[Listing]:
    runs = list(_runs(items))
    found = [*_of_arrays(items), *_of_runs(runs), *_of_labelled_points(items)]
    for position, item in enumerate(items):
        readings = table_points(item) if isinstance(item, Table) else ()
        for listing in filter(None, (Listing.of_points(points, position, "in a table") for points in readings)):
            assert isinstance(item, Table)
            listing.features = feature_names(item, listing)
            listing.numbers += label_numbers(item, listing)
            found.append(listing)
    kept: list[Listing] = []
    distinct: dict[object, Listing] = {}
    for listing in found:
        distinct.setdefault(frozenset(map(tuple, listing.points.values())), listing)
    for listing in sorted(distinct.values(), key=lambda listing: listing.position):
        earlier = [other for other in kept[-_NEARBY:] if other.position < listing.position]
        if not any(_is_copy(listing, other) for other in earlier):
            kept.append(listing)
    starts, places = [*(listing.position for listing in kept), len(items)], [run.position for run in runs]
    for listing in kept:
        end, own = starts[bisect_right(starts, listing.position)], set(listing.numbers)
        for run in runs[bisect_left(places, listing.position) : bisect_left(places, end)]:
            if len(run.points) > 1 and run.points[0].numbers[0] not in own and not listing.absorbs(run.points):
                _ = run.columns and listing.absorbs(run.columns)
    return kept


def _is_copy(listing: Listing, original: Listing) -> bool:
    """A later table of the same points is most often one of results, whose cells are judged like any others."""
    ours, theirs = ([point for members in one.points.values() for point in members] for one in (listing, original))
    if differences(theirs, ours) is None:
        return False
    return "table" in listing.description or original.absorbs(ours)


def _named_literal(statement: Statement) -> tuple[str, Literal] | None:
    """`(4, 1)`, `x_1 = (4, 1)`, `A1(4, 1)` or `C_1 = {…}`, unless the name is that of a result."""
    name, found = "", None
    for link in statement.links:
        parts: Sequence[Node] = link.args if link.kind == "product" and len(link.args) == 2 else (link,)
        if parts[0].kind == "name":
            name, parts = name or parts[0].text, parts[1:]
        if parts and parts[0].numbers():
            if len(parts) > 1 or not (literal := as_literal(parts[0])):
                return None
            found = found or literal
        elif parts and parts[0].kind != "grid":
            return None
    if not found or len(found.numbers) < 2 or any(m.firm and m.role in _RESULTS for m in of_symbol(name)):
        return None
    return name, found


def _runs(items: Sequence[Item]) -> Iterator[_Run]:
    run: _Run | None = None
    for position, item in enumerate(items):
        fresh = _run_of(item, position)
        if run and fresh and _continues(run, fresh, item):
            run.points += fresh.points
            run.end = position
            continue
        if run:
            yield run
        run = fresh
    if run:
        yield run


def _run_of(item: Item, position: int) -> _Run | None:
    clause = last_clause(item.lead)
    if isinstance(item, Table):
        rows, columns = table_class(item)
        if (
            not rows
            or item.lead.rstrip().endswith("=")
            or any(m.firm for text in (clause, *item.header) for m in of_words(text))
        ):
            return None
        title = (
            item.header[0]
            if item.header[0] and not any(item.header[1:])
            else item.rows[0][0].text
            if columns and not any(item.header)
            else ""
        )
        return _Run(
            position,
            position,
            rows,
            class_named(title) or class_named(item.lead),
            f"{title}:" if title else clause,
            columns,
        )
    if not (found := _named_literal(item)):
        return None
    name, literal = found
    if literal.is_vector:
        return _Run(position, position, [Point(literal.numbers, name)], class_named(item.lead[-90:]), clause, [])
    if [[n.value for n in row] for row in literal.rows()] == [
        [n.value for n in row] for row in literal.columns()
    ] and item.links[-1].text != "set":
        return None  # A symmetric matrix is a scatter.
    suffix = re.search(r"(?:_|(?<=[A-Za-z]))([0-9]+)$|_([A-Za-z]+|[+-])$|^([A-D])$", name)
    own = suffix and (suffix[1] or suffix[2] or suffix[3])
    is_one_class = len(classes_named(clause)) == 1
    label = (class_named(clause) if is_one_class or not own else None) or own or class_named(item.lead[-90:])
    rows, columns = ([Point(line) for line in lines] for lines in (literal.rows(), literal.columns()))
    run = _Run(position, position, rows, label, name or clause, columns)
    if len(item.links) > 1 and (again := as_literal(item.links[-1])) and again.numbers != literal.numbers:
        run.columns = []
    return run


def _continues(run: _Run, fresh: _Run, item: Item) -> bool:
    is_single = len(fresh.points) == 1 and not run.columns
    same_width = len(fresh.points[0].numbers) == len(run.points[0].numbers)
    lead = re.sub(r"\b[A-Za-z]_?\{?[0-9]+\}?\s*[:=]?\s*$", "", item.lead) if not fresh.label else item.lead
    last, name = run.points[-1].name, fresh.points[0].name
    is_named_alike = not name or (bool(last) and last[-1].isdigit() <= name[-1].isdigit())
    return is_single and same_width and is_named_alike and not _CONNECTIVES.sub("", lead)


def _is_class(run: _Run) -> bool:
    if len(run.points) < 2 and not run.label:
        return False
    if _NOT_A_CLASS.search(run.title[-40:] + run.points[0].name) and not class_named(run.title[-25:]):
        return False
    if any(meaning.role == "residual" for meaning in of_words(run.title[-45:])):
        return False
    is_result = any(m.role in _RESULTS - {"direction"} for m in of_words(run.title[-45:]))
    return not is_result or (len(run.points) > 2 and bool(run.label) and not run.columns)


def _of_runs(runs: list[_Run]) -> Iterator[Listing]:
    groups: list[list[_Run]] = []
    for run in filter(_is_class, runs):
        group = groups[-1] if groups else []
        alike = [other for other in group[-limits.CLASSES :] if run.label in (None, other.label)][-_NEARBY:]
        if any(differences(other.points, run.points) is not None for other in alike):
            continue
        if (
            any(len(other.points) == len(run.points) for other in group[-_NEARBY:])
            and len(group) > 1
            and _is_centred(run)
        ):
            continue  # These are a class's residuals.
        is_new = not (run.label and alike)
        fits = bool(group) and (_width(group[0]) == _width(run) or len(group[0].points) == len(run.points))
        if (
            fits
            and is_new
            and run.position - group[-1].end <= _NEARBY
            and (run.label or len(group) < 2 or not group[0].label)
        ):
            group.append(run)
        else:
            groups.append([run])
    for group in groups:
        for first, last in dict.fromkeys([(0, len(group)), (0, 2), (1, len(group))]):
            yield from _readings(group[first:last])


def _is_centred(run: _Run) -> bool:
    columns = zip(*(point.numbers for point in run.points), strict=False)
    return all(abs(sum(n.value for n in column)) <= sum(n.step for n in column if n.places) for column in columns)


def _width(run: _Run) -> int:
    return len(run.points[0].numbers)


def _readings(group: list[_Run]) -> Iterator[Listing]:
    if len(group) < 2:
        return
    labels = [run.label or _title(run) for run in group]
    is_labelled = len(set(labels) - {""}) == len(labels)
    if not is_labelled:
        labels = [str(number) for number in range(1, len(group) + 1)]
    readings = [[run.points for run in group]]
    if all(run.columns for run in group):
        is_wide = all(len(run.points) < len(run.columns) for run in group)
        readings.insert(0 if is_wide else 1, [run.columns for run in group])
    if all(len(run.points) == 1 and len(run.points[0].numbers) > 2 for run in group):
        readings = [[[Point((number,)) for number in run.points[0].numbers] for run in group]]
    for reading in readings:
        if listing := Listing.of_points(dict(zip(labels, reading, strict=True)), group[0].position, "listed"):
            listing.is_labelled = is_labelled
            yield listing


def _title(run: _Run) -> str:
    """`Lamp 2` of `Lamp 2:`."""
    match = re.search(r"([^\W\d]\w*(?: [0-9]+)?)\W*$", run.title)
    return match[1] if match and (":" in run.title[-3:] or "：" in run.title or match[1] == run.title) else ""


def _of_labelled_points(items: Sequence[Item]) -> Iterator[Listing]:
    """Points that each carry their own label: `(4, 1), class A`, or `x = (4, 1), y = 0`."""
    streaks: list[list[tuple[int, Point, str]]] = [[]]
    for position, (item, following) in enumerate(zip_longest(items, items[1:])):
        if not isinstance(item, Statement) or not (found := _named_literal(item)) or not found[1].is_vector:
            continue
        label = class_named(re.split(r"[\n(\[]", item.tail)[0][:30]) or class_named(item.lead.rpartition("\n")[2])
        if isinstance(following, Statement) and following.links[-1].number and "\n" not in following.lead:
            is_label = re.fullmatch(r"[yct](?:_?\w)?", following.links[0].text) or re.fullmatch(r"\W*", following.lead)
            label = following.links[-1].number.text if is_label else label
        if not label or (streaks[-1] and position - streaks[-1][-1][0] > 2):
            streaks.append([])
        if label:
            streaks[-1].append((position, Point(found[1].numbers, found[0]), label))
    for streak in streaks:
        if len(streak) >= 4:
            yield from _grouped(
                [point for _, point, _ in streak], [label for *_, label in streak], streak[0][0], "listed"
            )


def _of_arrays(items: Sequence[Item]) -> Iterator[Listing]:
    """A matrix, or a vector for each feature, just before or after a vector of labels."""
    for position, item in enumerate(items):
        if not isinstance(item, Statement):
            continue
        if (found := _named_literal(item)) and found[1].width > 2 and found[1].height > 3:
            rows = found[1].rows()
            if (labels := _few([row[-1].text for row in rows])) and labels in (sorted(labels), sorted(labels)[::-1]):
                yield from _grouped([Point(row[:-1]) for row in rows], labels, position, "in an array")
        yield from _of_records(item.links[-1], position)
        if not (labels := _label_vector(item.links[-1])) or len(item.links) != 2:
            continue
        nearby = [(at, items[at]) for at in range(max(0, position - _NEARBY), min(len(items), position + _NEARBY))]
        arrays = [
            (at, f[1]) for at, s in nearby if s is not item and isinstance(s, Statement) and (f := _named_literal(s))
        ]
        vectors = [(at, array.numbers) for at, array in arrays if array.shape == (len(labels), 1)]
        matrices = [(at, array) for at, array in arrays if at < position + 3]
        readings = [(at, array.rows()) for at, array in matrices if array.height == len(labels) and array.width > 1]
        readings += [(at, array.columns()) for at, array in matrices if array.width == len(labels)]
        is_worded = item.links[-1].args[0].args[0].kind == "label"
        if vectors and (is_worded or _LABEL_NAME.search(item.links[0].text)):
            readings.append((vectors[0][0], list(zip(*(numbers for _, numbers in vectors), strict=True))))
        for at, rows in readings[:1]:
            for listing in _grouped([Point(row) for row in rows], labels, min(at, position), "in an array"):
                listing.numbers += item.numbers
                yield listing


def _of_records(node: Node, position: int) -> Iterator[Listing]:
    """A list whose rows each hold a quoted label among their numbers."""
    rows = node.args if node.kind == "grid" else ()
    words = [[cell.text for cell in row.args if cell.kind == "label"] for row in rows]
    if all(len(own) == 1 and row.numbers() for own, row in zip(words, rows, strict=True)):
        labels = _few([own[0] for own in words])
        yield from (
            _grouped([Point(tuple(row.numbers())) for row in rows], labels, position, "in an array") if labels else ()
        )


def _label_vector(node: Node) -> list[str] | None:
    cells = [cell for row in node.args for cell in row.args] if node.kind == "grid" else []
    if not cells or 1 not in (len(node.args), len(node.args[0].args)):
        return None
    if any(cell.kind not in ("label", "name") and not (cell.number and cell.number.is_whole) for cell in cells):
        return None
    return _few([cell.number.text if cell.number else cell.text for cell in cells])


def _few(labels: list[str]) -> list[str] | None:
    return labels if 2 <= len(set(labels)) <= len(labels) // 2 else None


def _grouped(points: list[Point], labels: list[str], position: int, where: str) -> Iterator[Listing]:
    classes = defaultdict(list)
    for point, label in zip(points, labels, strict=True):
        classes[label].append(point)
    if listing := Listing.of_points(classes, position, where):
        yield listing
