"""Random worked examples: data × convention × notation × format × planted slip.

The values come from SymPy and the textbook formulas, so they share no code with the checker.
"""

import html
import json
import random
import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import sympy as sp

FORMATS = ("md", "tex", "html", "ipynb", "txt")
CONVENTIONS = {
    "raw": (lambda n: 1, "raw scatter"),
    "over-nc": (lambda n: n, "divided by n_c"),
    "over-nc-1": (lambda n: n - 1, "divided by n_c - 1"),
    "pooled": (lambda n: n - 1, "n - C"),
}
_MARK = re.compile("«([0-9]+)»")


@dataclass
class Number:
    true: sp.Expr
    printed: str
    places: int
    line: int = 0
    column: int = 0

    @property
    def is_right(self):
        return bool(abs(sp.Rational(self.printed) - self.true) <= sp.Rational(1, 2 * 10**self.places))


def printed(value, places, rounding=ROUND_HALF_UP):
    """An exact value loses its trailing zeros, as it would by hand."""
    text = f"{Decimal(str(sp.N(value, 40))).quantize(Decimal(10) ** -places, rounding) + 0:f}"
    return text.rstrip("0").rstrip(".") if sp.Rational(text) == value else text


def mistyped(text, draw):
    at = draw.choice([match.start() for match in re.finditer("[0-9]", text)])
    return text[:at] + str(draw.choice([new for new in range(1, 10) if abs(new - int(text[at])) > 1])) + text[at + 1 :]


class Example:
    """With `spoiled`, the author gets the within matrix's first entry wrong, and goes on from there."""

    def __init__(self, seed, spoiled=False):
        draw = self.draw = random.Random(seed)
        self.format, self.convention = FORMATS[seed % 5], list(CONVENTIONS)[seed // 5 % 4]
        d, count, unit = draw.choice([2, 2, 3]), draw.choice([2, 2, 2, 3]), draw.choice([1, 1, 10])
        self.classes = [
            [sp.Matrix([sp.Rational(draw.randint(1, 9 * unit), unit) + 3 * c for _ in range(d)]) for _ in range(size)]
            for c, size in enumerate(draw.sample(range(3, 8), count))
        ]
        self.labels = draw.choice(["123", "ABC"] if count > 2 else ["12", "01", "AB"])[:count]
        self.places, self.is_forward, self.layout = draw.choice([3, 4, 4, 6]), draw.random() < 0.5, draw.randrange(3)
        self.names = {
            "mean": draw.choice([r"\mu_{%s}", "m_{%s}", r"\bar{x}_{%s}", r"\boldsymbol{\mu}_{%s}"]),
            "within": draw.choice(["S_p", r"S_{\text{pooled}}"] if self.convention == "pooled" else ["S_W", "S_w"]),
            "direction": draw.choice(["w", r"\mathbf{w}", "w^*", "v"]),
        }
        self.environment, self.shows_formulas = draw.choice(["bmatrix", "pmatrix"]), draw.random() < 0.6
        self.numbers, self.blocks = [], []
        self.slip = self._work(spoiled)

    def _work(self, spoiled):
        """Returns the number at which the author went wrong."""
        self._data()
        means = [sum(points, sp.zeros(len(points[0]), 1)) / len(points) for points in self.classes]
        self.blocks.append(("text", "Each class has its mean, and a matrix that describes its spread."))
        for label, mean in zip(self.labels, means, strict=True):
            self._equation(self.names["mean"] % label, "", mean)
        d, within = len(means[0]), sp.zeros(len(means[0]))
        for label, points, mean in zip(self.labels, self.classes, means, strict=True):
            scatter = sum(((x - mean) * (x - mean).T for x in points), sp.zeros(d))
            self._equation(f"S_{label}", "", own := scatter / CONVENTIONS[self.convention][0](len(points)))
            within += scatter / (sum(map(len, self.classes)) - len(means)) if self.convention == "pooled" else own
        used, first = within.copy(), len(self.numbers)
        used[0] = sp.Rational(printed(within[0], self.places)) + 3 if spoiled else within[0]
        total = "" if self.convention == "pooled" else " + ".join(f"S_{label}" for label in self.labels)
        self.blocks.append(("text", "Together they give the within-class matrix."))
        self._equation(self.names["within"], total, within, used)
        steps = self._two_classes if len(means) == 2 else self._three_classes
        for (name, formula, true), (_, _, shown) in zip(steps(means, within), steps(means, used), strict=True):
            self._equation(name, formula, true, shown)
        if len(means) == 2:
            self._scores(*(next(w for name, _, w in steps(means, m) if "hat" in name) for m in (within, used)))
        return self.numbers[first] if spoiled else None

    def _two_classes(self, means, within):
        order = slice(None, None, -1 if self.is_forward else 1)
        (a, b), (one, other) = means[order], self.labels[order]
        S, w, gap = (
            self.names["within"],
            self.names["direction"],
            " - ".join(self.names["mean"] % k for k in one + other),
        )
        solved = within.inv() * (a - b)
        yield gap, "", a - b
        yield f"{S}^{{-1}}", "", within.inv()
        yield w, f"{S}^{{-1}}({gap})", solved
        yield r"\hat{w}", rf"\frac{{{w}}}{{\|{w}\|}}", solved / solved.norm()
        yield "J", f"({gap})^T {S}^{{-1}} ({gap})", (a - b).dot(solved)

    def _three_classes(self, means, within):
        sizes = list(map(len, self.classes))
        centre = sum((n * mean for n, mean in zip(sizes, means, strict=True)), 0 * means[0]) / sum(sizes)
        between = sum((n * (m - centre) * (m - centre).T for n, m in zip(sizes, means, strict=True)), 0 * within)
        product = within.inv() * between
        yield r"\mu", "", centre
        yield "S_b", "", between
        yield f"{self.names['within']}^{{-1}} S_b", "", product
        roots = sorted(sp.Poly(product.charpoly().as_expr()).real_roots(), reverse=True)
        yield from ((rf"\lambda_{k}", "", root) for k, root in enumerate(roots[:2], 1))

    def _data(self):
        rows = [(label, [printed(x, 1) for x in point]) for label, xs in self._labelled() for point in xs]
        if self.layout == 0 and self.format != "txt":
            header = [*(f"$x_{j + 1}$" for j in range(len(rows[0][1]))), "Class"]
            self.blocks.append(("table", [header, *([*cells, label] for label, cells in rows)]))
            return
        for label in self.labels:
            points = [f"({', '.join(cells)})" for own, cells in rows if own == label]
            if self.layout == 1 and self.format != "txt":
                self.blocks.append(("text", rf"Class {label}: $X_{label} = \{{{', '.join(points)}\}}$"))
            else:
                self.blocks.append(("text", f"Class {label}: {', '.join(points)}"))

    def _labelled(self):
        return zip(self.labels, self.classes, strict=True)

    def _scores(self, true, shown):
        rows = [[f"Class {k}", *(self._mark(true.dot(x), shown.dot(x)) for x in xs)] for k, xs in self._labelled()]
        self.blocks.append(("text", "Last come the projections of the points."))
        self.blocks += [("text", f"{row[0]}: $y = ({', '.join(row[1:])})$") for row in rows]

    def _mark(self, true, shown):
        text = printed(shown, self.places)
        self.numbers.append(Number(true, text, self.places))
        return f"«{len(self.numbers) - 1}»"

    def _equation(self, name, formula, true, shown=None):
        shown = true if shown is None else shown
        if not true.is_Matrix:
            value = self._mark(true, shown)
        else:
            rows = [[self._mark(true[i, j], shown[i, j]) for j in range(true.cols)] for i in range(true.rows)]
            body = r" \\ ".join(map(" & ".join, rows))
            plain = f"[{'; '.join(map(' '.join, rows))}]"
            value = (
                plain if self.format == "txt" else rf"\begin{{{self.environment}}} {body} \end{{{self.environment}}}"
            )
        self.blocks.append(("math", " = ".join(filter(None, (name, formula * self.shows_formulas, value)))))

    def write(self, folder):
        """The file, with each number's line and column filled in."""
        text = "\n\n".join(_RENDERERS[self.format](kind, content) for kind, content in self.blocks) + "\n"
        if self.format == "ipynb":
            cell = {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}
            text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}, indent=1, ensure_ascii=False)
        while mark := _MARK.search(text):
            number, before = self.numbers[int(mark[1])], text[: mark.start()]
            number.line, number.column = before.count("\n") + 1, len(before) - before.rfind("\n")
            text = before + number.printed + text[mark.end() :]
        (path := folder / f"example.{self.format}").write_text(text, encoding="utf-8")
        return path

    def truncate(self):
        """Cut off a number that rounds up, and return it."""
        cuts = [(number, printed(number.true, self.places, ROUND_DOWN)) for number in self.numbers]
        number, text = self.draw.choice([(number, text) for number, text in cuts if text != number.printed])
        number.printed = text
        return number


def _markdown(kind, content):
    if kind == "table":
        return "\n".join(f"| {' | '.join(row)} |" for row in (content[0], ["---"] * len(content[0]), *content[1:]))
    return f"$$\n{content}\n$$" if kind == "math" else content


def _latex(kind, content):
    if kind == "table":
        body = " \\\\\n".join(map(" & ".join, content))
        return f"\\begin{{tabular}}{{{'c' * len(content[0])}}}\n{body}\n\\end{{tabular}}"
    return f"\\begin{{equation}}\n{content}\n\\end{{equation}}" if kind == "math" else content


def _html(kind, content):
    if kind == "table":
        tags = ["th", *["td"] * (len(content) - 1)]
        rows = ("".join(f"<{tag}>{cell}</{tag}>" for cell in row) for tag, row in zip(tags, content, strict=True))
        return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"
    return f"<p>\\[ {html.escape(content)} \\]</p>" if kind == "math" else f"<p>{html.escape(content)}</p>"


def _plain(kind, content):
    """TeX, as one would type it in a text file."""
    for tex, plain in [
        (r"\\(?:mathbf|boldsymbol|text)\{([^{}]*)\}", r"\1"),
        (r"\\bar\{x\}", "xbar"),
        (r"\\hat\{w\}", "w_hat"),
        (r"\\frac\{(.*?)\}\{\\\|(.*?)\\\|\}", r"\1 / |\2|"),
        (r"[\\{}$]", ""),
    ]:
        content = re.sub(tex, plain, content)
    return content


_RENDERERS = {"md": _markdown, "ipynb": _markdown, "tex": _latex, "html": _html, "txt": _plain}
