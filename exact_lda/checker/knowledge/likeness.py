"""How much printed numbers resemble a quantity. Likeness picks a binding, and never decides a verdict."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log10
from typing import NamedTuple

from exact_lda.checker.knowledge.known import Known, as_float, attempt, floats
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal

NEARER = 12
"""How many times nearer to what an error gives, than that is to the truth, a number must be to follow from it."""
_CARRIED = 0.003
"""How far, relative to a result, working with rounded numbers commonly moves it."""


class Likeness(NamedTuple):
    evidence: float
    """Roughly, the number of digits that agree."""
    misses: int
    """The numbers that neither the truth nor the document's earlier numbers explain."""
    inexact: int
    """The numbers that are not correct roundings."""
    distance: float


class Match(NamedTuple):
    known: Known
    likeness: Likeness


class _Reading(NamedTuple):
    value: float
    step: float
    weight: float
    digits: str


@lru_cache(maxsize=50_000)
def _reading(number: Printed) -> _Reading:
    value, step = as_float(number.value), as_float(number.step)
    weight = (
        0.5
        if value == 0 or (abs(value) == 1 and not number.places)
        else min(number.digits, 8) + 0.25 * bool(number.places)
    )
    zeros = len(_digits(value, step)) - number.digits if value and step > 1e-12 else 0
    weight += min(3, zeros) * (0.5 if number.places else 0.25)
    return _Reading(value, step, weight, _digits(value, step))


def _digits(value: float, step: float) -> str:
    return f"{abs(value) / step + 1e-9:.0f}" if step and abs(value) < step * 1e15 else f"{abs(value):.14e}"


def rounds_to(number: Printed, value: float) -> bool:
    own = _reading(number)
    return abs(own.value - value) <= own.step / 2 + abs(value) * 1e-12


def close_to(numbers: Sequence[Printed], candidates: Sequence[Sequence[float]]) -> set[int]:
    """The candidates by which some number is right, or is a decimal that is nearly so."""
    found, count = set(), len(numbers)
    for at, own in enumerate(map(_reading, numbers)):
        reach = max(1.5 * own.step, _CARRIED * abs(own.value)) if own.step < 1 else 0.5 + 1e-12 * abs(own.value)
        low, high = own.value - reach, own.value + reach
        found |= {k for k, values in enumerate(candidates) if len(values) == count and low <= values[at] <= high}
    return found


def resembled(number: Printed, scalars: Iterable[Known]) -> list[Known]:
    """The few among many that a number could be, with a slip or without. The rest are dismissed by subtraction."""
    own = _reading(number)
    reach = _CARRIED * abs(own.value)
    return [k for k in scalars if abs(own.value - k.floats[0]) < reach or _may_be_slip(own, k.floats[0])]


def _may_be_slip(own: _Reading, value: float) -> bool:
    """A changed digit moves a number by one digit and some zeros, and a swap moves it by a multiple of 9."""
    steps = abs(abs(own.value) - abs(value)) / (own.step or 1e-300)
    return not 2 < steps < 1e14 or not (whole := round(steps)) % 9 or len(str(whole).rstrip("0")) == 1


def is_slip(number: Printed, value: float) -> bool:
    """One digit, two swapped digits or the sign keep it from being right."""
    own = _reading(number)
    if own.value * value < 0:
        return abs(own.value + value) <= 1.5 * own.step + abs(value) * 1e-12
    if number.places is None:
        parts = [int(part[:15]) for part in re.findall("[0-9]+", number.text)]
        tries = [(parts[0], abs(value) * parts[-1]), (parts[-1], parts[0] / abs(value))] if value and parts else []
        return any(
            right < 1e15 and abs(right - round(right)) < 1e-9 and _differ_once(str(ours), str(round(right)))
            for ours, right in tries
        )
    return _may_be_slip(own, value) and _differ_once(own.digits, _digits(value, own.step))


def _differ_once(ours: str, theirs: str) -> bool:
    size = max(len(ours), len(theirs))
    pairs = [(at, a, b) for at, (a, b) in enumerate(zip(ours.zfill(size), theirs.zfill(size), strict=True)) if a != b]
    is_swap = len(pairs) == 2 and pairs[0][0] + 1 == pairs[1][0] and pairs[0][1:] == pairs[1][:0:-1]
    return len(pairs) == 1 or is_swap


def likeness(numbers: Sequence[Printed], true: Sequence[float], shown: Sequence[float] = ()) -> Likeness:
    evidence = distance = 0.0
    misses = inexact = 0
    size = max(map(abs, true)) if len(true) > 1 else abs(true[0])
    shift = max(abs(a - b) for a, b in zip(shown, true, strict=False)) if shown else 0
    for at, (number, value) in enumerate(zip(numbers, true, strict=True)):
        own = _reading(number)
        gap = abs(own.value - value)
        if gap <= own.step / 2 + abs(value) * 1e-12 or (own.step < 1e-11 and gap < 1e-11 * max(size, 1)):
            is_coarse = own.step >= 1 and gap > abs(value) * 1e-12 and abs(value) < 100  # 3 says little about 3.4.
            evidence, distance = evidence + (own.weight / 4 if is_coarse else own.weight), distance + 1e-6 * is_coarse
            continue
        inexact += 1
        distance += gap / (size + abs(own.value))
        if shown and abs(own.value - shown[at]) <= own.step * (1 if number.places else 0.5) + abs(shown[at]) * 1e-12:
            evidence += own.weight - 0.5
        elif shown and own.step < NEARER * (miss := abs(own.value - shown[at])) <= min(shift, abs(own.value)):
            evidence += log10(abs(own.value) / miss) - 0.5
        elif number.places and own.weight > 2 and gap <= 1.5 * own.step:
            evidence += own.weight - 1
        else:
            misses += 1
            close = 2 if gap < 0.002 * abs(value) else 1 if gap < 0.02 * abs(value) else -1.5
            evidence += max(
                close if len(numbers) > 1 else min(close, 1),
                min(own.weight, number.digits) - 1.75 if is_slip(number, value) else -1.5,
            )
    return Likeness(evidence, misses, inexact, distance)


def fits(literal: Literal, known: Known) -> bool:
    return literal.shape == known.shape or (literal.is_vector and literal.shape == known.shape[::-1])


def shown_floats(known: Known) -> tuple[float, ...]:
    return attempt(lambda: floats(known.shown().value)) or () if known.rerun else ()


def best(literal: Literal, candidates: Iterable[Known], rerun: bool = True) -> Match | None:
    """The likest candidate of the right shape; the earliest of equals. The second run is made only if none is right."""
    shape, turned = literal.shape, literal.shape[::-1]
    shaped = (known if known.shape == shape else known.T for known in candidates if known.shape in (shape, turned))
    first, others = _reading(literal.numbers[0]), []
    for known in shaped:
        is_possible = abs(first.value - known.floats[0]) <= first.step or first.step < 1e-11 * abs(first.value) + 1e-11
        if is_possible and not (fit := likeness(literal.numbers, known.floats)).distance:
            return Match(known, fit)
        others.append(known)
    matches = [Match(known, likeness(literal.numbers, known.floats)) for known in others]
    if rerun and all(match.likeness.inexact for match in matches):
        reruns = ((match, shown_floats(match.known)) for match in matches)
        matches = [
            match
            if shown in ((), match.known.floats)
            else match._replace(likeness=likeness(literal.numbers, match.known.floats, shown))
            for match, shown in reruns
        ]
    return min(matches, key=_order, default=None)


def _order(match: Match) -> tuple[float, float]:
    return match.likeness.misses + 0.3 * match.likeness.inexact - match.likeness.evidence, match.likeness.distance
