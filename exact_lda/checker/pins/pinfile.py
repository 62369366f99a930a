"""Reading a pin file. `docs/pins.md` describes the format."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from exact_lda.checker.options import BLOCKS, allowed, parse_toml, typed
from exact_lda.checker.pins.anchors import Place
from exact_lda.errors import InputError
from exact_lda.files import read_text

FORMAT = 1
IGNORE, EQUATION, INPUT, UNBOUND = "ignore", "equation", "input", ""
WORDS = (IGNORE, EQUATION, INPUT, UNBOUND)
GUESS = "?"
"""After a quantity: the number is checked against it, and never rewritten."""
HEADER = re.compile(r"^[ \t]*\[\[[ \t]*(example|number|table)[ \t]*\]\]", re.M)
Quantities: TypeAlias = "str | list[Quantities]"
"""One for each number, vector or matrix of a statement. A list in the list has one for each entry."""

_PLACE = {"heading": str, "text": str, "nth": int, "of": int, "example": int}
KEYS: dict[str, dict[str, Any]] = {
    "example": {
        **dict.fromkeys(("data", "found", "heading", "text", "shape", "label", "decimal", "ridge"), str),
        **dict.fromkeys(("features", "classes", "priors"), list[str]),
        "nth": int,
        "skip_missing": bool,
        "sizes": list[int],
        "convention": dict,
    },
    "number": {**_PLACE, "after": str, "quantity": (str, list), "exact": bool},
    "table": {**_PLACE, "rows": dict, "columns": dict, "cells": dict, "exact": list[str]},
}


@dataclass(frozen=True, eq=False)
class NumberPin:
    place: Place
    quantity: Quantities
    exact: bool = False
    """Whether its numbers are written out in full, so that 3 will not do for 3.2."""
    example: int = 1

    @property
    def guards(self) -> bool:
        return guards(self.quantity)


@dataclass(frozen=True, eq=False)
class TablePin:
    """A cell's quantity is its entry in `cells`; else its column's, with `{row}` replaced by its row's."""

    place: Place
    rows: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, Mapping[str, Quantities]] = field(default_factory=dict)
    exact: tuple[str, ...] = ()
    """The columns whose numbers are written out in full."""
    example: int = 1

    @property
    def row_names(self) -> list[str]:
        return list(dict.fromkeys([*self.rows, *self.cells]))

    def row(self, name: str) -> dict[str, Quantities]:
        """By column."""
        shared = self.columns.items() if name in self.rows else ()
        return {column: text.replace("{row}", self.rows[name]) for column, text in shared} | {
            **self.cells.get(name, {})
        }

    @property
    def guards(self) -> bool:
        return any(guards(list(self.row(name).values())) for name in self.row_names)


Pin: TypeAlias = NumberPin | TablePin


@dataclass(frozen=True)
class PinFile:
    path: Path
    text: str
    examples: list[dict[str, Any]]
    pins: list[Pin]
    """The numbers, then the tables, each in the file's order."""
    allow: tuple[str, ...]

    def where(self, pin: Pin) -> str:
        kind = "number" if isinstance(pin, NumberPin) else "table"
        return _where(self.path, self.text, kind, [other for other in self.pins if type(other) is type(pin)].index(pin))


def flattened(quantities: Quantities) -> Iterator[str]:
    if isinstance(quantities, str):
        yield quantities
    else:
        yield from (word for part in quantities for word in flattened(part))


def guards(quantities: Quantities) -> bool:
    """Whether losing these would leave some number less well checked."""
    return any(word not in (IGNORE, INPUT, UNBOUND) for word in flattened(quantities))


def read_pins(path: Path, text: str | None = None) -> PinFile:
    """`text` stands in for the file's content."""
    text = read_text(path) if text is None else text
    content = parse_toml(text, path)
    if "format" not in content:
        raise InputError(f"{path}: a pin file starts with `format = {FORMAT}`, and this has no such line")
    if content["format"] != FORMAT:
        raise InputError(f"{path}: this has format {content['format']!r}, and this exact-lda reads only {FORMAT}")
    typed(content, {"format": int, "allow": list[str], **dict.fromkeys(KEYS, BLOCKS)}, str(path))
    examples, pins = content.get("example", []), []
    for kind, keys in KEYS.items():
        for at, entry in enumerate(content.get(kind, ())):
            try:
                typed(entry, keys, f"[[{kind}]]")
                pins += [] if kind == "example" else [_pin(kind, entry, len(examples))]
            except InputError as error:
                raise InputError(f"{_where(path, text, kind, at)}: {error}") from None
    return PinFile(path, text, examples, pins, allowed(content.get("allow", ()), str(path)))


def _where(path: Path, text: str, kind: str, at: int) -> str:
    """With the line of that entry, if it is written as a `[[...]]` block."""
    starts = [match.start() for match in HEADER.finditer(text) if match[1] == kind][at:]
    line = text.count("\n", 0, starts[0]) + 1 if starts else None
    return f"{path}:{line}" if line else str(path)


def _pin(kind: str, entry: dict[str, Any], example_count: int) -> Pin:
    for key in ("text", "quantity") if kind == "number" else ("text",):
        if key not in entry:
            raise InputError(f"this [[{kind}]] has no {key}")
    texts = (entry.get(key, "") for key in ("heading", "text", "after"))
    place, example = Place(*texts)._replace(nth=entry.get("nth", 1), of=entry.get("of", 1)), entry.get("example", 1)
    if not 1 <= place.nth <= place.of:
        raise InputError(f"nth must be from 1 to `of`, which is {place.of}")
    if not 1 <= example <= max(1, example_count):
        raise InputError(f"there is no example {example}")
    if kind == "number":
        return NumberPin(place, _quantities(entry["quantity"]), entry.get("exact", False), example)
    rows, columns, cells = (entry.get(key, {}) for key in ("rows", "columns", "cells"))
    if not all(isinstance(text, str) for text in (*rows.values(), *columns.values())):
        raise InputError("each of the rows and columns needs text in quotes, and so does a name with a dot in it")
    if bool(rows) != bool(columns):
        raise InputError("rows and columns go together, and this has only one of them")
    for name, row in cells.items():
        if not isinstance(row, dict):
            raise InputError(f'cells are given by row and column, as in cells."{name}" = {{ J = "J" }}')
        _quantities(list(row.values()))
    return TablePin(place, rows, columns, cells, tuple(entry.get("exact", ())), example)


def _quantities(value: object) -> Quantities:
    if isinstance(value, list):
        return [_quantities(part) for part in value]
    if not isinstance(value, str):
        raise InputError(f'a quantity is a name in quotes, such as "S_W[1,2]", and never a value such as {value}')
    return value
