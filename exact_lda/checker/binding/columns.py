"""The quantities that a table's column may hold, for each kind of subject that its rows may have."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations_with_replacement

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.knowledge import classifying
from exact_lda.checker.knowledge.known import Known, attempt
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.data.notation import Meaning


@dataclass(frozen=True, eq=False)
class Column:
    known: Callable[[int], Known | None]
    """The quantity in this column, for the subject with this number."""
    guess: Callable[[int], float] | None = None
    """A cheaper way to its value, for one of the many columns that the document has given no reason to expect."""

    def look(self, subject: int) -> tuple[float, ...]:
        if self.guess:
            return (self.guess(subject),)
        return known.floats if (known := attempt(partial(self.known, subject))) else ()


_RATINGS = ("means", "gaps", "spreads", "class_spreads", "separations", "criteria", "thresholds")


def listed(knowns: Sequence[Known]) -> list[Column]:
    """The column of these, and one for each of their distinct entries."""
    if not knowns:
        return []
    width = knowns[0].shape[1]
    upper = [i * width + j for i, j in combinations_with_replacement(range(width), 2)]
    places = [] if knowns[0].is_scalar else range(len(knowns[0].floats)) if width == 1 else upper
    return [Column(partial(_item, knowns, at)) for at in (None, *places[:15])]


def _item(knowns: Sequence[Known], at: int | None, subject: int) -> Known | None:
    return None if subject >= len(knowns) else knowns[subject] if at is None else knowns[subject].entry(at)


def scores(points: Sequence[Known], roles: Roles) -> list[Column]:
    """Along the directions in use and then at each usual scale, from each origin; and by the document's functions."""
    usual = [w for k in range(min(2, len(roles.main.axes))) for w in roles.scaled(k)]
    centres = [(0.0,) * roles.source.model.d, *(centre.floats for centre in roles.main.grand_means)]

    def applied(name: str, subject: int) -> Known | None:
        return roles.applied(name, points[subject]) if subject < len(points) else None

    def score(w: Known, origin: int, subject: int) -> Known | None:
        return roles.projection(w).score(points[subject], origin) if subject < len(points) else None

    def guess(w: Known, origin: int, subject: int) -> float:
        x = points[subject].floats if subject < len(points) else ()
        return sum(a * (b - c) for a, b, c in zip(w.floats, x, centres[origin], strict=False))

    origins = range(len(centres))
    found = [Column(partial(applied, name)) for name in roles.functions]
    found += [Column(partial(score, projection.w, origin)) for origin in origins for projection in roles.projections]
    return found + [Column(partial(score, w, o), partial(guess, w, o)) for o in origins for w in usual]


def of_points(roles: Roles) -> list[Column]:
    main = roles.main

    def for_each_point(by_class: Sequence[Known]) -> list[Known]:
        return [known for known, members in zip(by_class, main.points, strict=False) for _ in members]

    every = [[x for members in lists for x in members] for lists in (main.points, main.residuals, main.outer_products)]
    shared = [for_each_point(knowns) for knowns in (main.means, main.offsets, main.grand_means[:1] * len(main.means))]
    return [*(column for knowns in (*every, *shared) for column in listed(knowns)), *scores(every[0], roles)]


def of_classes(roles: Roles) -> list[Column]:
    main = roles.main
    lists = [
        main.means,
        main.sizes,
        main.offsets[: len(main.means)],
        roles.source.items("priors"),
        classifying.slopes(roles),
    ]
    lists += [
        roles.source.under(main.setting.changed("class_matrix", choice)).class_matrices
        for choice in (main.setting.class_matrix, "raw")
    ]
    lists += [projection.class_spreads for projection in roles.projections]
    lists += [*classifying.constants(roles), *classifying.parts(roles)]
    lists += [[-half for half in row] for row in classifying.constants(roles)[-1:]]
    for x in roles.new_points:
        lists += [*classifying.posteriors(roles, x), *classifying.scores(roles, x)]
    return [*(column for knowns in lists for column in listed(knowns)), *scores(main.means, roles)]


def of_tallies(roles: Roles) -> list[Column]:
    return [column for knowns in (roles.main.sizes, *classifying.tallies(roles)) for column in listed(knowns)]


def of_axes(roles: Roles) -> list[Column]:
    main, percent = roles.main, Known.given(100)
    shares = [main.shares, list(accumulate(main.shares))]
    lists = [*(catalogue.eigenvalues for catalogue in roles.catalogues), *shares]
    lists += [[share * percent for share in row] for row in shares]
    lists += [roles.source.items(name) for name in ("eigenvalues", "correlations", "wilks", "svd")]
    lists += roles.transformed([*roles.new_points, *main.means])
    return [column for knowns in lists for column in listed(knowns)]


def of_features(memory: Memory) -> list[Column]:
    """With a last row, where one applies, for the constant of a linear function."""
    roles, d = memory.roles, memory.roles.source.model.d
    statistics = roles.source.each("standardised_coefficients", "structure")
    coefs = [known if known.shape[0] == d != known.shape[1] else known.T for known in roles.candidates(Meaning("coef"))]
    arrays = [*memory.arrays, *roles.arrays, *statistics, *(-known for known in statistics), *coefs]
    kept = [a for a in arrays if a.shape[0] == d and not a.quantity.startswith(("x(", "residual(", "outer(res"))]
    return [Column(partial(_entry, array, j)) for array in kept for j in range(array.shape[1])]


def _entry(array: Known, column: int, row: int) -> Known | None:
    return array.entry(row * array.shape[1] + column) if row < array.shape[0] else None


def of_directions(vectors: Sequence[Known], roles: Roles) -> list[Column]:
    def rated(name: str, at: int, subject: int) -> Known | None:
        values: list[Known] = getattr(roles.projection(vectors[subject]), name)
        return values[at] if at < len(values) else None

    return [Column(partial(rated, name, at)) for name in _RATINGS for at in range(min(roles.source.model.C, 4))]
