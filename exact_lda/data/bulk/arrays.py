"""The fast route for NumPy arrays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from exact_lda import limits
from exact_lda.data.bulk.classes import coded, enrolled
from exact_lda.data.bulk.floats import float_limbs
from exact_lda.data.bulk.limbs import Array, Decimals, Limbs
from exact_lda.data.bulk.tally import Tally
from exact_lda.data.rows import RowReader
from exact_lda.data.sample import OnDemand, Sample
from exact_lda.data.values import label_text, number_text, record_of
from exact_lda.exact.digits import read_number
from exact_lda.exact.matrix import Matrix

_BLOCK_CELLS = 40_000
_BLOCK_ROWS = 500


def bulk_sample(X: Array, y: Sequence[Any] | Array, reader: RowReader) -> Sample:
    """X is n×d, of booleans, integers, float32 or float64."""
    X = np.ascontiguousarray(X)  # `take` would copy any other array whole, each time.
    finite = np.ones(len(X), bool) if np.isfinite(X).all() else np.isfinite(X).all(axis=1)
    labels, codes = _coded_labels(y)
    lines = np.arange(1, len(X) + 1)
    classes, unlabelled = enrolled(np.flatnonzero(finite), codes, lines, lambda at: label_text(labels[at]), reader)
    tally = Tally(reader)
    tally.add_records(record_of(at, X[at], y[at]) for at in sorted(unlabelled + np.flatnonzero(~finite).tolist()))
    step = max(_BLOCK_ROWS, _BLOCK_CELLS // X.shape[1])
    for name, rows in classes.items():
        for start in range(0, len(rows), step):
            block = X.take(rows[start : start + step], axis=0)
            tally.add_limbs(name, _limbs(block), 0, len(block))
    sample = tally.sample()
    if reader.sizes.total() * X.shape[1] > limits.KEPT_CELLS:
        return sample
    copies = [X[classes[name]] for name in sample.classes]
    return replace(sample, points=OnDemand(len(copies), lambda at: _points(copies[at])))


def _coded_labels(y: Sequence[Any] | Array) -> tuple[Sequence[Any] | Array, Array]:
    if not isinstance(y, np.ndarray) or y.dtype.kind not in "biufUS":
        return coded(list(map(label_text, y)))
    if y.dtype.kind in "iu" and y.min() >= 0 and y.max() <= limits.CLASSES:
        return range(limits.CLASSES + 1), y
    labels = np.unique(y)
    return labels, labels.searchsorted(y)


def _limbs(block: Array) -> Limbs:
    if block.dtype.kind == "f":
        return float_limbs(block)
    negative, bits = block < 0, block.astype(np.uint64)
    return Decimals(negative, np.where(negative, -bits, bits), np.zeros((), np.intp)).limbs()


def _points(block: Array) -> Matrix:
    return Matrix.of([[read_number(number_text(value)) for value in row] for row in block])
