"""HTML. A formula that KaTeX stores three times is read once, from its TeX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from itertools import groupby

from exact_lda.read.latex import with_header
from exact_lda.read.listing import verbatim
from exact_lda.read.passages import Block, Passage
from exact_lda.read.text import Text

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNSEEN = {"head", "title", "script", "style", "svg", "nav", "template", "noscript", "annotation", "mphantom"}
_INLINE = {
    "a",
    "b",
    "code",
    "em",
    "font",
    "i",
    "mark",
    "math",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
    "var",
    "br",
}
_ENDS = {
    "p": {"p"},
    "li": {"li", "p"},
    "td": {"td", "th"},
    "th": {"td", "th"},
    "tr": {"tr", "td", "th"},
    "body": {"head"},
}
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
_ENTITY = re.compile(r"&#?\w+;|[\u2061-\u2064\u200b]")
_DEEPEST = 150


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
        return not self.is_tex and (self.tag in _UNSEEN or "katex-html" in (self.attributes.get("class") or ""))


class _Tree(HTMLParser):
    def __init__(self, text: Text):
        super().__init__(convert_charrefs=False)
        self._text, self._open = text, [_Element("")]
        self._lines = [0, *(match.end() for match in re.finditer("\n", text.chars))]
        self.root = self._open[0]
        self.feed(text.chars)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open[-1].tag in _ENDS.get(tag, ()):
            self._open.pop()
        self._open[-1].children.append(element := _Element(tag, dict(attrs)))
        if tag not in _VOID and len(self._open) < _DEEPEST:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def _span(self, size: int) -> tuple[int, int]:
        line, column = self.getpos()
        return self._lines[line - 1] + column, self._lines[line - 1] + column + size

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(self._text.cut(*self._span(len(data))))

    def handle_entityref(self, name: str) -> None:
        start, end = self._span(len(name) + 1)
        self.handle_data(self._text.chars[start : end + self._text.chars.startswith(";", end)])

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name}")


def read_html(text: Text) -> Iterator[Block]:
    return _blocks(_Tree(text).root)


def _blocks(element: _Element) -> Iterator[Block]:
    seen = (child for child in element.children if isinstance(child, Text) or not child.is_unseen)
    for is_inline, run in groupby(seen, _is_inline):
        if not is_inline:
            yield from (block for child in run if isinstance(child, _Element) for block in _block(child))
        elif (prose := _flat(_Element("", children=list(run)))).chars.strip():
            yield Passage("prose", prose)


def _is_inline(child: _Element | Text) -> bool:
    return isinstance(child, Text) or child.is_tex or (child.tag in _INLINE and not any(child.find("table", "p")))


def _block(element: _Element) -> Iterator[Block]:
    if re.fullmatch("h[1-6]", element.tag):
        yield Passage("heading", _flat(element), int(element.tag[1]))
    elif element.tag == "pre":
        classes = " ".join(part.attributes.get("class") or "" for part in (element, *element.find("code")))
        language = re.search(r"(?:language-|lang-|sourceCode )(\w+)", classes)
        yield from verbatim(_flat(element), language[1].lower() if language else "")
    elif element.tag == "table" and not any(element.find("table", "pre")):
        yield from (Passage("prose", _flat(caption)) for caption in element.find("caption"))
        if rows := [[text for cell in row.find("td", "th") for text in _spanned(cell)] for row in element.find("tr")]:
            yield with_header(rows)
    else:
        yield from _blocks(element)


def _spanned(cell: _Element) -> list[Text]:
    span = re.fullmatch("[0-9]{1,2}", cell.attributes.get("colspan") or "")
    return [_flat(cell), *[Text("")] * (int(span[0]) - 1 if span else 0)]


def _flat(element: _Element) -> Text:
    text = Text.join(_pieces(element))
    return text.replaced(_ENTITY, lambda match: unescape(match[0]) if match[0][0] == "&" else "")


def _pieces(element: _Element | Text) -> Iterator[Text]:
    """The text, with MathML written as TeX."""
    if isinstance(element, Text):
        yield element
    elif element.tag == "math" and (tex := next((part for part in element.find("annotation") if part.is_tex), None)):
        yield from _pieces(tex)
    elif element.tag in _BETWEEN or element.tag == "mover":
        parts = [Text.join(_pieces(child)) for child in element.children if isinstance(child, _Element)]
        marks = _BETWEEN.get(element.tag) or [{"^": r"\hat", "~": r"\tilde"}.get(parts[-1].chars, r"\bar")] * bool(
            parts
        )
        yield from (part.wrapped(mark + "{", "}") for mark, part in zip(marks, parts, strict=False))
    elif not element.is_unseen:
        inside = Text.join(piece for child in element.children for piece in _pieces(child))
        edges = (r"\(", r"\)") if element.is_tex else _AROUND.get(element.tag)
        yield inside.wrapped(*edges) if edges else inside
