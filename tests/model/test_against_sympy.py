"""Random data of every status, against the definitions written plainly in SymPy."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from model_examples import arrays, fit
from sympy import Matrix, oo, zeros

import exact_lda

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
t = sympy.Symbol("t")


@st.composite
def samples(draw, most_classes=4):
    """Few points of few values, so that dependent columns and equal means are common."""
    d = draw(st.integers(1, 3))
    point = st.tuples(*[st.integers(-3, 3)] * d)
    groups = draw(st.lists(st.lists(point, min_size=1, max_size=4), min_size=2, max_size=most_classes))
    extra = draw(st.sampled_from([lambda p, c: (), lambda p, c: (sum(p),), lambda p, c: (p[0] + c,)]))
    return {f"K{c}": [(*p, *extra(p, c)) for p in points] for c, points in enumerate(groups)}


def mean(points):
    return sum(map(Matrix, points), zeros(len(points[0]), 1)) / len(points)


def scatter(points):
    residuals = Matrix([list(Matrix(point) - mean(points)) for point in points])
    return residuals.T * residuals


def scatters(classes):
    first, *rest = map(scatter, classes.values())
    within = sum(rest, first)
    return within, scatter(arrays(classes)[0]) - within


def numbers(values):
    return [value.evalf(30) for value in values]


@quick
@given(samples())
def test_status_and_spectrum(classes):
    analysis, (within, between) = fit(classes), scatters(classes)
    total, rank = within + between, within.rank()
    infinite, kept = total.rank() - rank, list(total.rref()[1])
    determinant = (between - t * within).extract(kept, kept).det(method="berkowitz")
    finite = [root for root in sympy.Poly(determinant, t).real_roots()[::-1] if root != 0]
    status = "unbounded" if infinite else "singular" if rank < within.rows else "regular"

    assert (analysis.S_W, analysis.S_between, analysis.S_total, analysis.rank) == (within, between, total, rank)
    assert analysis.status == ("no-direction" if between.is_zero_matrix else status)
    assert numbers(analysis.eigenvalues) == [oo] * infinite + numbers(finite)
    assert {proof.holds for proof in analysis.proofs} == {True}
    for value, w in zip(numbers(analysis.eigenvalues), (w.evalf(30) for w in analysis.directions), strict=True):
        assert (within * w if value == oo else between * w - value * within * w).norm() < 1e-20
        assert abs(w.norm() - 1) < 1e-20
        assert all(abs(null.dot(w)) < 1e-20 for null in total.nullspace())


@quick
@given(samples(most_classes=2))
def test_two_classes(classes):
    analysis, (within, _) = fit(classes), scatters(classes)
    gap = mean(classes["K1"]) - mean(classes["K0"])
    u = within.pinv() * gap
    assert analysis.g == gap
    if within * u == gap:
        assert (analysis.u, analysis.J) == (u, gap.dot(u))
    else:
        assert analysis["J"] == oo and (within * analysis.v).is_zero_matrix and gap.dot(analysis.v) > 0


@quick
@given(samples(), st.data())
def test_shifts_changes_of_features_and_row_order_leave_the_eigenvalues(classes, data):
    X, y = arrays(classes)
    d, entries = len(X[0]), st.fractions(-4, 4, max_denominator=3)
    change = Matrix(d, d, data.draw(st.lists(entries, min_size=d * d, max_size=d * d))) + 5 * sympy.eye(d)
    shift = Matrix(data.draw(st.lists(entries, min_size=d, max_size=d)))
    order = data.draw(st.permutations(range(len(X))))
    assume(change.det() != 0)

    plain = fit(classes)
    moved = exact_lda.fit([list(Matrix(X[at]) + shift) for at in order], [y[at] for at in order])
    changed = exact_lda.fit([list(change * Matrix(point)) for point in X], y)
    assert (changed.status, changed.rank) == (plain.status, plain.rank)
    assert numbers(changed.eigenvalues) == numbers(moved.eigenvalues) == numbers(plain.eigenvalues)
    assert numbers(moved.directions) == numbers(plain.directions)
