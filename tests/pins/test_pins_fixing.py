"""`--fix` and `--diff`, against posts that are written out by other arithmetic."""

import json
import os
import random
import re
import stat
from fractions import Fraction

import pytest
from pins_blog import NOTES, OTHER, POINTS, edit, failing, moved, pinned, pins_of, post, read, run, write

from exact_lda.exact.real import Rational
from exact_lda.read.document import read_document


@pytest.mark.parametrize(("seed", "suffix"), list(enumerate(["tex", "html", "ipynb"], 1)))
def test_the_whole_post_follows_a_moved_point(tmp_path, seed, suffix):
    path = pinned(tmp_path / f"post.{suffix}", post(POINTS, suffix))
    pins = read(pins_of(path))
    write(path, post(POINTS, suffix, listed=moved(seed)))
    assert run("check", path, "--fix").status == 0
    assert read(path) == post(moved(seed), suffix)
    stamp = path.stat().st_mtime_ns
    assert run("check", path, "--fix")[::2] == (0, "")
    assert (path.stat().st_mtime_ns, read(pins_of(path))) == (stamp, pins)


def test_a_typo_in_any_result_is_caught_and_undone(tmp_path):
    text, rng = post(), random.Random(0)
    path, start = pinned(tmp_path / "post.md", text), text.index("The class means")
    decimals = list(re.compile(r"[0-9]+\.[0-9]+").finditer(text, start))
    chars = list(text)
    for match in (chosen := rng.sample(decimals, 12)):
        at = rng.choice([at for at in range(*match.span()) if text[at] != "."])
        chars[at] = str((int(text[at]) + rng.randint(2, 8)) % 10)
    write(path, "".join(chars))
    assert sorted(printed.lstrip("-") for printed in failing(path)) == sorted(
        "".join(chars[slice(*m.span())]) for m in chosen
    )
    assert run("check", path, "--fix").status == 0
    assert read(path) == text


def test_an_operator_is_part_of_the_number_after_it(tmp_path):
    text = NOTES + "\n$z=v^\\top x=0.899387x_1 - 0.437152x_2$\n"
    path = pinned(tmp_path / "notes.md", text)
    edit(path, " - 0.4", " + 0.4")
    assert failing(path) == ["0.437152"]
    run("check", path, "--fix")
    assert read(path) == text


def test_a_factor_that_turns_negative_gets_brackets(tmp_path):
    path = pinned(tmp_path / "notes.md", NOTES)
    write(path, NOTES + "\n$y = 2 \\times 0.25 + 0.25^2$\n")
    write(
        pins_of(path),
        read(pins_of(path)) + """[[number]]\ntext = 'y = # \\times # #^2'\nquantity = ["input", "g[2]", "g[2]"]\n""",
    )
    run("check", path, "--fix")
    assert read(path) == NOTES + "\n$y = 2 \\times (-0.25) + (-0.25)^2$\n"


def test_an_exact_number_does_not_pass_as_a_rounding_of_the_new_one(tmp_path):
    path = pinned(tmp_path / "notes.md", NOTES + "\n$\\mu_B = (7, 4)$\n")
    edit(path, "(9, 7)", "(10, 7)")
    assert "7" in failing(path)
    run("check", path, "--fix")
    assert "(7.2, 4)" in read(path)


def test_a_sum_is_not_pinned_to_what_it_only_happens_to_equal(tmp_path):
    """Here S(A)[1,1] is 5, and so is the first entry of the grand mean."""
    path = pinned(tmp_path / "notes.md", NOTES + "\nEntry by entry, $15 = 5 + 10$ and $19.5 = 6.5 + 13$.\n")
    edit(path, "(4, 7)", "(6, 7)")
    run("check", path, "--fix")
    assert "$24 = 14 + 10$" in read(path)


def test_a_guess_is_checked_but_not_rewritten(tmp_path):
    path = pinned(tmp_path / "notes.md", NOTES)
    edit(pins_of(path), '"J"', '"J?"')
    edit(path, "3.7662", "3.7962")
    outcome = run("check", path, "--fix")
    assert (outcome.status, "left 1" in outcome.err, "3.7962" in read(path)) == (1, True, True)


@pytest.mark.parametrize(
    "line", ["The centres differ by $(4.75, -0.25)$.", "$r_{A1} = (0.5, -2.25)$", "$x_{A1} = (1, 3)$"]
)
def test_without_pins_a_slip_that_could_be_several_things_is_not_made_worse(tmp_path, line):
    path = write(tmp_path / "notes.md", text := f"{NOTES}\n{line}\n")
    run("check", path, "--fix")
    assert read(path) in (text, text.replace("4.75", "4.5").replace("(0.5,", "(-1.5,"))


def test_every_other_byte_stays(tmp_path):
    text = "\ufeff" + NOTES.replace("\n", "\r\n") + "Café\tau lait  \rno newline at the end"
    target = write(tmp_path / "store" / "notes.md", text.replace("3.7662", "3.7692"))
    target.chmod(0o640)
    (link := tmp_path / "link.md").symlink_to(target)
    assert run("check", link, "--fix").status == 0
    assert (read(target), link.is_symlink(), stat.S_IMODE(target.stat().st_mode)) == (text, True, 0o640)
    assert os.listdir(target.parent) == ["notes.md"]


def test_a_write_that_fails_leaves_the_file_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = write(tmp_path / "notes.md", text := NOTES.replace("3.7662", "3.7692"))
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in run("check", path, "--fix").err
    assert (read(path), os.listdir(tmp_path)) == (text, ["notes.md"])


def test_diff_shows_the_fix_and_writes_nothing(tmp_path):
    path = write(tmp_path / "notes.md", text := NOTES.replace("3.7662", "3.7692"))
    outcome = run("check", path, "--diff")
    changed = [line for line in outcome.out.splitlines()[2:] if line[0] in "+-"]
    assert changed == ["-Its score is $J = 3.7692$.", "+Its score is $J = 3.7662$."]
    assert (outcome.status, read(path)) == (1, text)


def test_stored_output_and_rendered_formulas_are_left(tmp_path):
    output = {"output_type": "stream", "name": "stdout", "text": ["J = 3.7692\n"]}
    cells = [{"cell_type": "markdown", "source": NOTES}, {"cell_type": "code", "source": "show()", "outputs": [output]}]
    tex = '<math><mn>3.7692</mn><annotation encoding="application/x-tex">J=3.7692</annotation></math>'
    page = "".join(f"<p>{line}</p>\n" for line in [*NOTES.splitlines(), tex])
    for name, text in {"a.ipynb": json.dumps({"cells": cells, "nbformat": 4}), "a.html": page}.items():
        run("pin", path := write(tmp_path / name, text))
        assert run("check", path, "--fix").status == 1
        assert (failing(path), read(path)) == (["3.7692"], text)


def test_results_of_other_data_are_refused(tmp_path):
    path = pinned(tmp_path / "post.md", post())
    write(path, text := post(POINTS, listed=OTHER))
    outcome = run("check", path, "--fix")
    assert (outcome.status, "belong to other data" in outcome.out, read(path)) == (1, True, text)


def test_copies_of_the_data_that_disagree_are_refused(tmp_path):
    path = write(
        tmp_path / "notes.md", text := NOTES + "\n```python\nA = np.array([[1, 2], [2, 6], [3, 3], [4, 7]])\n```\n"
    )
    assert "not fixed" in run("check", path, "--fix").err
    assert read(path) == text


def test_a_minus_is_stored_as_the_document_stores_it(tmp_path):
    text = "".join(
        f"<p>{line}</p>\n" for line in [*NOTES.splitlines(), "g = (4.5, &minus;0.25)", "v = (0.8994, &minus;0.4372)"]
    )
    path = pinned(tmp_path / "notes.html", text)
    edit(path, "&minus;0.4372", "0.4372")
    edit(path, "&minus;0.25", "&minus;0.75")
    run("check", path, "--fix")
    assert read(path) == text


@pytest.mark.parametrize(
    ("old", "true", "new"),
    [
        ("2.60", "66/25", "2.64"),
        ("−0.5", "-1/8", "−0.1"),
        ("-0.01", "-1/1000", "0.00"),
        ("+1.5", "5/2", "+2.5"),
        (".25", "1/3", ".33"),
        ("9.99", "9999/1000", "10.00"),
        ("0{,}4375", "27/16", "1{,}6875"),
        ("3,490,125", "12345678", "12,345,678"),
        ("1,234.5", "1999/2", "999.5"),
        ("86.5\\%", "1/3", "33.3\\%"),
        ("2.09e+01", "1/800", "1.25e-03"),
        ("2.1e5", "99999", "1.0e5"),
        ("2.0\\times10^{-3}", "420", "4.2\\times10^{2}"),
        ("2.0\\times10^3", "1/20", "5.0\\times10^{-2}"),
        ("3.1313\\ldots", "2/3", "0.6666\\ldots"),
        ("\\frac{3}{7}", "-12/5", "-\\frac{12}{5}"),
        ("\\tfrac34", "12/5", "\\tfrac{12}{5}"),
        ("\\frac{-3}{7}", "-1/2", "\\frac{-1}{2}"),
        ("9/2", "4", "4"),
    ],
)
def test_a_number_is_restyled_as_its_author_wrote_it(tmp_path, old, true, new):
    (item,) = read_document(tmp_path / "a.md", f"$y = {old}$").items
    assert item.numbers[0].restyled(Rational(*Fraction(true).as_integer_ratio())) == new
