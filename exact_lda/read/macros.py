r"""Simple `\newcommand`s, expanded so that every number keeps its place in the file."""

import re
from typing import NamedTuple

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.read.text import Text

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\*?[\s{]*+\\(?P<name>[A-Za-z]+)[\s}]*+"
    r"(?:\[(?P<count>[0-9])\]|(?P<marks>(?:#[0-9]){1,9}))?\s*(?=\{)"
)


class _Macro(NamedTuple):
    arguments: int
    body: Text


def expanded(text: Text) -> Text:
    macros: dict[str, _Macro] = {}
    definitions, at = [], 0
    for match in _DEFINITION.finditer(text.chars):
        if match.start() >= at and (end := text.groups.get(match.end())):
            count = int(match["count"] or len(match["marks"] or "") // 2)
            macros[match["name"]] = _Macro(count, text.cut(match.end() + 1, end - 1))
            definitions.append((match.start(), at := end))
    return _Expander(macros, len(text.chars)).expand(text.blanked(definitions), 0) if macros else text


class _Expander:
    """Its work is counted in pieces: the stretches of a macro's body, and the arguments between them."""

    def __init__(self, macros: dict[str, _Macro], size: int):
        self._macros, self._size = macros, size
        self._pieces = self._pieces_before_use = 0

    def expand(self, text: Text, depth: int) -> Text:
        parts, at = [], 0
        for use in re.finditer(r"\\([A-Za-z]+)|\\.", text.chars):
            if use.start() < at or use[1] not in self._macros:
                continue
            if depth == 0:
                self._pieces_before_use = self._pieces
            pieces, end = self._instance(use, text)
            self._count(pieces, depth, use[0])
            body = self.expand(Text.join(pieces), depth + 1)
            if text.chars.endswith(("_", "^"), 0, use.start()):
                body = body.wrapped("{", "}")
            elif re.search(r"\\[A-Za-z]+$", body.chars[-30:]):
                body = body.wrapped("", " ")
            parts += [text.cut(at, use.start()), body]
            at = end
        return Text.join([*parts, text.cut(at)]) if parts else text

    def _count(self, pieces: list[Text], depth: int, name: str) -> None:
        self._pieces += sum(len(piece.runs) for piece in pieces)
        self._size += sum(len(piece.chars) for piece in pieces)
        if depth > limits.NESTING or self._pieces - self._pieces_before_use > limits.MACRO_PIECES:
            raise LimitError(f"the macro {name} calls itself, or expands to more than {limits.MACRO_PIECES:,} pieces")
        if self._pieces > limits.DOCUMENT_MACRO_PIECES or self._size > limits.DOCUMENT_TEXT:
            raise LimitError(f"the macro {name} and those before it expand to too much text")

    def _instance(self, use: re.Match[str], text: Text) -> tuple[list[Text], int]:
        """The pieces of the macro's body with its arguments filled in, and where those end."""
        macro, end = self._macros[use[1]], use.end()
        arguments: list[Text] = []
        while len(arguments) < macro.arguments and (match := re.compile(r"\s*(\\[A-Za-z]+|\S)").match(text.chars, end)):
            closed = text.groups.get(match.start(1))
            end = closed or match.end()
            arguments.append(text.cut(match.end(), end - 1) if closed else text.cut(*match.span(1)))
        pieces, at = [], 0
        for mark in re.finditer(r"#([1-9])", macro.body.chars):
            pieces += [macro.body.cut(at, mark.start()), *arguments[int(mark[1]) - 1 :][:1]]
            at = mark.end()
        return [*pieces, macro.body.cut(at)], end
