"""The quantities that each role of `data.notation` may stand for in one example."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, permutations

from exact_lda.check.catalogue import Catalogue, Source, existing
from exact_lda.check.directions import Projection, scaled_directions
from exact_lda.check.known import Known, added, apply, stacked
from exact_lda.check.setting import CHOICES, Setting
from exact_lda.data.notation import Meaning
from exact_lda.exact.matrix import Matrix

PROGRAMS = ("sklearn", "sklearn-1.9.0", "sklearn-eigen", "spss")
_MOST_IN_USE = 4
_DIRECT = {
    "grand_mean": "grand_means",
    "gap": "gaps",
    "between": "between",
    "total": "total",
    "inverse": "inverse",
    "determinant": "determinant",
    "product": "product",
}
_PROJECTED = {
    "threshold": "thresholds",
    "projected_gap": "gaps",
    "projected_spread": "spreads",
    "separation": "separations",
}


@dataclass(eq=False)
class Roles:
    source: Source
    settings: list[Setting]
    """The one that was settled; then any that the document brought in under a new symbol."""
    subscripts: dict[str, int] = field(default_factory=dict)
    """The class that each subscript stands for."""
    directions: list[Known] = field(default_factory=list)
    """Those that the document has printed, latest first."""
    new_points: list[Known] = field(default_factory=list)
    functions: dict[str, tuple[Known, Known | None]] = field(default_factory=dict)
    """The slope and the constant of each linear function that the document has written out."""
    stated_priors: dict[str, Known] = field(default_factory=dict)
    """By subscript."""
    _made: dict[object, list[Known]] = field(default_factory=dict)
    _projections: dict[object, Projection] = field(default_factory=dict)

    @property
    def main(self) -> Catalogue:
        return self.source.under(self.settings[0])

    @property
    def catalogues(self) -> list[Catalogue]:
        return [self.source.under(setting) for setting in self.settings]

    def add_direction(self, w: Known) -> None:
        self.directions[:] = [w, *(other for other in self.directions if not other.is_same(w))][:_MOST_IN_USE]

    def add_point(self, x: Known) -> None:
        self.new_points[:] = [x, *(other for other in self.new_points if not other.is_same(x))][:_MOST_IN_USE]

    def follow(self, known: Known, roles: Sequence[str]) -> None:
        """The document's own formula for a matrix outranks the convention that its digits suggested."""
        for name in ("within", "between"):
            if name in roles and not any(k.is_same(known) for one in self.catalogues for k in getattr(one, name)):
                settings = (self.settings[0].changed(name, choice) for choice in CHOICES[name])
                same = [one for one in settings if any(k.is_same(known) for k in getattr(self.source.under(one), name))]
                is_first = not any(k.quantity in self.source.printed for k in getattr(self.main, name))
                self.settings[:] = [*same[:1], *self.settings[1:]] if same and is_first else [*self.settings, *same[:1]]

    def applied(self, function: str, x: Known) -> Known | None:
        w, constant = self.functions[function]
        return w.dot(x) + constant if constant and x.column.shape == w.shape else None

    @property
    def class_slopes(self) -> list[Known]:
        """Of the classification functions: within⁻¹ times each mean."""
        return self._once(
            "slopes", lambda: (inverse * mean for inverse in self.main.inverse for mean in self.main.means)
        )

    @property
    def priors(self) -> list[list[Known]]:
        """As the document states them; by class size; and equal."""
        count = self.source.model.C
        stated = {self.class_of(index): prior for index, prior in self.stated_priors.items()}
        own = [stated[c] for c in range(count)] if stated.keys() >= set(range(count)) else []
        return [row for row in (own, self.source.items("priors"), [Known.given(1) / Known.given(count)] * count) if row]

    @property
    def class_parts(self) -> list[list[Known]]:
        """The pieces of their constants: each mean's quadratic form, and the logarithms of the priors."""
        forms = [slope.dot(mean) for slope, mean in zip(self.class_slopes, self.main.means, strict=False)]
        return [forms, *([apply("ln", prior) for prior in row] for row in self.priors)]

    @property
    def class_levels(self) -> list[list[Known]]:
        """Their constants: with each kind of prior, and with none."""
        forms, *logs = self.class_parts
        halves = [-(form / Known.given(2)) for form in forms]
        return [*([half + log for half, log in zip(halves, row, strict=False)] for row in logs), halves]

    def class_scores(self, x: Known) -> list[list[Known]]:
        def scores() -> Iterator[Known]:
            for row in self.class_levels:
                yield from (slope.dot(x) + level for slope, level in zip(self.class_slopes, row, strict=False))

        flat, count = self._once(("scores", x.quantity, len(self.stated_priors)), scores), self.source.model.C
        return [flat[at : at + count] for at in range(0, len(flat), count)]

    def levels(self, w: Known) -> list[Known]:
        """The constants that a linear function with this slope may have."""
        for c, slope in enumerate(self.class_slopes):
            if slope.is_same(w):
                return [row[c] for row in self.class_levels if row]
        cuts = [-cut for cut in self.projection(w).thresholds[::2]]
        odds = [apply("ln", a / b) for row in self.priors[:2] for a, b in permutations(row[:3], 2)]
        return [*cuts, *(cut + log for cut in cuts[:1] for log in odds), *self._boundary_levels(w)]

    def _boundary_levels(self, w: Known) -> Iterator[Known]:
        for a, b in permutations(range(min(len(self.class_slopes), 4)), 2):
            if (self.class_slopes[a] - self.class_slopes[b]).is_same(w):
                yield from (row[a] - row[b] for row in self.class_levels)

    def posteriors(self, x: Known) -> list[Known]:
        """By class: under the pooled covariance, as scikit-learn has them, and from the document's own functions."""

        def lists() -> Iterator[Known]:
            for quantity in (f"posterior({x.quantity})", f'under("sklearn", posterior({x.quantity}))'):
                yield from self.source.items(quantity) if self.source.model.sample.sizes else ()
            for scores in self.class_scores(x)[:1] if self.stated_priors or not self.source.model.sample.sizes else ():
                weights = existing(partial(apply, "exp", score) for score in scores)
                yield from (weight / added(weights) for weight in weights if len(weights) == len(scores))

        return self._once(("posteriors", x.quantity, len(self.stated_priors)), lists)

    def transformed(self, points: Sequence[Known]) -> list[list[Known]]:
        """Each point's scores along the first directions that the document has printed, from each origin."""
        projections = self.projections[: len(self.main.axes)]
        lists = ([one.score(x, origin) for one in projections] for origin in range(2) for x in points)
        return [[score for score in scores if score] for scores in lists if all(scores)]

    def _once(self, key: object, make: Callable[[], Iterable[Known]]) -> list[Known]:
        if (key := (key, *self.settings)) not in self._made:
            self._made[key] = list(make())
        return self._made[key]

    def projection(self, w: Known) -> Projection:
        key = (w.quantity or w, self.settings[0])
        if key not in self._projections:
            self._projections[key] = Projection(self.main, self.source.tracked(w.column))
        return self._projections[key]

    @property
    def projections(self) -> list[Projection]:
        """Along the directions that the document uses; before it has printed one, along the usual ones."""
        usual = [*self.main.axes[:2], *self.main.weights[:1] * (self.source.model.C == 2)]
        return [self.projection(w) for w in self.directions or usual if w.is_vector]

    def scaled(self, which: int) -> list[Known]:
        return self._once(
            which, lambda: (w for catalogue in self.catalogues for w in scaled_directions(catalogue, which))
        )

    @property
    def all_scaled(self) -> list[Known]:
        spare = [w for axis in self.main.spare_axis for w in (axis, -axis)]
        return self._once("scaled", lambda: [w for k in range(len(self.main.axes)) for w in self.scaled(k)] + spare)

    def class_of(self, index: str) -> int | None:
        return self.subscripts.get(index.casefold())

    def _of_class(self, knowns: Sequence[Known], index: str) -> list[Known]:
        c = self.class_of(index)
        if c is None and index in ("B", "b", "W", "w", "T", "t", "p", "pl"):
            return []
        return list(knowns if c is None else knowns[c :: self.source.model.C])

    def candidates(self, meaning: Meaning) -> list[Known]:
        """Likeliest first."""
        role, index, main = meaning.role, meaning.index, self.main
        if role in _DIRECT:
            found = [known for catalogue in self.catalogues for known in getattr(catalogue, _DIRECT[role])]
            others = {"gap": lambda: main.offsets, "determinant": lambda: main.polynomial[:1]}
            return [*found, *others.get(role, list)()]
        if role in _PROJECTED:
            return [known for projection in self.projections for known in getattr(projection, _PROJECTED[role])]
        match role:
            case "mean":
                return [
                    *self._of_class(main.means, index),
                    *([stacked(main.means)] if main.means and not index else []),
                ]
            case "size":
                return self._of_class(main.sizes, index)
            case "class_matrix":
                return [known for other in self.catalogues for known in self._of_class(other.class_matrices, index)]
            case "within":
                return [known for other in self.catalogues for known in (*other.within, *other.plain_within)]
            case "eigenvalue":
                values = [known for other in self.catalogues for known in _preferring(other.eigenvalues, index)]
                return values
            case "criterion":
                tops = [known for other in self.catalogues for known in (*other.criterion, *other.eigenvalues[:1])]
                rated = [known for projection in self.projections for known in projection.criteria]
                return [*rated, *tops, *self._once(role, self._rivals)]
            case "share":
                return self._once(role, self._shares)
            case "direction":
                indexed = self.scaled(int(index) - 1) if index.isdigit() and int(index) > 1 else []
                return [*indexed, *self.directions, *self.all_scaled]
            case "projected_mean":
                lists = (
                    means for projection in self.projections for means in (projection.means, projection.centred_means)
                )
                return [known for means in lists for known in self._of_class(means, index)]
            case "class_spread":
                return [
                    known
                    for projection in self.projections
                    for known in self._of_class(projection.class_spreads, index)
                ]
            case "length":
                return [projection.length for projection in self.projections]
            case "score":
                return list(self._scores())
            case "posterior":
                return [*(known for x in self.new_points for known in self.posteriors(x)), *self._posterior_arrays()]
            case "residual":
                return [known for members in main.residuals for known in members]
        return self._once(role, lambda: self._statistics(role))

    def _posterior_arrays(self) -> list[Known]:
        """Each new point's posteriors, and those of all of them as rows."""

        def arrays() -> Iterator[Known]:
            count = self.source.model.C
            for at in (0, count):
                rows = [stacked(row) for x in self.new_points if (row := self.posteriors(x)[at : at + count])]
                yield from (*rows, *(stacked(rows[:size]) for size in range(2, len(rows) + 1)))

        return self._once(tuple(x.quantity for x in self.new_points), arrays)

    def _rivals(self) -> Iterator[Known]:
        """The criterion along each feature alone, and along the gap."""
        d = self.source.model.d
        axes = [Known.given(Matrix.identity(d).column(j)) for j in range(d if 1 < d < 5 else 0)]
        return (known for w in (*axes, *self.main.gaps[:1]) if w.is_vector for known in self.projection(w).criteria)

    def _shares(self) -> Iterator[Known]:
        for shares in (self.main.shares, self.source.items("pca_shares") if self.source.model.d < 5 else []):
            yield from shares
            yield from list(accumulate(shares))[1:-1]

    def _function_values(self) -> Iterator[Known]:
        points = [*self.new_points, *self.main.means]
        yield from (value for name in list(self.functions)[-4:] for x in points if (value := self.applied(name, x)))
        yield from (score for x in self.new_points for scores in self.class_scores(x) for score in scores)

    def _scores(self) -> Iterator[Known]:
        yield from self._function_values()
        decisions = [f'under("sklearn", coef * {x.quantity} + intercept)' for x in self.new_points]
        if found := self.source.each(*decisions):
            yield from (*found, *([stacked(found)] if len(found) > 1 and found[0].is_scalar else []))
        for projection in self.projections:
            yield from (score for x in self.new_points for score in projection.scores_of(x))
            yield from (score for members in projection.scores for score in members)
            yield from projection.vectors

    def _statistics(self, role: str) -> list[Known]:
        source = self.source
        match role:
            case "count":
                return source.each("n")
            case "prior":
                return [*source.items("priors"), *source.each("priors")]
            case "trace":
                return [apply("trace", product) for product in self.main.product]
            case "principal" if source.model.d < 5:
                values = source.items("pca_values")
                divisors = [Known.given(1), *source.each("n", "n - 1")]
                axes = [signed for axis in source.items("pca_directions") for signed in (axis, -axis)]
                return [
                    *axes,
                    *source.items("pca_shares"),
                    *(value / divisor for divisor in divisors for value in values),
                ]
            case "wilks":
                return source.items("wilks")
            case "correlation":
                return source.items("correlations")
            case "distance":
                squares = [*source.each("D2"), *(known for other in self.catalogues for known in other.criterion)]
                return [*squares, *existing(partial(apply, "sqrt", square) for square in squares)]
            case "coef" | "intercept":
                return [known for program in PROGRAMS for known in self._as_program(program, role)]
        return []

    def _as_program(self, program: str, name: str) -> list[Known]:
        return self.source.each(f'under("{program}", {name})')

    def respelled(self, known: Known) -> Known:
        """Under its usual name, if it has one: `S_W` for `S(A) + S(B)`."""
        if known.is_scalar and known.floats[0] % 1 == 0:
            return known
        same = [
            other
            for other in (self.scalars if known.is_scalar else self._once("main", self._main_arrays))
            if other.floats == known.floats and other.shape == known.column.shape and other.quantity
        ]
        if not same or any(other.quantity == known.column.quantity for other in same):
            return known
        is_clear = len(same) == 1 or not known.is_scalar or len(repr(known.floats[0])) > 8
        return known.column.spelled(same[0].quantity) if is_clear and same[0].is_same(known) else known

    def _main_arrays(self) -> Iterator[Known]:
        for catalogue in self.catalogues:
            yield from (*catalogue.means, *catalogue.gaps, *catalogue.class_matrices, *catalogue.within)
            yield from (*catalogue.between, *catalogue.inverse, *catalogue.product, *catalogue.grand_means)
        yield from self.all_scaled

    @property
    def arrays(self) -> list[Known]:
        """Every vector and matrix that an unnamed one is compared with."""
        moving = [known for projection in self.projections for known in projection.vectors]
        scores = [stacked(row) for row in self.transformed([*self.new_points, *self.main.means]) if len(row) > 1]
        return [*self._once("arrays", self._arrays), *moving, *scores, *self._posterior_arrays()]

    def _arrays(self) -> Iterator[Known]:
        main = self.main
        yield from self._once("main", self._main_arrays)
        yield from (
            known for lists in (main.points, main.residuals, main.outer_products) for row in lists for known in row
        )
        yield from (*main.steps, *main.total, *self.source.each("priors"), *self.candidates(Meaning("principal")))
        for values in (main.eigenvalues, main.shares):
            positive = [value for value in values if value.floats[0] > 0]
            yield from (stacked(row) for row in (values, values[::-1], positive, positive[::-1]) if len(row) > 1)

    @property
    def scalars(self) -> list[Known]:
        """Every number that an unnamed one is compared with, entries of the main vectors and matrices too."""
        moving = [known for projection in self.projections for known in projection.scalars]
        new = [score for one in self.projections for x in self.new_points for score in one.scores_of(x)]
        centred = [known for projection in self.projections for known in projection.centred_means]
        return [*moving, *new, *self._function_values(), *centred, *self._once("scalars", self._scalars)]

    def _scalars(self) -> Iterator[Known]:
        for catalogue in self.catalogues:
            yield from (*catalogue.criterion, *catalogue.eigenvalues, *catalogue.determinant, *catalogue.shares)
        for role in ("wilks", "correlation", "distance", "principal"):
            yield from (known for known in self.candidates(Meaning(role)) if known.is_scalar)
        yield from (level for w in self.main.weights[:2] for level in self.levels(w))
        yield from (known for row in self.class_levels for known in row)
        main = self.main
        arrays = (*main.means, *main.grand_means[:1], *main.gaps[:2], *main.class_matrices, *main.within, *main.between)
        for array in (*arrays, *main.inverse, *main.product, *main.weights[:2], *main.axes[:2]):
            yield from array.entries() if len(array.floats) <= 16 else ()


def _preferring(knowns: list[Known], index: str) -> list[Known]:
    """With the one of that number first. Authors and programs do not always sort."""
    return [*knowns[int(index) - 1 :][:1], *knowns] if index.isdigit() and int(index) else knowns
