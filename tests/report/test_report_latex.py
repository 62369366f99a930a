"""Every report compiles in plain pdflatex, inside its margins."""

import re
import subprocess
from pathlib import Path

import pytest
from report_cases import CASES, tool

from exact_lda.cli import main
from exact_lda.data.sources import load_sample
from exact_lda.model.model import Model
from exact_lda.report.options import Options
from exact_lda.report.solution import report_text

DERIVATIONS = sorted((Path(__file__).parents[2] / "derivations").glob("*.tex"))
STRAINED = ["awkward", "four-features", "six-features", "long-table", "many-classes", "many-features", "huge", "tiny"]


def assert_compiles(source: str, folder: Path) -> None:
    (folder / "a.tex").write_text(source, "ascii")
    command = [tool("pdflatex"), "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall(r"(?:Overfull|Missing character).*", (folder / "a.log").read_text(errors="replace"))


@pytest.mark.parametrize("path", DERIVATIONS, ids=lambda path: path.name)
def test_each_derivation(path, tmp_path):
    assert_compiles(path.read_text(), tmp_path)


@pytest.mark.parametrize("name", STRAINED)
def test_data_that_strains_the_page(name, tmp_path):
    assert_compiles(report_text(CASES[name]), tmp_path)


def test_wine(tmp_path):
    assert_compiles(report_text(Model(load_sample("wine"))), tmp_path)


def test_the_other_cases_as_fragments_with_the_packages_that_they_ask_for(tmp_path):
    options = Options(fragment=True, fractions=True, digits=8)
    fragments = [report_text(model, "tex", options) for name, model in CASES.items() if name not in STRAINED]
    packages = re.search(r"\\usepackage\{.*?\}", fragments[0])[0]
    page = r"\documentclass[11pt]{article}\usepackage[a4paper, margin=25mm]{geometry}\parindent=0pt\sloppy"
    assert_compiles("\n".join([page, packages, r"\begin{document}", *fragments, r"\end{document}"]), tmp_path)


def test_a_pdf_is_written_and_nothing_else(tmp_path):
    tool("pdflatex")
    assert (
        main(["report", "ten-points", "--exercise", "--title", "Sheet #1: 100% ~ $5", "-o", str(tmp_path / "a.pdf")])
        == 0
    )
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
