"""Applying a pin file to its document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from exact_lda.checker.binding.examples import Example
from exact_lda.checker.knowledge.catalogue import Source
from exact_lda.checker.knowledge.known import Known
from exact_lda.checker.options import Options, located
from exact_lda.checker.pins.anchors import Places, column_names, heading_of, row_schemes
from exact_lda.checker.pins.pinfile import (
    EQUATION,
    IGNORE,
    UNBOUND,
    WORDS,
    NumberPin,
    Pin,
    PinFile,
    Quantities,
    TablePin,
    setting_of,
)
from exact_lda.data.listing import Listing
from exact_lda.data.sample import Selection
from exact_lda.data.sources import load_sample, select
from exact_lda.errors import ExactLDAError, InputError
from exact_lda.exact.printed import Printed
from exact_lda.read.document import Document
from exact_lda.read.literal import Literal, literals
from exact_lda.read.statements import Item, Statement, Table

MEND = "run `exact-lda pin` on the document again, or edit its pin file"


@dataclass
class Pinned:
    """What a pin file says about each number."""

    quantities: dict[Printed, Known] = field(default_factory=dict)
    arrays: dict[Printed, Known] = field(default_factory=dict)
    words: dict[Printed, str] = field(default_factory=dict)
    """For a number that has one of the pin file's words in place of a quantity."""
    items: dict[Item, list[int]] = field(default_factory=dict)
    """The pins that found each statement or table."""
    stale: dict[int, str] = field(default_factory=dict)
    """By the pin's position: what is the matter with it."""
    dropped: list[int] = field(default_factory=list)
    """Pins that are lost, and guarded nothing."""


def shape_of(listing: Listing) -> str:
    sample = listing.sample
    return f"{len(sample.features)} features; classes {', '.join(sample.classes)}"


def kind_of(listing: Listing) -> str:
    return listing.description.lstrip("0123456789 ")


def options_of(entry: Mapping[str, Any], options: Options) -> Options:
    """The pin file's choices, unless the command line makes its own."""
    listed = {key: tuple(entry[key]) if key in entry else None for key in ("features", "classes", "priors")}
    selection = Selection(
        entry.get("label"),
        listed["features"],
        listed["classes"],
        entry.get("decimal"),
        entry.get("skip_missing", False),
    )
    selection = selection if options.selection == Selection() else options.selection
    return replace(
        options,
        selection=selection,
        ridge=options.ridge or entry.get("ridge"),
        priors=options.priors or listed["priors"],
    )


def pinned_example(
    entry: Mapping[str, Any], pins: PinFile, document: Document, found: Sequence[Listing], options: Options
) -> Example | None:
    """None if the document no longer lists this data."""
    options, setting = options_of(entry, options), setting_of(entry, str(pins.path))
    data = options.data or entry.get("data", "document")
    if data != "document":
        name = options.data or located(data, pins.path.parent)
        return Example(
            Source(options.model(load_sample(name, options.selection))), None, name, options.selection, setting
        )
    alike = [
        one
        for one in found
        if kind_of(one) == entry.get("found", kind_of(one)) and shape_of(one) == entry.get("shape", shape_of(one))
    ]
    here = [one for one in alike if heading_of(document.items[one.position].section) == entry.get("heading", "")]
    if not (listing := next(iter(here or alike[: len(pins.examples) == 1]), None)):
        return None
    return Example(
        Source(options.model(select(listing.sample, options.selection))), listing, "", options.selection, setting
    )


def apply_pins(pins: PinFile, document: Document, examples: Sequence[Example | None]) -> Pinned:
    places, pinned = Places(document.items), Pinned()
    exact = [places.exactly(pin.place) for pin in pins.pins]
    claimed = set(exact)
    for at, (pin, item) in enumerate(zip(pins.pins, exact, strict=True)):
        if not item and (item := places.nearly(pin.place)) in claimed:
            item = None
        claimed.add(item)
        example = examples[pin.example - 1] if examples else None
        if item is None or isinstance(item, Table) != isinstance(pin, TablePin):
            count = places.count(pin.place)
            trouble = (
                f"is ambiguous: {count} places now match it, not {pin.place.of}"
                if count
                else "is lost: no text matches it"
            )
        else:
            trouble = _apply(pin, item, example, pinned, pins)
            pinned.items.setdefault(item, []).extend([] if trouble else [at])
        if trouble and _guards(pin):
            pinned.stale[at] = f"the pin for {pin.place.described()} {trouble}; {MEND}"
        elif trouble:
            pinned.dropped.append(at)
    return pinned


def _guards(pin: Pin) -> bool:
    return isinstance(pin, TablePin) or any(word not in (IGNORE, UNBOUND) for word in flattened(pin.quantity))


def flattened(quantities: Quantities) -> Iterator[str]:
    if isinstance(quantities, str):
        yield quantities
    else:
        yield from (word for part in quantities for word in flattened(part))


def literals_of(statements: Sequence[Statement]) -> list[Literal]:
    return [literal for statement in statements for link in statement.links for literal in literals(link)]


def _apply(pin: Pin, item: Item, example: Example | None, pinned: Pinned, pins: PinFile) -> str:
    """What is the matter with the pin, if anything."""
    if isinstance(pin, NumberPin):
        assert isinstance(item, Statement)
        return _bind(literals_of([item]), pin.quantity, example, pinned, pins)
    assert isinstance(item, Table)
    wanted, columns = {*pin.rows, *pin.cells}, column_names(item)
    names = max(row_schemes(item), key=lambda scheme: len(wanted & set(scheme)))
    troubles = [f"has lost its row {row!r}" for row in sorted(wanted - set(names))]
    troubles += [f"is ambiguous: there are several rows {row!r}" for row in sorted(wanted) if names.count(row) > 1]
    troubles += [f"has lost its column {name!r}" for name in pin.columns if name not in columns]
    for name, row in zip(names, item.rows, strict=True):
        for column, cell in zip(columns, row, strict=True):
            if (quantity := pin.quantity(name, column)) is not None and names.count(name) == 1:
                troubles.append(_bind(literals_of(cell.statements), quantity, example, pinned, pins))
    return next(filter(None, troubles), "")


def _bind(
    targets: list[Literal], quantities: Quantities, example: Example | None, pinned: Pinned, pins: PinFile
) -> str:
    if isinstance(quantities, str):
        quantities = [quantities] * (len(targets) if quantities in WORDS else 1)
    if len(quantities) != len(targets):
        return (
            f"has {len(quantities)} quantities where the document now has {len(targets)} numbers, vectors or matrices"
        )
    for literal, quantity in zip(targets, quantities, strict=True):
        if isinstance(quantity, list):
            trouble = _bind([Literal((number,)) for number in literal.numbers], quantity, example, pinned, pins)
        elif quantity in WORDS or not example:
            trouble = ""
            pinned.words |= dict.fromkeys(literal.numbers, quantity if quantity in WORDS else EQUATION)
        else:
            trouble = _bind_one(literal, quantity, example.source, pinned, pins)
        if trouble:
            return trouble
    return ""


def _bind_one(literal: Literal, quantity: str, source: Source, pinned: Pinned, pins: PinFile) -> str:
    try:
        known = source.named(quantity).column
    except InputError as error:
        if "is not a class" in str(error):
            return f"names {quantity!r}: {error}"
        raise type(error)(f"{pins.path}: {quantity!r}: {error}") from None
    except ExactLDAError as error:
        return f"names {quantity!r}, which this data does not have: {error}"
    if known.shape != literal.shape:
        return (
            f"names {quantity!r}, which is {known.shape[0]}×{known.shape[1]} and not {literal.height}×{literal.width}"
        )
    pinned.arrays[literal.numbers[0]] = known
    pinned.quantities |= dict(zip(literal.numbers, known.entries(), strict=True))
    return ""
