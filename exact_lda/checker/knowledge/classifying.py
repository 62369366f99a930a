"""The Gaussian classifier as authors work it by hand: a linear function for each class, and posteriors."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from exact_lda.checker.knowledge.catalogue import existing
from exact_lda.checker.knowledge.context import Context
from exact_lda.checker.knowledge.known import Known, added, apply, stacked

_ByClass = list[Known]


def slopes(context: Context) -> _ByClass:
    main = context.main
    return context.once("slopes", lambda: (inverse * mean for inverse in main.inverse for mean in main.means))


def priors(context: Context) -> list[_ByClass]:
    """As the document states them; by class size; and equal."""
    count = context.source.model.C
    stated = {context.class_of(index): prior for index, prior in context.stated_priors.items()}
    own = [stated[c] for c in range(count)] if stated.keys() >= set(range(count)) else []
    equal = [Known.given(1) / Known.given(count)] * count if count else []
    return [row for row in (own, context.source.items("priors"), equal) if row]


def parts(context: Context) -> list[_ByClass]:
    """The pieces of the constants: each mean's quadratic form, and then the logarithms of each kind of prior."""

    def rows() -> Iterator[_ByClass]:
        yield [slope.dot(mean) for slope, mean in zip(slopes(context), context.main.means, strict=False)]
        yield from ([apply("ln", prior) for prior in row] for row in priors(context))

    return context.once(("parts", *context.stated_priors.values()), rows)


def constants(context: Context) -> list[_ByClass]:
    """With each kind of prior, and with none."""

    def rows() -> Iterator[_ByClass]:
        forms, *logs = parts(context)
        halves = [-(form / Known.given(2)) for form in forms]
        yield from ([half + log for half, log in zip(halves, row, strict=False)] for row in logs)
        yield halves

    return [row for row in context.once(("constants", *context.stated_priors.values()), rows) if row]


def scores(context: Context, x: Known) -> list[_ByClass]:
    def row(levels: _ByClass) -> _ByClass:
        return [slope.dot(x) + level for slope, level in zip(slopes(context), levels, strict=True)]

    return context.now(("class scores", x), lambda: map(row, constants(context)))


def levels(context: Context, w: Known) -> list[Known]:
    """The constants that a linear function with this slope may have."""
    own, rows = slopes(context), constants(context)
    for c, slope in enumerate(own):
        if slope.is_same(w):
            return [row[c] for row in rows]
    cuts = [-cut for cut in context.projection(w).thresholds[::2]]
    odds = [apply("ln", a / b) for row in priors(context)[:2] for a, b in permutations(row[:3], 2)]
    pairs = [(a, b) for a, b in permutations(range(len(own[:4])), 2) if (own[a] - own[b]).is_same(w)]
    return [
        *cuts,
        *(cut + log for cut in cuts[:1] for log in odds),
        *(row[a] - row[b] for a, b in pairs for row in rows),
    ]


def posteriors(context: Context, x: Known) -> list[_ByClass]:
    """Under the pooled covariance; as scikit-learn has them; and from the document's own priors or matrix."""

    def rows() -> Iterator[_ByClass]:
        has_sizes = bool(context.source.model.sample.sizes)
        for quantity in (f"posterior({x.quantity})", f'under("sklearn", posterior({x.quantity}))') if has_sizes else ():
            yield context.source.items(quantity)
        for row in scores(context, x)[:1] if context.stated_priors or not has_sizes else ():
            weights = existing(partial(apply, "exp", score) for score in row)
            yield [weight / added(weights) for weight in weights if len(weights) == len(row)]

    return [row for row in context.once(("posteriors", x.quantity, *context.stated_priors.values()), rows) if row]


def tallies(context: Context) -> list[_ByClass]:
    """How many of each class's training points are assigned to it, and how many are not."""
    sizes = context.main.sizes
    right = context.source.each(*(f"confusion[{c},{c}]" for c in range(1, len(sizes) + 1)))
    return [right, [size - count for size, count in zip(sizes, right, strict=False)]]


def posterior_arrays(context: Context) -> Iterator[Known]:
    """Each new point's posteriors, and those of the latest few as rows."""
    for kind in zip(*(posteriors(context, x) for x in context.new_points), strict=False):
        rows = [stacked(row) for row in kind]
        yield from (*rows, *(stacked(rows[:size]) for size in range(2, len(rows) + 1)))
