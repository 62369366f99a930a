"""Every example in the README and the docs is run, and must print what the page says.

Each page has one scratch folder, which starts with a copy of `examples/`, and one doctest namespace.

- A fenced block with `title="name"` is first written to that file.
- A `console` block is one shell session, whose commands start with `$ `. Their standard output and error are
  compared together, and `...` matches anything. Any exit status is allowed, and `echo $?` shows it.
- A `pycon` block is a doctest.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = {"exact-lda": "-m exact_lda", "pytest": "-m pytest", "python": ""}

FENCE = re.compile(r"^( *)(`{3,}|~{3,})([^`\n]*)\n(.*?)^ *\2 *$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
SEPARATOR = "\x1e"


class Block(NamedTuple):
    line: int
    """Of the opening fence."""
    language: str
    title: str | None
    text: str


def blocks_of(markdown):
    for match in FENCE.finditer(markdown):
        indent, _, info, text = match.groups()
        title = re.search(r'title="([^"]+)"', info)
        line = markdown.count("\n", 0, match.start()) + 1
        yield Block(line, info.strip().partition(" ")[0], title and title[1], re.sub(f"(?m)^{indent}", "", text))


def matches(expected, printed):
    """Spaces at the end of a line do not count, and a line of just `...` may stand for no lines at all."""
    expected, printed = (re.sub(r"(?m) +$", "", text).rstrip("\n") + "\n" for text in (expected, printed))
    pieces = re.split(r"(?m)^ *\.\.\.\n|\.\.\.", expected)
    return bool(re.fullmatch(".*?".join(map(re.escape, pieces)), printed, re.S))


def shell_environment(folder):
    """One in which the programs are those of the running interpreter, and print the same anywhere."""
    folder.mkdir()
    for name, arguments in PROGRAMS.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n')
        (folder / name).chmod(0o755)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "GITHUB_"))}
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    return kept | {"PATH": path, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "COLUMNS": "80", "NO_COLOR": "1"}


def run_console(block, environment):
    """For each command, what was wrong with its output, or None."""
    _, *parts = COMMAND.split(block.text)
    commands, outputs = parts[::2], parts[1::2]
    script = "".join(f"{command}\nstatus=$?; printf '{SEPARATOR}'; (exit $status)\n" for command in commands)
    session = subprocess.run(
        ["sh", "-c", script],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    printed = session.stdout.split(SEPARATOR) + ["(the shell had ended)"] * len(commands)
    for command, expected, text in zip(commands, outputs, printed, strict=False):
        yield None if matches(expected, text) else f"$ {command}\nExpected:\n{expected}Got:\n{text}"


def run_pycon(block, namespace):
    """What was wrong with the session, or None. Nothing, if it has no examples."""
    test, report = doctest.DocTestParser().get_doctest(block.text, {}, "pycon", None, 0), []
    test.globs = namespace
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append, clear_globs=False)
    if test.examples:
        yield "".join(report) or None


def run_page(markdown, folder):
    """For each example, its block's line and what was wrong, or None."""
    scratch, environment, namespace = folder / "scratch", shell_environment(folder / "bin"), {"__name__": "__main__"}
    scratch.mkdir()
    if (ROOT / "examples").is_dir():
        shutil.copytree(ROOT / "examples", scratch / "examples")
    outcomes = []
    with chdir(scratch):
        for block in blocks_of(markdown):
            if block.title:
                Path(block.title).parent.mkdir(parents=True, exist_ok=True)
                Path(block.title).write_text(block.text, encoding="utf-8")
            if block.language == "console":
                outcomes += [(block.line, fault) for fault in run_console(block, environment)]
            if block.language == "pycon":
                outcomes += [(block.line, fault) for fault in run_pycon(block, namespace)]
    return outcomes


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_prints_what_it_says(page, tmp_path):
    outcomes = run_page(page.read_text(encoding="utf-8"), tmp_path)
    faults = [f"{page.relative_to(ROOT)}:{line}:\n{fault}" for line, fault in outcomes if fault]
    assert not faults, "\n".join(faults)


def test_the_pages_have_examples():
    blocks = [block for page in PAGES for block in blocks_of(page.read_text(encoding="utf-8"))]
    assert any(block.language == "console" and COMMAND.search(block.text) for block in blocks)
    assert any(block.language == "pycon" and ">>> " in block.text for block in blocks)


SAMPLE_PAGE = """
````markdown title="notes/a.md"
```console
$ quoted, and not run
```
````

- In a list:

  ```console
  $ cd notes; wc -l < a.md | tr -d ' '
  3
  $ echo first; echo second >&2; \\
      test -f absent
  fi...
  ...
  second
  $ echo $?
  1
  $ echo unexpected
  ```

```sh
$ exit 1
```

```pycon
>>> size = len(open("notes/a.md").readlines())
```

```pycon
>>> size
3
```

```pycon
>>> size
4
```
"""


def test_the_runner_passes_what_is_right_and_fails_what_is_wrong(tmp_path):
    outcomes = run_page(SAMPLE_PAGE, tmp_path)
    assert [fault is None for _, fault in outcomes] == [True, True, True, False, True, True, False]
    assert outcomes[3] == (10, "$ echo unexpected\nExpected:\nGot:\nunexpected\n")
