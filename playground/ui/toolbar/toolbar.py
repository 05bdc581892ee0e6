"""The row above the plot: the data, its classes, the tools and the views."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from playground.core.scene import pictures_for
from playground.core.words import counted
from playground.session import edits
from playground.session.session import Session
from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.controls import Button, Segments, described, holder, literal, row
from playground.ui.base.menu_entries import refilled
from playground.ui.canvas.tools import Tools, offers
from playground.ui.menus import data_menus
from playground.ui.toolbar.class_chips import Chips

_TOOLS = {
    "pointer": ("Place and move", "Click to place a point, or drag one (P)"),
    "spray": ("Spray", "Drag to spray points; the right button sprays the next class (S)"),
    "eraser": ("Erase", "Drag to wipe points away (E)"),
    "ask": ("Predict a point", "Click to place a “?” point, and see what the model says of it (?)"),
    "line": ("Your own line", "Draw your own line, and see how it does (L)"),
}
_PICTURES = {
    "2d": ("2D", "The points and the model, on two axes"),
    "3d": ("3D", "A cube that turns: three features, a lifted term, or the score as height"),
    "score": ("Score", "Each point at its true score, whatever the number of features"),
    "fit": ("Fit", "Each point's predicted value against its true one"),
    "residuals": ("Residuals", "How far off each prediction is"),
    "images": ("Images", "Each class's weights as a picture, and a pad to draw on"),
}
_ROOMY = 720  # A narrower toolbar leaves these tools to their keys, and the room to the classes.
_SPARE_TOOLS = ("spray", "eraser")


class Toolbar(QWidget):
    def __init__(self, session: Session, tools: Tools, open_file: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.data = described(QPushButton(), "Data set", "Choose the points to train on", "menu")
        fill = partial(data_menus.fill_data, session=session, open_file=open_file)
        self.data.setMenu(refilled(QMenu(self), fill))
        self.chips = Chips(session, tools)
        self.tools = {
            tool: Button(name, tip, session.guarded(partial(tools.choose_tool, tool)), picture=tool)
            for tool, (name, tip) in _TOOLS.items()
        }
        for button in self.tools.values():
            button.setCheckable(True)
        self.pictures = Segments(_PICTURES, lambda kind: session.look(picture=kind, enlarged=False))
        self.clear = Button("Clear", "Remove all the points (Ctrl+Del)", self._clear, "flat")
        self._palette = holder(row(*self.tools.values(), self.clear, spacing=1))
        layout = row(self.data, self.chips, self._palette, self.pictures)
        layout.setStretchFactor(self.chips, 1)
        self.setLayout(layout)
        session.changed.connect(self._refresh)
        tools.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _clear(self) -> None:
        count = len(self._session.experiment.dataset)
        edits.clear_points(self._session)
        self._session.offer_undo(f"Cleared {counted(count, 'point')}.")

    def _refresh(self) -> None:
        experiment, roomy = self._session.experiment, self.width() >= _ROOMY
        names = tuple(each.scene.experiment.dataset.name for each in self._session.open_scenes)
        name = shortened(
            experiment.dataset.name, names, 150 if roomy else 90, theme.current().width
        )
        self.data.setText(literal(name))
        # The pad has its own Clear and Erase, and these would be taken for them.
        self._palette.setVisible(self._session.view.picture != "images")
        self.clear.setEnabled(len(experiment.dataset) > 0)
        for tool, button in self.tools.items():
            button.setChecked(tool == self._tools.tool)
            has_room = roomy or tool == self._tools.tool or tool not in _SPARE_TOOLS
            button.setVisible(has_room and offers(experiment, tool))
        view = self._session.view
        shown = "" if view.enlarged and view.panel != "none" else view.picture
        self.pictures.show_value(shown, pictures_for(experiment))
