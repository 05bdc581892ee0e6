"""Two features side by side: the line, the curve or the regions."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry import polygons
from playground.core.geometry.hulls import claimed, convex_hull
from playground.core.scoring import scores
from playground.session.text.formatting import axis_title
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import Axes, share_a_scale
from playground.ui.drawing.renderer import MAX_SPRITES, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.geometry_marks import draw_normal, draw_projection, draw_slack
from playground.ui.pictures.picture import AxesPicture
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import draw_boundaries, draw_regions, score_map_over
from playground.ui.pictures.step_painters import Projection, draw_marks, painter_for
from playground.ui.pictures.unlabeled import draw_unlabeled

_MAX_PROJECTED = 200


class FlatPicture(AxesPicture):
    shown = ranges = 2
    draws_regions = True

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        box, (across, up) = state.view.box[:2], state.problem.features.encodings[:2]
        equal = state.view.shared_scale and share_a_scale((across.column, up.column), box)
        levels = across.levels, up.levels
        self.axes = Axes.fitting(area, box, state.theme, equal, headroom, levels)
        self.plot = self.axes.plot
        self.titles = axis_title(state.problem, 0), axis_title(state.problem, 1)

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        return len(state.problem.features.columns) >= 2 and len(state.view.box) >= 2

    def place(self, points: Points) -> Floats:
        return self.axes.place(self.state.positions(points, 2))

    def paint(self, renderer: Renderer) -> None:
        state, axes, problem = self.state, self.axes, self.state.problem
        if state.weights is None:
            renderer.painter.fillRect(self.plot, renderer.theme.panel)
        score_map = score_map_over(state, axes, self.plot, 2)
        with renderer.clipped(self.plot):
            if not self._shows_sweep:
                draw_regions(renderer, state, score_map)
        axes.draw_grid(renderer)
        projection = Projection(self.plot, self.place)
        if not any(state.strips):
            whole = self._is_the_plane
            projection = Projection(self.plot, self.place, self._place_features, whole, axes)
        step_painter = painter_for(state, projection)
        with renderer.clipped(self.plot):
            self._draw_hulls(renderer)
            step_painter.paint_behind(renderer)
            if self._is_the_plane and len(problem.train) <= _MAX_PROJECTED:
                if state.shows_margins:
                    draw_slack(renderer, state, axes)
                elif step_painter.draws_w and state.view.projection and self._has_one_line:
                    draw_projection(renderer, state, axes)
            # A few points stand on the lines; a crowd would bury them.
            crowd = len(problem.train) > MAX_SPRITES
            if crowd:
                draw_points(renderer, state, self.place, self.plot, self.key)
            self.boundary_in_sight = draw_boundaries(renderer, state, score_map)
            if state.fit.is_own_line or step_painter.draws_w or state.view.normal:
                self._draw_normals(renderer)
            if not crowd:
                draw_points(renderer, state, self.place, self.plot, self.key)
            draw_marks(renderer, state, projection)
            draw_unlabeled(renderer, state, self.place, self.plot)

    def line_ends(self) -> Floats:
        weights = self.state.weights
        if weights is None or len(weights) > 1:
            return np.empty((0, 2))
        return self._ends(weights[0], self.state.fit.decision.threshold)

    @property
    def _is_the_plane(self) -> bool:
        """Whether the two axes are the features, all of them and as they are."""
        problem = self.state.problem
        return problem.dimension == 2 == len(problem.features.columns) and not any(
            self.state.strips
        )

    @property
    def _has_one_line(self) -> bool:
        return self.state.weights is not None and len(self.state.weights) == 1

    def _place_features(self, X: Floats) -> Floats:
        return self.axes.place(X[:, :2])

    def _ends(self, row: Floats, level: float = 0.0) -> Floats:
        if not self._is_the_plane:
            return np.empty((0, 2))
        inner = self.plot.adjusted(20, 20, -20, -20)
        lines = score_map_over(self.state, self.axes, inner, 2).boundary(row[None], level)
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
            with renderer.meaning(meanings.SWEPT):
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
            with renderer.meaning(meanings.HULL):
                renderer.fill([outline], faded(color, 0.14))
                renderer.loop(outline, color, 1.5)

    def _draw_normals(self, renderer: Renderer) -> None:
        """On the selected boundary and, with the switch, on every other straight one."""
        state, weights = self.state, self.state.weights
        if weights is None:
            return
        arrows = []
        if len(weights) == 1:
            arrows.append((weights[0], state.fit.decision.threshold, state.stroke[0]))
        if state.view.normal:
            others = (other for other in state.other_boundaries if len(other.weights) == 1)
            arrows += [(o.weights[0], o.fit.decision.threshold, o.color) for o in others]
            if len(weights) > 1 and state.has_own_lines and not state.overlaid:
                arrows += zip(weights, [0.0] * len(weights), state.region_colors, strict=True)
            elif len(weights) > 1:
                self._draw_wall_normals(renderer, weights)
        for row, level, color in arrows:
            if len(ends := self._ends(row, level)):
                draw_normal(renderer, state, self.axes, ends, row[:2], color)

    def _draw_wall_normals(self, renderer: Renderer, weights: Floats) -> None:
        """The w of a wall between two classes is the difference of theirs."""
        inner = self.plot.adjusted(20, 20, -20, -20)
        if not self._is_the_plane:
            return
        for wall in score_map_over(self.state, self.axes, inner, 2).boundary(weights):
            for ends in np.stack([wall[:-1], wall[1:]], axis=1):
                score = scores(weights, self.axes.values(ends.mean(axis=0))[None])[:, 0]
                first, second, third = np.argsort(-score)[:3]
                tied = score[first] - score[second] <= 1e-6 * (score[first] - score[third])
                w = (weights[max(first, second)] - weights[min(first, second)])[:2]
                if tied and w.any():
                    draw_normal(renderer, self.state, self.axes, ends, w, renderer.theme.ink)
