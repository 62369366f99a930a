"""The class means, and their gap or their centre."""

from collections.abc import Iterator

from exact_lda.exact.matrix import Matrix
from exact_lda.model.conventions import ORIGIN, over_classes, reference
from exact_lda.report.blocks import Block
from exact_lda.report.formulas import inline
from exact_lda.report.numerals import column, fraction
from exact_lda.report.problem import MOST_COLUMNS, Derivation, Problem, in_words


def means(problem: Problem) -> Iterator[Block]:
    model = problem.model
    if model.sample.points is not None:
        yield r"The mean $\mu_c$ of class $c$ is the sum of its points, feature by feature, divided by their number."
        yield from problem.derived([_mean(problem, c) for c in range(model.C)])
    if problem.is_pair:
        yield from _gap(problem)
    elif model.sample.sizes:
        yield from _centre(problem)


def _mean(problem: Problem, c: int) -> Derivation:
    model, write = problem.model, problem.write
    share, links = fraction(1, model.sizes[c]), [problem.of_class(r"\mu", c)]
    if problem.lists_points:
        links.append(share + column([write.sum(feature) for feature in model.points(c).T.rows()]))
    if problem.is_narrow:
        links.append(share + write.matrix(model.means[c] * model.sizes[c]))
    return links, model.means[c]


def _gap(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    first, second = (problem.of_class(r"\mu", c) for c in range(2))
    yield f"The gap $g$ is the step from ${first}$ to ${second}$."
    numbers = f"{write.matrix(model.means[1])} - {write.matrix(model.means[0])}"
    yield from problem.derived([(["g", f"{second} - {first}", numbers], model.g)])


def _centre(problem: Problem) -> Iterator[Block]:
    model, write = problem.model, problem.write
    weights = model.given_priors or model.sizes
    if model.given_priors:
        yield rf"The priors, {priors(problem)}, weight the class means in the overall mean $\mu = \sum_c p_c \mu_c$."
    else:
        yield r"The overall mean $\mu$ counts each class mean once for each of its points."
    links = [r"\mu"]
    if model.C <= MOST_COLUMNS:
        terms = write.combination(Matrix.vector(weights), [problem.of_class(r"\mu", c) for c in range(model.C)])
        links.append(terms if model.given_priors else fraction(terms, model.n))
    yield from problem.derived([(links, centre(problem))])


def centre(problem: Problem) -> Matrix:
    """The point about which S_between is taken."""
    model = problem.model
    if not model.given_priors:
        return model.grand_mean
    return problem.evaluator.matrix(over_classes(ORIGIN["priors"].formula, list(map(reference, model.classes))))


def priors(problem: Problem) -> str:
    given = problem.model.given_priors or ()
    return in_words(inline(problem.of_class("p", c), problem.write.number(p)) for c, p in enumerate(given))
