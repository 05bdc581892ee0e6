"""One feature: a number line with the cut point, and the score above it."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.scoring import scores
from playground.session.text.formatting import axis_title, number, weight_digits
from playground.ui.base.theme import BODY, faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.key import NO_ENTRY
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.one_feature import OneFeaturePicture
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import draw_boundaries, draw_regions, score_map_over
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.unlabeled import draw_unlabeled

_MAX_RESIDUALS = 200


class NumberLinePicture(OneFeaturePicture):
    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        self._reach = state.score_reach(
            state.completed(np.linspace(*state.view.box[0], 65)[:, None])
        )
        # The lowest part of the plot belongs to the number line.
        box = state.view.box[0], (-2 * self._reach, self._reach)
        levels = state.problem.features.encodings[0].levels, ()
        self.axes = Axes.fitting(area, box, state.theme, headroom=headroom, levels=levels)
        self.plot = self.axes.plot
        self._level = -1.55 * self._reach
        self.titles = axis_title(state.problem, 0), "score f(x)"

    def place(self, points: Points) -> Floats:
        """Each class stands a little apart on the line, so that none hides another."""
        state, count = self.state, len(self.state.problem.classes)
        xy = self._at(state.positions(points, 1)[:, 0], self._level)
        rows = np.where(points.y < 0, -1.5, points.y)
        xy[:, 1] += ((count - 1) / 2 - rows) * state.theme.px(48) / (count + 0.5)
        return xy

    def line_ends(self) -> Floats:
        """Where the score meets the threshold, in pixels."""
        cut, level = self.cut, self.state.fit.decision.threshold
        return np.empty((0, 2)) if cut is None else self._at(np.array([cut]), level)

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
            with renderer.meaning(NO_ENTRY):
                renderer.line(self._at(ends, 0), theme.muted, 1)
            self._draw_scores(renderer, chart)
        with renderer.clipped(plot):
            gap = QRectF(plot.left(), chart.bottom(), plot.width(), theme.px(6))
            renderer.painter.fillRect(gap, theme.paper)
            with renderer.meaning(NO_ENTRY):
                renderer.line(self._at(ends, self._level), theme.muted, 1.5)
            self._draw_proof(renderer)
            self.boundary_in_sight = draw_boundaries(renderer, state, score_map)
            draw_points(renderer, state, self.place, plot, self.key)
            whole = state.problem.dimension == 1
            places = None if state.in_strips(0) else self._on_the_line
            draw_marks(renderer, state, Projection(plot, self.place, places, whole))
            draw_unlabeled(renderer, state, self.place, plot)
            cut = self.cut if state.highlights.captions else None
            if cut is not None and ends[0] < cut < ends[1]:
                digits = weight_digits(state.problem, np.zeros((1, 2)))
                text = f"cut point {number(cut, digits)}"
                x = float(self.line_ends()[0, 0])
                side = int(x - renderer.width(text, BODY) - 20 > plot.left())
                y = float(self._at(ends, 0.9 * self._reach)[0, 1])
                renderer.text(text, x + 10 - 20 * side, y, side, theme.ink, BODY, backed=True)

    def _level_of(self, classes: tuple[int, ...]) -> float:
        return self._level

    def _on_the_line(self, X: Floats) -> Floats:
        return self._at(X[:, 0], self._level)

    def _draw_scores(self, renderer: Renderer, chart: QRectF) -> None:
        state, weights = self.state, self.state.weights
        if weights is None:
            return
        # Cut off far outside the chart, where it changes nothing that can be seen.
        far = 200 * self._reach
        colors = state.region_colors if len(weights) > 1 else [renderer.theme.accent]
        for x, X in self._stretches():
            for curve, color in zip(scores(weights, X).clip(-far, far), colors, strict=True):
                with renderer.meaning("The score" if len(weights) == 1 else "Each class’s score"):
                    renderer.line(self._at(x, curve), color, 2.5)
        train, fit = state.problem.train, state.fit
        loss = fit.model.spec.loss
        regression = loss and loss.is_quadratic and not fit.is_own_line
        if regression and len(weights) == 1 and len(train) <= _MAX_RESIDUALS:
            x = state.positions(train, 1)[:, 0]
            targets = self._at(x, 2.0 * state.targets(train) - 1)
            fitted = self._at(x, np.clip(scores(weights, train.X)[0], -far, far))
            residuals = np.stack([targets, fitted], axis=1)[np.abs(targets[:, 0]) < 1e5]
            with renderer.meaning("Residual: from the target to the score"):
                renderer.segments(residuals, faded(renderer.theme.ink, 0.4))
            glyphs = tuple(renderer.class_glyph(c.style, 4) for c in state.problem.classes)
            with renderer.meaning("A point at its target, −1 or +1"):
                renderer.markers(targets.__getitem__, train.y, glyphs, chart)
