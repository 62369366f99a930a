"""What a report is made of, in no particular format.

Text is plain characters with TeX between dollar signs. A bare string among a step's blocks is a paragraph.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

_DOLLAR = "\0"


def quoted(words: str) -> str:
    """A user's words as text: on one line, and with no dollar sign that could open a formula."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", words).replace("$", _DOLLAR)


def spans(text: str) -> list[tuple[bool, str]]:
    """Each piece of a text, after whether it is a formula."""
    return [(at % 2 == 1, piece.replace(_DOLLAR, "$")) for at, piece in enumerate(text.split("$")) if piece]


@dataclass(frozen=True)
class Display:
    lines: Sequence[tuple[str, str]]
    """The TeX on either side of the place where the lines align."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: Sequence[str] = ()
    labels: int = 1
    """How many of the first columns hold words, and are set flush left."""


@dataclass(frozen=True)
class Items:
    items: Sequence[str]


Spot: TypeAlias = tuple[float, float]
"""In printer's points, from the lower left corner of a plot."""


class Axis(NamedTuple):
    label: str
    length: int
    ticks: Sequence[tuple[float, str]]


class Series(NamedTuple):
    style: Literal["marks", "feet", "rays", "line", "dashed"]
    """`feet` are small marks, and `rays` join the spots in pairs."""
    spots: Sequence[Spot]
    shade: int | None = None
    """The position of the class that it belongs to."""
    legend: str = ""


@dataclass(frozen=True)
class Figure:
    caption: str
    x: Axis
    y: Axis
    series: Sequence[Series]


@dataclass(frozen=True)
class Dial:
    """A figure whose line the reader turns. Only a web page shows it."""

    figure: Figure
    score: str
    """The criterion's letter."""
    classes: Sequence[str]
    state: dict[str, object]
    """What the page's script computes from."""


Block: TypeAlias = str | Display | Table | Items | Figure | Dial


class Step(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Report(NamedTuple):
    title: str
    steps: Sequence[Step]
    holds: bool
    """Whether no proof failed."""
