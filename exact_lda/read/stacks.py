"""Matrices that are typed over several lines, with a pair of brackets or bars on each, put on one line."""

import re

from exact_lda.read.text import Text

_NUMBER = r"[-−+]?(?:[0-9]+(?:[.,/][0-9]+)?|\.[0-9]+)"
_ROW = re.compile(rf"[(\[|│⎡⎢⎣⎛⎜⎝][ ]*({_NUMBER}(?:,?[ ]+{_NUMBER})*)[ ]*[)\]|│⎤⎥⎦⎞⎟⎠]")
_DRIFTS = (0, -1, 1, -2, 2, -3, 3)


def unstacked(lines: list[Text]) -> list[Text]:
    """The line that has the words takes the rows of the lines above and below it, which are dropped."""
    kept = dict(enumerate(lines))
    for at, line in enumerate(lines):
        if "=" not in line.chars:
            continue
        main = {row.end(): row for row in _ROW.finditer(line.chars)}
        stacks = {end: {at: line.cut(*row.span(1))} for end, row in main.items()}
        for step in (1, -1):
            other = at + step
            while main and other in kept and (rows := _lined_up(kept[other], main)):
                del kept[other]
                for end, row in rows.items():
                    stacks[end][other] = row
                other += step
        if any(len(stack) > 1 for stack in stacks.values()):
            kept[at] = _merged(line, main, stacks)
    return list(kept.values())


def _lined_up(line: Text, main: dict[int, re.Match[str]]) -> dict[int, Text]:
    """Each row, by the end of the main row that it belongs to. Empty unless the line holds only such rows."""
    if _ROW.sub("", line.chars).strip():
        return {}
    rows = list(_ROW.finditer(line.chars))
    placed: dict[int, Text] = {}
    for row in rows:
        is_only = len(rows) == len(main) == 1 and ", " not in row[1]
        near = list(main) if is_only else [row.end() + drift for drift in _DRIFTS]
        ends = [end for end in near if end in main and len(main[end][1].split()) == len(row[1].split())]
        if not ends or ends[0] in placed:
            return {}
        placed[ends[0]] = line.cut(*row.span(1))
    return placed


def _merged(line: Text, main: dict[int, re.Match[str]], stacks: dict[int, dict[int, Text]]) -> Text:
    parts, at = [], 0
    for end, stack in stacks.items():
        matrix = Text.join(stack[number].wrapped("", ";") for number in sorted(stack))
        parts += [line.cut(at, main[end].start()), matrix.wrapped("[", "]")]
        at = end
    return Text.join([*parts, line.cut(at)])
