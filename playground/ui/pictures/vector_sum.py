"""The perceptron's update as vector addition: the old w, the point's arrow, and the new w."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.ui.base.theme import SMALL, faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import DOTTED, Renderer

_INSET = 170


def draw_vector_sum(
    renderer: Renderer, axes: Axes, old: Floats, new: Floats, point: Floats, color: str, name: str
) -> None:
    """From the origin at true size where that fits, and otherwise in a box of its own.

    `point` is the place of the point, and `name` what its arrow is called.
    """
    theme, room = renderer.theme, axes.plot.adjusted(14, 44, -14, -24)
    corners = np.array([np.zeros(2), old, new])
    xy = axes.place(corners)
    if all(room.contains(x, y) for x, y in xy.tolist()) and np.ptp(xy, axis=0).max() > 24:
        if np.abs(end := axes.place(point)).max() < 1e5:
            with renderer.meaning("x: from the origin to that point"):
                renderer.line([xy[0], end], color, 1.5, DOTTED)
    else:
        side = min(theme.px(_INSET), room.height() / 2)
        box = QRectF(room.right() - side, room.bottom() - side, side, side)
        renderer.box(box, faded(theme.paper, 0.92), theme.border)
        xy = corners * np.sign(axes.scale)
        xy -= (xy.min(axis=0) + xy.max(axis=0)) / 2
        xy = xy * (0.56 * side / (np.ptp(xy, axis=0).max() or 1)) + np.array(box.center().toTuple())
    origin, before, after = xy
    arrows = (origin, before, theme.muted, "w"), (before, after, color, name)
    for start, end, ink, text in (*arrows, (origin, after, theme.accent, "new w")):
        if (length := float(np.hypot(*(end - start)))) > 1:
            with renderer.meaning("The next update, as a sum of arrows"):
                renderer.arrow(start, end, ink, 2.5)
            middle, across = (start + end) / 2, (end - start)[::-1] * (1, -1) / length
            # Outside the triangle. With no old w two arrows coincide, and their names part.
            outward = across @ (middle - xy.mean(axis=0))
            across *= np.sign(outward) if abs(outward) > 0.5 else 1 if ink == color else -1
            reach = theme.px(9) + abs(across[0]) * renderer.width(text, SMALL, True) / 2
            x, y = middle + reach * across
            renderer.text(text, x, y, 0.5, ink, bold=True, backed=True)
