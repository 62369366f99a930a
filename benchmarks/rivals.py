"""What exact-lda is measured against. Each gives the eigenvalues' shares, or J."""

import numpy as np
import sympy
from flint import fmpq_mat
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

SYMPY_SCRIPT = """
from sympy import Matrix, ones
A, B = Matrix({}), Matrix({})
a, b = (ones(1, M.rows) * M / M.rows for M in (A, B))
R = (A - ones(A.rows, 1) * a).col_join(B - ones(B.rows, 1) * b)
print(((b - a) * (R.T * R).solve((b - a).T))[0])
"""

PANDAS_SCRIPT = """
import sys
import pandas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
X = pandas.read_csv(sys.argv[1])
y = X.pop("class")
print(*LinearDiscriminantAnalysis().fit(X, y).explained_variance_ratio_)
"""


def shares(eigenvalues) -> np.ndarray:
    values = np.array(sorted(map(float, eigenvalues), reverse=True))
    return values / values.sum()


def scikit_learn(X: np.ndarray, y: np.ndarray, solver: str) -> np.ndarray:
    return LinearDiscriminantAnalysis(solver=solver).fit(X, y).explained_variance_ratio_


def plain_flint(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The roots of the characteristic polynomial of S_W⁻¹ S_between, for whole numbers."""
    within, between = _scatters(X, y, fmpq_mat)
    roots = within.solve(between).charpoly().numer().complex_roots()
    return shares(root.real for root, _ in roots if root != 0)


def plain_sympy(X: np.ndarray, y: np.ndarray, method: str) -> np.ndarray:
    """The same, by one of `Matrix.solve`'s methods."""
    within, between = _scatters(X, y, sympy.Matrix)
    _, polynomial = within.solve(between, method).charpoly().terms_gcd()
    return shares(polynomial.nroots(maxsteps=500))


def _scatters(X: np.ndarray, y: np.ndarray, matrix: type) -> tuple:
    X = X.astype(np.int64)

    def outer_mean(rows: np.ndarray):
        total = rows.sum(axis=0)
        return matrix(np.outer(total, total).tolist()) / len(rows)

    first, *others = (outer_mean(X[y == label]) for label in np.unique(y))
    centres = sum(others, first)
    return matrix((X.T @ X).tolist()) - centres, centres - outer_mean(X)
