"""Going through many documents, on every core."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from exact_lda.checker.options import Options
from exact_lda.checker.report import Report
from exact_lda.errors import ExactLDAError

_Outcome = TypeVar("_Outcome")
_WORTH_A_WORKER = 8


def each(
    work: Callable[[Path, Options], _Outcome], paths: Sequence[Path], options: Options
) -> Iterator[_Outcome | Report]:
    """In order. A document that cannot be read gives a report with its error, and stops no other."""
    guarded = partial(_guarded, work, options)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(paths) // _WORTH_A_WORKER)
    if workers < 2:
        yield from map(guarded, paths)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # On an interrupt, each worker finishes the file that it is on.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(guarded, paths)
    except BrokenExecutor:
        raise ExactLDAError("a worker process was stopped, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _guarded(work: Callable[[Path, Options], _Outcome], options: Options, path: Path) -> _Outcome | Report:
    try:
        return work(path, options)
    except (ExactLDAError, OSError) as error:
        return Report(str(path), error=str(error))
    except RecursionError:
        return Report(str(path), error=f"{path}: the document is nested too deeply")
