"""The quantities that each role of `data.notation` may stand for, and those that a number with no name may be."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from exact_lda.checker.knowledge import classifying
from exact_lda.checker.knowledge.catalogue import existing
from exact_lda.checker.knowledge.coincidence import agree
from exact_lda.checker.knowledge.context import Context
from exact_lda.checker.knowledge.known import Known, apply, stacked
from exact_lda.checker.knowledge.working import working
from exact_lda.data.notation import Meaning
from exact_lda.exact.matrix import Matrix

_PROGRAMS = ("sklearn", "sklearn-1.9.0", "sklearn-eigen", "spss")
_NO_CLASS = ("B", "b", "W", "w", "T", "t", "p", "pl")
_FEW_FEATURES = 4


class Roles(Context):
    def candidates(self, meaning: Meaning) -> list[Known]:
        """Likeliest first."""
        return self.now(meaning[:2], lambda: _ROLES[meaning.role](self, meaning.subscript))

    def twins(self, known: Known) -> list[Known]:
        """The usual quantities that have its value."""
        pool = self.scalars if known.is_scalar else self.once("main", self._main_arrays)
        same = (other for other in pool if other.floats == known.floats and other.shape == known.column.shape)
        return [other for other in same if other.is_same(known)]

    def respelled(self, known: Known) -> Known:
        """Under its usual name, if it has one: `S_W` for `S(A) + S(B)`."""
        if known.is_given:
            return known
        found = dict.fromkeys(other.quantity for other in self.twins(known) if other.quantity)
        names = sorted(found, key=lambda name: not name.isidentifier())
        own = known.column.quantity
        is_long = len(repr(known.floats[0])) > 8
        if not is_long and (known.is_scalar or len(names) > 1) and own not in names:
            identities = [name for name in names if agree(self.source.nudged, own, name)]
            names = identities if known.is_scalar else identities or names
        is_better = bool(names) and (own not in names or (is_long and names[0].isidentifier()))
        return known.column.spelled(names[0]) if is_better else known

    @property
    def arrays(self) -> list[Known]:
        """Every vector and matrix that an unnamed one is compared with."""

        def every() -> Iterator[Known]:
            yield from _unit_directions(self)
            yield from self.once("arrays", self._lasting_arrays)
            yield from (known for projection in self.projections for known in projection.vectors)
            yield from (stacked(row) for row in self.transformed([*self.new_points, *self.main.means]) if len(row) > 1)
            yield from classifying.posterior_arrays(self)

        return self.now("arrays", every)

    @property
    def scalars(self) -> list[Known]:
        """Every number that an unnamed one is compared with, entries of the main vectors and matrices too."""

        def every() -> Iterator[Known]:
            yield from (known for projection in self.projections for known in projection.scalars)
            yield from (score for one in self.projections for x in self.new_points for score in one.scores_of(x))
            yield from _function_values(self)
            yield from (known for projection in self.projections for known in projection.centred_means)
            yield from self.once("scalars", self._lasting_scalars)

        return self.now("scalars", every)

    def _main_arrays(self) -> Iterator[Known]:
        for one in self.catalogues:
            yield from (*one.means, *one.gaps, *one.class_matrices, *one.within, *one.between)
            yield from (*one.inverse, *one.product, *one.grand_means)
        yield from self.all_scaled

    def _lasting_arrays(self) -> Iterator[Known]:
        main = self.main
        yield from self.once("main", self._main_arrays)
        yield from (
            known for rows in (main.points, main.residuals, main.outer_products) for row in rows for known in row
        )
        yield from (*working(main), *main.total, *self.source.each("priors"), *self.candidates(Meaning("principal")))
        for values in (main.eigenvalues, main.shares):
            positive = [value for value in values if value.floats[0] > 0]
            rows = [stacked(row) for row in (values, values[::-1], positive, positive[::-1]) if len(row) > 1]
            yield from (*rows, *(apply("diag", row) for row in rows[:2] if values is main.eigenvalues))

    def _lasting_scalars(self) -> Iterator[Known]:
        main = self.main
        for one in self.catalogues:
            yield from (*one.criterion, *one.eigenvalues, *one.determinant, *one.shares)
        yield from (
            *main.total_eigenvalues,
            *existing(partial(Known.given(1).__truediv__, d) for d in main.determinant),
        )
        if main.polynomial and self.source.model.d == 2:
            constant, linear, _ = main.polynomial
            discriminant = linear * linear - Known.given(4) * constant
            yield from (-linear, discriminant, *existing([partial(apply, "sqrt", discriminant)]), *main.ratios)
        for role in ("wilks", "correlation", "distance"):
            yield from (known for known in self.candidates(Meaning(role)) if known.is_scalar)
        yield from (level for w in main.weights[:2] for level in classifying.levels(self, w))
        yield from (known for row in classifying.constants(self) for known in row)
        arrays = (*main.means, *main.grand_means[:1], *main.gaps[:2], *main.class_matrices, *main.within, *main.between)
        for array in (*arrays, *main.inverse, *main.product, *main.weights[:2], *main.axes[:2]):
            yield from array.entries() if len(array.floats) <= 16 else ()


_Finder = Callable[[Context, str], Iterable[Known]]


def _of_class(context: Context, knowns: Sequence[Known], index: str) -> Sequence[Known]:
    if (c := context.class_of(index)) is not None:
        return knowns[c :: context.source.model.C]
    return () if index in _NO_CLASS else knowns


def _catalogued(*names: str, by_class: bool = False) -> _Finder:
    def find(context: Context, index: str) -> Iterator[Known]:
        for knowns in (getattr(one, name) for one in context.catalogues for name in names):
            yield from _of_class(context, knowns, index) if by_class else knowns

    return find


def _projected(*names: str, by_class: bool = False) -> _Finder:
    def find(context: Context, index: str) -> Iterator[Known]:
        for knowns in (getattr(one, name) for one in context.named_projections for name in names):
            yield from _of_class(context, knowns, index) if by_class else knowns

    return find


def _listed(name: str) -> _Finder:
    return lambda context, _: context.source.items(name)


def _as_programs(name: str) -> _Finder:
    return lambda context, _: context.source.each(*(f'under("{program}", {name})' for program in _PROGRAMS))


def _means(context: Context, index: str) -> Iterator[Known]:
    yield from _of_class(context, context.main.means, index)
    if context.main.means and not index:
        yield stacked(context.main.means)


def _eigenvalues(context: Context, index: str) -> Iterator[Known]:
    """The one of that number first. Authors and programs do not always sort."""
    for one in context.catalogues:
        yield from one.eigenvalues[int(index) - 1 :][:1] if index.isdecimal() and int(index) else ()
        yield from one.eigenvalues


def _determinants(context: Context, _: str) -> Iterator[Known]:
    yield from (known for one in context.catalogues for known in one.determinant)
    yield from context.main.polynomial[:1]
    if context.source.model.d <= _FEW_FEATURES:
        main = context.main
        yield from (apply("det", matrix) for matrix in (*main.class_matrices, *main.between, *main.total))


def _directions(context: Context, index: str) -> Iterator[Known]:
    yield from context.scaled(int(index) - 1) if index.isdecimal() and int(index) > 1 else ()
    yield from context.directions
    yield from _unit_directions(context)
    yield from context.all_scaled


def _unit_directions(context: Context) -> Iterator[Known]:
    yield from existing(partial(_at_unit_length, context, w) for w in context.directions)


def _at_unit_length(context: Context, w: Known) -> Known:
    """It reruns from the printed direction, and keeps that one's sign."""
    unit = context.projection(w).unit
    return unit.spelled(next((other.quantity for other in context.all_scaled if other.is_same(unit)), unit.quantity))


def _criteria(context: Context, index: str) -> Iterator[Known]:
    """Along the directions in use, and at the optimum."""
    yield from _projected("criteria")(context, index)
    yield from (known for one in context.catalogues for known in (*one.criterion, *one.eigenvalues[:1]))


def _rival_criteria(context: Context, _: str) -> Iterator[Known]:
    """Along each feature alone, and along the gap."""
    d = context.source.model.d
    axes = [Known.given(Matrix.identity(d).column(j)) for j in range(d if d <= _FEW_FEATURES else 0)]
    rivals = (w for w in (*axes, *context.main.gaps[:1]) if w.is_vector)
    yield from (known for w in rivals for known in context.projection(w).criteria)


def _lengths(context: Context, _: str) -> Iterator[Known]:
    """Of the directions in use, and of an eigenvector with one entry set to 1."""
    yield from (projection.length for projection in context.projections)
    ratios = context.main.ratios if context.source.model.d == 2 else []
    yield from (apply("sqrt", Known.given(1) + ratio * ratio) for ratio in ratios)


def _shares(context: Context, _: str) -> Iterator[Known]:
    has_few = context.source.model.d <= _FEW_FEATURES
    for shares in (context.main.shares, context.source.items("pca_shares") if has_few else []):
        yield from (*shares, *list(accumulate(shares))[1:-1])


def _principal(context: Context, _: str) -> Iterator[Known]:
    source = context.source
    if source.model.d <= _FEW_FEATURES:
        yield from (signed for axis in source.items("pca_directions") for signed in (axis, -axis))
        yield from source.items("pca_shares")
        divisors = [Known.given(1), *source.each("n", "n - 1")]
        yield from (value / divisor for divisor in divisors for value in source.items("pca_values"))


def _distances(context: Context, _: str) -> list[Known]:
    squares = [*context.source.each("D2"), *(known for one in context.catalogues for known in one.criterion)]
    return [*squares, *existing(partial(apply, "sqrt", square) for square in squares)]


def _function_values(context: Context) -> Iterator[Known]:
    points = [*context.new_points, *context.main.means]
    yield from (value for name in context.functions for x in points if (value := context.applied(name, x)))
    yield from (score for x in context.new_points for row in classifying.scores(context, x) for score in row)


def _scores(context: Context, _: str) -> Iterator[Known]:
    yield from _function_values(context)
    decisions = context.source.each(*(f'under("sklearn", coef * {x.quantity} + intercept)' for x in context.new_points))
    yield from (*decisions, *([stacked(decisions)] if len(decisions) > 1 and decisions[0].is_scalar else []))
    for projection in context.projections:
        yield from (score for x in context.new_points for score in projection.scores_of(x))
        yield from (score for members in projection.scores for score in members)
        yield from projection.vectors


def _posteriors(context: Context, _: str) -> Iterator[Known]:
    yield from (known for x in context.new_points for row in classifying.posteriors(context, x) for known in row)
    yield from classifying.posterior_arrays(context)


_ROLES: dict[str, _Finder] = {
    "mean": _means,
    "grand_mean": _catalogued("grand_means"),
    "size": _catalogued("sizes", by_class=True),
    "count": lambda context, _: context.source.each("n"),
    "prior": lambda context, _: [*context.source.items("priors"), *context.source.each("priors")],
    "residual": lambda context, _: (known for members in context.main.residuals for known in members),
    "gap": _catalogued("gaps", "offsets"),
    "class_matrix": _catalogued("class_matrices", by_class=True),
    "within": _catalogued("within", "plain_within"),
    "between": _catalogued("between"),
    "total": _catalogued("total"),
    "inverse": _catalogued("inverse"),
    "product": _catalogued("product"),
    "determinant": _determinants,
    "trace": lambda context, _: (apply("trace", product) for product in context.main.product),
    "eigenvalue": _eigenvalues,
    "direction": _directions,
    "criterion": _criteria,
    "rival_criterion": _rival_criteria,
    "share": _shares,
    "principal": _principal,
    "length": _lengths,
    "score": _scores,
    "threshold": _projected("thresholds"),
    "projected_mean": _projected("means", "centred_means", by_class=True),
    "projected_gap": _projected("gaps"),
    "projected_spread": _projected("spreads"),
    "class_spread": _projected("class_spreads", by_class=True),
    "separation": _projected("separations"),
    "wilks": _listed("wilks"),
    "correlation": _listed("correlations"),
    "distance": _distances,
    "posterior": _posteriors,
    "tally": lambda context, _: (),
    "coef": _as_programs("coef"),
    "intercept": _as_programs("intercept"),
}
