"""Drawing in the theme's terms. Everything is in device coordinates, with ordinary pens."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPolygonF

from playground.core.arrays import Floats, Ints, Mask
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import SMALL, Theme, faded
from playground.ui.drawing import raster
from playground.ui.drawing.key import Ink, Key, Letters, Pixels, Stroke, Tint, Words, any_crosses

Color = str | QColor
DASHED = (4.0, 3.5)
DOTTED = (0.5, 2.5)
# Above these counts, markers are stamped into one image, and then become a density.
MAX_SPRITES, MAX_MARKERS = 500, 20_000
_STRETCH = 65_536
_EVERYWHERE = QRectF(-1e6, -1e6, 2e6, 2e6)
T = TypeVar("T")


class Images:
    """The images that the last frame used, and what they hold, kept for the next."""

    def __init__(self) -> None:
        self._old: dict[Hashable, Any] = {}
        self._new: dict[Hashable, Any] = {}

    def next_frame(self) -> None:
        self._old, self._new = self._new, {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._new:
            self._new[key] = self._old[key] if key in self._old else make()
        found: T = self._new[key]
        return found


class Renderer:
    def __init__(
        self,
        painter: QPainter,
        theme: Theme,
        images: Images | None = None,
        vector: bool = False,
        key: Key | None = None,
    ) -> None:
        """With `vector`, markers are paths and not images, up to MAX_MARKERS of them.

        A `key` collects the marks that are drawn.
        """
        self.painter, self.theme, self.key = painter, theme, key
        self._images = images or Images()
        self._images.next_frame()
        self._vector = vector
        self._ratio = painter.device().devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def meaning(self, words: Words) -> AbstractContextManager[None]:
        """What is drawn within is one mark, and these are its words in the key."""
        return self.key.meaning(words) if self.key else nullcontext()

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(area)
        try:
            yield
        finally:
            self.painter.restore()

    def still(self, key: Hashable, area: QRectF, draw: Callable[["Renderer"], None]) -> None:
        """Draw something that `key` and the theme decide, from an image while they stay."""
        rect = area.toAlignedRect()

        def make() -> tuple[QImage, Key | None]:
            marks = self.key and Key()
            image = QImage(rect.size() * self._ratio, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(self._ratio)
            image.fill(0)
            with QPainter(image) as painter:
                painter.translate(-rect.topLeft())
                draw(Renderer(painter, self.theme, key=marks))
            return image, marks

        if self._vector or rect.isEmpty():
            draw(self)
        else:
            name = key, self.theme, rect.getRect(), self._ratio, bool(self.key)
            image, marks = self._images.get(name, make)
            self.painter.drawImage(rect.topLeft(), image)
            if self.key and marks:
                self.key.include(marks)

    def line(
        self, points: ArrayLike, color: Color, width: float = 1, dashes: Sequence[float] = ()
    ) -> None:
        self._note_line(points, color, width, dashes)
        self._polyline(points, color, width, dashes)

    def _polyline(
        self, points: ArrayLike, color: Color, width: float, dashes: Sequence[float] = ()
    ) -> None:
        pen = QPen(QColor(color), width * self.theme.scale, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashes:
            pen.setDashPattern(dashes)
        self.painter.setPen(pen)
        self.painter.drawPolyline(_polygon(points))

    def loop(
        self, points: Floats, color: Color, width: float = 1, dashes: Sequence[float] = ()
    ) -> None:
        self.line(np.vstack([points, points[:1]]), color, width, dashes)

    def segments(self, ends: ArrayLike, color: Color, width: float = 1) -> None:
        """`ends` is (n, 2, 2)."""
        if self.key:
            pairs = np.reshape(ends, (-1, 2, 2))
            pairs = pairs[np.abs(pairs[:, 0] - pairs[:, 1]).max(axis=1) >= 0.5]
            stroke = Stroke(_name(color), width)
            self.key.note(stroke, lambda: any_crosses(pairs[:, 0], pairs[:, 1], self._sight))
        self.painter.setPen(QPen(QColor(color), width * self.theme.scale))
        self.painter.drawLines([QLineF(*line) for line in np.reshape(ends, (-1, 4)).tolist()])

    def fill(self, loops: Sequence[Floats], color: Color) -> None:
        """A loop inside another is a hole. Edges are not smoothed: lines go over them."""
        path = QPainterPath()
        for loop in loops:
            if len(loop) > 2:
                path.addPolygon(_polygon(loop))
                path.closeSubpath()
        if not path.isEmpty():
            if self.key:
                self.key.note(Tint(_name(color)), lambda: path.intersects(self._sight))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.fillPath(path, QColor(color))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def band(self, area: QRectF, color: Color) -> None:
        self._note_area(area, color)
        self.painter.fillRect(area, QColor(color))

    def tile(self, corners: Floats, fill: QColor, edge: QColor) -> None:
        if len(corners) > 2:
            if self.key:
                tint = Tint(_name(fill), _name(edge))
                self.key.note(
                    tint, lambda: _polygon(corners).boundingRect().intersects(self._sight)
                )
            self.painter.setPen(edge)
            self.painter.setBrush(fill)
            self.painter.drawPolygon(_polygon(corners))

    def arrow(self, start: Floats, end: Floats, color: Color, width: float = 2) -> None:
        along = (end - start) / max(float(np.hypot(*(end - start))), 1e-9) * self.theme.px(9)
        across = np.array([-along[1], along[0]]) * 0.55
        self._note_line([start, end], color, width, is_arrow=True)
        self._polyline([start, end], color, width)
        self._polyline([end - along + across, end, end - along - across], color, width)

    def box(
        self, area: QRectF, fill: Color, border: Color | None = None, radius: float = 6
    ) -> None:
        self._note_area(area, fill)
        self.painter.setPen(QPen(QColor(border), 1) if border else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill))
        self.painter.drawRoundedRect(area, radius, radius)

    def pixels(self, area: QRectF, colors: NDArray[np.uint8]) -> None:
        """`colors` is (rows, columns, 3). Viewers would blur so small an image in a vector file."""
        rows, columns, _ = colors.shape
        if self.key:
            self.key.note(Pixels(colors.tobytes(), rows), lambda: area.intersects(self._sight))
        if not self._vector:
            data = colors.tobytes()
            image = QImage(data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
            self.painter.drawImage(area, image)
            return
        width, height = area.width() / columns, area.height() / rows
        for (i, j), color in zip(np.ndindex(rows, columns), colors.reshape(-1, 3), strict=True):
            # Each reaches under its later neighbors, so that no seam shows between them.
            cell = QRectF(area.x() + j * width, area.y() + i * height, 2 * width, 2 * height)
            self.painter.fillRect(cell.intersected(area), QColor(*color.tolist()))

    def width(self, text: str, size: float = SMALL, bold: bool = False) -> float:
        return self.theme.width(text, size, bold)

    def elided(self, text: str, room: float, size: float = SMALL, bold: bool = False) -> str:
        if self.width(text, size, bold) <= room:
            return text
        metrics = QFontMetricsF(self.theme.font(size, bold))
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def wrapped(
        self, text: str, room: float, size: float = SMALL, bold: bool = False, most: int = 99
    ) -> list[str]:
        """Lines that break at spaces. The last of the `most` is cut short."""
        lines: list[str] = []
        for word in filter(None, text.split(" ")):
            full = len(lines) == most
            if lines and (full or self.width(f"{lines[-1]} {word}", size, bold) <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.elided(line, room, size, bold) for line in lines]

    def text(
        self,
        text: str,
        x: float,
        y: float,
        align: float = 0,
        color: Color | None = None,
        size: float = SMALL,
        bold: bool = False,
        backed: bool = False,
    ) -> QRectF:
        """One line, centered on `y`. `align` is the share of its width that lies left of `x`."""
        width, height = self.width(text, size, bold), self.theme.px(size)
        area = QRectF(x - align * width, y - 0.65 * height, width, 1.3 * height)
        if self.key:
            letters = Letters(_name(color or self.theme.muted), text, size, bold)
            self.key.note(letters, lambda: area.intersects(self._sight))
        if backed and text:
            self.box(area.adjusted(-5, -1, 5, 1), faded(self.theme.paper, 0.85), radius=4)
        self.painter.setFont(self.theme.font(size, bold))
        self.painter.setPen(QColor(color or self.theme.muted))
        self.painter.drawText(QPointF(area.left(), round(y + 0.36 * height)), text)
        return area

    def paragraph(self, text: str, area: QRectF, size: float = SMALL) -> None:
        self.painter.setFont(self.theme.font(size))
        self.painter.setPen(QColor(self.theme.muted))
        self.painter.drawText(area, Qt.TextFlag.TextWordWrap, text)

    def class_glyph(self, style: int, radius: float = 5.5) -> Glyph:
        scale = self.theme.scale
        return Glyph(
            style, self.theme.class_color(style), radius * scale, scale * min(2, 0.6 + radius / 3.3)
        )

    def class_dot(self, style: int, radius: float) -> Glyph:
        color = self.theme.class_color(style)
        return Glyph(CIRCLE, color, radius * self.theme.scale, 1, color)

    def marks(self, xy: Floats, glyph: Glyph, area: QRectF) -> None:
        self.markers(xy.__getitem__, np.zeros(len(xy), dtype=np.int8), (glyph,), area)

    def markers(
        self,
        positions: Callable[[slice], Floats],
        kinds: Ints,
        glyphs: tuple[Glyph, ...],
        area: QRectF,
        key: Hashable = None,
    ) -> None:
        """Draw `glyphs[kinds[i]]` at each position. A `key` lets an image of many be reused.

        Very many positions are asked for a stretch at a time, which keeps the memory small.
        """
        count, rect, ratio = len(kinds), area.toAlignedRect(), self._ratio
        if self.key:
            inks: list[Ink] = [Tint(g.color) if count > MAX_MARKERS else g for g in glyphs]
            find = partial(_kinds_within, positions, kinds, area)
            known = partial(self._images.get, ("kinds", key, rect.getRect()), find)
            self.key.note_markers(inks, known if key else find)
        if count <= (MAX_MARKERS if self._vector else MAX_SPRITES):
            self._each(positions(slice(None)), kinds, glyphs, area)
            return

        def make() -> QImage:
            if count > MAX_MARKERS:
                return raster.density(rect, ratio, positions, kinds, [g.color for g in glyphs])
            return raster.stamped(
                rect, ratio, positions(slice(None)), kinds, [*map(self._sprite, glyphs)]
            )

        image = self._images.get((key, glyphs, rect.getRect(), ratio), make) if key else make()
        self.painter.drawImage(
            QPointF(rect.topLeft()) + QPointF(image.offset()) * (1 / ratio), image
        )

    def _each(self, xy: Floats, kinds: Ints, glyphs: tuple[Glyph, ...], area: QRectF) -> None:
        seen = _within(xy, area)
        if self._vector:
            for (at_x, at_y), kind in zip(xy[seen].tolist(), kinds[seen].tolist(), strict=True):
                glyphs[kind].draw(self.painter, at_x, at_y)
        elif seen.any():
            sprites = [self._sprite(glyph) for glyph in glyphs]
            halves = np.array([sprite.width() // 2 for sprite in sprites])[kinds[seen]]
            corners = (np.floor(xy[seen] * self._ratio) - halves[:, None]) / self._ratio
            for corner, kind in zip(corners.tolist(), kinds[seen].tolist(), strict=True):
                self.painter.drawImage(QPointF(*corner), sprites[kind])

    def _sprite(self, glyph: Glyph) -> QImage:
        return self._images.get((glyph, self._ratio), lambda: glyph.sprite(self._ratio))

    @property
    def _sight(self) -> QRectF:
        return self.painter.clipBoundingRect() if self.painter.hasClipping() else _EVERYWHERE

    def _note_line(
        self,
        points: ArrayLike,
        color: Color,
        width: float,
        dashes: Sequence[float] = (),
        is_arrow: bool = False,
    ) -> None:
        if self.key:
            xy, stroke = (
                np.reshape(points, (-1, 2)),
                Stroke(_name(color), width, (*dashes,), is_arrow),
            )
            self.key.note(stroke, lambda: any_crosses(xy[:-1], xy[1:], self._sight))

    def _note_area(self, area: QRectF, color: Color) -> None:
        if self.key:
            self.key.note(Tint(_name(color)), lambda: area.intersects(self._sight))


def _name(color: Color) -> str:
    return QColor(color).name(QColor.NameFormat.HexArgb)


def _within(xy: Floats, area: QRectF) -> Mask:
    x, y = xy.T
    seen: Mask = (x >= area.left()) & (x <= area.right()) & (y >= area.top()) & (y <= area.bottom())
    return seen


def _kinds_within(positions: Callable[[slice], Floats], kinds: Ints, area: QRectF) -> list[int]:
    stretches = [slice(start, start + _STRETCH) for start in range(0, len(kinds), _STRETCH)]
    found = (np.unique(kinds[rows][_within(positions(rows), area)]) for rows in stretches)
    return sorted({int(kind) for some in found for kind in some})


def _polygon(points: ArrayLike) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in np.reshape(points, (-1, 2)).tolist()])
