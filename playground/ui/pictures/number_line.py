"""One feature: a number line with the threshold, and the score above it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry.polygons import Box
from playground.core.scene import FARTHEST
from playground.core.scoring import scores
from playground.session.text.formatting import feature_title, number, weight_digits
from playground.ui.base.theme import BODY, faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import draw_boundaries, draw_regions, score_map_over
from playground.ui.pictures.step_painters import Projection, draw_marks

_MAX_RESIDUALS = 200


class NumberLinePicture:
    shown = 1

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        self.state = state
        self._reach = state.score_reach(
            state.completed(np.linspace(*state.view.box[0], 9)[:, None])
        )
        # The lowest part of the plot belongs to the number line.
        box = state.view.box[0], (-2 * self._reach, self._reach)
        self.axes = Axes.fitting(area, box, state.theme, headroom=headroom)
        self.plot = self.axes.plot
        self._level = -1.55 * self._reach
        self.titles = feature_title(state.problem, 0), "score f(x)"
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        """Each class stands a little apart on the line, so that none hides another."""
        xy, count = self._at(points.X[:, 0], self._level), len(self.state.problem.classes)
        xy[:, 1] += ((count - 1) / 2 - points.y) * self.state.theme.px(48) / (count + 0.5)
        return xy

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        return self.axes.at(position)[:1]

    def dragged(self, by: QPointF) -> dict[str, Box]:
        (low, high), shift = self.state.view.box[0], by.x() / self.axes.scale[0]
        return {"box": ((low - shift, high - shift),)}

    def line_ends(self) -> Floats:
        """Where a lone threshold meets the zero of the score, in pixels."""
        threshold = self._threshold
        return np.empty((0, 2)) if threshold is None else self._at(np.array([threshold]), 0)

    def paint(self, renderer: Renderer) -> None:
        state, axes, plot, theme = self.state, self.axes, self.plot, renderer.theme
        if state.weights is None:
            renderer.painter.fillRect(plot, theme.panel)
        score_map = score_map_over(state, axes, plot, 1)
        with renderer.clipped(plot):
            draw_regions(renderer, state, score_map)
        axes.draw_grid(renderer, y_within=(-self._reach, 2 * self._reach))
        ends = np.array(axes.visible[0])
        chart = QRectF(plot)
        chart.setBottom(float(self._at(ends, -1.1 * self._reach)[0, 1]))
        with renderer.clipped(chart):
            renderer.line(self._at(ends, 0), theme.muted, 1)
            self._draw_scores(renderer, chart)
        with renderer.clipped(plot):
            gap = QRectF(plot.left(), chart.bottom(), plot.width(), theme.px(6))
            renderer.painter.fillRect(gap, theme.paper)
            renderer.line(self._at(ends, self._level), theme.muted, 1.5)
            self._draw_proof(renderer)
            self.boundary_in_sight = draw_boundaries(renderer, state, score_map)
            draw_points(renderer, state, self.place, plot, axes.key)
            whole = state.problem.dimension == 1
            draw_marks(renderer, state, Projection(plot, self.place, self._on_the_line, whole))
            if (threshold := self._threshold) is not None and ends[0] < threshold < ends[1]:
                digits = weight_digits(state.problem, np.zeros((1, 2)))
                text = f"threshold {number(threshold, digits)}"
                x = float(self.line_ends()[0, 0])
                side = int(x - renderer.width(text, BODY) - 20 > plot.left())
                y = float(self._at(ends, 0.9 * self._reach)[0, 1])
                renderer.text(text, x + 10 - 20 * side, y, side, theme.ink, BODY, backed=True)

    @property
    def _threshold(self) -> float | None:
        weights = self.state.weights
        if weights is None or weights.shape != (1, 2) or not weights[0, 0]:
            return None
        w, b = weights[0].tolist()
        threshold: float = (self.state.fit.decision.threshold - b) / w
        return threshold if abs(threshold) <= FARTHEST else None

    def _on_the_line(self, X: Floats) -> Floats:
        return self._at(X[:, 0], self._level)

    def _at(self, x: Floats, y: Floats | float) -> Floats:
        return self.axes.place(np.column_stack(np.broadcast_arrays(x, y)))

    def _draw_scores(self, renderer: Renderer, chart: QRectF) -> None:
        state, weights = self.state, self.state.weights
        if weights is None:
            return
        # Cut off far outside the chart, where it changes nothing that can be seen.
        x, far = np.linspace(*self.axes.visible[0], 200), 200 * self._reach
        curves = np.clip(scores(weights, state.completed(x[:, None])), -far, far)
        colors = state.region_colors if len(weights) > 1 else [renderer.theme.accent]
        for curve, color in zip(curves, colors, strict=True):
            renderer.line(self._at(x, curve), color, 2.5)
        train, fit = state.problem.train, state.fit
        loss = fit.model.spec.loss
        regression = loss and loss.is_quadratic and not fit.is_own_line
        if regression and len(weights) == 1 and len(train) <= _MAX_RESIDUALS:
            targets = self._at(train.X[:, 0], 2.0 * state.targets(train) - 1)
            fitted = self._at(train.X[:, 0], np.clip(scores(weights, train.X)[0], -far, far))
            residuals = np.stack([targets, fitted], axis=1)[np.abs(targets[:, 0]) < 1e5]
            renderer.segments(residuals, faded(renderer.theme.ink, 0.4))
            glyphs = tuple(renderer.class_glyph(c.style, 4) for c in state.problem.classes)
            renderer.markers(lambda: targets, train.y, glyphs, chart)

    def _draw_proof(self, renderer: Renderer) -> None:
        state, theme = self.state, renderer.theme
        if state.problem.features.terms:
            return
        proof, train = state.proof, state.problem.train
        low, high = self.axes.visible[0]
        if proof and proof.verdict.separable:
            gap = np.clip(np.sort(proof.verdict.nearest[:, 0]), low, high)
            left, right = self._at(gap, 0)[:, 0].tolist()
            band = QRectF(left, self.plot.top(), right - left, self.plot.height())
            renderer.painter.fillRect(band, faded(theme.muted, 0.25))
        for side in (proof.negative, (proof.positive,)) if proof else ():
            own = train.X[np.isin(train.y, side), 0]
            style = state.problem.classes[side[0]].style
            color = theme.class_color(style) if len(side) == 1 else theme.muted
            hull = np.clip([own.min(), own.max()], low, high)
            renderer.line(self._at(hull, self._level), faded(color, 0.25), 20)
