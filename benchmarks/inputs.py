"""Data sets, drawn afresh for each trial so that nothing is answered from a cache."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

Data = tuple[np.ndarray, np.ndarray]
_RANDOM = np.random.default_rng()


def floats(rows: int, features: int, classes: int) -> Data:
    """Normal classes around 50, at full precision."""
    y = _RANDOM.permutation(np.arange(rows) % classes)
    y[_RANDOM.random(rows) < 0.1] = 0
    centres = _RANDOM.normal(50, 1, (classes, features))
    return _RANDOM.normal(0, 3, (rows, features)) + centres[y], y


def decimals(rows: int, features: int, classes: int) -> Data:
    X, y = floats(rows, features, classes)
    return X.round(3), y


def points(rows: int) -> Data:
    """Two equal classes of whole points in the plane."""
    y = np.arange(rows) * 2 // rows
    return _RANDOM.integers(0, 9, (rows, 2)) + 9 * y[:, None], y


def digits() -> Data:
    """The 61 features that vary, with one pixel made a shade darker."""
    X, y = load_digits(return_X_y=True)
    X = X[:, X.std(axis=0) > 0]
    X.flat[_RANDOM.integers(X.size)] += 1
    return X, y


def write_csv(path: Path, data: Data, cell: str, copies: int = 1) -> Path:
    """`cell` is a %-format. Copies of the rows leave the eigenvalues as they are."""
    X, y = data
    line = ",".join([cell] * X.shape[1]) + ",%d\n"
    body = "".join(line % (*row, label) for row, label in zip(X.tolist(), y.tolist(), strict=True))
    with path.open("w") as file:
        print(*(f"x{number}" for number in range(1, X.shape[1] + 1)), "class", sep=",", file=file)
        file.writelines([body] * copies)
    return path
