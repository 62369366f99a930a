"""A direction at each scale that authors give it, and the numbers that follow from one."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from exact_lda.checker.knowledge.catalogue import Catalogue, existing
from exact_lda.checker.knowledge.known import Known, added, apply, as_float, stacked
from exact_lda.model.operations import as_matrix
from exact_lda.read.literal import Literal

_WHITENINGS = ("pooled", "over-n", "raw")


def scaled_directions(catalogue: Catalogue, which: int) -> list[Known]:
    """One direction as solved, at unit length and at unit variance, with either sign."""
    if which >= len(catalogue.axes):
        return []
    source, axis = catalogue.source, catalogue.axes[which]
    others = (source.under(catalogue.setting.changed("within", choice)) for choice in _WHITENINGS)
    metrics = [within for other in (catalogue, *others) for within in other.within]
    metrics += catalogue.total[1:2]
    scaled = [axis, *existing(partial(apply, "whiten", axis, metric) for metric in metrics)]
    signed = [source.tracked(known) for w in scaled for known in (w, -w)]
    return [*catalogue.weights, *signed] if catalogue.model.C == 2 else signed


def rescaled(direction: Known, literal: Literal, freely: bool) -> Iterator[Known]:
    """At a scale that the printed vector itself sets: an entry of 1, an exact multiple or, `freely`, any."""
    if len(literal.numbers) != len(direction.floats):
        return
    entries = [(at, number) for at, number in enumerate(literal.numbers) if direction.floats[at]]
    for at, number in entries:
        if abs(number.value) == 1:
            unit = direction / direction.entry(at)
            yield unit if number.value > 0 else -unit
    if entries:
        at, number = max(entries, key=lambda entry: abs(entry[1].value))
        multiple = direction / direction.entry(at) * Known.given(number.value)
        is_round = len(entries) > 1 and all(other.digits <= 2 or not other.places for other in literal.numbers)
        if number.value and (freely or (is_round and multiple.is_same(Known(literal.value, "")))):
            yield multiple


def in_eigenspace(catalogue: Catalogue, literal: Literal) -> Iterator[Known]:
    """For a repeated eigenvalue, the unit vector of its eigenspace that the printed one stands for."""
    axes, values = catalogue.axes, catalogue.eigenvalues
    if literal.shape != (catalogue.model.d, 1) or not catalogue.within:
        return
    for value in values[: len(axes)]:
        basis = [axis for axis, other in zip(axes, values, strict=False) if other.is_same(value)]
        if len(basis) > 1:
            yield from existing([partial(_projected, Known.given(literal.value), basis, catalogue.within[0])])


def _projected(vector: Known, basis: list[Known], metric: Known) -> Known:
    return apply("unit", added([axis * (axis.dot(metric * vector) / axis.dot(metric * axis)) for axis in basis]))


def is_spare(catalogue: Catalogue, literal: Literal) -> bool:
    """Whether a vector belongs to the zero eigenvalue, of which programs print an arbitrary basis."""
    if literal.shape != (catalogue.model.d, 1) or not catalogue.between or len(catalogue.axes) >= catalogue.model.d:
        return False
    w, between = as_matrix(literal.value), as_matrix(catalogue.between[0].true)
    return as_float(w.dot(between @ w)) < 1e-4 * as_float(w.dot(w) * between.trace())


@dataclass(frozen=True, eq=False)
class Projection:
    """What one direction makes of the data."""

    catalogue: Catalogue
    w: Known
    _scores: dict[tuple[Known, int], Known] = field(default_factory=dict)

    def _tracked(self, knowns: list[Known]) -> list[Known]:
        return [self.catalogue.source.tracked(known) for known in knowns]

    def _called(self, function: str, knowns: list[Known]) -> list[Known]:
        """With the first as `J(w)` or the like, where the quantity language has that function."""
        is_same = self.catalogue.is_plain if function in ("D", "J") else self.catalogue.setting.standardised == "no"
        if not (knowns and self.w.quantity and is_same and self.catalogue.model.C == 2):
            return knowns
        return [knowns[0].spelled(f"{function}({self.w.quantity})"), *knowns[1:]]

    @cached_property
    def means(self) -> list[Known]:
        return self._tracked([self.w.dot(mean) for mean in self.catalogue.means])

    @cached_property
    def centred_means(self) -> list[Known]:
        return [self.w.dot(offset) for offset in self.catalogue.offsets]

    @cached_property
    def gaps(self) -> list[Known]:
        pairs = [(a, b) for a in self.means[:6] for b in self.means[:6] if a is not b]
        return self._tracked(self._called("Delta", [b - a for a, b in pairs]))

    @cached_property
    def thresholds(self) -> list[Known]:
        if not self.means:
            return []
        neighbours = sorted(self.means, key=lambda mean: mean.floats)
        cuts = [(a + b) / Known.given(2) for a, b in itertools.pairwise(neighbours)]
        cuts = self._called("threshold", cuts)
        cuts += [self.w.dot(centre) for centre in self.catalogue.grand_means[:1]]
        return self._tracked([signed for cut in cuts for signed in (cut, -cut)])

    @cached_property
    def spreads(self) -> list[Known]:
        return self._tracked(self._called("D", [self.w.dot(matrix * self.w) for matrix in self.catalogue.within]))

    @cached_property
    def class_spreads(self) -> list[Known]:
        return self._tracked([self.w.dot(matrix * self.w) for matrix in self.catalogue.class_matrices])

    @cached_property
    def separations(self) -> list[Known]:
        """The criterion's numerator."""
        squared = [gap ** Known.given(2) for gap in self.gaps[:1] if self.catalogue.model.C == 2]
        return self._tracked([*squared, *(self.w.dot(matrix * self.w) for matrix in self.catalogue.between)])

    @cached_property
    def criteria(self) -> list[Known]:
        ratios = existing(partial(top.__truediv__, bottom) for top in self.separations for bottom in self.spreads)
        return self._called("J", ratios) if self.means else ratios

    @cached_property
    def length(self) -> Known:
        return self.catalogue.source.tracked(apply("norm", self.w))

    @cached_property
    def unit(self) -> Known:
        """It reruns from the printed length, if there is one."""
        return apply("unit", self.w).rerunning((self.w / self.length).rerun)

    @cached_property
    def scores(self) -> list[list[Known]]:
        return [self._tracked([self.w.dot(x) for x in members]) for members in self.catalogue.points]

    def score(self, x: Known, origin: int) -> Known | None:
        """From zero, from the grand mean, or from the mean of the means."""
        centres = self.catalogue.grand_means
        if (x, origin) not in self._scores and origin <= len(centres) and x.shape == self.w.shape:
            self._scores[x, origin] = self._tracked([self.w.dot(x - centres[origin - 1] if origin else x)])[0]
        return self._scores.get((x, origin))

    def scores_of(self, x: Known) -> list[Known]:
        return [score for origin in range(3) if (score := self.score(x, origin))]

    @cached_property
    def scalars(self) -> list[Known]:
        few_scores = [score for members in self.scores if len(members) <= 30 for score in members]
        return [
            *self.means,
            *self.gaps,
            *self.thresholds,
            *self.spreads,
            *self.class_spreads,
            *self.separations,
            *self.criteria,
            self.length,
            *few_scores,
        ]

    @cached_property
    def vectors(self) -> list[Known]:
        lists = [self.means, *self.scores, [score for members in self.scores for score in members]]
        images = [matrix * self.w for matrix in (*self.catalogue.within, *self.catalogue.between)]
        images += [apply("entrywise", deviations, self.w) for deviations in self.catalogue.deviations]
        return [*(stacked(scores) for scores in lists if len(scores) > 1), *images]
