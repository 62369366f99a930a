"""TeX and plain text, cut into the tokens of one grammar."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from exact_lda.exact.printed import Printed
from exact_lda.read.numerals import VULGAR_FRACTIONS, fraction_at, number_at
from exact_lda.read.text import Text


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
    """`number`, `name`, `word`, `label`, `sub`, `under`, `accent`, `relation`, `stop`, or the symbol itself."""
    text: str
    start: int
    end: int
    space: Space
    tex: bool
    number: Printed | None = None


_SPACES = {space.name.lower(): space for space in Space}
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
    r"|\\(?:stackrel|overset|underset)\{(?:[^{}.]|\{[^{}.]*\})*+\}\s*\{\s*(?P<marked>=|\\approx|\\propto)\s*\}"
    r"|(?P<text>\\(?:text(?:bf|it|rm|sf|tt|normal)?|mbox|mathrm|operatorname\*?)\s*(?=\{))"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[A-Za-z*]+)\}"
    r"|(?P<row>\\\\(?:\\\\)?(?:\[[0-9.\-]+[a-z]{2}\])?)|(?P<command>\\[A-Za-z]+)"
    r"|(?P<word>(?:det|adj|inv|cov|tr)(?=\s*(?:\(|\\left))|[^\W\d_]{4,})"
    r"|(?P<script>\\?_|\^)|(?P<other>:=|\\?[^0-9])",
    re.S,
)
_DIGITS = r"[0-9]++(?!\.[0-9])"
_PLAIN = re.compile(
    r"(?P<power>(?<=[A-Za-z0-9)\]])(?:\*\*| \*\* )(?=-?[0-9(]))"
    r"|(?P<line>\s*\n\s*)|(?P<wide>\s{3,}(?=[^\W\d]))|(?P<thin>\s+)|(?P<script>_(?=\{)|\^)|(?P<command>\\[A-Za-z]+)"
    rf"|(?P<word>[A-Za-zÀ-ÖØ-öø-ɏͰ-Ͽ](?:[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u0305]++|{_DIGITS})*+"
    rf"(?:_(?:[A-Za-z]++|{_DIGITS})++|\.(?!T\b)[a-z_]{{2,}}(?=[.(])|\.[A-Z][a-z]+)*+"
    rf"|[^\W\d_⁰-₟²³¹ᵀ{VULGAR_FRACTIONS}]+)|(?P<other>%\*%|[:<>=!~]=|[-=]>|\|\||\.T\b|.)",
    re.S,
)
_GREEK = "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega"
_SYMBOLIC = re.compile(
    rf"(?:[A-Za-z]|{_GREEK.replace(' ', '|')}|Sigma|Delta|Lambda|S[wWbBtTp]|[mnxyzS][A-D]|mu[A-D])(?:[0-9]*|_\w+)"
)
_NAMING = (
    r"(?i:\b(?:class|classe|clase|klasse|kelas|group|grupo|groupe|gruppe|population|step|part|figure|fig\.|table|page"
    r"|section|chapter|question|problem|exercise|example|eigenvalue|eigenvector|direction|axis|function|feature|point"
    r"|row|column|label)(?:e?s)?|[类類第])"
)
_MORE_WORDS = re.compile(r"[,.]? [a-z]{2,}+(?:[,.]? [A-Za-z]++){0,40}[,.]?(?= [a-z]{3,}+ [A-Za-z])")
_FACTOR = re.compile(r" (?:[(\[]|[-−]?[0-9])")
_SIGNED_CLASS = re.compile(r"[-+](?=\s*[=)]| [-+] |\s*$)", re.M)
_NOT_WORDS = re.compile(r"[A-Za-z]|[-−]?[0-9][0-9.{,}\\%]*|\\[a-zA-Z]+(?:_\w)?|[A-Za-z]_\w")
_DIGIT_IN_WORDS = re.compile(r"[0-9]+\.[0-9]+|(?<![A-Za-z0-9_^])(?<![_^]\{)(?:(?P<small>[0-9]{1,2}(?![0-9]))|[0-9]+)")
_ANGLED = re.compile(r"<\s*-?[0-9.]+(?:\s*,\s*-?[0-9.]+)+\s*>")
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
_SUBSCRIPT = re.compile(r"[₀-₉ₐ-ₜᵢ-ᵪ]+")
_TEX_SCRIPT = re.compile(r"\s*+(?:(?:\\(?:math\w\w\w?|text\w{0,2})\s*)?(?P<brace>\{)|\\[A-Za-z]+|[0-9]+\.[0-9]|\S)")
_PLAIN_SCRIPT = re.compile(r"(?P<brace>\{)|[A-Za-z]\w*|\([Tt]\)|\S")
_LONGEST_SCRIPT = 200
_MARKS = re.compile(r"(?P<star>\*|ast|star)?(?P<turn>T|t|top|intercal|prime|'|⊤)?|(?P<index>\(\w+\))")


def tokenize(text: Text, start: int, end: int, tex: bool, mark: str = ".", prose: bool = True) -> list[Token]:
    """In `prose`, the middle of a long run of words gives no tokens."""
    return _Lexer(text, end, tex, mark, prose).run(start)


def is_naming(words: str) -> bool:
    """Whether a small whole number after these words names something, as in `Class 1`."""
    return bool(re.search(rf"{_NAMING}\s*$", words[-30:]))


@lru_cache(maxsize=10_000)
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
    def __init__(self, text: Text, limit: int, tex: bool, mark: str, prose: bool):
        self.text, self.chars, self.limit = text, text.chars, limit
        self.tex, self.mark, self.prose = tex, mark, prose
        self.space = Space.WIDE if prose else Space.NONE
        self.tokens: list[Token] = []
        self.angle = 0
        """Where the `>` of a point such as `<4, 1>` ends."""
        self.lists: list[bool] = []
        """For each open bracket, whether a comma between digits separates cells in it."""

    def run(self, at: int) -> list[Token]:
        while at < self.limit:
            at = self._number(at) or self._token(at)
        return self.tokens

    def _group_end(self, brace: int) -> int | None:
        """Where the group that opens at `brace` ends, if it does so inside this formula."""
        end = self.text.groups.get(brace)
        return end if end and end <= self.limit else None

    def _add(self, kind: str, text: str, start: int, end: int, number: Printed | None = None) -> int:
        self.tokens.append(Token(kind, text, start, end, self.space, self.tex, number))
        self.space = Space.NONE
        return end

    def _number(self, at: int) -> int | None:
        first = self.chars[at]
        if first in "0123456789.":
            found = number_at(self.text, at, self.mark, self.lists[-1:] == [True])
        else:
            found = fraction_at(self.text, at) if first == "\\" or first in VULGAR_FRACTIONS else None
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
                self.space = max(self.space, _SPACES[group])
            case "text":
                return self._text(at, end)
            case "environment":
                return self._environment(match)
            case "marked":
                self._add("relation", match[group], at, end)
            case "row":
                self._add("row", "", at, end)
            case "power":
                self._add("^", "^", at, end)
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
        if not self.tex and word in ("m", "mu", "μ", "S", "n", "N") and _SIGNED_CLASS.match(self.chars, end):
            return self._add("name", f"{spelled(word)}_{self.chars[end]}", start, end + 1)
        if not self.tex and word in ("x", "X") and self._is_times(end):
            return self._add("*", word, start, end)
        letters = unicodedata.normalize("NFD", word)
        if letters[1:2] in _COMBINING and _SYMBOLIC.fullmatch(spelled(letters[0] + letters[2:])):
            self._add("accent", _COMBINING[letters[1]], start, start)
            word = letters[0] + letters[2:]
        word = spelled(word)
        if _SYMBOLIC.fullmatch(word) or (not self.tex and self.chars.startswith(("^", "⁻"), end)):
            return self._add("name", word, start, end)
        self._add("word", word, start, end)
        more = self.prose and not self.tex and _MORE_WORDS.match(self.chars, end, self.limit)
        return more.end() if more else end

    def _is_times(self, end: int) -> bool:
        """The `x` of `7 x 8.75`, and not that of `7 x - 1`."""
        follows_factor = bool(self.tokens) and self.tokens[-1].kind in ("number", ")", "]")
        return follows_factor and self.space == Space.THIN and bool(_FACTOR.match(self.chars, end, self.limit))

    def _text(self, start: int, brace: int) -> int:
        """`\\text{W}` is a symbol, `\\textbf{0.5}` a number, and anything else is words."""
        end = self._group_end(brace)
        if not end or _NOT_WORDS.fullmatch(self.chars, brace + 1, end - 1):
            return brace
        at = brace + 1
        for digit in _DIGIT_IN_WORDS.finditer(self.chars, at, end):
            before = self.chars[max(at, digit.start() - 30) : digit.start()]
            if digit.start() >= at and not (digit["small"] and is_naming(before)):
                self._words(at, digit.start(), start)
                at = start = self._number(digit.start()) or digit.end()
        self._words(at, end - 1, start)
        return end

    def _words(self, at: int, end: int, start: int) -> None:
        """The words from `at`, as a token that starts at `start` and takes in any brace that closes them."""
        if words := " ".join(self.chars[at:end].split()):
            kind = words if words in (",", ";") else "-" if words in ("-", "−") else "word"
            self._add(kind, words, start, end + self.chars.startswith("}", end))

    def _environment(self, match: re.Match[str]) -> int:
        name, end = match["environment"].rstrip("*"), match.end()
        if match["edge"] == "begin":
            self.lists.append(False)
            takes_columns = re.search("array|tabular|alignat|alignedat", name, re.I)
            if takes_columns and (spec := re.compile(r"\s*+(?:\[\w\])?\s*(?=\{(?![-0-9]+\.))").match(self.chars, end)):
                end = self._group_end(spec.end()) or end
            if options := re.compile(r"\[(?:[rlc]|[a-z][a-z-]{2}[^\[\]]*)\]").match(self.chars, end, self.limit):
                end = options.end()
        elif self.lists:
            self.lists.pop()
        if re.search("matrix|array", name, re.I):
            self._add(match["edge"], name, match.start(), end)
        else:
            self.space = max(self.space, Space.WIDE)
        return end

    def _script(self, mark: str, start: int, at: int) -> int:
        match = (_TEX_SCRIPT if self.tex else _PLAIN_SCRIPT).match(self.chars, at)
        if not match or match.end() > self.limit:
            return self._add("stop", mark, start, at)
        end = self._group_end(match.start("brace")) if match["brace"] else match.end()
        if not end or end - at > _LONGEST_SCRIPT or re.search(r"[0-9]\.[0-9]", self.chars[at:end]):
            return self._add("under" if mark == "_" else "^", mark, start, at)
        content = bare(self.chars[at:end])
        if mark == "_":
            return self._add("sub", content, start, end)
        if content and (marks := _MARKS.fullmatch(content.replace("(T)", "T"))):
            for kind, group in (("star", "star"), ("T", "turn"), ("sub", "index")):
                if marks[group]:
                    self._add(kind, marks[group].strip("()"), start, end)
            return end
        self._add("^", "^", start, at)
        if self.tex and re.fullmatch("[0-9]", content) and not match["brace"]:
            return self._exponent(content, end - 1, end)
        return at

    def _exponent(self, digits: str, start: int, end: int) -> int:
        """One that ends where an ordinary number would not: the 2 of `x^23` in TeX, or `⁻¹`."""
        found = number_at(self.text.instead(digits.lstrip("−"), start, end), 0, ".", False)
        assert found
        number = found[0].signed(self.chars[start:end], digits[0] == "−", found[0].start)
        return self._add("number", number.text, start, end, number)

    def _symbol(self, symbol: str, start: int, end: int) -> int:
        if small := _SUBSCRIPT.match(self.chars, start):
            return self._add("sub", spelled(small[0]), start, small.end())
        if small := _SUPERSCRIPT.match(self.chars, start):
            self._add("^", "^", start, start)
            return self._exponent(spelled(small[0]), *small.span())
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
