import pytest
from sympy import Matrix, Rational, diag, sqrt

import exact_lda
from exact_lda.exact.digits import fixed
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.operations import as_matrix


def test_the_ten_points_exactly():
    ten = exact_lda.load("ten-points")
    assert ten.mean("A") == Matrix([3, Rational(18, 5)])
    assert ten["S_A"] == Matrix([[20, -10], [-10, 66]]) / 5
    assert ten["S_B"] == Matrix([[46, -1], [-1, 66]]) / 5
    assert ten["S_W"] == Matrix([[66, -11], [-11, 132]]) / 5
    assert ten.S_between == Matrix([[Rational(729, 10), 54], [54, 40]])
    assert ten.g == Matrix([Rational(27, 5), 4])
    assert ten.u == Matrix([344, 147]) / 781
    assert ten.v == ten.directions[0] == Matrix([344, 147]) / sqrt(139945)
    assert (ten.J, ten.eigenvalues, ten.shares) == (Rational(12228, 3905), (Rational(6114, 781),), (1,))


def test_the_eight_points_exactly():
    eight = exact_lda.load("eight-points")
    assert (eight.S_W, eight.J, eight.pca_shares[0]) == (diag(128, 2), Rational(9, 2), Rational(32, 37))
    assert eight.score([8, 1.2]) == Rational(6, 5)
    assert eight.pca_directions[0] == Matrix([1, 0]) and eight.v == Matrix([0, 1])


@pytest.mark.parametrize(
    ("data", "expression", "digits"),
    [
        ("ten-points", "J", "3.131370"),
        ("ten-points", "v", "0.919559 0.392951"),
        ("ten-points", "J([1, 0])", "2.209091"),
        ("ten-points", "J([0, 1])", "0.606061"),
        ("ten-points", "J(g)", "2.863268"),
        ("ten-points", "score(mean(A))", "4.1733"),
        ("iris", "eigenvalues", "32.191929 0.285391"),
        ("iris-uci", "eigenvalues[1]", "32.27"),
    ],
)
def test_printed_digits(data, expression, digits):
    value = as_matrix(Evaluator(exact_lda.load(data).model).value(expression))
    places = len(digits.rpartition(".")[2])
    assert [fixed(entry, places) for entry in value] == digits.split()


@pytest.mark.parametrize("data", ["ten-points", "eight-points", "iris", "iris-uci", "wine"])
def test_every_proof_holds_on_the_built_in_data(data):
    assert {proof.holds for proof in exact_lda.load(data).proofs} == {True}
