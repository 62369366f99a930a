"""One statement, taken apart into its names, its formulas, its substitutions and its value."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from exact_lda.checker.binding.formulas import Formulas, Trace
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.operands import Link
from exact_lda.checker.binding.wording import meanings_of
from exact_lda.checker.knowledge.likeness import fits
from exact_lda.data.notation import Meaning
from exact_lda.read.literal import as_literal, literals
from exact_lda.read.statements import Statement
from exact_lda.read.syntax import Node

_CONSTANTS = (0, 1, 2, 4)


def names_in(node: Node) -> list[str]:
    return [part.text for part in node.walk() if part.kind == "name"]


def _is_formula(link: Node) -> bool:
    """Symbols, with only such numbers as the 2 of a midpoint."""
    sizes = [abs(number.value) for number in link.numbers() if not number.places]
    is_plain = len(sizes) == len(link.numbers()) and all(size in _CONSTANTS or 1 / size in _CONSTANTS for size in sizes)
    return is_plain and bool(names_in(link)) and all(len(literal.numbers) == 1 for literal in literals(link))


def _name_of(link: Node) -> str:
    return link.text if link.kind == "name" else _name_of(link.args[0]) if link.is_call("T") else ""


class Claim:
    def __init__(
        self, statement: Statement, memory: Memory, formulas: Formulas, at_home: bool, meanings: Sequence[Meaning] = ()
    ):
        self.statement, self.memory, self.formulas, self.at_home = statement, memory, formulas, at_home
        self.links = [formulas.respelled(link) for link in statement.links]
        self.names = [name for link in self.links if (name := _name_of(link))]
        described = [meaning for name in self.names for meaning in memory.described.get(name, ())]
        self.meanings = (*map(self._weighed, meanings or meanings_of(statement)), *described)
        self.values = [literal for link in self.links if (literal := as_literal(link))]
        self.value = self.values[-1] if self.values else None
        self.worked = [link for link in self.links if not _name_of(link) and not as_literal(link)]
        """The links that compute something."""
        self.own_formulas = [link for link in self.worked if _is_formula(link)]
        self.substitutions = [link for link in self.worked if link.numbers() and link not in self.own_formulas]
        self._links: dict[tuple[Node, int], Link] = {}

    def _weighed(self, meaning: Meaning) -> Meaning:
        """`S_Z` is not surely a class's matrix if there is no class Z."""
        is_of_class = meaning.role in ("class_matrix", "mean") and meaning.subscript
        return (
            meaning._replace(firm=False)
            if is_of_class and self.memory.roles.class_of(meaning.subscript) is None
            else meaning
        )

    @property
    def is_definition(self) -> bool:
        return not self.values and not self.substitutions

    @property
    def is_condition(self) -> bool:
        """An equation to be solved, or a constraint such as `w^T S_W w = 1`. Its right side is no result."""
        if self.names or not self.value or not any(map(names_in, self.worked)):
            return False
        sizes = {number.value if number.is_whole else None for number in self.value.numbers}
        return sizes == {0} or (sizes == {1} and not self.substitutions)

    @property
    def in_math(self) -> bool:
        return self.statement.origin == "math" or len(self.links) > 1

    @cached_property
    def guides(self) -> list[Trace]:
        """Its formulas, run; or the one that its name was last defined by."""
        earlier = [self.memory.formulas[name] for name in self.names if name in self.memory.formulas]
        formulas = self.own_formulas or earlier
        traces = [trace for formula in formulas for trace in self.formulas.traces(formula)]
        if self.value and not any(fits(self.value, trace.known) for trace in traces):
            traces += [trace for formula in formulas for trace in self.formulas.traces(formula, turned=True)]
        return traces

    def link(self, node: Node, guides: Sequence[Trace] = ()) -> Link:
        key = (node, len(guides) and id(guides[0]))
        return self._links.setdefault(key, Link(node, self.memory, self.formulas, guides, self.at_home))

    def has_role(self, role: str) -> bool:
        return any(meaning.role == role for meaning in self.meanings)
