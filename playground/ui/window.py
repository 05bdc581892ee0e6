"""The window only wires its parts together."""

import traceback
from functools import cached_property, partial

from PySide6.QtCore import QByteArray, QEvent, QMargins, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLineEdit, QMainWindow

from playground.core.limits import BadInput, CannotWrite
from playground.core.locks import Locked
from playground.core.scene import Scene
from playground.session.background.worker import workers_held
from playground.session.session import Session
from playground.ui.base import screen_fit
from playground.ui.base.appearance import Appearance
from playground.ui.base.controls import column, holder, row
from playground.ui.base.keys import belongs_to_text
from playground.ui.base.popover import open_popover
from playground.ui.base.recent_files import RecentFiles
from playground.ui.base.shortcuts import as_digit
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.plot_area import PlotArea
from playground.ui.canvas.tools import Tools
from playground.ui.dialogs import help as help_dialogs
from playground.ui.dialogs.code import CodeDialog
from playground.ui.dialogs.generator import GeneratorDialog
from playground.ui.dialogs.opening import Opening
from playground.ui.documents import Documents
from playground.ui.export import Exports
from playground.ui.grading import Grading
from playground.ui.lessons import Lessons
from playground.ui.menus.data_menus import pop_up_axis
from playground.ui.menus.menu_bar import MenuBar
from playground.ui.panels.dock import PanelDock
from playground.ui.playback.captions import Captions
from playground.ui.playback.playback_bar import PlaybackBar
from playground.ui.points import PointPanes
from playground.ui.presenting.blank import BlankScreen
from playground.ui.presenting.clicker import START_KEYS, page_turn
from playground.ui.presenting.full_screen import FullScreen
from playground.ui.presenting.strip import Strip
from playground.ui.sidebar.sidebar import Sidebar
from playground.ui.toolbar.toolbar import Toolbar

_MARGINS, _LOW_MARGINS = (14, 10, 16, 10), (14, 6, 16, 4)
_LEAST_WIDTH, _LEAST_HEIGHT = 960, 500
_LOW = 600
_PLAYBACK_KEYS = (
    Qt.Key.Key_Space,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, scene: Scene, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self._geometry_before_presenting = QByteArray()
        self.appearance: Appearance = Appearance(self, settings)
        session = Session(scene, parent=self)
        self.session: Session = session
        self.tools: Tools = Tools(session)
        self.toolbar = Toolbar(session, self.tools, lambda: self.documents.opener.choose())
        self.plot: PlotArea = PlotArea(session, self.tools)
        self.canvas: Canvas = self.plot.canvas
        self.captions = Captions(session, self.tools)
        self.playback_bar = PlaybackBar(session)
        self.panels: PanelDock = PanelDock(session, self.tools, self.plot)
        self.sidebar = Sidebar(session, self.panels, self.choose_test_file)
        self.opening = Opening(self, session.jobs)
        notice = self.plot.notice
        self.lessons: Lessons = Lessons(session, self.tools, self.opening, notice, settings)
        self.documents: Documents = Documents(self, session, self.opening, notice, settings)
        self.documents.opener.lesson_chosen.connect(self.lessons.open_file)
        recent = RecentFiles(settings)
        self.exports: Exports = Exports(self, session, self.plot, recent)
        self.points: PointPanes = PointPanes(session, self.plot, self.exports, self.opening, recent)
        self.grading: Grading = Grading(self, session, self.opening, notice, self.lessons, recent)
        self.documents.opener.hand_in_chosen.connect(self.grading.offer)
        self.appearance.changed.connect(self.grading.follow_theme)
        self.menu_bar = MenuBar(self, self)
        self.setMenuBar(self.menu_bar)
        leave = partial(self.present, False)
        self._full_screen = FullScreen(self, leave)
        self.strip = Strip(session, self.tools, self.canvas, self.menu_bar, leave)
        self.blank_screen = BlankScreen(session, self)
        start = QShortcut(self)
        start.setKeys([QKeySequence(key) for key in START_KEYS])
        start.activated.connect(partial(self.present, True))

        middle = row(self.lessons, self.points, spacing=12)
        middle.setStretchFactor(self.points, 1)
        left = column(self.toolbar, self.strip, middle, self.captions, self.playback_bar, spacing=6)
        left.setStretchFactor(middle, 1)
        left.setContentsMargins(*_MARGINS)
        self._left, self._middle = left, middle
        center = holder(row(left, self.sidebar, spacing=0))
        self.setCentralWidget(center)
        center.installEventFilter(self)
        # A click on any control gives the keys back to playback.
        center.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(center)
        self.setFocus()

        session.failed.connect(self.report)
        session.finishing.connect(self.finish_typing)
        session.finishing.connect(self.canvas.pointer.put_down)
        self.canvas.axis_clicked.connect(partial(pop_up_axis, self.canvas, session))
        self.sidebar.settings.optimizer.code_wanted.connect(self.show_code)
        self.tools.typed_point_wanted.connect(lambda: self.points.predict_point())
        self.appearance.changed.connect(session.redraw)
        self.setMinimumSize(_LEAST_WIDTH, _LEAST_HEIGHT)
        self.resize(screen_fit.USUAL_SIZE)

    def place_on_screen(self) -> None:
        """Where it was last closed, as far as today's screens allow."""
        geometry = self._settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            screen_fit.center_at_first_size(self)
        elif not self.isMaximized():
            screen_fit.bring_onto_screen(self)

    @cached_property
    def generator(self) -> GeneratorDialog:
        return GeneratorDialog(self.session, self.opening, self)

    @cached_property
    def code(self) -> CodeDialog:
        return CodeDialog(self.session, self)

    def report(self, error: BaseException) -> None:
        if isinstance(error, Locked):
            self.lessons.explain_lock(error)
        elif isinstance(error, BadInput):
            self.plot.notice.say(str(error), lasting=isinstance(error, CannotWrite))
        elif isinstance(error, OSError):
            self.plot.notice.say(f"{error.filename or 'The file'}: {error.strerror or error}")
        elif isinstance(error, MemoryError):
            self.plot.notice.say("There is not enough memory for that.")
        else:
            traceback.print_exception(error)
            self.plot.notice.say(f"Something went wrong ({error!r}). Your points are unchanged.")

    def present(self, on: bool) -> None:
        """Fill the screen with the picture, in large type."""
        if on == self.appearance.presenting:
            return
        self.finish_typing()
        if on:
            self._geometry_before_presenting = self.saveGeometry()
            self.plot.notice.hide()  # It is not for the class, and a clicker cannot close it.
        else:
            self.blank_screen.hide()
        for part in (self.menu_bar, self.toolbar):
            part.setVisible(not on)
        self.strip.setVisible(on)
        self.appearance.presenting = on
        self._share_room()
        self.appearance.apply()
        self._full_screen.set(on)
        self.setFocus()

    def blank(self) -> None:
        self.blank_screen.cover()

    def finish_typing(self) -> None:
        """Take up a value that was typed and not yet entered."""
        self.points.finish_typing()
        if isinstance(field := self.focusWidget(), QLineEdit):
            field.editingFinished.emit()

    def choose_test_file(self) -> None:
        self.documents.held_out_file.choose()

    def show_generator(self) -> None:
        self.generator.open()

    def show_code(self) -> None:
        self.code.present()

    def show_shortcuts(self) -> None:
        help_dialogs.show_shortcuts(self, self.menu_bar.listing)

    def show_about(self) -> None:
        help_dialogs.show_about(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            with workers_held():
                return super().event(event)
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            for_control = plain and event.key() in _PLAYBACK_KEYS and self._control_has_focus()
            if for_control or self._page_turn(event) or belongs_to_text(event, self.focusWidget()):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := self._page_turn(event):
            with self.session.reporting():
                (self.lessons.advance if turn > 0 else self.lessons.go_back)()
        elif digit := as_digit(event):
            self.menu_bar.trigger(digit)
        elif event.key() != Qt.Key.Key_Escape:
            self.menu_bar.explain_lock(QKeySequence(event.keyCombination()))
            super().keyPressEvent(event)
        elif self.canvas.let_go():
            return
        elif self.appearance.presenting:
            # Before all else, since a clicker's next press is F5 whatever this one did.
            self.present(False)
        elif popover := open_popover(self):
            popover.dismiss()
        elif self._control_has_focus():
            self.setFocus()
        elif not self.plot.notice.isHidden():
            self.plot.notice.hide()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:
            self._full_screen.notice_change(by_system=event.spontaneous())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank_screen.setGeometry(self.rect())
        self.appearance.follow_size()
        self._share_room()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._share_room()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        if popover := open_popover(self):
            popover.move_focus(forward)
            return True
        return super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        if not (self.lessons.may_close() and self.documents.may_close()):
            event.ignore()
            return
        presenting = self.appearance.presenting
        geometry = self._geometry_before_presenting if presenting else self.saveGeometry()
        self._settings.setValue("geometry", geometry)
        self.shut_down()
        self.closed.emit()

    def shut_down(self) -> None:
        """Put unsaved work away, and join the workers. Calling it twice does no harm."""
        try:
            self.documents.shut_down()
            self.lessons.shut_down()
        finally:
            self.grading.shut_down()
            self.session.close()

    def _share_room(self) -> None:
        """The sidebar gives way to a lesson, a plot and a table that have no room beside it."""
        presenting = self.appearance.presenting
        is_low = presenting or self.height() < _LOW
        margins = QMargins(*(_LOW_MARGINS if is_low else _MARGINS))
        if margins != self._left.contentsMargins():
            self._left.setContentsMargins(margins)
        needed = self._middle.minimumSize().grownBy(margins).width() + self.sidebar.width()
        gives_way = presenting or needed > self.width()
        if gives_way != self.sidebar.isHidden():
            self.sidebar.setHidden(gives_way)

    def _page_turn(self, event: QKeyEvent) -> int:
        in_lecture = self.appearance.presenting and self.lessons.is_open
        return page_turn(event) if in_lecture and not self._control_has_focus() else 0

    def _control_has_focus(self) -> bool:
        return self.focusWidget() not in (None, self.canvas, self.centralWidget())
