"""Proofs for one model. Each checks the model's results by a route that did not produce them, and can fail."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from exact_lda.data.sample import residuals_about
from exact_lda.errors import Undecided
from exact_lda.exact.linear import independent_columns, ldl_pivots, modular_rank
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import Rational, Real, Scalar, compare, sign
from exact_lda.model.model import Model
from exact_lda.model.spectrum import Infinite

SMALL = 20
"""Up to this many features, proofs may eliminate and expand determinants."""
_CHEAP_ROOTS = 20_000
_MOST_ROWS = 5_000


@dataclass(frozen=True)
class Proof:
    name: str
    holds: bool | None
    """None when it was left out."""
    statement: str
    """What was shown and how, or why it was left out."""


def prove(model: Model) -> list[Proof]:
    steps: dict[str, Callable[[Model], Iterator[Proof]]] = {
        "symmetric": _symmetric,
        "positive-definite": _definite,
        "solution": _solution,
        "eigenvalue": _eigenvalue,
        "optimal": _optimal,
        "between": _between,
        "total": _total,
        "directions": _directions,
        "mpmath": _second_opinion,
    }
    proofs: list[Proof] = []
    for name, step in steps.items():
        try:
            proofs += step(model)
        except Undecided as error:
            proofs.append(Proof(name, None, f"the proof of the {name}: {error}"))
    return proofs


def independent_residuals(model: Model) -> list[tuple[int, int]]:
    """The first residuals that span all the others, as (class, row) pairs."""
    places = [(c, i) for c in range(model.C) for i in range(model.sizes[c])]
    rows = [row for c in range(model.C) for row in model.residuals(c).rows()]
    return [places[at] for at in independent_columns(Matrix.of(rows).T)]


def _has_few_points(model: Model) -> bool:
    return model.sample.points is not None and model.n <= _MOST_ROWS


def _is_bounded_pair(model: Model) -> bool:
    return model.C == 2 and model.sample.means is not None and model.status in ("regular", "singular")


def _symmetric(model: Model) -> Iterator[Proof]:
    yield Proof("symmetric", model.S_W.equals(model.S_W.T), "S_W equals its transpose")


def _definite(model: Model) -> Iterator[Proof]:
    S_W, d = model.S_W, model.d
    if model.rank < d:
        null = Matrix.beside(model.null_vectors)
        holds = (S_W @ null).is_zero() and _rank(null) == d - model.rank == d - _rank(S_W)
        vectors = "a nonzero vector" if null.width == 1 else f"{null.width} independent vectors"
        yield Proof("singular", holds, f"S_W has rank {model.rank}, and sends {vectors} to 0")
    elif d > SMALL:
        method = "it is semidefinite by construction, and has full rank (by modular arithmetic alone)"
        yield Proof("positive-definite", _rank(S_W) == d, f"S_W is positive definite: {method}")
    else:
        pivots = ldl_pivots(S_W)
        holds, method = pivots is not None and all(pivots), "by LDL^T alone, whose pivots are all positive"
        if _has_few_points(model) and not model.ridge:
            places = independent_residuals(model)
            det = Matrix.beside([model.residuals(c).row(i) for c, i in places]).det() if len(places) == d else 0
            holds = holds and det != 0
            names = ", ".join(f"{model.classes[c]}#{i + 1}" for c, i in places)
            residuals = f"residuals {names}" if d <= 3 else f"{d} residuals"
            shown = f" (determinant {det})" if len(str(det)) < 25 else ""
            witness = f"residual {names} is not 0" if d == 1 else f"{residuals} are independent{shown}"
            method = f"{witness}, and LDL^T agrees"
        yield Proof("positive-definite", holds, f"S_W is positive definite: {method}")


def _rank(matrix: Matrix) -> int:
    return matrix.width if modular_rank(matrix) == matrix.width else len(independent_columns(matrix))


def _solution(model: Model) -> Iterator[Proof]:
    if _is_bounded_pair(model):
        holds = (model.S_W @ model.u).equals(model.g) and not any(sign(z.dot(model.u)) for z in model.null_vectors)
        yield Proof("solution", holds, "S_W u = g" + (", and no shorter u does that" if model.null_vectors else ""))
    elif model.status == "unbounded":
        w = model.witness
        gaps = model.offsets.T @ w if model.sample.means else model.S_between @ w
        holds = (model.S_W @ w).is_zero() and not gaps.is_zero()
        yield Proof("unbounded", holds, "the witness has a gap and no spread")
    elif model.status == "no-direction":
        holds = model.offsets.is_zero() if model.sample.means else model.S_between.is_zero()
        yield Proof("no-direction", holds, "all class means are equal" if model.sample.means else "S_between is 0")


def _eigenvalue(model: Model) -> Iterator[Proof]:
    if not _is_bounded_pair(model):
        return
    S_W, g, J, d = model.S_W, model.g, model.J, model.d
    assert isinstance(J, Rational)
    score = model.criterion(model.u)
    holds = not isinstance(score, Infinite) and compare(score, J) == 0 == compare(g.dot(model.u), J)
    holds &= d > SMALL or (_is_unit_along(model.v, model.u) and sign(g.dot(model.v)) > 0)  # So J(v) = J(u).
    if d <= SMALL and model.status == "regular":
        # Two polynomials of degree d that agree at d + 1 points are the same.
        outer, det = g @ g.T, S_W.det()
        holds &= all((outer - S_W * t).det() == det * (-t) ** (d - 1) * (J - t) for t in range(d + 1))
        method = "det(g g^T - t S_W) = det(S_W) (-t)^(d-1) (J - t)"
    else:
        holds &= (g * g.dot(model.u)).equals(S_W @ model.u * J)
        method = "g g^T has rank one and g g^T u = J S_W u"
    yield Proof("eigenvalue", holds, f"{method}, so the eigenvalue is J = g^T u = J(v)")


def _optimal(model: Model) -> Iterator[Proof]:
    if not _is_bounded_pair(model):
        return
    S_W, g, J = model.S_W, model.g, model.J
    assert isinstance(J, Rational)
    if model.d <= SMALL:
        holds, method = ldl_pivots(S_W * J - g @ g.T) is not None, "J S_W - g g^T is positive semidefinite"
    else:
        holds = (S_W @ model.u).equals(g) and model.spread(model.u) == J
        method = "u^T S_W u = J, so (g^T w)^2 <= J w^T S_W w by Cauchy-Schwarz"
    yield Proof("optimal", holds, f"no direction scores higher: {method}")


def _between(model: Model) -> Iterator[Proof]:
    if not (model.sample.means and model.sample.sizes):
        return
    holds = model.S_between.equals(model.between_by_definition())
    if model.C == 2:
        first, second = model.class_weights
        holds &= model.S_between.equals(model.g @ model.g.T * (first * second / model.n))
        yield Proof("between", holds, f"S_between = ({'n p_1 p_2' if model.given_priors else 'n_1 n_2 / n'}) g g^T")
    else:
        yield Proof("between", holds, "S_between is the sum of n_c (mu_c - mu)(mu_c - mu)^T")


def _total(model: Model) -> Iterator[Proof]:
    statement = "S_total = S_W + S_between" + (" (weighted by size, not by the priors)" if model.given_priors else "")
    if not _has_few_points(model):
        yield Proof("total", None, f"{statement}: it needs the points, and at most {_MOST_ROWS:,} of them")
        return
    centred = [residuals_about(model.points(c), model.grand_mean) for c in range(model.C)]
    total = matrix_sum(rows.T @ rows for rows in centred) + Matrix.identity(model.d) * model.ridge
    holds = total.equals(model.S_total) and (bool(model.given_priors) or total.equals(model.S_W + model.S_between))
    yield Proof("total", holds, f"{statement}, with S_total summed from the points")


def _directions(model: Model) -> Iterator[Proof]:
    if model.status == "no-direction":
        return
    if not (model.sample.sizes or model.sample.between):
        yield Proof("directions", None, "the eigenvalues of (S_between, S_W): they need the class sizes")
        return
    spectrum, S_W, S_between = model.spectrum, model.S_W, model.S_between
    values = model.eigenvalues
    bound, most = ("d", model.d) if model.sample.between else ("min(d, C-1)", min(model.d, model.C - 1))
    holds = len(values) == len(independent_columns(model.offsets if model.sample.means else S_between)) <= most
    found = "there is 1 direction" if len(values) == 1 else f"there are {len(values)} directions"
    count = f"{found}, of at most {bound} = {most}"
    if max((value.form_cost for value in values if isinstance(value, Real)), default=0) * model.d > _CHEAP_ROOTS:
        holds &= (spectrum.D @ spectrum.K @ spectrum.D.T).equals(S_between)
        holds &= ((S_W + S_between) @ spectrum.U).equals(spectrum.D)
        yield Proof("directions", holds, f"{count}, from a reduced problem whose solve is verified")
        yield Proof("orthogonal", None, "each direction's equation and S_W-orthogonality: too large to expand")
        return
    holds &= all(_order(a, b) >= 0 for a, b in pairwise(values))
    holds &= all(_is_eigenpair(value, w, S_between, S_W) for value, w in zip(values, spectrum.vectors, strict=True))
    holds &= model.d > SMALL or all(map(_is_unit_along, model.directions, spectrum.vectors))
    equation = "S_between w = lambda S_W w" + (" (S_W w = 0 for inf)" if model.status == "unbounded" else "")
    yield Proof("directions", holds, f"{count}, and {'it' if len(values) == 1 else 'each'} solves {equation}")
    if len(values) > 1:
        yield Proof("orthogonal", holds and _are_orthogonal(model), "the directions are S_W-orthogonal")


def _is_unit_along(unit: Matrix, w: Matrix) -> bool:
    """Cauchy-Schwarz is an equality only for parallel vectors."""
    return compare(unit.dot(unit), 1) == 0 == compare(unit.dot(w) * unit.dot(w), w.dot(w))


def _order(a: Scalar | Infinite, b: Scalar | Infinite) -> int:
    if isinstance(a, Infinite) or isinstance(b, Infinite):
        return isinstance(a, Infinite) - isinstance(b, Infinite)
    return compare(a, b)


def _is_eigenpair(value: Scalar | Infinite, w: Matrix, between: Matrix, within: Matrix) -> bool:
    """A vector that both matrices send to 0 solves the equation for any value, and does not count."""
    gap, spread = between @ w, within @ w
    return not gap.is_zero() and (spread if isinstance(value, Infinite) else gap - spread * value).is_zero()


def _are_orthogonal(model: Model) -> bool:
    """Symmetry makes the eigenvectors of distinct eigenvalues orthogonal. The others are multiplied out.

    S_between stands in for S_W there: it is the same test for a finite eigenvalue, and not an empty one for inf.
    """
    if not (model.S_W.equals(model.S_W.T) and model.S_between.equals(model.S_between.T)):
        return False
    pairs = combinations(zip(model.eigenvalues, model.spectrum.vectors, strict=True), 2)
    return all(sign(v.dot(model.S_between @ w)) == 0 for (a, v), (b, w) in pairs if _order(a, b) == 0)


def _second_opinion(model: Model) -> Iterator[Proof]:
    if not (model.sample.sizes or model.sample.between) or model.status == "no-direction":
        return
    if model.d > SMALL:
        yield Proof("mpmath", None, f"a second opinion from mpmath: it is slow past {SMALL} features")
        return
    from exact_lda.model.second_opinion import DIGITS, agrees

    yield Proof("mpmath", agrees(model), f"mpmath, by Cholesky and a symmetric eigensolver, agrees to {DIGITS} digits")
