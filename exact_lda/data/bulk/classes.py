"""Sorting many rows into their classes."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import numpy as np

from exact_lda.data.bulk.limbs import Array
from exact_lda.data.rows import RowReader

Label = TypeVar("Label", bound=Hashable)


def coded(labels: Sequence[Label]) -> tuple[list[Label], Array]:
    """The distinct labels, and each row's position among them."""
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    return list(codes), np.fromiter(map(codes.__getitem__, labels), np.intp, len(labels))


def enrolled(
    rows: Array, codes: Array, lines: Array, label: Callable[[int], str], reader: RowReader
) -> tuple[dict[str, Array], list[int]]:
    """Count the given rows with the reader. The result is those of each wanted class, and those with no label.

    `codes` and `lines` cover all rows, and `label` gives the text of a code.
    """
    keys = codes[rows].astype(np.min_scalar_type(codes.max(initial=0)))  # NumPy sorts short integers by radix.
    ordered, ends = rows[np.argsort(keys, kind="stable")], np.bincount(keys).cumsum().tolist()
    classes: dict[str, Array] = {}
    unlabelled = []
    for code, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
        if len(group := ordered[start:end]) == 0:
            continue
        if (name := reader.class_of(label(code))) is None:
            unlabelled += group.tolist()
            continue
        reader.enrol(name, int(lines[group[0]]), len(group))
        if reader.wants(name):
            classes[name] = np.union1d(classes[name], group) if name in classes else group
    return classes, unlabelled
