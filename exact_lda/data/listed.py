"""The data that a document gives: listed points, tables, arrays in code, a summary, or a data set's name."""

from __future__ import annotations

from collections.abc import Iterator

from exact_lda.data.listed_by_means import listings_by_means
from exact_lda.data.listed_points import point_listings
from exact_lda.data.listed_summary import summary_listings
from exact_lda.data.listing import Listing
from exact_lda.read.document import Document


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
