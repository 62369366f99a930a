"""Folders, settings, annotations and the pytest plugin."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pins_blog import NOTES, edit, pinned, pins_of, read, run, write


@pytest.fixture
def blog(tmp_path, monkeypatch):
    """One good post and one with a typo, both pinned, and a wrong one that is not."""
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()
    good = pinned(Path("posts/good.md"), NOTES)
    write(pins_of(write(Path("posts/deep/typo.md"), NOTES.replace("3.7662", "3.7692"))), read(pins_of(good)))
    write(Path("posts/draft.md"), NOTES.replace("40.75", "40.95"))


def paths_checked(*words):
    return [document["path"] for document in json.loads(run("check", *words, "--format", "json").out)["documents"]]


def test_a_folder_is_searched(blog):
    write(Path("posts/.cache/a.md"), NOTES)
    assert paths_checked("posts") == ["posts/deep/typo.md", "posts/draft.md", "posts/good.md"]
    assert paths_checked(".", "--pinned") == ["posts/deep/typo.md", "posts/good.md"]
    write(Path("pyproject.toml"), '[tool.exact-lda]\nexclude = ["posts/deep/", "*/draft*"]\n')
    assert paths_checked("posts") == ["posts/good.md"]


def test_many_documents_are_reported_in_order_and_one_that_is_unreadable_stops_no_other(tmp_path):
    for number in range(16):
        write(
            tmp_path / f"{number:02}.txt",
            "A: (1, 2) (2, 5) (3, 2)\nB: (5, 2) (7, 6) (6, 1)\n" + f"mu_A = ({number}, 3)",
        )
    (tmp_path / "05.txt").write_bytes(b"\xff")
    done = subprocess.run(
        [sys.executable, "-m", "exact_lda", "check", tmp_path, "--format", "json"], capture_output=True
    )
    documents = json.loads(done.stdout)["documents"]
    assert [Path(document["path"]).stem for document in documents] == [f"{number:02}" for number in range(16)]
    assert [at for at, document in enumerate(documents) if document["error"]] == [5]
    assert done.returncode == 1


def test_allow_and_strict_may_be_settings(blog):
    path = write(Path("posts/short.md"), NOTES.replace("3.7662", "3.76") + "\nAfter 12 days.\n")
    assert [run("check", path, *flags).status for flags in ([], ["--allow", "truncated"])] == [1, 0]
    write(Path("pyproject.toml"), '[tool.exact-lda]\nallow = ["truncated"]\n')
    assert "1 truncated but allowed" in run("check", path, "--fix").out
    assert "3.76$" in read(path)
    write(Path("pyproject.toml"), '[tool.exact-lda]\nallow = ["truncated"]\nstrict = true\n')
    assert "12 is not tied to a quantity" in run("check", path).out
    assert [run("pin", path).status, run("check", path).status] == [0, 0]


def test_a_setting_may_name_the_data_and_a_mistyped_one_is_an_error(blog):
    path = write(Path("posts/results.md"), NOTES[NOTES.index("$S_W") :])
    write(Path("pyproject.toml"), '[tool.exact-lda]\ndata = "posts/good.md"\n')
    assert run("check", path).status == 0
    edit(Path("pyproject.toml"), "data =", "date =")
    assert "pyproject.toml: [tool.exact-lda] has no key 'date'" in run("check", path).err


def test_annotations_give_the_place_and_keep_text_as_text(blog):
    path = pinned(Path("a,b: 100%\n::stop.md"), "# 5%0A::warning::x\n\n" + NOTES)
    write(path, read(path).replace("3.7662", "3.7692").partition("The second")[0])
    *annotations, _ = run("check", path, "--format", "github").out.splitlines()
    file = "::error file=a%2Cb%3A 100%25%0A%3A%3Astop.md,"
    assert [line.startswith(file) for line in annotations] == [True, True]
    assert "5%250A::warning::x" in annotations[0]
    assert annotations[1].startswith(
        f"{file}line=9,col=19,endColumn=24,title=exact-lda::wrong: 3.7692 should be 3.7662"
    )


def run_pytest(*words):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-p", "exact_lda", "-p", "no:cacheprovider", *words]
    return subprocess.run(command, capture_output=True, text=True, env=kept | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})


def test_pytest_fails_with_the_message_of_check(blog):
    write(pins_of(write(Path("posts/old.md"), NOTES)), "format = 1")
    done = run_pytest("--lda", "posts/", "-k", "not old")
    assert (done.returncode, "1 failed, 1 passed, 1 deselected" in done.stdout) == (1, True)
    assert run("check", "posts/deep/typo.md").out in done.stdout


def test_pytest_fails_when_it_finds_no_document(blog):
    done = run_pytest("--lda", "posts/draft.md")
    assert (done.returncode, "no pinned document" in done.stderr) == (4, True)


def test_pytest_does_not_load_the_checker_when_the_option_is_not_used(tmp_path):
    test = "import sys\ndef test(): assert {'flint', 'exact_lda.checker'}.isdisjoint(sys.modules)"
    assert run_pytest(write(tmp_path / "test_other.py", test)).returncode == 0
