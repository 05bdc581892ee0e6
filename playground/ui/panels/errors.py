"""The Errors tab: errors at each step, and the confusion matrix of the present one."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.keys import ARROWS
from playground.ui.base.theme import Theme, faded
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.long_curves import MAX_EVEN_STEPS, decimated
from playground.ui.panels.chart import Chart, Scale, inside
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.matrix import Cell, Matrix, confusion, matrix_area
from playground.ui.panels.panel import ACCEPT, Panel
from playground.ui.panels.series import ErrorCounts

# Up to this many products of a value and a weight, a frame counts every point.
_MOST_PRODUCTS = 300_000


class ErrorsPanel(Panel):
    title = "Errors"
    tip = "Errors at each step, and which class is taken for which. Pick a cell to see its points."
    caption_lines = 2
    keys = (*ARROWS, *ACCEPT)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self.setMouseTracking(True)
        self._counts = ErrorCounts()
        self._pinned: Cell | None = None

    def follow(self, frame: Frame) -> None:
        old, self.frame = self.frame, frame
        if old and (old.problem.classes != frame.problem.classes or frame.selected.weights is None):
            self._pin(None)
        self.refresh()

    def rest(self) -> None:
        super().rest()
        self._counts = ErrorCounts()
        self._pin(None)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        problem, fit = frame.problem, frame.selected
        weights, count = fit.weights, len(problem.classes)
        if weights is None or not problem.ready:
            return PanelContent(sentence=without_weights(frame))
        train, test = (_counted(points, weights) for points in (problem.train, problem.test))
        alone = fit.is_own_line
        place = matrix_area(area, colors, count, area.width() * (1 if alone else 0.46))
        if alone:
            place.moveLeft(area.center().x() - place.width() / 2)
        matrix = Matrix(
            colors,
            place,
            problem.classes,
            confusion(frame.selected.decision, weights, train, count),
            confusion(frame.selected.decision, weights, test, count) if len(test) else None,
            self.tools.highlights.cell,
        )
        beside = area.adjusted(0, 0, -place.width() - colors.px(6), 0)
        charts = [] if alone else [self._history(frame, colors, beside)]
        sampled = len(train) + len(test) < len(problem.train) + len(problem.test)
        wrong = int(matrix.train.sum() - matrix.train.trace())
        detail = f"{wrong:,} of these {len(train):,} training points are wrong."
        return PanelContent(_caption(matrix, sampled), charts, matrix, detail)

    def press(self, key: Qt.Key) -> None:
        if not isinstance(matrix := self.content.drawing, Matrix):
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
        return matrix.cell_at(event.position()) if isinstance(matrix, Matrix) else None

    def _pin(self, cell: Cell | None) -> None:
        self._pinned = cell
        self._point_out(cell)

    def _point_out(self, cell: Cell | None) -> None:
        if cell != self.tools.highlights.cell:
            self.tools.highlight(cell=cell)
            self.refresh()

    def _history(self, frame: Frame, colors: Theme, area: QRectF) -> Chart:
        problem, fit = frame.problem, frame.selected
        counts, held = self._counts.of(fit), len(problem.test)
        # The two sets differ in size, so only their shares can be compared.
        factors = [100 / len(problem.train), 100 / held] if held else [1.0]
        last = max(len(counts) - 1, 1)
        even = last <= MAX_EVEN_STEPS

        def across(steps: Floats | int) -> Floats:
            return np.asarray(steps if even else np.log10(1 + steps), dtype=float)

        edges = np.arange(len(counts))
        if not even:
            edges = np.unique(np.geomspace(1, last, int(area.width() / 2)).astype(np.intp) - 1)
        curves = [decimated(edges, counts[:, index]) for index in range(len(factors))]
        top = max(3.0, *(np.nanmax(v) * f for (_, v), f in zip(curves, factors, strict=True)))
        title = "% wrong" if held else "wrong"
        most = min(area.height() / colors.px(44), top)
        y = Scale.even(-0.03 * top, (1.3 if held else 1.08) * top, title, most)
        y = replace(y, ticks=[tick for tick in y.ticks if not held or tick[0] <= 100])
        x = Scale.even(0, last, "step", min(area.width() / colors.px(50), last))
        if even:
            x = Scale(0, last, "step", [tick for tick in x.ticks if tick[0] % 1 == 0])
        else:
            marked = [step for step in (0, 10, 100, 1_000, 10_000, 100_000) if step <= last]
            ticks = [(float(across(step)), f"{step:,}") for step in marked]
            x = Scale(0, float(across(last)), "step", ticks)

        chart = Chart(colors, inside(area, colors, y), x, y, area.left())
        here = float(across(fit.at))
        chart.upright(here, faded(colors.ink, 0.4))
        strokes = (("training", colors.ink), ("held out", colors.accent))
        for index, ((steps, values), factor) in enumerate(zip(curves, factors, strict=True)):
            name, color = strokes[index]
            points = np.column_stack([across(steps.astype(float)), values * factor])
            dashes = (2.5, 2.0) if index and len(steps) <= 60 else ()
            # A wide pen would turn a jittering curve into a blot.
            jitters = np.nansum(np.abs(np.diff(points[:, 1]))) > 8 * top
            chart.line(points, faded(color, 0.45 if jitters else 1), 1 if jitters else 2, dashes)
            chart.dot((here, counts[fit.at, index] * factor), color)
            if held:
                chart.label(name, (x.high, y.high), 1, (0.5 + 1.1 * index,), color, backed=True)
        return chart


def _counted(points: Points, weights: Floats) -> Points:
    return points if len(points) * weights.size <= _MOST_PRODUCTS else points.sample


def _caption(matrix: Matrix, sampled: bool) -> str:
    if cell := matrix.picked:
        true, predicted = (short(matrix.classes[k].name, 16) for k in cell)
        held = "" if matrix.test is None else f" and {matrix.test[cell]:,} held out"
        counts = f"{matrix.train[cell]:,}{' in training' * bool(held)}{held}"
        return f"{true} predicted as {predicted}: {counts}{' in the sample' * sampled}."
    if sampled:
        return f"The matrix counts a sample of {matrix.train.sum():,} training points."
    if matrix.test is not None:
        return "Cells count training (and held-out) points. Pick one to see them in the plot."
    return "Pick a cell of the matrix to see its points in the plot."
