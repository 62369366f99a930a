"""A document that is past a limit, or is not what its name says, gives a refusal or unchecked numbers."""

import json
from itertools import pairwise
from string import ascii_lowercase

import pytest
from reading import POINTS, notebook, output_cell, text_cell

from exact_lda import limits
from exact_lda.cli import main

DEEP = 2_000
DOUBLING = "".join(rf"\def\m{a}{{\m{b}\m{b}}}" for a, b in pairwise(ascii_lowercase))
UNCHECKED = {
    "exponent.md": "$J = 1e999999999$",
    "tower.txt": "J = 9^9^9^9",
    "tower.tex": "$9^{9^{9^9}} = 1.25$",
    "digits.md": "J = " + "1" * 100_000,
    "fraction.tex": r"$J = \frac{" + "1" * 100_000 + "}{7}$",
    "brackets.txt": "J = " + "(" * DEEP + "1.25" + ")" * DEEP,
    "braces.tex": "$J = " + "{" * DEEP + "1.25" + "}" * DEEP + "$",
    "scripts.tex": "$J = " + "x^{" * DEEP + "1.25$",
    "quotations.md": "> " * DEEP + "1.25",
    "code.md": "1.25\n```python\nX = " + "[" * DEEP + "]" * DEEP + "\nY = [1]" + " + [1]" * DEEP + "\n```",
}
REFUSED = {
    "itself.tex": (r"\newcommand{\a}{\a} $\a$", r"the macro \a calls itself"),
    "argument.md": (r"$\def\a#1{\a{#1#1}} \a{1}$", r"the macro \a calls itself"),
    "doubling.tex": (DOUBLING + r"$\ma$", "expands to more than 10,000 pieces"),
    "unclosed.tex": (r"\begin{tikzpicture} J = 3.13", r"has no \end{tikzpicture}"),
    "elements.html": ("<div>" * DEEP, "nested more than 150 deep"),
    "cells.html": ("<table><tr>" + "<td colspan=99>" * 101 + "<tr>" * 200, "more than 1,000,000 cells"),
    "cut.ipynb": (notebook(text_cell(POINTS))[:-30], "its JSON breaks on line"),
    "deep.ipynb": ("[" * 100_000, "not a Jupyter notebook"),
    "list.ipynb": ("[]", "not a Jupyter notebook"),
    "source.ipynb": ('{"cells": [{"cell_type": "code", "source": {"a": 1}}]}', "not a Jupyter notebook"),
    "escape.ipynb": (r'{"cells": [{"cell_type": "raw", "source": "\q"}]}', r"JSON has no escape \q"),
    "book.pdf": ("%PDF-1.7", "type its points and results into a text file"),
    "wide.txt": (POINTS.encode("utf-16"), "save the file as UTF-8"),
    "unmarked.txt": (POINTS.encode("utf-16-le"), "save it as UTF-8"),
}


@pytest.fixture
def check(tmp_path, capsys):
    def run(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["check", str(tmp_path / name), "--format", "json"])
        out, error = capsys.readouterr()
        return status, [finding["verdict"] for finding in json.loads(out)["documents"][0]["findings"]], error

    return run


@pytest.mark.parametrize("name", UNCHECKED)
def test_the_numbers_are_unchecked_and_the_rest_is_checked(check, name):
    status, verdicts, error = check(name, f"{POINTS}{UNCHECKED[name]}\n\n$S_W = [13.2, -2.2; -2.2, 26.4]$")
    assert (status, error, verdicts[-4:]) == (0, "", ["exact"] * 4)
    assert set(verdicts[20:-4]) == {"unchecked"}


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusal_names_the_file_and_the_cause(check, name):
    content, cause = REFUSED[name]
    status, verdicts, error = check(name, content)
    assert (status, verdicts) == (2, [])
    assert name in error
    assert cause in error


@pytest.mark.parametrize("limit", ["DOCUMENT_BYTES", "DOCUMENT_TEXT", "DOCUMENT_NUMBERS"])
@pytest.mark.parametrize("name", ["long.md", "long.ipynb"])
def test_a_document_that_is_too_large(check, monkeypatch, name, limit):
    monkeypatch.setattr(limits, limit, 500)
    status, _, error = check(name, notebook(*[text_cell("1 2 3 " * 20)] * 10))
    assert status == 2
    assert "larger than" in error or "more than 500" in error


def test_images_and_scripts_do_not_count_as_text(check, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_TEXT", 500)
    text, image = f"{POINTS}S_W = [13.2 -2.2; -2.2 26.4]\n\n", "iVB0" * 500
    assert check("a.md", f"{text}![](data:image/png;base64,{image})")[0] == 0
    assert check("a.html", f"{text}<script>{image}</script>")[0] == 0
    assert check("a.ipynb", notebook(text_cell(text), output_cell({"image/png": image})))[0] == 0


def test_elements_that_html_closes_by_itself_are_not_nested(check):
    assert check("old.html", POINTS + "<p><font>a" * 200 + "<dl>" + "<dt>a<dd><b>b" * 200)[1] == ["data"] * 20
