"""Two features side by side: the line, the curve or the regions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core import geometry
from playground.core.arrays import Floats
from playground.core.hulls import claimed, convex_hull
from playground.core.problem import Points
from playground.core.run import Gaussians
from playground.core.scene import Box
from playground.session.wording import feature_title
from playground.ui.theme import BODY, faded
from playground.ui.views.axes import Axes, share_a_scale
from playground.ui.views.fields import draw_boundaries, draw_zones, field_over
from playground.ui.views.ink import MAX_SPRITES, Ink
from playground.ui.views.points import draw_highlights, draw_means, draw_meeting, draw_points
from playground.ui.views.subject import Subject

_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 73)).view(float).reshape(-1, 2)


class FlatPicture:
    shown = 2  # How many features a click gives values for.

    def __init__(self, subject: Subject, area: QRectF, headroom: float) -> None:
        self.subject = subject
        box = subject.view.box[:2]
        equal = share_a_scale(subject.problem.names[:2], box)
        self.axes = Axes.fitting(area, box, subject.theme, equal, headroom)
        self.plot = self.axes.plot
        self.titles = feature_title(subject.problem, 0), feature_title(subject.problem, 1)
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        return self.axes.place(points.X[:, :2])

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        return self.axes.at(position)

    def dragged(self, by: QPointF) -> dict[str, Box]:
        """The change to the view that dragging the background makes."""
        shift = np.array([by.x(), by.y()]) / self.axes.scale
        box = self.subject.view.box
        moved = [(low - d, high - d) for (low, high), d in zip(box, shift.tolist(), strict=False)]
        return {"box": (*moved[: self.shown], *box[self.shown :])}

    def paint(self, ink: Ink) -> None:
        subject, axes, problem = self.subject, self.axes, self.subject.problem
        if subject.weights is None:
            ink.painter.fillRect(self.plot, ink.theme.panel)
        field = field_over(subject, axes, self.plot, 2)
        with ink.clipped(self.plot):
            if not self._shows_sweep:
                draw_zones(ink, subject, field)
        axes.draw_grid(ink)
        step = subject.contender.step
        with ink.clipped(self.plot):
            self._draw_hulls(ink)
            if step and step.gaussians:
                self._draw_ellipses(ink, step.gaussians)
            # A few points stand on the lines; a crowd would bury them.
            crowd = len(problem.train) > MAX_SPRITES
            if crowd:
                draw_points(ink, subject, self.place, self.plot, axes.key)
            self.boundary_in_sight = draw_boundaries(ink, subject, field)
            if subject.contender.by_hand or (step and step.gaussians):
                self._draw_normal(ink)
            if not crowd:
                draw_points(ink, subject, self.place, self.plot, axes.key)
            draw_highlights(ink, subject, self.place, self.plot)
            for ends in subject.meetings if problem.dimension == 2 else ():
                draw_meeting(ink, axes.place(ends), self.plot)
            if step and step.gaussians:
                draw_means(ink, subject, axes.place(step.gaussians.means[:, :2]), self.plot)

    def line_ends(self) -> Floats:
        """Where a straight two-class boundary enters and leaves the plot, in pixels."""
        weights, problem = self.subject.weights, self.subject.problem
        if weights is None or len(weights) > 1 or problem.dimension != 2:
            return np.empty((0, 2))
        inner = self.plot.adjusted(20, 20, -20, -20)
        lines = field_over(self.subject, self.axes, inner, 2).boundary(weights)
        return lines[0] if lines else np.empty((0, 2))

    @property
    def _shows_sweep(self) -> bool:
        proof = self.subject.proof
        return bool(proof and proof.verdict.separable and self.subject.frame.findings.hulls)

    def _draw_hulls(self, ink: Ink) -> None:
        subject, theme = self.subject, ink.theme
        hulls, proof, step = subject.frame.findings.hulls, subject.proof, subject.contender.step
        if not hulls or not (proof or (step and step.hull_points is not None)):
            return
        colors = [theme.class_color(c.style) for c in subject.problem.classes]
        drawn = list(zip(hulls, colors, strict=True))
        if proof:
            rest = convex_hull(np.vstack([hulls[k] for k in proof.negative]))
            rest_color = colors[proof.negative[0]] if len(proof.negative) == 1 else theme.muted
            drawn = [(rest, rest_color), drawn[proof.positive]]
        box = self.axes.visible
        if self._shows_sweep:
            sides = [claimed(drawn[k][0], drawn[1 - k][0], box) for k in (0, 1)]
            swept = [self.axes.place(loop) for loop in (geometry.box_polygon(box), *sides)]
            ink.fill(swept, faded(theme.muted, 0.2))
        # Far outside the plot, a hull's corners would overflow the rasterizer.
        reach = self.plot.adjusted(-10, -10, 10, 10)
        walls = np.array(
            [
                (1, 0, -reach.left()),
                (-1, 0, reach.right()),
                (0, 1, -reach.top()),
                (0, -1, reach.bottom()),
            ]
        )
        for hull, color in drawn:
            outline = geometry.clip_all(self.axes.place(hull), walls)
            ink.fill([outline], faded(color, 0.14))
            ink.loop(outline, color, 1.5)

    def _draw_ellipses(self, ink: Ink, gaussians: Gaussians) -> None:
        """One and two standard deviations around each mean."""
        if gaussians.covariance is None:
            return
        scale = np.array(self.axes.scale)
        variances, directions = np.linalg.eigh(
            gaussians.covariance[:2, :2] * np.outer(scale, scale)
        )
        ellipse = _CIRCLE * np.sqrt(np.maximum(variances, 0)) @ directions.T
        centers = self.axes.place(gaussians.means[:, :2])
        for center, point_class in zip(centers, self.subject.problem.classes, strict=True):
            color = ink.theme.class_color(point_class.style)
            for size, opacity in ((1, 0.9), (2, 0.45)):
                if np.abs(outline := center + size * ellipse).max() < 1e6:
                    ink.line(outline, faded(color, opacity), 1.8)

    def _draw_normal(self, ink: Ink) -> None:
        """An arrow along w, from the middle of the line."""
        ends, weights = self.line_ends(), self.subject.weights
        if len(ends) and weights is not None:
            start, along = ends.mean(axis=0), weights[0, :2] * self.axes.scale
            along *= ink.theme.px(52) / np.hypot(*along)
            ink.arrow(start, start + along, ink.theme.ink)
            # Beside the shaft, since the arrow's tip tends to point at a class.
            x, y = start + 0.55 * along + 0.3 * along[::-1] * (1, -1)
            ink.text("w", x, y, 0.5, ink.theme.ink, BODY, bold=True, backed=True)
