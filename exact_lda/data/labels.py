"""Refusing a table's classes where they are more likely a slip than meant. Naming the classes overrides this."""

from exact_lda.data.header import Head
from exact_lda.data.rows import RowReader
from exact_lda.data.wording import shortened
from exact_lda.errors import InputError

_SUMMING = {"total", "totals", "grand total", "sum", "mean", "average"}


def check_labels(reader: RowReader, head: Head) -> None:
    lone = [name for name, size in reader.sizes.items() if size == 1]
    spellings: dict[str, str] = {}
    for name, line in sorted(reader.first_lines.items(), key=lambda pair: pair[1]):
        where = f"{reader.layout.place(line, reader.layout.label)}: {shortened(name)!r}"
        if (twin := spellings.setdefault(name.casefold(), name)) != name:
            raise InputError(
                f"{where} differs from {shortened(twin)!r} only in case; spell them alike, or list both in --classes"
            )
        if name in lone and name.casefold() in _SUMMING:
            raise InputError(f"{where} looks like a row of totals; list the real classes in --classes")
        if lone == [name] and len(reader.sizes) > 2 and head.header is None and line == head.rows[0].line:
            raise InputError(f"{where} may be a header or a class of one row; name it in --label or in --classes")
