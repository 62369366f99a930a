"""A report as LaTeX, Markdown or HTML. All markup is in the templates; here are the filters that they call."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup
from math_core import LatexToMathML

from exact_lda.errors import InputError
from exact_lda.report.blocks import Display, Report, Table, spans
from exact_lda.report.escapes import for_markdown, for_tex
from exact_lda.report.formulas import LINE, width
from exact_lda.report.options import FORMATS

_COLOURS = ("0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9", "666666")
"""Okabe and Ito's, which stay distinct under colour blindness. Marks differ in shape too, for a grey printer."""
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MATHML = LatexToMathML()


def render(report: Report, format: str, fragment: bool = False) -> str:
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}")
    return _templates().get_template(f"report.{format}").render(report=report, fragment=fragment)


@cache
def _templates() -> Environment:
    """Jinja's usual braces are TeX's, so statements are `<% %>` and values `<< >>`."""
    templates = Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=PackageLoader("exact_lda.report"),
        autoescape=select_autoescape(["html", "svg"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals["colours"] = _COLOURS
    templates.tests["wide"] = _is_wide
    templates.filters |= {
        "kind": lambda block: type(block).__name__,
        "tex": lambda text: _with_dollars(text, for_tex),
        "md": lambda text: _with_dollars(text, for_markdown),
        "html": _html,
        "plain": _plain,
        "formula": _formula,
        "mathml": _mathml,
        "base64": lambda text: b64encode(text.encode()).decode(),
    }
    return templates


def _with_dollars(text: str, escape: Callable[[str], str]) -> str:
    return "".join(f"${piece}$" if is_formula else escape(piece) for is_formula, piece in spans(text))


def _html(text: str) -> Markup:
    return Markup().join(_mathml(piece, False) if is_formula else piece for is_formula, piece in spans(text))


def _mathml(tex: str, is_display: bool) -> Markup:
    mathml = _MATHML.convert_with_local_state(tex, displaystyle=is_display)
    return Markup(mathml.replace(' accent="true"', ""))  # Chromium sets a true accent so low that it merges.


def _plain(text: str) -> str:
    """For SVG, which sets no formulas. Those of a figure are single symbols and numbers."""
    return "".join(_plain_formula(piece) if is_formula else piece for is_formula, piece in spans(text))


def _plain_formula(tex: str) -> str:
    tex = re.sub(r"_([0-9])", lambda match: match[1].translate(_SUBSCRIPTS), tex)
    return re.sub(r" \\times 10\^\{(.*?)\}", r"e\1", tex).replace(r"\approx ", "≈").replace("-", "−")


def _formula(display: Display) -> str:
    if len(display.lines) == 1:
        return " ".join(display.lines[0])
    return "\\begin{aligned}\n" + " \\\\\n".join(map(" &".join, display.lines)) + "\n\\end{aligned}"


def _is_wide(block: Display | Table) -> bool:
    """Whether it might pass the margin, so that TeX should measure it and shrink it if it does."""
    if isinstance(block, Display):
        return sum(max(map(width, column)) for column in zip(*block.lines, strict=True)) > LINE - 4
    rows = [block.header, *block.rows, block.total or block.header]
    return sum(2 + max(map(_text_width, column)) for column in zip(*rows, strict=True)) > LINE


def _text_width(text: str) -> int:
    return sum(width(piece) if is_formula else len(for_tex(piece)) * 3 // 2 for is_formula, piece in spans(text))
