"""The outcome of checking one document, as plain values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from exact_lda.checker.binding.programs import programs_in
from exact_lda.checker.finding import FAILING, PASSING, BoundBy, Judgement, Verdict
from exact_lda.checker.knowledge.known import attempt
from exact_lda.checker.options import Options
from exact_lda.checker.run import Checked, Run, run_check
from exact_lda.exact.digits import decimal, simplified
from exact_lda.exact.real import Real


@dataclass(frozen=True)
class Finding:
    line: int
    column: int
    printed: str
    verdict: Verdict
    quantity: str | None
    expected: str | None
    """The true value, at the printed precision."""
    bound_by: BoundBy | None
    cause: str | None
    source: tuple[int, int] | None
    """The line and column of the first error, if this number only follows from it."""
    fails: bool
    """After `allow` and `strict`."""


@dataclass(frozen=True)
class Report:
    path: str
    findings: tuple[Finding, ...] = ()
    problems: tuple[str, ...] = ()
    """Failures of the document as a whole."""
    examples: tuple[tuple[str, str], ...] = ()
    """For each example, in words: its data and its convention."""
    allowed: tuple[str, ...] = ()
    is_foreign: bool = False
    """Whether the results belong to other data, so that listing them one by one would help no one."""
    error: str | None = None
    """Why the document could not be read."""
    lines: dict[int, str] | None = None
    """The text of each line that has a failing number."""

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.findings)

    @property
    def judged(self) -> int:
        return sum(finding.verdict in PASSING + FAILING for finding in self.findings)

    @property
    def fails(self) -> bool:
        return bool(self.problems) or any(finding.fails for finding in self.findings)

    @property
    def ok(self) -> bool:
        """Something was checked, and nothing failed."""
        return not self.fails and not self.error and self.judged > 0


def check_document(path: Path, options: Options) -> Report:
    return report_of(run_check(path, options))


def report_of(run: Run) -> Report:
    by_place: dict[int, Judgement] = {}
    for judgement in sorted(run.judgements.values(), key=lambda j: (j.number.start, j.fails, j.verdict in PASSING)):
        by_place[judgement.number.start] = judgement  # A number in a macro is printed once for each use.
    findings = tuple(_finding(judgement, run) for judgement in by_place.values())
    failing = {finding.line for finding in findings if finding.fails}
    text = re.split(r"\r\n?|\n", run.document.source.removeprefix("\ufeff")) if failing else []
    examples = tuple((_data(checked, run), "; ".join(_convention(checked))) for checked in run.examples)
    allowed = tuple(dict.fromkeys(run.options.allow))
    lines = {line: text[line - 1] for line in failing}
    return Report(str(run.document.path), findings, tuple(run.problems), examples, allowed, run.is_foreign, None, lines)


def _finding(judgement: Judgement, run: Run) -> Finding:
    number, source = judgement.number, judgement.source
    is_unlisted = judgement.verdict == "unchecked" and run.options.strict and number not in run.pinned.words
    is_allowed = judgement.verdict in run.options.allow
    is_result = judgement.verdict in PASSING + FAILING
    return Finding(
        *run.document.place(number.start),
        number.text,
        judgement.verdict,
        judgement.quantity or None if is_result else None,
        attempt(lambda: _expected(judgement, run)) if is_result else None,
        judgement.bound_by if is_result else None,
        judgement.cause or None,
        run.document.place(source.number.start) if source else None,
        (judgement.fails and not is_allowed) or is_unlisted,
    )


def corrected(judgement: Judgement, run: Run) -> str | None:
    """What `--fix` writes. A small whole number is taken to be exact, and not a rounding to no places."""
    number, true = judgement.number, judgement.true
    in_full = run.pinned.is_exact(number) or (number.is_whole and abs(number.value) < 100)
    return None if true is None else number.restyled(true, in_full)


def _expected(judgement: Judgement, run: Run) -> str | None:
    number, true = judgement.number, judgement.true
    if true is None:
        return None
    if judgement.verdict in ("exact", "rounded") and not number.ellipsis and "frac" not in number.text:
        return number.text
    if number.places is None:
        return decimal(true) if isinstance(true := simplified(true), Real) else str(true)
    return corrected(judgement, run) if judgement.fails else number.restyled(true)


def _data(checked: Checked, run: Run) -> str:
    example, sample = checked.example, checked.example.source.model.sample
    sizes = [f" ({size})" for size in sample.sizes] if sample.sizes else [""] * len(sample.classes)
    classes = ", ".join(label + size for label, size in zip(sample.classes[:10], sizes, strict=False))
    listing = example.listing
    where = example.name or (f"{listing.description}, from line {run.line(listing.numbers[0])}" if listing else "")
    features = ", ".join(sample.features) if example.selection.features else f"{len(sample.features)} features"
    return f"{where}; classes {classes}; {features}"


def _convention(checked: Checked) -> Iterator[str]:
    roles = checked.memory.roles
    said = checked.setting.words(checked.shown)
    yield from said
    for other in roles.settings:
        changed = {name for name, choice in vars(other).items() if choice != getattr(checked.setting, name)}
        yield from (f"under another symbol, {words}" for words in other.words(changed))
    programs = list(programs_in(checked.memory))
    yield from programs
    if not said and not programs:
        yield "none shows in the numbers"
