"""Running a document's own formulas, with its symbols and its printed operands bound to quantities."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import islice, product
from operator import mul
from typing import NamedTuple

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.symbols import PointNames, Symbols
from exact_lda.checker.knowledge.known import Known, added, apply, assembled, attempt, stacked
from exact_lda.data.notation import of_symbol, with_dropped_subscripts
from exact_lda.errors import Undefined
from exact_lda.exact.printed import Printed
from exact_lda.model.operations import FUNCTIONS
from exact_lda.read.literal import as_literal
from exact_lda.read.syntax import Node, call

_MOST_READINGS = 24
_MOST_NODES = 1_500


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


class Formulas(Symbols):
    def __init__(self, memory: Memory, points: PointNames):
        super().__init__(memory, points, lambda node: [trace.known.column for trace in islice(self.traces(node), 4)])

    def respelled(self, node: Node) -> Node:
        """With `s_1^2` as one name where that has a meaning, and `D(x)` as a call where the document has defined D."""
        node = node if "S" in self._memory.symbols else with_dropped_subscripts(node)
        if node.number or node.kind == "name" or as_literal(node):
            return node
        args = tuple(map(self.respelled, node.args))
        if node.kind == "power" and args[0].kind == "name" and args[1].number and args[1].number.value == 2:
            square = f"{args[0].text}^2"
            if square in self._memory.symbols or (of_symbol(square) and not self._memory.symbols.get(args[0].text)):
                return Node("name", text=square)
        if (
            node.kind == "product"
            and len(args) == 2
            and args[0].kind == "name"
            and args[0].text in self._roles.functions
            and args[1].text != "x"
        ):
            return call(args[0].text, args[1])
        return node._replace(args=args)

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
            options.append(
                meanings[:12] if self.entries(name) and name not in self._memory.symbols else _distinct(meanings, 6)
            )
        # Entries of one vector change together.
        groups = [re.sub(r"_?[1-9]\*?$", "", name) if self.entries(name) else name for name in names]
        sizes = {group: len(option) for group, option in zip(groups, options, strict=True)}
        for ranks in islice(sorted(islice(product(*map(range, sizes.values())), 2_000), key=sum), _MOST_READINGS):
            rank = dict(zip(sizes, ranks, strict=True))
            yield Reading(
                {n: option[min(rank[g], len(option) - 1)] for n, g, option in zip(names, groups, options, strict=True)}
            )

    def traces(self, node: Node, turned: bool = False) -> Iterator[Trace]:
        for reading in self.readings(node):
            if trace := self.run(node, Reading(reading.names, turned), {}):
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
                if all(value.is_vector for value in values) and len({len(value.floats) for value in values}) == 1:
                    return stacked(values) if len(node.args) > 1 else stacked(values).T
                cells = iter(values)
                return assembled([[next(cells) for _ in row.args] for row in node.args])
        return self._called(node.text, values, reading)

    def _called(self, name: str, values: list[Known], reading: Reading) -> Known:
        argument = values[0] if len(values) == 1 else assembled([values])
        if name in self._roles.functions and (value := self._roles.applied(name, argument)):
            return value
        name = (
            {"tr": "trace", "log": "ln"}.get(name := name.lower().rpartition(".")[2], name) if len(name) > 1 else name
        )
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
