"""`solve --format json`."""

import json
from collections.abc import Callable
from functools import partial

from exact_lda.exact.digits import closed_form, decimal_or_undecided, enclosure, polynomial_text
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import Scalar
from exact_lda.model.operations import Value
from exact_lda.model.solution import Result, Solution
from exact_lda.model.spectrum import Infinite


def as_json(solution: Solution, places: int) -> str:
    model = solution.model
    quantities = {result.name: _quantity(result, places) for result in solution.results}
    if "eigenvalues" in quantities:
        polynomials = [p and polynomial_text(p) for p in model.spectrum.minimal_polynomials]
        distinct = [text for text in dict.fromkeys(polynomials) if text]
        quantities["eigenvalues"]["polynomials"] = distinct
        quantities["eigenvalues"]["polynomial_index"] = [text and distinct.index(text) for text in polynomials]
    if "directions" in quantities:
        quantities["directions"]["unique"] = [not repeated for repeated in model.spectrum.repeated]
    document = {
        "classes": model.classes,
        "features": model.sample.features,
        "n": model.n if model.sample.sizes else None,
        "sizes": model.sample.sizes,
        "rank": model.rank,
        "status": model.status,
        "witness": _witness(solution, places),
        "notes": model.sample.notes,
        "quantities": quantities,
        "proofs": [vars(proof) for proof in solution.proofs if proof.holds is not None],
        "not_proved": [{"name": p.name, "reason": p.statement} for p in solution.proofs if p.holds is None],
    }
    return json.dumps(document)


def _witness(solution: Solution, places: int) -> dict[str, object]:
    model, dependent = solution.model, solution.dependent_columns()
    witness: dict[str, object] = {
        "dependent_columns": [name for name, _ in dependent],
        "null_vectors": [[str(entry) for entry in null] for _, null in dependent],
    }
    if model.status == "unbounded":
        witness["direction"] = _quantity(Result("", model.witness, False), places)
    if model.status == "no-direction" and model.sample.means:
        witness["common_mean"] = _quantity(Result("", model.means[0], False), places)
    return witness


def _quantity(result: Result, places: int) -> dict[str, object]:
    def bounds(value: Scalar) -> list[str] | None:
        return None if closed_form(value) else [str(end) for end in enclosure(value, places + 6)]

    exact = _shaped(result.value, closed_form, result.is_matrix)
    decimal = _shaped(result.value, partial(decimal_or_undecided, places=places), result.is_matrix)
    if _has_null(exact):
        return {"exact": exact, "decimal": decimal, "enclosure": _shaped(result.value, bounds, result.is_matrix)}
    return {"exact": exact, "decimal": decimal}


def _has_null(shaped: object) -> bool:
    return any(map(_has_null, shaped)) if isinstance(shaped, list) else shaped is None


def _shaped(value: Value, write: Callable[[Scalar], object], is_matrix: bool = False) -> object:
    if isinstance(value, tuple):
        return [_shaped(item, write) for item in value]
    if isinstance(value, Matrix):
        rows = [[write(entry) for entry in row] for row in value.rows()]
        return rows if is_matrix or value.width > 1 else [row[0] for row in rows]
    return "inf" if isinstance(value, Infinite) else value if isinstance(value, str) else write(value)
