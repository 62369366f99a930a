"""The benchmarks and their targets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import checking, inputs, reporting, rivals, solving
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
    Benchmark("csv-10x", "the same, ten times the rows", "1,000,000 rows", solving.csv_scaling, 1, None, 150),
    Benchmark("digits-flint", "`fit`, digits", "d×d in python-flint",
              partial(solving.fit, inputs.digits, rivals.plain_flint), 5, 10),
    Benchmark("digits-sympy", "`fit`, digits", "d×d in `sympy.Matrix`, `solve`",
              partial(solving.fit, inputs.digits, partial(rivals.plain_sympy, method="GJ")), 3, 500),
    Benchmark("digits-sympy-lu", "`fit`, digits", "d×d in `sympy.Matrix`, `LUsolve`",
              partial(solving.fit, inputs.digits, partial(rivals.plain_sympy, method="LU")), 3, 500),
    Benchmark("wide", "`fit`, 20,000 × 300 decimals", "scikit-learn", partial(solving.fit, _WIDE, _DEFAULT), 3, 1 / 5),
    Benchmark("floats", "`fit`, 1,000,000 × 20 full-precision floats", "scikit-learn, eigen",
              partial(solving.fit, _FLOATS, _EIGEN), 3),
    Benchmark("floats-10x", "the same, ten times the rows", "1,000,000 rows", solving.fit_scaling, 1),
    Benchmark("floats-csv", "`solve`, those floats as a 366 MB CSV", "pandas and scikit-learn",
              partial(solving.csv, _FLOATS, "%r"), 1),
    Benchmark("report", "`report`, ten points", "a minimal SymPy script", reporting.report, 5),
    Benchmark("report-10x", "`report`, 100 points", "ten points", reporting.report_scaling, 5),
    Benchmark("prove", "`prove`", "starting SymPy", reporting.prove, 3),
    Benchmark("post", "`check`, one post", "starting SymPy", checking.post, 9, 1),
    Benchmark("posts", "`check`, a folder of 200 posts", "one post", partial(checking.posts, 200), 3, 1 / 50),
    Benchmark("posts-pinned", "the same, pinned", "one pinned post",
              partial(checking.posts, 200, pinned=True), 3, 1 / 50),
    Benchmark("page", "`check`, a 1 MB page", "one post", partial(checking.page, 10**6, 0), 1),
    Benchmark("page-10x", "`check`, a 10 MB page", "1 MB", partial(checking.page, 10**7, 10**6), 1),
    Benchmark("page-tables", "`check`, a 1 MB page with 2,000 tables", "one post",
              partial(checking.page, 10**6, 0, tables=True), 1),
    Benchmark("notebook", "`check`, a notebook with 5 MB of images", "no images", partial(checking.notebook, 50, 0), 3),
    Benchmark("notebook-10x", "`check`, 50 MB of images", "5 MB", partial(checking.notebook, 500, 50), 3),
]
# fmt: on
