import json
import subprocess
import sys
from fractions import Fraction

import pytest
from model_examples import BY_STATUS, COLLINEAR, CONCENTRIC, FOUR_CLASSES, PAIR, SEPARATED, SQUARE, UNEQUAL, as_csv

from exact_lda.cli import main
from exact_lda.model.model import Model

PAIR_NAMES = ["mean(A)", "mean(B)", "S(A)", "S(B)", "S_W", "S_between", "g"]
NO_SIZES = "within = [[2, 1], [1, 3]]\nclasses.A.mean = [1, 2]\nclasses.B.mean = [3, 1]\n"


@pytest.fixture
def solve(tmp_path, capsys):
    """Runs the command on a built-in name, a summary's text or classes of points, and returns what it printed."""

    def run(data, *options, status=0):
        if isinstance(data, dict) or "\n" in data:
            path = tmp_path / ("points.csv" if isinstance(data, dict) else "summary.toml")
            path.write_text(as_csv(data) if isinstance(data, dict) else data)
            data = str(path)
        assert main(["solve", data, *options]) == status
        out, err = capsys.readouterr()
        assert bool(err) == (status == 2) != bool(out)
        return json.loads(out) if "json" in options and out else out or err

    return run


def test_the_json_contract(solve):
    answer = solve("ten-points", "--format", "json")
    head = {key: answer[key] for key in ("classes", "features", "n", "rank", "status")}
    assert head == {"classes": ["A", "B"], "features": ["x1", "x2"], "n": 10, "rank": 2, "status": "regular"}
    quantities = answer["quantities"]
    assert list(quantities) == [*PAIR_NAMES, "u", "v", "J", "eigenvalues", "directions", "shares"]
    assert quantities["J"] == {"exact": "12228/3905", "decimal": "3.131370"}
    assert quantities["u"] == {"exact": ["344/781", "147/781"], "decimal": ["0.440461", "0.188220"]}
    assert quantities["S_W"]["exact"] == [["66/5", "-11/5"], ["-11/5", "132/5"]]
    assert quantities["v"]["exact"][0] == "344*sqrt(139945)/139945"
    assert quantities["directions"]["decimal"] == [["0.919559", "0.392951"]]
    assert {proof["name"]: proof["holds"] for proof in answer["proofs"]}["positive-definite"] is True


def test_a_root_with_no_closed_form_has_an_enclosure_and_its_polynomial_once(solve):
    values = solve(FOUR_CLASSES, "--format", "json", "--digits", "20")["quantities"]["eigenvalues"]
    assert (values["exact"], values["polynomial_index"]) == ([None] * 3, [0] * 3)
    [polynomial] = values["polynomials"]
    terms = [term.partition("*t") for term in polynomial.replace("- ", "-").replace("+ ", "").split()]
    for digits, ends in zip(values["decimal"], values["enclosure"], strict=True):
        low, high = (sum(int(term[0]) * Fraction(end) ** (3 - k) for k, term in enumerate(terms)) for end in ends)
        assert low * high < 0 and abs(Fraction(digits) - Fraction(ends[0])) < Fraction(1, 10**20)


def test_each_status_has_its_witness(solve):
    singular, unbounded, none = (solve(data, "--format", "json") for data in (COLLINEAR, SEPARATED, CONCENTRIC))
    assert (singular["status"], singular["witness"]["dependent_columns"]) == ("singular", ["x3"])
    assert singular["witness"]["null_vectors"] in ([["2", "-1", "-1"]], [["-2", "1", "1"]])
    assert list(unbounded["quantities"]) == [*PAIR_NAMES, "v", "J", "eigenvalues", "directions"]
    assert unbounded["quantities"]["J"] == {"exact": "inf", "decimal": "inf"}
    assert unbounded["witness"]["direction"]["exact"] == unbounded["quantities"]["v"]["exact"] == ["0", "1"]
    assert list(none["quantities"]) == [*PAIR_NAMES, "u", "J"]
    assert none["witness"]["common_mean"]["exact"] == ["3", "3"]


def test_a_repeated_eigenvalue_is_marked(solve):
    assert solve(SQUARE, "--format", "json")["quantities"]["directions"]["unique"] == [False, False]
    assert "not unique" in solve(SQUARE) and "not unique" not in solve(UNEQUAL)


def test_show_gives_scikit_learn_s_shapes(solve):
    names = ["coef", "intercept", "shares", "posterior([3, 5, 2])"]
    shows = [word for name in names for word in ("--show", name)]
    quantities = solve(UNEQUAL, "--convention", "sklearn", "--digits", "8", "--format", "json", *shows)["quantities"]
    assert list(quantities) == names
    assert [len(quantities[name]["decimal"]) for name in names] == [3, 3, 2, 3]
    assert quantities[names[3]]["decimal"] == ["0.00199332", "0.46126964", "0.53673704"]


def test_one_feature_keeps_vectors_and_matrices_apart(solve):
    quantities = solve({"A": [(1,), (4,)], "B": [(9,)]}, "--format", "json")["quantities"]
    assert [quantities[name]["exact"] for name in ("S_W", "g", "J", "directions")] == [
        [["9/2"]],
        ["13/2"],
        "169/18",
        [["1"]],
    ]


def test_odd_labels_survive_json(solve):
    labels = ["1.50", "né\x7f"]
    answer = solve(dict(zip(labels, PAIR.values(), strict=True)), "--format", "json")
    assert answer["classes"] == labels and 'mean("1.50")' in answer["quantities"]


@pytest.mark.parametrize("status", BY_STATUS)
def test_the_text_names_the_status_and_every_proof(solve, status):
    text = solve(BY_STATUS[status])
    assert f"status    {status}: " in text
    for proof in solve(BY_STATUS[status], "--format", "json")["proofs"]:
        assert f"proved    {proof['statement']}\n" in text


def test_the_text_puts_a_short_exact_form_beside_the_decimal(solve):
    text = solve("ten-points")
    assert "  v = (344, 147)/sqrt(139945) ≈ (0.919559, 0.392951)\n" in text
    assert "  S_W       = [ 13.2  -2.2 ]\n              [ -2.2  26.4 ]\n" in text
    assert "x3 is dependent: 2 x1 - x2 - x3 is constant" in solve(COLLINEAR)


def test_long_fractions_and_large_matrices_wait_to_be_asked_for(solve):
    text = solve("wine", "--classes", "1,2")
    results = [line for line in text.splitlines() if line.startswith("  ")]
    assert max(map(len, results)) <= 100 and "J ≈ " in text and "--show S_W" in text
    assert len(solve("wine", "--classes", "1,2", "--show", "J").splitlines()[0]) > 100


def test_the_fewest_and_the_most_digits(solve):
    short = solve("iris", "--show", "eigenvalues", "--digits", "0", "--format", "json")
    assert short["quantities"]["eigenvalues"]["decimal"] == ["32", "2.9e-01"]
    long = solve("iris", "--show", "eigenvalues[1]", "--digits", "10000", "--format", "json")
    digits = long["quantities"]["eigenvalues[1]"]["decimal"]
    assert digits.startswith("32.191929") and len(digits) == 10_003


def test_a_suspected_zero_is_undecided(solve):
    assert solve(FOUR_CLASSES, "--show", "directions[1]^T S_W directions[2]").splitlines()[0].endswith("≈ undecided")


def test_a_summary_without_sizes_gives_what_it_can_and_says_what_it_cannot(solve):
    answer = solve(NO_SIZES, "--format", "json")
    assert list(answer["quantities"]) == ["mean(A)", "mean(B)", "S_W", "g", "u", "v", "J", "directions"]
    assert (answer["n"], answer["quantities"]["J"]["exact"]) == (None, "18/5")
    assert [proof["name"] for proof in answer["not_proved"]] == ["total", "directions"]
    assert "needs the class sizes" in solve(NO_SIZES, "--show", "eigenvalues", status=2)
    assert solve(NO_SIZES, "--show", "coef").startswith("coef = [ 1.4  -0.8 ]")


def test_a_sum_of_class_matrices_is_not_taken_for_a_covariance(solve):
    summary = "classes.A = {mean = [0], matrix = [[1]]}\nclasses.B = {mean = [3], matrix = [[2]]}\n"
    assert "needs the class sizes" in solve(summary, "--show", "posterior(1)", status=2)


def test_a_summary_of_two_matrices(solve):
    summary = "within = [[2, 0], [0, 1]]\nbetween = [[1, 0], [0, 3]]\n"
    assert solve(summary, "--format", "json")["quantities"]["eigenvalues"]["exact"] == ["3", "1/2"]
    assert "eigenvalues[2] = 0.5" in solve(summary)
    assert "priors cannot reweight" in solve(summary, "--priors", "equal", status=2)


@pytest.mark.parametrize(
    "arguments",
    [
        ["absent.csv"],
        ["iris", "--show", "J"],
        ["iris", "--show", "1 +"],
        ["iris", "--ridge", "-1"],
        ["iris", "--priors", "1"],
    ],
)
def test_bad_input_is_one_line_and_status_2(solve, arguments):
    message = solve(*arguments, status=2)
    assert message.startswith("exact-lda: ") and message.count("\n") == 1


@pytest.mark.parametrize("digits", ["-1", "10001", "many"])
def test_bad_usage_is_status_2(digits):
    with pytest.raises(SystemExit, match="2"):
        main(["solve", "iris", "--digits", digits])


def test_a_failed_proof_is_status_1_in_every_format(solve, monkeypatch):
    monkeypatch.setattr(Model, "J", property(lambda model: model.g.dot(model.u) + 1))
    assert "FAILED    det(" in solve("ten-points", status=1)
    assert "FAILED" in solve("ten-points", "--show", "g", status=1)
    assert False in [proof["holds"] for proof in solve("ten-points", "--format", "json", status=1)["proofs"]]


def test_a_small_problem_imports_neither_sympy_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "exact_lda", "solve", "ten-points"]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr.splitlines()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "flint" in packages and not packages & {"sympy", "numpy"}
