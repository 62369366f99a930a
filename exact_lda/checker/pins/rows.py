"""What a pin calls a table's rows and columns."""

from __future__ import annotations

import re
from collections.abc import Collection

from exact_lda.data.listed_tables import point_name
from exact_lda.read.statements import Table, masked_numbers


def column_names(table: Table) -> list[str]:
    return [
        name if name and table.header.count(name) == 1 else f"column {at}" for at, name in enumerate(table.header, 1)
    ]


def row_names(table: Table, starts_with_inputs: bool) -> list[str]:
    """Labels, if they tell the rows apart; else first cells that hold inputs; else ordinals."""
    for names in _namings(table)[: 3 if starts_with_inputs else 2]:
        if len(set(names)) == len(names) and sum(not re.search(r"[^\W_]", name) for name in names) <= 1:
            return names
    return ordinals(table)


def rows_as_named(table: Table, wanted: Collection[str]) -> list[str]:
    """Under the naming that a pin uses."""
    return max([*_namings(table), ordinals(table)], key=lambda names: len(set(names).intersection(wanted)))


def ordinals(table: Table) -> list[str]:
    """These include the count, so that a row that is added or removed cannot shift the others unnoticed."""
    return [f"row {at} of {len(table.rows)}" for at in range(1, len(table.rows) + 1)]


def _namings(table: Table) -> list[list[str]]:
    by_labels = [
        [" ".join(_label(cell.text) for cell in row[:count]).strip() for row in table.rows] for count in (1, 2)
    ]
    return [*by_labels, [row[0].text for row in table.rows]]


def _label(text: str) -> str:
    """`A1`, from `A1 (4, 1)`. Digits that may be a result are masked."""
    words = re.sub(r"\s*(?:\\left)?[(\[][-−0-9.,;\s\\]*(?:right)?[)\]].*", "", text)
    if re.fullmatch(r"\w+_\{?\w+\}?", words):
        return point_name(words)
    if re.search(r"[0-9][.,/][0-9]|^[-−]?[0-9]+$|\\[dt]?frac|\\begin", words):
        return "#" if words.startswith("\\") else masked_numbers(words)
    return words
