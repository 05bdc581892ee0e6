"""One feature, for a model with probabilities: the S-curve, and the threshold on it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.prediction import probabilities
from playground.core.scoring import scores
from playground.session.text.formatting import (
    amount,
    axis_title,
    chance_of,
    short_class,
    without_unit,
)
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.one_feature import OneFeaturePicture
from playground.ui.pictures.picture_state import PictureState, scatter
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import draw_boundaries, draw_regions, score_map_over
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.threshold import ProbabilityThreshold
from playground.ui.pictures.unlabeled import draw_unlabeled

_ROWS = -0.08, -0.4  # Where three classes or more have their rows, beneath the curves.
_SCATTER = 0.07
_MAX_UNSCATTERED = 40


class SCurvePicture(OneFeaturePicture):
    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        problem, weights = state.problem, state.weights
        self._two = len(problem.classes) == 2
        box = state.view.box[0], (-0.04 if self._two else _ROWS[1], 1.04)
        levels = problem.features.encodings[0].levels, ()
        self.axes = Axes.fitting(area, box, state.theme, headroom=headroom, levels=levels)
        self.plot = self.axes.plot
        height = chance_of(short_class(problem, 1, 18)) if self._two else "probability"
        self.titles = axis_title(problem, 0), height
        self._threshold = None
        if weights is not None and state.fit.has_probability and state.fit.has_threshold:
            self._threshold = ProbabilityThreshold(state, self.axes, self._curves(weights)[1])

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        fit = state.fit
        return fit.model.spec.has_probability and not fit.is_own_line and state.problem.ready

    @classmethod
    def shows_probability(cls, state: PictureState) -> bool:
        return True

    def place(self, points: Points) -> Floats:
        """Two classes stand at 0 and 1, and a "?" point stands on the curve."""
        state, count = self.state, len(self.state.problem.classes)
        heights = points.y.astype(float) if self._two else self._row(points.y, count)
        if len(state.problem.train) > _MAX_UNSCATTERED:
            heights += scatter(points) * (_SCATTER if self._two else 0.2 / count)
        if (asked := points.y < 0).any():
            found = state.fit.predict(points.X[asked])
            chances = found.probabilities if found else None
            heights[asked] = 0.5 if chances is None else chances[1] if self._two else chances.max(0)
        return self._at(state.positions(points, 1)[:, 0], heights)

    def grips_threshold(self, position: QPointF, farther: float = 0) -> bool:
        return bool(self._threshold and self._threshold.grips(position, self._cuts, farther))

    def threshold_at(self, position: QPointF) -> float:
        assert self._threshold
        return self._threshold.nearest(position)

    def paint(self, renderer: Renderer) -> None:
        state, plot, weights = self.state, self.plot, self.state.weights
        if weights is None:
            renderer.painter.fillRect(plot, renderer.theme.panel)
        score_map = score_map_over(state, self.axes, plot, 1)
        with renderer.clipped(plot):
            draw_regions(renderer, state, score_map)
        self.axes.draw_grid(renderer, y_within=(-1e-9, 1 + 1e-9))
        with renderer.clipped(plot):
            self._draw_proof(renderer)
            self.boundary_in_sight = draw_boundaries(renderer, state, score_map)
            curve = self._draw_curves(renderer)
            draw_points(renderer, state, self.place, plot, self.key)
            whole = state.problem.dimension == 1
            places = self._on_the_line if state.problem.features.is_direct else None
            projection = Projection(
                plot, self.place, places, whole, of_means=places and self._in_their_rows
            )
            draw_marks(renderer, state, projection)
            threshold = self._threshold
            labels = threshold.paint(renderer, self._cuts, self._where) if threshold else []
            draw_unlabeled(renderer, state, self.place, plot, labels, curve)

    def _level_of(self, classes: tuple[int, ...]) -> float:
        middle = np.array([np.mean(classes)])
        return float(
            (middle if self._two else self._row(middle, len(self.state.problem.classes)))[0]
        )

    def _on_the_line(self, X: Floats) -> Floats:
        return self._at(X[:, 0], 0.5 if self._two else sum(_ROWS) / 2)

    def _in_their_rows(self, means: Floats) -> Floats:
        return self._at(means[:, 0], np.array([self._level_of((k,)) for k in range(len(means))]))

    @staticmethod
    def _row(labels: Floats, count: int) -> Floats:
        return _ROWS[0] + (_ROWS[1] - _ROWS[0]) * (labels + 0.5) / count

    @property
    def _cuts(self) -> list[float]:
        """Where the curve crosses the threshold, if that is one place."""
        return [] if (cut := self.cut) is None else [float(self._at(np.array([cut]), 0)[0, 0])]

    @property
    def _where(self) -> str:
        if (cut := self.cut) is None or self.state.problem.features.encodings[0].levels:
            return ""
        low, high = self.axes.visible[0]
        digits = 3 + max(0, int(np.log10(max(abs(cut), 1e-300) / (high - low)) + 0.99))
        return f", at {without_unit(axis_title(self.state.problem, 0))} = {amount(cut, digits)}"

    def _curves(self, weights: Floats, together: bool | None = None) -> list[list[Floats]]:
        """For each class, the pieces of its curve in pixels."""
        state = self.state
        if together is None:
            together = state.fit.model.fits_together(len(state.problem.classes))
        pieces = [
            [self._at(x, p) for p in probabilities(scores(weights, X), together)]
            for x, X in self._stretches()
        ]
        return [list(each) for each in zip(*pieces, strict=True)]

    def _draw_curves(self, renderer: Renderer) -> Floats:
        """Gives the pixels along those of the selected model."""
        state, fit = self.state, self.state.fit
        for other in state.other_boundaries if self._two else ():
            for piece in self._curves(other.weights)[1] if other.fit.has_probability else ():
                with renderer.meaning(meanings.model(state, other.fit)):
                    renderer.line(piece, other.color, 2, other.dashes)
        if fit.weights is None or not fit.has_probability:
            return np.empty((0, 2))
        curves = self._curves(fit.weights)
        if self._two:
            color, dashes = state.stroke if state.overlaid else (renderer.theme.accent, ())
            strokes = [(curves[1], color, dashes)]
        else:
            colors = (renderer.theme.class_color(c.style) for c in state.problem.classes)
            strokes = [(curve, color, ()) for curve, color in zip(curves, colors, strict=True)]
        words = (
            meanings.model(state, fit, "The probability")
            if self._two
            else "Each class’s probability"
        )
        for curve, color, dashes in strokes:
            for piece in curve:
                with renderer.meaning(words):
                    renderer.line(piece, color, 3, dashes)
        return np.vstack([np.empty((0, 2)), *(piece for curve, _, _ in strokes for piece in curve)])
