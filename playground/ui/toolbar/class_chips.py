"""A chip for each class: its marker, name and count. They shrink, then fold into a menu."""

import html
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from playground.core.data.target import PointClass, TargetKind
from playground.core.limits import MAX_CLASSES
from playground.core.locks import Lockable
from playground.core.words import counted
from playground.session.session import Session
from playground.session.text.formatting import are_tags, short
from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import Button, literal, row
from playground.ui.base.locking import Lock
from playground.ui.base.menu_entries import add_entry, refilled
from playground.ui.canvas.tools import Tools
from playground.ui.menus.class_menu import fill_class
from playground.ui.menus.data_menus import menu_name

_GAP = 5
_BARE_WIDTH = 34
_TAG_GAP = 2
_NAME_WIDTHS = (120, 52)  # Where there is room, and where there is little.
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_LEAVING = (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.WindowDeactivate)


def _count_width(count: str) -> int:
    return round(theme.current().width(count)) + 14 if count else 0


class _Chip(Button):
    def __init__(self, session: Session, tools: Tools, label: int, parent: QWidget) -> None:
        super().__init__("", "", self._pressed)
        self._session, self._tools, self._label = session, tools, label
        self.count = self.tag = ""
        self.marker = QIcon()
        self.setParent(parent)
        self.setCheckable(True)
        self.setIconSize(QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        fill = partial(fill_class, session=session, label=label, parent=parent)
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

    def paintEvent(self, event: QPaintEvent) -> None:
        """The count stands behind a rule, so that it is not read as part of a name such as 0."""
        super().paintEvent(event)
        if self.tag:
            with QPainter(self) as painter:
                self.marker.paint(painter, 1, (self.height() - 18) // 2, 18, 18)
                painter.setFont(theme.current().font(theme.SMALL))
                painter.setPen(QColor(theme.current().ink))
                area = QRectF(self.rect()).adjusted(17, 0, -2, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.tag)
        if self.count:
            colors, width = theme.current(), _count_width(self.count)
            area = QRectF(self.width() - width - 1, 8, width, self.height() - 16)
            with QPainter(self) as painter:
                painter.fillRect(
                    QRectF(area.x(), area.y(), 1, area.height()), theme.faded(colors.muted, 0.45)
                )
                painter.setFont(colors.font(theme.SMALL))
                painter.setPen(QColor(colors.muted))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.count)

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
        Lock(
            session,
            self.add,
            lambda: session.locks.reason(Lockable.POINTS),
            lambda: len(session.experiment.dataset.target.classes) < MAX_CLASSES,
        )
        self._row = row(self._more, self.add, None, spacing=_GAP)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        session.changed.connect(self.refresh)
        session.framed.connect(self.refresh)
        tools.changed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        target, counts = self._session.experiment.dataset.target, self._trained()
        frame = self._session.frame  # An edit's counts come with its frame.
        in_table = frame and frame.experiment.dataset.target.counts
        state = target.classes, in_table, counts, target.kind, self.width(), theme.current()
        if state != self._shown:
            self._shown = state
            self._arrange(counts)
        for label, chip in enumerate(self.chips):
            chip.setChecked(label == self._tools.label)

    def _trained(self) -> tuple[int, ...]:
        """The points of each class that training uses."""
        classes, frame = self._session.experiment.dataset.target.classes, self._session.frame
        pairs = zip(frame.problem.classes, frame.problem.class_counts, strict=True) if frame else ()
        by_style = {own.style: count for own, count in pairs}
        return tuple(by_style.get(own.style, 0) for own in classes)

    def _width(self, name: str, count: str) -> int:
        text = self.fontMetrics().horizontalAdvance(name)
        # Without a count to lend it room, Qt would cut the middle out of a name.
        return text + 40 + max(_count_width(count), 12) if name else _BARE_WIDTH

    def _spelling(self, counts: tuple[int, ...], room: int) -> list[tuple[str, str]]:
        """The name and the count on each chip, as fully as there is room for."""
        target = self._session.experiment.dataset.target
        pairs = zip(target.classes, counts, strict=True)
        tallies = ["hidden" if own.hidden else f"{count:,}" for own, count in pairs]
        among, nothing = tuple(target.names), [""] * len(counts)
        long, brief = (
            [shortened(name, among, width, theme.current().width) for name in among]
            for width in _NAME_WIDTHS
        )
        for names, numbers in ((long, tallies), (long, nothing), (brief, nothing)):
            spelling = list(zip(names, numbers, strict=True))
            if sum(self._width(*texts) + _GAP for texts in spelling) <= room:
                return spelling
        return [("", "")] * len(counts)

    def _arrange(self, counts: tuple[int, ...]) -> None:
        target = self._session.experiment.dataset.target
        classes, room = target.classes, self.width() - _BARE_WIDTH
        spelling, gap, bare = self._spelling(counts, room), _GAP, _BARE_WIDTH
        tagged = not any(name for name, _ in spelling) and are_tags(target.names)
        if tagged:
            widest = max(map(theme.current().width, target.names))
            gap, bare = _TAG_GAP, max(bare, round(widest) + 24)
        places = max(2, room // (bare + gap))
        self._row.setSpacing(gap)
        shown = len(classes) if len(classes) <= places else places - 1
        while len(self.chips) < shown:
            chip = _Chip(self._session, self._tools, len(self.chips), self)
            self._row.insertWidget(len(self.chips), chip)
            self.setTabOrder(self._more.previousInFocusChain() or self, chip)
            self.chips.append(chip)
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < shown)
            if label < shown:
                own, (text, chip.count) = classes[label], spelling[label]
                chip.setText(text.replace("&", "&&"))
                chip.marker, chip.tag = marker_icon(own.style, own.hidden), own.name * tagged
                chip.setIcon(QIcon() if tagged else chip.marker)
                chip.setToolButtonStyle(Qt.ToolButtonStyle(2 if text else 0))
                chip.setFixedSize(self._width(text, chip.count) if text else bare, 34)
                chip.update()
                about = _about(own, counts[label], target.counts[label])
                chip.setAccessibleName(f"Class {about}")
                chip.setToolTip(
                    f"<p>{html.escape(about)}. Right-click to rename it, and for more.</p>"
                )
        self._more.setVisible(shown < len(classes))
        self.add.setVisible(target.kind is TargetKind.CLASSES)

    def _fill_more(self, menu: QMenu) -> None:
        first = sum(not chip.isHidden() for chip in self.chips)
        classes = self._session.experiment.dataset.target.classes
        for label, own in list(enumerate(classes))[first:]:
            name = literal(menu_name(own.name, tuple(each.name for each in classes)))
            submenu = menu.addMenu(marker_icon(own.style, own.hidden), name)
            choose = partial(self._tools.choose_class, label)
            add_entry(submenu, self._session, "Place", choose, label == self._tools.label)
            fill_class(submenu, self._session, label, self)


def _about(own: PointClass, trained: int, rows: int) -> str:
    name, points = short(own.name, 80), counted(rows, "point")
    if own.hidden or trained == rows:
        return f"{name}, {points}" + ", hidden" * own.hidden
    return f"{name}, {trained:,} of {points} in training"
