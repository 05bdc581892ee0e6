"""Two features side by side: the line, the curve or the regions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry import polygons
from playground.core.geometry.hulls import claimed, convex_hull
from playground.core.geometry.polygons import Box
from playground.session.text.formatting import feature_title
from playground.ui.base.theme import BODY, faded
from playground.ui.drawing.axes import Axes, share_a_scale
from playground.ui.drawing.renderer import MAX_SPRITES, Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import draw_boundaries, draw_regions, score_map_over
from playground.ui.pictures.step_painters import Projection, draw_marks, painter_for


class FlatPicture:
    shown = 2  # How many features a click gives values for.

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        self.state = state
        box = state.view.box[:2]
        equal = share_a_scale(state.problem.features.names[:2], box)
        self.axes = Axes.fitting(area, box, state.theme, equal, headroom)
        self.plot = self.axes.plot
        self.titles = feature_title(state.problem, 0), feature_title(state.problem, 1)
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        return self.axes.place(points.X[:, :2])

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        return self.axes.at(position)

    def dragged(self, by: QPointF) -> dict[str, Box]:
        """The change to the view that dragging the background makes."""
        shift = np.array([by.x(), by.y()]) / self.axes.scale
        box = self.state.view.box
        moved = [(low - d, high - d) for (low, high), d in zip(box, shift.tolist(), strict=False)]
        return {"box": (*moved[: self.shown], *box[self.shown :])}

    def paint(self, renderer: Renderer) -> None:
        state, axes, problem = self.state, self.axes, self.state.problem
        if state.weights is None:
            renderer.painter.fillRect(self.plot, renderer.theme.panel)
        score_map = score_map_over(state, axes, self.plot, 2)
        with renderer.clipped(self.plot):
            if not self._shows_sweep:
                draw_regions(renderer, state, score_map)
        axes.draw_grid(renderer)
        projection = Projection(
            self.plot, self.place, lambda X: axes.place(X[:, :2]), problem.dimension == 2, axes
        )
        step_painter = painter_for(state, projection)
        with renderer.clipped(self.plot):
            self._draw_hulls(renderer)
            step_painter.paint_behind(renderer)
            # A few points stand on the lines; a crowd would bury them.
            crowd = len(problem.train) > MAX_SPRITES
            if crowd:
                draw_points(renderer, state, self.place, self.plot, axes.key)
            self.boundary_in_sight = draw_boundaries(renderer, state, score_map)
            if state.fit.is_own_line or step_painter.draws_w:
                self._draw_normal(renderer)
            if not crowd:
                draw_points(renderer, state, self.place, self.plot, axes.key)
            draw_marks(renderer, state, projection)

    def line_ends(self) -> Floats:
        """Where a straight two-class boundary enters and leaves the plot, in pixels."""
        weights, problem = self.state.weights, self.state.problem
        if weights is None or len(weights) > 1 or problem.dimension != 2:
            return np.empty((0, 2))
        inner = self.plot.adjusted(20, 20, -20, -20)
        lines = score_map_over(self.state, self.axes, inner, 2).boundary(weights)
        return lines[0] if lines else np.empty((0, 2))

    @property
    def _shows_sweep(self) -> bool:
        proof = self.state.proof
        return bool(proof and proof.verdict.separable and self.state.frame.analyses.hulls)

    def _draw_hulls(self, renderer: Renderer) -> None:
        state, theme = self.state, renderer.theme
        hulls, proof, detail = state.frame.analyses.hulls, state.proof, state.fit.detail
        if not hulls or not (proof or (detail and detail.needs_hulls)):
            return
        colors = [theme.class_color(c.style) for c in state.problem.classes]
        drawn = list(zip(hulls, colors, strict=True))
        if proof:
            rest = convex_hull(np.vstack([hulls[k] for k in proof.negative]))
            rest_color = colors[proof.negative[0]] if len(proof.negative) == 1 else theme.muted
            drawn = [(rest, rest_color), drawn[proof.positive]]
        box = self.axes.visible
        if self._shows_sweep:
            sides = [claimed(drawn[k][0], drawn[1 - k][0], box) for k in (0, 1)]
            swept = [self.axes.place(loop) for loop in (polygons.box_polygon(box), *sides)]
            renderer.fill(swept, faded(theme.muted, 0.2))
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
            outline = polygons.clip_all(self.axes.place(hull), walls)
            renderer.fill([outline], faded(color, 0.14))
            renderer.loop(outline, color, 1.5)

    def _draw_normal(self, renderer: Renderer) -> None:
        """An arrow along w, from the middle of the line."""
        ends, weights = self.line_ends(), self.state.weights
        if len(ends) and weights is not None:
            start, along = ends.mean(axis=0), weights[0, :2] * self.axes.scale
            along *= renderer.theme.px(52) / np.hypot(*along)
            renderer.arrow(start, start + along, renderer.theme.ink)
            # Beside the shaft, since the arrow's tip tends to point at a class.
            x, y = start + 0.55 * along + 0.3 * along[::-1] * (1, -1)
            renderer.text("w", x, y, 0.5, renderer.theme.ink, BODY, bold=True, backed=True)
