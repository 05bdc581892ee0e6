"""Words that open something, and the card of controls that they open over the window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QMainWindow, QMenu, QSizePolicy, QWidget

from playground.ui.base import theme
from playground.ui.base.controls import column, described

_PADDING, _ARROW = 4, 13
_LEAST_WIDTH = 96  # To which long words give way.
_CARD_WIDTH, _EDGE = 352, 6


class DropButton(QAbstractButton):
    """Words and a small arrow, such as "Test on ▾". They open a menu or a popover."""

    def __init__(self, name: str, tip: str, look: str = "muted") -> None:
        super().__init__()
        described(self, name, tip, look)
        self._name, self.words = name, name
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_words(self, words: str, spoken: str = "") -> None:
        self.setAccessibleName(f"{self._name} {spoken}".strip())
        if words != self.words:
            self.words = words
            self.updateGeometry()
            self.update()

    def opens(self, menu: QMenu) -> QMenu:
        def pop_up() -> None:
            menu.popup(self.mapToGlobal(QPoint(0, self.height())))
            # It has its entries, and so its width, only once it is open.
            right = self.mapToGlobal(QPoint(self.width(), 0)).x()
            menu.move(min(menu.x(), right - menu.width()), menu.y())

        menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.clicked.connect(pop_up)
        return menu

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.words) + 2 * _PADDING + _ARROW + 1
        return QSize(width, metrics.height() + 6)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(_LEAST_WIDTH, self.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.current(), QRectF(self.rect())
        quiet = self.property("look") == "muted" or not self.isEnabled()
        ink = QColor(colors.muted if quiet else colors.ink)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lit = self.isEnabled() and (self.underMouse() or self.isChecked())
            painter.setPen(QColor(colors.accent) if self.hasFocus() else QColor(0, 0, 0, 0))
            painter.setBrush(QColor(colors.track) if lit else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            room = area.adjusted(_PADDING, 0, -_PADDING - _ARROW, 0)
            words = self.fontMetrics().elidedText(
                self.words, Qt.TextElideMode.ElideMiddle, int(room.width()) + 1
            )
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, words)
            x, y = area.right() - _PADDING - 4, area.center().y()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.muted if self.isEnabled() else colors.border))
            painter.drawPolygon([QPointF(x - 4, y - 2), QPointF(x + 4, y - 2), QPointF(x, y + 3)])


class Popover(QWidget):
    """It covers the window unseen, so that a click beside the card closes it and does no more.

    Unlike a menu it leaves the window its keys, and the plot follows each change at once.
    """

    def __init__(
        self, button: DropButton, content: QWidget, opened: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(button)
        self._button, self._opened = button, opened
        self._by_keyboard = False
        self.card = QFrame(self)
        self.card.setObjectName("popover")
        self.card.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.card.setLayout(layout := column(content))
        layout.setContentsMargins(10, 10, 10, 10)
        self.hide()
        button.setCheckable(True)
        button.clicked.connect(lambda: self.dismiss() if self.isVisible() else self.open())

    def open(self) -> None:
        window = self._button.window()
        assert isinstance(window, QMainWindow)
        if other := open_popover(window):
            other.dismiss()
        host = window.centralWidget() or window
        self.setParent(host)
        for watched in (host, self._button):
            watched.installEventFilter(self)
        self._by_keyboard = self._button.hasFocus()
        self._button.setChecked(True)
        self.show()
        self._opened()
        self._place()
        self.raise_()
        if self._button.hasFocus():
            self.move_focus(forward=True)

    def dismiss(self) -> None:
        """Whoever came by Tab goes on from the button. Otherwise the keys go back to playback."""
        (self._button if self._by_keyboard else self.window()).setFocus()
        self.hide()

    def move_focus(self, forward: bool) -> None:
        """Tab goes round the card's controls."""
        controls = [each for each in self.card.findChildren(QWidget) if _takes_tab(each)]
        controls = controls if forward else controls[::-1]
        here = next((k for k, each in enumerate(controls) if each.hasFocus()), -1)
        controls[(here + 1) % len(controls)].setFocus(Qt.FocusReason.TabFocusReason)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        self.dismiss()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._button.setChecked(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.hide()
        elif event.type() == QEvent.Type.EnabledChange and self.isVisible():
            self._by_keyboard = False
            self.dismiss()
        return False

    def _place(self) -> None:
        if self.isVisible() and (host := self.parentWidget()):
            self.setGeometry(host.rect())
            height = min(self.card.sizeHint().height(), host.height() - 2 * _EDGE)
            below = self._button.mapTo(host, self._button.rect().bottomLeft()).y() + 4
            top = min(below, host.height() - height - _EDGE)
            self.card.setGeometry(host.width() - _CARD_WIDTH - _EDGE, top, _CARD_WIDTH, height)


def open_popover(window: QMainWindow) -> Popover | None:
    children = (window.centralWidget() or window).children()
    return next((each for each in children if isinstance(each, Popover) and each.isVisible()), None)


def _takes_tab(widget: QWidget) -> bool:
    named = bool(widget.accessibleName())  # The inner parts of a control have no name.
    return named and widget.isVisible() and widget.isEnabled()
