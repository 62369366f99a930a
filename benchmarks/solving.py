"""Trials of `solve` and `fit`. Each takes a scratch folder."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

import exact_lda
from benchmarks import inputs, rivals
from benchmarks.timing import Run, Trial, call, command, python


def ten_points(folder: Path) -> Trial:
    X, y = data = inputs.points(10)
    ours = command("solve", inputs.write_csv(folder / "points.csv", data, "%d"))
    theirs = python("-c", rivals.SYMPY_SCRIPT.format(X[y == 0].tolist(), X[y == 1].tolist()))
    shown = json.loads(command("solve", folder / "points.csv", "--format", "json").answer)["quantities"]["J"]
    return Trial(ours, theirs, shown["exact"] == theirs.answer.strip())


def fit(draw: Callable[[], inputs.Data], rival: Callable[..., np.ndarray], folder: Path) -> Trial:
    X, y = draw()
    ours, theirs = call(lambda: _fitted_shares(X, y)), call(lambda: rival(X, y))
    return Trial(ours, theirs, _are_close(ours.answer, theirs.answer))


def fit_scaling(folder: Path) -> Trial:
    X, y = inputs.floats(1_000_000, 20, 5)
    many = np.tile(X, (10, 1)), np.tile(y, 10)
    large, small = call(lambda: _fitted_shares(*many)), call(lambda: _fitted_shares(X, y))
    return Trial(large, small, _are_close(large.answer, small.answer))


def csv(draw: Callable[[], inputs.Data], cell: str, folder: Path) -> Trial:
    path = inputs.write_csv(folder / "rows.csv", draw(), cell)
    ours, theirs = _solve(path), python("-c", rivals.PANDAS_SCRIPT, path)
    return Trial(ours, theirs, _are_close(ours.answer, theirs.answer.split()))


def csv_scaling(folder: Path) -> Trial:
    data = inputs.decimals(1_000_000, 20, 5)
    large, small = (_solve(inputs.write_csv(folder / "rows.csv", data, "%.3f", copies)) for copies in (10, 1))
    return Trial(large, small, large.answer == small.answer)


def _fitted_shares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return rivals.shares(exact_lda.fit(X, y).eigenvalues)


def _solve(path: Path) -> Run:
    """With every standard quantity and every proof."""
    run = command("solve", path, "--format", "json", "--digits", "12")
    return run._replace(answer=json.loads(run.answer)["quantities"]["shares"]["decimal"])


def _are_close(ours, theirs) -> bool:
    return len(ours) == len(theirs) and np.allclose(np.array(ours, float), np.array(theirs, float), rtol=1e-8, atol=0)
