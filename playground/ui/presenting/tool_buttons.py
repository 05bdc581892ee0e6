"""The strip's buttons for what a tap on the plot does: the class, and the tool in hand."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.data.target import PointClass
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import Button, row
from playground.ui.base.menu_entries import add_entry
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.gestures import gives_every_feature
from playground.ui.canvas.tools import Tools
from playground.ui.menus.data_menus import menu_name
from playground.ui.presenting.buttons import MenuButton, side, square
from playground.ui.toolbar.tool_menu import TOOL_WORDS

_MOST_BUTTONS, _GAP = 5, 4
_PLACING = ("pointer", "spray")


class ToolButtons(QWidget):
    def __init__(self, session: Session, tools: Tools, canvas: Canvas) -> None:
        super().__init__()
        self._session, self._tools, self._canvas = session, tools, canvas
        self.classes = [
            square("Class", "Place points of this class", partial(self._choose_nth, k))
            for k in range(_MOST_BUTTONS)
        ]
        self.folded = MenuButton("Class", "Choose the class to place", self._fill_classes)
        self.tool = square(
            "Tool", "Put this tool away", partial(tools.choose_tool, "pointer"), "pointer"
        )
        for button in (*self.classes, self.tool):
            button.setCheckable(True)
        self.setLayout(row(*self.classes, self.folded, self.tool, spacing=_GAP))
        self.setContentsMargins(0, 0, _GAP, 0)

    def refresh(self, room: int) -> None:
        """Classes that have no `room` for a button each share one, with a menu."""
        tools, placeable = self._tools, list(self._placeable().items())
        has_tool = tools.tool != "pointer"
        folds = len(placeable) > max(1, min(room // (side() + _GAP) - has_tool, _MOST_BUTTONS))
        for k, button in enumerate(self.classes):
            button.setVisible(not folds and k < len(placeable))
            if k < len(placeable):
                _show_class(button, placeable[k][1])
                button.setChecked(placeable[k][0] == tools.label and tools.tool in _PLACING)
        self.folded.setVisible(folds)
        if folds:
            _show_class(self.folded, dict(placeable)[tools.label])
        self.tool.setVisible(has_tool)
        buttons = has_tool + (1 if folds else len(placeable))
        self.setFixedWidth(buttons * (side() + _GAP))
        self.tool.setChecked(has_tool)
        self.tool.show_picture(tools.tool)
        self.tool.setAccessibleName(f"Tool: {TOOL_WORDS[tools.tool][0]}")

    def _placeable(self) -> dict[int, PointClass]:
        """By label. There are none where a tap can place no point."""
        session, plot_layout = self._session, self._canvas.plot_layout
        experiment = session.experiment
        covered = session.view.enlarged and session.view.panel != "none"
        if not plot_layout or covered or session.locks.holds_points:
            return {}
        if experiment.outline.is_sparse or not gives_every_feature(experiment, plot_layout.main):
            return {}
        return {k: own for k, own in enumerate(experiment.dataset.target.classes) if not own.hidden}

    def _choose_nth(self, k: int) -> None:
        self._choose(list(self._placeable())[k])

    def _choose(self, label: int) -> None:
        if self._tools.tool not in _PLACING:
            self._tools.choose_tool("pointer")
        self._tools.choose_class(label)

    def _fill_classes(self, menu: QMenu) -> None:
        names = tuple(self._session.experiment.dataset.target.names)
        for label, own in self._placeable().items():
            choose = partial(self._choose, label)
            entry = add_entry(menu, self._session, menu_name(own.name, names), choose)
            entry.setIcon(marker_icon(own.style))


def _show_class(button: Button, own: PointClass) -> None:
    button.setIcon(marker_icon(own.style))
    button.setIconSize(QSize(28, 28) * (side() / 44))
    button.setAccessibleName(f"Class {short(own.name, 80)}")
