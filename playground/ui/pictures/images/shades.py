"""Pixels as colors: ink on paper for an image, and a diverging scale for weights."""

from functools import cache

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
_SHADES = 255
_KEY_SHADES = 21
_PALE_STEPS = 3
_SELDOM_INKED = 0.25  # Of the largest spread.


def draw_image(renderer: Renderer, problem: Problem, image: Floats, area: QRectF) -> None:
    theme, ink = renderer.theme, pen_for(problem).ink(image)
    draw_framed(renderer, _shaded(ink, theme.paper, theme.paper, theme.ink), area)


def weight_colors(theme: Theme, shares: Floats) -> NDArray[np.uint8]:
    """`shares` run from −1, which is gray, to 1, which is violet: neither is a class's color."""
    return _shaded(shares, theme.against, theme.paper, theme.accent)


def draw_framed(renderer: Renderer, colors: NDArray[np.uint8], area: QRectF) -> None:
    renderer.painter.fillRect(area.adjusted(-1, -1, 1, 1), renderer.theme.border)
    renderer.pixels(area, colors)


def draw_key(renderer: Renderer, area: QRectF, reach: float, words: tuple[str, str]) -> None:
    """The scale holds its place while its numbers change. Without room, the words go first."""
    theme, (x, y) = renderer.theme, (area.center().x(), area.center().y())
    half, gap = theme.px(31), theme.px(6)
    low, high = f"≤ {amount(-reach)}", f"≥ {amount(reach)}"
    sides = [renderer.width(f"{word}  ≤ −0.000") + gap + half for word in words]
    if sum(sides) <= area.width():
        x, low, high = x + (sides[0] - sides[1]) / 2, f"{words[0]}  {low}", f"{high}  {words[1]}"
    else:
        number = max(map(renderer.width, (low, "≤ −0.0000")))
        half = max(min(half, int(area.width() / 2 - gap - number)), gap)
    scale = QRectF(round(x - half), round(y - theme.px(5)), 2 * half, theme.px(10))
    draw_framed(renderer, weight_colors(theme, np.linspace(-1, 1, _KEY_SHADES)[None]), scale)
    renderer.text(low, scale.left() - gap, y, 1)
    renderer.text(high, scale.right() + gap, y)


def weight_reach(fit: Fit) -> float:
    """The weight that has the full color.

    Weights can grow a hundredfold, so a fixed scale would show nothing for half of the run. This
    one glides between their sizes at steps 0, 1, 2, 4, 8, … and the last, and so cannot flicker.
    """
    steps, spread, at = fit.run.steps, fit.problem.train.sample.spread, fit.at
    # Standardizing gives huge weights to pixels that seldom have ink. They would blank the rest.
    usual = np.flatnonzero(spread >= _SELDOM_INKED * spread.max())
    last, before = len(steps) - 1, 2 ** at.bit_length() // 2
    after = min(max(2 * before, 1), last)
    first, second = (_size_of(steps[k].weights[:, usual]) for k in (before, after))
    share = (at - before) / max(after - before, 1)
    size = (first or second) ** (1 - share) * (second or first) ** share
    # The first steps are paler, so that the templates rise out of the paper.
    paleness = 1 + _PALE_STEPS * (1 / at - 1 / last) if at else 1
    return float(f"{size * paleness:.2g}") or 1.0


def _size_of(values: Floats) -> float:
    """All but the largest fiftieth of the values that are not zero lie below it."""
    sizes = np.abs(values[values != 0])
    return float(np.quantile(sizes, 0.98)) if len(sizes) else 0.0


def _shaded(shares: Floats, *colors: str) -> NDArray[np.uint8]:
    """The colors are those of −1, 0 and 1."""
    return _ramp(*colors)[np.rint(_SHADES * (np.clip(shares, -1, 1) + 1)).astype(np.intp)]


@cache
def _ramp(*colors: str) -> NDArray[np.uint8]:
    stops = np.array([(c.red(), c.green(), c.blue()) for c in map(QColor, colors)])
    shares = np.linspace(-1, 1, 2 * _SHADES + 1)
    channels = [np.interp(shares, (-1, 0, 1), channel) for channel in stops.T]
    return np.rint(np.column_stack(channels)).astype(np.uint8)
