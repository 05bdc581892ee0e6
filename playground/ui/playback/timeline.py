"""The objective curve, which is also the slider of the playhead."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.core.arrays import Floats
from playground.core.run import Step
from playground.session import playback
from playground.session.frame import Fit, Frame
from playground.session.session import Session
from playground.session.text.progress import curve_name, progress
from playground.ui.base import theme
from playground.ui.base.controls import described
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.drawing.long_curves import MAX_EVEN_STEPS, decimated
from playground.ui.drawing.renderer import Images, Renderer
from playground.ui.pictures.picture_state import model_stroke

_INSET = 8


class Timeline(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        described(self, "Timeline", "Click or drag along the curve to go to a step")
        self._session = session
        self._images = Images()
        self._series: dict[Step, list[float]] = {}  # By the first step of the run.
        self._heights: dict[tuple[Step, int], tuple[Floats, bool]] = {}
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        session.framed.connect(self._follow)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if frame := self._session.frame_with_steps:
            share = min(max((event.position().x() - _INSET) / (self.width() - 2 * _INSET), 0), 1)
            even = frame.last <= MAX_EVEN_STEPS
            self._session.seek(
                round(share * frame.last if even else playback.step_at(share, frame.last))
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, session = Qt.Key(event.key()), self._session
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            session.step_by(1 if key == Qt.Key.Key_Right else -1)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            session.seek(0 if key == Qt.Key.Key_Home else None)
        elif key == Qt.Key.Key_Space:
            session.toggle_play()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, frame, area = theme.current(), self._session.frame_with_steps, QRectF(self.rect())
        with QPainter(self) as painter:
            renderer = Renderer(painter, colors, self._images)
            renderer.box(
                area.adjusted(0.5, 0.5, -0.5, -0.5),
                colors.panel,
                colors.accent if self.hasFocus() else None,
            )
            if not frame:
                return
            if frame.selected.is_own_line and not frame.comparing:
                text = renderer.elided(
                    "Your line has no steps. Space plays the model.", area.width() - 16
                )
                renderer.text(text, area.center().x(), area.center().y(), 0.5)
                return
            trained = [c for c in frame.fits if c.step and not c.is_own_line]
            self._measure(trained)
            if trained:
                self._paint_curves(renderer, frame, trained)

    def _follow(self, frame: Frame) -> None:
        if not frame.steps_to_come:
            self.update()

    def _measure(self, fits: list[Fit]) -> None:
        """Bring each run's heights (0 to 1) up to date, reading only the steps that are new."""
        series, heights = {}, {}
        for fit in fits:
            steps = fit.run.steps
            values = series[steps[0]] = self._series.get(steps[0], [])
            values += [progress(fit, step)[1] for step in steps[len(values) :]]
            if len(steps) > 1 and replace(fit, at=0).unbegun:
                # The steps before the first weights have nothing to measure yet.
                details = ((at, steps[at].detail) for at in range(1, len(steps)))
                first = next((at for at, shown in details if not shown or shown.has_weights), 1)
                values[:first] = [values[first]] * first
            key = steps[0], len(steps)
            heights[key] = self._heights.get(key) or _normalized(
                np.array(values[: len(steps)], float)
            )
        self._series, self._heights = series, heights

    def _paint_curves(self, renderer: Renderer, frame: Frame, trained: list[Fit]) -> None:
        colors, area = renderer.theme, QRectF(self.rect())
        main = frame.selected if frame.selected in trained else trained[0]
        strokes = [model_stroke(colors, frame, c)[0] for c in trained]

        def draw(pen: Renderer) -> None:
            for fit, color in zip(trained, strokes, strict=True):
                points = self._points(frame, fit)
                # Qt takes far longer over a wide line, once it has many corners.
                pen.line(points, color, 1 / colors.scale if len(points) > MAX_EVEN_STEPS else 2)

        renderer.still((*self._heights, *strokes, frame.last), area, draw)
        x = float(self._x(np.array([frame.playhead]), frame.last)[0])
        ahead = QRectF(x, 2, area.width() - x - 2, area.height() - 4)
        renderer.painter.fillRect(ahead, theme.faded(colors.panel, 0.7))
        steps = main.run.steps
        heights, logarithmic = self._heights[steps[0], len(steps)]
        name = ", ".join(dict.fromkeys(curve_name(c) for c in (main, *trained)))
        # The name goes above or below the curves' last stretch, whichever is free.
        tails = np.concatenate([h[len(h) * 2 // 3 :] for h, _ in self._heights.values()])
        y = area.height() - colors.px(9) if tails.mean() > 0.5 else colors.px(9)
        crowded = bool(tails.min() < 0.6 and tails.max() > 0.4)
        renderer.text(name + " (log)" * logarithmic, 0.95 * area.width(), y, 1, backed=crowded)
        renderer.line([(x, 1), (x, area.height() - 1)], colors.muted)
        dot = Glyph(CIRCLE, colors.ink, colors.px(4), 1, colors.ink)
        dot.draw(renderer.painter, x, float(self._y(heights[main.at : main.at + 1])[0]))

    def _points(self, frame: Frame, fit: Fit) -> Floats:
        """At most the lowest and the highest point of each column of pixels."""
        steps = fit.run.steps
        x = self._x(np.arange(len(steps), dtype=float), frame.last)
        edges = np.flatnonzero(np.diff(np.floor(x), prepend=-1))
        kept, heights = decimated(edges, self._heights[steps[0], len(steps)][0])
        return np.column_stack([x[kept], self._y(heights)])

    def _x(self, steps: Floats, last: int) -> Floats:
        even = last <= MAX_EVEN_STEPS
        shares = steps / max(last, 1) if even else playback.shares_at(steps, last)
        return _INSET + shares * (self.width() - 2 * _INSET)

    def _y(self, heights: Floats) -> Floats:
        return self.height() - _INSET - heights * (self.height() - 2 * _INSET)


def _normalized(values: Floats) -> tuple[Floats, bool]:
    logarithmic = bool(values.max() > 1e3 * values.min() > 0)
    values = np.log(values) if logarithmic else values
    # Rounding noise must not be stretched into a curve.
    span = max(np.ptp(values), 1e-6 * np.abs(values).max())
    return (values - values.min()) / (span or 1), logarithmic
