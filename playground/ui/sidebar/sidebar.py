"""Stacks the parts of the sidebar."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from playground.session.session import Session
from playground.ui.base.controls import column, holder, rule
from playground.ui.sidebar.comparison import Comparison
from playground.ui.sidebar.lock_note import LockNote
from playground.ui.sidebar.result import Result
from playground.ui.sidebar.sentence import Sentence
from playground.ui.sidebar.settings import Settings

_WIDTH, _SPACING = 364, 6
_MARGINS = (16, 7, 16, 4)
_ROOM_FOR_FORMULA = 260  # The height that is left for it, the tabs and the open panel.
_HEIGHT_FOR_DESCRIPTION = 700  # Of the whole sidebar, so that no edit makes the controls jump.


class Sidebar(QFrame):
    def __init__(
        self, session: Session, panels: QWidget, choose_test_file: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.sentence = Sentence(session)
        self.settings = Settings(session)
        self.result = Result(session, choose_test_file)
        self.comparison = Comparison(session)
        self.lock_note = LockNote(session)
        choices = self.lock_note, self.sentence, self.settings
        self._above = (*choices, rule(), self.result, self.comparison)
        layout = column(*self._above, panels, spacing=_SPACING)
        layout.setStretchFactor(panels, 1)
        self._layout, self.body = layout, holder(layout)
        layout.setContentsMargins(*_MARGINS)
        self.body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self.body)
        for see_through in (self.body, self.scroller.viewport()):
            see_through.setAutoFillBackground(False)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._make_room_for_scroll_bar)
        self.setLayout(column(self.scroller))
        self.body.installEventFilter(self)

    def _make_room_for_scroll_bar(self, low: int, high: int) -> None:
        """It takes its width from the margins, and not from the controls."""
        left, top, right, bottom = _MARGINS
        bar = self.scroller.verticalScrollBar().sizeHint().width() * (high > low)
        self._layout.setContentsMargins(left - bar // 3, top, right - (bar - bar // 3), bottom)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            shown = (part for part in self._above if not part.isHidden())
            taken = sum(max(part.sizeHint().height(), 1) + _SPACING for part in shown)
            room = self.height() - taken + self.settings.explanation_height
            self.settings.explain(
                room >= _ROOM_FOR_FORMULA, self.height() >= _HEIGHT_FOR_DESCRIPTION
            )
        return False
