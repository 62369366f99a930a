"""A model as a report sees it: its symbols, its convention, and how much of it fits on a page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exact_lda.data.sample import default_features
from exact_lda.data.wording import shortened
from exact_lda.errors import InputError, Undefined
from exact_lda.exact.digits import read_number
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Scalar
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.model.operations import as_scalar
from exact_lda.report.blocks import Block, Table, quoted
from exact_lda.report.formulas import cell, display
from exact_lda.report.numerals import Numerals
from exact_lda.report.options import Options

MOST_COLUMNS = 6
"""Of a matrix that is written out; and of vectors or matrices that are shown together."""
MOST_ROWS = 40
_MOST_DIGITS = 30
BY_HAND = 4
"""Up to this many features, the arithmetic is written out."""
FEATURE = "Feature"
"""The first heading of a table that has a row for each feature."""

Derivation = tuple[Sequence[str], Matrix]
"""The links of a chain, of which the first is a name, and the value that ends it."""


@dataclass(frozen=True)
class Problem:
    posed: Model
    options: Options

    def __post_init__(self) -> None:
        if not 0 <= self.options.digits <= _MOST_DIGITS:
            raise InputError(f"a report has room for 0 to {_MOST_DIGITS} decimal places; `solve` prints more")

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
        unridged = self.by_convention("within") - Matrix.identity(self.posed.d) * self.posed.ridge
        return replace(self.posed, sample=replace(self.posed.sample, within=unridged))

    def by_convention(self, name: str) -> Matrix:
        """A matrix that the convention defines, such as `within` or `scalings`."""
        try:
            return self.evaluator.matrix(name)
        except Undefined as error:
            raise Undefined(f"the convention does not apply to this data: {error}") from None

    def ask(self, name: str, *vectors: Matrix) -> Scalar:
        """A number that the quantity language names, such as `score` or `threshold`."""
        return as_scalar(Evaluator(self.model).call(name, vectors))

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
    def has_named_features(self) -> bool:
        return self.model.sample.features != default_features(self.model.d)

    @property
    def lists_points(self) -> bool:
        model = self.model
        return model.sample.points is not None and model.n <= MOST_ROWS and self.is_narrow and model.C <= MOST_COLUMNS

    @property
    def omits_points(self) -> bool:
        return self.model.sample.points is not None and not self.lists_points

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
            if formulas := [links[:2] for links, _ in shown if links[1:] and "bmatrix" not in links[1]]:
                yield display(*formulas)
            yield from self._by_feature([(links[0], value) for links, value in shown])
        else:
            yield from (display([*links, *self._ending(value, decimals)]) for links, value in shown)
        yield from left_out(len(derivations), len(shown), "of these")

    def _ending(self, value: Matrix, decimals: bool) -> list[str]:
        """Nobody redoes a long table's sums by hand, so there a matrix of fractions gives way to its decimals."""
        links = self.write.result(value)
        if self.omits_points and not self.options.fractions:
            return links[-1:]
        return links if decimals else links[:1]

    def _by_feature(self, named: Sequence[tuple[str, Matrix]]) -> Iterator[Block]:
        """A matrix is represented by its diagonal."""
        rows = range(min(self.model.d, MOST_ROWS))
        header = [f"${name}$" if value.width == 1 else rf"$\operatorname{{diag}}({name})$" for name, value in named]
        columns = [[value[j] if value.width == 1 else value[j, j] for j in rows] for _, value in named]
        names = [f"${symbol}$" for symbol in self.entries("x")]
        if self.has_named_features:
            names = [
                f"{symbol} {as_name(name)}" for symbol, name in zip(names, self.model.sample.features, strict=True)
            ]
        cells = [[names[j], *(cell(self.write.rounded(column[j])) for column in columns)] for j in rows]
        yield Table([FEATURE, *header], cells)
        yield from left_out(self.model.d, len(rows), "features")


def as_name(label: str) -> str:
    return quoted(shortened(label))


def subscript(letter: str, index: object) -> str:
    return f"{letter}_{index}" if len(str(index)) == 1 else f"{letter}_{{{index}}}"


def left_out(count: int, shown: int, noun: str) -> Iterator[str]:
    if shown < count:
        yield f"Only the first {shown} {noun} are shown, out of {count}."


def in_words(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
