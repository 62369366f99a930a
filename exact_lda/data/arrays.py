"""Python lists, NumPy arrays and data frames. Nothing here imports NumPy unless it is handed an array."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exact_lda.data.cells import Notation
from exact_lda.data.columns import Column
from exact_lda.data.layout import Layout
from exact_lda.data.rows import RowReader, plain_sample
from exact_lda.data.sample import EVERYTHING, Sample, Selection, check_features, default_features
from exact_lda.data.selection import positions
from exact_lda.data.values import record_of
from exact_lda.data.wording import counted
from exact_lda.errors import InputError

_SOURCE = "data"
_EXACT_FLOATS = 2**53


def sample_from_arrays(X: Any, y: Any, selection: Selection = EVERYTHING) -> Sample:
    """X is n×d, or n long for one feature, and y has n labels. A float means the shortest decimal that prints it."""
    names, rows = _frame(X, selection) if hasattr(X, "columns") else _array(X, selection)
    if len(rows) == 0:
        raise InputError("X has no rows")
    labels = _labels(y)
    if len(rows) != len(labels):
        raise InputError(f"X has {counted(len(rows), 'row')}, and y has {counted(len(labels), 'label')}")
    label = Column(len(names), str(getattr(y, "name", None) or ""), [])
    features = tuple(Column(at, name, []) for at, name in enumerate(names))
    reader = RowReader(Layout(_SOURCE, len(names) + 1, label, features, Notation(), "row"), selection)
    if _is_numeric(rows):
        from exact_lda.data.bulk.arrays import bulk_sample

        return bulk_sample(rows, labels, reader)
    return plain_sample(map(record_of, range(len(rows)), rows, labels), reader)


def _chosen(names: Sequence[str], selection: Selection) -> list[int]:
    kept = range(len(names)) if selection.features is None else positions(selection.features, names, "feature", _SOURCE)
    check_features(len(kept), _SOURCE)
    return list(kept)


def _frame(frame: Any, selection: Selection) -> tuple[list[str], Any]:
    keys = list(frame.columns)
    if len({str(key) for key in keys}) < len(keys):
        raise InputError("two columns of X have the same name")
    keys = [keys[at] for at in _chosen([str(key) for key in keys], selection)]
    columns = [_values(frame[key]) for key in keys]
    if len({column.dtype for column in columns}) == 1 or all(map(_fits_float64, columns)):
        import numpy

        return [str(key) for key in keys], numpy.stack(columns).T
    return [str(key) for key in keys], list(zip(*columns, strict=True))


def _values(series: Any) -> Any:
    """pandas would round a column of large integers to floats if it had a gap."""
    values = series.to_numpy()
    was_whole = getattr(series.dtype, "kind", None) in ("i", "u") and values.dtype.kind == "f"
    return series.to_numpy(object) if was_whole else values


def _fits_float64(column: Any) -> bool:
    if column.dtype.kind in "biu":
        return all(abs(int(end)) <= _EXACT_FLOATS for end in (column.min(initial=0), column.max(initial=0)))
    return bool(column.dtype == "float64")


def _array(X: Any, selection: Selection) -> tuple[list[str], Any]:
    rows: Any = X.__array__() if _is_numeric(X) else _lists(X)
    if _is_numeric(rows) and rows.ndim == 1:
        rows = rows[:, None]
    names = default_features(len(rows[0]) if len(rows) else 1)
    kept = _chosen(names, selection)
    if selection.features is not None:
        rows = rows[:, kept] if _is_numeric(rows) else [[row[at] for at in kept] for row in rows]
    return [names[at] for at in kept], rows


def _is_numeric(X: Any) -> bool:
    """An array that the fast route reads: booleans, integers, float32 or float64, with no mask."""
    dtype = getattr(X, "dtype", None)
    is_plain = hasattr(X, "strides") and not hasattr(X, "mask") and X.ndim in (1, 2)
    return is_plain and getattr(dtype, "char", "O") in "?bBhHiIlLqQfd"


def _lists(X: Any) -> list[list[Any]]:
    rows = [_items(row) if _is_collection(row) else [row] for row in _items(X.tolist() if hasattr(X, "rows") else X)]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of X has {counted(len(row), 'number')}, and row 1 has {len(rows[0])}")
    return rows


def _labels(y: Any) -> Any:
    """As a NumPy array if they come in one, and otherwise as a list."""
    labels = y.to_numpy() if hasattr(y, "to_numpy") else y
    if not hasattr(labels, "strides") or hasattr(labels, "mask"):
        return _items(labels)
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
        raise InputError("y must have one label for each row of X")
    return labels.ravel()


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _items(values: Any) -> list[Any]:
    if not _is_collection(values) or isinstance(values, Mapping | set) or hasattr(values, "toarray"):
        raise InputError(f"X must be rows of numbers and y their labels, and neither can be a {type(values).__name__}")
    return list(values)
