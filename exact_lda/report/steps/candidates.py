"""Other directions, scored by the same criterion."""

from collections.abc import Iterator

from exact_lda.errors import Undefined
from exact_lda.exact.matrix import Matrix
from exact_lda.model.proofs import SMALL
from exact_lda.report.blocks import Block, Table
from exact_lda.report.formulas import BETWEEN, cell
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, Problem, left_out, subscript


def candidates(problem: Problem) -> Iterator[Block]:
    if not problem.has_direction:
        yield from ["There is no best direction to compare the trial directions with."] * bool(problem.own_directions)
        return
    model, write, named = problem.model, problem.write, dict(_named(problem))
    score, header = ("J", _pair_header(problem)) if problem.is_pair else ("R", [rf"$w^\top {BETWEEN} w$"])
    yield (
        "Any direction can be put to the same test. The rows are at different scales, so only the last column "
        f"compares them, and in it none beats Fisher's.{_about_pca(problem) if _has_pca(problem) else ''}"
    )
    shows_w = model.d <= BY_HAND
    rows = [[name, *[cell(write.row(w))] * shows_w, *_measures(problem, w)] for name, w in named.items()]
    yield Table(["Direction", *["$w$"] * shows_w, *header, "$D$", f"${score}$"], rows)
    yield from left_out(model.d, SMALL, "axes")


def _pair_header(problem: Problem) -> list[str]:
    return [*("$" + problem.of_class(r"\bar z", c) + "$" for c in range(2)), r"$\Delta$"]


def _has_pca(problem: Problem) -> bool:
    return bool(problem.model.sample.sizes) and problem.model.d <= SMALL


def _about_pca(problem: Problem) -> str:
    share = cell(problem.write.rounded(problem.posed.pca_shares[0]))
    return (
        f" PCA ignores the labels, and picks the direction with the most variance; its share of the total is {share}."
    )


def _named(problem: Problem) -> Iterator[tuple[str, Matrix]]:
    model = problem.model
    axes = Matrix.identity(model.d)
    yield from ((f"Axis ${name}$", axes.column(j)) for j, name in enumerate(problem.entries("x")[:SMALL]))
    if problem.is_pair:
        yield "Mean gap $g$", model.g
    if _has_pca(problem):
        yield "PCA", problem.posed.pca_directions[0]
    yield from ((f"Trial {k}", w) for k, w in enumerate(problem.own_directions, 1))
    for k, v in enumerate(problem.directions[:MOST_COLUMNS], 1):
        yield f"Fisher ${'v' if problem.is_pair else subscript('v', k)}$", v


def _measures(problem: Problem, w: Matrix) -> list[str]:
    model, write = problem.model, problem.write
    if problem.is_pair:
        gaps = [*(problem.ask("score", mean, w) for mean in model.means), problem.ask("Delta", w)]
    else:
        gaps = [w.dot(model.S_between @ w)]
    try:
        score = cell(write.rounded(model.criterion(w) if problem.is_pair else model.ratio(w)))
    except Undefined:
        score = "undefined"
    return [*(cell(write.rounded(value)) for value in (*gaps, model.spread(w))), score]
