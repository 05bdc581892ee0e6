"""In a presentation, what the toolbar and the sidebar would have said."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import choices, figures, headline
from playground.session.text.formatting import short, short_classes
from playground.ui.base import theme
from playground.ui.drawing.renderer import Renderer

_HEIGHT = 62


def _task(frame: Frame) -> str:
    """Classes such as 0 and 1 mean nothing without their column. Their key needs room too."""
    if frame.problem.classes:
        return f"Predict {short(frame.problem.label)}:"
    return f"Predict {frame.problem.label} from {choices.features(frame.experiment)}"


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
            renderer = Renderer(painter, colors)
            result, tested = headline.headline(frame, frame.selected), headline.held_out(frame)
            result = f"training: {result} · {tested}" if tested else result
            size = theme.EQUATION
            if renderer.width(result, size, True) > 0.75 * self.width():
                size = theme.BODY
            count = renderer.text(result, self.width(), upper, 1, colors.ink, size, True)
            name = renderer.elided(
                figures.title(frame.selected), count.left() - 30, theme.TITLE, True
            )
            renderer.text(name, 8, upper, 0, colors.ink, theme.TITLE, bold=True)
            on_test = headline.qualifier(frame, tested=True)
            parts = [*headline.threshold(frame.selected), headline.qualifier(frame)]
            parts += [on_test and f"held out: {on_test}"]
            parts += [part for part in headline.details(frame) if part not in parts]
            parts += [headline.best_possible(frame)] * frame.view.best_line
            text = renderer.elided(" · ".join(filter(None, parts)), 0.7 * self.width())
            edge, x = renderer.text(text, self.width(), lower, 1).left(), 8.0
            task = renderer.elided(_task(frame), edge - 30)
            x = renderer.text(task, x, lower, 0, colors.ink).right() + 12
            for point_class, name in zip(
                frame.problem.classes, short_classes(frame.problem), strict=True
            ):
                if x + renderer.width(name) + 60 > edge:
                    renderer.text("…", x, lower)
                    break
                renderer.class_glyph(point_class.style, 5).draw(painter, x + 9, lower)
                x = renderer.text(name, x + 26, lower, 0, colors.ink).right() + 20
