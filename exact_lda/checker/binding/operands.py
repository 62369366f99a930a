"""The quantities that each number inside a formula may stand for, and the ways to choose one for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice, tee
from typing import NamedTuple

from exact_lda.checker.binding.formulas import Formulas, Reading, Trace
from exact_lda.checker.binding.hints import Hints, aligned, by_series
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.knowledge.known import Known, Shown, are_same, as_float, attempt, worst
from exact_lda.checker.knowledge.likeness import Likeness, best, likeness, rounds_to, shown_floats
from exact_lda.exact.printed import Printed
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
    def evidence(self) -> float:
        """A number that had to be solved for, or a decimal that is nothing known, counts against a binding."""
        total = 0.0
        for operand, option in self.operands:
            if option.how in ("shape", "digits"):
                total += option.likeness.evidence + 0.3 * (option.how == "shape") - option.likeness.misses
            else:
                total -= 2 + option.likeness.misses if option.how == "solved" else 0.5 * bool(operand.numbers[0].places)
        return total

    def decimals(self, *ways: str) -> list[Printed]:
        """The decimals in the operands that were bound in one of these ways."""
        return [n for operand, option in self.operands if option.how in ways for n in operand.numbers if n.places]

    def roundings(self, *ways: str) -> list[Printed]:
        """Those of the `decimals` that are long enough to be roundings of something."""
        return [number for number in self.decimals(*ways) if number.digits > 2]

    @property
    def suspects(self) -> set[Literal]:
        return {operand for operand, option in self.operands if option.likeness.inexact}


def as_printed(literal: Literal, known: Known, memory: Memory, written: Sequence[Printed | None] = ()) -> Known:
    """The quantity, rerunning to these digits. Until they are judged, blame passes to where they were copied from."""

    def rerun() -> Shown:
        judged = [memory.judged.get(number) for number in written or literal.numbers if number]
        source = None if all(judged) else attempt(known.shown)
        return Shown(literal.value, source.blame if source else worst(judged))

    return known.column.rerunning(rerun)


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

    def is_in_series(self, operand: Literal, option: Option) -> bool:
        return bool((hint := self.series.get(operand.numbers[0])) and hint.is_same(option.known))

    @cached_property
    def options(self) -> list[list[Option]]:
        """For each operand, likeliest first."""
        return [self._options(operand) for operand in self.operands]

    def _options(self, operand: Literal) -> list[Option]:
        first = operand.numbers[0]
        if pin := self.memory.pin_of(operand):
            return [self.option(operand, pin, "shape")]
        if (judged := self.memory.judged.get(first)) and judged.true is not None and len(operand.numbers) == 1:
            return [Option(Known(judged.true, judged.quantity), Likeness(4, 0, judged.fails, 0), "shape")]
        shaped = [self.option(operand, hints[first], "shape") for hints in self.hints if first in hints]
        found = [*shaped, *(self.option(operand, known, "digits") for known in self._lookalikes(operand))]
        exact = Option(Known.given(operand.value), Likeness(0, 0, 0, 0), "itself")
        # A whole number is more likely itself than a rounding of something.
        is_plain = all(number.is_whole or number.places is None for number in operand.numbers)
        is_constant = is_plain and len(operand.numbers) == 1 and abs(first.value) <= 2
        found.insert(len(shaped) if is_constant else len(found), exact)

        def is_rounding(option: Option) -> bool:
            is_spoiled = len(operand.numbers) > 1 and bool(option.likeness.inexact)
            return is_plain and option.how == "digits" and not is_spoiled and not option.known.is_same(exact.known)

        found.sort(key=lambda option: (option.likeness.misses > 0, is_rounding(option)))
        kept: list[Option] = []
        for option in found:
            if not any(option.known.is_same(other.known) for other in kept):
                kept.append(option)
        return kept[:7]

    def option(self, operand: Literal, known: Known, how: str) -> Option:
        known = known.column
        fit = likeness(operand.numbers, known.floats)
        if fit.inexact:
            copied = [
                as_float(n.value) if any(other.is_same(e) for other in self.memory.copies_of(n)) else None
                for n, e in zip(operand.numbers, known.entries(), strict=True)
            ]
            shown = shown_floats(known) or known.floats
            fit = likeness(
                operand.numbers, known.floats, [s if c is None else c for c, s in zip(copied, shown, strict=True)]
            )
        return Option(known, fit, how)

    def _lookalikes(self, operand: Literal) -> Iterator[Known]:
        memory, number = self.memory, operand.numbers[0]
        is_padded = any((n.places or 0) > 2 for n in operand.numbers) and all(n.digits <= 1 for n in operand.numbers)
        if memory.has_errors and is_padded and not memory.has_printed(number):
            return  # After an error, `5.000` is a new result that happens to be round.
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
            for known in self.nearby:
                if rounds_to(number, known.floats[0]):
                    yield known
                elif rounds_to(number, -known.floats[0]):
                    yield -known

    def bound(self, choice: Sequence[Option], reading: Reading) -> Binding | None:
        pairs = list(zip(self.operands, choice, strict=True))
        values = {operand.numbers[0]: as_printed(operand, option.known, self.memory) for operand, option in pairs}
        trace = self.formulas.run(self.node, reading, values)
        return trace and Binding(pairs, trace, reading)

    @cached_property
    def starts(self) -> list[list[Option]]:
        """The likeliest choice; each hint followed throughout; and every operand at its face value."""
        first = [options[0] for options in self.options]
        followed = [
            [
                self.option(o, hints[o.numbers[0]], "shape")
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
        choices = (first, *followed, unshaped, face)
        return list({tuple(option.known.floats for option in choice): choice for choice in choices}.values())

    def _choices(self) -> Iterator[list[Option]]:
        yield from self.starts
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
            yield [combined.get(at, option) for at, option in enumerate(self.starts[0])]

    def bindings(self) -> Iterator[Binding]:
        """Whatever they come to. Each is made once, when it is first reached."""
        self._bindings, fresh = tee(self._bindings)
        return fresh

    @cached_property
    def _bindings(self) -> Iterator[Binding]:
        seen = set()
        budget = _MOST_TRIES * 20 // (20 + len(self.operands))
        for count, choice in enumerate(self._choices()):
            key = tuple(option.known.floats for option in choice)
            for reading in self.readings[: None if count < len(self.starts) else 2] if key not in seen else ():
                if (budget := budget - 1) < 0:
                    return
                if binding := self.bound(choice, reading):
                    yield binding
            seen.add(key)

    @cached_property
    def likeliest(self) -> list[Binding]:
        """For each reading of its symbols."""
        return [binding for reading in self.readings if (binding := self.bound(self.starts[0], reading))]

    def with_operand(self, binding: Binding, at: int, option: Option) -> Binding | None:
        return self.bound(
            [option if place == at else old for place, (_, old) in enumerate(binding.operands)], binding.reading
        )

    @cached_property
    def nearby(self) -> list[Known]:
        """Every number that an operand could be."""
        return [*self.memory.scalars, *self.memory.roles.scalars] if self.at_home else []
