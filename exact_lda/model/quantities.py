"""The names of the quantity language, and what each asks of the model."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, sqrt
from exact_lda.model import canonical
from exact_lda.model.classifier import priors_of
from exact_lda.model.operations import Value, position

if TYPE_CHECKING:
    from exact_lda.model.evaluator import Evaluator


class Quantity(NamedTuple):
    name: str
    takes: str
    """One letter for each argument: `c` a class, `v` a vector with an entry for each feature, `x` any value."""
    compute: Callable[..., Value]
    """Of the evaluator and the arguments."""


def _label(e: Evaluator, classes: tuple[int, ...]) -> str:
    labels = [e.model.classes[c] for c in classes]
    return labels[0] if len(labels) == 1 else "tie between " + " and ".join(labels)


def _row(rows: Matrix, place: Value) -> Matrix:
    return rows.row(position(place, rows.height))


def _stacked(e: Evaluator, rows: Callable[[int], Matrix]) -> Value:
    return Matrix.of([row for c in range(len(e.model.sizes)) for row in rows(c).rows()])


def _deviations(e: Evaluator, divisor: int) -> Value:
    return Matrix.vector(sqrt(e.model.unridged_total[j, j] / divisor) for j in range(e.model.d))


def _transform(e: Evaluator, x: Matrix) -> Value:
    return (e.matrix("scalings").T @ (x - e.matrix("origin"))).entries


QUANTITIES = [
    Quantity("n", "", lambda e: Rational(e.model.n)),
    Quantity("n", "c", lambda e, c: Rational(e.model.sizes[c])),
    Quantity("C", "", lambda e: Rational(len(e.model.means))),
    Quantity("I", "", lambda e: Matrix.identity(e.model.d)),
    Quantity("x", "cx", lambda e, c, i: _row(e.model.points(c), i)),
    Quantity("points", "c", lambda e, c: e.model.points(c)),
    Quantity("points", "", lambda e: _stacked(e, e.model.points)),
    Quantity("residuals", "", lambda e: _stacked(e, e.model.residuals)),
    Quantity("means", "", lambda e: Matrix.beside(e.model.means).T),
    Quantity("mean", "c", lambda e, c: e.model.means[c]),
    Quantity("mu", "", lambda e: e.model.grand_mean),
    Quantity("sd", "", lambda e: _deviations(e, e.model.n)),
    Quantity("sample_sd", "", lambda e: _deviations(e, e.model.n - 1)),
    Quantity("residual", "cx", lambda e, c, i: _row(e.model.points(c), i) - e.model.means[c]),
    Quantity("residuals", "c", lambda e, c: e.model.residuals(c)),
    Quantity("S", "c", lambda e, c: e.model.scatter(c)),
    Quantity("S_W", "", lambda e: e.model.S_W),
    Quantity("S_between", "", lambda e: e.model.S_between),
    Quantity("S_total", "", lambda e: e.model.S_total),
    Quantity("g", "", lambda e: e.model.g),
    Quantity("u", "", lambda e: e.model.u),
    Quantity("v", "", lambda e: e.model.v),
    Quantity("u_scaled", "", lambda e: e.model.u_scaled),
    Quantity("J", "", lambda e: e.model.J),
    Quantity("J", "v", lambda e, w: e.model.criterion(w)),
    Quantity("R", "v", lambda e, w: e.model.ratio(w)),
    Quantity("Delta", "v", lambda e, w: e.model.g.dot(w)),
    Quantity("D", "v", lambda e, w: e.model.spread(w)),
    Quantity("eigenvalues", "", lambda e: e.model.eigenvalues),
    Quantity("directions", "", lambda e: e.model.directions),
    Quantity("shares", "", lambda e: e.model.shares),
    Quantity("eig", "xx", lambda e, between, within: e.pencil(between, within).values),
    Quantity("eigvec", "xx", lambda e, between, within: e.pencil(between, within).vectors),
    Quantity("score", "v", lambda e, x: e.model.v.dot(x)),
    Quantity("score", "vv", lambda e, x, w: w.dot(x)),
    Quantity("scores", "c", lambda e, c: e.model.points(c) @ e.model.v),
    Quantity("scores", "cv", lambda e, c, w: e.model.points(c) @ w),
    Quantity("midpoint", "", lambda e: e.model.midpoint),
    Quantity("threshold", "", lambda e: e.model.v.dot(e.model.midpoint)),
    Quantity("threshold", "v", lambda e, w: w.dot(e.model.midpoint)),
    Quantity("centred_score", "v", lambda e, x: e.model.v.dot(x - e.model.midpoint)),
    Quantity("classify", "v", lambda e, x: _label(e, e.model.classify(x))),
    Quantity("pca_values", "", lambda e: e.model.pca_values),
    Quantity("pca_directions", "", lambda e: e.model.pca_directions),
    Quantity("pca_shares", "", lambda e: e.model.pca_shares),
    Quantity("priors", "", lambda e: priors_of(e.model)),
    Quantity("prior", "c", lambda e, c: priors_of(e.model)[c]),
    Quantity("coef", "", lambda e: e.classifier.coef),
    Quantity("intercept", "", lambda e: e.classifier.intercept),
    Quantity("posterior", "v", lambda e, x: e.classifier.posterior(x)),
    Quantity("predict", "v", lambda e, x: _label(e, e.classifier.predict(x))),
    Quantity("confusion", "", lambda e: e.classifier.confusion),
    Quantity("transform", "v", _transform),
    Quantity("correlations", "", lambda e: canonical.correlations(e.model)),
    Quantity("wilks", "", lambda e: canonical.wilks(e.model)),
    Quantity("svd", "", lambda e: canonical.singular_values(e.model)),
    Quantity("D2", "", lambda e: canonical.mahalanobis(e.model, e.model.g)),
    Quantity("D2", "cc", lambda e, a, b: canonical.mahalanobis(e.model, e.model.means[b] - e.model.means[a])),
    Quantity("raw_coefficients", "", lambda e: canonical.raw_coefficients(e.model)),
    Quantity("constants", "", lambda e: canonical.constants(e.model)),
    Quantity("standardised_coefficients", "", lambda e: canonical.standardised_coefficients(e.model)),
    Quantity("structure", "", lambda e: canonical.structure(e.model)),
    Quantity("centroids", "", lambda e: canonical.centroids(e.model)),
    Quantity("class_matrix", "c", lambda e, c: e.derived("class_matrix", c)),
]

MATRICES = frozenset(
    {"S", "S_W", "S_between", "S_total", "I", "points", "residuals", "means", "coef", "confusion", "centroids"}
    | {"class_matrix", "within", "between", "covariance", "scalings"}
    | {"raw_coefficients", "standardised_coefficients", "structure"}
)
"""The names that are shown as matrices even when they have a single column."""
