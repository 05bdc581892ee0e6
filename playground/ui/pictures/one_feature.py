"""What the pictures of classes over one feature share."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.scene import FARTHEST
from playground.ui.base.theme import faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture import AxesPicture


class OneFeaturePicture(AxesPicture):
    shown = ranges = 1
    draws_regions = True

    @property
    def cut(self) -> float | None:
        """The value of the feature at which the decision changes, where there is one."""
        state, weights = self.state, self.state.weights
        if weights is None or weights.shape != (1, 2) or not weights[0, 0] or state.in_strips(0):
            return None
        w, b = weights[0].tolist()
        cut: float = (state.fit.decision.threshold - b) / w
        return cut if abs(cut) <= FARTHEST else None

    @abstractmethod
    def _level_of(self, classes: tuple[int, ...]) -> float:
        """The height at which these classes' points stand."""

    def _at(self, x: Floats, y: Floats | float) -> Floats:
        return self.axes.place(np.column_stack(np.broadcast_arrays(x, y)))

    def _stretches(self) -> Iterator[tuple[Floats, Floats]]:
        """Values across the plot with their rows of X: in one piece, or one for each strip."""
        state, (low, high) = self.state, self.axes.visible[0]
        if not state.in_strips(0):
            x = np.linspace(low, high, 400)
            if (cut := self.cut) is not None and low < cut < high:
                x = np.sort(np.append(x, cut))
            yield x, state.completed(x[:, None])
        for level in state.seen_levels(0) if state.in_strips(0) else ():
            ends = np.clip(level + np.array([-0.5, 0.5]), low, high)
            yield ends, state.completed(np.full((2, 1), float(level)))

    def _draw_proof(self, renderer: Renderer) -> None:
        state, theme = self.state, renderer.theme
        proof, train, features = state.proof, state.problem.train, state.problem.features
        if not proof or features.terms or not features.is_direct:
            return
        low, high = self.axes.visible[0]
        if proof.verdict.separable and proof.verdict.names_points:
            gap = np.clip(np.sort(proof.verdict.nearest[:, 0]), low, high)
            left, right = self._at(gap, 0)[:, 0].tolist()
            band = QRectF(left, self.plot.top(), right - left, self.plot.height())
            with renderer.meaning(meanings.SWEPT):
                renderer.band(band, faded(theme.muted, 0.25))
        for side in (proof.negative, (proof.positive,)):
            own = train.X[np.isin(train.y, side), 0]
            style = state.problem.classes[side[0]].style
            color = theme.class_color(style) if len(side) == 1 else theme.muted
            hull = np.clip([own.min(), own.max()], low, high)
            with renderer.meaning(meanings.HULL):
                renderer.line(self._at(hull, self._level_of(side)), faded(color, 0.25), 20)
