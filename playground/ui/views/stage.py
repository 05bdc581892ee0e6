"""Lays out the pictures of a Frame, and writes their titles and notes."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.problem import Points
from playground.session import readings
from playground.session.frame import Frame
from playground.ui.theme import SMALL, Theme
from playground.ui.views.axes import draw_title
from playground.ui.views.cube import CubePicture
from playground.ui.views.flat import FlatPicture
from playground.ui.views.glyphs import PLUS, Glyph
from playground.ui.views.ink import Ink
from playground.ui.views.notes import flowed, standing_notes, step_notes
from playground.ui.views.number_line import NumberLinePicture
from playground.ui.views.pictures import Picture, picture_kind
from playground.ui.views.probe import paint_probe
from playground.ui.views.subject import Cues, Subject, model_stroke

_VERDICT_ROOM = 38
_TITLE_ROOM = 22
_NOTE_HEIGHT = SMALL + 6


class Stage:
    def __init__(self, frame: Frame, area: QRectF, theme: Theme, cues: Cues) -> None:
        self.frame = frame
        self.headings: dict[int, QRectF] = {}  # Side by side: each contender's heading.
        self.menus: list[tuple[int, QRectF]] = []  # Where painting put the menu of each axis.
        self._area, kind = area, picture_kind(frame)
        if kind is not CubePicture:
            area = area.adjusted(theme.px(_TITLE_ROOM), 0, 0, -theme.px(_TITLE_ROOM))
        else:
            # A cube has its titles where the notes go, so it makes room for them.
            shown = min(frame.problem.base_dimension, 3)
            notes = standing_notes(Subject(frame, frame.selected, theme, Cues()), shown, False)
            lines = flowed(theme, notes, area.width() - 20)
            area = area.adjusted(0, 0, 0, -min(len(lines), 3) * theme.px(_NOTE_HEIGHT))
        if not frame.comparing or frame.view.layout == "overlay":
            subject = Subject(frame, frame.selected, theme, cues, overlaid=frame.comparing)
            self.pictures = [kind(subject, area, _VERDICT_ROOM)]
            return
        area = area.adjusted(0, theme.px(_VERDICT_ROOM + 4), 0, 0)
        count = len(frame.contenders)
        columns = 2 if count == 4 else count
        width, height = area.width() / columns, area.height() / (count // columns)
        self.pictures = []
        for k, contender in enumerate(frame.contenders):
            x, y = area.left() + k % columns * width, area.top() + k // columns * height
            cell = QRectF(round(x), round(y), int(width), int(height))
            self.headings[contender.index] = QRectF(cell.x(), cell.y(), cell.width(), theme.px(24))
            subject = Subject(frame, contender, theme, cues)
            self.pictures.append(kind(subject, cell.adjusted(0, theme.px(24), 0, 0), 0))

    @property
    def main(self) -> Picture:
        return next(p for p in self.pictures if p.subject.contender is self.frame.selected)

    def picture_at(self, position: QPointF) -> Picture | None:
        return next((p for p in self.pictures if p.plot.contains(position)), None)

    def paint(self, ink: Ink, hint: str = "") -> None:
        for picture in self.pictures:
            picture.paint(ink)
            if self.headings:
                self._paint_heading(ink, picture)
        plots = self.pictures[0].plot.united(self.pictures[-1].plot)
        self._paint_titles(ink, plots)
        lines = flowed(ink.theme, [hint, *self.notes()], plots.width() - 20)
        bottom = self._area.bottom() if isinstance(self.main, CubePicture) else plots.bottom()
        for k, line in enumerate(reversed(lines)):
            y = bottom - (k + 0.65) * ink.theme.px(_NOTE_HEIGHT)
            ink.text(line, plots.left() + 10, y, color=ink.theme.ink, backed=True)
        # In the window, the table of the comparison is the legend.
        subject = self.main.subject
        if subject.overlaid and (ink.theme.presenting or not subject.cues.interactive):
            self._paint_legend(ink)

    def notes(self) -> list[str]:
        """Whether the boundary is in sight is known only after painting."""
        main = self.main
        flat = isinstance(main, FlatPicture | NumberLinePicture)
        standing = standing_notes(main.subject, main.shown, flat)
        return [*standing, *step_notes(main.subject, flat, main.boundary_in_sight)]

    def paint_pinned_probe(self, ink: Ink) -> None:
        picture, place = self.main, self.frame.view.probe
        if picture.shown and len(place) == picture.shown:
            x = picture.subject.completed(np.array([place]))
            spot = picture.place(Points(x, np.zeros(1, np.int8), np.zeros(1, np.int32)))
            if picture.plot.contains(*spot[0]):
                ink.marks(spot, Glyph(PLUS, ink.theme.ink, ink.theme.px(7)), picture.plot)
                paint_probe(ink, picture, QPointF(*spot[0]), x[0])

    def _paint_heading(self, ink: Ink, picture: Picture) -> None:
        contender = picture.subject.contender
        area, chosen = self.headings[contender.index], contender is self.frame.selected
        left, y = picture.plot.left(), area.center().y()
        count = "" if contender.errors is None else f"{contender.errors:,} wrong"
        taken = ink.text(count, area.right(), y, 1, ink.theme.ink, bold=True)
        name, room = readings.distinction(self.frame, contender), taken.left() - left - 8
        if ink.width(name, bold=chosen) > room:
            name = ink.elided(readings.title(contender, brief=True), room, bold=chosen)
        ink.text(name, left, y, 0, ink.theme.ink if chosen else None, bold=chosen)

    def _paint_titles(self, ink: Ink, plots: QRectF) -> None:
        """Plots side by side share the titles of their axes."""
        main, middle = self.main, ink.theme.px(_TITLE_ROOM) / 2
        if isinstance(main, CubePicture):
            cubes = (p for p in self.pictures if isinstance(p, CubePicture))
            self.menus = [entry for cube in cubes for entry in cube.menus.items()]
            return
        choice = main.subject.cues.interactive and len(self.frame.experiment.dataset.columns) > 1
        places = (
            (plots.center().x(), self._area.bottom() - middle, plots.width()),
            (self._area.left() + middle, plots.center().y(), plots.height()),
        )
        for axis, (title, (x, y, room)) in enumerate(zip(main.titles, places, strict=True)):
            menu = choice and axis < main.shown
            area = draw_title(ink, ink.elided(title, room - 30), x, y, menu, upright=axis == 1)
            self.menus += [(axis, area)] * menu

    def _paint_legend(self, ink: Ink) -> None:
        frame, theme, plot = self.frame, ink.theme, self.main.plot
        line, sample = theme.px(SMALL + 6), theme.px(34)
        names = [ink.elided(readings.title(c), plot.width() / 2) for c in frame.contenders]
        width, height = max(map(ink.width, names)) + sample + 24, line * len(names) + 8
        top = plot.top() + theme.px(_VERDICT_ROOM + 10)
        area = QRectF(plot.right() - width - 8, top, width, height)
        ink.box(area, theme.paper, theme.border)
        for k, (contender, name) in enumerate(zip(frame.contenders, names, strict=True)):
            x, y = area.left() + 8, area.top() + 4 + (k + 0.5) * line
            color, dashes = model_stroke(theme, frame, contender)
            ink.line([(x, y), (x + sample, y)], color, 2.5, dashes)
            ink.text(name, x + sample + 8, y, 0, theme.ink if contender is frame.selected else None)
