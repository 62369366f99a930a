"""One reading of the data in a document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from exact_lda import limits
from exact_lda.data.sample import Sample, natural_order
from exact_lda.exact.printed import Printed


class Point(NamedTuple):
    numbers: tuple[Printed, ...]
    name: str = ""

    @property
    def values(self) -> tuple[object, ...]:
        return tuple(number.value for number in self.numbers)


@dataclass(eq=False)
class Listing:
    position: int
    """Of the first item that gives it."""
    description: str
    order: tuple[str, ...]
    """The classes as the document meets them. The sample has them in natural order."""
    points: Mapping[str, Sequence[Point]] = field(default_factory=dict)
    summary: Sample | None = None
    numbers: list[Printed] = field(default_factory=list)
    """All that are inputs, copies and labels too."""
    conflicts: list[tuple[Printed, Printed]] = field(default_factory=list)
    """A number, and a later copy of it that differs."""
    features: tuple[str, ...] = ()
    """Their names, if the document gives them."""
    is_labelled: bool = True
    """Whether the document names its classes."""
    is_guess: bool = False
    """Whether only its shape suggests it, so that the document's results must bear it out."""

    @staticmethod
    def of_points(points: Mapping[str, Sequence[Point]], position: int, where: str) -> Listing | None:
        every = [point for members in points.values() for point in members]
        widths = {len(point.numbers) for point in every}
        if (
            not 2 <= len(points) <= min(len(every) - 1, limits.CLASSES)
            or len(widths) > 1
            or max(widths) > limits.FEATURES
        ):
            return None
        # Named points are numbered by name, so that reordering a table's rows renumbers nothing.
        is_named = all(len({point.name for point in members}) == len(members) for members in points.values())
        ordered = {
            label: sorted(points[label], key=lambda point: natural_order(point.name * is_named))
            for label in sorted(points, key=natural_order)
        }
        numbers = [number for point in every for number in point.numbers]
        return Listing(position, f"{len(every)} points {where}", tuple(points), ordered, None, numbers)

    @property
    def is_plain(self) -> bool:
        """Whether it has the shape of real data, and is not just some numbers that could be read as points."""
        sizes = [len(members) for members in self.points.values()]
        return self.is_labelled and bool(sizes) and sum(sizes) >= len(self.sample.features) + len(sizes) + 1

    @cached_property
    def sample(self) -> Sample:
        rows = {
            label: [[n.value for n in point.numbers] for point in members] for label, members in self.points.items()
        }
        return self.summary or Sample.of_points(rows, self.features)

    def absorbs(self, copy: Sequence[Point]) -> bool:
        """Take in a second printing of a class, or of all of them, noting any number that differs."""
        every = [point for label in self.order for point in self.points[label]] if self.points else []
        for members in (*self.points.values(), every):
            if (conflicts := differences(members, copy)) is not None:
                self.conflicts += conflicts
                self.numbers += [number for point in copy for number in point.numbers]
                return True
        return False


def differences(original: Sequence[Point], copy: Sequence[Point]) -> list[tuple[Printed, Printed]] | None:
    """None unless these are the same points, in any order, but for one."""
    if len(original) != len(copy) or len(original[0].numbers) != len(copy[0].numbers):
        return None
    left: dict[object, list[Point]] = {}
    for point in original:
        left.setdefault(point.values, []).append(point)
    extra = [point for point in copy if not (left.get(point.values) and left[point.values].pop())]
    if len(extra) > (len(copy) > 2):
        return None
    missing = [point for points in left.values() for point in points]
    pairs = [pair for a, b in zip(missing, extra, strict=True) for pair in zip(a.numbers, b.numbers, strict=True)]
    return [(a, b) for a, b in pairs if a.value != b.value]
