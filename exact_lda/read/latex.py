"""LaTeX, as a whole file or a fragment."""

import re
from collections.abc import Iterator

from exact_lda.read.listing import verbatim
from exact_lda.read.macros import expanded
from exact_lda.read.passages import Block, Layout, Passage, masked, paragraphs, without_markup
from exact_lda.read.text import Text, blank, group_end

_VERBATIM = r"verbatim|Verbatim|lstlisting|minted|alltt|Sinput|Soutput"
_COMMENT = re.compile(rf"\\begin\{{({_VERBATIM})\}}.*?(?:\\end\{{\1\}}|\Z)|\\.|(%[^\n]*)", re.S)
_STRUCTURE = re.compile(
    rf"\\(?P<heading>chapter|(?:sub)*section|paragraph|frametitle)\*?\s*(?:\[[^\]]*\])?\s*(?=\{{)"
    rf"|\\begin\{{(?P<environment>tabular[x*]?|longtable|tikzpicture|comment|thebibliography|{_VERBATIM})\}}"
    r"|\\begin\{(?P<frame>frame)\}(?:\[[^\]]*\])?(?=\{)"
)
_LEVELS = {"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
_GROUP = r"\{[^{}]*\}"
_MARKUP = re.compile(
    rf"\\(?:label|(?:eq|page|c|C|auto)?ref|cite\w*|includegraphics|[hv]space|url|href|input|include|usepackage|date"
    rf"|(?:text|row|cell)?color|begin|end|cmidrule|cline|enlargethispage|[nN]eedspace)\*?(?:\[[^\]]*\]|\(\w+\))?{_GROUP}"
    rf"(?:\[[^\]]*\]|\{{[0-9.]*(?:\\\w+|[a-z]{{2}})\}})?"
    rf"|\\(?:setlength|setcounter|addtolength|rule|multicolumn|multirow|resizebox|fontsize){_GROUP}{_GROUP}"
    r"|\\\\(?:\[[^\]]*\])?|\\(?:question|part|item|addlinespace)\[[0-9.]+[a-z]*\]|\\[A-Za-z]+\*?|\\[ ;!]|(?<!\\)[{}~]"
    r"|\\(?=[_&#])|(?<![0-9])\\,|\\,(?![0-9])"
)
_CELL_BREAK = re.compile(r"\\\\(?:\[[^\]]*\])?|\\begin\b|\\end\b|\\.|&")


def read_latex(text: Text) -> Iterator[Block]:
    text = expanded(Text(_COMMENT.sub(lambda match: blank(match[0]) if match[2] else match[0], text.chars), text.runs))
    body = re.search(r"\\begin\{document\}(.*?)(?:\\end\{document\}|\Z)", text.chars, re.S)
    text = text.cut(*body.span(1)) if body else text
    at = 0
    while match := _STRUCTURE.search(text.chars, at):
        yield from paragraphs(_prose(text.cut(at, match.start())))
        if name := match["environment"]:
            end = text.chars.find(closer := rf"\end{{{name}}}", match.end())
            end = len(text.chars) if end < 0 else end
            yield from _environment(name, text.cut(match.end(), end))
            at = min(end + len(closer), len(text.chars))
        else:
            at = group_end(text.chars, match.end())
            yield Passage("heading", _prose(text.cut(match.end(), at)), _LEVELS.get(match["heading"], 5))
    yield from paragraphs(_prose(text.cut(at)))


def _prose(text: Text) -> Text:
    return without_markup(text, _MARKUP)


def _environment(name: str, body: Text) -> Iterator[Block]:
    if name in _VERBATIM.split("|"):
        yield from verbatim(body.cut(body.chars.find("\n") + 1))
    elif "tab" in name:
        rows = [[_prose(cell) for cell in row] for row in cells(after_column_spec(body))]
        if rows := [row for row in rows if any(cell.chars.strip() for cell in row)]:
            yield with_header(rows)


def after_column_spec(body: Text) -> Text:
    spec = re.match(r"\s*(?:\[\w\]|\{[0-9.]*\\\w+\})?\s*(?=\{)", body.chars)
    return body.cut(group_end(body.chars, spec.end())) if spec else body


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


def with_header(rows: list[list[Text]]) -> Layout:
    """The first row is the header unless it holds results."""
    has_results = any(re.search(r"[0-9][.,][0-9]", masked(cell.chars)) for cell in rows[0])
    is_numeric = any(re.fullmatch(r"[\s$]*[-−]?[0-9]+(\.[0-9]+)?[\s$]*", cell.chars) for cell in rows[0][1:])
    return Layout([], rows) if has_results or is_numeric or len(rows) == 1 else Layout(rows[0], rows[1:])
