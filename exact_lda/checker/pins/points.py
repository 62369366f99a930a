"""A quantity counts a point within its class, as in `x(A, 3)`. That count shifts when points are added or removed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from exact_lda.checker.binding.examples import Example
from exact_lda.checker.pins.pinfile import Pin, TablePin
from exact_lda.checker.pins.slots import Slot
from exact_lda.data.listed_tables import point_name

_SUBJECT = re.compile(r"(.+), *[0-9]+")
_POINT = re.compile(r"\b(?:x|residual)\(([^()]+), *([0-9]+)\)")


def recounted(pin: Pin, example: Example) -> Pin:
    """With each row that is named after a point about that point, whatever its count now is."""
    if not isinstance(pin, TablePin):
        return pin
    rows = dict(pin.rows)
    for row, subject in pin.rows.items():
        if (match := _SUBJECT.fullmatch(subject)) and (count := _count_of(row, match[1], example)):
            rows[row] = f"{match[1]}, {count}"
    return replace(pin, rows=rows)


def may_have_shifted(slot: Slot, example: Example, old_sizes: Sequence[int]) -> bool:
    """Whether it counts a point in a class whose size has changed, and no row's name vouches for that count."""
    sizes = zip(example.source.labels, old_sizes, example.source.model.sample.sizes or (), strict=False)
    resized = {label for label, old, new in sizes if old != new}
    points = _POINT.findall(slot.text)
    return any(label in resized and _count_of(slot.row, label, example) != int(count) for label, count in points)


def _count_of(row: str, label: str, example: Example) -> int | None:
    """`label` is spelled as in a quantity."""
    listed = example.listing.points if example.listing and not example.name else {}
    classes = dict(zip(example.source.labels, example.source.model.classes, strict=True))
    names = [point_name(point.name) for point in listed.get(classes.get(label, ""), ())]
    name = point_name(row)
    return names.index(name) + 1 if name and names.count(name) == 1 else None
