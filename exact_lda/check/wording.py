"""What the words and names around a statement suggest that it is."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from exact_lda.data.listed_tables import cell_literal
from exact_lda.data.notation import Meaning, last_clause, of_symbol, of_words
from exact_lda.read.statements import Section, Statement, Table
from exact_lda.read.syntax import Node, grid
from exact_lda.read.tokens import bare

_LABEL_END = re.compile(r"[:=：]\s*$")
_TRAILING_NAME = re.compile(r"(?:\$([^$]{1,40})\$|\b([A-Za-z][\w.]*)\)*)\s*(?:[:=：#]|\bis|\bare)?(?: about)?[\s$]*$")
_OTHER_SUBJECT = re.compile(
    r"(?i)\bPCA\b|principal comp|logistic|\bSVM\b|k-?means|k-?NN|perceptron|regression|naive|neural|\bQDA\b|decision tree"
)
_OWN_SUBJECT = re.compile(r"(?i)\bF?LDA?\b|fisher|discrimin|diskrimin|判别")
_NEW_TASK = re.compile(r"(?i)^\W*(?:exercis|ejercicio|exerc[ií]cio|aufgabe|problem|question|drill|task|q)\w*\s*[0-9]")


@lru_cache(maxsize=2_000)
def meanings_of(statement: Statement) -> tuple[Meaning, ...]:
    """From its names if it has any; else from the words that lead up to it, which are firm only as a label."""
    names = [link for link in statement.links if not link.number and link.kind != "grid"]
    if names:
        return tuple(meaning for link in names for meaning in _of_link(link))
    clause = last_clause(statement.lead)
    is_label = statement.origin == "output" or (bool(_LABEL_END.search(clause)) and len(clause) < 60)
    meanings = list(of_words(clause[-90:]))
    if name := _TRAILING_NAME.search(statement.lead[-60:]):
        spelling = name[2] or re.sub(r"^(bar|hat|tilde)", r"\1 ", bare(name[1]))
        is_symbol = bool(name[1]) or len(clause.split()) < 3 or statement.origin == "comment"
        meanings = [*of_symbol(spelling), *meanings] if is_symbol else meanings
        is_label = is_label or (statement.origin == "comment" and f"print({spelling})" in statement.lead)
    if any(meaning.role in ("inverse", "determinant", "length", "gap") for meaning in meanings):
        is_label = False  # These words turn the name after them into something else.
    if any(meaning.role == "share" for meaning in meanings) or _has_percent(statement):
        meanings = [Meaning("share", firm=any(m.firm for m in meanings))] if meanings else []
    return tuple(meaning if is_label else meaning._replace(firm=False) for meaning in meanings)


def _has_percent(statement: Statement) -> bool:
    return any("%" in number.text for number in statement.numbers)


def _of_link(link: Node) -> tuple[Meaning, ...]:
    if link.kind == "name":
        return of_symbol(link.text)
    inner = [meaning.role for meaning in of_symbol(link.args[0].text)] if link.args else []
    if link.is_call("T"):
        return _of_link(link.args[0])
    if link.is_call("J"):
        return (Meaning("criterion"),)
    if "within" in inner and (link.is_call("det") or link.is_call("abs")):
        return (Meaning("determinant"),)
    if "within" in inner and (link.is_call("inv") or (link.kind == "power" and len(link.numbers()) == 0)):
        return (Meaning("inverse"),)
    if link.kind == "sum" and "mean" in inner:
        return (Meaning("gap"),)
    return ()


@lru_cache(maxsize=200)
def table_statement(table: Table) -> Statement | None:
    """A table of plain numbers with at most a column of labels, as the matrix that its caption names."""
    rows = [[cell_literal(cell) for cell in row] for row in table.rows]
    is_labelled = any(not row[0] for row in rows) or (len(table.header) > 2 and not table.header[0] and table.header[1])
    cells = [row[1:] if is_labelled else row for row in rows]
    if not cells or not cells[0] or not all(cell and len(cell.numbers) == 1 for row in cells for cell in row):
        return None
    node = grid([[Node("number", number=cell.numbers[0]) for cell in row if cell] for row in cells])
    statement = Statement((node,), ("",), table.origin, table.section, table.lead)
    return replace(statement, lead=f"{table.header[-1]}:") if re.match(r"LD ?[0-9]", table.header[-1]) and not of_words(last_clause(table.lead)) else statement


def is_elsewhere(section: Section, home: Section | None) -> bool:
    """Whether a section is about another method, or is another exercise than the one that gave the data."""
    own: list[Section] = []
    while home:
        own.append(home)
        home = home.parent
    current: Section | None = section
    while current and current not in own:
        if _OWN_SUBJECT.search(current.title):
            return False
        is_sibling = any(other.parent is current.parent and _NEW_TASK.match(other.title) for other in own)
        if _OTHER_SUBJECT.search(current.title) or (is_sibling and _NEW_TASK.match(current.title)):
            return True
        current = current.parent
    return False
