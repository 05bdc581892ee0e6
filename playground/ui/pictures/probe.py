"""The box that adds up the score at one place."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.session.text import figures
from playground.ui.base.theme import BODY
from playground.ui.drawing.renderer import MAX_SPRITES, Renderer
from playground.ui.pictures.kinds import Picture


def paint_probe(renderer: Renderer, picture: Picture, position: QPointF, x: Floats) -> None:
    state, theme = picture.state, renderer.theme
    reading = figures.probe(state.frame, state.fit, x)
    if not reading:
        return
    total, conclusion, winner = reading
    line, indent = theme.px(BODY + 6), theme.px(20)
    width = max(renderer.width(total, BODY), indent + renderer.width(conclusion, BODY)) + 20
    area = _clear_place(picture, position, width, 2 * line + 10)
    renderer.box(area, theme.paper, theme.border)
    left, y = area.left() + 10, area.top() + 5 + line / 2
    renderer.text(total, left, y, 0, theme.ink, BODY)
    glyph = renderer.class_glyph(state.problem.classes[winner].style, 5)
    glyph.draw(renderer.painter, left + theme.px(6), y + line)
    renderer.text(conclusion, left + indent, y + line, 0, theme.ink, BODY)


def count_under(places: Floats, box: QRectF) -> int:
    """How many markers a box would cover or touch."""
    (x, y), grown = places.T, box.adjusted(-8, -8, 8, 8)
    under = (x > grown.left()) & (x < grown.right()) & (y > grown.top()) & (y < grown.bottom())
    return int(under.sum())


def _clear_place(picture: Picture, pointer: QPointF, width: float, height: float) -> QRectF:
    """Of the four corners around the pointer, the one in the plot that hides the fewest points."""
    bounds, train = picture.plot, picture.state.problem.train
    places = picture.place(train) if len(train) <= MAX_SPRITES else np.empty((0, 2))

    def hidden(area: QRectF) -> tuple[bool, int]:
        outside = area.top() < bounds.top() or area.bottom() > bounds.bottom()
        return outside, count_under(places, area)

    corners = [
        QRectF(
            max(0, min(pointer.x() + dx, bounds.right() - width)), pointer.y() + dy, width, height
        )
        for dy in (20, -16 - height)
        for dx in (14, -14 - width)
    ]
    return min(corners, key=hidden)
