"""`pytest --lda PATH` checks each pinned document. Without that option, nothing else of exact-lda is imported."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    help_text = "check each document under PATH that has an exact-lda pin file (may be repeated)"
    parser.getgroup("exact-lda").addoption("--lda", action="append", default=[], metavar="PATH", help=help_text)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, config: pytest.Config, items: list[pytest.Item]) -> None:
    if not (paths := config.getoption("--lda")):
        return
    from exact_lda.checker.options import documents_in
    from exact_lda.errors import ExactLDAError

    documents: list[Path] = []
    for path in paths:
        try:
            found = documents_in([config.invocation_params.dir / path], only_pinned=True)
        except ExactLDAError as error:
            raise pytest.UsageError(f"--lda {path}: {error}") from None
        if not found:
            raise pytest.UsageError(f"--lda {path}: there is no pinned document here; run `exact-lda pin` on it first")
        documents += found
    for document in dict.fromkeys(documents):
        shown = document.relative_to(config.rootpath) if document.is_relative_to(config.rootpath) else document
        items.append(
            item := DocumentItem.from_parent(session, name=shown.name, path=document, nodeid=f"{shown.as_posix()}::lda")
        )
        config.hook.pytest_itemcollected(item=item)
        config.hook.pytest_collectreport(report=pytest.CollectReport(shown.as_posix(), "passed", None, [item]))


class DocumentItem(pytest.Item):
    def runtest(self) -> None:
        from exact_lda.checker.batch import each
        from exact_lda.checker.options import Options
        from exact_lda.checker.output import as_text
        from exact_lda.checker.report import check_document

        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        (report,) = each(check_document, [path], Options())
        if not report.ok:
            pytest.fail(report.error or as_text([report]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
