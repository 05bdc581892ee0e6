"""What the panels share: following the frames, the heading, enlarging and export."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.locks import Locks
from playground.core.models.model import Model
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import figures
from playground.ui.base import theme
from playground.ui.base.controls import Button, described
from playground.ui.base.keys import ENTER, Key
from playground.ui.base.shortcuts import key_name, modifiers_besides
from playground.ui.base.theme import BODY, Theme
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.renderer import Images, Renderer
from playground.ui.panels.content import PanelContent, draw_caption, draw_progress

if TYPE_CHECKING:
    from playground.ui.panels.curves import CurveView

ACCEPT = (*ENTER, Key.Key_Space)
_ENLARGED_SCALE = 1.2
_LEAST_WIDTH, _LEAST_HEIGHT = 480, 300  # For that scale.
_LINE = 18


class Panel(QWidget):
    title: ClassVar[str]
    tip: ClassVar[str]
    model_tip: ClassVar[str] = ""  # How it sets the model, which a page may lock.
    kinds: ClassVar[tuple[TargetKind, ...]] = tuple(TargetKind)  # The targets that it serves.
    caption_lines: ClassVar[int] = 1  # In the sidebar. Enlarged, a caption has one long line.
    keys: ClassVar[tuple[int, ...]] = ()  # With the focus, these go to `press`.

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        described(self, f"{self.title} chart", self.tip)
        # The tab has the tooltip. Here it would cover the chart.
        self.setToolTip("")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.session, self.tools = session, tools
        self.frame: Frame | None = None  # None while the panel is out of sight.
        self.content = PanelContent()
        self.enlarged = self._is_small = False
        self.resizer = Button("Enlarge", "", self._toggle_size, picture="enlarge")
        self.resizer.setParent(self)
        self.buttons = [self.resizer]  # From the right.
        self._curves: CurveView | None = None
        self._images_behind, self._images_over = Images(), Images()

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return problem.kind in cls.kinds

    @classmethod
    def tip_under(cls, locks: Locks) -> str:
        return cls.tip if locks.model else f"{cls.tip} {cls.model_tip}".strip()

    @classmethod
    def title_for(cls, model: Model) -> str:
        return cls.title

    @property
    def controls(self) -> list[QWidget]:
        """In the order of the Tab key."""
        return [*reversed(self.buttons)]

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        raise NotImplementedError

    def press(self, key: Qt.Key) -> None:
        """One of `keys` was pressed."""

    def follow(self, frame: Frame) -> None:
        self.frame = frame
        self.refresh()

    def rest(self) -> None:
        """The panel is out of sight: drop its slow work, and let go of the data."""
        self.frame, self.content = None, PanelContent()

    def set_enlarged(self, enlarged: bool) -> None:
        self.enlarged = enlarged
        name = "Shrink" if enlarged else "Enlarge"
        tip = "Bring the plot back" if enlarged else "Show this chart in the plot's place"
        described(self.resizer, f"{name} the panel", f"{tip} ({key_name('Ctrl+4')})")
        self.resizer.show_picture(name.lower())

    @property
    def colors(self) -> Theme:
        colors = theme.current()
        if self.enlarged and self._is_small:
            return colors
        if self.enlarged:
            return replace(colors, scale=max(colors.scale, _ENLARGED_SCALE))
        return replace(colors, paper=colors.panel)

    def refresh(self) -> None:
        if not self.frame:
            return
        self._is_small = self.width() < _LEAST_WIDTH or self.height() < _LEAST_HEIGHT
        self.content = self.content_in(QRectF(self.rect()))
        self.setAccessibleDescription(self.content.text)
        self.arrange_buttons()
        if self._curves:
            self._curves.show_charts(self.content.charts, self.rect())
        elif self.content.charts and "pyqtgraph" in sys.modules:
            self._add_curves()
        self.update()

    def arrange_buttons(self) -> None:
        right, height = self.width(), theme.current().px(26)
        for button in self.buttons:
            width = height + 6 if button is self.resizer else button.sizeHint().width()
            right -= width
            button.setGeometry(right, 1, width, height + 2)

    def heading_room(self) -> float:
        """The width that the buttons leave for the first line."""
        return min(button.x() for button in self.buttons if not button.isHidden()) - 4

    def paint_into(self, painter: QPainter, area: QRectF) -> None:
        """Draw the panel as vectors, without its buttons."""
        was_small, self._is_small = self._is_small, False
        try:
            content = self.content_in(area)
            painter.save()
            renderer = Renderer(painter, self.colors, vector=True)
            self._draw_behind(renderer, content, area, area.width())
        finally:
            self._is_small = was_small
        for chart in content.charts:
            chart.draw_curves(renderer)
            chart.draw_marks(renderer)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._curves and self.content.charts:
            return
        with QPainter(self) as painter:
            self._paint_behind(painter)
        if self.content.charts:
            # Importing pyqtgraph takes a moment, so the axes get to the screen first.
            QTimer.singleShot(0, self, self._add_curves)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.refresh()

    def event(self, event: QEvent) -> bool:
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and self._takes(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._takes(event):
            self.press(Key(event.key()))
        else:
            super().keyPressEvent(event)

    def _takes(self, event: QKeyEvent) -> bool:
        plain = not modifiers_besides(event, Qt.KeyboardModifier.KeypadModifier)
        return plain and self.hasFocus() and event.key() in self.keys

    def _toggle_size(self) -> None:
        self.session.look(enlarged=not self.enlarged)

    def _add_curves(self) -> None:
        from playground.ui.panels.curves import CurveView

        if not self._curves:
            self._curves = CurveView(self, self._paint_behind, self._paint_over)
            self._curves.show_charts(self.content.charts, self.rect())

    def _heading_height(self) -> int:
        lines = 2.3 if self.enlarged else self.caption_lines
        return self.colors.px(_LINE * lines + (7 if lines > 1 else 10))

    def body(self, area: QRectF) -> QRectF:
        return area.adjusted(2, self._heading_height(), -2, -2)

    def content_in(self, area: QRectF) -> PanelContent:
        body = self.body(area)
        if not self.frame or min(body.width(), body.height()) < self.colors.px(80):
            return PanelContent(
                sentence="There is too little room for this chart." * bool(self.frame)
            )
        return self.compose(self.frame, self.colors, body)

    def _paint_behind(self, painter: QPainter) -> None:
        colors, area = self.colors, QRectF(self.rect())
        renderer = Renderer(painter, colors, self._images_behind)
        self._draw_behind(renderer, self.content, area, self.heading_room())
        if self.hasFocus():
            renderer.box(area.adjusted(0.5, 0.5, -0.5, -0.5), QColor(0, 0, 0, 0), colors.accent, 4)

    def _paint_over(self, painter: QPainter) -> None:
        renderer = Renderer(painter, self.colors, self._images_over)
        for chart in self.content.charts:
            chart.draw_marks(renderer)

    def _draw_behind(
        self, renderer: Renderer, content: PanelContent, area: QRectF, room: float
    ) -> None:
        colors, px = renderer.theme, renderer.theme.px
        renderer.painter.fillRect(area, QColor(colors.paper))
        left, top, lines = area.left() + 2, area.top() + px(5), self.caption_lines
        if self.enlarged and self.frame:
            fit = self.frame.selected
            title = f"{self.title_for(fit.model)}: {figures.title(fit)}"
            if renderer.width(title, BODY, bold=True) > room and room < area.width() / 2:
                title = self.title_for(fit.model)  # A control has the model's place.
            shown = renderer.elided(title, room, BODY, bold=True)
            renderer.text(shown, left, top + px(7), color=colors.ink, size=BODY, bold=True)
            top, lines, room = top + px(20), 1, area.width() - 4
        if content.sentence:
            below = area.adjusted(2, self._heading_height(), -2, 0)
            renderer.paragraph(content.sentence, below, BODY)
        widths = (room, area.width() - 4)[:lines]
        draw_caption(renderer, content.caption, QRectF(left, top, room, px(_LINE) * lines), widths)
        if content.progress is not None:
            y = area.top() + self._heading_height() - 1 + (0 if content.charts else px(28))
            draw_progress(renderer, content.progress, QRectF(left, y, area.width() - 4, 3))
        for chart in content.charts:
            chart.draw_axes(renderer)
        if content.drawing:
            content.drawing.draw(renderer)
