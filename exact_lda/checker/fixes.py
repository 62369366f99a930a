"""Rewriting failing digits. Every other character of the file stays as it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from exact_lda.checker.finding import Judgement
from exact_lda.checker.knowledge.known import attempt
from exact_lda.checker.options import Options
from exact_lda.checker.report import Report, report_of
from exact_lda.checker.run import Run, run_check
from exact_lda.files import write_atomically

_MOST_ROUNDS = 6
_RENDERED = re.compile(r"[^<]*</(?:annotation|mn)>")


@dataclass(frozen=True)
class Mending:
    report: Report
    """Of the file as it now is."""
    diff: str
    note: str


def mend(path: Path, options: Options, write: bool) -> Mending:
    before, after, count = _fixed(path, options)
    old, new = before.document.source, after.document.source
    if write and new != old:
        write_atomically(path, new.encode())
    lines = unified_diff(*(re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new)), str(path), str(path))
    diff = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    left = sum(finding.fails for finding in report_of(after).findings)
    notes = [f"{'fixed' if write else 'would fix'} {count} number(s)"] * bool(count)
    notes += [f"left {left} that are uncertain, or are stored output"] * bool(left)
    notes = notes if before.is_fixable else ["not fixed, since its data is in doubt"]
    return Mending(report_of(after if write else before), diff, f"{path}: {'; '.join(notes)}" if notes else "")


def _fixed(path: Path, options: Options) -> tuple[Run, Run, int]:
    """A fix can make later bindings certain, so this repeats until nothing changes."""
    before = run = run_check(path, options)
    count = 0
    for _ in range(_MOST_ROUNDS):
        if not run.is_fixable or not (edits := sorted(set(_edits(run)))):
            break
        parts, at = [], 0
        for start, end, text in edits:
            if start >= at:
                parts += [run.document.source[at:start], text]
                at, count = end, count + 1
        run = run_check(path, options, "".join(parts) + run.document.source[at:])
    return before, run, count


def _edits(run: Run) -> Iterator[tuple[int, int, str]]:
    stored = {number for item in run.document.items if item.origin in ("output", "code") for number in item.numbers}
    has_changed_convention = any(checked.memory.changes for checked in run.examples)
    uses: dict[int, int] = {}
    for number in run.judgements:
        uses[number.start] = uses.get(number.start, 0) + 1
    for number, judgement in run.judgements.items():
        is_certain = judgement.certain and (judgement.bound_by == "pin" or not has_changed_convention)
        is_ours = number not in stored and uses[number.start] == 1 and judgement.bound_by not in ("value", "arithmetic")
        if judgement.fails and judgement.verdict not in run.options.allow and is_certain and is_ours:
            yield from _edit(judgement, run.document.source)


def _edit(judgement: Judgement, source: str) -> Iterator[tuple[int, int, str]]:
    number, true = judgement.number, judgement.true
    new = attempt(lambda: number.restyled(true)) if true is not None else None
    # A rendered formula is stored more than once, and only its source can be mended.
    if not new or new == number.text or _RENDERED.match(source, number.end):
        return
    start, end, old = number.start, number.end, number.text
    if source[start:end] != old:
        # The sign, or a backslash, is stored as an entity or an escape: keep it if only digits change.
        ours, theirs = (re.fullmatch(r"(\D*)([0-9.,]+)(\D*)", text) for text in (old, new))
        stored = ours and source.rfind(ours[2], start, end)
        if ours and theirs and stored is not None and stored >= 0 and (ours[1], ours[3]) == (theirs[1], theirs[3]):
            yield stored, stored + len(ours[2]), theirs[2]
        elif ours and theirs and stored is not None and stored >= 0 and not ours[3] and ours[1] in ("-", "−"):
            yield start, end, new
        return
    if new[0] in "-−" and old[0] not in "+-−":
        operator = re.search(r"[-−+](\s*)$", source[max(0, start - 8) : start])
        if source[end : end + 1] == "^":
            new = f"({new})"
        elif operator:
            start, new = start - len(operator[0]), ("-" if operator[0][0] == "+" else "+") + operator[1] + new[1:]
    yield start, end, new
