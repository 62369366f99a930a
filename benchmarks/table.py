"""The benchmarks and their targets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs, rivals, solving
from benchmarks.timing import Trial


class Benchmark(NamedTuple):
    name: str
    work: str
    against: str
    trial: Callable[[Path], Trial]
    trials: int
    speed_target: float | None = None
    """Their time over ours, at least."""
    megabytes_target: float | None = None


_DECIMALS = partial(inputs.decimals, 1_000_000, 20, 5)
_FLOATS = partial(inputs.floats, 1_000_000, 20, 5)
_WIDE = partial(inputs.decimals, 20_000, 300, 10)
_EIGEN = partial(rivals.scikit_learn, solver="eigen")
_DEFAULT = partial(rivals.scikit_learn, solver="svd")

# fmt: off
BENCHMARKS = [
    Benchmark("ten-points", "`solve`, ten points", "a minimal SymPy script", solving.ten_points, 9, 2.5),
    Benchmark("fit", "`fit`, 1,000,000 × 20 decimals", "scikit-learn, eigen",
              partial(solving.fit, _DECIMALS, _EIGEN), 5, 3),
    Benchmark("csv", "`solve`, the same as a 142 MB CSV", "pandas and scikit-learn",
              partial(solving.csv, _DECIMALS, "%.3f"), 3, 2, 150),
    Benchmark("csv-10x", "the same, ten times the rows", "itself at one time", solving.csv_scaling, 1, None, 150),
    Benchmark("digits-flint", "`fit`, digits", "d×d in python-flint",
              partial(solving.fit, inputs.digits, rivals.plain_flint), 5, 10),
    Benchmark("digits-sympy", "`fit`, digits", "d×d in `sympy.Matrix`, `solve`",
              partial(solving.fit, inputs.digits, partial(rivals.plain_sympy, method="GJ")), 3, 500),
    Benchmark("digits-sympy-lu", "`fit`, digits", "d×d in `sympy.Matrix`, `LUsolve`",
              partial(solving.fit, inputs.digits, partial(rivals.plain_sympy, method="LU")), 3, 500),
    Benchmark("wide", "`fit`, 20,000 × 300 decimals", "scikit-learn", partial(solving.fit, _WIDE, _DEFAULT), 3, 1 / 5),
    Benchmark("floats", "`fit`, 1,000,000 × 20 full-precision floats", "scikit-learn, eigen",
              partial(solving.fit, _FLOATS, _EIGEN), 3),
    Benchmark("floats-10x", "the same, ten times the rows", "itself at one time", solving.fit_scaling, 1),
    Benchmark("floats-csv", "`solve`, those floats as a 366 MB CSV", "pandas and scikit-learn",
              partial(solving.csv, _FLOATS, "%r"), 1),
]
# fmt: on
