"""Each row of weights as a picture, in a grid, under the name of its class."""

import math

from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.session.text import images
from playground.session.text.formatting import are_tags
from playground.ui.base.theme import BODY, Theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.images.shades import draw_framed, weight_colors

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
    columns = math.ceil(count / math.ceil(count / columns))
    size = whole_pixels(size_with(columns), side)
    across = min((area.width() - size) / max(columns - 1, 1), size + 2 * gap)
    down = min(area.height() / math.ceil(count / columns), size + above + below + gap)
    left = area.center().x() - (across * (columns - 1) + size) / 2
    corners = ((left + k % columns * across, above + k // columns * down) for k in range(count))
    return [QRectF(round(x), round(area.top() + y), size, size) for x, y in corners]


def draw_templates(
    renderer: Renderer, problem: Problem, shares: Floats, places: list[QRectF]
) -> None:
    """`shares` has a row of X's shape for each place."""
    assert problem.pixels
    theme, pictures = renderer.theme, weight_colors(renderer.theme, problem.pixels.images(shares))
    indent, names = _names(renderer, problem, places[0].width())
    for row, (picture, place) in enumerate(zip(pictures, places, strict=True)):
        with renderer.meaning("Template: a weight for each pixel"):
            draw_framed(renderer, picture, place)
        x, y = place.left(), place.top() - theme.px(NAME_HEIGHT) / 2
        if indent:
            style = problem.classes[problem.positives[row]].style
            renderer.class_glyph(style, 4.5).draw(renderer.painter, x + theme.px(6), y)
        renderer.text(names[row], x + indent, y, 0, theme.ink, BODY, bold=True)


def draw_figures(
    renderer: Renderer, problem: Problem, figures: list[str], places: list[QRectF], strong: int = -1
) -> None:
    """Across from the names, if all of them fit."""
    theme, width = renderer.theme, places[0].width()
    indent, names = _names(renderer, problem, width)
    room = width - indent - max(renderer.width(name, BODY, bold=True) for name in names) - 4
    if all(renderer.width(text, bold=True) <= room for text in figures):
        for row, (text, place) in enumerate(zip(figures, places, strict=False)):
            y, bold = place.top() - theme.px(NAME_HEIGHT) / 2, row == strong
            renderer.text(text, place.right(), y, 1, theme.ink if bold else None, bold=bold)


def _names(renderer: Renderer, problem: Problem, width: float) -> tuple[int, list[str]]:
    """The room for a marker, and what follows it. Names that are cut to look alike are left out."""
    px = renderer.theme.px
    names = [images.template_name(problem, row) for row in range(len(problem.positives))]
    indent = px(16) if problem.classes and not (are_tags(names) and width < px(28)) else 0
    names = [renderer.elided(name, width + 4 - indent, BODY, bold=True) for name in names]
    return indent, names if len(set(names)) == len(names) else [""] * len(names)
