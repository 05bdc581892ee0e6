"""The row above the plot: the data, its classes, the tools and the views."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from playground.core.locks import Lockable
from playground.core.scene import pictures_for
from playground.core.words import counted
from playground.session import edits
from playground.session.session import Session
from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.controls import Button, Segments, described, holder, literal, row
from playground.ui.base.locking import Lock
from playground.ui.base.menu_entries import refilled
from playground.ui.base.shortcuts import key_name
from playground.ui.canvas.tools import Tools
from playground.ui.menus import data_menus
from playground.ui.toolbar.class_chips import Chips
from playground.ui.toolbar.tool_menu import ToolMenu

_PICTURES = {
    "2d": ("2D", "The points and the model, on two axes"),
    "3d": ("3D", "A cube that turns: three features, a lifted term, or the score as height"),
    "score": ("Score", "Each point at its true score, whatever the number of features"),
    "fit": ("Fit", "Each point's predicted value against its true one"),
    "residuals": ("Residuals", "How far off each prediction is"),
    "images": ("Images", "Each class's weights as a picture, and a pad to draw on"),
}
_ROOMY = 720  # A narrower toolbar cuts the name of the data, and leaves the room to the classes.


class Toolbar(QWidget):
    def __init__(self, session: Session, tools: Tools, open_file: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.data = described(QPushButton(), "Data set", "Choose the points to train on", "menu")
        fill = partial(data_menus.fill_data, session=session, open_file=open_file)
        self.data.setMenu(refilled(QMenu(self), fill))
        self.chips = Chips(session, tools)
        self.tools = ToolMenu(session, tools)
        self.pictures = Segments(_PICTURES, lambda kind: session.look(picture=kind, enlarged=False))
        self.clear = Button(
            "Clear", f"Remove all the points ({key_name('Ctrl+Del')})", self._clear, "flat"
        )
        Lock(
            session,
            self.clear,
            lambda: session.locks.reason(Lockable.POINTS),
            lambda: len(session.experiment.dataset) > 0,
        )
        self._palette = holder(row(self.tools, self.clear, spacing=1))
        layout = row(self.data, self.chips, self._palette, self.pictures)
        layout.setStretchFactor(self.chips, 1)
        self.setLayout(layout)
        session.changed.connect(self._refresh)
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
            experiment.dataset.name, names, 150 if roomy else 72, theme.current().width
        )
        self.data.setText(literal(name))
        # The pad has its own Clear and Erase, and these would be taken for them.
        self._palette.setVisible(self._session.view.picture != "images")
        view = self._session.view
        shown = "" if view.enlarged and view.panel != "none" else view.picture
        self.pictures.show_value(shown, pictures_for(experiment))
