"""HTML. A formula that KaTeX stores three times is read once, from its TeX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import unescape
from html.parser import HTMLParser
from itertools import groupby

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.read.listing import verbatim
from exact_lda.read.passages import Block, Passage, with_header
from exact_lda.read.text import Text

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNSEEN = {"title", "script", "style", "svg", "nav", "template", "noscript", "annotation", "annotation-xml", "mphantom"}
_INLINE = re.compile("[abiqsu]|abbr|br|code|del|em|font|ins|kbd|mark|math|samp|small|span|strong|sub|sup|tt|var|wbr")
_MATHML = re.compile("m[a-z]+|semantics|annotation")
_ENDS = {
    **dict.fromkeys(("p", "div", "table", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"), ("p",)),
    **dict.fromkeys(("li", "dt", "dd", "option"), ("li", "dt", "dd", "option", "p")),
    **dict.fromkeys(("td", "th"), ("td", "th", "p")),
    "tr": ("tr", "td", "th", "p"),
}
"""The open elements that a tag closes, along with any inline ones inside them."""
_AROUND = {
    "sub": ("_{", "}"),
    "sup": ("^{", "}"),
    "br": ("\n", ""),
    "math": (r"\(", r"\)"),
    "mtable": (r"\begin{matrix}", r"\end{matrix}"),
    "mtr": ("", r"\\"),
    "mtd": ("", "&"),
    "msqrt": (r"\sqrt{", "}"),
    "mtext": (r"\text{", "}"),
    "mspace": (r"\ ", ""),
}
_BETWEEN = {
    "mfrac": [r"\frac", ""],
    "msub": ["", "_"],
    "msup": ["", "^"],
    "msubsup": ["", "_", "^"],
    "munder": ["", "_"],
}
_ACCENTS = {"^": r"\hat", "~": r"\tilde"}
_ENTITY = re.compile(r"&#?\w{1,32};|[\u2061-\u2064\u200b]")
_NOT_A_TAG = re.compile(
    r"""&|<(?!!--|!(?i:doctype)|\?xml|/?[A-Za-z][\w:-]*+(?=[\s/>])(?:=\s*+(?:"[^"]*+"|'[^']*+')|[^<>])*+>)"""
)
_KATEX_SOURCE_END = re.compile(r"</math>\s*</span>\s*(?=<span[^<>]*\bkatex-html\b)")
_SPAN = re.compile(r"<span\b|<(/)span>")


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list[_Element | Text] = field(default_factory=list)

    def find(self, *tags: str) -> Iterator[_Element]:
        for child in self.children:
            if isinstance(child, _Element):
                yield from [child] if child.tag in tags else child.find(*tags)

    @property
    def is_tex(self) -> bool:
        return "tex" in re.split(r"[-/; ]", self.attributes.get("type") or self.attributes.get("encoding") or "")

    @property
    def is_unseen(self) -> bool:
        return not self.is_tex and self.tag in _UNSEEN

    @property
    def is_grid(self) -> bool:
        """Whether all of this table's text is in its caption or in the cells of its rows."""
        holders = ("td", "th") if self.tag == "tr" else ("caption",)
        return all(
            not child.chars.strip() if isinstance(child, Text) else child.tag in holders or child.is_grid
            for child in self.children
        )


class _Tree(HTMLParser):
    """The parser sees tags only. It would give no position for an entity, and rescan the file for each stray `<`."""

    def __init__(self, text: Text):
        super().__init__()
        self._text, self._open = text, [_Element("")]
        self._lines = [0, *(match.end() for match in re.finditer("\n", text.chars))]
        self.root = self._open[0]
        closed, mark, rest = _NOT_A_TAG.sub("?", text.chars).rpartition("-->")
        self.feed(closed + mark + rest.replace("<!--", "????"))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for depth in range(len(self._open) - 1, 0, -1) if tag in _ENDS else ():
            if self._open[depth].tag in _ENDS[tag]:
                del self._open[depth:]
            elif not _INLINE.fullmatch(self._open[depth].tag):
                break
        self._open[-1].children.append(element := _Element(tag, dict(attrs)))
        if tag not in _VOID:
            self._open.append(element)
        if len(self._open) > limits.HTML_NESTING:
            raise LimitError(f"HTML elements are nested more than {limits.HTML_NESTING} deep; close those left open")

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        line, column = self.getpos()
        start = self._lines[line - 1] + column
        self._open[-1].children.append(self._text.cut(start, start + len(data)))


def read_html(text: Text, stored: bool = False) -> Iterator[Block]:
    return (replace(block, stored=True) if stored else block for block in _blocks(_Tree(_once(text)).root))


def _once(text: Text) -> Text:
    """Without KaTeX's drawing of each formula whose source stands before it."""
    parts, at = [], 0
    while source := _KATEX_SOURCE_END.search(text.chars, at):
        parts.append(text.cut(at, source.end()))
        at, depth = source.end(), 0
        for span in _SPAN.finditer(text.chars, at):
            depth += -1 if span[1] else 1
            if depth == 0:
                at = span.end()
                break
        else:
            break
    return Text.join([*parts, text.cut(at)])


def _blocks(element: _Element) -> Iterator[Block]:
    seen = (child for child in element.children if isinstance(child, Text) or not child.is_unseen)
    for is_inline, run in groupby(seen, _is_inline):
        if not is_inline:
            yield from (block for child in run if isinstance(child, _Element) for block in _block(child))
        elif (prose := _flat(_Element("", children=list(run)))).chars.strip():
            yield Passage("prose", prose)


def _is_inline(child: _Element | Text) -> bool:
    if isinstance(child, Text) or child.is_tex:
        return True
    return bool(_INLINE.fullmatch(child.tag)) and not any(child.find("table", "p"))


def _block(element: _Element) -> Iterator[Block]:
    if re.fullmatch("h[1-6]", element.tag):
        yield Passage("heading", _flat(element), int(element.tag[1]))
    elif element.tag == "pre":
        classes = " ".join(part.attributes.get("class") or "" for part in (element, *element.find("code")))
        language = re.search(r"(?:language-|lang-|sourceCode )(\w+)", classes)
        yield from verbatim(_flat(element), language[1].lower() if language else "")
    elif element.tag == "table" and element.is_grid and not any(element.find("table", "pre")):
        yield from (Passage("prose", _flat(caption)) for caption in element.find("caption"))
        if rows := list(_rows(element)):
            yield with_header(rows)
    else:
        yield from _blocks(element)


def _rows(table: _Element) -> Iterator[list[Text]]:
    """A cell that spans columns is followed by blanks. One that spans rows is repeated, unless it has a digit."""
    below: dict[int, list[Text]] = {}
    for row in table.find("tr"):
        texts: list[Text] = []
        for cell in row.find("td", "th"):
            while below.get(len(texts)):
                texts.append(below[len(texts)].pop())
            for text in [_flat(cell), *[Text("")] * (_span(cell, "colspan") - 1)]:
                below[len(texts)] = [Text("") if re.search(r"\d", text.chars) else text] * (_span(cell, "rowspan") - 1)
                texts.append(text)
        while below.get(len(texts)):
            texts.append(below[len(texts)].pop())
        yield texts


def _span(cell: _Element, attribute: str) -> int:
    count = re.fullmatch("[0-9]{1,2}", cell.attributes.get(attribute) or "")
    return int(count[0]) if count else 1


def _flat(element: _Element) -> Text:
    text = Text.join(piece for child in element.children for piece in _pieces(child))
    return text.replaced(_ENTITY, lambda match: unescape(match[0]) if match[0][0] == "&" else "")


def _pieces(element: _Element | Text) -> Iterator[Text]:
    """The text, with MathML written as TeX."""
    if isinstance(element, Text):
        yield element
    elif element.tag == "math" and (tex := next((part for part in element.find("annotation") if part.is_tex), None)):
        yield from _pieces(tex)
    elif (marks := _BETWEEN.get(element.tag)) and len(parts := _parts(element)) == len(marks):
        yield from (Text.join(_pieces(part)).wrapped(mark + "{", "}") for mark, part in zip(marks, parts, strict=True))
    elif element.tag == "mover" and len(parts := _parts(element)) == 2:
        base, accent = (Text.join(_pieces(part)) for part in parts)
        yield base.wrapped(_ACCENTS.get(accent.chars, r"\bar") + "{", "}")
        if re.search("[0-9]", accent.chars):
            yield accent.wrapped("_{", "}")
    elif not element.is_unseen:
        pieces = [piece for child in element.children for piece in _pieces(child)]
        if edges := _edges(element):
            yield Text.join(pieces).wrapped(*edges)
        elif element.attributes.get("class") == "katex-html":  # A drawing with no source: only its numbers are read.
            yield from (piece if piece.chars == "−" else piece.wrapped("", "¦") for piece in pieces)
        else:
            yield from pieces


def _parts(element: _Element) -> list[_Element | Text]:
    return [child for child in element.children if isinstance(child, _Element) or child.chars.strip()]


def _edges(element: _Element) -> tuple[str, str] | None:
    """What is written around its text. A block is set apart, so that its digits do not join its neighbour's."""
    if element.is_tex:
        return r"\(", r"\)"
    is_block = not _INLINE.fullmatch(element.tag) and not _MATHML.fullmatch(element.tag)
    return _AROUND.get(element.tag, (" ", " ") if is_block else None)
