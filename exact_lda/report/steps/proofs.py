"""The proofs that were run on this data."""

from collections.abc import Iterator, Sequence

from exact_lda.model.proofs import Proof, prove
from exact_lda.report.blocks import Block, Items, quoted
from exact_lda.report.formulas import BETWEEN
from exact_lda.report.problem import Problem

_CLAIMS = {
    "symmetric": "$S_W$ is symmetric",
    "positive-definite": "$S_W$ is positive definite",
    "singular": "$S_W$ has the stated rank, and the stated directions have no spread",
    "solution": "$u$ solves $S_W u = g$",
    "unbounded": "the witness has a gap and no spread",
    "no-direction": "nothing separates the class means",
    "eigenvalue": r"the only positive eigenvalue of $g g^\top w = \lambda S_W w$ is $g^\top u = J(v)$",
    "optimal": "no direction scores higher than $v$",
    "between": f"${BETWEEN}$ agrees with its definition, summed class by class",
    "total": "the scatter of all the points about their mean is the sum of its within and between parts",
    "directions": rf"the positive eigenvalues of ${BETWEEN} w = \lambda S_W w$ and their directions are all found",
    "orthogonal": "the directions are orthogonal under $S_W$",
    "mpmath": "a separate numerical solution, in high precision, agrees",
}
_MARKS = {True: "Holds", False: "FAILED", None: "Not checked"}


def proofs_of(problem: Problem) -> list[Proof]:
    """Only raw scatter adds up to the total, so a book's convention drops that claim."""
    return [proof for proof in prove(problem.model) if problem.within == "raw" or proof.name != "total"]


def listed(proofs: Sequence[Proof]) -> Iterator[Block]:
    yield (
        r"Everything above was computed exactly. The sign $=$ means equality, and a number after $\approx$ is the "
        "true value, correctly rounded. The results were then put to these tests."
    )
    yield Items([f"{_MARKS[proof.holds]}: {_CLAIMS.get(proof.name) or quoted(proof.statement)}." for proof in proofs])
