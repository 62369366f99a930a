"""The characters that put one printed number right, in its author's style."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from exact_lda.exact.printed import Printed
from exact_lda.read.statements import Origin, Statement
from exact_lda.read.syntax import Node

_MINUS = r"-|−|&minus;|&#8722;|&#[xX]2212;|\\u2212"
_SIGN = re.compile(rf"(?P<sign>\+|{_MINUS})?\s*")
_OPERATOR = re.compile(rf"(\+|{_MINUS})(\s*)\Z")
_RENDERED = re.compile(r"[^<]*</(?:annotation|mn)>")
_REACH = 40


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Rewriter:
    def __init__(self, source: str, statements: Mapping[Printed, Statement]):
        self._source, self._statements = source, statements
        self._uses = Counter(number.start for number in self._statements)

    def edit(self, number: Printed, new: str) -> Edit | None:
        """None for what is not the author's to type, or not stored just once: output, code, rendered TeX, macros."""
        statement, source = self._statements[number], self._source
        if (
            statement.origin in ("output", "code")
            or self._uses[number.start] > 1
            or _RENDERED.match(source, number.end)
        ):
            return None
        stored = _SIGN.match(source, number.start, number.end)
        assert stored
        body = _stored_as(number.text.lstrip("+-− "), new.lstrip("+-−"), source[stored.end() : number.end])
        if body is None:
            return None
        was_negative, is_negative = number.text[0] in "-−", new[0] in "-−"
        if was_negative == is_negative:
            return Edit(stored.end(), number.end, body)
        if was_negative:
            return Edit(number.start, number.end, body)
        return self._negative(number, body, statement)

    def _negative(self, number: Printed, body: str, statement: Statement) -> Edit:
        """A term takes its sign from the operator before it, and a factor or a base needs brackets."""
        minus = self._minus_signs.get(statement.origin, "-")
        before = self._source[max(0, number.start - _REACH) : number.start]
        nodes = [node for link in statement.links for node in link.walk()]
        if number in _terms(nodes) and (operator := _OPERATOR.search(before)):
            flipped = minus if operator[1] == "+" else "+"
            return Edit(number.start - len(operator[0]), number.end, flipped + operator[2] + body)
        is_enclosed = before.rstrip().endswith("(") and self._source.startswith(")", number.end)
        needs_brackets = number in _factors(nodes) and not is_enclosed
        return Edit(number.start, number.end, f"({minus}{body})" if needs_brackets else minus + body)

    @cached_property
    def _minus_signs(self) -> dict[Origin, str]:
        """How the document last stored a minus in its prose, and in its formulas."""
        signs = ((s.origin, _SIGN.match(self._source, n.start)) for n, s in self._statements.items() if n.value < 0)
        return {origin: sign["sign"] for origin, sign in signs if sign and sign["sign"]}


def _terms(nodes: list[Node]) -> Iterator[Printed | None]:
    for node in nodes:
        for term in node.args[1:] if node.kind == "sum" else node.args if node.kind == "minus" else ():
            while term.kind in ("product", "over"):
                term = term.args[0]
            yield term.number


def _factors(nodes: list[Node]) -> Iterator[Printed | None]:
    for node in nodes:
        args = node.args[1:] if node.kind == "product" else node.args[:1] if node.kind == "power" else ()
        yield from (arg.number for arg in args)


def _stored_as(old: str, new: str, stored: str) -> str | None:
    """`new`, stored as `old` was. A notebook escapes its backslashes, and HTML may have entities after the digits."""
    if stored == old:
        return new
    if stored == json.dumps(old, ensure_ascii=False)[1:-1]:
        return json.dumps(new, ensure_ascii=False)[1:-1]
    digits = re.match("[0-9.,]*", stored)
    assert digits
    rest = old.removeprefix(digits[0])
    return new.removesuffix(rest) + stored[digits.end() :] if rest != old and new.endswith(rest) else None
