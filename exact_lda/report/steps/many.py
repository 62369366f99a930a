"""The directions for three or more classes, or for two given matrices."""

from collections.abc import Iterator

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Scalar
from exact_lda.report.blocks import Block, Table
from exact_lda.report.formulas import BETWEEN, LINE, cell, display, width
from exact_lda.report.numerals import ROUNDED
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, MOST_ROWS, Problem, left_out, subscript


def directions_of_many(problem: Problem) -> Iterator[Block]:
    model = problem.model
    if model.C:
        yield (
            r"The weighted offsets $\mu_c - \mu$ add up to zero, so they span at most $C - 1$ dimensions, and at most "
            r"$\min(d, C - 1)$ eigenvalues are positive."
        )
    if len(model.eigenvalues) <= MOST_COLUMNS:
        yield from _polynomial(problem)
    yield from _eigenvectors(problem)
    if len(model.eigenvalues) > 1:
        yield from _shares(problem)


def _polynomial(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    if model.status == "singular":
        yield "Directions with no spread are set aside: below, both matrices act only on those perpendicular to them."
    yield (
        rf"The eigenvalues are the roots of $\det({BETWEEN} - \lambda S_W)$. Up to a constant factor, and "
        "without its roots at zero, this characteristic polynomial is"
    )
    monic = Matrix.vector(reversed(model.spectrum.polynomial.coeffs()))
    powers = ["", r"\lambda", *(rf"\lambda^{k}" for k in range(2, len(monic)))][::-1]
    whole = write.combination(monic * int(model.spectrum.polynomial.denom()), powers)
    is_short = ROUNDED not in whole and width(whole) < LINE
    yield display([r"p(\lambda)", whole if is_short else write.combination(monic, powers)])
    yield "Its roots, from the largest down, are" if len(monic) > 2 else "Its root is"
    yield display(*([_lambda(k), *write.result(value)] for k, value in enumerate(model.eigenvalues)))


def _lambda(k: int) -> str:
    return subscript(r"\lambda", k + 1)


def _eigenvectors(problem: Problem) -> Iterator[Block]:
    model = problem.model
    first = ", with its first nonzero gap from the first class mean positive" if model.C else ""
    yield rf"Each direction $v_k$ solves $({BETWEEN} - \lambda_k S_W)\, v_k = 0$, and is given at unit length{first}."
    if 1 < model.d < BY_HAND:
        for k, value in enumerate(model.finite_eigenvalues):
            yield _null_vector(problem, k, value)
    else:
        yield from problem.derived([([subscript("v", k + 1)], v) for k, v in enumerate(model.directions)])
    if any(model.spectrum.repeated):
        yield (
            "An eigenvalue is repeated. Every combination of its directions is equally good, so this choice of them "
            "is not unique."
        )


def _null_vector(problem: Problem, k: int, value: Scalar) -> Block:
    model, write = problem.model, problem.write
    return display(
        [f"{BETWEEN} - {_lambda(k)} S_W", write.matrix(model.S_between - model.S_W * value)],
        [subscript("v", k + 1), write.matrix(model.directions[k])],
    )


def _shares(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    yield (
        r"The directions need not meet at right angles. They satisfy $v_j^\top S_W v_k = 0$ for $j \ne k$ instead, so "
        "their scores are uncorrelated within the classes. A direction's share is its eigenvalue over the sum of all. "
        "It is a share of the separation, and not of the variance of the data."
    )
    pairs = list(zip(model.eigenvalues, model.shares, strict=True))[:MOST_ROWS]
    rows = [[f"${subscript('v', k + 1)}$", *(cell(write.rounded(x)) for x in pair)] for k, pair in enumerate(pairs)]
    yield Table(["Direction", r"Eigenvalue $\lambda_k$", "Share"], rows)
    yield from left_out(len(model.shares), len(rows), "directions")
