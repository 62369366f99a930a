"""What the text of one cell means: a number, a label, or nothing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from exact_lda.data.wording import shortened
from exact_lda.errors import InputError
from exact_lda.exact.digits import read_number
from exact_lda.exact.real import Rational

_NO_LABEL = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
_NO_NUMBER = _NO_LABEL | {".", "-", "--", "–", "—", "none"}

_OTHER_MARK = {".": ",", ",": "."}
_SPACERS = " \u00a0\u2009\u202f'’"
_GROUPED = {
    mark: re.compile(rf"[-+−]?[1-9][0-9]{{0,2}}(?:[{other}{_SPACERS}][0-9]{{3}})+(?:[{mark}][0-9]+)?")
    for mark, other in _OTHER_MARK.items()
}
_AMBIGUOUS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL = r"[-+−]?(?:[0-9]+(?:\.[0-9]*|,[0-9]+)?|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?"
_NUMBER = re.compile(rf"{_DECIMAL}(?: */ *{_DECIMAL})?|{_GROUPED['.'].pattern}|{_GROUPED[','].pattern}")
_DECORATED = re.compile(r"[-+−–(<>~$€£¥ ]*\d[\d.,]*(?:[-%°)$€£]|\s?[a-zµμ]{1,2}|\s\D{1,5})?|[-+]?inf(?:inity)?", re.I)
_WHOLE = re.compile(r"([-+]?[0-9]+)(?:[.,](?!000$)0+)?")
_SCIENTIFIC = re.compile(r"-?[0-9]\.[0-9]{1,30}[eE]\+[0-9]{2}")


def is_number(text: str) -> bool:
    """With either decimal mark."""
    return _NUMBER.fullmatch(text) is not None


def resembles_number(text: str) -> bool:
    """As `12%`, `$4` and `1.5 cm` do. A column of those is refused, where one of words is set aside."""
    return is_number(text) or _DECORATED.fullmatch(text) is not None


def is_whole(text: str) -> bool:
    return _as_whole(text) is not None


def _as_whole(text: str) -> str | None:
    """`2` for `2`, `2.0` and NumPy's `2.000e+00`.

    `01` and `1,000` stay as they are, since neither need be `1`.
    """
    if _SCIENTIFIC.fullmatch(text) and (value := read_number(text)).q == 1:
        return str(value)
    whole = _WHOLE.fullmatch(text)
    return None if whole is None else "0" if whole[1] == "-0" else whole[1]


def lacks_number(text: str) -> bool:
    return text.lower() in _NO_NUMBER


def lacks_label(text: str) -> bool:
    return text.lower() in _NO_LABEL


def label_name(text: str) -> str:
    """One spelling for labels that are the same: `2.0` is `2`, and an accent is part of its letter."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    return _as_whole(name) or name


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read in only one way."""
    for text in cells:
        if ("." in text or "," in text) and is_number(text) and not _AMBIGUOUS.fullmatch(text):
            grouped = (mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(text))
            return next(grouped, "." if "." in text else ",")
    return None


@dataclass(frozen=True)
class Notation:
    """How a table writes its numbers."""

    mark: str = "."
    stated: bool = False
    """Whether the user gave the mark. Only then is `1,234` taken for a thousand and more."""

    def read(self, text: str) -> Rational:
        other = _OTHER_MARK[self.mark]
        if other in text and not self.stated and _AMBIGUOUS.fullmatch(text):
            raise InputError(f"{text!r} may be a decimal or thousands; say which mark is decimal with --decimal . or ,")
        if _GROUPED[self.mark].fullmatch(text):
            text = re.sub(f"[{other}{_SPACERS}]", "", text)
        elif not (is_number(text) or is_number(text.replace(self.mark, "."))):
            raise InputError(f"{shortened(text)!r} is not a number")
        elif other in text:
            raise InputError(f"{shortened(text)!r} does not use the decimal mark {self.mark!r}, which --decimal sets")
        return read_number(text.replace(self.mark, "."))
