"""What the checker says about one printed number."""

from __future__ import annotations

import typing
from dataclasses import dataclass

from exact_lda.exact.printed import Printed
from exact_lda.exact.real import Scalar

Verdict = typing.Literal[
    "exact", "rounded", "float", "inherited", "carried", "truncated", "wrong", "data", "unchecked", "ignored"
]
BoundBy = typing.Literal["pin", "symbol", "table", "arithmetic", "value"]
VERDICTS: tuple[Verdict, ...] = typing.get_args(Verdict)
PASSING: tuple[Verdict, ...] = ("exact", "rounded", "float")
FAILING: tuple[Verdict, ...] = ("inherited", "carried", "truncated", "wrong")


@dataclass(frozen=True, eq=False)
class Judgement:
    number: Printed
    verdict: Verdict
    true: Scalar | None = None
    quantity: str = ""
    """In the quantity language. Empty for a number that only its own equation vouches for."""
    bound_by: BoundBy | None = None
    cause: str = ""
    source: Judgement | None = None
    """The first error, of which this one is a consequence."""
    certain: bool = True
    """Whether no other quantity or other number of its equation would explain the document as well."""
    whole: str = ""
    """The quantity of the vector or matrix that it is an entry of."""

    @property
    def fails(self) -> bool:
        return self.verdict in FAILING
