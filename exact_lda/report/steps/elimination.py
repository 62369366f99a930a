"""S_W u = g, solved as one would on paper."""

from collections.abc import Iterator

from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import sign
from exact_lda.report.blocks import Block, Display
from exact_lda.report.formulas import display, inline
from exact_lda.report.numerals import ROUNDED, signed_sum
from exact_lda.report.problem import BY_HAND, Problem

_ORDINALS = ("first", "second", "third", "fourth")

System = list[Matrix]
"""Each equation's coefficients, followed by its right side."""


def elimination(problem: Problem) -> Iterator[Block]:
    model = problem.model
    systems = _systems(model.S_W, model.g) if model.d <= BY_HAND else []
    if not systems or any(ROUNDED in problem.write.matrix(row) for system in systems for row in system):
        yield "The elimination was done in exact fractions, and is too long to print."
        return
    yield "Written out, the system is"
    yield _equations(problem, systems[0])
    for k in range(model.d - 1):
        if multiples := list(_multiples(problem, systems[k], k)):
            yield f"To eliminate $u_{k + 1}$, use the {_ORDINALS[k]} equation: {'; '.join(multiples)}."
            yield _equations(problem, systems[k + 1])
    if model.status == "regular":
        yield "Now solve from the last equation upward:" if model.d > 1 else "Hence"
        yield display(*(_substituted(problem, systems[-1][k], k) for k in reversed(range(model.d))))


def _systems(matrix: Matrix, right: Matrix) -> list[System]:
    """Before and after each column is cleared. In a semidefinite matrix, a zero pivot has only zeros below it."""
    systems = [[Matrix.vector([*row, side]) for row, side in zip(matrix.rows(), right, strict=True)]]
    for k in range(matrix.width - 1):
        rows, pivot = systems[-1], systems[-1][k]
        systems.append(
            [row - pivot * (row[k] / pivot[k]) if i > k and sign(row[k]) else row for i, row in enumerate(rows)]
        )
    return systems


def _multiples(problem: Problem, system: System, k: int) -> Iterator[str]:
    write, pivot = problem.write, system[k][k]
    for i, row in enumerate(system):
        if i > k and sign(row[k]):
            quotient = rf"{write.number(-row[k])} \div {write.number(pivot)}"
            yield f"multiply it by {inline(quotient, write.number(-row[k] / pivot))} and add it to the {_ORDINALS[i]}"


def _equations(problem: Problem, system: System) -> Display:
    write, unknowns = problem.write, problem.entries("u")
    return display(*([write.combination(row.entries[:-1], unknowns), write.number(row[-1])] for row in system))


def _substituted(problem: Problem, row: Matrix, k: int) -> list[str]:
    write, u = problem.write, problem.model.u
    known = [j for j in range(k + 1, len(u)) if sign(row[j])]
    side = write.number(row[-1])
    if known:
        rest = signed_sum([side, write.products([-row[j] for j in known], [u[j] for j in known])])
        side = rf"\left({rest}\right)"
    return [f"u_{k + 1}", rf"{side} \div {write.number(row[k])}", write.number(u[k])]
