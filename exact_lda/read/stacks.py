"""Matrices that are typed over several lines, with a pair of brackets or bars on each, put on one line."""

import re

from exact_lda.read.text import Text

_NUMBER = r"[-−+]?(?:[0-9]+(?:[.,/][0-9]+)?|\.[0-9]+)"
_ROW = re.compile(rf"[(\[|│⎡⎢⎣⎛⎜⎝][ ]*({_NUMBER}(?:,?[ ]+{_NUMBER})*)[ ]*[)\]|│⎤⎥⎦⎞⎟⎠]")
_DRIFT = 3


def unstacked(lines: list[Text]) -> list[Text]:
    """The line that has the words takes the rows of the lines above and below it, which are dropped."""
    rows = [list(_ROW.finditer(line.chars)) for line in lines]
    is_bare = [bool(found) and not _ROW.sub("", line.chars).strip() for line, found in zip(lines, rows, strict=True)]
    kept: dict[int, Text] = dict(enumerate(lines))
    for at, line in enumerate(lines):
        if not rows[at] or is_bare[at] or "=" not in line.chars:
            continue
        first = last = at
        while last + 1 < len(lines) and is_bare[last + 1] and _lines_up(rows[last + 1], rows[at]):
            last += 1
        while first > 0 and first - 1 in kept and is_bare[first - 1] and _lines_up(rows[first - 1], rows[at]):
            first -= 1
        if first < last:
            for other in range(first, last + 1):
                del kept[other]
            kept[at] = _merged(line, rows[at], [(lines[other], rows[other]) for other in range(first, last + 1)])
    return [kept[at] for at in sorted(kept)]


def _above(row: re.Match[str], other: re.Match[str]) -> bool:
    return abs(row.end() - other.end()) <= _DRIFT and len(row[1].split()) == len(other[1].split())


def _lines_up(rows: list[re.Match[str]], main: list[re.Match[str]]) -> bool:
    is_only = (
        len(rows) == len(main) == 1 and len(rows[0][1].split()) == len(main[0][1].split()) and ", " not in rows[0][1]
    )
    return is_only or all(any(_above(row, other) for other in main) for row in rows)


def _merged(line: Text, main: list[re.Match[str]], group: list[tuple[Text, list[re.Match[str]]]]) -> Text:
    parts, at = [], 0
    for match in main:
        own = [text.cut(*row.span(1)) for text, rows in group for row in rows if len(main) == 1 or _above(row, match)]
        parts += [line.cut(at, match.start()), Text.join(row.wrapped("", ";") for row in own).wrapped("[", "]")]
        at = match.end()
    return Text.join([*parts, line.cut(at)])
