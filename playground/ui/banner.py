"""In a presentation, what the toolbar and the right column would have said."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.session import readings
from playground.session.session import Session
from playground.session.wording import short
from playground.ui import theme
from playground.ui.views.ink import Ink

_HEIGHT = 62


class Banner(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setFixedHeight(_HEIGHT)
        self.hide()
        session.framed.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (frame := self._session.frame):
            return
        colors, upper, lower = theme.current(), 0.27 * _HEIGHT, 0.77 * _HEIGHT
        with QPainter(self) as painter:
            ink = Ink(painter, colors)
            headline = readings.headline(frame, frame.selected)
            count = ink.text(headline, self.width(), upper, 1, colors.ink, theme.EQUATION, True)
            name = ink.elided(readings.title(frame.selected), count.left() - 30, theme.TITLE, True)
            ink.text(name, 8, upper, 0, colors.ink, theme.TITLE, bold=True)
            figures = [readings.held_out(frame), *readings.details(frame)]
            figures += [readings.best_possible(frame)] * frame.view.best_line
            text = ink.elided(" · ".join(filter(None, figures)), 0.7 * self.width())
            edge, x = ink.text(text, self.width(), lower, 1).left(), 8.0
            for point_class in frame.problem.classes:
                name = short(point_class.name)
                if x + ink.width(name) + 60 > edge:
                    ink.text("…", x, lower)
                    break
                ink.class_glyph(point_class.style, 5).draw(painter, x + 9, lower)
                x = ink.text(name, x + 26, lower, 0, colors.ink).right() + 20
