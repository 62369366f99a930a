"""The generalized eigenproblem B w = λ W w for semidefinite B and W, solved in the dimension of B's rank.

Write B = D K Dᵀ with K definite, and T = W + B. With U = T⁺D and M = K DᵀU, each eigenvalue θ of M gives
λ = θ / (1 - θ), and its eigenvector a gives w = U a. θ = 1 is a direction with a gap and no spread.
Going through T and not W is what keeps those directions: W⁺ would lose them.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from flint import fmpq_poly

from exact_lda.exact.eigen import Eigenproblem
from exact_lda.exact.linear import independent_columns, least_solution, null_space
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Root, Scalar, compare, sign


class Infinite:
    """The eigenvalue of a direction that has a gap and no spread."""


INFINITE = Infinite()


@dataclass(frozen=True)
class Spectrum:
    T: Matrix
    D: Matrix
    K: Matrix

    @staticmethod
    def of(between: Matrix, within: Matrix) -> Spectrum:
        """From the two matrices alone: B = B[:, I] B[I, I]⁻¹ B[I, :] for its independent columns I."""
        kept = independent_columns(between)
        if not kept:
            return Spectrum(within, Matrix.zeros(within.height, 1), Matrix.identity(1))
        return Spectrum(within + between, between.part(range(between.height), kept), between.part(kept, kept).inverse())

    @cached_property
    def null(self) -> list[Matrix]:
        """A basis of the directions in which nothing varies at all."""
        return null_space(self.T)

    @cached_property
    def U(self) -> Matrix:
        return least_solution(self.T, self.D, self.null)

    @cached_property
    def _gram(self) -> Matrix:
        """DᵀU. For w = U a, wᵀT w = aᵀ(DᵀU) a."""
        return self.D.T @ self.U

    @cached_property
    def reduced(self) -> Eigenproblem:
        return Eigenproblem(self.K @ self._gram)

    @cached_property
    def _thetas(self) -> list[tuple[Scalar, int]]:
        return [(theta, count) for theta, count in self.reduced.values if sign(theta) > 0]

    @cached_property
    def unbounded(self) -> int:
        """How many eigenvalues are infinite."""
        return sum(count for theta, count in self._thetas if compare(theta, 1) == 0)

    @cached_property
    def values(self) -> tuple[Scalar | Infinite, ...]:
        """The positive eigenvalues, largest first."""
        values: list[Scalar | Infinite] = []
        for theta, count in self._thetas:
            values += [INFINITE if compare(theta, 1) == 0 else theta / (1 - theta)] * count
        return tuple(values)

    @cached_property
    def repeated(self) -> tuple[bool, ...]:
        """For each eigenvalue, whether its direction is only one choice among many."""
        return tuple(count > 1 for _, count in self._thetas for _ in range(count))

    @cached_property
    def vectors(self) -> tuple[Matrix, ...]:
        """Of least length for their scores, orthogonal under W and under B, at no particular scale or sign."""
        return tuple(self.U @ a for theta, n in self._thetas for a in self.reduced.vectors(theta, n, self._gram))

    @cached_property
    def polynomial(self) -> fmpq_poly:
        """The monic polynomial whose roots are the finite positive eigenvalues."""
        polynomial = _in_lambda(self.reduced.polynomial)
        polynomial = polynomial.right_shift(self.K.height - len(self.values))
        return polynomial / polynomial.leading_coefficient()

    @cached_property
    def minimal_polynomials(self) -> tuple[fmpq_poly | None, ...]:
        """For each eigenvalue, its polynomial if it is irrational."""
        roots = (theta for theta, count in self._thetas for _ in range(count))
        return tuple(_in_lambda(root.field.polynomial) if isinstance(root, Root) else None for root in roots)


def _in_lambda(polynomial: fmpq_poly) -> fmpq_poly:
    """(1 + λ)^m p(λ / (1 + λ)), in lowest terms with a positive leading coefficient."""
    result = fmpq_poly([0])
    for degree, coefficient in enumerate(polynomial.coeffs()):
        result = result * fmpq_poly([1, 1]) + fmpq_poly([coefficient]).left_shift(degree)
    return result / result.leading_coefficient()
