"""The arithmetic of the quantity language. The checker runs a document's formulas with the same operations."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from exact_lda import limits
from exact_lda.errors import LimitError, Undefined
from exact_lda.exact import real
from exact_lda.exact.digits import simplified
from exact_lda.exact.linear import least_solution, null_space
from exact_lda.exact.matrix import Matrix, matrix_sum
from exact_lda.exact.real import Rational, Real, Scalar
from exact_lda.model.spectrum import Infinite

Value: TypeAlias = "Scalar | Matrix | Infinite | str | tuple[Value, ...]"
"""A string is a class label. A tuple is a list, such as the eigenvalues or the directions."""


def numeric(value: Value) -> Scalar | Matrix:
    """A list of numbers counts as a vector, a list of vectors as a matrix's columns, and a 1×1 matrix as a number."""
    if isinstance(value, tuple) and value:
        value = Matrix.beside([as_vector(item) for item in value])
        value = value.T if value.height == 1 else value
    if isinstance(value, Matrix):
        return value[0] if len(value) == 1 else value
    if isinstance(value, Rational | Real):
        return value
    raise Undefined("arithmetic needs finite numbers, and cannot use inf, a class label or an empty list")


def as_scalar(value: Value) -> Scalar:
    if isinstance(number := numeric(value), Matrix):
        raise Undefined(f"a number is needed here, not a {number.height}×{number.width} matrix")
    return number


def as_matrix(value: Value) -> Matrix:
    return number if isinstance(number := numeric(value), Matrix) else Matrix.vector([number])


def as_vector(value: Value) -> Matrix:
    matrix = as_matrix(value)
    if 1 not in matrix.shape:
        raise Undefined(f"a vector is needed here, not a {matrix.height}×{matrix.width} matrix")
    return matrix if matrix.width == 1 else matrix.T


def add(*terms: Value) -> Value:
    numbers = [numeric(term) for term in terms]
    if any(isinstance(number, Matrix) for number in numbers):
        return _bounded(matrix_sum(map(as_matrix, numbers)))
    return _bounded(real.total(map(as_scalar, numbers)))


def multiply(left: Value, right: Value) -> Value:
    a, b = numeric(left), numeric(right)
    if isinstance(a, Matrix):
        return _bounded(numeric(a @ b) if isinstance(b, Matrix) else a * b)
    return _bounded(b * a if isinstance(b, Matrix) else a * b)


def negate(value: Value) -> Value:
    return -numeric(value)


def divide(top: Value, bottom: Value) -> Value:
    return multiply(top, real.reciprocal(as_scalar(bottom)))


def power(base: Value, exponent: Value) -> Value:
    number, times = numeric(base), as_scalar(exponent)
    if not isinstance(number, Matrix):
        return real.power(number, times)
    if isinstance(times, Real) or times.q != 1 or number.height != number.width:
        raise Undefined("only a square matrix has powers, and only whole ones")
    if abs(times) * max(map(real.size_in_bits, number)) > limits.POWER_BITS:
        raise LimitError(f"a power has more than {limits.POWER_BITS:,} bits")
    if times == 0:
        return Matrix.identity(number.height)
    factor: Value = number.inverse() if times < 0 else number
    return real.repeated(factor, abs(int(times.p)), multiply)


def _bounded(value: Scalar | Matrix) -> Value:
    """A `Real` is bounded where it is turned into digits."""
    entries = value.entries if isinstance(value, Matrix) else (value,)
    if any(not isinstance(entry, Real) and entry.height_bits() > limits.POWER_BITS for entry in entries):
        raise LimitError(f"a result has more than {limits.POWER_BITS:,} bits")
    return value


def index(value: Value, *places: Value) -> Value:
    """From 1. One index takes an entry of a vector, a row of a matrix, or an item of a list."""
    if isinstance(value, tuple):
        item = value[position(places[0], len(value))]
        return index(item, *places[1:]) if places[1:] else item
    matrix = as_matrix(value)
    if len(places) == 2:
        return matrix[position(places[0], matrix.height), position(places[1], matrix.width)]
    if len(places) > 2:
        raise Undefined("a matrix takes at most two indices")
    if 1 in matrix.shape:
        return matrix[position(places[0], len(matrix))]
    return matrix.row(position(places[0], matrix.height))


def position(place: Value, count: int) -> int:
    number = as_scalar(place)
    if isinstance(number, Real) or number.q != 1 or not 1 <= number <= count:
        raise Undefined(f"an index here must be a whole number from 1 to {count}")
    return int(number.p) - 1


def rationalised(value: Value) -> Matrix:
    """With each entry that is rational in disguise, such as sqrt(2)·sqrt(2), made plainly so."""
    matrix = as_matrix(value)
    return matrix if matrix.flint is not None else Matrix(matrix.height, matrix.width, map(simplified, matrix))


def solve(left: Value, right: Value) -> Matrix:
    """The solution, or for a singular matrix the one of least length."""
    matrix, goal = rationalised(left), as_matrix(right)
    if matrix.height != matrix.width or matrix.height != goal.height:
        raise Undefined("solve needs a square matrix, and a right side with as many rows")
    if matrix.flint is None or not (null := null_space(matrix)):
        return matrix.solve(goal)
    is_symmetric = matrix.equals(matrix.T)
    symmetric, side = (matrix, goal) if is_symmetric else (matrix.T @ matrix, matrix.T @ goal)
    if not (matrix @ (solution := least_solution(symmetric, side, null))).equals(goal):
        raise Undefined("the matrix is singular, and the system has no solution")
    return solution


def _whiten(directions: Value, metric: Value) -> Value:
    if isinstance(directions, tuple):
        return tuple(_whiten(direction, metric) for direction in directions)
    w = as_vector(directions)
    return w / real.sqrt(w.dot(as_matrix(metric) @ w))


def _columns(vectors: Value) -> Value:
    if not isinstance(vectors, tuple) or not vectors:
        raise Undefined("there are no vectors to set side by side")
    return Matrix.beside([as_vector(vector) for vector in vectors])


def _entrywise(left: Value, right: Value) -> Value:
    a, b = as_vector(left), as_vector(right)
    if a.shape != b.shape:
        raise Undefined("entrywise needs two vectors of one length")
    return Matrix.vector(x * y for x, y in zip(a, b, strict=True))


def _diag(value: Value) -> Value:
    matrix = as_matrix(value)
    if 1 in matrix.shape:
        return Matrix.diagonal(matrix.entries)
    return Matrix.vector(matrix[i, i] for i in range(min(matrix.shape)))


def _adjugate(value: Value) -> Value:
    """By Faddeev and LeVerrier's recurrence, which needs no inverse."""
    matrix = as_matrix(value)
    matrix.trace()  # Refuses one that is not square.
    result = identity = Matrix.identity(matrix.height)
    for step in range(1, matrix.height):
        product = matrix @ result
        result = identity * (product.trace() / step) - product
    return result


def _each(function: Callable[[Scalar], Scalar]) -> Callable[[Value], Value]:
    def applied(value: Value) -> Value:
        matrix = as_matrix(value)
        return numeric(Matrix(matrix.height, matrix.width, map(function, matrix)))

    return applied


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "T": lambda value: numeric(as_matrix(value).T),
    "inv": lambda value: numeric(as_matrix(value).inverse()),
    "det": lambda value: as_matrix(value).det(),
    "adj": _adjugate,
    "trace": lambda value: as_matrix(value).trace(),
    "diag": _diag,
    "solve": solve,
    "null": lambda value: tuple(null_space(rationalised(value))),
    "norm": lambda value: as_matrix(value).norm(),
    "unit": lambda value: as_vector(value) / as_vector(value).norm(),
    "whiten": _whiten,
    "outer": lambda value: as_vector(value) @ as_vector(value).T,
    "columns": _columns,
    "column": lambda value, place: as_matrix(value).column(position(place, as_matrix(value).width)),
    "entrywise": _entrywise,
    "sum": lambda value: real.total(as_matrix(value)),
    "abs": _each(abs),
    "sqrt": _each(real.sqrt),
    "ln": _each(real.log),
    "exp": _each(real.exp),
}
"""The functions that need no data."""
