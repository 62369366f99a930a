"""The command line. Each command's module imports what it needs only when it runs."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from exact_lda import __version__
from exact_lda.cli import check, report, solve
from exact_lda.cli.terminal import complain
from exact_lda.errors import ExactLDAError


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 1 if a number, a pin or a proof fails; else 2 for bad usage or input, or nothing checked; else 0."""
    parser = argparse.ArgumentParser(
        prog="exact-lda", description="Fisher's linear discriminant analysis in exact arithmetic."
    )
    parser.add_argument("--version", action="version", version=f"exact-lda {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (check, solve, report):
        module.add_commands(commands)
    options = parser.parse_args(arguments)
    # On a small job, Python's collections take longer than the job does; the last one, as it exits, most of all.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes stdout again as it exits.
        return 141
    except (ExactLDAError, OSError) as error:
        complain(str(error))
    except (MemoryError, RecursionError):
        complain("the input is too large or too deeply nested")
    return 2
