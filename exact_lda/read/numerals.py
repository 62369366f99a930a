r"""How numbers are spelled: `3.6`, `0{,}4375`, `3,490,125`, `2.09e+01`, `2\times10^{-3}`, `86.5\%`, `\frac{3}{7}`."""

import re
import unicodedata
from functools import cache

from exact_lda import limits
from exact_lda.errors import LimitError
from exact_lda.exact.digits import read_decimal
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import ZERO
from exact_lda.read.text import Text

_TAIL = (
    r"(?P<ellipsis>…|\.\.\.|\\l?dots(?![a-z])|\\cdots)?"
    r"(?:[eE](?P<e>[-+−]?[0-9]+)(?![0-9A-Za-z])"
    r"|\s?(?:\\times|\\cdot|[×·*x])\s?10\^(?:[{(]\s*(?P<ten>[-+−]?[0-9]+)\s*[})]|(?P<bare>[-−]?[0-9]++)(?!\.[0-9])))?"
    r"(?P<percent>(?:\\,|[ \xa0])?\\?%(?![*o]%))?"
)
_POINT = r"[0-9]+\.[0-9]+|(?<![0-9A-Za-z.)\]])\.[0-9]+|[0-9]+(?:\.(?=[\s\]),e]))?"
_COMMA = r",|\{,\}|\\,"
_GROUPED = r"[1-9][0-9]{0,2}(?:(?:%s)[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
_PATTERNS = {
    # (the decimal mark, whether a comma may separate cells here)
    (".", False): _GROUPED % _COMMA + r"|[0-9]+\{,\}[0-9]+|" + _POINT,
    (".", True): _GROUPED % r"\{,\}|\\," + r"|[0-9]+\{,\}[0-9]+|" + _POINT,
    (",", False): r"[0-9]+(?:\{,\}|,)[0-9]+|" + _POINT,
    (",", True): r"[0-9]+\{,\}[0-9]+|" + _POINT,
}
_WHOLE = rf"[0-9]{{1,{limits.NUMBER_DIGITS}}}"
_FRACTION = re.compile(
    rf"\\[dtc]?frac\s*(?:\{{\s*(-?\s*{_WHOLE})\s*\}}|([0-9]))\s*(?:\{{\s*((?!0+\b){_WHOLE})\s*\}}|([1-9]))"
)
VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"


def decimal_mark(chars: str) -> str:
    """A comma, if the document writes its decimals that way more often than with a point."""
    outside = re.sub(r"[(\[](?:[-−]?[0-9]+(?:\.[0-9]+)?,)+[-−]?[0-9.]+[)\]]|_\{[0-9,]+\}", "", chars)
    commas = re.findall(r"(?<![0-9,.])(?:0(?:\{,\}|,)[0-9]+|[0-9]+(?:\{,\}|,)(?![0-9]{3}\b)[0-9]+)(?!,?[0-9])", outside)
    return "," if len(commas) > max(1, len(re.findall(r"[0-9]\.[0-9]", chars))) else "."


@cache
def _number_pattern(mark: str, in_list: bool) -> re.Pattern[str]:
    return re.compile(f"(?P<digits>{_PATTERNS[mark, in_list]}){_TAIL}")


def number_at(text: Text, at: int, mark: str, in_list: bool) -> tuple[Printed, int] | None:
    """The unsigned number that starts at `at`, and where it ends."""
    match = _number_pattern(mark, in_list).match(text.chars, at)
    if not match:
        return None
    digits, end = match["digits"], match.end()
    if digits.endswith(".") and end == match.end("digits") and not in_list:
        digits, end = digits[:-1], end - 1  # The full stop of a sentence.
    if "," in digits:
        is_grouped = mark == "." and re.fullmatch(_GROUPED % _COMMA, digits)
        digits = re.sub(_COMMA, "" if is_grouped else ".", digits)
    try:
        value, places = read_decimal(f"{digits}e{match['e'] or match['ten'] or match['bare'] or 0}")
    except LimitError as error:
        return Printed(text.chars[at:end], ZERO, 0, text.start(at), text.end(end), refusal=str(error)), end
    if match["percent"]:
        value, places = value / 100, places + 2
    ellipsis = bool(match["ellipsis"])
    return Printed(text.chars[at:end], value, places, text.start(at), text.end(end), ellipsis, mark), end


def fraction_at(text: Text, at: int) -> tuple[Printed, int] | None:
    """A `\\frac` of two whole numbers, or a character such as `½`. Either is one printed number."""
    if text.chars[at] in VULGAR_FRACTIONS:
        parts, end = unicodedata.normalize("NFKC", text.chars[at]).split("⁄"), at + 1
    elif match := _FRACTION.match(text.chars, at):
        parts, end = ["".join(digits.split()) for digits in match.groups() if digits], match.end()
    else:
        return None
    top, bottom = (read_decimal(digits)[0] for digits in parts)
    return Printed(text.chars[at:end], top / bottom, None, text.start(at), text.end(end)), end


def with_ascii_digits(text: Text) -> Text:
    """The digits and decimal points of other scripts, such as `３．５`, as `3.5`."""
    if text.chars.isascii():
        return text
    chars = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text.chars)
    return Text(re.sub(r"[．٫](?<=[0-9].)(?=[0-9])", ".", chars), text.runs)
