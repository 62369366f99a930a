"""The answer, or why there is no ordinary one."""

from collections.abc import Iterator

from exact_lda.exact.real import sign
from exact_lda.report.blocks import Block
from exact_lda.report.formulas import BETWEEN, display
from exact_lda.report.problem import MOST_COLUMNS, Problem, subscript
from exact_lda.report.steps.many import directions_of_many
from exact_lda.report.steps.pair import direction_of_pair

_PROGRAM_MATRICES = {"pooled": "$S_W/(n - C)$", "over-n": "$S_W/n$", "by-priors": r"$\sum_c p_c S_c/n_c$"}


def direction(problem: Problem) -> Iterator[Block]:
    if problem.model.status == "no-direction":
        yield _no_direction(problem)
    elif problem.model.status == "unbounded":
        yield from _unbounded(problem)
    elif not problem.has_direction:
        yield f"The directions depend on the class sizes, which weight ${BETWEEN}$, and the summary does not give them."
    else:
        yield from direction_of_pair(problem) if problem.is_pair else directions_of_many(problem)
        if problem.is_of_program and problem.model.sample.sizes:
            yield from _scalings(problem)


def _no_direction(problem: Problem) -> str:
    return (
        f"The class means coincide: ${'g' if problem.is_pair else BETWEEN} = 0$. The numerator is then "
        "zero for every $w$, so no direction is better than another and no eigenvalue is positive. The classes may "
        "still differ in shape or in spread, but a criterion that compares means cannot see that."
    )


def _unbounded(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    v, name = model.witness, "v" if problem.is_pair else "v_1"
    yield "The criterion has no finite maximum. The witness is this direction, which has a gap and no spread:"
    yield from problem.derived([([name], v)], decimals=True)
    if model.C:
        c, gap = next((c, gap) for c, gap in enumerate(model.offsets.T @ v, 1) if sign(gap))
        later, first = problem.of_class(r"\mu", c), problem.of_class(r"\mu", 0)
        top = [rf"({later} - {first})^\top {name}", *write.result(gap)]
    else:
        top = [rf"{name}^\top {BETWEEN} {name}", *write.result(v.dot(model.S_between @ v))]
    yield display(top, [rf"{name}^\top S_W {name}", write.number(model.spread(v))])
    yield (
        "Along it each class collapses to a single score, and these scores are not all the same. A positive "
        "numerator over zero makes the criterion infinite. With few points for the number of features this can "
        "happen by chance, so it is no promise about new points. A ridge, $S_W + rI$, would give a finite answer."
    )
    if len(problem.directions) > 1:
        yield from _other_directions(problem)


def _other_directions(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield rf"The other solutions of ${BETWEEN} w = \lambda S_W w$ follow, where $\lambda = \infty$ means $S_W w = 0$."
    later = list(enumerate(model.eigenvalues, 1))[1:MOST_COLUMNS]
    yield display(*([subscript(r"\lambda", k), *problem.write.result(value)] for k, value in later))
    yield from problem.derived([([subscript("v", k)], v) for k, v in enumerate(model.directions[1:], 2)])


def _scalings(problem: Problem) -> Iterator[Block]:
    convention = problem.posed.convention
    yield (
        "The chosen program prints each direction at another scale, as a column $a_k$ of its scalings. Its within "
        f"matrix is {_PROGRAM_MATRICES[convention.within]}, and its scores have unit variance under that matrix. "
        "It may print either sign."
    )
    scalings = problem.by_convention("scalings")
    yield from problem.derived([([subscript("a", k + 1)], scalings.column(k)) for k in range(scalings.width)])
