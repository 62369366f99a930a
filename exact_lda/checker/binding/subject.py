"""Finding the quantity that a claim is about.

Its own formula counts first, then its name or label, then its operands, and its bare digits last.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from exact_lda.checker.binding.balance import balanced, may_equal, slipped
from exact_lda.checker.binding.claim import Claim, names_in
from exact_lda.checker.binding.operands import Binding, Link
from exact_lda.checker.binding.values import (
    Anchor,
    anchors_for,
    by_value,
    direction_scales,
    is_direction,
    plausible,
    under_other_setting,
)
from exact_lda.checker.binding.wording import is_given, is_modified, is_tuning
from exact_lda.checker.knowledge.catalogue import Catalogue
from exact_lda.checker.knowledge.directions import is_spare
from exact_lda.checker.knowledge.known import Known, as_float, floats
from exact_lda.checker.knowledge.likeness import Likeness, Match, best, fits, likeness
from exact_lda.data.notation import of_symbol
from exact_lda.read.literal import Literal, as_literal


class _Choice(NamedTuple):
    anchor: Anchor
    likeness: Likeness

    @property
    def is_right(self) -> bool:
        return not self.likeness.inexact and (self.anchor.firm or self.likeness.evidence >= self.anchor.least)


def formula_anchors(claim: Claim) -> list[Anchor]:
    """A formula is firm if it is the claim's own, and each of its symbols has a settled meaning."""
    return [
        Anchor(
            t.known, t.node in claim.own_formulas and all(map(claim.formulas.is_steady, names_in(t.node))), least=0.5
        )
        for t in claim.guides
    ]


def subject_without_value(claim: Claim) -> Anchor | None:
    """For a chain that stops at a substitution."""
    memory = claim.memory
    anchors = formula_anchors(claim)
    anchors += [Anchor(known) for name in claim.names for known in memory.symbols.get(name, ())]
    anchors += [Anchor(known, m.firm) for m in claim.meanings for known in memory.roles.candidates(m)[:6]]
    last = claim.link(claim.substitutions[-1], claim.guides[:3])
    found = [(binding, anchor) for anchor in anchors[:12] if (binding := balanced(last, anchor.known))]
    # `S_p = W / 6` may be a definition, and then there is no slip to find in it.
    is_definition = bool(names_in(claim.substitutions[-1])) and len(claim.worked) == 1
    if claim.at_home and (found := [pair for pair in found if not (is_definition and pair[0].misses)]):
        return max(found, key=lambda pair: pair[0].evidence)[1]
    first = (
        claim.link(claim.substitutions[0]).likeliest
        if len(claim.substitutions) > 1 or (is_definition and claim.names)
        else []
    )
    if not first or first[0].misses or not _is_grounded(first[0]):
        return None
    return _anchor_of(first[0], claim)._replace(confirms=len(claim.substitutions) > 1)


class Subject:
    """For a claim that ends on a value."""

    def __init__(self, claim: Claim, value: Literal):
        self._claim, self._value, self._memory, self._roles = claim, value, claim.memory, claim.memory.roles

    def find(self) -> Anchor | None:
        claim = self._claim
        if pin := self._memory.pin_of(self._value):
            return Anchor(next((a.known for a in self._stated if a.known.is_same(pin)), pin), True, "pin")
        stated, firm = self._likest(self._stated), self._likest([anchor for anchor in self._stated if anchor.firm])
        if stated and not stated.anchor.firm and self._memory.is_coincidence(self._value, stated.anchor.known):
            stated = firm
        if stated and stated.likeness.distance and self._is_small_trial:
            return None
        if stated and stated.is_right:
            return stated.anchor
        if claim.is_condition:
            return None
        is_inherited = stated and not stated.likeness.misses and self._memory.has_errors
        if not is_inherited and (other := self._under_other_setting(firm) or self._as_other_class(firm)):
            return other
        if stated and stated.likeness.evidence >= stated.anchor.least and not stated.likeness.misses:
            is_sure = bool(firm or claim.names or claim.worked) or len(self._stated) <= 8
            return (None if firm else self._by_right_operands()) or stated.anchor._replace(certain=is_sure)
        if firm and not self._own and firm.likeness.misses > 1 and (usual := self._as_usual()):
            return usual
        if firm and not self._is_input(firm.likeness):
            is_likelier = stated and stated.likeness.evidence > max(firm.likeness.evidence, stated.anchor.least, 2)
            chosen = stated if stated and is_likelier else firm
            is_plain = bool(self._own) or not (self._value.shape == (1, 1) or claim.has_role("direction"))
            return chosen.anchor._replace(certain=is_plain or chosen.likeness.evidence > 0)
        return self._unnamed(stated)

    def _unnamed(self, stated: _Choice | None) -> Anchor | None:
        claim, first = self._claim, self._claim.values[0]
        if not claim.worked and first is not self._value and first.shape == (1, 1) and first.numbers[0].places is None:
            fraction = best(first, self._roles.scalars if claim.at_home else (), rerun=False)
            if fraction and not fraction.likeness.inexact and fraction.known.floats[0] % 1:
                return Anchor(fraction.known, False, "value")
            if not (same := by_value(self._value, self._memory, True, claim.at_home)) or same.likeness.inexact:
                claim.links = [link for link in claim.links if as_literal(link) is not first]
                return Anchor(Known.given(first.value), False, "arithmetic") if self._is_sound() else None
        found = (
            None if is_modified(claim.statement) else by_value(self._value, self._memory, claim.in_math, claim.at_home)
        )
        is_new = claim.statement.origin == "code" or is_given(claim.statement, None)
        is_new |= any(name in ("x", "y", "X", "x_0") for name in claim.names)
        if found and found.likeness.distance and self._value.is_vector and is_new:
            return None  # A new point may well be close to an old one.
        is_sure = found and not found.likeness.inexact and found.likeness.evidence >= 4
        if found and is_sure and not claim.substitutions:
            return Anchor(found.known, False, "value")
        if anchor := self._confirmed(found, stated, slips=0) or self._by_right_operands() or self._as_usual():
            return anchor
        if anchor := self._confirmed(found, stated, slips=2) or self._by_right_operands(slips=True):
            return anchor
        is_one_of_many = not claim.names and len(self._stated) > 8
        least = 1.4 if is_one_of_many else 0.4
        if stated and stated.likeness.inexact and stated.likeness.evidence >= max(stated.anchor.least - 0.8, least):
            return stated.anchor._replace(certain=not is_one_of_many)
        return Anchor(found.known, False, "value") if found else self._by_likeliest_operands()

    # From its formulas, names and label

    @cached_property
    def _own(self) -> list[Anchor]:
        return [a for a in formula_anchors(self._claim) if a.firm and fits(self._value, a.known)]

    @cached_property
    def _stated(self) -> list[Anchor]:
        claim = self._claim
        anchors = self._own or [*formula_anchors(claim), *self._named()]
        if any(is_direction(anchor.known, self._memory) for anchor in anchors[:8]):
            anchors = [*anchors, *(Anchor(known, least=0.5) for known in self._other_scales())]
        is_away = not claim.at_home or (self._value.shape == (1, 1) and is_tuning(claim.statement))
        return [Anchor(anchor.known, least=4) for anchor in anchors] if is_away else anchors

    def _named(self) -> Iterator[Anchor]:
        claim = self._claim
        residuals = [known for name in claim.names if name[0] == "r" for known in claim.formulas.particulars(name)]
        if len(residuals) == 1 and fits(self._value, residuals[0]):  # Its subscript names one point.
            yield Anchor(residuals[0], True)
            return
        for name in claim.names:
            is_firm = any(meaning.firm for meaning in of_symbol(name)) and self._value.shape != (1, 1)
            yield from (Anchor(known, is_firm, least=0.5) for known in self._memory.symbols.get(name, ()))
            yield from (Anchor(known, least=0.5) for known in claim.formulas.particulars(name))
        anchors = anchors_for(claim.meanings, self._value, self._memory, by_words=not claim.names)
        symbols = [name for node in claim.worked for name in names_in(node)]
        if claim.has_role("grand_mean") and "x" in symbols and any(name.startswith("sum") for name in symbols):
            yield from (Anchor(known, True) for known in self._roles.main.grand_means[:1])
            return
        # Some names, such as `a`, mean a direction only if they have the shape and the digits of one.
        is_long = self._value.is_vector and max(number.digits for number in self._value.numbers) > 2
        is_sure = is_long and bool(claim.names) and claim.has_role("direction") and self._memory.judged_any
        yield from (a._replace(firm=True) if is_sure and a.known in self._roles.scaled(0) else a for a in anchors)

    def _other_scales(self) -> list[Known]:
        """A formula fixes a direction's sign. Only a change of length may bring a change of sign with it."""
        freely = "∝" in self._claim.statement.relations
        flipped = [] if freely else [tuple(-entry for entry in anchor.known.floats) for anchor in self._own]
        scales = [*self._roles.all_scaled, *direction_scales(self._value, self._memory, freely)]
        return [known for known in plausible(scales, self._value) if known.floats not in flipped]

    def _likest(self, anchors: Sequence[Anchor]) -> _Choice | None:
        if not (match := best(self._value, (anchor.known for anchor in anchors))):
            return None
        same = [anchor for anchor in anchors if sorted(anchor.known.floats) == sorted(match.known.floats)]
        return _Choice(Anchor(match.known, any(a.firm for a in same), least=min(a.least for a in same)), match.likeness)

    @property
    def _is_small_trial(self) -> bool:
        """`(1, -1)` is a direction that is being tried, and not a rounding of the best one."""
        is_small = all(number.is_whole and abs(number.value) <= 1 for number in self._value.numbers)
        return is_small and self._value.is_vector and not self._claim.worked and self._claim.has_role("direction")

    def _is_input(self, fit: Likeness) -> bool:
        """A direction that is only being tried, or one of the arbitrary eigenvectors that programs print."""
        claim, value, main = self._claim, self._value, self._roles.main
        if not value.is_vector or claim.worked or not claim.has_role("direction") or fit.evidence >= 2:
            return False
        is_later = any(m.subscript.isdigit() and int(m.subscript) > len(main.axes) for m in claim.meanings)
        is_trial = is_given(claim.statement, value) and (
            fit.evidence < -1 or all(abs(n.value) <= 1 for n in value.numbers)
        )
        return is_trial or is_given(claim.statement, None) or is_later or is_spare(main, value)

    def _under_other_setting(self, firm: _Choice | None) -> Anchor | None:
        """A new symbol may bring in another convention. An old one that changes it silently is a problem."""
        claim, value, roles = self._claim, self._value, self._roles
        if (value.shape == (1, 1) and not firm) or not (found := under_other_setting(value, claim.meanings, roles)):
            return None
        match, setting, field = found
        if field == "class_matrix" and (own := _unfinished(match.known, roles.source.under(setting), roles.main)):
            return Anchor(own, True)
        is_open = field == "between" and not any(b.quantity in roles.source.printed for b in roles.main.between)
        is_old = (
            value.shape == (1, 1)
            or (value.is_vector and not roles.directions)
            or not {*map(_stem, claim.names)}.isdisjoint(map(_stem, self._memory.symbols))
        )
        is_explained = any(map(names_in, claim.substitutions)) and not self._own
        if firm and (is_old or self._own) and field != "standardised" and not is_explained and not is_open:
            if not self._own:
                self._memory.changes[value.numbers[0]] = "; ".join(setting.words({field}))
            return None
        roles.settings.insert(0 if field == "standardised" else len(roles.settings), setting)
        return Anchor(match.known, True)

    def _as_other_class(self, firm: _Choice | None) -> Anchor | None:
        """`S_1` a second time, with the second class's matrix: the label has slipped, and the numbers are right."""
        claim = self._claim
        if not firm or not any(name in self._memory.symbols for name in claim.names):
            return None
        others = [known for m in claim.meanings for known in self._roles.candidates(m._replace(subscript=""))]
        match = best(self._value, others, rerun=False)
        if not match or match.likeness.inexact or match.likeness.evidence < 4:
            return None
        claim.names = []
        return Anchor(match.known, True, "value")

    # From its operands

    def _confirmed(self, found: Match | None, stated: _Choice | None, slips: int) -> Anchor | None:
        """A quantity that the value looks like, and that its substitution comes to with at most so many slips."""
        claim, value = self._claim, self._value
        if not claim.substitutions or not claim.at_home:
            return None
        lookalikes = [found.known] if found and not found.likeness.misses else []
        lookalikes += [stated.anchor.known] if stated and not stated.likeness.misses else []
        if value.shape == (1, 1) and (slips or value.numbers[0].places or any(map(names_in, claim.substitutions))):
            pool = (*self._memory.scalars, *self._roles.scalars)
            lookalikes += [known for known in pool if not likeness(value.numbers, known.floats).distance][:3]
        for known in lookalikes:
            for node in claim.substitutions:
                binding = balanced(claim.link(node), known)
                if binding and binding.misses <= slips and (slips or _is_grounded(binding)):
                    return Anchor(known, False, "symbol")
        return None

    def _by_right_operands(self, slips: bool = False) -> Anchor | None:
        """What a substitution comes to, with operands that make the value right."""
        if slips and (not self._claim.at_home or sum(number.digits for number in self._value.numbers) < 3):
            return None
        for node in self._claim.substitutions:
            link = self._claim.link(node)
            if self._is_spoiled(self._likeliest(link)) and not slips:
                continue
            for binding in slipped(link) if slips else (one for one in link.bindings() if not one.misses):
                if self._makes_right(binding) and self._is_trusted(binding) and (not slips or _is_grounded(binding)):
                    return _anchor_of(binding, self._claim)
        return None

    def _as_usual(self) -> Anchor | None:
        """A substitution that comes to a usual quantity without a slip is that one, whatever value follows it."""
        bindings = (one for node in self._claim.substitutions for one in self._likeliest(self._claim.link(node)))
        for binding in bindings if self._claim.at_home else ():
            evidence = sum(option.likeness.evidence for _, option in binding.operands if option.how != "itself")
            is_known = evidence + len(binding.reading.names) > 2.4
            if is_known and _is_grounded(binding) and self._roles.twins(binding.trace.known):
                return Anchor(binding.trace.known)
        return None

    def _by_likeliest_operands(self) -> Anchor | None:
        """What a substitution comes to, if all its operands are known, or if no rounding of them gives the value."""
        claim, value = self._claim, self._value
        for node in claim.substitutions:
            likeliest = self._likeliest(link := claim.link(node))
            if not (match := best(value, [binding.trace.known for binding in likeliest])):
                continue
            binding = next(b for b in likeliest if sorted(b.trace.known.floats) == sorted(match.known.floats))
            half_step = max(as_float(number.step) for number in value.numbers) / 2
            is_false = not names_in(node) and not may_equal(link, binding, floats(value.value), half_step)
            is_steady = not names_in(node) or (claim.at_home and all(map(claim.formulas.is_steady, names_in(node))))
            is_known = _is_grounded(binding) and (is_steady or match.likeness.evidence >= 1)
            if is_false or (is_known and (match.likeness.inexact or self._is_trusted(binding))):
                return _anchor_of(binding, claim)._replace(confirms=False, certain=not match.likeness.misses)
        return None

    def _likeliest(self, link: Link) -> list[Binding]:
        return [binding for binding in link.likeliest if fits(self._value, binding.trace.known) and not binding.misses]

    def _makes_right(self, binding: Binding) -> bool:
        known = binding.trace.known
        return fits(self._value, known) and not likeness(self._value.numbers, known.floats).inexact

    def _is_trusted(self, binding: Binding) -> bool:
        """An unexplained decimal may be rounded, or follow from an error, and then sound arithmetic is no proof."""
        is_spoiled = self._memory.has_errors and binding.decimals("itself")
        return not self._claim.at_home or (_is_grounded(binding) and not is_spoiled)

    def _is_sound(self) -> bool:
        """Whether a fraction that is nothing known can be taken as it stands, to judge its decimal by."""
        if self._value.shape != (1, 1):
            return False
        fit = likeness(self._value.numbers, floats(self._claim.values[0].value))
        return bool(fit.inexact) or not (self._memory.has_errors and self._claim.at_home)

    def _is_spoiled(self, likeliest: list[Binding]) -> bool:
        """Whether the likeliest operands are failing numbers, whose digits must not be taken at face value."""
        options = [option for binding in likeliest[:1] for _, option in binding.operands]
        is_failing = any(option.likeness.inexact and option.likeness.evidence > 1.5 for option in options)
        return is_failing and not any(map(self._makes_right, likeliest))


def _unfinished(matrix: Known, other: Catalogue, main: Catalogue) -> Known | None:
    """The same class's matrix under the settled divisor, if only other classes' have been printed under that."""
    printed = [own.quantity in main.source.printed for own in main.class_matrices]
    rows = zip(other.class_matrices, main.class_matrices, printed, strict=True)
    return next((own for theirs, own, is_done in rows if theirs.is_same(matrix) and any(printed) and not is_done), None)


def _is_grounded(binding: Binding) -> bool:
    """Every operand that looks rounded is a known quantity, so the true value of the whole is known."""
    return not binding.roundings("itself", "solved")


def _anchor_of(binding: Binding, claim: Claim) -> Anchor:
    is_named = binding.reading.names or any(
        o.known.is_of_data and o.likeness.evidence > 1.5 for _, o in binding.operands
    )
    is_ours = bool(is_named) and claim.at_home
    return Anchor(binding.trace.known, False, "symbol" if is_ours else "arithmetic", confirms=is_ours)


def _stem(name: str) -> str:
    """`S_1` and `S_2` are one symbol; `S_W` and `S_p` are two."""
    return re.sub(r"_?[0-9]+$", "_#", name).replace("_", "").lower()
