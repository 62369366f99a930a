"""Quantities that are printed in a special shape: a polynomial, a linear formula, a matrix of directions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from exact_lda.checker.binding.claim import Claim
from exact_lda.checker.binding.hints import Term, terms
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.operands import as_printed
from exact_lda.checker.binding.subject import formula_anchors
from exact_lda.checker.binding.values import anchors_for, by_value, direction_columns, direction_scales, is_direction
from exact_lda.checker.knowledge import classifying
from exact_lda.checker.knowledge.known import Known, stacked
from exact_lda.checker.knowledge.likeness import best, rounds_to
from exact_lda.data.notation import Meaning, of_symbol
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import ONE
from exact_lda.read.literal import Literal, literals
from exact_lda.read.syntax import Node


class _Monomial(NamedTuple):
    written: Printed | None
    negated: bool
    symbol: str
    degree: int

    @property
    def coefficient(self) -> Printed:
        """With the sign of its term, and 1 if none is written."""
        number = self.written or Printed("1", ONE, 0)
        return number.signed(number.text, True, number.start) if self.negated else number

    def judge(self, known: Known, memory: Memory) -> Known:
        if not self.written:
            return known
        printed = memory.judge(Literal((self.written,)), -known if self.negated else known, "symbol")
        return -printed if self.negated else printed


def _monomials(node: Node) -> Iterator[_Monomial]:
    for term, negated in terms(node):
        factors = list(term.args) if term.kind == "product" else [term]
        written = factors.pop(0).number if factors[0].number else None
        exponent = factors[0].args[1].number if factors and factors[0].kind == "power" else None
        if not factors:
            yield _Monomial(written, negated, "", 0)
        elif len(factors) == 1 and (symbol := factors[0].args[0] if exponent else factors[0]).kind == "name":
            degree = exponent.value if exponent else ONE
            if degree.q == 1 and 0 < degree < 9:
                yield _Monomial(written, negated, symbol.text, int(degree.p))


def check_polynomial(claim: Claim) -> None:
    """The characteristic polynomial: monic, or times the within matrix's determinant, or in whole numbers."""
    main = claim.memory.roles.main
    for node in claim.substitutions if claim.at_home else ():
        _check_factors(claim, node)
        by_degree = defaultdict(list)
        for monomial in _monomials(node):
            if not monomial.symbol or any(meaning.role == "eigenvalue" for meaning in of_symbol(monomial.symbol)):
                by_degree[monomial.degree].append(monomial)
        top = max(by_degree, default=0)
        if top < 2 or top >= len(main.polynomial) or len(by_degree[top]) > 1:
            continue
        leading = by_degree[top][0].coefficient
        match = best(Literal((leading,)), [*main.determinant, *(-det for det in main.determinant)])
        scale = match.known if match and match.likeness.evidence > 1 else Known.given(leading.value)
        is_whole = len(terms(node)) == sum(map(len, by_degree.values()))
        for degree, group in by_degree.items():
            coefficient = main.polynomial[degree + len(main.polynomial) - 1 - top]
            if len(group) == 1 and is_whole and (degree < top or scale.rerun):
                group[0].judge(coefficient if scale.floats == (1,) else scale * coefficient, claim.memory)
            elif len(group) == 2 == main.model.d and scale.floats == (1,):
                _check_expansion(group, main.product[0], claim.memory)
        others = [
            claim.memory.judged.get(m.written)
            for group in by_degree.values()
            for m in group
            if m.written and m.degree < top
        ]
        if not scale.rerun and others and all(other and other.verdict == "exact" for other in others):
            by_degree[top][0].judge(scale.spelled(""), claim.memory)


def _check_factors(claim: Claim, node: Node) -> None:
    """In `λ(λ - 3.6) = 0` and `(λ - 5)(λ - 2) = 0`, the numbers are the eigenvalues."""
    factors = (
        [list(_monomials(factor)) for factor in node.args] if node.kind == "product" and claim.is_condition else []
    )
    symbols = {m.symbol for factor in factors for m in factor if m.degree and not m.written}
    is_factored = all(len(own) == len(terms(factor)) for own, factor in zip(factors, node.args, strict=False))
    if len(symbols) == 1 and is_factored and any(m.role == "eigenvalue" for m in of_symbol(*symbols)):
        values = [value for value in claim.memory.roles.main.eigenvalues if value.floats[0]]
        for root in (m for factor in factors if len(factor) == 2 for m in factor if m.written and not m.degree):
            if root.written and (match := best(Literal((root.written,)), values)):
                claim.memory.judge(Literal((root.written,)), match.known, "symbol")


def _check_expansion(pair: list[_Monomial], matrix: Known, memory: Memory) -> None:
    """(a - λ)(d - λ) - bc, multiplied out and not yet collected."""
    a, b, c, d = matrix.entries()
    first, second = (-a, -d) if pair[0].degree else (a * d, -(b * c))
    printed = Literal((pair[0].coefficient, pair[1].coefficient), 2)
    match = best(printed, [stacked([first, second]), stacked([second, first])])
    if match and match.likeness.evidence > 0:
        is_swapped = match.known.floats[0] != first.floats[0]
        for monomial, known in zip(pair, (second, first) if is_swapped else (first, second), strict=True):
            monomial.judge(known, memory)


def check_linear_form(claim: Claim) -> bool:
    """`z = 0.92 x_1 + 0.39 x_2 - 7.44` prints a direction, and perhaps a threshold."""
    memory = claim.memory
    forms = [node for node in claim.substitutions if claim.at_home and _check_linear_link(claim, node)]
    for literal in (literal for link in claim.substitutions for literal in literals(link) if forms):
        if literal.numbers[0] not in memory.judged and (found := by_value(literal, memory, True, True)):
            memory.judge(literal, found.known, "value")
    return bool(forms)


def _check_linear_link(claim: Claim, node: Node) -> bool:
    memory, roles, monomials = claim.memory, claim.memory.roles, list(_monomials(node))
    slopes = [m for m in monomials if m.degree == 1 and not claim.formulas.entries(m.symbol)]
    if not len({m.symbol for m in slopes}) == len(slopes) == roles.source.model.d > 1:
        return False
    vector = Literal(tuple(monomial.coefficient for monomial in slopes), len(slopes))
    pool = [*roles.directions, *memory.arrays, *roles.all_scaled, *classifying.slopes(roles), *roles.main.weights]
    match = best(vector, [*pool, *direction_scales(vector, memory, False)])
    is_named = claim.has_role("score") or claim.has_role("direction")
    if not match or match.likeness.evidence < (0.5 if is_named else 2):
        return False
    for monomial, entry in zip(slopes, match.known.entries(), strict=True):
        monomial.judge(entry, memory)
    w = as_printed(vector, match.known, memory, [monomial.written for monomial in slopes])
    constant = _check_constant(claim, w, [m for m in monomials if not m.degree])
    memory.establish([], w, is_direction(w, memory))
    for name in list(filter(None, map(_function_name, claim.links))) or [""]:
        roles.add_function(name, w, constant if len(monomials) == len(terms(node)) else None)
    return True


def _function_name(link: Node) -> str:
    """The `f` of `f = …` or of `f(x) = …`."""
    if link.kind == "product" and len(link.args) == 2 and link.args[1].text in ("x", "X"):
        link = link.args[0]
    return link.text if link.kind == "name" or (link.kind == "call" and link.text in "DJR") else ""


def _check_constant(claim: Claim, w: Known, constants: list[_Monomial]) -> Known | None:
    """What the formula adds, or None if that is not known. On the other side of the sign, it is the threshold."""
    roles = claim.memory.roles
    levels = classifying.levels(roles, w)
    if claim.value and claim.value.shape == (1, 1) and claim.value.numbers[0].value and not constants:
        match = best(claim.value, [-level for level in levels])
        if match and match.likeness.evidence > 0:
            claim.memory.judge(claim.value, match.known, "symbol")
    if len(constants) != 1:
        return None if constants else Known.given(0)
    match = best(Literal((constants[0].coefficient,)), levels)
    if match and match.likeness.evidence > 0:
        return constants[0].judge(match.known, claim.memory)
    without_half = (level for level in levels if rounds_to(constants[0].coefficient, 2 * level.floats[0]))
    return next(
        (constants[0].judge(level, claim.memory) for level in without_half if constants[0].coefficient.digits > 2), None
    )


def check_quadratic_form(claim: Claim) -> bool:
    """`13.2 w_1^2 - 4.4 w_1 w_2 + 26.4 w_2^2` prints a matrix, with each entry off its diagonal doubled."""
    main, d = claim.memory.roles.main, claim.memory.roles.source.model.d
    if claim.value or len(claim.substitutions) != 1 or not claim.at_home:
        return False
    parts = [_quadratic_term(term, d) for term in terms(claim.substitutions[0])]
    found = [part for part in parts if part]
    if not 2 < len(found) == len(parts):
        return False

    def coefficients(matrix: Known) -> Known:
        entries = ((matrix.entry(i * d + j), i == j) for _, i, j in found)
        return stacked([entry if is_square else Known.given(2) * entry for entry, is_square in entries])

    printed = Literal(tuple(monomial.coefficient for monomial, _, _ in found), len(found))
    match = best(printed, map(coefficients, (*main.within, *main.between, *main.class_matrices)))
    if not match or match.likeness.evidence < 1:
        return False
    for (monomial, _, _), known in zip(found, match.known.entries(), strict=True):
        monomial.judge(known, claim.memory)
    return True


def _quadratic_term(term: Term, d: int) -> tuple[_Monomial, int, int] | None:
    """Its coefficient, and which two entries of the vector it multiplies."""
    factors = list(term.node.args) if term.node.kind == "product" else [term.node]
    written = factors.pop(0).number if factors[0].number else None
    if len(factors) == 1 and factors[0].kind == "power" and (two := factors[0].args[1].number) and two.value == 2:
        factors = [factors[0].args[0]] * 2
    places = [int(f.text[-1]) - 1 for f in factors if f.kind == "name" and re.fullmatch("[a-z]_?[1-9]", f.text)]
    is_entries = len(places) == len(factors) == 2 and max(places) < d
    return (_Monomial(written, term.negated, "", 2), places[0], places[1]) if is_entries else None


def check_ratio(claim: Claim) -> bool:
    """`b = -0.29 a` relates two entries of an eigenvector, whatever they are called."""
    if claim.value or not (claim.at_home and len(claim.names) == len(claim.substitutions) == 1):
        return False
    monomials = list(_monomials(claim.substitutions[0]))
    if len(terms(claim.substitutions[0])) != 1 or [m.degree for m in monomials if m.written] != [1]:
        return False
    match = best(Literal((monomials[0].coefficient,)), claim.memory.roles.main.ratios)
    if match and match.likeness.evidence >= 1.4 and monomials[0].symbol not in claim.memory.symbols:
        return bool(monomials[0].judge(match.known, claim.memory))
    return False


def check_direction_matrix(claim: Claim) -> bool:
    memory, value = claim.memory, claim.value
    if not value or value.width == 1 or claim.substitutions or not claim.at_home or memory.pin_of(value):
        return False
    anchors = [*formula_anchors(claim), *anchors_for(claim.meanings, value, memory, by_words=True)]
    whole = best(value, [*(anchor.known for anchor in anchors), *memory.roles.arrays], memory.has_errors)
    if whole and whole.likeness.evidence > len(value.numbers) / 2:
        return False
    is_direction_only = value.height != value.width or all(m.role == "direction" for m in claim.meanings)
    is_labelled = claim.statement.origin == "output" or Meaning("direction", "", True) in claim.meanings
    pairs = direction_columns(value, memory, claim.has_role("direction") and is_direction_only and is_labelled)
    for vector, known in reversed(pairs):
        printed = memory.judge(vector, known, "table")
        memory.establish([], printed, is_direction(printed, memory))
    return bool(pairs)
