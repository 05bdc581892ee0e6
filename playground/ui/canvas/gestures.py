"""What a press, a drag and a release in a picture do to the experiment.

Each drag is a function from the pointer's position to the experiment so far. The canvas previews
that while the pointer moves, and commits it on release.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from playground.core.arrays import Floats, blocks
from playground.core.data.columns import CategoryColumn
from playground.core.data.problem import Points, Problem
from playground.core.data.target import NO_LABEL, shown_class
from playground.core.experiment import Experiment
from playground.core.geometry.polygons import Box
from playground.core.limits import BadInput
from playground.ui.pictures.picture import AxesPicture, Picture

Drag = Callable[[QPointF], Experiment]
GRAB_RADIUS = 10
BRUSH_RADIUS = 30
_SPRAY_SPACING = 9
_POINTS_AT_ONCE = 65_536


def pixel(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])


def point_under(
    picture: Picture, problem: Problem, position: QPointF, farther: float = 0
) -> Points | None:
    """The nearest point within reach. Of several in one place, the one that came last."""
    found, nearest = None, float(picture.state.theme.px(GRAB_RADIUS) + farther) ** 2
    for part in problem.parts:
        drawn = part if picture.draws_every_point else part.sample
        for points in map(drawn.cut, blocks(len(drawn), 1, _POINTS_AT_ONCE)):
            distances = squared_distances(picture.place(points), position)
            at = len(points) - 1 - int(distances[::-1].argmin())
            if distances[at] <= nearest:
                found, nearest = points.pick([at]), distances[at]
    return found


def gives_every_feature(experiment: Experiment, picture: Picture) -> bool:
    return picture.shown >= len(experiment.features.columns)


def with_points(
    experiment: Experiment, picture: Picture, spots: Floats, label: int | None
) -> Experiment:
    """`label` is a class; NO_LABEL where the place gives the number; or None for "?" points."""
    if not gives_every_feature(experiment, picture):
        needed = len(experiment.features.columns)
        raise BadInput(
            f"A point needs a value for all {needed} trained features, and this "
            f"view gives {picture.shown or 'none'}. Use another view, or Data > Table of Points."
        )
    located = [
        picture.locate(QPointF(x, y)) for x, y in spots.tolist() if picture.plot.contains(x, y)
    ]
    values = [place for place in located if place is not None]
    if not values:
        return experiment
    columns = picture.columns[: picture.shown if label is None else None]
    given = _table_values(experiment, columns, np.array(values))
    added = experiment.dataset.add(given, columns, NO_LABEL if label is None else label)
    return replace(experiment, dataset=added)


def _table_values(experiment: Experiment, columns: tuple[int, ...], places: Floats) -> Floats:
    """A filled-in category has one more tick than levels, and that stands for a missing value."""
    values = places[..., : len(columns)].copy()
    for axis, column in enumerate(experiment.dataset.table[j] for j in columns):
        if isinstance(column, CategoryColumn) and experiment.features.fill:
            values[..., axis] = np.where(
                values[..., axis] == len(column.levels), np.nan, values[..., axis]
            )
    return values


def next_class(experiment: Experiment, point: Points) -> Experiment:
    """The point in the next class that is not hidden."""
    dataset, row = experiment.dataset, int(point.rows[0])
    label = shown_class(dataset.target.classes, int(dataset.target.y[row]) + 1)
    if label is None or label == dataset.target.y[row]:
        return experiment
    return replace(experiment, dataset=dataset.relabel(row, label))


def move_threshold(experiment: Experiment, picture: Picture) -> Drag:
    def drag(position: QPointF) -> Experiment:
        value = picture.threshold_at(inside(picture, position))
        moved = experiment.thresholds.moved_to(value, picture.state.fit.has_probability)
        return experiment.with_thresholds(moved)

    return drag


def move_point(experiment: Experiment, picture: Picture, point: Points, grip: QPointF) -> Drag:
    offset = QPointF(*picture.place(point)[0]) - grip
    row = int(point.rows[0])
    # A "?" point stays one, wherever it is taken.
    columns = picture.columns[: None if experiment.dataset.target.known[row] else picture.shown]

    def drag(position: QPointF) -> Experiment:
        values = picture.locate(inside(picture, position + offset), point)
        if values is None:
            return experiment
        moved = experiment.dataset.move(row, columns, _table_values(experiment, columns, values))
        return replace(experiment, dataset=moved)

    return drag


def spray(experiment: Experiment, picture: Picture, label: int) -> Drag:
    random = np.random.default_rng(len(experiment.dataset))
    last: QPointF | None = None

    def drag(position: QPointF) -> Experiment:
        nonlocal experiment, last
        if last is None or (position - last).manhattanLength() >= _SPRAY_SPACING:
            count = 5 if last is None else 1
            angles = random.uniform(0, 2 * np.pi, count)
            radii = picture.state.theme.px(BRUSH_RADIUS) * np.sqrt(random.random(count))
            spots = pixel(position) + np.column_stack(
                [radii * np.cos(angles), radii * np.sin(angles)]
            )
            experiment, last = with_points(experiment, picture, spots, label), position
        return experiment

    return drag


def erase(experiment: Experiment, picture: Picture, problem: Problem, start: QPointF) -> Drag:
    places = np.vstack([picture.place(part) for part in problem.parts])
    rows = np.concatenate([part.rows for part in problem.parts])
    radius = picture.state.theme.px(BRUSH_RADIUS)
    wiped, original, last = np.zeros(len(rows), dtype=bool), experiment.dataset, pixel(start)

    def drag(position: QPointF) -> Experiment:
        nonlocal experiment, last
        # A fast stroke wipes all along its way, not only where the pointer was reported.
        way, offsets = pixel(position) - last, places - last
        offsets -= np.clip(offsets @ way / max(float(way @ way), 1), 0, 1)[:, None] * way
        reached, last = squared_distances(offsets, QPointF()) <= radius**2, pixel(position)
        if (reached & ~wiped).any():
            wiped[reached] = True
            experiment = replace(experiment, dataset=original.remove(rows[wiped]))
        return experiment

    return drag


def zoomed(picture: Picture, box: Box, position: QPointF, factor: float) -> Box:
    """The view's box scaled about the pointer, as far as floats can tell its pixels apart."""
    pivots = [(low + high) / 2 for low, high in box]
    if isinstance(picture, AxesPicture):
        pivots = picture.axes.values(pixel(position)).tolist()
    scaled = [
        (pivot + (low - pivot) * factor, pivot + (high - pivot) * factor)
        for (low, high), pivot in zip(box[: picture.ranges], pivots, strict=False)
    ]
    for low, high in scaled:
        size = max(abs(low), abs(high))
        if size > 1e45 if factor > 1 else high - low < max(size * 1e-12, 1e-90):
            return box
    return (*scaled, *box[picture.ranges :])


def squared_distances(places: Floats, position: QPointF) -> Floats:
    return np.square(places[:, 0] - position.x()) + np.square(places[:, 1] - position.y())


def inside(picture: Picture, position: QPointF) -> QPointF:
    plot = picture.plot.adjusted(2, 2, -2, -2)
    x, y = min(max(position.x(), plot.left()), plot.right()), max(position.y(), plot.top())
    return QPointF(x, min(y, plot.bottom()))
