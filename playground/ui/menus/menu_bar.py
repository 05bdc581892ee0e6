"""Turns the table of commands into menus."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from playground.core.locks import Locked
from playground.ui.base.locking import lock_entry
from playground.ui.base.menu_entries import refilled
from playground.ui.base.shortcuts import sequences
from playground.ui.menus.commands import MENUS
from playground.ui.menus.entries import Command, MenuEntry, Submenu
from playground.ui.menus.parts import Parts


class MenuBar(QMenuBar):
    def __init__(self, window: QWidget, parts: Parts) -> None:
        super().__init__(window)
        self._window, self._parts = window, parts
        self.commands: dict[QAction, Command] = {}
        self._submenus: dict[QAction, Submenu] = {}
        self.listing: list[tuple[str, QAction]] = []
        self.in_strip: defaultdict[str, list[QAction]] = defaultdict(list)
        self.menus = {title.replace("&", ""): self.addMenu(title) for title in MENUS}
        for (title, menu), entries in zip(self.menus.items(), MENUS.values(), strict=True):
            self._fill(menu, entries, title)
        parts.session.changed.connect(self.refresh)
        parts.lessons.player.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        kind = self._parts.session.experiment.dataset.target.kind
        entries: dict[QAction, Command | Submenu] = {**self._submenus, **self.commands}
        for action, entry in entries.items():
            action.setVisible(kind in entry.kinds and (not entry.shown or entry.shown(self._parts)))
        for action, command in self.commands.items():
            if command.while_authoring:
                authoring = self._parts.lessons.authoring.is_under_way
                action.setText(command.while_authoring if authoring else command.text)
            if command.enabled or command.locked:
                reason = command.locked(self._parts) if command.locked else ""
                lock_entry(action, reason, not command.enabled or command.enabled(self._parts))
            if command.checked:
                action.setChecked(command.checked(self._parts))

    def trigger(self, key: QKeySequence) -> None:
        """Do what pressing it would."""
        for action in self.commands:
            if key in action.shortcuts() and action.isEnabled():
                action.trigger()
                return

    def explain_lock(self, keys: QKeySequence) -> None:
        """Qt ignores the keys of a gray command, so say why if a lock has grayed it."""
        for action, command in self.commands.items():
            meant = action.isVisible() and keys in action.shortcuts()
            if meant and command.locked and (reason := command.locked(self._parts)):
                self._parts.session.report(Locked(reason))

    def _run(self, command: Command, checked: bool = False) -> None:
        with self._parts.session.reporting():
            command.run(self._parts)

    def _fill(self, menu: QMenu, entries: Iterable[MenuEntry], title: str) -> None:
        window = self._window
        menu.aboutToShow.connect(self.refresh)
        menu.setToolTipsVisible(True)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif not isinstance(entry, Submenu):
                action = QAction(entry.text, window, checkable=entry.checked is not None)
                action.setShortcuts(sequences(entry.keys))
                action.setMenuRole(entry.role)
                action.triggered.connect(partial(self._run, entry))
                menu.addAction(action)
                # The window holds it too, so that its keys work while the menus are put away.
                window.addAction(action)
                self.commands[action] = entry
                self.listing.append((title, action))
            else:
                submenu = menu.addMenu(entry.text)
                submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
                self._submenus[submenu.menuAction()] = entry
                if isinstance(entry.entries, tuple):
                    self._fill(submenu, entry.entries, title)
                else:
                    refilled(submenu, partial(entry.entries, self._parts))
            if entry and entry.in_strip:
                self.in_strip[title].append(menu.actions()[-1])
