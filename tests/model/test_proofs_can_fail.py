"""A proof that cannot fail proves nothing, so each is shown a model with one value corrupted."""

from dataclasses import replace
from fractions import Fraction

import pytest
from flint import fmpq
from model_examples import BY_STATUS, COLLINEAR, CONCENTRIC, FOUR_CLASSES, PAIR, SEPARATED, SQUARE, UNEQUAL, fit

from exact_lda.exact.matrix import Matrix
from exact_lda.model.proofs import SMALL, prove

HAIR = fmpq(1, 10**40)
D = SMALL + 1
WIDE = {
    "A": [[(i == j) * (j + 1) for j in range(D)] for i in range(D + 1)],
    "B": [[j % 3 for j in range(D)], [j % 5 for j in range(D)]],
}
POINTS_ONLY = {"A": [(0, 0)], "B": [(1, 0)], "C": [(0, 1)]}


def nudged(matrix, at=0):
    return Matrix(matrix.height, matrix.width, (entry + HAIR * (k == at) for k, entry in enumerate(matrix)))


def first_changed(change):
    return lambda values: (change(values[0]), *values[1:])


def verdicts(model):
    return {proof.name: proof.holds for proof in prove(model)}


CORRUPTIONS = [
    ("symmetric", PAIR, "S_W", lambda S_W: nudged(S_W, 1)),
    ("positive-definite", PAIR, "S_W", lambda _: Matrix.of([[1, 2], [2, 1]])),
    ("positive-definite", COLLINEAR, "rank", lambda _: 3),
    ("positive-definite", WIDE, "S_W", lambda S_W: S_W.column(0) @ S_W.column(0).T),
    ("singular", COLLINEAR, "null_vectors", lambda null: [nudged(null[0])]),
    ("singular", COLLINEAR, "rank", lambda _: 1),
    ("solution", PAIR, "u", nudged),
    ("solution", COLLINEAR, "u", lambda u: u + Matrix.vector([2, -1, -1])),
    ("unbounded", SEPARATED, "witness", nudged),
    ("unbounded", COLLINEAR, "status", lambda _: "unbounded"),
    ("no-direction", CONCENTRIC, "offsets", nudged),
    ("eigenvalue", PAIR, "J", lambda J: J + HAIR),
    ("eigenvalue", COLLINEAR, "J", lambda J: J + HAIR),
    ("eigenvalue", WIDE, "J", lambda J: J + HAIR),
    ("eigenvalue", PAIR, "v", lambda v: -v),
    ("eigenvalue", PAIR, "v", lambda v: v * (1 + HAIR)),
    ("eigenvalue", PAIR, "v", lambda _: Matrix.vector([1, 0])),
    ("optimal", PAIR, "J", lambda J: J - HAIR),
    ("optimal", WIDE, "J", lambda J: J - HAIR),
    ("between", PAIR, "S_between", nudged),
    ("between", UNEQUAL, "S_between", nudged),
    ("total", UNEQUAL, "S_W", nudged),
    ("total", UNEQUAL, "S_total", nudged),
    ("directions", UNEQUAL, "eigenvalues", first_changed(lambda value: value + HAIR)),
    ("directions", FOUR_CLASSES, "eigenvalues", first_changed(lambda value: value + HAIR)),
    ("directions", UNEQUAL, "directions", first_changed(lambda w: w * (1 + HAIR))),
    ("directions", UNEQUAL, "directions", lambda directions: directions[::-1]),
    ("mpmath", FOUR_CLASSES, "eigenvalues", first_changed(lambda value: value + HAIR)),
    ("mpmath", {"A": [-1, 1], "B": [-1, "1.0" + "0" * 99 + "1"]}, "eigenvalues", first_changed(lambda v: v * 2)),
    ("mpmath", {"A": [0, 1], "B": ["1e100"]}, "eigenvalues", first_changed(lambda value: value * 2)),
]


@pytest.mark.parametrize(
    ("proof", "classes", "name", "corrupt"), CORRUPTIONS, ids=[f"{c[0]}-{c[2]}" for c in CORRUPTIONS]
)
def test_a_corrupted_value_fails_its_proof(proof, classes, name, corrupt):
    model = fit(classes).model
    assert False not in verdicts(model).values()
    vars(model)[name] = corrupt(getattr(model, name))
    assert verdicts(model)[proof] is False


@pytest.mark.parametrize("classes", [SQUARE, POINTS_ONLY])
def test_one_direction_given_twice_is_not_orthogonal(classes):
    model = fit(classes).model
    vars(model.spectrum)["vectors"] = (model.spectrum.vectors[0],) * 2
    assert (verdicts(model)["directions"], verdicts(model)["orthogonal"]) == (True, False)


def test_a_missing_direction_is_noticed():
    model = fit(UNEQUAL).model
    vars(model.spectrum).update(values=model.spectrum.values[:1], vectors=model.spectrum.vectors[:1])
    assert verdicts(model)["directions"] is verdicts(model)["mpmath"] is False


def test_a_vector_in_which_nothing_varies_is_no_direction():
    model = fit(COLLINEAR).model
    vars(model.spectrum)["vectors"] = tuple(model.null_vectors)
    assert verdicts(model)["directions"] is False


def test_the_residuals_can_contradict_a_definite_matrix():
    model = fit(COLLINEAR).model
    assert (
        verdicts(replace(model, sample=replace(model.sample, within=Matrix.identity(3))))["positive-definite"] is False
    )


def test_long_roots_are_proved_through_the_reduced_problem_and_that_can_fail_too():
    long = {label: [(x + Fraction(y, 7**500), y, z) for x, y, z in points] for label, points in FOUR_CLASSES.items()}
    long["A"].append((Fraction(1, 3**900), 0, 0))
    model = fit(long).model
    assert (verdicts(model)["directions"], verdicts(model)["orthogonal"]) == (True, None)
    vars(model.spectrum)["U"] = nudged(model.spectrum.U)
    assert verdicts(model)["directions"] is False


def test_a_proof_that_meets_a_suspected_tie_is_left_out():
    model = fit(FOUR_CLASSES).model
    first, second, third = model.eigenvalues
    vars(model)["eigenvalues"] = (first + second - second, second, third)
    assert verdicts(model)["directions"] is None


def test_every_proof_is_corrupted_above():
    names = {name for classes in (*BY_STATUS.values(), UNEQUAL) for name in verdicts(fit(classes).model)}
    assert names == {corruption[0] for corruption in CORRUPTIONS} | {"orthogonal"}


def test_what_is_too_large_is_left_out_and_says_so():
    left_out = [proof for proof in fit(WIDE).proofs if proof.holds is None]
    assert [proof.name for proof in left_out] == ["mpmath"] and f"past {SMALL} features" in left_out[0].statement
