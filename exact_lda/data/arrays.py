"""Python lists, NumPy arrays and pandas frames."""

from typing import Any

from exact_lda.data.sample import Sample, Selection, natural_order
from exact_lda.data.selection import select
from exact_lda.exact.digits import read_number
from exact_lda.exact.real import Rational


def sample_from_arrays(X: Any, y: Any, selection: Selection = Selection()) -> Sample:
    """X has a row for each label in y. A float means the shortest decimal that prints it."""
    features = [str(name) for name in getattr(X, "columns", ())]
    rows: dict[str, list[list[Rational]]] = {}
    for row, label in zip(X.to_numpy() if features else X, y, strict=True):
        rows.setdefault(str(label), []).append([read_number(str(cell)) for cell in row])
    return select(Sample.of_points({name: rows[name] for name in sorted(rows, key=natural_order)}, features), selection)
