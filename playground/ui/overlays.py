"""What floats over the plot: the verdict, the cube's buttons, and messages."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session import verdicts
from playground.session.frame import Frame
from playground.session.session import Session
from playground.ui import theme
from playground.ui.canvas import Canvas
from playground.ui.controls import Button, label, row
from playground.ui.views.cube import CubePicture

_NOTICE_MS = 12_000


class VerdictPill(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("pill")
        self._session = session
        self._shown: object = None
        self.verdict = QLabel(textFormat=Qt.TextFormat.RichText)
        self.why = Button(
            "Show why",
            "Draw the proof of the verdict (W)",
            lambda: session.look(proof=not session.view.proof, enlarged=False),
            "link",
        )
        self.pairs = Button(
            "In pairs",
            "Ask about each pair of classes, or about each class against all the rest",
            lambda: session.look(pairs=not session.view.pairs),
            "link",
        )
        layout = row(self.verdict, self.why, self.pairs)
        layout.setContentsMargins(12, 4, 10, 4)
        self.setLayout(layout)
        self._layout = layout

    def show_frame(self, frame: Frame, room: int) -> None:
        colors, phrases = theme.current(), verdicts.verdict(frame)
        classes, view = len(frame.problem.classes), frame.view
        state = phrases, classes, view.proof, view.pairs, room, colors
        if state == self._shown:
            return
        self._shown = state
        self.why.setVisible(classes > 1 and not colors.presenting)
        self.pairs.setVisible(classes > 2 and not colors.presenting)
        self.why.show_text("Hide why" if view.proof else "Show why")
        self.pairs.show_text("Against the rest" if view.pairs else "In pairs")
        self.verdict.setText("".join(map(_markup, phrases)))
        self.verdict.setAccessibleName("".join(phrase.text for phrase in phrases))
        self.verdict.setWordWrap(False)
        size = self._layout.totalSizeHint()
        if size.width() > room:
            self.verdict.setWordWrap(True)
            size = QSize(room, self._layout.totalHeightForWidth(room))
        self.resize(size)


def _markup(phrase: verdicts.Phrase) -> str:
    weight = 600 if phrase.tone in ("good", "bad") else 400
    style = f"color: {theme.current().tone(phrase.tone)}; font-weight: {weight}"
    return f'<span style="{style}; white-space: pre-wrap">{html.escape(phrase.text)}</span>'


class CubeButtons(QWidget):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._session, self._canvas = session, canvas
        self.reset = Button("Reset", "Turn the cube back to where it started", self.turn_back)
        self.edge_on = Button(
            "Edge-on", "Look along the plane, so it shows as a line", self.turn_edge_on
        )
        self.setLayout(row(self.reset, self.edge_on))
        self.hide()

    def turn_back(self) -> None:
        self._session.look(yaw=View().yaw, pitch=View().pitch)

    def turn_edge_on(self) -> None:
        stage = self._canvas.stage
        if stage and isinstance(stage.main, CubePicture):
            self._session.look(**stage.main.edge_on())


class Notice(QFrame):
    """A message that needs no answer and stops nothing."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self._session = session
        self._about: Experiment | None = None
        session.changed.connect(self._drop_if_outdated)
        self.message = label(wrap=True)
        self._on_action: Callable[[], object] | None = None
        self.action = Button("", "Do what the message offers", self._act)
        self.close_button = Button("Close", "Close this message", self.hide, picture="close")
        layout = row(self.message, self.action, self.close_button)
        layout.setStretchFactor(self.message, 1)
        layout.setContentsMargins(14, 6, 6, 6)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(
        self,
        text: str,
        action: str = "",
        on_action: Callable[[], object] | None = None,
        lasting: bool = False,
    ) -> None:
        """Unless it is lasting or has an action, a message goes by itself, or at an edit."""
        lasting = lasting or bool(action)
        self.message.setText(text if len(text) < 600 else text[:600] + "…")
        self.setAccessibleName(text)
        self._on_action = on_action
        self._about = None if lasting else self._session.experiment
        self.action.show_text(action)
        self.action.setVisible(bool(action))
        self._timer.stop()
        if not lasting:
            self._timer.start()
        self.place()
        self.show()
        self.raise_()

    def place(self) -> None:
        parent, layout = self.parentWidget(), self.layout()
        assert parent and layout
        text = self.message.fontMetrics().horizontalAdvance(self.message.text())
        button = 0 if self.action.isHidden() else self.action.sizeHint().width() + 6
        width = min(text + button + 76, parent.width() - 40)
        layout.invalidate()
        height = layout.heightForWidth(width) + 2
        self.setGeometry(
            (parent.width() - width) // 2, parent.height() - height - 52, width, height
        )

    def _drop_if_outdated(self) -> None:
        if self._about not in (None, self._session.experiment):
            self._about = None
            self.hide()

    def _act(self) -> None:
        self.hide()
        if self._on_action:
            self._on_action()
