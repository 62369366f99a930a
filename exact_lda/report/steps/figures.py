"""Pictures of the points, of their scores, and of the criterion."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, radians, sin

from exact_lda.exact.digits import scientific
from exact_lda.exact.matrix import Matrix
from exact_lda.exact.real import ZERO, Rational, Scalar, estimate
from exact_lda.model.spectrum import Infinite
from exact_lda.report.blocks import Axis, Block, Dial, Figure, Series
from exact_lda.report.canvas import HEIGHT, WIDTH, Plane, Scale, unit_spot
from exact_lda.report.problem import MOST_ROWS, Problem, as_name, left_out

_MOST_CLASSES = 12
_MOST_MARKS = 100
"""For each class."""
_LONGEST_LEGEND = 10
_ROW_HEIGHT = 22

Clouds = Sequence[Sequence[Matrix]]
"""The points of each class."""


def figures(problem: Problem) -> Iterator[Block]:
    model, directions = problem.model, problem.directions
    clouds = _clouds(problem)
    if clouds and model.d == 2:
        yield _points(problem, clouds)
    if clouds and directions:
        yield _scores_on_line(problem, clouds) if len(directions) == 1 else _scores_in_plane(problem, clouds)
    if model.d == 2 and directions and model.status == "regular":
        yield _angles(problem)
    if clouds and model.d == 2 and directions:
        yield _dial(problem, clouds)
    if clouds and (directions or model.d == 2):
        yield from left_out(max(model.sizes), _MOST_MARKS, "points of the largest class")
    elif model.sample.points is not None and model.C > _MOST_CLASSES:
        yield "The points are not drawn: there are too many classes to tell apart."


def _clouds(problem: Problem) -> Clouds:
    model = problem.model
    if model.sample.points is None or model.C > _MOST_CLASSES:
        return []
    return [[model.points(c).row(i) for i in range(min(size, _MOST_MARKS))] for c, size in enumerate(model.sizes)]


def _marks(problem: Problem, plane: Plane, clouds: Clouds) -> list[Series]:
    return [Series("marks", list(map(plane.spot, cloud)), c, _legend(problem, c)) for c, cloud in enumerate(clouds)]


def _legend(problem: Problem, c: int) -> str:
    symbols, labels = problem.symbols, problem.model.classes
    are_readable = labels != symbols and all(label.isascii() and len(label) <= _LONGEST_LEGEND for label in labels)
    return f"{symbols[c]}: {as_name(labels[c])}" if are_readable else f"Class {symbols[c]}"


def _points(problem: Problem, clouds: Clouds) -> Figure:
    model, directions = problem.model, problem.directions
    if len(directions) == 1:
        return _projection(problem, clouds)
    plane = Plane.around([x for cloud in clouds for x in cloud])
    styles: list[Series] = [Series("line", [], legend="$v_1$"), Series("dashed", [], legend="$v_2$")]
    lines = [
        style._replace(spots=plane.line(model.grand_mean, v)) for style, v in zip(styles, directions, strict=False)
    ]
    caption = "The points" + ", with both directions drawn through their mean" * bool(directions) + "."
    return plane.figure(caption, "x", [*_marks(problem, plane, clouds), *lines])


def _projection(problem: Problem, clouds: Clouds) -> Figure:
    model, v = problem.model, problem.directions[0]
    origin = model.midpoint if problem.is_pair else model.grand_mean
    feet = [[origin + v * v.dot(x - origin) for x in cloud] for cloud in clouds]
    plane = Plane.around([x for cloud in (*clouds, *feet) for x in cloud])
    series = [*_marks(problem, plane, clouds), Series("line", plane.line(origin, v), legend="Direction")]
    for c, (cloud, shadow) in enumerate(zip(clouds, feet, strict=True)):
        series.append(Series("feet", list(map(plane.spot, shadow)), c))
        if model.n <= MOST_ROWS:
            series.append(Series("rays", [plane.spot(x) for ray in zip(cloud, shadow, strict=True) for x in ray], c))
    if problem.is_pair:
        series.append(Series("dashed", plane.line(origin, Matrix.vector([-v[1], v[0]])), legend="Threshold"))
    skew = " The axes have different scales, so right angles look skewed." * (plane.stretch != 1)
    return plane.figure(f"The points, and their projections on Fisher's direction.{skew}", "x", series)


def _scores_on_line(problem: Problem, clouds: Clouds) -> Figure:
    v, height = problem.directions[0], _ROW_HEIGHT * (len(clouds) + 1)
    scores = [[problem.ask("score", x, v) for x in cloud] for cloud in clouds]
    scale = Scale.around([z for row in scores for z in row], WIDTH)
    levels = [float(height - _ROW_HEIGHT * (c + 1)) for c in range(len(clouds))]
    series = [Series("marks", [(scale.place(z), levels[c]) for z in row], c) for c, row in enumerate(scores)]
    if problem.is_pair:
        threshold = scale.place(problem.ask("threshold"))
        series.append(Series("dashed", [(threshold, 0), (threshold, height)], legend="Threshold"))
    classes = Axis("Class", height, list(zip(levels, problem.symbols, strict=True)))
    return Figure("The scores, with a row for each class.", scale.axis("Score $z$"), classes, series)


def _scores_in_plane(problem: Problem, clouds: Clouds) -> Figure:
    onto = Matrix.beside(problem.directions[:2]).T
    scores = [[onto @ x for x in cloud] for cloud in clouds]
    plane = Plane.around([z for cloud in scores for z in cloud])
    caption = "The discriminant plane: each point's scores along the first two directions."
    return plane.figure(caption, "z", _marks(problem, plane, scores))


def _angles(problem: Problem) -> Figure:
    model, letter = problem.model, _letter(problem)
    best = _angle(problem.directions[0]) % 180
    score = model.criterion if problem.is_pair else model.ratio
    samples = [(angle, score(_heading(angle))) for angle in range(181)] + [(best, score(problem.directions[0]))]
    curve = sorted(
        ((angle, value) for angle, value in samples if not isinstance(value, Infinite)), key=lambda at: at[0]
    )
    heights = Scale.around([ZERO, *(value for _, value in curve)], HEIGHT // 2)
    across = WIDTH / 180
    peak = round(best * across, 1)
    series = [
        Series(
            "line", [(round(angle * across, 1), heights.place(value)) for angle, value in curve], legend=f"${letter}$"
        ),
        Series("dashed", [(peak, 0), (peak, heights.length)], legend="Fisher"),
    ]
    ticks = [(round(angle * across, 1), f"${angle}$") for angle in range(0, 181, 30)]
    caption = f"The criterion ${letter}$ as the direction makes half a turn. Fisher's direction is at the peak."
    return Figure(
        caption, Axis("Angle from the $x_1$ axis, in degrees", WIDTH, ticks), heights.axis(f"${letter}$"), series
    )


def _letter(problem: Problem) -> str:
    return "J" if problem.is_pair else "R"


def _angle(w: Matrix) -> float:
    x, y = unit_spot(w)
    return degrees(atan2(y, x))


def _heading(angle: int) -> Matrix:
    return Matrix.vector(Rational(round(part(radians(angle)) * 10**6)) for part in (cos, sin))


def _dial(problem: Problem, clouds: Clouds) -> Dial:
    model = problem.model
    points = [x for cloud in clouds for x in cloud]
    plane = Plane.around([*points, *(model.grand_mean * 2 - x for x in points)])
    state: dict[str, object] = {
        "best": round(_angle(problem.directions[0]), 6),
        "centre": plane.spot(model.grand_mean),
        "stretch": _digits(plane.stretch),
        "clouds": [list(map(plane.spot, cloud)) for cloud in clouds],
        "means": [list(map(_digits, mean)) for mean in model.means],
        "between": list(map(_digits, model.g @ model.g.T if problem.is_pair else model.S_between)),
        "within": list(map(_digits, model.S_W)),
    }
    caption = "Turn the line, and watch the scores. These values are a live approximation, and are not proved."
    return Dial(plane.figure(caption, "x", _marks(problem, plane, clouds)), _letter(problem), problem.symbols, state)


def _digits(value: Scalar) -> str:
    """For JavaScript's `Number`. Unlike `float`, this cannot overflow."""
    return "{}e{}".format(*scientific(estimate(value), 16))
