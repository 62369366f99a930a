"""Dividing a document into examples, each with the data that its results belong to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, pairwise
from math import isclose

from exact_lda.checker.binding.settle import Result, results, with_table_lines
from exact_lda.checker.binding.subsets import planes, suggested
from exact_lda.checker.knowledge.catalogue import Source
from exact_lda.checker.knowledge.known import Known, as_float, attempt, floats
from exact_lda.checker.knowledge.likeness import best, rounds_to
from exact_lda.checker.knowledge.setting import Setting
from exact_lda.checker.options import Options
from exact_lda.data.listed import named_data
from exact_lda.data.listing import Listing
from exact_lda.data.sample import EVERYTHING, Sample, Selection
from exact_lda.data.selection import select
from exact_lda.data.sources import load_sample
from exact_lda.errors import ExactLDAError
from exact_lda.model.model import Model
from exact_lda.read.document import Document
from exact_lda.read.statements import Item

_WINDOW = (30, 200)
_USUAL = [
    Setting(),
    Setting(class_matrix="over-nc-1", within="pooled", between="gap"),
    Setting(class_matrix="over-nc", within="over-nc"),
    Setting(within="over-nc-1"),
]


@dataclass(eq=False)
class Example:
    source: Source
    listing: Listing | None = None
    """Where the document lists the data, if it does."""
    name: str = ""
    """Of data from outside the document."""
    selection: Selection = EVERYTHING
    setting: Setting | None = None
    """If a pin file gives it."""
    start: int = 0
    items: Sequence[Item] = ()

    @property
    def position(self) -> int:
        return self.listing.position if self.listing and not self.name else 0

    def support(self, printed: Sequence[Result]) -> float:
        """How many digits of these results the data explains, under any usual convention."""
        own = set(self.listing.numbers) if self.listing else set()
        named = (result.literal for result in printed if result.roles or len(result.literal.numbers) > 1)
        fresh = [literal for literal in named if literal.numbers[0] not in own]
        matches = (best(literal, self._landmarks, rerun=False) for literal in fresh)
        return sum(match.likeness.evidence for match in matches if match and match.likeness.evidence >= 2.5)

    @cached_property
    def _landmarks(self) -> list[Known]:
        return list(self._each_landmark())

    def _each_landmark(self) -> Iterator[Known]:
        standardised = [Setting(standardised="sd"), Setting(standardised="sample_sd")] * (self.listing is None)
        for setting in (*_USUAL, *standardised):
            catalogue = self.source.under(setting)
            yield from (*catalogue.means, *catalogue.class_matrices, *catalogue.within, *catalogue.between)
            if setting.standardised == "no":
                yield from (*catalogue.gaps, *catalogue.weights, *catalogue.inverse, *catalogue.criterion)
        plain = self.source.under(_USUAL[0])
        yield from (*plain.eigenvalues, *plain.axes, *(-axis for axis in plain.axes))
        yield from self.source.each("means", "shares", "eigenvalues", "raw_coefficients")


def find_examples(document: Document, listings: Sequence[Listing], options: Options) -> list[Example]:
    """A later listing starts a new example unless the current data explains it, or what follows it, as well."""
    items, found, refusals = document.items, list[Example](), list[ExactLDAError]()
    if known := _named(document, options):
        found.append(known)
    groups = [list(group) for _, group in groupby(listings, key=lambda listing: listing.position)]
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        if found and _restates(group[0], found[-1]):
            continue
        start = group[0].position
        end = min(max(following[0].position if following else len(items), start + _WINDOW[0]), start + _WINDOW[1])
        window = with_table_lines(items[start if found else 0 : end])
        readings = [
            Example(Source(model), one, "", options.selection)
            for one in group
            if (model := _model(one.sample, options, refusals))
        ]
        readings = [one for one in readings if not (one.listing and one.listing.is_guess) or _is_borne_out(one, window)]
        if not readings:
            continue
        if found and found[-1].listing and _restates(found[-1].listing, readings[0]):
            found[-1] = readings[0]
            continue
        fresh = _likeliest(readings, window) if len(readings) > 1 else readings[0]
        if found and _supersedes(fresh, found[-1], items):
            found[-1] = fresh
        elif not found or _is_new(fresh, found[-1], window, items):
            found.append(fresh)
    if len(found) == 1 and (only := found[0].listing) and only.points and not only.is_plain:
        is_tiny = only.is_labelled and len(only.numbers) <= 12
        found = found if is_tiny or found[0].support(results(items[: 2 * _WINDOW[1]])) else []
    if refusals and not found:
        raise refusals[0]
    return found


def _restates(listing: Listing, current: Example) -> bool:
    """Whether what looks like a summary has the means of the points in hand, and so is only their results."""
    ours, theirs = current.source.model.sample, listing.summary
    return bool(ours.points and theirs and theirs.means and _shared_means(theirs, ours) == len(theirs.means))


def _shared_means(printed: Sample, true: Sample) -> int:
    """How many of the first's means are roundings of the second's."""
    is_near = partial(isclose, rel_tol=0.005)
    means = [floats(mean) for mean in true.means or () if len(true.features) == len(printed.features)]
    return sum(any(all(map(is_near, floats(mean), own)) for own in means) for mean in printed.means or ())


def _is_borne_out(reading: Example, window: list[Result]) -> bool:
    """By results other than the means, which may be what suggested it."""
    means = reading.source.under(_USUAL[0]).means
    matches = ((result, best(result.literal, means, rerun=False)) for result in window)
    return reading.support([result for result, match in matches if not match or match.likeness.misses]) >= 5


def _likeliest(readings: list[Example], window: list[Result]) -> Example:
    """The first is the natural one, and keeps its place against a chance agreement or two."""

    def promise(reading: Example) -> tuple[float, bool]:
        is_plain = bool(reading.listing and reading.listing.is_plain)
        return reading.support(window) + 3 * (is_plain and reading is readings[0]), is_plain

    plain = [reading for reading in readings if reading.listing and reading.listing.is_plain]
    return max(plain if plain and plain[0].support(window) >= 12 else readings, key=promise)


def _model(sample: Sample, options: Options, refusals: list[ExactLDAError]) -> Model | None:
    """None if the options do not suit this reading of the data."""
    try:
        return options.model(select(sample, options.selection))
    except ExactLDAError as error:
        refusals.append(error)
        return None


def _supersedes(fresh: Example, current: Example, items: Sequence[Item]) -> bool:
    """Points that come after their own results, as in code at the end of a post; or real data after a false start."""
    if not current.listing:
        return False
    if current.listing.points and not current.listing.is_plain:
        everything = results(items[current.position : fresh.position + _WINDOW[0]])
        if not current.support(everything) and fresh.listing and (fresh.support(everything) or fresh.listing.is_plain):
            return True
    if not fresh.source.model.sample.points:
        return False
    earlier = results(items[max(current.position, fresh.position - _WINDOW[1]) : fresh.position])
    return fresh.support(earlier) > current.support(earlier)


def _is_new(fresh: Example, current: Example, window: list[Result], items: Sequence[Item]) -> bool:
    ours, theirs = current.support(window), fresh.support(window)
    if ours >= max(theirs, 1):
        return False
    if fresh.source.model.sample.points:
        if all(abs(entry) < 0.02 for mean in fresh.source.under(_USUAL[0]).means for entry in mean.floats):
            return False  # These are residuals.
        if _repeats(fresh, current) or _projects(fresh.source.model.sample, current.source.model.sample):
            return False
        return theirs >= 5 or (
            bool(fresh.listing and fresh.listing.is_plain)
            and items[fresh.position].section is not items[current.position].section
            and _places(fresh) <= _places(current)
        )
    mine, other = current.source.model.sample, fresh.source.model.sample
    if mine.points and len(mine.features) == len(other.features) and (not other.means or _shared_means(other, mine)):
        return False  # These are the results, spoiled by an error.
    # What looks like a summary is the current example's results, unless that has had its own.
    earlier = results(items[max(current.position, fresh.position - _WINDOW[1]) : fresh.position])
    return current.support(earlier) > 0 or not current.source.model.sample.points


def _projects(fresh: Sample, current: Sample) -> bool:
    """As many points in fewer dimensions are the same ones' scores."""
    return sorted(fresh.sizes or ()) == sorted(current.sizes or ()) and len(fresh.features) < len(current.features)


def _repeats(fresh: Example, current: Example) -> bool:
    """A table of results that starts each row with its point."""
    ours, theirs = current.source.model.sample, fresh.listing.points if fresh.listing else {}
    if not ours.points or ours.sizes != tuple(map(len, theirs.values())):
        return False
    rows = (
        pair
        for block, points in zip(ours.points, theirs.values(), strict=True)
        for pair in zip(block.rows(), points, strict=True)
    )
    return all(
        rounds_to(number, as_float(value))
        for row, point in rows
        for number, value in zip(point.numbers, row, strict=False)
    )


def with_stated_priors(example: Example) -> None:
    """Priors that the document states may weight its between matrix. They do if that explains more."""
    model, printed = example.source.model, results(example.items)
    stated = [
        result.literal.numbers[0].value
        for result in printed
        if "prior" in result.roles and result.literal.shape == (1, 1)
    ]
    order = (
        example.listing.order if example.listing and set(example.listing.order) == set(model.classes) else model.classes
    )
    if len(stated) >= model.C and not model.given_priors and model.sample.sizes and example.setting is None:
        priors = tuple(stated[order.index(label)] for label in model.classes)
        weighted = attempt(lambda: replace(example, source=Source(replace(model, given_priors=priors))))
        if weighted and weighted.support(printed) > example.support(printed) + 3:
            example.source = weighted.source


def _places(example: Example) -> int:
    """Results are printed with more decimals than data is."""
    return max((number.places or 0 for number in example.listing.numbers), default=0) if example.listing else 1


def spanned(found: list[Example], items: Sequence[Item]) -> list[Example]:
    """Give each example its items: from the start of its data's section, up to the next example."""
    found = sorted(found, key=lambda example: example.position)
    for previous, example in pairwise(found):
        example.start = example.position
        while example.start > previous.position and items[example.start - 1].section is items[example.position].section:
            example.start -= 1
        if example.start <= previous.position:
            example.start = example.position
    for example, following in zip(found, [*found[1:], None], strict=False):
        example.items = items[example.start : following.start if following else None]
    return found


def _named(document: Document, options: Options) -> Example | None:
    """The data set that the document mentions, or the part of it, that explains most."""
    samples = {name: load_sample(name) for name in named_data(document)}
    printed = with_table_lines(document.items[: 4 * _WINDOW[1]]) if samples else []
    arrays = [result.literal for result in printed if len(result.literal.numbers) > 1]

    def likeliest(selections: Callable[[Sample], list[Selection]]) -> tuple[float, Example | None]:
        tries = [
            Example(Source(model), None, name, selection)
            for name, sample in samples.items()
            for selection in (selections(sample) if options.selection == EVERYTHING else [options.selection])
            if (model := _model(sample, replace(options, selection=selection), []))
        ]
        return max(((one.support(printed), one) for one in tries), key=lambda pair: pair[0], default=(0, None))

    support, example = likeliest(lambda _: [EVERYTHING])
    if 2 * support < sum(min(number.digits, 8) for literal in arrays for number in literal.numbers):
        support, example = likeliest(lambda sample: suggested(sample, document.words, arrays))
    if support < 12 and any(literal.shape == (2, 2) for literal in arrays):
        support, example = max((support, example), likeliest(planes), key=lambda pair: pair[0])
    return example if support >= 6 else None
