"""Finding the columns and classes that a user names, and keeping only those of a sample."""

from collections.abc import Sequence
from dataclasses import replace

from exact_lda.data.sample import OnDemand, Sample, Selection, check_classes, check_features
from exact_lda.data.wording import listing, shortened
from exact_lda.errors import InputError
from exact_lda.exact.matrix import Matrix, matrix_sum


def position(name: str, known: Sequence[str], noun: str, source: str) -> int:
    """A class goes by its name alone. A column may also be named in another case, or numbered from 1."""
    found = [at for at, other in enumerate(known) if other == name]
    if not found and noun != "class":
        found = [at for at, other in enumerate(known) if name.casefold() in (other.casefold(), str(at + 1))]
    if len(found) > 1:
        raise InputError(f"{source}: more than one {noun} is named {shortened(name)!r}; give its number instead")
    if not found:
        choices = listing(other or str(at + 1) for at, other in enumerate(known))
        raise InputError(f"{source}: there is no {noun} {shortened(name)!r}" + (f" among {choices}" if known else ""))
    return found[0]


def positions(names: Sequence[str], known: Sequence[str], noun: str, source: str) -> list[int]:
    found: list[int] = []
    for name in names:
        if (at := position(name, known, noun, source)) in found:
            raise InputError(f"{source}: the {noun} {shortened(name)!r} is selected twice")
        found.append(at)
    return found


def select(sample: Sample, selection: Selection) -> Sample:
    """The sample with only the selection's classes and features, in the selection's order."""
    if selection.classes is not None:
        sample = _with_classes(sample, positions(selection.classes, sample.classes, "class", sample.source))
    if selection.features is not None:
        sample = _with_features(sample, positions(selection.features, sample.features, "feature", sample.source))
    return sample


def _with_classes(sample: Sample, kept: list[int]) -> Sample:
    check_classes(len(kept), sample.source)

    def each(matrices: Sequence[Matrix] | None) -> OnDemand | None:
        return None if matrices is None else OnDemand(len(kept), lambda at: matrices[kept[at]])

    within, scatters, notes = sample.within, each(sample.scatters), sample.notes
    if others := [name for at, name in enumerate(sample.classes) if at not in kept]:
        if scatters is None and (within is not None or sample.between is not None):
            raise InputError(f"{sample.source}: its matrices cover all the classes together, so none can be left out")
        within = None if scatters is None else matrix_sum(scatters)
        notes += (f"Left out the other classes ({listing(others)}).",)
    return replace(
        sample,
        classes=tuple(sample.classes[at] for at in kept),
        sizes=None if sample.sizes is None else tuple(sample.sizes[at] for at in kept),
        means=None if sample.means is None else tuple(sample.means[at] for at in kept),
        within=within,
        scatters=scatters,
        points=each(sample.points),
        notes=notes,
    )


def _with_features(sample: Sample, kept: list[int]) -> Sample:
    check_features(len(kept), sample.source)
    count, scatters, points = len(sample.classes), sample.scatters, sample.points
    return replace(
        sample,
        features=tuple(sample.features[at] for at in kept),
        means=None if sample.means is None else tuple(mean.part(kept, [0]) for mean in sample.means),
        within=None if sample.within is None else sample.within.part(kept, kept),
        between=None if sample.between is None else sample.between.part(kept, kept),
        scatters=None if scatters is None else OnDemand(count, lambda at: scatters[at].part(kept, kept)),
        points=None if points is None else OnDemand(count, lambda at: points[at].part(range(points[at].height), kept)),
    )
