"""The Weights tab for words and sparse features: the strongest few, in both directions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.data.target import PointClass
from playground.session.frame import Frame
from playground.session.text.formatting import amount, minus, number, short_classes
from playground.session.text.sparse_sums import feature_name, largest
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.bars import axis_room, draw_axis_title
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.panel import Panel

_ROW, _COLUMN, _GUTTER = 18, 240, 20
_NAME_SHARE = 0.36


class StrongestPanel(Panel):
    title = "Weights"
    tip = "The weights that raise and lower the score the most. Enlarge the panel to see more."

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return problem.features.is_sparse

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        problem, weights = frame.problem, frame.selected.weights
        if weights is None or not problem.ready:
            return PanelContent(sentence=without_weights(frame))
        now = weights[:, :-1]
        lines = int((area.height() - axis_room(colors, problem.classes)) // colors.px(_ROW))
        columns = max(int(area.width() // colors.px(_COLUMN)), 1)
        each = max(lines * columns // len(now), 1)
        entries = [
            Entry(feature_name(problem.features, j), float(row[j]), k)
            for k, row in enumerate(now[: lines * columns])
            for j in both_ends(row, each)
        ]
        resting = frame.selected.resting_weights[:, :-1]
        reach = max(resting.max(), -resting.min(), *(abs(entry.weight) for entry in entries))
        listing = Listing(area, entries, lines, columns, float(reach), problem.classes)
        owners = [f" for {name}" for name in short_classes(problem)] if len(now) > 1 else [""]
        spoken = "; ".join(f"{e.name}{owners[e.row]}: {e.figure}" for e in entries)
        return PanelContent(_caption(now), drawing=listing, detail=spoken)


def both_ends(weights: Floats, count: int) -> list[int]:
    """Features from the highest weight to the lowest. Each sign gets half, if it can use that."""
    high, low = (largest(sign * weights, count).tolist() for sign in (1, -1))
    high = high[: max(math.ceil(count / 2), count - len(low))]
    return [*high, *reversed(low[: count - len(high)])]


def _caption(weights: Floats) -> str:
    used, total = int(np.count_nonzero(weights)), weights.size
    if used == total > 1:
        return f"None of the {total:,} weights is zero."
    if not used and total > 1:
        return f"All {total:,} weights are zero."
    return f"{used:,} of {total:,} weights {'is' if used == 1 else 'are'} not zero."


class Entry(NamedTuple):
    name: str
    weight: float
    row: int  # Of weights.

    @property
    def figure(self) -> str:
        if 0.1 <= abs(self.weight) < 100:
            return minus(f"{self.weight:.2f}")
        return amount(self.weight) if abs(self.weight) >= 100 else number(self.weight)


@dataclass(frozen=True, eq=False)
class Listing:
    area: QRectF
    entries: Sequence[Entry]
    lines: int  # In one column.
    columns: int
    reach: float  # The weight whose bar has the full length.
    classes: Sequence[PointClass]

    def draw(self, renderer: Renderer) -> None:
        area, gutter = self.area, renderer.theme.px(_GUTTER)
        width = (area.width() + gutter) / self.columns
        for index, start in enumerate(range(0, len(self.entries), self.lines)):
            column = QRectF(area.left() + index * width, area.top(), width - gutter, area.height())
            self._draw_column(renderer, self.entries[start : start + self.lines], column)

    def _draw_column(self, renderer: Renderer, entries: Sequence[Entry], area: QRectF) -> None:
        theme, px, several = renderer.theme, renderer.theme.px, len(self.classes) > 2
        pitch = (area.height() - axis_room(theme, self.classes)) / self.lines
        start, left = area.left() + px(16) * several, area.left() + _NAME_SHARE * area.width()
        axis, half = round((left + area.right()) / 2), (area.right() - left) / 2
        for line, entry in enumerate(entries):
            y, lowers = area.top() + (line + 0.5) * pitch, entry.weight < 0
            color = theme.accent
            if self.classes:
                style = self.classes[entry.row if several else not lowers].style
                color = theme.class_color(style)
            if several:
                renderer.class_glyph(style, 4).draw(renderer.painter, area.left() + px(5), y)
            length = max(abs(entry.weight) / self.reach * half, 1.5)
            bar = QRectF(axis - length * lowers, y - 0.36 * pitch, length, 0.72 * pitch)
            renderer.box(bar, color, radius=2)
            figure = renderer.text(entry.figure, axis + (6 if lowers else -6), y, not lowers)
            room = min(bar.left(), figure.left()) - start - 6
            renderer.text(renderer.elided(entry.name, room), start, y, 0, theme.ink)
        height = len(entries) * pitch
        renderer.painter.fillRect(QRectF(axis - 0.5, area.top(), 1, height), faded(theme.ink, 0.25))
        if self.classes:
            y = area.top() + height + axis_room(theme, self.classes) / 2 + 1
            draw_axis_title(renderer, self.classes, axis, y, area)
