"""Going through one example from top to bottom."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exact_lda.check.equations import Equation
from exact_lda.check.examples import Example
from exact_lda.check.formulas import Formulas
from exact_lda.check.known import attempt
from exact_lda.check.likeness import best
from exact_lda.check.memory import Memory
from exact_lda.check.tables import PointNames, table_bindings
from exact_lda.check.wording import is_elsewhere, meanings_of, table_statement
from exact_lda.data.notation import Meaning, of_symbol, of_words
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Item, Section, Statement, Table, statements_of
from exact_lda.read.tokens import bare

_CONNECTIVE = re.compile(r"(?:[\s$,;]|\\[a-z]+|\\[(), ]|\b(?:and|or|y|e|und|et)\b|[和，、])*")


class Walk:
    def __init__(self, example: Example, memory: Memory, home: Section | None):
        self._example, self._memory, self._home = example, memory, home
        self._points = _point_names(example, memory)
        self._formulas = Formulas(memory, self._points)

    def run(self) -> None:
        memory, items = self._memory, list(_joined(self._example.items))
        meanings: Sequence[Meaning] = ()
        for at, item in enumerate(items):
            memory.origin = item.origin
            if isinstance(item, Table):
                attempt(lambda: self._table(item))  # noqa: B023
                continue
            continues = len(item.links) == 1 and bool(_CONNECTIVE.fullmatch(item.lead))
            meanings = [m._replace(index="", firm=m.firm and m.role == "eigenvalue") for m in meanings] if continues else meanings_of(item)
            if not continues:
                self._list(items[at : at + 12])
            self._statement(item, meanings)
        for statement in statements_of(items) if memory.pinned else ():
            for literal in (literal for link in statement.links for literal in literals(link)):
                parts = [literal] if memory.pin_of(literal) else [Literal((number,)) for number in literal.numbers]
                for part in parts:
                    if (pin := memory.pin_of(part)) and part.numbers[0] not in memory.judged:
                        memory.judge(part, pin, "pin")

    def _is_home(self, item: Item) -> bool:
        return not is_elsewhere(item.section, self._home)

    def _statement(self, statement: Statement, meanings: Sequence[Meaning] = ()) -> None:
        memory = self._memory
        if statement.numbers and all(number in memory.judged for number in statement.numbers):
            self._name_input(statement)
        else:
            attempt(Equation(statement, memory, self._formulas, self._is_home(statement), meanings).check)

    def _name_input(self, statement: Statement) -> None:
        """A summary's own numbers are data, and still give its symbols their meaning."""
        literal, roles = as_literal(statement.links[-1]), self._memory.roles
        for name in (link.text for link in statement.links if link.kind == "name" and literal):
            knowns = [known for meaning in of_symbol(name) for known in roles.candidates(meaning)]
            match = literal and best(literal, knowns, rerun=False)
            if literal:
                self._memory.take_input(name, literal, match.known if match and not match.likeness.inexact else None)

    def _list(self, items: Sequence[Item]) -> None:
        """`4, -2 and 13.2` is read as a vector first."""
        lone = takewhile(lambda pair: _is_lone(pair[1], pair[0] > 0), enumerate(items))
        numbers = tuple(number for _, item in lone for number in item.numbers)
        if len(numbers) < 2 or numbers[0] in self._memory.judged or not self._is_home(items[0]):
            return
        literal = Literal(numbers, len(numbers))
        match = best(literal, [*self._memory.arrays, *self._memory.roles.arrays], self._memory.has_errors)
        if match and match.likeness.evidence >= 3.5 and match.likeness.misses < 2:
            self._memory.judge(literal, match.known, "value")

    def _table(self, table: Table) -> None:
        memory = self._memory
        if all(number in memory.judged for number in table.numbers):
            return
        whole = table_statement(table)
        literal = whole and as_literal(whole.links[0])
        match = literal and best(literal, [*memory.arrays, *memory.roles.arrays], rerun=False)
        is_matrix = literal and match and 4 * match.likeness.misses <= len(literal.numbers) and match.likeness.evidence > 3
        is_pinned = any(number in memory.pinned for number in table.numbers)
        cells = [] if is_matrix and not is_pinned else table_bindings(table, memory, self._points) if self._is_home(table) else []
        if whole and not is_pinned and (is_matrix or not cells or any(m.role == "direction" and m.firm for m in meanings_of(whole))):
            self._statement(whole)
        for value, known in cells:
            if value.numbers[0] not in memory.judged:
                if re.fullmatch(r"[-\[\]0-9., /]+", known.quantity) and value.numbers[0] not in memory.pinned:
                    memory.set_aside(value.numbers)  # The row's own trial direction or new point.
                else:
                    memory.judge(value, known, "table")
        bound = {value.numbers[0]: known for value, known in cells}
        for row in table.rows:
            for header, cell in zip(table.header, row, strict=True):
                for statement in cell.statements:
                    words = [text for text in (row[0].text, header) if text != cell.text]
                    meanings = [m._replace(firm=False) for text in words for m in (*of_symbol(_symbol(text)), *of_words(text))]
                    last = as_literal(statement.links[-1])
                    anchor = bound.get(last.numbers[0]) if last else None
                    if anchor and len(statement.links) > 1:
                        attempt(lambda: Equation(statement, memory, self._formulas, True).check_as(anchor))  # noqa: B023
                    else:
                        self._statement(statement, meanings_of(statement) or meanings)


def _symbol(text: str) -> str:
    return re.sub(r"^(bar|hat|tilde)", r"\1 ", bare(text.split()[-1] if "\\" not in text and text else text)).replace("^*", "*")


def _is_lone(item: Item, must_continue: bool) -> bool:
    is_number = isinstance(item, Statement) and len(item.links) == 1 and item.links[0].kind == "number"
    return is_number and (not must_continue or bool(_CONNECTIVE.fullmatch(item.lead)))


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
    is_open = len(first.links) > 1 and len(second.links) > 1 and not as_literal(first.links[-1])
    is_same = first.links[0] == second.links[0] and not first.links[0].numbers()
    return is_open and is_same and bool(re.fullmatch(r"(?:\W|\\[a-z]+)*", second.lead))


def _point_names(example: Example, memory: Memory) -> PointNames:
    """Each point by its own name, by its class and number, and by its number in its class or in the whole list."""
    model = example.source.model
    names: PointNames = defaultdict(list)
    if not memory.roles.main.has_points:
        return {}
    listed = example.listing.points if example.listing else {}
    count = 0
    for label in [label for label in example.listing.order if label in model.classes] if example.listing else model.classes:
        c = model.classes.index(label)
        for i in range(model.sizes[c]):
            count += 1
            own = re.sub("[_,]", "", listed[label][i].name) if listed else ""
            subscripts = [key.upper() for key, other in memory.roles.subscripts.items() if other == c and len(key) == 1]
            for key in dict.fromkeys([own, *(f"{key}{i + 1}" for key in (label, *subscripts)), str(i + 1), str(count)]):
                if key:
                    names[key].append((c, i))
    return dict(names)
