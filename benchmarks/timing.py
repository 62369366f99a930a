"""Timing a function or a whole process."""

import gc
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

TIME_LIMIT = 120
"""Seconds for one process."""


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
        output = _output([*launcher, sys.executable, *arguments])
        return Run(output, *map(float, report.read().split()))


def _output(words: list[str | Path]) -> str:
    """Raises `TimeoutExpired` past `TIME_LIMIT`, and then leaves none of the process's children running."""
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8", start_new_session=True) as process:
        try:
            output, _ = process.communicate(timeout=TIME_LIMIT)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return output


def command(*arguments: str | Path) -> Run:
    return python("-m", "exact_lda", *arguments)


def start_sympy() -> Run:
    return python("-c", "import sympy")
