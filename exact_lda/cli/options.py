"""The options of every command that takes data."""

from __future__ import annotations

import argparse
import csv
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from exact_lda import limits

if TYPE_CHECKING:
    from exact_lda.data.sample import Selection
    from exact_lda.model.model import Model

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DATA_HELP = (
    "a table file, a summary (.toml), a document that lists its points, - for standard input, "
    "or ten-points, eight-points, iris, iris-uci or wine"
)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("data options")
    group.add_argument("--label", metavar="COLUMN", help="the column that holds the classes")
    group.add_argument("--features", type=comma_list, metavar="X,Y", help="the columns to use")
    group.add_argument("--classes", type=comma_list, metavar="A,B", help="select and order classes")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help=". or , where a table leaves it open")
    group.add_argument("--skip-missing", action="store_true", help="skip rows with a missing cell, and count them")
    group.add_argument("--ridge", metavar="R", help="use S_W + R·I in place of S_W")
    group.add_argument("--priors", type=comma_list, metavar="P,Q", help="one for each class, summing to 1; or equal")
    group.add_argument(
        "--convention",
        metavar="NAME",
        help="raw (the default), over-nc, over-nc-1, pooled, sklearn, sklearn-1.9.0, sklearn-eigen, mass or spss",
    )


def comma_list(text: str) -> tuple[str, ...]:
    """An item that holds a comma is quoted, as in CSV."""
    return tuple(item.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for item in row)


def digit_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= limits.DIGITS):
        raise argparse.ArgumentTypeError(f"needs a whole number from 0 to {limits.DIGITS:,}")
    return int(text)


def selection_from(options: argparse.Namespace) -> Selection:
    from exact_lda.data.sample import Selection

    return Selection(options.label, options.features, options.classes, options.decimal, options.skip_missing)


def model_from(options: argparse.Namespace, progress: Callable[[str], None]) -> Model:
    from exact_lda.checker.loading import load_data
    from exact_lda.model.model import Model

    sample = load_data(options.data, selection_from(options), progress)
    progress("solving")
    return Model.of(sample, options.ridge, options.priors, options.convention)
