"""Running a document's own formulas, with its symbols and its printed operands bound to quantities."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import islice, product
from operator import mul
from typing import NamedTuple

from exact_lda.check.known import Known, added, apply, assembled, attempt
from exact_lda.check.memory import Memory
from exact_lda.data.notation import Meaning, of_symbol
from exact_lda.errors import Undefined
from exact_lda.exact.printed import Printed
from exact_lda.model.operations import FUNCTIONS
from exact_lda.read.literal import as_literal
from exact_lda.read.syntax import Node

_MOST_READINGS = 24
_MOST_NODES = 1_500
_STEADY_ROLES = {"mean", "grand_mean", "class_matrix", "within", "between", "inverse", "size", "count", "eigenvalue"}
_BY_CLASS = {"mean", "class_matrix", "size", "projected_mean", "class_spread"}


class Trace(NamedTuple):
    """A formula with the value of each of its parts."""

    node: Node
    known: Known
    parts: tuple[Trace, ...] = ()


@dataclass(frozen=True)
class Reading:
    """One meaning for each symbol of a formula."""

    names: Mapping[str, Known]
    turned: bool = False
    """Whether the author's rows are our columns."""


class Formulas:
    def __init__(self, memory: Memory, points: Mapping[str, list[tuple[int, int]]]):
        self._memory, self._roles, self._points = memory, memory.roles, points
        self._expanding: set[str] = set()

    def meanings(self, name: str) -> list[Known]:
        """What a symbol may stand for: as the document defined it, and then as it is usually meant."""
        found = [*self._memory.symbols.get(name, ()), *self.particulars(name)]
        for meaning in of_symbol(name):
            if self._applies(meaning):
                found += self._roles.candidates(meaning)
        if re.fullmatch(r"I(?:_\w)?", name):
            found += self._roles.source.each("I")
        return [Known.given(1), Known.given(-1)] if name == "±" else found

    def particulars(self, name: str) -> list[Known]:
        """The meanings that come from this document alone: an earlier formula, a point's name, a vector's entry."""
        return [*self._by_formula(name), *self._as_point(name), *self._as_entry(name)]

    def _applies(self, meaning: Meaning) -> bool:
        """`S_i` is no class in particular."""
        return meaning.role not in _BY_CLASS or self._roles.class_of(meaning.index) is not None

    def is_steady(self, name: str) -> bool:
        """Whether a symbol has one meaning. Directions change scale, and `x` is any point."""
        roles = [meaning.role for meaning in of_symbol(name)]
        if name in self._memory.symbols:
            return len(self._memory.symbols[name]) == 1 or bool(roles and roles[0] in _STEADY_ROLES)
        return bool(roles) and roles[0] in _STEADY_ROLES - {"eigenvalue", "grand_mean", "count"}

    def _by_formula(self, name: str) -> list[Known]:
        if name not in self._memory.formulas or name in self._expanding or len(self._expanding) > 2:
            return []
        self._expanding.add(name)
        try:
            return [trace.known.column for trace in islice(self.traces(self._memory.formulas[name], {}), 4)]
        finally:
            self._expanding.remove(name)

    def _as_point(self, name: str) -> list[Known]:
        match = re.fullmatch(r"([xXr])(?:_(.+))?", name)
        key = re.sub("[_,]", "", match[2] or "") if match else ""
        main = self._roles.main
        rows = main.residuals if match and match[1] == "r" else main.points
        places = self._points.get(name.replace("_", "")) or self._points.get(key, [])
        known = [rows[c][i] for c, i in places if rows]
        return known + self._roles.new_points[:3] if match and match[1] != "r" and not known else known

    def _as_entry(self, name: str) -> list[Known]:
        """`w_2` of `w`."""
        match = re.fullmatch(r"((?:hat )?[A-Za-z]+?)_?([1-9])(\*?)", name)
        if not match or match[1] in ("x", "X", "S", "lambda", "mu", "m", "n", "N"):
            return []
        vectors = [*self._memory.symbols.get(match[1] + "*", ()), *self.meanings(match[1])]
        at = int(match[2]) - 1
        return [vector.entry(at) for vector in vectors if vector.is_vector and at < len(vector.floats) <= self._roles.source.model.d]

    def readings(self, node: Node) -> Iterator[Reading]:
        """The likeliest first. There are none if a symbol has no meaning."""
        nodes = list(islice(node.walk(), _MOST_NODES + 1))
        names = list(dict.fromkeys(part.text for part in nodes if part.kind == "name" or part.is_call("±")))
        if len(nodes) > _MOST_NODES or len(names) > 12 or any(part.kind in ("unread", "label") for part in nodes):
            return
        options = []
        for name in names:
            if not (meanings := self.meanings(name)):
                return
            options.append(_distinct(meanings, 2 if self.is_steady(name) else 6))
        # Entries of one vector change together, so equal ranks come first.
        level = (tuple(min(rank, len(option) - 1) for option in options) for rank in range(6))
        ranks = islice(product(*(range(len(option)) for option in options)), 2_000)
        for choice in islice(dict.fromkeys([*level, *sorted(ranks, key=sum)]), _MOST_READINGS):
            yield Reading({name: option[rank] for name, option, rank in zip(names, options, choice, strict=True)})

    def traces(self, node: Node, operands: Mapping[Printed, Known], turned: bool = False) -> Iterator[Trace]:
        for reading in self.readings(node):
            if trace := self.run(node, Reading(reading.names, turned), operands):
                yield trace

    def run(self, node: Node, reading: Reading, operands: Mapping[Printed, Known]) -> Trace | None:
        """`operands` are by the first number of a literal. One that is not there stands for itself."""
        return attempt(lambda: self._trace(node, reading, operands))

    def _trace(self, node: Node, reading: Reading, operands: Mapping[Printed, Known]) -> Trace:
        if literal := as_literal(node):
            known = (operands.get(literal.numbers[0]) or Known.given(literal.value)).column
            return Trace(node, known.T if literal.is_vector and literal.is_row != reading.turned else known)
        if node.kind == "name":
            known = reading.names[node.text]
            return Trace(node, known.T if reading.turned and known.is_vector else known)
        args = [cell for row in node.args for cell in row.args] if node.kind == "grid" else node.args
        parts = tuple(self._trace(arg, reading, operands) for arg in args)
        return Trace(node, self._combined(node, [part.known for part in parts], reading), parts)

    def _combined(self, node: Node, values: list[Known], reading: Reading) -> Known:
        match node.kind:
            case "sum":
                return added(values)
            case "minus":
                return -values[0]
            case "product":
                return reduce(mul, values)
            case "over":
                return values[0] / values[1]
            case "power":
                return values[0] ** values[1]
            case "grid":
                cells = iter(values)
                return assembled([[next(cells) for _ in row.args] for row in node.args])
        return self._called(node.text, values, reading)

    def _called(self, name: str, values: list[Known], reading: Reading) -> Known:
        argument = values[0] if len(values) == 1 else assembled([values])
        name = {"tr": "trace", "log": "ln"}.get(name := name.lower().rpartition(".")[2], name) if len(name) > 1 else name
        if name == "±":
            return reading.names[name] * argument
        if name == "T":
            return argument.T
        if name == "abs" and not argument.is_scalar:
            name = "norm" if argument.is_vector else "det"
        if name in ("J", "R", "D", "delta") and argument.column.shape == (self._roles.source.model.d, 1):
            projection = self._roles.projection(argument)
            found = {"D": projection.spreads, "delta": projection.gaps}.get(name, projection.criteria)
            if found:
                return found[-1] if name == "R" or (name == "J" and self._has_own_between) else found[0]
        if name not in FUNCTIONS:
            raise Undefined(f"{name} is not a function")
        return apply(name, argument)

    @property
    def _has_own_between(self) -> bool:
        return any(between.quantity in self._roles.source.printed for between in self._roles.main.between)


def _distinct(knowns: list[Known], most: int) -> list[Known]:
    kept: list[Known] = []
    for known in knowns:
        if all(known.floats != other.floats for other in kept):
            kept.append(known)
            if len(kept) == most:
                break
    return kept
