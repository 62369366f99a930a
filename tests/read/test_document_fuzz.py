"""Token soup and damaged documents give findings or a refusal, and never another exception."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from reading import POINTS, SUFFIXES, notebook, numbers, text_cell

from exact_lda.cli import main
from exact_lda.errors import InputError
from exact_lda.read.grammar import parse_expression

POST = (Path(__file__).parents[2] / "examples" / "post.md").read_text(encoding="utf-8")
MATHEMATICS = r"""$ $$ \( \) \[ \] ( ) [ ] { } ^ _ ^{ _{ = + - * / , ; : & \\ | || \frac \sqrt \bar \text{ \binom
    \begin{bmatrix} \end{bmatrix} \begin{array}{cc} \end{array} \hline \begin{aligned} \end{aligned} \left( \right)
    \{ \underbrace \cdot \quad \times10^ x S_W w J mu_1 det inv mean1 the ' " ² ₁ ½ × − ± 😀 é ٣ 0 3 12 . ! T \ """
MARKUP = {
    ".md": "# ** * ` ``` > --- <b> </b> <div> <sup> &minus; ]( ![ [^ <!-- --> ::: |a|b|\n|-|-|\n| X=c( rep(",
    ".tex": r"\section{ \begin{tabular}{l} \end{tabular} \begin{verbatim} \end{verbatim} \item \% % \def\a#1{#1} \a ~",
    ".html": "<p> <b> </b> <table> <tr> <td> <pre> <h2> <sub> <br> &amp; &# < > <!-- <![ <math> <mfrac> <mover> <mn>",
    ".txt": "## >>> [1] [1,] [,1] array( ⎡ ⎤ \n( \n[ )\n ]\n",
}
MARKUP[".ipynb"] = MARKUP[".md"]
TOKENS = [*MATHEMATICS.split(), *[" ", "\n"] * 8, "\n\n", "\r\n", "\t"]


def soup(generator, tokens):
    return "".join(generator.choices(tokens, k=generator.randrange(1, 40)))


def damaged(generator, source, tokens):
    parts = re.findall(r"\\?\w+|.", source, re.S)
    for _ in range(generator.randrange(1, 12)):
        at = generator.randrange(len(parts))
        parts[at : at + generator.randrange(4)] = generator.choices(tokens + parts, k=generator.randrange(3))
    return "".join(parts)


def test_soup_as_an_expression():
    generator = random.Random(0)
    for _ in range(1_000):
        with suppress(InputError):
            parse_expression(soup(generator, TOKENS), {"det", "inv"})


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_soup_as_a_document(suffix):
    generator = random.Random(suffix)
    for _ in range(500):
        source = soup(generator, TOKENS + MARKUP[suffix].split(" ") * 3)
        source = notebook(text_cell(source)) if suffix == ".ipynb" else source
        with suppress(InputError):
            assert all(0 <= number.start < number.end <= len(source) for number in numbers(source, suffix)), source


@pytest.mark.parametrize("suffix", [".html", ".tex", ".txt"])
def test_no_decimal_is_lost_in_a_soup_of_mathematics(suffix):
    generator = random.Random(suffix)
    for _ in range(500):
        source = "".join(f"{soup(generator, TOKENS)[:40]} ~ 700.{1000 + serial} " for serial in range(3))
        spans = [(number.start, number.end) for number in numbers(source, suffix)]
        for match in re.finditer(r"700\.[0-9]{4}", source):
            assert sum(start <= match.start() and match.end() <= end for start, end in spans) == 1, source


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_document_through_the_whole_check(suffix, tmp_path, capsys):
    generator, path = random.Random(suffix), tmp_path / f"damaged{suffix}"
    tokens = TOKENS + MARKUP[suffix].split(" ")
    for round in range(8):
        source = damaged(generator, POST, tokens) if round % 4 == 0 else POINTS + soup(generator, tokens)
        if suffix == ".ipynb":
            source = (
                damaged(generator, notebook(text_cell(source)), tokens) if round % 2 else notebook(text_cell(source))
            )
        path.write_text(source, encoding="utf-8")
        assert main(["check", str(path)]) in (0, 1, 2)
        assert "too deeply" not in capsys.readouterr().err
