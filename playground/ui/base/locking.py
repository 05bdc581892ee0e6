"""Controls that a lesson page can lock."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from playground.core.locks import Lockable, Locked
from playground.session.session import Session
from playground.ui.base.controls import tooltip

W = TypeVar("W", bound=QWidget)


class Lock(QObject):
    """Disables a control while there is a `reason`. Pointing at it or pressing it tells that."""

    def __init__(
        self,
        session: Session,
        control: QWidget,
        reason: Callable[[], str],
        enabled: Callable[[], bool] = lambda: True,
    ) -> None:
        """`enabled` says whether the control has anything to do, apart from the lock."""
        super().__init__(control)
        self._session, self._control = session, control
        self._ask, self._enabled, self._reason = reason, enabled, ""
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        control, was_locked = self._control, bool(self._reason)
        self._reason = self._ask()
        locked = bool(self._reason)
        if locked == was_locked:
            control.setEnabled(not locked and self._enabled())
            return
        focus = control.window().focusWidget()
        had_focus = focus is not None and control.isAncestorOf(focus)
        control.setEnabled(not locked and self._enabled())
        if locked and had_focus:  # Qt has passed it to the next control, which would keep the keys.
            control.window().setFocus()
        for each in (control, *control.findChildren(QWidget)):
            (each.installEventFilter if locked else each.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._reason), self._control)
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self._session.report(Locked(self._reason))
            return True
        return False


def lockable(session: Session, control: W, *needs: Lockable) -> W:
    """For a control that changes these."""
    Lock(session, control, lambda: session.locks.reason(*needs))
    return control


def lock_entry(entry: QAction, reason: str, enabled: bool = True) -> None:
    """The same for an entry of a menu that shows tooltips."""
    entry.setEnabled(enabled and not reason)
    entry.setToolTip(reason)
