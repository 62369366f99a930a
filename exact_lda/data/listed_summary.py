"""A summary in a document: class means, with a matrix for each class or one for all, and perhaps the sizes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from exact_lda.data.listed_tables import class_label
from exact_lda.data.listing import Listing
from exact_lda.data.notation import Meaning, class_named, last_clause, of_symbol, of_words
from exact_lda.data.sample import Sample, default_features, natural_order
from exact_lda.data.table_matrix import table_lines, table_statement
from exact_lda.exact.linear import ldl_pivots
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Item, Statement, Table, statements_of
from exact_lda.read.syntax import Node

_ROLES = ("mean", "class_matrix", "within", "inverse", "between", "size")
_NEARBY = 8
_MOST_TABLED = 5
"""Classes. A longer table lists points."""
_COVARIANCE = re.compile(r"(?i)covar|kovar|pool|Sigma|协方差|^S(?:_[0-9p])?\b")


@dataclass
class _Given:
    position: int
    literals: dict[tuple[str, str], Literal] = field(default_factory=dict)
    is_covariance: bool = False

    def of(self, role: str) -> dict[str, Literal]:
        return {index: literal for (other, index), literal in self.literals.items() if other == role}


def summary_listings(items: Sequence[Item]) -> Iterator[Listing]:
    groups: list[_Given] = []
    for position, item in enumerate(items):
        whole = table_statement(item) if isinstance(item, Table) else None
        for statement in filter(None, (*statements_of([item]), whole)):
            for key, literal in _given(statement):
                earlier = groups[-1].literals.get(key) if groups else None
                is_other = earlier and key[0] == "mean" and _values(earlier) != _values(literal)
                if not groups or (is_other and len(groups[-1].literals) > 2):
                    groups.append(_Given(position))
                if all(role == "size" for role, _ in groups[-1].literals):
                    groups[-1].position = position
                groups[-1].literals.setdefault(key, literal)
                if key[0] in ("within", "class_matrix") and len(groups[-1].of("within")) <= 1:
                    words = statement.source + statement.lead[-80:]
                    groups[-1].is_covariance |= bool(_COVARIANCE.search(words)) and "scatter" not in words
    for group in groups:
        yield from _readings(group)
        if len(group.of("mean")) < 2:
            yield from _with_tabled_means(group, items)


def _with_tabled_means(given: _Given, items: Sequence[Item]) -> Iterator[Listing]:
    """Near the matrices, a table may have a line for each class: its mean, perhaps after or before its size."""
    width = next((literal.width for literal in given.literals.values() if literal.width > 1), 0)
    taken = {number for literal in given.literals.values() for number in literal.numbers}
    start = max(0, given.position - _NEARBY)
    for position, item in enumerate(items[start : given.position + _NEARBY] if width else (), start):
        for lines in table_lines(item) if isinstance(item, Table) else ():
            known = dict(given.literals)
            for text, line in lines.items():
                if not any(meaning.role in ("gap", "total") for meaning in of_words(text)):
                    known |= _class_line(class_label(text), line, width)
            fuller = _Given(min(position, given.position), known, given.is_covariance)
            if 1 < len(fuller.of("mean")) <= _MOST_TABLED and taken.isdisjoint(item.numbers):
                yield from (replace(listing, is_guess=True) for listing in _readings(fuller))


def _class_line(label: str, line: Literal, width: int) -> dict[tuple[str, str], Literal]:
    numbers = line.numbers
    if len(numbers) == width:
        return {("mean", label): line}
    for size, mean in ((numbers[:1], numbers[1:]), (numbers[-1:], numbers[:-1])) if len(numbers) == width + 1 else ():
        if _has_shape("size", label, Literal(size)):
            return {("size", label): Literal(size), ("mean", label): Literal(mean, width)}
        if 0 < size[0].value < 1 and size[0] is numbers[0]:  # Its prior.
            return {("mean", label): Literal(mean, width)}
    return {}


def _values(literal: Literal) -> list[object]:
    return [number.value for number in literal.numbers]


def _given(statement: Statement) -> Iterator[tuple[tuple[str, str], Literal]]:
    """Names that are simply stated to have a value: `n_1 = n_2 = 20`."""
    *names, last = statement.links
    if (normal := _normal(last)) and (label := class_named(statement.lead)):
        yield from zip((("mean", label), ("class_matrix", label)), normal, strict=True)
    if not (literal := as_literal(last)):
        return
    clause = last_clause(statement.lead)
    spellings = [of_symbol(link.text) for link in names if link.kind == "name"] if names else [of_words(clause)]
    if (
        len(names) == 1
        and names[0].kind == "power"
        and any(m.role == "within" for m in of_symbol(names[0].args[0].text))
    ):
        spellings = [(Meaning("inverse"),)]
    elif len(spellings) < len(names):
        return
    for meanings in spellings:
        is_square = literal.height == literal.width > 1 and (bool(names) or _is_scatter(literal, literal.width))
        for meaning in meanings or [Meaning("within")] * is_square:
            index = (meaning.subscript if names else class_named(clause) or "") * (meaning.role not in _ROLES[2:5])
            if meaning.role in _ROLES and _has_shape(meaning.role, index, literal):
                yield (meaning.role, index), literal
                if meaning.role != "between":  # S_B may be class B's.
                    break


def _normal(node: Node) -> list[Literal]:
    """The mean and the covariance of `N(mean, covariance)`."""
    parts = list(literals(node)) if node.kind == "product" and node.args[0].text == "N" else []
    return parts if len(parts) == 2 and parts[0].is_vector and parts[1].width > 1 else []


def _has_shape(role: str, index: str, literal: Literal) -> bool:
    if role == "size":
        return literal.shape == (1, 1) and literal.numbers[0].is_whole and 1 < literal.numbers[0].value < 10**9
    if role == "mean":
        return literal.is_vector and bool(index)
    return literal.height == literal.width > 1 and bool(index) == (role == "class_matrix")


def _matrix(literal: Literal) -> Matrix:
    return Matrix(literal.height, literal.width, (number.value for number in literal.numbers))


def _is_scatter(literal: Literal, width: int) -> bool:
    matrix = _matrix(literal)
    return matrix.shape == (width, width) and matrix.equals(matrix.T) and ldl_pivots(matrix) is not None


def _readings(given: _Given) -> Iterator[Listing]:
    means, own = given.of("mean"), given.of("class_matrix")
    shared = given.of("within").get("") or given.of("inverse").get("")
    between = given.of("between").get("") if len(means) < 2 else None
    labels = sorted(means, key=natural_order) if not between else ["1", "2"]
    matrices = [own[label] for label in labels] if labels and own.keys() >= set(labels) else [shared] if shared else []
    inputs = [*matrices, between] if between else [*(means[label] for label in labels), *matrices]
    if len(labels) < 2 or not matrices or len({literal.height for literal in inputs}) > 1:
        return
    width = inputs[0].height
    if not all(_is_scatter(literal, width) for literal in inputs if not literal.is_vector):
        return
    values = [_matrix(literal) for literal in matrices]
    if matrices[0] is given.of("inverse").get(""):
        if values[0].det() == 0:
            return
        values = [values[0].inverse()]
    counts = [given.of("size").get(label) for label in labels]
    sizes = tuple(int(count.numbers[0].value.p) for count in counts if count) if all(counts) else None
    numbers = [number for literal in (*inputs, *filter(None, counts)) for number in literal.numbers]
    for factors in _factors(sizes, len(values), given.is_covariance):
        scatters = [value * factor for value, factor in zip(values, factors, strict=True)]
        sample = Sample(
            default_features(width),
            tuple(labels),
            matrix_sum(scatters),
            sizes,
            None if between else tuple(_matrix(means[label]) for label in labels),
            scatters if len(scatters) > 1 else None,
            between=_matrix(between) if between else None,
        )
        kind = "scatter" if set(factors) == {1} else "covariance"
        yield Listing(
            given.position,
            f"a summary, with its matrices as {kind}",
            tuple(means) or sample.classes,
            {},
            sample,
            numbers,
        )


def _factors(sizes: tuple[int, ...] | None, count: int, is_covariance: bool) -> list[list[int]]:
    """What the given matrices may have been divided by, likeliest first."""
    raw = [1] * count
    if not sizes:
        return [raw]
    unbiased = [size - 1 for size in sizes] if count > 1 else [sum(sizes) - len(sizes)]
    biased = list(sizes) if count > 1 else [sum(sizes)]
    return [unbiased, raw, biased] if is_covariance else [raw, unbiased, biased]
