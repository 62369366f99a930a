"""`solve`, for a person to read."""

from collections.abc import Callable, Iterator

from exact_lda.errors import Undecided
from exact_lda.exact.digits import closed_form, decimal, simplified, terminating
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Scalar, sign
from exact_lda.model.operations import Value
from exact_lda.model.solution import Result, Solution
from exact_lda.model.spectrum import Infinite

_WIDTH = 100
_LONGEST_FORM = 40
_LARGEST_SHOWN = 6


def as_text(solution: Solution, places: int) -> str:
    shown = [result for result in solution.results if solution.asked or not _is_large(result, solution)]
    if not solution.asked and "v" in (result.name for result in shown):
        shown = [result for result in shown if result.name not in ("directions", "shares")]
    rows = [row for result in shown for row in _itemised(result.name, result.value, result.is_matrix)]
    margin = min(max((len(row.name) for row in rows), default=0), 24)
    body = [line for row in rows for line in _lines(row, margin, places, solution.asked)]
    failed = [f"FAILED    {proof.statement}" for proof in solution.proofs if proof.holds is False]
    if solution.asked:
        return "\n".join([*body, *(f"note: {note}" for note in solution.model.sample.notes), *failed])
    if large := [result.name for result in solution.results if _is_large(result, solution)]:
        body.append(f"Too large to show unasked (use --show): {_listed(large)}")
    marks = {True: "proved   ", False: "FAILED   ", None: "left out "}
    proofs = [f"{marks[proof.holds]} {proof.statement}" for proof in solution.proofs]
    return "\n".join([*_heading(solution, places), "", *body, "", *proofs])


def _is_large(result: Result, solution: Solution) -> bool:
    return result.is_matrix and solution.model.d > _LARGEST_SHOWN


def _listed(items: list[str], most: int = 15) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def _heading(solution: Solution, places: int) -> Iterator[str]:
    model, sample = solution.model, solution.model.sample
    sizes = [f" ({size})" for size in sample.sizes] if sample.sizes else [""] * model.C
    yield f"data      {sample.source}" + (f", {model.n} rows" if sample.sizes else "")
    classes = _listed([label + size for label, size in zip(model.classes, sizes, strict=True)])
    yield f"classes   {classes}" + (f", from the column {sample.label}" if sample.label else "")
    yield f"features  {_listed(list(sample.features))}"
    yield from (f"note      {note}" for note in sample.notes)
    if model.ridge:
        yield f"ridge     S_W stands for S_W + {_exact(model.ridge)} I"
    if model.given_priors:
        yield f"priors    {', '.join(map(str, model.given_priors))}"
    meaning = {
        "regular": "",
        "singular": "; the vectors are those of least length",
        "unbounded": "; a direction has a gap and no spread, and --ridge would bound it",
        "no-direction": "; all class means are equal",
    }
    yield f"status    {model.status}: S_W has rank {model.rank} of {model.d}{meaning[model.status]}"
    if model.status == "unbounded":
        witness = model.oriented(model.spectrum.vectors[0])
        yield from (f"          {line}" for line in _lines(Result("witness", witness, False), 0, places, False))
    dependent = solution.dependent_columns()
    for name, null in dependent[:10]:
        yield f"          {name} is dependent: {_combination(null, sample.features)} is constant inside each class"
    if dependent[10:]:
        yield f"          also dependent: {_listed([name for name, _ in dependent[10:]])}"
    if any(model.spectrum.repeated):
        yield "note      an eigenvalue is repeated, so the basis of its directions is not unique"


def _combination(null: Matrix, features: tuple[str, ...]) -> str:
    pairs = [(weight, name) for weight, name in zip(null, features, strict=True) if sign(weight)]
    side = sign(pairs[0][0])
    terms = [f"{'+' if sign(w) == side else '-'} {'' if abs(w) == 1 else f'{abs(w)} '}{name}" for w, name in pairs]
    text = " ".join(terms).removeprefix("+ ")
    return text if len(text) < _WIDTH else "a combination of it and earlier columns"


def _itemised(name: str, value: Value, is_matrix: bool) -> Iterator[Result]:
    if not isinstance(value, tuple) or not value:
        yield Result(name, value, is_matrix)
        return
    for number, item in enumerate(value, 1):
        yield Result(f"{name}[{number}]", item, False)


def _exact(value: Scalar) -> str | None:
    return terminating(simplified(value)) or closed_form(value)


def _lines(result: Result, margin: int, places: int, asked: bool) -> list[str]:
    """`name = exact ≈ decimal`, leaving out whichever side adds nothing."""
    name, value = result.name.ljust(margin), result.value
    if isinstance(value, Infinite | str | tuple):
        return [f"{name} = {'inf' if isinstance(value, Infinite) else value or 'none'}"]

    def rounded(entry: Scalar) -> str:
        try:
            return decimal(entry, places)
        except Undecided:
            return "undecided"

    entries = value.entries if isinstance(value, Matrix) else (value,)
    forms = [_exact(entry) for entry in entries]
    blocks = []
    if all(form and (asked or len(form) <= _LONGEST_FORM) for form in forms):
        blocks.append(("=", _block(result, lambda entry: _exact(entry) or "")))
    if not blocks or not all(terminating(simplified(entry), places) for entry in entries):
        blocks.append(("≈", _block(result, rounded)))
    if not asked and len(blocks) == 2 and len(name) + len(blocks[0][1][0]) > _WIDTH:
        del blocks[0]
    stacked = sum(len(block[0]) + 3 for _, block in blocks) + len(name) > _WIDTH
    lines: list[str] = []
    for relation, block in blocks:
        pieces = [f" {relation if row == 0 else ' '} {text}" for row, text in enumerate(block)]
        if lines and not stacked:
            lines = [line + piece for line, piece in zip(lines, pieces, strict=True)]
        else:
            lines += [(" " * len(name) if lines or row else name) + piece for row, piece in enumerate(pieces)]
    return lines


def _block(result: Result, write: Callable[[Scalar], str]) -> list[str]:
    value = result.value
    if not isinstance(value, Matrix):
        assert not isinstance(value, Infinite | str | tuple)
        return [write(value)]
    if value.width == 1 and not result.is_matrix:
        return [f"({', '.join(map(write, value))})"]
    columns = [_aligned([write(entry) for entry in value.column(j)]) for j in range(value.width)]
    return [f"[ {'  '.join(row)} ]" for row in zip(*columns, strict=True)]


def _aligned(cells: list[str]) -> list[str]:
    """On their decimal points."""
    parts = [cell.partition(".") for cell in cells]
    left, right = max(len(part[0]) for part in parts), max(len(part[1] + part[2]) for part in parts)
    return [whole.rjust(left) + (point + fraction).ljust(right) for whole, point, fraction in parts]
