"""The quantity to record for each printed number."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import Known, are_same
from exact_lda.checker.knowledge.likeness import is_slip, rounds_to
from exact_lda.checker.pins.guesses import Guesses, evaluated
from exact_lda.checker.pins.pinfile import EQUATION, GUESS, IGNORE, INPUT, UNBOUND, WORDS, Quantities, flattened
from exact_lda.checker.pins.pinned import GIVEN, Pinned
from exact_lda.checker.pins.slots import literals_of, subtracted
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.printed import FULL_PLACES, Printed
from exact_lda.read.literal import Literal
from exact_lda.read.statements import Statement

_WORDS = {"data": INPUT, "ignored": IGNORE, "unchecked": UNBOUND}
_NEARBY = 60
"""Characters between the entries of one vector, which may be in neighbouring cells or have words between them."""


class Namer:
    """For one example. What the pin file already says about a number is kept."""

    def __init__(self, memory: Memory, judgements: Mapping[Printed, Judgement], pinned: Pinned, inputs: list[Printed]):
        """`inputs` are the example's numbers, but for its data."""
        self._memory, self._source, self._judgements = memory, memory.roles.source, judgements
        self._pinned, self._inputs, self._guesses = pinned, inputs, Guesses(memory, judgements, pinned)

    def quantities(self, statements: Sequence[Statement]) -> Quantities:
        names: dict[Printed, str] = {}
        doubted: set[Printed] = set()
        for statement in statements:
            own = {number: self._name(number) for number in statement.numbers}
            doubted |= self._guesses.among(statement, own, self._given)
            names |= own
        negated = subtracted(statements)
        found = [self._of_literal(literal, names, doubted, negated) for literal in literals_of(statements)]
        return found[0] if len(found) == 1 and isinstance(found[0], str) else _merged(found)

    def are_exact(self, numbers: Sequence[Printed]) -> bool:
        """Whether these are written out in full and not padded with zeros, and some are short enough to matter."""
        named = [
            (number, self._judgements[number])
            for number in numbers
            if number in self._judgements and self._name(number) not in WORDS
        ]
        results = [(n, j) for n, j in named if n.places is not None and n not in self._given]
        short = [(n, j) for n, j in results if (n.places or 0) < FULL_PLACES]
        is_padded = any(n.places and (n.value / n.step).p % 10 == 0 for n, j in results if j.verdict == "exact")
        return bool(short) and not is_padded and all(j.verdict == "exact" and n.is_plain for n, j in short)

    def likely(self, number: Printed) -> tuple[str, ...]:
        """Quantities that an unbound number could be. Too many are 0, 1 or 2 for that to say anything."""
        if number.refusal or (number.is_whole and abs(number.value) < 3):
            return ()
        knowns = [k for k in self._memory.roles.scalars if number.places or k.floats[0] % 1 == 0]
        found = [known for known in knowns if rounds_to(number, known.floats[0])]
        found += [known for known in knowns if number.places and number.digits > 3 and is_slip(number, known.floats[0])]
        return tuple(dict.fromkeys(known.quantity for known in found if 0 < len(known.quantity) < 40))[:3]

    def _name(self, number: Printed) -> str:
        """Of the number as printed, without any minus before it."""
        judgement = self._judgements.get(number) or Judgement(number, "unchecked")
        if judgement.verdict in _WORDS or judgement.true is None:
            return self._given.get(number) or _WORDS.get(judgement.verdict, EQUATION)
        known = evaluated(judgement.quantity, self._source.evaluator)
        is_right = known is not None and known.is_scalar and are_same(known.true, judgement.true)
        return judgement.quantity if is_right and judgement.bound_by != "arithmetic" else EQUATION

    @cached_property
    def _given(self) -> dict[Printed, str]:
        """Where the document prints a vector that quantities take as given, so that a change to it is noticed."""
        used = {vector for judgement in self._memory.judged.values() for vector in GIVEN.findall(judgement.quantity)}
        size, found = self._source.model.d, dict[Printed, str]()
        for at in range(len(self._inputs) - size + 1) if used else ():
            run = tuple(self._inputs[at : at + size])
            if any(n in found or (n in self._judgements and self._judgements[n].true is not None) for n in run):
                continue
            is_together = all(b.start - a.end < _NEARBY for a, b in pairwise(run)) and any(n.value for n in run)
            if is_together and (vector := Known.given(Literal(run, size).value).quantity) in used:
                found |= {number: f"{vector}[{place}]" for place, number in enumerate(run, 1)}
        return found

    def _of_literal(
        self, literal: Literal, names: Mapping[Printed, str], doubted: set[Printed], negated: set[Printed]
    ) -> Quantities:
        first = literal.numbers[0]
        if (slot := self._pinned.slots.get(first)) and slot.literal.numbers == literal.numbers and slot.text:
            return slot.text
        name = names[first] if len(literal.numbers) == 1 else self._whole(literal, names)
        if name is None:
            return _merged([self._of_literal(Literal((n,)), names, doubted, negated) for n in literal.numbers])
        if name in WORDS:
            return name
        is_guess = first not in self._given and not doubted.isdisjoint(literal.numbers)
        return ((-Known(literal.value, name)).quantity if first in negated else name) + GUESS * is_guess

    def _whole(self, literal: Literal, names: Mapping[Printed, str]) -> str | None:
        if any(names[number] in WORDS or number in self._pinned.quantities for number in literal.numbers):
            return None
        if all(number in self._given for number in literal.numbers):
            vector = Known.given(literal.value).quantity
            return vector if self._given[literal.numbers[0]] == f"{vector}[1]" else None
        judgements = [self._judgements[number] for number in literal.numbers if number not in self._given]
        known = evaluated(judgements[0].whole, self._source.evaluator)
        trues = [judgement.true for judgement in judgements if judgement.true is not None]
        is_whole = known and known.column.shape == literal.shape and len(trues) == len(literal.numbers)
        return known.quantity if known and is_whole and are_same(known.true, Matrix(*literal.shape, trues)) else None


def _merged(quantities: list[Quantities]) -> Quantities:
    """One word, if that is all they say."""
    words = set(flattened(quantities))
    return words.pop() if len(words) == 1 and words <= set(WORDS) else quantities
