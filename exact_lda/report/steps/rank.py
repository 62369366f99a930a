"""Why S_W is symmetric and semidefinite, and whether it is definite."""

from collections.abc import Iterator

from exact_lda.exact.linear import ldl_pivots
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import sign
from exact_lda.model.proofs import SMALL, independent_residuals
from exact_lda.report.blocks import Block
from exact_lda.report.formulas import cell, display, inline
from exact_lda.report.numerals import column
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, Problem, in_words, subscript

_SPREADS = {
    "raw": "%s",
    "pooled": r"\frac{1}{n - C} \left(%s\right)",
    "over-nc": r"\sum_c \frac{1}{n_c} %s",
    "over-nc-1": r"\sum_c \frac{1}{n_c - 1} %s",
}
"""How each convention weights the sum of squares."""


def rank(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield from _semidefinite(problem)
    if model.rank < model.d:
        yield from _singular(problem)
        return
    if model.ridge:
        yield r"The ridge's term is positive for every $w \ne 0$, whatever the residuals are."
    elif model.sample.points is not None and model.d <= SMALL:
        yield from _by_residuals(problem)
    else:
        yield from _by_elimination(problem)
    yield r"So $D(w) > 0$ for every $w \ne 0$: the matrix $S_W$ is positive definite, and has an inverse."


def _semidefinite(problem: Problem) -> Iterator[Block]:
    yield (
        r"Each outer product $r_i r_i^\top$ is its own transpose, so $S_W$ is symmetric. Projected on a vector $w$, a "
        r"point differs from the mean of its class by $w^\top r_i$, and $S_W$ totals the squares of these differences:"
    )
    spread = _SPREADS[problem.within]
    squares = (r"\sum_{i \in c}" if r"\sum_c" in spread else r"\sum_i") + r" (w^\top r_i)^2"
    yield display(["D(w)", r"w^\top S_W w", spread % (squares + r" + r\, w^\top w" * bool(problem.model.ridge))])
    yield (
        "This spread is never negative, which makes $S_W$ positive semidefinite. We mean to divide by it, so it "
        "matters whether it can be zero."
    )


def _by_residuals(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    places = independent_residuals(model)
    names = [problem.of_point("r", c, i) for c, i in places]
    rows = Matrix.beside([model.residuals(c).row(i) for c, i in places]).T
    if model.d == 1:
        yield f"It would be zero only if every residual were, and {inline(names[0], write.number(rows[0]))} is not."
        return
    yield (
        f"It is zero only if $w$ is perpendicular to every residual, and so to {in_words(f'${r}$' for r in names)} "
        "in particular. The matrix with these residuals as its rows has a determinant that is not zero"
        + (":" if model.d <= BY_HAND else ".")
    )
    if model.d <= BY_HAND:
        stacked = column([rf"{name}^\top" for name in names])
        yield display([rf"\det {stacked}", rf"\det {write.matrix(rows)}", write.number(rows.det())])
    yield "They are therefore independent, and only the zero vector is perpendicular to them all."


def _by_elimination(problem: Problem) -> Iterator[Block]:
    model = problem.model
    if not problem.is_narrow:
        yield "Exact elimination shows that $S_W$ has full rank, so only the zero vector has no spread."
        return
    pivots = in_words(
        inline(rf"\delta_{j + 1}", problem.write.number(p)) for j, p in enumerate(ldl_pivots(model.S_W) or ())
    )
    yield (
        r"Without the points, the matrix itself must answer. Elimination factors it as $L \Lambda L^\top$, with $L$ "
        rf"invertible and $\Lambda$ diagonal. The diagonal holds the pivots, {pivots}, and each is positive."
    )


def null_vectors(problem: Problem) -> list[Matrix]:
    """Each with its first nonzero entry positive."""
    return [q * next(filter(None, map(sign, q))) for q in problem.model.null_vectors]


def _singular(problem: Problem) -> Iterator[Block]:
    model, null = problem.model, null_vectors(problem)
    names = ["q"] if len(null) == 1 else [subscript("q", k + 1) for k in range(len(null))]
    these = "this direction has" if len(null) == 1 else "these directions, and their combinations, have"
    yield f"Here it can. $S_W$ is singular, of rank {model.rank} out of {model.d}, and {these} no spread at all:"
    yield from problem.derived([([name], q) for name, q in zip(names, null, strict=True)])
    if problem.is_narrow:
        write = problem.write
        yield display([f"S_W {names[0]}", write.matrix(model.S_W) + write.matrix(null[0]), write.matrix(null[0] * 0)])
    if sum(map(bool, map(sign, null[0]))) <= MOST_COLUMNS:
        combination = problem.write.combination(null[0], problem.entries("x"))
        yield f"In terms of the features, {cell(combination)} is constant inside each class."
    yield (
        "Such a combination can still differ from one class to another, and here one does. That settles the problem."
        if model.status == "unbounded"
        else "No such combination differs between the classes either, so nothing is lost by ignoring it."
    )
