"""Deciding which column of a table is the label, which are features, and which are set aside."""

import re
from dataclasses import dataclass
from functools import cached_property

from exact_lda.data.cells import is_number, is_whole, lacks_label, lacks_number, resembles_number
from exact_lda.data.header import LABEL_NAMES
from exact_lda.data.wording import listing, shortened
from exact_lda.errors import InputError

_ID = re.compile(r"(?i:(.*[ _.-])?id)|.*[a-z]I[dD]")
_COUNTER = re.compile(
    r"(?i)|#|n|no\.?|nr\.?|number|index|idx|row|row.?names?|obs\w*|case|sample|point|unnamed: 0"
    r"|student|subject|patient|person|participant|specimen|item|record"
)


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    """Empty where the table gives none."""
    cells: list[str]
    """Those in the head of the table that are not missing."""

    def __str__(self) -> str:
        return f"column {self.index + 1}" + (f" ({shortened(self.name)})" if self.name else "")

    @cached_property
    def distinct(self) -> int:
        return len(set(self.cells))

    @property
    def is_words(self) -> bool:
        return 2 * sum(map(is_number, self.cells)) < len(self.cells)

    @property
    def is_codes(self) -> bool:
        """Whole numbers that repeat, as numbered classes do."""
        return 0 < 2 * self.distinct <= len(self.cells) and all(map(is_whole, self.cells))

    @property
    def is_running(self) -> bool:
        """1, 2, 3, … or 0, 1, 2, …"""
        return any(self.cells == [str(start + step) for step in range(len(self.cells))] for start in (0, 1))

    @property
    def is_identifier(self) -> bool:
        if _ID.fullmatch(self.name):
            return True
        numbers_rows = self.distinct == len(self.cells) and all(map(is_whole, self.cells))
        return self.index == 0 and numbers_rows and _COUNTER.fullmatch(self.name) is not None


def column_of(index: int, name: str, cells: list[str]) -> Column:
    """Among words, `-` and `none` may be labels."""
    is_missing = lacks_number if any(map(is_number, cells)) else lacks_label
    return Column(index, name, [cell for cell in cells if not is_missing(cell)])


def guess_label(columns: list[Column], complete: bool, source: str) -> Column:
    """The one column that passes the first test that any passes. `complete` says that the head is the whole table."""
    if len(columns) == 1:
        return columns[0]
    filled = [column for column in columns if column.cells]
    ends = filled[:1] + filled[1:][-1:]
    repeating = [column for column in filled if column.is_words and column.distinct < len(column.cells)]
    for candidates in (
        [column for column in columns if column.name.casefold() in LABEL_NAMES],
        [column for column in repeating if column.distinct > 1 or not complete],
        [column for column in ends if column.is_codes and column.name.casefold() == "y" and len(filled) > 2],
        [column for column in ends if column.is_codes and (column.distinct > 1 or not complete)] + repeating,
        [column for column in filled if column.is_words],
    ):
        if len(candidates) > 1:
            raise InputError(
                f"{source}: the label could be any of {listing(map(str, candidates))}; say which with --label"
            )
        if candidates:
            return candidates[0]
    raise InputError(f"{source}: no column looks like class labels; name or number one with --label")


def holds_numbers(column: Column) -> bool:
    """One number is enough, so that a column of faulty numbers is refused and not set aside."""
    return any(map(resembles_number, column.cells))
