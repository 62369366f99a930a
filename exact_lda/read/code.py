"""The array literals in Python, R and MATLAB code. They are read from its syntax, and nothing is run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import TypeAlias

from exact_lda.exact.printed import Printed
from exact_lda.read.grammar import Parser
from exact_lda.read.numerals import number_at
from exact_lda.read.syntax import Node, grid
from exact_lda.read.text import Text
from exact_lda.read.tokens import tokenize

_Literal: TypeAlias = "Node | list[_Literal] | dict[str, _Literal]"
COMMENT = re.compile(r"""("[^"\n]*"|(?<![\w)\]])'[^'\n]*')|(?:#|//|(?<![*\w'"])%(?![*\w>(]))(?P<comment>[^\n]*)""")
_ASSIGNMENT = re.compile(r"(?:^|;)[ \t]*([A-Za-z_][\w.$]*)[ \t]*(?:=(?!=)|<-)[ \t]*", re.M)
_POINT = re.compile(r"(?:predict\w{0,20}|transform|decision_function)\(\s*(?:np\.array\()?\[(\[[-0-9., ]+\])\]")
_R_NAME = re.compile(r"(?<![\w.])(?:class|[A-Za-z]\w*+\.[\w.]++)(?=\s*=[^=])")
_NEW_FRAME = re.compile(r"data\.frame\((?:\s*[\w.]+\s*=\s*[0-9]{1,9}(?:\.[0-9]{1,15})?\s*,?)++\)")
_CELL = re.compile(r"(?<=[= ])[0-9]")
_QUOTED_LINES = re.compile(r"""(?:=|<-|StringIO\(|textConnection\() ?("{3}|'{3}|"|')\\?([^"']*+)\1""")
_WRAPPERS = {"array", "asarray", "mat", "Matrix", "tensor", "factor", "DataFrame", "astype", "list", "copy", "float32"}
_LONGEST = 5_000
"""Entries of an array that is made by repetition."""


class _NotLiteral(Exception):
    pass


def arrays(text: Text) -> Iterator[tuple[str, Node]]:
    """Each name that is assigned a literal array, with that as a grid. A frame gives its columns."""
    code = Text(COMMENT.sub(lambda match: match[1] or " " * len(match[0]), text.chars), text.runs)
    known: dict[str, _Literal] = {}
    done = 0
    for match in _ASSIGNMENT.finditer(code.chars):
        if match.start(1) < done:
            continue
        done = _statement_end(code.chars, match.end())
        source = code.cut(match.end(), done)
        value = _Reader(source, known).literal() or _matlab(source)
        known.pop(match[1], None)
        if value is not None:
            known[match[1]] = value
            for name, column in value.items() if isinstance(value, dict) else [(match[1], value)]:
                if (node := _grid(column)) is not None:
                    yield name, node
    for match in _NEW_FRAME.finditer(code.chars):
        numbers = (number_at(code, cell.start(), ".", True) for cell in _CELL.finditer(code.chars, *match.span()))
        yield "x_new", grid([[Node("number", number=found[0]) for found in numbers if found]])
    for match in _POINT.finditer(code.chars):
        if node := _grid(_Reader(code.cut(*match.span(1)), {}).literal() or []):
            yield "x_new", node


def quoted_tables(text: Text) -> list[Text]:
    """The strings of several lines that are assigned, or opened as files."""
    return [text.cut(*match.span(2)) for match in _QUOTED_LINES.finditer(text.chars) if "\n" in match[2]]


def _statement_end(chars: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"[()\[\]{}\n;]").finditer(chars, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth <= 0 and mark[0] in "\n;":
            return mark.start()
    return len(chars)


def _matlab(source: Text) -> _Literal | None:
    source = source.replaced(re.compile(r"\.\.\. *\n"), lambda _: " ")
    if not re.fullmatch(r"\[[-0-9.,;\s]+\]'?\s*", source.chars):
        return None
    parser = Parser(source, tokenize(source, 0, source.chars.index("]") + 1, tex=False), (), prose=True)
    node = parser.attempt(parser.sum)
    if node is None or node.kind != "grid":
        return None
    rows: list[_Literal] = [list(row.args) for row in node.args]
    return _transposed(rows) if "'" in source.chars else rows


def _grid(value: _Literal) -> Node | None:
    if not isinstance(value, list) or not value:
        return None
    rows = [[value_] if isinstance(value_, Node) else value_ for value_ in value]
    cells = [[cell for cell in row if isinstance(cell, Node)] for row in rows]
    return grid(cells) if all(len(row) == len(kept) > 0 for row, kept in zip(rows, cells, strict=True)) else None


def _flat(value: _Literal) -> list[_Literal]:
    if isinstance(value, dict):
        raise _NotLiteral
    return [value] if isinstance(value, Node) else [leaf for item in value for leaf in _flat(item)]


def _transposed(rows: _Literal) -> _Literal:
    return [list(column) for column in zip(*map(_flat, _items(rows)), strict=False)]


def _items(value: _Literal) -> list[_Literal]:
    return value if isinstance(value, list) else _flat(value)


def _count(value: _Literal) -> int:
    if not isinstance(value, Node) or not value.number or not 1 <= value.number.value <= _LONGEST:
        raise _NotLiteral
    return int(value.number.value.floor())


def _repeated(items: list[_Literal], counts: list[int]) -> list[_Literal]:
    if len(items) != len(counts) or sum(len(_flat(item)) * n for item, n in zip(items, counts, strict=True)) > _LONGEST:
        raise _NotLiteral
    return [item for item, count in zip(items, counts, strict=True) for _ in range(count)]


class _Reader:
    """R's calls happen to be Python syntax too."""

    def __init__(self, source: Text, known: dict[str, _Literal]):
        self._source, self._known = source, known
        self._lines = [0, *accumulate(len(line) + 1 for line in source.chars.split("\n"))]

    def literal(self) -> _Literal | None:
        ascii_only = re.sub(r"[^\x01-\x7f]", lambda match: " " if match[0].isspace() else "x", self._source.chars)
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(
                    _R_NAME.sub(lambda name: name[0].replace(".", "_").replace("class", "Class"), ascii_only),
                    mode="eval",
                )
            return self._read(tree.body)
        except (SyntaxError, ValueError, RecursionError, MemoryError, _NotLiteral):
            return None

    def _read(self, node: ast.expr) -> _Literal:
        start = self._lines[node.lineno - 1] + node.col_offset
        match node:
            case ast.Constant(str()):
                end = self._lines[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
                return Node("label", text=self._source.chars[start + 1 : end - 1])
            case ast.Constant(int() | float()) if found := self._number(start):
                return Node("number", number=found)
            case ast.UnaryOp(ast.USub(), ast.Constant()) if found := self._number(start + 1):
                return Node("number", number=found.signed(f"-{found.text}", True, self._source.start(start)))
            case ast.List(items) | ast.Tuple(items):
                return [self._read(item) for item in items]
            case ast.Dict(keys, values):
                return {str(getattr(key, "value", "")): self._read(v) for key, v in zip(keys, values, strict=True)}
            case ast.BinOp(ast.List() | ast.BinOp() as left, ast.Add(), right):
                return _items(self._read(left)) + _items(self._read(right))
            case ast.BinOp(ast.List() as left, ast.Mult(), right):
                return _flat(_repeated([self._read(left)], [_count(self._read(right))]))
            case ast.Attribute(inner, "T"):
                return _transposed(self._read(inner))
            case ast.Call(ast.Attribute(ast.Call() as inner, "astype")):
                return self._read(inner)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                return self._call(name, node)
        raise _NotLiteral

    def _number(self, start: int) -> Printed | None:
        found = number_at(self._source, start, ".", True)
        return found[0] if found and not found[0].refusal else None

    def _call(self, name: str, node: ast.Call) -> _Literal:
        options = {keyword.arg or "": keyword.value for keyword in node.keywords}
        if name in ("frame", "tibble", "dict"):
            return {key: self._column(value) for key, value in options.items() if key != "stringsAsFactors"}
        args = [self._read(arg) for arg in node.args[: 1 if name in _WRAPPERS else None]]
        if not args:
            raise _NotLiteral
        if name in _WRAPPERS or (name == "matrix" and not options.keys() & {"nrow", "ncol"} and len(args) == 1):
            return args[0]
        if name in ("vstack", "concatenate") and all(isinstance(part, list) for part in _items(args[0])):
            return [row for part in _items(args[0]) for row in _items(part)]
        if name in ("c", "hstack"):
            return _flat(args)
        if name in ("rbind", "cbind", "t"):
            return args if name == "rbind" else _transposed(args[0] if name == "t" else args)
        if name in ("rep", "repeat"):
            given = args[1:] or [self._read(value) for value in options.values()]
            items, counts = _flat(args[0]), [_count(count) for count in _flat(given[:1])]
            if name == "rep" and "each" not in options and len(counts) == 1:
                return _flat(_repeated([items], counts))
            return _repeated(items, counts * len(items) if len(counts) == 1 else counts)
        if name == "gl":
            count, each = _count(args[0]), _count((args[1:] or args)[0])
            numbered: list[_Literal] = [Node("label", text=str(number + 1)) for number in range(count)]
            return _repeated(_flat(self._read(options["labels"])) if "labels" in options else numbered, [each] * count)
        if name in ("zeros", "ones"):
            return _repeated([Node("label", text=str(int(name == "ones")))], [_count(args[0])])
        if name == "matrix":
            return self._r_matrix(_flat(args[0]), args[1:], options)
        raise _NotLiteral

    def _column(self, node: ast.expr) -> _Literal:
        return self._known[node.id] if isinstance(node, ast.Name) and node.id in self._known else self._read(node)

    def _r_matrix(self, cells: list[_Literal], sizes: list[_Literal], options: dict[str, ast.expr]) -> _Literal:
        if "ncol" in options:
            height = len(cells) // _count(self._read(options["ncol"]))
        else:
            height = _count(sizes[0] if sizes else self._read(options["nrow"]))
        if not height or len(cells) % height:
            raise _NotLiteral
        width = len(cells) // height
        by_row = getattr(options.get("byrow"), "id", "") in ("TRUE", "T")
        return [cells[i * width : (i + 1) * width] if by_row else cells[i::height] for i in range(height)]
