"""`exact-lda report` and `exact-lda prove`."""

from __future__ import annotations

import argparse
import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from exact_lda.cli.options import DATA_HELP, Commands, add_data_options, comma_list, digit_count, model_from
from exact_lda.cli.terminal import complain, progress
from exact_lda.errors import InputError
from exact_lda.report.options import FORMATS, SECTIONS, Options

if TYPE_CHECKING:
    from exact_lda.report.blocks import Report


def add_commands(commands: Commands) -> None:
    summary = "write a worked solution"
    parser = commands.add_parser("report", help=summary, description=summary)
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    _add_output_options(parser)
    parser.add_argument("--title", metavar="TEXT", help="in place of the usual one")
    parser.add_argument("--sections", type=comma_list, default=SECTIONS, metavar="A,B", help=", ".join(SECTIONS))
    parser.add_argument("--exercise", action="store_true", help="the data and the questions, without the answers")
    parser.add_argument("--fractions", action="store_true", help="write 66/5 in place of 13.2")
    parser.add_argument(
        "--digits", type=digit_count, default=Options.digits, metavar="N", help="decimal places (default %(default)s)"
    )
    parser.add_argument("--direction", action="append", default=[], metavar="W", help='one more to compare, as "1, -2"')
    parser.add_argument("--point", action="append", default=[], metavar="X", help='a new one to classify, as "8, 1.2"')
    add_data_options(parser)
    parser.set_defaults(run=run_report)

    summary = "prove the general theorems with SymPy"
    parser = commands.add_parser("prove", help=summary, description=summary)
    _add_output_options(parser)
    parser.set_defaults(run=run_prove)


def _add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .tex, .pdf, .md or .html file")
    parser.add_argument("--format", choices=FORMATS, help="for standard output (default tex), or another suffix")
    parser.add_argument("--fragment", action="store_true", help="no title or preamble, to go inside another document")


def run_report(options: argparse.Namespace) -> int:
    from exact_lda.data.builtin import CREDITS
    from exact_lda.report.solution import report_of

    format, output = _format(options), options.output
    if output and output.exists() and _is_source(output, options.data):
        raise InputError(f"{output}: this is the data, and would be overwritten; choose another name")
    choices = Options(
        title=options.title,
        sections=options.sections,
        exercise=options.exercise,
        fractions=options.fractions,
        digits=options.digits,
        directions=options.direction,
        points=options.point,
    )
    with progress() as show:
        report = report_of(model := model_from(options, show), choices)
    for note in model.sample.notes:
        if note not in CREDITS.get(model.sample.source, ()):
            complain(note)
    return _deliver(report, format, options)


def run_prove(options: argparse.Namespace) -> int:
    from exact_lda.report.theory import theory

    format = _format(options)
    return _deliver(theory(), format, options)


def _is_source(output: Path, data: str) -> bool:
    source = Path("/dev/stdin" if data == "-" else data)
    return source.exists() and output.samefile(source)


def _format(options: argparse.Namespace) -> str:
    suffix: str = options.output.suffix.lower()[1:] if options.output else ""
    format: str = options.format or (suffix if options.output else "tex")
    if format not in (*FORMATS, "pdf"):
        raise InputError(f"{options.output}: the name must end in .tex, .pdf, .md or .html, unless --format is given")
    if suffix in (*FORMATS, "pdf") and suffix != format:
        raise InputError(f"{options.output}: the name does not match --format {format}")
    if format == "pdf" and options.fragment:
        raise InputError("a fragment cannot be compiled by itself; write it to a .tex file")
    return format


def _deliver(report: Report, format: str, options: argparse.Namespace) -> int:
    from exact_lda.files import write_atomically
    from exact_lda.report.escapes import CODE_POINT
    from exact_lda.report.render import render

    text = render(report, "tex" if format == "pdf" else format, options.fragment)
    if CODE_POINT in text:
        complain("pdflatex has no glyph for some characters, so they appear as code points; .html and .md keep them")
    if not report.holds:
        complain("a proof failed; the report says which")
    if options.output is None:
        sys.stdout.write(text)
    else:
        content = _pdf(text, options.output) if format == "pdf" else text.encode(errors="replace")
        write_atomically(options.output, content)
    return 0 if report.holds else 1


def _pdf(source: str, output: Path) -> bytes:
    """If there can be no PDF, the source is kept, under a name that no other file has."""
    from exact_lda.files import write_atomically
    from exact_lda.report.pdf import NoPDF, compiled

    try:
        return compiled(source)
    except NoPDF as error:
        names = (output.with_name(f"{output.stem}{f'-{k}' * (k > 1)}.tex") for k in count(1))
        kept = next(name for name in names if not (name.exists() or name.is_symlink()))
        write_atomically(kept, source.encode())
        raise NoPDF(f"{error}; the LaTeX is in {kept}") from None
