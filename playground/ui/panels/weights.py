"""The Weights tab: a bar for each feature and class."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QWheelEvent

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.formatting import number, short
from playground.ui.base.keys import Key
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.panels.bars import BarLayout, Bars, without_key, without_strip
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.effects import effect_steps
from playground.ui.panels.panel import Panel

# A list of more features than this that does not fit is sorted, and gets a strip of all.
_FEW = 8
_WHEEL_NOTCH = 120
_KEY = "Bars: effect of one standard deviation."


class WeightsPanel(Panel):
    title = "Weights"
    tip = "How much each feature counts in the score. Scroll a long list with the wheel or ↑ ↓."
    keys = (Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self._scrolled = 0.0

    def follow(self, frame: Frame) -> None:
        if not self.frame or frame.problem is not self.frame.problem:
            self._scrolled = 0
        super().follow(frame)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        problem, weights = frame.problem, frame.selected.weights
        if weights is None or not problem.ready:
            return PanelContent(sentence=without_weights(frame))
        now, resting = weights[:, :-1], np.abs(frame.selected.resting_weights[:, :-1])
        rows, features = now.shape
        effects, key = now, ""
        if (steps := effect_steps(problem)) is not None:
            effects, resting, key = now * steps, resting * steps, _KEY
            area = without_key(area, colors)
        bar_layout, order = (
            BarLayout.fitting(area, colors, problem.features.names, rows),
            np.arange(features),
        )
        ranked = bar_layout.capacity < now.size and features > _FEW
        strip = ranked and area.height() > colors.px(140)
        if ranked:
            order = np.argsort(-resting.max(axis=0), kind="stable")
        if strip:
            bar_layout = BarLayout.fitting(
                without_strip(area, colors), colors, problem.features.names, rows
            )
        first = min(
            int(self._scrolled) * _stride(bar_layout, rows), max(now.size - bar_layout.capacity, 0)
        )
        reach = float(max(np.abs(effects).max(), resting.max())) or 1.0
        names, classes = problem.features.names, problem.classes
        bars = Bars(
            area, bar_layout, now, effects / reach, key, names, classes, order, first, strip
        )

        zeros, total = int(np.count_nonzero(now == 0)), now.size
        caption = f"{'Numbers: weights' if key else 'Weights'}, in the data's units."
        if zeros:
            caption = f"{zeros:,} of {total:,} weights {'is' if zeros == 1 else 'are'} exactly 0."
        elif ranked:
            caption = f"{total:,} weights, by their final {'effect' if key else 'size'}."
        if key and self.enlarged and (zeros or ranked):
            caption += " Numbers: weights, in the data's units."
        owners = [f" for {short(c.name)}" * (rows > 1) for c in problem.classes]
        spoken = (
            f"{short(problem.features.names[j])}{owners[k]}: {number(now[k, j])}"
            for j, k in bars.listed
        )
        return PanelContent(caption, drawing=bars, detail=f"{key} {'; '.join(spoken)}".strip())

    def press(self, key: Qt.Key) -> None:
        moves = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_Home: -np.inf, Key.Key_End: np.inf}
        self._scroll(moves[key])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(-event.angleDelta().y() / _WHEEL_NOTCH)

    def _scroll(self, by: float) -> None:
        if isinstance(bars := self.content.drawing, Bars):
            hidden = max(bars.weights.size - bars.bar_layout.capacity, 0)
            most = -(-hidden // _stride(bars.bar_layout, len(bars.weights)))
            self._scrolled = min(max(min(self._scrolled, most) + by, 0), most)
            self.refresh()


def _stride(bar_layout: BarLayout, rows: int) -> int:
    """The bars that one notch scrolls past: a whole feature, if one fits."""
    return rows if rows <= bar_layout.lines else bar_layout.lines
