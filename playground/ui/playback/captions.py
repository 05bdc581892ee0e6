"""The equation and the sentence under the plot and, in a presentation, the objective's formula."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.core.locks import Lockable
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.narration import narrate
from playground.session.text.remedies import Sentence
from playground.ui.base import theme
from playground.ui.base.controls import Button, column, label, row
from playground.ui.base.locking import lockable
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.equations import paint_equations

_GAP = 24


class _Equations(QWidget):
    crowded = Signal()  # They leave no room for the formula.

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.formula = ""
        self.setAccessibleName("Equation")
        session.framed.connect(lambda: self.update())
        tools.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        if frame := self._session.frame:
            with QPainter(self) as painter:
                renderer = Renderer(painter, theme.current())
                area = QRectF(self.rect())
                edge = paint_equations(renderer, frame, area, self._tools.highlights.solo)
                if self.formula and edge + _GAP + renderer.width(self.formula) > area.right():
                    self.crowded.emit()
                elif self.formula:
                    renderer.text(self.formula, area.right(), area.center().y(), 1)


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
        lockable(session, self.remedy, Lockable.MODEL)
        self._subject: object = None
        self._is_crowded = False
        self._lower_formula = label(look="muted")
        self._lower_formula.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lower_formula.setContentsMargins(_GAP, 3, 0, 0)
        self._lower_formula.hide()
        self._equations.crowded.connect(self._lower_the_formula, Qt.ConnectionType.QueuedConnection)
        lower = row(self.sentence, self.remedy, self._lower_formula, spacing=10)
        lower.setStretchFactor(self.sentence, 1)
        self.setLayout(column(self._equations, lower, spacing=0))
        self._fit_theme()
        session.framed.connect(self._show_frame)

    @property
    def formula(self) -> str:
        """As it is on screen."""
        return self._equations.formula or self._lower_formula.text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_formula()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()

    def _fit_theme(self) -> None:
        colors = theme.current()
        upper, lower = (32, 39) if colors.presenting else (34, 41)
        self._equations.setFixedHeight(colors.px(upper))
        self.setFixedHeight(colors.px(upper + lower))
        self.setContentsMargins(8 if colors.presenting else 58, 0, 0, 0)

    def _show_frame(self, frame: Frame) -> None:
        self._sentence = narrate(frame, self._session.locks.positions)
        self.sentence.setText(self._sentence.text)
        self.remedy.show_text(self._sentence.remedy)
        self.remedy.setVisible(bool(self._sentence.remedy))
        self._place_formula()

    def _lower_the_formula(self) -> None:
        self._is_crowded = True
        self._place_formula()

    def _place_formula(self) -> None:
        """Beside the equation or, once that has been too long, beside the sentence if it fits."""
        if not (frame := self._session.frame):
            return
        fit, colors = frame.selected, theme.current()
        shows = colors.presenting and not fit.is_own_line
        formula = fit.model.formula(len(frame.problem.classes)) if shows else ""
        subject = formula, self.width(), frame.experiment.features, frame.problem.classes
        if subject != self._subject:
            self._subject, self._is_crowded = subject, False
        lowered = self._is_crowded and self._sentence_leaves(colors.width(formula) + 2 * _GAP)
        self._equations.formula = "" if self._is_crowded else formula
        self._lower_formula.setText(formula if lowered else "")
        self._lower_formula.setVisible(lowered)

    def _sentence_leaves(self, width: float) -> bool:
        room = QRect(0, 0, round(self._equations.width() - width), self.sentence.height())
        taken = self.sentence.fontMetrics().boundingRect(
            room, Qt.TextFlag.TextWordWrap, self._sentence.text
        )
        return not self._sentence.remedy and room.contains(taken)

    def _apply_remedy(self) -> None:
        if self._sentence.model:
            self._session.commit_model(self._sentence.model, play=True)
