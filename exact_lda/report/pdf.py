"""LaTeX to PDF, through the user's own TeX."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from exact_lda.errors import ExactLDAError

_SECONDS = 300
_PASSES = 2
"""A table that spans pages learns its widths in the first."""


class NoPDF(ExactLDAError):
    """TeX is missing, or failed."""


def compiled(source: str) -> bytes:
    if (program := shutil.which("pdflatex")) is None:
        raise NoPDF(
            "a PDF needs pdflatex, which is not on the PATH; install TeX Live, MacTeX or MiKTeX (on Debian or Ubuntu: "
            "apt install texlive-latex-recommended texlive-pictures), use Overleaf, or write .html"
        )
    with TemporaryDirectory() as folder:
        Path(folder, "report.tex").write_text(source, encoding="utf-8")
        for _ in range(_PASSES if "{longtable}" in source else 1):
            _run(os.path.abspath(program), folder)
        return Path(folder, "report.pdf").read_bytes()


def _run(program: str, folder: str) -> None:
    command = [program, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise NoPDF(f"pdflatex did not finish in {_SECONDS} seconds") from None
    if done.returncode:
        errors = (line[1:].strip() for line in done.stdout.decode(errors="replace").splitlines() if line[:1] == "!")
        raise NoPDF(f"pdflatex failed ({next(errors, 'it gave no reason')})")
