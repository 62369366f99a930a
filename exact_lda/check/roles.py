"""The quantities that each role of `data.notation` may stand for in one example."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate

from exact_lda.check.catalogue import Catalogue, Source, existing, stacked
from exact_lda.check.directions import Projection, scaled_directions
from exact_lda.check.known import Known, apply, attempt
from exact_lda.check.setting import Setting
from exact_lda.data.notation import Meaning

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
_PROJECTED = {"threshold": "thresholds", "projected_gap": "gaps", "projected_spread": "spreads"}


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
    _made: dict[object, list[Known]] = field(default_factory=dict)
    _projections: dict[object, Projection] = field(default_factory=dict)

    @property
    def main(self) -> Catalogue:
        return self.source.under(self.settings[0])

    @property
    def catalogues(self) -> list[Catalogue]:
        return [self.source.under(setting) for setting in self.settings]

    def _once(self, key: object, make: Callable[[], Iterable[Known]]) -> list[Known]:
        if (key := (key, *self.settings)) not in self._made:
            self._made[key] = list(make())
        return self._made[key]

    def projection(self, w: Known) -> Projection:
        key = (w.quantity or w, self.settings[0])
        return self._projections.setdefault(key, Projection(self.main, self.source.tracked(w.column)))

    @property
    def projections(self) -> list[Projection]:
        """Along the directions that the document uses; before it has printed one, along the usual ones."""
        usual = [*self.main.axes[:2], *self.main.weights[:1] * (self.source.model.C == 2)]
        return [self.projection(w) for w in self.directions[:_MOST_IN_USE] or usual if w.is_vector]

    def scaled(self, which: int) -> list[Known]:
        return self._once(which, lambda: (w for catalogue in self.catalogues for w in scaled_directions(catalogue, which)))

    @property
    def all_scaled(self) -> list[Known]:
        spare = [w for axis in self.main.spare_axis for w in (axis, -axis)]
        return self._once("scaled", lambda: [w for k in range(len(self.main.axes)) for w in self.scaled(k)] + spare)

    def class_of(self, index: str) -> int | None:
        return self.subscripts.get(index.casefold())

    def _of_class(self, knowns: Sequence[Known], index: str) -> list[Known]:
        c = self.class_of(index)
        return list(knowns if c is None else knowns[c :: self.source.model.C])

    def candidates(self, meaning: Meaning) -> list[Known]:
        """Likeliest first."""
        role, index, main = meaning.role, meaning.index, self.main
        if role in _DIRECT:
            found = [known for catalogue in self.catalogues for known in getattr(catalogue, _DIRECT[role])]
            return [*found, *main.offsets] if role == "gap" else found
        if role in _PROJECTED:
            return [known for projection in self.projections for known in getattr(projection, _PROJECTED[role])]
        match role:
            case "mean":
                return [*self._of_class(main.means, index), *([stacked(main.means)] if main.means and not index else [])]
            case "size":
                return self._of_class(main.sizes, index)
            case "class_matrix":
                return [known for other in self.catalogues for known in self._of_class(other.class_matrices, index)]
            case "within":
                return [known for other in self.catalogues for known in (*other.within, *other.plain_within)]
            case "eigenvalue":
                values = [known for other in self.catalogues for known in _preferring(other.eigenvalues, index)]
                return [*values, *self.source.items("pca_values")] if self.source.model.d < 5 else values
            case "criterion":
                tops = [known for other in self.catalogues for known in (*other.criterion, *other.eigenvalues[:1])]
                return [*(known for projection in self.projections for known in projection.criteria), *tops]
            case "share":
                return self._once(role, self._shares)
            case "direction":
                indexed = self.scaled(int(index) - 1) if index.isdigit() and int(index) > 1 else []
                return [*indexed, *self.directions[:_MOST_IN_USE], *self.all_scaled]
            case "projected_mean":
                lists = (means for projection in self.projections for means in (projection.means, projection.centred_means))
                return [known for means in lists for known in self._of_class(means, index)]
            case "class_spread":
                return [known for projection in self.projections for known in self._of_class(projection.class_spreads, index)]
            case "length":
                return [projection.length for projection in self.projections]
            case "score":
                return list(self._scores())
            case "residual":
                return [known for members in main.residuals for known in members]
        return self._once(role, lambda: self._statistics(role))

    def _shares(self) -> Iterator[Known]:
        for shares in (self.main.shares, self.source.items("pca_shares") if self.source.model.d < 5 else []):
            yield from shares
            yield from list(accumulate(shares))[1:-1]

    def _scores(self) -> Iterator[Known]:
        for projection in self.projections:
            yield from (score for x in self.new_points[:3] for score in projection.scores_of(x))
            yield from (score for members in projection.scores for score in members)
            yield from projection.vectors

    def _statistics(self, role: str) -> list[Known]:
        source = self.source
        match role:
            case "count":
                return source.each("n")
            case "prior":
                return [*source.items("priors"), *source.each("priors")]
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

    @property
    def arrays(self) -> list[Known]:
        """Every vector and matrix that an unnamed one is compared with."""
        return [*self._once("arrays", self._arrays), *(known for one in self.projections for known in one.vectors)]

    def _arrays(self) -> Iterator[Known]:
        for catalogue in self.catalogues:
            yield from (*catalogue.means, *catalogue.gaps, *catalogue.class_matrices, *catalogue.within)
            yield from (*catalogue.between, *catalogue.inverse, *catalogue.product, *catalogue.grand_means)
        main = self.main
        yield from (known for lists in (main.points, main.residuals, main.outer_products) for row in lists for known in row)
        yield from (*self.all_scaled, *main.steps, *main.total)

    @property
    def scalars(self) -> list[Known]:
        """Every number that an unnamed one is compared with, entries of the main vectors and matrices too."""
        moving = [known for projection in self.projections for known in projection.scalars]
        new = [score for one in self.projections for x in self.new_points[:3] for score in one.scores_of(x)]
        return [*moving, *new, *self._once("scalars", self._scalars)]

    def _scalars(self) -> Iterator[Known]:
        for catalogue in self.catalogues:
            yield from (*catalogue.criterion, *catalogue.eigenvalues, *catalogue.determinant, *catalogue.shares)
        for role in ("wilks", "correlation", "distance"):
            yield from self.candidates(Meaning(role))
        main = self.main
        arrays = (*main.means, *main.grand_means[:1], *main.gaps[:2], *main.class_matrices, *main.within, *main.between)
        for array in (*arrays, *main.inverse, *main.product, *main.weights[:2], *main.axes[:2]):
            yield from array.entries() if len(array.floats) <= 16 else ()


def _preferring(knowns: list[Known], index: str) -> list[Known]:
    """With the one of that number first. Authors and programs do not always sort."""
    return [*knowns[int(index) - 1 :][:1], *knowns] if index.isdigit() and int(index) else knowns
