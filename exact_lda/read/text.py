"""Text that remembers where in its file each character came from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Run(NamedTuple):
    """The characters from `at` on were copied from the file's `start`, or stand for its `start`..`end`."""

    at: int
    start: int
    end: int | None = None


@dataclass(frozen=True)
class Text:
    chars: str
    runs: tuple[Run, ...] = (Run(0, 0),)

    @staticmethod
    def standing_for(chars: str, start: int, end: int) -> Text:
        """What an entity, an escape or a macro means."""
        return Text(chars, (Run(0, start, end),))

    @staticmethod
    def join(parts: Iterable[Text]) -> Text:
        chars: list[str] = []
        runs: list[Run] = []
        size = 0
        for part in parts:
            if part.chars:
                chars.append(part.chars)
                runs += [Run(run.at + size, run.start, run.end) for run in part.runs]
                size += len(part.chars)
        return Text("".join(chars), tuple(runs)) if runs else Text("")

    def _run(self, index: int) -> int:
        return bisect_right(self.runs, index, key=lambda run: run.at) - 1

    def start(self, index: int) -> int:
        """The file offset of a character."""
        run = self.runs[self._run(index)]
        return run.start if run.end is not None else run.start + index - run.at

    def end(self, index: int) -> int:
        """The file offset just past the character before `index`."""
        run = self.runs[self._run(max(index - 1, 0))]
        return run.end if run.end is not None else run.start + index - run.at

    def cut(self, start: int, end: int | None = None) -> Text:
        end = len(self.chars) if end is None else end
        first, last = self._run(start), self._run(max(start, end - 1))
        later = (Run(run.at - start, run.start, run.end) for run in self.runs[first + 1 : last + 1])
        return Text(self.chars[start:end], (Run(0, self.start(start), self.runs[first].end), *later))

    def instead(self, chars: str, start: int, end: int) -> Text:
        return Text.standing_for(chars, self.start(start), self.end(end))

    def without(self, pattern: re.Pattern[str]) -> Text:
        """With each match blanked, so that every other character keeps its place."""
        return Text(pattern.sub(lambda match: blank(match[0]), self.chars), self.runs)

    def replaced(self, pattern: re.Pattern[str], meaning: Callable[[re.Match[str]], str]) -> Text:
        parts, at = [], 0
        for match in pattern.finditer(self.chars):
            parts += [self.cut(at, match.start()), self.instead(meaning(match), *match.span())]
            at = match.end()
        return Text.join([*parts, self.cut(at)]) if parts else self

    def wrapped(self, before: str, after: str) -> Text:
        size = len(self.chars)
        return Text.join([self.instead(before, 0, 0), self, self.instead(after, size, size)])

    def lines(self) -> list[Text]:
        return [self.cut(*match.span()) for match in re.finditer(r"[^\n]*\n|[^\n]+", self.chars)]


def blank(chars: str) -> str:
    return re.sub(r"[^\n]", " ", chars)


def group_end(chars: str, start: int) -> int:
    """The index just past the brace that closes the one at `start`, or the end of the text."""
    depth = 0
    for match in re.compile(r"\\.|[{}]", re.S).finditer(chars, start):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if depth == 0:
            return match.end()
    return len(chars)
