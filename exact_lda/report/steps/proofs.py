"""The proofs that were run on this data."""

from collections.abc import Iterator, Sequence

from exact_lda.model.proofs import Proof, prove
from exact_lda.report.blocks import Block, Items, quoted
from exact_lda.report.formulas import BETWEEN
from exact_lda.report.problem import Problem

_CLAIMS = {
    "symmetric": "$S_W$ is symmetric.",
    "positive-definite": "$S_W$ is positive definite.",
    "singular": "$S_W$ has the stated rank, and the stated directions have no spread.",
    "solution": "$u$ solves $S_W u = g$.",
    "unbounded": "The witness has a gap and no spread.",
    "no-direction": "Nothing separates the class means.",
    "eigenvalue": r"The only positive eigenvalue of $g g^\top w = \lambda S_W w$ is $g^\top u = J(v)$.",
    "optimal": "No direction has a larger $J$ than $v$ has.",
    "between": f"${BETWEEN}$ agrees with its definition, summed class by class.",
    "total": "The scatter of all the points is the sum of its within-class and between-class parts.",
    "directions": rf"The positive eigenvalues of ${BETWEEN} w = \lambda S_W w$ and their directions are all found.",
    "orthogonal": "The directions are orthogonal under $S_W$.",
    "mpmath": "A separate numerical solution, in high precision, agrees.",
}
_HEADINGS = {
    False: "These checks FAILED, so the results above must not be trusted:",
    True: "Each of the following was then checked on this data, and holds:",
    None: "These were not checked, because the data are too large or not fully given, or a comparison was undecided:",
}


def proofs_of(problem: Problem) -> list[Proof]:
    """Only raw scatter adds up to the total, so a book's convention drops that claim."""
    return [proof for proof in prove(problem.model) if problem.within == "raw" or proof.name != "total"]


def listed(proofs: Sequence[Proof]) -> Iterator[Block]:
    yield (
        r"The calculation was exact throughout. The sign $=$ means equality, and a number after $\approx$ is the "
        "true value, correctly rounded."
    )
    for outcome, heading in _HEADINGS.items():
        if claims := [_CLAIMS.get(p.name) or quoted(p.statement) for p in proofs if p.holds is outcome]:
            yield from (heading, Items(claims))
