"""From residuals to the class scatters and S_W."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from exact_lda.exact.matrix import Matrix
from exact_lda.model.conventions import reference
from exact_lda.report.blocks import Block, Table
from exact_lda.report.formulas import cell, display, inline
from exact_lda.report.numerals import fraction
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, Problem
from exact_lda.report.steps.data import within_as_given

_DIVISORS = {"over-nc": "{}", "over-nc-1": "{} - 1"}


def scatter(problem: Problem) -> Iterator[Block]:
    model = problem.model
    if model.sample.points is not None:
        yield from _class_scatters(problem)
    if model.ridge:
        yield (
            rf"A ridge of {inline('r', problem.write.number(model.ridge))} is added to each diagonal entry of the "
            "summed scatter. It grants every direction a little spread, which keeps the criterion finite and the "
            "answer steady when points are few. From here on $S_W$ includes it."
        )
    if problem.within in _DIVISORS:
        yield from _summed_covariances(problem)
    elif problem.within == "pooled":
        yield from _pooled(problem)
    elif model.sample.scatters or model.ridge:
        yield from _summed(problem)


def _class_scatters(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield (
        r"The residual $r_i = x_i - \mu_c$ says where a point lies relative to the mean of its own class $c$. "
        r"Its outer product $r_i r_i^\top$ has $r_{ij} r_{ik}$ in row $j$ and column $k$, and the scatter $S_c$ of "
        "the class is the sum of these matrices over its points."
    )
    scatters = [([problem.of_class("S", c)], model.scatter(c)) for c in range(model.C)]
    if not (problem.lists_points and model.d <= BY_HAND):
        yield from problem.derived(scatters)
        return
    yield from _first_point(problem)
    for c, derivation in enumerate(scatters):
        how = "For class {}, the table has a column for each distinct entry, and its last row gives the scatter."
        yield (how if c == 0 else "Class {} is treated in the same way.").format(problem.symbols[c])
        yield _residuals(problem, c)
        yield from problem.derived([derivation])


def _first_point(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    x, r, mean = problem.of_point("x", 0, 0), problem.of_point("r", 0, 0), problem.of_class(r"\mu", 0)
    residual = model.residuals(0).row(0)
    numbers = f"{write.matrix(model.points(0).row(0))} - {write.matrix(model.means[0])}"
    yield f"Take the first point, {problem.point_name(0, 0)}:"
    yield display(
        [r, f"{x} - {mean}", numbers, write.matrix(residual)],
        [rf"{r} {r}^\top", write.matrix(residual @ residual.T)],
    )


def _residuals(problem: Problem, c: int) -> Table:
    model, write = problem.model, problem.write
    entries = list(combinations_with_replacement(range(model.d), 2))
    products = [f"$r_{{i{j + 1}}}^2$" if j == k else f"$r_{{i{j + 1}}} r_{{i{k + 1}}}$" for j, k in entries]

    def cells(matrix: Matrix) -> list[str]:
        return [cell(text) for text in write.cells(matrix[at] for at in entries)]

    residuals = map(model.residuals(c).row, range(model.sizes[c]))
    rows = [[problem.point_name(c, i), cell(write.row(r)), *cells(r @ r.T)] for i, r in enumerate(residuals)]
    return Table(["Point", "$r_i$", *products], rows, ["Sum", "", *cells(model.scatter(c))])


def _sum_of(problem: Problem, letter: str) -> str:
    if problem.model.C > MOST_COLUMNS:
        return rf"\sum_c {letter}_c"
    return " + ".join(problem.of_class(letter, c) for c in range(problem.model.C))


def _raw_formula(problem: Problem) -> str:
    summed = _sum_of(problem, "S") if problem.model.sample.scatters else within_as_given(problem)
    return summed + " + rI" * bool(problem.model.ridge)


def _raw_numbers(problem: Problem) -> list[str]:
    """The substitution into `_raw_formula`, where it is small enough to be worth showing."""
    posed = problem.posed
    if not posed.sample.scatters or posed.d > BY_HAND or posed.C > MOST_COLUMNS:
        return []
    ridge = [Matrix.identity(posed.d) * posed.ridge] if posed.ridge else []
    return [" + ".join(map(problem.write.matrix, [*posed.sample.scatters, *ridge]))]


def _summed(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield "The within-class scatter $S_W$ gathers the spread of all the classes in one matrix."
    yield from problem.derived([(["S_W", _raw_formula(problem), *_raw_numbers(problem)], model.S_W)])
    if model.sample.sizes:
        yield (
            "A scatter is a sum, and grows with the number of points. A covariance is an average: $S_c/(n_c - 1)$ "
            "for one class, or $S_W/(n - C)$ pooled over all. Using the pooled covariance in place of $S_W$ would "
            "multiply the criterion of every direction by $n - C$, and the same direction would win. Adding up the "
            "class covariances is another matter: if the classes differ in size, it can change the winner."
        )


def _pooled(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield (
        "Here $S_W$ is the pooled covariance: the summed scatter divided by $n - C$, since each class spends one "
        "degree of freedom on its mean. The division leaves the best direction as it is, and multiplies the "
        "criterion by $n - C$."
    )
    numbers = fraction(1, f"{model.n} - {model.C}") + problem.write.matrix(problem.posed.S_W)
    yield from problem.derived([(["S_W", fraction(_raw_formula(problem), "n - C"), numbers], model.S_W)])


def _summed_covariances(problem: Problem) -> Iterator[Block]:
    model, write, divisor = problem.model, problem.write, _DIVISORS[problem.within].format
    yield rf"Dividing a scatter by ${divisor('n_c')}$ turns it into the class's covariance $\Sigma_c$."
    covariances = [problem.by_convention(f"class_matrix({reference(label)})") for label in model.classes]
    formulas = [fraction(problem.of_class("S", c), divisor(problem.of_class("n", c))) for c in range(model.C)]
    yield from problem.derived(
        [([problem.of_class(r"\Sigma", c), formulas[c]], covariances[c]) for c in range(model.C)]
    )
    effect = (
        "The classes are of one size, so the raw scatter would give the same direction."
        if len(set(model.sizes)) == 1
        else "Each class then counts equally whatever its size, so the raw scatter may give another direction."
    )
    yield f"Here $S_W$ is the sum of these covariances. {effect}"
    numbers = " + ".join(map(write.matrix, covariances))
    yield from problem.derived([(["S_W", _sum_of(problem, r"\Sigma"), numbers], model.S_W)])
