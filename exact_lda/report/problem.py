"""A model as a report sees it: its symbols, its convention, and how much of it fits on a page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exact_lda.errors import InputError
from exact_lda.exact.digits import read_number
from exact_lda.exact.matrix import Matrix
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.report.blocks import Block, Table
from exact_lda.report.formulas import cell, display
from exact_lda.report.numerals import Numerals
from exact_lda.report.options import Options

MOST_COLUMNS = 6
"""Of a matrix that is written out; and of vectors or matrices that are shown together."""
MOST_ROWS = 40
BY_HAND = 4
"""Up to this many features, the arithmetic is written out."""

Derivation = tuple[Sequence[str], Matrix]
"""The links of a chain, of which the first is a name, and the value that ends it."""


@dataclass(frozen=True)
class Problem:
    posed: Model
    options: Options

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.posed)

    @property
    def is_of_program(self) -> bool:
        """A program's convention rescales the results. A book's changes the matrix that they are worked from."""
        return self.posed.convention.scale != "unit"

    @property
    def within(self) -> str:
        """What the report calls S_W, as a key of `conventions.WITHIN`."""
        return "raw" if self.is_of_program else self.posed.convention.within

    @cached_property
    def model(self) -> Model:
        """The posed model, with the convention's within matrix as its S_W."""
        if self.within == "raw":
            return self.posed
        unridged = self.evaluator.matrix("within") - Matrix.identity(self.posed.d) * self.posed.ridge
        return replace(self.posed, sample=replace(self.posed.sample, within=unridged))

    @cached_property
    def write(self) -> Numerals:
        return Numerals(self.options.digits, self.options.fractions)

    # Symbols

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The labels, if all are capitals or all are digits; else 1, 2, …. A class W would make S_W ambiguous."""
        labels = self.model.classes
        are_symbols = any(all(re.fullmatch(kind, label) for label in labels) for kind in ("[A-VX-Z]", "[0-9]"))
        return labels if are_symbols else tuple(str(c + 1) for c in range(len(labels)))

    def of_class(self, letter: str, c: int) -> str:
        return subscript(letter, self.symbols[c])

    def of_point(self, letter: str, c: int, i: int) -> str:
        return subscript(letter, f"{self.symbols[c]}{'' if self.symbols[c].isalpha() else ','}{i + 1}")

    def point_name(self, c: int, i: int) -> str:
        return f"{self.symbols[c]}{i + 1}" if self.symbols[c].isalpha() else f"${self.of_point('x', c, i)}$"

    def entries(self, letter: str) -> list[str]:
        return [subscript(letter, j + 1) for j in range(self.model.d)]

    # What there is to show

    @property
    def is_pair(self) -> bool:
        return self.model.C == 2

    @property
    def is_narrow(self) -> bool:
        return self.model.d <= MOST_COLUMNS

    @property
    def lists_points(self) -> bool:
        model = self.model
        return model.sample.points is not None and model.n <= MOST_ROWS and self.is_narrow and model.C <= MOST_COLUMNS

    @property
    def has_between(self) -> bool:
        return bool(self.model.sample.sizes or self.model.sample.between)

    @property
    def has_direction(self) -> bool:
        return self.model.status != "no-direction" and (self.is_pair or self.has_between)

    @property
    def directions(self) -> tuple[Matrix, ...]:
        return () if not self.has_direction else (self.model.v,) if self.is_pair else self.model.directions

    def places(self) -> Iterator[tuple[int, int, Matrix]]:
        """Each point after its class and its row."""
        for c, size in enumerate(self.model.sizes):
            yield from ((c, i, self.model.points(c).row(i)) for i in range(size))

    @cached_property
    def new_points(self) -> list[Matrix]:
        return [self._vector(text, "point") for text in self.options.points]

    @cached_property
    def own_directions(self) -> list[Matrix]:
        return [self._vector(text, "direction") for text in self.options.directions]

    def _vector(self, text: str, noun: str) -> Matrix:
        cells = text.strip("[]() ").split(",")
        if len(cells) != self.model.d:
            raise InputError(f"the {noun} {text[:40]!r} needs one number for each feature: {self.model.d} in all")
        return Matrix.vector(map(read_number, cells))

    # Values of any size

    def derived(self, derivations: Sequence[Derivation], decimals: bool = False) -> Iterator[Block]:
        """Vectors or d×d matrices: as chains if they fit, else as the columns of a table."""
        shown = derivations[:MOST_COLUMNS]
        if not self.is_narrow:
            yield from self._by_feature([(links[0], value) for links, value in shown])
        else:
            for links, value in shown:
                yield display([*links, *(self.write.result(value) if decimals else [self.write.matrix(value)])])
        yield from left_out(len(derivations), len(shown), "of these")

    def _by_feature(self, named: Sequence[tuple[str, Matrix]]) -> Iterator[Block]:
        """A matrix is represented by its diagonal."""
        rows = range(min(self.model.d, MOST_ROWS))
        header = [f"${name}$" if value.width == 1 else f"$({name})_{{jj}}$" for name, value in named]
        columns = [[value[j] if value.width == 1 else value[j, j] for j in rows] for _, value in named]
        names = self.entries("x")
        cells = [[f"${names[j]}$", *(cell(self.write.rounded(column[j])) for column in columns)] for j in rows]
        yield Table(["Feature", *header], cells)
        yield from left_out(self.model.d, len(rows), "features")


def subscript(letter: str, index: object) -> str:
    return f"{letter}_{index}" if len(str(index)) == 1 else f"{letter}_{{{index}}}"


def left_out(count: int, shown: int, noun: str) -> Iterator[str]:
    if shown < count:
        yield f"Only the first {shown} {noun} are shown, out of {count}."


def in_words(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
