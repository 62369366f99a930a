"""Laying one pin over one statement or table: which quantity goes with which printed numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exact_lda.checker.knowledge.catalogue import Source
from exact_lda.checker.knowledge.known import Known, attempt, entries_of
from exact_lda.checker.pins.pinfile import GUESS, WORDS, NumberPin, Pin, Quantities, TablePin, guards
from exact_lda.checker.pins.rows import column_names, ordinals, rows_as_named
from exact_lda.errors import ExactLDAError, InputError
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Cell, Item, Statement, Table


class Slot(NamedTuple):
    literal: Literal
    text: str
    """As the pin file has it."""
    known: Known | None
    """What the literal should be, without any minus before it. None for a word."""
    is_exact: bool
    row: str = ""

    @property
    def holds(self) -> bool:
        pairs = zip(self.literal.numbers, entries_of(self.known.true), strict=True) if self.known else ()
        return bool(attempt(lambda: all(number.rounds(true) for number, true in pairs)))


@dataclass
class Fit:
    slots: list[Slot] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)
    """Why the pin is stale."""

    @property
    def proof(self) -> int:
        """How many digits agree, if every number does."""
        is_right = not self.troubles and all(slot.holds for slot in self.slots)
        return is_right * sum(max(n.digits, 1) for slot in self.slots if slot.known for n in slot.literal.numbers)


def literals_of(statements: Sequence[Statement]) -> list[Literal]:
    return [literal for statement in statements for link in statement.links for literal in literals(link)]


def subtracted(statements: Sequence[Statement]) -> set[Printed]:
    """The numbers that lead a subtracted term. An anchor hides signs, so their pins must include the minus."""
    found: set[Printed] = set()
    for node in (node for statement in statements for link in statement.links for node in link.walk()):
        if node.kind == "minus":
            term = node.args[0]
            while term.kind in ("product", "over"):
                term = term.args[0]
            found.update(literal.numbers if (literal := as_literal(term)) else ())
    return found


def fit(pin: Pin, item: Item, source: Source | None) -> Fit:
    """Without data, only the words are laid. A mistyped quantity is an error, and not a reason to drop the pin."""
    if isinstance(pin, NumberPin):
        assert isinstance(item, Statement)
        return _statements([item], pin.quantity, pin.exact, source)
    assert isinstance(item, Table)
    names, whole = rows_as_named(item, pin.row_names), Fit()
    if names == ordinals(item):
        names = _by_subject(pin, item, source)
    for name in pin.row_names:
        if names.count(name) == 1:
            for part in _row(
                pin, name, dict(zip(column_names(item), item.rows[names.index(name)], strict=True)), source
            ):
                whole.slots += part.slots
                whole.troubles += part.troubles
        elif guards(list(pin.row(name).values())):
            whole.troubles.append(
                f"is ambiguous: `{name}` labels several rows" if name in names else _lost("row", name)
            )
    return whole


def _lost(kind: str, name: str) -> str:
    return f"has lost its {kind} `{name}`"


def _row(pin: TablePin, name: str, cells: dict[str, Cell], source: Source | None) -> Iterator[Fit]:
    for column, quantities in pin.row(name).items():
        if column in cells:
            part = _statements(cells[column].statements, quantities, column in pin.exact, source)
            yield Fit(
                [slot._replace(row=name) for slot in part.slots],
                [f"{trouble}, at row `{name}` and column `{column}`" for trouble in part.troubles],
            )
        elif guards(quantities):
            yield Fit([], [_lost("column", column)])


def _by_subject(pin: TablePin, table: Table, source: Source | None) -> list[str]:
    """Rows without labels are known by the point or direction that they print, so they too may be reordered."""
    own, columns = ordinals(table), column_names(table)

    def is_about(name: str, at: int) -> bool:
        cells = dict(zip(columns, table.rows[at], strict=True))
        slots = [slot for part in _row(pin, name, cells, source) for slot in part.slots if slot.known]
        keys = [slot for slot in slots if slot.text.startswith("x(")] or [s for s in slots[:1] if s.literal.is_vector]
        return bool(keys) and all(slot.holds for slot in keys)

    names = {at: name for at, name in enumerate(own) if is_about(name, at)}
    spare = [name for at, name in enumerate(own) if at not in names]
    for at in range(len(own)):
        if at not in names and (found := next((name for name in spare if is_about(name, at)), None)):
            names[at] = found
            spare.remove(found)
    return [names.get(at) or spare.pop(0) for at in range(len(own))]


def _statements(statements: Sequence[Statement], quantities: Quantities, is_exact: bool, source: Source | None) -> Fit:
    negated, found = subtracted(statements), Fit()
    pairs = list(_paired(literals_of(statements), quantities, found.troubles))
    for literal, text in pairs if not found.troubles else ():
        if text in WORDS:
            found.slots.append(Slot(literal, text, None, False))
        elif source and (known := _evaluated(text.removesuffix(GUESS), literal, source, found.troubles)):
            found.slots.append(Slot(literal, text, -known if literal.numbers[0] in negated else known, is_exact))
    return found


def _paired(targets: list[Literal], quantities: Quantities, troubles: list[str]) -> Iterator[tuple[Literal, str]]:
    if isinstance(quantities, str):
        quantities = [quantities] * (len(targets) if quantities in WORDS else 1)
    if len(quantities) != len(targets):
        troubles.append(f"lists {len(quantities)} where the document has {len(targets)} numbers, vectors or matrices")
        return
    for literal, quantity in zip(targets, quantities, strict=True):
        if isinstance(quantity, list):
            yield from _paired([Literal((number,)) for number in literal.numbers], quantity, troubles)
        else:
            yield literal, quantity


def _evaluated(quantity: str, literal: Literal, source: Source, troubles: list[str]) -> Known | None:
    try:
        known = source.named(quantity).column
    except ExactLDAError as error:
        if isinstance(error, InputError) and "is not a class" not in str(error):
            raise InputError(f"`{quantity}`: {error}") from None
        troubles.append(f"names `{quantity}`, which this data does not have: {error}")
        return None
    if known.shape != literal.shape:
        shapes = ("×".join(map(str, shape)) for shape in (known.shape, literal.shape))
        troubles.append(f"names `{quantity}`, which is {' and not '.join(shapes)}")
        return None
    return known
