"""Text that remembers where in its file each character came from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import TypeAlias

Run: TypeAlias = tuple[int, int, int | None]
"""`(at, start, end)`: the characters from `at` on were copied from the file's `start`, or stand for `start`..`end`."""

_AT = itemgetter(0)
_BRACE = re.compile(r"\\.|[{}]", re.S)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True)
class Text:
    chars: str
    runs: tuple[Run, ...] = ((0, 0, None),)

    @staticmethod
    def of_file(source: str) -> Text:
        """Without a byte-order mark, and with each line end as one newline."""
        mark = int(source.startswith("\ufeff"))
        ends = (match.end() for match in re.finditer("\r\n", source))
        runs = [(end - dropped, end, None) for dropped, end in enumerate(ends, mark + 1)]
        return Text(source[mark:].replace("\r\n", "\n").replace("\r", "\n"), ((0, mark, None), *runs))

    @staticmethod
    def join(parts: Iterable[Text]) -> Text:
        chars: list[str] = []
        runs: list[Run] = []
        size = 0
        for part in parts:
            if part.chars:
                chars.append(part.chars)
                runs += [(at + size, start, end) for at, start, end in part.runs]
                size += len(part.chars)
        return Text("".join(chars), tuple(runs)) if runs else Text("")

    def _run(self, index: int) -> int:
        return bisect_right(self.runs, index, key=_AT) - 1

    def start(self, index: int) -> int:
        """The file offset of a character."""
        at, start, end = self.runs[self._run(index)]
        return start + index - at if end is None else start

    def end(self, index: int) -> int:
        """The file offset just past the character before `index`."""
        at, start, end = self.runs[self._run(max(index - 1, 0))]
        return start + index - at if end is None else end

    def cut(self, start: int, end: int | None = None) -> Text:
        end = len(self.chars) if end is None else end
        first, last = self._run(start), self._run(max(start, end - 1))
        later = [(at - start, since, until) for at, since, until in self.runs[first + 1 : last + 1]]
        return Text(self.chars[start:end], ((0, self.start(start), self.runs[first][2]), *later))

    def instead(self, chars: str, start: int, end: int) -> Text:
        """What an entity, an escape or a macro at `start`..`end` means."""
        return Text(chars, ((0, self.start(start), self.end(end)),))

    def blanked(self, spans: Iterable[tuple[int, int]]) -> Text:
        """With spaces over these spans, which are in order. Every other character keeps its place."""
        parts, at = [], 0
        for start, end in spans:
            parts += [self.chars[at:start], "\n".join(" " * len(line) for line in self.chars[start:end].split("\n"))]
            at = end
        return Text("".join(parts) + self.chars[at:], self.runs) if parts else self

    def without(self, pattern: re.Pattern[str]) -> Text:
        return self.blanked(match.span() for match in pattern.finditer(self.chars))

    def replaced(self, pattern: re.Pattern[str], meaning: Callable[[re.Match[str]], str]) -> Text:
        parts, at = [], 0
        for match in pattern.finditer(self.chars):
            if (chars := meaning(match)) != match[0]:
                parts += [self.cut(at, match.start()), self.instead(chars, *match.span())]
                at = match.end()
        return Text.join([*parts, self.cut(at)]) if parts else self

    def wrapped(self, before: str, after: str) -> Text:
        size = len(self.chars)
        return Text.join([self.instead(before, 0, 0), self, self.instead(after, size, size)])

    def lines(self) -> list[Text]:
        return self.pieces(_LINE)

    def pieces(self, pattern: re.Pattern[str]) -> list[Text]:
        return [self.cut(*match.span()) for match in pattern.finditer(self.chars)]

    @cached_property
    def groups(self) -> dict[int, int]:
        """For each brace that is closed, by its index, the index just past the one that closes it."""
        ends: dict[int, int] = {}
        opened: list[int] = []
        for match in _BRACE.finditer(self.chars):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                ends[opened.pop()] = match.end()
        return ends
