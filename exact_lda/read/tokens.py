"""TeX and plain text, cut into the tokens of one grammar."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from exact_lda.exact.printed import Printed
from exact_lda.read.numerals import fraction_at, number_at
from exact_lda.read.text import Text, group_end


class Space(IntEnum):
    """What stands before a token."""

    NONE = 0
    THIN = 1
    """Enough to separate two cells of a vector."""
    WIDE = 2
    """Enough to end a product: a `\\quad`, or the edge of a formula."""
    LINE = 3


class Token(NamedTuple):
    kind: str
    """`number`, `name`, `word`, `label`, `sub`, `accent`, `relation`, `stop`, or the symbol itself."""
    text: str
    start: int
    end: int
    space: Space
    tex: bool
    number: Printed | None = None


_SPELLINGS = {
    "-": r"- − – －",
    "+": "+",
    "*": r"* \cdot \times \ast × · ⋅ ∙ ∗ @ %*%",
    "/": r"/ \div ÷",
    "(": "( （",
    ")": ") ）",
    "[": r"[ \lbrack ⟨ \langle",
    "]": r"] \rbrack ⟩ \rangle",
    "set": r"\{ \lbrace",
    "end-set": r"\} \rbrace",
    "|": r"| \vert \lvert \rvert",
    "||": r"|| \| ‖ \Vert \lVert \rVert",
    ",": ", ， 、",
    ";": "; ；",
    "&": "&",
    "row": r"\\ \cr \newline",
    "T": "' ′ ’ ᵀ ⊤",
    "±": r"± \pm \mp",
    "frac": r"\frac \dfrac \tfrac \cfrac",
    "binom": r"\binom \dbinom \tbinom",
    "sqrt": r"\sqrt √",
    "relation": r"= ＝ := ≈ ≃ ≅ ≐ ≡ ~= ∝ \approx \simeq \cong \doteq \equiv \coloneqq \triangleq \propto \thickapprox",
    "stop": r"""< > <= >= == != => -> ≤ ≥ ≠ : \le \leq \ge \geq \ne \neq \lt \gt \leqslant \geqslant \ll \gg \in \sim
        \implies \iff \to \Rightarrow \rightarrow \Longrightarrow \longrightarrow \Leftrightarrow \leftarrow \mapsto
        \therefore \mid \forall \checkmark \hline \midrule \toprule \bottomrule \xrightarrow \Longleftrightarrow""",
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ACCENTS = {"bar": "bar", "overline": "bar", "hat": "hat", "widehat": "hat", "tilde": "tilde", "widetilde": "tilde"}
_COMBINING = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
_DECORATION = (
    r"left\.|right\.|(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text|script)style|limits|nonumber|notag|boxed"
    r"|math(?:bf|it|cal|sf|bb|scr|tt|normal)|bm|pmb|boldsymbol|bold|symbf|vec|underline|underbrace|overbrace|bf|rm"
    r"|small|footnotesize|large|Large|allowbreak|cancel|alert|hl|num|structure|emph|fbox|ensuremath|red|blue)(?![A-Za-z])"
    r"|(?:(?:text)?color|label|tag|[hv]?phantom|vspace|cline)\*?\s*\{[^{}]*\}|[!,:]"
)
_TEX = re.compile(
    rf"(?P<skip>\s+|\\(?:{_DECORATION}))|(?P<thin>~|\\[ ;\n])|(?P<wide>\\q?quad|\\hspace\*?\{{[^{{}}]*\}})"
    r"|(?P<text>\\(?:text(?:bf|it|rm|sf|tt|normal)?|mbox|mathrm|operatorname\*?)\s*(?=\{))"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[A-Za-z*]+)\}"
    r"|(?P<row>\\\\(?:\\\\)?(?:\[[0-9.\-]+[a-z]{2}\])?)|(?P<command>\\[A-Za-z]+)"
    r"|(?P<word>(?:det|adj|inv|cov|tr)(?=\s*(?:\(|\\left))|[^\W\d_]{4,})|(?P<script>\\?_|\^)|(?P<other>:=|\\?.)",
    re.S,
)
_PLAIN = re.compile(
    r"(?P<line>\s*\n\s*)|(?P<wide>\s{3,}(?=[^\W\d]))|(?P<thin>\s+)|(?P<script>_(?=\{)|\^)|(?P<command>\\[A-Za-z]+)"
    r"|(?P<word>[A-Za-zÀ-ÖØ-öø-ɏͰ-Ͽ][A-Za-zÀ-ÖØ-öø-ɏ0-9\u0300-\u0305]*(?:_[A-Za-z0-9]+|\.(?!T\b)[a-z_]{2,}(?=[.(])|\.[A-Z][a-z]+)*"
    r"|[^\W\d_⁰-₟²³¹ᵀ]+)|(?P<other>%\*%|[:<>=!~]=|[-=]>|\|\||\.T\b|.)",
    re.S,
)
_GREEK = "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega"
_SYMBOLIC = re.compile(
    rf"(?:[A-Za-z]|{_GREEK.replace(' ', '|')}|Sigma|Delta|Lambda|S[wWbBtTp]|[mnxyzS][A-D]|mu[A-D])(?:[0-9]*|_\w+)"
)
_SIGNED_CLASS = re.compile(r"[-+](?=\s*[=)]| [-+] |\s*$)", re.M)
_ANGLED = re.compile(r"<\s*-?[0-9.]+(?:\s*,\s*-?[0-9.]+)+\s*>")
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
_SUBSCRIPT = re.compile(r"[₀-₉ₐ-ₜᵢ-ᵪ]+")
_MARKS = re.compile(r"(?P<star>\*|ast|star)?(?P<turn>T|t|top|intercal|prime|'|⊤)?|(?P<index>\(\w+\))")


def tokenize(text: Text, start: int, end: int, tex: bool, mark: str = ".", space: Space = Space.WIDE) -> list[Token]:
    return _Lexer(text, tex, mark, space).run(start, end)


@cache
def spelled(letters: str) -> str:
    """`μ` as `mu`, and `varepsilon` as `epsilon`."""

    def name(match: re.Match[str]) -> str:
        words = unicodedata.name(match[0], "?").split()
        letter = words[-1].lower().replace("lamda", "lambda")
        return letter.title() if "CAPITAL" in words else letter

    return re.sub("[Ͱ-Ͽ]", name, unicodedata.normalize("NFKC", letters)).replace("varepsilon", "epsilon")


def bare(tex: str) -> str:
    """The letters of a subscript or a piece of `\\text`, without their fonts and braces."""
    fonts = r"\\(?:math\w\w\w?|text\w{0,2}|rm|bf|bm|boldsymbol|operatorname)(?![a-z])|\\[,;! ]|[\\{}\s]"
    return spelled(re.sub(fonts, "", tex))


class _Lexer:
    def __init__(self, text: Text, tex: bool, mark: str, space: Space):
        self.text, self.chars, self.tex, self.mark, self.space = text, text.chars, tex, mark, space
        self.tokens: list[Token] = []
        self.angle = 0
        """Where the `>` of a point such as `<4, 1>` ends."""
        self.lists: list[bool] = []
        """For each open bracket, whether a comma between digits separates cells in it."""

    def run(self, at: int, end: int) -> list[Token]:
        self.limit = end
        while at < end:
            at = self._number(at) or self._token(at)
        return self.tokens

    def _add(self, kind: str, text: str, start: int, end: int, number: Printed | None = None) -> int:
        self.tokens.append(Token(kind, text, start, end, self.space, self.tex, number))
        self.space = Space.NONE
        return end

    def _number(self, at: int) -> int | None:
        first = self.chars[at]
        if first == "\\":
            found = fraction_at(self.text, at)
        else:
            found = number_at(self.text, at, self.mark, self.lists[-1:] == [True]) if first in "0123456789." else None
        return self._add("number", found[0].text, at, found[1], found[0]) if found else None

    def _token(self, at: int) -> int:
        match = (_TEX if self.tex else _PLAIN).match(self.chars, at, self.limit)
        assert match
        group, end = match.lastgroup, match.end()
        match group:
            case "skip":
                digits_meet = self.chars[at - 1 : at].isdigit() and self.chars[end : end + 1].isdigit()
                self.space = max(self.space, Space.THIN if digits_meet else Space.NONE)
            case "thin" | "wide" | "line":
                self.space = max(self.space, Space[group.upper()])
            case "text":
                return self._text(at, end)
            case "environment":
                return self._environment(match)
            case "row":
                self._add("row", "", at, end)
            case "script":
                return self._script(match[0][-1], at, end)
            case "word":
                return self._word(match[0], at, end)
            case "command" if match[0][1:] in _ACCENTS:
                self._add("accent", _ACCENTS[match[0][1:]], at, end)
            case "command" if match[0] not in _KINDS:
                self._add("name", spelled(match[0][1:]), at, end)
            case _:
                return self._symbol(match[0], at, end)
        return end

    def _word(self, word: str, start: int, end: int) -> int:
        if not self.tex and re.fullmatch("m|mu|μ|S|n|N", word) and _SIGNED_CLASS.match(self.chars, end):
            return self._add("name", f"{spelled(word)}_{self.chars[end]}", start, end + 1)
        letters = unicodedata.normalize("NFD", word)
        if letters[1:2] in _COMBINING and _SYMBOLIC.fullmatch(spelled(letters[0] + letters[2:])):
            self._add("accent", _COMBINING[letters[1]], start, start)
            word = letters[0] + letters[2:]
        word = spelled(word)
        return self._add("name" if _SYMBOLIC.fullmatch(word) else "word", word, start, end)

    def _text(self, start: int, brace: int) -> int:
        """`\\text{W}` is a symbol, `\\textbf{0.5}` a number, and anything else is words."""
        end = min(group_end(self.chars, brace), self.limit)
        content = self.chars[brace + 1 : end - 1]
        if re.fullmatch(r"[A-Za-z]|[-−]?[0-9][0-9.{,}\\%]*|\\[a-zA-Z]+(?:_\w)?|[A-Za-z]_\w", content):
            return brace
        for piece in re.finditer(r"[0-9]+\.[0-9]+|(?:(?![0-9]+\.[0-9]).)+", content, re.S):
            at = brace + 1 + piece.start()
            if not (re.match(r"[0-9]+\.[0-9]", piece[0]) and self._number(at)) and piece[0].strip():
                words = " ".join(piece[0].split())
                self._add(words if words in ",;" else "word", words, at if piece.start() else start, end)
        return end

    def _environment(self, match: re.Match[str]) -> int:
        name, end = match["environment"].rstrip("*"), match.end()
        if match["edge"] == "begin":
            self.lists.append(False)
            takes_columns = re.search("array|tabular|alignat|alignedat", name, re.I)
            if takes_columns and (brace := re.compile(r"\s*(?:\[\w\])?\s*\{").match(self.chars, end)):
                end = group_end(self.chars, brace.end() - 1)
            if options := re.compile(r"\[(?:[rlc]|[a-z][a-z-]{2,}[^\]]*)\]").match(self.chars, end):
                end = options.end()
        elif self.lists:
            self.lists.pop()
        if re.search("matrix|array", name, re.I):
            self._add(match["edge"], name, match.start(), end)
        else:
            self.space = max(self.space, Space.WIDE)
        return end

    def _script(self, mark: str, start: int, at: int) -> int:
        one = r"\s*(?:(?:\\(?:math\w\w\w?|text\w{0,2})\s*)?(?P<brace>\{)|\\[A-Za-z]+|\S)"
        match = re.compile(one if self.tex else r"(?P<brace>\{)|[A-Za-z]\w*|\([Tt]\)|\S").match(self.chars, at)
        if not match or match.end() > self.limit:
            return self._add("stop", mark, start, at)
        end = min(group_end(self.chars, match.start("brace")), self.limit) if match["brace"] else match.end()
        content = bare(self.chars[at:end]) if end - at < 200 else "?"
        if mark == "_":
            return self._add("sub", content, start, end)
        if content and (marks := _MARKS.fullmatch(content.replace("(T)", "T"))):
            for kind, group in (("star", "star"), ("T", "turn"), ("sub", "index")):
                if marks[group]:
                    self._add(kind, marks[group].strip("()"), start, end)
            return end
        self._add("^", "^", start, at)
        if self.tex and content.isdigit() and not match["brace"]:
            return self._add("number", content, end - 1, end, _whole(content))
        return at

    def _symbol(self, symbol: str, start: int, end: int) -> int:
        if small := _SUBSCRIPT.match(self.chars, start):
            return self._add("sub", spelled(small[0]), start, small.end())
        if small := _SUPERSCRIPT.match(self.chars, start):
            self._add("^", "^", start, start)
            return self._add("number", small[0], start, small.end(), _whole(spelled(small[0])))
        if symbol in ("{", "}"):
            kind = symbol if self.tex else "set" if symbol == "{" else "end-set"
        elif symbol == "<" and (angled := _ANGLED.match(self.chars, start)):
            kind, self.angle = "(", angled.end()
        elif symbol == ">" and end == self.angle:
            kind = ")"
        elif symbol == "." and not self.tex and re.compile(r"(?<=\b[wv])\.(?=[mxμ])").match(self.chars, start):
            kind = "*"
        elif symbol == ".T":
            kind = "T"
        else:
            kind = _KINDS.get(symbol) or ("name" if symbol.isalpha() else "stop")
        if kind == "T" and not self.tex and re.compile(r"(?:s|t|re|ll|ve)\b").match(self.chars, end):
            kind = "stop"
        if kind in ("(", "[", "set"):
            inside = re.compile(r"[^()\[\]]{0,200}").match(self.chars, end)
            self.lists.append(
                self.mark == "." or not re.search(r";|,\s|[0-9,]\s+-?[0-9]|\b0,", inside[0] if inside else "")
            )
        elif kind in (")", "]", "end-set") and self.lists:
            self.lists.pop()
        return self._add(kind, spelled(symbol) if kind == "name" else symbol, start, end)


def _whole(digits: str) -> Printed:
    found = number_at(Text(digits.lstrip("−")), 0, ".", False)
    assert found
    return found[0].signed(digits, digits[0] == "−", 0)
