"""What the shape of a formula says about its operands, whatever their digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from exact_lda.checker.binding.formulas import Trace
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.knowledge.known import Known, attempt, stacked
from exact_lda.checker.knowledge.likeness import Likeness, fits, is_slip, likeness, shown_floats
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.syntax import Node

Hints = dict[Printed, Known]
"""By the first number of a literal."""


class Term(NamedTuple):
    node: Node
    negated: bool


def terms(node: Node) -> list[Term]:
    parts = node.args if node.kind == "sum" else (node,)
    return [Term(part.args[0], True) if part.kind == "minus" else Term(part, False) for part in parts]


def aligned(node: Node, guide: Trace) -> Hints:
    """A substitution has the shape of the formula before it, with a number where that has a symbol or a product."""
    if literal := as_literal(node):
        return {literal.numbers[0]: guide.known.column} if fits(literal, guide.known) else {}
    if node.kind == "grid":
        return _paired([cell for row in node.args for cell in row.args], _cells(guide))
    if node.kind == guide.node.kind == "product" and len(node.args) + 1 == len(guide.parts):
        # The last two factors have been multiplied out.
        *leading, left, right = guide.parts
        last = attempt(lambda: Trace(guide.node, left.known * right.known, (left, right)))
        return _paired(node.args, [*leading, last]) if last else {}
    if node.kind == "sum" and guide.node.kind == "sum":
        signed = [_as_term(term, part) for term, part in zip(terms(node), guide.parts, strict=False)]
        return _paired([term.node for term in terms(node)], signed) if len(node.args) == len(guide.parts) else {}
    if (node.kind, node.text) == (guide.node.kind, guide.node.text):
        return _paired(
            node.args[: 1 if node.kind == "power" else None], guide.parts[: 1 if node.kind == "power" else None]
        )
    if node.is_call("T"):
        return aligned(node.args[0], guide._replace(known=guide.known.T))
    if node.kind == "sum" and guide.node.kind == "product":
        return _as_dot_product(node, guide)
    return {}


def _cells(guide: Trace) -> Sequence[Trace]:
    """Each entry of a matrix, as the sum or the dot product that gave it."""
    if guide.node.kind == "grid":
        return guide.parts
    entries, parts = guide.known.entries(), [part.known for part in guide.parts]
    if guide.node.kind == "product" and len(parts) == 2 and min(parts[0].shape) > 1 and not parts[1].is_scalar:
        left, right, size = parts[0].entries(), parts[1].entries(), parts[0].shape[1]
        count = len(right) // size
        rows = [Trace(guide.node, stacked(left[at : at + size])) for at in range(0, len(left), size)]
        columns = [Trace(guide.node, stacked(right[at::count])) for at in range(count)]
        return [Trace(guide.node, entry, pair) for entry, pair in zip(entries, product(rows, columns), strict=False)]
    if guide.node.kind == "sum" and all(len(part.floats) == len(entries) for part in parts):
        signed = [[_entry(part, at) for part in guide.parts] for at in range(len(entries))]
        return [Trace(guide.node, entry, tuple(terms)) for entry, terms in zip(entries, signed, strict=True)]
    return [Trace(Node("unread"), entry) for entry in entries]


def _entry(term: Trace, at: int) -> Trace:
    inner = (_entry(term.parts[0], at),) if term.node.kind == "minus" else ()
    return Trace(term.node if inner else Node("unread"), term.known.entry(at), inner)


def _as_term(term: Term, part: Trace) -> Trace:
    """The guide's term, with the sign that this one leaves to its number."""
    if term.negated == (part.node.kind == "minus"):
        return part.parts[0] if term.negated else part
    return Trace(Node("unread"), -part.known) if term.negated else Trace(Node("unread"), part.known)


def _paired(nodes: Sequence[Node], guides: Sequence[Trace]) -> Hints:
    if len(nodes) != len(guides):
        return {}
    return {
        number: known
        for node, guide in zip(nodes, guides, strict=True)
        for number, known in aligned(node, guide).items()
    }


def _as_dot_product(node: Node, guide: Trace) -> Hints:
    """`w^T x` written out as a sum of products, or of their values."""
    vectors = [part.known for part in guide.parts]
    if len(vectors) != 2 or not all(vector.is_vector and len(vector.floats) == len(node.args) for vector in vectors):
        return {}
    hints: Hints = {}
    for term, left, right in zip(terms(node), vectors[0].entries(), vectors[1].entries(), strict=True):
        numbers = term.node.numbers()
        values = [left * right] if term.node.number else [left, right]
        if len(numbers) == len(values):
            hints |= dict(zip(numbers, [-values[0] if term.negated else values[0], *values[1:]], strict=True))
    return hints


def _skeleton(node: Node) -> object:
    if literal := as_literal(node):
        return literal.shape
    return node.kind, node.text if node.kind == "call" else "", tuple(map(_skeleton, node.args))


def by_series(node: Node, memory: Memory) -> Hints:
    """In a sum of like terms, the operands in one place form a series: a class's points, or a vector's entries."""
    hints: Hints = {}
    for part in node.walk():
        alike = terms(part) if part.kind == "sum" and part.numbers() else []
        if not 1 < len(alike) <= 60 or len({_skeleton(term.node) for term in alike}) > 1:
            continue
        operands = [list(literals(term.node)) for term in alike]
        for place, column in enumerate(zip(*operands, strict=True)):
            signs = [term.negated and place == 0 and column[0].shape == (1, 1) for term in alike]
            hints |= _series_hints(column, signs, memory)
    return hints


def _signed_numbers(column: Sequence[Literal], signs: Sequence[bool]) -> list[Printed]:
    pairs = zip(column, signs, strict=True)
    return [n.signed(n.text, True, n.start) if sign else n for literal, sign in pairs for n in literal.numbers]


def _series_hints(column: Sequence[Literal], signs: Sequence[bool], memory: Memory) -> Hints:
    numbers = _signed_numbers(column, signs)
    options = list(_series(memory, len(column), column[0]))

    def fit(series: list[Known], rerun: bool) -> Likeness:
        shown = [value for known in series for value in shown_floats(known) or known.floats] if rerun else ()
        return likeness(numbers, [value for known in series for value in known.floats], shown)

    ranked = [(fit(series, False), series) for series in options]
    if memory.has_errors and all(found.inexact for found, _ in ranked):
        ranked = [(fit(series, True), series) for series in options]
    found, series = max(ranked, key=lambda pair: pair[0].evidence - pair[0].misses, default=(None, []))
    if not found or 2 * found.misses > len(numbers) or found.evidence < 1:
        return {}
    values = (value for known in series for value in known.floats)
    if found.misses and len(numbers) == 2 and not any(map(is_slip, numbers, values)):
        return {}  # One agreeing number is no series.
    return {
        literal.numbers[0]: -known if sign else known
        for literal, known, sign in zip(column, series, signs, strict=True)
    }


def _series(memory: Memory, length: int, like: Literal) -> Iterator[list[Known]]:
    main = memory.roles.main
    lists = [
        *main.points,
        *main.residuals,
        *main.outer_products,
        main.means,
        main.class_matrices,
        main.sizes,
        *main.between_terms,
    ]
    lists += [
        scores for projection in memory.roles.projections[:2] for scores in (*projection.scores, projection.means)
    ]
    for members in (members for members in lists if len(members) == length):
        if fits(like, members[0]):
            yield members
        elif like.shape == (1, 1):
            width = members[0].shape[1]
            places = (
                range(len(members[0].floats))
                if width == 1
                else (i * width + j for i, j in combinations_with_replacement(range(width), 2))
            )
            yield from ([member.entry(at) for member in members] for at in places)
    if like.shape == (1, 1):
        yield from _lines(memory, length)


def _lines(memory: Memory, length: int) -> Iterator[list[Known]]:
    """The entries of vectors, and the rows and columns of recent matrices."""
    main = memory.roles.main
    points = [x for members in main.points if len(members) <= 12 for x in members]
    for array in (
        *list(memory.arrays)[:16],
        *memory.roles.new_points[:3],
        *main.means,
        *main.gaps[:2],
        *main.within,
        *main.shifted,
        *points,
    ):
        height, width = array.shape
        if array.is_vector and height * width == length:
            yield array.entries()
        elif height == width == length:
            entries = array.entries()
            yield from (entries[at * width : (at + 1) * width] for at in range(height))
            yield from (entries[at::width] for at in range(width))
