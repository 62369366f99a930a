"""`exact-lda check` and `exact-lda pin`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from exact_lda.cli.options import DATA_HELP, Commands, add_data_options, comma_list, selection_from
from exact_lda.cli.terminal import complain, printable, progress
from exact_lda.errors import InputError

if TYPE_CHECKING:
    from exact_lda.checker.options import Options
    from exact_lda.checker.pinning import Pinning
    from exact_lda.checker.report import Report

_Outcome = TypeVar("_Outcome")
_MOST_LISTED = 25


def add_commands(commands: Commands) -> None:
    check = _add(commands, "check", "judge every number that a document prints", run_check)
    check.add_argument("--format", choices=["text", "json", "github"], default="text")
    check.add_argument("--strict", action="store_true", help="fail unchecked numbers that the pin file does not list")
    check.add_argument("-v", "--verbose", action="store_true", help="list every number with its quantity")
    rewriting = check.add_mutually_exclusive_group()
    rewriting.add_argument("--fix", action="store_true", help="rewrite the failing digits, where that is certain")
    rewriting.add_argument("--diff", action="store_true", help="show what --fix would change")
    _add(commands, "pin", "record what each number of a document stands for", run_pin).set_defaults(strict=False)


def _add(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument(
        "documents", nargs="+", type=Path, metavar="DOC", help=".md, .tex, .html, .ipynb, .txt, or a folder"
    )
    parser.add_argument("--data", metavar="DATA", help=DATA_HELP)
    parser.add_argument(
        "--allow", type=comma_list, default=(), metavar="VERDICTS", help="pass carried, truncated or both"
    )
    parser.add_argument("--pinned", action="store_true", help="take only the documents that have a pin file")
    add_data_options(parser)
    parser.set_defaults(run=run)
    return parser


def _outcomes(
    work: Callable[[Path, Options], _Outcome], given: argparse.Namespace, rereads: bool = False
) -> list[_Outcome | Report]:
    from exact_lda.checker.batch import each
    from exact_lda.checker.options import Options, documents_in

    options = Options(
        given.data, selection_from(given), given.ridge, given.priors, given.convention, given.allow, given.strict
    )
    if not (paths := documents_in(given.documents, given.pinned)):
        raise InputError(f"there is no {'pinned ' * given.pinned}document in {', '.join(map(str, given.documents))}")
    if given.data == "-" and (rereads or len(paths) > 1):
        raise InputError("this needs the data more than once, and standard input gives it once; save it to a file")
    outcomes: list[_Outcome | Report] = []
    with progress() as show:
        for outcome in each(work, paths, options):
            outcomes.append(outcome)
            show(f"{len(outcomes)} of {len(paths)} documents")
    return outcomes


def _finish(reports: list[Report], text: str) -> int:
    from exact_lda.checker.output import exit_status

    for report in reports:
        if report.error:
            complain(report.error)
    if text:
        print(printable(text))
    return exit_status(reports)


def run_check(given: argparse.Namespace) -> int:
    from exact_lda.checker import output
    from exact_lda.checker.report import check_document

    if given.fix or given.diff:
        from exact_lda.checker.fixes import Mending, mend

        outcomes = _outcomes(partial(mend, write=given.fix), given, rereads=True)
        mendings = [outcome for outcome in outcomes if isinstance(outcome, Mending)]
        reports = [outcome.report if isinstance(outcome, Mending) else outcome for outcome in outcomes]
        for note in filter(None, (mending.note for mending in mendings)):
            print(printable(note), file=sys.stderr)
        if given.diff and given.format == "text":
            sys.stdout.flush()
            sys.stdout.buffer.write("".join(mending.diff for mending in mendings).encode())
            print(output.summary(reports), file=sys.stderr)
            return _finish(reports, "")
    else:
        reports = _outcomes(check_document, given)
    if given.format == "text":
        return _finish(
            reports, "" if all(report.error for report in reports) else output.as_text(reports, given.verbose)
        )
    return _finish(reports, output.as_json(reports) if given.format == "json" else output.as_github(reports))


def run_pin(given: argparse.Namespace) -> int:
    from exact_lda.checker.output import as_text
    from exact_lda.checker.pinning import Pinning, pin_document

    outcomes = _outcomes(pin_document, given, rereads=True)
    pinnings = [outcome for outcome in outcomes if isinstance(outcome, Pinning)]
    reports = [outcome.report if isinstance(outcome, Pinning) else outcome for outcome in outcomes]
    lines = [line for pinning in pinnings for line in _pinning_lines(pinning)]
    return _finish(reports, "\n".join([*lines, "", as_text(reports)]) if lines else "")


def _pinning_lines(pinning: Pinning) -> Iterator[str]:
    document = pinning.report.path
    if not pinning.path:
        yield f"{document}: not pinned, since no data explains its numbers"
        return
    changes = [f"{pinning.added} new {'entry' if pinning.added == 1 else 'entries'}"] if pinning.added else []
    changes += [f"{pinning.retired} stale and now commented out"] if pinning.retired else []
    yield f"{pinning.path}: {', '.join(changes) or ('updated' if pinning.is_changed else 'up to date')}"
    if pinning.guesses:
        yield f'  Guessed: {pinning.guesses}, marked "?". Remove that where the quantity is right, so --fix follows.'
    if pinning.unbound:
        yield f'  Not bound: {len(pinning.unbound)}. Each has an entry there: fill in its quantity, or "ignore".'
    for line, column, printed, likely in pinning.unbound[:_MOST_LISTED]:
        yield f"  {document}:{line}:{column}: {printed}" + (f"  perhaps {' or '.join(likely)}" if likely else "")
    if rest := pinning.unbound[_MOST_LISTED:]:
        yield f"  and {len(rest)} more"
