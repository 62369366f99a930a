import doctest
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from model_examples import COLLINEAR, CONCENTRIC, FOUR_CLASSES, PAIR, SEPARATED, SQUARE, UNEQUAL, around, arrays, fit
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import exact_lda
from exact_lda import InputError, Undefined
from exact_lda.testing import MOST_DIGITS, assert_accurate, measure

IRIS = load_iris(return_X_y=True)


def scatters(X, y):
    """Each class's share of the within and the between scatter."""
    X, y = np.array(X, dtype=float), np.array(y)
    groups = [X[y == label] for label in np.unique(y)]
    offsets = [group.mean(axis=0) - X.mean(axis=0) for group in groups]
    between = [len(group) * np.outer(offset, offset) for group, offset in zip(groups, offsets, strict=True)]
    return [len(group) * np.cov(group.T, ddof=0) for group in groups], between


def digits(accuracy):
    return {agreement.quantity: agreement.digits for agreement in accuracy.agreements}


@pytest.mark.parametrize("data", [IRIS, arrays(UNEQUAL), arrays(PAIR)])
def test_a_right_program_passes_as_numpy_leaves_its_results(data):
    within, between = map(sum, scatters(*data))
    values, vectors = np.linalg.eig(np.linalg.solve(within, between))
    results = {"eigenvalues": values[::-1] + 0j, "directions": vectors[:, ::-1] * -3, "S_W": within}
    assert 10 <= measure(exact_lda.fit(*data), **results).digits < MOST_DIGITS
    assert_accurate(exact_lda.fit(*data), digits=10, **results)


def test_a_between_scatter_that_leaves_out_a_class():
    within, between = scatters(*IRIS)
    tops = [np.linalg.eigvals(np.linalg.solve(sum(within), sum(between) - part)).real.max() for part in between]
    [at] = [at for at, top in enumerate(tops) if round(top, 2) == 20.87]
    with pytest.raises(AssertionError) as failure:
        assert_accurate(
            exact_lda.fit(*IRIS), S_W=sum(within), S_between=sum(between) - between[at], eigenvalues=tops[at]
        )
    assert "S_between: 0 digits" in str(failure.value) and "S_W" not in str(failure.value)
    assert "eigenvalues[1]: 0 digits, expected 32.191929" in str(failure.value)


def test_eigh_of_a_matrix_that_is_not_symmetric():
    values, vectors = np.linalg.eigh(np.linalg.solve(*map(sum, scatters(*IRIS))))
    found = digits(measure(exact_lda.fit(*IRIS), eigenvalues=values, directions=vectors))
    assert found["eigenvalues[1]"] == found["directions[1]"] == 0


def test_summed_covariances_are_wrong_only_for_unequal_classes():
    def direction(classes):
        first, second = (np.array(points) for points in classes.values())
        return np.linalg.solve(np.cov(first.T) + np.cov(second.T), first.mean(axis=0) - second.mean(axis=0))

    equal = {"A": PAIR["A"], "B": PAIR["B"][:3]}
    assert_accurate(fit(equal), direction=direction(equal))
    assert_accurate(fit(PAIR, convention="over-nc-1"), direction=direction(PAIR))
    with pytest.raises(AssertionError, match=r"direction: [01] digit.*expected a multiple of \["):
        assert_accurate(fit(PAIR), direction=direction(PAIR))


@pytest.mark.parametrize(
    ("error", "count"),
    [(0, MOST_DIGITS), (Fraction(1, 10**5), 5), (Fraction(11, 10**6), 4), (Fraction(-1, 10), 1), (-2, 0)],
)
def test_digits_count_the_relative_error(error, count):
    assert measure(fit(PAIR), J=Fraction(str(fit(PAIR).J)) * (1 + error)).digits == count


def test_a_usual_divisor_is_allowed_and_named_and_any_other_is_not():
    analysis = fit(UNEQUAL)
    values = np.array(analysis.eigenvalues, dtype=float)
    [first, _] = measure(analysis, eigenvalues=values * 9 / 2).agreements
    assert first.digits > 14 and first.remark == "S_between / (C - 1) and S_W / (n - C)"
    assert measure(analysis, eigenvalues=values * 1.7).digits <= 1
    assert measure(analysis, eigenvalues=values * [9, 1]).digits == 0


def test_any_basis_of_an_eigenspace_is_right_but_not_one_vector_twice():
    assert measure(fit(SQUARE), directions=[[1, 3], [2, -7]]).digits == MOST_DIGITS
    assert digits(measure(fit(SQUARE), directions=[[1, 2], [2, 4]])) == {"directions[1]": 30, "directions[2]": 0}


def test_a_direction_in_which_nothing_varies_neither_helps_nor_hurts():
    null = np.array([2, -1, -1])
    assert measure(fit(COLLINEAR), direction=[*fit(PAIR).u, 0]).digits == MOST_DIGITS
    assert measure(fit(COLLINEAR), direction=null * 10**12 + [0, 1, 0]).digits == 0
    assert measure(fit(COLLINEAR), direction=null).digits == 0


def test_a_dropped_separator_is_wrong():
    assert [measure(fit(SEPARATED), direction=w).digits for w in ([1, 0], [0, -2])] == [0, MOST_DIGITS]


def test_what_is_not_a_real_number_has_no_right_digits():
    analysis = fit(around((0, 0), (10, 0)))
    assert digits(measure(analysis, direction=[np.nan, 0], J=np.inf, g=[10 + 9j, 0])) == {
        "direction": 0,
        "J": 0,
        "g": 0,
    }


@pytest.mark.parametrize("solver", ["svd", "eigen", "lsqr"])
@pytest.mark.parametrize(
    ("classes", "priors"),
    [
        (PAIR, None),
        (UNEQUAL, [1 / 3] * 3),
        (FOUR_CLASSES, None),
        ({"2": PAIR["A"], "10": PAIR["B"]}, [0.2, 0.8]),
        ({1.0: PAIR["A"], 2.0: PAIR["B"]}, None),
    ],
)
def test_scikit_learn_is_accurate_and_a_tampered_estimator_is_not(solver, classes, priors):
    estimator = LinearDiscriminantAnalysis(solver, priors=priors).fit(*arrays(classes))
    assert_accurate(fit(classes), estimator, digits=11)
    estimator.intercept_ += 1e-3
    assert [name for name, count in digits(measure(fit(classes), estimator)).items() if count < 11] == ["intercept_"]


def test_the_older_scikit_learn_is_recognised():
    estimator = LinearDiscriminantAnalysis().fit(*arrays(UNEQUAL))
    estimator.coef_ *= 9 / 12
    [coef, *_] = measure(fit(UNEQUAL), estimator).agreements
    assert coef.digits > 11 and coef.remark == "sklearn-1.9.0"


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"direction": [1, 2, 3]},
        {"directions": []},
        {"eigenvalues": [3, 2, 1]},
        {"S_W": [1, 2]},
        {"eigenvalue": 3},
        {"estimator": LinearDiscriminantAnalysis()},
        {"estimator": LinearDiscriminantAnalysis().fit(*IRIS)},
        {"estimator": LinearDiscriminantAnalysis("lsqr", shrinkage=0.5).fit(*arrays(PAIR))},
    ],
)
def test_what_cannot_be_measured_is_refused(arguments):
    with pytest.raises(InputError):
        measure(fit(PAIR), **arguments)


def test_there_is_nothing_to_agree_with_when_the_means_are_equal():
    with pytest.raises(Undefined):
        measure(fit(CONCENTRIC), direction=[1, 0])


def test_the_example_in_its_docstring():
    assert doctest.testmod(exact_lda.testing) == (0, 3)


def test_it_needs_neither_scikit_learn_nor_numpy():
    code = """
import sys, exact_lda.testing as testing, exact_lda
testing.assert_accurate(exact_lda.load("ten-points"), direction=[344, 147])
print(sorted({"sklearn", "numpy"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
