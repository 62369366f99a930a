"""`pytest --lda PATH` checks each pinned document. Without that option, nothing else of exact-lda is imported."""

from __future__ import annotations

import os
from pathlib import Path

import pytest

_DOCUMENTS = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    help_text = "check each document under PATH that has an exact-lda pin file (may be repeated)"
    parser.getgroup("exact-lda").addoption("--lda", action="append", default=[], metavar="PATH", help=help_text)


def pytest_configure(config: pytest.Config) -> None:
    """The search is made before any workers start, so that finding nothing is one plain error."""
    config.stash[_DOCUMENTS] = [document for path in config.getoption("--lda") for document in _pinned(path, config)]


def _pinned(path: str, config: pytest.Config) -> list[Path]:
    from exact_lda.checker.options import documents_in
    from exact_lda.errors import ExactLDAError

    try:
        found = documents_in([Path(os.path.abspath(config.invocation_params.dir / path))], only_pinned=True)
    except (ExactLDAError, OSError) as error:
        raise pytest.UsageError(f"--lda {path}: {error}") from None
    if not found:
        raise pytest.UsageError(f"--lda {path}: there is no pinned document here; run `exact-lda pin` on it first")
    return found


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, config: pytest.Config, items: list[pytest.Item]) -> None:
    """First, so that `-k` and `--deselect` see these items too."""
    for document in dict.fromkeys(config.stash[_DOCUMENTS]):
        name = _relative(document, config.rootpath).as_posix()
        item = DocumentItem.from_parent(session, name=name, path=document, nodeid=f"{name}::lda")
        items.append(item)
        config.hook.pytest_itemcollected(item=item)
        config.hook.pytest_collectreport(report=pytest.CollectReport(name, "passed", None, [item]))


def _relative(path: Path, folder: Path) -> Path:
    return path.relative_to(folder) if path.is_relative_to(folder) else path


class DocumentItem(pytest.Item):
    def runtest(self) -> None:
        from exact_lda.checker.batch import each
        from exact_lda.checker.options import Options
        from exact_lda.checker.output import as_text
        from exact_lda.checker.report import check_document
        from exact_lda.cli.terminal import printable

        (report,) = each(check_document, [_relative(self.path, Path.cwd())], Options())
        if not report.ok:
            pytest.fail(printable(report.error or as_text([report])), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
