"""What a report says, for each kind of data and each option."""

import html
import re
from base64 import b64decode
from xml.etree import ElementTree

import pyromark
import pytest
from report_cases import AWKWARD, CASES, sample

from exact_lda.data.sources import load_sample
from exact_lda.errors import ExactLDAError
from exact_lda.model.model import Model
from exact_lda.model.proofs import prove
from exact_lda.report.options import FORMATS, Options
from exact_lda.report.solution import report_of, report_text


def markdown(name: str, **options) -> str:
    return report_text(CASES[name], "md", Options(**options))


@pytest.mark.parametrize("name", CASES)
def test_every_case_has_a_solution_and_an_exercise_in_every_format(name):
    model, vectors = CASES[name], [",".join("1" * CASES[name].d)]
    assert report_of(model, Options()).holds
    for format in FORMATS:
        for exercise in (False, True):
            text = report_text(model, format, Options(exercise=exercise, points=vectors, directions=vectors))
            assert "\0" not in text and "None" not in text.partition("base64")[0]
            assert format != "tex" or text.isascii()
            assert format != "md" or "≈" not in text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("singular", "$x_1 + x_2 - x_3$ is constant inside each class"),
        ("singular", "We take the shortest"),
        ("unbounded", "has a gap and no spread"),
        ("unbounded-three", r"\lambda_2 ="),
        ("no-direction", "The class means coincide"),
        ("repeated", "is not unique"),
        ("tie", "except A2 (a tie) and B1 (a tie)"),
        ("unequal", "except A3 (class B) and B4 (class A)"),
        ("ridge", "S_A + S_B + rI"),
        ("priors", r"\ln \frac{p_B}{p_A}"),
        ("priors-three", r"n p_c (\mu_c - \mu)"),
        ("spss", "scalings"),
        ("summary", "starts from the following summary"),
        ("summary-three", "the summary does not give them"),
        ("many-features", "Only the first 40 features are shown, out of 45"),
        ("many-features", "These were not checked"),
        ("many-classes", "The points are not drawn"),
        ("long-digits", ".1234567890123456789$"),
        ("huge", r"| $1.1 \times 10^{401}$ |"),
        ("far-away", "right angles look skewed"),
    ],
)
def test_each_situation_is_explained(name, words):
    assert words in markdown(name)


def test_wine_says_what_it_leaves_out():
    text = report_text(Model(load_sample("wine")), "md")
    assert "too much room to list" in text and "by its diagonal alone" in text
    assert r"\lambda_1 &\approx 9.0817" in text


def test_new_points_and_trial_directions():
    text = markdown("ten-points", points=["[7, 1]", "(5.7, 5.6)"], directions=["1, -1"])
    assert re.search(r"\| New 1 \| \$\(7, 1\)\$ \| \$\\approx 6.8299\$ \| class A \|", text)
    assert re.search(r"\| New 2 .* a tie \|", text)
    assert r"| Trial 1 | $(1, -1)$ | $-0.6$ | $0.8$ | $1.4$ | $44$ | $\approx 0.0445$ |" in text


def test_an_exercise_has_the_points_and_no_answers():
    text = markdown("ten-points", exercise=True, points=["7, 1"])
    assert "| B5 | B | $10$ | $8$ |" in text and "classify $(7, 1)$" in text
    assert not re.search(r"\d\.\d", text)


def test_a_fragment_of_one_section_has_no_frame():
    options = Options(sections=["candidates"], fragment=True)
    for format, frame in [("tex", r"\\documentclass|\\section"), ("md", "#"), ("html", "<body|<h")]:
        text = report_text(CASES["ten-points"], format, options)
        assert "712.272" in text and not re.search(frame, text)


def test_a_failed_proof_is_shown_whatever_the_sections():
    model = Model(CASES["unequal"].sample)
    vars(model)["u"] = model.u * 2
    assert not report_of(model, Options(sections=["data"])).holds
    assert "FAILED" in report_text(model, "md", Options(sections=["data"]))


@pytest.mark.parametrize("name", ["ten-points", "three", "singular", "unbounded", "no-direction"])
def test_every_proof_is_listed(name):
    assert len(re.findall(r"^\d+\. ", markdown(name, sections=["proofs"]), re.M)) == len(prove(CASES[name]))


def test_labels_are_text_in_markdown():
    page = pyromark.html(markdown("awkward"), options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_MATH)
    cells = [html.unescape(cell) for cell in re.findall(r"<td>([^<]*)</td>", page)]
    assert set(AWKWARD) <= set(cells)


def test_a_class_called_w_is_numbered():
    assert "S_W = S_1 + S_2" in report_text(Model(sample({"M": "1; 2", "W": "4; 7"})), "md")


def test_markdown_figures_are_well_formed_images():
    images = re.findall(r"base64,(\S+)", markdown("ten-points"))
    assert [ElementTree.fromstring(b64decode(image)).tag[-3:] for image in images] == ["svg"] * 3


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (CASES["unequal"], Options(sections=["tables"]), "no section 'tables'"),
        (CASES["unequal"], Options(points=["1, 2, 3"]), "one number for each feature"),
        (CASES["unequal"], Options(directions=["1, x"]), "not a number"),
        (CASES["unequal"], Options(digits=500), "decimal places"),
        (CASES["no-direction"], Options(sections=["scores"]), "nothing to show"),
        (Model.of(sample({"A": "1", "B": "2; 4"}), convention="over-nc-1"), Options(), "does not apply"),
    ],
)
def test_refusals_name_their_cause(model, options, cause):
    with pytest.raises(ExactLDAError, match=cause):
        report_text(model, "md", options)
