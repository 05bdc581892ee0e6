"""The box that adds up the score at one place."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.pixels import are_pixels
from playground.core.data.problem import Points
from playground.core.matrix import dense_row
from playground.session.text import images, probe
from playground.ui.base.theme import BODY
from playground.ui.drawing.renderer import MAX_SPRITES, Renderer
from playground.ui.pictures.images.shades import draw_image
from playground.ui.pictures.images.templates import whole_pixels
from playground.ui.pictures.picture import Picture

_WIDEST = 440
_AXIS_ROOM = 24  # A tall box may cover the ticks below the plot.
_IMAGE = 84


def paint_point_probe(renderer: Renderer, picture: Picture, at: QPointF, point: Points) -> None:
    fit = picture.state.fit
    name = probe.row_name(fit.problem, int(point.rows[0]))
    reading = probe.at_place(fit, dense_row(point.X, 0))
    grid, image = fit.problem.pixels, None
    if grid and are_pixels(grid):
        image, name = grid.images(point.X)[0], images.point_name(fit, point, name)
    _paint_box(renderer, picture, at, name, reading, probe.about_point(fit, point), image)


def paint_reading(renderer: Renderer, picture: Picture, at: QPointF, text: str) -> None:
    _paint_box(renderer, picture, at, text, None)


def paint_probe(renderer: Renderer, picture: Picture, at: QPointF, values: Floats) -> None:
    """`values` are those of the picture's features. The others are at their means."""
    state, shown = picture.state, values[None, : picture.shown]
    if not state.problem.features.unseen(shown)[0]:
        _paint_box(renderer, picture, at, "", probe.at_place(state.fit, state.completed(shown)[0]))


def paint_pinned(renderer: Renderer, picture: Picture, at: QPointF, values: Floats) -> None:
    """On a point it says what the pointer would say there."""
    train = picture.state.problem.train.sample
    whole = train.values.shape[1] == len(values)
    if whole and (same := (train.values == values).all(axis=1)).any():
        paint_point_probe(renderer, picture, at, train.pick([int(same.argmax())]))
    else:
        paint_probe(renderer, picture, at, values)


def count_under(places: Floats, box: QRectF) -> int:
    """How many markers a box would cover or touch."""
    (x, y), grown = places.T, box.adjusted(-8, -8, 8, 8)
    under = (x > grown.left()) & (x < grown.right()) & (y > grown.top()) & (y < grown.bottom())
    return int(under.sum())


def _paint_box(
    renderer: Renderer,
    picture: Picture,
    position: QPointF,
    name: str,
    reading: probe.Reading | None,
    more: tuple[str, ...] = (),
    image: Floats | None = None,
) -> None:
    theme = renderer.theme
    height, indent = theme.px(BODY + 6), theme.px(20)
    size = 0 if image is None else whole_pixels(theme.px(_IMAGE), len(image))
    beside = size and size + 10
    room = min(theme.px(_WIDEST), picture.plot.right() - 20 - beside)
    lines: list[tuple[str, int | None]] = []
    if reading:
        lines += [(text, None) for text in renderer.wrapped(reading.total, room, BODY)]
        lines += [(reading.conclusion, reading.predicted)]
        lines += [(text, None) for text in (*reading.more, *more)]
    most = max(int((picture.plot.bottom() - 10) // height) - len(lines), 1)
    heading = renderer.wrapped(name, room, BODY, bold=True, most=most)
    if not (lines := [*((text, None) for text in heading), *lines]):
        return
    bold = [k < len(heading) for k in range(len(lines))]
    width = 20 + max(
        renderer.width(text, BODY, strong) + indent * (label is not None)
        for (text, label), strong in zip(lines, bold, strict=True)
    )
    area = _clear_place(picture, position, width + beside, max(len(lines) * height, beside) + 10)
    renderer.box(area, theme.paper, theme.border)
    if image is not None:
        place = QRectF(round(area.left()) + 10, round(area.top()) + 10, size, size)
        draw_image(renderer, picture.state.problem, image, place)
    for k, (text, label) in enumerate(lines):
        left, y = area.left() + 10 + beside, area.top() + 5 + (k + 0.5) * height
        if label is not None:
            glyph = renderer.class_glyph(picture.state.problem.classes[label].style, 5)
            glyph.draw(renderer.painter, left + theme.px(6), y)
        renderer.text(text, left + indent * (label is not None), y, 0, theme.ink, BODY, bold[k])


def _clear_place(picture: Picture, pointer: QPointF, width: float, height: float) -> QRectF:
    """Of the four corners around the pointer, the one in the plot that hides the fewest points."""
    bounds, train = picture.plot, picture.state.problem.train
    places = picture.place(train) if len(train) <= MAX_SPRITES else np.empty((0, 2))

    def hidden(area: QRectF) -> tuple[float, int]:
        outside = max(0, bounds.top() - area.top(), area.bottom() - bounds.bottom())
        return outside, count_under(places, area)

    corners = [
        QRectF(
            max(0, min(pointer.x() + dx, bounds.right() - width)), pointer.y() + dy, width, height
        )
        for dy in (20, -16 - height)
        for dx in (14, -14 - width)
    ]
    area = min(corners, key=hidden)
    lowest = bounds.bottom() + picture.state.theme.px(_AXIS_ROOM) - height
    area.moveTop(max(0, min(area.top(), lowest)))
    return area
