"""Any source of data. A document's is what `check` would take it to be, since only its results can tell."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from pathlib import Path

from exact_lda.data.sample import EVERYTHING, Sample, Selection
from exact_lda.data.selection import select
from exact_lda.data.sources import Progress, load_sample
from exact_lda.errors import InputError


def load_data(source: str | PathLike[str], selection: Selection = EVERYTHING, progress: Progress = None) -> Sample:
    return load_sample(source, selection, progress, _of_document)


def _of_document(path: Path, selection: Selection) -> Sample:
    """The first example's."""
    from exact_lda.checker.binding.examples import find_examples
    from exact_lda.checker.options import Options
    from exact_lda.data.listed import listings, named_data
    from exact_lda.read.document import read_document

    document = read_document(path)
    found = listings(document)
    examples = find_examples(document, found, Options())
    if examples and examples[0].name:
        return select(examples[0].source.model.sample, selection)
    plain = (listing for listing in found if listing.is_labelled and not listing.is_guess)
    if not (listing := examples[0].listing if examples else next(plain, None)):
        names = " or ".join(named_data(document))
        hint = f"it mentions {names}, which is built in" if names else "list them as `class 1: (4, 1) (2, 4) ...`"
        raise InputError(f"{path}: no labelled points, and no means with a scatter matrix, were found; {hint}")
    if listing.conflicts:
        first, second = (document.place(number.start)[0] for number in listing.conflicts[0])
        raise InputError(f"{path}: the copies of the data on lines {first} and {second} disagree")
    note = f"Read {listing.description}, from line {document.place(listing.numbers[0].start)[0]}."
    return select(replace(listing.sample, source=str(path), notes=(note,)), selection)
