"""Which bindings are recorded only as guesses.

A pin outlives the data that it was made from, and `--fix` trusts it. So a name that fits only because two
quantities happen to be equal must not be recorded as certain. Moving the data a little tells the two apart.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from functools import cached_property

from exact_lda.checker.binding.claim import names_in
from exact_lda.checker.binding.formulas import Formulas
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.coincidence import agree
from exact_lda.checker.knowledge.known import Known, are_same, attempt, entries_of
from exact_lda.checker.pins.doubts import is_doubtful
from exact_lda.checker.pins.pinfile import WORDS
from exact_lda.checker.pins.pinned import Pinned
from exact_lda.checker.pins.slots import literals_of
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.printed import Printed
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.operations import numeric
from exact_lda.read.literal import as_literal
from exact_lda.read.statements import Statement

_TELLING_DIGITS = 4


def evaluated(quantity: str, evaluator: Evaluator) -> Known | None:
    return attempt(lambda: Known(numeric(evaluator.value(quantity)), quantity)) if quantity else None


class Guesses:
    def __init__(self, memory: Memory, judgements: Mapping[Printed, Judgement], pinned: Pinned):
        self._memory, self._source, self._judgements = memory, memory.roles.source, judgements
        self._pinned, self._formulas = pinned, Formulas(memory, {})
        self._guessed: set[str] = set()

    def among(self, statement: Statement, names: dict[Printed, str], given: Container[Printed]) -> set[Printed]:
        """`names` are the quantities of its numbers. They are mended where another name makes an identity."""
        identities = self._identities(statement, names)

        def is_guess(number: Printed) -> bool:
            judgement = self._judgements[number]
            if self._has_two_origins and "- mu)" in names[number] and statement.origin != "output":
                return True
            if names[number] in self._guessed or Known(number.value, names[number]).is_given:
                return True
            if number in identities and not (identities[number] and judgement.fails):
                return not identities[number]
            return is_doubtful(judgement, statement, self._memory) or self._is_lookalike(number, statement)

        doubted = {n for n in statement.numbers if names[n] not in WORDS and n not in given and is_guess(n)}
        # A result that has no name of its own is spelled from its operands, and is no surer than they are.
        if doubted and (result := statement.links[-1].number) and not self._is_standard(names[result]):
            self._guessed.add(names[result])
            doubted.add(result)
        return doubted

    @cached_property
    def _has_two_origins(self) -> bool:
        """With two classes of one size, the grand mean is also the midpoint, and nothing shows which is meant."""
        sizes = self._source.model.sample.sizes or ()
        return len(sizes) == 2 and sizes[0] == sizes[1]

    def _is_standard(self, quantity: str) -> bool:
        return any(known.quantity == quantity for known in self._memory.roles.scalars)

    def _identities(self, statement: Statement, names: dict[Printed, str]) -> dict[Printed, bool]:
        """For the numbers of each link that balances: whether it does for any data."""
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
            knowns = [None if names[n] in WORDS else evaluated(names[n], evaluator) for n in literal.numbers]
            values = [entries_of(k.true)[0] if k else n.value for k, n in zip(knowns, literal.numbers, strict=True)]
            operands[literal.numbers[0]] = Known(Matrix(*literal.shape, values) if values[1:] else values[0], "")
        readings = (next(self._formulas.readings(link), None) for link in sides.links)
        left, right = (
            one and self._formulas.run(link, one, operands) for link, one in zip(sides.links, readings, strict=True)
        )
        return bool(left and right and are_same(left.known.true, right.known.true))

    def _equals(self, number: Printed) -> list[str]:
        """The quantities that have its true value in this data."""
        true = self._judgements[number].true if number in self._judgements else None
        own = None if true is None else Known(true, "")
        return [known.quantity for known in self._memory.roles.scalars if own and known.quantity and known.is_same(own)]

    def _has_rival(self, number: Printed) -> bool:
        own = self._judgements[number].quantity
        return not all(agree(self._source.nudged, own, name) for name in self._equals(number))

    def _is_lookalike(self, number: Printed, statement: Statement) -> bool:
        """Whether little but its digits ties it to its quantity, and those would do for another as well."""
        judgement = self._judgements[number]
        if judgement.bound_by != "value":
            is_by_words = judgement.bound_by == "symbol" and len(statement.links) == len(statement.numbers) == 1
            return is_by_words and self._has_rival(number)
        if judgement.whole in ("", judgement.quantity):
            return judgement.fails or number.digits < _TELLING_DIGITS or self._has_rival(number)
        company = [
            other
            for other in self._memory.judged.values()
            if other.whole == judgement.whole and other.bound_by == "value"
        ]
        digits = sum(other.number.digits for other in company) + all(other.verdict == "exact" for other in company)
        return judgement.fails or digits < _TELLING_DIGITS
