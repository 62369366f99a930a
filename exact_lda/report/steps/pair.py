"""The best direction for two classes."""

from collections.abc import Iterator

from exact_lda.exact.linear import lowest_terms
from exact_lda.report.blocks import Block
from exact_lda.report.formulas import BETWEEN, display, inline
from exact_lda.report.numerals import fraction
from exact_lda.report.problem import BY_HAND, Problem
from exact_lda.report.steps.elimination import elimination
from exact_lda.report.steps.means import priors
from exact_lda.report.steps.rank import null_vectors


def direction_of_pair(problem: Problem) -> Iterator[Block]:
    yield (
        r"The left side of the eigenproblem is $g$ times the number $g^\top w$. So for $\lambda > 0$ the vector "
        "$S_W w$ is a multiple of $g$, and since scale is free, it is enough to solve $S_W u = g$."
    )
    yield from elimination(problem)
    if problem.model.status == "singular":
        yield from _shortest(problem)
    yield from problem.derived([(["u"], problem.model.u)], decimals=True)
    yield from _eigenvalue(problem)
    yield from _scales(problem)
    if problem.has_between:
        yield from _weighted(problem)


def _shortest(problem: Problem) -> Iterator[Block]:
    yield (
        "Because $S_W$ is singular, the system has many solutions. They differ by directions with neither gap nor "
        "spread, so all are equally good. We take the shortest, which is the one perpendicular to those directions."
    )
    if problem.model.d <= BY_HAND:
        yield display(*([problem.write.combination(q, problem.entries("u")), "0"] for q in null_vectors(problem)))
        yield "With that condition added, one solution remains:"


def _eigenvalue(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    yield (
        r"This $u$ is an eigenvector, since $g g^\top u = (g^\top u)\, g = (g^\top u)\, S_W u$. As $g g^\top$ has "
        "rank one, no other eigenvalue is positive, and this one is the largest value that $J$ can reach:"
    )
    products = [write.products(model.g, model.u)] if model.d <= BY_HAND else []
    yield display([r"\lambda", r"g^\top u", *products, *write.result(model.J)])


def _scales(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    yield (
        "The same direction is commonly reported at three scales: $u$ as solved; $v$, of unit length, whose scores "
        r"are distances along a line; and $w^*$, which meets the constraint $w^\top S_W w = 1$."
    )
    whole = lowest_terms(model.u)
    square = whole.dot(whole)
    radical = [] if model.v.flint else [fraction(1, rf"\sqrt{{{write.number(square)}}}") + write.matrix(whole)]
    unit = ["v", fraction("u", r"\lVert u \rVert"), *radical]
    scaled = ["w^*", fraction("u", r"\sqrt{g^\top u}")]
    yield from problem.derived([(unit, model.v), (scaled, model.u_scaled)], decimals=True)
    yield "As a check, put $v$ into the criterion itself. Its value is the eigenvalue:"
    yield display(
        [r"\Delta(v)", r"g^\top v", write.rounded(problem.ask("Delta", model.v))],
        ["D(v)", r"v^\top S_W v", write.rounded(model.spread(model.v))],
        ["J(v)", fraction(r"\Delta(v)^2", "D(v)"), *write.result(model.criterion(model.v))],
    )


def _weighted(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    n, p = ([problem.of_class(letter, c) for c in range(2)] for letter in "np")
    factor = f"n {p[0]} {p[1]}" if model.given_priors else fraction(f"{n[0]} {n[1]}", "n")
    weights = f"the priors, {priors(problem)}" if model.given_priors else "the class sizes"
    eigenvalue = inline(r"\lambda_1", rf"{factor} g^\top u", *write.result(model.eigenvalues[0]))
    yield (
        rf"Some books put the between-class scatter, which is weighted by {weights}, in the place of $g g^\top$. "
        f"It is a multiple of that matrix, so the direction is the same and the eigenvalue becomes {eigenvalue}."
    )
    if problem.is_narrow:
        yield display([BETWEEN, rf"{factor} g g^\top", write.matrix(model.S_between)])
