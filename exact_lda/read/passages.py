"""What every file format is reduced to: passages and tables of located text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal, NamedTuple, TypeAlias

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.read.text import Text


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
    r"\s*+(?:import [\w.]+(?: as \w+|, .*)?\s*$|from \S+ import|def \w+\(|#include|(?:library|print|cat|disp)\("
    r"|(?:for|if|while) ?\(.*[){;]\s*$|[\w.]++ *<-|(?:[\w, ]++[-+*/]?= *)?(?:np|pd|plt)\.\w"
    r"|(?:double|int|const|return|throw|using|struct|std::).*[;{]\s*$)"
)
_RESULT = re.compile(r"(?=.*[0-9]\.[0-9])[^=(){};,#]*")
_LIST_NAME = re.compile(r"[A-Za-z`][A-Za-z0-9.`-]++ *\n")
_BREAK = re.compile(r"\n[ \t]*\n")


def refuse_excess(chars: str) -> None:
    """A quick test of size, made before the slow work."""
    if len(chars) > limits.DOCUMENT_TEXT:
        raise LimitError(f"the document has more than {limits.DOCUMENT_TEXT:,} characters of text")
    numbers = re.finditer(r"[0-9][0-9.]*", chars) if len(chars) > limits.DOCUMENT_NUMBERS else ()
    if any(islice(numbers, limits.DOCUMENT_NUMBERS, None)):
        raise LimitError(f"the document has more than {limits.DOCUMENT_NUMBERS:,} numbers")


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
    """Two dollar signs in one paragraph that are not two prices, nor two names in R's print of a list."""
    if chars.endswith(("## $", "#> $", "\n$"), 0, start) and _LIST_NAME.match(chars, start):
        return False
    is_price = chars[start].isdigit() and (chars[end + 1 : end + 2].isdigit() or chars[end - 1] == "\\")
    return not is_price and not _BREAK.search(chars, start, end)


def masked(chars: str) -> str:
    """With each formula overwritten by letters that no command's name has, so that no markup is found in one."""
    parts, at = [], 0
    for formula in formulas(chars):
        parts += [chars[at : formula.start], "é" * (formula.end - formula.start)]
        at = formula.end
    return "".join(parts) + chars[at:]


def without_markup(text: Text, markup: re.Pattern[str]) -> Text:
    """Blank each match outside the formulas; or, of a match with groups, only those."""
    matches = markup.finditer(masked(text.chars))
    return text.blanked(span for match in matches for span in _group_spans(match) or [match.span()])


def _group_spans(match: re.Match[str]) -> list[tuple[int, int]]:
    return [span for span in match.regs[1:] if span[0] >= 0]


def with_header(rows: list[list[Text]], stored: bool = False) -> Layout:
    """The first row is the header unless it holds results."""
    has_results = any(re.search(r"[0-9][.,][0-9]", masked(cell.chars)) for cell in rows[0])
    is_numeric = any(re.fullmatch(r"[\s$]*[-−]?[0-9]+(\.[0-9]+)?[\s$]*", cell.chars) for cell in rows[0][1:])
    is_headless = has_results or is_numeric or len(rows) == 1
    return Layout([], rows, stored) if is_headless else Layout(rows[0], rows[1:], stored)


def _is_code(chars: str) -> bool:
    lines = chars.strip().splitlines()
    closer = "}" if ";" in chars else None
    signs = sum(bool(_CODE.match(line)) or line.strip() == closer for line in lines)
    return "$" not in chars and 3 * signs >= len(lines) > 0


def with_code_apart(passage: Passage) -> Iterator[Passage]:
    """Code may have lost its fence, as in a page pasted from a browser. A line of results in it stays text."""
    if not _is_code(passage.text.chars):
        yield passage
        return
    for is_result, lines in groupby(passage.text.lines(), lambda line: bool(_RESULT.fullmatch(line.chars))):
        yield Passage(passage.kind if is_result else "code", Text.join(lines), stored=passage.stored)


def paragraphs(text: Text, stored: bool = False) -> Iterator[Passage]:
    at = 0
    for gap in [*_BREAK.finditer(masked(text.chars)), None]:
        piece = text.cut(at, gap.start() if gap else None)
        if piece.chars.strip():
            yield from with_code_apart(Passage("prose", piece, stored=stored))
        at = gap.end() if gap else 0
