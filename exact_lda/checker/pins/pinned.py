"""Applying a pin file to its document, and holding the verdicts to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from exact_lda.checker.binding.examples import Example
from exact_lda.checker.binding.verdicts import passing
from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import Known, attempt, entries_of
from exact_lda.checker.pins.anchors import Places
from exact_lda.checker.pins.locating import Located, locate
from exact_lda.checker.pins.pinfile import EQUATION, GUESS, IGNORE, INPUT, UNBOUND, Pin, PinFile
from exact_lda.checker.pins.points import may_have_shifted, recounted
from exact_lda.checker.pins.slots import Fit, Slot, fit
from exact_lda.errors import InputError
from exact_lda.exact.printed import FULL_PLACES, Printed
from exact_lda.read.document import Document
from exact_lda.read.statements import Item

MEND = "run `exact-lda pin` on the document again, or edit its pin file"
GIVEN = re.compile(r"(?<![\w\])])\[[-0-9./]+(?:, [-0-9./]+)+\]")
"""A vector that a quantity takes as given: a trial direction, or a new point."""


@dataclass
class Pinned:
    """What a pin file says about each number."""

    examples: Sequence[Example | None] = ()
    """One for each of the pin file's. None where the data is lost."""
    located: Located = field(default_factory=Located)
    stale: dict[Pin, str] = field(default_factory=dict)
    """With what is the matter. That is empty for a pin that guarded nothing, and so does not fail."""
    slots: dict[Printed, Slot] = field(default_factory=dict)
    quantities: dict[Printed, Known] = field(default_factory=dict)
    arrays: dict[Printed, Known] = field(default_factory=dict)
    """The quantity of a whole vector or matrix, by its first number."""
    words: dict[Printed, str] = field(default_factory=dict)
    """For a number that has one of the pin file's words in place of a quantity."""

    @property
    def problems(self) -> list[str]:
        return list(filter(None, self.stale.values()))

    def is_exact(self, number: Printed) -> bool:
        return number in self.slots and self.slots[number].is_exact

    def settles(self, numbers: Iterable[Printed]) -> bool:
        """Whether each is ignored or is pinned and right, so that no search for bindings could add anything."""
        slots = {self.slots.get(number) for number in numbers}
        return all(slot and (slot.holds if slot.known else slot.text == IGNORE) for slot in slots)

    def confirms_data(self, numbers: Iterable[Printed]) -> bool:
        """Whether a fair share of their vectors and matrices hold, as the other class's do when a point moves."""
        slots = [self.slots[n] for n in numbers if n in self.arrays and not self.arrays[n].is_scalar]
        return 8 * sum(slot.holds for slot in slots) >= max(len(slots), 1)

    def held(self, number: Printed, judgement: Judgement | None) -> Judgement | None:
        """The binder's judgement, if it made one, with what the pin file adds to it."""
        word, known = self.words.get(number), self.quantities.get(number)
        is_judged = judgement is not None and judgement.verdict not in ("data", "unchecked")
        if word == EQUATION and not is_judged:
            cause = 'it is pinned to its "equation", which no longer vouches for it; correct it, or edit the pin'
            return Judgement(number, "wrong", bound_by="pin", cause=cause, certain=False)
        if word == INPUT:
            return replace(judgement, certain=False) if judgement and judgement.fails else Judgement(number, "data")
        if word == IGNORE:
            return Judgement(number, "ignored")
        if known is None:
            return judgement
        if not (judgement := judgement if is_judged else attempt(lambda: _judged(number, known))):
            return None
        if judgement.verdict == "rounded" and self.is_exact(number) and _is_short(judgement):
            judgement = replace(judgement, verdict="wrong", cause="it is pinned as exact, and is only a rounding")
        is_certain = is_judged and not self.slots[number].text.endswith(GUESS)
        return replace(judgement, quantity=known.quantity, certain=is_certain)

    def take(self, slot: Slot) -> None:
        numbers = slot.literal.numbers
        if slot.text == UNBOUND and numbers[0] in self.slots:
            return
        for number in numbers:  # A later pin overrides an earlier one.
            self.slots[number] = slot
            for table in (self.words, self.quantities, self.arrays):
                table.pop(number, None)
        if slot.known and not _given(slot):
            self.arrays[numbers[0]] = slot.known
            self.quantities |= dict(zip(numbers, slot.known.entries(), strict=True))
        else:
            self.words |= dict.fromkeys(numbers, INPUT if slot.known else slot.text)


def apply_pins(pins: PinFile, document: Document, examples: Sequence[Example | None]) -> Pinned:
    @cache
    def fitted(pin: Pin, item: Item) -> Fit:
        example = examples[pin.example - 1] if examples else None
        try:
            return fit(recounted(pin, example), item, example.source) if example else fit(pin, item, None)
        except InputError as error:
            raise InputError(f"{pins.where(pin)}: {error}") from None

    pinned = Pinned(examples, locate(pins.pins, Places(document.items), fitted))
    fits = {pin: fitted(pin, item) for pin, item in pinned.located.items.items()}
    changed = {given for one in fits.values() for slot in one.slots if (given := _given(slot)) and not slot.holds}
    for pin in pins.pins:
        troubles = list(fits[pin].troubles) if pin in fits else [pinned.located.missing[pin]]
        example = examples[pin.example - 1] if examples else None
        sizes = pins.examples[pin.example - 1].get("sizes", ()) if pins.examples else ()
        for slot in fits[pin].slots if pin in fits else ():
            if gone := sorted(changed.intersection(GIVEN.findall(slot.text))):
                troubles.append(f"takes {gone[0]} as given, and the document has changed that")
            elif example and may_have_shifted(slot, example, sizes):
                troubles.append(f"names `{slot.text}`, and points have been added to that class or taken from it")
            else:
                pinned.take(slot)
        if troubles:
            problem = f"{pins.where(pin)}: the pin for {pin.place.described()} {troubles[0]}; {MEND}"
            pinned.stale[pin] = problem if pin.guards else ""
    return pinned


def _given(slot: Slot) -> str | None:
    """The vector, if this is where the document gives it or one of its entries."""
    match = re.fullmatch(rf"-?({GIVEN.pattern})(?:\[[0-9]+\])?", slot.text)
    return match[1] if match else None


def _judged(number: Printed, known: Known) -> Judgement:
    """For a pinned number that the binder took for an input."""
    (true,) = entries_of(known.true)
    return Judgement(number, passing(number, true, None) or "wrong", true, known.quantity, "pin")


def _is_short(judgement: Judgement) -> bool:
    number, true = judgement.number, judgement.true
    if true is None or number.places is None or number.places >= FULL_PLACES or number.ellipsis:
        return False
    return not attempt(lambda: replace(number, places=FULL_PLACES).rounds(true))
