"""Weights as named bars, and as one strip where there are too many to name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats, Ints
from playground.core.dataset import PointClass
from playground.session.wording import number, short
from playground.ui.theme import Theme, faded
from playground.ui.views.glyphs import CIRCLE, Glyph
from playground.ui.views.ink import Ink

_ROW, _GAP, _AXIS, _STRIP, _KEY = 16, 5, 20, 44, 17
_BAR_ROOM, _NAME_ROOM, _LETTER = 130, 110, 9


@dataclass(frozen=True)
class Table:
    """How many bars fit, in columns that keep a feature's classes together."""

    columns: int
    lines: int  # Bars in one column.
    pitch: float
    gap: float

    @classmethod
    def fitting(cls, area: QRectF, theme: Theme, names: Sequence[str], classes: int) -> "Table":
        features, longest = len(names), max(map(len, names))
        narrowest = theme.px(_BAR_ROOM + min(_LETTER * longest, _NAME_ROOM) + 18 * (classes > 1))
        height, gap = area.height() - theme.px(_AXIS), theme.px(_GAP) * (classes > 1)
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


def without_key(area: QRectF, theme: Theme) -> QRectF:
    return area.adjusted(0, theme.px(_KEY), 0, 0)


def without_strip(area: QRectF, theme: Theme) -> QRectF:
    return area.adjusted(0, theme.px(_STRIP + 6), 0, 0)


@dataclass(frozen=True, eq=False)
class Bars:
    area: QRectF
    table: Table
    weights: Floats  # (K, d) in the data's units, which the numbers give
    lengths: Floats  # (K, d) of the bars, from −1 to 1
    key: str  # A line above the area, where bars and numbers measure different things.
    names: Sequence[str]
    classes: Sequence[PointClass]
    order: Ints  # The features, from the top.
    first: int  # The bars that are scrolled past.
    strip: bool

    @property
    def listed(self) -> list[tuple[int, int]]:
        """The feature and the row of weights of each named bar."""
        last = min(self.first + self.table.capacity, self.weights.size)
        places = (divmod(index, len(self.weights)) for index in range(self.first, last))
        return [(int(self.order[place]), row) for place, row in places]

    def draw(self, ink: Ink) -> None:
        area, table, listed = self.area, self.table, self.listed
        if self.key:
            ink.text(ink.elided(self.key, area.width()), area.left(), area.top() - ink.theme.px(13))
        if self.strip:
            self._draw_strip(ink, QRectF(area.x(), area.y(), area.width(), ink.theme.px(_STRIP)))
            area = without_strip(area, ink.theme)
        if len(listed) < self.weights.size:
            self._draw_thumb(ink, area)
            area = area.adjusted(0, 0, -8, 0)
        gutter = ink.theme.px(14)
        width = (area.width() + gutter) / table.columns
        for index in range(table.columns):
            if bars := listed[index * table.lines : (index + 1) * table.lines]:
                left = area.left() + index * width
                self._draw_column(ink, bars, QRectF(left, area.top(), width - gutter, 0))

    def _color(self, theme: Theme, row: int, positive: bool) -> str:
        """With two classes a weight takes the color of the class that it speaks for."""
        return theme.class_color(self.classes[row if len(self.weights) > 1 else positive].style)

    def _draw_column(self, ink: Ink, bars: list[tuple[int, int]], area: QRectF) -> None:
        theme, px, pitch, several = ink.theme, ink.theme.px, self.table.pitch, len(self.weights) > 1
        names = {feature: short(self.names[feature], 60) for feature, _ in bars}
        name_room = min(max(map(ink.width, names.values())) + 1, 0.52 * area.width() - 8 * several)
        left = area.left() + name_room + px(26 if several else 8)
        axis, half = round((left + area.right()) / 2), (area.right() - left) / 2
        thickness, y = min(pitch - 3, 0.5 * pitch + px(5)), area.top()
        places = []
        for index, (feature, row) in enumerate(bars):
            if index == 0 or row == 0:
                y += self.table.gap * (several and index > 0)
                lines = min(len(self.weights) - row, len(bars) - index)
                ink.text(ink.elided(names[feature], name_room), area.left(), y + lines * pitch / 2)
            middle, weight = y + pitch / 2, float(self.weights[row, feature])
            y += pitch
            places.append((left - px(11), middle))
            if weight == 0:
                _zero_mark(theme, 3.5).draw(ink.painter, axis, middle)
                ink.text("exactly 0" if half > px(72) else "0", axis + px(9), middle)
                continue
            length = max(abs(float(self.lengths[row, feature])) * half, 1.5)
            bar = QRectF(axis - length * (weight < 0), middle - thickness / 2, length, thickness)
            ink.box(bar, self._color(theme, row, weight > 0), radius=2)
            # The far side of the axis is always free, so the bars can have the whole width.
            ink.text(number(weight), axis + (6 if weight < 0 else -6), middle, weight > 0)
        ink.painter.fillRect(
            QRectF(axis - 0.5, area.top(), 1, y - area.top()), faded(theme.ink, 0.25)
        )
        if several:
            glyphs = tuple(ink.class_glyph(c.style, 4) for c in self.classes)
            ink.markers(np.array(places).view, np.array(bars)[:, 1], glyphs, self.area)
        self._draw_axis_title(ink, axis, y + px(_AXIS) / 2 + 1, area)

    def _draw_axis_title(self, ink: Ink, axis: float, y: float, area: QRectF) -> None:
        px = ink.theme.px
        if len(self.weights) > 1:
            ink.text("← against", axis - 6, y, 1)
            ink.text("for →", axis + 6, y)
            return
        names = [ink.elided(short(c.name), area.width() / 2 - px(40)) for c in self.classes]
        axis = min(axis, area.right() - ink.width(names[1]) - px(40))
        for side, point_class, name in zip((-1, 1), self.classes, names, strict=True):
            ink.class_glyph(point_class.style, 4).draw(ink.painter, axis + side * px(11), y)
            text = f"← {name}" if side < 0 else f"{name} →"
            ink.text(text, axis + side * px(21), y, side < 0)

    def _draw_thumb(self, ink: Ink, area: QRectF) -> None:
        track = QRectF(area.right() - 3, area.top(), 3, area.height() - ink.theme.px(_AXIS))
        length = max(track.height() * self.table.capacity / self.weights.size, 10)
        share = self.first / (self.weights.size - self.table.capacity)
        ink.box(track, ink.theme.track, radius=1.5)
        top = track.top() + share * (track.height() - length)
        ink.box(QRectF(track.left(), top, 3, length), ink.theme.muted, radius=1.5)

    def _draw_strip(self, ink: Ink, area: QRectF) -> None:
        """Every weight in the list's order. Where bars share a place, the longest is drawn."""
        theme, values = ink.theme, self.weights[:, self.order].T.ravel()
        lengths = np.abs(self.lengths[:, self.order].T.ravel())
        each = math.ceil(len(values) / min(area.width() // 2, 200))
        padded = np.pad(lengths, (0, -len(values) % each)).reshape(-1, each)
        longest = padded.argmax(axis=1) + each * np.arange(len(padded))
        width, middle = area.width() / len(padded), area.center().y()
        left = area.left() + self.first / each * width
        window = QRectF(left, area.top(), max(len(self.listed) / each * width, 2), area.height())
        ink.painter.fillRect(window, QColor(theme.track))
        ink.painter.fillRect(QRectF(area.left(), middle, area.width(), 1), QColor(theme.border))
        zeros = []
        for place, index in enumerate(longest.tolist()):
            weight, x = float(values[index]), area.left() + (place + 0.5) * width
            if weight == 0:
                zeros.append((x, middle))
                continue
            length = max(float(lengths[index]) * area.height() / 2, 1)
            bar = QRectF(x - 0.4 * width, middle - length * (weight > 0), 0.8 * width, length)
            color = self._color(theme, index % len(self.weights), weight > 0)
            ink.painter.fillRect(bar, QColor(color))
        radius = min(3.5, max(0.4 * width / theme.scale, 1))
        ink.marks(np.array(zeros).reshape(-1, 2), _zero_mark(theme, radius), area)


def _zero_mark(theme: Theme, radius: float) -> Glyph:
    return Glyph(CIRCLE, theme.muted, radius * theme.scale, 1, theme.muted)
