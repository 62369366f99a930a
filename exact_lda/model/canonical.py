"""The statistics that canonical discriminant analysis reports. Matrices have one column for each direction."""

from math import prod

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, Scalar, sqrt
from exact_lda.model.model import Model
from exact_lda.model.operations import solve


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


def mahalanobis(model: Model, first: int, second: int) -> Scalar:
    """D² between two class means, under the covariance pooled over n - C."""
    gap = model.means[second] - model.means[first]
    return gap.dot(solve(model.S_W, gap)) * (model.n - model.C)


def _whitened(model: Model) -> Matrix:
    model.require("singular", "regular")
    return Matrix.beside([w / sqrt(model.spread(w)) for w in model.directions])


def _spreads(model: Model) -> Matrix:
    return Matrix.diagonal([sqrt(model.S_W[j, j]) for j in range(model.d)])


def raw_coefficients(model: Model) -> Matrix:
    return _whitened(model) * sqrt(ONE * (model.n - model.C))


def constants(model: Model) -> tuple[Scalar, ...]:
    return (-raw_coefficients(model).T @ model.grand_mean).entries


def standardised_coefficients(model: Model) -> Matrix:
    return _spreads(model) @ _whitened(model)


def structure(model: Model) -> Matrix:
    return _spreads(model).inverse() @ model.S_W @ _whitened(model)


def centroids(model: Model) -> Matrix:
    """One row for each class."""
    return Matrix.beside([mean - model.grand_mean for mean in model.means]).T @ raw_coefficients(model)
