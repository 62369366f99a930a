"""Writing a pin file. An existing one is only added to, so hand edits and comments stay."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import are_same, attempt
from exact_lda.checker.knowledge.likeness import is_slip, rounds_to
from exact_lda.checker.options import Options, pin_path
from exact_lda.checker.pins.anchors import Places, column_names, heading_of, row_names
from exact_lda.checker.pins.pinfile import (
    EQUATION,
    FORMAT,
    IGNORE,
    INPUT,
    UNBOUND,
    NumberPin,
    Pin,
    Quantities,
    TablePin,
    block,
    pin_block,
    spelled_setting,
    toml,
)
from exact_lda.checker.pins.pinned import flattened, kind_of, literals_of, shape_of
from exact_lda.checker.report import Report, report_of
from exact_lda.checker.run import Checked, Run, run_check
from exact_lda.data.builtin import CREDITS
from exact_lda.errors import InputError
from exact_lda.exact.matrix import Matrix
from exact_lda.files import read_text, write_atomically
from exact_lda.read.literal import Literal
from exact_lda.read.statements import Item, Statement, Table

_PREFACE = f"""\
# What each number of the document stands for. `exact-lda pin` adds to this file, and keeps your edits.
# A quantity is an expression, as for `exact-lda solve --show`, or one of these words:
#   "{EQUATION}": its own equation vouches for it    "{INPUT}": it is data    "{IGNORE}": not to be checked    "": not bound yet
format = {FORMAT}
"""
_BLOCK = re.compile(r"^(?=[ \t]*\[\[[ \t]*(?:example|number|table)[ \t]*\]\])", re.M)


@dataclass(frozen=True)
class Pinning:
    report: Report
    """Of the document under its new pins."""
    path: Path | None
    """None if there was nothing to pin."""
    added: int = 0
    retired: int = 0
    unbound: tuple[tuple[int, int, str, tuple[str, ...]], ...] = ()
    """Line, column, text and likely quantities."""


def pin_document(document: Path, options: Options) -> Pinning:
    run, path = run_check(document, options), pin_path(document)
    if run.is_foreign or not (run.pins or any(judgement.true is not None for judgement in run.judgements.values())):
        return Pinning(report_of(run), None)
    old = read_text(path) if run.pins else _PREFACE + (f"allow = {toml(options.allow)}\n" if options.allow else "")
    kept, retired = _without_stale(old, run, options)
    places, writer = Places(run.document.items), _Writer(run)
    pins = [
        pin
        for item in run.document.items
        if item.numbers and not run.pinned.items.get(item) and (pin := writer.pin(item, places))
    ]
    blocks = [*_example_blocks(run, path, options), *(pin_block(pin, writer.hint(pin)) for pin in pins)]
    ending = "\r\n" if "\r\n" in old else "\n"
    new = kept + "".join(
        ("" if kept.endswith("\n") or at else "\n") + f"\n{text}" for at, text in enumerate(blocks)
    ).replace("\n", ending)
    if not run.pins or new != old:
        write_atomically(path, new.encode())
        run = run_check(document, options)
    unchecked = [j.number for j in run.judgements.values() if j.verdict == "unchecked"]
    unbound = tuple(
        (*run.document.place(n.start), n.text, _Writer(run).likely(Literal((n,))))
        for n in sorted(unchecked, key=lambda n: n.start)
    )
    return Pinning(report_of(run), path, len(pins), retired, unbound)


def _without_stale(text: str, run: Run, options: Options) -> tuple[str, int]:
    """Stale entries become comments, so that no hand edit is lost."""
    if not run.pins:
        return text, 0
    blocks = _BLOCK.split(text)
    kinds = [re.sub(r"[\s\[]", "", part.partition("]")[0]) for part in blocks]
    entries = [at for kind in ("number", "table") for at, other in enumerate(kinds) if other == kind and at]
    examples = [at for at, kind in enumerate(kinds) if kind == "example" and at]
    stale = [*run.pinned.stale, *run.pinned.dropped]
    replaced = examples if _has_other_data(run, options) else []
    if (stale and len(entries) != len(run.pins.pins)) or (replaced and len(examples) != len(run.pins.examples)):
        raise InputError(f"{run.pins.path}: remove its stale entries by hand, since they are not [[...]] blocks")
    for at in (*(entries[number] for number in stale), *replaced):
        blocks[at] = re.sub(r"(?m)^(?=[ \t]*[^#\s])", "# stale: ", blocks[at])
    return "".join(blocks), len(run.pinned.stale)


def _has_other_data(run: Run, options: Options) -> bool:
    """Whether the pin file's examples are gone from the document, or the command line names other data."""
    assert run.pins
    described = [_example_entry(checked, run, run.pins.path) for checked in run.examples]
    keys = ("data", "label", "features", "classes", "ridge", "priors")
    pairs = zip(described, run.pins.examples, strict=False)
    return run.is_data_lost or (
        options != Options(allow=options.allow, strict=options.strict)
        and any(ours.get(key) != theirs.get(key) for ours, theirs in pairs for key in keys)
    )


def _example_blocks(run: Run, path: Path, options: Options) -> list[str]:
    known = len(run.pins.examples) if run.pins and not _has_other_data(run, options) else 0
    return [block("example", _example_entry(checked, run, path)) for checked in run.examples[known:]]


def _example_entry(checked: Checked, run: Run, path: Path) -> dict[str, object]:
    example, model = checked.example, checked.example.source.model
    if example.name == "-":
        raise InputError("a pin file cannot name standard input as its data; save the data to a file")
    entry: dict[str, object] = {"data": example.name or "document"}
    if example.name and example.name not in CREDITS:
        relative = Path(os.path.relpath(example.name, path.parent)).as_posix()
        entry["data"] = f"./{relative}" if relative in (*CREDITS, "document") else relative
    if example.listing and not example.name:
        heading = heading_of(run.document.items[example.listing.position].section)
        entry |= {"found": kind_of(example.listing), "heading": heading, "shape": shape_of(example.listing)}
    entry |= {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in vars(example.selection).items()
        if value
    }
    entry |= {"ridge": str(model.ridge)} if model.ridge else {}
    entry |= {"priors": [str(prior) for prior in model.given_priors]} if model.given_priors else {}
    return entry | {"convention": spelled_setting(checked.setting)}


class _Writer:
    def __init__(self, run: Run):
        self._run = run
        self._owners = {
            number: at
            for at, checked in enumerate(run.examples)
            for item in checked.example.items
            for number in item.numbers
        }
        self._hints: dict[Pin | int, str] = {}

    def pin(self, item: Item, places: Places) -> Pin | None:
        example = self._owners.get(item.numbers[0], 0) + 1
        if isinstance(item, Table):
            return self._table(item, places, example)
        quantity = self._quantities([item])
        if quantity is None or (item.origin == "code" and not any(flattened(quantity))):
            return None
        pin = NumberPin(places.of(item), quantity, example)
        if quantity == UNBOUND:
            likely = self.likely(literals_of([item])[-1])
            printed = ", ".join(number.text for number in item.numbers[:6])
            self._hints[id(pin)] = f"{printed}: " + (
                f"perhaps {' or '.join(likely)}" if likely else f'a quantity, or "{IGNORE}"'
            )
        return pin

    def hint(self, pin: Pin) -> str:
        return self._hints.get(id(pin), "")

    def likely(self, literal: Literal) -> tuple[str, ...]:
        number = literal.numbers[0]
        if len(literal.numbers) > 1 or number not in self._owners or number.refusal:
            return ()
        memory = self._run.examples[self._owners[number]].memory
        knowns = [known for known in memory.roles.scalars if known.quantity and len(known.quantity) < 60]
        found = [
            known
            for known in knowns
            if rounds_to(number, known.floats[0]) and (number.places or known.floats[0] % 1 == 0)
        ]
        found += [known for known in knowns if number.digits > 3 and is_slip(number, known.floats[0])]
        return tuple(dict.fromkeys(known.quantity for known in found))[:3]

    def _quantities(self, statements: Sequence[Statement]) -> Quantities | None:
        """None if there are only inputs."""
        found = [self._of_literal(literal) for literal in literals_of(statements)]
        if all(word == INPUT for word in flattened(found)):
            return None
        return found[0] if len(found) == 1 and isinstance(found[0], str) else _merged(found)

    def _of_literal(self, literal: Literal) -> Quantities:
        judgements = [self._run.judgements.get(number) or Judgement(number, "unchecked") for number in literal.numbers]
        entries: list[Quantities] = [self._of_number(judgement) for judgement in judgements]
        wholes = {judgement.whole for judgement in judgements}
        if (
            len(entries) > 1
            and len(wholes) == 1
            and all(entry == j.quantity != "" for entry, j in zip(entries, judgements, strict=True))
        ):
            trues = Matrix(literal.height, literal.width, (j.true for j in judgements if j.true is not None))
            if self._evaluates_to(whole := wholes.pop(), judgements[0], trues):
                return whole
        entries = [
            EQUATION if entry == j.quantity != "" and not self._evaluates_to(j.quantity, j, j.true) else entry
            for entry, j in zip(entries, judgements, strict=True)
        ]
        return entries[0] if len(entries) == 1 else _merged(entries)

    def _of_number(self, judgement: Judgement) -> str:
        words = {"data": INPUT, "ignored": IGNORE, "unchecked": UNBOUND}
        if judgement.verdict in words:
            return words[judgement.verdict]
        is_named = judgement.bound_by != "arithmetic" and (
            judgement.certain or judgement.bound_by == "value" or judgement.fails
        )
        return judgement.quantity if is_named and judgement.quantity else EQUATION

    def _evaluates_to(self, quantity: str, judgement: Judgement, true: object) -> bool:
        source = self._run.examples[self._owners[judgement.number]].example.source
        known = attempt(lambda: source.named(quantity).column) if quantity else None
        shape = true.shape if isinstance(true, Matrix) else (1, 1)
        return bool(known and known.shape == shape and true is not None and are_same(known.true, true))  # type: ignore[arg-type]

    def _table(self, table: Table, places: Places, example: int) -> TablePin | None:
        verdicts = [[self._run.judgements.get(n) for s in row[0].statements for n in s.numbers] for row in table.rows]
        is_input = [all(j is None or j.true is None or j.quantity.startswith("x(") for j in row) for row in verdicts]
        rows, columns = row_names(table, is_input), column_names(table)
        cells = {
            (name, column): quantity
            for name, row in zip(rows, table.rows, strict=True)
            for column, cell in zip(columns, row, strict=True)
            if cell.statements and (quantity := self._quantities(cell.statements)) is not None
        }
        if not cells:
            return None
        subjects, templates = _shared_pattern(cells, rows, columns)
        pin = TablePin(places.of(table), subjects, templates, {}, example)
        rest: dict[str, dict[str, Quantities]] = {}
        for (row_name, column), quantity in cells.items():
            if pin.quantity(row_name, column) != quantity:
                rest.setdefault(row_name, {})[column] = quantity
        return TablePin(pin.place, subjects, templates, rest, example)


def _merged(quantities: list[Quantities]) -> Quantities:
    """One word, if that is all they say."""
    words = set(flattened(quantities))
    return words.pop() if len(words) == 1 and words <= {EQUATION, IGNORE, INPUT, UNBOUND} else quantities


def _shared_pattern(
    cells: dict[tuple[str, str], Quantities], rows: list[str], columns: list[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """What each row is about, and each column's quantity with `{row}` in that place."""
    texts = {
        column: {row: text for row in rows if isinstance(text := cells.get((row, column)), str)} for column in columns
    }
    subjects = max(
        (dict(_subjects(own)) for own in texts.values()),
        key=lambda found: (len(set(found.values())), -len("".join(found.values()))),
    )
    templates = {}
    for column, own in texts.items():
        votes = Counter(
            template for row, subject in subjects.items() for template in _templates(own.get(row, ""), subject)
        )
        if votes and all(row in own for row in subjects) and 2 * max(votes.values()) > max(len(subjects), 2):
            templates[column] = votes.most_common(1)[0][0]
    return (subjects, templates) if templates else ({}, {})


def _subjects(texts: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each row's point; or else the part in which the rows' quantities differ."""
    points = {
        row: match[1]
        for row, text in texts.items()
        if (match := re.search(r"(?:x|residual)\(([^()]+, [0-9]+)\)", text))
    }
    if len(points) > 1:
        yield from points.items()
    elif len(texts) > 1:
        words = [re.findall(r"[\w.]+|.", text) for text in texts.values()]
        head = len(os.path.commonprefix(words))
        tail = len(os.path.commonprefix([parts[head:][::-1] for parts in words]))
        yield from (
            (row, "".join(parts[head : len(parts) - tail]))
            for row, parts in zip(texts, words, strict=True)
            if head or tail
        )


def _templates(text: str, subject: str) -> set[str]:
    spans = (
        [match.span() for match in re.finditer(rf"(?<![\w.]){re.escape(subject)}(?![\w.])", text)] if subject else []
    )
    everywhere = re.sub(rf"(?<![\w.]){re.escape(subject)}(?![\w.])", "{row}", text) if spans else text
    return {everywhere, *(f"{text[:start]}{{row}}{text[end:]}" for start, end in spans)}
