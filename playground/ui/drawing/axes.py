"""Ticks, and the frame of a flat plot: where a value lands on the screen."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats
from playground.core.geometry.polygons import Box
from playground.session.text.formatting import minus
from playground.session.text.names import shortened
from playground.ui.base.theme import SMALL, Theme, faded
from playground.ui.drawing.renderer import Renderer


@lru_cache(maxsize=64)
def ticks(low: float, high: float, most: float) -> tuple[tuple[float, str], ...]:
    """At most about `most` round values in the range, with their labels."""
    rough = (high - low) / max(most, 1.5)
    power = math.floor(math.log10(rough))
    step = next(m for m in (1, 2, 5, 10) if m * 10.0**power >= rough) * 10.0**power
    exponent = math.floor(math.log10(step) + 1e-9)
    size = math.floor(math.log10(max(abs(low), abs(high))))
    if -5 < exponent < 6 or size - exponent > 5:
        # Four digits go without a comma, as a year does.
        form = (
            f"{',' * (size > 3)}.{max(0, -exponent)}f"
            if -12 < size < 15
            else f".{size - exponent}e"
        )
    else:
        form = f".{max(0, size - exponent) + 1}g"
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return tuple((v, _tidy(format(v, form)) if v else "0") for v in values)


def axis_ticks(
    low: float, high: float, most: float, levels: Sequence[str] = ()
) -> tuple[tuple[float, str], ...]:
    """A category has its levels as ticks."""
    if not levels:
        return ticks(low, high, most)
    among = tuple(levels)
    return tuple(
        (k, shortened(name, among, 14)) for k, name in enumerate(among) if low <= k <= high
    )


def _tidy(label: str) -> str:
    return minus(re.sub(r"e\+?(-?)0*", r"e\1", label))


def unit_of(name: str) -> str:
    """What a column's name gives in closing brackets, as in "length (cm)"."""
    found = re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", name)
    return found[1] if found else ""


def share_a_scale(names: Sequence[str], box: Box) -> bool:
    """Axes in one unit do. So do plain coordinates, unless one dwarfs another."""
    units = {unit_of(name) for name in names}
    spans = [high - low for low, high in box]
    coordinates = all(re.fullmatch(r"[xyz][\d₀-₉]*", name, re.IGNORECASE) for name in names)
    return len(units) == 1 and (coordinates or any(units)) and max(spans) < 30 * min(spans)


Levels = tuple[tuple[str, ...], tuple[str, ...]]  # Those of each axis that is a category.


@dataclass(frozen=True)
class Axes:
    plot: QRectF
    center: tuple[float, float]  # These values…
    anchor: tuple[float, float]  # …land on this pixel.
    scale: tuple[float, float]  # Pixels for one unit; negative for y, which runs up.
    levels: Levels = ((), ())

    @classmethod
    def fitting(
        cls,
        area: QRectF,
        box: Box,
        theme: Theme,
        equal: bool = False,
        headroom: float = 44,
        levels: Levels = ((), ()),
    ) -> "Axes":
        """Show all of `box`, clear of the verdict at the top and of the notes at the bottom."""
        (x0, x1), (y0, y1) = box
        digits = max(len(text) for _, text in axis_ticks(y0, y1, 8, levels[1]) or [(0, "")])
        left = theme.px(10 + 8.5 * max(digits, 3))
        plot = area.adjusted(min(left, area.width() / 3), 0, 0, -theme.px(22))
        rim = theme.px(12)
        above = min(theme.px(headroom), plot.height() / 5)
        below = max(above, min(theme.px(38), plot.height() / 5) * bool(headroom)) / 2
        inner = plot.adjusted(rim, above + rim / 2, -rim, -below - rim)
        sx, sy = max(inner.width(), 1) / (x1 - x0), max(inner.height(), 1) / (y1 - y0)
        if equal:
            sx = sy = min(sx, sy)
        anchor = inner.center().x(), inner.center().y()
        return cls(plot, ((x0 + x1) / 2, (y0 + y1) / 2), anchor, (sx, -sy), levels)

    @property
    def key(self) -> tuple[object, ...]:
        return self.center, self.anchor, self.scale

    def place(self, values: Floats) -> Floats:
        result: Floats = values - np.array(self.center)
        result *= self.scale
        result += self.anchor
        return result

    def values(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - np.array(self.anchor)) / self.scale + self.center)

    def at(self, position: QPointF) -> Floats:
        """The values under a pixel, with no more decimals than a pixel can tell apart."""
        values = self.values(np.array([position.x(), position.y()]))
        return np.array(
            [
                min(max(round(value), 0), len(levels) - 1) if levels else rounded(value, scale)
                for value, scale, levels in zip(values, self.scale, self.levels, strict=True)
            ],
            dtype=float,
        )

    @property
    def visible(self) -> tuple[tuple[float, float], tuple[float, float]]:
        plot = self.plot
        corners = self.values(np.array([[plot.left(), plot.bottom()], [plot.right(), plot.top()]]))
        (x0, y0), (x1, y1) = corners.tolist()
        return (x0, x1), (y0, y1)

    def draw_grid(self, renderer: Renderer, y_within: tuple[float, float] | None = None) -> None:
        """Grid lines and tick labels; for y only `y_within` a range, if one is given."""
        area = self.plot.adjusted(-self.plot.left(), 0, 4, renderer.theme.px(22))
        key = self.key, self.plot.getRect(), y_within, self.levels
        renderer.still(key, area, partial(self._draw_grid, y_within))

    def _draw_grid(self, y_within: tuple[float, float] | None, renderer: Renderer) -> None:
        plot, theme = self.plot, renderer.theme
        (x0, x1), (y0, y1) = self.visible
        longest = max((len(text) for _, text in ticks(x0, x1, 10)), default=1)
        x_gap, y_gap = max(68, theme.px(11 * longest + 14)), 42
        if self.scale[0] == -self.scale[1]:
            y_gap = x_gap
        grid = faded(theme.ink, 0.07)
        for value, text in axis_ticks(x0, x1, plot.width() / x_gap, self.levels[0]):
            if self.levels[0]:
                text = shortened(
                    self.levels[0][int(value)], self.levels[0], self.scale[0] - 4, theme.width
                )
            x = round(self.anchor[0] + (value - self.center[0]) * self.scale[0])
            renderer.painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), grid)
            if x + renderer.width(text) / 2 < plot.right() + 2:
                renderer.text(text, x, plot.bottom() + theme.px(12), 0.5)
        for value, text in axis_ticks(y0, y1, plot.height() / y_gap, self.levels[1]):
            y = round(self.anchor[1] + (value - self.center[1]) * self.scale[1])
            if y_within is None or y_within[0] <= value <= y_within[1]:
                renderer.painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), grid)
                if y > plot.top() + theme.px(7):
                    renderer.text(text, plot.left() - 7, y, 1)


def draw_title(
    renderer: Renderer, text: str, x: float, y: float, menu: bool, upright: bool = False
) -> QRectF:
    """An axis title centered on (x, y), with an arrow if a click opens a menu. Gives its area."""
    size, length = renderer.theme.px(SMALL), renderer.width(text)
    width, height = length + 2.4 * size, 1.6 * size
    width, height = (height, width) if upright else (width, height)
    area = QRectF(-width / 2, -height / 2, width, height)

    def draw(pen: Renderer) -> None:
        pen.painter.rotate(-90 if upright else 0)
        pen.text(text, 0, 0, 0.5, pen.theme.ink)
        if menu:
            tip = np.array([[-0.24, -0.12], [0.24, -0.12], [0, 0.2]]) * size
            tip = (tip[:, ::-1] * (-1, 1) if upright else tip) + np.array(
                [length / 2 + 0.7 * size, 0]
            )
            pen.tile(tip, QColor(pen.theme.muted), QColor(pen.theme.muted))

    # Turned text is slow to draw, and this way its image can be kept wherever it moves.
    renderer.painter.save()
    renderer.painter.translate(round(x), round(y))
    renderer.still((text, menu, upright), area, draw)
    renderer.painter.restore()
    return area.translated(x, y)


def rounded(value: float, pixels_per_unit: float) -> float:
    return round(float(value), math.ceil(math.log10(abs(pixels_per_unit)))) + 0.0
