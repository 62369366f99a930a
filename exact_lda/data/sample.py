"""What the model is built from: the exact moments of labelled rows, or as much of them as a summary gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from exact_lda import limits
from exact_lda.errors import InputError, LimitError
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Scalar


@dataclass(frozen=True)
class Selection:
    """The options that say which columns, rows and classes of a source to use."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    classes: tuple[str, ...] | None = None
    decimal: str | None = None
    """`.` or `,`, where the file leaves it open."""
    skip_missing: bool = False


EVERYTHING = Selection()


class OnDemand(Sequence[Matrix]):
    """One matrix for each class, computed when it is first asked for."""

    def __init__(self, count: int, compute: Callable[[int], Matrix]):
        self._indices, self._compute = range(count), cache(compute)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, at: int | slice) -> Any:
        return (
            list(map(self._compute, self._indices[at])) if isinstance(at, slice) else self._compute(self._indices[at])
        )


@dataclass(frozen=True)
class Sample:
    """Each sequence has one item for each class, and may compute it on demand. None means that it is not known."""

    features: tuple[str, ...]
    classes: tuple[str, ...]
    within: Matrix | None
    """The raw within-class scatter, d×d."""
    sizes: tuple[int, ...] | None = None
    means: tuple[Matrix, ...] | None = None
    scatters: Sequence[Matrix] | None = None
    """Raw scatter about each class's mean."""
    points: Sequence[Matrix] | None = None
    """n_c×d. Not kept for a large input."""
    between: Matrix | None = None
    """Given only by a summary that has no means."""
    source: str = "data"
    label: str | None = None
    """The name of the column that holds the classes."""
    notes: tuple[str, ...] = ()
    """What was set aside or assumed in reading, and credit for public data. Shown to the user."""

    @staticmethod
    def of_points(
        rows: Mapping[str, Sequence[Sequence[Scalar]]], features: Sequence[str] = (), source: str = "data"
    ) -> Sample:
        """By the definitions, with the classes in the order given."""
        check_classes(len(rows), source)
        points = [Matrix.of(members) for members in rows.values()]
        check_features(width := points[0].width, source)
        means = tuple(block.T @ Matrix.vector([1] * block.height) / block.height for block in points)
        residuals = [residuals_about(block, mean) for block, mean in zip(points, means, strict=True)]
        within = sum((block.T @ block for block in residuals), Matrix.zeros(width, width))
        scatters = OnDemand(len(rows), lambda at: residuals[at].T @ residuals[at])
        names = tuple(features) or default_features(width)
        sizes = tuple(block.height for block in points)
        return Sample(names, tuple(rows), within, sizes, means, scatters, points, source=source)


def check_classes(count: int, source: str) -> None:
    if count < 2:
        raise InputError(f"{source}: LDA needs at least two classes, and this has {count}")
    if count > limits.CLASSES:
        raise LimitError(f"{source}: there are more than {limits.CLASSES:,} classes")


def check_features(count: int, source: str) -> None:
    if count < 1:
        raise InputError(f"{source}: there is no column of numbers to use as a feature")
    if count > limits.FEATURES:
        raise LimitError(f"{source}: there are more than {limits.FEATURES:,} features")


def residuals_about(points: Matrix, mean: Matrix) -> Matrix:
    return points - Matrix.vector([1] * points.height) @ mean.T


def default_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def natural_order(label: str) -> tuple[list[tuple[float, str]], str]:
    """A sort key that puts 2 before 10, and -1 before 1."""
    parts = re.findall(r"(^-?[0-9]+(?:\.[0-9]+)?$|[0-9]+)|([^0-9]+)", label)
    return [(float(number), "") if number else (float("inf"), word.casefold()) for number, word in parts], label
