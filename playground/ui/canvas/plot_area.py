"""The main area: the canvas with what floats over it, or an enlarged panel in its place."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.verdicts import verdict
from playground.ui.base import theme
from playground.ui.base.controls import column
from playground.ui.base.notice import Notice
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.overlays import CubeButtons, VerdictPill
from playground.ui.canvas.pad import PadButtons
from playground.ui.canvas.sentence_field import SentenceField
from playground.ui.canvas.tools import Tools
from playground.ui.pictures.sentence import field_area

_PILL_ROOM = 40


class PlotArea(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self.canvas = Canvas(session, tools)
        self.sentence = SentenceField(session, self)
        self.pill = VerdictPill(session, self)
        self.cube_buttons = CubeButtons(session, self.canvas)
        self.pad_buttons = PadButtons(session, tools, self.canvas)
        self._layout = column(self.canvas)
        self.setLayout(self._layout)
        self.sentence.raise_()
        self.pill.raise_()
        self.notice = Notice(session, self)
        session.undo_offered.connect(self.notice.offer_undo)
        self.enlarged: QWidget | None = None
        session.framed.connect(self.arrange)
        session.moved.connect(self._follow_camera)

    def show_enlarged(self, panel: QWidget | None) -> None:
        """Put a panel in the canvas's place, or None to bring the canvas back.

        The panel stays its giver's, who must hide it or move it elsewhere afterward.
        """
        if self.enlarged:
            self._layout.removeWidget(self.enlarged)
        self.enlarged = panel
        self.canvas.setVisible(panel is None)
        if panel:
            self._layout.addWidget(panel)
            panel.show()
        self._layout.setContentsMargins(0, theme.current().px(_PILL_ROOM) if panel else 0, 0, 0)
        self.pill.raise_()
        self.notice.raise_()
        self._layout.activate()
        self.arrange()

    def arrange(self) -> None:
        plot_layout, px = self.canvas.plot_layout, theme.current().px
        has_room = plot_layout and (self.enlarged or plot_layout.main.has_marks)
        self.pill.setVisible(bool(plot_layout and has_room and verdict(plot_layout.frame)))
        if not plot_layout:
            return
        if self.notice.lift != plot_layout.left_out_height:
            self.notice.lift = plot_layout.left_out_height
            self.notice.place()
        strip = None if self.enlarged else plot_layout.sentence_strip
        self.sentence.place(field_area(strip, theme.current()) if strip else None)
        left = 0 if self.enlarged else round(plot_layout.pictures[0].plot.left()) + 10
        self.pill.show_frame(plot_layout.frame, self.width() - left - 10)
        self.pill.move(left, 0 if self.enlarged else round(plot_layout.top) + px(8))
        self.pad_buttons.show_for(plot_layout.main)
        buttons = self.cube_buttons
        buttons.show_for(plot_layout.main)
        if not buttons.isHidden():
            buttons.adjustSize()
            x, pill = self.width() - buttons.width(), self.pill.geometry()
            y = pill.top() if x > pill.right() + 8 or self.pill.isHidden() else pill.bottom() + 6
            below = not plot_layout.button_row.isEmpty()
            buttons.move(x, self.canvas.height() - buttons.height() if below else y)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        self.notice.place()

    def _follow_camera(self, frame: Frame) -> None:
        """Tick labels shift the edge of a flat plot, but a cube's stays."""
        if frame.view.picture != "3d":
            self.arrange()
