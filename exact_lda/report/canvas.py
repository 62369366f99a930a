"""From values to places on the page.

Scaling is done in rationals before anything becomes a float, so data of any size or offset can be drawn.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from exact_lda.exact.digits import magnitude, ten_to
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, Rational, Scalar, estimate
from exact_lda.report.blocks import Axis, Figure, Series, Spot
from exact_lda.report.formulas import cell, width
from exact_lda.report.numerals import Numerals

WIDTH, HEIGHT = 300, 220
_MARGIN = Rational(8, 7)
_TICK_GAP = 30
_MOST_STRETCH = 6


@dataclass(frozen=True)
class Scale:
    middle: Rational
    unit: Rational
    """How much of the value one printer's point stands for."""
    length: int

    @staticmethod
    def around(values: Sequence[Scalar], length: int) -> Scale:
        low, high = min(map(estimate, values)), max(map(estimate, values))
        return Scale((low + high) / 2, (high - low or ONE) * _MARGIN / length, length)

    def place(self, value: Scalar) -> float:
        return round(float((estimate(value) - self.middle) / self.unit) + self.length / 2, 1)

    def axis(self, label: str) -> Axis:
        """With ticks at round numbers, thinned if their digits would meet."""
        least, reach = self.unit * _TICK_GAP, self.unit * self.length / 2
        step = next(step for k in (1, 2, 5, 10) if (step := ten_to(magnitude(least)) * k) >= least)
        first, last = int(((self.middle - reach) / step).ceil()), int(((self.middle + reach) / step).floor())
        write = Numerals(2, fractions=False)
        ticks = [(self.place(step * k), write.number(step * k)) for k in range(first, last + 1)]
        stride = 1 + max((width(text) for _, text in ticks), default=0) // 7
        return Axis(label, self.length, [(place, cell(text)) for place, text in ticks[::stride]])


@dataclass(frozen=True)
class Plane:
    x: Scale
    y: Scale

    @staticmethod
    def around(points: Sequence[Matrix]) -> Plane:
        """With one scale on both axes, unless that would flatten the picture."""
        x, y = Scale.around([p[0] for p in points], WIDTH), Scale.around([p[1] for p in points], HEIGHT)
        if (unit := max(x.unit, y.unit)) > _MOST_STRETCH * min(x.unit, y.unit):
            return Plane(x, y)
        return Plane(Scale(x.middle, unit, WIDTH), Scale(y.middle, unit, HEIGHT))

    @property
    def stretch(self) -> Rational:
        """How many times longer a unit is drawn upward than across."""
        return self.x.unit / self.y.unit

    def spot(self, point: Matrix) -> Spot:
        return self.x.place(point[0]), self.y.place(point[1])

    def line(self, through: Matrix, along: Matrix) -> list[Spot]:
        """Its two ends, which lie outside the plot."""
        (x, y), (dx, dy) = self.spot(through), unit_spot(Matrix.vector([along[0], along[1] * self.stretch]))
        return [(round(x + reach * dx, 1), round(y + reach * dy, 1)) for reach in (-WIDTH, WIDTH)]

    def figure(self, caption: str, letter: str, series: Sequence[Series]) -> Figure:
        return Figure(caption, self.x.axis(f"${letter}_1$"), self.y.axis(f"${letter}_2$"), series)


def unit_spot(w: Matrix) -> Spot:
    """A nonzero vector of two entries, scaled so that the larger is ±1."""
    x, y = map(estimate, w)
    size = max(abs(x), abs(y))
    return float(x / size), float(y / size)
