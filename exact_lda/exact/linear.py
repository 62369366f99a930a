"""Rank, null space and definiteness of rational matrices."""

from flint import fmpq, fmpz_mat, nmod_mat

from exact_lda.exact.matrix import Matrix

PRIME = 2**61 - 1


def _whole(matrix: Matrix) -> fmpz_mat:
    whole: fmpz_mat = matrix.rational().numer_denom()[0]
    return whole


def modular_rank(matrix: Matrix) -> int:
    """The rank modulo `PRIME`, once denominators are cleared. The true rank is at least this."""
    return int(nmod_mat(_whole(matrix), PRIME).rank())


def independent_columns(matrix: Matrix) -> list[int]:
    """Each column that is not a combination of those before it."""
    first = range(matrix.height)
    if matrix.width > matrix.height and modular_rank(matrix.part(first, first)) == matrix.height:
        return list(first)
    reduced, _, rank = _whole(matrix).rref()
    found, column = [], 0
    for row in range(rank):
        while reduced[row, column] == 0:
            column += 1
        found.append(column)
    return found


def null_space(matrix: Matrix) -> list[Matrix]:
    """One vector for each dependent column, in lowest whole numbers. Its last nonzero entry is that column's."""
    if modular_rank(matrix) == matrix.width:
        return []
    basis, nullity = _whole(matrix).nullspace()
    return [lowest_terms(Matrix.vector(fmpq(basis[i, k]) for i in range(matrix.width))) for k in range(nullity)]


def lowest_terms(vector: Matrix) -> Matrix:
    """The positive multiple of a nonzero rational vector whose entries are coprime whole numbers."""
    common = fmpq(0)
    for entry in vector.rational().entries():
        common = common.gcd(entry)
    return vector / common


def least_solution(symmetric: Matrix, right: Matrix, null: list[Matrix]) -> Matrix:
    """The shortest X with symmetric @ X = right, given a basis N of its null space, to which `right` is orthogonal.

    Adding N Nᵀ makes a semidefinite matrix definite, and changes nothing on its range.
    """
    if null:
        basis = Matrix.beside(null)
        symmetric = symmetric + basis @ basis.T
    return symmetric.solve(right)


def ldl_pivots(symmetric: Matrix) -> list[fmpq] | None:
    """The diagonal of L D Lᵀ, or None if the matrix is not positive semidefinite."""
    pivots, rest = [], symmetric.rational()
    for k in range(symmetric.height):
        pivot, column = rest[k, k], Matrix.vector(rest[i, k] for i in range(symmetric.height))
        if pivot < 0 or (pivot == 0 and not column.is_zero()):
            return None
        if pivot:
            rest -= (column @ column.T / pivot).rational()
        pivots.append(pivot)
    return pivots
