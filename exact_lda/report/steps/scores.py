"""The points' scores, and the classes that a rule gives them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from exact_lda.exact.matrix import Matrix
from exact_lda.model.evaluator import Evaluator
from exact_lda.report.blocks import Block, Table
from exact_lda.report.formulas import cell, display, inline
from exact_lda.report.numerals import fraction
from exact_lda.report.problem import BY_HAND, MOST_COLUMNS, MOST_ROWS, Problem, in_words, left_out
from exact_lda.report.steps.means import priors

Rule = Callable[[Matrix], tuple[int, ...]]
"""A point's class, or all the classes that tie."""


def scores(problem: Problem) -> Iterator[Block]:
    model = problem.model
    if not problem.has_direction:
        yield from ["Without a direction, the new points have no scores."] * bool(problem.new_points)
        return
    if not model.C:
        yield from _applied(problem, None)
        return
    is_gaussian = model.status != "unbounded" and bool(model.sample.sizes) and model.n > model.C
    if problem.is_pair:
        yield from _threshold(problem)
        yield from _applied(problem, model.classify)
        if model.given_priors and is_gaussian:
            yield from _odds(problem)
    else:
        yield from _mean_scores(problem)
        if is_gaussian:
            yield _gaussian_rule(problem)
        yield from _applied(problem, problem.evaluator.classifier.predict if is_gaussian else None)


def _threshold(problem: Problem) -> Iterator[Block]:
    model, write, v = problem.model, problem.write, problem.model.v
    z, mu = ([problem.of_class(letter, c) for c in range(2)] for letter in (r"\bar z", r"\mu"))
    formula = inline("z", r"v^\top x", *[write.combination(v, problem.entries("x"))] * (model.d <= BY_HAND))
    yield (
        f"Along $v$, a point's score is {formula}. A score does not yet name a class; for that we need a threshold "
        "$t$. The simplest lies halfway between the two mean scores:"
    )
    yield display(
        *([z[c], rf"v^\top {mu[c]}", write.rounded(problem.ask("score", model.means[c]))] for c in range(2)),
        ["t", fraction(f"{z[0]} + {z[1]}", 2), write.rounded(problem.ask("threshold"))],
    )
    yield f"A point is assigned to class {problem.symbols[0]} if $z < t$, and to class {problem.symbols[1]} if $z > t$."


def _odds(problem: Problem) -> Iterator[Block]:
    one_row = replace(problem.posed.convention, binary_coef=True)
    classifier = Evaluator(replace(problem.posed, convention=one_row)).classifier
    p, mu = ([problem.of_class(letter, c) for c in range(2)] for letter in ("p", r"\mu"))
    yield (
        f"The midpoint takes no account of the priors, {priors(problem)}. If the classes are Gaussian with one "
        rf"covariance $\hat\Sigma$, {_covariance(problem)}, then class {problem.symbols[1]} is the more probable "
        rf"where $a^\top x + b > 0$, with $a = \hat\Sigma^{{-1}} g$. The logarithm in $b$ moves the boundary away "
        "from the class with the larger prior."
    )
    yield from problem.derived([(["a"], classifier.coef.T)], decimals=True)
    formula = rf"\ln {fraction(p[1], p[0])} - a^\top {fraction(f'{mu[0]} + {mu[1]}', 2)}"
    yield display(["b", formula, problem.write.rounded(classifier.intercept[0])])
    yield from _applied(problem, classifier.predict, with_scores=False)


def _covariance(problem: Problem) -> str:
    """How the classifier estimates the shared covariance, in words."""
    ways = {"over-n": "the summed scatter divided by $n$", "by-priors": "the prior-weighted mean of the $S_c/n_c$"}
    words = ways.get(problem.posed.convention.within, "the summed scatter divided by $n - C$")
    words += " (ridge included)" * bool(problem.model.ridge)
    return words + " (and inverted only where it has spread)" * (problem.model.status == "singular")


def _mean_scores(problem: Problem) -> Iterator[Block]:
    model = problem.model
    yield r"A point $x$ has one score $z_k$ for each direction. The class means land here:"
    shown = range(min(model.C, MOST_ROWS))
    rows = [["$" + problem.of_class(r"\mu", c) + "$", *_scores(problem, model.means[c])] for c in shown]
    yield Table(["$x$", *_score_names(problem)], rows)
    yield from left_out(model.C, len(rows), "classes")
    yield from left_out(len(problem.directions), MOST_COLUMNS, "scores")


def _gaussian_rule(problem: Problem) -> str:
    given = problem.model.given_priors
    default = "the same for every class" if problem.posed.convention.equal_priors else "$n_c/n$"
    return (
        r"To name a class we need a rule as well. Suppose that the classes are Gaussian with one covariance "
        rf"$\hat\Sigma$, {_covariance(problem)}, and that the prior $p_c$ is {'as given' if given else default}. "
        r"The most probable class for $x$ is then the one with the smallest value of "
        r"$(x - \mu_c)^\top \hat\Sigma^{-1} (x - \mu_c) - 2 \ln p_c$."
    )


def _score_names(problem: Problem) -> list[str]:
    count = min(len(problem.directions), MOST_COLUMNS)
    return ["$z$"] if problem.is_pair else [rf"$z_{k} = v_{k}^\top x$" for k in range(1, count + 1)]


def _scores(problem: Problem, x: Matrix) -> list[str]:
    return [cell(problem.write.rounded(problem.ask("score", x, v))) for v in problem.directions[:MOST_COLUMNS]]


def _applied(problem: Problem, rule: Rule | None, with_scores: bool = True) -> Iterator[Block]:
    """To the training points, and then to the new ones."""
    if problem.lists_points and with_scores:
        yield _table(problem, [(problem.point_name(c, i), x) for c, i, x in problem.places()], rule)
    if rule and problem.model.sample.points is not None:
        yield from _tally(problem, rule)
    if problem.new_points:
        yield "New points get their scores from the same weights, and nothing is fitted again."
        yield _table(problem, [(f"New {k}", x) for k, x in enumerate(problem.new_points, 1)], rule)


def _table(problem: Problem, points: Sequence[tuple[str, Matrix]], rule: Rule | None) -> Table:
    shows_x = problem.model.d <= BY_HAND
    rows = [[name, *[cell(problem.write.row(x))] * shows_x, *_scores(problem, x)] for name, x in points]
    header = ["Point", *["$x$"] * shows_x, *_score_names(problem)]
    if not rule:
        return Table(header, rows)
    verdicts = [_assigned(problem, rule(x)) for _, x in points]
    return Table([*header, "Assigned to"], [[*row, verdict] for row, verdict in zip(rows, verdicts, strict=True)])


def _assigned(problem: Problem, classes: tuple[int, ...]) -> str:
    return f"class {problem.symbols[classes[0]]}" if len(classes) == 1 else "a tie"


def _tally(problem: Problem, rule: Rule) -> Iterator[Block]:
    misses = [(c, i, given) for c, i, x in problem.places() if (given := rule(x)) != (c,)]
    caution = "The rule was fitted to these very points, so it may do worse on new ones."
    if not misses:
        yield f"Every training point is assigned to its own class. {caution}"
    elif len(misses) <= MOST_COLUMNS:
        missed = in_words(f"{problem.point_name(c, i)} ({_assigned(problem, given)})" for c, i, given in misses)
        yield f"Every training point is assigned to its own class except {missed}. {caution}"
    else:
        counts, sizes = Counter(c for c, _, _ in misses), problem.model.sizes[:MOST_ROWS]
        yield f"The table counts the training points that are assigned to their own class, and no other. {caution}"
        rows = [[problem.symbols[c], f"${n}$", f"${n - counts[c]}$", f"${counts[c]}$"] for c, n in enumerate(sizes)]
        yield Table(["Class", "$n_c$", "Right", "Wrong or tied"], rows)
        yield from left_out(problem.model.C, len(rows), "classes")
