"""The "?" points: rows without a label, with what the model predicts for them."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.matrix import dense_row
from playground.session.text import probe
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import BODY, SMALL
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import Placer

_MAX_CAPTIONED, _MAX_MARKED = 6, 60
_MAX_AVOIDED = 600
_MEANING = "A point without a label"
_NO_CURVE = np.empty((0, 2))


def draw_unlabeled(
    renderer: Renderer,
    state: PictureState,
    place: Placer,
    area: QRectF,
    labels: Sequence[QRectF] = (),
    curve: Floats = _NO_CURVE,
) -> None:
    """A few get their prediction in words. Many are small rings.

    The words stay off other `labels`, and where they can off the points and the `curve` in pixels.
    """
    theme, points = renderer.theme, state.problem.unlabeled.sample
    if not len(points):
        return
    xy = place(points)
    if len(points) > _MAX_MARKED:
        with renderer.meaning(_MEANING):
            renderer.marks(xy, Glyph(CIRCLE, theme.ink, theme.px(3), 1, theme.paper), area)
        return
    radius, taken = theme.px(10), list(labels)
    parts = (state.problem.train, state.problem.test) if len(points) <= _MAX_CAPTIONED else ()
    marks = np.vstack([xy, *(place(part) for part in parts if 0 < len(part) <= _MAX_AVOIDED)])
    seen = np.flatnonzero([area.contains(x, y) for x, y in xy.tolist()]).tolist()
    with renderer.meaning(_MEANING):
        renderer.marks(xy, Glyph(CIRCLE, theme.ink, radius, 1.5, theme.paper), area)
        for x, y in np.floor(xy[seen]) + 0.5:
            renderer.text("?", x, y, 0.5, theme.ink, SMALL, bold=True)
    for k in seen if len(points) <= _MAX_CAPTIONED and state.highlights.captions else ():
        x, y = np.floor(xy[k]) + 0.5
        text = probe.caption(state.fit, dense_row(points.X, k))
        width, height = renderer.width(text, BODY) + 12, theme.px(BODY + 6)
        around = _spots_around(x, y, width, height, radius + 2, area)
        free = [spot for spot in around if not any(map(spot.intersects, taken))]
        if text and free:
            spot = min(free, key=lambda r: _covered(r, marks, radius / 2) + _covered(r, curve) / 50)
            taken.append(spot)
            renderer.text(
                text, spot.center().x(), spot.center().y(), 0.5, theme.ink, BODY, backed=True
            )


def _spots_around(
    x: float, y: float, width: float, height: float, gap: float, area: QRectF
) -> list[QRectF]:
    """Above and below a place, centered and then to either side."""
    lefts = (x - width / 2, x - gap, x + gap - width)
    spots = (
        QRectF(min(max(left, area.left()), area.right() - width), top, width, height)
        for left in lefts
        for top in (y - gap - height, y + gap)
    )
    return [spot for spot in spots if area.contains(spot)]


def _covered(spot: QRectF, pixels: Floats, reach: float = 0) -> int:
    half = np.array([spot.width(), spot.height()]) / 2 + reach
    center = spot.center().x(), spot.center().y()
    return int(np.count_nonzero((np.abs(pixels - center) < half).all(axis=1)))
