"""What a document says: statements and tables, each with the words around it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.exact.printed import Printed
from exact_lda.read.chains import Chain, chains
from exact_lda.read.code import COMMENT, arrays, quoted_tables
from exact_lda.read.listing import listing
from exact_lda.read.passages import Block, Layout, Passage, with_header
from exact_lda.read.syntax import Node, unread
from exact_lda.read.tabular import after_column_spec, cells
from exact_lda.read.text import Text

Origin = Literal["prose", "math", "comment", "code", "output"]
_REACH = 200
_MOST_LINKS = 100
_OPENING_WORDS = 5
_NUMBER = re.compile(
    r"(?=[-−+.0-9])(?:[-−+]\s*+)?(?<![A-Za-z0-9_^])(?<![_^]\{)(?<!\^\{-)"
    r"(?:[0-9]+(?:(?:\.|\{,\})[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
)
_OUTPUT_CAPTION = re.compile(r"(?i)\W*(?:outputs?|results?|prints?|(?:which|this) (?:prints|gives))\W*")
_BETWEEN_LINKS = re.compile(r"(?:[\s$&,.:;~]|\\\W)*")
_RULED_ARRAY = re.compile(
    r"(?:\$\$|\\\[)\s*\\begin\{array\}((?:(?!\\begin|\\end).)*+)\\end\{array\}\s*(?:\$\$|\\\])", re.S
)


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    level: int
    parent: Section | None = None


@dataclass(frozen=True, eq=False)
class Statement:
    """A chain `a = b = c`, or a lone number, vector or formula as a chain of one link."""

    links: tuple[Node, ...]
    relations: tuple[str, ...]
    origin: Origin
    section: Section
    lead: str = ""
    """The text since the last statement that had numbers."""
    tail: str = ""
    source: str = ""
    """Its own text, with a `#` for each number."""
    opening: str = ""
    """The last few words before it in its own paragraph, masked in the same way."""

    @cached_property
    def numbers(self) -> list[Printed]:
        return [number for link in self.links for number in link.numbers()]


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    statements: tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    """All of the header's width."""
    origin: Origin
    section: Section
    lead: str

    @cached_property
    def numbers(self) -> list[Printed]:
        return [number for row in self.rows for cell in row for s in cell.statements for number in s.numbers]


Item: TypeAlias = Statement | Table


class Reader:
    """Goes through a document's blocks in order, keeping the words that lead up to each statement."""

    def __init__(self, mark: str):
        self._mark, self._section, self._lead = mark, Section("", 0), ""
        self._items: list[Item] = []
        self._prints: list[str] = []
        self._fresh = 0
        """How much of the lead comes after the last code."""

    def read(self, blocks: Iterable[Block]) -> list[Item]:
        follows_code = False
        for block in blocks:
            is_listing = isinstance(block, Layout) or block.kind == "listing"
            if follows_code and isinstance(block, Passage) and is_listing:
                block = replace(block, stored=True)
            is_caption = isinstance(block, Passage) and bool(_OUTPUT_CAPTION.fullmatch(block.text.chars))
            if is_caption and follows_code:
                continue
            follows_code = (follows_code and is_listing) or (isinstance(block, Passage) and block.kind == "code")
            if isinstance(block, Layout):
                self._table(block)
            elif block.kind == "heading":
                self._heading(block)
            elif block.kind == "code":
                self._code(block.text)
            else:
                self._passage(block)
            self._words("\n")
        return self._items

    def _words(self, chars: str) -> None:
        self._lead = (self._lead + chars[-_REACH:])[-_REACH:]
        self._fresh += len(chars)

    def _heading(self, heading: Passage) -> None:
        parent = self._section
        while parent.parent and parent.level >= heading.level:
            parent = parent.parent
        self._section = Section(" ".join(heading.text.chars.split()), heading.level, parent)
        self._words("\n")
        if "=" in heading.text.chars:
            self._scan(heading.text, "prose", False)
        else:
            self._words(f"{self._section.title}:")
            self._title(heading.text.without(re.compile(r"\A[\s{]*[0-9]{1,2}(?:\.[0-9]{1,2})*\.? ")), "prose")

    def _title(self, text: Text, origin: Origin) -> None:
        """The numbers of a heading or of a table's header, where a whole number is part of the name."""
        for chain in chains(text, self._mark, False):
            for number in (number for link in chain.links for number in link.numbers() if not number.is_whole):
                self._items.append(Statement((unread(number),), ("",), origin, self._section, source="#"))

    def _passage(self, passage: Passage) -> None:
        text, at = passage.text, 0
        origin: Origin = "output" if passage.stored else "prose"
        for array in _RULED_ARRAY.finditer(text.chars):
            rows = cells(after_column_spec(text.cut(*array.span(1))).without(re.compile(r"\\hline")))
            if r"\hline" in array[1] and any(len(row) > 1 for row in rows):
                self._scan(text.cut(at, array.start()), origin, passage.kind == "listing")
                rows = [row for row in rows if len(row) > 1 or re.search("[0-9]", row[0].chars)]
                self._table(with_header([[cell.wrapped("$ ", "$") for cell in row] for row in rows]))
                at = array.end()
        self._scan(text.cut(at), origin, passage.kind == "listing")

    def _code(self, text: Text) -> None:
        for name, node in arrays(text):
            links = (Node("name", text=name), node)
            self._items.append(Statement(links, ("", "="), "code", self._section, source=f"{name} = #"))
        for block in (block for string in quoted_tables(text) for block in listing(string.without(COMMENT))):
            if isinstance(block, Layout):
                self._table(block)
        at = 0
        for match in COMMENT.finditer(text.chars):
            if match["comment"] and re.search("[0-9]", match["comment"]):
                self._words(text.chars[at : match.start()])
                self._scan(text.cut(*match.span("comment")), "comment", True)
                at = match.end()
        self._words(text.chars[at:])
        prints = re.findall(r"(?m)^[ \t]*(?:print|disp|cat)\(.*", text.chars)
        is_plain = not any(re.search(r"^\s|[\"']", line) for line in prints)
        self._prints, self._fresh = prints if is_plain else [""], 0

    def _labelled(self, origin: Origin) -> str:
        """The lead. An output without words of its own is labelled by the `print` that made it."""
        if origin != "output" or not self._prints:
            return self._lead
        own = self._lead[len(self._lead) - min(self._fresh, len(self._lead)) :]
        if re.search(r"[^\W\d]", own):
            return own
        return self._prints.pop(0) + "\n" if "\n" in own else own

    def _table(self, layout: Layout) -> None:
        if _holds_values([cell.chars.strip("$* ") for cell in layout.header]):
            layout = replace(layout, header=[], rows=[layout.header, *layout.rows])
        width = max(map(len, [layout.header, *layout.rows]))
        if width * len(layout.rows) > limits.DOCUMENT_NUMBERS:
            raise LimitError(f"a table has more than {limits.DOCUMENT_NUMBERS:,} cells")
        origin: Origin = "output" if layout.stored else "prose"
        header = tuple(_plain(cell.chars) for cell in layout.header) + ("",) * (width - len(layout.header))
        rows = tuple(
            tuple(self._cell(cell, origin) for cell in row) + (Cell("", ()),) * (width - len(row))
            for row in layout.rows
        )
        self._items.append(Table(header, rows, origin, self._section, self._labelled(origin)))
        self._lead = ""
        for cell in layout.header:
            self._title(cell, origin)

    def _cell(self, text: Text, origin: Origin) -> Cell:
        reader = Reader(self._mark)
        reader._section = self._section
        reader._scan(text, origin, False)
        return Cell(_plain(text.chars), tuple(item for item in reader._items if isinstance(item, Statement)))

    def _scan(self, text: Text, origin: Origin, lines_matter: bool) -> None:
        at = 0
        for chain in chains(text, "." if origin in ("output", "comment") else self._mark, lines_matter):
            is_lone = len(chain.links) == 1 and not chain.relations[0]
            if is_lone and not chain.links[0].numbers():
                continue
            self._words(text.chars[at : chain.start])
            if is_lone and (names := dangling(self._lead)):
                chain = chain._replace(links=(*names, *chain.links), relations=("", *"=" * len(names)))
            if not (chain.relations[0] and self._continue(chain, text)):
                self._items.append(self._statement(chain, text, origin))
            self._lead, at = "", chain.end
        self._words(text.chars[at:])

    def _continue(self, chain: Chain, text: Text) -> bool:
        """Join a chain that starts with `=` to the last statement, unless something stands between them."""
        last = self._items[-1] if self._items else None
        if not isinstance(last, Statement) or len(last.links) > _MOST_LINKS or not _BETWEEN_LINKS.fullmatch(self._lead):
            return False
        links, relations = last.links + chain.links, last.relations + chain.relations
        source = last.source + masked_numbers(text.chars[chain.start : chain.end])
        self._items[-1] = replace(last, links=links, relations=relations, source=source)
        return True

    def _statement(self, chain: Chain, text: Text, origin: Origin) -> Statement:
        # Masking joins a sign to its number, so up to two words become one.
        before = text.chars[max(0, chain.start - 2 * _REACH) : chain.start].split()[-2 * _OPENING_WORDS - 1 :]
        return Statement(
            chain.links,
            chain.relations,
            "math" if chain.tex and origin == "prose" else origin,
            self._section,
            lead=self._labelled(origin),
            tail=text.chars[chain.end : chain.end + _REACH // 2],
            source=masked_numbers(text.chars[chain.start : chain.end]),
            opening=" ".join(masked_numbers(" ".join(before)).split()[-_OPENING_WORDS:]),
        )


def dangling(lead: str) -> tuple[Node, ...]:
    """The left side of an equation whose value follows in another block, as in MATLAB's output."""
    line = lead.rstrip().rpartition("\n")[2]
    found = list(chains(Text(f"{line} 0"), ".", True)) if line.endswith("=") else []
    return found[-1].links[:-1] if found and not any(link.numbers() for link in found[-1].links[:-1]) else ()


def masked_numbers(chars: str) -> str:
    """With a `#` for each number and its sign, and on one line. Subscripts and exponents stay."""
    return " ".join(_NUMBER.sub("#", chars).split())


def _holds_values(header: Sequence[str]) -> bool:
    """Markdown makes every table's first row its header, even one of numbers. Numbers that count up are labels."""
    cells = list(header[1:])
    counts_up = any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))
    return len(cells) > 2 and not counts_up and all(_NUMBER.fullmatch(cell.replace(",", ".")) for cell in cells)


def _plain(chars: str) -> str:
    return " ".join(re.sub(r"\$|\\[()]", "", chars).split())


def statements_of(items: Iterable[Item]) -> Iterator[Statement]:
    """Those in tables too."""
    for item in items:
        if isinstance(item, Statement):
            yield item
        else:
            yield from (statement for row in item.rows for cell in row for statement in cell.statements)
