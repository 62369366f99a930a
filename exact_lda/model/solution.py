"""The results that `solve` shows, with their proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from exact_lda.errors import ExactLDAError, Undefined
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import sign
from exact_lda.model.conventions import reference
from exact_lda.model.model import Model
from exact_lda.model.operations import Value
from exact_lda.model.proofs import Proof, prove


class Result(NamedTuple):
    name: str
    value: Value
    is_matrix: bool
    """Even if it has one column."""


@dataclass(frozen=True)
class Solution:
    model: Model
    results: list[Result]
    proofs: list[Proof]
    asked: bool
    """Whether the results are expressions that the user chose."""

    @staticmethod
    def of(
        model: Model, expressions: Sequence[str] | None, progress: Callable[[str], None], matrices: bool = True
    ) -> Solution:
        """Without `matrices`, the standard results leave out the d×d ones, which are then not computed."""
        results = list(_evaluated(model, expressions) if expressions else _standard(model, matrices))
        progress("proving")
        return Solution(model, results, prove(model), bool(expressions))

    def dependent_columns(self) -> list[tuple[str, Matrix]]:
        """Each column that earlier ones determine inside the classes, with the null vector that says how."""
        last = [max(j for j, entry in enumerate(null) if sign(entry)) for null in self.model.null_vectors]
        return [(self.model.sample.features[j], null) for j, null in zip(last, self.model.null_vectors, strict=True)]


def _standard(model: Model, matrices: bool) -> Iterator[Result]:
    labels = list(enumerate(map(reference, model.classes)))
    getters: list[tuple[str, Callable[[], Value]]] = [
        *((f"mean({label})", partial(lambda c: model.means[c], c)) for c, label in labels),
        *((f"S({label})", partial(model.scatter, c)) for c, label in labels),
        *((name, partial(getattr, model, name)) for name in ("S_W", "S_between", "g", "u", "v", "J")),
        *((name, partial(getattr, model, name)) for name in ("eigenvalues", "directions", "shares")),
    ]
    for name, get in getters:
        is_matrix = name.startswith("S")
        with suppress(Undefined):
            if (matrices or not is_matrix) and (value := get()) != ():
                yield Result(name, value, is_matrix)


def _evaluated(model: Model, expressions: Sequence[str]) -> Iterator[Result]:
    from exact_lda.model.evaluator import Evaluator, is_matrix

    evaluator = Evaluator(model)
    for expression in expressions:
        try:
            yield Result(expression, evaluator.value(expression), is_matrix(expression))
        except ExactLDAError as error:
            shown = expression if len(expression) <= 60 else f"{expression[:57]}..."
            raise type(error)(f"--show {shown}: {error}") from None
