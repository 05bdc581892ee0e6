"""The Weights tab: a bar for each feature and class."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QWheelEvent

from playground.core.data.encodings import CategoryEncoding
from playground.core.data.problem import Problem
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.formatting import short, weight_names
from playground.ui.base.keys import Key
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.panels.bars import (
    INTERCEPT,
    BarLayout,
    Bars,
    weight_text,
    without_key,
    without_note,
    without_strip,
)
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.effects import effect_steps
from playground.ui.panels.panel import Panel

# A list of more features than this that does not fit is sorted, and gets a strip of all.
_FEW = 12
_WHEEL_NOTCH = 120
_KEY = "Bars: effect of one standard deviation."


class WeightsPanel(Panel):
    title = "Weights"
    tip = "How much each feature counts in the score. Scroll a long list with the wheel or ↑ ↓."
    keys = (Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self._scrolled = 0.0

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return not problem.features.is_sparse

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
        effects, key, note = now, "", _baselines(problem, range(features))
        if (steps := effect_steps(problem)) is not None:
            effects, resting, key = now * steps, resting * steps, _KEY
            area = without_key(area, colors)
        wraps = colors.width(note) > area.width() and area.height() > colors.px(200)
        note_lines = bool(note) + (wraps and not self.enlarged)
        area = without_note(area, colors, note_lines)
        bar_layout, order = BarLayout.fitting(area, colors, problem), np.arange(features + 1)
        ranked = bar_layout.capacity < now.size and features > _FEW
        strip = ranked and area.height() > colors.px(160)
        if ranked:
            order[:-1] = np.argsort(-resting.max(axis=0), kind="stable")
        if strip:
            bar_layout = BarLayout.fitting(without_strip(area, colors), colors, problem)
        hidden = max(weights.size - bar_layout.capacity, 0)
        reach = float(max(np.abs(effects).max(), resting.max())) or 1.0
        bars = Bars(
            area=area,
            bar_layout=bar_layout,
            weights=weights,
            lengths=effects / reach,
            key=key,
            note=note,
            note_lines=note_lines,
            names=(*weight_names(problem), INTERCEPT),
            classes=problem.classes,
            order=order,
            first=min(int(self._scrolled) * _stride(bar_layout, rows), hidden),
            strip=strip,
        )
        bars = replace(bars, note=_baselines(problem, (j for j, _ in bars.listed)))

        zeros, total = int(np.count_nonzero(now == 0)), now.size
        caption = f"{'Numbers: weights' if key else 'Weights'}, in the data's units."
        if zeros == total == 1:
            caption = "The weight is exactly 0."
        elif zeros:
            caption = f"{zeros:,} of {total:,} weights {'is' if zeros == 1 else 'are'} exactly 0."
        elif ranked:
            caption = f"{total:,} weights, by their final {'effect' if key else 'size'}."
        if key and self.enlarged and (zeros or ranked):
            caption += " Numbers: weights, in the data's units."
        owners = [f" for {short(c.name)}" for c in problem.classes] if rows > 1 else [""]
        spoken = "; ".join(
            f"{bars.names[j]}{owners[k]}: {weight_text(weights[k, j])}" for j, k in bars.listed
        )
        return PanelContent(caption, drawing=bars, detail=f"{key} {spoken}. {bars.note}".strip())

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


def _baselines(problem: Problem, features: Iterable[int]) -> str:
    """A category's first value has no weight: those of these features are measured from it."""
    owners = [encoding for encoding in problem.features.encodings for _ in encoding.names]
    firsts = [
        f"{short(encoding.column, 40)} = {short(encoding.levels[encoding.seen[0]])}"
        for encoding in dict.fromkeys(owners[j] for j in features if j < len(owners))
        if isinstance(encoding, CategoryEncoding)
    ]
    if len(firsts) < 2:
        return f"{firsts[0]} is the baseline: it adds 0." if firsts else ""
    # No line may break inside a name.
    names = ", ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in firsts)
    return f"Baselines, which add 0: {names}."


def _stride(bar_layout: BarLayout, rows: int) -> int:
    """The bars that one notch scrolls past: a whole feature, if one fits."""
    return rows if rows <= bar_layout.lines else bar_layout.lines
