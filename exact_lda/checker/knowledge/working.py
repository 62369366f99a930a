"""The vectors and matrices that authors print on the way to the named ones."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement

from exact_lda.checker.knowledge.catalogue import Catalogue, existing
from exact_lda.checker.knowledge.known import Known, added, apply, stacked


def working(main: Catalogue) -> Iterator[Known]:
    """Likeliest first."""
    raw, d = main.source.under(main.setting.changed("class_matrix", "raw").changed("within", "raw")), main.model.d
    scatters = [*raw.class_matrices, *raw.within, *raw.between]
    yield from (mean * size for mean, size in zip(main.means, main.sizes, strict=False))
    yield from (*main.offsets, *(term for terms in main.between_terms for term in terms), *main.adjugate)
    yield from (adjugate * gap for adjugate in main.adjugate for gap in main.gaps[:2])
    yield from [added(main.means)] if main.means else ()
    yield from (inverse * mean for inverse in main.inverse for mean in main.means)
    yield from (*raw.class_matrices, *main.deviations)
    yield from existing(partial(_diagonal_ratios, top, bottom) for top in main.between for bottom in main.within)
    yield from (apply("diag", matrix) for matrix in scatters if d > 2)
    yield from (*raw.within, *main.shifted, *_systems(main))
    if d > 1:
        yield from (stacked(members) for members in (*main.residuals, *main.points, main.means) if members)
        yield from (stacked([x for members in rows for x in members]) for rows in (main.residuals, main.points) if rows)
    yield from (_triangle(matrix) for matrix in (*scatters, *raw.total[:1]) if d in (2, 3))


def _systems(main: Catalogue) -> list[Known]:
    """The within matrix with the gap beside it, before and after elimination."""
    d = main.model.d
    pairs = [(within, gap) for within in main.within for gap in main.gaps[:2] if 1 < d <= 4]
    augmented = [stacked([*(_row(within, i) for i in range(d)), gap]).T for within, gap in pairs]
    return [*augmented, *existing(partial(_eliminated, system) for system in augmented)]


def _row(matrix: Known, at: int) -> Known:
    return stacked(matrix.entries()[at * matrix.shape[1] :][: matrix.shape[1]])


def _eliminated(system: Known) -> Known:
    rows = [_row(system, at) for at in range(system.shape[0])]
    for above, below in combinations(range(len(rows)), 2):
        rows[below] -= rows[above] * (rows[below].entry(above) / rows[above].entry(above))
    return stacked(rows)


def _diagonal_ratios(top: Known, bottom: Known) -> Known:
    """The criterion along each feature alone."""
    return stacked([top.entry(at) / bottom.entry(at) for at in range(0, len(top.floats), top.shape[0] + 1)])


def _triangle(matrix: Known) -> Known:
    """The distinct entries of a symmetric matrix."""
    size = matrix.shape[0]
    return stacked([matrix.entry(i * size + j) for i, j in combinations_with_replacement(range(size), 2)])
