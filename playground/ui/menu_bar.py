"""Turns the table of commands into menus."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from playground.ui.commands import MENUS, Command, Entry, Submenu
from playground.ui.menus import refilled

if TYPE_CHECKING:
    from playground.ui.window import Window


class MenuBar(QMenuBar):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.commands: dict[QAction, Command] = {}
        self.listing: list[tuple[str, QAction]] = []
        for title, entries in MENUS.items():
            self._fill(self.addMenu(title), entries, title.replace("&", ""))
        window.session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for action, command in self.commands.items():
            if command.enabled:
                action.setEnabled(command.enabled(self._window))
            if command.checked:
                action.setChecked(command.checked(self._window))

    def _run(self, command: Command, checked: bool = False) -> None:
        with self._window.session.reporting():
            command.run(self._window)

    def _fill(self, menu: QMenu, entries: Iterable[Entry], title: str) -> None:
        window = self._window
        menu.aboutToShow.connect(self.refresh)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif not isinstance(entry, Submenu):
                action = QAction(entry.text, window, checkable=entry.checked is not None)
                action.setShortcuts([QKeySequence(key) for key in entry.keys])
                action.triggered.connect(partial(self._run, entry))
                menu.addAction(action)
                # The window holds it too, so that its keys work while the menus are put away.
                window.addAction(action)
                self.commands[action] = entry
                self.listing.append((title, action))
            elif isinstance(entry.entries, tuple):
                self._fill(menu.addMenu(entry.text), entry.entries, title)
            else:
                refilled(menu.addMenu(entry.text), partial(entry.entries, window))
