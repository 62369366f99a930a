"""Matrices, null spaces and eigenvectors, against SymPy and against their definitions."""

import copy

import pytest
import sympy
from flint import fmpq, fmpq_poly
from hypothesis import given, settings
from hypothesis import strategies as st

from exact_lda.errors import Undefined
from exact_lda.exact.digits import fixed
from exact_lda.exact.eigen import Eigenproblem, real_roots
from exact_lda.exact.linear import PRIME, independent_columns, ldl_pivots, least_solution, modular_rank, null_space
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import compare, compare_distinct, sign, sqrt

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def tables(draw, square=False):
    width = draw(st.integers(1, 4))
    height = width if square else draw(st.integers(1, 4))
    return draw(
        st.lists(st.lists(st.integers(-2, 2), min_size=width, max_size=width), min_size=height, max_size=height)
    )


def in_sympy(matrix):
    return sympy.Matrix(matrix.height, matrix.width, [sympy.Rational(str(entry)) for entry in matrix])


@quick
@given(tables())
def test_rank_and_null_space(rows):
    matrix, pivots = Matrix.of(rows), sympy.Matrix(rows).rref()[1]
    null = null_space(matrix)
    assert independent_columns(matrix) == list(pivots)
    assert all((matrix @ vector).is_zero() for vector in null)
    last = [max(j for j, entry in enumerate(vector) if entry) for vector in null]
    assert last == [j for j in range(matrix.width) if j not in pivots]


def test_a_multiple_of_the_prime_does_not_lose_rank():
    matrix = Matrix.of([[PRIME, 0], [0, 1]])
    assert (modular_rank(matrix), null_space(matrix)) == (1, [])


@quick
@given(tables())
def test_the_least_solution_is_the_pseudo_inverse_one(rows):
    gram = Matrix.of(rows).T @ Matrix.of(rows)
    right = gram @ Matrix.vector(range(1, gram.width + 1))
    assert in_sympy(least_solution(gram, right, null_space(gram))) == in_sympy(gram).pinv() * in_sympy(right)


@quick
@given(tables(square=True))
def test_pivots_exist_just_when_no_eigenvalue_is_negative(rows):
    matrix = Matrix.of(rows) + Matrix.of(rows).T + Matrix.identity(len(rows)) * 2
    is_semidefinite = all(value >= 0 for value in sympy.real_roots(in_sympy(matrix).charpoly()))
    assert (ldl_pivots(matrix) is not None) == is_semidefinite


@quick
@given(tables())
def test_a_symmetric_matrix_has_a_full_set_of_orthogonal_eigenvectors(rows):
    matrix = Matrix.of(rows).T @ Matrix.of(rows)
    problem, plain = Eigenproblem(matrix), Matrix.identity(matrix.height)
    assert sum(count for _, count in problem.values) == matrix.height
    for value, count in problem.values:
        vectors = problem.vectors(value, count, plain)
        assert len(vectors) == count
        assert all((matrix @ w).equals(w * value) and not w.is_zero() for w in vectors)
        assert all(sign(v.dot(w)) == 0 for at, v in enumerate(vectors) for w in vectors[:at])


def test_roots_come_largest_first_with_their_multiplicities():
    polynomial = fmpq_poly([-2, 0, 1]) ** 2 * fmpq_poly([-1, 1]) * fmpq_poly([1, 0, 1])
    assert [(fixed(root, 2), count) for root, count in real_roots(polynomial)] == [
        ("1.41", 2),
        ("1.00", 1),
        ("-1.41", 2),
    ]


def test_roots_that_agree_to_a_thousand_digits_are_put_in_order():
    (high, _), (low, _) = real_roots(fmpq_poly([-2, 0, 0, 1]) * fmpq_poly([-2 - fmpq(1, 10**1000), 0, 0, 1]))
    assert compare(low * low * low, 2) == 0 and compare_distinct(high, low) == 1


def test_elimination_on_irrational_entries():
    root = sqrt(fmpq(2))
    matrix = Matrix.of([[0, root, root], [root, 0, root], [root, root, 0]])
    assert compare(matrix.det(), 4 * root) == 0
    assert (matrix @ matrix.inverse()).equals(Matrix.identity(3))
    assert Matrix.of([[2, 0], [0, 4]]).solve(Matrix.vector([root, root])).equals(Matrix.vector([root / 2, root / 4]))
    with pytest.raises(Undefined, match="singular"):
        Matrix.of([[root, 2], [1, root]]).inverse()


def test_a_matrix_can_be_copied():
    matrix = Matrix.of([[1, 2], [3, 4]]).inverse()
    assert copy.deepcopy(matrix).equals(matrix)


def test_roots_that_share_hundreds_of_digits_are_parted_and_ordered():
    tiny = fmpq(1, 10**400)
    (high, _), (low, _) = Eigenproblem(Matrix.of([[1 + tiny, tiny], [tiny, fmpq(1)]])).values
    # Less 1 and over `tiny`, they are the golden ratio and its conjugate.
    assert [fixed((root - 1) / tiny, 12) for root in (high, low)] == ["1.618033988750", "-0.618033988750"]
