"""Any number of features: the predictions against the true numbers, or against the residuals."""

from abc import abstractmethod

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.session.text.formatting import short
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.recent_scores import scores_of
from playground.ui.pictures.regression.points import MAX_SQUARES, draw_dots, draw_residuals
from playground.ui.pictures.sentence import draw_sentence_mark
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.unlabeled import draw_unlabeled


class _AgainstPrediction(Picture):
    """The prediction runs across, and a line shows where a perfect one would put the points."""

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        problem = state.problem
        self._sentence = state.sentence if self.marks_sentence else None
        parts = [part.sample for part in problem.parts]
        parts += [self._sentence.point] if self._sentence else []
        # The finished fit counts too, so that the axes hold still once the model is near it.
        weights = [] if state.weights is None else [state.weights, state.resting_weights]
        seen = [self._values(part, rows) for part in parts for rows in weights or [None]]
        self.axes = Axes.fitting(area, self._box(np.vstack(seen)), state.theme, headroom=headroom)
        self.plot = self.axes.plot

    def place(self, points: Points) -> Floats:
        return self.axes.place(self._values(points, self.state.weights))

    def _predicted(self, points: Points) -> Floats:
        assert self.state.weights is not None
        return self._perfect(scores_of(self.state.weights, points)[0])

    def paint(self, renderer: Renderer) -> None:
        state, theme = self.state, renderer.theme
        renderer.painter.fillRect(self.plot, theme.panel)
        self.axes.draw_grid(renderer)
        if state.weights is None:
            return
        with renderer.clipped(self.plot):
            draw_residuals(renderer, state, self.place, self._predicted, MAX_SQUARES)
            draw_dots(renderer, state, self.place, self.plot)
            with renderer.meaning("Where a prediction is exactly right"):
                renderer.line(self._perfect(np.array(self.axes.visible[0])), theme.ink, 2)
            draw_marks(renderer, state, Projection(self.plot, self.place))
            draw_unlabeled(renderer, state, self.place, self.plot)
        if self._sentence:
            draw_sentence_mark(renderer, state, self.place(self._sentence.point), self.plot)

    def _values(self, points: Points, weights: Floats | None) -> Floats:
        known = ~np.isnan(points.y)
        predicted = (
            np.where(known, points.y, 0) if weights is None else scores_of(weights, points)[0]
        )
        true = np.where(known, points.y, predicted)
        return np.column_stack([predicted, self._height(true, predicted)])

    def _perfect(self, predicted: Floats) -> Floats:
        return self.axes.place(np.column_stack([predicted, self._height(predicted, predicted)]))

    @abstractmethod
    def _height(self, true: Floats, predicted: Floats) -> Floats: ...

    @abstractmethod
    def _box(self, values: Floats) -> tuple[tuple[float, float], tuple[float, float]]: ...


class FitPicture(_AgainstPrediction):
    marks_sentence = True

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        label = short(state.problem.label, 32)
        self.titles = f"predicted {label}", f"true {label}"

    def _height(self, true: Floats, predicted: Floats) -> Floats:
        return true

    def _box(self, values: Floats) -> tuple[tuple[float, float], tuple[float, float]]:
        return _around(values), _around(values)


class ResidualPicture(_AgainstPrediction):
    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        self.titles = f"predicted {short(state.problem.label, 32)}", "residual: true − predicted"

    def _height(self, true: Floats, predicted: Floats) -> Floats:
        return true - predicted

    def _box(self, values: Floats) -> tuple[tuple[float, float], tuple[float, float]]:
        across = _around(values[:, 0])
        # The residuals of an exact fit are rounding, which must not fill the plot.
        largest = float(np.abs(values[:, 1]).max(initial=0))
        is_exact = largest <= min(1e-9 * max(map(abs, across)), 1e-3 * (across[1] - across[0]))
        reach = 0.1 * (across[1] - across[0]) if is_exact else 1.04 * largest
        return across, (-reach, reach)


def _around(values: Floats) -> tuple[float, float]:
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    size = max(-low, high)
    room = 0.03 * (high - low) if high - low > max(1e-12 * size, 1e-90) else max(1.0, 1e-3 * size)
    return low - room, high + room
