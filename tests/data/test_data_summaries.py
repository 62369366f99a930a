from fractions import Fraction

import pytest
from data_reference import fractions, load_text, moments, moments_by_definition

from exact_lda import limits
from exact_lda.errors import InputError, LimitError

POINTS = moments_by_definition([[0, 0], [1, 2], [2, 1], [3, 1], [4, 3]], "AAABB")
MEANS = "[classes.A]\nsize = 3\nmean = [1, 1]\n{}\n[classes.B]\nsize = 2\nmean = [3.5, 2]\n{}\n"
RAW = "divisor = 1\n" + MEANS.format("matrix = [[2, 1], [1, 2]]", "matrix = [[0.5, 1], [1, 2]]")
POOLED = 'divisor = "n-C"\nwithin = [["5/6", "2/3"], ["2/3", "4/3"]]\n' + MEANS.format("", "")
MATRICES = "within = [[0.1, 0], [0, 1_0.0]]\nbetween = [[1, 2], [2, 4]]\n"


def load(folder, text, **options):
    return load_text(folder, text, "s.toml", **options)


@pytest.mark.parametrize(
    "text",
    [
        RAW,
        "\ufeffversion = 1\r\n" + RAW,
        'divisor = "n - 1"\n' + MEANS.format("matrix = [[1, 0.5], [0.5, 1]]", "matrix = [[0.5, 1], [1, 2]]"),
        'divisor = "n"\n'
        + MEANS.format('matrix = [["2/3", "1/3"], ["1/3", "2/3"]]', "matrix = [[0.25, 0.5], [0.5, 1]]"),
    ],
)
def test_class_matrices_give_the_moments_of_their_points(tmp_path, text):
    assert moments(load(tmp_path, text)) == POINTS


def test_a_pooled_matrix_gives_the_within_scatter(tmp_path):
    sample = load(tmp_path, POOLED)
    assert (fractions(sample.within), sample.scatters, sample.sizes) == (POINTS[1], None, (3, 2))


def test_without_sizes_the_matrix_stands_as_it_is(tmp_path):
    sample = load(tmp_path, POOLED.replace("size", "# size"))
    assert (sample.sizes, fractions(sample.within)[0][0]) == (None, Fraction(5, 6))
    assert sample.notes == ("No class sizes are given, so the within matrix stands for S_W as it is.",)


def test_two_matrices_are_enough_and_decimals_are_read_from_their_text(tmp_path):
    sample = load(tmp_path, 'features = ["a", "b"]\n' + MATRICES, features=("b", "a"))
    assert (fractions(sample.within), fractions(sample.between)) == ([[10, 0], [0, Fraction(1, 10)]], [[4, 2], [2, 1]])


def test_a_pooled_matrix_can_be_reordered_but_not_split(tmp_path):
    three = POOLED + "[classes.C]\nsize = 1\nmean = [0, 0]\n"
    assert load(tmp_path, three, classes=("C", "A", "B")).sizes == (1, 3, 2)
    with pytest.raises(InputError, match="none can be left out"):
        load(tmp_path, three, classes=("A", "B"))


REFUSED = {
    "": "a summary needs",
    "within = [[1, 2]": "not valid TOML",
    "version = 2\n" + RAW: "version: this exact-lda reads only version 1",
    "sizes = 3\n" + RAW: "'sizes' is not one of the keys",
    RAW + "cov = 1": "classes.B: 'cov' is not one of the keys size, mean, matrix",
    RAW.replace("[[2, 1]", "[[2, 0]"): "classes.A.matrix: the matrix is not symmetric, as [1][2] and [2][1] differ",
    RAW.replace("0.5, 1]", "0.4, 1]"): "classes.B.matrix: the matrix is not positive semidefinite",
    MATRICES.replace("4]", "3]"): "between: the matrix is not positive semidefinite",
    RAW.replace("[3.5, 2]", "[3.5]"): "classes.B.mean: this has 1 item, where 2 are needed",
    RAW.replace("3.5", "inf"): "classes.B.mean[1]: 'inf' is not a number",
    RAW.replace("3.5", "true"): "classes.B.mean[1]: 'True' is not a number",
    RAW.replace("size = 2", "size = 0"): "classes.B.size: a size must be a whole number",
    RAW.replace("size = 2", ""): "classes.B: there is no `size`",
    RAW.replace("divisor = 1", ""): "say what the matrices were divided by",
    RAW.replace("divisor = 1", "divisor = 4"): "divisor: this must be 1",
    "within = [[1, 0], [0, 1]]\n" + RAW: "either a `matrix` for each class or one `within`",
    "between = [[1, 0], [0, 1]]\n" + RAW: "between: the means already determine this",
    'features = ["a", "a"]\n' + RAW: "features: each feature needs its own name",
    "classes = [1, 2]": "classes: this must be a table",
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=REFUSED.values())
def test_a_fault_is_refused_with_its_key(tmp_path, text, message):
    with pytest.raises(InputError) as refusal:
        load(tmp_path, text)
    assert message in str(refusal.value)


PAST_LIMITS = {
    "exponent": RAW.replace("3.5", "1e999999999"),
    "digits": RAW.replace("3.5", "9" * 2000),
    "digits past Python's own limit": RAW.replace("3.5", "9" * 5000),
    "nesting": "within = " + "[" * 20_000,
    "nested keys": "a." * 20_000 + "a = 1",
    "features": RAW.replace("[1, 1]", str([1] * (limits.FEATURES + 1))),
    "classes": "".join(f"[classes.c{n}]\nmean = [1]\n" for n in range(limits.CLASSES + 1)),
}


@pytest.mark.parametrize("text", PAST_LIMITS.values(), ids=PAST_LIMITS)
def test_input_past_a_limit_is_refused(tmp_path, text):
    with pytest.raises(LimitError):
        load(tmp_path, text)
