"""How well a table's column agrees with a quantity."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from exact_lda.checker.binding.columns import Column
from exact_lda.checker.knowledge.known import attempt
from exact_lda.checker.knowledge.likeness import likeness, shown_floats
from exact_lda.read.literal import Literal

Entries = list[tuple[Literal, int]]
"""Each cell's value, with the subject of its row."""


class Agreement(NamedTuple):
    evidence: float
    misses: float
    is_perfect: bool


def best_column(entries: Entries, pool: list[Column], least: float, rerun: bool) -> tuple[float, Column] | None:
    ranked = []
    for column in pool:
        ranked.append((first := agreement(column, entries[:4], rerun), column))
        if first.is_perfect and (fit := agreement(column, entries, rerun)).is_perfect and fit.evidence >= least:
            return fit.evidence, column
    ranked.sort(key=lambda pair: -pair[0].evidence)
    fits = [(agreement(column, entries, rerun), column) for first, column in ranked[:8] if first.evidence > -2]
    if not fits:
        return None
    fit, column = max(fits, key=lambda pair: pair[0].evidence)
    is_mostly_right = 2 * fit.misses <= len(entries) or (len(entries) == 1 and fit.evidence > 4)
    return (fit.evidence, column) if fit.evidence >= least and is_mostly_right else None


def agreement(column: Column, entries: Entries, rerun: bool) -> Agreement:
    evidence = misses = distance = 0.0
    for value, subject in entries:
        known = attempt(partial(column.known, subject))
        if not known or len(known.floats) != len(value.numbers):
            return Agreement(-1e9, len(entries), False)
        fit = likeness(value.numbers, known.floats, shown_floats(known) if rerun else ())
        evidence, distance = evidence + fit.evidence - 0.1 * fit.inexact, distance + fit.distance
        misses += bool(fit.misses) * (1 if fit.evidence > -1 else 1.5)  # A slip of one digit counts for less.
    return Agreement(evidence, misses, not distance)
