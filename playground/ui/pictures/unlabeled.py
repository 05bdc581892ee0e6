"""The "?" points: rows without a label, with what the model predicts for them."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.matrix import dense_row
from playground.session.text import probe
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import BODY, SMALL
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import Placer

_MAX_CAPTIONED, _MAX_MARKED = 6, 60


def draw_unlabeled(renderer: Renderer, state: PictureState, place: Placer, area: QRectF) -> None:
    """A few get their prediction in words. Many are small rings."""
    theme, points = renderer.theme, state.problem.unlabeled.sample
    if not len(points):
        return
    xy = place(points)
    if len(points) > _MAX_MARKED:
        renderer.marks(xy, Glyph(CIRCLE, theme.ink, theme.px(3), 1, theme.paper), area)
        return
    radius, taken = theme.px(10), list[QRectF]()
    renderer.marks(xy, Glyph(CIRCLE, theme.ink, radius, 1.5, theme.paper), area)
    for k in np.flatnonzero([area.contains(x, y) for x, y in xy.tolist()]).tolist():
        x, y = np.floor(xy[k]) + 0.5
        renderer.text("?", x, y, 0.5, theme.ink, SMALL, bold=True)
        text = (
            probe.caption(state.fit, dense_row(points.X, k))
            if len(points) <= _MAX_CAPTIONED
            else ""
        )
        width, height = renderer.width(text, BODY) + 12, theme.px(BODY + 6)
        left = min(max(x - width / 2, area.left()), area.right() - width)
        above, below = (
            QRectF(left, y + dy, width, height) for dy in (-radius - height - 2, radius + 2)
        )
        free = (r for r in (above, below) if area.contains(r) and not any(map(r.intersects, taken)))
        if text and (spot := next(free, None)):
            taken.append(spot)
            renderer.text(
                text, spot.center().x(), spot.center().y(), 0.5, theme.ink, BODY, backed=True
            )
