"""Menus that are filled each time they open."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from playground.core.locks import Lockable
from playground.session.session import Session
from playground.ui.base.controls import literal
from playground.ui.base.locking import lock_entry


def refilled(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    """Fill a menu each time it opens, so that it is never out of date."""

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            # PySide holds on to the wrappers of a submenu unless it is emptied and disowned.
            submenu.clear()
            submenu.setParent(None)
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def add_entry(
    menu: QMenu,
    session: Session,
    text: str,
    run: Callable[[], object],
    checked: bool | None = None,
    needs: tuple[Lockable, ...] = (),
) -> QAction:
    """`needs` are those that it changes, which a page may have locked."""
    action = menu.addAction(literal(text))
    action.setMenuRole(QAction.MenuRole.NoRole)  # Or a Mac takes a file named Setup for its own.
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: session.guarded(run)())
    if reason := session.locks.reason(*needs):
        lock_entry(action, reason)
        menu.setToolTipsVisible(True)
    return action
