"""What an example has in use at one point: its settings, directions, new points and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, TypeVar

from exact_lda.checker.knowledge.catalogue import Catalogue, Source
from exact_lda.checker.knowledge.directions import Projection, scaled_directions
from exact_lda.checker.knowledge.known import Known, as_float
from exact_lda.checker.knowledge.setting import CHOICES, Setting

_Item = TypeVar("_Item")
_MOST_IN_USE = 4


@dataclass(eq=False)
class Context:
    source: Source
    settings: list[Setting]
    """The one that was settled; then any that the document brought in under a new symbol."""
    subscripts: dict[str, int] = field(default_factory=dict)
    """The class that each subscript stands for."""
    directions: list[Known] = field(default_factory=list)
    """Those that the document has printed. These and the new points are latest first."""
    new_points: list[Known] = field(default_factory=list)
    functions: dict[str, tuple[Known, Known | None]] = field(default_factory=dict)
    """The slope and the constant of each linear function that the document has written out."""
    stated_priors: dict[str, Known] = field(default_factory=dict)
    """By subscript."""
    _lasting: dict[object, list[Any]] = field(default_factory=dict)
    _current: dict[object, list[Any]] = field(default_factory=dict)
    _state: tuple[object, ...] = ()
    _projections: dict[object, Projection] = field(default_factory=dict)

    def once(self, key: object, make: Callable[[], Iterable[_Item]]) -> list[_Item]:
        """A list that depends only on the settings."""
        if (key := (key, *self.settings)) not in self._lasting:
            self._lasting[key] = list(make())
        return self._lasting[key]

    def now(self, key: object, make: Callable[[], Iterable[_Item]]) -> list[_Item]:
        """A list that is made again when anything in use changes."""
        in_use = (*self.directions, None, *self.new_points, *self.functions.values(), *self.stated_priors.values())
        if (state := (*self.settings, *in_use)) != self._state:
            self._state, self._current = state, {}
        if key not in self._current:
            self._current[key] = list(make())
        return self._current[key]

    @property
    def main(self) -> Catalogue:
        return self.source.under(self.settings[0])

    @property
    def catalogues(self) -> list[Catalogue]:
        return [self.source.under(setting) for setting in self.settings]

    def class_of(self, index: str) -> int | None:
        return self.subscripts.get(index.casefold())

    def add_direction(self, w: Known) -> None:
        _put_first(w, self.directions)

    def add_point(self, x: Known) -> None:
        _put_first(x, self.new_points)

    def is_typical(self, point: Sequence[float]) -> bool:
        """Whether some numbers could be a new point: each lies among the data, and there is a direction to score it."""
        model = self.source.model
        if not (self.directions and self.main.means and len(point) == model.d):
            return False
        sizes, columns = model.sample.sizes, zip(*(mean.floats for mean in self.main.means), strict=True)
        spreads = (sqrt(as_float(model.S_W[j, j]) / (sum(sizes) if sizes else 1)) for j in range(model.d))
        return all(min(m) - 3 * s <= x <= max(m) + 3 * s for x, m, s in zip(point, columns, spreads, strict=True))

    def add_function(self, name: str, slope: Known, constant: Known | None) -> None:
        self.functions.pop(name, None)
        self.functions = dict([*self.functions.items(), (name, (slope, constant))][-_MOST_IN_USE:])

    def follow(self, known: Known, roles: Sequence[str]) -> None:
        """The document's own formula for a matrix outranks the convention that its digits suggested."""
        for name in {"within", "between"} & set(roles):

            def has_it(setting: Setting, name: str = name) -> bool:
                return any(other.is_same(known) for other in getattr(self.source.under(setting), name))

            options = (self.settings[0].changed(name, choice) for choice in CHOICES[name])
            if not any(map(has_it, self.settings)) and (setting := next(filter(has_it, options), None)):
                is_first = not any(other.quantity in self.source.printed for other in getattr(self.main, name))
                self.settings[:] = [setting, *self.settings[1:]] if is_first else [*self.settings, setting]

    def scaled(self, which: int) -> list[Known]:
        """One direction, at each usual scale."""
        return self.once(which, lambda: (w for one in self.catalogues for w in scaled_directions(one, which)))

    @property
    def all_scaled(self) -> list[Known]:
        def every() -> Iterable[Known]:
            yield from (w for which in range(len(self.main.axes)) for w in self.scaled(which))
            yield from (w for axis in self.main.spare_axis for w in (axis, -axis))

        return self.once("scaled", every)

    def projection(self, w: Known) -> Projection:
        key = (w.quantity or w, self.settings[0])
        if key not in self._projections:
            self._projections[key] = Projection(self.main, self.source.tracked(w.column))
        return self._projections[key]

    @property
    def projections(self) -> list[Projection]:
        """Along the directions that the document uses; before it has printed one, along the usual ones."""
        usual = [*self.main.axes[:2], *self.main.weights[: self.source.model.C == 2]]
        return [self.projection(w) for w in self.directions or usual if w.is_vector]

    @property
    def named_projections(self) -> list[Projection]:
        """A name may also mean the direction as solved, which some authors print only an entry at a time."""
        solved = self.main.weights[:2] if self.source.model.C == 2 else []
        return list(dict.fromkeys([*self.projections, *(self.projection(w) for w in solved if w.is_vector)]))

    def applied(self, function: str, x: Known) -> Known | None:
        w, constant = self.functions[function]
        if not constant or x.column.shape != w.shape:
            return None
        return w.dot(x) if constant.quantity == "0" else w.dot(x) + constant

    def transformed(self, points: Sequence[Known]) -> list[list[Known]]:
        """Each point's scores along the first directions that the document has printed, from each origin."""
        projections = self.projections[: len(self.main.axes)]
        lists = ([one.score(x, origin) for one in projections] for origin in range(2) for x in points)
        return [[score for score in scores if score] for scores in lists if all(scores)]


def _put_first(known: Known, recent: list[Known]) -> None:
    recent[:] = [known, *(other for other in recent if not other.is_same(known))][:_MOST_IN_USE]
