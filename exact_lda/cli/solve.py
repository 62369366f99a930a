"""`exact-lda solve`."""

import argparse

from exact_lda.cli.options import DATA_HELP, Commands, add_data_options, digit_count, model_from
from exact_lda.cli.terminal import printable, progress

_WIDEST_MATRIX = 6
"""That the text shows unasked."""


def add_commands(commands: Commands) -> None:
    summary = "print the exact results and their proofs"
    parser = commands.add_parser("solve", help=summary, description=summary)
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--show", action="append", metavar="EXPR", help='print just this, such as "J([1, 0])"')
    parser.add_argument("--digits", type=digit_count, default=6, metavar="N", help="decimal places (default 6)")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="for people, or for scripts")
    add_data_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from exact_lda.model.solution import Solution

    with progress() as show:
        model = model_from(options, show)
        matrices = options.format == "json" or model.d <= _WIDEST_MATRIX
        solution = Solution.of(model, options.show, show, matrices)
        show("rounding")
        if options.format == "json":
            from exact_lda.cli.solve_json import as_json as written
        else:
            from exact_lda.cli.solve_text import as_text as written
        text = written(solution, options.digits)
    print(printable(text))
    return 1 if any(proof.holds is False for proof in solution.proofs) else 0
