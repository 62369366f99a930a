"""What a report prints is true. Its TeX is read back and recomputed by SymPy, which took no part in writing it."""

import re
from collections.abc import Iterator
from itertools import pairwise

import pytest
import sympy
from report_cases import CASES, THREE, UNEQUAL, random_sample, sample
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, rationalize, standard_transformations

from exact_lda.exact.digits import decimal
from exact_lda.exact.real import Rational, sqrt
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.report.blocks import Display, Table
from exact_lda.report.formulas import inline
from exact_lda.report.numerals import Numerals
from exact_lda.report.options import Options
from exact_lda.report.solution import report_of, report_text

SPELLINGS = [
    (r"\\\\", "], ["),
    (r"&", ","),
    (r"\\det \\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", r"det(Matrix([[\1]]))"),
    (r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", r"(Matrix([[\1]]))"),
    (r"\\sqrt\{(\d+)\}", r"(sqrt(\1))"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"10\^\{(-?\d+)\}", r"10**(\1)"),
    (r"\\cdot|\\times", "*"),
    (r"\\div", "/"),
    (r"\\left|\\right", ""),
]


def value_of(tex: str, names: dict) -> sympy.Matrix | None:
    """None for a link that has a symbol in it, other than `names`."""
    for pattern, replacement in SPELLINGS:
        tex = re.sub(pattern, replacement, tex)
    if set(re.findall(r"[A-Za-z]\w*", tex)) - {"Matrix", "det", "sqrt", *names}:
        return None
    value = parse_expr(tex, names, (*standard_transformations, rationalize, implicit_multiplication))
    return value if isinstance(value, sympy.MatrixBase) else sympy.Matrix([value])


def blocks_of(model: Model, kind: type, **options) -> list:
    return [b for step in report_of(model, Options(**options)).steps for b in step.blocks if isinstance(b, kind)]


def chains_of(model: Model, **options) -> Iterator[list[str]]:
    """Links, with the relations between them."""
    for display in blocks_of(model, Display, **options):
        text = "".join(f"\n{left} {right}" if left else f" {right}" for left, right in display.lines)
        yield from (re.split(r" (=|\\approx) ", line) for line in text.strip().split("\n"))


def confirmed_links(model: Model, **options) -> int:
    is_solved = model.C == 2 and model.status in ("regular", "singular") and model.convention.within == "raw"
    unknowns = {f"u_{j + 1}": sympy.Rational(str(x)) for j, x in enumerate(model.u)} if is_solved else {}
    count = 0
    for chain in chains_of(model, **options):
        values = [value_of(link, unknowns) for link in chain[::2]] if "u" not in chain or unknowns else []
        for (left, right), relation in zip(pairwise(values), chain[1::2], strict=False):
            if left is not None and right is not None:
                error = max(map(abs, (left - right).expand()))
                assert error == 0 if relation == "=" else 0 < error <= sympy.Rational(1, 20_000), chain
                count += 1
    return count


@pytest.mark.parametrize("name", [name for name in CASES if name not in ("huge", "tiny")])
@pytest.mark.parametrize("fractions", [False, True])
def test_neighbouring_links_agree(name, fractions):
    confirmed_links(CASES[name], fractions=fractions)


@pytest.mark.parametrize("seed", range(12))
def test_the_links_of_random_problems_agree(seed):
    model = Model(random_sample(seed, [3, 4, 6][: 2 + seed % 2], 1 + seed % 3))
    assert confirmed_links(model) >= 10


def test_a_false_link_is_noticed(monkeypatch):
    monkeypatch.setattr(Numerals, "sum", lambda self, terms: " + ".join(self.cells(terms)[1:]))
    with pytest.raises(AssertionError):
        confirmed_links(CASES["unequal"])


@pytest.mark.parametrize("name", ["ten-points", "unequal", "three", "four-features"])
def test_a_sum_row_adds_up_its_columns(name):
    tables = [table for table in blocks_of(CASES[name], Table) if table.total]
    assert len(tables) == CASES[name].C
    for table in tables:
        for *cells, total in list(zip(*table.rows, table.total, strict=True))[2:]:
            assert sum(value_of(cell.strip("$"), {})[0] for cell in cells) == value_of(total.strip("$"), {})[0]


def test_only_an_exact_value_follows_an_equals_sign():
    write = Numerals(4, fractions=False)
    assert inline("a", *write.result(Rational(66, 5))) == "$a = 13.2$"
    assert inline("a", *write.result(Rational(1, 3))) == r"$a = \frac{1}{3} \approx 0.3333$"
    assert inline("a", *write.result(sqrt(Rational(2)))) == r"$a = \sqrt{2} \approx 1.4142$"
    assert inline("a", *write.result(1 + Rational(1, 10**20))) == r"$a \approx 1.0000$"
    assert inline("a", *write.result(Rational(10**30 + 1))) == r"$a \approx 1.0000 \times 10^{30}$"
    assert inline("a", write.rounded(Rational(-1, 1300))) == r"$a \approx -0.00077$"
    assert inline("a", f"2 {write.rounded(Rational(1, 3))}", "b") == "$a = b$"


def test_the_ten_points():
    text = report_text(CASES["ten-points"], "md", Options(digits=6))
    for expected in [
        r"| A1 | $(1, -2.6)$ | $1$ | $-2.6$ | $6.76$ |",
        r"| Sum |  | $4$ | $-2$ | $13.2$ |",
        r"\det \begin{bmatrix} 1 & -2.6 \\ -1 & 0.4 \end{bmatrix} = -2.2",
        r"\frac{1}{\sqrt{139945}}\begin{bmatrix} 344 \\ 147 \end{bmatrix}",
        r"= \frac{12228}{3905} \approx 3.131370",
        r"| Mean gap $g$ | $(5.4, 4)$ | $30.6$ | $75.76$ | $45.16$ | $712.272$ |",
        "Every training point is assigned to its own class.",
    ]:
        assert expected in text
    assert r"\frac{66}{5}" in report_text(CASES["ten-points"], "md", Options(fractions=True))


@pytest.mark.parametrize("convention", ["over-nc", "over-nc-1", "pooled"])
@pytest.mark.parametrize("rows", [UNEQUAL, THREE])
def test_a_convention_gives_the_books_numbers(convention, rows):
    model = Model.of(sample(rows), convention=convention)
    book, write, ends = Evaluator(model), Numerals(4, False), {chain[0]: chain[2:] for chain in chains_of(model)}
    assert write.matrix(book.matrix("within")) in ends["S_W"]
    assert decimal(book.value("roots[1]"), 4) in ends[r"\lambda" if model.C == 2 else r"\lambda_1"]
    if model.C == 2:
        assert write.matrix(book.matrix("weights")) in ends["u"]
    if convention != "pooled":
        assert write.matrix(book.matrix("class_matrix(A)")) in ends[r"\Sigma_A"]
