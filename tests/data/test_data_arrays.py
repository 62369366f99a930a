from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from data_reference import fractions, moments, moments_by_definition

from exact_lda import limits
from exact_lda.data.arrays import sample_from_arrays
from exact_lda.data.sample import Sample, Selection
from exact_lda.data.selection import select
from exact_lda.errors import InputError, LimitError

ROWS = [["0.1", "3"], ["0.2", "-1"], ["0.7", "4"], ["2.5", "1"], ["-0.3", "6"]]
LABELS = list("BABAB")
EXPECTED = moments_by_definition(ROWS, LABELS)


def cells(kind):
    return [[kind(cell) for cell in row] for row in ROWS]


def frame(first, second):
    return pd.DataFrame(cells(float), columns=["a", "b"]).astype({"a": first, "b": second})


SAME = {
    **{kind.__name__: cells(kind) for kind in (str, float, Fraction, Decimal, sympy.Rational, np.float32)},
    **{f"array of {kind}": np.array(ROWS).astype(kind) for kind in ("f2", "f4", "f8", "g", ">f8", "U", "O")},
    "column-major": np.asfortranarray(cells(float)),
    "masked": np.ma.array(cells(float), dtype="f4"),
    "SymPy matrix": sympy.Matrix(cells(sympy.Rational)),
    "tuples": tuple(map(tuple, cells(float))),
    **{
        f"frame of {a} and {b}": frame(a, b)
        for a, b in [("f8", "f8"), ("f8", "i1"), ("f4", "f8"), ("Float32", "Int64")]
    },
}


@pytest.mark.parametrize("X", SAME.values(), ids=SAME)
def test_a_float_is_the_shortest_decimal_that_prints_it(X):
    sample = sample_from_arrays(X, LABELS)
    assert (sample.classes, moments(sample)) == (("A", "B"), EXPECTED)
    assert fractions(sample.points[0]) == cells(Fraction)[1::2]


@pytest.mark.parametrize("X", [cells(float), np.array(cells(float))], ids=["lists", "array"])
@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame, iter])
@pytest.mark.parametrize("kind", [int, float, str])
def test_labels_come_in_any_container(X, wrap, kind):
    sample = sample_from_arrays(X, wrap([kind(label) for label in (10, 2, 10, 2, 10)]))
    assert (sample.classes, sample.sizes) == (("2", "10"), (2, 3))


def test_a_frame_gives_its_names_and_may_hold_words():
    table = frame("f8", "i8").assign(kind=LABELS)
    sample = sample_from_arrays(table, table["kind"], Selection(features=("a", "b")))
    assert (sample.features, sample.label, moments(sample)) == (("a", "b"), "kind", EXPECTED)


@pytest.mark.parametrize("dtype", ["int64", "Int64"])
def test_large_integers_beside_floats_keep_their_digits(dtype):
    table = pd.DataFrame({"a": [0.5, 1.5], "b": pd.Series([2**53 + 1, 1], dtype=dtype)})
    assert fractions(sample_from_arrays(table, ["A", "B"]).means[0]) == [[0.5], [2**53 + 1]]


def test_a_gap_does_not_round_a_column_of_integers():
    table = pd.DataFrame({"b": pd.Series([2**53 + 1, 1, None], dtype="Int64")})
    sample = sample_from_arrays(table, list("ABB"), Selection(skip_missing=True))
    assert fractions(sample.means[0]) == [[2**53 + 1]]


@pytest.mark.parametrize("X", [[1, 0, 1], [True, False, True], np.array([True, False, True]), pd.Series([1.0, 0, 1])])
def test_one_feature_needs_no_inner_list(X):
    assert moments(sample_from_arrays(X, list("AAB"))) == moments_by_definition([[1], [0], [1]], "AAB")


def test_changing_the_array_later_changes_nothing():
    X = np.array(cells(float))
    sample = sample_from_arrays(X, LABELS)
    X[:] = 0
    assert (moments(sample), fractions(sample.points[0])) == (EXPECTED, cells(Fraction)[1::2])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "X has no rows"),
        (5, [1], "X must be rows"),
        ([[1], [2]], "AB", "neither can be a str"),
        ([[1], [2]], ["A"], "X has 2 rows, and y has 1 label"),
        ([[1], [2]], np.eye(2), "one label for each row"),
        ([[1, 2], [3]], ["A", "B"], "row 2 of X has 1 number, and row 1 has 2"),
        ([[1], [2]], ["A", "A"], "at least two classes"),
        ([[1], [2]], ["A", None], "row 2, column 2: the label is missing"),
        (np.ones((2, 1)), np.array([1, np.nan]), "row 2, column 2: 'nan' marks a missing label"),
        (np.array([[1, 2], [3, np.nan]]), ["A", "B"], r"row 2, column 2 \(x2\): 'nan' marks a missing value"),
        (np.array([[1, 2], [3, np.inf]]), ["A", "B"], r"row 2, column 2 \(x2\): 'inf' is not a number"),
        (np.ma.array([[1], [2]], mask=[[0], [1]]), ["A", "B"], "row 2, column 1 .* missing value"),
        (np.ones((2, 2, 2)), ["A", "B"], "is not a number"),
        (np.ones((2, 0)), ["A", "B"], "no column of numbers"),
        ([[1j], [2]], ["A", "B"], "'1j' is not a number"),
        ([[sympy.sqrt(2)], [2]], ["A", "B"], "is not a number"),
    ],
)
def test_a_fault_is_refused(X, y, message):
    with pytest.raises(InputError, match=message):
        sample_from_arrays(X, y)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (np.ones((2, limits.FEATURES + 1)), [0, 1]),
        (np.ones((limits.CLASSES + 1, 1)), np.arange(limits.CLASSES + 1)),
        ([[10**5000], [1]], [0, 1]),
        ([[Decimal("1e999999999")], [1]], [0, 1]),
    ],
    ids=["features", "classes", "digits", "exponent"],
)
def test_input_past_a_limit_is_refused(X, y):
    with pytest.raises(LimitError):
        sample_from_arrays(X, y)


def test_selecting_afterwards_is_selecting_beforehand():
    X, y = np.random.default_rng(0).integers(-9, 9, (12, 3)), list("ABCBCCABCBCC")
    selection = Selection(features=("x3", "x1"), classes=("C", "A"))
    after, before = select(sample_from_arrays(X, y), selection), sample_from_arrays(X, y, selection)
    assert (after.features, after.classes, moments(after)) == (("x3", "x1"), ("C", "A"), moments(before))
    assert list(map(fractions, after.points)) == list(map(fractions, before.points))


def test_selecting_nothing_keeps_the_sample():
    sample = Sample.of_points({"B": [[1]], "A": [[2]]})
    assert select(sample, Selection()) is sample
