"""The threshold on a curve of probability: a dashed level, and a handle where the two meet."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.session.text.formatting import number
from playground.ui.base.glyphs import SQUARE, Glyph
from playground.ui.base.theme import BODY
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import DASHED, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture_state import PictureState

GRIP = 9


class ProbabilityThreshold:
    """`axes` run from 0 to 1 upward, and `curve` has the pieces of the curve in pixels."""

    def __init__(self, state: PictureState, axes: Axes, curve: list[Floats]) -> None:
        self._state, self._axes, self._curve = state, axes, curve
        self._value = state.fit.thresholds.probability
        self._y = float(axes.place(np.array([axes.center[0], self._value]))[1])
        self._on_level = self._on_handle = False  # What was gripped.

    def grips(self, position: QPointF, cuts: list[float], farther: float) -> bool:
        """`cuts` are the pixels across at which the boundary stands."""
        reach = self._state.theme.px(GRIP) + farther
        on_cut = any(abs(position.x() - x) <= reach for x in cuts)
        left_of_cut = position.x() <= min(cuts, default=np.inf)
        self._on_level = not on_cut
        self._on_handle = on_cut and abs(position.y() - self._y) <= 2 * reach
        return on_cut or (left_of_cut and abs(position.y() - self._y) <= reach)

    def nearest(self, position: QPointF) -> float:
        """In hundredths. The level follows the pointer up and down, and the boundary across."""
        x, y = position.x(), position.y()
        if not self._on_level:
            across, up = np.vstack(self._curve).T
            # The handle slides along the curve.
            distance = np.hypot(across - x, (up - y) * self._on_handle)
            y = float(up[distance.argmin()])
        return min(max(round(float(self._axes.values(np.array([x, y]))[1]), 2), 0.01), 0.99)

    def paint(self, renderer: Renderer, cuts: list[float], where: str = "") -> list[QRectF]:
        """Gives the room that its label and its handles take."""
        theme, plot, y = renderer.theme, self._axes.plot, self._y
        cuts = [x for x in cuts if plot.left() <= x <= plot.right()]
        end = min(cuts, default=plot.right())
        with renderer.meaning(meanings.THRESHOLD):
            renderer.line([(plot.left(), y), (end, y)], theme.ink, 1.3, DASHED)
        brief = f"threshold {number(self._value)}"
        left, right = end - plot.left() - theme.px(30), plot.right() - end - theme.px(22)
        texts = brief + where, brief, number(self._value)
        text = next((t for t in texts if renderer.width(t, BODY) < max(left, right)), texts[-1])
        text *= self._state.highlights.captions
        fits = renderer.width(text, BODY) < left
        x = plot.left() + 10 if fits else end + theme.px(18)
        above = y - theme.px(13) if self._value < 0.8 else y + theme.px(14)
        label = renderer.text(text, x, above if fits else y, 0, theme.ink, BODY, backed=True)
        handle = Glyph(SQUARE, theme.paper, theme.px(9), 2, theme.ink)
        with renderer.meaning("Where the curve meets the threshold"):
            renderer.marks(np.array([(x, y) for x in cuts]).reshape(-1, 2), handle, plot)
        half = theme.px(7)
        return [label, *(QRectF(x - half, y - half, 2 * half, 2 * half) for x in cuts)]
