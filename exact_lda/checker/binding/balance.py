"""Making one side of an equation equal to a quantity, with the fewest slips.

A binding is believed when it makes the side exactly that quantity. If none does, one operand is set free.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from exact_lda.checker.binding.operands import Binding, Link, Option
from exact_lda.checker.knowledge.known import Known, Number, are_same, as_float, entries_of, floats
from exact_lda.checker.knowledge.likeness import is_slip, resembled, rounds_to
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, Rational, estimate, sqrt
from exact_lda.read.literal import Literal

_MOST_OPERANDS = 40


def balanced(link: Link, target: Known) -> Binding | None:
    found = []
    for binding in link.bindings():
        if binding.trace.known.is_same(target):
            if not binding.misses:
                return binding
            found.append(binding)
    found = [binding for binding in (*found, *_repairs(link, target)) if _is_credible(link, binding, target)]
    if not found:
        return None
    chosen = max(found, key=lambda binding: binding.evidence)
    is_tied = any(other.evidence > chosen.evidence - 1 and other.suspects != chosen.suspects for other in found)
    return chosen._replace(certain=not is_tied)


def _is_credible(link: Link, binding: Binding, target: Known) -> bool:
    """Most numbers must still agree. A slip that nothing else points to needs a side that is false as printed."""
    if any(option.how == "solved" for _, option in binding.operands) and binding.roundings("itself"):
        return False  # Solving among rounded numbers gives no true value.
    slips = [(operand, option) for operand, option in binding.operands if option.likeness.misses]
    if all(operand.numbers[0] in link.memory.pinned for operand, _ in slips):
        return True
    if 2 * binding.misses > sum(len(operand.numbers) for operand in link.operands) + 1:
        return False
    is_evident = all(option.how != "solved" and option.likeness.evidence > 0 for _, option in slips)
    return is_evident or not may_equal(link, binding, floats(target.true))


def _free(link: Link) -> Iterator[int]:
    """The operands that may have slipped. Three digits that were printed before were copied, not mistyped."""
    memory = link.memory
    for at, operand in enumerate(link.operands if len(link.operands) <= _MOST_OPERANDS else ()):
        first = operand.numbers[0]
        is_long = len(operand.numbers) == 1 and first.places and abs(first.value) >= 100 * first.step
        if first not in memory.pinned and first not in memory.judged and not (is_long and any(memory.copies_of(first))):
            yield at


def _repairs(link: Link, target: Known) -> Iterator[Binding]:
    shaped = [binding for binding in link.likeliest if len(binding.trace.known.floats) == len(target.floats)]
    for reading in [binding.reading for binding in shaped[:3]]:
        for base in filter(None, (link.bound(start, reading) for start in link.starts[:3])):
            for at in _free(link):
                tries = (link.with_operand(base, at, option) for option in _needed(link, base, at, target))
                yield from islice((one for one in tries if one and one.trace.known.is_same(target)), 1)


def _needed(link: Link, base: Binding, at: int, target: Known) -> Iterator[Option]:
    operand = link.operands[at]
    first = operand.numbers[0]
    is_unexplained = all(option.how == "itself" or option.likeness.misses for option in link.options[at])
    is_count = len(operand.numbers) == 1 and first.is_whole and abs(first.value) < 30
    for value in _solutions(link, base, at, target):
        sizes = floats(value)
        named = _named(link, operand, sizes)
        option = link.option(operand, named or Known(value, ""), "digits" if named else "solved")
        pairs = list(zip(operand.numbers, sizes, strict=True))
        is_slipped = all(rounds_to(number, size) or is_slip(number, size) for number, size in pairs)
        is_coarse = _is_coarse(operand, value, bool(named))
        if not is_coarse and (
            is_slipped or not option.likeness.misses or (named and not is_count and (is_unexplained or sizes[1:]))
        ):
            yield option
    if any(node.kind in ("power", "call") for node in link.node.walk()):
        yield from _slips(link, at)


def _is_coarse(operand: Literal, value: Number, is_named: bool) -> bool:
    """Whether it has too few digits to be taken for a rounding of this value."""
    for number, size in zip(operand.numbers, floats(value), strict=True):
        is_rounded = rounds_to(number, size) and as_float(number.value) != size
        if number.is_whole and size % 1 and abs(size) < 100 and (is_rounded or not is_named):
            return True
        is_short = number.places and len(operand.numbers) == number.digits == 1
        if is_short and not is_named and round(size / as_float(number.step), 9) % 1:
            return True
    return False


def _named(link: Link, operand: Literal, sizes: tuple[float, ...]) -> Known | None:
    """The quantity that has the value which an operand would need."""
    if len(sizes) > 1:
        arrays = (*link.memory.arrays, *link.memory.roles.arrays) if link.at_home else ()
        return next((known for known in arrays if known.floats == sizes and known.column.shape == operand.shape), None)
    nearby = link.nearby if operand.numbers[0].digits > 1 else ()
    return next((k if k.floats == sizes else -k for k in nearby if abs(k.floats[0]) == abs(sizes[0])), None)


def _slips(link: Link, at: int) -> Iterator[Option]:
    """The known numbers that an operand is one digit away from."""
    operand = link.operands[at]
    first = operand.numbers[0]
    nearby = link.nearby if len(operand.numbers) == 1 and (first.digits > 1 or first.places) else ()
    signed = ((known, side) for known in resembled(first, nearby) for side in (1, -1))
    found = {side * known.floats[0]: (known, side) for known, side in signed if is_slip(first, side * known.floats[0])}
    for known, side in islice(found.values(), 8):
        yield link.option(operand, known if side > 0 else -known, "digits")


def slipped(link: Link) -> Iterator[Binding]:
    """Bindings with one slip, whatever they come to."""
    yield from (binding for binding in link.bindings() if binding.misses == 1)
    for base in link.likeliest[:2]:
        for at in _free(link):
            yield from filter(None, (link.with_operand(base, at, option) for option in _slips(link, at)))


def _solutions(link: Link, base: Binding, at: int, target: Known) -> Iterator[Number]:
    """The values of one operand that would do, if the side is linear in it, its reciprocal or its root."""
    operand = link.operands[at]
    start = operand.value if any(number.value for number in operand.numbers) or len(operand.numbers) > 1 else ONE
    results = [_with_value(link, base, at, start * factor) for factor in (1, 2)]
    if not results[0] or not results[1] or len(results[0].floats) != len(target.floats):
        return
    once, twice, goal = (entries_of(known.true) for known in (results[0], results[1], target))
    place = max(range(len(goal)), key=lambda i: abs(estimate(twice[i] - once[i])))
    if are_same(twice[place], once[place]):
        return
    change = twice[place] - once[place]
    if not isinstance(start, Matrix):
        ratio = (goal[place] - once[place]) / change
        yield start * (1 + ratio)
        if not are_same(ratio, ONE * 2):
            yield start / (1 - ratio / 2)
        if any(node.is_call("sqrt") and node.args[0].number is operand.numbers[0] for node in link.node.walk()):
            root = 1 + ratio * (sqrt(ONE * 2) - 1)
            yield start * root * root
    elif len(start) == len(goal) and estimate(start[place]):
        moved = (x + (g - f) * start[place] / change for x, g, f in zip(start, goal, once, strict=True))
        yield Matrix(start.height, start.width, moved)


def _with_value(link: Link, base: Binding, at: int, value: Number) -> Known | None:
    other = link.with_operand(base, at, base.operands[at][1]._replace(known=Known(value, "")))
    return other and other.trace.known


def _moved(operand: Literal, place: int, amount: Rational) -> Number:
    values = [number.value + amount * (at == place) for at, number in enumerate(operand.numbers)]
    return Matrix(operand.height, operand.width, values) if len(values) > 1 else values[0]


def may_equal(link: Link, binding: Binding, values: Sequence[float], allowance: float = 0) -> bool:
    """Whether the side as printed can come to these values, with each decimal anywhere in its interval."""
    face = link.bound(
        [option._replace(known=Known(operand.value, "")) for operand, option in binding.operands], binding.reading
    )
    if not face or len(middle := face.trace.known.floats) != len(values):
        return True
    slack = [allowance + abs(value) * 1e-12 for value in values]
    for at, (operand, option) in enumerate(binding.operands):
        for place, number in enumerate(operand.numbers):
            is_exact = option.how in ("shape", "digits") and are_same(
                entries_of(option.known.true)[place], number.value
            )
            if number.places and not is_exact:
                if not (other := _with_value(link, face, at, _moved(operand, place, number.step / 2))):
                    return True
                slack = [s + 1.05 * abs(a - b) for s, a, b in zip(slack, other.floats, middle, strict=True)]
    return all(abs(ours - theirs) <= s for ours, theirs, s in zip(middle, values, slack, strict=True))


def vouches_for(link: Link, binding: Binding, at: int) -> bool:
    """Whether the equation pins down an operand that stands for itself. One multiplied by 0 could be anything."""
    operand = link.operands[at]
    loose = [other for other, option in binding.operands if option.how == "itself" and other is not operand]
    might_cancel = any(abs(other.numbers[0].value) == abs(operand.numbers[0].value) for other in loose)
    if any(option.how == "solved" for _, option in binding.operands) or (might_cancel and operand.numbers[0].places):
        return False
    others = (_with_value(link, binding, at, _moved(operand, place, ONE / 7)) for place in range(len(operand.numbers)))
    return not any(other and other.is_same(binding.trace.known) for other in others)
