"""Keeping some of a sample's classes and features."""

from dataclasses import replace

from exact_lda.data.sample import Sample, Selection
from exact_lda.errors import InputError


def select(sample: Sample, selection: Selection) -> Sample:
    """The sample with only the selection's classes and features, in the selection's order."""
    if selection.classes is None and selection.features is None:
        return sample
    if sample.points is None:
        raise InputError(f"{sample.source}: classes and features can be chosen only among listed points")
    classes, features = selection.classes or sample.classes, selection.features or sample.features
    for name, known in [*((name, sample.classes) for name in classes), *((name, sample.features) for name in features)]:
        if name not in known:
            raise InputError(f"{sample.source}: there is no {name!r} among {', '.join(known)}")
    columns = [sample.features.index(name) for name in features]
    points = dict(zip(sample.classes, sample.points, strict=True))
    rows = {name: points[name].part(range(points[name].height), columns).rows() for name in classes}
    return replace(Sample.of_points(rows, features, sample.source), label=sample.label, notes=sample.notes)
