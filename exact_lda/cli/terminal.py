"""Errors and progress, on standard error."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def printable(text: str) -> str:
    """Users' text must not move the cursor or recolour the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def complain(message: str) -> None:
    print(f"exact-lda: {printable(message)}", file=sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A line that is rewritten in place, on a terminal, once the work has taken a moment."""
    due, shown = time.monotonic() + 0.2, False

    def show(message: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due and sys.stderr.isatty():
            print(f"\r\x1b[K{printable(message)[:76]}", end="", file=sys.stderr, flush=True)
            due, shown = time.monotonic() + 0.1, True

    try:
        yield show
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
