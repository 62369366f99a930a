"""A pin file's `[[example]]`: where the data is, and the convention."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from exact_lda.checker.binding.examples import Example
from exact_lda.checker.knowledge.catalogue import Source
from exact_lda.checker.knowledge.setting import CHOICES, Setting
from exact_lda.checker.loading import load_data
from exact_lda.checker.options import Options, located, typed
from exact_lda.checker.pins.anchors import Place, Places, is_under
from exact_lda.checker.pins.pinfile import PinFile
from exact_lda.data.builtin import CREDITS
from exact_lda.data.listed import listings
from exact_lda.data.listing import Listing
from exact_lda.data.sample import Selection
from exact_lda.data.selection import select
from exact_lda.errors import ExactLDAError, InputError
from exact_lda.exact.digits import read_number
from exact_lda.read.document import Document

_DOCUMENT = "document"


def pinned_examples(
    pins: PinFile, document: Document, found: Sequence[Listing], options: Options
) -> Iterator[Example | None]:
    """None for one whose data the document no longer lists."""
    places = Places(document.items)
    matches = [_listings_of(entry, document, places, found) for entry in pins.examples]
    taken = {listing for exactly, _ in matches for listing in exactly}
    for entry, (exactly, nearly) in zip(pins.examples, matches, strict=True):
        candidates = exactly or [listing for listing in nearly if listing not in taken]
        chosen, data = _options_of(entry, options), entry.get("data", _DOCUMENT)
        name = options.data or (located(data, pins.path.parent) if data != _DOCUMENT else "")
        try:
            setting = _setting_of(entry)
            listing = None if name else dict(enumerate(candidates, 1)).get(entry.get("nth", 1))
            if listing and entry.get("shape", _shape_of(listing)) == _shape_of(listing):
                sample = select(listing.sample, chosen.selection)
            elif name:
                sample = load_data(name, chosen.selection)
            else:
                yield None
                continue
            yield Example(Source(chosen.model(sample)), listing, name, chosen.selection, setting)
        except ExactLDAError as error:
            raise error if options.data else type(error)(f"{pins.path}: [[example]]: {error}") from None


def example_entry(example: Example, document: Document, found: Sequence[Listing], folder: Path) -> dict[str, object]:
    """Every key but the convention. None stands for one that is left out."""
    if example.name == "-":
        raise InputError("a pin file cannot name standard input as its data; save the data to a file")
    entry: dict[str, object] = {"data": _data_name(example.name, folder)}
    entry |= dict.fromkeys(("found", "shape", "heading", "text", "nth"))
    if (listing := example.listing) and not example.name:
        places = Places(document.items)
        place = places.of(document.items[listing.position])
        entry |= {"found": _kind_of(listing), "shape": _shape_of(listing), "heading": place.heading, "text": place.text}
        alike, _ = _listings_of(entry, document, places, found)
        entry["nth"] = alike.index(listing) + 1 if listing in alike[1:] else None
    model = example.source.model
    entry["sizes"] = list(model.sample.sizes or ()) or None
    choices = {**vars(example.selection), "ridge": model.ridge and str(model.ridge)}
    choices["priors"] = tuple(map(str, model.given_priors or ()))
    return entry | {key: (list(value) if isinstance(value, tuple) else value) or None for key, value in choices.items()}


def spelled_setting(setting: Setting) -> dict[str, str]:
    return {name: choice for name, choice in asdict(setting).items() if choice not in ("no", "0")}


def _data_name(name: str, folder: Path) -> str:
    if not name or name in CREDITS:
        return name or _DOCUMENT
    relative = Path(os.path.relpath(name, folder)).as_posix()
    return f"./{relative}" if relative in (*CREDITS, _DOCUMENT) else relative


def _kind_of(listing: Listing) -> str:
    return listing.description.lstrip("0123456789 ")


def _shape_of(listing: Listing) -> str:
    return f"{len(listing.sample.features)} features; classes {', '.join(listing.sample.classes)}"


def _listings_of(
    entry: Mapping[str, Any], document: Document, places: Places, found: Sequence[Listing]
) -> tuple[list[Listing], list[Listing]]:
    """Those that the entry describes; and those that it may, after a change to the heading or to the text.

    A table of results may repeat the points. It must never be taken for them, or `--fix` would undo a change of data.
    """
    texts, place = places.with_text(entry.get("text", "")), Place(entry.get("heading", ""), "")
    starts = {document.items[one.position] for one in found}
    if starts.isdisjoint(texts) and len(texts) == 1:
        found = [*found, *_listed_at(document.items.index(texts[0]), document)]
    alike = [one for one in found if entry.get("found", _kind_of(one)) == _kind_of(one)]
    by_text = [one for one in alike if "text" not in entry or document.items[one.position] in texts]
    by_heading = [one for one in alike if "heading" not in entry or is_under(document.items[one.position], place)]
    is_single = len({one.position for one in by_heading}) == 1
    return [one for one in by_text if one in by_heading], by_text or by_heading * is_single


def _listed_at(position: int, document: Document) -> list[Listing]:
    """Points that are passed over as a copy, since a section that repeats them has been moved ahead."""
    later = listings(replace(document, items=document.items[position:]))
    return [replace(one, position=position) for one in later if one.position == 0]


def _options_of(entry: Mapping[str, Any], options: Options) -> Options:
    """The pin file's choices, unless the command line makes its own."""
    features, classes, priors = (tuple(entry.get(key, ())) or None for key in ("features", "classes", "priors"))
    selection = Selection(entry.get("label"), features, classes, entry.get("decimal"), entry.get("skip_missing", False))
    selection = replace(selection, **{key: value for key, value in vars(options.selection).items() if value})
    return replace(
        options, selection=selection, ridge=options.ridge or entry.get("ridge"), priors=options.priors or priors
    )


def _setting_of(entry: Mapping[str, Any]) -> Setting | None:
    if "convention" not in entry:
        return None
    choices = typed(entry["convention"], dict.fromkeys([*CHOICES, "ridge"], str), "convention")
    for name, choice in choices.items():
        if name == "ridge":
            read_number(choice)
        elif choice not in CHOICES[name]:
            raise InputError(f"{name} must be one of {', '.join(CHOICES[name])}")
    return Setting(**choices)
