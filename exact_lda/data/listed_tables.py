"""Labelled points in a document's tables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from exact_lda.data.listing import Listing, Point
from exact_lda.data.notation import CLASS_WORDS, class_named, of_words
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Cell, Table, statements_of
from exact_lda.read.tokens import bare

Classes = dict[str, list[Point]]
TOTALS = re.compile(
    r"(?i)^\W*(?:sum|total|mean|average|avg|summe|suma|soma|m[eé]dia|mittel|合计|均值|Σ|∑|Sigma|bar|mu)"
)
_LABELS = re.compile(rf"(?i){CLASS_WORDS}|target|outcome|result|type|status|类|^\W*[yct](?:_\w)?\W*$|omega")
_INDEX = re.compile(r"(?i)^\W*(?:i|j|k|n|no|nr|id|obs\w*|index|row|sample|point|item|case|#|)\W*$")


def cell_literal(cell: Cell) -> Literal | None:
    """The number or vector that a cell holds, perhaps after its name."""
    if len(cell.statements) != 1:
        return None
    link = cell.statements[0].links[-1]
    link = link.args[0] if link.kind == "power" and link.args[1].kind == "name" else link  # A footnote's mark.
    is_named = link.kind == "product" and len(link.args) == 2 and link.args[0].kind == "name"
    return as_literal(link.args[1] if is_named and link.args[1].kind == "grid" else link)


def _number(cell: Cell) -> Printed | None:
    literal = cell_literal(cell)
    is_bare = literal and len(literal.numbers) == 1 and not re.search(r"[^\W\d]", cell.statements[0].lead)
    return literal.numbers[0] if literal and is_bare else None


def _vectors(cells: Sequence[Cell]) -> list[Point]:
    found = (as_literal(statement.links[-1]) for cell in cells for statement in cell.statements)
    rows = (
        row for one in found if one and len(one.numbers) > 1 for row in ([one.numbers] if one.is_vector else one.rows())
    )
    return [Point(row) for row in rows]


def _body(table: Table) -> list[tuple[Cell, ...]]:
    if any(statement.relations[0] for statement in statements_of([table])):
        return []  # Data is not approximate.
    return [row for row in table.rows if any(cell.text for cell in row) and not TOTALS.match(bare(row[0].text))]


def _is_index(header: str, column: Sequence[Cell], is_spare: bool = False) -> bool:
    texts = [cell.text for cell in column]
    counts_up = any(texts == [str(start + at) for at in range(len(texts))] for start in (0, 1))
    return (
        counts_up
        and (is_spare or len(texts) > 5 or bool(_INDEX.match(header)))
        and not re.search(r"(?i)^x_?\{?[0-9]?\}?$", header)
    )


def _features(header: Sequence[str], columns: Sequence[Sequence[Cell]]) -> list[list[tuple[Printed, ...]]]:
    """For each column that could hold measurements, its numbers by row."""
    found = []
    for at, (name, column) in enumerate(zip(header, columns, strict=True)):
        literals = [cell_literal(cell) for cell in column]
        is_result = any(m.role in ("score", "residual") and "score" not in name.lower() for m in of_words(name))
        if is_result or (at == 0 and _is_index(name, column)):
            continue
        if all(map(_number, column)) or all(literal and literal.is_vector for literal in literals):
            found.append([literal.numbers for literal in literals if literal])
    return found


def _points(features: Sequence[Sequence[tuple[Printed, ...]]], names: Sequence[str]) -> list[Point]:
    return [Point(sum(parts, ()), name) for *parts, name in zip(*features, names, strict=True)]


def _names(columns: Sequence[Sequence[Cell]], height: int) -> list[str]:
    for column in columns[:2]:
        names = [point_name(cell.text) for cell in column]
        if len(set(names)) == height and not any(map(_number, column)) and all(names):
            return names
    return [cell.text for cell in columns[0]] if _is_index("", columns[0]) and height > 5 else [""] * height


def point_name(text: str) -> str:
    """`A1`, from `A1 (4, 1)` or `A_{1}`."""
    return re.sub(r"[_,]", "", bare(re.split(r"[(\[=]", text)[0]))


def table_class(table: Table) -> tuple[list[Point], list[Point]]:
    """A table without labels may be one class: with a point in each row, or in each column."""
    rows = _body(table)
    columns = list(zip(*rows, strict=True))
    features = _features(table.header, columns) if len(rows) > 1 else []
    lines = _lines(rows)
    across = [Point(line) for line in zip(*lines, strict=True)] if len({*map(len, lines)}) == 1 < len(lines) else []
    return _points(features, _names(columns, len(rows))) if features else [], across


def _lines(rows: Sequence[Sequence[Cell]]) -> list[list[Printed]]:
    return [[number for cell in row if (number := _number(cell))] for row in rows]


def _stacked_features(rows: Sequence[Sequence[Cell]]) -> Iterator[Classes]:
    """A row for each feature of each class in turn, such as `Group A, x1: 3 5 4`."""
    lines = _lines(rows)
    for count in (2, 3) if all(len(line) > 2 for line in lines) and not any(_number(row[0]) for row in rows) else ():
        size = len(lines) // count
        groups = [range(at * size, (at + 1) * size) for at in range(count)]
        if (
            size > 1
            and size * count == len(lines)
            and all(len({len(lines[at]) for at in group}) == 1 for group in groups)
        ):
            titles = [re.sub(r"[\s,:]*\S+$", "", rows[group[0]][0].text) or rows[group[0]][0].text for group in groups]
            labels = [class_label(title) for title in titles]
            is_labelled = len(set(labels)) == count and titles != [rows[group[0]][0].text for group in groups]
            if is_labelled and not any(of_words(title) for title in titles):
                yield {
                    label: [Point(line) for line in zip(*(lines[at] for at in group), strict=True)]
                    for label, group in zip(labels, groups, strict=True)
                }


def feature_names(table: Table, listing: Listing) -> tuple[str, ...]:
    """The headers, if each feature has a column of its own and they are words."""
    columns = {_number(cell): at for row in table.rows for at, cell in enumerate(row)}
    places = {tuple(map(columns.get, point.numbers)) for points in listing.points.values() for point in points}
    names = [table.header[at] for at in places.pop() if at is not None] if len(places) == 1 else []
    are_words = all(re.fullmatch(r"[^\W\d][^\\_{}^]+", name) for name in names)
    return tuple(names) if are_words and len(set(names)) == len(next(iter(listing.points.values()))[0].numbers) else ()


def label_numbers(table: Table, listing: Listing) -> list[Printed]:
    """The numbers in the columns that only label or count the rows."""
    taken, columns = set(listing.numbers), list(zip(*_body(table), strict=True))
    numbers = [[number for cell in column if (number := _number(cell))] for column in columns]
    kept = (own for own in numbers if all(number.is_whole and number not in taken for number in own))
    return [
        number
        for own in kept
        for number in own
        if number.text in listing.points or len(own) == len({n.value for n in own})
    ]


def table_points(table: Table) -> Iterator[Classes]:
    """Each way in which a table could list the points of several classes, likeliest first."""
    rows = _body(table)
    if len(rows) < 2:
        return
    columns = list(zip(*rows, strict=True))
    yield from _stacked_features(rows)
    yield from _by_label_column(table.header, columns)
    yield _side_by_side(table.header, rows)
    if any(table.header[1:]):
        heads = [tuple(Cell(text, ()) for text in table.header), *rows]
        yield from _by_label_column([row[0].text for row in heads], [row[1:] for row in heads])
    else:
        yield from _by_label_column([row[0].text for row in rows], [row[1:] for row in rows])
    for labels, lines in (([row[0].text for row in rows], [row[1:] for row in rows]), (table.header, columns)):
        listed = {
            class_label(label): points for label, line in zip(labels, lines, strict=True) if (points := _vectors(line))
        }
        is_data = not any(of_words(label) for label in (*table.header, *labels))
        if is_data and all(label and len(points) > 1 for label, points in listed.items()):
            yield listed


def class_label(text: str) -> str:
    return class_named(text) or " ".join(re.sub(r"\\[A-Za-z]{2,}\{|[\\{}]", "", text).replace("−", "-").split())


def _by_label_column(header: Sequence[str], columns: Sequence[Sequence[Cell]]) -> Iterator[Classes]:
    if (height := len(columns[0])) < 3:
        return
    options: list[tuple[int, int | None, list[str]]] = []
    for at, column in enumerate(columns):
        labels = [class_label(cell.text) for cell in column]
        for row in range(1, height):
            labels[row] = labels[row] or labels[row - 1]
        is_text, is_headed = not any(map(_number, column)), bool(_LABELS.search(header[at]))
        is_headed &= not (bare(header[at]) == "y" and "x" in map(bare, header) and len(header) > 2)
        is_whole = all(re.fullmatch(r"[-+]?[0-9]", label) for label in labels)
        is_sorted = sum(a != b for a, b in pairwise(labels)) < len(set(labels)) <= height // 3
        is_whole &= at == len(columns) - 1 or (at < 2 and is_sorted)
        if all(labels) and 2 <= len(set(labels)) <= (height + 1) // 2 and (is_text or is_headed or is_whole):
            options.append((4 * is_headed + 2 * is_text + is_sorted, at, labels))
    names = _names(columns, height)
    if all(re.fullmatch(r"[A-Z][0-9]+", name) for name in names):
        options.append((0, None, [name[0] for name in names]))
    for _, chosen, labels in sorted(options, key=lambda option: -option[0])[:2]:
        others = [at for at in range(len(columns)) if at != chosen]
        features = _features([header[at] for at in others], [columns[at] for at in others])
        # Later columns may hold results, so shorter readings are offered too.
        counts = [1] if features and len(features[0][0]) > 1 else [len(features), 2, 3]
        for count in dict.fromkeys(count for count in counts if 0 < count <= len(features)):
            classes = defaultdict(list)
            for point, label in zip(_points(features[:count], names), labels, strict=True):
                classes[label].append(point)
            yield classes


def _side_by_side(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Classes:
    """Each class has its own columns, under its name or with the features' names repeated."""
    kept = [at for at in range(len(header)) if sum(bool(_number(row[at])) for row in rows) > 1]
    body = [row for row in rows if any(_number(row[at]) for at in kept)]
    if kept and _is_index(header[kept[0]], [row[kept[0]] for row in body], len(kept) % 2 == 1):
        kept = kept[1:]
    titles: list[str] = []
    for at in kept:
        prefix = re.sub(r"[\s:,]+\S+$", "", header[at])
        is_shared = sum(other.startswith(prefix) for other in header) > 1 and prefix != header[at]
        is_shared &= all(header[other] for other in kept)  # A title that spans its columns is whole.
        title = class_label(prefix) if is_shared else class_named(re.sub(r"[xX]_", "", header[at])) or header[at]
        titles.append(title or (titles[-1] if titles else ""))
    if len(set(titles)) < len(titles) and titles[0] != titles[1] and titles[0] in titles[1:]:
        titles = [str(at // titles.index(titles[0], 1) + 1) for at in range(len(titles))]
    if len(set(titles)) == len(titles) and not all(class_named(header[at]) for at in kept):
        return {}
    classes: Classes = {}
    for title in dict.fromkeys(titles):
        own = [at for at, other in zip(kept, titles, strict=True) if other == title]
        lines = [tuple(filter(None, (_number(row[at]) for at in own))) for row in body]
        classes[class_label(title)] = [Point(line) for line in lines if len(line) == len(own)]
    return classes if all(classes.values()) and all(classes) else {}
