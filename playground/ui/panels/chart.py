"""A chart as plain values, already in pixels. The screen and an export both draw from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats, Ints
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.axes import draw_title, ticks
from playground.ui.drawing.renderer import Color, Renderer

Ticks = Sequence[tuple[float, str]]
LegendEntry = tuple[str, str, tuple[float, ...]]  # A name, with its line's color and dashes.
# Qt's rasterizer misdraws lines that end much farther off.
_FARTHEST = 30_000


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    title: str
    ticks: Ticks

    @classmethod
    def even(cls, low: float, high: float, title: str, most: float) -> "Scale":
        return cls(low, high, title, ticks(low, high, max(most, 2.5)))

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Curve:
    pixels: Floats  # (n, 2); a row of NaN lifts the pen
    color: QColor
    width: float
    dashes: tuple[float, ...]

    def within(self, area: QRectF) -> list[Floats]:
        """Its unbroken stretches, cut to `area`. Not every reader of SVG honors a clip."""
        starts, moves = self.pixels[:-1], np.diff(self.pixels, axis=0)
        corners = np.array([[(area.left(), area.top())], [(area.right(), area.bottom())]])
        # How far along each segment it passes the four sides.
        shares = (corners - starts) / np.where(moves == 0, 1e-9, moves)
        enter = np.maximum(shares.min(axis=0).max(axis=1), 0)
        leave = np.minimum(shares.max(axis=0).min(axis=1), 1)
        stretches: list[list[Floats]] = []
        following = -1
        for k in np.flatnonzero(enter < leave).tolist():
            if k != following or enter[k] > 0:
                stretches.append([starts[k] + enter[k] * moves[k]])
            stretches[-1].append(starts[k] + leave[k] * moves[k])
            following = k + 1
        return [np.array(stretch) for stretch in stretches]


def joined(stretches: Sequence[Floats]) -> Floats:
    """Several lines as one curve."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([part for line in stretches for part in (line, gap)] or [gap])


def inside(area: QRectF, theme: Theme, *y_scales: Scale, x_labels: bool = True) -> QRectF:
    """What the axes leave of `area`. Plots that stand in a stack pass all their y scales."""
    widest = max((theme.width(text) for y in y_scales for _, text in y.ticks), default=0)
    left = widest + theme.px(26 if any(y.title for y in y_scales) else 8)
    return area.adjusted(round(left), theme.px(4), -theme.px(6), -theme.px(38 if x_labels else 4))


@dataclass(eq=False)
class Chart:
    theme: Theme
    rect: QRectF
    x: Scale
    y: Scale
    left: float  # Where the y title stands.
    x_labels: bool = True
    curves: list[Curve] = field(default_factory=list)
    markers: list[tuple[Floats, Ints, tuple[Glyph, ...]]] = field(default_factory=list)
    _labels: list[tuple[str, QRectF, str, bool]] = field(default_factory=list)

    def place(self, values: ArrayLike) -> Floats:
        x, y, rect = self.x, self.y, self.rect
        pixels: Floats = np.asarray(values, dtype=float).reshape(-1, 2) - (x.low, y.low)
        pixels *= rect.width() / (x.high - x.low), -rect.height() / (y.high - y.low)
        pixels += rect.left(), rect.bottom()
        return pixels.clip(-_FARTHEST, _FARTHEST)

    def values(self, pixel: QPointF) -> tuple[float, float]:
        across = (pixel.x() - self.rect.left()) / self.rect.width()
        up = (self.rect.bottom() - pixel.y()) / self.rect.height()
        x, y = self.x, self.y
        return x.low + across * (x.high - x.low), y.low + up * (y.high - y.low)

    def line(
        self, values: ArrayLike, color: Color, width: float = 1, dashes: tuple[float, ...] = ()
    ) -> None:
        self.curves.append(Curve(self.place(values), QColor(color), width, dashes))

    def upright(self, x: float, color: Color, dashes: tuple[float, ...] = ()) -> None:
        self.line([(x, self.y.low), (x, self.y.high)], color, 1, dashes)

    def marks(self, values: ArrayLike, kinds: Ints, glyphs: tuple[Glyph, ...]) -> None:
        self.markers.append((self.place(values), kinds, glyphs))

    def mark(self, at: ArrayLike, glyph: Glyph) -> None:
        self.marks(at, np.zeros(1, dtype=np.int8), (glyph,))

    def dot(self, at: ArrayLike, color: str, radius: float = 4.5) -> None:
        self.mark(at, Glyph(CIRCLE, self.theme.paper, self.theme.px(radius), 1, color))

    def label(
        self,
        text: str,
        at: ArrayLike,
        align: float = 0,
        lines: Sequence[float] = (0,),
        color: str = "",
        backed: bool = False,
    ) -> None:
        """Text near a place, moved down by the first of `lines` that leaves other labels clear.

        It is left out if none does. `align` is the share of its width to the left of the place.
        """
        (x, y), rect = self.place(at)[0], self.rect
        width, height = self.theme.width(text), self.theme.px(16)
        left = max(rect.left() + 4, min(x - align * width, rect.right() - width - 2))
        for line in lines:
            top = max(rect.top(), min(y + (line - 0.5) * height, rect.bottom() - height))
            area = QRectF(left, top, width, height)
            padded = area.adjusted(-8, 0, 8, 0)
            clear = not any(padded.intersects(other) for _, other, _, _ in self._labels)
            if clear and width < rect.width():
                self._labels.append((text, area, color, backed))
                return

    def legend(self, entries: Sequence[LegendEntry]) -> None:
        """At the top, as far right as the curves leave room. A short line before each name."""
        px, rect = self.theme.px, self.rect
        width = max(self.theme.width(name) for name, _, _ in entries) + 2

        def crossings(left: float) -> int:
            box = QRectF(left - px(32), rect.top(), width + px(32), len(entries) * px(17))
            return sum(bool(curve.within(box)) for curve in self.curves)

        last = rect.right() - width
        places = np.linspace(last, min(last, rect.left() + px(32)), 12).tolist()
        left = next((x for x in places if not crossings(x)), last)
        for index, (name, color, dashes) in enumerate(entries):
            area = QRectF(left, rect.top() + index * px(17), width, px(16))
            self._labels.append((name, area, self.theme.ink, True))
            ends = np.array([(left - px(reach), area.center().y()) for reach in (28, 7)])
            self.curves.append(Curve(ends, QColor(color), 2, dashes))

    def draw_axes(self, renderer: Renderer) -> None:
        rect, theme = self.rect, renderer.theme
        grid, taken = faded(theme.ink, 0.07), -np.inf
        for value, text in self.x.ticks:
            x = round(rect.left() + self.x.share(value) * rect.width())
            renderer.painter.fillRect(QRectF(x, rect.top(), 1, rect.height()), grid)
            width = renderer.width(text)
            left = min(x - width / 2, rect.right() + theme.px(6) - width)
            if self.x_labels and left > taken:
                taken = renderer.text(text, left, rect.bottom() + theme.px(12)).right() + 4
        for value, text in self.y.ticks:
            y = round(rect.bottom() - self.y.share(value) * rect.height())
            renderer.painter.fillRect(QRectF(rect.left(), y, rect.width(), 1), grid)
            renderer.text(text, rect.left() - 6, y, 1)
        if self.x_labels:
            title = renderer.elided(self.x.title, rect.right() - self.left)
            middle = min(rect.center().x(), rect.right() - renderer.width(title) / 2)
            draw_title(renderer, title, middle, rect.bottom() + theme.px(29), menu=False)
        title = renderer.elided(self.y.title, rect.height() + theme.px(14))
        draw_title(renderer, title, self.left + theme.px(8), rect.center().y(), False, upright=True)

    def draw_curves(self, renderer: Renderer) -> None:
        for curve in self.curves:
            for stretch in curve.within(self.clip):
                renderer.line(stretch, curve.color, curve.width, curve.dashes)

    def draw_marks(self, renderer: Renderer) -> None:
        for text, area, color, backed in self._labels:
            renderer.text(text, area.left(), area.center().y(), color=color, backed=backed)
        room = self.rect.adjusted(-8, -8, 8, 8)
        for pixels, kinds, glyphs in self.markers:
            renderer.markers(pixels.__getitem__, kinds, glyphs, room)

    @property
    def clip(self) -> QRectF:
        return self.rect.adjusted(-1, -2, 1, 2)
