"""LaTeX, as a whole file or a fragment."""

import re
from collections.abc import Iterator

from exact_lda.errors import InputError
from exact_lda.read.listing import verbatim
from exact_lda.read.macros import expanded
from exact_lda.read.passages import Block, Passage, paragraphs, with_header, without_markup
from exact_lda.read.tabular import LENGTH, after_column_spec, cells
from exact_lda.read.text import Text

_VERBATIM = r"verbatim|Verbatim|lstlisting|minted|alltt|Sinput|Soutput"
_OPTION = r"\[[^\[\]]*\]"
_COMMENT = re.compile(
    rf"\\begin\{{({_VERBATIM})\}}.*?(?:\\end\{{\1\}}|\Z)|\\verb([^\w\s*])[^\n]{{0,200}}?\2|\\(?:url|href)\{{[^{{}}]*\}}"
    r"|(?P<comment>%[^\n]*|\\iffalse\b(?:(?!\\if|\\else).)*?\\fi\b)|\\.",
    re.S,
)
_STRUCTURE = re.compile(
    rf"\\(?P<heading>chapter|(?:sub)*section|paragraph|frametitle)\*?\s*+(?:{_OPTION})?\s*(?=\{{)"
    rf"|\\begin\{{(?P<environment>tabular[x*]?|longtable|tikzpicture|comment|thebibliography|{_VERBATIM})\}}"
    rf"|\\begin\{{frame\}}(?:{_OPTION})?(?=\{{)"
)
_LEVELS = {"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
_GROUP = r"\{[^{}]*\}"
_MARKUP = re.compile(
    "|".join(
        [
            # An environment's edge, with its settings but not a title that holds a result.
            r"\\end\{[\w*]+\}",
            rf"\\begin\{{[\w*]+\}}(?:\[(?:[^\[\].]*|[a-z]++=[^\[\]]*)\])?(?:\{{{LENGTH}\}})?",
            # Commands whose arguments are not text.
            r"\\(?:label|(?:eq|page|c|C|auto)?ref|cite\w*|includegraphics|[hv]space|url|href|input|include|usepackage"
            rf"|date|(?:text|row|cell)?color|cmidrule|cline|enlargethispage|[nN]eedspace)\*?(?:{_OPTION}|\(\w+\))?"
            + _GROUP,
            rf"\\(?:setlength|setcounter|addtolength|rule|multicolumn|multirow|resizebox|fontsize){_GROUP}{_GROUP}",
            rf"\\\\(?:\[{LENGTH}\])?|\\(?:question|part|item|addlinespace)\[[0-9.]+[a-z]*\]",
            r"\\[A-Za-z]+\*?|\\[ ;!]|\\(?=[_&#])",
            # Braces and spaces, except inside `0{,}5` and `1\,000`.
            r"(?!\{,\})(?<!\\)(?<!\{,)[{}~]|(?<![0-9])\\,|\\,(?![0-9])",
        ]
    )
)


def read_latex(text: Text) -> Iterator[Block]:
    text = expanded(text.blanked(match.span() for match in _COMMENT.finditer(text.chars) if match["comment"]))
    body = re.search(r"\\begin\{document\}(.*?)(?:\\end\{document\}|\Z)", text.chars, re.S)
    text = text.cut(*body.span(1)) if body else text
    at = 0
    while match := _STRUCTURE.search(text.chars, at):
        yield from paragraphs(_prose(text.cut(at, match.start())))
        if name := match["environment"]:
            end = text.chars.find(closer := rf"\end{{{name}}}", match.end())
            if end < 0:
                raise InputError(rf"a \begin{{{name}}} has no {closer}")
            yield from _environment(name, text.cut(match.end(), end))
            at = end + len(closer)
        else:
            at = text.groups.get(match.end(), match.end())
            yield Passage("heading", _prose(text.cut(match.end(), at)), _LEVELS.get(match["heading"], 5))
    yield from paragraphs(_prose(text.cut(at)))


def _prose(text: Text) -> Text:
    return without_markup(text, _MARKUP)


def _environment(name: str, body: Text) -> Iterator[Block]:
    if name in _VERBATIM.split("|"):
        yield from verbatim(body.without(re.compile(rf"\A(?:{_OPTION})?{_GROUP}|\A\[[a-z][^\[\]]*\]")))
    elif "tab" in name:
        rows = [[_prose(cell) for cell in row] for row in cells(after_column_spec(body))]
        if rows := [row for row in rows if any(cell.chars.strip() for cell in row)]:
            yield with_header(rows)
