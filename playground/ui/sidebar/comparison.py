"""The table of compared models. A click on a row selects that model for editing."""

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from playground.core.data.target import TargetKind
from playground.core.limits import MAX_MODELS
from playground.core.locks import Lockable
from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.frame import Fit, Frame
from playground.session.session import Session
from playground.session.text import figures, headline
from playground.ui.base import theme
from playground.ui.base.controls import Button, Segments, column, described, row
from playground.ui.base.locking import Lock, lockable
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import model_stroke
from playground.ui.sidebar.margins import Margins

_LAYOUTS = {
    "overlay": ("Overlaid", "Draw all the boundaries in one plot"),
    "side-by-side": ("Side by side", "Give each model a plot of its own"),
}
_ROW_HEIGHT = 21
_HEADINGS = {TargetKind.CLASSES: ("wrong", "margin"), TargetKind.NUMBER: ("RMS error", "R²")}
_WIDTHS = {"wrong": 56, "RMS error": 74, "test": 56, "margin": 58, "R²": 48, "steps": 48}
_Cells = Mapping[str, str]  # By heading.


def _cells(frame: Frame, fit: Fit, margin: str) -> _Cells:
    error, beside = _HEADINGS[frame.problem.kind]
    cells = {error: headline.error(fit)}
    if len(frame.problem.test):
        cells["test"] = headline.error(fit, tested=True)
    cells[beside] = margin if beside == "margin" else cells[error] and headline.r2(fit)
    cells["steps"] = "" if fit.is_own_line else f"{fit.at:,}"
    return {heading: text or "–" for heading, text in cells.items()}


def _name(frame: Frame, fit: Fit) -> str:
    """Models of one algorithm go by their settings alone, provided that each has some."""
    prefix = f"{fit.model.algorithm} "
    titles = (figures.title(each, brief=True) for each in frame.fits if not each.is_own_line)
    alike = all(title.startswith(prefix) for title in titles)
    return figures.title(fit, brief=True).removeprefix(prefix * alike)


def _paint_cells(renderer: Renderer, width: int, cells: _Cells, color: str) -> float:
    """Gives the left edge of the first cell."""
    right = left = width - 4.0
    for heading, text in reversed(list(cells.items())):
        left = renderer.text(text, right, _ROW_HEIGHT / 2, 1, color).left()
        right = min(right - _WIDTHS[heading], left - 8)
    return left


class _Heading(QWidget):
    cells: _Cells = MappingProxyType({})

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colors = theme.current()
            _paint_cells(Renderer(painter, colors), self.width(), self.cells, colors.muted)


class _Row(QAbstractButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        tip = (
            "Select this model. The margin is the distance to the nearest point; below 0 if wrong."
        )
        described(self, "Model", tip)
        self.setFixedHeight(_ROW_HEIGHT)
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._index, self.name = 0, ""
        self._stroke: tuple[str, tuple[float, ...]] = ("", ())
        self.cells: _Cells = {}
        self.clicked.connect(lambda: session.look(selected=self._index))

    def nextCheckState(self) -> None:
        """The session decides which row is selected."""

    def show_fit(self, frame: Frame, fit: Fit, margin: str) -> None:
        self._index = fit.index
        self.name = _name(frame, fit)
        self._stroke = model_stroke(theme.current(), frame, fit)
        self.cells = _cells(frame, fit, margin)
        parts = (f"{heading} {cell}" for heading, cell in self.cells.items())
        self.setAccessibleName(", ".join([figures.title(fit), *parts]))
        self.setChecked(fit is frame.selected)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, y = theme.current(), _ROW_HEIGHT / 2
        with QPainter(self) as painter:
            renderer = Renderer(painter, colors)
            if self.isChecked() or self.hasFocus():
                border = colors.accent if self.hasFocus() else colors.ink
                renderer.box(
                    QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), colors.paper, border, 5
                )
            renderer.line([(6, y), (28, y)], self._stroke[0], 2.5, self._stroke[1])
            left = _paint_cells(renderer, self.width(), self.cells, colors.ink)
            renderer.text(renderer.elided(self.name, left - 42), 35, y, 0, colors.ink)


class Comparison(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.layouts = Segments(_LAYOUTS, lambda layout: session.look(layout=layout))
        add = session.guarded(partial(edits.add_model, session))
        self.add = Button("Add", "Add another model to the comparison", add, "link")
        self.remove = Button(
            "Remove",
            "Remove the selected model",
            lambda: edits.remove_fit(session, session.view.selected),
            "link",
        )
        lockable(session, self.add, Lockable.MODEL)
        Lock(
            session,
            self.remove,
            lambda: (
                "" if session.view.selected == OWN_LINE else session.locks.reason(Lockable.MODEL)
            ),
        )
        self._heading = heading = _Heading()
        heading.setFixedHeight(_ROW_HEIGHT)
        self.rows = [_Row(session) for _ in range(MAX_MODELS)]
        controls = row(self.layouts, None, self.add, self.remove)
        self.setLayout(column(controls, heading, *self.rows, spacing=0))
        self.hide()
        self._session, self._margins = session, Margins(session, self._show_again)
        self._was_playing = False
        session.framed.connect(self._show_frame)
        session.changed.connect(self._notice_pause)

    def _notice_pause(self) -> None:
        if self._was_playing and not self._session.playback.playing:
            self._show_again()

    def _show_again(self) -> None:
        if self._session.frame:
            self._show_frame(self._session.frame)

    def _show_frame(self, frame: Frame) -> None:
        margins, self._was_playing = self._margins.of(frame), self._session.playback.playing
        self.setVisible(frame.comparing)
        if frame.comparing:
            for k, table_row in enumerate(self.rows):
                table_row.setVisible(k < len(frame.fits))
                if k < len(frame.fits):
                    table_row.show_fit(frame, frame.fits[k], margins[k])
            self._heading.cells = {heading: heading for heading in self.rows[0].cells}
            self._heading.update()
            self.layouts.show_value(frame.view.layout)
            self.add.setVisible(len(frame.fits) < MAX_MODELS)
            self.remove.setVisible(len(frame.runs) > 1 or frame.selected.is_own_line)
