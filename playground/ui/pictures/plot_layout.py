"""Lays out the pictures of a Frame, and writes their titles and notes."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from playground.core.data.problem import Points
from playground.session.frame import Frame
from playground.session.text import figures, left_out
from playground.ui.base.glyphs import PLUS, Glyph
from playground.ui.base.theme import SMALL, Theme
from playground.ui.drawing.axes import draw_title
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.cube_frame import CubeFrame
from playground.ui.pictures.kinds import picture_kind
from playground.ui.pictures.notes import (
    NOTE_HEIGHT,
    flowed,
    image_notes,
    line_count,
    standing_notes,
    step_notes,
)
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.picture_state import Highlights, PictureState, model_stroke
from playground.ui.pictures.probe import count_under, paint_pinned
from playground.ui.pictures.sentence import paint_strip, strip_height
from playground.ui.pictures.verdict_room import row_height

_VERDICT_ROOM, _ROOM_BELOW_VERDICT = 38, 14
_TITLE_ROOM = 22
_STRIP_INDENT = 58
_NARROW_STRIP = 460  # It has no indent, so that more words fit.
_LEAST_SIDE, _USEFUL_HEIGHT = 40, 110  # Of a picture: to be drawn at all, and to be read.
_BUTTON_ROOM = 32
_LINK_ROOM = 36
_WIDE = 760  # A narrower plot has no free corner for the buttons of a cube.


class PlotLayout:
    def __init__(self, frame: Frame, area: QRectF, theme: Theme, highlights: Highlights) -> None:
        self.frame = frame
        self.headings: dict[int, QRectF] = {}  # Side by side: each fit's heading.
        self.menus: list[tuple[int, QRectF]] = []  # Where painting put the menu of each axis.
        self.fill_link = QRectF()  # Where it put the link that switches filling on or off.
        plain = PictureState(frame, frame.selected, theme, Highlights())
        kind, self._strip = picture_kind(plain), QRectF()
        asks = highlights.interactive or frame.view.sentence.strip()
        if asks and kind.marks_sentence and frame.problem.features.word_columns:
            self._strip = QRectF(area.left(), area.top(), area.width(), strip_height(theme))
            area = area.adjusted(0, self._strip.height(), 0, 0)
        self.button_row = QRectF()  # Below a cube in a narrow plot.
        has_buttons = issubclass(kind, CubeFrame) and highlights.interactive
        if has_buttons and area.width() < _WIDE and not theme.presenting:
            self.button_row = area.adjusted(0, area.height() - _BUTTON_ROOM, 0, 0)
            area = area.adjusted(0, 0, 0, -_BUTTON_ROOM)
        self._area = area
        has_pill = highlights.interactive and kind.has_marks
        self.verdict_row = row_height(frame, area.size(), theme) if has_pill else 0
        # A low picture always has the verdict above it.
        rows = has_pill and row_height(frame, QSizeF(area.width(), 0), theme)
        rows += round(self._strip.height() + self.button_row.height())
        self.useful_height = rows + theme.px(_USEFUL_HEIGHT)
        area = area.adjusted(0, self.verdict_row, 0, 0)
        if kind.has_title_margins:
            area = area.adjusted(theme.px(_TITLE_ROOM), 0, 0, -theme.px(_TITLE_ROOM))
        else:
            # A cube has its titles where the notes go, so it makes room for them.
            notes = standing_notes(plain, min(len(frame.problem.features.columns), 3), False)
            if not kind.has_marks:
                notes = image_notes(replace(plain, highlights=highlights))
            lines = line_count(plain, notes, area.width())
            area = area.adjusted(0, 0, 0, -min(lines, 3) * theme.px(NOTE_HEIGHT))
        if not frame.comparing or frame.view.layout == "overlay":
            state = PictureState(frame, frame.selected, theme, highlights, overlaid=frame.comparing)
            headroom = _ROOM_BELOW_VERDICT if self.verdict_row else _VERDICT_ROOM
            self.pictures = [kind(state, _drawable(area, theme), headroom)]
            return
        if kind.has_marks and not self.verdict_row:
            area = area.adjusted(0, theme.px(_VERDICT_ROOM + 4), 0, 0)
        count = len(frame.fits)
        columns = 2 if count == 4 else count
        width, height = area.width() / columns, area.height() / (count // columns)
        self.pictures = list[Picture]()
        for k, fit in enumerate(frame.fits):
            x, y = area.left() + k % columns * width, area.top() + k // columns * height
            cell = QRectF(round(x), round(y), int(width), int(height))
            self.headings[fit.index] = QRectF(cell.x(), cell.y(), cell.width(), theme.px(24))
            state = PictureState(frame, fit, theme, highlights)
            below = _drawable(cell.adjusted(0, theme.px(24), 0, 0), theme)
            self.pictures.append(picture_kind(state)(state, below, 0))

    @property
    def main(self) -> Picture:
        return next(p for p in self.pictures if p.state.fit is self.frame.selected)

    @property
    def top(self) -> float:
        """Where the pictures begin: below the typed sentence, if there is one."""
        return self._area.top()

    @property
    def left_out_height(self) -> int:
        """Of the lowest notes, where they speak of rows left out. No message may cover them,
        or the row of buttons.
        """
        rows = self.frame.problem.left_out
        lines = bool(rows.lacking) + bool(rows.unseen)
        return lines * self.main.state.theme.px(NOTE_HEIGHT) + round(self.button_row.height())

    @property
    def sentence_strip(self) -> QRectF | None:
        if self._strip.isEmpty():
            return None
        # Tick labels move the edge of a plot, and the field should hold still.
        px = self.main.state.theme.px
        indent = px(_STRIP_INDENT) * (self._strip.width() >= px(_NARROW_STRIP))
        return self._strip.adjusted(indent, 0, 0, 0)

    def picture_at(self, position: QPointF) -> Picture | None:
        return next((p for p in self.pictures if p.plot.contains(position)), None)

    def paint(self, renderer: Renderer, hint: str = "") -> None:
        self.menus = []
        for picture in self.pictures:
            picture.paint(renderer)
            if self.headings:
                self._paint_heading(renderer, picture)
        plots = self.pictures[0].plot.united(self.pictures[-1].plot)
        self._paint_titles(renderer, plots)
        if strip := self.sentence_strip:
            paint_strip(renderer, self.main.state, strip)
        lines = flowed(renderer.theme, [hint, *self.notes(bool(hint))], plots.width() - 20)
        bottom = plots.bottom() if self.main.has_title_margins else self._area.bottom()
        bottom = self._paint_missing(renderer, plots, bottom)
        for k, line in enumerate(reversed(lines)):
            y = bottom - (k + 0.65) * renderer.theme.px(NOTE_HEIGHT)
            renderer.text(line, plots.left() + 10, y, color=renderer.theme.ink, backed=True)
        # Outside a presentation, the table of the comparison is the legend.
        state = self.main.state
        if (
            state.overlaid
            and renderer.theme.presenting
            and not state.view.key
            and self.main.has_marks
        ):
            self._paint_legend(renderer)

    def notes(self, hinted: bool = False) -> list[str]:
        """Whether the boundary is in sight is known only after painting."""
        main = self.main
        if not main.state.highlights.captions:
            return []
        if not main.has_marks:
            return [note for note in image_notes(main.state, hinted) if note]
        standing = standing_notes(main.state, main.shown, main.draws_every_point)
        passing = step_notes(main.state, main.draws_regions, main.boundary_in_sight)
        return [note for note in (*standing, *passing) if note]

    def paint_pinned_probe(self, renderer: Renderer) -> None:
        picture, place = self.main, self.frame.view.probe
        if picture.shown and len(place) == picture.shown:
            values, problem = np.array([place]), self.frame.problem
            unknown = np.full(1, 0 if problem.classes else np.nan)
            x, rows = picture.state.completed(values), np.zeros(1, np.int32)
            spot = picture.place(
                Points(x, unknown, rows, None if problem.features.is_direct else values)
            )
            if picture.plot.contains(*spot[0]):
                cross = Glyph(PLUS, renderer.theme.ink, renderer.theme.px(7))
                with renderer.meaning("The place that is probed"):
                    renderer.marks(spot, cross, picture.plot)
                if picture.state.highlights.captions:
                    paint_pinned(renderer, picture, QPointF(*spot[0]), values[0])

    def _paint_missing(self, renderer: Renderer, plots: QRectF, bottom: float) -> float:
        """The lowest note, with its link. Gives the bottom of the room that is left."""
        theme, fills = renderer.theme, self.frame.experiment.features.fill
        text = left_out.missing(self.frame.problem, fills)
        if not (text and self.main.state.highlights.captions):
            return bottom
        link, y = "Leave out" if fills else "Fill in", bottom - 0.65 * theme.px(NOTE_HEIGHT)
        if renderer.width(text) > (room := plots.width() - 40 - renderer.width(link, bold=True)):
            text = renderer.elided(left_out.missing_in_brief(self.frame.problem, fills), room)
        end = renderer.text(text, plots.left() + 10, y, color=theme.ink, backed=True).right()
        if self.main.state.highlights.interactive:
            area = renderer.text(link, end + 12, y, 0, theme.accent, bold=True, backed=True)
            self.fill_link = area.adjusted(-6, -4, 6, 4)
        return bottom - theme.px(NOTE_HEIGHT)

    def _paint_heading(self, renderer: Renderer, picture: Picture) -> None:
        fit = picture.state.fit
        area, chosen = self.headings[fit.index], fit is self.frame.selected
        left, y = picture.plot.left(), area.center().y()
        count = figures.brief_result(self.frame, fit) * picture.state.highlights.captions
        taken = renderer.text(count, area.right(), y, 1, renderer.theme.ink, bold=True)
        name, room = figures.distinction(self.frame, fit), taken.left() - left - 8
        if renderer.width(name, bold=chosen) > room:
            name = renderer.elided(figures.title(fit, brief=True), room, bold=chosen)
        renderer.text(name, left, y, 0, renderer.theme.ink if chosen else None, bold=chosen)

    def _paint_titles(self, renderer: Renderer, plots: QRectF) -> None:
        """Plots side by side share the titles of their axes."""
        main, middle = self.main, renderer.theme.px(_TITLE_ROOM) / 2
        if not main.has_title_margins:
            self.menus = [entry for picture in self.pictures for entry in picture.menus.items()]
            return
        across = plots
        if main.state.highlights.interactive:  # The link to the key has the corner.
            link, needed = renderer.theme.px(_LINK_ROOM), renderer.width(main.titles[0]) + 30
            if needed + 2 * link > plots.width():
                across = self._area.adjusted(0, 0, -link, 0)
        places = (
            (across.center().x(), self._area.bottom() - middle, across.width()),
            (self._area.left() + middle, plots.center().y(), plots.height()),
        )
        for axis, (title, (x, y, room)) in enumerate(zip(main.titles, places, strict=True)):
            menu = main.state.highlights.interactive and axis < main.ranges
            area = draw_title(
                renderer, renderer.elided(title, room - 30), x, y, menu, upright=axis == 1
            )
            self.menus += [(axis, area)] * menu

    def _paint_legend(self, renderer: Renderer) -> None:
        frame, theme, plot = self.frame, renderer.theme, self.main.plot
        line, sample = theme.px(SMALL + 6), theme.px(34)
        brief = line * len(frame.fits) > plot.height() / 3  # Or it would hide many points.
        names = [
            renderer.elided(figures.title(fit, brief=brief), plot.width() / 2) for fit in frame.fits
        ]
        width, height = max(map(renderer.width, names)) + sample + 24, line * len(names) + 8
        room = theme.px(_VERDICT_ROOM + 10)
        corners = [
            QRectF(x, y, width, height)
            for x in (plot.right() - width - 8, plot.left() + 8)
            for y in (plot.top() + room, plot.bottom() - room - height)
        ]
        # In the Score view the points move at every step, and the legend should not.
        places = (
            self.main.place(frame.problem.train.sample) if self.main.shown else np.empty((0, 2))
        )
        area = min(corners, key=partial(count_under, places))
        renderer.box(area, theme.paper, theme.border)
        for k, (fit, name) in enumerate(zip(frame.fits, names, strict=True)):
            x, y = area.left() + 8, area.top() + 4 + (k + 0.5) * line
            color, dashes = model_stroke(theme, frame, fit)
            renderer.line([(x, y), (x + sample, y)], color, 2.5, dashes)
            renderer.text(name, x + sample + 8, y, 0, theme.ink if fit is frame.selected else None)


def _drawable(area: QRectF, theme: Theme) -> QRectF:
    """Where the rows around a picture leave it nothing, it overlaps them."""
    least = theme.px(_LEAST_SIDE)
    return QRectF(area.topLeft(), area.size().expandedTo(QSizeF(least, least)))
