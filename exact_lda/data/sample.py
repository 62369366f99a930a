"""What the model is built from: the exact moments of labelled rows, or as much of them as a summary gives."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from exact_lda.errors import InputError
from exact_lda.exact.matrix import Matrix, matrix_sum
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
        if len(rows) < 2:
            raise InputError(f"{source}: LDA needs at least two classes, and this has {len(rows)}")
        points = [Matrix.of(members) for members in rows.values()]
        means = tuple(block.T @ Matrix.vector([1] * block.height) / block.height for block in points)
        residuals = [residuals_about(block, mean) for block, mean in zip(points, means, strict=True)]
        scatters = [block.T @ block for block in residuals]
        names = tuple(features) or default_features(points[0].width)
        sizes = tuple(block.height for block in points)
        return Sample(names, tuple(rows), matrix_sum(scatters), sizes, means, scatters, points, source=source)


def residuals_about(points: Matrix, mean: Matrix) -> Matrix:
    return points - Matrix.vector([1] * points.height) @ mean.T


def default_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def natural_order(label: str) -> tuple[list[tuple[float, str]], str]:
    """A sort key that puts 2 before 10, and -1 before 1."""
    parts = re.findall(r"(^-?[0-9]+(?:\.[0-9]+)?$|[0-9]+)|([^0-9]+)", label)
    return [(float(number), "") if number else (float("inf"), word.casefold()) for number, word in parts], label
