"""The fast route gives what the definitions give, and says what the plain route says."""

import random
from fractions import Fraction

import numpy as np
import pytest
from data_reference import fractions, load_text, moments, moments_by_definition
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from exact_lda.data import table
from exact_lda.data.arrays import sample_from_arrays
from exact_lda.data.bulk.floats import shortest_decimals
from exact_lda.data.bulk.limbs import BASE, EXACT_ROWS
from exact_lda.data.bulk.tally import MatrixSum
from exact_lda.data.sources import load_sample
from exact_lda.errors import InputError
from exact_lda.limits import KEPT_CELLS

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def assert_exact(X):
    labels = ["A" if at % 3 else "B" for at in range(len(X))]
    assert moments(sample_from_arrays(X, labels)) == moments_by_definition(X.astype(str).tolist(), labels)


EDGES = {
    "2^53": [2.0**53 - 1, 2.0**53, 2.0**53 + 2, -(2.0**53), 1],
    "6 and 7 digits": [999999, 1000000, 999998, -999999, 0.5],
    "15 digits": [999999999999998, 0.999999999999999, 123456789012345, -1.23456789012345],
    "16 digits": [9999999999999998, 0.9999999999999999, 1234567890123456, 0.1 + 0.7],
    "17 digits": [0.1 + 0.2, 1 / 3, 2 / 3, 1.2345678901234567e-5],
    "mixed scales": [1e-9, 1e9, 1e22, 1e23, 5, 1e-22, 1e-23],
    "the ends of the range": [5e-324, 1.7976931348623157e308, 2.2250738585072014e-308, -0.0],
    "zeros": [0.0, -0.0, 0.0],
}


@pytest.mark.parametrize("values", EDGES.values(), ids=EDGES)
def test_floats_at_the_edges(values):
    assert_exact(np.array([values, values[::-1]], float).T)
    for value in values:
        assert_exact(np.array([[value], [value], [0], [-value]], float))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "i4", "u4", "i8", "u8"])
def test_integers_at_the_ends_of_their_type(dtype):
    info = np.iinfo(dtype)
    assert_exact(np.array([[info.min, info.max], [info.max, 1], [info.max - 1, 0], [3, info.min]], dtype))


@quick
@given(st.data(), st.sampled_from([32, 64]))
def test_any_floats(data, width):
    floats = st.floats(width=width, allow_nan=False, allow_infinity=False)
    assert_exact(data.draw(arrays(f"float{width}", (4, 2), elements=floats)))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_shortest_decimals_are_those_that_are_printed(dtype):
    generator = np.random.default_rng(1)
    spread = generator.normal(size=4000) * 10.0 ** generator.integers(-16, 19, 4000)
    powers = np.concatenate([2.0 ** np.arange(-60, 70), 10.0 ** np.arange(-20, 24)]).astype(dtype)
    neighbours = [np.nextafter(powers, dtype(side)) for side in (0, np.inf)]
    ties = generator.integers(1, 2**24, 2000) / 2.0 ** generator.integers(0, 30, 2000)
    values = np.concatenate([spread, spread.round(3), ties, powers, *neighbours]).astype(dtype)
    negative, units, places = (part.tolist() for part in shortest_decimals(values))
    found = [
        (-1) ** sign * Fraction(f"{unit}e{-place}") for sign, unit, place in zip(negative, units, places, strict=True)
    ]
    assert found == [Fraction(str(value)) for value in values]


def test_sums_of_the_largest_limbs_stay_exact():
    count, largest = 3 * EXACT_ROWS + 1, BASE - 1
    sample = sample_from_arrays(np.array([largest] * count + [0, 0]), ["A"] * (count + 1) + ["B"])
    assert fractions(sample.within) == [[Fraction(largest**2 * count, count + 1)]]


def test_a_sum_carries_before_it_overflows():
    total = MatrixSum()
    for _ in range(20):
        total.add(-1, np.array([[2**61, -(2**61)]]))
    assert fractions(total.value(1, 2)) == [[2**62, -(2**62)]]


def test_points_are_kept_up_to_the_stated_size():
    X, y = np.ones((KEPT_CELLS + 1, 1)), np.arange(KEPT_CELLS + 1) % 2
    assert sample_from_arrays(X[1:], y[1:]).points is not None
    assert sample_from_arrays(X, y).points is None


def test_a_wider_cell_late_in_a_large_file(tmp_path):
    count, wide = 250_000, "0.12345678901234567890123"
    (path := tmp_path / "t.csv").write_text("x,class\n" + "1.5,A\n" * count + f"{wide},A\n7,B\n")
    heard = []
    sample = load_sample(path, progress=heard.append)
    assert fractions(sample.within) == [[(Fraction(wide) - Fraction(3, 2)) ** 2 * count / (count + 1)]]
    assert (sample.sizes, sample.points, bool(heard)) == ((count + 1, 1), None, True)


def outcome(folder, text, **options):
    try:
        sample = load_text(folder, text, **options)
    except InputError as error:
        return str(error)
    return sample.classes, sample.features, sample.notes, moments(sample)


def by_both_routes(folder, text, **options):
    """The outcome, which is the same when all but the head of a small file goes by the fast route."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "_CHUNK", 100)
        plain = outcome(folder, text, **options)
        patch.setattr(table, "KEPT_CELLS", 0)
        assert outcome(folder, text, **options) == plain
    return plain


NUMBERS = [
    *("0", "-0", "+7", "1.", ".5", "-.5", "007.50", "1e3", "1E-3", "-2.5e+10", "0e400", "1e-400", "1e401", "3/7"),
    *("9007199254740991", "9007199254740993", "999999999999999", "0.9999999999999999", "9999999999999999999"),
    *("18446744073709551617", "0.00012345678901234567", "1.234567890123456789e+00", "0." + "0" * 40 + "1", "1" * 33),
]
FAULTS = ["", "NA", "-", ".", "e5", "1e", "1e+", "1e1.5", "1.2.3", "--1", "1-", "1 2", "1x2", "inf", "1e99999", "1\0"]
LEAD = "x,y,class\n" + "1.5,2,A\n3,-4.25,B\n" * 15


@pytest.mark.parametrize("number", NUMBERS)
def test_any_spelling_of_a_number_late_in_a_file(tmp_path, number):
    rows = [line.split(",") for line in (LEAD + f"{number},1e-5,A\n2,{number},B").splitlines()[1:]]
    found = by_both_routes(tmp_path, "x,y,class\n" + "\n".join(map(",".join, rows)))
    assert found[-1] == moments_by_definition([row[:2] for row in rows], [row[2] for row in rows])


@pytest.mark.parametrize("cell", FAULTS)
def test_a_fault_late_in_a_file_has_its_place(tmp_path, cell):
    assert "line 33, column 2 (y)" in by_both_routes(tmp_path, LEAD + f"\n1,{cell},A\n1,2,B\n")


@pytest.mark.parametrize("seed", range(60))
def test_untidy_files_read_the_same_by_both_routes(tmp_path, seed):
    pick = random.Random(seed).choice
    separator, mark = pick([(",", "."), (";", ","), ("\t", "."), (" ", "."), ("   ", ","), (", ", ".")])
    numbers = [*NUMBERS, *["1.5", "-20", "3.25"] * 30, '"2.5"', " 4 ", "−1", "NA"]
    labels = [*"AB" * 20, " A", '"B"', '"A"', "é", "2", "2.0", "NA", f'"C{separator}D"', '"E ""F"""', '5"']
    endings = [*["\n"] * 20, "\r\n", "\n\n", separator + "\n", separator * 2 + "\n"]
    rows = ([pick(numbers).replace(".", mark), pick(numbers).replace(".", mark), pick(labels)] for _ in range(40))
    text = LEAD.replace(",", separator).replace(".", mark) + "".join(
        separator.join(row) + pick(endings) for row in rows
    )
    found = by_both_routes(tmp_path, text, skip_missing=True, classes=pick([None, ("B", "A")]))
    assert not isinstance(found, str), found


@pytest.mark.parametrize("row", ["1,A", "1,2,3,A", "1,2,A,x", '"1,2",A', '1,2,"A', "1,2,a", "1,2,", "1,2,Total"])
def test_a_faulty_row_late_in_a_file_has_its_place(tmp_path, row):
    assert "line 32" in by_both_routes(tmp_path, f"{LEAD}{row}\n1,2,B\n")
