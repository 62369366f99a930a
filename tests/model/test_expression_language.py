import random
import re
from pathlib import Path

import pytest
from model_examples import BY_STATUS, FOUR_CLASSES, PAIR, UNEQUAL, evaluator, fit
from sympy import Matrix, Rational, oo, sqrt

import exact_lda
from exact_lda import ExactLDAError, InputError, LimitError, Undefined
from exact_lda.cli.solve_json import as_json
from exact_lda.cli.solve_text import as_text
from exact_lda.model.conventions import NAMED, reference
from exact_lda.model.evaluator import NAMES, Evaluator, is_matrix
from exact_lda.model.operations import FUNCTIONS
from exact_lda.model.quantities import QUANTITIES
from exact_lda.model.solution import Result, Solution

TEN = exact_lda.load("ten-points")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", Rational(13, 2)),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-2", Rational(1, 4)),
        ("4/2^2", 1),
        ("2^3/4", 2),
        ("8/4/2", 1),
        ("1/2/4", Rational(1, 8)),
        ("8^(1/2)", 2 * sqrt(2)),
        ("0.1 + 0.2 - 0.3", 0),
        ("1.5e-3", Rational(3, 2000)),
        ("[1, 2]", Matrix([1, 2])),
        ("[1,234]", Matrix([1, 234])),
        ("[1, 2]^T [3, 4]", 11),
        ("[[1, 2], [3, 4]] [1, 0]", Matrix([1, 3])),
        ("[1, 2; 3, 4][2]", Matrix([3, 4])),
        ("[[1, 1], [0, 1]]^-5", Matrix([[1, -5], [0, 1]])),
        ("adj([[1, 2, 3], [4, 5, 6], [7, 8, 9]])", Matrix(3, 3, range(1, 10)).adjugate()),
        ("solve([[0, 2], [0, 0]], [1, 0])", Matrix([0, Rational(1, 2)])),
        ("S_W[1,2]", Rational(-11, 5)),
        ("det(S_W)", Rational(8591, 25)),
        ("directions[1][2]", 147 / sqrt(139945)),
        ("J(0, 1)", Rational(20, 33)),
        ("eig(g g^T, S_W)", (Rational(12228, 3905), 0)),
        ("eig(I, [[1, 0], [0, 0]])", (oo, 1)),
        ("eig([[2, 1], [0, 3]], I)", (3, 2)),
        ("classify(mean(B))", "B"),
        ("classify(midpoint)", "tie between A and B"),
    ],
)
def test_values(expression, value):
    assert TEN[expression] == value


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("g^T u", "J"),
        ("inv(S_W) g", "u"),
        ("unit(u)", "v"),
        ("mu_B - mu_A", "g"),
        ('S_A + S("B")', "S_W"),
        ("S_total - S_W", "S_between"),
        ("Delta(v)^2 / D(v)", "J(7 u)"),
        ("u_scaled sqrt(J)", "u"),
        ("D(u_scaled)", "1"),
        ("R(v)", "eigenvalues[1]"),
        ("residuals(A)^T residuals(A)", "S(A)"),
        ("outer(x(A, 2) - mean(A))", "residual(A, 2) residual(A, 2)^T"),
        ("sum(scores(B)) / n_B", "score(mean(B))"),
        ("score([3, 4]) - threshold", "centred_score([3, 4])"),
        ("scores(A, g)[3]", "score(points(A)[3], g)"),
        ("threshold(u)", "u^T (mu_A + mu_B) / 2"),
        ("sum(pca_values)", "trace(S_total)"),
        ("n sd[1]^2", "(n - 1) sample_sd[1]^2"),
        ("D2", "(n - C) J"),
    ],
)
def test_identities_on_unequal_classes(left, right):
    assert fit(PAIR)[f"norm(({left}) - ({right}))"] == 0


def test_the_two_roots_of_three_classes_mix_exactly():
    assert fit(UNEQUAL)["directions[1]^T S_W directions[2]"] == 0
    assert fit(UNEQUAL)["eigenvalues[1] + eigenvalues[2]"] == Rational(60881, 9048)


@pytest.mark.parametrize(
    ("expression", "error", "words"),
    [
        ("", InputError, "empty"),
        ("1 +", InputError, "cannot read"),
        ("__import__('os')", InputError, "cannot read"),
        ("eigenvalue", InputError, "did you mean eigenvalues"),
        ("mean(Z)", InputError, "Z is not a class; the classes are A, B"),
        ("mean(1 + 2)", InputError, "by its label"),
        ("mean", InputError, "takes 1 argument, not 0"),
        ("sqrt(1, 2)", InputError, "takes 1 argument, not 2"),
        ("[[1, 2], [3]]", InputError, "same length"),
        ("1 / 0", Undefined, "division by zero"),
        ("sqrt(-1)", Undefined, "negative"),
        ("g g", Undefined, "2×1 matrix cannot multiply a 2×1"),
        ("g + 1", Undefined, "cannot be added"),
        ("inv(S_between)", Undefined, "singular"),
        ("S_W[0, 1]", Undefined, "from 1 to 2"),
        ("J([1, 2, 3])", Undefined, "2, not 3"),
        ("J([0, 0])", Undefined, "0/0"),
        ("9^9^9^9", LimitError, "bits"),
        ("S_W^999999", LimitError, "bits"),
        ("1e999999999", LimitError, "exponent"),
        pytest.param("(" * 20_000 + "1" + ")" * 20_000, LimitError, "nested", id="brackets"),
        pytest.param("*".join(["9^99999"] * 2000), LimitError, "bits", id="products"),
    ],
)
def test_errors(expression, error, words):
    with pytest.raises(error, match=words):
        TEN[expression]


def test_a_long_chain_of_irrational_products():
    assert TEN[" ".join(["sqrt(3)"] * 2000)] == 3**1000


def test_s_b_is_a_class_and_s_w_never_is():
    analysis = fit({"W": PAIR["A"], "Z": PAIR["B"]})
    assert analysis["S_W"] == analysis.S("W") + analysis.S("Z")
    with pytest.raises(Undefined, match="did you mean S_between"):
        analysis["S_B"]


@pytest.mark.parametrize(
    "label",
    ['say "hi"', "back\\slash", "it's", "1.50", "-1", "007", "1e5", "1,5", "a b", "Σ{@}#", "μ", "T", "inv", "n", "x_1"],
)
def test_any_label_can_be_named(label):
    analysis = fit({label: PAIR["A"], "other": PAIR["B"]}, classes=[label, "other"], convention="over-nc")
    assert analysis[f"mean({reference(label)})"] == analysis.mean(label) == fit(PAIR).mean("A")
    assert analysis.within == fit(PAIR, convention="over-nc").within


def test_every_name_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "quantities.md").read_text(encoding="utf-8")
    assert {*NAMES, *FUNCTIONS} - set(re.findall(r"`(\w+)[`(]", page)) == set()


def test_given_values_stand_in_for_names():
    plain = evaluator(PAIR)
    assert Evaluator(plain.model, {"g": plain.value("2 g")}).value("g^T inv(S_W) g") == 4 * plain.value("J")


def shown(evaluator, expression):
    """In both formats, or None after an error that is meant for users."""
    try:
        result = Result(expression, evaluator.value(expression), is_matrix(expression))
        solution = Solution(evaluator.model, [result], [], True)
        return as_text(solution, 4), as_json(solution, 4)
    except ExactLDAError:
        return None


def every_quantity(model):
    ones = f"[{', '.join(['1'] * model.d)}]"
    argument = {"c": reference(model.classes[0]) if model.classes else "A", "v": ones, "x": "1"}
    calls = [f"{name}({', '.join(argument[kind] for kind in takes)})" for name, takes, _ in QUANTITIES if takes]
    return [*sorted(NAMES), *calls]


SUMMARIES = [
    "within = [[2, 1], [1, 3]]\nbetween = [[4, 2], [2, 3]]",
    "within = [[2, 1], [1, 3]]\nclasses.A.mean = [0, 1]\nclasses.B.mean = [3, 1]\nclasses.C.mean = [1, 4]",
]


@pytest.mark.parametrize("convention", NAMED)
def test_every_quantity_has_a_value_or_a_reason_on_any_data(convention, tmp_path):
    one_feature, two_points = {"A": [1, 2], "B": [4, 7], "C": [9]}, {"A": [(1, 2)], "B": [(3, 3)]}
    analyses = [fit(classes, convention=convention) for classes in (*BY_STATUS.values(), one_feature, two_points)]
    for text in SUMMARIES:
        (tmp_path / "summary.toml").write_text(text)
        analyses.append(exact_lda.load(tmp_path / "summary.toml", convention=convention))
    for analysis in analyses:
        each = Evaluator(analysis.model)
        answered = {expression for expression in every_quantity(analysis.model) if shown(each, expression)}
        assert "S_W" in answered and ("J" in answered) == (len(analysis.classes) == 2)


def random_expression(rng, depth):
    leaves = [
        "0",
        "1",
        "2",
        "-3",
        "0.5",
        "1e300",
        "[1, 2]",
        "[1, 0, 2]",
        "A",
        '"B"',
        "S_W",
        "I",
        *rng.sample(sorted(NAMES), 6),
    ]
    if depth == 0:
        return rng.choice(leaves)
    a, b = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    function = rng.choice([*FUNCTIONS, *(quantity.name for quantity in QUANTITIES if quantity.takes)])
    shapes = [f"({a}) {operator} ({b})" for operator in ("+", "-", "*", "/", "^", "")]
    return rng.choice(
        [*shapes, f"({a})^T", f"({a})[{b}]", f"[{a}, {b}]", f"{function}({a}, {b})", *[f"{function}({a})"] * 4]
    )


@pytest.mark.parametrize("classes", [*BY_STATUS.values(), FOUR_CLASSES], ids=[*BY_STATUS, "cubic"])
def test_random_expressions_end_in_a_value_or_a_message(classes):
    rng, each = random.Random(7), evaluator(classes)
    expressions = [random_expression(rng, 3) for _ in range(400)]
    cuts = [(text, rng.randrange(len(text))) for text in expressions[:200]]
    typos = [text[:at] + rng.choice('()[]{}^_,;"\\|±√²\n ') + text[at + 1 :] for text, at in cuts]
    assert sum(shown(each, expression) is not None for expression in (*expressions, *typos)) > 10
