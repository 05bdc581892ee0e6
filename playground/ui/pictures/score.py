"""Any number of features: each point at its true score, in a row for its class."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.scoring import scores
from playground.ui.base.theme import SMALL, faded
from playground.ui.drawing.axes import Axes, draw_title
from playground.ui.drawing.renderer import DASHED, Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.step_painters import Projection, draw_marks

_GOLDEN = 0.6180339887498949


class ScorePicture:
    shown = 0

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        self.state = state
        problem, weights = state.problem, state.weights
        self._two_sided = len(problem.classes) <= 2 or state.solo is not None
        # The finished fit counts too, so that the axis holds still in training.
        values = [
            self._scores(part, rows)
            for part in (problem.train.sample, problem.test.sample)
            for rows in (weights, None if weights is None else state.resting_weights)
        ]
        low, high = (float(f(np.concatenate([*values, [-1.5, 1.5]]))) for f in (np.min, np.max))
        room = 0.02 * (high - low)
        box = (low - room, high + room), (0.5 - max(len(problem.classes), 1), 0.5)
        self.axes = Axes.fitting(area, box, state.theme, headroom=headroom)
        self.plot = self.axes.plot
        lead = "the true class’s score minus the best other: wrong to the left of 0"
        self._names_rows = bool(headroom) and -self.axes.scale[1] > state.theme.px(3 * SMALL)
        self.titles = (
            "score f(x)" if self._two_sided else lead,
            "true class" * (not self._names_rows),
        )
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        # The height within a row means nothing: it only keeps the markers apart.
        spread = (points.rows * _GOLDEN % 1 - 0.5) * 0.72
        return self.axes.place(
            np.column_stack([self._scores(points, self.state.weights), spread - points.y])
        )

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        return None

    def dragged(self, by: QPointF) -> dict[str, float]:
        return {}

    def line_ends(self) -> Floats:
        return np.empty((0, 2))

    def paint(self, renderer: Renderer) -> None:
        state, axes, plot, theme = self.state, self.axes, self.plot, renderer.theme
        if state.weights is None:
            renderer.painter.fillRect(plot, theme.panel)
        zero = float(axes.place(np.zeros(2))[0])
        if state.weights is not None:
            colors = state.region_colors if self._two_sided else [theme.speck, theme.paper]
            for color, edge in zip(colors, (plot.left(), plot.right()), strict=True):
                half = QRectF(zero, plot.top(), edge - zero, plot.height()).normalized()
                renderer.painter.fillRect(half, faded(color, 0.12))
        axes.draw_grid(renderer, y_within=(1e9, 1e9))
        height = -axes.scale[1]
        for k, point_class in enumerate(state.problem.classes):
            y = float(axes.place(np.array([0.0, -k]))[1])
            glyph = renderer.class_glyph(point_class.style, min(5.5, round(height / 3)) or 1)
            glyph.draw(renderer.painter, plot.left() - theme.px(16), y)
            if k:
                top = QRectF(plot.left(), y - height / 2, plot.width(), 1)
                renderer.painter.fillRect(top, theme.border)
            if self._names_rows:
                name = renderer.elided(point_class.name, height - 6)
                draw_title(renderer, name, plot.left() - theme.px(40), y, menu=False, upright=True)
        if state.weights is None:
            return
        with renderer.clipped(plot):
            for level in (-1, 1) if state.shows_margins else ():
                x = zero + level * axes.scale[0]
                renderer.line([(x, plot.top()), (x, plot.bottom())], theme.muted, 1.3, DASHED)
            renderer.line([(zero, plot.top()), (zero, plot.bottom())], theme.ink, 3)
            draw_points(renderer, state, self.place, plot)
            draw_marks(renderer, state, Projection(plot, self.place))

    def _scores(self, points: Points, weights: Floats | None) -> Floats:
        if weights is None:
            return np.zeros(len(points))
        values = scores(weights, points.X)
        if self._two_sided:
            return values.ravel()
        at = points.y, np.arange(len(points))
        own = values[at]
        values[at] = -np.inf
        lead: Floats = own - values.max(axis=0)
        return lead
