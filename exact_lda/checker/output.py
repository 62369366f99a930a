"""Reports as text, JSON and GitHub annotations."""

from __future__ import annotations

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from exact_lda.checker.finding import FAILING, PASSING, VERDICTS
from exact_lda.checker.report import Finding, Report
from exact_lda.data.wording import counted

_WIDTH = 100
_MOST_FOLDED = 8


def exit_status(reports: Sequence[Report]) -> int:
    if any(report.fails for report in reports):
        return 1
    return 2 if any(report.error for report in reports) or not any(report.judged for report in reports) else 0


def as_json(reports: Sequence[Report]) -> str:
    documents = [
        {
            "path": report.path,
            "examples": [{"data": data, "convention": convention} for data, convention in report.examples],
            "allowed": report.allowed,
            "error": report.error,
            "problems": report.problems,
            "counts": {verdict: count for verdict in VERDICTS if (count := report.counts[verdict])},
            "findings": [vars(finding) for finding in report.findings],
        }
        for report in reports
    ]
    return json.dumps({"documents": documents}, ensure_ascii=False)


def as_github(reports: Sequence[Report]) -> str:
    lines = []
    for report in reports:
        file = f"file={_escaped(report.path, is_property=True)}"
        lines += [
            f"::error {file},title=exact-lda::{_escaped(text)}" for text in (*report.problems, report.error) if text
        ]
        for finding in (finding for finding in report.findings if finding.fails and not report.is_foreign):
            place = f"line={finding.line},col={finding.column},endColumn={finding.column + len(finding.printed) - 1}"
            message = _message(finding) + (f" ({finding.cause})" if finding.cause else "")
            lines.append(f"::error {file},{place},title=exact-lda::{_escaped(message)}")
    return "\n".join([*lines, summary(reports)])


def _escaped(text: str, is_property: bool = False) -> str:
    for character in "%\r\n:," if is_property else "%\r\n":
        text = text.replace(character, f"%{ord(character):02X}")
    return text


def as_text(reports: Sequence[Report], verbose: bool = False) -> str:
    """Among many documents, one in which nothing fails is only counted."""
    is_few = verbose or len(reports) <= 3
    shown = [report for report in reports if not report.error and (is_few or report.fails)]
    parts = ["\n".join(_document(report, verbose)) for report in shown]
    return "\n\n".join([*parts, summary(reports)])


def _document(report: Report, verbose: bool) -> Iterator[str]:
    yield report.path
    for data, convention in report.examples:
        yield f"  data:       {data}"
        yield f"  convention: {convention}"
    if not report.examples:
        yield "  data:       none found; list labelled points (`class 1: (4, 1) (2, 4) ...`) or give --data"
    for problem in report.problems:
        yield f"\n{report.path}: problem: {problem}"
    failing = [finding for finding in report.findings if finding.fails and not report.is_foreign]
    places = {(finding.line, finding.column) for finding in failing}
    followers = defaultdict(list)
    for finding in failing:
        followers[finding.source if finding.source in places else None].append(finding)
    for finding in followers[None]:
        yield f"\n{report.path}:{finding.line}:{finding.column}: {_message(finding)}"
        yield from _excerpt((report.lines or {})[finding.line], finding)
        yield from _spoiled(followers.get((finding.line, finding.column), []))
    if verbose and report.findings:
        yield ""
        for finding in report.findings:
            place = f"{report.path}:{finding.line}:{finding.column}:"
            about = finding.quantity or ("its own equation" if finding.bound_by else finding.cause or "")
            yield f"{place:{len(report.path) + 9}} {finding.verdict:9} {finding.printed:>12}  {about}".rstrip()


def _message(finding: Finding) -> str:
    if finding.verdict == "unchecked":
        return f"unchecked: {finding.printed} is not tied to a quantity, and no pin lists it (--strict)"
    expected = f"should be {finding.expected}" if finding.expected else "does not fit"
    quantity = finding.quantity if finding.quantity and len(finding.quantity) < 70 else None
    return f"{finding.verdict}: {finding.printed} {expected}" + (f"  [{quantity}]" if quantity else "")


def _excerpt(line: str, finding: Finding) -> Iterator[str]:
    start = max(0, min(finding.column - 1 - _WIDTH // 2, len(line) - _WIDTH))
    before = ("…" if start else "") + line[start : finding.column - 1].replace("\t", " ")
    after = line[finding.column - 1 : start + _WIDTH] + ("…" if len(line) > start + _WIDTH else "")
    indent = sum(2 if unicodedata.east_asian_width(c) in "WF" else 0 if unicodedata.combining(c) else 1 for c in before)
    yield f"{finding.line:5} | {before}{after}".rstrip()
    yield f"      | {' ' * indent}{'^' * len(finding.printed)} {finding.cause or ''}".rstrip()


def _spoiled(followers: list[Finding]) -> Iterator[str]:
    if followers:
        yield f"      = it spoils {counted(len(followers), 'later number')}:"
    for finding in followers[:_MOST_FOLDED]:
        yield f"        {finding.line}:{finding.column}: {finding.printed} should be {finding.expected}"
    if rest := followers[_MOST_FOLDED:]:
        yield f"        and {len(rest)} more, up to line {rest[-1].line} (-v lists them)"


def summary(reports: Sequence[Report]) -> str:
    counts: Counter[str] = Counter(finding.verdict for report in reports for finding in report.findings)
    allowed = Counter(f.verdict for report in reports for f in report.findings if f.verdict in FAILING and not f.fails)
    parts = [f"{sum(counts[verdict] for verdict in PASSING):,} right"]
    parts += [f"{count:,} {verdict}" for verdict in FAILING[::-1] if (count := counts[verdict] - allowed[verdict])]
    parts += [f"{count:,} {verdict} but allowed" for verdict, count in allowed.items()]
    parts += [f"{counts[verdict]:,} {verdict}" for verdict in ("data", "ignored") if counts[verdict]]
    parts.append(f"{counts['unchecked']:,} unchecked")
    text = f"{counted(counts.total(), 'number')}: {', '.join(parts)}"
    if len(reports) > 1:
        text = f"{counted(len(reports), 'document')}, {text}"
        text += (
            f"; nothing was checked in {idle} of them" if (idle := sum(not report.judged for report in reports)) else ""
        )
    elif not any(report.judged for report in reports):
        text += "; nothing was checked"
    problems = sum(len(report.problems) for report in reports)
    return text + (f"; {counted(problems, 'problem')}" if problems else "")
