"""Whether a binding is too unsure to rewrite a number by, or to pin without a question mark."""

from __future__ import annotations

from math import isclose

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import Known, as_float
from exact_lda.checker.knowledge.likeness import fits, likeness
from exact_lda.data.notation import of_symbol
from exact_lda.exact.digits import terminating
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Statement


def is_doubtful(judgement: Judgement, statement: Statement, memory: Memory) -> bool:
    """Where an error starts, the digits are no evidence for the binding, so something else has to be."""
    is_slip = judgement.verdict == "wrong" or (judgement.verdict == "truncated" and judgement.bound_by != "table")
    if not judgement.certain or not is_slip or judgement.bound_by == "pin" or judgement.true is None:
        return not judgement.certain
    number = judgement.number
    link, literal = next((link, one) for link in statement.links for one in literals(link) if number in one.numbers)
    # A digit or two may be a constant of a formula, and are within one slip of the rounding of almost anything.
    is_short = len(literal.numbers) == 1 and number.places is not None and abs(number.value) < 100 * number.step
    if is_short and not (as_literal(link) and terminating(judgement.true, max(number.places or 0, 0))):
        return True
    return judgement.verdict == "wrong" and judgement.bound_by != "table" and _has_rival(literal, statement, memory)


def _has_rival(literal: Literal, statement: Statement, memory: Memory) -> bool:
    """Whether it could as well be a slip in some other quantity: one that its symbol may mean, if that bound it."""
    judgements = (memory.judged.get(number) for number in literal.numbers)
    trues = tuple(as_float(judgement.true) for judgement in judgements if judgement and judgement.true is not None)
    if len(trues) < len(literal.numbers):
        return False

    def is_other(known: Known) -> bool:
        return not all(isclose(abs(ours), abs(theirs)) for ours, theirs in zip(trues, known.floats, strict=True))

    meanings = (meaning for link in statement.links if link.kind == "name" for meaning in of_symbol(link.text))
    pool = [known for meaning in meanings for known in memory.roles.candidates(meaning) if fits(literal, known)]
    if all(map(is_other, pool)):
        pool = [known for known in (memory.roles.arrays if trues[1:] else memory.roles.scalars) if fits(literal, known)]
    least = max(likeness(literal.numbers, trues).evidence - 1, 0.5)
    return any(is_other(known) and likeness(literal.numbers, known.floats).evidence >= least for known in pool)
