"""The main area: the canvas with what floats over it, or an enlarged panel in its place."""

from PySide6.QtCore import QMargins, QSize, QSizeF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.verdicts import verdict
from playground.ui.base import theme
from playground.ui.base.controls import Button, column
from playground.ui.base.notice import Notice
from playground.ui.base.shortcuts import key_name
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.key_pane import KeyPane
from playground.ui.canvas.overlays import CubeButtons, VerdictPill
from playground.ui.canvas.pad import PadButtons
from playground.ui.canvas.sentence_field import SentenceField
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.key_column import KEY_WIDTH
from playground.ui.pictures.plot_layout import PlotLayout
from playground.ui.pictures.sentence import field_area
from playground.ui.pictures.verdict_room import row_height

_PILL_ROOM = 40
_LINK_WIDTH, _LINK_HEIGHT = 40, 24
_LEAST_BESIDE_KEY = 380  # A plot that would be narrower has the key below it.
_KEY_SHARE = 0.4  # Of the height, there.


class PlotArea(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self.canvas = Canvas(session, tools)
        self.sentence = SentenceField(session, self)
        self.pill = VerdictPill(session, self)
        self.cube_buttons = CubeButtons(session, self.canvas)
        self.pad_buttons = PadButtons(session, tools, self.canvas)
        self.key = KeyPane(self)
        self.canvas.keyed.connect(self.key.show_key)
        self.key_link = Button(
            "Key",
            f"Show or hide what the marks on the plot mean ({key_name('Ctrl+K')})",
            lambda: session.look(key=not session.view.key),
            "link",
        )
        self.key_link.setParent(self)
        self.key_link.hide()
        self._layout = column(self.canvas)
        self.setLayout(self._layout)
        self.setMinimumWidth(self.canvas.minimumWidth())
        self.sentence.raise_()
        self.pill.raise_()
        self.key_link.raise_()
        self.notice = Notice(session, self)
        session.undo_offered.connect(self.notice.offer_undo)
        self.enlarged: QWidget | None = None
        session.framed.connect(self.arrange)
        session.moved.connect(self._follow_camera)

    def show_enlarged(self, panel: QWidget | None, least_width: int = 0) -> None:
        """Put a panel in the canvas's place, or None to bring the canvas back.

        The panel stays its giver's, who must hide it or move it elsewhere afterward.
        """
        if self.enlarged:
            self._layout.removeWidget(self.enlarged)
        self.enlarged = panel
        self.setMinimumWidth(max(self.canvas.minimumWidth(), least_width))
        self.canvas.setVisible(panel is None)
        if panel:
            self._layout.addWidget(panel)
            panel.show()
        self.pill.raise_()
        self.notice.raise_()
        self._layout.activate()
        self.arrange()

    def arrange(self) -> None:
        self._place_key()
        plot_layout = self.canvas.plot_layout
        has_room = plot_layout and (self.enlarged or plot_layout.main.has_marks)
        self.pill.setVisible(bool(plot_layout and has_room and verdict(plot_layout.frame)))
        if not plot_layout:
            return
        if self.notice.lift != plot_layout.left_out_height:
            self.notice.lift = plot_layout.left_out_height
            self.notice.place()
        strip = None if self.enlarged else plot_layout.sentence_strip
        self.sentence.place(field_area(strip, theme.current()) if strip else None)
        width = self.width() if self.enlarged else self.canvas.width()
        self._place_pill(plot_layout, width)
        self.pad_buttons.show_for(plot_layout.main)
        buttons = self.cube_buttons
        buttons.show_for(plot_layout.main)
        if not buttons.isHidden():
            buttons.adjustSize()
            x, pill = width - buttons.width(), self.pill.geometry()
            y = pill.top() if x > pill.right() + 8 or self.pill.isHidden() else pill.bottom() + 6
            below = not plot_layout.button_row.isEmpty()
            x -= self.key_link.width() * (below and self.key.isHidden())
            buttons.move(x, self.canvas.height() - buttons.height() if below else y)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        self.notice.place()

    def _place_pill(self, plot_layout: PlotLayout, width: int) -> None:
        frame, colors, top = plot_layout.frame, theme.current(), round(plot_layout.top)
        if self.enlarged:
            row = row_height(frame, QSizeF(self.size()), colors)
            self.pill.show_frame(frame, width, in_row=bool(row))
            self.pill.move(0, 0)
            room = max(row or colors.px(_PILL_ROOM), self.pill.height())
            self._set_margins(QMargins(0, room, 0, 0))
        elif plot_layout.verdict_row:
            self.pill.show_frame(frame, width, in_row=True)
            left = round(plot_layout.pictures[0].plot.left())
            self.pill.move(min(left, width - self.pill.width()), top)
        else:
            left = round(plot_layout.pictures[0].plot.left()) + 10
            self.pill.show_frame(frame, width - left - 10)
            self.pill.move(left, top + colors.px(8))

    def _place_key(self) -> None:
        """Its room does not depend on its entries, so that the plot holds still in playback."""
        frame, px = self.canvas.frame, theme.current().px
        offered = bool(frame and not self.enlarged and any(map(len, frame.problem.parts)))
        is_open = bool(frame and not self.enlarged and frame.view.key)
        width, height, right, below = self.width(), self.height(), 0, 0
        if is_open and width - px(KEY_WIDTH) >= _LEAST_BESIDE_KEY:
            right = px(KEY_WIDTH)
            self.key.setGeometry(width - right, 0, right, height - px(_LINK_HEIGHT))
        elif is_open:
            below = max(0, min(round(_KEY_SHARE * height), height - self._useful_height()))
            self.key.setGeometry(0, height - below, width - px(_LINK_WIDTH), below)
        self.key.setVisible(is_open)
        self.key_link.setVisible(offered or is_open)
        self.key_link.show_text("Hide key" if right else "Hide" if is_open else "Key")
        link = QSize(px(_LINK_WIDTH) * (2 if right else 1), px(_LINK_HEIGHT))
        self.key_link.setGeometry(
            width - link.width(), height - link.height(), link.width(), link.height()
        )
        if not self.enlarged:
            self._set_margins(QMargins(0, 0, right, below))

    def _useful_height(self) -> int:
        plot_layout = self.canvas.plot_layout
        return max(self.canvas.minimumHeight(), plot_layout.useful_height if plot_layout else 0)

    def _set_margins(self, margins: QMargins) -> None:
        if margins != self._layout.contentsMargins():
            self._layout.setContentsMargins(margins)
            self._layout.activate()

    def _follow_camera(self, frame: Frame) -> None:
        """Tick labels shift the edge of a flat plot, but a cube's stays."""
        if frame.view.picture != "3d":
            self.arrange()
