"""Three axes: the plane among three features, the lifted points, or a surface over two features."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.decision import AT_ZERO, Decision
from playground.core.geometry import polygons
from playground.core.prediction import probabilities
from playground.core.scoring import scores
from playground.session.text.formatting import axis_title, chance_of, feature_title
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import share_a_scale
from playground.ui.drawing.key import NO_ENTRY
from playground.ui.drawing.renderer import DASHED, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.cube_frame import FLOOR, LIDS, CubeFrame
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import CurvedScoreMap, FlatScoreMap, ScoreMap
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.unlabeled import draw_unlabeled

_MAX_STEMS = 200


class CubePicture(CubeFrame):
    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        problem, fit = state.problem, state.fit
        self.shown = self.ranges = min(len(problem.features.columns), 3)
        self._lifted = self.shown == 2 and len(problem.features.terms) == 1
        self._scored = self.shown == 2 and not self._lifted  # The height is what the model says.
        self.offers_probability = (
            self._scored and fit.model.spec.has_probability and not fit.is_own_line
        )
        self._probable = self.offers_probability and state.view.probability
        box = state.view.box[:3]
        if self._scored:
            box = (*box[:2], (0.0, 1.0) if self._probable else self._score_range())
        names = problem.features.names[: self.shown]
        shares = state.view.shared_scale and share_a_scale(names, box[: self.shown])
        right_angles = fit.model.spec.has_margins and not self._scored
        self._aim(box, headroom, self.shown * (shares and right_angles))
        if self._scored and not self._probable and self._two_sided:
            self.floor = self._in_height(fit.decision.threshold)

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        features = state.problem.features
        count = min(len(features.columns), 3)
        direct = all(encoding.is_direct for encoding in features.encodings[:3])
        needed = 3 if len(features.terms) == 1 else count
        return count >= 2 and direct and len(state.view.box) >= needed

    @classmethod
    def shows_probability(cls, state: PictureState) -> bool:
        features = state.problem.features
        return state.view.probability and len(features.columns) == 2 and len(features.terms) != 1

    def paint(self, renderer: Renderer) -> None:
        state, problem = self.state, self.state.problem
        with renderer.clipped(self.plot):
            titles = [axis_title(problem, axis) for axis in range(self.shown)]
            self._draw_frame(renderer, [*titles, self._height_title][:3])
            if self._scored:
                self._draw_surface(renderer)
            if self.shown == 2:
                self._draw_floor(renderer)
            if not self._scored and state.highlights.rise == 1:
                self._draw_walls(renderer)
            self._draw_stems(renderer)
            draw_points(renderer, state, self.place, self.plot)
            whole = problem.dimension <= 3
            draw_marks(renderer, state, Projection(self.plot, self.place, self._project, whole))
            draw_unlabeled(renderer, state, self.place, self.plot)

    @property
    def _has_walls(self) -> bool:
        return not self._scored

    @property
    def _two_sided(self) -> bool:
        return len(self.state.problem.classes) <= 2 or self.state.solo is not None

    @property
    def _height_title(self) -> str:
        problem = self.state.problem
        if self._lifted:
            return feature_title(problem, 2)
        if not self._probable:
            return "score f(x)" if self._two_sided else "the highest score"
        if len(problem.classes) == 2 or self.state.solo is not None:
            return chance_of(
                problem.classes[1 if self.state.solo is None else self.state.solo].name
            )
        return "the highest probability"

    def _score_range(self) -> tuple[float, float]:
        """The finished fit sets it, so that it holds still in training."""
        state, weights = self.state, self.state.resting_weights
        if weights is None:
            return -2.0, 2.0
        # A polynomial soars in the empty corners, so there the points set the range.
        X = state.problem.train.sample.X
        if not state.problem.features.terms:
            low, high = np.array(state.view.box[:2]).T
            X = state.completed(low + (self.mesh_nodes + 1) / 2 * (high - low))
        heights = scores(weights, X).max(axis=0)
        if self._two_sided:
            heights = np.append(heights, state.fit.decision.threshold + np.array([-1.5, 1.5]))
        room = max(0.02 * float(np.ptp(heights)), 1e-9 * float(np.abs(heights).max()), 1e-9)
        # Several classes leave room for the points, beneath the lowest fold.
        return float(heights.min()) - room * (1 if self._two_sided else 10), float(
            heights.max()
        ) + room

    def _in_height(self, values: Any) -> Any:
        return (values - self.camera.center[2]) / self.camera.half[2]

    def _heights(self, weights: Floats, X: Floats) -> Floats:
        score = scores(weights, X)
        if not self._probable:
            highest: Floats = score.max(axis=0)
            return highest
        fit, solo = self.state.fit, self.state.solo
        assert fit.weights is not None
        together = fit.model.fits_together(len(fit.problem.classes))
        chances = probabilities(score if solo is None else scores(fit.weights, X), together)
        shown: Floats = chances[1 if solo is None else solo] if self._two_sided else chances.max(0)
        return shown

    def _cube_places(self, points: Points) -> Floats:
        cube = self._in_cube(points.X)
        if self._probable and self._two_sided:
            cube[:, 2] = np.where(self.state.targets(points) > 0, 1, -1)
        return cube

    def _project(self, X: Floats) -> Floats:
        return self.camera.project(self._in_cube(X))

    def _in_cube(self, X: Floats) -> Floats:
        cube = self.camera.to_cube(np.pad(X[:, :2], ((0, 0), (0, 1))) if self._scored else X[:, :3])
        if self._scored:
            cube[:, 2] = self.floor
        if self._lifted:
            cube[:, 2] = (cube[:, 2] + 1) * self.state.highlights.rise - 1
        return cube

    def _planes(self, weights: Floats) -> Floats:
        """Over the cube: each score, or with the score as height, that score minus the height."""
        if self._scored:
            rows = np.insert(weights[:, [0, 1, -1]], 2, -1, axis=1)
            return self.camera.cube_weights(rows)
        return self.camera.cube_weights(self.state.sliced(weights, 3))

    def _over_floor(self, weights: Floats) -> Floats:
        """Each score, over the two level axes of the cube."""
        rows = np.insert(weights[:, [0, 1, -1]], 2, 0, axis=1)
        return self.camera.cube_weights(rows)[:, [0, 1, 3]]

    def _on_floor(self, places: Floats) -> Floats:
        return self.camera.project(np.insert(places, 2, self.floor, axis=1))

    def _floor_map(self) -> ScoreMap:
        decision = self.state.fit.decision
        if self.state.problem.features.terms:
            return CurvedScoreMap(
                decision, np.linspace(-1, 1, 70), np.linspace(-1, 1, 70), self._features
            )
        return FlatScoreMap(decision, FLOOR, self._over_floor)

    def _draw_floor(self, renderer: Renderer) -> None:
        """The two-dimensional picture."""
        state, weights = self.state, self.state.weights
        with renderer.meaning(NO_ENTRY):
            renderer.loop(self._on_floor(FLOOR), renderer.theme.muted)
        if weights is None:
            return
        score_map = self._floor_map()
        for region, color in zip(score_map.regions(weights), state.region_colors, strict=True):
            with renderer.meaning(meanings.regions(state)):
                renderer.fill([self._on_floor(loop) for loop in region], faded(color, 0.12))
        width = 3 if self._scored else 1.5
        for fit, rows, color, dashes in [
            *state.other_boundaries,
            (state.fit, weights, *state.stroke),
        ]:
            lines = score_map.boundary(rows, fit.decision.threshold)
            words = meanings.model(state, fit, "The boundary on the floor")
            for line in lines:
                # Leave out the stretches that only follow the rim of the floor.
                on_rim = np.abs(line[1:] + line[:-1]).max(axis=1) > 2 - 1e-9
                for piece in np.split(line, np.flatnonzero(on_rim) + 1):
                    if len(piece) > 1:
                        with renderer.meaning(words):
                            renderer.line(self._on_floor(piece), color, width, dashes)
        self.boundary_in_sight = bool(lines)

    def _draw_surface(self, renderer: Renderer) -> None:
        state, weights, project = self.state, self.state.weights, self.camera.project
        if weights is None or (self._probable and not state.fit.has_probability):
            return
        what = "highest " * (not self._two_sided) + ("probability" if self._probable else "score")
        words = f"The {what}, as a height"
        if state.problem.features.terms or self._probable:
            # Tiles, each in the color of the class that wins at its middle.
            middles = self._features(self.mesh_nodes[self.mesh_tiles].mean(axis=1))
            colors = [state.region_colors[k] for k in state.fit.decision.predict(weights, middles)]
            heights = self._heights(weights, self._features(self.mesh_nodes))
            self._draw_mesh(renderer, heights, colors, words)
            return
        planes = self._planes(weights)
        regions = polygons.regions(
            state.fit.decision.class_weights(self._over_floor(weights)), FLOOR
        )
        for k, (region, color) in enumerate(zip(regions, state.region_colors, strict=True)):
            wx, wy, wz, b = planes[min(k, len(planes) - 1)]
            sheet = np.column_stack([region, (region @ (wx, wy) + b) / -wz])
            outline = project(polygons.clip_all(sheet, LIDS))
            with renderer.meaning(words):
                renderer.fill([outline], faded(color, 0.22))
                renderer.loop(outline, color, 1.5)

    def _draw_walls(self, renderer: Renderer) -> None:
        state, theme, project = self.state, renderer.theme, self.camera.project
        weights, decision = state.weights, state.fit.decision

        def outline(
            words: str,
            rows: Floats,
            color: str,
            width: float,
            dashes: tuple[float, ...],
            cut: Decision = AT_ZERO,
        ) -> None:
            for *_, wall in polygons.walls(cut.class_weights(self._planes(rows))):
                with renderer.meaning(words):
                    renderer.loop(project(wall), color, width, dashes)

        for other in state.other_boundaries:
            words = meanings.model(state, other.fit)
            outline(words, other.weights, other.color, 2, other.dashes, other.fit.decision)
        if weights is None:
            return
        for level in (-1, 1) if state.shows_margins else ():
            shifted = weights - level * np.eye(weights.shape[1])[-1]
            outline(meanings.MARGINS, shifted, theme.muted, 1, DASHED)
        if state.has_own_lines and state.solo is None and not state.overlaid:
            for row, color in zip(weights, state.region_colors, strict=True):
                outline(meanings.OWN_BOUNDARIES, row[None], color, 1.2, DASHED)
        planes = decision.class_weights(self._planes(weights))
        walls = sorted(
            polygons.walls(planes), key=lambda w: w[2].mean(axis=0) @ self.camera.nearness
        )
        color, dashes = state.stroke
        words = meanings.model(state, state.fit, "The boundary, tinted like the class behind it")
        for i, j, wall in walls:
            # A wall takes the color of the class that lies behind it.
            behind = i if (planes[j] - planes[i])[:3] @ self.camera.toward > 0 else j
            with renderer.meaning(words):
                renderer.fill([project(wall)], faded(state.region_colors[behind], 0.18))
                renderer.loop(project(wall), color, 2.2, dashes)
        self.boundary_in_sight = bool(walls)

    def _draw_stems(self, renderer: Renderer) -> None:
        """From the floor up to each lifted point, or from each point up to its score."""
        train, weights = self.state.problem.train, self.state.weights
        if self.shown == 3 or len(train) > _MAX_STEMS or (self._scored and weights is None):
            return
        points = self._cube_places(train)
        ends = points.copy()
        ends[:, 2] = -1
        if self._scored and not self._two_sided:
            return
        if self._probable and not self.state.fit.has_probability:
            return
        if self._scored and weights is not None:
            ends[:, 2] = np.clip(self._in_height(self._heights(weights, train.X)), -1, 1)
        stems = np.stack([points, ends], axis=1)[np.abs(points).max(axis=1) < 10]
        height = "probability" if self._probable else "score"
        words = f"From a point to its {height}" if self._scored else "How far a point is lifted"
        with renderer.meaning(words):
            renderer.segments(self.camera.project(stems), faded(renderer.theme.ink, 0.22))
