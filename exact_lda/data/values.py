"""Python's and NumPy's values as the text of cells, so that arrays are read just as tables are."""

from collections.abc import Iterable
from numbers import Rational as Ratio
from typing import Any

from exact_lda.data.records import Record
from exact_lda.exact.real import Rational


def record_of(index: int, row: Iterable[Any], label: Any) -> Record:
    return Record(index + 1, [*map(number_text, row), label_text(label)])


def number_text(value: Any) -> str:
    """A float gives the shortest decimal that prints it, at its own precision."""
    if isinstance(value, float):
        return float.__repr__(value)
    if isinstance(value, Ratio):
        return str(Rational(int(value.numerator), int(value.denominator)))
    kind = value.dtype.kind if type(value).__module__ == "numpy" and value.ndim == 0 else None
    if kind == "f":
        import numpy

        return numpy.format_float_scientific(value, unique=True)  # `str` follows the print options.
    return str(int(value)) if kind == "b" else str(value).strip()


def label_text(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None or hasattr(value, "mask") else str(value)
