"""Splitting text into rows of cells, and telling which separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from exact_lda.data.cells import is_number
from exact_lda.errors import InputError

_SNIFFED_LINES = 100
_SNIFFED_WIDTH = 1_000


class Record(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Dialect:
    separator: str
    gap: str | None = None
    """For aligned columns, the pattern of white space that stands for one separator."""

    def tidy(self, text: str) -> str:
        """The same lines, with exactly one separator between cells."""
        if self.gap is None:
            return text
        joined = re.sub(self.gap, self.separator, text).strip(" \t")
        return joined.replace("\n" + self.separator, "\n").replace(self.separator + "\n", "\n")

    def records(self, text: str, first_line: int, source: str) -> Iterator[Record]:
        """The rows that are not empty, with their cells stripped. A Markdown code fence counts as empty."""
        reader = csv.reader(io.StringIO(self.tidy(text)), delimiter=self.separator, skipinitialspace=True)
        line = first_line
        try:
            for raw in reader:
                if any(cell.partition("\n")[2].count(self.separator) >= len(raw) - 1 for cell in raw if "\n" in cell):
                    raise InputError(f"{source}, line {line}: a quotation mark is not closed")
                cells = [cell.strip() for cell in raw]
                if any(cells) and not cells[0].startswith("```"):
                    yield Record(line, cells)
                line = first_line + reader.line_num
        except csv.Error:
            raise InputError(f"{source}, line {line}: a cell is too long, or a quotation mark is not closed") from None


TABS = Dialect("\t")
SPACES = Dialect(" ", r"[ \t]{2,}|\t")
WIDE_SPACES = Dialect("\t", r"[ \t]{2,}")
_BY_PRECEDENCE = (TABS, Dialect(";"), Dialect("|"), Dialect(","), SPACES)


def sniff(text: str) -> Dialect:
    """The first dialect that finds the most numbers. Among those of white space, the one with the most even rows."""
    lines = [line[:_SNIFFED_WIDTH] for line in text.split("\n", _SNIFFED_LINES)[:_SNIFFED_LINES]]
    best = max(_BY_PRECEDENCE, key=lambda dialect: sum(map(_count_numbers, _split(lines, dialect))))
    if best not in (TABS, SPACES):
        return best
    return max((TABS, SPACES, WIDE_SPACES), key=lambda dialect: _regularity(_split(lines, dialect)))


def _split(lines: Iterable[str], dialect: Dialect) -> list[list[str]]:
    rows = (next(csv.reader([dialect.tidy(line)], delimiter=dialect.separator)) for line in lines)
    return [[cell.strip() for cell in row] for row in rows]


def _count_numbers(cells: list[str]) -> int:
    return sum(map(is_number, cells)) if len(cells) > 1 else 0


def _regularity(rows: list[list[str]]) -> int:
    """How many rows have the width that is usual among those with numbers."""
    width = usual_width(filter(_count_numbers, rows))
    return sum(len(row) == width for row in rows) if width else 0


def usual_width(rows: Iterable[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)
