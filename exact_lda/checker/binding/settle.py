"""Settling an example's setting from its numbers, once, before any of them is judged."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from exact_lda.checker.binding.wording import meanings_of
from exact_lda.checker.knowledge.catalogue import Catalogue, Source
from exact_lda.checker.knowledge.known import Known
from exact_lda.checker.knowledge.likeness import best
from exact_lda.checker.knowledge.setting import CHOICES, Setting
from exact_lda.data.table_matrix import table_lines, table_statement
from exact_lda.exact.digits import terminating
from exact_lda.model.model import Model
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Item, Statement, Table


class Result(NamedTuple):
    """The value that a statement ends on."""

    literal: Literal
    roles: frozenset[str]
    indices: tuple[str, ...]


def results(items: Sequence[Item]) -> list[Result]:
    found = []
    for item in items:
        statement = table_statement(item) if isinstance(item, Table) else item
        if statement and (literal := as_literal(statement.links[-1])):
            meanings = meanings_of(statement)
            indices = tuple(meaning.subscript for meaning in meanings if meaning.role == "mean" and meaning.subscript)
            found.append(Result(literal, frozenset(meaning.role for meaning in meanings), indices))
    return found


def with_table_lines(items: Sequence[Item]) -> list[Result]:
    """The results, and then each row and column of the first small tables, which may be a result too."""
    tables = [table_lines(item) for item in items if isinstance(item, Table)][:8]
    lines = (line for table in tables for side in table for line in side.values())
    return [*results(items), *(Result(line, frozenset(), ()) for line in lines)]


def _signed(knowns: Sequence[Known]) -> list[Known]:
    return [*knowns, *(-known for known in knowns)]


_Witness = tuple[str, Callable[[Catalogue], Sequence[Known]]]
_DOWNSTREAM: list[_Witness] = [
    ("direction", lambda c: c.weights),
    ("criterion", lambda c: [*c.criterion, *c.eigenvalues[:1]]),
    ("eigenvalue", lambda c: c.eigenvalues),
    ("determinant", lambda c: c.determinant),
]
# For each choice, the roles that show it. Later lists are asked only where earlier ones are silent.
_WITNESSES: dict[str, list[list[_Witness]]] = {
    "standardised": [
        [("mean", lambda c: c.means), ("within", lambda c: c.within)],
        [("direction", lambda c: _signed(c.axes))],
    ],
    "class_matrix": [[("class_matrix", lambda c: c.class_matrices)]],
    "within": [[("within", lambda c: c.plain_within), ("inverse", lambda c: c.inverse)], _DOWNSTREAM],
    "gap": [[("gap", lambda c: c.gaps[:1])], [("direction", lambda c: c.weights[:1])]],
    "between": [[("between", lambda c: c.between), ("product", lambda c: c.product)], _DOWNSTREAM[1:3]],
}


def settle(source: Source, items: Sequence[Item]) -> tuple[Setting, set[str]]:
    """The setting, and the fields that the numbers showed. A bare number in prose has no vote."""
    printed = with_table_lines(items)
    setting = Setting(between="gap" if source.model.C == 2 and source.model.sample.means else "weighted")
    shown: set[str] = set()
    for field, rounds in _WITNESSES.items():
        if field == "within":
            setting = setting.changed(field, setting.class_matrix)
        if field == "class_matrix" and (choice := _of_first_class(source, printed, setting)):
            setting, shown = choice, shown | {field}
            continue
        for witnesses in rounds:
            if choice := _elected(
                source, printed, witnesses, [setting, *(setting.changed(field, c) for c in CHOICES[field])]
            ):
                setting = choice
                shown.add(field)
                break
    if "class_matrix" not in shown and setting.within in CHOICES["class_matrix"]:
        setting = setting.changed("class_matrix", setting.within)
    ridged = [setting.changed("ridge", ridge) for ridge in dict.fromkeys(_ridges(items, source.model))]
    ridge_witnesses: list[_Witness] = [
        ("within", lambda c: [*c.within, *c.plain_within]),
        ("inverse", lambda c: c.inverse),
        *_DOWNSTREAM,
    ]
    for candidate in ridged[:5]:
        options = [candidate, *(candidate.changed("within", c) for c in CHOICES["within"] if "within" not in shown)]
        if (
            choice := _elected(source, printed, ridge_witnesses, [setting, *options], thorough=True)
        ) and choice != setting:
            return choice, shown | {"ridge"}
    return setting, shown


def _of_first_class(source: Source, printed: list[Result], setting: Setting) -> Setting | None:
    """If the first class's matrix is right under one divisor, that holds for the others, however long they are."""
    named = (literal for literal, weight, _ in _voters(printed, "class_matrix", source.model.d) if weight > 1)
    for literal in islice(named, 1):
        for option in (setting.changed("class_matrix", choice) for choice in CHOICES["class_matrix"]):
            match = best(literal, source.under(option).class_matrices, rerun=False)
            if match and not match.likeness.distance and match.likeness.evidence >= 3:
                return option
    return None


def _elected(
    source: Source, printed: list[Result], witnesses: list[_Witness], options: list[Setting], thorough: bool = False
) -> Setting | None:
    """The option with the most agreeing digits. The first result of a role counts most, since later ones may differ."""
    voters = [(voter, find) for role, find in witnesses for voter in _voters(printed, role, source.model.d)]
    winner, most = None, 1.0
    for option in dict.fromkeys(options) if voters else ():
        catalogue, votes, is_perfect = source.under(option), 0.0, True
        for (literal, weight, least), find in voters:
            match = best(literal, find(catalogue), rerun=False)
            agrees = match and match.likeness.evidence >= least and 2 * match.likeness.misses <= len(literal.numbers)
            votes += weight * match.likeness.evidence if match and agrees else 0
            is_perfect &= weight == 1 or bool(match and not match.likeness.inexact)
        if votes > most + (12 if option.standardised != options[0].standardised else 0):
            winner, most = option, votes
            if is_perfect and not thorough and any(weight > 1 for (_, weight, _), _ in voters):
                break
    return winner


def _voters(printed: list[Result], role: str, d: int) -> Iterator[tuple[Literal, float, float]]:
    """Each result with its weight, and the evidence that it needs."""
    shape = (
        (1, 1)
        if role in ("criterion", "eigenvalue", "determinant")
        else (d, 1)
        if role in ("mean", "gap", "direction")
        else (d, d)
    )
    named = [result.literal for result in printed if role in result.roles and result.literal.shape == shape]
    yield from ((literal, 4 if at == 0 else 1.5, 1) for at, literal in enumerate(named[:6]))
    if shape != (1, 1):
        yield from [(result.literal, 1, 4) for result in printed if not result.roles and result.literal.shape == shape][
            :12
        ]
    elif role == "eigenvalue":
        lists = [result.literal for result in printed if role in result.roles and result.literal.is_vector]
        yield from ((Literal((max(literal.numbers, key=lambda n: n.value),)), 2, 2) for literal in lists[:3])


def _ridges(items: Sequence[Item], model: Model) -> Iterator[str]:
    """The numbers that multiply an identity matrix, or are called a ridge; as they are, and pooled."""
    statements = [item for item in items if isinstance(item, Statement)]
    products = (
        node
        for s in statements
        if "I" in s.source
        for link in s.links
        for node in link.walk()
        if node.kind == "product"
    )
    factors = [node.args[0] for node in products if re.fullmatch(r"I(?:_\w)?", node.args[-1].text)]
    names = {factor.text for factor in factors if factor.kind == "name"} - {"lambda", "lambda_1"}
    numbers = [factor.number for factor in factors]
    for s in statements:
        if s.links[0].text in names or re.search(
            r"(?i)ridge|regulari|epsilon|\beps\b|ε", s.lead[-120:] + s.source + s.tail[:30]
        ):
            numbers.append(s.links[-1].number)
    for value in (number.value for number in numbers if number and number.value > 0):
        yield terminating(value) or str(value)
        if model.sample.sizes and model.n > model.C:
            yield str(value / (model.n - model.C))


def subscripts(source: Source, order: Sequence[str], items: Sequence[Item], means: Sequence[Known]) -> dict[str, int]:
    """A class's own label; else its place in the document, from 0 or 1, unless the printed means say otherwise."""
    classes = source.model.classes
    printed = [
        (index, result.literal) for result in results(items) for index in result.indices if result.literal.is_vector
    ]
    first = 0 if any(index == "0" for index, _ in printed) else 1
    places = [classes.index(label) for label in order if label in classes] or list(range(len(classes)))
    found = {str(number): c for number, c in enumerate(places, first)}
    found |= dict(zip("ab", places, strict=False)) if {"A", "B"} <= dict(printed).keys() else {}
    found |= dict(zip("+-", places[:: -1 if classes[places[0]][0] in "-0" else 1], strict=False))
    found |= dict(zip(("i", "ii", "iii"), places, strict=False)) if "I" in classes or "II" in dict(printed) else {}
    for index, literal in reversed(printed):
        match = best(literal, means, rerun=False)
        if match and not match.likeness.misses and not all(label.isdigit() for label in classes):
            other, c = found.get(index.casefold()), means.index(match.known)
            if other is not None and index.isdigit() and len(classes) == 2:
                found |= {key: c if value == other else other for key, value in found.items() if other != c}
            found[index.casefold()] = c
    numbered = [re.search(r"[0-9]+$", label) for label in classes]
    own = {match[0]: c for c, match in enumerate(numbered) if match}
    used = {index for index, _ in printed if index.isdigit()}
    is_own = len(own) == len(classes) and (used <= own.keys() if used else True)
    labelled = {label.casefold(): c for c, label in enumerate(classes) if not label.isdigit()}
    initials = {label[:1].casefold(): c for c, label in enumerate(classes) if label[:1].isalpha()}
    found |= initials if len(initials) == len(classes) else {}
    return found | (own if is_own else {}) | labelled
