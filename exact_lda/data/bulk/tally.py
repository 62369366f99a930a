"""Running sums of rows and of their outer products, from which the means and scatters follow."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import combinations

import numpy as np
from flint import fmpz_mat

from exact_lda.data.bulk.limbs import BASE, DIGITS, EXACT_ROWS, Array, Limbs
from exact_lda.data.records import Record
from exact_lda.data.rows import RowReader
from exact_lda.data.sample import OnDemand, Sample
from exact_lda.exact.digits import ten_to
from exact_lda.exact.matrix import Matrix

_CARRY_AT = 2**61
_ONE_THREAD_WORK = 2**18


class MatrixSum:
    """An exact sum: int64 matrices, each times its own power of ten, and the rational matrices of the plain route."""

    def __init__(self) -> None:
        self._terms: dict[int, Array] = {}
        self.rationals: list[Matrix] = []

    def add(self, exponent: int, term: Array) -> None:
        """For whole numbers no larger than `_CARRY_AT`."""
        total = self._terms.get(exponent, 0) + term.astype(np.int64)
        if max(total.max(), -total.min()) > _CARRY_AT:
            carried, total = np.divmod(total, BASE)
            self.add(exponent + DIGITS, carried)
        self._terms[exponent] = total

    def add_rational(self, term: Matrix) -> None:
        self.rationals = [sum(self.rationals, term)]

    @staticmethod
    def merged(sums: Iterable["MatrixSum"]) -> "MatrixSum":
        merged = MatrixSum()
        for part in sums:
            merged.rationals += part.rationals
            for exponent, term in part._terms.items():
                merged.add(exponent, term)
        return merged

    def value(self, height: int, width: int) -> Matrix:
        lowest = min(self._terms, default=0)
        whole = np.zeros((height, width), object)
        for exponent, term in self._terms.items():
            whole += term.astype(object) * 10 ** (exponent - lowest)
        return sum(self.rationals, Matrix.from_flint(fmpz_mat(whole.tolist())) * ten_to(lowest))


class Tally:
    """Σ x and Σ x xᵀ for each class."""

    def __init__(self, reader: RowReader):
        self._reader = reader
        self._totals: dict[str, MatrixSum] = defaultdict(MatrixSum)
        self._products: dict[str, MatrixSum] = defaultdict(MatrixSum)

    def add_limbs(self, name: str, limbs: Limbs, start: int, stop: int) -> None:
        """Rows start to stop, all of one class."""
        for first in range(start, stop, EXACT_ROWS):
            block = [(exponent, limb[first : min(first + EXACT_ROWS, stop)]) for exponent, limb in limbs.items()]
            for exponent, limb in block:
                self._totals[name].add(exponent, (np.ones(len(limb)) @ limb)[:, None])
                self._products[name].add(2 * exponent, _product(limb, limb))
            for (low, left), (high, right) in combinations(block, 2):
                cross = _product(left, right).astype(np.int64)
                self._products[name].add(low + high, cross + cross.T)

    def add_records(self, records: Iterable[Record]) -> None:
        """By the plain route."""
        for name, members in self._reader.read(records).items():
            block = Matrix.of(members)
            self._totals[name].add_rational(block.T @ Matrix.vector([1] * block.height))
            self._products[name].add_rational(block.T @ block)

    def sample(self) -> Sample:
        classes, width = self._reader.classes(), len(self._reader.layout.features)
        sizes = tuple(self._reader.sizes[name] for name in classes)
        totals = [self._totals[name].value(width, 1) for name in classes]
        means = tuple(total / size for total, size in zip(totals, sizes, strict=True))
        products = [self._products[name] for name in classes]
        within = MatrixSum.merged(products).value(width, width) - Matrix.beside(totals) @ Matrix.beside(means).T
        scatters = OnDemand(len(classes), lambda at: products[at].value(width, width) - totals[at] @ means[at].T)
        return self._reader.described(Sample((), classes, within, sizes, means, scatters))


def _product(left: Array, right: Array) -> Array:
    """leftᵀ right. A narrow one goes in slabs that BLAS keeps on one thread, as waking others can cost tenfold."""
    rows = _ONE_THREAD_WORK // left.shape[1] ** 2
    slabs = [slice(start, start + rows) for start in range(0, len(left), rows)] if rows > 30 else [slice(None)]
    return reduce(np.add, (left[slab].T @ right[slab] for slab in slabs))
