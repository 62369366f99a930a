"""Trials of `check`. Wherever the post is put, its numbers must get the verdicts that they get in the post alone."""

import json
import shutil
from pathlib import Path

from benchmarks import documents
from benchmarks.timing import Run, Trial, command, start_sympy


def post(folder: Path) -> Trial:
    ours = _check(documents.post(folder / "post.md"))
    return Trial(ours, start_sympy(), any(verdict == "rounded" for _, verdict in ours.answer[0]))


def page(size: int, smaller_size: int, folder: Path, tables: bool = False) -> Trial:
    large = _check(documents.post(folder / "large.md", size, tables))
    return _compared(large, _check(documents.post(folder / "small.md", smaller_size, tables)), folder)


def notebook(images: int, fewer_images: int, folder: Path) -> Trial:
    large = _check(documents.notebook(folder / "large.ipynb", images))
    return _compared(large, _check(documents.notebook(folder / "small.ipynb", fewer_images)), folder)


def posts(count: int, folder: Path, pinned: bool = False) -> Trial:
    (blog := folder / "blog").mkdir(exist_ok=True)
    paths = [documents.post(blog / f"{number}.md") for number in range(count)]
    for path in paths if pinned else ():
        shutil.copy(f"{documents.POST}.lda.toml", f"{path}.lda.toml")
    trial = _compared(_check(blog), _check(paths[0]), folder)
    return trial._replace(agree=trial.agree and len(trial.ours.answer) == count)


def _check(path: Path) -> Run:
    """The answer is each document's printed numbers with their verdicts."""
    run = command("check", path, "--format", "json")
    found = (document["findings"] for document in json.loads(run.answer)["documents"])
    return run._replace(answer=[[(finding["printed"], finding["verdict"]) for finding in each] for each in found])


def _compared(ours: Run, theirs: Run, folder: Path) -> Trial:
    [alone] = _check(documents.post(folder / "alone.md")).answer
    return Trial(ours, theirs, all(verdicts[: len(alone)] == alone for verdicts in ours.answer + theirs.answer))
