"""Rounding is tested by what defines it: the true value lies within half a unit of the digits."""

from fractions import Fraction

import mpmath
import pytest
from flint import fmpq, fmpq_poly
from hypothesis import example, given, settings
from hypothesis import strategies as st

from exact_lda.errors import InputError, LimitError
from exact_lda.exact.digits import (
    closed_form,
    decimal,
    decimal_or_undecided,
    enclosure,
    fixed,
    magnitude,
    polynomial_text,
    read_decimal,
    read_number,
    scientific,
    terminating,
)
from exact_lda.exact.eigen import real_roots
from exact_lda.exact.real import exp, log, sqrt

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)
fractions = st.fractions(-1000, 1000, max_denominator=2000)
places = st.integers(0, 40)
ROOT_2 = sqrt(fmpq(2))


def exact(value):
    return fmpq(value.numerator, value.denominator)


def disguised(value):
    """The same rational, as a number that only an identity can tell from an irrational."""
    return ROOT_2 * exact(value) * ROOT_2 / 2


@quick
@given(fractions, places)
@example(Fraction(1, 8), 2)
@example(Fraction(-1, 8), 2)
@example(Fraction(-1, 2), 0)
@example(Fraction(-1, 1000), 2)
def test_a_rational_rounds_to_the_nearest_with_ties_away_from_zero(value, places):
    text = fixed(exact(value), places)
    error, half = abs(Fraction(text) - value), Fraction(1, 2 * 10**places)
    assert error < half or (error == half and abs(Fraction(text)) > abs(value))
    assert len(text.partition(".")[2]) == places
    assert text.startswith("-") == (Fraction(text) < 0)
    assert fixed(disguised(value), places) == text


@quick
@given(st.fractions(1, 1000, max_denominator=2000), places)
def test_a_square_root_lies_between_the_midpoints_on_either_side(square, places):
    digits, half = Fraction(fixed(sqrt(exact(square)), places)), Fraction(1, 2 * 10**places)
    assert (digits - half) ** 2 <= square < (digits + half) ** 2


@pytest.mark.parametrize("places", [0, 1, 6, 50, 400])
def test_a_polynomial_changes_sign_across_the_digits_of_its_roots(places):
    cubic, half = fmpq_poly([1, -7, 0, 1]), fmpq(1, 2 * 10**places)
    digits = [read_number(fixed(root, places)) for root, _ in real_roots(cubic)]
    assert [cubic(near - half) * cubic(near + half) < 0 for near in digits] == [True] * 3


def test_a_near_tie_is_rounded_by_its_far_digits():
    tie, hair = fmpq(1, 8), ROOT_2 / 10**900
    assert (fixed(tie + hair, 2), fixed(tie - hair, 2)) == ("0.13", "0.12")


@quick
@given(fractions.filter(bool), st.integers(-300, 300), st.integers(0, 8))
@example(Fraction(9995, 1000), 0, 2)
@example(Fraction(96, 100), 0, 1)
@example(Fraction(1), -5, 0)
def test_scientific_notation_has_one_leading_digit_and_is_the_nearest(value, shift, places):
    value *= Fraction(10) ** shift
    mantissa, exponent = scientific(exact(value), places)
    true_exponent = magnitude(exact(value))
    assert Fraction(10) ** true_exponent <= abs(value) < Fraction(10) ** (true_exponent + 1)
    assert 1 <= abs(Fraction(mantissa)) < 10
    assert abs(Fraction(mantissa) * Fraction(10) ** exponent - value) <= Fraction(10) ** (true_exponent - places) / 2
    assert scientific(disguised(value), places) == (mantissa, exponent)


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        ("0", 6, "0.000000"),
        ("0.0000095", 6, "0.000010"),
        ("0.0000094", 6, "9.400000e-06"),
        ("-1e-40", 3, "-1.000e-40"),
        ("31.5", 0, "32"),
        ("3.14", 0, "3.1e+00"),
    ],
)
def test_a_value_with_under_two_significant_digits_gets_an_exponent(value, places, text):
    assert decimal(read_number(value), places) == text


@pytest.mark.parametrize("exponent", [-50, -(10**7), -(10**30)])
def test_an_exponential_too_small_to_write_out_has_digits(exponent):
    mantissa, power = scientific(exp(fmpq(exponent)), 20)
    with mpmath.workdps(80):
        assert abs(mpmath.mpf(mantissa) - mpmath.exp(exponent - power * mpmath.ln(10))) < mpmath.mpf("0.5e-20")


def test_a_value_a_hair_under_one_rounds_without_deciding_that_it_is_under():
    assert decimal(1 / (1 + exp(fmpq(-(10**6)))), 0) == "1.0e+00"


def test_a_suspected_zero_has_fixed_digits_but_no_exponent():
    zero = log(fmpq(6)) - log(fmpq(2)) - log(fmpq(3))
    assert (fixed(zero, 200), decimal_or_undecided(zero, 6)) == ("0." + "0" * 200, "undecided")


def test_ten_thousand_places():
    digits, half = read_decimal_without_limit(fixed(ROOT_2, 10_000)), fmpq(1, 2 * 10**10_000)
    assert (digits - half) ** 2 < 2 < (digits + half) ** 2


def read_decimal_without_limit(text):
    whole, _, fraction = text.partition(".")
    return fmpq(whole + fraction) / 10 ** len(fraction)


def test_an_enclosure_holds_the_value_and_is_narrow():
    low, high = enclosure(ROOT_2, 30)
    assert low**2 < 2 < high**2 and high - low <= fmpq(2, 10**30)
    low, high = enclosure(exp(fmpq(-(10**9))), 5)
    assert low <= 0 < high <= fmpq(2, 10**5)


def test_closed_forms():
    (golden, _), (conjugate, _) = real_roots(fmpq_poly([-1, -1, 1]))
    assert closed_form(golden) == "(1 + sqrt(5))/2"
    assert closed_form(conjugate * 4) == "2 - 2*sqrt(5)"
    assert closed_form(-sqrt(fmpq(8, 9))) == "-2*sqrt(2)/3"
    assert closed_form(golden * conjugate) == "-1"
    assert closed_form(real_roots(fmpq_poly([-2, 0, 0, 1]))[0][0]) is None


def test_terminating_decimals_and_polynomials_as_text():
    assert [terminating(fmpq(*pair)) for pair in [(66, 5), (-4, 1), (1, 3), (1, 2**13)]] == ["13.2", "-4", None, None]
    assert polynomial_text(fmpq_poly([fmpq(1, 2), -1, 0, fmpq(1, 2)])) == "t^3 - 2*t + 1"


def test_reading_is_exact_and_keeps_the_last_place():
    assert read_decimal("-1.50e-3") == (fmpq(-3, 2000), 5)
    assert read_number("0.1") + read_number(".2") == read_number("3/10")


@pytest.mark.parametrize("text", ["", ".", "1e", "nan", "inf", "1_000", "١", "1/0", "1/2/3"])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@pytest.mark.parametrize("text", ["1e999999999", "1e-1001", "9" * 1001])
def test_a_number_past_the_limits_is_refused(text):
    with pytest.raises(LimitError):
        read_number(text)
