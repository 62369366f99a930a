"""Data on which floating-point LDA goes wrong. Each answer follows from how the data was made."""

from fractions import Fraction

import pytest
from model_examples import COLLINEAR, CONCENTRIC, FOUR_CLASSES, PAIR, SEPARATED, SQUARE, UNEQUAL, around, fit
from sympy import Matrix, Rational, eye, oo, sqrt

from exact_lda import InputError, Undefined, load


def mapped(classes, change):
    return {label: [change(*point) for point in points] for label, points in classes.items()}


def proved(classes, **options):
    analysis = fit(classes, **options)
    assert {proof.holds for proof in analysis.proofs} == {True}
    return analysis


def test_unequal_classes_weight_the_between_scatter():
    root = sqrt(618594721)
    assert proved(UNEQUAL).eigenvalues == ((60881 + root) / 18096, (60881 - root) / 18096)


def test_a_dependent_column_changes_no_score_and_gives_the_shortest_u():
    analysis = proved(COLLINEAR)
    assert (analysis.status, analysis.rank, analysis.J) == ("singular", 2, fit(PAIR).J)
    assert analysis.u == analysis.S_W.pinv() * analysis.g


def test_a_constant_column_gets_no_weight():
    analysis = proved(mapped(PAIR, lambda x, y: (x, 0.7, y)))
    first, second = fit(PAIR).u
    assert (analysis.status, list(analysis.u)) == ("singular", [first, 0, second])


def test_a_column_with_a_gap_and_no_spread_is_the_answer():
    analysis = proved(SEPARATED)
    assert (analysis.status, analysis.J, analysis.eigenvalues, list(analysis.v)) == ("unbounded", oo, (oo,), [0, 1])
    for name in ("u", "shares", "coef"):
        with pytest.raises(Undefined, match="unbounded"):
            analysis[name]


def test_no_spread_at_all():
    analysis = proved({"A": [(1, 1)] * 2, "B": [(4, 1)] * 3, "C": [(1, 7)]})
    assert (analysis.status, analysis.rank, analysis.eigenvalues) == ("unbounded", 0, (oo, oo))


def test_a_class_of_one_point():
    analysis = proved({"A": [1, 2, 6], "B": [10]})
    assert (analysis.status, analysis.J) == ("regular", Rational(7**2, 4 + 1 + 9))


@pytest.mark.parametrize("classes", [CONCENTRIC, {"A": [0.7, 0.1], "B": [0.6, 0.2]}, {"A": [(2, 2)], "B": [(2, 2)]}])
def test_equal_means_have_no_direction(classes):
    analysis = proved(classes)
    assert (analysis.status, analysis.J, analysis.eigenvalues, analysis.directions) == ("no-direction", 0, (), ())
    with pytest.raises(Undefined, match="no direction"):
        analysis["v"]


def test_means_on_a_line_have_one_direction():
    assert proved(around((0, 0), (2, 1), (10, 5))).directions == (Matrix([2, 1]) / sqrt(5),)


def test_a_large_offset_changes_nothing():
    assert proved(mapped(PAIR, lambda x, y: (x + 10**17, y - 10**40))).u == fit(PAIR).u


@pytest.mark.parametrize("exponent", [-9, -900, 900])
def test_units_do_not_decide_the_rank(exponent):
    analysis = proved(mapped(PAIR, lambda x, y: (f"{x}e{exponent}", y)))
    assert (analysis.status, analysis.J) == ("regular", fit(PAIR).J)


def test_a_nearly_dependent_column_keeps_what_it_knows():
    analysis = proved(mapped(PAIR, lambda x, y: (x, x + Fraction(y, 10**25))))
    assert (analysis.status, analysis.J) == ("regular", fit(PAIR).J)


def test_the_roots_of_an_irreducible_cubic_are_real():
    analysis = proved(FOUR_CLASSES)
    polynomial = (analysis.S_W.inv() * analysis.S_between).charpoly()
    assert polynomial.is_irreducible
    assert [value.evalf(40) for value in analysis.eigenvalues] == [r.evalf(40) for r in polynomial.real_roots()[::-1]]


def test_a_repeated_eigenvalue_has_orthogonal_directions():
    analysis = proved(SQUARE)
    assert analysis.eigenvalues == (10, 10) and analysis.model.spectrum.repeated == (True, True)
    assert analysis["columns(directions)^T columns(directions)"] == eye(2)


def test_a_repeated_eigenvalue_that_is_irrational(tmp_path):
    between = [[2, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, -1], [0, 0, -1, 2]]
    (tmp_path / "twice.toml").write_text(f"within = {eye(4).tolist()}\nbetween = {between}\n")
    analysis = load(tmp_path / "twice.toml")
    assert analysis.eigenvalues == ((3 + sqrt(5)) / 2,) * 2 + ((3 - sqrt(5)) / 2,) * 2
    assert analysis["columns(directions)^T columns(directions)"] == eye(4)
    assert False not in {proof.holds for proof in analysis.proofs}


def test_a_finite_eigenvalue_beside_an_infinite_one():
    analysis = proved({"A": [(0, 0), (4, 0)], "B": [(9, 1), (7, 1)], "C": [(1, 3), (5, 3), (3, 3)]})
    t, pencil = Rational(analysis.eigenvalues[1]), analysis.S_between - analysis.eigenvalues[1] * analysis.S_W
    assert analysis.eigenvalues[0] == oo and t > 0 and pencil.det() == 0


def test_a_unit_vector_that_is_rational():
    assert proved(around((0, 0), (5, 12))).v == Matrix([5, 12]) / 13


def test_huge_and_tiny_eigenvalues_side_by_side():
    hair = Fraction(1, 10**60)
    analysis = proved(around((0, 0), (1 / hair, 0), (0, hair)))
    large, small = (value.evalf(5) for value in analysis.eigenvalues)
    assert large > 10**118 and 0 < small < Rational(1, 10**118)


def test_one_feature_and_two_hundred_classes():
    analysis = proved({c: [c * c, c * c + 2] for c in range(200)})
    assert analysis.eigenvalues == (analysis.S_between[0] / 400,) and analysis.directions == (Matrix([1]),)


def test_the_sign_makes_the_first_nonzero_gap_positive():
    assert proved(around((0, 0), (0, 0), (-3, 0))).directions == (Matrix([-1, 0]),)
    assert fit(PAIR, classes=["B", "A"]).v == -fit(PAIR).v


@pytest.mark.parametrize("classes", [PAIR, COLLINEAR, SEPARATED])
def test_a_ridge_stands_in_for_the_within_scatter_everywhere(classes):
    plain, ridged = fit(classes), proved(classes, ridge=0.5)
    d = len(plain.features)
    assert (ridged.status, ridged.rank, ridged["S_W"]) == ("regular", d, plain.S_W + eye(d) / 2)
    assert ridged.u == ridged.S_W.solve(plain.g)
    assert (ridged.pca_values, ridged.sd) == (plain.pca_values, plain.sd)


def test_a_ridge_is_not_dropped_silently_by_a_convention():
    with pytest.raises(Undefined, match="ridge"):
        fit(PAIR, ridge=1, convention="over-nc")["weights"]


def test_priors_weight_the_between_scatter():
    priors = [Rational(1, 2), Rational(1, 3), Rational(1, 6)]
    analysis = proved(UNEQUAL, priors=priors)
    means = Matrix.hstack(*map(analysis.mean, analysis.classes))
    offsets = means - means * Matrix(priors) * Matrix([[1, 1, 1]])
    assert analysis.S_between == 12 * offsets * Matrix.diag(priors) * offsets.T
    assert analysis.S_total == fit(UNEQUAL).S_total


@pytest.mark.parametrize(
    "options",
    [{"ridge": -1}, {"ridge": "x"}, {"priors": [1]}, {"priors": [0, 1]}, {"priors": [0.33, 0.66]}, {"convention": "r"}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        fit(PAIR, **options)
