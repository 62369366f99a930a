"""The full d×d eigenproblem solved again in mpmath, which shares no code with the exact route."""

from typing import Any

from mpmath import MPContext

from exact_lda.exact.digits import enclosure
from exact_lda.exact.linear import independent_columns
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Rational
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
    mp = MPContext()
    mp.prec = 4 * (DIGITS + 10) + conditioning

    def number(value: Rational) -> Any:
        return mp.mpf(int(value.p)) / int(value.q)

    def matrix(exact: Matrix) -> Any:
        return mp.matrix([[number(entry) for entry in row] for row in exact.rational().tolist()])

    inverse = mp.inverse(mp.cholesky(matrix(total), tol=0))
    theirs = sorted(mp.eigsy(inverse * matrix(between) * inverse.T, eigvals_only=True), reverse=True)
    ours = [
        1 if isinstance(value, Infinite) else number(enclosure(value / (1 + value), DIGITS + 10)[0])
        for value in model.eigenvalues
    ]
    ours += [0] * (len(theirs) - len(ours))
    return len(ours) == len(theirs) and all(
        abs(a - b) < mp.mpf(10) ** -DIGITS for a, b in zip(ours, theirs, strict=True)
    )
