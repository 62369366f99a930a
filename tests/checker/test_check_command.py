"""`exact-lda check`, as its users meet it."""

import json

import pytest

import exact_lda
from exact_lda.cli import main

POINTS = "class 1: (4,1) (2,4) (2,3) (3,6) (4,4)\nclass 2: (9,10) (6,8) (9,5) (8,7) (10,8)\n"
BOOK = POINTS + "S1 = [0.80 -0.40; -0.40 2.60]\nSw = [2.64 -0.44; -0.44 5.28]\nlambda = 15.65\nw = (0.91, 0.39)\n"
RIGHT = POINTS + "Sw = [13.2 -2.2; -2.2 26.4]\nJ = 3.1314\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write some files, run the command, and give its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
        status = main(["check", *words])
        return status, "".join(capsys.readouterr())

    return run


def test_a_reader_learns_the_convention_and_each_slip(run):
    status, text = run("notes.txt", notes_txt=BOOK)
    assert status == 1
    assert "scatter divided by n_c" in text
    assert "notes.txt:3:25: wrong: 2.60 should be 2.64" in text
    assert "notes.txt:5:10: truncated: 15.65 should be 15.66" in text
    assert "notes.txt:6:6: truncated: 0.91 should be 0.92" in text
    assert text.endswith("31 numbers: 8 right, 1 wrong, 2 truncated, 20 data, 0 unchecked\n")


def test_json_and_python_give_the_same_findings(run):
    status, text = run("notes.txt", "--format", "json", notes_txt=BOOK)
    findings = json.loads(text)["documents"][0]["findings"]
    assert status == 1
    assert findings == json.loads(json.dumps([vars(finding) for finding in exact_lda.check("notes.txt").findings]))
    lines = BOOK.splitlines()
    assert all(lines[f["line"] - 1][f["column"] - 1 :].startswith(f["printed"]) for f in findings)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (RIGHT, [], 0),
        (RIGHT.replace("3.1314", "3.1313"), [], 1),
        (RIGHT.replace("3.1314", "3.1313"), ["--allow", "truncated"], 0),
        (RIGHT.replace("3.1314", "3.1413"), ["--allow", "truncated,carried"], 1),
        (RIGHT + "It rained on 17 days.\n", [], 0),
        (RIGHT + "It rained on 17 days.\n", ["--strict"], 1),
        (RIGHT, ["--allow", "wrong"], 2),
        (POINTS, [], 2),
        ("J = 3.1314\n", [], 2),
        ("J = 3.1314\n", ["--data", "ten-points"], 0),
        ("", [], 2),
    ],
)
def test_the_exit_status(run, text, options, expected):
    assert run("notes.txt", *options, notes_txt=text)[0] == expected


def test_a_missing_file_stops_no_other_and_a_failure_outranks_it(run):
    status, text = run("absent.md", "good.txt", good_txt=RIGHT)
    assert (status, "absent.md" in text, "5 right" in text) == (2, True, True)
    assert run("absent.md", "bad.txt", bad_txt=BOOK)[0] == 1


def test_a_folder_is_searched(run):
    status, text = run(".", good_txt=RIGHT, bad_md=BOOK)
    assert (status, text.splitlines()[-1].split(",")[0]) == (1, "2 documents")


def test_results_of_other_data_are_one_problem_and_not_a_page_of_errors(run):
    status, text = run("notes.txt", "--data", "eight-points", notes_txt=BOOK.removeprefix(POINTS))
    assert (status, text.count("problem:"), "should be" in text) == (1, 1, False)
    assert "other data" in text


def test_copies_of_the_data_that_disagree_are_a_problem(run):
    status, text = run("notes.txt", notes_txt=RIGHT + "\nAgain:\n" + POINTS.replace("(3,6)", "(3,7)"))
    assert (status, "copies of the data disagree: 6 on line 1, and 7 on line 7" in text) == (1, True)


def test_an_unreadable_formula_leaves_its_numbers_unchecked(run):
    run("post.md", post_md=RIGHT + "\n$$\\unknown{7.25 \\right] = 8.75$$\n")
    verdicts = {finding.printed: finding.verdict for finding in exact_lda.check("post.md").findings}
    assert (verdicts["7.25"], verdicts["8.75"], verdicts["3.1314"]) == ("unchecked", "unchecked", "rounded")


def test_each_example_of_a_file_has_its_own_data(run):
    second = "class 1: (0,0) (2,0) (1,3)\nclass 2: (5,1) (7,1) (6,4)\n\nSw = [4 0; 0 12]\n\nJ = 6.3333\n"
    status, text = run("two.md", two_md=f"# One\n\n{RIGHT}\n# Two\n\n{second}")
    assert (status, text.count("data:  "), "10 right" in text) == (0, 2, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Sw = [13.2 2.2; -2.2 26.4]", "the sign is wrong"),
        ("Sw = [13.2 -2.2; -2.2 24.6]", "two are swapped"),
        ("mu_1 = (3.6, 3)", "swapped"),
        ("mu_2 = (8.4, 7.6)\nmu_1 = (3, 4.25)", "without point 1 of class 1"),
    ],
)
def test_a_cause_is_given(run, line, cause):
    assert cause in run("notes.txt", notes_txt=POINTS + line)[1]


def test_a_number_from_rounded_operands_is_carried(run):
    run("post.md", post_md=POINTS + "\n$u = (0.440461, 0.188220)$\n\n$J = 5.4(0.440461) + 4(0.188220) = 3.131369$\n")
    (finding,) = (finding for finding in exact_lda.check("post.md").findings if finding.fails)
    assert (finding.printed, finding.verdict, finding.expected) == ("3.131369", "carried", "3.131370")
