"""Text whose alignment matters: typed notes, and the output of NumPy, R and MATLAB."""

import re
from collections.abc import Iterator
from itertools import groupby

from exact_lda.read.passages import Block, Layout, Passage, with_code_apart
from exact_lda.read.stacks import unstacked
from exact_lda.read.text import Text

_NUMBER = r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?|-?[0-9]+/[0-9]+"
_NOISE = re.compile(
    r"^[ \t]*(?:##|#>)|(?<![\w\]])\[[0-9]+\](?= +[-0-9\"])|\b(?:np\.)?(?:array|matrix|Matrix|tensor|float64)(?=\()"
    r"|(?<=[0-9] )\((?=[0-9.]+ ?%\))"
    r"|(?<=[\[;]) ?\.\.\.$|,\s*dtype=[\w.]+|(?<=[0-9.])[ ]*[-+]0\.0*(?:e\+00)?[ ]*[ji]\b|^[ \t]*[-=+|]{4}[-=+| ]*+$",
    re.M,
)
_SERIES = re.compile(rf"([^:=]{{1,70}}):((?:[ \t]+(?:{_NUMBER})){{3,}}+)\s*")
_NAMED_ROW = re.compile(rf"(.*=)((?:[ \t]*(?:{_NUMBER})(?=\s|$)){{2,}}+)\s*")
_POINT = rf"\((?:{_NUMBER})(?:[,;] ?(?:{_NUMBER}))++\)"
_ROW_NAME = re.compile(rf"^\s*+(?:\[[0-9]+,\]|{_POINT}(?=  ++\S++ ++\S))|\(Constant\)")
_NUMBERED_COLUMNS = re.compile(r" ++(?:[A-Za-z]+ [0-9]|[0-9](?:  +[0-9])+)\s*")
_TOTAL = re.compile(r"(?i)\s*(?:total|sum|all|overall)\s")
_CODE = re.compile(r"^[ \t]*(?:import |from \S+ import|def |library\(|#include)|<-|\bprint\(|\bnp\.\w+\(", re.M)
_PROMPT = re.compile(r"^[ \t]*(?:>>>|>>|>|In \[[0-9]*\]:)[ ]", re.M)
_CONTINUATION = re.compile(r"[ \t]*(?:\.\.\.:?|\+)[ ]")
_KNITTED = re.compile(r"[ \t]*(?:##|#>)")
_LONGEST_ROW = 2_000
_NOT_CODE = re.compile("|te?xt|plain|plaintext|none|console|output|bash|sh|shell|[ct]sv")


def verbatim(text: Text, language: str = "") -> Iterator[Block]:
    """A block that may hold code, its output, both as in a console, or sums typed by hand."""
    is_console = has_prompts(text)
    is_code = not is_console and (not _NOT_CODE.fullmatch(language) or bool(_CODE.search(text.chars)))
    is_typed, depth = False, 0

    def kind(line: Text) -> str:
        nonlocal is_typed, depth
        continues = _CONTINUATION.match(line.chars) or (depth > 0 and line.chars.strip())
        is_typed = bool(_PROMPT.match(line.chars) or (is_typed and continues))
        depth = depth + line.chars.count("[") - line.chars.count("]") if is_typed else 0
        if is_console:
            return "code" if is_typed else "output"
        return "output" if _KNITTED.match(line.chars) else "code" if is_code else "text"

    for name, lines in groupby(text.lines(), kind):
        part = Text.join(lines)
        if name == "code":
            prompts = re.compile(f"{_PROMPT.pattern}|^{_CONTINUATION.pattern}", re.M)
            yield Passage("code", part.without(prompts) if is_console else part)
        else:
            yield from listing(part, name == "output" or language in ("output", "console") or _is_printout(part.chars))


def has_prompts(text: Text) -> bool:
    """Whether lines that start with `>` are commands, and not a quotation."""
    return bool(re.search(_PROMPT.pattern + r"[ ]*[\w.]+(?:\(|\s*(?:<-|=.*[;)\]]\s*$))", text.chars, re.M))


def _is_printout(chars: str) -> bool:
    """NumPy's brackets, which have no commas, or R's indices."""
    return bool(re.search(r"\[\[ *-?[0-9.e+-]+ +-?[0-9]|\[,1\]|^\[1\] |array\(", chars, re.M))


def listing(text: Text, stored: bool = False) -> Iterator[Block]:
    """Runs of aligned numbers become tables, and the lines between them stay text."""
    text = text.without(_NOISE)
    lines = text.lines() if stored else list(_names_apart(unstacked(text.lines())))
    shapes = _shapes(lines)
    at = 0
    for shape, run in groupby(range(len(lines)), shapes.__getitem__):
        first, *rest = run
        if not shape or not (rest or _stands_alone(shape, lines, first)):
            continue
        rows = [_row(line) for line in lines[first : first + 1 + len(rest)]]
        header = _header(lines[first - 1], len(rows[0])) if first > at and shape != ":" else []
        yield from _text(lines[at : first - bool(header)], stored)
        yield Layout(header, rows, stored)
        at = first + len(rows)
    yield from _text(lines[at:], stored)


def _names_apart(lines: list[Text]) -> Iterator[Text]:
    """A matrix typed without brackets has its first row on the line of its name."""
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        named = _NAMED_ROW.fullmatch(line.chars) if len(line.chars) < _LONGEST_ROW else None
        if named and below and len(below.chars) < _LONGEST_ROW and _shape(below) == "n" * len(named[2].split()):
            yield from (line.cut(*named.span(1)), line.cut(*named.span(2)))
        else:
            yield line


def _text(lines: list[Text], stored: bool) -> Iterator[Passage]:
    for is_blank, group in groupby(lines, lambda line: not line.chars.strip()):
        if not is_blank:
            passage = Passage("listing", Text.join(group), stored=stored)
            yield from [passage] if stored else with_code_apart(passage)


def _fields(line: Text) -> list[Text]:
    is_csv = re.fullmatch(r"\s*[^\s,;]+(?:,[^\s,;]+)+;?\s*", line.chars)
    field = r"[^\s,;]+" if is_csv else rf"\[,?[0-9]+,?\]|{_POINT}|[^\s|;,]+(?:,[^\s|;,]+)*"
    return line.pieces(re.compile(field))


def _row(line: Text) -> list[Text]:
    """The fields, with the words of a leading label joined."""
    if series := _SERIES.fullmatch(line.chars):
        return [line.cut(*series.span(1)), *_fields(line.cut(*series.span(2)))]
    fields = _fields(line)
    words = next((at for at, field in enumerate(fields) if re.fullmatch(_NUMBER, field.chars)), 0)
    if words < 2:
        return fields
    return [Text.join(field.wrapped("", " ") for field in fields[:words]), *fields[words:]]


def _shapes(lines: list[Text]) -> list[str]:
    """For each line that could be a table's row, `n` for each number and `w` for each word; or `:`."""
    shapes: list[str] = []
    depth = 0
    for at, line in enumerate(lines):
        chars = _ROW_NAME.sub("w", line.chars)
        is_plain = depth == 0 and not re.search(r"[=:()\[\]$]", chars) and len(chars) < _LONGEST_ROW
        depth = max(0, depth + chars.count("[") - chars.count("]")) if chars.strip() else 0
        shape = ":" if depth == 0 and _SERIES.fullmatch(line.chars) else _shape(line) if is_plain else ""
        above = shapes[-1] if shapes else ""
        if _TOTAL.match(chars) and shape and above == "n" * len(shape):
            shape = above
        elif shape.startswith("w") and above and _numbers_the_columns(lines[at - 1], line):
            shapes[-1] = ""
        shapes.append(shape)
    return shapes


def _shape(line: Text) -> str:
    shape = "".join("n" if re.fullmatch(_NUMBER, field.chars) else "w" for field in _fields(line))
    return re.sub("^w+", "w", shape) if re.fullmatch(r"w{0,4}n+w?|n+wn+", shape) else ""


def _numbers_the_columns(line: Text, below: Text) -> bool:
    """A header such as `Function 1` or `1   2`, which leaves room for the names of the rows below it."""
    indent = len(line.chars) - len(line.chars.lstrip())
    return bool(_NUMBERED_COLUMNS.fullmatch(line.chars) and below.chars[:indent].strip() and "." in below.chars)


def _stands_alone(shape: str, lines: list[Text], at: int) -> bool:
    return shape.endswith("nn") and (shape[0] == "n" or (at > 0 and bool(_header(lines[at - 1], len(shape)))))


def _header(line: Text, width: int) -> list[Text]:
    if re.search(r"[:=]\s*$|[0-9]\.[0-9]", line.chars):
        return []
    spaced = line.pieces(re.compile(r"\S+(?: \S+)*"))
    for fields in [spaced] if _NUMBERED_COLUMNS.fullmatch(line.chars) else [_fields(line), spaced]:
        lacks_corner = len(fields) == width - 1 and (line.chars[:1].isspace() or width > 2)
        if fields and (lacks_corner or len(fields) == width > 1):
            return [Text("")] * (width - len(fields)) + fields
    return []
