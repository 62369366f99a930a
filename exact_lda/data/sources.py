"""From the name of a source to its sample."""

import csv
import sys
from collections.abc import Callable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from exact_lda.data.arrays import sample_from_arrays
from exact_lda.data.builtin import CREDITS, builtin_path
from exact_lda.data.sample import Sample, Selection
from exact_lda.data.selection import select
from exact_lda.errors import InputError

__all__ = ["load_sample", "select"]

_DOCUMENTS = {".md", ".markdown", ".rmd", ".qmd", ".mdx", ".tex", ".html", ".htm", ".ipynb", ".txt"}


def load_sample(
    source: str | PathLike[str], selection: Selection = Selection(), progress: Callable[[str], None] | None = None
) -> Sample:
    """Read a table, a document, `-` for standard input, or a built-in data set."""
    name = fspath(source)
    path = builtin_path(name) if name in CREDITS else Path(name)
    if name != "-" and not path.is_file():
        raise InputError(f"{name}: there is no such file")
    if path.suffix.lower() in _DOCUMENTS:
        from exact_lda.data.listed import sample_from_document

        return select(sample_from_document(path), selection)
    header, *rows = csv.reader((sys.stdin.read() if name == "-" else path.read_text("utf-8-sig")).splitlines())
    sample = sample_from_arrays([row[:-1] for row in rows], [row[-1] for row in rows])
    named = replace(sample, features=tuple(header[:-1]), label=header[-1], source=name, notes=CREDITS.get(name, ()))
    return select(named, selection)
