"""A document's table of plain numbers, read as one matrix or as its labelled lines."""

from __future__ import annotations

import re
from functools import lru_cache

from exact_lda.data.listed_tables import cell_literal
from exact_lda.data.notation import last_clause, of_words
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal
from exact_lda.read.statements import Statement, Table, dangling
from exact_lda.read.syntax import Node, grid

_MOST_LINES = 16


def _numbers(table: Table) -> list[list[Printed | None]]:
    """Without its column of labels, if it has one."""
    cells = [[cell_literal(cell) for cell in row] for row in table.rows]
    rows = [[cell.numbers[0] if cell and len(cell.numbers) == 1 else None for cell in row] for row in cells]
    has_corner = not table.header[0] and any(table.header) and len(table.header) > 1
    return [row[1:] for row in rows] if has_corner or not all(row[0] for row in rows) else rows


def _mirrored(rows: list[list[Printed | None]]) -> list[list[Printed | None]]:
    """A symmetric matrix may be printed as one triangle."""
    if len(rows) != len(rows[0]):
        return rows
    return [[number or rows[j][i] for j, number in enumerate(row)] for i, row in enumerate(rows)]


@lru_cache(maxsize=200)
def table_statement(table: Table) -> Statement | None:
    """The matrix, under the name or the words that its caption gives it."""
    rows = _mirrored(rows) if (rows := _numbers(table)) and rows[0] else []
    if not rows or not all(map(all, rows)):
        return None
    node = grid([[Node("number", number=number) for number in row] for row in rows])
    if names := dangling(table.lead):
        return Statement((*names, node), ("", *"=" * len(names)), table.origin, table.section)
    has_axes = re.match(r"LD ?[0-9]", table.header[-1]) and len(rows) > 1 and not cell_literal(table.rows[0][0])
    lead = "LD1:" if has_axes and not of_words(last_clause(table.lead)) else table.lead
    return Statement((node,), ("",), table.origin, table.section, lead)


def table_lines(table: Table) -> tuple[dict[str, Literal], dict[str, Literal]]:
    """A small table's rows and its columns as vectors, each under its label or its number."""
    rows = _numbers(table) if len(table.rows) <= _MOST_LINES >= len(table.header) else []
    if not rows or not rows[0]:
        return {}, {}
    if [row[0].text for row in table.rows] == [str(at + 1) for at in range(len(rows))]:
        rows = [row[-len(table.header) + 1 :] for row in rows]
    skipped = len(table.header) - len(rows[0])
    across = zip((row[0].text * skipped for row in table.rows), rows, strict=True)
    down = zip(table.header[skipped:], zip(*rows, strict=True), strict=True)
    first, second = (
        {
            label or str(at): Literal(numbers, len(numbers))
            for at, (label, line) in enumerate(lines, 1)
            if len(numbers := tuple(filter(None, line))) > 1
        }
        for lines in (across, down)
    )
    return first, second
