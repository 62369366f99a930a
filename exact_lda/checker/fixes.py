"""Rewriting failing digits. Every other character of the file stays as it is."""

from __future__ import annotations

import re
from dataclasses import dataclass
from difflib import unified_diff
from functools import partial
from pathlib import Path

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import PASSING, Judgement
from exact_lda.checker.knowledge.known import attempt
from exact_lda.checker.options import Options
from exact_lda.checker.pins.doubts import is_doubtful
from exact_lda.checker.pins.pinfile import EQUATION
from exact_lda.checker.report import Report, corrected, report_of
from exact_lda.checker.rewriting import Edit, Rewriter
from exact_lda.checker.run import Run, run_check
from exact_lda.data.wording import counted
from exact_lda.errors import InputError
from exact_lda.exact.printed import Printed
from exact_lda.files import read_text, write_atomically
from exact_lda.read.statements import Statement, statements_of

_MOST_ROUNDS = 8
_POINT = re.compile(r"(?:x|points)\([^()]*\)(?:\[[0-9,]+\])?")


@dataclass(frozen=True)
class Mending:
    report: Report
    """Of the file as it now is."""
    diff: str
    note: str


def mend(path: Path, options: Options, write: bool) -> Mending:
    """A fix can make later bindings certain, so this repeats until nothing changes."""
    before = after = run_check(path, options)
    for _ in range(_MOST_ROUNDS):
        if (fixed := _next_round(after, options)) is after:
            break
        after = fixed
    old, new = before.document.source, after.document.source
    if write and new != old:
        if read_text(path) != old:
            raise InputError(f"{path}: the file changed while it was being checked, so it was not fixed")
        write_atomically(path, new.encode())
    return Mending(report_of(after if write else before), _diff(path, old, new), _note(before, after, write))


def _numbers(run: Run) -> list[Printed]:
    return [number for item in run.document.items for number in item.numbers]


def _next_round(run: Run, options: Options) -> Run:
    """Pinned numbers go first, so that the others are bound in a document that is as right as it can be.

    Where a pin is stale, its numbers are among the others, and the document is too changed to trust their bindings.
    """
    if not run.is_fixable:
        return run
    fixed = _verified(run, _edits(run, {"pin"}), options)
    if fixed is not run or run.pinned.problems or any(checked.memory.changes for checked in run.examples):
        return fixed
    return _verified(run, _edits(run, {"symbol", "table"}), options)


def _edits(run: Run, bound_by: set[str]) -> list[tuple[Edit, int]]:
    """Each with the position of its number among the document's, last in the file first."""
    statements = {number: one for one in statements_of(run.document.items) for number in one.numbers}
    memories = {number: checked.memory for checked in run.examples for number in checked.memory.judged}
    rewriter, edits = Rewriter(run.document.source, statements), []
    for at, number in enumerate(_numbers(run)):
        judgement = run.judgements[number] if number in memories else None
        if (
            judgement
            and judgement.bound_by in bound_by
            and _is_due(judgement, statements[number], memories[number], run)
        ):
            new = attempt(partial(corrected, judgement, run))
            edits += [(edit, at)] if new and (edit := rewriter.edit(number, new)) else []
    return sorted(edits, reverse=True)


def _is_due(judgement: Judgement, statement: Statement, memory: Memory, run: Run) -> bool:
    if not judgement.fails or judgement.verdict in run.options.allow:
        return False
    # Only a pin file says which printing of the data is the source, and which are copies.
    may_be_data = judgement.bound_by != "pin" and _POINT.fullmatch(judgement.quantity)
    is_nameless = run.pinned.words.get(judgement.number) == EQUATION
    return not (may_be_data or is_nameless or is_doubtful(judgement, statement, memory))


def _verified(run: Run, edits: list[tuple[Edit, int]], options: Options) -> Run:
    """The document with as many of these edits as stand up to being read and checked again."""
    if not edits:
        return run
    source = run.document.source
    for edit, _ in edits:
        source = source[: edit.start] + edit.text + source[edit.end :]
    fixed = attempt(partial(run_check, run.document.path, options, source))
    if fixed and _is_sound(run, fixed, [at for _, at in edits]):
        return fixed
    if half := len(edits) // 2:
        return _verified(_verified(run, edits[:half], options), edits[half:], options)
    return run


def _is_sound(run: Run, fixed: Run, edited: list[int]) -> bool:
    """It has the same numbers and the same data, it has lost no pin, and each new number is right."""
    numbers = _numbers(fixed)
    if len(numbers) != len(_numbers(run)) or len(fixed.pinned.stale) > len(run.pinned.stale) or not fixed.is_fixable:
        return False
    return all(numbers[at] in fixed.judgements and fixed.judgements[numbers[at]].verdict in PASSING for at in edited)


def _diff(path: Path, old: str, new: str) -> str:
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    lines = unified_diff(before, after, str(path), str(path))
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _note(before: Run, after: Run, write: bool) -> str:
    path = before.document.path
    if not before.is_fixable:
        return f"{path}: not fixed, since its data is in doubt"
    failing, left = (
        sum(f.fails and f.verdict != "unchecked" for f in report_of(run).findings) for run in (before, after)
    )
    count = max(failing - left, before is not after)
    notes = [f"{'fixed' if write else 'would fix'} {counted(count, 'number')}"] if count else []
    notes += [f"left {left} for you: not bound for certain, or written by a program"] if left else []
    return f"{path}: {'; '.join(notes)}" if notes else ""
