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
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Statement

_WORDS = {"data": INPUT, "ignored": IGNORE, "unchecked": UNBOUND}
_TELLING_DIGITS = 4


class Namer:
    """For one example. What the pin file already says about a number is kept."""

    def __init__(self, memory: Memory, judgements: Mapping[Printed, Judgement], pinned: Pinned, inputs: list[Printed]):
        """`inputs` are the example's numbers, but for its data."""
        self._memory, self._source, self._judgements = memory, memory.roles.source, judgements
        self._pinned, self._inputs, self._formulas = pinned, inputs, Formulas(memory, {})
        self._guessed: set[str] = set()

    def quantities(self, statements: Sequence[Statement]) -> Quantities:
        names: dict[Printed, str] = {}
        doubted: set[Printed] = set()
        for statement in statements:
            own = {number: self._name(number) for number in statement.numbers}
            doubted |= self._doubted(statement, own)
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

    def _equals(self, number: Printed) -> list[str]:
        """The quantities that have its true value in this data."""
        true = self._judgements[number].true if number in self._judgements else None
        own = None if true is None else Known(true, "")
        return [known.quantity for known in self._memory.roles.scalars if own and known.quantity and known.is_same(own)]

    def _has_rival(self, number: Printed) -> bool:
        own = self._judgements[number].quantity
        return not all(agree(self._source.nudged, own, name) for name in self._equals(number))

    def _is_lookalike(self, number: Printed) -> bool:
        """Whether nothing but its digits ties it to its quantity, and those would do for another as well."""
        judgement = self._judgements[number]
        if judgement.bound_by != "value":
            return False
        if judgement.whole in ("", judgement.quantity):
            return judgement.fails or number.digits < _TELLING_DIGITS or self._has_rival(number)
        company = [
            other
            for other in self._memory.judged.values()
            if other.whole == judgement.whole and other.bound_by == "value"
        ]
        digits = sum(other.number.digits for other in company) + all(other.verdict == "exact" for other in company)
        return judgement.fails or digits < _TELLING_DIGITS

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
        is_guess = first not in self._given and not doubted.isdisjoint(literal.numbers)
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

    def _doubted(self, statement: Statement, names: dict[Printed, str]) -> set[Printed]:
        identities = self._identities(statement, names)

        def is_guess(number: Printed) -> bool:
            judgement = self._judgements[number]
            if names[number] in self._guessed or Known(number.value, names[number]).is_given:
                return True
            if number in identities and not (identities[number] and judgement.fails):
                return not identities[number]
            return is_doubtful(judgement, statement) or self._is_lookalike(number)

        doubted = {n for n in statement.numbers if names[n] not in WORDS and n not in self._given and is_guess(n)}
        # A result that has no name of its own is spelled from its operands, and is no surer than they are.
        if doubted and (result := statement.links[-1].number) and not self._is_standard(names[result]):
            self._guessed.add(names[result])
            doubted.add(result)
        return doubted

    def _is_standard(self, quantity: str) -> bool:
        return any(known.quantity == quantity for known in self._memory.roles.scalars)

    def _identities(self, statement: Statement, names: dict[Printed, str]) -> dict[Printed, bool]:
        """For the numbers of each link that balances: whether it does for any data. `names` may be mended."""
        links = [link for link in statement.links if link.numbers() and not names_in(link)]
        found: dict[Printed, bool] = {}
        for link in links[:-1]:
            sides = Statement((link, links[-1]), ("", "="), statement.origin, statement.section)
            if self._balances(sides, names, self._source.evaluator):
                is_named = len(links) < len(statement.links) and as_literal(links[-1])
                suspects = link.numbers() if is_named else sides.numbers
                holds = self._balances(sides, names, self._source.nudged) or self._mend(sides, names, suspects)
                found |= {number: holds and found.get(number, True) for number in suspects}
        return found

    def _mend(self, sides: Statement, names: dict[Printed, str], suspects: list[Printed]) -> bool:
        alone = {literal.numbers[0] for literal in literals_of([sides]) if len(literal.numbers) == 1}
        for number in (number for number in suspects if number in alone and number not in self._pinned.quantities):
            for rival in self._equals(number):
                if self._balances(sides, {**names, number: rival}, self._source.nudged):
                    names[number] = rival
                    return True
        return False

    def _balances(self, sides: Statement, names: Mapping[Printed, str], evaluator: Evaluator) -> bool:
        operands = {}
        for literal in literals_of([sides]):
            knowns = [None if names[n] in WORDS else self._value(names[n], evaluator) for n in literal.numbers]
            values = [entries_of(k.true)[0] if k else n.value for k, n in zip(knowns, literal.numbers, strict=True)]
            operands[literal.numbers[0]] = Known(Matrix(*literal.shape, values) if values[1:] else values[0], "")
        readings = (next(self._formulas.readings(link), None) for link in sides.links)
        left, right = (
            one and self._formulas.run(link, one, operands) for link, one in zip(sides.links, readings, strict=True)
        )
        return bool(left and right and are_same(left.known.true, right.known.true))


def is_doubtful(judgement: Judgement, statement: Statement) -> bool:
    """A short number inside a formula that fits nothing may be a constant, whatever it resembles."""
    number = judgement.number
    is_operand = any(
        literal.numbers == (number,) for link in statement.links if not as_literal(link) for literal in literals(link)
    )
    is_shaky = judgement.bound_by != "pin" and judgement.verdict == "wrong" and is_operand and number.digits < 3
    return is_shaky or not judgement.certain


def _merged(quantities: list[Quantities]) -> Quantities:
    """One word, if that is all they say."""
    words = set(flattened(quantities))
    return words.pop() if len(words) == 1 and words <= set(WORDS) else quantities
