"""The pin file, as a format: `docs/pins.md` describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from exact_lda.checker.knowledge.setting import CHOICES, Setting
from exact_lda.checker.options import read_toml, typed
from exact_lda.checker.pins.anchors import Place
from exact_lda.errors import InputError
from exact_lda.exact.digits import read_number

FORMAT = 1
IGNORE, EQUATION, INPUT, UNBOUND = "ignore", "equation", "input", ""
WORDS = (IGNORE, EQUATION, INPUT, UNBOUND)
Quantities: TypeAlias = "str | list[Quantities]"
"""One for each number, vector or matrix of a statement. A list in the list has one for each entry."""

_PLACE = {"heading": str, "after": str, "text": str, "nth": int, "of": int, "example": int}
_NUMBER = {**_PLACE, "quantity": (str, list)}
_TABLE = {**_PLACE, "rows": dict, "columns": dict, "cells": dict}
_EXAMPLE = {"data": str, "found": str, "heading": str, "shape": str, "label": str, "features": list, "classes": list}
_EXAMPLE |= {"decimal": str, "skip_missing": bool, "ridge": str, "priors": list, "convention": dict}


@dataclass(frozen=True)
class NumberPin:
    place: Place
    quantity: Quantities
    example: int = 1


@dataclass(frozen=True)
class TablePin:
    """A cell's quantity is its entry in `cells`; else its column's, with `{row}` replaced by its row's."""

    place: Place
    rows: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, Mapping[str, Quantities]] = field(default_factory=dict)
    example: int = 1

    def quantity(self, row: str, column: str) -> Quantities | None:
        if column in self.cells.get(row, {}):
            return self.cells[row][column]
        return (
            self.columns[column].replace("{row}", self.rows[row])
            if row in self.rows and column in self.columns
            else None
        )


Pin: TypeAlias = NumberPin | TablePin


@dataclass(frozen=True)
class PinFile:
    path: Path
    examples: list[dict[str, Any]]
    pins: list[Pin]
    """The numbers, then the tables, each in the file's order."""
    allow: tuple[str, ...] = ()


def read_pins(path: Path) -> PinFile:
    content = read_toml(path)
    if content.get("format") != FORMAT:
        found = f"format {content['format']!r}" if "format" in content else "no format version"
        raise InputError(f"{path}: this has {found}, and this release of exact-lda reads format {FORMAT}")
    typed(content, {"format": int, "allow": list, **dict.fromkeys(("example", "number", "table"), (list,))}, str(path))

    def entries(name: str, types: dict[str, Any]) -> list[dict[str, Any]]:
        return [typed(entry, types, f"{path}: [[{name}]] {at}") for at, entry in enumerate(content.get(name, ()), 1)]

    examples = entries("example", _EXAMPLE)
    pins: list[Pin] = [
        NumberPin(_place(e), e.get("quantity", UNBOUND), e.get("example", 1)) for e in entries("number", _NUMBER)
    ]
    for entry in entries("table", _TABLE):
        pins.append(
            TablePin(
                _place(entry), *(entry.get(key, {}) for key in ("rows", "columns", "cells")), entry.get("example", 1)
            )
        )
    for pin in pins:
        if not _is_well_formed(pin) or not 1 <= pin.example <= max(1, len(examples)):
            raise InputError(
                f"{path}: the pin for {pin.place.described()} needs quoted quantities and an example that exists"
            )
    return PinFile(path, examples, pins, tuple(content.get("allow", ())))


def _place(entry: dict[str, Any]) -> Place:
    return Place(*(entry.get(key, "") for key in ("heading", "text", "after")), entry.get("nth", 1), entry.get("of", 1))


def _is_well_formed(pin: Pin) -> bool:
    def is_quantities(value: object) -> bool:
        return isinstance(value, str) or (isinstance(value, list) and all(map(is_quantities, value)))

    if isinstance(pin, NumberPin):
        return is_quantities(pin.quantity)
    texts = all(isinstance(text, str) for text in (*pin.rows.values(), *pin.columns.values()))
    return texts and all(isinstance(row, dict) and is_quantities(list(row.values())) for row in pin.cells.values())


def setting_of(example: Mapping[str, Any], where: str) -> Setting | None:
    if "convention" not in example:
        return None
    choices = typed(example["convention"], dict.fromkeys([*CHOICES, "ridge"], str), f"{where}: convention")
    for name, choice in choices.items():
        if name == "ridge":
            read_number(choice)
        elif choice not in CHOICES[name]:
            raise InputError(f"{where}: {name} must be one of {', '.join(CHOICES[name])}")
    return Setting(**choices)


def spelled_setting(setting: Setting) -> dict[str, str]:
    return {name: choice for name, choice in asdict(setting).items() if choice not in ("no", "0")}


def toml(value: object) -> str:
    """A value on one line. Text is a literal string where it can be, so that TeX stays readable."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{_key(key)} = {toml(item)}' for key, item in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml, value))}]"
    if isinstance(value, str) and re.search(r'[\\"]', value) and not re.search(r"['\x00-\x1f\x7f]", value):
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml(key)


def block(name: str, entry: Mapping[str, object], comment: str = "") -> str:
    lines = [f"[[{name}]]"]
    for key, value in entry.items():
        if key in ("columns", "cells") and isinstance(value, Mapping):
            lines += [f"{key}.{_key(inner)} = {toml(item)}" for inner, item in value.items()]
        else:
            lines.append(f"{key} = {toml(value)}")
    note = re.sub(r"[\x00-\x1f\x7f]", " ", comment)
    return "\n".join(lines) + (f"  # {note}" if note else "") + "\n"


def pin_block(pin: Pin, comment: str = "") -> str:
    place = pin.place
    entry: dict[str, object] = {key: text for key in ("heading", "after", "text") if (text := getattr(place, key))}
    entry |= {"nth": place.nth, "of": place.of} if place.of > 1 else {}
    entry |= {"example": pin.example} if pin.example > 1 else {}
    if isinstance(pin, NumberPin):
        return block("number", entry | {"quantity": pin.quantity}, comment)
    parts = {"rows": pin.rows, "columns": pin.columns, "cells": pin.cells}
    return block("table", entry | {key: part for key, part in parts.items() if part})
