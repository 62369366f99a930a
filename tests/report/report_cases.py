"""One table of named problems, which every test of the reports runs through, and the tools that some need."""

import os
import random
import shutil

import pytest

from exact_lda.data.sample import Sample
from exact_lda.data.sources import load_sample
from exact_lda.data.summary import read_summary
from exact_lda.exact.digits import read_number
from exact_lda.model.model import Model

AWKWARD = ["50% R&D_é #1", r"\input{x}", "$x^2$ <b>|*~", "猫 🐈 Ж", '[1] "a--b" `λ`']
UNEQUAL = {"A": "1 2; 2 1; 4 4", "B": "5 6; 7 5; 6 9; 3 3"}
THREE = {"A": "1 2; 2 1; 4 4", "B": "5 6; 7 5; 6 9; 3 3", "C": "0 7; 1 9"}
MEANS = "[classes.A]\nmean = [1, 2]\n{}\n[classes.B]\nmean = [4, 3.5]\n{}\n"
WITHIN = "within = [[4, 1], [1, 3]]\n"


def sample(rows: dict[str, str], features: tuple[str, ...] = ()) -> Sample:
    points = {label: [list(map(read_number, x.split())) for x in text.split(";")] for label, text in rows.items()}
    return Sample.of_points(points, features)


def random_sample(seed: int, sizes: list[int], d: int, cell: str = "{}") -> Sample:
    draw = random.Random(seed).randint
    rows = {
        f"k{c}": ";".join(" ".join(cell.format(draw(-4, 9) + 2 * c) for _ in range(d)) for _ in range(size))
        for c, size in enumerate(sizes)
    }
    return sample(rows)


def summary(text: str) -> Sample:
    return read_summary(text, "summary.toml")


SIZED = summary(
    'divisor = "n-1"\n' + MEANS.format("size = 4\nmatrix = [[2, 1], [1, 2]]", "size = 7\nmatrix = [[1, 0], [0, 3]]")
)
CASES = {
    "ten-points": Model(load_sample("ten-points")),
    "unequal": Model(sample(UNEQUAL)),
    "three": Model(sample(THREE)),
    "one-feature": Model(sample({"A": "1; 2; 4", "B": "-6; 9"})),
    "three-features": Model(random_sample(1, [3, 4], 3)),
    "four-features": Model(random_sample(2, [6, 7], 4, "{}.25")),
    "six-features": Model(random_sample(3, [7, 6, 9], 6, "{}01.37")),
    "long-table": Model(random_sample(4, [17, 23], 2)),
    "many-classes": Model(random_sample(5, [3] * 14, 8)),
    "many-features": Model(random_sample(6, [30, 31], 45)),
    "huge": Model(random_sample(7, [3, 4], 2, "{}e400")),
    "tiny": Model(random_sample(8, [3, 4], 2, "{}e-400")),
    "long-digits": Model(random_sample(9, [3, 4, 3], 2, "{}.1234567890123456789")),
    "far-away": Model(sample({"A": "1000000001 1; 1000000003 500", "B": "1000000002 900; 1000000007 700"})),
    "singular": Model(sample({"A": "1 2 3; 2 1 3; 4 4 8", "B": "5 6 11; 7 5 12; 6 9 15"})),
    "zero-pivot": Model(sample({"A": "1 2; 1 3", "B": "1 6; 1 9"})),
    "singular-three": Model(sample({"A": "1 2; 2 4", "B": "4 8; 6 12", "C": "0 0; 9 18"})),
    "unbounded": Model(sample({"A": "0 0; 1 1", "B": "0 2; 2 4"})),
    "unbounded-three": Model(sample({"A": "0 0; 1 0", "B": "4 2; 2 2", "C": "9 1; 7 1"})),
    "lone-points": Model(sample({"A": "0 0", "B": "1 2"})),
    "no-direction": Model(sample({"A": "0 0; 2 2", "B": "0 2; 2 0"})),
    "one-spot": Model(sample({"A": "1 1", "B": "1 1", "C": "1 1"})),
    "repeated": Model(sample({"A": "2 0; 4 0", "B": "-2 0; -4 0", "C": "0 2; 0 4", "D": "0 -2; 0 -4"})),
    "tie": Model(sample({"A": "0; 2", "B": "2; 4"})),
    "awkward": Model(sample(dict(zip(AWKWARD, [*THREE.values(), "8 0; 9 1", "4 0"], strict=True)), tuple(AWKWARD[:2]))),
    "ridge": Model.of(sample({"A": "0 0; 1 1", "B": "0 2; 2 4"}), ridge="0.5"),
    "priors": Model.of(sample(UNEQUAL), priors=["0.9", "0.1"]),
    "priors-three": Model.of(sample(THREE), priors=["equal"]),
    "over-nc": Model.of(sample(UNEQUAL), convention="over-nc"),
    "over-nc-1": Model.of(sample(THREE), convention="over-nc-1"),
    "pooled-ridge": Model.of(sample(UNEQUAL), ridge="1", convention="pooled"),
    "spss": Model.of(sample(UNEQUAL), priors=["1/3", "2/3"], convention="spss"),
    "sklearn-eigen": Model.of(sample(THREE), convention="sklearn-eigen"),
    "summary": Model(SIZED),
    "summary-pooled": Model.of(SIZED, convention="pooled"),
    "summary-no-sizes": Model.of(summary(WITHIN + MEANS.format("", "")), ridge="2"),
    "summary-three": Model(summary(WITHIN + MEANS.format("", "") + "[classes.C]\nmean = [0, 9]")),
    "two-matrices": Model(summary(WITHIN + "between = [[5, 2], [2, 1]]")),
    "two-matrices-unbounded": Model(summary("within = [[1, 0], [0, 0]]\nbetween = [[5, 2], [2, 1]]")),
}


def lacking(what: str) -> None:
    if os.environ.get("EXACT_LDA_REQUIRE_TOOLS") == "1":
        pytest.fail(f"{what} is required, and is not installed")
    pytest.skip(f"{what} is not installed")


def tool(name: str) -> str:
    if (path := shutil.which(name)) is None:
        lacking(name)
    return str(path)
