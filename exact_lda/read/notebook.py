"""Jupyter notebooks, versions 3 and 4: their text, their code and their stored outputs."""

import json
import re
from collections.abc import Iterator
from functools import cache

from exact_lda.errors import InputError
from exact_lda.read.html import read_html
from exact_lda.read.listing import listing
from exact_lda.read.markdown import read_markdown
from exact_lda.read.passages import Block, Passage, refuse_excess
from exact_lda.read.text import Text

_STRING = re.compile(r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"?(\s*:)?')
_ESCAPE = re.compile(r"\\r\\n|\\u001[bB]\[[0-9;]*[A-Za-z]|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_MALFORMED = "this is not a Jupyter notebook of version 3 or 4{}; open and save it in Jupyter"


def read_notebook(text: Text) -> Iterator[Block]:
    """`json` gives no positions, so each string is swapped for its span before the file is parsed."""
    outline = _STRING.sub(lambda match: match[0] if match[2] else '"{} {}"'.format(*match.span(1)), text.chars)
    try:
        notebook = _record(json.loads(outline))
    except json.JSONDecodeError as error:
        raise InputError(_MALFORMED.format(f" (its JSON breaks on line {error.lineno})")) from None
    except (ValueError, RecursionError):
        raise InputError(_MALFORMED.format("")) from None
    for sheet in _records(notebook.get("worksheets", [notebook])):
        for cell in _records(sheet.get("cells")):
            yield from _cell(cell, text)


def _record(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise InputError(_MALFORMED.format(""))
    return value


def _records(value: object) -> list[dict[str, object]]:
    if not isinstance(value, list):
        raise InputError(_MALFORMED.format(""))
    return [_record(item) for item in value]


def _span(value: object) -> tuple[int, int]:
    if not isinstance(value, str):
        raise InputError(_MALFORMED.format(""))
    start, end = value.split()
    return int(start), int(end)


def _string(spans: object, text: Text) -> Text:
    """A string, or a list of its lines, from the spans that stand for it in the outline."""
    lines = [_span(span) for span in (spans if isinstance(spans, list) else [spans])]
    if lines:
        refuse_excess(text.chars[lines[0][0] : lines[-1][1]])
    escaped = Text.join(text.cut(*line) for line in lines)
    return escaped.replaced(_ESCAPE, lambda match: _unescaped(match[0]))


@cache
def _unescaped(escape: str) -> str:
    if escape.lower().startswith(r"\u001b"):  # A terminal's colour.
        return ""
    if escape.startswith(r"\r"):
        return "\n"
    try:
        return str(json.loads(f'"{escape}"')).encode(errors="replace").decode()  # Half a surrogate pair becomes `?`.
    except json.JSONDecodeError:
        raise InputError(_MALFORMED.format(f" (JSON has no escape {escape})")) from None


def _cell(cell: dict[str, object], text: Text) -> Iterator[Block]:
    kind = _string(cell.get("cell_type"), text).chars
    source = _string(cell.get("source") or cell.get("input") or [], text)
    if kind == "heading":
        yield Passage("heading", source, 2)
    elif kind != "code":
        yield from read_markdown(source)
    else:
        yield Passage("code", source)
        for output in _records(cell.get("outputs", [])):
            yield from _output(_record(output.get("data", output)), text)


def _output(forms: dict[str, object], text: Text) -> Iterator[Block]:
    """One of the forms in which it is stored."""
    if rich := forms.get("text/latex") or forms.get("latex") or forms.get("text/markdown"):
        yield from read_markdown(_string(rich, text), stored=True)
    elif not any(key.startswith(("image/", "png", "jpeg", "svg")) for key in forms):
        plain = _string(forms.get("text") or forms.get("text/plain") or [], text)
        names_an_object = re.fullmatch(r"(?:<[A-Za-z].*>)?\s*", plain.chars)
        if names_an_object and (html := forms.get("text/html") or forms.get("html")):
            yield from read_html(_string(html, text), stored=True)
        else:
            yield from listing(plain, stored=True)
