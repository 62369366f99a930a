"""The named conventions against scikit-learn as installed, and against figures that MASS printed."""

import numpy as np
import pytest
from model_examples import COLLINEAR, FOUR_CLASSES, PAIR, UNEQUAL, around, arrays, fit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sympy import Matrix, Rational, oo

import exact_lda
from exact_lda import Undefined
from exact_lda.model.conventions import NAMED

CASES = {
    "two": (PAIR, None),
    "two-priors": (PAIR, [0.9, 0.1]),
    "three": (UNEQUAL, None),
    "three-priors": (UNEQUAL, [0.5, 0.3, 0.2]),
    "four": (FOUR_CLASSES, None),
    "four-priors": (FOUR_CLASSES, [0.25] * 4),
    "one-feature": ({"A": [(1,), (2,), (4,)], "B": [(4,), (7,)], "C": [(9,), (12,)]}, None),
}


def floats(value):
    return np.array(value.tolist() if hasattr(value, "tolist") else value, dtype=float)


def assert_close(ours, theirs, tolerance=1e-9):
    np.testing.assert_allclose(floats(ours), theirs, rtol=tolerance, atol=tolerance, strict=True)


def signs(ours, theirs):
    return np.sign((floats(ours) * theirs).sum(axis=0))


@pytest.mark.filterwarnings("ignore:Only one sample")
@pytest.mark.parametrize(("convention", "solver"), [("sklearn", "svd"), ("sklearn-eigen", "eigen")])
@pytest.mark.parametrize(("classes", "priors"), CASES.values(), ids=CASES)
def test_scikit_learn(convention, solver, classes, priors):
    X, y = arrays(classes)
    theirs = LinearDiscriminantAnalysis(solver, priors=priors, store_covariance=True).fit(X, y)
    ours = fit(classes, priors=priors, convention=convention)
    count = len(ours.directions)
    flip = signs(ours.scalings[:, :count], theirs.scalings_[:, :count])

    assert_close(ours.coef, theirs.coef_)
    assert_close(ours.intercept, theirs.intercept_)
    assert_close(ours.scalings[:, :count], theirs.scalings_[:, :count] * flip)
    assert_close([ours.transform(x)[:count] for x in X], theirs.transform(X) * flip)
    assert_close([ours.posterior(x) for x in X], theirs.predict_proba(X))
    assert [ours.predict(x) for x in X] == list(theirs.predict(X))
    assert ours.confusion.tolist() == confusion_matrix(y, theirs.predict(X)).tolist()
    if solver == "svd" or priors is None:
        assert_close(ours.shares, theirs.explained_variance_ratio_)
    if solver == "eigen" or priors is None:
        assert_close(ours.covariance, theirs.covariance_)


def test_a_constant_column_gets_the_pseudo_inverse_as_in_scikit_learn():
    classes = {label: [(*point, 5) for point in points] for label, points in UNEQUAL.items()}
    theirs = LinearDiscriminantAnalysis("lsqr").fit(*arrays(classes))
    ours = fit(classes, convention="sklearn-eigen")
    assert_close(ours.coef, theirs.coef_)
    assert_close(ours.intercept, theirs.intercept_)


@pytest.mark.parametrize(("classes", "priors"), CASES.values(), ids=CASES)
def test_the_older_scikit_learn_divided_by_n_minus_c(classes, priors):
    new, old = (fit(classes, priors=priors, convention=name) for name in ("sklearn", "sklearn-1.9.0"))
    assert old.coef == new.coef * (new.n - new.C) / new.n


# Printed by MASS 7.3-66 in R 4.5.3, at the point (3, 5, 2) or (4, 5): LD1, `svd`, the first score, the posterior.
MASS = {
    "three": (
        [0.217234094329, 1.179093952828, -0.475335715684],
        [4.617836174548, 2.992423934100],
        0.020576099519,
        [0.007128486647, 0.454480513536, 0.538390999817],
    ),
    "three-priors": (
        [0.292123545934, 1.177771240592, -0.546520484890],
        [5.323903548017, 2.412616721824],
        1.106152525289,
        [0.020913327497, 0.600003216803, 0.379083455701],
    ),
    "two": ([0.743481528066, -0.095933100396], [5.037725327029], -0.812433443975, [0.687021953833, 0.312978046167]),
    "two-priors": (
        [0.743481528066, -0.095933100396],
        [3.121764207096],
        1.119059616115,
        [0.970524676322, 0.029475323678],
    ),
}


@pytest.mark.parametrize("convention", ["mass", "sklearn-1.9.0"])
@pytest.mark.parametrize("case", MASS)
def test_mass(convention, case):
    (classes, priors), (first_axis, svd, score, posterior) = CASES[case], MASS[case]
    ours, x = fit(classes, priors=priors, convention=convention), [4, 5] if classes is PAIR else [3, 5, 2]
    assert_close(ours.scalings.T.tolist()[0], first_axis)
    assert_close(ours.svd, svd)
    assert_close(ours.transform(x)[0], score)
    assert_close(ours.posterior(x), posterior)


def test_mass_with_equal_priors_and_on_iris():
    assert_close(fit(UNEQUAL, convention="mass", priors="equal").shares, [0.756378, 0.243622], 1e-6)
    assert_close(abs(exact_lda.load("iris", convention="mass").scalings[0]), 0.82937764, 1e-8)


def test_the_canonical_statistics_by_their_definitions():
    ours, (X, y) = fit(UNEQUAL, convention="spss"), map(np.array, arrays(UNEQUAL))
    scores = X @ floats(ours.raw_coefficients) + floats(ours.constants)
    centroids = np.array([scores[y == label].mean(axis=0) for label in UNEQUAL])
    fitted = centroids[y.astype(int) - 1]
    residuals = X - np.array([X[y == label].mean(axis=0) for label in y])
    pooled_sd = np.sqrt((residuals**2).sum(axis=0) / 9)

    assert_close(scores.mean(axis=0), np.zeros(2))
    assert_close((scores - fitted).T @ (scores - fitted) / 9, np.eye(2))
    assert_close([ours.transform(x) for x in X], scores)
    assert_close(ours.centroids, centroids)
    assert_close(ours.correlations, np.diag(np.corrcoef(scores.T, fitted.T)[:2, 2:]))
    assert_close(ours.structure, np.corrcoef(residuals.T, (scores - fitted).T)[:3, 3:])
    assert_close(ours.standardised_coefficients, floats(ours.raw_coefficients) * pooled_sd[:, None])
    assert ours.wilks[0] == ours.S_W.det() / ours.S_total.det() == Rational(9048, 155249)
    assert ours["wilks[2] (1 + eigenvalues[2])"] == 1
    assert ours["D2(1, 2)"] == Rational(7776, 377)


def test_spss_has_a_function_for_each_class_and_equal_priors():
    ours = fit(PAIR, convention="spss")
    assert ours.priors == (Rational(1, 2),) * 2
    assert ours.coef == ours.means * (ours.S_W / 6).inv()


@pytest.mark.parametrize(("convention", "ddof"), [("over-nc", 0), ("over-nc-1", 1)])
def test_summed_covariances(convention, ddof):
    ours = fit(PAIR, convention=convention)
    within = sum(np.cov(np.array(points).T, ddof=ddof) for points in PAIR.values())
    assert_close(ours.within, within)
    assert_close(ours.weights, np.linalg.solve(within, floats(ours.g)))
    assert ours.roots == (ours.g.dot(ours.weights), 0)


def test_pooling_makes_the_top_root_mahalanobis_distance():
    assert fit(PAIR, convention="pooled").roots[0] == fit(PAIR).D2


@pytest.mark.parametrize("convention", NAMED)
def test_a_convention_changes_no_standard_name(convention):
    names = ("S_W", "S_between", "g", "u", "v", "J", "eigenvalues", "directions", "shares")
    assert [fit(PAIR, convention=convention)[name] for name in names] == [fit(PAIR)[name] for name in names]


def test_a_tie_is_reported_as_a_tie():
    ours = fit(around((0, 0), (4, 2), (0, 40)))
    assert ours.predict([2, 1]) == "tie between K0 and K1"
    assert ours.predict([2, "1 + 1e-900"]) == "K1"
    assert ours.confusion == Matrix([[3, 0, 0, 1], [0, 3, 0, 1], [0, 0, 4, 0]])
    assert fit(around((0, 0), (4, 2))).posterior([2, 1]) == (Rational(1, 2),) * 2


def test_priors_break_a_tie():
    assert (
        fit(around((0, 0), (4, 2)), priors=["0.4999999999999999999999", "0.5000000000000000000001"]).predict([2, 1])
        == "K1"
    )


def test_with_equal_means_the_posterior_is_the_prior():
    assert fit(around((1, 1), (1, 1)), priors=["1/3", "2/3"]).posterior([9, 9]) == (Rational(1, 3), Rational(2, 3))


def test_a_posterior_far_from_the_means_is_not_zero():
    ours = fit(PAIR)
    log_odds = ours["coef [1e12, 1] + intercept"]
    assert log_odds > 1e12 and abs(ours["ln(posterior([1e12, 1])[1])"] + log_odds).evalf(30, chop=True) < 1e-9
    assert [float(p) for p in ours.posterior([1e12, 1])] == [0, 1]


def test_a_dependent_column_changes_no_posterior():
    assert_close(fit(COLLINEAR).posterior([4, 5, 3]), floats(fit(PAIR).posterior([4, 5])), 1e-15)


def test_a_distance_with_no_spread_is_infinite():
    ours = fit({"A": [(0, 0), (2, 0)], "B": [(3, 0), (5, 0)], "C": [(1, 1), (3, 1)]})
    assert (ours["D2(A, B)"], ours["D2(A, C)"]) == (Rational(9, 2), oo)
    with pytest.raises(Undefined, match="ridge"):
        ours.posterior([0, 0])
