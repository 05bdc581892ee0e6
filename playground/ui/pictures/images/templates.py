"""Each row of weights as a picture, in a grid, under the name of its class."""

import math

from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.session.text import images
from playground.ui.base.theme import BODY, SMALL, Theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.images.shades import draw_weights

NAME_HEIGHT = BODY + 5
_GAP, _LARGEST = 12, 280


def whole_pixels(size: float, side: int) -> int:
    """A little less than `size`, if the image's pixels then come out equally wide."""
    even = int(size // side * side)
    return max(even if even >= 0.88 * size else int(size), 1)


def template_places(
    area: QRectF, theme: Theme, count: int, side: int, below: float = 0
) -> list[QRectF]:
    """The largest squares that fit, from the top, with room for a name above and `below` under."""
    gap = min(theme.px(_GAP), round(area.width() / 40))
    above = theme.px(NAME_HEIGHT)

    def size_with(columns: int) -> float:
        high = area.height() / math.ceil(count / columns) - above - below - gap / 3
        return min((area.width() + gap) / columns - gap, high, theme.px(_LARGEST))

    # A full last row reads better than slightly larger pictures.
    columns = max(range(count, 0, -1), key=lambda n: size_with(n) * (1 if count % n else 1.2))
    size = whole_pixels(size_with(columns), side)
    across = min((area.width() - size) / max(columns - 1, 1), size + 2 * gap)
    down = min(area.height() / math.ceil(count / columns), size + above + below + gap)
    left = area.center().x() - (across * (columns - 1) + size) / 2
    corners = ((left + k % columns * across, above + k // columns * down) for k in range(count))
    return [QRectF(round(x), round(area.top() + y), size, size) for x, y in corners]


def draw_templates(
    renderer: Renderer,
    problem: Problem,
    shares: Floats,
    places: list[QRectF],
    figures: list[str],
    strong: int | None = None,
) -> None:
    """`shares` has a row of X's shape for each place. A figure that fits joins its name."""
    assert problem.pixels
    theme, pictures = renderer.theme, problem.pixels.images(shares)
    for row, (picture, place) in enumerate(zip(pictures, places, strict=True)):
        draw_weights(renderer, picture, place)
        x, y, bold = place.left(), place.top() - theme.px(NAME_HEIGHT) / 2, row == strong
        if problem.classes and place.width() >= theme.px(28):
            style = problem.classes[problem.positives[row]].style
            renderer.class_glyph(style, 4.5).draw(renderer.painter, x + theme.px(6), y)
            x += theme.px(16)
        name = renderer.elided(
            images.template_name(problem, row), place.right() + 4 - x, BODY, True
        )
        end = renderer.text(name, x, y, 0, theme.ink, BODY, bold=True).right()
        if figures and renderer.width(figures[row], SMALL, bold) + 5 <= place.right() - end:
            color = theme.ink if bold else None
            renderer.text(figures[row], place.right(), y, 1, color, SMALL, bold)
