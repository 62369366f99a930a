import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import mul

import pytest
from flint import ctx, fmpq, fmpq_poly

from exact_lda.errors import LimitError, Undecided, Undefined
from exact_lda.exact.digits import fixed
from exact_lda.exact.eigen import real_roots
from exact_lda.exact.real import compare, exp, log, nearest, power, reciprocal, sign, sqrt


def root(number):
    return sqrt(fmpq(number))


def cube_root_of_two():
    return real_roots(fmpq_poly([-2, 0, 0, 1]))[0][0]


def test_identities_decide_ties():
    theta = cube_root_of_two()
    assert compare(root(8), root(2) * 2) == 0
    assert compare(theta * theta * theta, 2) == 0
    assert compare(1 / (theta - 1), theta * theta + theta + 1) == 0
    assert compare(-3 * theta / sqrt(25 * theta * theta), fmpq(-3, 5)) == 0


def test_a_value_is_not_taken_for_its_negative_however_small():
    tiny = fmpq(1, 10**200)
    value = root(2) * root(2) * tiny / 2 + root(9) - 3
    assert [compare(value, other) for other in (-tiny, tiny, 2 * tiny)] == [1, 0, -1]


def test_a_near_miss_with_an_exact_form_is_refined_past_the_cap():
    theta = cube_root_of_two()
    assert compare(theta * theta * theta + theta / 10**2000, 2) == 1


def test_a_tie_that_mixes_roots_is_undecided_and_a_near_miss_is_not():
    left, right = root(2) + root(3), sqrt(5 + 2 * root(6))
    with pytest.raises(Undecided):
        compare(left, right)
    assert compare(left, right + fmpq(1, 10**500)) == -1


def test_nearest_at_whole_numbers_and_halves():
    two = root(2) * root(2)
    assert [nearest(two * k / 4) for k in (-5, -1, 1, 3, 5)] == [-3, -1, 1, 2, 3]


def test_a_long_chain_does_not_recurse():
    assert compare(reduce(mul, [root(2)] * 4000), 2**2000) == 0


@pytest.mark.parametrize(
    "operation",
    [
        lambda: reciprocal(root(2) * root(2) - 2),
        lambda: sqrt(1 - root(2)),
        lambda: log(root(4) - 2),
        lambda: power(fmpq(2), fmpq(1, 3)),
        lambda: power(fmpq(0), fmpq(-1)),
    ],
)
def test_what_has_no_value_is_undefined(operation):
    with pytest.raises(Undefined):
        operation()


@pytest.mark.parametrize(
    "operation",
    [
        lambda: power(fmpq(9), fmpq(10**9)),
        lambda: exp(fmpq(10**9)),
        lambda: exp(fmpq(-(10**400))),
        lambda: fixed(1 / exp(fmpq(-(10**12))), 0),
    ],
)
def test_what_is_too_large_to_write_is_refused(operation):
    with pytest.raises(LimitError):
        operation()


def test_an_exact_form_that_would_be_huge_is_given_up():
    value = power(power(sqrt(1 + fmpq(1, 10**999)), fmpq(999_999)), fmpq(999_999))
    assert value.form is None and fixed(value, 3) == "1.000"


def test_float_is_the_nearest_even_after_cancellation():
    assert float(root(2)) == math.sqrt(2)
    assert float(sqrt(1 + fmpq(2, 10**200)) - 1) == 1e-200
    assert repr(float(-exp(fmpq(-(10**9))))) == "0.0"


def test_a_real_survives_pickling():
    theta = pickle.loads(pickle.dumps(1 / sqrt(cube_root_of_two())))
    assert compare(power(theta, fmpq(-6)), 2) == 0


def test_threads_at_different_precisions_agree_and_leave_flint_as_it_was():
    before, shared, counts = ctx.prec, log(cube_root_of_two() + root(3)), [5, 3000, 40, 900] * 4
    with ThreadPoolExecutor(4) as pool:
        digits = list(pool.map(lambda places: fixed(shared, places), counts))
    assert digits == [fixed(log(cube_root_of_two() + root(3)), places) for places in counts]
    assert ctx.prec == before and sign(shared) == 1
