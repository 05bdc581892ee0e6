"""The box that adds up the score at one place."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.session import readings
from playground.ui.theme import BODY
from playground.ui.views.ink import MAX_SPRITES, Ink
from playground.ui.views.pictures import Picture


def paint_probe(ink: Ink, picture: Picture, position: QPointF, x: Floats) -> None:
    subject, theme = picture.subject, ink.theme
    reading = readings.probe(subject.frame, subject.contender, x)
    if not reading:
        return
    total, conclusion, winner = reading
    line, indent = theme.px(BODY + 6), theme.px(20)
    width = max(ink.width(total, BODY), indent + ink.width(conclusion, BODY)) + 20
    area = _clear_place(picture, position, width, 2 * line + 10)
    ink.box(area, theme.paper, theme.border)
    left, y = area.left() + 10, area.top() + 5 + line / 2
    ink.text(total, left, y, 0, theme.ink, BODY)
    glyph = ink.class_glyph(subject.problem.classes[winner].style, 5)
    glyph.draw(ink.painter, left + theme.px(6), y + line)
    ink.text(conclusion, left + indent, y + line, 0, theme.ink, BODY)


def _clear_place(picture: Picture, pointer: QPointF, width: float, height: float) -> QRectF:
    """Of the four corners around the pointer, the one in the plot that hides the fewest points."""
    bounds, train = picture.plot, picture.subject.problem.train
    x, y = picture.place(train).T if len(train) <= MAX_SPRITES else np.empty((2, 0))

    def hidden(area: QRectF) -> tuple[bool, int]:
        grown = area.adjusted(-8, -8, 8, 8)
        under = (x > grown.left()) & (x < grown.right()) & (y > grown.top()) & (y < grown.bottom())
        return area.top() < bounds.top() or area.bottom() > bounds.bottom(), int(under.sum())

    corners = [
        QRectF(
            max(0, min(pointer.x() + dx, bounds.right() - width)), pointer.y() + dy, width, height
        )
        for dy in (20, -16 - height)
        for dx in (14, -14 - width)
    ]
    return min(corners, key=hidden)
