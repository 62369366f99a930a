"""The ratio to maximise, and the eigenproblem that its maximum solves."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from exact_lda.exact.matrix import Matrix
from exact_lda.report.blocks import Block
from exact_lda.report.formulas import BETWEEN, display
from exact_lda.report.numerals import fraction
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, Problem
from exact_lda.report.steps.means import centre


def criterion(problem: Problem) -> Iterator[Block]:
    yield from _for_pair(problem) if problem.is_pair else _for_many(problem)
    if problem.model.status in ("regular", "singular"):
        yield from _lagrange(*(("J", r"g g^\top") if problem.is_pair else ("R", BETWEEN)))


def _for_pair(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    first, second = (problem.of_class(r"\bar z", c) for c in range(2))
    yield (
        r"A direction $w$ gives each point $x$ the score $z = w^\top x$, and class $c$ the mean score "
        r"$\bar z_c = w^\top \mu_c$. A good direction opens a wide gap $\Delta$ between the two mean scores, and "
        "leaves little spread $D$ around them:"
    )
    gap, spread = [r"\Delta(w)", f"{second} - {first}", r"g^\top w"], ["D(w)", r"w^\top S_W w"]
    if model.d < BY_HAND:
        gap.append(write.combination(model.g, problem.entries("w")))
        spread.append(_quadratic(problem, model.S_W))
    yield display(gap, spread)
    yield "Fisher's criterion weighs one against the other:"
    yield display(["J(w)", fraction(r"\Delta(w)^2", "D(w)"), fraction(r"w^\top g g^\top w", r"w^\top S_W w")])


def _quadratic(problem: Problem, matrix: Matrix) -> str:
    w, entries = problem.entries("w"), list(combinations_with_replacement(range(matrix.width), 2))
    terms = [f"{w[j]}^2" if j == k else f"{w[j]} {w[k]}" for j, k in entries]
    return problem.write.combination([matrix[j, k] * (1 if j == k else 2) for j, k in entries], terms)


def _for_many(problem: Problem) -> Iterator[Block]:
    if problem.model.sample.means:
        yield from _between(problem)
    yield (
        r"A direction $w$ gives each point $x$ the score $z = w^\top x$. A good direction spreads the mean scores "
        "of the classes widely, compared with the spread of the scores inside the classes. The criterion is the ratio"
    )
    yield display(["R(w)", fraction(rf"w^\top {BETWEEN} w", r"w^\top S_W w")])


def _between(problem: Problem) -> Iterator[Block]:
    model = problem.model
    weight, words = ("n p_c", "prior") if model.given_priors else ("n_c", "size")
    yield (
        "Several classes have no single gap. The between-class scatter takes its place: it measures how far each "
        f"class mean lies from the overall mean, and weights the class by its {words}."
    )
    yield display([BETWEEN, rf"\sum_c {weight} (\mu_c - \mu)(\mu_c - \mu)^\top"])
    if not model.sample.sizes:
        return
    if model.d <= BY_HAND and model.C <= MOST_COLUMNS and not problem.omits_points:
        yield "Its terms, one for each class, and then their sum, are"
        yield from (display(_term(problem, c)) for c in range(model.C))
    yield from problem.derived([([BETWEEN], model.S_between)])


def _term(problem: Problem, c: int) -> list[str]:
    model, write = problem.model, problem.write
    weight, offset = model.class_weights[c], model.means[c] - centre(problem)
    name = f"n {problem.of_class('p', c)}" if model.given_priors else problem.of_class("n", c)
    factor = "(" + problem.of_class(r"\mu", c) + r" - \mu)"
    numbers = write.number(weight) + write.matrix(offset) + write.matrix(offset.T)
    return [rf"{name} {factor}{factor}^\top", numbers, write.matrix(offset @ offset.T * weight)]


def _lagrange(score: str, between: str) -> Iterator[Block]:
    yield (
        f"Stretching $w$ scales numerator and denominator alike, so ${score}$ depends on the direction alone. We may "
        r"therefore fix the scale by $w^\top S_W w = 1$ and maximise the numerator. With a multiplier $\lambda$ for "
        "that constraint, the Lagrangian and its gradient are as follows. The gradient is this simple because both "
        "matrices are symmetric."
    )
    yield display(
        [r"\mathcal{L}(w, \lambda)", rf"w^\top {between} w - \lambda (w^\top S_W w - 1)"],
        [r"\nabla_w \mathcal{L}", rf"2 {between} w - 2 \lambda S_W w"],
    )
    yield "At a maximum the gradient vanishes, which leaves a generalised eigenproblem:"
    yield display([f"{between} w", r"\lambda S_W w"])
    yield (
        rf"Multiplying on the left by $w^\top$ shows that $\lambda = {score}(w)$. Each eigenvalue is the value of the "
        "criterion at its own eigenvector, so the best direction belongs to the largest one."
    )
