"""Summary files: means, sizes and matrices in TOML, which is all that many textbooks give."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from exact_lda import limits
from exact_lda.data.sample import Sample, check_classes, check_features, default_features, natural_order
from exact_lda.data.wording import counted, listing, shortened
from exact_lda.errors import InputError, LimitError
from exact_lda.exact.digits import read_number
from exact_lda.exact.linear import ldl_pivots
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import Rational

_VERSION = 1


@dataclass(frozen=True)
class Entry:
    """A value in the file, with the keys that lead to it."""

    value: Any
    source: str
    path: str = ""

    def error(self, cause: str, kind: type[InputError] = InputError) -> InputError:
        return kind(f"{self.source}, {self.path}: {cause}" if self.path else f"{self.source}: {cause}")

    def table(self, *allowed: str) -> dict[str, "Entry"]:
        if not isinstance(self.value, dict):
            raise self.error("this must be a table, as [classes.A] is")
        if unknown := [key for key in self.value if allowed and key not in allowed]:
            raise self.error(f"{shortened(unknown[0])!r} is not one of the keys {listing(allowed)}")
        prefix = f"{self.path}." if self.path else ""
        return {key: Entry(value, self.source, prefix + shortened(key)) for key, value in self.value.items()}

    def items(self, count: int | None = None) -> list["Entry"]:
        if not isinstance(self.value, list) or not self.value:
            raise self.error("this must be a list in square brackets, and not empty")
        if count not in (None, len(self.value)):
            raise self.error(f"this has {counted(len(self.value), 'item')}, where {count} are needed")
        return [Entry(value, self.source, f"{self.path}[{at}]") for at, value in enumerate(self.value, 1)]

    def number(self) -> Rational:
        try:
            return read_number(str(Rational(self.value) if type(self.value) is int else self.value))
        except InputError as error:
            raise self.error(str(error), type(error)) from None

    def size(self) -> int:
        if (size := self.number()) < 1 or size.q != 1:
            raise self.error("a size must be a whole number, 1 or more")
        return int(size)

    def vector(self, width: int) -> Matrix:
        return Matrix.vector(item.number() for item in self.items(width))

    def scatter(self, width: int) -> Matrix:
        matrix = Matrix.of([row.vector(width).entries for row in self.items(width)])
        for i, j in combinations(range(width), 2):
            if matrix[i, j] != matrix[j, i]:
                raise self.error(f"the matrix is not symmetric, as [{i + 1}][{j + 1}] and [{j + 1}][{i + 1}] differ")
        if ldl_pivots(matrix) is None:
            raise self.error("the matrix is not positive semidefinite, so no points have it as their scatter")
        return matrix


def read_summary(text: str, source: str) -> Sample:
    _check_limits(text, source)
    root = Entry(_parse(text, source), source)
    top = root.table("version", "features", "divisor", "classes", "within", "between")
    if "version" in top and top["version"].number() != _VERSION:
        raise top["version"].error(f"this exact-lda reads only version {_VERSION}")
    if "classes" in top:
        sample = _of_classes(top, root)
    elif "within" in top and "between" in top:
        width = len(top["within"].items())
        sample = Sample(_features(top, width), (), top["within"].scatter(width), between=top["between"].scatter(width))
    else:
        raise root.error("a summary needs [classes.NAME] tables with means, or both `within` and `between`")
    return replace(sample, source=source, notes=tuple(_notes(sample, top)))


def _check_limits(text: str, source: str) -> None:
    """On the bare text, because parsing a file that is past them takes long."""
    rows = re.findall(r"\[([^][]*)", text)
    check_features(1 + max((row.rstrip(", \n").count(",") for row in rows), default=0), source)
    check_classes(max(2, len(re.findall(r"mean *= *\[", text))), source)
    if re.search(rf"(?:\.[\w-]+){{{limits.NESTING}}}", text):
        raise LimitError(f"{source}: keys are nested more than {limits.NESTING} deep")


def _parse(text: str, source: str) -> dict[str, Any]:
    """Floats stay as their text."""
    try:
        return tomllib.loads(text, parse_float=lambda number: number.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: this is not valid TOML: {error}") from None
    except RecursionError:
        raise LimitError(f"{source}: brackets are nested more than {limits.NESTING} deep") from None
    except ValueError:
        raise LimitError(f"{source}: a number has more than {limits.NUMBER_DIGITS:,} digits") from None


def _of_classes(top: dict[str, Entry], root: Entry) -> Sample:
    named = top["classes"].table()
    check_classes(len(named), root.source)
    named = {name: named[name] for name in sorted(named, key=natural_order)}
    means, sizes, matrices = (_of_each(named, key) for key in ("mean", "size", "matrix"))
    if not means:
        raise top["classes"].error("each class needs a `mean`")
    if "between" in top:
        raise top["between"].error("the means already determine this, so give one or the other")
    if bool(matrices) == ("within" in top):
        raise root.error("give either a `matrix` for each class or one `within` matrix")
    width, counts = len(means[0].items()), tuple(size.size() for size in sizes)
    if counts and "divisor" not in top:
        raise root.error('say what the matrices were divided by, as in divisor = "n-1", or 1 for raw scatter')
    scatters = [_raw(matrix, width, counts[at : at + 1], top) for at, matrix in enumerate(matrices)]
    within = matrix_sum(scatters) if scatters else _raw(top["within"], width, counts, top)
    centres = tuple(mean.vector(width) for mean in means)
    return Sample(_features(top, width), tuple(named), within, counts or None, centres, scatters or None)


def _of_each(classes: dict[str, Entry], key: str) -> list[Entry]:
    """Every class's entry for a key, or none."""
    found = {name: entry.table("size", "mean", "matrix").get(key) for name, entry in classes.items()}
    if any(found.values()) and (lacking := [name for name, entry in found.items() if entry is None]):
        raise classes[lacking[0]].error(f"there is no `{key}`, though another class has one")
    return [entry for entry in found.values() if entry]


def _raw(matrix: Entry, width: int, sizes: tuple[int, ...], top: dict[str, Entry]) -> Matrix:
    """The scatter of classes of these sizes, from a matrix that the summary's divisor has divided."""
    if not sizes:
        return matrix.scatter(width)
    n = sum(sizes)
    return matrix.scatter(width) * {"1": 1, "n": n, "n-1": n - 1, "n-C": n - len(sizes)}[_divisor(top)]


def _divisor(top: dict[str, Entry]) -> str:
    name = str(top["divisor"].value).replace(" ", "").replace("−", "-") if "divisor" in top else "1"
    if name not in ("1", "n", "n-1", "n-C"):
        raise top["divisor"].error('this must be 1, "n", "n-1" or "n-C"')
    return name


def _features(top: dict[str, Entry], width: int) -> tuple[str, ...]:
    if "features" not in top:
        return default_features(width)
    names = tuple(item.value for item in top["features"].items(width))
    if not all(isinstance(name, str) and name for name in names) or len(set(names)) < width:
        raise top["features"].error("each feature needs its own name, in quotes")
    return names


def _notes(sample: Sample, top: dict[str, Entry]) -> Iterator[str]:
    divisor = _divisor(top)
    if sample.sizes is None:
        given = "the within matrix" if sample.scatters is None else "the sum of the class matrices"
        yield f"No class sizes are given, so {given} stands for S_W as it is."
    elif divisor != "1":
        yield f"The given matrices were multiplied by their divisor, {divisor}, to make raw scatter."
