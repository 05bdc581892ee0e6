"""The Weights tab for images: a picture for each class in place of hundreds of bars."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.pixels import are_pixels
from playground.core.data.problem import Problem
from playground.session.drawn_image import pen_for
from playground.session.frame import Frame
from playground.session.text import images
from playground.session.text.formatting import amount
from playground.ui.base.theme import Theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.panel import Panel
from playground.ui.pictures.images import shades
from playground.ui.pictures.images.templates import draw_figures, draw_templates, template_places


@dataclass(frozen=True, eq=False)
class Templates:
    problem: Problem
    area: QRectF
    values: Floats
    reach: float
    figures: list[str]

    def draw(self, renderer: Renderer) -> None:
        assert self.problem.pixels
        key = renderer.theme.px(shades.KEY_HEIGHT)
        room, side = self.area.adjusted(0, 0, 0, -key), self.problem.pixels.side
        places = template_places(room, renderer.theme, len(self.values), side)
        draw_templates(renderer, self.problem, self.values / self.reach, places)
        draw_figures(renderer, self.problem, self.figures, places)
        below = QRectF(room.left(), places[-1].bottom() + 4, room.width(), key)
        shades.draw_key(renderer, below, self.reach, images.directions(self.problem))


class TemplatesPanel(Panel):
    title = "Weights"
    tip = "How much each pixel counts in the score"

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return are_pixels(problem.pixels)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        problem, fit = frame.problem, frame.selected
        if fit.weights is None or not problem.ready or not problem.pixels:
            return PanelContent(sentence=without_weights(frame))
        w, intercepts = fit.weights[:, :-1], [f"b = {amount(b)}" for b in fit.weights[:, -1]]
        each = (f"{images.template_name(problem, k)}: {b}" for k, b in enumerate(intercepts))
        detail = "; ".join(each) + "."
        if drawn := images.on_the_pad(frame):
            pen = pen_for(problem)
            reach = float(f"{shades.weight_reach(fit) * max(abs(pen.blank), abs(pen.full)):.2g}")
            drawing = Templates(problem, area, w * drawn.x, reach, [])
            return PanelContent("Weight × pixel, for the drawing.", drawing=drawing, detail=detail)
        caption = f"{w.size:,} weights, each at its pixel."
        if zeros := int(np.count_nonzero(w == 0)):
            caption = f"{zeros:,} of {w.size:,} weights {'is' if zeros == 1 else 'are'} exactly 0."
        drawing = Templates(problem, area, w, shades.weight_reach(fit), intercepts)
        return PanelContent(caption, drawing=drawing, detail=detail)
