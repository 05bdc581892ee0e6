"""The Errors tab for a number: the RMS error and R² now, and the RMS error at each step."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.data.target import TargetKind
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import headline
from playground.ui.base.theme import BODY, Theme
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.history import history_chart
from playground.ui.panels.panel import Panel
from playground.ui.panels.series import StepErrors

_HEADINGS = ("", "RMS error", "R²", "points")
_COLUMN_ENDS = (0, 0.52, 0.76, 1)
_ROW, _WIDEST, _LEAST_CHART = 20, 380, 90


@dataclass(frozen=True)
class ErrorTable:
    area: QRectF
    rows: tuple[tuple[str, str, str, str], ...]  # Under _HEADINGS: training, and then held out.

    def draw(self, renderer: Renderer) -> None:
        theme, area = renderer.theme, self.area
        colors = (theme.muted, theme.ink, theme.accent)
        for line, (cells, color) in enumerate(zip((_HEADINGS, *self.rows), colors, strict=False)):
            y = area.top() + (line + 0.5) * theme.px(_ROW)
            for text, end in zip(cells, _COLUMN_ENDS, strict=True):
                x = area.left() + end * area.width()
                if line and end == _COLUMN_ENDS[1]:
                    renderer.text(text, x, y, 1, color, BODY, bold=True)
                else:
                    renderer.text(text, x, y, bool(end), color)


class NumberErrorsPanel(Panel):
    title = "Errors"
    tip = "How far the predictions miss, on the training points and on held-out ones"
    kinds = (TargetKind.NUMBER,)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self._errors = StepErrors(lambda step: (step.mse, step.test_mse))

    def rest(self) -> None:
        super().rest()
        self._errors.forget()

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        if reason := without_weights(frame):
            return PanelContent(sentence=reason)
        problem, fit = frame.problem, frame.selected
        parts = (("training", False, problem.train), ("held out", True, problem.test))
        rows = tuple(
            (name, headline.error(fit, tested), headline.r2(fit, tested) or "–", f"{len(points):,}")
            for name, tested, points in parts
            if len(points)
        )
        height = colors.px(_ROW) * (len(rows) + 1)
        width = min(area.width() - 4, colors.px(_WIDEST))
        table = ErrorTable(QRectF(area.left(), area.top(), width, height), rows)
        below, charts = area.adjusted(0, height + colors.px(6), 0, 0), []
        if not fit.is_own_line and below.height() >= colors.px(_LEAST_CHART):
            errors = np.sqrt(self._errors.of(fit)[:, : len(rows)])
            charts.append(history_chart(errors, fit.at, "RMS error", colors, below))
        spoken = (f"{name.capitalize()}: RMS error {rms}, R² {r2}." for name, rms, r2, _ in rows)
        caption = "How far the predictions miss."
        return PanelContent(caption, charts, table, " ".join(spoken))
