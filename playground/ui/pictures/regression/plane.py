"""Two features and the number in a cube: the plane or the surface, with its residuals."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry import polygons
from playground.core.scoring import scores
from playground.session.frame import Fit
from playground.session.text.formatting import axis_title, short
from playground.ui.base.theme import faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.cube_frame import FLOOR, LIDS, CubeFrame
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.regression.points import draw_dots, draw_residuals
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.unlabeled import draw_unlabeled


class PlanePicture(CubeFrame):
    shown, ranges = 2, 3

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        self._aim(state.view.box[:3], headroom, equal=0)

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        features = state.problem.features
        return len(features.columns) == 2 and features.is_direct and len(state.view.box) >= 3

    def paint(self, renderer: Renderer) -> None:
        state, problem, weights = self.state, self.state.problem, self.state.weights
        titles = [axis_title(problem, 0), axis_title(problem, 1), short(problem.label, 40)]
        with renderer.clipped(self.plot):
            self._draw_frame(renderer, titles)
            for other in state.other_boundaries:
                self._draw_surface(renderer, *other)
            if weights is not None:
                self.boundary_in_sight = self._draw_surface(
                    renderer, state.fit, weights, *state.stroke
                )
                draw_residuals(renderer, state, self.place, self._predicted)
            draw_dots(renderer, state, self.place, self.plot)
            draw_marks(renderer, state, Projection(self.plot, self.place))
            draw_unlabeled(renderer, state, self.place, self.plot)

    def _predicted(self, points: Points) -> Floats:
        assert self.state.weights is not None
        fitted = self._lifted_to(points, scores(self.state.weights, points.X)[0])
        fitted[:, 2] = fitted[:, 2].clip(-1, 1)
        return self.camera.project(fitted)

    def _cube_places(self, points: Points) -> Floats:
        return self._lifted_to(points, self.state.numbers(points))

    def _lifted_to(self, points: Points, heights: Floats) -> Floats:
        return self.camera.to_cube(np.column_stack([points.X[:, :2], heights]))

    def _planes(self, weights: Floats) -> Floats:
        """Over the cube: the prediction minus the height."""
        return self.camera.cube_weights(np.insert(weights[:, [0, 1, -1]], 2, -1, axis=1))

    def _draw_surface(
        self, renderer: Renderer, fit: Fit, weights: Floats, color: str, dashes: tuple[float, ...]
    ) -> bool:
        """Says whether any of it is in the cube."""
        camera, full = self.camera, fit is self.state.fit
        words = meanings.model(self.state, fit, "The prediction")
        if self.state.problem.features.terms:
            heights = scores(weights, self._features(self.mesh_nodes))[0]
            self._draw_mesh(renderer, heights, [color] * len(self.mesh_tiles), words, 0.08 * full)
            return bool((np.abs(heights - camera.center[2]) <= camera.half[2]).any())
        wx, wy, wz, b = self._planes(weights)[0]
        sheet = polygons.clip_all(np.column_stack([FLOOR, (FLOOR @ (wx, wy) + b) / -wz]), LIDS)
        with renderer.meaning(words):
            if full:
                renderer.fill([camera.project(sheet)], faded(color, 0.12))
            renderer.loop(camera.project(sheet), color, 2.2, dashes)
        return len(sheet) > 2
