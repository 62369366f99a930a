"""From a binding to a verdict. Every comparison here is exact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exact_lda.checker.finding import Judgement, Verdict
from exact_lda.checker.knowledge.known import Shown, entries_of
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


def failing(judgement: Judgement, copies: Sequence[Judgement], reruns: Sequence[Shown], at: int) -> Judgement:
    """Why a number is not right. `copies` are earlier printings of it, and `reruns` what earlier numbers give."""
    number, true = judgement.number, judgement.true
    assert true is not None
    if copy := next((copy for copy in copies if copy.fails), None):
        is_error = copy.verdict in ("wrong", "inherited")
        return replace(judgement, verdict="inherited" if is_error else copy.verdict, source=copy.source or copy)
    for verdict, blame in _explanations(number, true, reruns, at):
        return replace(judgement, verdict=verdict, source=blame and (blame.source or blame))
    return replace(judgement, verdict="truncated" if number.chops(true) else "wrong")


def _explanations(
    number: Printed, true: Scalar, reruns: Sequence[Shown], at: int
) -> Iterator[tuple[Verdict, Judgement | None]]:
    values = [(entries_of(shown.value)[at], shown.blame) for shown in reruns]
    for value, blame in values:
        if blame and blame.verdict in ("wrong", "inherited") and _follows(number, estimate(value), estimate(true)):
            yield "inherited", blame
    for value, blame in values:
        try:
            if number.rounds(value):
                is_chopped = blame is not None and blame.verdict == "truncated" and not number.chops(true)
                yield "inherited" if is_chopped else "carried", blame
        except Undecided:
            continue


def _follows(number: Printed, shown: Rational, true: Rational) -> bool:
    """An author who went wrong may have kept more digits of the wrong number than were printed."""
    gap = abs(number.value - shown)
    is_moved = 2 * abs(shown - true) > number.step or 2 * gap <= number.step
    return is_moved and (gap <= number.step or 20 * gap <= abs(number.value - true))
