"""A post in which a reader would never confuse the numbers, though their digits alone would."""

import re

import pytest

import exact_lda
from exact_lda.cli import main

POINTS = [(6.5, 3), (7, 3.5), (6, 2.5), (7.5, 3), (8, 4), (4, 3), (5, 4), (4.5, 3), (5.5, 4.5), (3.5, 2.5)]
KINDS = ["apple"] * 5 + ["lemon"] * 5


def post(points=POINTS, kinds=KINDS, scored=10):
    lda = exact_lda.fit(points, kinds)
    w, rows = -lda.v, list(enumerate(zip(points, kinds, strict=True), 1))
    return "\n".join(
        [
            "| Fruit | Width | Stem | Kind |\n|-|-|-|-|",
            *(f"| {k} | {x} | {y} | {kind} |" for k, ((x, y), kind) in rows),
            f"\nThe direction is $w = ({float(w[0]):.3f}, {float(w[1]):.3f})$.\n",
            "| Fruit | Score | Predicted |\n|-|-|-|",
            *(f"| {k} | {float(w[0] * x + w[1] * y):.3f} | {kind} |" for k, ((x, y), kind) in rows[:scored]),
            f"\nThe threshold is {-float(lda.threshold):.3f}. That gives 100% accuracy.\n",
        ]
    )


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "fruit.md").write_text(post())
    return path


def test_a_document_gives_the_data_that_check_finds_with_its_names(path):
    analysis = exact_lda.load(path)
    assert (analysis.features, analysis.J) == (("Width", "Stem"), exact_lda.fit(POINTS, KINDS).J)
    assert exact_lda.load(path, classes=["lemon", "apple"], features=["Stem"]).g[0] == -analysis.g[1]


def test_an_accuracy_is_not_taken_for_a_share(path):
    assert [f.printed for f in exact_lda.check(path).findings if f.verdict == "unchecked"] == ["100%"]


def test_a_pinned_post_follows_a_point_that_makes_the_classes_unequal(path):
    assert main(["pin", str(path)]) == 0
    path.write_text(path.read_text().replace("| 2.5 | lemon |\n", "| 2.5 | lemon |\n| 11 | 4 | 3.5 | lemon |\n"))
    assert main(["check", str(path), "--fix"]) == 0
    assert path.read_text() == post([*POINTS, (4, 3.5)], [*KINDS, "lemon"])


def test_while_a_pin_is_stale_no_unpinned_number_is_rewritten(path):
    main(["pin", str(path)])
    path.write_text(text := post().replace("The threshold is 1.674. That gives 100% accuracy.", "$J = 7.8$"))
    assert main(["check", str(path), "--fix"]) == 1
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("text", "slips"),
    [
        ("Sw = 5  4\n     4  4.4\n", [("4.4", "4.0")]),
        ("The means are apple (7, 3.2) and lemon (7, 3.2).", [("7", "4.5"), ("3.2", "3.4")]),
        ("w = (2.7, -2.75)\nProjections of class apple: 2.41, 2.41, 2.42, 3.11, 2.75\n", []),
        ("w = (2.7, -2.75)\n\nJ = 1.3", [("1.3", "7.3")]),
        ("w = (2.7, -2.75)\n\nmidpoint m = 5", [("5", "6.45")]),
        ("$D = w^T S_W w = 5w_1^2 + 4w_1w_2 + 4w_2^2$", [("4", "8")]),
        ("$\\lambda(\\lambda - 3.7) = 0$, and $J = 7.3$", [("3.7", "7.3")]),
    ],
)
def test_what_fails(tmp_path, text, slips):
    (path := tmp_path / "notes.md").write_text(post().partition("\nThe direction")[0] + "\n" + text)
    report = exact_lda.check(path)
    assert report.judged > 1
    assert [(f.printed, f.expected) for f in report.findings if f.fails] == slips


def test_margins_that_fit_two_origins_are_pinned_as_guesses(tmp_path):
    lda = exact_lda.fit(POINTS, KINDS)
    rows = "".join(f"| {k} | {-float(lda.centred_score(x)):.3f} |\n" for k, x in enumerate(POINTS, 1))
    (path := tmp_path / "fruit.md").write_text(f"{post()}\n| Fruit | Margin |\n|-|-|\n{rows}")
    assert main(["pin", str(path)]) == 0
    assert re.search(r'Margin = ".* - mu\)\?"', path.with_name("fruit.md.lda.toml").read_text())


def test_a_confusion_table_follows_the_rule_that_the_post_prints(tmp_path):
    """The midpoint misplaces the 4, which the priors would give to the larger class."""
    points = "Class A: (0, 1) (1, 0) (1, 2) (2, 1) (0, 0) (4, 1)\n\nClass B: (4, 0) (6, 2) (8, 1)\n"
    text = points + "\nThe threshold is {}.\n\n| | as A | as B |\n|-|-|-|\n| A | 5 | 1 |\n| B | 0 | 3 |\n"
    (path := tmp_path / "notes.md").write_text(points)
    path.write_text(text.format(f"{float(exact_lda.load(path).threshold):.4f}"))
    assert exact_lda.load(path).confusion.tolist() != [[5, 1], [0, 3]]
    assert (exact_lda.check(path).ok, exact_lda.check(path).judged) == (True, 5)


def test_a_sum_on_another_subject_vouches_for_its_result_alone(path):
    path.write_text(post() + "\nWe sold $26 + 257 = 283$ crates, then $283 + 411 = 694$, and drove 282.9 km.\n")
    verdicts = [(f.printed, f.verdict) for f in exact_lda.check(path).findings[-7:] if f.verdict != "unchecked"]
    assert verdicts == [("283", "exact"), ("283", "exact"), ("694", "exact")]


def test_a_numbered_table_of_points_is_not_a_table_of_class_means(tmp_path):
    """Even when a slip in a mean has spoiled all that the points would explain."""
    results = "\n$m_1 = (7, 3.4)$\n\n$$S_W = \\begin{bmatrix} 5 & 4 \\\\ 4 & 4.2 \\end{bmatrix}$$\n"
    (path := tmp_path / "notes.md").write_text(post().partition("\nThe direction")[0] + results)
    assert [(f.printed, f.verdict) for f in exact_lda.check(path).findings if f.fails] == [
        ("3.4", "wrong"),
        ("4.2", "inherited"),
    ]
