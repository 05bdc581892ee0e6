"""Taking hold of the user's own line."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from playground.core.arrays import Floats
from playground.core.experiment import Experiment
from playground.ui.base.glyphs import SQUARE, Glyph
from playground.ui.canvas.gestures import GRAB_RADIUS, Drag, inside, squared_distances
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.flat import FlatPicture
from playground.ui.pictures.number_line import NumberLinePicture
from playground.ui.pictures.picture import AxesPicture, Picture
from playground.ui.pictures.regression.line import LinePicture


class LineHandles:
    """The handles of the user's own line. They stay where they were dropped while they can."""

    def __init__(self) -> None:
        self._values: Floats | None = None

    def places(self, picture: Picture) -> Floats:
        ends = picture.line_ends() if picture.state.fit.is_own_line else np.empty((0, 2))
        if len(ends) < 2 or not isinstance(picture, AxesPicture):
            return ends
        if self._values is not None:
            kept, along = picture.axes.place(self._values), ends[1] - ends[0]
            off_line = np.abs((kept - ends[0]) @ (along[1], -along[0])) > np.hypot(*along)
            if not off_line.any() and all(picture.plot.contains(x, y) for x, y in kept.tolist()):
                return kept
        return np.array([[0.75, 0.25], [0.25, 0.75]], dtype=np.float64) @ ends

    def paint(self, renderer: Renderer, pictures: Iterable[Picture]) -> None:
        handle = Glyph(SQUARE, renderer.theme.paper, renderer.theme.px(9), 2, renderer.theme.ink)
        for picture in pictures:
            with renderer.meaning("Drag to move your line"):
                renderer.marks(self.places(picture), handle, picture.plot)

    def grab(
        self, experiment: Experiment, picture: Picture, at: QPointF, anew: bool, farther: float
    ) -> Drag | None:
        """The drag of the handle under the pointer or, with `anew`, of a line from there."""
        reach, weights = picture.state.theme.px(GRAB_RADIUS + 3) + farther, picture.state.weights
        if weights is None or weights.shape != (1, picture.shown + 1):
            return None
        if isinstance(picture, LinePicture):
            places = self.places(picture)
            near = np.flatnonzero(squared_distances(places, at) < reach**2)
            if len(near):
                return self._tilt(experiment, picture, picture.axes.values(places[1 - near[0]]))
            return self._tilt(experiment, picture, picture.axes.at(at)) if anew else None
        if isinstance(picture, NumberLinePicture):
            # The model's threshold can be taken hold of too, and becomes the user's own.
            if not (anew or any(abs(x - at.x()) < reach for x, _ in picture.line_ends())):
                return None
            w = float(weights[0, 0]) or 1.0
            return lambda to: replace(
                experiment, line=(w, -w * float(picture.axes.at(inside(picture, to))[0]))
            )
        if not isinstance(picture, FlatPicture) or any(picture.state.strips):
            return None
        places = self.places(picture)
        near = np.flatnonzero(squared_distances(places, at) < reach**2)
        if len(near):
            held, fixed = picture.axes.values(places[[near[0], 1 - near[0]]])
            side = np.sign(_normal(held - fixed) @ weights[0, :2])
            return self._turn(experiment, picture, fixed, lambda _: float(side))
        if not anew:
            return None
        train = picture.state.problem.train.sample
        toward_second = (train.y - train.y.mean()) @ (train.X - train.X[0])
        return self._turn(
            experiment, picture, picture.axes.at(at), lambda w: 1 if w @ toward_second >= 0 else -1
        )

    def _tilt(self, experiment: Experiment, picture: LinePicture, fixed: Floats) -> Drag:
        """Lay a regression line through a fixed place and the pointer. It cannot stand upright."""

        def drag(position: QPointF) -> Experiment:
            nonlocal experiment
            held = picture.axes.at(inside(picture, position))
            if abs((held - fixed)[0] * picture.axes.scale[0]) > 2:
                slope = float((held - fixed)[1] / (held - fixed)[0])
                self._values = np.array([held, fixed])
                experiment = replace(experiment, line=(slope, float(fixed[1] - slope * fixed[0])))
            return experiment

        return drag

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
            held = picture.axes.at(inside(picture, position))
            if np.abs((held - fixed) * picture.axes.scale).max() > 2:
                w = _normal(held - fixed)
                w = w * side(w) * length / np.hypot(*w) + 0.0
                self._values = np.array([held, fixed])
                experiment = replace(experiment, line=(*w.tolist(), float(-w @ fixed)))
            return experiment

        return drag


def _normal(direction: Floats) -> Floats:
    return np.array([direction[1], -direction[0]])
