"""From the name of a source to its sample. Each reader is imported when it is needed."""

import io
import sys
from collections.abc import Callable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from exact_lda import limits
from exact_lda.data.builtin import CREDITS, builtin_path
from exact_lda.data.sample import EVERYTHING, Sample, Selection
from exact_lda.data.selection import select
from exact_lda.errors import InputError, LimitError

_ENCODING = "utf-8-sig"
_DOCUMENTS = {".md", ".markdown", ".rmd", ".qmd", ".mdx", ".tex", ".html", ".htm", ".ipynb"}
_ADVICE = {
    ".pdf": "a PDF does not keep its tables; use the source that it was made from, or copy the points into a CSV file",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "this kind of spreadsheet is not read; save it as .xlsx or CSV"),
    **dict.fromkeys((".doc", ".docx", ".odt"), "this kind of document is not read; copy the points into a CSV file"),
    **dict.fromkeys((".gz", ".zip", ".bz2", ".xz"), "this is compressed; unpack it, or pipe it in and give - as DATA"),
}

Progress = Callable[[str], None] | None
OfDocument = Callable[[Path, Selection], Sample] | None


def load_sample(
    source: str | PathLike[str],
    selection: Selection = EVERYTHING,
    progress: Progress = None,
    of_document: OfDocument = None,
) -> Sample:
    """Read a table, a summary, `-` for standard input, or a built-in data set; and with `of_document`, a document."""
    name = "standard input" if source == "-" else fspath(source)
    if selection.decimal not in (None, ".", ","):
        raise InputError("the decimal mark must be . or ,")
    try:
        if source == "-":
            return _read_standard_input(name, selection, progress)
        if source in CREDITS:
            sample = _read_file(builtin_path(name), name, selection, progress)
            return replace(sample, notes=(*CREDITS[name], *sample.notes))
        if of_document and _is_document(Path(name), selection):
            return of_document(Path(name), selection)
        return _read_file(Path(name), name, selection, progress)
    except FileNotFoundError:
        raise InputError(
            f"{name}: there is no such file, and the built-in data sets are {', '.join(CREDITS)}"
        ) from None
    except OSError as error:
        raise InputError(f"{name}: this cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: this is not UTF-8 text; save it as UTF-8 (in Excel, as CSV UTF-8)") from None


def _read_standard_input(name: str, selection: Selection, progress: Progress) -> Sample:
    from exact_lda.data.table import read_table

    file = io.TextIOWrapper(sys.stdin.buffer, _ENCODING)
    try:
        return read_table(file, name, selection, progress)
    finally:
        file.detach()


def _read_file(path: Path, name: str, selection: Selection, progress: Progress) -> Sample:
    suffix = path.suffix.lower()
    if suffix in _ADVICE:
        raise InputError(f"{name}: {_ADVICE[suffix]}")
    if suffix in (".xlsx", ".xlsm"):
        from exact_lda.data.workbook import read_workbook

        with path.open("rb") as book:
            return read_workbook(book, name, selection)
    if suffix == ".toml":
        from exact_lda.data.summary import read_summary

        if path.stat().st_size > limits.DOCUMENT_TEXT:
            raise LimitError(f"{name}: a summary has more than {limits.DOCUMENT_TEXT:,} bytes")
        return select(read_summary(path.read_text(_ENCODING), name), selection)
    from exact_lda.data.table import read_table

    with path.open(encoding=_ENCODING) as file:
        return read_table(file, name, selection, progress)


def _is_document(path: Path, selection: Selection) -> bool:
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in _DOCUMENTS
    from exact_lda.data.table import is_table

    with path.open(encoding=_ENCODING) as file:
        return not is_table(file, path.name, selection)
