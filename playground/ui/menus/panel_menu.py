"""The panels as a menu, for when the sidebar and its tabs are put away."""

from functools import partial

from PySide6.QtWidgets import QMenu

from playground.session.session import Session
from playground.ui.base.menu_entries import add_entry
from playground.ui.panels.dock import PanelDock


def fill_panels(menu: QMenu, session: Session, dock: PanelDock) -> None:
    shown = session.view.panel if dock.shown and session.view.enlarged else None
    add_entry(menu, session, "The Plot", partial(session.look, enlarged=False), shown is None)
    menu.addSeparator()
    for name, tab in dock.tabs.items():
        if not tab.isHidden():
            enlarge = partial(session.look, panel=name, enlarged=True)
            add_entry(menu, session, tab.text(), enlarge, name == shown)
