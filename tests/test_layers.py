"""Imports go in one direction, and the slow libraries wait until they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "exact_lda"
LAYERS = [
    *("errors", "limits", "files", "exact", "read", "data", "model", "report"),
    *("checker.finding", "checker.options", "checker.knowledge", "checker.binding", "checker.loading"),
    *("checker.pins", "checker"),
    *("symbolic", "api", "__init__", "testing", "cli", "__main__", "pytest_plugin"),
]


def height(module):
    """A module's place among the layers. It belongs to the longest name that it starts with."""
    names = [layer for layer in LAYERS if f"{module or '__init__'}.".startswith(f"{layer}.")]
    return LAYERS.index(max(names, key=len))


def imports_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (node.module if node.module == "exact_lda" else f"{node.module}.{a.name}" for a in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def upward_imports(module, source):
    source = source.replace("from exact_lda import limits", "import exact_lda.limits")
    own = [name.partition(".")[2] for name in imports_in(source) if name.partition(".")[0] == "exact_lda"]
    return [name for name in own if height(name) > height(module)]


def test_each_module_imports_only_from_its_own_layer_and_those_below():
    modules = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}
    found = {module: upward_imports(module, path.read_text(encoding="utf-8")) for module, path in modules.items()}
    assert len(found) > len(LAYERS)
    assert {module: names for module, names in found.items() if names} == {}


def test_an_upward_import_is_found_even_inside_a_function():
    assert upward_imports("read.grammar", "def f():\n    from exact_lda.model import model") == ["model.model"]


@pytest.mark.parametrize("command", [["solve", "ten-points"], ["check", str(PACKAGE.parent / "examples" / "post.md")]])
def test_small_jobs_import_neither_sympy_nor_numpy(command):
    words = [sys.executable, "-X", "importtime", "-m", "exact_lda", *command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "flint" in imported
    assert imported.isdisjoint({"sympy", "numpy"})
