"""Print a Markdown table of the results. The exit status is 1 if two answers disagree."""

import argparse
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median
from subprocess import TimeoutExpired

import numpy

import exact_lda
from benchmarks.table import BENCHMARKS, Benchmark
from benchmarks.timing import TIME_LIMIT, Trial

_COLUMNS = ["Name", "Work", "Against", "Time", "Theirs", "Ratio", "By CPU time", "Memory", "Target"]


def main() -> int:
    names = [benchmark.name for benchmark in BENCHMARKS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().names or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no benchmark {unknown.pop()!r}")
    _import_everything()
    print(_line(_COLUMNS), _line(["---"] * len(_COLUMNS)), sep="\n")
    agree = True
    for benchmark in (benchmark for benchmark in BENCHMARKS if benchmark.name in chosen):
        trials = _trials(benchmark)
        cells = _cells(benchmark, trials) if trials else [f"**over {TIME_LIMIT} s**", *[""] * 5]
        print(_line([benchmark.name, benchmark.work, benchmark.against, *cells]), flush=True)
        agree &= all(trial.agree for trial in trials)
    return 0 if agree else 1


def _import_everything() -> None:
    """exact-lda imports on first use. Its rivals are already imported when they are timed."""
    exact_lda.fit(numpy.array([0, 1, 3]), [0, 0, 1])["eigenvalues"]


def _trials(benchmark: Benchmark) -> list[Trial]:
    """Empty if a process ran out of time."""
    with tempfile.TemporaryDirectory() as folder, suppress(TimeoutExpired):
        return [benchmark.trial(Path(folder)) for _ in range(benchmark.trials)]
    return []


def _cells(benchmark: Benchmark, trials: list[Trial]) -> list[str]:
    ours, theirs = median(trial.ours.wall for trial in trials), median(trial.theirs.wall for trial in trials)
    by_cpu = median(trial.theirs.cpu for trial in trials) / median(trial.ours.cpu for trial in trials)
    megabytes = max(trial.ours.peak_bytes or 0 for trial in trials) / 1e6
    verdict = _verdict(benchmark, theirs / ours, megabytes)
    return [
        *(f"{ours:.3g} s", f"{theirs:.3g} s", _ratio(theirs / ours), _ratio(by_cpu)),
        f"{megabytes:.0f} MB" if megabytes else "",
        verdict if all(trial.agree for trial in trials) else "**the answers disagree**",
    ]


def _verdict(benchmark: Benchmark, speed: float, megabytes: float) -> str:
    targets = []
    if benchmark.speed_target:
        targets.append((_ratio(benchmark.speed_target), speed >= benchmark.speed_target))
    if benchmark.megabytes_target:
        targets.append((f"{benchmark.megabytes_target} MB", megabytes <= benchmark.megabytes_target))
    return "; ".join(f"{target}: {'met' if met else '**missed**'}" for target, met in targets)


def _ratio(speed: float) -> str:
    factor = max(speed, 1 / speed)
    return f"{factor:.{int(factor < 100)}f}× {'faster' if speed >= 1 else 'slower'}"


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    sys.exit(main())
