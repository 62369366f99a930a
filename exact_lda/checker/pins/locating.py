"""Finding each pin's statement or table again, after the document has been edited."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from exact_lda.checker.pins.anchors import Place, Places, is_after, is_under, outline
from exact_lda.checker.pins.pinfile import NumberPin, Pin, TablePin
from exact_lda.checker.pins.rows import column_names, rows_as_named
from exact_lda.checker.pins.slots import Fit
from exact_lda.read.statements import Item, Statement, Table

_LEAST_PROOF = 4
"""Digits, before a number that has no name of its own is recognised by its value."""


@dataclass
class Located:
    items: dict[Pin, Item] = field(default_factory=dict)
    drifted: set[Pin] = field(default_factory=set)
    """Found, although the heading, the words before it or a table's header has changed."""
    missing: dict[Pin, str] = field(default_factory=dict)
    """With the reason."""


def locate(pins: Sequence[Pin], places: Places, fit: Callable[[Pin, Item], Fit]) -> Located:
    located, matches = Located(), {pin: alike(pin, places) for pin in pins}
    for pin, items in matches.items():
        if len(items) == pin.place.of:
            located.items[pin] = items[pin.place.nth - 1]
    for pin in _exchanged(located.items, matches, fit):
        located.missing[pin] = "is ambiguous: its numbers have changed places with others that look the same"
        del located.items[pin]
    taken, exactly = set(located.items.values()), {item for items in matches.values() for item in items}
    for pin, items in matches.items():
        if pin in located.items or pin in located.missing:
            continue
        if items:
            located.missing[pin] = f"is ambiguous: the document has {len(items)} like it, and had {pin.place.of}"
        elif item := _nearly(pin, places, taken | exactly if isinstance(pin, NumberPin) else exactly, fit):
            located.items[pin] = item
            located.drifted.add(pin)
            taken.add(item)
        else:
            located.missing[pin] = "is lost: nothing in the document matches it"
    return located


def alike(pin: Pin, places: Places) -> list[Item]:
    """All that the pin's anchor describes, but for its ordinal."""
    return [item for item in _with_text(pin, places) if is_under(item, pin.place) and is_after(item, pin.place)]


def _with_text(pin: Pin, places: Places) -> list[Item]:
    items = places.with_text(pin.place.text)
    if isinstance(pin, NumberPin):
        return [item for item in items if isinstance(item, Statement)]
    tables: list[Item] = [item for item in items if isinstance(item, Table)]
    return [table for table in tables if isinstance(table, Table) and _has_rows(pin, table)] or tables


def _has_rows(pin: TablePin, table: Table) -> bool:
    """Most of them, since tables with the same header may share a row such as `Sum`."""
    return 2 * len(set(rows_as_named(table, pin.row_names)).intersection(pin.row_names)) > len(pin.row_names)


def _exchanged(items: dict[Pin, Item], matches: dict[Pin, list[Item]], fit: Callable[[Pin, Item], Fit]) -> list[Pin]:
    """Pins that go by their order alone, and fail where they are but hold in the place of another that fails."""
    failing = [pin for pin, item in items.items() if pin.place.of > 1 and not fit(pin, item).proof]
    unproved = {items[pin] for pin in failing}
    groups = [
        matches[pin] for pin in failing if any(item in unproved and fit(pin, item).proof > 1 for item in matches[pin])
    ]
    return [pin for pin in failing if matches[pin] in groups]


def _nearly(pin: Pin, places: Places, taken: set[Item], fit: Callable[[Pin, Item], Fit]) -> Item | None:
    """The one item that it can be. A change of heading alone is trusted; new words are if the numbers still hold."""
    place, free = pin.place, [item for item in _with_text(pin, places) if item not in taken]
    if isinstance(pin, TablePin):
        columns = {column for name in pin.row_names for column in pin.row(name)}
        free = [t for t in places.tables if t not in taken and _has_rows(pin, t) and columns <= set(column_names(t))]
    trusted = [item for item in free if _is_trusted(item, place)]
    if len(trusted) == place.of:
        return trusted[place.nth - 1]
    least = 1 if _has_name(place.text) else _LEAST_PROOF
    proved = [item for item in free if fit(pin, item).proof >= least]
    proved = [item for item in proved if is_under(item, place) or is_after(item, place)] or proved
    return proved[0] if len(proved) == 1 else None


def _is_trusted(item: Item, place: Place) -> bool:
    is_distinct = isinstance(item, Table) or _has_name(place.text) or _has_name(place.after)
    return is_distinct and (is_after(item, place) or (not place.after and is_under(item, place)))


def _has_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", re.sub(r"\\(?:begin|end)[a-z]?matrix", "", outline(text))))
