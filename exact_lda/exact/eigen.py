"""Real eigenvalues and eigenvectors of a rational matrix, without radicals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, cmp_to_key, lru_cache, partial
from typing import cast

from flint import acb, acb_poly, arb, fmpq, fmpq_poly, fmpz, fmpz_poly

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, START_BITS, Root, Scalar, compare_distinct, working_precision
from exact_lda.exact.surd import Field

_CLUSTER_BITS = 1024
_MOST_CLUSTERED = 20
"""Coefficients. Past this, continued fractions are no quicker than Arb."""


def real_roots(polynomial: fmpq_poly) -> list[tuple[Scalar, int]]:
    """Each distinct real root with its multiplicity, largest first."""
    _, factors = cast(tuple[object, list[tuple[fmpq_poly, int]]], polynomial.factor())
    roots = [(root, count) for factor, count in factors for root in _roots_of_irreducible(factor)]
    rank = cmp_to_key(compare_distinct)
    return sorted(roots, key=lambda root: rank(root[0]), reverse=True)


def _roots_of_irreducible(factor: fmpq_poly) -> list[Scalar]:
    if factor.degree() == 1:
        constant, slope = factor.coeffs()
        return [-constant / slope]
    isolate = partial(_isolated, tuple(factor.numer().coeffs()))
    return [Root(Field(factor, index), isolate) for index in range(len(isolate(START_BITS)))]


@lru_cache(maxsize=16)
def _isolated(coefficients: tuple[fmpz, ...], bits: int) -> list[arb]:
    if _is_clustered(coefficients):
        return _by_continued_fractions(coefficients, bits)
    with working_precision(bits):
        roots = cast(list[tuple[acb, int]], fmpz_poly(list(coefficients)).complex_roots())
    # Arb lists the real roots first, in ascending order, each with an imaginary part of exactly zero.
    return [root.real for root, _ in roots if root.imag.is_zero()]


@lru_cache(maxsize=16)
def _is_clustered(coefficients: tuple[fmpz, ...]) -> bool:
    """Whether some roots share hundreds of digits. Arb takes minutes to part those, and cannot be interrupted."""
    if len(coefficients) > _MOST_CLUSTERED:
        return False
    try:
        with working_precision(_CLUSTER_BITS):
            polynomial = acb_poly(list(coefficients))
        with working_precision(START_BITS):
            polynomial.roots(maxprec=_CLUSTER_BITS)
    except ValueError:
        return True
    return False


def _by_continued_fractions(coefficients: tuple[fmpz, ...], bits: int) -> list[arb]:
    import sympy

    polynomial = sympy.Poly([int(coefficient) for coefficient in reversed(coefficients)], sympy.Dummy())
    intervals = sorted(polynomial.intervals(eps=sympy.Rational(1, 2**bits), fast=True, sqf=True))
    with working_precision(bits):
        return [arb(fmpq(low.p, low.q)).union(arb(fmpq(high.p, high.q))) for low, high in intervals]


@dataclass(frozen=True)
class Eigenproblem:
    """M x = θ x for a rational square matrix M."""

    matrix: Matrix

    @cached_property
    def polynomial(self) -> fmpq_poly:
        polynomial: fmpq_poly = self.matrix.rational().charpoly()
        return polynomial

    @cached_property
    def values(self) -> list[tuple[Scalar, int]]:
        return real_roots(self.polynomial)

    @cached_property
    def _minimal(self) -> fmpq_poly:
        repeats = self.polynomial.gcd(self.polynomial.derivative()).degree() > 0
        minimal: fmpq_poly = self.matrix.rational().minpoly() if repeats else self.polynomial
        return minimal

    @cached_property
    def _orbits(self) -> dict[int, Matrix]:
        return {}

    def _orbit(self, axis: int) -> Matrix:
        """The columns e, M e, M² e, … for one coordinate axis e."""
        if axis not in self._orbits:
            columns = [Matrix.identity(self.matrix.height).column(axis)]
            while len(columns) < self._minimal.degree():
                columns.append(self.matrix @ columns[-1])
            self._orbits[axis] = Matrix.beside(columns)
        return self._orbits[axis]

    def vectors(self, value: Scalar, count: int, metric: Matrix) -> list[Matrix]:
        """Up to `count` eigenvectors for `value`, orthogonal in the inner product xᵀ metric y.

        With p the minimal polynomial and q(t) = p(t) / (t - θ), (M - θ) q(M) = 0, so every column of q(M) is an
        eigenvector or zero. Its entries are polynomials in θ, which keeps ties decidable.
        """
        quotient: list[Scalar] = [ONE]
        for coefficient in reversed(self._minimal.coeffs()[1:-1]):
            quotient.append(quotient[-1] * value + coefficient)
        found: list[Matrix] = []
        for axis in range(self.matrix.height):
            vector = self._orbit(axis) @ Matrix.vector(reversed(quotient))
            for earlier in found:
                weighted = metric @ earlier
                vector -= earlier * (vector.dot(weighted) / earlier.dot(weighted))
            if not vector.is_zero():
                found.append(vector)
            if len(found) == count:
                break
        return found
