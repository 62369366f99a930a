"""The worked solution of one model."""

from collections.abc import Callable, Iterator

from exact_lda.errors import InputError
from exact_lda.model.model import Model
from exact_lda.report.blocks import Block, Report, Step, Table, quoted
from exact_lda.report.options import FORMATS, SECTIONS, Options
from exact_lda.report.problem import FEATURE, MOST_COLUMNS, MOST_ROWS, Problem
from exact_lda.report.render import render
from exact_lda.report.steps.candidates import candidates
from exact_lda.report.steps.criterion import criterion
from exact_lda.report.steps.data import data
from exact_lda.report.steps.direction import direction
from exact_lda.report.steps.exercise import questions
from exact_lda.report.steps.figures import figures
from exact_lda.report.steps.means import means
from exact_lda.report.steps.proofs import listed, proofs_of
from exact_lda.report.steps.rank import rank
from exact_lda.report.steps.scatter import scatter
from exact_lda.report.steps.scores import scores

_DEFAULTS = Options()
_STEPS: dict[str, tuple[str, Callable[[Problem], Iterator[Block]]]] = {
    "data": ("The data", data),
    "means": ("The means", means),
    "scatter": ("The spread inside the classes", scatter),
    "rank": ("Is the spread always positive?", rank),
    "criterion": ("Fisher's criterion", criterion),
    "direction": ("The solution", direction),
    "candidates": ("Other directions compared", candidates),
    "scores": ("Scores and classes", scores),
    "figures": ("Pictures", figures),
}


def report_text(model: Model, format: str = "tex", options: Options = _DEFAULTS) -> str:
    """The whole report, in the format `tex`, `md` or `html`."""
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}")
    return render(report_of(model, options), format, options.fragment)


def report_of(model: Model, options: Options) -> Report:
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        raise InputError(f"there is no section {unknown[0]!r}; the sections are {', '.join(SECTIONS)}")
    problem = Problem(model, options)
    report = _exercise(problem) if options.exercise else _solution(problem)
    if not (steps := [step for step in report.steps if step.blocks]):
        raise InputError("the chosen sections have nothing to show for this data")
    return Report(quoted(options.title or report.title), steps, report.holds)


def _exercise(problem: Problem) -> Report:
    steps = [Step("The data", _gathered(data(problem))), Step("Questions", list(questions(problem)))]
    return Report("Fisher's linear discriminant: an exercise", steps, holds=True)


def _solution(problem: Problem) -> Report:
    """The proofs always run, and a failure is shown whichever sections were chosen."""
    chosen = problem.options.sections
    steps = [Step(title, _gathered(blocks(problem))) for name, (title, blocks) in _STEPS.items() if name in chosen]
    proofs = proofs_of(problem)
    holds = all(proof.holds is not False for proof in proofs)
    if "proofs" in chosen or not holds:
        steps.append(Step("What was checked", list(listed(proofs))))
    return Report("Fisher's linear discriminant: a worked solution", steps, holds)


def _gathered(blocks: Iterator[Block]) -> list[Block]:
    """A narrow table by feature is joined to the step's next one, if they fit side by side."""
    kept: list[Block] = []
    earlier: Table | None = None
    for block in blocks:
        if isinstance(block, Table) and block.header[0] == FEATURE:
            if earlier and len(earlier.header) + len(block.header) <= MOST_COLUMNS and len(block.rows) < MOST_ROWS:
                kept.remove(earlier)
                rows = [[*left, *right[1:]] for left, right in zip(earlier.rows, block.rows, strict=True)]
                block = Table([*earlier.header, *block.header[1:]], rows)
            earlier = block
        kept.append(block)
    return kept
