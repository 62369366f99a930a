"""Changing the text of a pin file one entry at a time, so that comments and hand edits stay."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from exact_lda.checker.pins.pinfile import FORMAT, HEADER, NumberPin, Pin, PinFile, read_pins
from exact_lda.errors import InputError

_PREFACE = f"""\
# What each number of the document stands for. `exact-lda pin` adds to this file, and keeps your edits.
# A quantity is an expression, as for `exact-lda solve --show`. A "?" after it marks a guess, which --fix leaves alone.
# Or it is "equation" (its own equation vouches for it), "input", "ignore", or "" (not bound yet).
format = {FORMAT}
"""
_WIDEST = 120


class Draft:
    """The part before the first entry, and then one block of text for each entry."""

    def __init__(self, path: Path, pins: PinFile | None):
        self._path, text = path, pins.text if pins else _PREFACE
        self._ending = "\r\n" if "\r\n" in text else "\n"
        headers = list(HEADER.finditer(text))
        cuts = [0, *(header.start() for header in headers), len(text)]
        self._blocks = [text[start:end] for start, end in pairwise(cuts)]
        order = [at for kind in ("example", "number", "table") for at, h in enumerate(headers, 1) if h[1] == kind]
        entries: list[int | Pin] = [*range(len(pins.examples)), *pins.pins] if pins else []
        self._positions = dict(zip(entries, order, strict=True)) if len(entries) == len(order) else {}

    def _position(self, entry: int | Pin) -> int:
        if entry not in self._positions:
            raise self._refusal()
        return self._positions[entry]

    def _refusal(self) -> InputError:
        return InputError(f"{self._path}: this cannot be updated unless each entry is a [[...]] block of its own")

    def retire(self, entry: int | Pin) -> None:
        """An example is given by its position. The entry becomes a comment, so that no hand edit is lost."""
        at = self._position(entry)
        self._blocks[at] = re.sub(r"(?m)^(?=[ \t]*[^#\s])", "# stale: ", self._blocks[at])

    def update(self, entry: int | Pin | None, changes: Mapping[str, object]) -> None:
        """Of an entry, or of the part before them all. A key that is set to None is removed."""
        for key, value in changes.items():
            at = 0 if entry is None else self._position(entry)
            self._blocks[at] = _with_key(self._blocks[at], key, value, self._ending)

    def add(self, kind: str, keys: Mapping[str, object], comment: str = "") -> None:
        lines = [f"[[{kind}]]", *(line for key, value in keys.items() for line in _lines(key, value))]
        lines[-1] += "  # " + re.sub(r"[\x00-\x1f\x7f]", " ", comment) if comment else ""
        gap = [""] if self._blocks[-1].endswith("\n") else ["", ""]
        self._blocks.append(self._ending.join([*gap, *lines, ""]))

    def text(self) -> str:
        """It is read back first, so that a layout that was not foreseen cannot damage the file."""
        text = "".join(self._blocks)
        try:
            read_pins(self._path, text)
        except InputError:
            raise self._refusal() from None
        return text


def keys_of(pin: Pin) -> dict[str, object]:
    """None stands for a key that is left out."""
    place = pin.place
    keys: dict[str, object] = {"heading": place.heading or None, "after": place.after or None, "text": place.text}
    keys |= {"nth": place.nth, "of": place.of} if place.of > 1 else {"nth": None, "of": None}
    keys["example"] = pin.example if pin.example > 1 else None
    if isinstance(pin, NumberPin):
        return keys | {"exact": pin.exact or None, "quantity": pin.quantity}
    return keys | {key: getattr(pin, key) or None for key in ("rows", "columns", "cells", "exact")}


def _lines(key: str, value: object) -> list[str]:
    line = f"{key} = {_toml(value)}"
    if isinstance(value, Mapping) and (key in ("columns", "cells") or (key == "rows" and len(line) > 2 * _WIDEST)):
        return [f"{key}.{_key(name)} = {_toml(item)}" for name, item in value.items()]
    return [] if value is None else [line]


def _toml(value: object) -> str:
    """A value on one line. Text is a literal string where it can be, so that TeX stays readable."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{_key(key)} = {_toml(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str) and re.search(r'[\\"]', value) and not re.search(r"['\x00-\x1f\x7f]", value):
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key)


def _with_key(block: str, key: str, value: object, ending: str) -> str:
    line = "".join(_lines(key, value))
    if old := re.search(rf"(?m)^[ \t]*({key}[ \t]*=)", block):
        ends = (match.start() for match in re.compile(r"[ \t]*(?:#|\r?\n|\Z)").finditer(block, old.end()))
        end = next((end for end in ends if _is_toml(block[old.start() : end])), old.end())
        return block[: old.start(1)] + line + (block[end:] if line else block[end:].removeprefix(ending))
    first = re.search(r"(?m)^\ufeff?[ \t]*(?:format\b|\[\[)[^\r\n]*", block)
    return block[: first.end()] + ending + line + block[first.end() :] if first and line else block


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
