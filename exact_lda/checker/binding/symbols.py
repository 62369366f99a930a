"""What each symbol of a formula may stand for."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.knowledge.known import Known
from exact_lda.data.notation import of_symbol
from exact_lda.read.syntax import Node

PointNames = Mapping[str, list[tuple[int, int]]]
"""The (class, row) of each point that a name may mean."""

_STEADY_ROLES = {"mean", "within", "between", "inverse", "size"}
_BY_CLASS = {"mean", "class_matrix", "size", "projected_mean", "class_spread"}


class Symbols:
    def __init__(self, memory: Memory, points: PointNames, run: Callable[[Node], list[Known]]):
        self._memory, self._roles, self._points, self._run = memory, memory.roles, points, run
        self._expanding: set[str] = set()

    def meanings(self, name: str) -> list[Known]:
        """As the document defined it; else as it is usually meant. A direction may have been rescaled since."""
        if name == "±":
            return [Known.given(1), Known.given(-1)]
        usual = [m for m in of_symbol(name) if m.role not in _BY_CLASS or self._roles.class_of(m.subscript) is not None]
        if (defined := self._memory.symbols.get(name)) is not None:
            is_direction = defined and defined[0].is_vector and any(meaning.role == "direction" for meaning in usual)
            return [*defined, *self._roles.directions, *self._roles.all_scaled] if is_direction else defined
        if re.fullmatch(r"I(?:_\w)?", name):
            return self._roles.source.each("I")
        return [*self.particulars(name), *(known for meaning in usual for known in self._roles.candidates(meaning))]

    def is_steady(self, name: str) -> bool:
        """Whether its meaning is settled. `x` is any point, and `w` any direction until one is printed."""
        if name in self._memory.symbols:
            return name not in ("x", "X")
        role = next(iter(of_symbol(name)), None)
        if role and role.role == "direction" and not role.subscript:
            return bool(self._roles.directions)
        return bool(role and role.role in _STEADY_ROLES) or len(self._points.get(_point_key(name), ())) == 1

    def particulars(self, name: str) -> list[Known]:
        """The meanings that come from this document alone: a formula, a point's name, a vector's entry."""
        return [*self._by_formula(name), *self._as_point(name), *self.entries(name)]

    def _by_formula(self, name: str) -> list[Known]:
        if name not in self._memory.formulas or name in self._expanding or len(self._expanding) > 2:
            return []
        self._expanding.add(name)
        try:
            return self._run(self._memory.formulas[name])
        finally:
            self._expanding.remove(name)

    def _as_point(self, name: str) -> list[Known]:
        if not re.fullmatch(r"[xXr](?:_.+)?", name):
            return []
        rows = self._roles.main.residuals if name[0] == "r" else self._roles.main.points
        places = self._points.get(name.replace("_", "")) or self._points.get(_point_key(name)) or []
        known = [rows[c][i] for c, i in places]
        return known or ([] if name[0] == "r" else self._roles.new_points)

    def entries(self, name: str) -> list[Known]:
        """`w_2` of `w`."""
        match = re.fullmatch(r"((?:hat )?[A-Za-z]+?)_?([1-9])(\*?)", name)
        if not match or not any(meaning.role in ("direction", "gap") for meaning in of_symbol(match[1])):
            return []
        vectors = [*self._memory.symbols.get(match[1] + "*", ()), *self.meanings(match[1])]
        at, d = int(match[2]) - 1, self._roles.source.model.d
        return [vector.entry(at) for vector in vectors if vector.is_vector and at < len(vector.floats) == d]


def _point_key(name: str) -> str:
    """`A1`, of `x_{A1}` or `r_{A,1}`."""
    return re.sub("[_,]", "", name[2:]) if re.match("[xXr]_", name) else "?"
