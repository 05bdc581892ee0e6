"""A row of small images, each with what it is and what the model says."""

from PySide6.QtCore import QRectF

from playground.session.drawn_image import examples
from playground.session.text import images
from playground.ui.base.theme import SMALL, Theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.images.shades import draw_image
from playground.ui.pictures.images.templates import whole_pixels
from playground.ui.pictures.picture_state import PictureState

_LINE, _IMAGE, _GAP = SMALL + 5, 42, 12


def strip_height(theme: Theme) -> int:
    return theme.px(_LINE + 4 + _IMAGE)


class ExampleStrip:
    def __init__(self, state: PictureState, area: QRectF) -> None:
        problem, theme, cell = state.problem, state.theme, state.highlights.cell
        assert problem.pixels
        self._state, self._area = state, area
        self._cell = cell if cell and max(cell) < len(problem.classes) else None
        self._found = found = examples(state.fit, self._cell)
        self.images = problem.pixels.images(found.X)
        pairs = zip(found.y.tolist(), found.predicted.tolist(), strict=True)
        self.captions = [images.example_caption(problem, *pair) for pair in pairs]
        # Room for any class's name, so that the images hold their places in playback.
        every = [images.example_caption(problem, k, k) for k in range(len(problem.classes))]
        widest = max(theme.width(text) for pair in every or self.captions for text in pair)
        size = whole_pixels(theme.px(_IMAGE), problem.pixels.side)
        pitch = size + theme.px(5 + _GAP) + round(widest)
        count = min(int((area.width() + theme.px(_GAP)) // pitch), len(self.images))
        top = round(area.top()) + theme.px(_LINE + 4)
        self.places = [
            QRectF(round(area.left()) + k * pitch, top, size, size) for k in range(count)
        ]

    @property
    def heading(self) -> str:
        return images.examples_heading(self._state.fit, self._found, len(self.places), self._cell)

    def paint(self, renderer: Renderer) -> None:
        theme, area, line = renderer.theme, self._area, renderer.theme.px(_LINE)
        captioned = self._state.highlights.captions
        heading = renderer.elided(self.heading * captioned, area.width(), bold=True)
        renderer.text(heading, area.left(), area.top() + line / 2 - 2, 0, theme.ink, bold=True)
        wrong = self._found.are_mistakes and self._state.problem.classes
        for place, image, caption in zip(self.places, self.images, self.captions, strict=False):
            with renderer.meaning("Classified wrong" if wrong else "An image of the data"):
                if wrong:
                    renderer.box(place.adjusted(-3, -3, 3, 3), theme.speck, radius=3)
                draw_image(renderer, self._state.problem, image, place)
            for text, shift in zip(caption, (-0.45, 0.45), strict=True) if captioned else ():
                y = place.center().y() + shift * line
                renderer.text(text, place.right() + theme.px(7), y, 0, theme.ink)
