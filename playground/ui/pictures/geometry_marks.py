"""The geometry of w among two features: its arrow, each point's slack, and projections onto it.

All are drawn at right angles to the boundary as the screen shows it. Where the axes differ in
scale, that is w for features measured in pixels, and lengths along it still follow the score.
"""

import numpy as np

from playground.core.arrays import Floats
from playground.ui.base.theme import BODY, faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture_state import PictureState

_FAR = 1e5
_SHARES = np.array([0.5, 0.3, 0.7, 0.15, 0.85])
_MAX_AVOIDED = 600


def draw_normal(
    renderer: Renderer, state: PictureState, axes: Axes, ends: Floats, w: Floats, color: str
) -> None:
    """An arrow along w, from a place on the line between `ends` where few points are."""
    along, length = _on_screen(w, axes)[0], renderer.theme.px(52)
    starts = _SHARES[:, None] * ends[0] + (1 - _SHARES[:, None]) * ends[1]
    train = state.problem.train
    places = axes.place(train.X) if len(train) <= _MAX_AVOIDED else np.empty((0, 2))
    distances = np.linalg.norm(places - (starts + length / 2 * along)[:, None], axis=2)
    start = starts[(distances < 0.8 * length).sum(axis=1).argmin()]
    with renderer.meaning("w: the way the score rises"):
        renderer.arrow(start, start + length * along, color, 2.5)
    # Beside the shaft, since the arrow's tip tends to point at a class.
    x, y = start + length * (0.55 * along + 0.3 * along[::-1] * (1, -1))
    renderer.text("w", x, y, 0.5, color, BODY, bold=True, backed=True)


def draw_slack(renderer: Renderer, state: PictureState, axes: Axes) -> None:
    """From each point that falls short of its margin, the shortest way to that margin."""
    weights, train = state.weights, state.problem.train
    if weights is None or not weights[0, :2].any():
        return
    along, pixels = _on_screen(weights[0, :2], axes)
    lacking = state.slack(train) * (2.0 * state.targets(train) - 1)
    starts = axes.place(train.X[lacking != 0])
    ends = np.stack([starts, starts + lacking[lacking != 0, None] * pixels * along], axis=1)
    near = ends[np.abs(ends).max(axis=(1, 2)) < _FAR]
    with renderer.meaning(meanings.SLACK):
        renderer.segments(near, faded(renderer.theme.accent, 0.8), 1.8)


def draw_projection(renderer: Renderer, state: PictureState, axes: Axes) -> None:
    """The line along w through the points' mean, with the foot of each point on it."""
    weights, train, theme = state.weights, state.problem.train, renderer.theme
    if weights is None or not weights[0, :2].any():
        return
    along, center, points = (
        _on_screen(weights[0, :2], axes)[0],
        axes.place(train.mean),
        axes.place(train.X),
    )
    if np.abs(points).max() > _FAR:
        return
    lengths = (points - center) @ along
    feet = center + lengths[:, None] * along
    first, last = feet[[lengths.argmin(), lengths.argmax()]]
    with renderer.meaning("From a point straight onto w"):
        renderer.segments(np.stack([points, feet], axis=1), faded(theme.ink, 0.13))
    with renderer.meaning("A line along w"):
        renderer.line(
            [first - 0.05 * (last - first), last + 0.05 * (last - first)], theme.muted, 1.3
        )
    glyphs = tuple(renderer.class_dot(c.style, 2.4) for c in state.problem.classes)
    with renderer.meaning("A point projected onto w"):
        renderer.markers(feet.__getitem__, train.y, glyphs, axes.plot)


def _on_screen(w: Floats, axes: Axes) -> tuple[Floats, float]:
    """The direction in which the score rises fastest, and the pixels that it takes to rise by 1."""
    size = float(np.abs(w).max())
    rise = w / size / axes.scale
    length = float(np.hypot(*rise))
    return rise / length, min(1 / length / max(size, 1e-150), 1e100)
