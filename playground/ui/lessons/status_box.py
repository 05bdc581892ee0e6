"""Says whether the task is done, and stays in sight wherever it does not cover the task."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from playground.session.exercises.checking import Result, Status
from playground.ui.base import theme

DONE_MARK = "\N{CHECK MARK}"
_PATIENCE_MS = 500  # How long the last result stands while the next one is worked out.


class StatusBox(QLabel):
    """It floats over `slot`, which holds its place among the paragraphs."""

    def __init__(self, scroller: QScrollArea, body: QWidget, task: QWidget) -> None:
        """It never covers the `task`, which stands above the slot."""
        super().__init__(body, textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self._scroller, self._task = scroller, task
        self._status = Status.PENDING
        self.slot = QWidget(body)
        self.slot.lower()
        self._waiting = Result(Status.PENDING)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._show(self._waiting))
        for watched in (self.slot, scroller.viewport()):
            watched.installEventFilter(self)
        scroller.verticalScrollBar().valueChanged.connect(self._place)
        self.begin(shown=False)

    def begin(self, shown: bool) -> None:
        """For another page, which inherits neither the words nor the height."""
        self._patience.stop()
        self.slot.setVisible(shown)
        self.setVisible(shown)
        self._status = Status.PENDING
        self.clear()
        self.fit_theme()

    def show_result(self, result: Result) -> None:
        if result.status is not Status.PENDING:
            self._patience.stop()
            self._show(result)
        elif not self._patience.isActive():
            self._waiting = result
            self._patience.start()

    def fit_theme(self) -> None:
        self._paint()
        self.slot.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 16)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _show(self, result: Result) -> None:
        text = f"{DONE_MARK} " * (result.status is Status.DONE) + result.sentence
        if result.status is not self._status:
            self._status = result.status
            self._paint()
        if text != self.text():
            self.setText(text)
            self._place()

    def _paint(self) -> None:
        colors = theme.current()
        ground = {
            Status.DONE: _tinted(colors.paper, colors.accent, 0.18),
            Status.NOT_DONE: _tinted(colors.paper, colors.mistake, 0.3),
        }.get(self._status, colors.track)
        size = colors.px(theme.BODY if colors.presenting else theme.SENTENCE)
        self.setStyleSheet(
            f"QLabel {{ background: {ground}; border: none; border-radius: 6px; "
            f"padding: 6px 9px; font-size: {size}px; }}"
        )
        self.ensurePolished()

    def _place(self) -> None:
        """It grows for a longer sentence and never shrinks, so that a drag shakes nothing."""
        slot, top = self.slot, self._scroller.verticalScrollBar().value()
        if slot.isVisible() and (needed := self.heightForWidth(slot.width())) > slot.height():
            slot.setFixedHeight(needed)
        lowest = top + self._scroller.viewport().height() - slot.height()
        if self._task.isVisible() and self._task.y() < lowest + slot.height():
            lowest = slot.y()
        self.setGeometry(slot.x(), max(min(slot.y(), lowest), top), slot.width(), slot.height())
        self.raise_()


def _tinted(ground: str, tint: str, share: float) -> str:
    """Opaque, since text may scroll beneath it."""
    one, other = QColor(ground), QColor(tint)
    parts = (QColor.red, QColor.green, QColor.blue)
    red, green, blue = (round((1 - share) * part(one) + share * part(other)) for part in parts)
    return QColor(red, green, blue).name()
