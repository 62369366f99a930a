"""The data that a document gives: listed points, tables, arrays in code, a summary, or a data set's name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from exact_lda.data.listed_by_means import listings_by_means
from exact_lda.data.listed_points import point_listings
from exact_lda.data.listed_summary import summary_listings
from exact_lda.data.listing import Listing
from exact_lda.data.sample import Sample
from exact_lda.errors import InputError
from exact_lda.read.document import Document, read_document


def listings(document: Document) -> list[Listing]:
    """Every reading of the document's data, in order of position; at one position, the likeliest first."""
    points = point_listings(document.items)
    found = [*points, *listings_by_means(document.items, points), *summary_listings(document.items)]
    return sorted(found, key=lambda listing: listing.position)


def named_data(document: Document) -> Iterator[str]:
    """The built-in data sets that the document mentions."""
    words = document.words.lower()
    if any(name in words for name in ("iris", "setosa", "versicolor", "鸢尾")):
        yield from ("iris", "iris-uci")
    if "wine" in words:
        yield "wine"


def sample_from_document(path: Path) -> Sample:
    """The first example's data. Points are preferred to a summary."""
    document = read_document(path)
    found = sorted(listings(document), key=lambda listing: listing.is_guess)
    listing = next((listing for listing in found if listing.sample.points), found[0] if found else None)
    if listing is None:
        names = " or ".join(named_data(document))
        hint = f"it mentions {names}, which is built in" if names else "list them as `class 1: (4, 1) (2, 4) ...`"
        raise InputError(f"{path}: no labelled points, and no means with a scatter matrix, were found; {hint}")
    if listing.conflicts:
        first, second = (document.place(number.start)[0] for number in listing.conflicts[0])
        raise InputError(f"{path}: the copies of the data on lines {first} and {second} disagree")
    note = f"{listing.description}, from line {document.place(listing.numbers[0].start)[0]}"
    return replace(listing.sample, source=str(path), notes=(note,))
