"""Markdown, with its R, Quarto and MDX dialects."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import takewhile
from typing import Any, NamedTuple

import pyromark

from exact_lda.read.listing import listing, verbatim
from exact_lda.read.macros import expanded
from exact_lda.read.passages import Block, Layout, Passage, masked, paragraphs, without_markup
from exact_lda.read.text import Text

_CODE = r"^[ \t>]*+(?P<fence>```++|~~~++)[^`\n]*\n.*?(?:^[ \t>]*+(?P=fence)|\Z)|`[^`\n]+`"
_CODE_OR_COMMENT = re.compile(
    rf"{_CODE}|(?P<comment><!--(?:(?!<!--).)*?-->|\{{/\*(?:(?!\{{/\*).)*?\*/\}})", re.M | re.S
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*?\n---", re.S)
_EMBEDDED = re.compile(r"data:[\w/+]+;base64,[A-Za-z0-9+/=]+")
_TARGET = r"""\((?:[^()\s,]|\(\w*\))*+(?: "[^"\n]*")?\)"""
_ATTRIBUTE = r"""\s+[A-Za-z_:][\w.:-]*+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|\{[^<>]*\}|[^\s"'<>]+))?"""
_BOLD = r"(?!(?<=[\w)] )\*\* [-0-9(])(?:(?<![0-9A-Za-z)])\*\*+|\*\*+(?![0-9(-]))"
"""Not Python's power."""
_MARKUP = re.compile(
    "|".join(
        [
            r"^[ \t>]*+[-*+•][ \t]",  # A bullet.
            r"^[ \t]*+:::+ *(?:\{.*\}|[A-Za-z]\w*)?",  # The edge of a division.
            r"""^(?:import .*["'];?|export (?:const|default|function) .*)$""",  # MDX.
            r"""^\[[^\]^\n]+\]:[ \t]*(?![-−0-9])\S+(?: +["'(].*)?$""",  # Where a link leads.
            r"!\[(?:(?![0-9]\.[0-9])[^\[\]\n])*+\]\([^()\n]*\)",  # An image, unless its caption has a decimal.
            rf"(!?\[)(?=[^\[\]\n]*?[^\W\d])[^\[\]\n]*+(\]{_TARGET})",  # What is around a link's words.
            r"\[\^\w+\]|https?://[^\s)>]+|`r [^`\n]*`|\{[#.][A-Za-z][^{}\n]*\}",
            rf"</?[A-Za-z][A-Za-z0-9]*(?:{_ATTRIBUTE})*+\s*/?>",
            r"`+|~~|==(?=[^\s=])|(?<=[^\s=])==|\\(?=[\[\]*])",
            _BOLD,
            r"(?<![\w*)\]])([*_])(?=[^\s*_])[^*_\n]{1,200}(?<=\S)([*_])(?![\w(])",  # Italics.
        ]
    ),
    re.M,
)
_BARE_ROW = re.compile(r"\n[ \t]*+[-−]?[0-9.]++(?:[ \t]++[-−]?[0-9.]++)++[ \t]*$", re.M)
_TEX = re.compile(r"[$\\\[(]")
_QUOTATION = re.compile(r"^[ \t]*>[ >]*", re.M)
_ITEM_NUMBER = re.compile(r"[ \t]*[0-9]+[.)]")
_INLINE = re.compile(r"</?su[bp]>|&#?\w{1,32};|\\_")
_SCRIPTS = {"<sub>": "_{", "<sup>": "^{", "</sub>": "}", "</sup>": "}", r"\_": "_"}


class _Event(NamedTuple):
    edge: str
    """`Start` or `End` for an element, and otherwise what kind of leaf it is."""
    name: str
    detail: Any
    start: int
    end: int


def read_markdown(text: Text, stored: bool = False) -> Iterator[Block]:
    text = _visible(text)
    found = list(_events(_outline(text.chars)))
    items = (_ITEM_NUMBER.match(text.chars, event.start) for event in found if event[:2] == ("Start", "Item"))
    text = text.blanked(number.span() for number in items if number)
    at, events = 0, iter(found)
    for event in events:
        if event.edge == "Start" and event.name in ("Heading", "CodeBlock", "Table", "HtmlBlock"):
            yield from _paragraphs(text.cut(at, event.start), stored)
            yield from _block(event, _inside(event, events), text)
            at = event.end
    yield from _paragraphs(text.cut(at), stored)


def _paragraphs(text: Text, stored: bool) -> Iterator[Block]:
    """One with lines of bare numbers and no TeX was typed as plain text is."""
    for passage in paragraphs(_prose(text), stored):
        is_typed = (
            passage.kind == "prose" and _BARE_ROW.search(passage.text.chars) and not _TEX.search(passage.text.chars)
        )
        yield from listing(passage.text, stored) if is_typed else [passage]


def _visible(text: Text) -> Text:
    """Without front matter, embedded files and comments, and with macros expanded."""
    if front_matter := _FRONT_MATTER.match(text.chars):
        text = text.cut(front_matter.end())
    text = text.replaced(_EMBEDDED, lambda _: "data")
    return expanded(text.replaced(_CODE_OR_COMMENT, lambda match: "" if match["comment"] else match[0]))


def _outline(chars: str) -> str:
    """Only the block structure, in ASCII, so that the parser's byte offsets count characters."""
    parts, at = [], 0
    for code in _CODE_OR_COMMENT.finditer(chars):
        parts += [masked(chars[at : code.start()]), code[0]]
        at = code.end()
    return re.sub(r"[^\x01-\x7f]", "x", "".join(parts) + masked(chars[at:]))


def _events(outline: str) -> Iterator[_Event]:
    for event, span in pyromark.events_with_range(outline, options=pyromark.Options.ENABLE_TABLES):
        edge, tag = _named(event)
        name, detail = _named(tag) if edge in ("Start", "End") else ("", None)
        yield _Event(edge, name, detail, span["start"], span["end"])


def _named(value: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its details."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _inside(opening: _Event, events: Iterator[_Event]) -> list[_Event]:
    return list(takewhile(lambda event: (event.edge, event.name) != ("End", opening.name), events))


def _block(opening: _Event, inside: list[_Event], text: Text) -> Iterator[Block]:
    whole = text.cut(opening.start, opening.end)
    if opening.name == "Heading":
        title = whole.without(re.compile(r"#+(?: +[0-9]+[.)](?= ))?|^[-=]+[ \t]*$", re.M))
        yield Passage("heading", _prose(title), int(opening.detail["level"][1]))
    elif opening.name == "HtmlBlock":
        from exact_lda.read.html import read_html  # Most posts have none, and its parser is slow to import.

        yield from read_html(whole.without(re.compile(_BOLD)))
    elif opening.name == "Table":
        yield _table([event for event in inside if event.edge == "Start"], text)
    else:
        body = Text.join(text.cut(line.start, line.end) for line in inside)
        yield from _code_block(body, _named(opening.detail)[1] or "")


def _table(parts: list[_Event], text: Text) -> Layout:
    rows: list[list[Text]] = []
    for part in parts:
        if part.name in ("TableHead", "TableRow"):
            rows.append([])
        elif part.name == "TableCell":
            cell = text.cut(part.start, part.end)
            rows[-1].append(_prose(cell.wrapped("|", "")).cut(1))  # A cell does not start a line: `- 3` is no bullet.
    return Layout(rows[0], rows[1:])


def _code_block(body: Text, info: str) -> Iterator[Block]:
    language = re.split(r"[^\w+]", info.lstrip("{.").lower())[0]
    if language in ("math", "latex", "tex", "katex"):
        is_delimited = "$" in body.chars or body.chars.lstrip().startswith(r"\[")
        yield Passage("prose", body if is_delimited else body.wrapped("$$", "$$"))
    elif not info and masked(body.chars) != body.chars:
        yield from paragraphs(_prose(body))
    elif language != "mermaid":
        yield from verbatim(body, language)


def _prose(text: Text) -> Text:
    text = text.without(_QUOTATION)  # Its marks run through formulas too.
    return without_markup(text.replaced(_INLINE, lambda match: _SCRIPTS.get(match[0]) or unescape(match[0])), _MARKUP)
