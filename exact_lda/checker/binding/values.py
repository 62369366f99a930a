"""Binding a printed value: by what it is called, or because enough of its digits agree with something."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import log10
from typing import NamedTuple

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import BoundBy
from exact_lda.checker.knowledge.catalogue import Catalogue
from exact_lda.checker.knowledge.directions import in_eigenspace, is_spare, rescaled
from exact_lda.checker.knowledge.known import Known, attempt, stacked
from exact_lda.checker.knowledge.likeness import Match, best, close_to, likeness, resembled
from exact_lda.checker.knowledge.roles import Roles
from exact_lda.checker.knowledge.setting import CHOICES, Setting
from exact_lda.data.notation import Meaning
from exact_lda.read.literal import Literal

_FIELD_OF_ROLE = {"class_matrix": "class_matrix", "within": "within", "inverse": "within", "between": "between"}


class Anchor(NamedTuple):
    """What a statement may be about."""

    known: Known
    firm: bool = False
    """Whether the statement is wrong if its value is anything else."""
    bound_by: BoundBy = "symbol"
    least: float = 1.0
    """The agreeing digits that it takes to believe an anchor which is not firm."""
    confirms: bool = True
    """Whether a substitution that equals it is thereby shown to be right."""
    certain: bool = True
    """False if it is only the nearest of several things that the statement's name may mean."""


def anchors_for(meanings: Sequence[Meaning], literal: Literal, memory: Memory, by_words: bool) -> list[Anchor]:
    found = []
    for meaning in meanings:
        knowns = memory.roles.candidates(meaning)
        least = 1.0 if (meaning.role in ("size", "count") or literal.is_vector) and not by_words else 2.0
        knowns = plausible(knowns, literal) if meaning.role == "direction" else knowns
        # The further down the list of candidates, the more often chance agrees.
        arranged = enumerate(_arranged(meaning, knowns, literal, memory))
        found += [Anchor(known, meaning.firm, least=least + log10(max(1, at / 12))) for at, known in arranged]
        if meaning.role in ("eigenvalue", "direction", "share"):
            found += [Anchor(known, least=3.0) for known in memory.roles.candidates(Meaning("principal"))]
        if meaning.role == "criterion":
            found += [Anchor(known, least=3.0) for known in memory.roles.candidates(Meaning("rival_criterion"))]
        if meaning.role == "eigenvalue":
            found += [Anchor(known, least=2.0) for known in memory.roles.main.total_eigenvalues]
        if meaning.role == "direction" and memory.origin == "output" and literal.shape != (1, 1):
            found += [Anchor(known, least=3.0) for known in memory.roles.candidates(Meaning("coef"))]
        if meaning.role == "direction" and literal.shape == (1, 1):
            found += [Anchor(known, least=2.0) for known in memory.roles.main.ratios]
        if literal.shape == (1, 1) and meaning.role != "score":
            arrays = [known for known in knowns[:8] if 1 < len(known.floats) <= 16]
            entries = enumerate(entry for array in arrays for entry in array.entries())
            found += [Anchor(entry, least=2 + by_words + log10(max(1, at / 6))) for at, entry in entries]
    return found


def plausible(directions: Sequence[Known], literal: Literal) -> list[Known]:
    """A direction has many rare scales, and half of a short vector agrees with one of them too easily."""

    def is_believed(known: Known) -> bool:
        fit = likeness(literal.numbers, known.floats) if len(known.floats) == len(literal.numbers) else None
        return not fit or not fit.inexact or fit.evidence >= 3.2

    return [known for known in directions if "whiten(" not in known.quantity or is_believed(known)]


def _arranged(meaning: Meaning, knowns: list[Known], literal: Literal, memory: Memory) -> Iterator[Known]:
    """The candidates, and those that depend on how the value is printed."""
    yield from knowns
    count = len(literal.numbers)
    if meaning.role == "direction":
        yield from direction_scales(literal, memory, freely=False)
    elif meaning.role in ("eigenvalue", "share") and literal.is_vector:
        for catalogue in memory.roles.catalogues:
            values = catalogue.eigenvalues if meaning.role == "eigenvalue" else catalogue.shares
            order = sorted(range(count), key=lambda at: -literal.numbers[at].value)
            if count <= len(values):
                yield stacked(values[:count])
                yield stacked([values[order.index(at)] for at in range(count)])
    elif (
        literal.is_vector
        and knowns[count - 1 :]
        and all(known.is_scalar for known in knowns[:count])
        and meaning.role != "criterion"
    ):
        yield stacked(knowns[:count])


def direction_scales(literal: Literal, memory: Memory, freely: bool) -> Iterator[Known]:
    for catalogue in memory.roles.catalogues:
        for axis in (*catalogue.axes, *catalogue.spare_axis):
            yield from attempt(partial(list, rescaled(axis, literal, freely))) or ()
        yield from in_eigenspace(catalogue, literal)


def is_direction(known: Known, memory: Memory) -> bool:
    """Whether it is parallel to one of the discriminant directions."""
    axes = (axis for catalogue in memory.roles.catalogues for axis in catalogue.axes)
    return known.is_vector and any(len(axis.floats) == len(known.floats) and _parallel(axis, known) for axis in axes)


def by_value(literal: Literal, memory: Memory, in_math: bool, at_home: bool) -> Match | None:
    """With no name to go by, a lone number needs four digits to be a quantity, and fewer only to be a repeat."""
    if len(literal.numbers) > 1:
        return _array_by_value(literal, memory, at_home)
    number = literal.numbers[0]
    if repeat := _repeat(literal, memory, in_math, at_home):
        return repeat
    if number.digits < 4 or (number.is_whole and not in_math and 1900 < number.value < 2100):
        return None
    rerun = memory.has_errors and at_home
    pool = memory.roles.scalars if rerun else resembled(number, memory.roles.scalars)
    match = best(literal, pool, rerun or (at_home and bool(close_to([number], [known.floats for known in pool]))))
    if match and match.likeness.inexact:
        return match if match.likeness.evidence >= 4.2 and at_home and number.places else None
    return match


def _array_by_value(literal: Literal, memory: Memory, at_home: bool) -> Match | None:
    pools = [memory.arrays, memory.roles.new_points, memory.roles.arrays]
    matches = [match for pool in pools if (match := best(literal, pool, pool is memory.arrays or memory.has_errors))]
    found = min(matches, key=lambda match: match.likeness.misses - match.likeness.evidence, default=None)
    if not found or 2 * found.likeness.misses > len(literal.numbers):
        return None
    is_old_point = found.known.quantity.startswith("x(") and memory.roles.source.model.n > 30
    is_short = found.known not in memory.arrays and all(number.digits <= 2 for number in literal.numbers)
    if found.likeness.misses and literal.is_vector and (is_old_point or (is_short and found.likeness.inexact > 1)):
        return None  # A new point is often close to an old one, or to a mean.
    least = 6.0 if not at_home else 2.5 if found.likeness.inexact else 1.7
    return found if found.likeness.evidence >= least else None


def _repeat(literal: Literal, memory: Memory, in_math: bool, at_home: bool) -> Match | None:
    """An earlier number again: with the same digits, rounded further, or with a slip."""
    number = literal.numbers[0]
    if not number.places or number.digits + (number.places > 2) < (2 if in_math else 3) + (not at_home):
        return None
    recent = list(memory.scalars)[: 8 if number.digits < 3 else None]
    sizes = {abs(known.floats[0]) for known in recent}
    copies = [copy for copy in memory.copies_of(number) if number.digits > 2 or abs(copy.floats[0]) in sizes]
    if memory.has_errors and not memory.has_printed(number):
        copies = []  # With the other sign, it may be a new result.
    match = best(literal, copies[:1]) or best(literal, resembled(number, recent) if number.digits > 2 else ())
    if match and match.likeness.inexact and not copies and not match.known.is_of_data:
        return None  # It is only near some number of a self-contained sum.
    if match and match.likeness.misses:
        age = next(at for at, known in enumerate(recent) if known.floats == match.known.floats) if not copies else 0
        return match if at_home and match.likeness.evidence >= (1.2 if in_math else 2.2) + log10(max(age, 4)) else None
    return match if match and match.likeness.evidence >= 1.7 else None


def under_other_setting(
    literal: Literal, meanings: Sequence[Meaning], roles: Roles
) -> tuple[Match, Setting, str] | None:
    """The same kind of quantity, with every digit right, under a setting that differs in one field."""
    fields = [_FIELD_OF_ROLE[m.role] for m in meanings if m.role in _FIELD_OF_ROLE] or ["between", "within"]
    if not meanings:
        fields = ["class_matrix", *fields] if literal.height == literal.width > 1 else []
    for field in dict.fromkeys([*fields, *["standardised"] * bool(meanings)]):
        for choice in CHOICES[field]:
            setting = roles.settings[-1].changed(field, choice)
            match = best(literal, _affected(roles.source.under(setting), literal, field), rerun=False)
            if match and not match.likeness.inexact and match.likeness.evidence >= 3:
                return None if setting in roles.settings else (match, setting, field)
    return None


def _affected(catalogue: Catalogue, literal: Literal, field: str) -> list[Known]:
    if literal.is_vector:
        axes = [*catalogue.axes, *(-axis for axis in catalogue.axes)]
        return [*catalogue.means, *catalogue.weights, *axes] if field == "standardised" else [*catalogue.weights, *axes]
    if literal.width == 1:
        return catalogue.eigenvalues if field == "between" else [*catalogue.criterion, *catalogue.eigenvalues]
    matrices = {"class_matrix": catalogue.class_matrices, "within": [*catalogue.within, *catalogue.inverse]}
    return (
        [*matrices["class_matrix"], *matrices["within"], *catalogue.between]
        if field == "standardised"
        else matrices.get(field) or catalogue.between
    )


def direction_columns(literal: Literal, memory: Memory, firm: bool) -> list[tuple[Literal, Known]]:
    """A matrix of directions, as columns or as rows, each with its own sign. Spare eigenvectors are left out."""
    roles, d = memory.roles, memory.roles.source.model.d
    layouts = [lines for lines in (literal.columns(), literal.rows()) if len(lines[0]) == d and 1 < len(lines) <= d]
    scored = []
    for lines in layouts:
        vectors = [Literal(line, d, 1, False, literal.is_bracketed) for line in lines]
        matches = [(vector, best(vector, [*memory.arrays, *roles.all_scaled])) for vector in vectors]
        good = [(vector, match) for vector, match in matches if match and match.likeness.evidence >= d]
        pairs = [
            (vector, match.known)
            for vector, match in good
            if is_direction(match.known, memory) or match.known in roles.all_scaled
        ]
        missing = [k for k, axis in enumerate(roles.main.axes) if not any(_parallel(axis, known) for _, known in pairs)]
        others = [vector for vector in vectors if all(vector is not found for found, _ in pairs)]
        if firm or pairs:
            others = (
                others
                if len(others) <= len(missing) or not pairs
                else [v for v in others if not is_spare(roles.main, v)]
            )
            pairs += [
                (v, match.known) for v, k in zip(others, missing, strict=False) if (match := best(v, roles.scaled(k)))
            ]
        scored.append((sum(match.likeness.evidence for _, match in good), pairs))
    return max(scored, key=lambda pair: pair[0])[1] if scored else []


def _parallel(axis: Known, other: Known) -> bool:
    cosine = sum(a * b for a, b in zip(axis.floats, other.floats, strict=True))
    return cosine * cosine > (1 - 1e-12) * sum(b * b for b in other.floats) > 0
