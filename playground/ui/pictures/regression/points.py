"""Points that have a number to predict, and their residuals."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import Placer, draw_held_out_frames, in_stretches, marker_radius

MAX_RESIDUALS = 1_000
MAX_SQUARES = 200
_FAR = 1e5  # Pixels. A longer line would overflow the rasterizer.


def draw_dots(
    renderer: Renderer, state: PictureState, place: Placer, area: QRectF, key: Hashable = None
) -> None:
    """With a `key` that names the placement, every point is drawn; without, a sample of many."""
    theme, problem = renderer.theme, state.problem
    radius = 0.85 * marker_radius(state, area) * theme.scale
    dot = Glyph(CIRCLE, theme.dot, radius, 1, theme.dot)
    draw_held_out_frames(renderer, state, place, area)
    for part in (problem.train, problem.test):
        if len(points := part if key else part.sample):
            kinds = np.zeros(len(points), dtype=np.int8)
            with renderer.meaning(("A point",)):
                renderer.markers(
                    in_stretches(place, points), kinds, (dot,), area, key and (key, part)
                )


def draw_residuals(
    renderer: Renderer,
    state: PictureState,
    place: Placer,
    predicted: Placer,
    most: int = MAX_RESIDUALS,
) -> None:
    """From each point to its prediction. A held-out point's is gray, as its frame is."""
    theme, problem = renderer.theme, state.problem
    few = len(problem.train) <= MAX_SQUARES
    for points, color, words in (
        (problem.test, theme.muted, "A held-out point’s residual"),
        (problem.train, theme.accent, "Residual: from a point to its prediction"),
    ):
        if len(points) and max(len(points), len(problem.train)) <= most:
            ends = np.stack([place(points), predicted(points)], axis=1)
            ends[..., 1] = ends[..., 1].clip(-_FAR, _FAR)
            ends = ends[np.abs(ends[:, 0, 0]) < _FAR]
            with renderer.meaning(words):
                renderer.segments(ends, faded(color, 0.85 if few else 0.35), 1.6 if few else 1)


def draw_squares(renderer: Renderer, true: Floats, fitted: Floats, area: QRectF) -> None:
    """Square on the screen, so that their areas are in proportion to the squared residuals."""
    accent = renderer.theme.accent
    for (x, y), end in zip(true.tolist(), fitted[:, 1].tolist(), strict=True):
        side = min(abs(end - y), _FAR)
        if abs(x) < _FAR and abs(y) < _FAR:
            left = x if x + side <= area.right() else x - side
            top = y if end > y else y - side
            corners = np.array([(0, 0), (side, 0), (side, side), (0, side)]) + np.array([left, top])
            renderer.tile(corners, faded(accent, 0.1), faded(accent, 0.4))
