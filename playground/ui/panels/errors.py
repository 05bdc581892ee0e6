"""The Errors tab for classes: errors at each step, and the confusion matrix of the present one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Points
from playground.core.data.target import PointClass, TargetKind
from playground.core.evaluation import confusion
from playground.core.matrix import stored
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import threshold
from playground.session.text.formatting import short
from playground.ui.base.keys import ARROWS
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.panels.chart import Chart
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.history import history_chart
from playground.ui.panels.matrix import Cell, Cells, Matrix, matrix_area
from playground.ui.panels.panel import ACCEPT, Panel
from playground.ui.panels.series import StepErrors

# Up to this many products of a value and a weight, a frame counts every point.
_MOST_PRODUCTS = 300_000


class ErrorsPanel(Panel):
    title = "Errors"
    tip = "Errors at each step, and which class is taken for which. Pick a cell to see its points."
    kinds = (TargetKind.CLASSES,)
    caption_lines = 2
    keys = (*ARROWS, *ACCEPT)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self.setMouseTracking(True)
        self._counts = StepErrors(lambda step: (step.errors, step.test_errors))
        self._pinned: Cell | None = None

    def follow(self, frame: Frame) -> None:
        old, self.frame = self.frame, frame
        if old and (old.problem.classes != frame.problem.classes or frame.selected.weights is None):
            self._pin(None)
        self.refresh()

    def rest(self) -> None:
        super().rest()
        self._counts.forget()
        self._pin(None)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        problem, fit = frame.problem, frame.selected
        weights, count = fit.weights, len(problem.classes)
        if weights is None or not problem.ready:
            return PanelContent(sentence=without_weights(frame))
        train, test = (counted_points(points, weights) for points in (problem.train, problem.test))
        place = matrix_area(area, colors, count, 0.46 * area.width())

        def counts(points: Points) -> Ints:
            return confusion(points.y, fit.decision.predict(weights, points.X), count)

        held, cell = counts(test) if len(test) else None, self.tools.highlights.cell
        matrix = Matrix(colors, place, problem.classes, cell, counts(train), held)
        beside = area.adjusted(0, 0, -place.width() - colors.px(6), 0)
        charts = [self.history(frame, colors, beside)]
        sampled = len(train) + len(test) < len(problem.train) + len(problem.test)
        wrong = int(matrix.train.sum() - matrix.train.trace())
        detail = f"{wrong:,} of these {len(train):,} training points are wrong."
        return PanelContent(_caption(matrix, sampled), charts, matrix, detail)

    def press(self, key: Qt.Key) -> None:
        if not isinstance(matrix := self.content.drawing, Cells):
            return
        if not matrix.picked:
            self._pin((0, 0))
        elif key in ACCEPT:
            self._pin(None)
        else:
            (true, predicted), (right, down) = matrix.picked, ARROWS[key]
            count = len(matrix.classes)
            self._pin(((true + down) % count, (predicted + right) % count))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_under(event)
        self._pin(None if cell == self._pinned else cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_out(self._cell_under(event) or self._pinned)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_out(self._pinned)

    def _cell_under(self, event: QMouseEvent) -> Cell | None:
        matrix = self.content.drawing
        return matrix.cell_at(event.position()) if isinstance(matrix, Cells) else None

    def _pin(self, cell: Cell | None) -> None:
        self._pinned = cell
        self._point_out(cell)

    def _point_out(self, cell: Cell | None) -> None:
        if cell != self.tools.highlights.cell:
            self.tools.highlight(cell=cell)
            self.refresh()

    def history(self, frame: Frame, colors: Theme, area: QRectF) -> Chart:
        problem, fit = frame.problem, frame.selected
        counts, held = self._counts.of(fit), len(problem.test)
        # The two sets differ in size, so only their shares can be compared.
        errors = 100 * counts / (len(problem.train), held) if held else counts[:, :1]
        title = "% wrong" if held else "wrong"
        chart = history_chart(errors, fit.at, title, colors, area, 3, 100 if held else np.inf)
        if threshold.is_moved(fit):
            chart.x = replace(chart.x, title=f"step, at threshold {threshold.usual(fit)}")
        return chart


def counted_points(points: Points, weights: Floats) -> Points:
    small = (stored(points.X) + len(points)) * len(weights) <= _MOST_PRODUCTS or len(
        points.sample
    ) == len(points)
    return points if small else points.sample


def cell_sentence(classes: Sequence[PointClass], cell: Cell, train: Ints, test: Ints | None) -> str:
    true, predicted = (short(classes[k].name, 16) for k in cell)
    held = "" if test is None else f" in training and {test[cell]:,} held out"
    return f"{true} predicted as {predicted}: {train[cell]:,}{held}."


def _caption(matrix: Matrix, sampled: bool) -> str:
    if cell := matrix.picked:
        text = cell_sentence(matrix.classes, cell, matrix.train, matrix.test)
        return f"{text[:-1]} in the sample." if sampled else text
    if sampled:
        which = "held-out" if matrix.held_out_only else "training"
        return f"The matrix counts a sample of {matrix.counts.sum():,} {which} points."
    if matrix.held_out_only:
        return "Cells count the held-out points. Pick one to see them in the plot."
    if matrix.test is not None:
        return "Cells count training (and held-out) points. Pick one to see them in the plot."
    return "Pick a cell of the matrix to see its points in the plot."
