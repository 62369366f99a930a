"""A blog post written out from its points. The arithmetic is `fractions` and `decimal`, and not the product's."""

import html
import json
import random
import re
from contextlib import redirect_stderr, redirect_stdout
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from typing import NamedTuple

from exact_lda.checker.options import Options
from exact_lda.checker.report import check_document
from exact_lda.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
POINTS = {"A": [(1, 2), (2, 5), (3, 3), (4, 7)], "B": [(5, 2), (7, 6), (8, 4), (6, 1), (9, 7)]}
OTHER = {"A": [(11, 3), (14, 9), (12, 8), (19, 4)], "B": [(2, 12), (3, 17), (8, 15), (1, 11), (6, 20)]}


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run(*words):
    out, err = TextIOWrapper(BytesIO(), "utf-8", newline=""), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(list(map(str, words)))
    return Outcome(status, out.buffer.getvalue().decode(), err.getvalue())


def check(path):
    return check_document(path, Options())


def failing(path):
    return [finding.printed for finding in check(path).findings if finding.fails]


def pins_of(path):
    return Path(f"{path}.lda.toml")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def read(path):
    return path.read_bytes().decode()


def edit(path, old, new):
    assert old in read(path)
    write(path, read(path).replace(old, new, 1))


_PIN_FILES = {}


def pinned(path, text, *options):
    """Many tests start from the same post, which is pinned only once."""
    write(path, text)
    if (key := (path.suffix, text, options)) not in _PIN_FILES:
        outcome = run("pin", path, *options)
        assert outcome.status == 0, outcome
        _PIN_FILES[key] = read(pins_of(path))
    write(pins_of(path), _PIN_FILES[key])
    return path


def moved(seed, points=POINTS):
    """With one point somewhere else. Its class's means and scatter still end within four places."""
    rng = random.Random(seed)
    label = rng.choice("AB")
    at, members = rng.randrange(len(points[label])), list(points[label])
    members[at] = tuple(x + rng.choice([-3, -2, -1, 1, 2, 3]) for x in members[at])
    return points | {label: members}


def places(value, count):
    value = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else Decimal(value)
    return f"{value.quantize(Decimal(10) ** -count, ROUND_HALF_UP) + 0:f}"


def full(value):
    return places(Fraction(value), 8).rstrip("0").removesuffix(".")


def pair(values, spell=full):
    return f"({', '.join(map(spell, values))})"


def _matrix(a, b, c):
    return rf"\begin{{bmatrix}}{full(a)}&{full(b)}\\{full(b)}&{full(c)}\end{{bmatrix}}"


def _dot(w, x):
    return sum(a * b for a, b in zip(w, x, strict=True))


def blocks(points, listed=None):
    """Headings, paragraphs, and tables as lists of rows. The data table shows `listed`, and the results `points`."""
    means = {c: [Fraction(sum(xs), len(xs)) for xs in zip(*rows, strict=True)] for c, rows in points.items()}
    residuals = {c: [(x - means[c][0], y - means[c][1]) for x, y in rows] for c, rows in points.items()}
    scatter = {c: [sum(r[i] * r[j] for r in rs) for i, j in ((0, 0), (0, 1), (1, 1))] for c, rs in residuals.items()}
    a, b, c = (p + q for p, q in zip(*scatter.values(), strict=True))
    g = [q - p for p, q in zip(*means.values(), strict=True)]
    u = [(c * g[0] - b * g[1]) / (a * c - b * b), (a * g[1] - b * g[0]) / (a * c - b * b)]
    v = [entry / Fraction(Decimal(places(_dot(u, u), 24)).sqrt()) for entry in u]

    def six(value):
        return places(value, 6)

    def rated(name, w):
        spread = a * w[0] ** 2 + 2 * b * w[0] * w[1] + c * w[1] ** 2
        return [name, *(places(value, 4) for value in (_dot(w, g), spread, _dot(w, g) ** 2 / spread))]

    def named(data):
        return [(f"{label}{at}", x) for label, rows in data.items() for at, x in enumerate(rows, 1)]

    def squares(label):
        rows = [
            [f"{label}{at}", pair(r), full(r[0] ** 2), full(r[0] * r[1]), full(r[1] ** 2)]
            for at, r in enumerate(residuals[label], 1)
        ]
        header = ["Point", "Residual", "$r_1^2$", "$r_1r_2$", "$r_2^2$"]
        return [header, *rows, ["Sum", "", *map(full, scatter[label])]]

    def term(value):
        return f"{'-' if value < 0 else '+'}{six(abs(value))}"

    return [
        "# The points",
        [
            ["Point", "Class", "$x_1$", "$x_2$"],
            *([name, name[0], *map(full, x)] for name, x in named(listed or points)),
        ],
        rf"The class means are $\mu_A={pair(means['A'])}$ and $\mu_B={pair(means['B'])}$, with a gap $g={pair(g)}$.",
        "# Scatter",
        squares("A"),
        "And for the other class:",
        squares("B"),
        f"$$S_W=S_A+S_B={_matrix(*scatter['A'])}+{_matrix(*scatter['B'])}={_matrix(a, b, c)}$$",
        "# The direction",
        rf"Solving gives $u\approx{pair(u, six)}$, and at unit length $v\approx{pair(v, six)}$.",
        rf"Its score is $J=g^\top u\approx{places(_dot(g, u), 4)}$.",
        [["$w$", r"$\Delta$", "$D$", "$J$"], rated("Height (1, 0)", (1, 0)), rated(f"Fisher {pair(v, six)}", v)],
        "# Scores",
        rf"A point scores $z=v^\top x={six(v[0])}x_1{term(v[1])}x_2$.",
        [["Point", "$x$", "Score $z$"], *([name, pair(x), places(_dot(v, x), 4)] for name, x in named(points))],
        f"The second class's average score is about {places(_dot(v, means['B']), 4)} on this line.",
    ]


def _markdown(block):
    if isinstance(block, str):
        return block
    return "\n".join(f"| {' | '.join(row)} |" for row in [block[0], ["---"] * len(block[0]), *block[1:]])


def _latex(block):
    if isinstance(block, str):
        return re.sub("^# (.*)", r"\\section{\1}", block)
    rows = "".join(" & ".join(row) + " \\\\\n" for row in block)
    return f"\\begin{{tabular}}{{{'r' * len(block[0])}}}\n{rows}\\end{{tabular}}"


def _html(block):
    if isinstance(block, str):
        return f"<h2>{block[2:]}</h2>" if block[0] == "#" else f"<p>{html.escape(block)}</p>"
    rows = ("".join(f"<td>{cell}</td>" for cell in row) for row in block)
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def rendered(parts, suffix="md"):
    if suffix == "ipynb":
        cells = [{"cell_type": "markdown", "metadata": {}, "source": _markdown(b).splitlines(True)} for b in parts]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)
    return "\n\n".join(map({"md": _markdown, "tex": _latex, "html": _html}[suffix], parts)) + "\n"


def post(points=POINTS, suffix="md", listed=None):
    return rendered(blocks(points, listed), suffix)


NOTES = """\
class A: (1, 2) (2, 5) (3, 3) (4, 7)

class B: (5, 2) (7, 6) (8, 4) (6, 1) (9, 7)

$S_W = [15, 19.5; 19.5, 40.75]$

Its score is $J = 3.7662$.

The second class's average score is about 4.5471 on this line.
"""
"""A short post, for the tests that are not about its numbers."""
