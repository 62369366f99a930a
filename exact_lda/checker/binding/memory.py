"""What an example has established so far, and the judging that adds to it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from exact_lda.checker.binding.causes import cause_of
from exact_lda.checker.binding.verdicts import failing, passing
from exact_lda.checker.finding import BoundBy, Judgement, Verdict
from exact_lda.checker.knowledge.known import Known, Shown, are_same, assembled, attempt, entries_of, floats, worst
from exact_lda.checker.knowledge.likeness import likeness, rounds_to
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.data.notation import Meaning
from exact_lda.errors import Undecided
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import Rational, estimate
from exact_lda.model.operations import as_matrix
from exact_lda.read.literal import Literal
from exact_lda.read.statements import Origin
from exact_lda.read.syntax import Node

_RECENT = 40


@dataclass(eq=False)
class Memory:
    """A remembered `Known` has the true value of a quantity, and reruns to the digits that were printed for it."""

    roles: Roles
    pinned: dict[Printed, Known] = field(default_factory=dict)
    """The quantity of each number that the pin file names."""
    pinned_arrays: dict[Printed, Known] = field(default_factory=dict)
    """That of a whole vector or matrix, by its first number."""
    judged: dict[Printed, Judgement] = field(default_factory=dict)
    symbols: dict[str, list[Known]] = field(default_factory=dict)
    formulas: dict[str, Node] = field(default_factory=dict)
    """Definitions that have no numbers, which are run when their name is used."""
    described: dict[str, list[Meaning]] = field(default_factory=dict)
    """What the words before a name's definition said that it is."""
    arrays: deque[Known] = field(default_factory=lambda: deque(maxlen=_RECENT))
    scalars: deque[Known] = field(default_factory=lambda: deque(maxlen=2 * _RECENT))
    copies: dict[Rational, deque[tuple[Known, Judgement]]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=12))
    )
    """By the printed size. All of these are latest first."""
    changes: dict[Printed, str] = field(default_factory=dict)
    """Where the document silently turns to another convention, and to which."""
    has_errors: bool = False
    origin: Origin = "prose"
    """Of the statement in hand."""

    @property
    def judged_any(self) -> bool:
        """Whether the example's results have begun."""
        return bool(self.roles.source.printed)

    def establish(self, names: Sequence[str], known: Known, is_direction: bool) -> None:
        """From here on these names mean this. A name's last few meanings are kept, since authors go back."""
        for name in names:
            earlier = [other for other in self.symbols.get(name, ()) if not other.is_same(known)]
            self.symbols[name] = [known.column, *earlier[:2]]
        if is_direction:
            self.roles.add_direction(known.column)

    def take_input(self, name: str, literal: Literal, known: Known) -> None:
        self.establish([name], known, False)
        if literal.height == literal.width or known.quantity.startswith("mean"):
            inputs = zip(literal.numbers, entries_of(known.true), known.entries(), strict=True)
            self._remember(
                literal, known, [Judgement(number, "data", true, entry.quantity) for number, true, entry in inputs]
            )

    def pin_of(self, literal: Literal) -> Known | None:
        if not self.pinned or not all(number in self.pinned for number in literal.numbers):
            return None
        whole = self.pinned_arrays.get(literal.numbers[0])
        if whole and whole.shape == literal.shape:
            return whole
        entries = [[self.pinned[number] for number in row] for row in literal.rows()]
        return assembled(entries).spelled("") if len(literal.numbers) > 1 else entries[0][0]

    def is_coincidence(self, literal: Literal, known: Known) -> bool:
        """Whether a few digits are right by chance: the author's errors would have moved that quantity's."""
        if not self.has_errors or not 0 < (fit := likeness(literal.numbers, known.floats)).evidence < 4 or fit.misses:
            return False
        shown = attempt(known.shown)
        if not (shown and shown.blame and shown.blame.verdict in ("wrong", "inherited")):
            return False
        is_repeat = any(copy.is_same(known) for copy in self.copies_of(literal.numbers[0]))
        return not is_repeat and bool(likeness(literal.numbers, floats(shown.value)).misses)

    def has_printed(self, number: Printed) -> bool:
        """Whether an earlier result has its sign, its digits and its places."""
        earlier = (copy.number for _, copy in self.copies.get(abs(number.value), ()))
        return any((other.value, other.places) == (number.value, number.places) for other in earlier)

    def copies_of(self, number: Printed) -> Iterator[Known]:
        """What the same digits stood for earlier, with this number's sign."""
        for known, judgement in self.copies.get(abs(number.value), ()):
            yield known if judgement.number.value == number.value else -known

    def judge(
        self, literal: Literal, known: Known, bound_by: BoundBy, others: Sequence[Known] = (), certain: bool = True
    ) -> Known:
        """Judge each number, and return what later statements should remember. `others` rerun it in other ways."""
        if pin := self.pin_of(literal):
            others = [known, *others] if pin.is_same(known) else []
            known, bound_by, certain = pin, "pin", True
        if not pin and len(literal.numbers) > 1 and known.is_given:
            self.set_aside(
                [
                    number
                    for number, entry in zip(literal.numbers, known.floats, strict=True)
                    if rounds_to(number, entry)
                ]
            )
        elif not pin and known.is_given and "[" in known.quantity and rounds_to(literal.numbers[0], known.floats[0]):
            self.set_aside(literal.numbers)  # Repeating an input proves nothing.
        known, reruns, judgements = known.column, list[Shown](), []
        for at, (number, entry) in enumerate(zip(literal.numbers, known.entries(), strict=True)):
            if number in self.pinned and not pin and number not in self.judged:
                self.judge(Literal((number,)), entry, bound_by)
            judgement = self._passing(number, literal, known, at)
            judgement = replace(
                judgement, quantity=entry.quantity, bound_by=bound_by, certain=certain, whole=known.quantity
            )
            if judgement.verdict == "wrong" and number not in self.judged:
                routes = (*others, known, *self.roles.twins(known))
                reruns = reruns or [shown for one in routes if (shown := attempt(one.shown))]
                judgement = self._failing(judgement, reruns, at, known)
            judgements.append(self.judged.setdefault(number, judgement))
        return self._remember(literal, known, judgements)

    def _passing(self, number: Printed, literal: Literal, known: Known, at: int) -> Judgement:
        true = entries_of(known.true)[at]
        is_printout = self.origin == "output" or number.digits > 12 or "e-1" in number.text
        size = max(abs(estimate(entry)) for entry in entries_of(known.true)) if is_printout else None
        if size is not None and size == 0 and self.roles.main.eigenvalues:
            size = abs(estimate(as_matrix(self.roles.main.eigenvalues[0].true)[0]))
        try:
            return Judgement(number, passing(self._as_claimed(number, literal), true, size) or "wrong", true)
        except Undecided as error:
            return Judgement(number, "unchecked", cause=str(error))

    def _as_claimed(self, number: Printed, literal: Literal) -> Printed:
        """NumPy drops trailing zeros, so each number of its array claims as many places as the longest."""
        if (
            self.origin != "output"
            or not literal.is_bracketed
            or any("e" in n.text or n.places is None for n in literal.numbers)
        ):
            return number
        places = max(n.places or 0 for n in literal.numbers)
        return replace(number, places=places) if places <= 8 else number

    def _failing(self, judgement: Judgement, reruns: list[Shown], at: int, known: Known) -> Judgement:
        assert judgement.true is not None
        size = abs(judgement.true)
        copies = [
            copy
            for _, copy in self.copies.get(abs(judgement.number.value), ())
            if copy.true is not None and are_same(abs(copy.true), size)
        ]
        usable = [shown for shown in reruns if len(entries_of(shown.value)) == len(known.floats)]
        judgement = attempt(lambda: failing(judgement, known.true, at, copies, usable)) or judgement
        return replace(judgement, cause=cause_of(judgement, known, at, self.roles))

    def _remember(self, literal: Literal, known: Known, judgements: list[Judgement]) -> Known:
        shown = Shown(literal.value, worst(judgements))
        self.has_errors |= shown.blame is not None
        printed = known.rerunning(lambda: shown)
        if known.is_of_data:
            self.roles.source.record(known.quantity, shown)
        if not printed.is_scalar:
            self.arrays.appendleft(printed)
        for judgement in islice(judgements, 200):
            if judgement.true is not None:
                entry = Known(
                    judgement.true, judgement.quantity, partial(Shown, judgement.number.value, worst([judgement]))
                )
                self.copies[abs(judgement.number.value)].appendleft((entry, judgement))
                self.scalars.appendleft(entry)
        return printed

    def set_aside(self, numbers: Sequence[Printed], verdict: Verdict = "data") -> None:
        for number in numbers:
            self.judged.setdefault(number, Judgement(number, verdict))
