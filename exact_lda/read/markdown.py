"""Markdown, with its R, Quarto and MDX dialects."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import pyromark

from exact_lda.read.html import read_html
from exact_lda.read.listing import verbatim
from exact_lda.read.macros import expanded
from exact_lda.read.passages import Block, Layout, Passage, masked, paragraphs, without_markup
from exact_lda.read.text import Text

_FENCE = re.compile(r"^[ \t>]*(```+|~~~+)[^`\n]*\n.*?(?:^[ \t>]*\1|\Z)|`[^`\n]+`", re.M | re.S)
_UNSEEN = re.compile(
    r"\A\ufeff?---\r?\n\w+:.*?\n---|\A\ufeff|data:[\w/+]+;base64,[\w+/=]+|^[ \t]*:::[^\n]*", re.S | re.M
)
_MARKUP = re.compile(
    r"^[ \t>]*(?:[-*+•]|[0-9]{1,3}[.)])[ \t]|^\[[^\]\n]+\]:.*|^(?:import|export) .*"
    r"|!\[[^\]\n]*\]\([^)\n]*\)|(\[)[^\[\]\n]*[^\W\d][^\[\]\n]*(\]\([^)\s,]*(?: \"[^\"\n]*\")?\))|\[\^\w+\]|https?://[^\s)>]+"
    r"|`r [^`\n]*`|<!--(?s:.*?)-->|</?[A-Za-z][A-Za-z0-9]*(?:\s[^<>]*)?/?>|\{[#.][A-Za-z][^{}\n]*\}|`+|~~|==(?=[^\s=])|(?<=[^\s=])==|\\(?=[\[\]*])"
    r"|(?<![0-9A-Za-z)])\*\*+|\*\*+(?![0-9(-])|(?<![\w*)\]])(\*|_)(?=[^\s*_])[^*_\n]{1,200}(?<=\S)(\*|_)(?![\w(])",
    re.M,
)
_INLINE = re.compile(r"</?su[bp]>|&#?\w+;|\\_")
_SCRIPTS = {"<sub>": "_{", "<sup>": "^{", "</sub>": "}", "</sup>": "}", r"\_": "_"}


def read_markdown(text: Text, stored: bool = False) -> Iterator[Block]:
    text = expanded(text.without(_UNSEEN))
    at = 0
    events = iter(pyromark.events_with_range(_outline(text.chars), options=pyromark.Options.ENABLE_TABLES))
    for event, span in events:
        name, detail = _tag(event, "Start")
        if name in ("Heading", "CodeBlock", "Table", "HtmlBlock"):
            inside = list(_until_end(name, events))
            yield from paragraphs(_prose(text.cut(at, span["start"])), stored)
            yield from _block(name, detail, text, span, inside)
            at = span["end"]
    yield from paragraphs(_prose(text.cut(at)), stored)


def _outline(chars: str) -> str:
    """Only the block structure, in ASCII, so that the parser's byte offsets count characters."""
    parts, at = [], 0
    for fence in _FENCE.finditer(chars):
        parts += [masked(chars[at : fence.start()]), fence[0]]
        at = fence.end()
    return re.sub(r"[^\x01-\x7f]", "x", "".join(parts) + masked(chars[at:]))


def _tag(event: Any, edge: str) -> tuple[str, Any]:
    tag = event.get(edge, "") if isinstance(event, dict) else ""
    return (tag, None) if isinstance(tag, str) else next(iter(tag.items()))


def _until_end(name: str, events: Iterator[tuple[Any, Any]]) -> Iterator[tuple[Any, Any]]:
    for event, span in events:
        if _tag(event, "End")[0] == name:
            return
        yield event, span


def _block(name: str, detail: Any, text: Text, span: Any, inside: list[tuple[Any, Any]]) -> Iterator[Block]:
    whole = text.cut(span["start"], span["end"])
    if name == "Heading":
        yield Passage("heading", _prose(whole.without(re.compile(r"#+|^[-=]{3,}", re.M))), int(detail["level"][1]))
    elif name == "HtmlBlock":
        yield from read_html(whole.without(re.compile(r"\*\*")))
    elif name == "Table":
        rows: list[list[Text]] = []
        for event, cell in inside:
            if (part := _tag(event, "Start")[0]) in ("TableHead", "TableRow"):
                rows.append([])
            elif part == "TableCell":
                rows[-1].append(_prose(text.cut(cell["start"], cell["end"]).wrapped("|", "")).cut(1))
        yield Layout(rows[0], rows[1:])
    else:
        info = detail["Fenced"] if isinstance(detail, dict) else ""
        language = re.split(r"[^\w+]", info.lstrip("{.").lower())[0]
        body = Text.join(text.cut(line["start"], line["end"]) for _, line in inside)
        if language in ("math", "latex", "tex", "katex"):
            yield Passage("prose", body if re.search(r"\$|^\s*\\\[", body.chars) else body.wrapped("$$", "$$"))
        elif not info and masked(body.chars) != body.chars:
            yield from paragraphs(_prose(body))
        elif language != "mermaid":
            yield from verbatim(body, language)


def _prose(text: Text) -> Text:
    text = text.without(re.compile(r"(?m)^[ \t]*>[ >]*"))  # A quotation's marks run through its formulas too.
    return without_markup(text.replaced(_INLINE, lambda match: _SCRIPTS.get(match[0]) or unescape(match[0])), _MARKUP)
