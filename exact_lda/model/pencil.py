"""The eigenproblem of any two matrices, as another convention or a document's own printed numbers pose it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from exact_lda.errors import Undefined
from exact_lda.exact.eigen import Eigenproblem
from exact_lda.exact.linear import ldl_pivots
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ONE, ZERO, Scalar, sign
from exact_lda.model.model import Model
from exact_lda.model.spectrum import Infinite, Spectrum


@dataclass(frozen=True)
class Pencil:
    """between · w = λ · within · w."""

    model: Model
    between: Matrix
    within: Matrix

    @cached_property
    def _scaled_spectrum(self) -> tuple[Spectrum, Scalar] | None:
        """A semidefinite problem's spectrum and a factor for its eigenvalues. Most often it is the model's own."""
        model = self.model
        if not self.between.shape == self.within.shape == (model.d, model.d):
            raise Undefined(f"an eigenproblem here needs two {model.d}×{model.d} matrices")
        if model.sample.within and (model.sample.between or (model.sample.sizes and model.sample.means)):
            above, below = _multiple(self.between, model.S_between), _multiple(self.within, model.S_W)
            if above and below:
                return model.spectrum, above / below
        if all(matrix.equals(matrix.T) and ldl_pivots(matrix) for matrix in (self.between, self.within)):
            return Spectrum.of(self.between, self.within), ONE
        return None

    @cached_property
    def _general(self) -> Eigenproblem:
        return Eigenproblem(self.within.solve(self.between))

    @cached_property
    def values(self) -> tuple[Scalar | Infinite, ...]:
        """The real eigenvalues, zeros too, largest first."""
        if not self._scaled_spectrum:
            return tuple(value for value, count in self._general.values for _ in range(count))
        spectrum, factor = self._scaled_spectrum
        scaled = [value if isinstance(value, Infinite) else value * factor for value in spectrum.values]
        return (*scaled, *[ZERO] * (self.model.d - len(scaled)))

    @cached_property
    def vectors(self) -> tuple[Matrix, ...]:
        """Unit eigenvectors of the positive eigenvalues."""
        if self._scaled_spectrum:
            vectors = self._scaled_spectrum[0].vectors
        else:
            positive = [(value, count) for value, count in self._general.values if sign(value) > 0]
            vectors = tuple(w for value, count in positive for w in self._general.vectors(value, count, self.within))
        return tuple(map(self.model.oriented, vectors))


def _multiple(matrix: Matrix, of: Matrix) -> Scalar | None:
    """The k > 0 with matrix = k · of, if there is one."""
    if sign(of.trace()) <= 0 or sign(matrix.trace()) <= 0:
        return None
    factor = matrix.trace() / of.trace()
    return factor if matrix.equals(of * factor) else None
