"""Saying a table's quantities briefly: what each row is about, and one formula for each column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile

from exact_lda.checker.pins.anchors import Place
from exact_lda.checker.pins.pinfile import Quantities, TablePin


def table_pin(place: Place, cells: Mapping[str, Mapping[str, Quantities]]) -> TablePin:
    """`cells` are by row and then by column. Those that follow no pattern are listed one by one."""
    by_column: dict[str, dict[str, str]] = {}
    for name, row in cells.items():
        for column, quantities in row.items():
            if isinstance(quantities, str):
                by_column.setdefault(column, {})[name] = quantities
    namings = [dict(_subjects(texts)) for texts in by_column.values()]
    pins = [_with_subjects(place, cells, by_column, subjects) for subjects in [{}, *namings]]
    return min(pins, key=lambda pin: len(str((pin.rows, pin.columns, pin.cells))))


def _with_subjects(
    place: Place,
    cells: Mapping[str, Mapping[str, Quantities]],
    by_column: dict[str, dict[str, str]],
    subjects: dict[str, str],
) -> TablePin:
    columns: dict[str, str] = {}
    for column, texts in by_column.items():
        if all(column in cells[name] for name in subjects):
            votes = Counter(form for name, subject in subjects.items() for form in _forms(texts.get(name), subject))
            if max(votes.values(), default=0) > 1:
                columns[column] = votes.most_common(1)[0][0]
    shared = TablePin(place, subjects if columns else {}, columns)
    rest = {
        name: {column: quantities for column, quantities in row.items() if shared.row(name).get(column) != quantities}
        for name, row in cells.items()
    }
    return TablePin(place, shared.rows, columns, {name: row for name, row in rest.items() if row})


def _subjects(texts: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each row's point; or else the part in which the rows' quantities differ."""
    matches = {name: re.search(r"\b(?:x|residual)\(([^()]+, [0-9]+)\)", text) for name, text in texts.items()}
    points = {name: match[1] for name, match in matches.items() if match}
    if len(points) > 1:
        yield from points.items()
    elif len(texts) > 1:
        words = [re.findall(r"[\w.]+|.", text) for text in texts.values()]
        head = _shared(words)
        tail = _shared([parts[head:][::-1] for parts in words])
        yield from ((name, "".join(parts[head : len(parts) - tail])) for name, parts in zip(texts, words, strict=True))


def _shared(lists: list[list[str]]) -> int:
    """The length of their common start."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*lists, strict=False))))


def _forms(text: str | None, subject: str) -> list[str]:
    """The text with `{row}` for its subject: everywhere, or in just one place."""
    if text is None or not subject:
        return [] if text is None else [text]
    pattern = re.compile(rf"(?<![\w.]){re.escape(subject)}(?![\w.])")
    singly = (f"{text[: match.start()]}{{row}}{text[match.end() :]}" for match in pattern.finditer(text))
    return list(dict.fromkeys([pattern.sub("{row}", text), *singly]))
