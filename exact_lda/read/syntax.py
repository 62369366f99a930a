"""The tree of a formula."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from exact_lda.exact.printed import Printed

Kind = Literal[
    "number", "name", "label", "call", "index", "grid", "row", "sum", "minus", "product", "over", "power", "unread"
]


class Node(NamedTuple):
    """A `grid` holds rows of cells. A `sum` holds terms, with `minus` around each that is subtracted.

    A name's text is its accent, base, subscript and star: `bar x_1`, `S_W`, `w*`. Transposition, bars and
    roots are calls: `T`, `abs`, `norm`, `sqrt`. An `unread` node is one whose meaning is not known.
    """

    kind: Kind
    args: tuple[Node, ...] = ()
    text: str = ""
    number: Printed | None = None

    def walk(self) -> Iterator[Node]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.args)

    def numbers(self) -> list[Printed]:
        """In reading order. An exponent is notation, and is left out unless it has decimals."""
        if self.number:
            return [self.number]
        if self.kind == "power":
            return self.args[0].numbers() + [number for number in self.args[1].numbers() if number.places]
        return [number for arg in self.args for number in arg.numbers()]

    def is_call(self, name: str) -> bool:
        return self.kind == "call" and self.text == name


def unread(*numbers: Printed) -> Node:
    """Numbers that are taken out of their formula, or that have no value."""
    return Node("unread", tuple(Node("number", number=number) for number in numbers))


def call(name: str, *args: Node) -> Node:
    return Node("call", args, name)


def grid(rows: list[list[Node]], brackets: str = "") -> Node:
    return Node("grid", tuple(Node("row", tuple(row)) for row in rows), brackets)
