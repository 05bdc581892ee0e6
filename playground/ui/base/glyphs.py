"""The markers: a shape for each of the 32 class styles, and the marks that go around points."""

import math
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

CROSS, CIRCLE, TRIANGLE, SQUARE, DIAMOND, PLUS = range(6)
_BASIC_SHAPES = 8
# Later styles are these closed shapes: filled, then with a dot, then filled in half.
_CLOSED = (CIRCLE, TRIANGLE, SQUARE, DIAMOND, 6, 7, 8, 9)
# Corners, the angle of the first in degrees, and the radius that gives equal visual weight.
_POLYGONS = {
    TRIANGLE: (3, -90, 1.15),
    SQUARE: (4, 45, 1.2),
    DIAMOND: (4, 0, 1.2),
    6: (3, 90, 1.15),
    7: (10, -90, 1.3),
    8: (3, 180, 1.15),
    9: (3, 0, 1.15),
}


@dataclass(frozen=True)
class Glyph:
    style: int
    color: str
    radius: float
    width: float = 2.0
    fill: str = ""

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        outline, solid = _paths(self.style, self.radius)
        pen = QPen(QColor(self.color), self.width, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(outline.translated(x, y))
        if not solid.isEmpty():
            painter.fillPath(solid.translated(x, y), QColor(self.color))

    def sprite(self, ratio: float) -> QImage:
        """A square image with the glyph at the center of its middle pixel."""
        size = 2 * math.ceil((1.3 * self.radius + self.width) * ratio) + 1
        image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, size / ratio / 2, size / ratio / 2)
        return image


@cache
def _paths(style: int, r: float) -> tuple[QPainterPath, QPainterPath]:
    """The outline, and the part that is filled."""
    variant, index = divmod(style % 32, _BASIC_SHAPES)
    outline, solid = _outline(_CLOSED[index] if variant else index, r), QPainterPath()
    if variant == 1:
        solid = outline
    elif variant == 2:
        solid.addEllipse(QPointF(), r / 3.5, r / 3.5)
    elif variant == 3:
        solid.addRect(QRectF(-2 * r, -2 * r, 2 * r, 4 * r))
        solid = solid.intersected(outline)
    return outline, solid


def _outline(shape: int, r: float) -> QPainterPath:
    path = QPainterPath()
    if shape == CIRCLE:
        path.addEllipse(QPointF(), r, r)
    elif shape in (CROSS, PLUS):
        arm = QPointF(0.9 * r, 0.9 * r) if shape == CROSS else QPointF(1.15 * r, 0)
        for end in (arm, QPointF(-arm.y(), arm.x())):
            path.moveTo(-end)
            path.lineTo(end)
    else:
        corners, start, size = _POLYGONS[shape]
        points = []
        for k in range(corners):
            angle = math.radians(start + 360 * k / corners)
            reach = size * r * (0.45 if corners == 10 and k % 2 else 1)
            points.append(QPointF(reach * math.cos(angle), reach * math.sin(angle)))
        path.addPolygon(QPolygonF(points))
        path.closeSubpath()
    return path
