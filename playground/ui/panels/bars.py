"""Weights as named bars, and as one strip where there are too many to name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Problem
from playground.core.data.target import PointClass
from playground.session.text.formatting import amount, number, short
from playground.session.text.names import shortened
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.content import draw_caption

_ROW, _GAP, _AXIS, _STRIP, _KEY = 16, 5, 20, 44, 17
_BAR_ROOM, _NAME_ROOM, _LETTER = 150, 150, 9
INTERCEPT = "intercept b"


def weight_text(weight: float) -> str:
    """With the four decimals of a textbook's table, or four digits where that shows more."""
    return amount(weight, 6) if 100 <= abs(weight) < 1e9 else number(weight, 4)


@dataclass(frozen=True)
class BarLayout:
    """How many bars fit, in columns that keep a feature's classes together."""

    columns: int
    lines: int  # Bars in one column.
    pitch: float
    gap: float

    @classmethod
    def fitting(cls, area: QRectF, theme: Theme, problem: Problem) -> "BarLayout":
        features, classes = problem.dimension + 1, len(problem.positives)
        longest = max(map(len, problem.features.names))
        narrowest = theme.px(_BAR_ROOM + min(_LETTER * longest, _NAME_ROOM) + 18 * (classes > 1))
        height, gap = (
            area.height() - axis_room(theme, problem.classes),
            theme.px(_GAP) * (classes > 1),
        )
        least = theme.px(_ROW)
        groups = int((height + gap) // (classes * least + gap))
        lines = groups * classes or max(int((height - gap) // least), 1)
        columns = min(math.ceil(features * classes / lines), int(area.width() // narrowest) or 1)
        if groups:
            groups = min(groups, math.ceil(features / columns))
            lines = groups * classes
        # Spare room goes to the bars and to the gaps between features.
        gaps = max(groups - 1, 1) * (classes > 1)
        spare = (height - gaps * gap - lines * least) / (lines + gaps)
        spare = max(0, min(spare, area.width() / (12 if classes == 1 else 16) - least))
        return cls(columns, lines, least + spare, gap + spare)

    @property
    def capacity(self) -> int:
        return self.columns * self.lines


def axis_room(theme: Theme, classes: Sequence[PointClass]) -> int:
    """A line under the bars says which class each side speaks for."""
    return theme.px(_AXIS) if classes else 0


def without_note(area: QRectF, theme: Theme, lines: int) -> QRectF:
    return area.adjusted(0, 0, 0, -lines * theme.px(_KEY))


def without_key(area: QRectF, theme: Theme) -> QRectF:
    return area.adjusted(0, theme.px(_KEY), 0, 0)


def without_strip(area: QRectF, theme: Theme) -> QRectF:
    return area.adjusted(0, theme.px(_STRIP + 6), 0, 0)


@dataclass(frozen=True, eq=False)
class Bars:
    area: QRectF
    bar_layout: BarLayout
    weights: Floats  # (K, d+1) in the data's units, which the numbers give. b has no bar.
    lengths: Floats  # (K, d) of the bars, from −1 to 1
    key: str  # A line above the area, where bars and numbers measure different things.
    note: str  # Below the bars…
    note_lines: int  # …on this many lines, for which there is room under the area.
    names: tuple[str, ...]  # INTERCEPT is the last.
    classes: Sequence[PointClass]
    order: Ints  # The features, from the top.
    first: int  # The bars that are scrolled past.
    strip: bool

    @property
    def listed(self) -> list[tuple[int, int]]:
        """The feature and the row of weights of each named bar."""
        last = min(self.first + self.bar_layout.capacity, self.weights.size)
        places = (divmod(index, len(self.weights)) for index in range(self.first, last))
        return [(int(self.order[place]), row) for place, row in places]

    def draw(self, renderer: Renderer) -> None:
        area, bar_layout, listed = self.area, self.bar_layout, self.listed
        if self.key:
            renderer.text(
                renderer.elided(self.key, area.width()),
                area.left(),
                area.top() - renderer.theme.px(13),
            )
        if self.strip:
            self._draw_strip(
                renderer, QRectF(area.x(), area.y(), area.width(), renderer.theme.px(_STRIP))
            )
            area = without_strip(area, renderer.theme)
        if len(listed) < self.weights.size:
            self._draw_thumb(renderer, area)
            area = area.adjusted(0, 0, -8, 0)
        gutter = renderer.theme.px(14)
        width = (area.width() + gutter) / bar_layout.columns
        bottom = area.top()
        for index in range(bar_layout.columns):
            if bars := listed[index * bar_layout.lines : (index + 1) * bar_layout.lines]:
                left = area.left() + index * width
                column = QRectF(left, area.top(), width - gutter, 0)
                bottom = max(bottom, self._draw_column(renderer, bars, column))
        if lines := self.note_lines:
            top, height = min(bottom + renderer.theme.px(8), area.bottom()), renderer.theme.px(_KEY)
            below = QRectF(area.left(), top, self.area.width(), lines * height)
            draw_caption(renderer, self.note, below, [below.width()] * lines)

    @property
    def _figure_room(self) -> int:
        """A number stands on either side of the axis, and a very small or large one is longer."""
        sizes = np.abs(self.weights[:, :-1])
        return 172 if np.any((sizes > 0) & (sizes < 0.01) | (sizes >= 1e6)) else 152

    def _color(self, theme: Theme, row: int, positive: bool) -> str:
        """With two classes a weight takes the color of the class that it speaks for."""
        if not self.classes:
            return theme.accent
        return theme.class_color(self.classes[row if len(self.weights) > 1 else positive].style)

    def _draw_column(self, renderer: Renderer, bars: list[tuple[int, int]], area: QRectF) -> float:
        """Gives where it ends."""
        theme, px, pitch, several = (
            renderer.theme,
            renderer.theme.px,
            self.bar_layout.pitch,
            len(self.weights) > 1,
        )
        wanted = max(renderer.width(self.names[feature][:80]) for feature, _ in bars) + 1
        spare = max(area.width() - px(self._figure_room + 18 * several), 0.25 * area.width())
        name_room = min(wanted, spare)
        left = area.left() + name_room + px(26 if several else 8)
        axis, half = round((left + area.right()) / 2), (area.right() - left) / 2
        thickness, y = min(pitch - 3, 0.5 * pitch + px(5)), area.top()
        places, axis_end = [], y
        for index, (feature, row) in enumerate(bars):
            if index == 0 or row == 0:
                y += self.bar_layout.gap * (several and index > 0)
                lines = min(len(self.weights) - row, len(bars) - index)
                name = shortened(self.names[feature], self.names, name_room, theme.width)
                renderer.text(name, area.left(), y + lines * pitch / 2)
            middle, weight = y + pitch / 2, float(self.weights[row, feature])
            y += pitch
            places.append((left - px(11), middle))
            if feature == len(self.names) - 1:
                renderer.text(weight_text(weight), axis, middle, 0.5, theme.ink)
                continue
            axis_end = y
            if weight == 0:
                _zero_mark(theme, 3.5).draw(renderer.painter, axis, middle)
                renderer.text("exactly 0" if half > px(72) else "0", axis + px(9), middle)
                continue
            length = max(abs(float(self.lengths[row, feature])) * half, 1.5)
            bar = QRectF(axis - length * (weight < 0), middle - thickness / 2, length, thickness)
            renderer.box(bar, self._color(theme, row, weight > 0), radius=2)
            # The far side of the axis is always free, so the bars can have the whole width.
            beside = axis + (6 if weight < 0 else -6)
            renderer.text(weight_text(weight), beside, middle, weight > 0, theme.ink)
        renderer.painter.fillRect(
            QRectF(axis - 0.5, area.top(), 1, axis_end - area.top()), faded(theme.ink, 0.25)
        )
        if several:
            glyphs = tuple(renderer.class_glyph(c.style, 4) for c in self.classes)
            renderer.markers(np.array(places).__getitem__, np.array(bars)[:, 1], glyphs, self.area)
        if self.classes:
            draw_axis_title(renderer, self.classes, axis, y + px(_AXIS) / 2 + 1, area)
        return y + axis_room(theme, self.classes)

    def _draw_thumb(self, renderer: Renderer, area: QRectF) -> None:
        height = area.height() - axis_room(renderer.theme, self.classes)
        track = QRectF(area.right() - 3, area.top(), 3, height)
        length = max(track.height() * self.bar_layout.capacity / self.weights.size, 10)
        share = self.first / (self.weights.size - self.bar_layout.capacity)
        renderer.box(track, renderer.theme.track, radius=1.5)
        top = track.top() + share * (track.height() - length)
        renderer.box(QRectF(track.left(), top, 3, length), renderer.theme.muted, radius=1.5)

    def _draw_strip(self, renderer: Renderer, area: QRectF) -> None:
        """Every weight in the list's order. Where bars share a place, the longest is drawn."""
        theme, values = renderer.theme, self.weights[:, self.order[:-1]].T.ravel()
        lengths = np.abs(self.lengths[:, self.order[:-1]].T.ravel())
        each = math.ceil(len(values) / min(area.width() // 2, 200))
        padded = np.pad(lengths, (0, -len(values) % each)).reshape(-1, each)
        longest = padded.argmax(axis=1) + each * np.arange(len(padded))
        width, middle = area.width() / len(padded), area.center().y()
        left = area.left() + self.first / each * width
        window = QRectF(left, area.top(), max(len(self.listed) / each * width, 2), area.height())
        renderer.painter.fillRect(window.intersected(area), QColor(theme.track))
        renderer.painter.fillRect(
            QRectF(area.left(), middle, area.width(), 1), QColor(theme.border)
        )
        zeros = []
        for place, index in enumerate(longest.tolist()):
            weight, x = float(values[index]), area.left() + (place + 0.5) * width
            if weight == 0:
                zeros.append((x, middle))
                continue
            length = max(float(lengths[index]) * area.height() / 2, 1)
            bar = QRectF(x - 0.4 * width, middle - length * (weight > 0), 0.8 * width, length)
            color = self._color(theme, index % len(self.weights), weight > 0)
            renderer.painter.fillRect(bar, QColor(color))
        radius = min(3.5, max(0.4 * width / theme.scale, 1))
        renderer.marks(np.array(zeros).reshape(-1, 2), _zero_mark(theme, radius), area)


def draw_axis_title(
    renderer: Renderer, classes: Sequence[PointClass], axis: float, y: float, area: QRectF
) -> None:
    px = renderer.theme.px
    if len(classes) > 2:
        renderer.text("← against", axis - 6, y, 1)
        renderer.text("for →", axis + 6, y)
        return
    names = [renderer.elided(short(c.name), area.width() / 2 - px(40)) for c in classes]
    axis = min(axis, area.right() - renderer.width(names[1]) - px(40))
    for side, point_class, name in zip((-1, 1), classes, names, strict=True):
        renderer.class_glyph(point_class.style, 4).draw(renderer.painter, axis + side * px(11), y)
        text = f"← {name}" if side < 0 else f"{name} →"
        renderer.text(text, axis + side * px(21), y, side < 0)


def _zero_mark(theme: Theme, radius: float) -> Glyph:
    return Glyph(CIRCLE, theme.muted, radius * theme.scale, 1, theme.muted)
