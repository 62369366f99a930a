"""Plain characters, made safe for LaTeX and for Markdown."""

import re
import unicodedata

_TEX = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: "{" + char + "}" for char in "[]*"},  # After the `\\` that ends a row, these would be read as options.
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r'\texttt{"}',
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\`{}",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}",
    "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "…": r"\dots{}", "–": "--", "—": "---", "‘": "{`}", "’": "'",
    "“": "{``}", "”": "''", "°": r"$^\circ$", "²": "$^2$", "³": "$^3$", "µ": r"$\mu$", "×": r"$\times$", "−": "$-$",
}  # fmt: skip
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d", "\u0327": "c",
}  # fmt: skip
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
CODE_POINT = r"\allowbreak{[}U+"
"""How a character begins that pdflatex has no glyph for."""


def for_tex(text: str) -> str:
    """In ASCII, and with only the fonts that every TeX has."""
    return re.sub(r"-(?=-)|[^A-Za-z0-9 -]", _tex_character, unicodedata.normalize("NFC", text))


def _tex_character(match: re.Match[str]) -> str:
    if (char := match[0]) == "-":
        return "-{}"  # Two hyphens would join into a dash.
    if char in _TEX or char.isascii():
        return _TEX.get(char, char)
    if char in _GREEK:
        _, case, _, name = unicodedata.name(char).replace("LAMDA", "LAMBDA").split()
        return f"$\\{name.title() if case == 'CAPITAL' else name.lower()}$"
    parts = re.fullmatch("([A-Za-z])(.)", unicodedata.normalize("NFD", char))
    if parts and parts[2] in _ACCENTS:
        return f"\\{_ACCENTS[parts[2]]}{{{parts[1]}}}"
    return f"{CODE_POINT}{ord(char):04X}{{]}}"


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|$&~{}]", r"\\\g<0>", text)
