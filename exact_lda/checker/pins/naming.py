"""The quantity to record for each printed number, and whether it is only a guess.

A pin outlives the data that it was made from, and `--fix` trusts it. So a name that fits only because two
quantities happen to be equal must not be recorded as certain. Moving the data a little tells the two apart.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from exact_lda.checker.binding.claim import names_in
from exact_lda.checker.binding.formulas import Formulas
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.coincidence import agree
from exact_lda.checker.knowledge.known import Known, are_same, attempt, entries_of
from exact_lda.checker.knowledge.likeness import is_slip, rounds_to
from exact_lda.checker.pins.pinfile import EQUATION, GUESS, IGNORE, INPUT, UNBOUND, WORDS, Quantities, flattened
from exact_lda.checker.pins.pinned import GIVEN, Pinned
from exact_lda.checker.pins.slots import literals_of, subtracted
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.printed import FULL_PLACES, Printed
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.operations import numeric
from exact_lda.read.literal import Literal, as_literal
from exact_lda.read.statements import Statement

_WORDS = {"data": INPUT, "ignored": IGNORE, "unchecked": UNBOUND}
_TELLING_DIGITS = 4


class Namer:
    """For one example. What the pin file already says about a number is kept."""

    def __init__(self, memory: Memory, judgements: Mapping[Printed, Judgement], pinned: Pinned, inputs: list[Printed]):
        """`inputs` are the example's numbers, but for its data."""
        self._memory, self._source, self._judgements = memory, memory.roles.source, judgements
        self._pinned, self._inputs, self._formulas = pinned, inputs, Formulas(memory, {})

    def quantities(self, statements: Sequence[Statement]) -> Quantities:
        names: dict[Printed, str] = {}
        doubted: set[Printed] = set()
        for statement in statements:
            own = {number: self._name(number) for number in statement.numbers}
            doubted |= self._coincidences(statement, own)
            names |= own
        negated = subtracted(statements)
        found = [self._of_literal(literal, names, doubted, negated) for literal in literals_of(statements)]
        return found[0] if len(found) == 1 and isinstance(found[0], str) else _merged(found)

    def are_exact(self, numbers: Sequence[Printed]) -> bool:
        """Whether these are written out in full and not padded with zeros, and some are short enough to matter."""
        named = [(number, self._judgements[number]) for number in numbers if self._name(number) not in WORDS]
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

    # One number

    def _name(self, number: Printed) -> str:
        """Of the number as printed, without any minus before it."""
        judgement = self._judgements.get(number) or Judgement(number, "unchecked")
        if judgement.verdict in _WORDS or judgement.true is None:
            return self._given.get(number) or _WORDS.get(judgement.verdict, EQUATION)
        known = self._value(judgement.quantity, self._source.evaluator)
        is_right = known is not None and known.is_scalar and are_same(known.true, judgement.true)
        return judgement.quantity if is_right and judgement.bound_by != "arithmetic" else EQUATION

    def _value(self, quantity: str, evaluator: Evaluator) -> Known | None:
        return attempt(lambda: Known(numeric(evaluator.value(quantity)), quantity)) if quantity else None

    @cached_property
    def _given(self) -> dict[Printed, str]:
        """Where the document prints a vector that quantities take as given, so that a change to it is noticed."""
        used = {vector for judgement in self._memory.judged.values() for vector in GIVEN.findall(judgement.quantity)}
        size, found = self._source.model.d, dict[Printed, str]()
        for at in range(len(self._inputs) - size + 1) if used else ():
            run = tuple(self._inputs[at : at + size])
            if any(n in found or (n in self._judgements and self._judgements[n].true is not None) for n in run):
                continue
            if (vector := Known.given(Literal(run, size).value).quantity) in used:
                found |= {number: f"{vector}[{place}]" for place, number in enumerate(run, 1)}
        return found

    def _rivals(self, number: Printed) -> list[str]:
        """Other quantities that have the same value in this data."""
        judgement = self._judgements[number]
        assert judgement.true is not None
        own, nudged = Known(judgement.true, judgement.quantity), self._source.nudged
        same = (known.quantity for known in self._memory.roles.scalars if known.is_same(own))
        return [name for name in dict.fromkeys(same) if name and not agree(nudged, own.quantity, name)]

    def _is_guess(self, literal: Literal) -> bool:
        judgements = [self._judgements[number] for number in literal.numbers]
        if not all(judgement.certain for judgement in judgements):
            return True
        if len(judgements) == 1 and Known(literal.value, judgements[0].quantity).is_given:
            return True
        if judgements[0].bound_by != "value":
            return False
        is_alone = not judgements[0].whole or judgements[0].whole == judgements[0].quantity
        is_short = literal.numbers[0].digits < _TELLING_DIGITS
        return any(j.fails for j in judgements) or (is_alone and (is_short or bool(self._rivals(literal.numbers[0]))))

    # A vector or a matrix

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
        is_guess = first not in self._given and (first in doubted or self._is_guess(literal))
        return ((-Known(literal.value, name)).quantity if first in negated else name) + GUESS * is_guess

    def _whole(self, literal: Literal, names: Mapping[Printed, str]) -> str | None:
        if any(names[number] in WORDS or number in self._pinned.quantities for number in literal.numbers):
            return None
        if all(number in self._given for number in literal.numbers):
            vector = Known.given(literal.value).quantity
            return vector if self._given[literal.numbers[0]] == f"{vector}[1]" else None
        judgements = [self._judgements[number] for number in literal.numbers if number not in self._given]
        known = self._value(judgements[0].whole, self._source.evaluator)
        trues = [judgement.true for judgement in judgements if judgement.true is not None]
        is_whole = known and known.column.shape == literal.shape and len(trues) == len(literal.numbers)
        return known.quantity if known and is_whole and are_same(known.true, Matrix(*literal.shape, trues)) else None

    # An equation

    def _coincidences(self, statement: Statement, names: dict[Printed, str]) -> set[Printed]:
        """The numbers of each link that balances only for this data. `names` is mended where one change does it."""
        links = [link for link in statement.links if link.numbers() and not names_in(link)]
        doubted: set[Printed] = set()
        for link in links[:-1]:
            sides = Statement((link, links[-1]), ("", "="), statement.origin, statement.section)
            if not self._balances(sides, names, self._source.evaluator):
                continue
            has_symbol = len(links) < len(statement.links)
            suspects = [
                n for n in sides.numbers if not (has_symbol and as_literal(links[-1]) and n in links[-1].numbers())
            ]
            if self._balances(sides, names, self._source.nudged) is False and not self._mend(sides, names, suspects):
                doubted.update(suspects)
        return doubted

    def _mend(self, sides: Statement, names: dict[Printed, str], suspects: list[Printed]) -> bool:
        alone = {literal.numbers[0] for literal in literals_of([sides]) if len(literal.numbers) == 1}
        for number in (n for n in suspects if n in alone and n not in self._given and names[n] not in WORDS):
            for rival in self._rivals(number):
                if self._balances(sides, {**names, number: rival}, self._source.nudged):
                    names[number] = rival
                    return True
        return False

    def _balances(self, sides: Statement, names: Mapping[Printed, str], evaluator: Evaluator) -> bool | None:
        """None if it cannot be worked out."""
        operands = {}
        for literal in literals_of([sides]):
            knowns = [None if names[n] in WORDS else self._value(names[n], evaluator) for n in literal.numbers]
            values = [entries_of(k.true)[0] if k else n.value for k, n in zip(knowns, literal.numbers, strict=True)]
            operands[literal.numbers[0]] = Known(Matrix(*literal.shape, values) if values[1:] else values[0], "")
        readings = (next(self._formulas.readings(link), None) for link in sides.links)
        left, right = (
            one and self._formulas.run(link, one, operands) for link, one in zip(sides.links, readings, strict=True)
        )
        return are_same(left.known.true, right.known.true) if left and right else None


def _merged(quantities: list[Quantities]) -> Quantities:
    """One word, if that is all they say."""
    words = set(flattened(quantities))
    return words.pop() if len(words) == 1 and words <= set(WORDS) else quantities
