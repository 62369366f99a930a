"""The statistics that canonical discriminant analysis reports. Matrices have one column for each direction."""

from __future__ import annotations

from math import prod

from exact_lda.errors import Undefined
from exact_lda.exact.linear import least_solution
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, Scalar, sign, sqrt
from exact_lda.model.model import Model
from exact_lda.model.spectrum import INFINITE, Infinite


def correlations(model: Model) -> tuple[Scalar, ...]:
    return tuple(sqrt(value / (1 + value)) for value in model.finite_eigenvalues)


def wilks(model: Model) -> tuple[Scalar, ...]:
    """Wilks' lambda from each direction on. The first, det S_W / det S_total, is rational."""
    values = model.finite_eigenvalues
    whole = 1 / abs(model.spectrum.polynomial(-1))
    return tuple(whole * prod((1 + value for value in values[:k]), start=ONE) for k in range(len(values)))


def singular_values(model: Model) -> tuple[Scalar, ...]:
    """The `svd` of MASS."""
    return tuple(sqrt(value * (model.n - model.C) / (model.C - 1)) for value in model.finite_eigenvalues)


def mahalanobis(model: Model, gap: Matrix) -> Scalar | Infinite:
    """D² across a gap between class means, under the covariance pooled over n - C."""
    if any(sign(gap.dot(null)) for null in model.null_vectors):
        return INFINITE
    return gap.dot(least_solution(model.S_W, gap, model.null_vectors)) * (model.n - model.C)


def _whitened(model: Model) -> Matrix:
    model.require("singular", "regular")
    return Matrix.beside([w / sqrt(model.spread(w)) for w in model.directions])


def raw_coefficients(model: Model) -> Matrix:
    return _whitened(model) * sqrt(ONE * (model.n - model.C))


def constants(model: Model) -> tuple[Scalar, ...]:
    return (-raw_coefficients(model).T @ model.grand_mean).entries


def standardised_coefficients(model: Model) -> Matrix:
    return Matrix.diagonal([sqrt(model.S_W[j, j]) for j in range(model.d)]) @ _whitened(model)


def structure(model: Model) -> Matrix:
    """The correlation, inside the classes, of each feature with each direction's scores."""
    covariances = model.S_W @ _whitened(model)
    if not all(sign(model.S_W[j, j]) for j in range(model.d)):
        raise Undefined("a feature has no spread inside the classes, so it has no correlations")
    return Matrix.of([(covariances.row(j) / sqrt(model.S_W[j, j])).entries for j in range(model.d)])


def centroids(model: Model) -> Matrix:
    """One row for each class."""
    return Matrix.beside([mean - model.grand_mean for mean in model.means]).T @ raw_coefficients(model)
