"""Judging every link of a claim's chain against the quantity that it is about."""

from __future__ import annotations

from exact_lda.checker.binding.balance import balanced, vouches_for
from exact_lda.checker.binding.claim import Claim, names_in
from exact_lda.checker.binding.forms import (
    check_direction_matrix,
    check_linear_form,
    check_polynomial,
    check_quadratic_form,
    check_ratio,
)
from exact_lda.checker.binding.operands import Binding, Link
from exact_lda.checker.binding.subject import Subject, subject_without_value
from exact_lda.checker.binding.values import Anchor, by_value, direction_scales, is_direction
from exact_lda.checker.binding.wording import described_matrix, is_given
from exact_lda.checker.finding import BoundBy
from exact_lda.checker.knowledge.known import Known, attempt, floats
from exact_lda.checker.knowledge.likeness import best, fits
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.syntax import Node


def check_claim(claim: Claim) -> None:
    if claim.names == ["x_new"] and claim.value and claim.statement.origin == "code":
        _take_as_given(claim, claim.value)
        return
    if claim.is_definition:
        if claim.names and claim.worked:
            claim.memory.formulas[claim.names[0]] = claim.worked[-1]
            if not any(meaning.firm for meaning in claim.meanings):
                claim.memory.described[claim.names[0]] = described_matrix(claim.statement)
        return
    check_polynomial(claim)
    forms = (check_linear_form, check_quadratic_form, check_direction_matrix, _check_relation, check_ratio)
    if any(check(claim) for check in forms):
        return
    if anchor := Subject(claim, claim.value).find() if claim.value else subject_without_value(claim):
        check_against(claim, anchor)
    else:
        _check_unanchored(claim)


def check_against(claim: Claim, anchor: Anchor) -> None:
    memory = claim.memory
    if claim.worked:
        memory.roles.follow(anchor.known, [meaning.role for meaning in claim.meanings])
    known = memory.roles.respelled(anchor.known)
    guides = [trace for trace in claim.guides if trace.known.is_same(known)][:1]
    if not guides and is_direction(known, memory):  # A chain may end on the same direction at another scale.
        guides = [trace for trace in claim.guides if is_direction(trace.known, memory)][:1]
    target = guides[0].known if guides else known
    reruns, printed = [trace.known for trace in guides], known
    for node in claim.links:
        if (literal := as_literal(node)) and fits(literal, known):
            ours = known if literal is claim.value else _earlier_value(claim, literal, known, target)
            same = [other for other in reruns if other.is_same(ours)]
            printed = memory.judge(literal, ours, anchor.bound_by, same, anchor.certain)
            reruns.insert(0, printed)
        elif node in claim.substitutions:
            link = claim.link(node, guides)
            binding = balanced(link, target) or (None if target.is_same(known) else balanced(link, known))
            if binding:
                _judge_operands(link, binding, anchor.confirms)
                guides = [binding.trace, *guides[-1:]]
            else:
                _judge_loosely(link)
            for ran in [binding] if binding else [one for one in link.likeliest[:1] if _explains(one, target)]:
                reruns.insert(0, Known((ran.trace.known if binding else target).true, "", ran.trace.known.shown))
    if printed.is_scalar and 0 < printed.floats[0] < 1 and claim.names:
        memory.roles.stated_priors |= {
            meaning.subscript: known for meaning in claim.meanings if meaning.role == "prior"
        }
    is_trial = claim.has_role("direction") and bool(claim.worked) and printed.shape == (memory.roles.source.model.d, 1)
    memory.establish(claim.names, printed, is_trial or is_direction(printed, memory))


def _explains(binding: Binding, target: Known) -> bool:
    """A side that does not balance is no excuse for its value, unless it is only rounded or has a known error in it."""
    shown = attempt(binding.trace.known.shown)
    if not shown or shown.blame:
        return bool(shown)
    gaps = (abs(ours - true) for ours, true in zip(floats(shown.value), target.floats, strict=False))
    return max(gaps) <= 0.1 * max(map(abs, target.floats))


def _earlier_value(claim: Claim, literal: Literal, known: Known, target: Known) -> Known:
    """A value part-way along a chain, which for a direction may be at another scale."""
    memory = claim.memory
    scales = (
        [*memory.roles.all_scaled, *direction_scales(literal, memory, False)] if is_direction(known, memory) else []
    )
    match = best(literal, [target, known, *scales])
    return match.known if match else known


def _check_relation(claim: Claim) -> bool:
    """`v_1 = -1.42 v_2` holds at any scale, as long as both sides take the same one."""
    if claim.value or len(claim.names) != 1 or not claim.at_home or not claim.formulas.entries(claim.names[0]):
        return False
    if not all(any(map(claim.formulas.entries, names_in(node))) for node in claim.substitutions):
        return False
    for node in claim.substitutions:
        _solve(claim, Node("sum", (node, Node("minus", (Node("name", text=claim.names[0]),)))), Known.given(0))
    return True


def _solve(claim: Claim, node: Node, right: Known) -> None:
    link = claim.link(node)
    if binding := balanced(link, right):
        _judge_operands(link, binding, True)
    else:
        _judge_loosely(link)


def _judge_operands(link: Link, binding: Binding, is_confirmed: bool) -> None:
    """`is_confirmed` says that the link equals a quantity that was found without it."""
    for at, (operand, option) in enumerate(binding.operands):
        if option.how == "itself":
            if is_confirmed and vouches_for(link, binding, at):
                link.memory.judge(operand, option.known.spelled(""), "arithmetic")
        elif is_confirmed or option.likeness.evidence > 2 + (not link.at_home) or link.is_in_series(operand, option):
            is_telling = option.how != "digits" or option.likeness.evidence >= 4 or bool(option.likeness.inexact)
            is_constant = not is_telling and len(operand.numbers) == 1 and operand.numbers[0].is_whole
            known = option.known.spelled("") if is_constant else option.known
            bound_by: BoundBy = "symbol" if known.quantity else "arithmetic"
            link.memory.judge(operand, known, bound_by, certain=binding.certain and is_telling)


def _judge_loosely(link: Link) -> None:
    """With no equation to confirm them, operands are bound only by their own digits and their company."""
    memory = link.memory
    has_company = sum(options[0].likeness.evidence > 2 for options in link.options) > 1
    for operand, options in zip(link.operands, link.options, strict=True):
        first = options[0]
        is_copy = operand.numbers[0].digits > 1 and any(
            first.known.is_same(copy) for copy in memory.copies_of(operand.numbers[0])
        )
        least = 1.7 if is_copy or has_company or first.how == "shape" or len(operand.numbers) > 1 else 4
        readings = {bool(o.likeness.inexact) for o in options if o.how == "digits" and not o.likeness.misses}
        if (hint := link.series.get(operand.numbers[0])) and (first.how != "digits" or first.known.is_same(hint)):
            memory.judge(operand, hint, "symbol")
        elif first.how != "itself" and first.likeness.evidence >= least and len(readings) < 2 and link.at_home:
            memory.judge(operand, first.known, "value", certain=first.likeness.evidence >= 4)
        elif found := by_value(operand, memory, True, link.at_home):
            memory.judge(operand, found.known, "value", certain=False)


def _check_unanchored(claim: Claim) -> None:
    memory = claim.memory
    for node in claim.substitutions:
        if claim.value and claim.is_condition and claim.at_home:
            _solve(claim, node, Known(claim.value.value, ""))
        else:
            _judge_loosely(claim.link(node))
    for literal in claim.values[:-1]:
        if found := by_value(literal, memory, True, claim.at_home):
            memory.judge(literal, found.known, "value")
    for name in claim.names if claim.worked else ():
        memory.symbols[name] = []  # It now means something that is not known.
    if claim.value and not claim.worked:
        _take_as_given(claim, claim.value)


def _take_as_given(claim: Claim, literal: Literal) -> None:
    """A new point, a trial direction or a constant: later formulas may use it."""
    memory, given = claim.memory, Known.given(literal.value)
    is_vector = literal.shape == (memory.roles.source.model.d, 1) and claim.at_home
    is_input = is_given(claim.statement, literal)
    is_suspect = memory.has_errors and len(literal.numbers) > 1  # It may follow from an error, in a way not seen.
    for meaning in claim.meanings if claim.names and literal.shape == (1, 1) and 0 < given.floats[0] < 1 else ():
        if meaning.role == "prior":
            memory.roles.stated_priors[meaning.subscript] = given
    if is_vector and claim.has_role("direction") and is_input:
        memory.establish(claim.names, given, True)
    elif is_vector and (is_input or not any(meaning.role not in ("score", "posterior") for meaning in claim.meanings)):
        memory.roles.add_point(given)
        memory.establish(claim.names, given, False)
        if any(name[0] in "xX" for name in claim.names) or is_given(claim.statement, None):
            memory.set_aside(literal.numbers)
    elif literal.width == memory.roles.source.model.d and literal.height < 5 and claim.statement.origin == "code":
        for row in reversed(literal.rows()):
            memory.roles.add_point(Known.given(Literal(row, len(row)).value))
    elif is_input or (not is_suspect and all(n.digits <= 2 and (n.places or 0) <= 2 for n in literal.numbers)):
        memory.establish(claim.names, given, False)
    else:
        memory.symbols |= {name: [] for name in claim.names}
