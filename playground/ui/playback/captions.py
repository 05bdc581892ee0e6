"""The equation and the sentence under the plot."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.narration import narrate
from playground.session.text.remedies import Sentence
from playground.ui.base import theme
from playground.ui.base.controls import Button, column, label, row
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.equations import paint_equations


class _Equations(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.setAccessibleName("Equation")
        session.framed.connect(lambda: self.update())
        tools.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        if frame := self._session.frame:
            with QPainter(self) as painter:
                renderer = Renderer(painter, theme.current())
                paint_equations(renderer, frame, QRectF(self.rect()), self._tools.highlights.solo)


class Captions(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session = session
        self._sentence = Sentence("")
        self._equations = _Equations(session, tools)
        self.sentence = label(look="sentence", wrap=True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remedy = Button("", "Make the change that this ending calls for", self._apply_remedy)
        self.remedy.hide()
        lower = row(self.sentence, self.remedy, spacing=10)
        lower.setStretchFactor(self.sentence, 1)
        self.setLayout(column(self._equations, lower, spacing=0))
        self._fit_theme()
        session.framed.connect(self._show_frame)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()

    def _fit_theme(self) -> None:
        colors = theme.current()
        self._equations.setFixedHeight(colors.px(34))
        self.setFixedHeight(colors.px(34 + 41))
        self.setContentsMargins(8 if colors.presenting else 58, 0, 0, 0)

    def _show_frame(self, frame: Frame) -> None:
        self._sentence = narrate(frame)
        self.sentence.setText(self._sentence.text)
        self.remedy.show_text(self._sentence.remedy)
        self.remedy.setVisible(bool(self._sentence.remedy))

    def _apply_remedy(self) -> None:
        if self._sentence.model:
            self._session.commit_model(self._sentence.model, play=True)
