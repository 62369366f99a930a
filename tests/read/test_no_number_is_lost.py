"""Each visible number is found once, at its place in the file as stored, and no hidden one is found.

Every number that is planted is unlike any other, so a plain search of the file says where it is.
"""

import json
import random
import re
from itertools import count

import pytest
from reading import SUFFIXES, notebook, numbers, output_cell, read, said, text_cell

# `@` is a visible number, and `¿` a hidden one.
PROSE = ["é 😀 @, or @.", "(@, @) and [@ @; @ @]", "x@ and @x@", "if (a) then @\n}", "import duties of @", "J = @^?"]
FORMULAS = [
    r"$J = \frac{@}{@} = @$",
    r"$$\begin{aligned} w &= \binom{@}{@} \\ &= \text{about @ or @} \end{aligned}$$",
    r"$\underbrace{@ + @}_{@} e^{-@} \chi^2_{@} x^@$",
    r"$\unknown{@}[@ \right) \frac{@} ^ @ x_{ @$",
    r"\(\begin{bmatrix} @ & \\ \text{ @ \end{array} @\)",
    r"$$\begin{array}{c|c} a & b \\ \hline @ & @ \\ @ \end{array}$$",
    "$" + "(" * 70 + "@ + @" + ")" * 70 + "$",
    "$" + "/".join("@" * 70) + "$",
]
MARKDOWN = [
    *PROSE,
    *FORMULAS,
    "## Accuracy of @",
    "| w = (@, @) | b |\n| - | - |\n| @ | $|@|$ |",
    "> - **@** and *@*\n>   1. `@`",
    "[about @](https://example.org/¿) ![](plot-¿.png)",
    "[^1]: It is @\n\n[link]: https://example.org/¿",
    "Hidden <!-- $ ¿ --> and $@$ {/* ¿ */}\n\n<!--\n¿\n\n¿\n-->",
    "If a <b and @> c, &amp; <img width=¿> &#233; @",
    "<div>$a<b$ and @</div>",
    "::: {.note width=¿}\n@\n:::",
    "```python\nprint(f(¿))  # @\n```\n\n```\n[[@ @]\n [@ @]]\n```",
    "print(w)\n[@ @]",
]
PIECES = {
    ".md": MARKDOWN,
    ".ipynb": MARKDOWN,
    ".tex": [
        *PROSE,
        *FORMULAS,
        r"\section{Accuracy of @}\label{s:¿}",
        "@, \\% @ % ¿\n\\iffalse ¿ \\fi",
        r"\url{a%20b} @ \verb|%| @",
        r"\noindent$J = @$\hspace{¿cm}\textcolor{red}{@}\\[¿em]",
        r"\begin{theorem}[J is @] @ \end{theorem}",
        r"\newcommand{\twice}[1]{2 #1}$\twice{@}$",
        r"\begin{tabular}{p{¿cm}l} $w = @$ & b \\ \multicolumn{2}{c}{@} \\ @ & @ \end{tabular}",
        "\\begin{verbatim}@ @\n@ @\n\\end{verbatim}",
    ],
    ".html": [
        *(f"<p>{piece}</p>" for piece in PROSE + FORMULAS),
        "<h2>Accuracy of @</h2>",
        '<p title="a > ¿">&eacute;&#x1F600; &# @ &lt; @ <!-- ¿ --> < @ <![ @',
        "<script>¿</script><style>¿</style> @",
        "<table><caption>@</caption><tr><th>w = @<th>b<tr><td><p>@</p><p>@</p><td>@</table>",
        "<table>@<td>@</td></table>",
        "<math><mfrac><mn>@</mn><mn>@</mn></mfrac></math>",
        '<span class="katex"><span class="katex-mathml"><math><semantics><mn>¿</mn>'
        '<annotation encoding="application/x-tex">@</annotation></semantics></math></span>'
        '<span class="katex-html"><span><span>¿</span></span></span></span> @',
        '<span class="katex"><span class="katex-html"><span>@</span><span>@</span></span></span>',
    ],
    ".txt": [*PROSE, *FORMULAS, "      a  b\nA  @  @\nB  @  @", "S = (@ @)\n    (@ @)", "scores: @ @ @", "print(w)\n@"],
}
SAVINGS = {
    "plainly": lambda source: source,
    "on Windows": lambda source: "\ufeff" + source.replace("\n", "\r\n"),
    "with returns": lambda source: source.replace("\n", "\r"),
}


def planted(template):
    """Visible numbers start with 7, and hidden ones with 8."""
    serial = count(1000)
    return re.sub("[@¿]", lambda mark: f"{7 if mark[0] == '@' else 8}00.{next(serial)}", template)


def searched(source):
    lines = re.split("\r\n|\r|\n", source.removeprefix("\ufeff"))
    return [
        (match[0], (number, match.start() + 1))
        for number, line in enumerate(lines, 1)
        for match in re.finditer(r"700\.[0-9]{4}", line)
    ]


def located(source, suffix):
    """With the place of the first digit, since a number starts at its sign."""
    document = read(source, suffix)
    printed = sorted((n for item in document.items for n in item.numbers if "00." in n.text), key=lambda n: n.start)
    digits = [(n.text.lstrip("-"), n.start + n.text.startswith("-")) for n in printed]
    return [(text, document.place(start)) for text, start in digits]


def saved(template, suffix):
    return notebook(text_cell(planted(template))) if suffix == ".ipynb" else planted(template)


@pytest.mark.parametrize(("suffix", "piece"), [(suffix, piece) for suffix in SUFFIXES for piece in PIECES[suffix]])
def test_each_piece(suffix, piece):
    source = saved(piece, suffix)
    assert located(source, suffix) == searched(source) != []


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_pieces_in_any_order(suffix, saving):
    pieces = random.Random(saving).sample(PIECES[suffix], len(PIECES[suffix]))
    clean = saved("\n\n".join(pieces), suffix)
    source = SAVINGS[saving](clean)
    assert located(source, suffix) == searched(source)
    assert said(source, suffix) == said(clean, suffix)


@pytest.mark.parametrize("suffix", [".Rmd", ".qmd", ".mdx"])
def test_the_dialects_of_markdown(suffix):
    source = planted("---\nwidth: ¿\n---\nimport X from './¿'\n\n```{r, fig.width=¿}\nf(¿)\n## [1] @\n```\n`r f(¿)` @")
    assert located(source, suffix) == searched(source)


@pytest.mark.parametrize(
    "forms",
    [
        {"text/plain": ["é\t😀 @\r\n", '"@"\n']},
        {"text/plain": "¿", "text/latex": r"$\displaystyle @$"},
        {"text/plain": "   a\n0  @", "text/html": "<td>¿</td>"},
        {"text/plain": "<Styler at ¿>", "text/html": "<td>@</td>"},
        {"text/plain": "<Figure size ¿>", "image/png": "¿"},
    ],
)
def test_one_form_of_a_stored_output_is_read(forms):
    source = planted(json.dumps({"cells": [output_cell(forms)]}).replace(r"\u00bf", "¿"))
    assert located(source, ".ipynb") == searched(source)


def test_a_number_starts_at_the_entity_or_escape_of_its_sign():
    for suffix, source in [
        (".html", "so &minus;2.5"),
        (".md", "so &#8722;2.5"),
        (".ipynb", notebook(text_cell("−2.5"))),
    ]:
        [number] = numbers(source, suffix)
        assert number.value == -number.step * 25
        assert source[number.start : number.end] in ("&minus;2.5", "&#8722;2.5", r"\u22122.5")


def test_numbers_that_only_name_something_are_left_out():
    assert numbers("## 2.1 Step 3\n\n1. Class 2 has $x_1^2$ and LD1 on 2024-05-01, in version 1.9.1, 2nd edition") == []


def test_the_colours_of_a_terminal_are_not_numbers():
    coloured = "\x1b[1;31mJ\x1b[0m = 3"
    assert said(coloured, ".txt") == said(notebook(output_cell({"text/plain": coloured})), ".ipynb") == ["J = 3"]


def test_a_wrapped_line_is_not_an_item_of_a_list():
    assert said("the point (3,\n4) is") == said("the point (3,\n4) is", ".txt") != []
    assert len(numbers("the point (3,\n4) is")) == 2
