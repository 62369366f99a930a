"""The full d×d eigenproblem solved again in mpmath, which shares no code with the exact route."""

from __future__ import annotations

from itertools import starmap, zip_longest
from typing import Any

from mpmath import MPContext

from exact_lda.exact.digits import enclosure
from exact_lda.exact.linear import independent_columns
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational, Scalar, binary_magnitude
from exact_lda.model.model import Model
from exact_lda.model.spectrum import Infinite

DIGITS = 50


def agrees(model: Model) -> bool:
    """With S_W + S_between = L Lᵀ, the eigenvalues of L⁻¹ S_between L⁻ᵀ are λ / (1 + λ), and zeros."""
    total = model.S_W + model.S_between
    kept = independent_columns(total)
    total, between = total.part(kept, kept), model.S_between.part(kept, kept)
    # Rounding errors grow with the condition number, which the sizes of the matrix and its inverse bound.
    conditioning = sum(max(entry.height_bits() for entry in m.rational().entries()) for m in (total, total.inverse()))
    finite = [value for value in model.eigenvalues if not isinstance(value, Infinite)]
    # θ is near 0 or 1 when λ is small or large, and then holds fewer of λ's digits.
    extreme = max((abs(binary_magnitude(value)) for value in finite), default=0)
    mp = MPContext()
    mp.prec = 4 * (DIGITS + 10) + conditioning + extreme

    def number(value: Rational) -> Any:
        return mp.mpf(int(value.p)) / int(value.q)

    def matrix(exact: Matrix) -> Any:
        return mp.matrix([[number(entry) for entry in row] for row in exact.rational().tolist()])

    def matches(ours: Scalar | Infinite | None, theta: Any) -> bool:
        if ours is None or isinstance(ours, Infinite):
            return bool(abs(theta - (ours is not None)) < mp.ldexp(tolerance, -extreme))
        value = number(enclosure(ours, DIGITS + 10 + extreme // 3)[0])
        return bool(abs(value * (1 - theta) - theta) < theta * tolerance)

    tolerance = mp.mpf(10) ** -DIGITS
    inverse = mp.inverse(mp.cholesky(matrix(total), tol=0))
    thetas = sorted(mp.eigsy(inverse * matrix(between) * inverse.T, eigvals_only=True), reverse=True)
    return len(model.eigenvalues) <= len(thetas) and all(starmap(matches, zip_longest(model.eigenvalues, thetas)))
