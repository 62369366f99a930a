"""Each spelling of a number, a vector, a matrix or a name gives the right value at the right place."""

from fractions import Fraction

import pytest
from reading import numbers, read, said

from exact_lda.read.literal import as_literal
from exact_lda.read.statements import Table

NUMBERS = [
    # What stands before it, the number, what stands after it, its value and its last decimal place.
    ("", "3.131370", "", "3.13137", 6),
    ("", "−0.44", "", "-0.44", 2),
    ("", "+0.5", "", "0.5", 1),
    ("", ".5", "", "0.5", 1),
    ("", "12", ".", "12", 0),
    ("", "2.09e+01", "", "20.9", 1),
    ("", "3,490,125", "", "3490125", 0),
    ("", "86.5%", "", "0.865", 3),
    ("", "344/781", "", "344/781", None),
    ("", "3.1313…", "", "3.1313", 4),
    ("", "2.5 x 10^-3", "", "0.0025", 4),
    ("", "¾", "", "3/4", None),
    ("**", "4.17", "**", "4.17", 2),
    ("$", r"\frac{344}{781}", "$", "344/781", None),
    ("$", r"-\dfrac{11}{5}", "$", "-11/5", None),
    ("$", r"\tfrac12", "$", "1/2", None),
    (r"$\boxed{", "3.13", "}$", "3.13", 2),
    (r"$\mathbf{", "-3.13", "}$", "-3.13", 2),
    (r"$\textbf{", "3.13", "}$", "3.13", 2),
    (r"$\text{about ", "150", " points}$", "150", 0),
    ("$", "0{,}4375", "$", "0.4375", 4),
    ("$", r"3\,490\,125", "$", "3490125", 0),
    ("$", r"86.5\%", "$", "0.865", 3),
    ("$", r"2.1\times10^{-3}", "$", "0.0021", 4),
]
VECTORS = [
    r"$(3,\ -3.6)$",
    r"$[3, -3.6]^T$",
    r"$\left(3,\, -3.6\right)^\top$",
    r"$\binom{3}{-3.6}$",
    r"$(3;\ -3.6)$",
    r"$\langle 3, -3.6 \rangle$",
    r"$\begin{pmatrix} 3 \\ -3.6 \end{pmatrix}$",
    "(3,−3.6)",
    "[3 -3.6]'",
    "<3, -3.6>",
    "\n\n```\narray([ 3. , -3.6])\n```",
]
MATRICES = [
    r"$$\begin{bmatrix} 13.2 & -2.2 \\ -2 & 26.4 \end{bmatrix}$$",
    r"\[\begin{pmatrix} 13.2 & -2.2 \\[2pt] -2 & 26.4 \\ \end{pmatrix}\]",
    r"$$\left(\begin{array}{cc} 13.2 & -2.2 \\ -2 & 26.4 \end{array}\right)$$",
    r"$$\begin{bNiceArray}{rr} 13.2 & -2.2 \\ -2 & 26.4 \end{bNiceArray}$$",
    "[13.2 -2.2; -2 26.4]",
    "[[13.2, -2.2], [-2, 26.4]]",
    "```\nS = [ ...\n  13.2 -2.2;\n  -2 26.4;\n];\n```",
    "```\n[[13.2 -2.2]\n [-2.  26.4]]\n```",
    "```\nS = | 13.2 -2.2 |\n    |   -2 26.4 |\n```",
    "```\n    ⎡13.2 -2.2⎤\nS = ⎣  -2 26.4⎦\n```",
]
TABLES = [
    (".md", "```\n##      [,1] [,2]\n## [1,] 13.2 -2.2\n## [2,]   -2 26.4\n```"),
    (".txt", "point     dx    dy²\n(1, 3)  13.2   −2.2\n(2, 5)    −2   26.4"),
    (".txt", "            1      2\nwidth    13.2   -2.2\nheight     -2   26.4"),
    (".txt", "group  a     b\n1      13.2  -2.2\nTotal  -2    26.4"),
    (".md", "```csv\na,b\n13.2,-2.2\n-2,26.4\n```"),
    (".md", '```r\nd <- read.table(text = "\na b\n13.2 -2.2\n-2 26.4\n")\n```'),
    (".md", "```python\nd = read_csv(StringIO('''a,b\n13.2,-2.2\n-2,26.4'''))\n```"),
    (".md", "    ## $one\n    ##     a    b\n    ## a 13.2 -2.2\n    ## b   -2 26.4\n    ## \n    ## $two"),
    (".txt", "S =\n\n   13.2   -2.2\n   -2   26.4\n"),
    (".md", "| a | b |\n| - | - |\n| 13.2 | −2.2 |\n| $-2$ | **26.4** |"),
    (".md", r"$$\begin{array}{c|c} a & b \\ \hline 13.2 & -2.2 \\ -2 & 26.4 \end{array}$$"),
    (".tex", r"\begin{tabular}{rr} a & b \\ \midrule 13.2 & $-2.2$ \\ -2 & \textbf{26.4} \end{tabular}"),
    (".html", "<table><tr><th>a<th>b<tr><td><p>13.2<td>&minus;2.2<tr><td>-2<td><b>26.4</b></table>"),
]
NAMES = {
    r"\mathbf S_W": "S_W",
    r"S_{\text{pooled}}": "S_pooled",
    r"\hat\Sigma": "hat Sigma",
    r"S_{1,12}": "S_1,12",
    r"\boldsymbol\mu_1": "mu_1",
    r"\bar x_1": "bar x_1",
    "w^*": "w*",
}
STATEMENTS = {
    "xbar_0 - xbar_1 = [-3; 1]": ["sum(xbar_0, minus(xbar_1)) = [-3; 1]"],
    "S_W^-1 S_b = [1 2; 3 4]": ["product(power(S_W, minus(1)), S_b) = [1 2; 3 4]"],
    "w = inv(Sw) gap = (1, 2)": ["w = product(inv(Sw), gap) = [1 2]"],
    "a = 1 b = 2": ["a = 1", "b = 2"],
    "class B S = 4": ["S = 4"],
    "μ₁ = (3, 4)": ["mu_1 = [3 4]"],
    "det(Sw) = (7 x 8) - (2 x 3) = 50": ["det(Sw) = sum(product(7, 8), minus(product(2, 3))) = 50"],
    "y = 2 width - 3 height": ["y = sum(product(2, width), minus(product(3, height)))"],
    "z = 2 × Tarsus + 3 × Antenna": ["z = sum(product(2, Tarsus), product(3, Antenna))"],
    "D = -1 + 2(aptitude) + 3(age)": ["D = sum(-1, product(2, aptitude), product(3, age))"],
    "lambda^2 - 21 lambda = 0": ["sum(power(lambda, 2), minus(product(21, lambda))) = 0"],
    "Wilks' lambda = 1/4": ["lambda = 1/4"],
    "`15 - 3**2 + 2 ** 3 = 14`": ["sum(15, minus(power(3, 2)), power(2, 3)) = 14"],
    r"$a \stackrel{!}{=} 2 \overset{\text{def}}{=} b$": ["a = 2 = b"],
    "the sum of dx² is 4": ["4"],
    "Valen $1$ y $-2$": ["1", "-2"],
    "Sw = CA + CB = 4": ["Sw = sum(CA, CB) = 4"],
    "LD1 -2": ["-2"],
    "They project to 4 and −2, which": ["4", "-2"],
    "2^3^2 = 512": ["power(2, power(3, 2)) = 512"],
    "$x_1 + 5x_2$": ["sum(x_1, product(5, x_2))"],
    r"$\frac{1}{5}\begin{bmatrix} 4+1 & 2 \end{bmatrix}$": ["product(1/5, [sum(4, 1) 2])"],
    "$$J = 3$$\n$$= 4$$": ["J = 3 = 4"],
    # What was only partly read never passes for the whole.
    "total - within = 3": ["unread(within) = 3"],
    "a ⊗ b = 3": ["unread(b) = 3"],
    "(2 + 3!) = 8": ["sum(2, 3)", "= 8"],
    "determinant (2 x 2) = 55": ["unread(product(2, 2)) = 55"],
}


def values(printed):
    return [Fraction(str(number.value)) for number in printed]


@pytest.mark.parametrize(("before", "text", "after", "value", "places"), NUMBERS)
def test_a_number(before, text, after, value, places):
    source = f"So it is {before}{text}{after} here."
    [number] = numbers(source)
    assert (number.text, values([number]), number.places) == (text, [Fraction(value)], places)
    assert (number.start, source[number.start : number.end]) == (source.index(text), text)


def test_decimal_commas_are_told_from_the_commas_of_a_list():
    assert said("w = (0,44; 0,19), J = 3,13 y x = (4, 1)") == ["w = [11/25; 19/100]", "J = 313/100", "x = [4 1]"]


def test_a_decimal_comma_in_latex_prose():
    assert said("about 0{,}4375", ".tex") == ["7/16"]


def test_digits_of_another_script():
    assert said("J = ３．５") == ["J = 7/2"]


@pytest.mark.parametrize("source", VECTORS)
def test_a_vector(source):
    literal = as_literal(read(source).items[0].links[-1])
    assert (literal.shape, values(literal.numbers)) == ((2, 1), [3, Fraction("-3.6")])
    assert [source[number.start : number.end] for number in literal.numbers] == [n.text for n in literal.numbers]


@pytest.mark.parametrize("source", MATRICES)
def test_a_matrix(source):
    [statement] = read(source).items
    literal = as_literal(statement.links[-1])
    assert (literal.shape, values(literal.numbers)) == ((2, 2), list(map(Fraction, ("13.2", "-2.2", "-2", "26.4"))))
    assert [source[number.start : number.end] for number in literal.numbers] == [n.text for n in literal.numbers]


@pytest.mark.parametrize(("suffix", "source"), TABLES)
def test_a_table(suffix, source):
    [table] = [item for item in read(source, suffix).items if isinstance(item, Table)]
    rows = [values(n for cell in row[-2:] for s in cell.statements for n in s.numbers) for row in table.rows]
    assert rows == [[Fraction("13.2"), Fraction("-2.2")], [-2, Fraction("26.4")]]


@pytest.mark.parametrize("tex", NAMES)
def test_a_name(tex):
    assert said(f"${tex} = 2$") == [f"{NAMES[tex]} = 2"]


@pytest.mark.parametrize("source", STATEMENTS)
def test_a_statement(source):
    assert said(source) == STATEMENTS[source]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "X = np.array([[4, 1], [-2, 3]])"),
        ("r", "X <- matrix(c(4, -2, 1, 3), nrow = 2)"),
        ("r", "X <- rbind(c(4, 1), c(-2, 3))"),
        ("matlab", "X = [4 -2; 1 3]';"),
        ("matlab", "X = [4 ...\n 1; -2 3];"),
        ("", ">> X = [4 1;\n        -2 3];\n>> size(X);"),
    ],
)
def test_an_array_in_code(language, code):
    assert said(f"```{language}\n{code}\n```") == ["X = [4 1; -2 3]"]


def test_a_cell_that_spans_rows_keeps_the_columns_in_line():
    [table] = read("<table><tr><th>a<th>b<th>c<tr><td rowspan=2>A<td rowspan=2>1<td>2<tr><td>3</table>", ".html").items
    assert [[cell.text for cell in row] for row in table.rows] == [["A", "1", "2"], ["A", "", "3"]]


def test_code_is_not_run(tmp_path):
    assert said(f"```python\nX = [open({str(tmp_path / 'ran')!r}, 'w')]\n```") == []
    assert list(tmp_path.iterdir()) == []
