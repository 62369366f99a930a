"""Binding the numbers inside a formula.

A binding is a choice of one quantity for each operand. It is believed when it makes the formula exactly equal to
what the formula is said to equal, and among such choices the one that needs the fewest slips wins.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations, islice
from typing import NamedTuple

from exact_lda.check.formulas import Formulas, Reading, Trace
from exact_lda.check.hints import Hints, aligned, by_series
from exact_lda.check.known import Known, Number, Shown, are_same, as_float, attempt, entries_of, floats, worst
from exact_lda.check.likeness import Likeness, best, is_slip, likeness, rounds_to, shown_floats
from exact_lda.check.memory import Memory
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import ONE, estimate
from exact_lda.model.operations import as_matrix
from exact_lda.read.literal import Literal, literals
from exact_lda.read.syntax import Node

_MOST_TRIES = 150
_MOST_OPERANDS = 120


class Option(NamedTuple):
    known: Known
    likeness: Likeness
    how: str
    """`shape` from the formula's shape or a pin; `digits` from its own; `solved` for; or it stands for `itself`."""


class Binding(NamedTuple):
    operands: list[tuple[Literal, Option]]
    trace: Trace
    reading: Reading
    certain: bool = True

    @property
    def misses(self) -> int:
        return sum(option.likeness.misses for _, option in self.operands)

    @property
    def cost(self) -> tuple[int, int, float]:
        repeated = {
            abs(literal.numbers[0].value): option.likeness.misses
            for literal, option in self.operands
            if option.likeness.misses
        }
        guesses = sum(
            option.how in ("solved", "itself") and bool(literal.numbers[0].places) for literal, option in self.operands
        )
        return (
            self.misses if len(repeated) > 1 else sum(repeated.values()),
            guesses,
            -sum(o.likeness.evidence for _, o in self.operands if o.how != "solved"),
        )


def as_printed(literal: Literal, known: Known, memory: Memory, written: Sequence[Printed | None] = ()) -> Known:
    """The quantity, rerunning to these digits. Until they are judged, blame passes to where they were copied from."""

    def rerun() -> Shown:
        judged = [memory.judged.get(number) for number in written or literal.numbers if number]
        source = None if all(judged) else attempt(known.shown)
        return Shown(literal.value, source.blame if source else worst(judged))

    return Known(known.column.true, known.column.quantity, rerun)


@dataclass
class Link:
    """One side of an equation, with printed numbers in it."""

    node: Node
    memory: Memory
    formulas: Formulas
    guides: Sequence[Trace] = ()
    at_home: bool = True
    """False in a section on another subject, where only a repeat of earlier digits means anything."""

    @cached_property
    def operands(self) -> list[Literal]:
        return list(literals(self.node))

    @cached_property
    def readings(self) -> list[Reading]:
        readings = list(islice(self.formulas.readings(self.node), 12)) if len(self.operands) <= _MOST_OPERANDS else []
        has_vectors = any(operand.is_vector for operand in self.operands)
        return [*readings, *(replace(reading, turned=True) for reading in readings[:1] if has_vectors)]

    @cached_property
    def hints(self) -> list[Hints]:
        return [hints for hints in (*(aligned(self.node, guide) for guide in self.guides), self.series) if hints]

    @cached_property
    def series(self) -> Hints:
        """These hold even if the equation does not."""
        return by_series(self.node, self.memory) if self.at_home and len(self.operands) <= _MOST_OPERANDS else {}

    @cached_property
    def options(self) -> list[list[Option]]:
        """For each operand, likeliest first."""
        return [self._options(operand) for operand in self.operands]

    def _options(self, operand: Literal) -> list[Option]:
        first = operand.numbers[0]
        if pin := self.memory.pin_of(operand):
            return [self._option(operand, pin, "shape")]
        if (judged := self.memory.judged.get(first)) and judged.true is not None and len(operand.numbers) == 1:
            return [Option(Known(judged.true, judged.quantity), Likeness(4, 0, judged.fails, 0), "shape")]
        shaped = [self._option(operand, hints[first], "shape") for hints in self.hints if first in hints]
        found = [*shaped, *(self._option(operand, known, "digits") for known in self._lookalikes(operand))]
        exact = Option(Known.given(operand.value), Likeness(0, 0, 0, 0), "itself")
        # A whole number is more likely itself than a rounding of something.
        is_plain = all(number.is_whole or number.places is None for number in operand.numbers)
        found += [exact]
        found.sort(
            key=lambda o: (o.likeness.misses > 0, is_plain and o.how == "digits" and not o.known.is_same(exact.known))
        )
        kept: list[Option] = []
        for option in found:
            if not any(option.known.is_same(other.known) for other in kept):
                kept.append(option)
        return kept[:7]

    def _option(self, operand: Literal, known: Known, how: str) -> Option:
        known = known.column
        fit = likeness(operand.numbers, known.floats)
        if fit.inexact:
            copied = [
                as_float(n.value) if any(copy.is_same(e) for copy in self.memory.copies_of(n)) else None
                for n, e in zip(operand.numbers, known.entries(), strict=True)
            ]
            shown = shown_floats(known) or known.floats
            fit = likeness(
                operand.numbers, known.floats, [s if c is None else c for c, s in zip(copied, shown, strict=True)]
            )
        return Option(known, fit, how)

    def _lookalikes(self, operand: Literal) -> Iterator[Known]:
        memory, number = self.memory, operand.numbers[0]
        if len(operand.numbers) > 1:
            pools = [memory.arrays, memory.roles.new_points, memory.roles.arrays] if self.at_home else [memory.arrays]
            matches = [
                match
                for pool in pools
                if (match := best(operand, pool, rerun=pool is memory.arrays or memory.has_errors))
            ]
            good = [m for m in matches if m.likeness.evidence > 0 and 2 * m.likeness.misses <= len(operand.numbers)]
            yield from (
                match.known
                for match in sorted(good, key=lambda match: (match.likeness.misses, -match.likeness.evidence))
            )
            return
        if self.at_home or number.digits > 2:
            yield from memory.copies_of(number)
        if self.at_home and number.places:
            for known in (*memory.scalars, *memory.roles.scalars):
                if rounds_to(number, known.floats[0]):
                    yield known
                elif rounds_to(number, -known.floats[0]):
                    yield -known

    def _bound(self, choice: Sequence[Option], reading: Reading) -> Binding | None:
        pairs = list(zip(self.operands, choice, strict=True))
        values = {operand.numbers[0]: as_printed(operand, option.known, self.memory) for operand, option in pairs}
        trace = self.formulas.run(self.node, reading, values)
        return trace and Binding(pairs, trace, reading)

    @cached_property
    def _starts(self) -> list[list[Option]]:
        """The likeliest choice; each hint followed throughout; and every operand at its face value."""
        first = [options[0] for options in self.options]
        followed = [
            [
                self._option(o, hints[o.numbers[0]], "shape")
                if o.numbers[0] in hints and o.numbers[0] not in self.memory.pinned
                else option
                for o, option in zip(self.operands, first, strict=True)
            ]
            for hints in self.hints
        ]
        unshaped = [next((o for o in options if o.how != "shape"), options[0]) for options in self.options]
        face = [
            next((o for o in options if are_same(o.known.true, operand.value)), options[0])
            for operand, options in zip(self.operands, self.options, strict=True)
        ]
        return [first, *followed, unshaped, face]

    def _choices(self) -> Iterator[list[Option]]:
        yield from self._starts
        moves: list[dict[int, Option]] = []
        for at, options in enumerate(self.options):
            twins = [
                other
                for other, operand in enumerate(self.operands)
                if other != at and are_same(operand.value, self.operands[at].value)
            ]
            for option in options[1:]:
                moves.append({at: option})
                if twins and at < min(twins):
                    moves.append(dict.fromkeys([at, *twins], option))
        for combined in (*moves, *(a | b for a, b in islice(combinations(moves, 2), _MOST_TRIES))):
            yield [combined.get(at, option) for at, option in enumerate(self._starts[0])]

    def bindings(self) -> Iterator[Binding]:
        """Whatever they come to."""
        seen = set()
        budget = _MOST_TRIES * 20 // (20 + len(self.operands))
        for count, choice in enumerate(self._choices()):
            key = tuple(option.known.floats for option in choice)
            for reading in self.readings[: None if count < len(self._starts) else 2] if key not in seen else ():
                if (budget := budget - 1) < 0:
                    return
                if binding := self._bound(choice, reading):
                    yield binding
            seen.add(key)

    @cached_property
    def likeliest(self) -> list[Binding]:
        """For each reading of its symbols."""
        return [binding for reading in self.readings if (binding := self._bound(self._starts[0], reading))]

    def equal_to(self, target: Known) -> Binding | None:
        """The cheapest binding under which the link is exactly the target."""
        found = []
        for binding in self.bindings():
            if binding.trace.known.is_same(target):
                if not binding.misses:
                    return binding
                found.append(binding)
        found += self._repairs(target)
        found = sorted((binding for binding in found if self._is_credible(binding, target)), key=lambda b: b.cost)
        if not found:
            return None
        blamed = [{operand for operand, option in binding.operands if option.likeness.inexact} for binding in found]
        is_tied = any(
            b.cost[:2] == found[0].cost[:2] and suspects != blamed[0] for b, suspects in zip(found, blamed, strict=True)
        )
        return found[0]._replace(certain=not is_tied)

    def _is_credible(self, binding: Binding, target: Known) -> bool:
        """Slips are believed only if the link is false as printed, and if most of its numbers still agree."""
        if not binding.misses:
            return True
        count = sum(len(operand.numbers) for operand in self.operands)
        is_pinned = all(
            operand.numbers[0] in self.memory.pinned for operand, o in binding.operands if o.likeness.misses
        )
        return is_pinned or (
            2 * binding.misses <= count + 1 and not self.may_equal(floats(target.true), binding.reading)
        )

    def _repairs(self, target: Known) -> Iterator[Binding]:
        """One operand is set free: it is a slip of a known number, or whatever the equation needs."""
        starts = list({tuple(option.known.floats for option in start): start for start in self._starts}.values())
        for start in starts[:3] if len(self.operands) <= 40 else ():
            for reading in [
                binding.reading for binding in self.likeliest if len(binding.trace.known.floats) == len(target.floats)
            ][:3]:
                for at, operand in enumerate(self.operands):
                    if (
                        operand.numbers[0] in self.memory.pinned
                        or operand.numbers[0] in self.memory.judged
                        or self._is_repeat(operand)
                    ):
                        continue
                    put = partial(self._with, start, reading, at)
                    for option in self._needed(operand, put, target):
                        if (binding := put(option)) and binding.trace.known.is_same(target):
                            yield binding
                            break

    def _is_repeat(self, operand: Literal) -> bool:
        """Three digits that were printed before were copied, not mistyped."""
        number = operand.numbers[0]
        is_long = len(operand.numbers) == 1 and number.places and abs(number.value) >= 100 * number.step
        return bool(is_long) and any(self.memory.copies_of(number))

    def _is_resolved(self, operand: Literal) -> bool:
        return any(o.how != "itself" and not o.likeness.misses for o in self.options[self.operands.index(operand)])

    def _with(self, start: list[Option], reading: Reading, at: int, option: Option) -> Binding | None:
        return self._bound([*start[:at], option, *start[at + 1 :]], reading)

    def _needed(self, operand: Literal, put: partial[Binding | None], target: Known) -> Iterator[Option]:
        number = operand.numbers[0]
        nearby = (
            [*self.memory.scalars, *self.memory.roles.scalars] if len(operand.numbers) == 1 and self.at_home else []
        )
        for value in _solutions(operand, put, target):
            sizes = floats(value)
            named = next((k if k.floats == sizes else -k for k in nearby if abs(k.floats[0]) == abs(sizes[0])), None)
            option = self._option(
                operand, named if named and number.digits > 1 else Known(value, ""), "digits" if named else "solved"
            )
            slips = all(rounds_to(n, size) or is_slip(n, size) for n, size in zip(operand.numbers, sizes, strict=True))
            if slips or not option.likeness.misses or (named and number.places and not self._is_resolved(operand)):
                yield option
        if any(node.kind in ("power", "call") for node in self.node.walk()) and number.digits > 1:
            slipped = (signed for known in nearby for signed in (known, -known) if is_slip(number, signed.floats[0]))
            yield from (self._option(operand, known, "digits") for known in islice(slipped, 6))

    def may_equal(self, values: Sequence[float], reading: Reading, allowance: float = 0) -> bool:
        """Whether the link can come to these values, with each rounded operand anywhere in its interval."""
        face = {operand.numbers[0]: Known(operand.value, "") for operand in self.operands}
        trace = self.formulas.run(self.node, reading, face)
        if not trace or len(trace.known.floats) != len(values):
            return True
        slack = [allowance + abs(value) * 1e-12 for value in values]
        for operand in self.operands:
            for at, number in enumerate(operand.numbers):
                if number.places:
                    moved = [n.value + (n.step / 2 if i == at else 0) for i, n in enumerate(operand.numbers)]
                    value = Matrix(operand.height, operand.width, moved) if len(moved) > 1 else moved[0]
                    other = self.formulas.run(self.node, reading, face | {operand.numbers[0]: Known(value, "")})
                    if not other:
                        return True
                    slack = [
                        s + 1.05 * abs(a - b)
                        for s, a, b in zip(slack, other.known.floats, trace.known.floats, strict=True)
                    ]
        return all(abs(ours - theirs) <= s for ours, theirs, s in zip(trace.known.floats, values, slack, strict=True))

    def vouches_for(self, binding: Binding, at: int) -> bool:
        """Whether the equation vouches for an operand: a number multiplied by 0 could be anything."""
        choice = [option for _, option in binding.operands]
        operand = self.operands[at]
        loose = [
            other for other, option in binding.operands if option.how in ("itself", "solved") and other is not operand
        ]
        is_decimal = any(number.places for number in operand.numbers)
        if is_decimal and any(option.how == "solved" for option in choice):
            return False
        if is_decimal and any(abs(other.numbers[0].value) == abs(operand.numbers[0].value) for other in loose):
            return False  # The two might cancel.
        for place in range(len(operand.numbers)):
            moved = [number.value + (index == place) * ONE / 7 for index, number in enumerate(operand.numbers)]
            value = Matrix(operand.height, operand.width, moved) if len(moved) > 1 else moved[0]
            other = self._with(choice, binding.reading, at, choice[at]._replace(known=Known(value, "")))
            if other and other.trace.known.is_same(binding.trace.known):
                return False
        return True


def _solutions(operand: Literal, put: partial[Binding | None], target: Known) -> Iterator[Number]:
    """The values of one operand that would do, if the link is linear in it or in its reciprocal."""
    start = operand.value if any(number.value for number in operand.numbers) else None
    base = start if start is not None else ONE if len(operand.numbers) == 1 else None
    if base is None:
        return
    results = [put(Option(Known(base * k, ""), Likeness(0, 0, 0, 0), "solved")) for k in (1, 2)]
    if not results[0] or not results[1] or len(results[0].trace.known.floats) != len(target.floats):
        return
    once, twice, goal = (entries_of(known.true) for known in (results[0].trace.known, results[1].trace.known, target))
    at = max(range(len(goal)), key=lambda i: abs(estimate(twice[i] - once[i])))
    if are_same(twice[at], once[at]):
        return
    ratio = (goal[at] - once[at]) / (twice[at] - once[at])
    if not isinstance(base, Matrix):
        yield base * (1 + ratio)
        if (inverse := attempt(lambda: 1 / (1 - ratio / 2) if not are_same(ratio, ONE * 2) else None)) is not None:
            yield base * inverse
    elif len(base) == len(goal) and (entry := as_matrix(base)[at]):
        slope = (twice[at] - once[at]) / entry
        yield Matrix(base.height, base.width, (x + (g - f) / slope for x, g, f in zip(base, goal, once, strict=True)))
