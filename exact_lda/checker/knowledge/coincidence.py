"""Telling an identity from a coincidence, such as a sum of squares that happens to equal a mean."""

from __future__ import annotations

import random
from dataclasses import replace

from exact_lda.checker.knowledge.known import are_same, attempt
from exact_lda.data.sample import Sample
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import Rational
from exact_lda.model.evaluator import Evaluator
from exact_lda.model.model import Model
from exact_lda.model.operations import numeric


def nudged(model: Model) -> Evaluator:
    """The same problem with each input moved a little, and always in the same way."""
    sample, draw = model.sample, random.Random(0).randrange

    def noise(like: Matrix) -> Matrix:
        return Matrix(like.height, like.width, [Rational(draw(1, 1000), 10**6) for _ in like.entries])

    def widened(scatter: Matrix) -> Matrix:
        return scatter + (extra := noise(scatter)) @ extra.T

    if sample.points:
        blocks = ((block + noise(block)).rows() for block in sample.points)
        moved = Sample.of_points(dict(zip(sample.classes, blocks, strict=True)))
    else:
        scatters = sample.scatters and [widened(scatter) for scatter in sample.scatters]
        within = matrix_sum(scatters) if scatters else sample.within and widened(sample.within)
        means = sample.means and tuple(mean + noise(mean) for mean in sample.means)
        moved = replace(sample, means=means, scatters=scatters, within=within)
    return Evaluator(replace(model, sample=moved))


def agree(evaluator: Evaluator, one: str, other: str) -> bool:
    return bool(one and attempt(lambda: are_same(numeric(evaluator.value(one)), numeric(evaluator.value(other)))))
