"""From a binding to a verdict. Every comparison here is exact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exact_lda.checker.finding import Judgement, Verdict
from exact_lda.checker.knowledge.known import Number, Shown, entries_of
from exact_lda.checker.knowledge.likeness import NEARER
from exact_lda.errors import Undecided
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import ONE, Rational, Scalar, compare, estimate

FLOAT_NOISE = Rational(1, 10**12)
"""Of the size of the quantity, or of 1 if that is smaller: about 4,500 times float64's epsilon."""


def passing(number: Printed, true: Scalar, size: Rational | None) -> Verdict | None:
    """`size` is given for a number that a program printed."""
    if number.equals(true):
        return "exact"
    if number.rounds(true):
        return "rounded"
    if size is not None and compare(abs(true - number.value), number.step / 2 + FLOAT_NOISE * max(size, ONE)) <= 0:
        return "float"
    return None


def failing(
    judgement: Judgement, whole: Number, at: int, copies: Sequence[Judgement], reruns: Sequence[Shown]
) -> Judgement:
    """Why an entry is not right. `copies` are earlier printings of it, and `reruns` what earlier numbers give."""
    number, true = judgement.number, entries_of(whole)[at]
    if copy := next((copy for copy in copies if copy.fails), None):
        is_error = copy.verdict in ("wrong", "inherited")
        return replace(judgement, verdict="inherited" if is_error else copy.verdict, source=copy.source or copy)
    for verdict, blame in _explanations(number, whole, reruns, at):
        return replace(judgement, verdict=verdict, source=blame and (blame.source or blame))
    return replace(judgement, verdict="truncated" if number.chops(true) else "wrong")


def _explanations(
    number: Printed, whole: Number, reruns: Sequence[Shown], at: int
) -> Iterator[tuple[Verdict, Judgement | None]]:
    true = entries_of(whole)[at]
    for value, blame in reruns:
        if blame and blame.verdict in ("wrong", "inherited") and _follows(number, value, whole, at):
            yield "inherited", blame
    for value, blame in reruns:
        try:
            if number.rounds(entries_of(value)[at]):
                is_chopped = blame is not None and blame.verdict == "truncated" and not number.chops(true)
                yield "inherited" if is_chopped else "carried", blame
        except Undecided:
            continue


def _follows(number: Printed, shown: Number, true: Number, at: int) -> bool:
    """An author who went wrong may have kept more digits than were printed, so it need only be far nearer to them."""
    shifts = [abs(estimate(a) - estimate(b)) for a, b in zip(entries_of(shown), entries_of(true), strict=True)]
    gap = abs(number.value - estimate(entries_of(shown)[at]))
    is_moved = 2 * shifts[at] > number.step or 2 * gap <= number.step
    return (is_moved and gap <= number.step) or NEARER * gap <= min(max(shifts), 2 * abs(number.value))
