"""An independent route to a sample's moments, in `fractions.Fraction`, and ways to feed the readers."""

from fractions import Fraction

from exact_lda.data.sample import Selection
from exact_lda.data.sources import load_sample


def fractions(matrix):
    return [[Fraction(int(entry.p), int(entry.q)) for entry in row] for row in matrix.rows()]


def moments(sample):
    """Each class's size, mean and scatter, and the within scatter."""
    each = zip(sample.classes, sample.sizes, sample.means, sample.scatters, strict=True)
    return {name: (size, fractions(mean.T)[0], fractions(scatter)) for name, size, mean, scatter in each}, fractions(
        sample.within
    )


def moments_by_definition(rows, labels):
    """For rows of anything that `Fraction` reads."""
    classes, span = {}, range(len(rows[0]))
    for name in set(labels):
        points = [[Fraction(cell) for cell in row] for row, label in zip(rows, labels, strict=True) if label == name]
        mean = [sum(column) / len(points) for column in zip(*points, strict=True)]
        scatter = [[sum((x[i] - mean[i]) * (x[j] - mean[j]) for x in points) for j in span] for i in span]
        classes[str(name)] = (len(points), mean, scatter)
    return classes, [[sum(scatter[i][j] for _, _, scatter in classes.values()) for j in span] for i in span]


def load_text(folder, text, name="t.csv", **options):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_sample(path, Selection(**options))
