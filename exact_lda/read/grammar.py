"""The one grammar, for TeX, for mathematics typed as plain text, and for the quantity language.

sum     = product { ("+" | "-" | "±") product }
product = signed { ["*" | "/"] signed }
signed  = ["+" | "-"] atom { "^" atom | "T" | subscript | index }
atom    = number | name | call | frac | sqrt | bars | brackets | matrix
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from dataclasses import replace

from exact_lda import limits
from exact_lda.errors import InputError, LimitError
from exact_lda.read.syntax import Node, call, grid, unread
from exact_lda.read.text import Text
from exact_lda.read.tokens import Space, Token, tokenize

_CLOSERS = {"(": ")", "[": "]", "set": "end-set", "{": "}"}
_STARTS = {"number", "name", "word", "label", "accent", "frac", "binom", "sqrt", "begin", "|", "||", *_CLOSERS}
_LITTLE = ("a", "A", "y", "e", "o")
"""Letters that are also words, in English or another language."""
_CONJUNCTIONS = ("and", "or", "to", "vs", "vs.", "versus", "und", "oder", "et", "ou")
_IDENTIFIER = re.compile(r"[A-Za-z]+(?:[0-9_]|[a-z][A-Z])\w*|[A-Z]{2,3}")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_END = Token("end of text", "", 0, 0, Space.LINE, False)


class Unreadable(Exception):
    """The tokens here are not a formula."""


class Parser:
    """In `prose`, a word ends a formula unless it is a function or the left side of an equation."""

    def __init__(self, text: Text, tokens: list[Token], functions: Container[str], prose: bool):
        self.text, self.tokens, self.functions, self.prose = text, tokens, functions, prose
        self.at, self._count = 0, len(tokens)
        self._term_end: int | None = None
        """Just past the last term whose variable is a word."""
        self._open: list[str] = []
        self._unreadable: set[int] = set()
        """Where an atom has failed, so that trying again from a later token stays linear."""

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < self._count else _END

    def take(self, *kinds: str) -> Token | None:
        token = self.peek()
        if token.kind not in kinds:
            return None
        self.at += 1
        return token

    def attempt(self, rule: Callable[[], Node], back: int = 0) -> Node | None:
        """The rule's result, or None with the position restored to `back` tokens before it."""
        at, depth = self.at, len(self._open)
        try:
            return rule()
        except Unreadable:
            self.at = at - back
            return None
        finally:
            del self._open[depth:]

    def sum(self) -> Node:
        terms = [self._product()]
        while self.peek().kind in ("+", "-", "±") and self.peek().space < Space.LINE and not self._starts_cell(terms):
            operator = self.take("+", "-", "±")
            if not operator or not (term := self.attempt(self._product, back=1)):
                break
            terms.append({"+": term, "-": Node("minus", (term,)), "±": call("±", term)}[operator.kind])
        return terms[0] if len(terms) == 1 else Node("sum", tuple(terms))

    def _starts_cell(self, before: list[Node]) -> bool:
        """The second number of `[0.8 -0.4]`, or the number of `y $-0.4$`."""
        last, token, after = self.peek(-1), self.peek(), self.peek(1)
        if last.kind == "name" and not last.tex and token.tex and after.tex and after.space < Space.WIDE:
            return True
        is_number = len(before) == 1 and before[0].kind == "number"
        signed = token.kind in ("+", "-") and after.kind == "number" and not after.space
        return self.prose and is_number and bool(token.space) and (signed or token.kind == "number")

    def _product(self) -> Node:
        factors, divisions = [self._signed()], 0
        while True:
            operator = self.take("*", "/") if self.peek().space < Space.LINE else None
            if not operator and not self._juxtaposes(factors):
                break
            if not (factor := self.attempt(self._signed, back=1 if operator else 0)):
                break
            if operator and operator.kind == "/":
                factors, divisions = [self._divided(_together(factors), factor)], divisions + 1
                _limit_nesting(divisions)
            else:
                factors.append(factor)
        return _together(factors)

    def _divided(self, top: Node, bottom: Node) -> Node:
        """`344/781` is one printed number."""
        above, below = top.number, bottom.number
        if not (above and below and above.is_whole and below.is_whole and below.value and below.start == above.end + 1):
            return Node("over", (top, bottom))
        text, value = f"{above.text}/{below.text}", above.value / below.value
        return Node("number", number=replace(above, text=text, value=value, places=None, end=below.end))

    def _juxtaposes(self, factors: list[Node]) -> bool:
        token, before = self.peek(), self.peek(-1)
        if token.kind not in _STARTS:
            return False
        if token.kind in ("|", "||") and token.kind in self._open:
            return False
        if not self.prose:
            return not (token.kind == before.kind == "number")
        if token.space >= Space.WIDE or (before.kind == "word" and not self._open and not self._is_operand(-1)):
            return False
        if token.kind == "word":
            is_factor = token.space <= Space.THIN and _is_symbolic(factors[-1]) and self._is_operand(0)
            return is_factor or self._is_function() or self._is_variable(0)
        if token.kind == before.kind == "number" and not (token.tex and "frac" in token.text + before.text):
            return False
        if token.tex:
            return not self._starts_cell(factors)
        if token.kind == "[" and before.kind == "]" and self._open[-1:] == ["["]:
            return False
        if not token.space:
            return True
        # After a space, plain text multiplies only what cannot be the next item of a list or of the sentence.
        if token.kind == "name":
            if factors[-1].kind == "grid" and len(factors[-1].numbers()) == 1:
                return False
            return self._is_coefficient(factors[-1]) if self.peek(1).kind == "relation" else token.text not in _LITTLE
        follows_factor = before.kind in ("T", "number") and factors[-1].kind != "name"
        return token.kind in ("(", "[") and (follows_factor or before.kind == token.kind.replace("[", "]"))

    def _is_coefficient(self, last: Node) -> bool:
        """Whether it multiplies the name before a `=`, as in `S^-1 g =` and `x + 2 y =`, but not `a = 1 b =`."""
        token = self.peek(-1)
        if last.number:
            is_term = self.peek(-2).kind in ("+", "-") and self.peek(-3).kind in ("name", "number", ")", "T")
            return is_term or (not last.number.is_whole and (token.kind == ")" or token.space >= Space.WIDE))
        is_label = len(token.text) == 1 and self.peek(-2).kind == "word" and token.space < Space.LINE
        return _is_symbolic(last) or (token.kind == "name" and not is_label and token.text not in _LITTLE)

    def _signed(self) -> Node:
        sign, after = self.take("+", "-"), self.peek()
        if sign and self.prose and not sign.tex and after.space and self.peek(-2).kind == "word":
            raise Unreadable  # A dash, or the middle of a formula in words.
        node = self._postfixed(self._atom())
        if not sign:
            return node
        if node.number and self.peek(-1).kind == "number":
            text = self.text.chars[sign.start : self.peek(-1).end]
            return Node("number", number=node.number.signed(text, sign.kind == "-", self.text.start(sign.start)))
        return Node("minus", (node,)) if sign.kind == "-" else node

    def _postfixed(self, node: Node) -> Node:
        for count in range(limits.NESTING + 2):
            _limit_nesting(count)
            token = self.peek()
            if token.space and not token.tex and (self.prose or token.kind != "^"):
                break
            if self.take("sub"):
                node = _renamed(node, f"_{token.text}")
            elif self.take("star") or self._takes_star(node):
                node = _renamed(node, "*")
            elif self.take("T"):
                node = call("T", node)
            elif self.take("^", "under") and (script := self.attempt(self._script, back=1)):
                node = Node("power" if token.kind == "^" else "unread", (node, script))
            elif token.kind == "[" and not self.prose:
                node = Node("index", (node, *self._arguments()))
            else:
                break
        return node

    def _takes_star(self, node: Node) -> bool:
        """The star of a plain `w* = …`."""
        is_star = self.prose and node.kind == "name" and self.peek().text == "*"
        ends = self.peek(1).kind not in _STARTS or self.peek(1).kind == "word" or self.peek(1).space > Space.NONE
        return is_star and ends and self.peek(1).kind != "-" and bool(self.take("*"))

    def _script(self) -> Node:
        sign = self.take("-")
        node = self._nested("^", self._atom)
        if self.take("^"):
            node = Node("power", (node, self._nested("^", self._script)))
        return Node("minus", (node,)) if sign else node

    def _nested(self, opener: str, rule: Callable[[], Node]) -> Node:
        self._open.append(opener)
        _limit_nesting(len(self._open))
        node = rule()
        self._open.pop()
        return node

    def _atom(self) -> Node:
        at = self.at
        if at not in self._unreadable:
            if node := self.attempt(self._fresh_atom):
                return node
            self._unreadable.add(at)
        raise Unreadable

    def _fresh_atom(self) -> Node:
        token = self.peek()
        if token.kind in _CLOSERS:
            return self._nested(token.kind, self._brackets)
        if self._is_function():
            self.at += 1
            if self.peek().kind == "(":
                return call(token.text, *self._arguments())
            return call(token.text, self._nested("call", self._signed))
        self.at += 1
        match token.kind:
            case "number" if token.number and token.number.refusal:
                if not self.prose:
                    raise LimitError(token.number.refusal)
                return unread(token.number)
            case "number":
                return Node("number", number=token.number)
            case "label" | "name":
                return Node("label" if token.kind == "label" else "name", text=token.text)
            case "word" if self._may_name(token):
                return Node("name", text=token.text)
            case "accent":
                return _renamed(self._nested("accent", self._atom), prefix=f"{token.text} ")
            case "frac":
                return Node("over", (self._nested("frac", self._atom), self._nested("frac", self._atom)))
            case "binom":
                return grid([[self._nested("binom", self._atom)] for _ in range(2)])
            case "sqrt":
                return call("sqrt", self._nested("sqrt", self._atom))
            case "|" | "||":
                inside = self._nested(token.kind, self.sum)
                self._expect(token.kind)
                return call("abs" if token.kind == "|" else "norm", inside)
            case "begin":
                matrix = self._nested("begin", lambda: grid(self._rows("end"), token.text))
                return call("det", matrix) if token.text.startswith("v") else matrix
        raise Unreadable

    def _is_function(self) -> bool:
        token, after = self.peek(), self.peek(1)
        if token.kind not in ("name", "word") or token.text not in self.functions:
            return False
        is_operator = (token.tex or token.text == "det") and len(token.text) > 1 and after.kind in _STARTS
        return is_operator or (after.kind == "(" and (token.tex or not after.space))

    def _is_variable(self, ahead: int) -> bool:
        """The words of `1.5 width + 2.1 × height + 0.3(age)`, and not that of `1.5 and -2.1`."""
        before, word = self.peek(ahead - 1), self.peek(ahead)
        is_bracketed = before.kind == "(" and not before.space and self.peek(ahead + 1).kind == ")"
        coefficient = ahead - 1 - (is_bracketed or before.kind == "*")
        if self.peek(coefficient).kind != "number" or word.text in _CONJUNCTIONS:
            return False
        if self.at + coefficient - 1 == self._term_end:
            return True
        sign, number = self.peek(ahead + is_bracketed + 1), self.peek(ahead + is_bracketed + 2)
        is_own_sign = sign.space and not number.space and before.kind == "number"
        return sign.kind in ("+", "-") and sign.space < Space.LINE and number.kind == "number" and not is_own_sign

    def _may_name(self, word: Token) -> bool:
        after = self.peek(1) if self.peek().kind == "sub" else self.peek()
        if self._is_variable(-1):
            self._term_end = self.at + (self.peek(-2).kind == "(")
            return True
        if not self.prose or (word.tex and "{" in self._open):
            return True
        return self._is_operand(-1) or (not self._open and after.kind == "relation")

    def _is_operand(self, ahead: int) -> bool:
        """A word that is joined to a formula: those of `mean1 - mean2`, and the last of `S^-1 gap = …`."""
        before, word, after = (self.peek(ahead + step) for step in (-1, 0, 1))
        if ahead == 0 and after.kind == "relation":
            return True
        is_sign = after.kind in ("+", "-") and self.peek(ahead + 2).kind == "number"
        joins_next = after.kind in ("+", "-", "*", "/", "^", "T") and after.space < Space.WIDE and not is_sign
        is_dash = before.kind == "-" and self.peek(ahead - 2).kind == "number" and word.text.isupper()
        joins_last = before.kind in ("+", "-", "*", "/") and word.space < Space.WIDE and not is_dash
        return (joins_next or joins_last) and bool(_IDENTIFIER.fullmatch(word.text))

    def _expect(self, kind: str) -> None:
        if not self.take(kind):
            raise Unreadable

    def _arguments(self) -> tuple[Node, ...]:
        opener = self.peek().kind
        self.at += 1
        rows = self._nested(opener, lambda: grid(self._rows(_CLOSERS[opener])))
        return rows.args[0].args if len(rows.args) == 1 else (rows,)

    def _brackets(self) -> Node:
        opener = self.peek().kind
        self.at += 1
        rows = self._rows(_CLOSERS[opener])
        is_list = opener == "[" and not self.peek(-1).tex and (not self.prose or rows[0][0].kind == "number")
        if len(rows) == len(rows[0]) == 1 and not is_list:
            return rows[0][0]
        if opener == "{":
            raise Unreadable
        return grid(rows, opener)

    def _rows(self, closer: str) -> list[list[Node]]:
        rows: list[list[Node]] = [[]]
        while not self.take(closer):
            if self.take(";", "row"):
                rows.append([])
            elif not self.take(",", "&"):
                is_matrix = self.peek().kind != "[" and self.peek(-1).kind not in (",", "[") and len(self._open) == 1
                if self.peek().space == Space.LINE and is_matrix:
                    rows.append([])
                if not self.prose and rows[-1] and self.peek(-1).kind != ",":
                    raise Unreadable
                rows[-1].append(self.sum())
        rows = [row for row in rows if row]
        if not rows:
            raise Unreadable
        return rows


def _together(factors: list[Node]) -> Node:
    return factors[0] if len(factors) == 1 else Node("product", tuple(factors))


def _is_symbolic(node: Node) -> bool:
    """Whether it is a formula of symbols alone, such as `S^-1`, `w'` or `(a - b)`."""
    return (node.kind in ("power", "sum") or node.is_call("T") or node.is_call("inv")) and not node.numbers()


def _renamed(node: Node, suffix: str = "", prefix: str = "") -> Node:
    """A subscript on anything but a name, such as a matrix's size, says nothing of its value."""
    if node.is_call("T"):
        return call("T", _renamed(node.args[0], suffix, prefix))
    if node.kind == "power":
        return node._replace(args=(_renamed(node.args[0], suffix, prefix), node.args[1]))
    if node.kind != "name":
        return Node("unread", (node,)) if prefix else node
    star = "*" if "*" in node.text + suffix[:1] else ""
    return Node("name", text=prefix + node.text.removesuffix("*") + suffix.removeprefix("*") + star)


def _limit_nesting(depth: int) -> None:
    if depth > limits.NESTING:
        raise LimitError(f"a formula is nested more than {limits.NESTING} deep")


def parse_expression(source: str, functions: Container[str]) -> Node:
    """A whole expression of the quantity language."""
    text, at = Text(source), 0
    tokens: list[Token] = []
    labels = {match.start(): match for match in _QUOTED.finditer(source)}
    masked = Text(_QUOTED.sub(lambda match: "?" * len(match[0]), source).replace("\n", " "))
    for token in tokenize(masked, 0, len(source), tex=False, prose=False):
        if label := labels.get(token.start):
            token, at = token._replace(kind="label", text=re.sub(r"\\(.)", r"\1", label[1])), label.end()
        elif token.start < at:
            continue
        tokens.append(token)
    parser = Parser(text, tokens, functions, prose=False)
    node = parser.attempt(parser.sum)
    if node is None or parser.at < len(tokens):
        place = f"from character {parser.peek().start + 1}" if tokens else "because it is empty"
        raise InputError(f"cannot read the expression {source[:80]!r} {place}")
    return node
