"""Lays out the pictures of a Frame, and writes the notes and the probe over them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.problem import Points
from playground.session import readings
from playground.session.frame import Frame
from playground.session.narration import boundary_noun
from playground.session.wording import counted, short
from playground.ui.theme import BODY, SMALL, Theme
from playground.ui.views.cube import CubePicture
from playground.ui.views.fields import shading_levels
from playground.ui.views.flat import FlatPicture
from playground.ui.views.glyphs import PLUS, Glyph
from playground.ui.views.ink import Ink
from playground.ui.views.number_line import NumberLinePicture
from playground.ui.views.score import ScorePicture
from playground.ui.views.subject import Cues, Subject, model_stroke

Picture = FlatPicture | NumberLinePicture | CubePicture | ScorePicture
_VERDICT_ROOM = 38


class Stage:
    def __init__(self, frame: Frame, area: QRectF, theme: Theme, cues: Cues) -> None:
        self.frame = frame
        self.titles: dict[int, QRectF] = {}  # Side by side: each contender's heading.
        kind = _picture_kind(frame)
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
            self.titles[contender.index] = QRectF(cell.x(), cell.y(), cell.width(), theme.px(24))
            subject = Subject(frame, contender, theme, cues)
            self.pictures.append(kind(subject, cell.adjusted(0, theme.px(24), 0, 0), 0))

    @property
    def main(self) -> Picture:
        return next(p for p in self.pictures if p.subject.contender is self.frame.selected)

    def picture_at(self, position: QPointF) -> Picture | None:
        return next((p for p in self.pictures if p.plot.contains(position)), None)

    def paint(self, ink: Ink, hint: str = "") -> None:
        frame = self.frame
        for picture in self.pictures:
            picture.paint(ink)
            contender = picture.subject.contender
            if area := self.titles.get(contender.index):
                chosen, y = contender is frame.selected, area.center().y()
                errors = contender.step and contender.weights is not None and contender.step.errors
                count = "" if contender.weights is None else f"{errors:,} wrong"
                taken = ink.text(count, area.right(), y, 1, ink.theme.ink, bold=True)
                left = picture.plot.left()
                name = ink.elided(readings.title(contender), taken.left() - left - 8, bold=chosen)
                ink.text(name, left, y, 0, ink.theme.ink if chosen else None, bold=chosen)
        plot = self.pictures[0].plot if len(self.pictures) < 4 else self.pictures[2].plot
        line = ink.theme.px(SMALL + 7)
        room = self.pictures[-1].plot.right() - plot.left() - 20
        for k, note in enumerate(reversed([*_notes(self.main), *filter(None, [hint])])):
            y = plot.bottom() - (k + 0.7) * line
            ink.text(ink.elided(note, room), plot.left() + 10, y, backed=True)
        if self.main.subject.overlaid:
            self._paint_legend(ink)

    def paint_pinned_probe(self, ink: Ink) -> None:
        picture, place = self.main, self.frame.view.probe
        if picture.shown and len(place) == picture.shown:
            x = picture.subject.completed(np.array([place]))
            spot = picture.place(Points(x, np.zeros(1, np.int8), np.zeros(1, np.int32)))
            if picture.plot.contains(*spot[0]):
                ink.marks(spot, Glyph(PLUS, ink.theme.ink, ink.theme.px(7)), picture.plot)
                paint_probe(ink, picture, QPointF(*spot[0]), x[0])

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


def paint_probe(ink: Ink, picture: Picture, position: QPointF, x: Floats) -> None:
    subject, theme, bounds = picture.subject, ink.theme, picture.plot
    reading = readings.probe(subject.frame, subject.contender, x)
    if not reading:
        return
    total, conclusion, winner = reading
    line, indent = theme.px(BODY + 6), theme.px(20)
    width = max(ink.width(total, BODY), indent + ink.width(conclusion, BODY)) + 20
    area = QRectF(position.x() + 14, position.y() + 20, width, 2 * line + 10)
    area.moveLeft(max(0, min(area.left(), bounds.right() - width)))
    if area.bottom() > bounds.bottom():
        area.moveBottom(position.y() - 16)
    ink.box(area, theme.paper, theme.border)
    left, y = area.left() + 10, area.top() + 5 + line / 2
    ink.text(total, left, y, 0, theme.ink, BODY)
    glyph = ink.class_glyph(subject.problem.classes[winner].style, 5)
    glyph.draw(ink.painter, left + theme.px(6), y + line)
    ink.text(conclusion, left + indent, y + line, 0, theme.ink, BODY)


def _picture_kind(frame: Frame) -> type[Picture]:
    if frame.view.picture == "2d":
        return FlatPicture if frame.problem.base_dimension > 1 else NumberLinePicture
    return CubePicture if frame.view.picture == "3d" else ScorePicture


def _notes(picture: Picture) -> list[str]:
    """Whatever the picture would misstate or leave unexplained without a word."""
    subject, problem, weights = picture.subject, picture.subject.problem, picture.subject.weights
    notes = []
    others = problem.base_dimension - picture.shown
    if picture.shown and others:
        held = "feature at its mean" if others == 1 else f"{others} features at their means"
        notes.append(f"A slice, with the other {held}. Mistakes are the full model’s.")
    drawn, rows = len(problem.train.sample), len(problem.train)
    if drawn < rows:
        flat = isinstance(picture, FlatPicture | NumberLinePicture)
        what = "Mistakes are marked among" if flat else "This view draws"
        notes.append(f"{what} a sample of {drawn:,} of the {rows:,} points")
    if problem.dropped:
        notes.append(f"{counted(problem.dropped, 'row')} left out for a missing value")
    if len(problem.test):
        notes.append(f"{counted(len(problem.test), 'point')} held out, in thin gray frames")
    if subject.solo is not None:
        notes.append(f"{short(problem.classes[subject.solo].name)} against the rest")
    if isinstance(picture, FlatPicture | NumberLinePicture):
        if subject.view.shading and weights is not None:
            notes.append(shading_levels(subject)[1])
        if subject.best_so_far is not None:
            notes.append("Dotted: the best boundary so far")
        if subject.best_lines:
            notes.append(f"Dashed green: a {boundary_noun(subject.frame)} with the fewest errors")
    if weights is not None and not weights[:, :-1].any():
        notes.append("w = 0: there is no boundary to draw")
    elif weights is not None and not picture.boundary_in_sight:
        notes.append("The boundary is off screen. Zoom out to look for it.")
    return notes
