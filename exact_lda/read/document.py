"""A file, read by its format into statements and tables."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from exact_lda.errors import InputError
from exact_lda.files import read_text
from exact_lda.read.numerals import decimal_mark
from exact_lda.read.passages import Block, Layout, refuse_excess
from exact_lda.read.statements import Item, Reader
from exact_lda.read.text import Text

FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".tex": "latex",
    ".ipynb": "notebook",
    ".txt": "plain",
}
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pptx", ".xlsx", ".png", ".jpg", ".jpeg")
_NOT_READ = re.compile(r";base64,[A-Za-z0-9+/=]++|<(script|style|svg)\b(?:(?!</?\1)<|[^<]++)*+</")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_INSTEAD = "type its points and results into a text file, or check the source that it was made from"


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    source: str
    """The file's characters as stored."""
    items: list[Item]
    words: str
    """All that was read, code too, without the markup."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [
            int(self.source.startswith("\ufeff")),
            *(match.end() for match in re.finditer(r"\r\n?|\n", self.source)),
        ]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1. As in an editor, a byte-order mark is not a column."""
        line = max(1, bisect_right(self._line_starts, offset))
        return line, offset - self._line_starts[line - 1] + 1


def read_document(path: Path, source: str | None = None) -> Document:
    """`source` stands in for the file's content."""
    if path.suffix.lower() in _NOT_TEXT:
        raise InputError(f"{path}: a {path.suffix[1:].upper()} file cannot be read exactly; {_INSTEAD}")
    source = read_text(path) if source is None else source
    try:
        blocks = _blocks(source, FORMATS.get(path.suffix.lower(), "plain"))
        words = _words(blocks)
        refuse_excess(words)
        return Document(path, source, Reader(decimal_mark(words)).read(blocks), words)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def _blocks(source: str, format: str) -> list[Block]:
    if "\0" in source:
        raise InputError(f"it has a NUL character, so it is not UTF-8 text; save it as UTF-8, or {_INSTEAD}")
    if format != "notebook":  # Its reader knows which parts are text.
        refuse_excess(_NOT_READ.sub("", source))
    read = getattr(import_module(f"exact_lda.read.{format}"), f"read_{format}")
    return list(read(Text.of_file(source).replaced(_COLOUR, lambda _: "")))


def _words(blocks: Iterable[Block]) -> str:
    return "\n".join(
        " ".join(cell.chars for row in (block.header, *block.rows) for cell in row)
        if isinstance(block, Layout)
        else block.text.chars
        for block in blocks
    )
