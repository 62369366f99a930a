"""Jupyter notebooks, versions 3 and 4: their text, their code and their stored outputs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from exact_lda.errors import InputError
from exact_lda.read.listing import listing
from exact_lda.read.markdown import read_markdown
from exact_lda.read.passages import Block, Passage
from exact_lda.read.text import Text

_STRING = re.compile(r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"(\s*:)?')
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.")


def read_notebook(text: Text) -> Iterator[Block]:
    """`json` gives no positions, so each string is swapped for its span before the file is parsed."""
    try:
        outline = _STRING.sub(lambda match: match[0] if match[2] else '"{} {}"'.format(*match.span(1)), text.chars)
        notebook = json.loads(outline.removeprefix("\ufeff"))
        sheets = notebook.get("worksheets") or [notebook]
        for cell in (cell for sheet in sheets for cell in sheet["cells"]):
            yield from _cell(cell, text)
    except (json.JSONDecodeError, LookupError, TypeError, AttributeError):
        raise InputError("this is not a Jupyter notebook of version 3 or 4; open and save it in Jupyter") from None


def _string(spans: str | list[str], text: Text) -> Text:
    lines = (text.cut(*map(int, span.split())) for span in ([spans] if isinstance(spans, str) else spans))
    return Text.join(line.replaced(_ESCAPE, lambda match: json.loads(f'"{match[0]}"')) for line in lines)


def _cell(cell: dict[str, Any], text: Text) -> Iterator[Block]:
    kind, source = _string(cell["cell_type"], text).chars, _string(cell.get("source") or cell.get("input") or [], text)
    if kind == "heading":
        yield Passage("heading", source, 2)
    elif kind != "code":
        yield from read_markdown(source)
    else:
        yield Passage("code", source)
        for output in cell.get("outputs", ()):
            data = output.get("data", output)
            if rich := data.get("text/latex") or data.get("text/markdown"):
                yield from read_markdown(_string(rich, text), stored=True)
            elif not any(key.startswith(("image/", "png")) for key in data):
                yield from listing(_string(data.get("text") or data.get("text/plain") or [], text), stored=True)
