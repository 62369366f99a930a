"""Chains `name = formula = substitution = value`, with honest relations and lines that fit the page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from exact_lda.report.blocks import Display
from exact_lda.report.numerals import ROUNDED

LINE = 76
"""The width of a line, in digits."""
BETWEEN = r"S_{\mathrm{between}}"

_SCRIPT = re.compile(r"(?:[_^]|\\(?:mathrm|operatorname|text|sqrt))\{([^{}]*)\}")
_FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")
_MATRIX = re.compile(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}")


def display(*chains: Sequence[str]) -> Display:
    """One chain under another, aligned on the first relation of each."""
    return Display([line for chain in chains for line in _lines(chain)])


def inline(*chain: str) -> str:
    return f"${' '.join(_pieces(chain))}$"


def cell(tex: str) -> str:
    """A value that stands alone in a table."""
    return rf"$\approx {tex.replace(ROUNDED, '')}$" if ROUNDED in tex else f"${tex}$"


def _pieces(chain: Sequence[str]) -> list[str]:
    """The first link, then each later one after its relation.

    A middle link is left out if it is too wide, or if it is rounded: a reader who computed with it would get other
    digits than the next link shows.
    """
    first, *middle, last = chain
    middle = [link for link in middle if ROUNDED not in link and width(first + "=" + link) <= LINE]
    pairs = pairwise([first, *dict.fromkeys([*middle, last])])
    later = [(r"\approx " if ROUNDED in before + link else "= ") + link for before, link in pairs]
    return [piece.replace(ROUNDED, "") for piece in (first, *later)]


def _lines(chain: Sequence[str]) -> list[tuple[str, str]]:
    first, *later = _pieces(chain)
    sides = later[:1]
    for piece in later[1:]:
        sides += [f"{sides.pop()} {piece}" if width(first + sides[-1] + piece) <= LINE else piece]
    return [(first, sides[0]), *(("", side) for side in sides[1:])]


def width(tex: str) -> int:
    """Roughly how many digits wide a formula is set."""
    while _SCRIPT.search(tex):
        tex = _SCRIPT.sub(r"\1", tex)
    while _FRACTION.search(tex):
        tex = _FRACTION.sub(lambda match: "0" * (1 + max(map(width, match.groups()))), tex)
    tex = _MATRIX.sub(lambda match: "0" * _matrix_width(match[1]), tex)
    tex = re.sub(r"\\approx|[=+-]", "00,", re.sub(r"\\(?!approx)[A-Za-z]+", "0,", tex))
    return round(sum(0.5 if char in ".,()" else 1.2 if char.isalpha() else char not in " &_^{}≈" for char in tex))


def _matrix_width(body: str) -> int:
    columns = zip(*(row.split("&") for row in body.split(r"\\")), strict=True)
    return 1 + sum(2 + max(map(width, column)) for column in columns)
