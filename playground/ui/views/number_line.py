"""One feature: a number line with the threshold, and the score above it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.problem import Points
from playground.core.scene import FARTHEST, Box
from playground.core.scoring import scores
from playground.session.wording import feature_title, number, weight_digits
from playground.ui.theme import BODY, faded
from playground.ui.views.axes import Axes
from playground.ui.views.fields import draw_boundaries, draw_zones, field_over
from playground.ui.views.ink import Ink
from playground.ui.views.points import draw_highlights, draw_meeting, draw_points
from playground.ui.views.subject import Subject

_MAX_RESIDUALS = 200


class NumberLinePicture:
    shown = 1

    def __init__(self, subject: Subject, area: QRectF, headroom: float) -> None:
        self.subject = subject
        self._reach = subject.score_reach(
            subject.completed(np.linspace(*subject.view.box[0], 9)[:, None])
        )
        # The lowest part of the plot belongs to the number line.
        box = subject.view.box[0], (-2 * self._reach, self._reach)
        self.axes = Axes.fitting(area, box, subject.theme, headroom=headroom)
        self.plot = self.axes.plot
        self._level = -1.55 * self._reach
        self.titles = feature_title(subject.problem, 0), "score f(x)"
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        """Each class stands a little apart on the line, so that none hides another."""
        xy, count = self._at(points.X[:, 0], self._level), len(self.subject.problem.classes)
        xy[:, 1] += ((count - 1) / 2 - points.y) * self.subject.theme.px(48) / (count + 0.5)
        return xy

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        return self.axes.at(position)[:1]

    def dragged(self, by: QPointF) -> dict[str, Box]:
        (low, high), shift = self.subject.view.box[0], by.x() / self.axes.scale[0]
        return {"box": ((low - shift, high - shift),)}

    def line_ends(self) -> Floats:
        """Where a lone threshold meets the zero of the score, in pixels."""
        threshold = self._threshold
        return np.empty((0, 2)) if threshold is None else self._at(np.array([threshold]), 0)

    def paint(self, ink: Ink) -> None:
        subject, axes, plot, theme = self.subject, self.axes, self.plot, ink.theme
        if subject.weights is None:
            ink.painter.fillRect(plot, theme.panel)
        field = field_over(subject, axes, plot, 1)
        with ink.clipped(plot):
            draw_zones(ink, subject, field)
        axes.draw_grid(ink, y_within=(-self._reach, 2 * self._reach))
        ends = np.array(axes.visible[0])
        chart = QRectF(plot)
        chart.setBottom(float(self._at(ends, -1.1 * self._reach)[0, 1]))
        with ink.clipped(chart):
            ink.line(self._at(ends, 0), theme.muted, 1)
            self._draw_scores(ink, chart)
        with ink.clipped(plot):
            gap = QRectF(plot.left(), chart.bottom(), plot.width(), theme.px(6))
            ink.painter.fillRect(gap, theme.paper)
            ink.line(self._at(ends, self._level), theme.muted, 1.5)
            self._draw_proof(ink)
            self.boundary_in_sight = draw_boundaries(ink, subject, field)
            draw_points(ink, subject, self.place, plot, axes.key)
            draw_highlights(ink, subject, self.place, plot)
            if (threshold := self._threshold) is not None and ends[0] < threshold < ends[1]:
                digits = weight_digits(subject.problem, np.zeros((1, 2)))
                text = f"threshold {number(threshold, digits)}"
                x = float(self.line_ends()[0, 0])
                side = int(x - ink.width(text, BODY) - 20 > plot.left())
                y = float(self._at(ends, 0.9 * self._reach)[0, 1])
                ink.text(text, x + 10 - 20 * side, y, side, theme.ink, BODY, backed=True)

    @property
    def _threshold(self) -> float | None:
        weights = self.subject.weights
        if weights is None or weights.shape != (1, 2) or not weights[0, 0]:
            return None
        threshold = -float(weights[0, 1]) / float(weights[0, 0])
        return threshold if abs(threshold) <= FARTHEST else None

    def _at(self, x: Floats, y: Floats | float) -> Floats:
        return self.axes.place(np.column_stack(np.broadcast_arrays(x, y)))

    def _draw_scores(self, ink: Ink, chart: QRectF) -> None:
        subject, weights = self.subject, self.subject.weights
        if weights is None:
            return
        # Cut off far outside the chart, where it changes nothing that can be seen.
        x, far = np.linspace(*self.axes.visible[0], 200), 200 * self._reach
        curves = np.clip(scores(weights, subject.completed(x[:, None])), -far, far)
        colors = subject.zone_colors if len(weights) > 1 else [ink.theme.accent]
        for curve, color in zip(curves, colors, strict=True):
            ink.line(self._at(x, curve), color, 2.5)
        train, contender = subject.problem.train, subject.contender
        regression = contender.model.algorithm == "least-squares" and not contender.by_hand
        if regression and len(weights) == 1 and len(train) <= _MAX_RESIDUALS:
            targets = self._at(train.X[:, 0], 2.0 * subject.targets(train) - 1)
            fitted = self._at(train.X[:, 0], np.clip(scores(weights, train.X)[0], -far, far))
            residuals = np.stack([targets, fitted], axis=1)[np.abs(targets[:, 0]) < 1e5]
            ink.segments(residuals, faded(ink.theme.ink, 0.4))
            glyphs = tuple(ink.class_glyph(c.style, 4) for c in subject.problem.classes)
            ink.markers(lambda: targets, train.y, glyphs, chart)

    def _draw_proof(self, ink: Ink) -> None:
        subject, theme = self.subject, ink.theme
        if subject.problem.terms:
            return
        proof, train = subject.proof, subject.problem.train
        low, high = self.axes.visible[0]
        if proof and proof.verdict.separable:
            gap = np.clip(np.sort(proof.verdict.nearest[:, 0]), low, high)
            left, right = self._at(gap, 0)[:, 0].tolist()
            band = QRectF(left, self.plot.top(), right - left, self.plot.height())
            ink.painter.fillRect(band, faded(theme.muted, 0.25))
        for side in (proof.negative, (proof.positive,)) if proof else ():
            own = train.X[np.isin(train.y, side), 0]
            style = subject.problem.classes[side[0]].style
            color = theme.class_color(style) if len(side) == 1 else theme.muted
            hull = np.clip([own.min(), own.max()], low, high)
            ink.line(self._at(hull, self._level), faded(color, 0.25), 20)
        for ends in subject.meetings:
            draw_meeting(ink, self._at(ends[:, 0], self._level), self.plot)
