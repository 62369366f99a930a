r"""Simple `\newcommand`s, expanded so that every number keeps its place in the file."""

import re
from typing import NamedTuple

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.read.text import Text, blank, group_end

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\*?\s*\{?\s*\\(?P<name>[A-Za-z]+)\s*\}?"
    r"\s*(?:\[(?P<count>[0-9])\]|(?P<marks>(?:#[0-9])+))?\s*(?=\{)"
)
_ARGUMENT = re.compile(r"\s*(?:(\{)|\\[A-Za-z]+|\S)")
_MOST_USES = 100_000


class _Macro(NamedTuple):
    arguments: int
    body: Text


def expanded(text: Text) -> Text:
    macros: dict[str, _Macro] = {}
    parts, at = [], 0
    while match := _DEFINITION.search(text.chars, at):
        end = group_end(text.chars, match.end())
        count = int(match["count"] or len(match["marks"] or "") // 2)
        macros[match["name"]] = _Macro(count, text.cut(match.end() + 1, end - 1))
        parts += [text.chars[at : match.start()], blank(text.chars[match.start() : end])]
        at = end
    if not macros:
        return text
    return _Expander(macros, len(text.chars)).expand(Text("".join(parts) + text.chars[at:], text.runs), 0)


class _Expander:
    def __init__(self, macros: dict[str, _Macro], size: int):
        self._macros, self._size = macros, size
        self._uses_left = min(_MOST_USES, 5_000 + size)
        self._use = re.compile(rf"\\({'|'.join(macros)})(?![A-Za-z])|\\.")

    def expand(self, text: Text, depth: int) -> Text:
        parts, at, search = [], 0, 0
        while match := self._use.search(text.chars, search):
            search = match.end()
            if match[1]:
                body, search = self._instance(match, text)
                self._uses_left, self._size = self._uses_left - 1, self._size + len(body.chars)
                if depth > limits.NESTING or self._uses_left < 0 or self._size > limits.DOCUMENT_TEXT:
                    raise LimitError(f"the macro {match[0]} calls itself, or expands to too much text")
                body = self.expand(body, depth + 1)
                is_script = text.chars[match.start() - 1 : match.start()] in ("_", "^")
                ends_in_command = re.search(r"\\[A-Za-z]+$", body.chars[-30:])
                edges = ("{", "}") if is_script else ("", " " if ends_in_command else "")
                parts += [text.cut(at, match.start()), body.wrapped(*edges)]
                at = search
        return Text.join([*parts, text.cut(at)]) if parts else text

    def _instance(self, use: re.Match[str], text: Text) -> tuple[Text, int]:
        """The macro's body with its arguments filled in, and where they end."""
        macro, end = self._macros[use[1]], use.end()
        arguments = []
        while len(arguments) < macro.arguments and (match := _ARGUMENT.match(text.chars, end)):
            end = group_end(text.chars, match.end() - 1) if match[1] else match.end()
            arguments.append(text.cut(match.end(), end - 1) if match[1] else text.cut(match.start(), end))
        parts, at = [], 0
        for mark in re.finditer(r"#([1-9])", macro.body.chars):
            parts += [macro.body.cut(at, mark.start()), *arguments[int(mark[1]) - 1 :][:1]]
            at = mark.end()
        return Text.join([*parts, macro.body.cut(at)]), end
