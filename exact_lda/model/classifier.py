"""The Gaussian classifier: classes that share one covariance, weighed by their priors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from exact_lda.exact.linear import least_solution
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Scalar, compare, estimate, exp, log, total
from exact_lda.model.model import Model


def priors_of(model: Model) -> tuple[Rational, ...]:
    if model.given_priors:
        return model.given_priors
    if model.convention.equal_priors or not model.sample.sizes:
        return tuple(Rational(1, model.C) for _ in model.means)
    return tuple(Rational(size, model.n) for size in model.sizes)


@dataclass(frozen=True)
class Classifier:
    """Class c scores slope_c·x + level_c + ln p_c. Moving the origin adds the same amount to every class's score."""

    model: Model
    covariance: Matrix
    origin: Matrix

    @cached_property
    def _priors(self) -> tuple[Rational, ...]:
        return priors_of(self.model)

    @cached_property
    def _slopes(self) -> Matrix:
        """C×d."""
        return self._slopes_about(self.model.means[0])

    def _slopes_about(self, origin: Matrix) -> Matrix:
        """By the pseudo-inverse: a direction in which nothing varies says nothing about the class."""
        self.model.require("no-direction", "singular", "regular")
        offsets = Matrix.beside([mean - origin for mean in self.model.means])
        if null := self.model.null_vectors:
            basis = Matrix.beside(null)
            offsets -= basis @ (basis.T @ basis).solve(basis.T @ offsets)
        return least_solution(self.covariance, offsets, null).T

    def _levels(self, slopes: Matrix, origin: Matrix) -> list[Scalar]:
        return [-slopes.row(c).dot(mean + origin) / 2 for c, mean in enumerate(self.model.means)]

    @cached_property
    def _first_levels(self) -> Matrix:
        return Matrix.vector(self._levels(self._slopes, self.model.means[0]))

    @property
    def _is_binary(self) -> bool:
        return self.model.C == 2 and self.model.convention.binary_coef

    @cached_property
    def _centre(self) -> Matrix:
        return self.origin if self.model.convention.centred_coef else self.origin * 0

    @cached_property
    def coef(self) -> Matrix:
        """C×d, or 1×d for two classes."""
        return self._slopes.row(1).T if self._is_binary else self._slopes_about(self._centre)

    @cached_property
    def intercept(self) -> tuple[Scalar, ...]:
        priors = self._priors
        if self._is_binary:
            return (self._first_levels[1] + log(priors[1] / priors[0]),)
        return tuple(level + log(p) for level, p in zip(self._levels(self.coef, self._centre), priors, strict=True))

    def _log_densities(self, points: Matrix) -> list[tuple[Scalar, ...]]:
        """For each row of `points`, every class's log density less the first's."""
        return (points @ self._slopes.T + Matrix.vector([1] * points.height) @ self._first_levels.T).rows()

    @cached_property
    def _log_odds(self) -> Callable[[int, int], Scalar]:
        return cache(lambda a, b: log(self._priors[a] / self._priors[b]))

    def _most_probable(self, densities: Sequence[Scalar]) -> tuple[int, ...]:
        """The logarithm of a rational is 0 or irrational, so a tie at a rational point is always found."""
        best = [0]
        for c in range(1, self.model.C):
            side = compare(densities[c] - densities[best[0]], self._log_odds(best[0], c))
            best = [c] if side > 0 else [*best, c] if side == 0 else best
        return tuple(best)

    def posterior(self, x: Matrix) -> tuple[Scalar, ...]:
        [densities] = self._log_densities(x.T)
        top = max(densities, key=estimate)  # Any shift cancels, and this one leaves no large exponential.
        weights = [exp(density - top) * prior for density, prior in zip(densities, self._priors, strict=True)]
        whole = total(weights)
        return tuple(weight / whole for weight in weights)

    def predict(self, x: Matrix) -> tuple[int, ...]:
        """The most probable class, or all that tie."""
        return self._most_probable(*self._log_densities(x.T))

    @cached_property
    def confusion(self) -> Matrix:
        """Training rows by true class (rows) and predicted class (columns). Ties, if any, get a last column."""
        size = len(self._priors)
        counts = [[0] * (size + 1) for _ in range(size)]
        for c in range(size):
            for best in map(self._most_probable, self._log_densities(self.model.points(c))):
                counts[c][best[0] if len(best) == 1 else size] += 1
        return Matrix.of(counts if any(row[size] for row in counts) else [row[:size] for row in counts])
