"""Checking one statement: finding what it is about, and judging every link of its chain against that."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from exact_lda.check.directions import is_spare
from exact_lda.check.finding import BoundBy
from exact_lda.check.formulas import Formulas, Trace
from exact_lda.check.hints import linear_form, signed_numbers
from exact_lda.check.known import Known, attempt
from exact_lda.check.likeness import Match, best, fits, likeness
from exact_lda.check.memory import Memory
from exact_lda.check.operands import Binding, Link, as_printed
from exact_lda.check.values import (
    Anchor,
    anchors_for,
    by_value,
    direction_columns,
    direction_scales,
    is_direction,
    under_other_setting,
)
from exact_lda.check.wording import meanings_of
from exact_lda.data.notation import Meaning, last_clause, of_symbol
from exact_lda.exact.printed import Printed
from exact_lda.exact.real import ONE
from exact_lda.read.literal import Literal, as_literal, literals
from exact_lda.read.statements import Statement
from exact_lda.read.syntax import Node

_GIVEN = re.compile(r"(?i)\b(?:new|test|classif\w+|suppose|try|trial|candidate|guess|let|given|initial|set|choose|point|sample|observation)\b")
_TUNING = re.compile(r"(?i)ridge|regulari|shrink|penalt")


def _has_names(node: Node) -> bool:
    return any(part.kind == "name" for part in node.walk())


class Equation:
    def __init__(self, statement: Statement, memory: Memory, formulas: Formulas, at_home: bool, meanings: Sequence[Meaning] = ()):
        self.statement, self.memory, self.formulas, self.at_home = statement, memory, formulas, at_home
        self.meanings = tuple(meanings) or meanings_of(statement)
        self.names = [link.text for link in statement.links if link.kind == "name"]
        self.values = [literal for link in statement.links if (literal := as_literal(link))]
        self.worked = [link for link in statement.links if link.kind != "name" and not as_literal(link)]
        self.value = self.values[-1] if self.values else None
        self._links: dict[tuple[Node, int], Link] = {}

    def check(self) -> None:
        if not self.statement.numbers or self._is_definition():
            if self.names and self.worked:
                self.memory.formulas[self.names[0]] = self.worked[-1]
            return
        if self._check_linear_form() or self._check_directions():
            return
        if anchor := self._anchor():
            self._check_against(anchor)
        else:
            self._check_unanchored()

    def check_as(self, known: Known) -> None:
        """For a chain in a table's cell, whose column says what it is."""
        self._check_against(Anchor(known, True, "table"))

    def _is_definition(self) -> bool:
        """Symbols, with only such numbers as the 2 of a midpoint."""
        is_structural = all(number.digits <= 1 and not number.places for number in self.statement.numbers)
        return not self.values and is_structural and all(map(_has_names, self.worked)) and bool(self.names)

    # What the statement is about

    @cached_property
    def _guides(self) -> list[Trace]:
        """Its formulas in symbols, run; or the one that its name was last defined by."""
        formulas = [link for link in self.worked if _has_names(link) and all(n.digits <= 1 and not n.places for n in link.numbers())]
        formulas = formulas or [self.memory.formulas[name] for name in self.names if name in self.memory.formulas]
        traces = [trace for formula in formulas for trace in self.formulas.traces(formula, {})]
        if self.value and not any(fits(self.value, trace.known) for trace in traces):
            traces += [trace for formula in formulas for trace in self.formulas.traces(formula, {}, turned=True)]
        return traces

    def _link(self, node: Node, guides: Sequence[Trace] = ()) -> Link:
        key = (node, len(guides) and id(guides[0]))
        return self._links.setdefault(key, Link(node, self.memory, self.formulas, guides, self.at_home))

    @cached_property
    def _substitutions(self) -> list[Node]:
        ran = {trace.node for trace in self._guides}
        return [link for link in self.worked if link.numbers() and link not in ran]

    @cached_property
    def _stated(self) -> list[Anchor]:
        """From its formulas, its names and its label."""
        anchors = []
        for trace in self._guides:
            symbols = [part.text for part in trace.node.walk() if part.kind == "name"]
            is_own = trace.node in self.worked
            anchors.append(Anchor(trace.known, is_own and all(map(self.formulas.is_steady, symbols)), "symbol", 0.5))
        is_scalar = not self.value or self.value.shape == (1, 1)
        for name in self.names:
            is_firm = any(meaning.firm for meaning in of_symbol(name)) and not is_scalar
            anchors += [Anchor(known, is_firm, "symbol", 0.5) for known in self.memory.symbols.get(name, ())]
            anchors += [Anchor(known, False, "symbol", 0.5) for known in self.formulas.particulars(name)]
        if self.value:
            anchors += anchors_for(self.meanings, self.value, self.memory, by_words=len(self.statement.links) == 1)
        else:
            anchors += [Anchor(known, meaning.firm) for meaning in self.meanings for known in self.memory.roles.candidates(meaning)[:4]]
        if self.value and any(is_direction(anchor.known, self.memory) for anchor in anchors[:8]):
            freely = "∝" in self.statement.relations
            scales = [*self.memory.roles.all_scaled, *direction_scales(self.value, self.memory, freely)]
            if self._guides and self._guides[0].node in self.worked and not freely:
                # A formula fixes the sign. Only a change of length may bring a change of sign with it.
                flipped = [tuple(-x for x in trace.known.floats) for trace in self._guides]
                anchors = [anchor for anchor in anchors if anchor.known.floats not in flipped or anchor.least < 1]
                scales = [known for known in scales if known.floats not in flipped]
            anchors += [Anchor(known, False, "symbol", 0.5) for known in scales]
        is_away = not self.at_home or (is_scalar and _TUNING.search(self.statement.lead[-80:] + self.statement.tail[:30]))
        return [Anchor(anchor.known, False, "symbol", 4) for anchor in anchors] if is_away else anchors

    def _likest(self, anchors: Sequence[Anchor]) -> tuple[Anchor, Match] | None:
        assert self.value
        match = best(self.value, (anchor.known for anchor in anchors))
        if not match:
            return None
        same = [anchor for anchor in anchors if sorted(anchor.known.floats) == sorted(match.known.floats)]
        return Anchor(match.known, any(a.firm for a in same), same[0].bound_by, min(a.least for a in same)), match

    def _anchor(self) -> Anchor | None:
        value = self.value
        if not value:
            return self._anchor_without_value()
        if pin := self.memory.pin_of(value):
            return Anchor(next((a.known for a in self._stated if a.known.is_same(pin)), pin), True, "pin")
        if not any(number.value for number in value.numbers) and self._substitutions and not self.names:
            return None  # An equation to solve: its 0 is no result.
        own = [anchor for anchor in self._stated if anchor.firm and anchor.least < 1]
        stated = self._likest(self._stated)
        if own and stated and self._guides and not is_direction(stated[0].known, self.memory) and not self._is_renamed(stated[1]):
            stated = self._likest(own) or stated
        if stated and not stated[1].likeness.inexact and (stated[0].firm or stated[1].likeness.evidence >= stated[0].least):
            return stated[0]
        firm = self._likest([anchor for anchor in self._stated if anchor.firm])
        if other := self._under_other_setting(firm):
            return other
        if stated and stated[1].likeness.evidence >= stated[0].least and not stated[1].likeness.misses:
            return (None if firm or not stated[1].likeness.inexact else self._by_operands(exactly=True)) or stated[0]
        if firm and not self._is_input(firm[1]):
            return stated[0] if stated and stated[1].likeness.evidence > max(firm[1].likeness.evidence, 2) else firm[0]
        found = by_value(value, self.memory, self.statement.origin == "math" or len(self.statement.links) > 1, self.at_home)
        if found and not found.likeness.inexact and found.likeness.evidence >= 4 and not self._substitutions:
            return Anchor(found.known, False, "value")
        if anchor := self._by_operands(exactly=True) or self._by_repair(found, stated):
            return anchor
        if stated and stated[1].likeness.evidence >= stated[0].least - 0.8 and stated[1].likeness.evidence > 0:
            return stated[0]
        return Anchor(found.known, False, "value") if found else self._by_operands(exactly=False)

    def _is_renamed(self, match: Match) -> bool:
        """A formula's symbols may have been mislabelled, while its value is still what its own name means."""
        named = (known for meaning in self.meanings if meaning.firm for known in self.memory.roles.candidates(meaning))
        return bool(self.names) and not match.likeness.inexact and any(known.is_same(match.known) for known in named)

    def _is_input(self, match: Match) -> bool:
        """A direction that is only being tried, or one of the arbitrary eigenvectors that programs print."""
        assert self.value
        if not self.value.is_vector or self.worked or not any(m.role == "direction" for m in self.meanings):
            return False
        is_round = all(number.digits <= 1 for number in self.value.numbers) or _GIVEN.search(last_clause(self.statement.lead))
        is_later = any(m.index.isdigit() and int(m.index) > len(self.memory.roles.main.axes) for m in self.meanings)
        return match.likeness.evidence < 2 and bool(is_round or is_later or is_spare(self.memory.roles.main, self.value))

    def _under_other_setting(self, firm: tuple[Anchor, Match] | None) -> Anchor | None:
        """A new symbol may bring in another convention. An old one that changes it silently is a problem."""
        assert self.value
        roles = self.memory.roles
        if (self.value.shape == (1, 1) and not firm) or not (found := under_other_setting(self.value, self.meanings, self.memory)):
            return self._as_other_class(firm)
        match, setting = found
        is_preparation = setting.standardised != roles.settings[-1].standardised
        stems = {_stem(name) for name in self.memory.symbols}
        is_old = any(_stem(name) in stems for name in self.names) or self.value.width == 1
        has_own_formula = any(link.numbers() and _has_names(link) for link in self.worked)
        if firm and is_old and not is_preparation and not has_own_formula:
            changed = {name for name in vars(setting) if getattr(setting, name) != getattr(roles.settings[-1], name)}
            self.memory.changes[self.value.numbers[0]] = "; ".join(setting.words(changed))
            return None
        roles.settings.insert(0 if is_preparation else len(roles.settings), setting)
        return Anchor(match.known, True)

    def _as_other_class(self, firm: tuple[Anchor, Match] | None) -> Anchor | None:
        """`S_1` a second time, with the second class's matrix: the label has slipped, and the numbers are right."""
        assert self.value
        if not firm or not any(name in self.memory.symbols for name in self.names):
            return None
        others = [known for m in self.meanings for known in self.memory.roles.candidates(m._replace(index=""))]
        match = best(self.value, others, rerun=False)
        if not match or match.likeness.inexact or match.likeness.evidence < 4:
            return None
        self.names = []
        return Anchor(match.known, True, "value")

    def _by_operands(self, exactly: bool) -> Anchor | None:
        """What its first substitution comes to. `exactly` asks for operands that make its value right."""
        assert self.value
        for node in self._substitutions:
            link = self._link(node)
            found = [binding for binding in link.likeliest if fits(self.value, binding.trace.known) and not binding.misses]
            for binding in link.bindings() if exactly and not self._is_spoiled(found) else ():
                known = binding.trace.known
                if fits(self.value, known) and not binding.misses and not likeness(self.value.numbers, known.floats).inexact:
                    if self._is_grounded(binding) or not self.memory.has_errors:
                        return self._anchor_of(binding)
            if found and not exactly:
                match = best(self.value, [binding.trace.known for binding in found])
                binding = next(b for b in found if match and b.trace.known.floats == match.known.floats)
                if self._is_grounded(binding) and not (_has_names(node) and match and match.likeness.evidence < 1):
                    return self._anchor_of(binding)
                values = Known(self.value.value, "").floats
                step = max(float(min(number.step, ONE)) for number in self.value.numbers)
                if not _has_names(node) and not link.may_equal(values, binding.reading, step / 2):
                    return self._anchor_of(binding)
        return None

    def _is_spoiled(self, found: list[Binding]) -> bool:
        """Whether the likeliest operands are failing numbers, whose digits must not be taken at face value."""
        assert self.value
        operands = [option for binding in found[:1] for _, option in binding.operands]
        is_right = any(not likeness(self.value.numbers, binding.trace.known.floats).inexact for binding in found)
        return not is_right and any(option.likeness.inexact and option.likeness.evidence > 1.5 for option in operands)

    def _is_grounded(self, binding: Binding) -> bool:
        """Every rounded-looking operand is a known quantity, so the true value of the whole is known."""
        loose = (n for operand, o in binding.operands if o.how == "itself" for n in operand.numbers)
        return not any(number.places and number.digits > 2 for number in loose)

    def _anchor_of(self, binding: Binding) -> Anchor:
        is_named = any(o.how != "itself" and o.likeness.evidence > 1.5 for _, o in binding.operands) or bool(binding.reading.names)
        return Anchor(binding.trace.known, False, "symbol" if is_named and self.at_home else "arithmetic")

    def _by_repair(self, found: Match | None, stated: tuple[Anchor, Match] | None) -> Anchor | None:
        """The value is right and an operand has slipped."""
        assert self.value
        if not self._substitutions or not self.at_home:
            return None
        roles = self.memory.roles
        pool = (*self.memory.scalars, *roles.scalars) if self.value.shape == (1, 1) else ()
        lookalikes = [match.known for match in (found, stated and stated[1]) if match and not match.likeness.misses]
        lookalikes += [known for known in pool if not likeness(self.value.numbers, known.floats).inexact][:3]
        for known in lookalikes:
            if any(self._link(node).equal_to(known) for node in self._substitutions):
                return Anchor(known, False, "value")
        return None

    def _anchor_without_value(self) -> Anchor | None:
        if not self._substitutions:
            return None
        last = self._link(self._substitutions[-1], self._guides[:3])
        for anchor in self._stated[:10]:
            if (binding := last.equal_to(anchor.known)) and (anchor.firm or not binding.misses):
                return anchor
        first = self._link(self._substitutions[0]).likeliest if len(self._substitutions) > 1 else []
        return self._anchor_of(first[0]) if first and not first[0].misses and self._is_grounded(first[0]) else None

    # Judging

    def _check_against(self, anchor: Anchor) -> None:
        known = anchor.known
        guides = [trace for trace in self._guides if trace.known.is_same(known)][:1]
        # A chain may end on the same direction at another scale.
        target = known if guides or not (self._guides and is_direction(known, self.memory)) else self._guides[0].known
        guides = guides or [trace for trace in self._guides if trace.known is target]
        reruns, printed = [trace.known for trace in guides], known
        for node in self.statement.links:
            if (literal := as_literal(node)) and fits(literal, known):
                ours = known if literal is self.value else self._earlier_value(literal, known, target)
                same = [other for other in reruns if other.is_same(ours)]
                printed = self.memory.judge(literal, ours, anchor.bound_by, same) if ours else printed
                reruns.insert(0, printed)
            elif node in self._substitutions:
                link = self._link(node, guides)
                binding = link.equal_to(target) or (link.equal_to(known) if target is not known else None)
                if binding:
                    self._judge_operands(link, binding, anchor.bound_by != "arithmetic")
                    guides = [binding.trace, *guides[-1:]]
                else:
                    self._judge_loosely(link)
                reruns[:0] = [self._rerun(link, binding, target)] if binding or link.likeliest else []
        self._define(printed)

    def _earlier_value(self, literal: Literal, known: Known, target: Known) -> Known:
        """A value part-way along a chain, which for a direction may be at another scale."""
        scales = [*self.memory.roles.all_scaled, *direction_scales(literal, self.memory, False)] if is_direction(known, self.memory) else []
        match = best(literal, [target, known, *scales])
        return match.known if match else known

    def _rerun(self, link: Link, binding: Binding | None, target: Known) -> Known:
        """The link as printed."""
        ran = (binding or link.likeliest[0]).trace.known
        return Known(target.true, "", ran.shown) if len(ran.floats) == len(target.floats) else target

    def _judge_operands(self, link: Link, binding: Binding, is_confirmed: bool) -> None:
        for at, (operand, option) in enumerate(binding.operands):
            if option.how == "itself":
                if is_confirmed and link.matters(binding, at):
                    self.memory.judge(operand, option.known.spelled(""), "arithmetic")
            elif is_confirmed or option.likeness.evidence > 3:
                is_plain = option.how != "shape" and len(operand.numbers) == 1 and option.likeness.evidence < 3
                known = option.known.spelled("") if is_plain and not option.likeness.inexact and operand.numbers[0].is_whole else option.known
                is_named = binding.certain and (option.how != "digits" or option.likeness.evidence >= 4 or bool(option.likeness.inexact))
                self.memory.judge(operand, known, "symbol" if known.quantity else "arithmetic", certain=is_named)

    def _judge_loosely(self, link: Link) -> None:
        """With no equation to confirm them, operands are bound only by their own digits and their company."""
        for operand, options in zip(link.operands, link.options, strict=True):
            option = options[0]
            shaped = next((o for o in options if o.how == "shape" and any(operand.numbers[0] in hints for hints in link.sure_hints)), None)
            is_mixed = len({bool(o.likeness.inexact) for o in options if o.how == "digits" and not o.likeness.misses}) > 1
            if shaped and (option.how == "itself" or option is shaped):
                self.memory.judge(operand, shaped.known, "symbol")
            elif option.how == "digits" and option.likeness.evidence >= 1.7 and not is_mixed and self.at_home:
                self.memory.judge(operand, option.known, "value", certain=option.likeness.evidence >= 4)
            elif found := by_value(operand, self.memory, True, self.at_home):
                self.memory.judge(operand, found.known, "value", certain=False)

    def _check_unanchored(self) -> None:
        is_equation = self.value and not any(number.value for number in self.value.numbers) and self._substitutions
        for node in self.worked:
            if not node.numbers() or (node not in self._substitutions and not self.value):
                continue
            link = self._link(node)
            binding = link.equal_to(Known(self.value.value, "")) if self.value and is_equation and self.at_home else None
            if binding and _has_names(node):
                self._judge_operands(link, binding, True)
            else:
                self._judge_loosely(link)
        for literal in self.values[:-1]:
            if found := by_value(literal, self.memory, True, self.at_home):
                self.memory.judge(literal, found.known, "value")
        if self.value and not is_equation:
            self._take_as_given(self.value)

    def _take_as_given(self, literal: Literal) -> None:
        """A new point, a trial direction or a constant: later formulas may use it."""
        given, roles = Known.given(literal.value), self.memory.roles
        if self.worked:
            for name in self.names:
                self.memory.symbols.pop(name, None)
            return
        if literal.shape == (roles.source.model.d, 1) and self.at_home:
            if any(meaning.role == "direction" for meaning in self.meanings):
                if all(number.digits <= 1 for number in literal.numbers) or _GIVEN.search(last_clause(self.statement.lead)):
                    roles.directions.insert(0, given)
                else:
                    return
            elif not any(meaning.role != "score" for meaning in self.meanings):
                roles.new_points.insert(0, given)
                if _GIVEN.search(self.statement.lead[-60:]) or any(name[0] in "xX" for name in self.names):
                    self.memory.set_aside(literal.numbers)
            else:
                return
        elif any(number.places and number.digits > 2 for number in literal.numbers):
            return
        for name in self.names:
            self.memory.define(name, given)

    def _define(self, printed: Known) -> None:
        for name in self.names:
            self.memory.define(name, printed)
        roles = self.memory.roles
        if is_direction(printed, self.memory):
            roles.directions[:] = [printed.column, *(w for w in roles.directions[:5] if not w.is_same(printed))]

    # Directions in special shapes

    def _check_linear_form(self) -> bool:
        """`z = 0.92 x_1 + 0.39 x_2` prints a direction."""
        roles = self.memory.roles
        for node in self.worked if self.at_home else ():
            if not (form := linear_form(node, roles.source.model.d)) or not any(form[0]):
                continue
            written = [Literal((number or Printed("1", ONE, 0),)) for number in form[0]]
            vector = Literal(tuple(signed_numbers(written, form[1])), len(written))
            coefs = [inverse * mean for inverse in roles.main.inverse for mean in roles.main.means]
            match = best(vector, [*roles.directions[:4], *self.memory.arrays, *roles.all_scaled, *coefs, *direction_scales(vector, self.memory, False)])
            if not match or match.likeness.evidence < 2:
                continue
            for number, literal, negated, entry in zip(form[0], written, form[1], match.known.entries(), strict=True):
                if number:
                    self.memory.judge(literal, -entry if negated else entry, "symbol")
            if is_direction(match.known, self.memory) and not any(w.is_same(match.known) for w in roles.directions):
                roles.directions.insert(0, as_printed(vector, match.known, self.memory))
            self._check_constants(match.known)
            return True
        return False

    def _check_constants(self, w: Known) -> None:
        projection = self.memory.roles.projection(w)
        halves = [mean / Known.given(2) for mean in projection.means]
        for literal in (literal for link in self.statement.links for literal in literals(link)):
            if literal.numbers[0] not in self.memory.judged and literal.numbers[0].digits > 1:
                match = best(literal, [*projection.thresholds, *halves, *(-half for half in halves)])
                match = match if match and match.likeness.evidence >= 1 else by_value(literal, self.memory, True, True)
                if match:
                    self.memory.judge(literal, match.known, "symbol")

    def _check_directions(self) -> bool:
        value = self.value
        if not value or value.width == 1 or self._substitutions or not self.at_home or value.numbers[0] in self.memory.pinned:
            return False
        whole = best(value, [*(anchor.known for anchor in self._stated), *self.memory.roles.arrays], rerun=False)
        if whole and whole.likeness.evidence > len(value.numbers) / 2:
            return False
        roles = {meaning.role for meaning in self.meanings}
        is_firm = "direction" in roles and (value.height != value.width or roles == {"direction"})
        pairs = direction_columns(value, self.memory, is_firm and (self.statement.origin == "output" or any(m.firm for m in self.meanings)))
        self.names = [] if pairs else self.names
        for vector, known in reversed(pairs or []):
            self._define(self.memory.judge(vector, known, "table"))
        return bool(pairs)


def _stem(name: str) -> str:
    """`S_1` and `S_2` are one symbol; `S_W` and `S_p` are two."""
    return re.sub(r"_?[0-9]+$", "_#", name).replace("_", "").lower()
