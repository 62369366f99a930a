"""Names and counts as they appear in notes and messages."""

from collections.abc import Iterable, Sequence

_LONGEST = 40
_MOST_NAMES = 8


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def listing(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(map(shortened, names[:_MOST_NAMES])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """`line 3`, or `lines 3, 8`."""
    return f"{noun}{'s' * (len(numbers) > 1)} {listing(map(str, numbers))}"
