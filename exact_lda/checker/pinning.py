"""Writing a pin file, or bringing one up to date."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from exact_lda.checker.options import Options, pin_path
from exact_lda.checker.pins.anchors import Places
from exact_lda.checker.pins.drafting import anchored, cells_pin, statement_pin
from exact_lda.checker.pins.editing import Draft, keys_of
from exact_lda.checker.pins.naming import Namer
from exact_lda.checker.pins.pinfile import GUESS, IGNORE, UNBOUND, NumberPin, Pin, flattened
from exact_lda.checker.pins.sources import example_entry, spelled_setting
from exact_lda.checker.report import Report, report_of
from exact_lda.checker.run import Checked, Run, run_check
from exact_lda.data.sample import Selection
from exact_lda.files import write_atomically
from exact_lda.read.statements import Item, Statement, Table

_MOST_ROUNDS = 4


class Unbound(NamedTuple):
    line: int
    column: int
    printed: str
    likely: tuple[str, ...]


@dataclass(frozen=True)
class Pinning:
    report: Report
    """Of the document under its new pins."""
    path: Path | None
    """None if there was nothing to pin."""
    is_changed: bool = False
    added: int = 0
    retired: int = 0
    guesses: int = 0
    unbound: tuple[Unbound, ...] = ()


def pin_document(document: Path, options: Options) -> Pinning:
    """Pins can help to bind other numbers, so this repeats until the file no longer changes."""
    first = run = run_check(document, options)
    path, added, retired = pin_path(document), 0, 0
    if run.is_foreign or not run.examples or not (run.pins or report_of(run).judged):
        return Pinning(report_of(run), None)
    for _ in range(_MOST_ROUNDS):
        update = _Update(run, options)
        if (text := update.draft.text()) == (run.pins and run.pins.text):
            break
        write_atomically(path, text.encode())
        added, retired = added + update.added, retired + len(run.pinned.stale)
        run = run_check(document, options)
    guesses = sum(slot.text.endswith(GUESS) for slot in run.pinned.slots.values())
    return Pinning(report_of(run), path, run is not first, added, retired, guesses, _unbound(run))


def _namer(checked: Checked, run: Run) -> Namer:
    data = set(checked.example.listing.numbers if checked.example.listing else ())
    inputs = [number for item in checked.example.items for number in item.numbers if number not in data]
    return Namer(checked.memory, run.judgements, run.pinned, inputs)


def _unbound(run: Run) -> tuple[Unbound, ...]:
    found = {
        Unbound(*run.document.place(number.start), number.text, namer.likely(number))
        for checked in run.examples
        for namer in [_namer(checked, run)]
        for item in checked.example.items
        for number in item.numbers
        if number in run.judgements and run.judgements[number].verdict == "unchecked"
    }
    return tuple(sorted(found))


class _Update:
    """One pass over the pin file."""

    def __init__(self, run: Run, options: Options):
        self._run, self._places, self.added = run, Places(run.document.items), 0
        self._namers = [_namer(checked, run) for checked in run.examples]
        self._owners = {item: at for at, checked in enumerate(run.examples) for item in checked.example.items}
        self.draft = Draft(pin_path(run.document.path), run.pins)
        if allow := [verdict for verdict in options.allow if not (run.pins and verdict in run.pins.allow)]:
            self.draft.update(None, {"allow": [*(run.pins.allow if run.pins else ()), *allow]})
        self._examples(options)
        live = {pin: item for pin, item in run.pinned.located.items.items() if pin not in run.pinned.stale}
        for pin in run.pinned.stale:
            self.draft.retire(pin)
        for pin, item in live.items():
            self._refresh(pin, item)
        pinned = set(live.values())
        for item in (item for item in run.document.items if item.numbers):
            if isinstance(item, Table) or item not in pinned:
                self._add(item, item in pinned)

    def _examples(self, options: Options) -> None:
        """The command line may name other data or choices. Otherwise only the anchor and the sizes are updated."""
        run = self._run
        entries = run.pins.examples if run.pins else []
        old = {example: at for at, example in enumerate(run.pinned.examples[: len(entries)]) if example}
        is_overridden = bool(options.data or options.ridge or options.priors) or options.selection != Selection()
        for at in set(range(len(entries))) - set(old.values()):
            self.draft.retire(at)
        for checked in run.examples:
            keys = example_entry(checked.example, run.document, run.listings, run.document.path.parent)
            if checked.example not in old:
                self.draft.add("example", keys | {"convention": spelled_setting(checked.setting)})
                continue
            entry = entries[old[checked.example]]
            changes = {key: value for key, value in keys.items() if entry.get(key) != value}
            kept = changes if is_overridden else changes.keys() & entry.keys() & {"heading", "text", "sizes"}
            self.draft.update(old[checked.example], {key: changes[key] for key in kept})

    def _refresh(self, pin: Pin, item: Item) -> None:
        """Follow its item and its example, and fill in what was not bound."""
        run = self._run
        examples = [checked.example for checked in run.examples]
        own = run.pinned.examples[pin.example - 1]
        fresh = replace(pin, example=(examples.index(own) if own else self._owners[item]) + 1)
        if pin in run.pinned.located.drifted:
            fresh = anchored(fresh, item, self._places)
        if (
            own
            and isinstance(fresh, NumberPin)
            and isinstance(item, Statement)
            and UNBOUND in flattened(fresh.quantity)
        ):
            bound = statement_pin(item, self._namers[fresh.example - 1], self._places)
            if bound and bound.guards and list(flattened(bound.quantity)) != list(flattened(fresh.quantity)):
                fresh = replace(fresh, quantity=bound.quantity, exact=fresh.exact or bound.exact)
        before = keys_of(pin)
        self.draft.update(pin, {key: value for key, value in keys_of(fresh).items() if value != before[key]})

    def _add(self, item: Item, is_pinned: bool) -> None:
        run, owner = self._run, self._owners[item]
        namer = self._namers[owner]
        if is_pinned and run.is_data_lost:
            return  # Its pin says nothing until the next pass has the data.
        if isinstance(item, Table):
            listed = {n: run.pinned.slots[n].text for n in item.numbers if is_pinned and n in run.pinned.slots}
            pin: Pin | None = cells_pin(item, namer, self._places, listed)
        else:
            pin = statement_pin(item, namer, self._places)
        if pin:
            kind = "table" if isinstance(item, Table) else "number"
            self.draft.add(kind, keys_of(replace(pin, example=owner + 1)), _hint(pin, item, namer))
            self.added += 1


def _hint(pin: Pin, item: Item, namer: Namer) -> str:
    if not isinstance(pin, NumberPin) or pin.quantity != UNBOUND:
        return ""
    likely = namer.likely(item.numbers[0]) if len(item.numbers) == 1 else ()
    printed = ", ".join(number.text for number in item.numbers[:6])
    return f"{printed}: " + (f"perhaps {' or '.join(likely)}" if likely else f'a quantity, or "{IGNORE}"')
