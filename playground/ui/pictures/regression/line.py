"""One feature against the number: the line or the curve, with its residuals."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.scoring import scores
from playground.session.text.formatting import axis_title, short
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import Axes, share_a_scale
from playground.ui.drawing.renderer import Color, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture import AxesPicture
from playground.ui.pictures.picture_state import STRIP, PictureState
from playground.ui.pictures.regression.points import (
    MAX_RESIDUALS,
    MAX_SQUARES,
    draw_dots,
    draw_residuals,
    draw_squares,
)
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.unlabeled import draw_unlabeled

_FAR = 1e5


class LinePicture(AxesPicture):
    shown, ranges = 1, 2

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        problem, box = state.problem, state.view.box[:2]
        (encoding,) = problem.features.encodings
        equal = state.view.shared_scale and share_a_scale((encoding.column, problem.label), box)
        self.axes = Axes.fitting(area, box, state.theme, equal, headroom, (encoding.levels, ()))
        self.plot = self.axes.plot
        self.titles = axis_title(problem, 0), short(problem.label, 40)

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        return len(state.problem.features.columns) == 1 and len(state.view.box) >= 2

    def place(self, points: Points) -> Floats:
        return self._at(self.state.positions(points, 1)[:, 0], self.state.numbers(points))

    def line_ends(self) -> Floats:
        weights = self.state.weights
        if weights is None or weights.shape != (1, 2) or self.state.in_strips(0):
            return np.empty((0, 2))
        inner = self.plot.adjusted(20, 20, -20, -20)
        x = self.axes.values(np.array([[inner.left(), 0], [inner.right(), 0]]))[:, 0]
        (x0, y0), (x1, y1) = self._at(x, weights[0, 0] * x + weights[0, 1]).tolist()
        if max(y0, y1) < inner.top() or min(y0, y1) > inner.bottom():
            return np.empty((0, 2))
        ys = np.clip([y0, y1], inner.top(), inner.bottom())
        xs = np.array([x0, x1]) if y0 == y1 else x0 + (ys - y0) / (y1 - y0) * (x1 - x0)
        return np.column_stack([xs, ys])

    def paint(self, renderer: Renderer) -> None:
        state, theme, train = self.state, renderer.theme, self.state.problem.train
        renderer.painter.fillRect(self.plot, theme.panel)
        self.axes.draw_grid(renderer)
        with renderer.clipped(self.plot):
            crowd = len(train) > MAX_RESIDUALS
            if crowd:
                draw_dots(renderer, state, self.place, self.plot, self.key)
            elif state.weights is not None:
                if state.view.squares and len(train) <= MAX_SQUARES:
                    with renderer.meaning("The square of a residual"):
                        draw_squares(renderer, self.place(train), self._predicted(train), self.plot)
                draw_residuals(renderer, state, self.place, self._predicted)
            for earlier, opacity in state.earlier_boundaries:
                with renderer.meaning(meanings.EARLIER):
                    self._draw_line(renderer, earlier, faded(theme.ink, opacity), 1)
            for other in state.other_boundaries:
                with renderer.meaning(meanings.model(state, other.fit)):
                    self._draw_line(renderer, other.weights, other.color, 2.5, other.dashes)
            if state.weights is not None:
                color, dashes = state.stroke
                with renderer.meaning(meanings.model(state, state.fit, "The prediction")):
                    self.boundary_in_sight = self._draw_line(
                        renderer, state.weights, color, 3, dashes
                    )
            if not crowd:
                draw_dots(renderer, state, self.place, self.plot, self.key)
            draw_marks(renderer, state, Projection(self.plot, self.place))
            draw_unlabeled(renderer, state, self.place, self.plot)

    def _predicted(self, points: Points) -> Floats:
        state = self.state
        assert state.weights is not None
        return self._at(state.positions(points, 1)[:, 0], scores(state.weights, points.X)[0])

    def _at(self, x: Floats, y: Floats) -> Floats:
        return self.axes.place(np.column_stack([x, y]))

    def _draw_line(
        self,
        renderer: Renderer,
        weights: Floats,
        color: Color,
        width: float,
        dashes: tuple[float, ...] = (),
    ) -> bool:
        """A category gets a level line in each strip. Says whether any of it is in sight."""
        state, in_sight = self.state, False
        if state.in_strips(0):
            pieces = [k + np.array([-STRIP, STRIP]) for k in state.seen_levels(0)]
        else:
            pieces = [np.linspace(*self.axes.visible[0], max(2, int(self.plot.width() / 3)))]
        for x in pieces:
            shown = x.round() if state.in_strips(0) else x
            xy = self._at(x, scores(weights, state.completed(shown[:, None]))[0])
            xy[:, 1] = xy[:, 1].clip(-_FAR, _FAR)
            if np.abs(xy[:, 0]).max() < _FAR:
                # Without its stretches far off the plot, which would take long to dash.
                near = np.abs(xy[:, 1] - self.plot.center().y()) < self.plot.height()
                kept = np.flatnonzero(near | np.roll(near, 1) | np.roll(near, -1))
                for run in np.split(kept, np.flatnonzero(np.diff(kept) > 1) + 1):
                    renderer.line(xy[run], color, width, dashes)
            in_sight |= xy[:, 1].min() <= self.plot.bottom() and xy[:, 1].max() >= self.plot.top()
        return bool(in_sight)
