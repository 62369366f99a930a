"""Going through many documents, on every core."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from exact_lda.checker.report import Report
from exact_lda.errors import ExactLDAError

_Outcome = TypeVar("_Outcome")
_WORTH_A_POOL = 8


def each(work: Callable[[Path], _Outcome], paths: Sequence[Path], parallel: bool = True) -> Iterator[_Outcome | Report]:
    """In order. A document that cannot be read gives a report with its error, and stops no other."""
    guarded = partial(_guarded, work)
    workers = min(os.cpu_count() or 1, len(paths) // _WORTH_A_POOL) if parallel else 1
    if workers < 2:
        yield from map(guarded, paths)
        return
    from multiprocessing import Pool

    with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(guarded, paths)


def _guarded(work: Callable[[Path], _Outcome], path: Path) -> _Outcome | Report:
    try:
        return work(path)
    except (ExactLDAError, OSError) as error:
        return Report(str(path), error=str(error))
    except RecursionError:
        return Report(str(path), error=f"{path}: the document is nested too deeply")
