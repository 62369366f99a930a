"""The questions that the other steps answer. They do not give away whether a direction exists."""

from collections.abc import Iterator

from exact_lda.report.blocks import Block, Items
from exact_lda.report.formulas import BETWEEN, cell, inline
from exact_lda.report.problem import Problem, in_words
from exact_lda.report.steps.means import priors

_WITHIN = {
    "raw": "the sum of the class scatters",
    "pooled": "the sum of the class scatters, divided by $n - C$",
    "over-nc": "the sum of the covariances $S_c/n_c$",
    "over-nc-1": "the sum of the covariances $S_c/(n_c - 1)$",
}


def questions(problem: Problem) -> Iterator[Block]:
    if problem.model.given_priors:
        yield f"Take the priors to be {priors(problem)}."
    if asked := [text for section, text in _questions(problem) if section in problem.options.sections]:
        yield Items(asked)


def _questions(problem: Problem) -> Iterator[tuple[str, str]]:
    model, write = problem.model, problem.write
    has_points, score = model.sample.points is not None, "J" if problem.is_pair else "R"
    if has_points:
        yield "means", "Find the mean of each class."
        yield "scatter", "Find the residuals of each class, and from them its scatter matrix $S_c$."
    if model.sample.scatters or model.ridge or problem.within != "raw":
        ridge = f" Add the ridge $rI$, with {inline('r', write.number(model.ridge))}, to that sum." * bool(model.ridge)
        yield "scatter", f"Find the within-class matrix $S_W$: {_WITHIN[problem.within]}.{ridge}"
    yield "rank", "Show that $S_W$ is symmetric and positive semidefinite. Is it positive definite?"
    between = "the gap $g$ from the first mean to the second" if problem.is_pair else f"${BETWEEN}$"
    if model.C:
        yield "criterion", f"Find {between}."
    yield "criterion", f"State Fisher's criterion ${score}(w)$, and derive the eigenproblem that its maximum solves."
    wanted = (
        "the best direction and its value of $J$" if problem.is_pair else "each direction, its eigenvalue and its share"
    )
    yield "direction", f"Find {wanted}, or explain why that cannot be done. Give directions at unit length."
    others = ["the coordinate axes", *(cell(write.row(w)) for w in problem.own_directions)]
    yield "candidates", f"Compare with the values of ${score}$ along {in_words(others)}."
    rule = "a threshold halfway between the mean scores" if problem.is_pair else "the Gaussian rule"
    if has_points:
        yield "scores", f"Find the scores of the points. Which points does {rule} assign to their own class?"
    if problem.new_points:
        yield "scores", f"Use {rule} to classify {in_words(cell(write.row(x)) for x in problem.new_points)}."
    if has_points and model.d == 2:
        yield "figures", "Draw the points, together with any direction that you found."
