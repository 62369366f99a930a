"""What every file format is reduced to: passages and tables of located text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from exact_lda.read.text import Text, blank


@dataclass(frozen=True)
class Passage:
    kind: Literal["heading", "prose", "listing", "code"]
    """A listing is text in which lines and alignment matter: typed sums, or what a program printed."""
    text: Text
    level: int = 0
    stored: bool = False
    """Whether a program wrote it."""


@dataclass(frozen=True)
class Layout:
    """A table, before its cells are read."""

    header: list[Text]
    rows: list[list[Text]]
    stored: bool = False


Block: TypeAlias = Passage | Layout


class Formula(NamedTuple):
    """The span of a piece of TeX mathematics with its delimiters, and without."""

    start: int
    end: int
    inside: tuple[int, int]


_DISPLAYS = r"(?:equation|align|alignat|aligned|gather|multline|eqnarray|flalign|displaymath|math|[bp]matrix)\*?"
_OPENER = re.compile(rf"\\\\?[\[(](?![0-9.]+[a-z]{{2}}\])|\\begin\{{({_DISPLAYS})\}}|\\.|\$\$?", re.S)
_CODE = re.compile(
    r"\s*(?:import \w|from \S+ import|def \w+\(|#include|(?:library|print|cat|disp|(?:for|if|while) ?)\(|[\w.]+ *<-"
    r"|(?:[\w, ]+[-+*/]?= *)?(?:np|pd|plt)\.\w|(?:double|int|const|return|throw|using|struct|std::).*[;{]\s*$|\}\s*$)"
)
_BREAK = re.compile(r"\n[ \t\r]*\n")


def formulas(chars: str) -> Iterator[Formula]:
    at, missing = 0, set()
    while opener := _OPENER.search(chars, at):
        at = opener.end()
        closer = rf"\end{{{opener[1]}}}" if opener[1] else opener[0].replace("[", "]").replace("(", ")")
        if closer in missing or (closer == opener[0] and "$" not in closer):
            continue
        end = chars.find(closer, at)
        if end < 0:
            missing.add(closer)
        elif closer != "$" or _is_inline(chars, at, end):
            inside = (opener.start(), end + len(closer)) if opener[1] else (at, end)
            at = end + len(closer)
            yield Formula(opener.start(), at, inside)


def _is_inline(chars: str, start: int, end: int) -> bool:
    """Two dollar signs in one paragraph that are not two prices."""
    is_price = chars[start].isdigit() and (chars[end + 1 : end + 2].isdigit() or chars[end - 1] == "\\")
    return not is_price and not _BREAK.search(chars, start, end)


def masked(chars: str) -> str:
    """With each formula overwritten by letters, so that no markup is found inside one."""
    parts, at = [], 0
    for formula in formulas(chars):
        parts += [chars[at : formula.start], "x" * (formula.end - formula.start)]
        at = formula.end
    return "".join(parts) + chars[at:]


def without_markup(text: Text, markup: re.Pattern[str]) -> Text:
    """Blank each match outside the formulas; or, of a match with groups, only those."""
    parts, at = [], 0
    for match in markup.finditer(masked(text.chars)):
        for start, end in [span for span in match.regs[1:] if span[0] >= 0] or [match.span()]:
            parts += [text.chars[at:start], blank(text.chars[start:end])]
            at = end
    return Text("".join(parts) + text.chars[at:], text.runs)


def is_code(text: Text) -> bool:
    """A listing that has lost its fence, as in a page pasted from a browser."""
    lines = text.chars.strip().splitlines()
    return "$" not in text.chars and 3 * sum(bool(_CODE.match(line)) for line in lines) >= len(lines) > 0


def paragraphs(text: Text, stored: bool = False) -> Iterator[Passage]:
    at = 0
    for gap in [*_BREAK.finditer(masked(text.chars)), None]:
        piece = text.cut(at, gap.start() if gap else None)
        if piece.chars.strip():
            yield Passage("code" if is_code(piece) else "prose", piece, stored=stored)
        at = gap.end() if gap else 0
