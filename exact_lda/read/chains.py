"""Finding the chains `a = b = c`, and the lone numbers, in a stretch of text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from exact_lda.errors import LimitError
from exact_lda.read.grammar import Parser
from exact_lda.read.numerals import VULGAR_FRACTIONS, with_ascii_digits
from exact_lda.read.passages import formulas
from exact_lda.read.syntax import Node, unread
from exact_lda.read.text import Text
from exact_lda.read.tokens import Space, Token, is_naming, tokenize

FUNCTIONS = frozenset(
    ("det", "inv", "adj", "sqrt", "ln", "exp", "norm", "abs", "diag", "trace", "outer", "tr", "Tr", "log", "Det", "Adj")
) | {"np.linalg.inv", "J", "D", "R", "Delta", "cov", "Cov", "mean", "max", "min"}
_OPERATORS = ("+", "-", "*", "/", "^", "under", "±")
_PUNCTUATION = ("stop", ",", ";", ")")
_UNKNOWN_OPERATORS = frozenset("\\⊗⊙∘∑∏∂∇")
_WORTH_READING = re.compile(rf"[\d=≈{VULGAR_FRACTIONS}]|\\approx")
_SIZE = re.compile(r"\([1-9] ?[xX×] ?[1-9]\) ?=")
_DATE = re.compile(r"\b[0-9]+(?:st|nd|rd|th)\b|\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b|\b[0-9]+\.[0-9]+\.[0-9]+[0-9.]*")


class Chain(NamedTuple):
    links: tuple[Node, ...]
    relations: tuple[str, ...]
    """The sign before each link: `=` or `∝`, and nothing before a first link that continues no other chain."""
    start: int
    end: int
    tex: bool


def chains(text: Text, mark: str, lines_matter: bool) -> Iterator[Chain]:
    """A formula that is nested too deeply gives its numbers as `unread`."""
    if not _WORTH_READING.search(text.chars):
        return
    text = with_ascii_digits(text).without(_DATE)
    parser = Parser(text, _tidied(list(_tokens(text, mark, lines_matter))), FUNCTIONS, prose=True)
    while parser.at < len(parser.tokens):
        start, chain = parser.at, None
        if _is_prose(parser) or _is_exponent(parser) or _names_something(parser):
            parser.at += 1
            continue
        with suppress(LimitError):
            chain = _chain(parser)
        if chain:
            yield chain
            continue
        parser.at = max(parser.at, start + 1)
        if lost := [token for token in parser.tokens[start : parser.at] if token.number]:
            link = unread(*(token.number for token in lost if token.number))
            yield Chain((link,), ("",), lost[0].start, lost[-1].end, lost[0].tex)


def _tokens(text: Text, mark: str, lines_matter: bool) -> Iterator[Token]:
    at, size = 0, len(text.chars)
    for start, end, inside in [*formulas(text.chars), (size, size, (size, size))]:
        for token in tokenize(text, at, start, tex=False, mark=mark):
            is_wrap = token.space == Space.LINE and not lines_matter and token.kind in ("+", "*", "/")
            yield token._replace(space=Space.THIN) if is_wrap else token
        yield from tokenize(text, *inside, tex=True, mark=mark)
        at = end


def _tidied(tokens: list[Token]) -> list[Token]:
    """Without the alignment marks of displays, and without arrays that only lay formulas out."""
    layout = _layout_arrays(tokens)
    kept: list[Token] = []
    depth, space = 0, Space.NONE
    for at, token in enumerate(tokens):
        if at not in layout:
            depth = max(0, depth + (token.kind == "begin") - (token.kind == "end"))
        if at in layout or (depth == 0 and token.kind in ("&", "row")):
            space = max(space, Space.WIDE if token.kind == "&" else Space.LINE)
            continue
        if space:
            follows_operator = bool(kept) and kept[-1].kind in (*_OPERATORS, "relation")
            continues = token.kind in ("+", "*") or follows_operator or (space == Space.WIDE and token.kind == "-")
            token, space = token._replace(space=Space.NONE if continues else space), Space.NONE
        kept.append(token)
    return kept


def _layout_arrays(tokens: list[Token]) -> set[int]:
    layout: set[int] = set()
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if opened and token.kind in ("relation", "word", "begin") and tokens[opened[-1]].text[0] not in "bp":
            layout.add(opened[-1])
        if token.kind == "begin":
            opened.append(at)
        elif token.kind == "end" and opened and opened.pop() in layout:
            layout.add(at)
    return layout


def _is_prose(parser: Parser) -> bool:
    """A quick test for the tokens that start no formula."""
    kind = parser.peek().kind
    return kind in _PUNCTUATION or (kind == "word" and parser.peek(1).kind in ("word", *_PUNCTUATION))


def _is_exponent(parser: Parser) -> bool:
    """The 2 of `dx²` and the -1 of `spread^-1`, whose bases are only words."""
    before = parser.peek(-2 if parser.peek(-1).kind == "-" else -1)
    number = parser.peek(parser.peek().kind == "-").number
    return before.kind == "^" and number is not None and number.is_whole


def _names_something(parser: Parser) -> bool:
    """The 1 of `Class 1` and of `Eigenvalue 1 = …` is part of a name."""
    token, before, after = parser.peek(), parser.peek(-1), parser.peek(1)
    if not (token.number and token.number.is_whole and len(token.text) < 3) or after.kind in _OPERATORS:
        return False
    if before.kind != "word" or token.space == Space.LINE:
        return False
    return after.kind == "relation" or after.text in (":", "：") or is_naming(before.text)


def _chain(parser: Parser) -> Chain | None:
    start, first = parser.at, parser.peek()
    links: list[Node] = []
    relations: list[str] = []
    while True:
        relation = parser.take("relation")
        if links and not relation:
            break
        link = parser.attempt(parser.sum, back=1 if relation else 0)
        if link is None:
            break
        links.append(link)
        relations.append("" if not relation else "∝" if relation.text in ("∝", r"\propto") else "=")
    if not links:
        return None
    # A formula that was cut short on either side says less than its author wrote.
    if first.kind != "relation" and first.space < Space.WIDE and _is_midway(parser, start, len(links) > 1):
        links[0] = Node("unread", (links[0],))
    after = parser.peek()
    if after.space < Space.WIDE and _joins(after, after, ("(", "[", "{", "begin", "frac", "sqrt")):
        links[-1] = Node("unread", (links[-1],))
    return Chain(tuple(links), tuple(relations), first.start, parser.peek(-1).end, first.tex or parser.peek(-1).tex)


def _is_midway(parser: Parser, start: int, is_equation: bool) -> bool:
    """Whether the tokens before `start` are the unread beginning of the same formula."""
    earlier, first = parser.tokens[max(0, start - 5) : start], parser.tokens[start]
    if not earlier:
        return False
    before, kinds = earlier[-1], [token.kind for token in earlier]
    if before.kind in ("word", "name") and _SIZE.match(parser.text.chars, first.start):
        return True  # As in `determinant (2 × 2) = 55`.
    if before.kind == "-" and before.space < Space.WIDE and (is_equation or "relation" in kinds):
        return True
    is_possessive = kinds[-2:] == ["word", "T"] and earlier[-2].text.endswith("s")
    is_transposed = before.kind == "T" and before.text != "’" and not is_possessive
    is_raised = kinds[-2:] == ["^", "number"] or kinds[-3:] == ["^", "-", "number"]
    is_operator = before.text in _UNKNOWN_OPERATORS or (before.text == "." and before.space == Space.THIN)
    if is_equation and (is_transposed or is_raised or is_operator):
        return True
    return _joins(before, first, (")", "]", "}", "end", "sub"))


def _joins(neighbour: Token, right: Token, factors: tuple[str, ...]) -> bool:
    if neighbour.kind in _OPERATORS:
        return neighbour.tex or not right.space or neighbour.kind in ("+", "/", "*")
    return neighbour.kind in factors and neighbour.tex and right.tex
