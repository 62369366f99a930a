"""The classes and features of a named data set that a document may have kept."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from exact_lda.checker.knowledge.known import floats
from exact_lda.checker.knowledge.likeness import rounds_to
from exact_lda.data.sample import Sample, Selection
from exact_lda.read.literal import Literal

_Features = tuple[str, ...]


def suggested(sample: Sample, words: str, arrays: Sequence[Literal]) -> list[Selection]:
    """Every feature; those that the document mentions; and those whose class means it prints."""
    found = dict.fromkeys([*_mentioned(sample, words), *_printed(sample, arrays[:20])])
    return _with_classes(sample, [None, *(kept for kept in found if 1 < len(kept) < len(sample.features))][:5])


def planes(sample: Sample) -> list[Selection]:
    return _with_classes(sample, combinations(sample.features, 2) if len(sample.features) < 5 else ())


def _with_classes(sample: Sample, choices: Iterable[_Features | None]) -> list[Selection]:
    subsets = (None, *combinations(sample.classes, 2))
    return [Selection(features=features, classes=classes) for features in choices for classes in subsets]


def _mentioned(sample: Sample, text: str) -> Iterator[_Features]:
    """In order of mention: anywhere, and in quotes."""
    words = re.sub(r"[. ]", "_", text.lower())
    for before in ("", "[\"']"):
        places = {name: match.start() for name in sample.features if (match := re.search(before + name, words))}
        yield tuple(sorted(places, key=places.__getitem__))


def _printed(sample: Sample, arrays: Sequence[Literal]) -> Iterator[_Features]:
    means = [dict(zip(sample.features, floats(mean), strict=True)) for mean in sample.means or ()]
    for numbers in (row for array in arrays for row in ([array.numbers] if array.is_vector else array.rows()[:3])):
        for mean in means:
            names = [next((name for name, value in mean.items() if rounds_to(n, value)), "") for n in numbers]
            if all(names) and len(set(names)) == len(names) and sum(number.digits for number in numbers) > 4:
                yield tuple(names)
