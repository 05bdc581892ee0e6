"""The Images view: a pad to draw on, each class's template with its score, and some mistakes."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.scoring import scores
from playground.session.drawn_image import DrawnImage, pen_for
from playground.session.text import images
from playground.ui.base.theme import BODY, EQUATION, SMALL, TITLE, faded
from playground.ui.drawing.key import NO_ENTRY
from playground.ui.drawing.renderer import DASHED, Renderer
from playground.ui.pictures.images import shades
from playground.ui.pictures.images.examples import ExampleStrip, strip_height
from playground.ui.pictures.images.templates import (
    draw_figures,
    draw_templates,
    template_places,
    whole_pixels,
)
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.picture_state import PictureState

_BUTTONS, _ANSWER, _BAR, _GAP = 34, 52, 12, 20
_LINK_ROOM = 36  # With no note below them, the examples share a line with the link to the key.
_PAD_SHARE = 0.3  # Of the width.
_LEAST_FOR_EXAMPLES = 230  # A lower picture leaves them out.
_INVITATIONS = (
    (("Draw here", TITLE), ("Fill the frame", SMALL)),
    (("Draw", TITLE), ("here", TITLE)),
    (("Draw", SMALL), ("here", SMALL)),
)


class ImagesPicture(Picture):
    has_title_margins = False
    has_marks = False
    titles = ("", "")

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        assert state.problem.pixels
        self.grid, px = state.problem.pixels, state.theme.px
        self.drawn = DrawnImage.of(state.fit, state.view.drawing)
        if not headroom:  # It stands beside others.
            self.plot = area.adjusted(px(_GAP), 0, 0, 0)
        room = self.plot.adjusted(10 * bool(headroom), px(6), -4, -8)
        self._strip = QRectF()
        if room.height() >= px(_LEAST_FOR_EXAMPLES):
            self._strip = room.adjusted(0, room.height() - strip_height(state.theme), 0, 0)
            if state.theme.presenting and state.highlights.interactive:
                self._strip.adjust(0, 0, -px(_LINK_ROOM), 0)
            room.setBottom(self._strip.top() - px(6))
        buttons = px(_BUTTONS) * state.highlights.interactive
        self.pad, self.buttons, self._answer = QRectF(), QRectF(), QRectF()
        if state.highlights.interactive or len(state.view.drawing) == self.grid.side**2:
            room = self._place_pad(room, buttons)
        room.setBottom(room.bottom() - px(shades.KEY_HEIGHT))
        count = max(len(state.problem.positives), 1)
        self.templates = template_places(room, state.theme, count, self.grid.side, px(_BAR))
        top = self.templates[-1].bottom() + px(_BAR + 2)
        self._key = QRectF(room.left(), top, room.width(), px(shades.KEY_HEIGHT))

    def _place_pad(self, room: QRectF, buttons: int) -> QRectF:
        """To the left of the templates or, in a narrow picture, above. Gives the room for those."""
        px = self.state.theme.px
        if room.width() >= 1.35 * room.height():
            size = min(_PAD_SHARE * room.width(), room.height() - buttons - px(_ANSWER))
            size = whole_pixels(size, self.grid.side)
            self.pad = QRectF(round(room.left()), round(room.top() + buttons), size, size)
            width = max(size, px(124))
            self.buttons = QRectF(room.left(), room.top(), width, buttons)
            self._answer = QRectF(room.left(), self.pad.bottom() + px(4), width, px(_ANSWER - 4))
            room.setLeft(self._answer.right() + px(_GAP))
        else:
            size = whole_pixels(min(0.4 * room.width(), 0.34 * room.height()), self.grid.side)
            self.pad = QRectF(round(room.left()), round(room.top()), size, size)
            beside = room.adjusted(size + px(10), 0, 0, 0)
            self.buttons = QRectF(beside.left(), beside.top(), beside.width(), buttons)
            self._answer = QRectF(beside.left(), self.buttons.bottom(), beside.width(), px(_ANSWER))
            room.setTop(max(self.pad.bottom(), self._answer.bottom()) + px(4))
        return room

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        return state.problem.pixels is not None

    @property
    def image(self) -> Floats:
        """What is on the pad."""
        return pen_for(self.state.problem).sheet(self.grid.side, self.state.view.drawing)

    @cached_property
    def examples(self) -> ExampleStrip | None:
        shown = self._has_weights and not self._strip.isEmpty()
        return ExampleStrip(self.state, self._strip) if shown else None

    @property
    def stops(self) -> list[QPointF]:
        places = self.examples.places if self.examples else []
        return [place.center() for place in (self.pad, *places)]

    def place(self, points: Points) -> Floats:
        return np.full((len(points), 2), np.inf)

    def on_pad(self, position: QPointF) -> Floats:
        """In the pixels of the image."""
        offset = (position - self.pad.topLeft()) * (self.grid.side / self.pad.width())
        return np.array([offset.x(), offset.y()])

    def example_at(self, position: QPointF) -> Floats | None:
        strip = self.examples
        pairs = zip(strip.places, strip.images, strict=False) if strip else ()
        return next((image for place, image in pairs if place.contains(position)), None)

    def reading_at(self, position: QPointF) -> str:
        for row, place in enumerate(self.templates if self._has_weights else ()):
            if place.contains(position):
                side, offset = self.grid.side, (position - place.topLeft()) * (1 / place.width())
                x, y = (min(int(share * side), side - 1) for share in (offset.x(), offset.y()))
                feature = int(self.grid.order[y * side + x])
                return images.pixel_reading(self.state.fit, row, feature, self.drawn)
        return ""

    def paint(self, renderer: Renderer) -> None:
        state, drawn = self.state, self.drawn
        problem, fit = state.problem, state.fit
        if problem.ready:
            # A stroke of the pen changes none of this.
            key = problem, fit.step, fit.at, len(fit.run.steps), fit.decision, state.highlights
            renderer.still(key, self.plot.adjusted(-4, 0, 0, 0), self._paint_model)
        if not self.pad.isEmpty():
            self._paint_pad(renderer)
        several = len(self.templates) > 1
        winner = drawn.row if drawn and several else -1
        if drawn:
            self._paint_bars(renderer, drawn)
        if drawn and state.highlights.captions:
            draw_figures(renderer, problem, images.score_figures(drawn), self.templates, winner)
            self._paint_answer(renderer, drawn)
        for row, words in (
            (winner, "Around the highest score"),
            (state.hovered, "Around the class pointed at"),
        ):
            if several and row is not None and row >= 0:
                color = renderer.theme.class_color(problem.classes[row].style)
                with renderer.meaning(words):
                    renderer.loop(_corners(self.templates[row].adjusted(-1, -1, 1, 1)), color, 3)

    def _paint_model(self, renderer: Renderer) -> None:
        problem, fit = self.state.problem, self.state.fit
        if fit.weights is None:
            blank = np.zeros((len(self.templates), problem.dimension))
            draw_templates(renderer, problem, blank, self.templates)
            return
        reach, (against, toward) = shades.weight_reach(fit), images.directions(problem)
        draw_templates(renderer, problem, fit.weights[:, :-1] / reach, self.templates)
        shades.draw_key(renderer, self._key, reach, (f"weights:  {against}", toward))
        if self.examples:
            self.examples.paint(renderer)

    @property
    def _has_weights(self) -> bool:
        return self.state.problem.ready and self.state.fit.weights is not None

    def _paint_pad(self, renderer: Renderer) -> None:
        state, theme, pad = self.state, renderer.theme, self.pad
        with renderer.meaning("The drawing" if state.view.drawing else NO_ENTRY):
            shades.draw_image(renderer, state.problem, self.image, pad)
        if not state.highlights.interactive:
            return
        # A template knows nothing of a shape that is smaller, or elsewhere.
        left, top, right, bottom = np.array(pen_for(state.problem).extent) / self.grid.side
        frame = QRectF(left, top, right - left, bottom - top)
        corners = _corners(frame) * (pad.width() - 6) + (pad.left() + 3, pad.top() + 3)
        with renderer.meaning("The frame that a drawing should fill"):
            renderer.loop(corners, faded(theme.muted, 0.6), 1, DASHED)
        if len(state.view.drawing) != self.grid.side**2:
            self._paint_invitation(renderer, float(np.ptp(corners[:, 0])) - 4)

    def _paint_invitation(self, renderer: Renderer, room: float) -> None:
        """The fullest wording that fits inside the frame."""
        center = self.pad.center()
        for lines in _INVITATIONS:
            if all(renderer.width(text, size) <= room for text, size in lines):
                for (text, size), shift in zip(lines, (-11, 11), strict=True):
                    y = center.y() + renderer.theme.px(shift)
                    renderer.text(text, center.x(), y, 0.5, size=size)
                return

    def _paint_answer(self, renderer: Renderer, drawn: DrawnImage) -> None:
        theme, area = renderer.theme, self._answer
        said, sure = images.answer(drawn)
        y, size = area.top() + theme.px(13), EQUATION
        said = renderer.elided(said, area.width() - theme.px(22), size, bold=True)
        end = renderer.text(said, area.left(), y, 0, theme.ink, size, bold=True).right()
        if drawn.winner is not None:
            glyph = renderer.class_glyph(self.state.problem.classes[drawn.winner].style, 6)
            glyph.draw(renderer.painter, end + theme.px(14), y + 1)
        size = TITLE if renderer.width(sure, TITLE) <= area.width() else BODY
        sure = renderer.elided(sure, area.width() + theme.px(_GAP), size)
        renderer.text(sure, area.left(), y + theme.px(23), 0, theme.ink, size)

    def _paint_bars(self, renderer: Renderer, drawn: DrawnImage) -> None:
        """The middle is 0. The finished fit counts too, so that they grow in playback."""
        theme, problem = renderer.theme, self.state.problem
        if not problem.classes:
            return
        resting = scores(self.state.fit.resting_weights, drawn.x[None])[:, 0]
        reach = float(np.abs([*drawn.scores, *resting]).max())
        if len(drawn.scores) == 1:  # A lone bar has no other to be measured against.
            reach = max(reach, self.state.score_reach(problem.train.sample.X))
        for row, (place, score) in enumerate(zip(self.templates, drawn.scores, strict=True)):
            track = QRectF(place.x(), place.bottom() + theme.px(4), place.width(), theme.px(8))
            middle, length = track.center().x(), track.width() / 2 * score / (reach or 1)
            owner = problem.classes[row if len(drawn.scores) > 1 else int(score > 0)]
            bar = QRectF(middle, track.top(), length, track.height()).normalized()
            with renderer.meaning(NO_ENTRY):
                renderer.box(track, theme.track, radius=0)
            with renderer.meaning("The drawing’s score, from 0 in the middle"):
                renderer.box(bar, theme.class_color(owner.style), radius=0)
            with renderer.meaning(NO_ENTRY):
                renderer.line(
                    [(middle, track.top() - 1), (middle, track.bottom() + 1)], theme.muted
                )


def _corners(area: QRectF) -> Floats:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
