"""Trials of `report` and `prove`."""

from fractions import Fraction
from pathlib import Path

from benchmarks import inputs, rivals
from benchmarks.timing import Trial, command, python, start_sympy


def report(folder: Path) -> Trial:
    return _report(10, folder)


def report_scaling(folder: Path) -> Trial:
    large, small = _report(100, folder), _report(10, folder)
    return Trial(large.ours, small.ours, large.agree and small.agree)


def prove(folder: Path) -> Trial:
    """There is no answer to compare: `prove` fails unless SymPy proves every theorem."""
    return Trial(command("prove"), start_sympy(), True)


def _report(rows: int, folder: Path) -> Trial:
    """The report has to print the leading digits of the J that the SymPy script finds."""
    X, y = data = inputs.points(rows)
    ours = command("report", inputs.write_csv(folder / "points.csv", data, "%d"), "--digits", "12")
    script = python("-c", rivals.SYMPY_SCRIPT.format(X[y == 0].tolist(), X[y == 1].tolist()))
    return Trial(ours, script, f"{float(Fraction(script.answer)):.12f}"[:-3].rstrip("0.") in ours.answer)
