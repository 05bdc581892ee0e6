"""The row above the plot: the data, its classes, the tools and the views."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from playground.core.scene import pictures_for
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.controls import Button, Segments, described, literal, row
from playground.ui.base.menu_entries import refilled
from playground.ui.canvas.tools import Tools
from playground.ui.menus import data_menus
from playground.ui.toolbar.class_chips import Chips

_TOOLS = {
    "pointer": ("Place and move", "Click to place a point, or drag one (P)"),
    "spray": ("Spray", "Drag to spray points; the right button sprays the next class (S)"),
    "eraser": ("Erase", "Drag to wipe points away (E)"),
    "line": ("Your own line", "Draw your own line, and see how it does (L)"),
}
_PICTURES = {
    "2d": ("2D", "The boundary between the features on the axes"),
    "3d": ("3D", "A cube that turns: three features, a lifted term, or the score as height"),
    "score": ("Score", "Each point at its true score, whatever the number of features"),
}


class Toolbar(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.data = described(QPushButton(), "Data set", "Choose the points to train on", "menu")
        self.data.setMenu(refilled(QMenu(self), partial(data_menus.fill_data, session=session)))
        self.chips = Chips(session, tools)
        self.tools = {
            tool: Button(name, tip, session.guarded(partial(tools.choose_tool, tool)), picture=tool)
            for tool, (name, tip) in _TOOLS.items()
        }
        for button in self.tools.values():
            button.setCheckable(True)
        self.pictures = Segments(_PICTURES, lambda kind: session.look(picture=kind, enlarged=False))
        layout = row(self.data, self.chips, row(*self.tools.values(), spacing=1), self.pictures)
        layout.setStretchFactor(self.chips, 1)
        self.setLayout(layout)
        session.changed.connect(self._refresh)
        tools.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        experiment = self._session.experiment
        self.data.setText(literal(short(experiment.dataset.name, 20)))
        for tool, button in self.tools.items():
            button.setChecked(tool == self._tools.tool)
        view = self._session.view
        shown = "" if view.enlarged and view.panel != "none" else view.picture
        self.pictures.show_value(shown, pictures_for(experiment))
