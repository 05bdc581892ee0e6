"""A chip for each class: its marker, name and count. They shrink, then fold into a menu."""

import html
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from playground.core.limits import MAX_CLASSES
from playground.core.words import counted
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import Button, literal, row
from playground.ui.base.menu_entries import add_entry, refilled
from playground.ui.canvas.tools import Tools
from playground.ui.menus import data_menus

_GAP = 5
_BARE_WIDTH = 34
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_LEAVING = (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.WindowDeactivate)


class _Chip(Button):
    def __init__(self, session: Session, tools: Tools, label: int, parent: QWidget) -> None:
        super().__init__("", "", self._pressed)
        self._session, self._tools, self._label = session, tools, label
        self.setParent(parent)
        self.setCheckable(True)
        self.setIconSize(QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        fill = partial(data_menus.fill_class, session=session, label=label, parent=parent)
        self.actions_menu = refilled(QMenu(self), fill)

    def event(self, event: QEvent) -> bool:
        # Focus that only comes back from a menu or a dialog points at nothing.
        tabbed = isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _TABBING
        if tabbed or event.type() == QEvent.Type.Enter:
            classes = self._session.experiment.dataset.target.classes[self._label : self._label + 1]
            self._tools.highlight(solo=classes[0].style if classes else None)
        elif event.type() in _LEAVING:
            self._tools.highlight(solo=None)
        return super().event(event)

    def _pressed(self) -> None:
        hidden = self._session.experiment.dataset.target.classes[self._label].hidden
        if hidden or self._tools.label == self._label:
            self._open_menu()
        self._tools.choose_class(self._label)

    def _open_menu(self) -> None:
        self._tools.highlight(solo=None)  # The pointer may leave through the menu, unreported.
        self.actions_menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


class Chips(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.chips: list[_Chip] = []
        self._shown: object = None
        self._more = Button("…", "The other classes", lambda: None, "flat")
        self._more.setAccessibleName("More classes")
        self._more.setMenu(refilled(QMenu(self), self._fill_more))
        self._more.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        add = session.guarded(tools.add_class)
        self.add = Button("Add a class", "Add another class of points", add, picture="add")
        self._row = row(self._more, self.add, None, spacing=_GAP)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        session.changed.connect(self.refresh)
        tools.changed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        dataset = self._session.experiment.dataset
        state = dataset.target.classes, dataset.target.counts, self.width(), theme.current()
        if state != self._shown:
            self._shown = state
            self._arrange()
        for label, chip in enumerate(self.chips):
            chip.setChecked(label == self._tools.label)

    def _arrange(self) -> None:
        dataset = self._session.experiment.dataset
        classes, counts = dataset.target.classes, dataset.target.counts
        names = [short(c.name, 16) for c in classes]
        tallies = ["hidden" if c.hidden else f"{n:,}" for c, n in zip(classes, counts, strict=True)]
        room, metrics = self.width() - _BARE_WIDTH, self.fontMetrics()
        spellings = ([f"{name}  {n}" for name, n in zip(names, tallies, strict=True)], names)
        fitting = (
            texts
            for texts in (*spellings, [short(name, 7) for name in names])
            if sum(metrics.horizontalAdvance(text) + 40 + _GAP for text in texts) <= room
        )
        texts, places = next(fitting, [""] * len(names)), max(2, room // (_BARE_WIDTH + _GAP))
        shown = len(classes) if len(classes) <= places else places - 1
        while len(self.chips) < shown:
            chip = _Chip(self._session, self._tools, len(self.chips), self)
            self._row.insertWidget(len(self.chips), chip)
            self.setTabOrder(self._more.previousInFocusChain() or self, chip)
            self.chips.append(chip)
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < shown)
            if label < shown:
                own, text = classes[label], texts[label]
                chip.setText(text.replace("&", "&&"))
                chip.setIcon(marker_icon(own.style, own.hidden))
                chip.setToolButtonStyle(Qt.ToolButtonStyle(2 if text else 0))
                chip.setFixedSize(metrics.horizontalAdvance(text) + 40 if text else _BARE_WIDTH, 34)
                about = f"{short(own.name, 80)}, {counted(counts[label], 'point')}"
                about += ", hidden" * own.hidden
                chip.setAccessibleName(f"Class {about}")
                chip.setToolTip(
                    f"<p>{html.escape(about)}. Right-click to rename, hide or remove it.</p>"
                )
        self._more.setVisible(shown < len(classes))
        self.add.setEnabled(len(classes) < MAX_CLASSES)

    def _fill_more(self, menu: QMenu) -> None:
        first = sum(not chip.isHidden() for chip in self.chips)
        classes = self._session.experiment.dataset.target.classes
        for label, own in list(enumerate(classes))[first:]:
            submenu = menu.addMenu(marker_icon(own.style, own.hidden), literal(short(own.name)))
            choose = partial(self._tools.choose_class, label)
            add_entry(submenu, self._session, "Place", choose, label == self._tools.label)
            data_menus.fill_class(submenu, self._session, label, self)
