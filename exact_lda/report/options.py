"""What the author of a report may choose."""

from collections.abc import Sequence
from dataclasses import dataclass

FORMATS = ("tex", "md", "html")
SECTIONS = ("data", "means", "scatter", "rank", "criterion", "direction", "candidates", "scores", "figures", "proofs")


@dataclass(frozen=True)
class Options:
    title: str | None = None
    sections: Sequence[str] = SECTIONS
    exercise: bool = False
    """The data and the questions, without the answers."""
    fragment: bool = False
    """Without a title or a preamble, to go inside another document."""
    fractions: bool = False
    """66/5 in place of 13.2."""
    digits: int = 4
    """Decimal places of a rounded number."""
    directions: Sequence[str] = ()
    """More rows for the table of candidates, each written as `1, -2`."""
    points: Sequence[str] = ()
    """New points to classify, written in the same way."""
