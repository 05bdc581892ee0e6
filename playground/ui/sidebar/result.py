"""The count of errors, with the figures that qualify it."""

from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import headline
from playground.ui.base.controls import Button, Line, column, row


class Result(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.headline, self.details, self.best = Line("headline"), Line("muted"), Line("muted")
        self.held_out = Line()
        self.show_best = Button(
            "Show",
            "Draw a line that makes the fewest errors possible (B)",
            lambda: session.look(best_line=not session.view.best_line),
            "link",
        )
        best = row(self.best, self.show_best)
        best.setStretchFactor(self.best, 1)
        self.best.setFixedHeight(22)
        self.show_best.hide()
        self.setLayout(column(self.headline, self.held_out, self.details, best, spacing=0))
        session.framed.connect(self._show_frame)

    def _show_frame(self, frame: Frame) -> None:
        self.headline.setText(headline.headline(frame, frame.selected))
        self.details.setText(" · ".join(headline.details(frame)))
        best = headline.best_possible(frame)
        self.best.setText(best)
        self.held_out.setText(headline.held_out(frame))
        self.held_out.setVisible(bool(len(frame.problem.test)))
        self.show_best.show_text("Hide" if frame.view.best_line else "Show")
        self.show_best.setVisible(bool(best))
