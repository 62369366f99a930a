"""Going through one example from top to bottom."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from exact_lda.checker.binding.claim import Claim
from exact_lda.checker.binding.equations import check_against, check_claim
from exact_lda.checker.binding.examples import Example
from exact_lda.checker.binding.formulas import Formulas
from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.binding.symbols import PointNames
from exact_lda.checker.binding.tables import Cells, Tables
from exact_lda.checker.binding.values import Anchor, by_value, is_direction
from exact_lda.checker.binding.wording import is_elsewhere, is_given, meanings_of, meanings_of_label
from exact_lda.checker.knowledge.known import Known, as_float, attempt
from exact_lda.checker.knowledge.likeness import best, likeness
from exact_lda.data.listed_tables import cell_literal
from exact_lda.data.notation import Meaning, last_clause, of_symbol
from exact_lda.data.table_matrix import table_statement
from exact_lda.exact.printed import Printed
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Item, Section, Statement, Table, statements_of
from exact_lda.read.syntax import Node, grid

_CONNECTIVE = re.compile(r"(?:[\s$,;和，、]|\\[a-z]+|\\[(), ]|\b(?:and|or|y|e|und|et)\b|\([\w* ]+\))*+")


class Walk:
    def __init__(self, example: Example, memory: Memory, home: Section | None):
        self._example, self._memory, self._home = example, memory, home
        order = (
            [label for label in example.listing.order if label in example.source.model.classes]
            if example.listing
            else []
        )
        classes = [example.source.model.classes.index(label) for label in order or example.source.model.classes]
        points = _point_names(example, classes, memory)
        self._formulas, self._tables = Formulas(memory, points), Tables(memory, points, classes)

    def run(self, search: bool) -> None:
        items = list(_joined(self._example.items))
        meanings: Sequence[Meaning] = ()
        for at, item in enumerate(items if search else ()):
            self._memory.origin = item.origin
            if isinstance(item, Table):
                attempt(partial(self._table, item))
                continue
            if len(item.links) == 1 and _CONNECTIVE.fullmatch(item.lead) and not _is_first_percent(item, meanings):
                meanings = [
                    m._replace(subscript="", firm=m.firm and m.role == "eigenvalue" and item.links[0].kind == "number")
                    for m in meanings
                ]
            else:
                meanings = self._of_class(item, meanings) or meanings_of(item)
                attempt(partial(self._list, items[at : at + 12], bool(meanings)))
            attempt(partial(self._statement, item, meanings))
            self._note_point(items[max(0, at + 1 - self._example.source.model.d) : at + 1])
        self._sweep_pins(items)

    def _of_class(self, statement: Statement, earlier: Sequence[Meaning]) -> list[Meaning]:
        """In `the means are red (2, 2) and blue (2, 8)`, each vector is the mean of the class just named."""
        words = re.findall(r"[^\W\d]\w+", last_clause(statement.lead))
        literal = as_literal(statement.links[0]) if len(statement.links) == 1 else None
        if not (words and literal and literal.is_vector) or self._memory.roles.class_of(words[-1]) is None:
            return []
        meanings = meanings_of(statement) or (earlier if len(words) < 3 else ())
        is_mean = bool(meanings) and meanings[0].role == "mean" and "gap" not in [m.role for m in meanings]
        return [Meaning("mean", words[-1], True)] if is_mean else []

    def _is_home(self, item: Item) -> bool:
        return not is_elsewhere(item.section, self._home)

    def _is_done(self, item: Item) -> bool:
        return all(number in self._memory.judged for number in item.numbers)

    def _statement(self, statement: Statement, meanings: Sequence[Meaning] = (), as_table: bool = True) -> None:
        if statement.numbers and self._is_done(statement):
            self._name_input(statement)
            return
        check_claim(Claim(statement, self._memory, self._formulas, self._is_home(statement), meanings))
        is_named_direction = any(meaning.role == "direction" and meaning.firm for meaning in meanings)
        if statement.origin != "code" and self._is_home(statement) and as_table and not is_named_direction:
            for node in (node for link in statement.links for node in link.walk() if node.kind == "grid"):
                if not any(number in self._memory.judged for number in node.numbers()):
                    cells = self._tables.of_array(node)
                    is_off = any(likeness(value.numbers, known.floats).misses for value, known in cells)
                    is_point = all(n.digits <= 3 for n in node.numbers()) and self._memory.roles.is_typical(
                        [as_float(number.value) for number in node.numbers()]
                    )
                    self._judge_cells([] if is_off and is_point else cells)
            for literal in (literal for link in statement.links if (literal := as_literal(link))):
                self._judge_entries(literal)

    def _judge_entries(self, literal: Literal) -> None:
        """A vector that is nothing as a whole may still hold long numbers that are."""
        for number in literal.numbers if 1 < len(literal.numbers) <= 20 else ():
            entry = Literal((number,))
            if (
                number not in self._memory.judged
                and number.digits > 3
                and (found := by_value(entry, self._memory, False, True))
            ):
                self._memory.judge(entry, found.known, "value")

    def _name_input(self, statement: Statement) -> None:
        """A summary's own numbers are data, and still give its symbols their meaning."""
        if literal := as_literal(statement.links[-1]):
            for name in (link.text for link in statement.links if link.kind == "name"):
                knowns = [known for meaning in of_symbol(name) for known in self._memory.roles.candidates(meaning)]
                match = best(literal, knowns, rerun=False)
                is_exact = match and not match.likeness.distance
                self._memory.take_input(
                    name, literal, match.known if match and is_exact else Known.given(literal.value)
                )

    def _list(self, items: Sequence[Item], is_worded: bool) -> None:
        """`4, -2 and 13.2` is read as a vector first, and a list of vectors as a matrix."""
        memory, rows = self._memory, list(_listed(items))
        if len(rows) < 2 or rows[0][0] in memory.judged or not self._is_home(items[0]):
            return
        literal = Literal.of(rows)
        match = best(literal, [*memory.arrays, *memory.roles.arrays], memory.has_errors)
        if (
            match
            and match.likeness.evidence >= (2.5 if is_worded or len(rows) > 2 else 3.5)
            and 3 * match.likeness.misses <= len(literal.numbers) + 1
        ):
            printed = memory.judge(literal, match.known, "value")
            memory.establish([], printed, is_direction(printed, memory))
        elif len(rows) > 2 and literal.is_vector:
            self._judge_cells(self._tables.of_array(grid([[Node("number", number=n) for n in literal.numbers]])))

    def _note_point(self, items: Sequence[Item]) -> None:
        """`A new part with width 2.8 and height 5.5` brings in a point, one coordinate at a time."""
        statements = [item for item in items if isinstance(item, Statement) and len(item.numbers) == 1]
        numbers = tuple(s.numbers[0] for s in statements if s.numbers[0] not in self._memory.judged)
        if len(numbers) == len(items) == self._example.source.model.d > 1:
            is_together = all(len(s.lead) < 40 and not re.search(r"\.\s", s.lead) for s in statements[1:])
            point = Known.given(Literal(numbers, len(numbers)).value)
            is_named = is_given(statements[0], None) or all(self._is_feature(s.links[0]) for s in statements)
            if is_together and (is_named or self._memory.roles.is_typical(point.floats)):
                self._memory.roles.add_point(point)

    def _is_feature(self, link: Node) -> bool:
        return link.kind == "name" and (link.text[0] in "xX" or (len(link.text) > 2 and not of_symbol(link.text)))

    def _table(self, table: Table) -> None:
        memory, whole = self._memory, table_statement(table)
        self._tables.note_priors(table)
        if self._is_done(table):
            self._tables.note_data(table)
            return
        literal = whole and as_literal(whole.links[-1])
        match = literal and best(literal, [*memory.arrays, *memory.roles.arrays], memory.has_errors)
        is_matrix = (
            literal and match and 4 * match.likeness.misses <= len(literal.numbers) and match.likeness.evidence > 3
        )
        is_named = whole and (
            len(whole.links) > 1
            or Meaning("direction", "", True) in [m._replace(subscript="") for m in meanings_of(whole)]
        )
        is_pinned = any(number in memory.pinned for number in table.numbers)
        if whole and not is_pinned and (is_matrix or is_named):
            self._statement(whole, as_table=False)
        cells = self._tables.of_table(table) if self._is_home(table) and not self._is_done(table) else []
        if whole and not is_pinned and not (is_matrix or is_named or cells):
            self._statement(whole, as_table=False)
        self._judge_cells(cells)
        labels = [row[0].text for row in table.rows]
        if cells and len(labels) > 2 and labels == [str(at + 1) for at in range(len(labels))]:
            memory.set_aside([number for row in table.rows for s in row[0].statements for number in s.numbers])
        self._judge_rest(table, {value.numbers[0]: known for value, known in cells})

    def _judge_rest(self, table: Table, bound: dict[Printed, Known]) -> None:
        """The working inside the cells that are bound, and each of the other cells by itself."""
        memory = self._memory
        values = [[cell_literal(cell) for cell in row] for row in table.rows]
        series = {at for row in values for at, value in enumerate(row) if value and value.numbers[0] in bound}
        for row, own in zip(table.rows, values, strict=True):
            self._judge_row(list(filter(None, own)) if self._is_home(table) else [])
            for at, (header, cell) in enumerate(zip(table.header, row, strict=True)):
                labelled = [m for text in (row[0].text, header) if text != cell.text for m in meanings_of_label(text)]
                for statement in cell.statements:
                    last = as_literal(statement.links[-1])
                    if last and last.numbers[0] in bound and len(statement.links) > 1:
                        claim = Claim(statement, memory, self._formulas, True)
                        attempt(partial(check_against, claim, Anchor(bound[last.numbers[0]], True, "table")))
                    else:
                        if last and at in series and last.numbers[0] not in memory.judged:
                            memory.scalars.clear()  # The numbers of a column are often close, without being copies.
                        attempt(partial(self._statement, statement, meanings_of(statement) or labelled))

    def _judge_row(self, cells: Sequence[Literal]) -> None:
        """What is left of a row may be a vector, or several side by side."""
        memory, d = self._memory, self._example.source.model.d
        numbers = [cell.numbers[0] for cell in cells if cell.shape == (1, 1) and cell.numbers[0] not in memory.judged]
        chunks = [numbers[at : at + d] for at in range(0, len(numbers), d)] if len(numbers) % d == 0 else []
        for chunk in (numbers, *chunks):
            if len(chunk) > 1 and chunk[0] not in memory.judged:
                found = by_value(literal := Literal(tuple(chunk), len(chunk)), memory, True, True)
                if found and found.likeness.evidence >= 3:
                    memory.judge(literal, found.known, "table")

    def _judge_cells(self, cells: Cells) -> None:
        for value, known in cells:
            if known.is_given and value.numbers[0] not in self._memory.pinned:
                self._memory.set_aside(value.numbers)  # The row's own trial direction or new point.
            elif value.numbers[0] not in self._memory.judged:
                self._memory.judge(value, known, "table")

    def _sweep_pins(self, items: Sequence[Item]) -> None:
        """A pinned number is judged even where nothing else could be made of its statement."""
        memory = self._memory
        for statement in statements_of(items) if memory.pinned else ():
            memory.origin = statement.origin
            for literal in (literal for link in statement.links for literal in literals(link)):
                for part in [literal] if memory.pin_of(literal) else [Literal((number,)) for number in literal.numbers]:
                    if (pin := memory.pin_of(part)) and any(number not in memory.judged for number in part.numbers):
                        memory.judge(part, pin, "pin")


def _is_first_percent(statement: Statement, earlier: Sequence[Meaning]) -> bool:
    """In `9.8 and 6.1, or 62%`, the percentage is not one more of the same."""
    return _is_percent(statement) and any(meaning.role == "eigenvalue" for meaning in earlier)


def _is_percent(item: Item) -> bool:
    return any("%" in number.text for number in item.numbers)


def _listed(items: Sequence[Item]) -> Iterator[tuple[Printed, ...]]:
    """The numbers, or the vectors of one length, that follow each other with only commas between them."""
    width = None
    for item in items:
        literal = (
            as_literal(item.links[-1])
            if isinstance(item, Statement) and len(item.links) <= (1 if width else 2)
            else None
        )
        if (
            not literal
            or literal.width > 1
            or (width and (literal.height != width or not _CONNECTIVE.fullmatch(item.lead)))
        ):
            return
        if _is_percent(item) != _is_percent(items[0]):
            return
        width = literal.height
        yield literal.numbers


def _joined(items: Sequence[Item]) -> Iterator[Item]:
    """`y = w^T x` and then `y = 0.8 + 0.4` are one chain."""
    last: Item | None = None
    for item in items:
        if isinstance(last, Statement) and isinstance(item, Statement) and _goes_on(last, item):
            last = replace(last, links=last.links + item.links[1:], relations=last.relations + item.relations[1:])
            continue
        if last:
            yield last
        last = item
    if last:
        yield last


def _goes_on(first: Statement, second: Statement) -> bool:
    is_open = 1 < len(first.links) < 12 and len(second.links) > 1 and not as_literal(first.links[-1])
    is_same = first.source.partition("=")[0] == second.source.partition("=")[0] and not first.links[0].numbers()
    return is_open and is_same and bool(re.fullmatch(r"(?:\\[a-z]+|\W)*+", second.lead))


def _point_names(example: Example, classes: Sequence[int], memory: Memory) -> PointNames:
    """Each point by its own name, by its class and number, and by its number in its class or in the whole list."""
    model, listed = example.source.model, example.listing.points if example.listing else {}
    names: dict[str, list[tuple[int, int]]] = defaultdict(list)
    places = [(c, i) for c in classes for i in range(model.sizes[c])] if memory.roles.main.has_points else []
    for count, (c, i) in enumerate(places, 1):
        label = model.classes[c]
        own = re.sub("[_,]", "", listed[label][i].name) if label in listed and not example.name else ""
        subscripts = [key.upper() for key, other in memory.roles.subscripts.items() if other == c and len(key) == 1]
        for key in dict.fromkeys([own, *(f"{key}{i + 1}" for key in (label, *subscripts)), str(i + 1), str(count)]):
            if key:
                names[key].append((c, i))
    return dict(names)
