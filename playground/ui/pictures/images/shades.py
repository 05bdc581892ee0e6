"""Pixels as colors: ink on paper for an image, and a diverging scale for weights."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.session.drawn_image import pen_for
from playground.session.frame import Fit
from playground.session.text.formatting import amount
from playground.ui.base.theme import SMALL, Theme
from playground.ui.drawing.renderer import Renderer

KEY_HEIGHT = SMALL + 8
_CLEAR = QColor(0, 0, 0, 0)
_KEY_SHADES = 21
_SELDOM_INKED = 0.25  # Of the largest spread.


def draw_image(renderer: Renderer, problem: Problem, image: Floats, area: QRectF) -> None:
    theme = renderer.theme
    renderer.pixels(area, _mixed(theme.paper, theme.ink, pen_for(problem).ink(image)))
    draw_outline(renderer, area)


def draw_weights(renderer: Renderer, shares: Floats, area: QRectF) -> None:
    """`shares` run from −1, which is gray, to 1, which is violet: neither is a class's color."""
    renderer.pixels(area, weight_colors(renderer.theme, shares))
    draw_outline(renderer, area)


def draw_outline(renderer: Renderer, area: QRectF) -> None:
    renderer.box(area.adjusted(-0.5, -0.5, 0.5, 0.5), _CLEAR, renderer.theme.border, 0)


def weight_colors(theme: Theme, shares: Floats) -> NDArray[np.uint8]:
    strength = np.minimum(np.abs(shares), 1)
    above, below = (_mixed(theme.paper, end, strength) for end in (theme.accent, theme.against))
    return np.where(shares[..., None] > 0, above, below)


def draw_key(
    renderer: Renderer, area: QRectF, reach: float, words: tuple[str, str], name: str = "weight"
) -> None:
    """Centered in `area`. Without room, the name goes first, and then the words."""
    theme, y, gap = renderer.theme, area.center().y(), renderer.theme.px(6)
    ends, bar = (f"≤ {amount(-reach)}", f"≥ {amount(reach)}"), theme.px(63)
    worded = f"{words[0]}  {ends[0]}", f"{ends[1]}  {words[1]}"
    for low, high in ((f"{name}:  {worded[0]}", worded[1]), worded, ends):
        if (width := renderer.width(low + high) + bar + 2 * gap) <= area.width():
            break
    left = round(renderer.text(low, area.center().x() - width / 2, y).right() + gap)
    scale = QRectF(left, round(y - theme.px(5)), bar, theme.px(10))
    draw_weights(renderer, np.linspace(-1, 1, _KEY_SHADES)[None], scale)
    renderer.text(high, scale.right() + gap, y)


def weight_reach(fit: Fit) -> float:
    """The weight that has the full color. The finished fit sets it, so it holds still in playback.

    Until there is one, it only ever grows, and only at steps 1, 2, 4, 8, …
    """
    steps, spread = fit.run.steps, fit.problem.train.sample.spread
    marks = [0, *(2**k for k in range(fit.at.bit_length()))] if fit.runs_away else [-1]
    # Standardizing gives huge weights to pixels that seldom have ink. They would blank the rest.
    usual = np.flatnonzero(spread >= _SELDOM_INKED * spread.max())
    return max(full_color_at(steps[k].weights[:, usual]) for k in marks) or 1.0


def full_color_at(values: Floats) -> float:
    """All but the largest fiftieth of the values that are not zero lie below it. Two digits."""
    sizes = np.abs(values[values != 0])
    return float(f"{np.quantile(sizes, 0.98):.2g}") if len(sizes) else 0.0


def _mixed(start: str, end: str, shares: Floats) -> NDArray[np.uint8]:
    first, last = (np.array([c.red(), c.green(), c.blue()]) for c in map(QColor, (start, end)))
    mixed: NDArray[np.uint8] = (first + shares[..., None] * (last - first)).round().astype(np.uint8)
    return mixed
