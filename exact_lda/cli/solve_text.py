"""`solve`, for a person to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from exact_lda.data.builtin import CREDITS
from exact_lda.exact.digits import closed_form, decimal_or_undecided, quadratic_form, simplified, terminating
from exact_lda.exact.linear import lowest_terms
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Real, Scalar, sign
from exact_lda.model.conventions import Convention, reference
from exact_lda.model.model import Model
from exact_lda.model.solution import Result, Solution
from exact_lda.model.spectrum import Infinite

_WIDTH = 100
_LONGEST_NAME = 24
_MARKS = {True: "proved", False: "FAILED", None: "left out"}
_MEANINGS = {
    "regular": "",
    "singular": "; of the vectors that give the same scores, the shortest is shown",
    "unbounded": "; a direction has a gap and no spread (--ridge would bound its score)",
    "no-direction": "; all class means are equal, so no direction separates them",
}


def as_text(solution: Solution, places: int) -> str:
    sections = [_answers(solution, places)] if solution.asked else _overview(solution, places)
    return "\n\n".join(map("\n".join, sections))


def _answers(solution: Solution, places: int) -> Iterator[str]:
    """Just what was asked for, and anything that casts doubt on it."""
    sample = solution.model.sample
    yield from _equations(solution.results, places, asked=True)
    yield from (_field("note", note) for note in sample.notes if note not in CREDITS.get(sample.source, ()))
    yield from (_field("FAILED", proof.statement) for proof in solution.proofs if proof.holds is False)


def _overview(solution: Solution, places: int) -> list[Iterator[str]]:
    model, results = solution.model, solution.results
    if any(result.name == "v" for result in results):
        results = [result for result in results if result.name not in ("directions", "shares")]  # They are v, and 1.
    groups = groupby(results, lambda result: _caption(result.name, model))
    return [
        _heading(solution, places),
        *(_section(caption, list(group), places) for caption, group in groups),
        (_field(_MARKS[proof.holds], proof.statement) for proof in solution.proofs),
    ]


def _section(caption: str, results: list[Result], places: int) -> Iterator[str]:
    yield caption
    yield from (f"  {line}" for line in _equations(results, places, asked=False))


def _caption(name: str, model: Model) -> str:
    if name.startswith("mean("):
        return "Class means"
    if name.startswith("S"):
        return "Scatter matrices"
    if name in ("eigenvalues", "directions", "shares"):
        return "Solutions of S_between w = lambda S_W w"
    first, second = map(reference, model.classes)
    gap = f"g = mean({second}) - mean({first})"
    rest = {"unbounded": "S_W v = 0", "no-direction": "S_W u = g, J = g^T u"}
    return f"Fisher's criterion: {gap}, {rest.get(model.status, 'S_W u = g, v = u / |u|, J = g^T u')}"


# The heading


def _field(name: str, text: str) -> str:
    return f"{name:<10}{text}"


def _listed(items: Sequence[str], most: int = 15) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def _heading(solution: Solution, places: int) -> Iterator[str]:
    model, sample = solution.model, solution.model.sample
    yield _field("data", sample.source + (f", {model.n:,} rows" if sample.sizes else ""))
    if model.classes:
        sizes = [f" ({size:,})" for size in sample.sizes] if sample.sizes else [""] * model.C
        classes = _listed([label + size for label, size in zip(model.classes, sizes, strict=True)])
        yield _field("classes", classes + (f', from the column "{sample.label}"' if sample.label else ""))
    yield _field("features", _listed(sample.features))
    if model.ridge:
        yield _field("ridge", f"S_W stands for S_W + {terminating(model.ridge) or model.ridge} I")
    if model.given_priors:
        yield _field("priors", _listed([str(prior) for prior in model.given_priors]))
    yield _field("status", f"{model.status}: S_W has rank {model.rank} of {model.d}{_MEANINGS[model.status]}")
    yield from (_field("", line) for line in _witnesses(solution, places))
    yield from (_field("note", note) for note in (*sample.notes, *_cautions(solution)))


def _witnesses(solution: Solution, places: int) -> Iterator[str]:
    model, dependent = solution.model, solution.dependent_columns()
    if model.status == "unbounded":
        yield from _equations([Result("witness", model.witness, False)], places, asked=False)
    for name, null in dependent[:10]:
        combination = _combination(null, model.sample.features)
        yield ("" if combination == name else f"{name} is dependent: ") + f"{combination} is constant inside each class"
    if dependent[10:]:
        yield f"also dependent: {_listed([name for name, _ in dependent[10:]])}"


def _combination(null: Matrix, features: tuple[str, ...]) -> str:
    pairs = [(weight, name) for weight, name in zip(null, features, strict=True) if sign(weight)]
    side = sign(pairs[0][0])
    terms = [f"{'+' if sign(w) == side else '-'} {'' if abs(w) == 1 else f'{abs(w)} '}{name}" for w, name in pairs]
    text = " ".join(terms).removeprefix("+ ")
    return text if len(text) < _WIDTH else "a combination of it and earlier columns"


def _cautions(solution: Solution) -> Iterator[str]:
    model, names = solution.model, {result.name for result in solution.results}
    if "directions" in names and any(model.spectrum.repeated):
        yield "An eigenvalue is repeated, so the basis of its directions is not unique."
    if "S_W" not in names:
        yield f"The {model.d}×{model.d} matrices are left out; ask for one with --show S_W."
    if model.convention != Convention():
        yield "A convention changes none of the results below; ask for one that it does with --show scalings."


# The equations


def _equations(results: Sequence[Result], places: int, asked: bool) -> Iterator[str]:
    items = [item for result in results for item in _itemised(result)]
    margin = max((len(item.name) for item in items if len(item.name) <= _LONGEST_NAME), default=0)
    for item in items:
        name = item.name.ljust(margin)
        yield from _laid_out(name, _sides(item, places, _WIDTH - min(len(name), _LONGEST_NAME) - 5, asked))


def _itemised(result: Result) -> list[Result]:
    if isinstance(result.value, tuple) and result.value:
        return [Result(f"{result.name}[{number}]", item, False) for number, item in enumerate(result.value, 1)]
    return [result]


def _sides(result: Result, places: int, room: int, asked: bool) -> list[tuple[str, list[str]]]:
    """The lines after `=` and those after `≈`, leaving out a side that adds nothing or is too long."""
    value = result.value
    if isinstance(value, Infinite | str | tuple):
        return [("=", [value if isinstance(value, str) else "inf" if isinstance(value, Infinite) else "none"])]
    entries = [simplified(entry) for entry in (value if isinstance(value, Matrix) else [value])]
    if all(terminating(entry, places) for entry in entries):
        return [("=", _block(result, [terminating(entry, places) or "" for entry in entries], room))]
    rounded = "≈", _block(result, [decimal_or_undecided(entry, places) for entry in entries], room)
    exact = _exact_block(result, entries, room)
    is_short = exact and len(exact[0]) + len(rounded[1][0]) + 3 <= room and len(exact) == len(rounded[1])
    return [("=", exact), rounded] if exact and (asked or is_short) else [rounded]


def _exact_block(result: Result, entries: list[Scalar], room: int) -> list[str] | None:
    if _is_vector(result) and (root := _common_root(entries)):
        lines = _block(result, [str(whole) for whole in root[0]], room)
        return [*lines[:-1], f"{lines[-1]}/sqrt({root[1]})"]
    for write in (terminating, closed_form):
        if all(cells := [write(entry) or "" for entry in entries]):
            return _block(result, cells, room)
    return None


def _common_root(entries: list[Scalar]) -> tuple[Matrix, Scalar] | None:
    """Whole numbers and an N whose root divides them to give the entries, as in (344, 147)/sqrt(139945)."""
    pivot = next((entry for entry in entries if isinstance(entry, Real)), None)
    if pivot is None or not quadratic_form(pivot):
        return None
    ratios = Matrix.vector(simplified(entry / abs(pivot)) for entry in entries)
    if ratios.flint is None:
        return None
    wholes = lowest_terms(ratios)
    square = simplified(wholes.dot(wholes) / (ratios.dot(ratios) * pivot * pivot))
    return None if isinstance(square, Real) or square.q != 1 else (wholes, square)


def _is_vector(result: Result) -> bool:
    return isinstance(result.value, Matrix) and result.value.width == 1 and not result.is_matrix


def _block(result: Result, cells: list[str], room: int) -> list[str]:
    """The lines of a number, a vector or a matrix with these cells."""
    if not isinstance(result.value, Matrix):
        return cells
    if _is_vector(result):
        return _wrapped(cells, room)
    columns = [_aligned(cells[j :: result.value.width]) for j in range(result.value.width)]
    return [f"[ {'  '.join(row)} ]" for row in zip(*columns, strict=True)]


def _wrapped(cells: list[str], room: int) -> list[str]:
    first, *rest = (f"{cell}," for cell in cells)
    lines = [f"({first}"]
    for cell in rest:
        lines += [f"{lines.pop() if len(lines[-1]) + len(cell) < room else ''} {cell}"]
    return [*lines[:-1], f"{lines[-1][:-1]})"]


def _aligned(cells: list[str]) -> list[str]:
    """On their decimal points."""
    parts = [cell.partition(".") for cell in cells]
    left, right = max(len(part[0]) for part in parts), max(len(part[1] + part[2]) for part in parts)
    return [whole.rjust(left) + (point + fraction).ljust(right) for whole, point, fraction in parts]


def _laid_out(name: str, sides: list[tuple[str, list[str]]]) -> list[str]:
    """Side by side if they fit, else one under the other."""
    blocks = [[f" {' ' if row else mark} {line}" for row, line in enumerate(lines)] for mark, lines in sides]
    fits = len(name) + sum(len(block[0]) for block in blocks) <= _WIDTH and len(blocks[0]) == len(blocks[-1])
    first, *rest = map("".join, zip(*blocks, strict=True)) if fits else (line for block in blocks for line in block)
    return [name + first, *(" " * len(name) + line for line in rest)]
