"""Checking a whole document: its data, its pins, each example in turn, and what is wrong with it as a whole."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from exact_lda.checker.binding.examples import Example, find_examples, spanned, with_stated_priors
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.settle import settle, subscripts
from exact_lda.checker.binding.walk import Walk
from exact_lda.checker.finding import PASSING, Judgement
from exact_lda.checker.knowledge.catalogue import Source
from exact_lda.checker.knowledge.known import are_same, as_float
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.checker.knowledge.setting import Setting, setting_named
from exact_lda.checker.loading import load_data
from exact_lda.checker.options import Options, pin_path
from exact_lda.checker.pins.pinfile import IGNORE, PinFile, read_pins
from exact_lda.checker.pins.pinned import MEND, Pinned, apply_pins
from exact_lda.checker.pins.sources import pinned_examples
from exact_lda.data.listed import listings
from exact_lda.data.listing import Listing
from exact_lda.exact.printed import Printed
from exact_lda.read.document import Document, read_document

_OF_A_CLASS = re.compile(r"(?:mean|S)\([^()]*\)(?=\[)")


@dataclass(eq=False)
class Checked:
    """One example, once it has been gone through."""

    example: Example
    memory: Memory
    setting: Setting
    shown: set[str]
    """The fields of the setting that the document's numbers showed."""


@dataclass(eq=False)
class Run:
    document: Document
    options: Options
    pins: PinFile | None = None
    listings: list[Listing] = field(default_factory=list)
    pinned: Pinned = field(default_factory=Pinned)
    examples: list[Checked] = field(default_factory=list)
    """Those of the pin file first, in its order."""
    judgements: dict[Printed, Judgement] = field(default_factory=dict)
    """One for each printed number."""
    problems: list[str] = field(default_factory=list)
    is_foreign: bool = False
    """Whether the results belong to other data."""
    is_data_lost: bool = False
    is_fixable: bool = True

    def line(self, number: Printed) -> int:
        return self.document.place(number.start)[0]


def run_check(path: Path, options: Options, source: str | None = None) -> Run:
    document = read_document(path, source)
    pins = read_pins(pin_path(path)) if pin_path(path).exists() else None
    project = options.with_project(path)
    if pins:
        project = replace(
            project, data=options.data if pins.examples else project.data, allow=project.allow + pins.allow
        )
    run = Run(document, project, pins, listings(document))
    examples = _examples(run)
    spanned(examples, document.items)
    run.examples = [_check(example, run) for example in examples]
    for checked in run.examples:
        run.judgements |= _diagnosed(checked, run)
        run.problems += _problems(checked, run)
    _complete(run)
    return run


def _examples(run: Run) -> list[Example]:
    document, options, pins, found = run.document, run.options, run.pins, run.listings
    if pins and pins.examples:
        named = list(pinned_examples(pins, document, found, options))
        run.pinned = apply_pins(pins, document, named)
        examples = [example for example in named if example]
        if len(examples) < len(named):
            run.problems.append(f"the data that the pin file names is no longer in the document; {MEND}")
            run.is_data_lost, run.is_fixable = True, False
        if not any(example.name for example in examples):
            examples += _added_examples(examples, run)
    elif options.data:
        examples = [
            Example(
                Source(options.model(load_data(options.data, options.selection))),
                None,
                options.data,
                options.selection,
            )
        ]
    else:
        examples = find_examples(document, found, options)
    if pins and not pins.examples:
        run.pinned = apply_pins(pins, document, examples[:1])
    run.problems += run.pinned.problems
    for example in examples:
        if example.name:
            _match_listing(example, found, run)
    return examples


def _added_examples(pinned: list[Example], run: Run) -> list[Example]:
    """Examples with points of their own that were written after the document was pinned."""
    taken = {number for example in pinned if example.listing for number in example.listing.numbers}
    known = taken | run.pinned.quantities.keys()
    if pinned and not any(listing.points and known.isdisjoint(listing.numbers) for listing in run.listings):
        return []
    fresh = find_examples(run.document, run.listings, run.options)
    is_new = [example.listing and taken.isdisjoint(example.listing.numbers) for example in fresh]
    return [example for example, new in zip(fresh, is_new, strict=True) if new] if len(fresh) > len(pinned) else []


def _match_listing(example: Example, found: Sequence[Listing], run: Run) -> None:
    """Data from outside may be listed in the document too, and then the two must agree."""
    sample = example.source.model.sample
    if not sample.points or not sample.sizes or sum(sample.sizes) > 2_000:
        return
    ours = sorted(sorted(block.rows()) for block in sample.points)
    alike = [
        one
        for one in found
        if one.points
        and sum(map(len, one.points.values())) == sum(sample.sizes)
        and len(one.sample.features) == len(sample.features)
    ]
    for listing in alike:
        if sorted(sorted(point.values for point in members) for members in listing.points.values()) == ours:
            example.listing = listing
            return
    pinned = run.pinned.quantities.keys()  # These are results, and are judged.
    alike = [one for one in alike if one.is_plain and not one.is_guess and pinned.isdisjoint(one.numbers)]
    if alike and any(any(mean) for mean in alike[0].sample.means or ()):
        run.problems.append(
            f"the points listed on line {run.line(alike[0].numbers[0])} are not those of {example.name}"
        )
        run.is_fixable = False


def _check(example: Example, run: Run) -> Checked:
    with_stated_priors(example)
    source, listing = example.source, example.listing
    setting, shown = settle(source, example.items)
    if fixed := example.setting or (
        run.options.convention and setting_named(run.options.convention, setting, source.model.C)
    ):
        setting, shown = fixed, shown | {"within"}
    roles = Roles(source, [setting])
    roles.subscripts = subscripts(source, listing.order if listing else (), example.items, roles.main.means)
    memory = Memory(roles, run.pinned.quantities, run.pinned.arrays)
    memory.set_aside([number for number, word in run.pinned.words.items() if word == IGNORE], "ignored")
    memory.set_aside(listing.numbers if listing else [])
    home = run.document.items[listing.position].section if listing else None
    results = (number for item in example.items for number in item.numbers if number not in memory.judged)
    Walk(example, memory, home).run(search=_is_in_range(example) and not run.pinned.settles(results))
    followed = next((one for one in roles.settings if one.standardised == setting.standardised), setting)
    return Checked(example, memory, followed, shown)


def _diagnosed(checked: Checked, run: Run) -> dict[Printed, Judgement]:
    """A pin says what a number is, but not how its author got it. That is traced as if there were no pins."""
    judged = checked.memory.judged
    errors = [judgement for judgement in judged.values() if judgement.fails]
    if not errors or not run.pinned.quantities:
        return judged
    example = replace(checked.example, source=Source(checked.example.source.model))
    unpinned = _check(example, replace(run, pinned=Pinned())).memory.judged
    return judged | {
        ours.number: replace(ours, verdict=other.verdict, source=other.source, cause=other.cause)
        for ours in errors
        if (other := unpinned.get(ours.number)) and other.fails and other.verdict != "wrong"
        if ours.true is not None and other.true is not None and are_same(ours.true, other.true)
    }


def _is_in_range(example: Example) -> bool:
    """The search for bindings is guided by floats, so it is not made for data that they cannot hold."""
    within = example.source.model.sample.within
    sizes = [abs(within[j, j]) for j in range(within.height)] if within else []
    return all(not size or 1e-150 < as_float(size) < 1e150 for size in sizes)


def _problems(checked: Checked, run: Run) -> Iterator[str]:
    listing, memory = checked.example.listing, checked.memory
    for first, copy in listing.conflicts if listing else ():
        places = (f"{number.text} on line {run.line(number)}" for number in (first, copy))
        yield f"copies of the data disagree: {', and '.join(places)}"
        run.is_fixable = False
    for number, words in memory.changes.items():
        if number in memory.judged and any(judgement.fails for judgement in memory.judged.values()):
            yield f"the convention changes silently on line {run.line(number)}, to: {words}"
    if _is_foreign(list(memory.judged.values())) and not run.pinned.confirms_data(memory.judged):
        data = checked.example.name or "the data that the document lists"
        yield f"the results belong to other data: {data} explains almost none of them"
        run.is_foreign, run.is_fixable = True, False


def _is_foreign(judgements: list[Judgement]) -> bool:
    """Next to nothing agrees, and not by the small amounts that one changed point would cause."""
    results = [
        j for j in judgements if j.true is not None and j.bound_by not in (None, "arithmetic") and j.number.digits > 1
    ]
    failing = [(as_float(j.number.value), as_float(j.true)) for j in results if j.fails and j.true is not None]
    by_array = defaultdict(list)
    for judgement in judgements:
        if match := _OF_A_CLASS.match(judgement.quantity):
            by_array[match[0]].append(judgement)
    if any(len({j.number.value for j in own}) > 1 and not any(j.fails for j in own) for own in by_array.values()):
        return False  # One class is as it was.
    if len(failing) < 4 or sum(j.verdict in PASSING for j in results) > 0.12 * len(results):
        return False
    return 2 * sum(abs(printed - true) > 0.2 * max(abs(printed), abs(true)) for printed, true in failing) > len(failing)


def _complete(run: Run) -> None:
    """Every number that nothing has judged is unchecked, unless a pin says otherwise."""
    for item in run.document.items:
        for number in item.numbers:
            if judgement := run.pinned.held(number, run.judgements.get(number)):
                run.judgements[number] = judgement
            elif item.origin != "code":
                run.judgements[number] = Judgement(number, "unchecked", cause=number.refusal)
