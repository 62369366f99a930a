import copy
import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from model_examples import FOUR_CLASSES, PAIR, UNEQUAL, arrays, fit

import exact_lda
from exact_lda import InputError, Undefined

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize(
    "convert",
    [
        lambda X: [[f"{x}e-1" for x in row] for row in X],
        lambda X: [[Decimal(x) / 10 for x in row] for row in X],
        lambda X: [[x / 10 for x in row] for row in X],
        lambda X: np.array(X) / 10,
        lambda X: pd.DataFrame(X) / 10,
    ],
    ids=["strings", "decimals", "floats", "array", "frame"],
)
def test_every_kind_of_input_means_the_same_decimals(convert):
    X, y = arrays(PAIR)
    assert exact_lda.fit(convert(X), y).u == exact_lda.fit([[Fraction(x, 10) for x in row] for row in X], y).u


def test_a_root_with_no_closed_form_is_a_sympy_number():
    analysis = fit(FOUR_CLASSES)
    top, true = analysis.eigenvalues[0], (analysis.S_W.inv() * analysis.S_between).charpoly().real_roots()[-1]
    assert float(top) == float(true.evalf(40)) and top.evalf(200) == true.evalf(210).evalf(200)
    assert top == analysis.eigenvalues[0] > analysis.eigenvalues[1] and top.is_positive
    assert float(sympy.sqrt(2 * top + 1)) == pytest.approx((2 * float(top) + 1) ** 0.5)
    assert np.array(analysis.directions[0], dtype=float).shape == (3, 1)


def test_an_inexact_display_is_marked_and_correctly_rounded():
    analysis = fit(PAIR)
    assert repr(analysis["exp(1)"]) == "~2.71828182846"
    assert repr(analysis["-exp(-100)"]) == "~-3.72007597602e-44"
    assert r"{\approx}3.72007597602 \cdot 10^{-44}" in analysis["[exp(-100), 1]"]._repr_latex_()
    assert r"\frac{" in analysis.J._repr_latex_()


def test_a_suspected_zero_can_be_shown_and_floated():
    zero = fit(FOUR_CLASSES)["directions[1]^T S_W directions[2]"]
    assert (repr(zero), float(zero)) == ("~undecided", 0)


def test_more_digits_than_python_will_print():
    analysis = fit(PAIR)
    long = analysis["-(1 + 1/7^6000)"]
    assert long == -1 - sympy.Rational(1, 7**6000) and float(long) == -1
    assert hash(long) == hash(-1 - sympy.Rational(1, 7**6000))
    for value in (long, analysis["[1/7^6000, 7^6000]"], *(copier(long) for copier in COPIERS)):
        assert min(len(text) for text in (repr(value), value._repr_latex_(), sympy.pretty(value))) > 10_000
    assert analysis["[1/7^6000, 0]"] == sympy.Matrix([sympy.Rational(1, 7**6000), 0])


@pytest.mark.parametrize("copier", COPIERS)
def test_analyses_and_their_values_can_be_copied(copier):
    X, y = arrays(FOUR_CLASSES)
    analysis = exact_lda.fit(np.array(X), y, ridge="1/3", priors="equal", convention="mass")
    values = analysis.directions[1], analysis.posterior([1, 2, 3])[0]
    twin = copier(analysis)
    assert str(copier(values)) == str(values) == str((twin.directions[1], twin.posterior([1, 2, 3])[0]))
    assert twin.S("A") == analysis.S("A") and twin.confusion == analysis.confusion


def test_threads_may_share_an_analysis():
    def digits(analysis, count):
        return analysis.eigenvalues[count % 3].evalf(count), analysis.posterior([1, 2, 3])[0].evalf(count)

    shared, counts = fit(FOUR_CLASSES), [20, 700, 45, 1501] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(digits, [shared] * len(counts), counts))
    assert together == [digits(fit(FOUR_CLASSES), count) for count in counts]


def test_methods_take_numbers_arrays_expressions_and_earlier_results():
    analysis = fit(UNEQUAL)
    points = (
        [0.5, 2, "1/3"],
        (Decimal("0.5"), np.int8(2), Fraction(1, 3)),
        "[1/2, 2, 1/3]",
        sympy.Matrix([3, 12, 2]) / 6,
    )
    assert {analysis.score(point, np.array([6.0, 1.0, 3.0])) for point in points} == {6}
    assert analysis.R(analysis.directions[1]) == analysis.eigenvalues[1]
    assert analysis.eig(analysis.S_between, np.array(analysis.S_W))[:2] == analysis.eigenvalues
    assert analysis.mean(1) == analysis.mu_1 and analysis.n_3 == 5
    for bad in ([], [1, float("nan"), 2], None):
        with pytest.raises(InputError):
            analysis.posterior(bad)


def test_an_attribute_that_the_data_lacks_says_why_and_breaks_no_introspection():
    analysis = fit(UNEQUAL)
    with pytest.raises(Undefined, match="two classes"):
        _ = analysis.u
    assert not hasattr(analysis, "u") and not hasattr(analysis, "eigenvalue")
    assert "eigenvalues" in dict(inspect.getmembers(analysis))
