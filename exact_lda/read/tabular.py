"""The rows and cells of a TeX `tabular` or `array`."""

import re

from exact_lda.read.text import Text

LENGTH = r"-?[0-9.]*(?:\\\w+|[a-z]{2})"
_CELL_BREAK = re.compile(rf"\\\\(?:\[{LENGTH}\])?|\\begin\b|\\end\b|\\.|&")


def after_column_spec(body: Text) -> Text:
    spec = re.match(rf"\s*+(?:\[\w\]|\{{{LENGTH}\}}(?=\{{[^0-9]))?\s*(?=\{{)", body.chars)
    return body.cut(body.groups.get(spec.end(), 0)) if spec else body


def cells(body: Text) -> list[list[Text]]:
    """Split at each `&` and `\\\\` that no inner environment owns."""
    rows: list[list[Text]] = [[]]
    at = depth = 0
    for mark in _CELL_BREAK.finditer(body.chars):
        depth += {r"\begin": 1, r"\end": -1}.get(mark[0], 0)
        if depth == 0 and mark[0].startswith(("&", r"\\")):
            cell = body.cut(at, mark.start())
            span = re.search(r"\\multicolumn\{([0-9]{1,2})\}", cell.chars)
            rows[-1] += [cell, *[Text("")] * (int(span[1]) - 1 if span else 0)]
            rows += [] if mark[0] == "&" else [[]]
            at = mark.end()
    rows[-1].append(body.cut(at))
    return rows
