"""The Gaussian classifier: classes that share one covariance, weighed by their priors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Scalar, compare, exp, log, total
from exact_lda.model.model import Model
from exact_lda.model.operations import solve


def priors_of(model: Model) -> tuple[Rational, ...]:
    if model.given_priors:
        return model.given_priors
    if model.convention.equal_priors or not model.sample.sizes:
        return (Rational(1, model.C),) * model.C
    return tuple(Rational(size, model.n) for size in model.sizes)


@dataclass(frozen=True)
class Classifier:
    """Class c scores slope_c·x + level_c + ln p_c. Moving the origin adds the same amount to every class's score."""

    model: Model
    covariance: Matrix
    origin: Matrix

    @cached_property
    def _slopes(self) -> Matrix:
        """C×d."""
        return self._slopes_about(self.model.means[0])

    def _slopes_about(self, origin: Matrix) -> Matrix:
        return solve(self.covariance, Matrix.beside([mean - origin for mean in self.model.means])).T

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
        priors = priors_of(self.model)
        if self._is_binary:
            return (self._first_levels[1] + log(priors[1] / priors[0]),)
        return tuple(level + log(p) for level, p in zip(self._levels(self.coef, self._centre), priors, strict=True))

    def _log_densities(self, x: Matrix) -> Matrix:
        return self._slopes @ x + self._first_levels

    def posterior(self, x: Matrix) -> tuple[Scalar, ...]:
        densities = self._log_densities(x)
        top = densities[self.predict(x)[0]]
        weights = [exp(density - top) * p for density, p in zip(densities, priors_of(self.model), strict=True)]
        whole = total(weights)
        return tuple(weight / whole for weight in weights)

    def predict(self, x: Matrix) -> tuple[int, ...]:
        """The most probable class, or all that tie. A logarithm of a rational is irrational or 0, so this ends."""
        densities, priors, best = self._log_densities(x), priors_of(self.model), [0]
        for c in range(1, self.model.C):
            side = compare(densities[c] - densities[best[0]], log(priors[best[0]] / priors[c]))
            best = [c] if side > 0 else [*best, c] if side == 0 else best
        return tuple(best)

    @cached_property
    def confusion(self) -> Matrix:
        """Training rows by true class (rows) and predicted class (columns). Ties, if any, get a last column."""
        size = self.model.C
        counts = [[0] * (size + 1) for _ in range(size)]
        for c in range(size):
            for point in self.model.points(c).rows():
                best = self.predict(Matrix.vector(point))
                counts[c][best[0] if len(best) == 1 else size] += 1
        return Matrix.of(counts if any(row[size] for row in counts) else [row[:size] for row in counts])
