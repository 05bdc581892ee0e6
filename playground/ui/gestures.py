"""What a press, a drag and a release in a picture do to the experiment.

Each drag is a function from the pointer's position to the experiment so far. The canvas previews
that while the pointer moves, and commits it on release.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from playground.core.arrays import Floats
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.problem import Points, Problem
from playground.core.scene import Box
from playground.ui.views.flat import FlatPicture
from playground.ui.views.number_line import NumberLinePicture
from playground.ui.views.pictures import Picture

Drag = Callable[[QPointF], Experiment]
GRAB_RADIUS = 10
BRUSH_RADIUS = 30
_SPRAY_SPACING = 9


def pixel(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])


def point_under(picture: Picture, problem: Problem, position: QPointF) -> Points | None:
    """The nearest point within reach. Of several in one place, the one that came last."""
    found, nearest = None, float(picture.subject.theme.px(GRAB_RADIUS)) ** 2
    for points in (problem.train, problem.test):
        if len(points):
            distances = _squared_distances(picture.place(points), position)
            at = len(points) - 1 - int(distances[::-1].argmin())
            if distances[at] <= nearest:
                found, nearest = points.pick([at]), distances[at]
    return found


def with_points(experiment: Experiment, picture: Picture, spots: Floats, label: int) -> Experiment:
    if picture.shown < len(experiment.features):
        raise BadInput(
            f"A point needs a value for all {len(experiment.features)} trained features, and this "
            f"view gives {picture.shown or 'none'}. Use another view, or Data > Edit Points."
        )
    located = [
        picture.locate(QPointF(x, y)) for x, y in spots.tolist() if picture.plot.contains(x, y)
    ]
    values = [place for place in located if place is not None]
    if not values:
        return experiment
    return replace(experiment, dataset=experiment.dataset.add(values, experiment.features, label))


def move_point(experiment: Experiment, picture: Picture, point: Points, grip: QPointF) -> Drag:
    offset = QPointF(*picture.place(point)[0]) - grip

    def drag(position: QPointF) -> Experiment:
        values = picture.locate(_inside(picture, position + offset), point.X[0])
        if values is None:
            return experiment
        moved = experiment.dataset.move(
            int(point.rows[0]), experiment.features[: len(values)], values
        )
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
            radii = picture.subject.theme.px(BRUSH_RADIUS) * np.sqrt(random.random(count))
            spots = pixel(position) + np.column_stack(
                [radii * np.cos(angles), radii * np.sin(angles)]
            )
            experiment, last = with_points(experiment, picture, spots, label), position
        return experiment

    return drag


def erase(experiment: Experiment, picture: Picture, problem: Problem, start: QPointF) -> Drag:
    places = np.vstack([picture.place(problem.train), picture.place(problem.test)])
    rows = np.concatenate([problem.train.rows, problem.test.rows])
    radius = picture.subject.theme.px(BRUSH_RADIUS)
    wiped, original, last = np.zeros(len(rows), dtype=bool), experiment.dataset, pixel(start)

    def drag(position: QPointF) -> Experiment:
        nonlocal experiment, last
        # A fast stroke wipes all along its way, not only where the pointer was reported.
        way, offsets = pixel(position) - last, places - last
        offsets -= np.clip(offsets @ way / max(float(way @ way), 1), 0, 1)[:, None] * way
        reached, last = _squared_distances(offsets, QPointF()) <= radius**2, pixel(position)
        if (reached & ~wiped).any():
            wiped[reached] = True
            experiment = replace(experiment, dataset=original.remove(rows[wiped]))
        return experiment

    return drag


class LineHandles:
    """The handles of the user's own line. They stay where they were dropped while they can."""

    def __init__(self) -> None:
        self._values: Floats | None = None

    def places(self, picture: Picture) -> Floats:
        ends = picture.line_ends() if picture.subject.contender.by_hand else np.empty((0, 2))
        if len(ends) < 2 or not isinstance(picture, FlatPicture):
            return ends
        if self._values is not None:
            kept, along = picture.axes.place(self._values), ends[1] - ends[0]
            off_line = np.abs((kept - ends[0]) @ (along[1], -along[0])) > np.hypot(*along)
            if not off_line.any() and all(picture.plot.contains(x, y) for x, y in kept.tolist()):
                return kept
        return np.array([[0.75, 0.25], [0.25, 0.75]], dtype=np.float64) @ ends

    def grab(
        self, experiment: Experiment, picture: Picture, at: QPointF, anew: bool
    ) -> Drag | None:
        """The drag of the handle under the pointer or, with `anew`, of a line from there."""
        reach, weights = picture.subject.theme.px(GRAB_RADIUS + 3), picture.subject.weights
        if weights is None or weights.shape != (1, picture.shown + 1):
            return None
        if isinstance(picture, NumberLinePicture):
            # The model's threshold can be taken hold of too, and becomes the user's own.
            if not (anew or any(abs(x - at.x()) < reach for x, _ in picture.line_ends())):
                return None
            w = float(weights[0, 0]) or 1.0
            return lambda to: replace(
                experiment, line=(w, -w * float(picture.axes.at(_inside(picture, to))[0]))
            )
        if not isinstance(picture, FlatPicture):
            return None
        places = self.places(picture)
        near = np.flatnonzero(_squared_distances(places, at) < reach**2)
        if len(near):
            held, fixed = picture.axes.values(places[[near[0], 1 - near[0]]])
            side = np.sign(_normal(held - fixed) @ weights[0, :2])
            return self._turn(experiment, picture, fixed, lambda _: float(side))
        if not anew:
            return None
        train = picture.subject.problem.train.sample
        toward_second = (train.y - train.y.mean()) @ (train.X - train.X[0])
        return self._turn(
            experiment, picture, picture.axes.at(at), lambda w: 1 if w @ toward_second >= 0 else -1
        )

    def _turn(
        self,
        experiment: Experiment,
        picture: FlatPicture,
        fixed: Floats,
        side: Callable[[Floats], float],
    ) -> Drag:
        """Turn the line about a fixed place. The length of w stays as it is."""
        length = float(np.hypot(*(experiment.line or (1, 0))[:2])) or 1.0

        def drag(position: QPointF) -> Experiment:
            nonlocal experiment
            held = picture.axes.at(_inside(picture, position))
            if np.abs((held - fixed) * picture.axes.scale).max() > 2:
                w = _normal(held - fixed)
                w = w * side(w) * length / np.hypot(*w) + 0.0
                self._values = np.array([held, fixed])
                experiment = replace(experiment, line=(*w.tolist(), float(-w @ fixed)))
            return experiment

        return drag


def zoomed(picture: Picture, box: Box, position: QPointF, factor: float) -> Box:
    """The view's box scaled about the pointer, as far as floats can tell its pixels apart."""
    pivots = [(low + high) / 2 for low, high in box]
    if isinstance(picture, FlatPicture | NumberLinePicture):
        pivots = picture.axes.values(pixel(position)).tolist()
    scaled = [
        (pivot + (low - pivot) * factor, pivot + (high - pivot) * factor)
        for (low, high), pivot in zip(box[: picture.shown], pivots, strict=False)
    ]
    for low, high in scaled:
        size = max(abs(low), abs(high))
        if size > 1e45 if factor > 1 else high - low < max(size * 1e-12, 1e-90):
            return box
    return (*scaled, *box[picture.shown :])


def _normal(direction: Floats) -> Floats:
    return np.array([direction[1], -direction[0]])


def _squared_distances(places: Floats, position: QPointF) -> Floats:
    return np.square(places[:, 0] - position.x()) + np.square(places[:, 1] - position.y())


def _inside(picture: Picture, position: QPointF) -> QPointF:
    plot = picture.plot.adjusted(2, 2, -2, -2)
    x, y = min(max(position.x(), plot.left()), plot.right()), max(position.y(), plot.top())
    return QPointF(x, min(y, plot.bottom()))
