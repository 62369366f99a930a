"""Timing a function or a whole process."""

import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple


class Run(NamedTuple):
    answer: Any
    wall: float
    cpu: float
    peak_bytes: float | None = None


class Trial(NamedTuple):
    """One input, through exact-lda and through what it is measured against."""

    ours: Run
    theirs: Run
    agree: bool


def call(work: Callable[[], Any]) -> Run:
    gc.collect()
    time.sleep(0.3)  # BLAS threads spin for a while after earlier work, which would be charged to this.
    wall, cpu = time.perf_counter(), time.process_time()
    answer = work()
    return Run(answer, time.perf_counter() - wall, time.process_time() - cpu)


def python(*arguments: str | Path) -> Run:
    """The answer is the process's output. It has to succeed."""
    with tempfile.NamedTemporaryFile("r") as report:
        launcher = [sys.executable, "-I", "-S", Path(__file__).with_name("launch.py"), report.name]
        output = subprocess.check_output([*launcher, sys.executable, *arguments], encoding="utf-8")
        return Run(output, *map(float, report.read().split()))


def command(*arguments: str | Path) -> Run:
    return python("-m", "exact_lda", *arguments)
