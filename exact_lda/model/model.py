"""Fisher's analysis of one sample. Every quantity is computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from exact_lda.data.sample import Sample, residuals_about
from exact_lda.errors import InputError, Undefined
from exact_lda.exact.digits import read_number
from exact_lda.exact.eigen import Eigenproblem
from exact_lda.exact.linear import least_solution, null_space
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import ONE, ZERO, Rational, Scalar, compare, sign, sqrt, total
from exact_lda.model.conventions import Convention, named
from exact_lda.model.spectrum import INFINITE, Infinite, Spectrum

Status = Literal["no-direction", "unbounded", "singular", "regular"]
_Given = TypeVar("_Given")


@dataclass(frozen=True, eq=False)
class Model:
    """Classes are given by their position, from 0. A quantity that does not exist raises `Undefined`.

    A summary of two matrices names no classes, so its C is 0.
    """

    sample: Sample
    ridge: Rational = ZERO
    given_priors: tuple[Rational, ...] | None = None
    convention: Convention = field(default_factory=Convention)

    def __post_init__(self) -> None:
        if self.ridge < 0:
            raise InputError("the ridge cannot be negative")
        if (priors := self.given_priors) is not None:
            if self.sample.between:
                raise InputError("priors cannot reweight a between matrix that is given without the class means")
            if len(priors) != self.C:
                raise InputError(f"{len(priors)} priors were given for {self.C} classes")
            if min(priors) <= 0 or sum(priors, ZERO) != 1:
                raise InputError("priors must be positive and sum to exactly 1; fractions such as 1/3 are accepted")

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what has been computed, and with what the sample would compute on demand."""
        scatters, points = (each and tuple(each) for each in (self.sample.scatters, self.sample.points))
        sample = replace(self.sample, scatters=scatters, points=points)
        return Model, (sample, self.ridge, self.given_priors, self.convention)

    @staticmethod
    def of(
        sample: Sample, ridge: str | None = None, priors: Sequence[str] | None = None, convention: str | None = None
    ) -> Model:
        """With the options as users type them."""
        count = len(sample.classes)
        texts = [f"1/{count}"] * count if priors is not None and list(priors) == ["equal"] else priors
        given = None if texts is None else tuple(_option("priors", text) for text in texts)
        return Model(sample, _option("ridge", ridge or "0"), given, named(convention or "raw", count))

    # The data

    @property
    def classes(self) -> tuple[str, ...]:
        return self.sample.classes

    @property
    def C(self) -> int:
        return len(self.sample.classes)

    @property
    def d(self) -> int:
        return len(self.sample.features)

    @property
    def sizes(self) -> tuple[int, ...]:
        return _given(self.sample.sizes, "the class sizes")

    @property
    def n(self) -> int:
        return sum(self.sizes)

    @property
    def means(self) -> tuple[Matrix, ...]:
        return _given(self.sample.means, "the class means")

    def points(self, c: int) -> Matrix:
        """n_c×d."""
        return _given(self.sample.points, "the points")[c]

    def residuals(self, c: int) -> Matrix:
        """n_c×d."""
        return residuals_about(self.points(c), self.means[c])

    def scatter(self, c: int) -> Matrix:
        return _given(self.sample.scatters, "each class's scatter")[c]

    @cached_property
    def grand_mean(self) -> Matrix:
        return Matrix.beside(self.means) @ Matrix.vector(self.sizes) / self.n

    # The matrices

    @cached_property
    def S_W(self) -> Matrix:
        within = _given(self.sample.within, "a within-class matrix")
        return within + Matrix.identity(self.d) * self.ridge if self.ridge else within

    @cached_property
    def offsets(self) -> Matrix:
        """d×(C-1): each later mean minus the first."""
        return Matrix.beside([mean - self.means[0] for mean in self.means[1:]])

    @cached_property
    def class_weights(self) -> tuple[Rational, ...]:
        """What each class counts for in S_between: its size, or n times its given prior."""
        return tuple(p * self.n for p in self.given_priors) if self.given_priors else tuple(map(Rational, self.sizes))

    @cached_property
    def S_between(self) -> Matrix:
        return self.sample.between or self._between(self.class_weights)

    def _between(self, weights: Sequence[Scalar | int]) -> Matrix:
        return self.offsets @ _coupling(weights) @ self.offsets.T

    @cached_property
    def S_total(self) -> Matrix:
        """About the grand mean, whatever the priors."""
        return self.S_W + (self._between(self.sizes) if self.given_priors else self.S_between)

    # The spectrum

    @cached_property
    def spectrum(self) -> Spectrum:
        """Without class sizes it is that of equal classes, which has the same status and rank."""
        if self.sample.between:
            return Spectrum.of(self.sample.between, self.S_W)
        weights = self.class_weights if self.sample.sizes else (ONE,) * self.C
        between = self.S_between if self.sample.sizes else self._between(weights)
        if self.d + 1 < self.C:
            return Spectrum.of(between, self.S_W)
        return Spectrum(self.S_W + between, self.offsets, _coupling(weights))

    @cached_property
    def rank(self) -> int:
        return self.d - len(self.spectrum.null) - self.spectrum.unbounded

    @cached_property
    def status(self) -> Status:
        if not self.spectrum.values:
            return "no-direction"
        return "unbounded" if self.spectrum.unbounded else "singular" if self.rank < self.d else "regular"

    @cached_property
    def null_vectors(self) -> list[Matrix]:
        """A basis of the directions with no spread inside the classes: one for each dependent column of S_W."""
        return null_space(self.S_W) if self.spectrum.unbounded else self.spectrum.null

    @cached_property
    def eigenvalues(self) -> tuple[Scalar | Infinite, ...]:
        if not self.sample.between:
            _given(self.sample.sizes, "the class sizes")
        return self.spectrum.values

    @cached_property
    def directions(self) -> tuple[Matrix, ...]:
        if self.C > 2 and not self.sample.between:
            _given(self.sample.sizes, "the class sizes")
        return tuple(self.oriented(vector) for vector in self.spectrum.vectors)

    @cached_property
    def witness(self) -> Matrix:
        """For the status `unbounded`: a direction with a gap and no spread. It needs no class sizes."""
        return self.oriented(self.spectrum.vectors[0])

    def oriented(self, w: Matrix) -> Matrix:
        """At unit length, with its first nonzero gap from the first mean positive (else its first nonzero entry)."""
        gaps = self.offsets.T @ w if self.sample.means else ()
        side = next(side for value in (*gaps, *w) if (side := sign(value)))
        return w / (w.norm() * side)

    @cached_property
    def finite_eigenvalues(self) -> tuple[Scalar, ...]:
        self.require("singular", "regular")
        return tuple(value for value in self.eigenvalues if not isinstance(value, Infinite))

    @cached_property
    def shares(self) -> tuple[Scalar, ...]:
        values = self.finite_eigenvalues
        trace = -self.spectrum.polynomial[len(values) - 1]
        return tuple(value / trace for value in values)

    def require(self, *statuses: Status) -> None:
        reasons = {
            "no-direction": "all class means are equal, so there is no direction",
            "unbounded": "a direction has a gap and no spread, so the criterion is unbounded (a ridge would bound it)",
        }
        if self.status not in statuses:
            raise Undefined(reasons[self.status])

    # Two classes

    @cached_property
    def g(self) -> Matrix:
        if len(self.means) != 2:
            raise Undefined(f"this exists for two classes, and the data has {self.C}; choose two with --classes")
        return self.means[1] - self.means[0]

    @cached_property
    def u(self) -> Matrix:
        g = self.g
        self.require("no-direction", "singular", "regular")
        return least_solution(self.S_W, g, self.null_vectors)

    @cached_property
    def v(self) -> Matrix:
        if not self.g.is_zero() and self.status == "unbounded":
            return self.witness
        self.require("singular", "regular")
        return self.u / self.u.norm()

    @cached_property
    def J(self) -> Scalar | Infinite:
        return INFINITE if not self.g.is_zero() and self.status == "unbounded" else self.g.dot(self.u)

    @cached_property
    def u_scaled(self) -> Matrix:
        """u / sqrt(J), for which wᵀ S_W w = 1."""
        self.require("singular", "regular")
        return self.u / sqrt(self.g.dot(self.u))

    @cached_property
    def midpoint(self) -> Matrix:
        return self.g / 2 + self.means[0]

    def spread(self, w: Matrix) -> Scalar:
        """D(w)."""
        return w.dot(self.S_W @ w)

    def criterion(self, w: Matrix) -> Scalar | Infinite:
        """J(w)."""
        gap = self.g.dot(w)
        return _ratio(gap * gap, self.spread(w))

    def ratio(self, w: Matrix) -> Scalar | Infinite:
        """R(w), the criterion for any number of classes."""
        return _ratio(w.dot(self.S_between @ w), self.spread(w))

    def classify(self, x: Matrix) -> tuple[int, ...]:
        """The class on x's side of the midpoint along v, or both at a tie."""
        side = compare(self.v.dot(x - self.midpoint), 0)
        return (0, 1) if side == 0 else (int(side > 0),)

    # Principal components, for comparison

    @cached_property
    def unridged_total(self) -> Matrix:
        """The total scatter of the points themselves."""
        return self.S_total - Matrix.identity(self.d) * self.ridge

    @cached_property
    def _unlabelled(self) -> Eigenproblem:
        return Eigenproblem(self.unridged_total)

    @cached_property
    def pca_values(self) -> tuple[Scalar, ...]:
        """The positive eigenvalues of the total scatter."""
        return tuple(value for value, count in self._unlabelled.values if sign(value) for _ in range(count))

    @cached_property
    def pca_directions(self) -> tuple[Matrix, ...]:
        problem, plain = self._unlabelled, Matrix.identity(self.d)
        vectors = (w for value, count in problem.values if sign(value) for w in problem.vectors(value, count, plain))
        return tuple(self.oriented(w) for w in vectors)

    @cached_property
    def pca_shares(self) -> tuple[Scalar, ...]:
        return tuple(value / self.unridged_total.trace() for value in self.pca_values)

    def between_by_definition(self) -> Matrix:
        """Σ n_c (μ_c - μ)(μ_c - μ)ᵀ, term by term. `S_between` takes a shorter way, which the proofs compare."""
        pairs = list(zip(self.means, self.class_weights, strict=True))
        centre = matrix_sum(mean * weight for mean, weight in pairs) / self.n
        return matrix_sum((mean - centre) @ (mean - centre).T * weight for mean, weight in pairs)


def _option(name: str, text: str) -> Rational:
    try:
        return read_number(text)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def _coupling(weights: Sequence[Scalar | int]) -> Matrix:
    """K = diag(q) - q qᵀ/n over the later classes' weights q, so that S_between = offsets K offsetsᵀ."""
    q = Matrix.vector(weights[1:])
    return Matrix.diagonal(q.entries) - q @ q.T / total(Matrix.vector(weights))


def _ratio(gap: Scalar, spread: Scalar) -> Scalar | Infinite:
    if sign(spread):
        return gap / spread
    if sign(gap):
        return INFINITE
    raise Undefined("this direction has neither a gap nor a spread, so its score is 0/0")


def _given(value: _Given | None, what: str) -> _Given:
    if value is None:
        raise Undefined(f"this needs {what}, which the data does not give or is too large to keep")
    return value
