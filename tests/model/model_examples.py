"""Small data sets, and ways to run the model on them."""

import exact_lda
from exact_lda.model.evaluator import Evaluator

UNEQUAL = {
    "1": [(1, 2, 0), (2, 1, 1), (3, 3, 2)],
    "2": [(4, 5, 1), (6, 4, 0), (5, 7, 2), (5, 4, 1)],
    "3": [(2, 6, 3), (3, 8, 5), (1, 7, 4), (4, 6, 2), (0, 8, 6)],
}
PAIR = {"A": [(1, 4), (3, 3), (2, 8)], "B": [(6, 5), (9, 4), (7, 9), (8, 8), (5, 1)]}
COLLINEAR = {label: [(x, y, 2 * x - y) for x, y in points] for label, points in PAIR.items()}
SEPARATED = {"A": [(3, "0.3"), (8, "0.3")], "B": [(4, "0.9"), (5, "0.9"), (9, "0.9")]}
CONCENTRIC = {"A": [(1, 5), (5, 1)], "B": [(0, 2), (2, 0), (7, 7)]}
FOUR_CLASSES = {
    "A": [(1, 0, 2), (3, 1, 1), (2, 2, 4)],
    "B": [(7, 1, 0), (6, 3, 2)],
    "C": [(0, 6, 1), (2, 9, 0), (1, 7, 3), (1, 8, 1)],
    "D": [(3, 2, 9), (5, 3, 8)],
}


def around(*centres):
    """A class of four points about each centre, with the same scatter in every direction."""
    steps = [(2, 1), (-2, -1), (1, -2), (-1, 2)]
    return {f"K{at}": [(x + dx, y + dy) for dx, dy in steps] for at, (x, y) in enumerate(centres)}


SQUARE = around((5, 5), (-5, 5), (-5, -5), (5, -5))
BY_STATUS = {"regular": PAIR, "singular": COLLINEAR, "unbounded": SEPARATED, "no-direction": CONCENTRIC}


def arrays(classes):
    return [point for points in classes.values() for point in points], [c for c in classes for _ in classes[c]]


def fit(classes, /, **options):
    return exact_lda.fit(*arrays(classes), **options)


def evaluator(classes, /, **options):
    return Evaluator(fit(classes, **options).model)


def as_csv(classes):
    X, y = arrays(classes)
    header = [f"x{j + 1}" for j in range(len(X[0]))]
    rows = [[*header, "class"], *([*point, label] for point, label in zip(X, y, strict=True))]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
