"""Naming a place in a document in a way that survives editing: never by its line, and never by its digits."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from exact_lda.read.statements import Item, Section, Table, masked_numbers

_HEAD, _TAIL, _GAP = 50, 20, " … "
_WITHIN = " > "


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
        return f"`{snippet}`" + (f" under `{self.heading}`" if self.heading else "")


def heading_of(section: Section) -> str:
    """Without its number, which changes when sections move."""
    return re.sub(r"^[0-9.)]+\s+", "", masked_numbers(section.title) if "=" in section.title else section.title)


def _nested_heading(section: Section) -> str:
    outer = section.parent and heading_of(section.parent)
    return f"{outer}{_WITHIN}{heading_of(section)}" if outer else heading_of(section)


def _masked(text: str) -> str:
    """Digits right after a TeX command are a number, and not the end of a name such as `A1`."""
    return re.sub(r"(\\[A-Za-z]+)[0-9]+(?:\.#)?", r"\1#", text)


def _text_of(item: Item) -> str:
    return f"| {' | '.join(item.header)} |" if isinstance(item, Table) else _masked(item.source)


def _words_before(item: Item) -> str:
    return "" if isinstance(item, Table) else re.sub(r"(?:[\s$]|\\[(\[])+$", "", _masked(item.opening))[-_HEAD:].strip()


@lru_cache(maxsize=10_000)
def outline(text: str) -> str:
    """What is left to compare once spacing, emphasis and the way that each number is spelled are set aside."""
    text = re.sub(r"\\(?:left|right|[,;!])|[\s$*{}()]", "", _masked(text))
    text = re.sub(r"\\[dtc]?frac##?", "#", text)
    return re.sub(r"[-−+]*#(?:[-−+,./#]*#)?", "#", text).casefold()


class Places:
    """The statements and tables that have numbers, by their text."""

    def __init__(self, items: Sequence[Item]):
        self._by_text: dict[str, list[Item]] = defaultdict(list)
        self._sections: dict[str, set[Section]] = defaultdict(set)
        self.tables = [item for item in items if isinstance(item, Table) and item.numbers]
        for item in (item for item in items if item.numbers):
            self._by_text[outline(_text_of(item))].append(item)
            self._sections[heading_of(item.section)].add(item.section)

    def of(self, item: Item) -> Place:
        """Without its ordinal. A heading that the document uses twice is given with the one above it."""
        heading, text = heading_of(item.section), _text_of(item)
        if len(self._sections[heading]) > 1:
            heading = _nested_heading(item.section)
        if len(text) > _HEAD + _TAIL + 20 and not isinstance(item, Table):
            short = text[: text.rfind("#", 0, _HEAD) + 1 or _HEAD] + _GAP + text[-_TAIL:]
            text = short if item in self.with_text(short) else text
        return Place(heading, text, _words_before(item))

    def with_text(self, text: str) -> list[Item]:
        """In the document's order. The middle of a long text may be left out."""
        if (whole := self._by_text.get(outline(text))) or _GAP not in text:
            return whole or []
        head, _, tail = map(outline, text.partition(_GAP))
        groups = (items for key, items in self._by_text.items() if key.startswith(head) and key.endswith(tail))
        return sorted((item for items in groups for item in items), key=lambda item: item.numbers[0].start)


def is_under(item: Item, place: Place) -> bool:
    return outline(place.heading) in (outline(heading_of(item.section)), outline(_nested_heading(item.section)))


def is_after(item: Item, place: Place) -> bool:
    return outline(place.after) == outline(_words_before(item))
