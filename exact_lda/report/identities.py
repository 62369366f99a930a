"""The algebra behind the general theorems, as pairs of sides for SymPy to compare.

`d` and `n` are symbols, so an identity between these matrices holds in every dimension. A symmetric matrix is written
as M + Mᵀ and a definite one as LᵀL, which builds the hypothesis into the symbols and asks SymPy to assume nothing.
"""

from collections.abc import Iterator
from typing import Any

from sympy import Add, Dummy, MatAdd, Matrix, MatrixExpr, MatrixSymbol, Sum, Symbol, ZeroMatrix, cancel, symbols
from sympy.polys.matrices import DomainMatrix

MOST_CLASSES = 8
MOST_FEATURES = 4

Identities = Iterator[tuple[Any, Any]]

d, n = symbols("d n", integer=True, positive=True)
w, w_2, g = (MatrixSymbol(name, d, 1) for name in ("w", "w_2", "g"))
A, L, M, N = (MatrixSymbol(name, d, d) for name in "ALMN")
R = MatrixSymbol("R", n, d)
c, t, lam, lam_2 = symbols("c t lambda lambda_2")
SYMMETRIC, OTHER_SYMMETRIC, DEFINITE = M + M.T, N + N.T, L.T * L
u = L.inv() * L.inv().T * g


def are_equal(left: Any, right: Any) -> bool:
    """True only if the difference expands to zero, term by term. False means that it is not shown."""
    if not isinstance(left, MatrixExpr):
        return bool(cancel(left - right) == 0)
    weights: dict[Any, Any] = {}
    for term in MatAdd.make_args((left - right).doit().expand().doit()):
        weight, product = term.as_coeff_mmul()
        product = product.doit()
        if product.shape == (1, 1):  # A number is its own transpose.
            product = min(product, product.T, key=str)
        weights[product] = weights.get(product, 0) + weight
    return all(isinstance(product, ZeroMatrix) or cancel(weight) == 0 for product, weight in weights.items())


def scatter_as_product() -> Identities:
    i, j, k = symbols("i j k", integer=True)
    entry = (R.T * R)[j, k]
    yield entry.xreplace(dict.fromkeys(entry.atoms(Dummy), i)), Sum(R[i, j] * R[i, k], (i, 0, n - 1))
    yield (R.T * R).T, R.T * R


def spread_as_squares() -> Identities:
    yield w.T * (R.T * R) * w, (R * w).T * (R * w)


def scale_invariance() -> Identities:
    for matrix in (g * g.T, SYMMETRIC):
        yield (c * w).T * matrix * (c * w), c**2 * w.T * matrix * w


def gradients() -> Identities:
    yield (w.T * g * g.T * w).diff(w), 2 * g * g.T * w
    yield (w.T * M * w).diff(w), (M + M.T) * w
    yield (w.T * SYMMETRIC * w).diff(w), 2 * SYMMETRIC * w


def lagrange_condition() -> Identities:
    between, within = OTHER_SYMMETRIC, SYMMETRIC
    yield (w.T * between * w - lam * w.T * within * w).diff(w), 2 * (between * w - lam * within * w)


def eigenvector() -> Identities:
    yield DEFINITE * u, g
    yield g * g.T * u, DEFINITE * u * (g.T * u)
    yield u.T * DEFINITE * u, g.T * u


def characteristic_polynomial() -> Identities:
    """With det(S) J written as gᵀ adj(S) g, both sides are polynomials in the entries."""
    for size in range(1, MOST_FEATURES + 1):
        S = Matrix(size, size, lambda j, k: Symbol(f"s{min(j, k)}{max(j, k)}"))
        gap = Matrix(symbols(f"g:{size}"))
        score = (gap.T * S.adjugate() * gap)[0]
        yield _det(gap * gap.T - t * S), (-t) ** (size - 1) * (score - t * _det(S))


def _det(matrix: Any) -> Any:
    polynomials = DomainMatrix.from_Matrix(matrix)
    return polynomials.domain.to_sympy(polynomials.det())


def completed_square() -> Identities:
    rest = w - t * u
    yield rest.T * DEFINITE * rest, w.T * DEFINITE * w - 2 * t * g.T * w + t**2 * g.T * u
    spread, gap, best = symbols("D Delta J")
    yield (best * (spread - 2 * t * gap + t**2 * best)).subs(t, gap / best), best * spread - gap**2


def _classes(count: int) -> tuple[list[Any], list[Any], list[Any]]:
    """The sizes, the means, and each mean's offset from the overall mean."""
    sizes, means = list(symbols(f"n:{count}")), [MatrixSymbol(f"mu{k}", d, 1) for k in range(count)]
    overall = MatAdd(*(size / Add(*sizes) * mean for size, mean in zip(sizes, means, strict=True)))
    return sizes, means, [mean - overall for mean in means]


def between_of_two() -> Identities:
    (n_A, n_B), (mu_A, mu_B), (a, b) = _classes(2)
    yield n_A * a * a.T + n_B * b * b.T, n_A * n_B / (n_A + n_B) * (mu_B - mu_A) * (mu_B - mu_A).T


def dependent_offsets() -> Identities:
    for count in range(2, MOST_CLASSES + 1):
        sizes, _, offsets = _classes(count)
        first, *others = (size * offset for size, offset in zip(sizes, offsets, strict=True))
        yield -first, MatAdd(*others)


def orthogonality() -> Identities:
    between, within = OTHER_SYMMETRIC, SYMMETRIC
    left = w.T * (between * w_2 - lam_2 * within * w_2) - w_2.T * (between * w - lam * within * w)
    yield left, (lam - lam_2) * w.T * within * w_2


def change_of_features() -> Identities:
    within, gap, moved = (R * A.T).T * (R * A.T), A * g, A.inv().T * w
    yield within, A * R.T * R * A.T
    yield gap.T * moved, g.T * w
    yield moved.T * within * moved, w.T * R.T * R * w


def false_gradient() -> Identities:
    yield (w.T * M * w).diff(w), 2 * M * w
