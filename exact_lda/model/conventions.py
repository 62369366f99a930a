"""A convention is one small record. The names that depend on it are defined here, in the quantity language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from exact_lda.errors import InputError


class Choice(NamedTuple):
    formula: str
    """`Σ{…}` is a sum over the classes, with `@` for the class."""
    words: str


CLASS_MATRIX = {
    "raw": Choice("S(@)", "raw class scatter"),
    "over-nc": Choice("S(@) / n(@)", "scatter divided by n_c"),
    "over-nc-1": Choice("S(@) / (n(@) - 1)", "scatter divided by n_c - 1"),
}
WITHIN = {
    "raw": Choice("S_W", "raw scatter"),
    "pooled": Choice("S_W / (n - C)", "scatter pooled over n - C"),
    "over-nc": Choice("Σ{S(@) / n(@)}", "scatter divided by n_c"),
    "over-nc-1": Choice("Σ{S(@) / (n(@) - 1)}", "scatter divided by n_c - 1"),
    "over-n": Choice("S_W / n", "scatter pooled over n"),
    "mean-over-nc-1": Choice("Σ{S(@) / (n(@) - 1)} / C", "the mean of the covariances over n_c - 1"),
    "mean-over-nc": Choice("Σ{S(@) / n(@)} / C", "the mean of the covariances over n_c"),
    "over-n-1": Choice("S_W / (n - 1)", "scatter pooled over n - 1"),
    "mean": Choice("S_W / C", "the mean of the class matrices"),
    "by-priors": Choice("Σ{prior(@) S(@) / n(@)}", "covariances over n_c, weighted by the priors"),
}
BETWEEN = {
    "weighted": Choice("S_between", "between is weighted by class size"),
    "gap": Choice("g g^T", "between is g g^T"),
    "over-c-1": Choice("S_between / (C - 1)", "between is weighted, over C - 1"),
    "over-n": Choice("S_between / n", "between is weighted, over n"),
    "unweighted": Choice("Σ{outer(mean(@) - mu)}", "between is unweighted, about the grand mean"),
    "about-means": Choice("Σ{outer(mean(@) - Σ{mean(@)} / C)}", "between is unweighted, about the mean of means"),
    "mean-about-means": Choice("Σ{outer(mean(@) - Σ{mean(@)} / C)} / C", "between is the means' covariance over C"),
    "remainder": Choice("S_total / n - within", "between is the total covariance less the within"),
}
GAP = {
    "second-first": Choice("g", "gap is second minus first"),
    "first-second": Choice("-g", "gap is first minus second"),
}
SCALE = {
    "unit": Choice("axes", "directions have unit length"),
    "within": Choice("whiten(axes, within)", "directions have unit variance within classes"),
}
ORIGIN = {
    "zero": Choice("0 mean(#)", "scores are not centred"),
    "priors": Choice("Σ{prior(@) mean(@)}", "scores are centred on the prior-weighted mean"),
    "grand": Choice("mu", "scores are centred on the grand mean"),
}


@dataclass(frozen=True)
class Convention:
    """Each field that is a word is a key of the table above that has its name."""

    class_matrix: str = "raw"
    within: str = "raw"
    between: str = "weighted"
    gap: str = "second-first"
    scale: str = "unit"
    origin: str = "zero"
    equal_priors: bool = False
    """Unless priors are given."""
    centred_coef: bool = False
    """Whether the classifier's rows are taken about the origin."""
    binary_coef: bool = True
    """Whether two classes get one row, the second's less the first's."""

    def definition(self, name: str, classes: Sequence[str], of: str = "") -> str:
        """A name of `DERIVED` in terms of others. `classes` and `of` are labels as `reference` spells them."""
        is_covariance = self.within in ("pooled", "over-n", "by-priors")
        formula = {
            "class_matrix": CLASS_MATRIX[self.class_matrix].formula.replace("@", of),
            "within": WITHIN[self.within].formula,
            "between": BETWEEN[self.between].formula,
            "gap": GAP[self.gap].formula,
            "weights": "solve(within, gap)",
            "roots": "eig(between, within)",
            "axes": "eigvec(between, within)",
            "scalings": f"columns({SCALE[self.scale].formula})",
            "origin": ORIGIN[self.origin].formula,
            "covariance": "within" if is_covariance else WITHIN["pooled"].formula,
        }[name]
        return over_classes(formula, classes)


DERIVED = ("within", "between", "gap", "weights", "roots", "axes", "scalings", "origin", "covariance")

NAMED = {
    "raw": Convention(),
    "over-nc": Convention("over-nc", "over-nc", "gap"),
    "over-nc-1": Convention("over-nc-1", "over-nc-1", "gap"),
    "pooled": Convention("over-nc-1", "pooled", "gap"),
    "sklearn": Convention("over-nc", "over-n", "over-n", scale="within", origin="priors", centred_coef=True),
    "sklearn-1.9.0": Convention("over-nc", "pooled", "over-c-1", scale="within", origin="priors", centred_coef=True),
    "sklearn-eigen": Convention("over-nc", "by-priors", "remainder", scale="within"),
    "mass": Convention("over-nc-1", "pooled", "over-c-1", scale="within", origin="priors", centred_coef=True),
    "spss": Convention(
        "over-nc-1", "pooled", "over-c-1", scale="within", origin="grand", equal_priors=True, binary_coef=False
    ),
}


def named(name: str, class_count: int) -> Convention:
    if name not in NAMED:
        raise InputError(f"there is no convention {name!r}; the names are {', '.join(NAMED)}")
    convention = NAMED[name]
    if convention.between == "gap" and class_count > 2:
        return Convention(convention.class_matrix, convention.within)
    return convention


def over_classes(formula: str, classes: Sequence[str]) -> str:
    """With each `Σ{…}` written out, and `#` as the first class."""
    marks = [chr(0xE000 + at) for at in range(len(classes))]  # Stand-ins, so that no label is read as a template.
    formula = formula.replace("#", marks[0] if marks else "#")
    while match := re.search(r"Σ\{([^{}]*)\}", formula):
        terms = " + ".join(match[1].replace("@", mark) for mark in marks)
        formula = f"{formula[: match.start()]}({terms}){formula[match.end() :]}"
    return formula.translate({ord(mark): label for mark, label in zip(marks, classes, strict=True)})


def reference(label: str) -> str:
    """A class label as the quantity language spells it."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*|0|[1-9][0-9]{0,8}", label):
        return label
    return '"' + label.replace("\\", "\\\\").replace('"', '\\"') + '"'
