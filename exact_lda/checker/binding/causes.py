"""The likely cause of a failing number, where one can be shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import Known, as_float, attempt
from exact_lda.checker.knowledge.likeness import is_slip, rounds_to
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.data.sample import Sample
from exact_lda.exact.real import Rational, Real
from exact_lda.model.evaluator import Evaluator

_MOST_POINTS = 30


def cause_of(judgement: Judgement, known: Known, at: int, roles: Roles) -> str:
    match judgement.verdict:
        case "inherited":
            return "it follows from an earlier wrong number"
        case "carried":
            return "it was computed from rounded numbers"
        case "truncated":
            return "it was cut off instead of rounded"
    return next(_slips(judgement, known, at, roles), "")


def _slips(judgement: Judgement, known: Known, at: int, roles: Roles) -> Iterator[str]:
    number, true, sample = judgement.number, known.floats[at], roles.source.model.sample
    if true and rounds_to(number, -true):
        yield "the sign is wrong"
    if number.digits > 1:
        if any(rounds_to(number, other) for other in known.floats):
            yield "it is another entry's value; the features or cells may be swapped"
        for size in sorted({*(sample.sizes or ()), sum(sample.sizes or ())} - {0, 1}):
            if rounds_to(number, true * size / (size - 1)):
                yield f"it is divided by {size - 1} where {size} is meant"
            if rounds_to(number, true * (size - 1) / size):
                yield f"it is divided by {size} where {size - 1} is meant"
    if number.digits > 2:
        for factor in (*range(2, 13), 100):
            if rounds_to(number, true * factor) or rounds_to(number, true / factor):
                yield f"it is {factor} times too {'large' if abs(as_float(number.value)) > abs(true) else 'small'}"
        yield from _omissions(judgement, roles)
    if is_slip(number, true):
        yield "a digit is mistyped, or two are swapped"


def _omissions(judgement: Judgement, roles: Roles) -> Iterator[str]:
    model = roles.source.model
    if not judgement.quantity or not model.sample.points or model.n > _MOST_POINTS or model.d > 4:
        return
    rows = {label: model.points(c).rows() for c, label in enumerate(model.classes)}
    for label, members in rows.items():
        for at in range(len(members) * (len(members) > 1)):
            fewer = Sample.of_points(rows | {label: members[:at] + members[at + 1 :]})
            value = attempt(partial(Evaluator(replace(model, sample=fewer)).value, judgement.quantity))
            if isinstance(value, Rational | Real) and rounds_to(judgement.number, as_float(value)):
                yield f"it is what one gets without point {at + 1} of class {label}"
