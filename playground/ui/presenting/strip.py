"""The strip above a presentation: the controls for "what if", the result and the way out."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from playground.session.session import Session
from playground.ui.base import theme
from playground.ui.base.controls import column, row
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.tools import Tools
from playground.ui.menus.menu_bar import MenuBar
from playground.ui.presenting.buttons import MenuButton, side, square
from playground.ui.presenting.model_controls import ModelControls
from playground.ui.presenting.results import Results
from playground.ui.presenting.summary_lines import SummaryLines, line_height
from playground.ui.presenting.tool_buttons import ToolButtons

_WHOLE_MENUS = ("View", "Data", "Training", "Lessons")
_GAP, _RESULT_ROW = 14, 40


class Strip(QWidget):
    def __init__(
        self,
        session: Session,
        tools: Tools,
        canvas: Canvas,
        menu_bar: MenuBar,
        leave: Callable[[], object],
    ) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._session = session
        self.model = ModelControls(session)
        self.tools = ToolButtons(session, tools, canvas)
        tip = "The other tools, undo, views, panels, data and lessons"
        self.more = MenuButton("More", tip, None, "more")
        _fill_more(self.more.entries, menu_bar)
        self.leave = square("Leave the presentation", "Leave (Esc)", leave, "close")
        self.summary = SummaryLines()
        self.results = Results(self)
        self._top = row(self.model, self.tools, self.more, None, self.leave, spacing=0)
        self._top.insertSpacing(1, _GAP)
        self.setLayout(column(self._top, self.summary, spacing=0))
        self.hide()
        for signal in (session.changed, session.framed, tools.changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refresh()

    def _refresh(self) -> None:
        if not (self.isVisible() and (frame := self._session.frame)):
            return
        results, width = self.results, self.width()
        result_row = theme.current().grown(_RESULT_ROW)
        self.model.refresh(width)
        results.show_frame(frame)
        right = width - side() - _GAP
        room = right - self.model.sizeHint().width() - side() - 2 * _GAP
        self.tools.refresh(room - results.needed(theme.SMALL))
        room -= self.tools.width()
        holds_still, taken = self._session.previewing, 0
        if not holds_still:
            results.stacked = results.needed(theme.SMALL) <= room
        if not results.stacked:  # A narrow screen gives the result a row of its own.
            results.setGeometry(0, side(), width, result_row)
        elif len(results.texts) > 1:
            results.setGeometry(right - room, 0, room, side() + line_height())
            taken = results.needed(results.size_in(room)) + side() + 2 * _GAP
        else:
            results.setGeometry(right - room, 0, room, side())
        self._top.setContentsMargins(0, 0, 0, 0 if results.stacked else result_row)
        self.summary.show_frame(frame, width, taken, holds_still)


def _fill_more(menu: QMenu, bar: MenuBar) -> None:
    """The menu bar's own entries, so that whatever it offers is within a finger's reach."""
    menu.aboutToShow.connect(bar.refresh)
    menu.setToolTipsVisible(True)
    menu.addActions(bar.in_strip["Edit"])
    menu.addSeparator()
    menu.addActions([bar.menus[title].menuAction() for title in _WHOLE_MENUS])
    menu.addActions(bar.in_strip["View"])
