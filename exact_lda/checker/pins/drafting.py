"""The pin for a statement or a table, from how its numbers were bound."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from exact_lda.checker.pins.anchors import Places
from exact_lda.checker.pins.locating import alike
from exact_lda.checker.pins.naming import Namer
from exact_lda.checker.pins.patterns import table_pin
from exact_lda.checker.pins.pinfile import INPUT, NumberPin, Pin, Quantities, TablePin, flattened, guards
from exact_lda.checker.pins.pinned import GIVEN
from exact_lda.checker.pins.rows import column_names, row_names
from exact_lda.exact.printed import Printed
from exact_lda.read.statements import Item, Statement, Table

_Pin = TypeVar("_Pin", bound=Pin)


def anchored(pin: _Pin, item: Item, places: Places) -> _Pin:
    """With the anchor that the item has now."""
    pin = replace(pin, place=places.of(item))
    items = alike(pin, places)
    return replace(pin, place=pin.place._replace(nth=items.index(item) + 1, of=len(items)))


def statement_pin(statement: Statement, namer: Namer, places: Places) -> NumberPin | None:
    """None if it has only inputs, or only a program's own constants."""
    quantities = namer.quantities([statement])
    if quantities == INPUT or (statement.origin == "code" and not guards(quantities)):
        return None
    is_exact = statement.origin != "output" and namer.are_exact(statement.numbers)
    return anchored(NumberPin(places.of(statement), quantities, is_exact), statement, places)


def cells_pin(table: Table, namer: Namer, places: Places, listed: dict[Printed, str]) -> TablePin | None:
    """For the cells that the pin file does not have yet, or has not bound. `listed` is what it has."""
    grid = [[namer.quantities(cell.statements) for cell in row] for row in table.rows]
    first = [word for row in grid for word in flattened(row[0])]
    names = row_names(table, not any(guards(word) and not GIVEN.match(word) for word in first))
    columns, cells = column_names(table), dict[str, dict[str, Quantities]]()
    numbers: dict[str, list[Printed]] = {column: [] for column in columns}
    for name, row, found in zip(names, table.rows, grid, strict=True):
        for column, cell, quantities in zip(columns, row, found, strict=True):
            own = [number for statement in cell.statements for number in statement.numbers]
            numbers[column] += own
            is_new = any(n not in listed for n in own) or (guards(quantities) and not any(listed[n] for n in own))
            if own and is_new and quantities != INPUT:
                cells.setdefault(name, {})[column] = quantities
    if not cells:
        return None
    used = [column for column in columns if any(column in row for row in cells.values())]
    exact = tuple(column for column in used if table.origin != "output" and namer.are_exact(numbers[column]))
    return anchored(replace(table_pin(places.of(table), cells), exact=exact), table, places)
