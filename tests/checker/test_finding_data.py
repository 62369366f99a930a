"""One data set, as different authors list it. Each layout must give the same verdicts on the same results."""

import pytest

import exact_lda

RESULTS = """
The means are $m_1 = (2.33, 3.67)$ and $m_2 = (6.5, 2.25)$.

$$S_W = \\begin{bmatrix} 9.67 & 2.83 \\\\ 2.83 & 9.42 \\end{bmatrix}$$

$$J = 2.6064$$
"""
LAYOUTS = {
    "tuples": "Class 1: (1, 3), (2, 3), (4, 5)\n\nClass 2: (5, 1), (6, 4), (7, 3), (8, 1)",
    "sets": r"Two classes $\omega_1$ and $\omega_2$: $D_1 = \{(1, 3), (2, 3), (4, 5)\}$, "
    r"$D_2 = \{(5, 1), (6, 4), (7, 3), (8, 1)\}$",
    "columns": r"$X_1 = \begin{bmatrix} 1 & 2 & 4 \\ 3 & 3 & 5 \end{bmatrix}$, "
    r"$X_2 = \begin{bmatrix} 5 & 6 & 7 & 8 \\ 1 & 4 & 3 & 1 \end{bmatrix}$",
    "label column": "| x | y | kind |\n|-|-|-|\n| 1 | 3 | a |\n| 5 | 1 | b |\n| 2 | 3 | a |\n| 4 | 5 | a |\n"
    "| 6 | 4 | b |\n| 7 | 3 | b |\n| 8 | 1 | b |",
    "across": "| x | 1 | 2 | 4 | 5 | 6 | 7 | 8 |\n|-|-|-|-|-|-|-|-|\n| y | 3 | 3 | 5 | 1 | 4 | 3 | 1 |\n"
    "| class | 1 | 1 | 1 | 2 | 2 | 2 | 2 |",
    "side by side": "| Group A | | Group B | |\n|-|-|-|-|\n| 1 | 3 | 5 | 1 |\n| 2 | 3 | 6 | 4 |\n| 4 | 5 | 7 | 3 |\n"
    "| | | 8 | 1 |",
    "numpy": "```python\nX = np.array([[1, 3], [2, 3], [4, 5], [5, 1], [6, 4], [7, 3], [8, 1]])\n"
    "y = np.array([1, 1, 1, 2, 2, 2, 2])\n```",
    "records": '```python\nrows = [("a", 1, 3), ("b", 5, 1), ("a", 2, 3), ("a", 4, 5), ("b", 6, 4), ("b", 7, 3), '
    '("b", 8, 1)]\n```',
    "r": '```r\nd <- data.frame(g = rep(c("a", "b"), c(3, 4)),\n  x = c(1, 2, 4, 5, 6, 7, 8),\n'
    "  y = c(3, 3, 5, 1, 4, 3, 1))\n```",
    "csv": "```csv\nx,y,kind\n1,3,a\n2,3,a\n4,5,a\n5,1,b\n6,4,b\n7,3,b\n8,1,b\n```",
    "no labels": "The first 3 are ripe.\n\n| x | y |\n|-|-|\n| 1 | 3 |\n| 2 | 3 |\n| 4 | 5 |\n| 5 | 1 |\n| 6 | 4 |\n"
    "| 7 | 3 |\n| 8 | 1 |",
    "words": "- ripe\n"
    + "".join(f"  - length = {x}, width = {y}\n" for x, y in [(1, 3), (2, 3), (4, 5)])
    + "- green\n"
    + "".join(f"  - length = {x}, width = {y}\n" for x, y in [(5, 1), (6, 4), (7, 3), (8, 1)]),
    "pairs": r"$\{((1, 3), +1), ((5, 1), -1), ((2, 3), +1), ((6, 4), -1), ((4, 5), +1), ((7, 3), -1), ((8, 1), -1)\}$",
}
SUMMARIES = {
    "symbols": r"$\mu_1 = (1, 2)$, $\mu_2 = (4, 3)$, $\Sigma = \begin{bmatrix} 3 & 1 \\ 1 & 4 \end{bmatrix}$",
    "tables": "| | x | y |\n|-|-|-|\n| north | 1 | 2 |\n| south | 4 | 3 |\n\nPooled covariance:\n\n"
    "| | x | y |\n|-|-|-|\n| x | 3 | |\n| y | 1 | 4 |",
    "normals": r"Class 1: $N(\binom{1}{2}, \begin{pmatrix} 1 & 0 \\ 0 & 3 \end{pmatrix})$" + "\n\n"
    r"Class 2: $N(\binom{4}{3}, \begin{pmatrix} 2 & 1 \\ 1 & 1 \end{pmatrix})$",
}


def check(folder, text):
    (path := folder / "notes.md").write_text(text, encoding="utf-8")
    return exact_lda.check(path)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_points(layout, tmp_path):
    report = check(tmp_path, f"{LAYOUTS[layout]}\n{RESULTS}")
    assert (report.ok, report.judged) == (True, 9)
    report = check(tmp_path, f"{LAYOUTS[layout]}\n{RESULTS.replace('9.42', '9.24')}")
    assert [(f.printed, f.expected) for f in report.findings if f.fails] == [("9.24", "9.42")]


@pytest.mark.parametrize("layout", SUMMARIES)
def test_summaries(layout, tmp_path):
    inverse = r"$S_W^{-1} = \begin{bmatrix} 0.3636 & -0.0909 \\ -0.0909 & 0.2772 \end{bmatrix}$"
    report = check(tmp_path, f"{SUMMARIES[layout]}\n\nThen {inverse}.")
    assert report.judged == 4
    assert [(f.printed, f.expected) for f in report.findings if f.fails] == [("0.2772", "0.2727")]


def test_the_classes_and_features_of_a_named_data_set(tmp_path):
    text = "Two wine cultivars, on two measurements: $m_1 = (13.745, 2.982)$ and $m_3 = (13.154, 0.718)$."
    report = check(tmp_path, text)
    assert report.examples[0][0].endswith("alcohol, flavanoids")
    assert [(f.printed, f.expected) for f in report.findings if f.fails] == [("0.718", "0.781")]


def test_numbers_that_only_look_like_data_fail_nothing(tmp_path):
    text = "Our shops are at (1, 2), (3, 5) and (4, 4).\n\n| week | sales |\n|-|-|\n| 1 | 12.5 |\n| 2 | 14.5 |\n"
    report = check(tmp_path, text + "\nThe mean is 13.5, and $J = 2.5$.")
    assert (report.fails, report.examples) == (False, ())
