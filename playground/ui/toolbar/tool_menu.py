"""One button for all the tools: it shows the one in hand, and opens a menu of them."""

from functools import partial

from PySide6.QtWidgets import QMenu

from playground.session.session import Session
from playground.ui.base import theme
from playground.ui.base.appearance import icon
from playground.ui.base.controls import Button
from playground.ui.base.locking import lock_entry
from playground.ui.base.menu_entries import add_entry, refilled
from playground.ui.canvas.tools import Tools, offers

TOOL_WORDS = {  # The name, the key and the tooltip.
    "pointer": ("Place and Move", "P", "Click to place a point, or drag one"),
    "spray": ("Spray", "S", "Drag to spray points; the right button sprays the next class"),
    "eraser": ("Erase", "E", "Drag to wipe points away"),
    "relabel": ("Flip a Label", "X", "Click a point to give it the next class"),
    "ask": ("Predict a Point", "?", "Click to place a “?” point, and see what the model says"),
    "line": ("Your Own Line", "L", "Draw your own line, and see how it does"),
}


class ToolMenu(Button):
    def __init__(self, session: Session, tools: Tools) -> None:
        tip = "Tools: place and move, spray, erase, flip a label, predict, or draw your own line"
        super().__init__("Tools", tip, lambda: None, "tools", "pointer")
        self._session, self._tools = session, tools
        menu = refilled(QMenu(self), self._fill)
        menu.setToolTipsVisible(True)
        self.setMenu(menu)
        self.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        session.changed.connect(self._refresh)
        tools.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.show_picture(self._tools.tool)
        self.setAccessibleName(f"Tools: {TOOL_WORDS[self._tools.tool][0]}")

    def _fill(self, menu: QMenu) -> None:
        for tool, (name, key, tip) in TOOL_WORDS.items():
            if offers(self._session.experiment, tool):
                choose = partial(self._tools.choose_tool, tool)
                entry = add_entry(menu, self._session, name, choose, tool == self._tools.tool)
                entry.setText(f"{name}\t{key}")
                entry.setIcon(icon(tool, theme.current().ink))
                lock_entry(entry, reason := self._tools.lock_on(tool))
                entry.setToolTip(reason or tip)
