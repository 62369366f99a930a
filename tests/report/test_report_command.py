"""`report` and `prove` at the command line, and the files that they touch."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from exact_lda.cli import main

DERIVATIONS = Path(__file__).parents[2] / "derivations"
POINTS = "x,y,class\n1,2,A\n2,1,A\n4,4,A\n5,6,B\n7,5,B\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_derivations_are_fresh(tmp_path):
    assert runpy.run_path(str(DERIVATIONS / "regenerate.py"))["regenerate"](tmp_path) == 0
    fresh = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    kept = {path.name: path.read_bytes() for path in DERIVATIONS.iterdir() if path.suffix in (".tex", ".md")}
    stale = sorted(name for name in fresh.keys() | kept.keys() if fresh.get(name) != kept.get(name))
    assert not stale, "run: python derivations/regenerate.py"


def test_latex_goes_to_standard_output(capsys):
    assert main(["report", "ten-points"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith(r"\documentclass") and not err


@pytest.mark.parametrize(("name", "start"), [("a.tex", "\\doc"), ("a.MD", "# Fisher"), ("a.html", "<!DOCTYPE")])
def test_the_suffix_chooses_the_format(name, start):
    assert main(["report", "ten-points", "-o", name]) == 0
    assert Path(name).read_text("utf-8").startswith(start)


@pytest.mark.parametrize(
    "arguments",
    [["-o", "a.docx"], ["-o", "a.md", "--format", "tex"], ["-o", "a.pdf", "--fragment"], ["-o", "absent/a.md"]],
)
def test_bad_output_options_write_nothing(arguments, tmp_path, capsys):
    assert main(["report", "ten-points", *arguments]) == 2
    assert capsys.readouterr().err.count("\n") == 1 and not list(tmp_path.iterdir())


@pytest.mark.parametrize("output", ["points.csv", "./points.csv", "link.md"])
def test_the_data_is_never_overwritten(output, capsys):
    Path("points.csv").write_text(POINTS)
    Path("link.md").symlink_to("points.csv")
    assert main(["report", "points.csv", "-o", output, "--format", "md"]) == 2
    assert "this is the data" in capsys.readouterr().err and Path("points.csv").read_text() == POINTS


def test_nor_is_data_on_standard_input():
    Path("points.md").write_text(POINTS)
    with Path("points.md").open() as file:
        done = subprocess.run([sys.executable, "-m", "exact_lda", "report", "-", "-o", "points.md"], stdin=file)
    assert done.returncode == 2 and Path("points.md").read_text() == POINTS


def test_an_old_report_survives_a_failure():
    Path("a.md").write_text("old")
    assert main(["report", "ten-points", "-o", "a.md", "--point", "1"]) == 2
    assert Path("a.md").read_text() == "old"


def test_without_tex_the_source_is_kept_and_replaces_nothing(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    Path("a.tex").write_text("mine")
    assert main(["report", "ten-points", "-o", "a.pdf"]) == 2
    message = capsys.readouterr().err
    assert "install TeX Live" in message and "a-2.tex" in message
    assert Path("a.tex").read_text() == "mine" and not Path("a.pdf").exists()
    assert Path("a-2.tex").read_text().startswith(r"\documentclass")


def test_a_failing_tex_keeps_the_old_pdf(tmp_path, monkeypatch, capsys):
    Path("pdflatex").write_text('#!/bin/sh\necho "! Run with $1."\nexit 1\n')
    Path("pdflatex").chmod(0o755)
    Path("a.pdf").write_text("old")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["report", "ten-points", "-o", "a.pdf"]) == 2
    assert "Run with -no-shell-escape" in capsys.readouterr().err
    assert Path("a.pdf").read_text() == "old" and Path("a.tex").exists()


def test_characters_without_a_glyph_are_pointed_out(capsys):
    Path("points.csv").write_text(POINTS.replace("A", "猫"), "utf-8")
    assert main(["report", "points.csv"]) == 0
    out, err = capsys.readouterr()
    assert "U+732B" in out and "code points" in err


def test_other_commands_do_not_load_the_report_libraries():
    script = "import sys, exact_lda.cli; print({'jinja2', 'math_core', 'sympy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
