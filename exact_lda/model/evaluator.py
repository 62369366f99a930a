"""Expressions of the quantity language, evaluated on a model."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from inspect import signature

from exact_lda.errors import InputError, Undefined
from exact_lda.exact.matrix import Matrix
from exact_lda.model import operations
from exact_lda.model.classifier import Classifier
from exact_lda.model.conventions import DERIVED, named, reference
from exact_lda.model.model import Model
from exact_lda.model.operations import FUNCTIONS, Value, as_matrix, as_scalar, as_vector, rationalised
from exact_lda.model.pencil import Pencil
from exact_lda.model.quantities import MATRICES, QUANTITIES, Quantity
from exact_lda.read.grammar import parse_expression
from exact_lda.read.syntax import Node

_QUANTITIES = {(quantity.name, len(quantity.takes)): quantity for quantity in QUANTITIES}
_CALLABLE = {name for name, count in _QUANTITIES if count} | FUNCTIONS.keys() | {"under"}
NAMES = frozenset({name for name, _ in _QUANTITIES} | set(DERIVED))


@lru_cache(maxsize=20_000)
def parse(expression: str) -> Node:
    return parse_expression(expression, _CALLABLE)


def is_matrix(expression: str) -> bool:
    """Whether it names a matrix, even if that has one column."""
    node = parse(expression)
    return node.text in MATRICES or (node.kind == "name" and node.text.startswith("S_"))


class Evaluator:
    """`given` values stand in for names, which is how a formula is run on a document's printed numbers."""

    def __init__(self, model: Model, given: Mapping[str, Value] | None = None):
        self.model, self._given = model, given or {}
        self._values: dict[Node, Value] = {}
        self._pencils: dict[object, Pencil] = {}

    def value(self, expression: str) -> Value:
        return self._evaluate(parse(expression))

    def matrix(self, expression: str) -> Matrix:
        value = self.value(expression)
        return value if isinstance(value, Matrix) else as_matrix(value)

    def derived(self, name: str, of: int = 0) -> Value:
        """A name that the model's convention defines."""
        # A summary of two matrices has no classes. Any label then leads to the error that says so.
        classes = [reference(label) for label in self.model.classes] or ["A"]
        formula = self.model.convention.definition(name, classes, classes[of])
        if name == "within" and self.model.ridge and "S_W" not in self.model.convention.definition(name, ["A"]):
            raise Undefined("a ridge is added to S_W, and this convention builds its within matrix without S_W")
        return self.value(formula) if name in ("roots", "axes") else self.matrix(formula)

    @cached_property
    def classifier(self) -> Classifier:
        """A summary with one within matrix and no sizes is taken to give the shared covariance itself."""
        sample = self.model.sample
        covariance = self.matrix("covariance") if sample.sizes or sample.scatters else self.model.S_W
        return Classifier(self.model, covariance, self.matrix("origin"))

    def pencil(self, between: Value, within: Value) -> Pencil:
        matrices = rationalised(between), rationalised(within)
        key = tuple(matrix.entries for matrix in matrices)
        return self._pencils.setdefault(key, Pencil(self.model, *matrices))

    def _evaluate(self, node: Node) -> Value:
        if node.number:
            return node.number.value
        if node not in self._values:
            self._values[node] = self._compute(node)
        return self._values[node]

    def _compute(self, node: Node) -> Value:
        if node.kind == "name":
            return self._name(node.text)
        if node.is_call("under"):
            return self._under(node.args)
        if node.kind == "call" and node.text not in FUNCTIONS:
            return self._quantity(node.text, node.args)
        if node.kind == "grid":
            return assembled([[self._evaluate(cell) for cell in row.args] for row in node.args])
        return apply(node, map(self._evaluate, node.args))

    def _under(self, args: tuple[Node, ...]) -> Value:
        if len(args) != 2 or args[0].args:
            raise InputError('under takes a convention and an expression, as in under("sklearn", coef)')
        return Evaluator(replace(self.model, convention=named(args[0].text, self.model.C)))._evaluate(args[1])

    def _name(self, name: str) -> Value:
        if name in self._given:
            return self._given[name]
        if name in DERIVED:
            return self.derived(name)
        if name in NAMES:
            return self._quantity(name, ())
        prefix, _, label = name.partition("_")
        if prefix in ("mu", "S", "n") and label:
            if name == "S_B" and label not in self.model.classes:
                raise Undefined("S_B is the scatter of a class B, and there is none; did you mean S_between?")
            return self._quantity("mean" if prefix == "mu" else prefix, (Node("label", text=label),))
        from difflib import get_close_matches

        alike = [other for other in sorted(NAMES) if other.replace("_", "").lower() == name.replace("_", "").lower()]
        close = alike or get_close_matches(name, sorted(NAMES), n=1)
        raise InputError(f"there is no quantity {name!r}" + (f"; did you mean {close[0]}?" if close else ""))

    def _quantity(self, name: str, args: tuple[Node, ...]) -> Value:
        takes_point = (name, 1) in _QUANTITIES and _QUANTITIES[name, 1].takes == "v"
        if takes_point and len(args) == self.model.d > 1 and all(arg.number for arg in args):
            args = (Node("grid", (Node("row", args),)),)  # J(1, 0) for J([1, 0]).
        pairs = zip(quantity_named(name, len(args)).takes, args, strict=True)
        return self.call(name, [_label(node) if kind == "c" else self._evaluate(node) for kind, node in pairs])

    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        """A quantity, on arguments that are already values. A class is given by its label."""
        quantity = quantity_named(name, len(arguments))
        return quantity.compute(self, *map(self._checked, quantity.takes, arguments))

    def _checked(self, kind: str, value: Value) -> Value | int:
        if kind == "c":
            return self._position(str(value))
        if kind == "x":
            return value
        if len(vector := as_vector(value)) != self.model.d:
            raise Undefined(
                f"a point or a direction needs as many entries as features: {self.model.d}, not {len(vector)}"
            )
        return vector

    def _position(self, label: str) -> int:
        classes = self.model.classes
        if not classes:
            raise Undefined("this needs classes, and the data gives only two matrices")
        if label not in classes:
            known = ", ".join(map(reference, classes[:10])) + (", ..." if classes[10:] else "")
            raise InputError(f"{reference(label)} is not a class; the classes are {known}")
        return classes.index(label)


def quantity_named(name: str, count: int) -> Quantity:
    """The one that takes `count` arguments."""
    if (name, count) not in _QUANTITIES:
        raise _wrong_count(name, [other_count for other, other_count in _QUANTITIES if other == name], count)
    return _QUANTITIES[name, count]


def _label(node: Node) -> str:
    if node.args:
        raise InputError('a class is named by its label, as in mean(A) or mean("Iris-setosa")')
    return node.number.text if node.number else node.text


def apply(node: Node, args: Iterable[Value]) -> Value:
    """One step of arithmetic, on the values of the node's arguments. A product stops as soon as it is too large."""
    match node.kind:
        case "sum":
            return operations.add(*args)
        case "minus":
            return operations.negate(*args)
        case "product":
            return reduce(operations.multiply, args)
        case "over":
            return operations.divide(*args)
        case "power":
            return operations.power(*args)
        case "index":
            return operations.index(*args)
        case "call" if node.text in FUNCTIONS:
            if len(node.args) != (count := _argument_count(node.text)):
                raise _wrong_count(node.text, [count], len(node.args))
            return FUNCTIONS[node.text](*args)
    raise InputError(f"{node.text or 'this'!r} has no value here")


def _wrong_count(name: str, counts: list[int], given: int) -> InputError:
    noun = "argument" if counts[-1] == 1 else "arguments"
    return InputError(f"{name} takes {' or '.join(map(str, counts))} {noun}, not {given}")


@lru_cache
def _argument_count(function: str) -> int:
    return len(signature(FUNCTIONS[function]).parameters)


def assembled(rows: list[list[Value]]) -> Matrix:
    """`[1, 0]` is a column. `[[1, 2], [3, 4]]` and `[1, 2; 3, 4]` are matrices by rows."""
    if len(rows) == 1 and not any(isinstance(cell, Matrix) for cell in rows[0]):
        return Matrix.vector(map(as_scalar, rows[0]))
    lines = (
        [as_vector(cell).entries for cell in rows[0]] if len(rows) == 1 else [tuple(map(as_scalar, r)) for r in rows]
    )
    if len({len(line) for line in lines}) > 1:
        raise InputError("the rows of a matrix must have the same length")
    return Matrix.of(lines)
