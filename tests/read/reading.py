"""Reading a document from a string, and writing what was read in a form that a test can compare."""

import json
from pathlib import Path

from exact_lda.read.document import read_document
from exact_lda.read.statements import statements_of

SUFFIXES = [".md", ".tex", ".html", ".ipynb", ".txt"]
POINTS = "class 1: (4,1) (2,4) (2,3) (3,6) (4,4)\n\nclass 2: (9,10) (6,8) (9,5) (8,7) (10,8)\n\n"


def read(source, suffix=".md"):
    return read_document(Path(f"document{suffix}"), source)


def numbers(source, suffix=".md"):
    return [number for item in read(source, suffix).items for number in item.numbers]


def said(source, suffix=".md"):
    """Each statement, with its operations in prefix form and its numbers as exact values."""
    return [
        "".join(f" {relation} {written(link)}" for relation, link in zip(one.relations, one.links, strict=True)).strip()
        for one in statements_of(read(source, suffix).items)
    ]


def written(node):
    parts = [written(arg) for arg in node.args]
    if node.number:
        return str(node.number.value)
    if node.kind in ("name", "label"):
        return node.text
    if node.kind == "row":
        return " ".join(parts)
    if node.kind == "grid":
        return f"[{'; '.join(parts)}]"
    return f"{node.text or node.kind}({', '.join(parts)})"


def notebook(*cells):
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)


def text_cell(source):
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True)}


def output_cell(forms):
    return {"cell_type": "code", "source": [], "outputs": [{"output_type": "execute_result", "data": forms}]}
