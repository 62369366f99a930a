"""What is given."""

from collections.abc import Iterator
from pathlib import PurePath

from exact_lda.data.builtin import CREDITS
from exact_lda.exact.matrix import Matrix
from exact_lda.report.blocks import Block, Table, quoted
from exact_lda.report.formulas import BETWEEN, cell, inline
from exact_lda.report.problem import MOST_ROWS, Problem, as_name, in_words, left_out


def data(problem: Problem) -> Iterator[Block]:
    sample = problem.model.sample
    yield _overview(problem)
    if notes := sample.notes if sample.label is None and sample.points is None else CREDITS.get(sample.source):
        yield " ".join(map(quoted, notes))
    yield from _classes(problem)
    yield from _features(problem)
    if sample.points is not None and not problem.symbols[0].isalpha():
        yield "Point number $i$ of class $c$ is written $x_{c,i}$."
    if problem.lists_points:
        yield _points(problem)
    elif problem.omits_points:
        yield "The points would take too much room to list, but every sum below runs over all of them."
    else:
        yield from _summary(problem)
    if not problem.is_narrow:
        yield (
            "With this many features, a vector is shown as a column of a table, and a matrix by its diagonal alone. "
            "The calculation uses every entry."
        )


def _overview(problem: Problem) -> str:
    model = problem.model
    points = f"$n = {model.n}$ points in " if model.sample.sizes else ""
    classes = f"{points}$C = {model.C}$ classes, described by " if model.C else ""
    features = f"$d = {model.d}$ feature{'s' * (model.d > 1)}"
    return f"The data set “{as_name(PurePath(model.sample.source).name)}” has {classes}{features}."


def _classes(problem: Problem) -> Iterator[Block]:
    model, shown = problem.model, range(min(problem.model.C, MOST_ROWS))
    if problem.symbols != model.classes:
        yield "Formulas refer to a class by the symbol in the first column."
        yield Table(["Class", "Name"], [[problem.symbols[c], as_name(model.classes[c])] for c in shown], labels=2)
    if model.sample.sizes:
        counts = (inline(problem.of_class("n", c), str(model.sizes[c])) for c in shown)
        yield f"The classes have {in_words(counts)} points."
    yield from left_out(model.C, len(shown), "classes")


def _features(problem: Problem) -> Iterator[Block]:
    if problem.has_named_features and problem.is_narrow:
        pairs = zip(problem.entries("x"), problem.model.sample.features, strict=True)
        yield f"In formulas, {in_words(f'${symbol}$ is “{as_name(name)}”' for symbol, name in pairs)}."


def _points(problem: Problem) -> Table:
    rows = [
        [problem.point_name(c, i), problem.symbols[c], *(cell(problem.write.datum(entry)) for entry in x)]
        for c, i, x in problem.places()
    ]
    return Table(["Point", "Class", *(f"${name}$" for name in problem.entries("x"))], rows, labels=2)


def _summary(problem: Problem) -> Iterator[Block]:
    sample = problem.posed.sample
    yield "The individual points are not at hand, so the work starts from the following summary."
    if sample.means:
        yield from problem.derived([([problem.of_class(r"\mu", c)], mean) for c, mean in enumerate(sample.means)])
    matrices: dict[str, Matrix | None] = {within_as_given(problem): sample.within, BETWEEN: sample.between}
    if sample.scatters:
        matrices = {problem.of_class("S", c): scatter for c, scatter in enumerate(sample.scatters)}
    yield from problem.derived([([name], matrix) for name, matrix in matrices.items() if matrix])


def within_as_given(problem: Problem) -> str:
    """The symbol of a summary's one within matrix. It is not yet S_W if a ridge or a divisor is still to come."""
    return r"S_{\mathrm{raw}}" if problem.model.ridge or problem.within != "raw" else "S_W"
