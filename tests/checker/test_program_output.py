"""What other programs print is recognised, and a changed digit in it is not passed."""

import json
import re

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

import exact_lda

X = [[1, 2, 0], [2, 1, 1], [3, 3, 2], [4, 5, 1], [6, 4, 0], [5, 7, 2], [5, 4, 1]]
X += [[2, 6, 3], [3, 8, 5], [1, 7, 4], [4, 6, 2], [0, 8, 6]]
Y = [1] * 3 + [2] * 4 + [3] * 5
LISTED = "".join(
    f"Class {c}: {' '.join(str(tuple(x)) for x, y in zip(X, Y, strict=True) if y == c)}\n" for c in (1, 2, 3)
)


def notebook(path, solver, expression, spoil=str):
    names = {
        "lda": LinearDiscriminantAnalysis(solver=solver).fit(X, Y),
        "X": X,
        "y": Y,
        "confusion_matrix": confusion_matrix,
    }
    setup = f"X = np.array({X})\ny = np.array({Y})\nlda = LinearDiscriminantAnalysis(solver='{solver}').fit(X, y)"
    output = {"output_type": "stream", "name": "stdout", "text": spoil(str(np.asarray(eval(expression, names))))}
    cells = [(setup, []), (f"print({expression})", [output])]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source, outputs in cells]
    path.write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1))
    return exact_lda.check(path)


@pytest.mark.parametrize(
    ("solver", "expression", "named"),
    [
        ("svd", "lda.scalings_", "sklearn (1.9.1 on)"),
        ("svd", "lda.coef_", "that of sklearn"),
        ("svd", "lda.intercept_", "that of sklearn"),
        ("eigen", "lda.coef_", "that of sklearn-eigen"),
        ("eigen", "lda.intercept_", "that of sklearn-eigen"),
        ("svd", "lda.transform(X)", "sklearn (1.9.1 on)"),
        ("svd", "lda.predict_proba([[3, 5, 2]])", "that of sklearn"),
        ("svd", "lda.explained_variance_ratio_", ""),
        ("svd", "lda.priors_", ""),
    ],
)
def test_scikit_learn(solver, expression, named, tmp_path):
    def spoil(text):
        at = re.search(r"\.[0-9]", text).end() - 1
        return f"{text[:at]}{(int(text[at]) + 4) % 10}{text[at + 1 :]}"

    report = notebook(tmp_path / "a.ipynb", solver, expression)
    assert (report.ok, report.counts["unchecked"]) == (True, 0)
    assert named in report.examples[0][1]
    assert sum(finding.fails for finding in notebook(tmp_path / "a.ipynb", solver, expression, spoil).findings) == 1


def test_a_confusion_matrix(tmp_path):
    expression = "confusion_matrix(y, lda.predict(X))"
    assert notebook(tmp_path / "a.ipynb", "svd", expression).judged == 9
    assert notebook(tmp_path / "a.ipynb", "svd", expression, lambda text: text.replace("3", "8", 1)).fails


MASS = """
Coefficients of linear discriminants:
          LD1
x1  0.2172341
x2  1.1790940
x3 -0.4753357

Proportion of trace:
   LD1    LD2
0.7043 0.2957
"""
SPSS = """
Eigenvalues

| Function | Eigenvalue | % of Variance | Cumulative % | Canonical Correlation |
| --- | --- | --- | --- | --- |
| 1 | 4.739 | 70.4 | 70.4 | .909 |
| 2 | 1.990 | 29.6 | 100.0 | .816 |

Canonical Discriminant Function Coefficients

| | Function 1 |
| --- | --- |
| x1 | .217 |
| x2 | 1.179 |
| x3 | -.475 |
"""


@pytest.mark.parametrize(("text", "count"), [(f"```\n{MASS}```", 5), (SPSS, 11)], ids=["mass", "spss"])
def test_r_and_spss(text, count, tmp_path):
    (path := tmp_path / "a.md").write_text(f"{LISTED}\n{text}")
    report = exact_lda.check(path)
    assert (report.ok, report.judged) == (True, count)
    assert "mass, spss" in report.examples[0][1]
