"""Naming a place in a document in a way that survives editing: never by its line, and never by its digits."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from exact_lda.data.listed_tables import point_name
from exact_lda.read.statements import Item, Section, Table, masked_numbers

_LONGEST = 70


class Place(NamedTuple):
    heading: str
    text: str
    """A statement with its numbers masked, or a table's header."""
    after: str = ""
    """The words before it."""
    nth: int = 1
    of: int = 1
    """How many have this heading, text and words. If that changes, the place is ambiguous."""

    def described(self) -> str:
        snippet = f"{self.after} {self.text}".strip()
        return f"{snippet!r}" + (f" under {self.heading!r}" if self.heading else "")


def heading_of(section: Section) -> str:
    """Without its number, which changes when sections move."""
    return re.sub(r"^[0-9.)]+\s+", "", masked_numbers(section.title) if "=" in section.title else section.title)


def _key(item: Item) -> tuple[str, str, str]:
    if isinstance(item, Table):
        return heading_of(item.section), f"| {' | '.join(item.header)} |", ""
    text = item.source if len(item.source) <= _LONGEST else f"{item.source[: _LONGEST - 20]} … {item.source[-17:]}"
    return heading_of(item.section), text, item.opening.rstrip(" $")[-_LONGEST:]


class Places:
    def __init__(self, items: Sequence[Item]):
        self._alike: dict[tuple[str | None, str, str | None], list[Item]] = defaultdict(list)
        for item in items:
            heading, text, after = _key(item)
            for key in ((heading, text, after), (heading, text, None), (None, text, after)) if item.numbers else ():
                self._alike[key].append(item)

    def of(self, item: Item) -> Place:
        alike = self._alike[_key(item)]
        return Place(*_key(item), alike.index(item) + 1, len(alike))

    def exactly(self, place: Place) -> Item | None:
        alike = self._alike.get(place[:3], [])
        return alike[place.nth - 1] if len(alike) == place.of and 1 <= place.nth <= place.of else None

    def nearly(self, place: Place) -> Item | None:
        """The one item that it can be, after its heading was renamed or the words before its formula were."""
        keys = [(None, place.text, place.after)] * bool(place.after or re.search(r"\w", place.text))
        for key in [*keys, *[(place.heading, place.text, None)] * bool(re.search(r"\w", place.text))]:
            if len(alike := self._alike.get(key, [])) == 1 == place.of:
                return alike[0]
        return None

    def count(self, place: Place) -> int:
        return len(self._alike.get(place[:3], []))


def column_names(table: Table) -> list[str]:
    return [
        name if name and table.header.count(name) == 1 else f"column {at}" for at, name in enumerate(table.header, 1)
    ]


def row_names(table: Table, is_input: Sequence[bool]) -> list[str]:
    """Labels, if they tell the rows apart; else first cells that hold inputs; else numbers."""
    for scheme in row_schemes(table)[: None if all(is_input) else 2]:
        if len(set(scheme)) == len(scheme) and sum(not re.search(r"[^\W\d]|[0-9]", name) for name in scheme) <= 1:
            return scheme
    return row_schemes(table)[-1]


def row_schemes(table: Table) -> list[list[str]]:
    labels = [_label(row[0].text) for row in table.rows]
    pairs = [
        f"{label} {_label(row[1].text) if row[1:] else ''}".strip()
        for label, row in zip(labels, table.rows, strict=True)
    ]
    return [labels, pairs, [row[0].text for row in table.rows], [f"row {at}" for at in range(1, len(labels) + 1)]]


def _label(text: str) -> str:
    words = re.sub(r"\s*(?:\\left)?[(\[][-−0-9.,;\s\\]*(?:right)?[)\]].*", "", text)
    return (
        point_name(words)
        if re.fullmatch(r"\w+_\{?\w+\}?", words)
        else masked_numbers(words)
        if re.search(r"[0-9][.,][0-9]|^[-−]?[0-9]+$", words)
        else words
    )
