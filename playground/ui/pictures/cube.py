"""Three axes: the plane among three features, the lifted points, or the score over two features."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry import polygons
from playground.core.scoring import scores
from playground.session.text.formatting import feature_title
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import rounded, share_a_scale
from playground.ui.drawing.renderer import DASHED, Renderer
from playground.ui.pictures.camera import Camera
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.score_maps import CurvedScoreMap, FlatScoreMap, ScoreMap
from playground.ui.pictures.step_painters import Projection, draw_marks

_FLOOR = polygons.box_polygon(((-1, 1), (-1, 1)))
_LIDS = np.array([(0, 0, 1.0, 1), (0, 0, -1, 1)])
_TILES = 18
_MAX_STEMS = 200
_DEGREES_PER_PIXEL = 0.4


class CubePicture:
    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        self.state, self.plot = state, area
        problem, view, px = state.problem, state.view, state.theme.px
        self.shown = min(problem.features.base_dimension, 3)
        self._lifted = self.shown == 2 and len(problem.features.terms) == 1
        self._scored = self.shown == 2 and not self._lifted
        box = view.box[:3]
        if self._scored:
            # A polynomial soars in the empty corners, so there the points set the range.
            corners = state.completed(polygons.box_polygon(box[:2]))
            reach = state.score_reach(problem.train.sample.X if problem.features.terms else corners)
            box = (*box[:2], (-reach, reach))
        equal = self.shown * share_a_scale(problem.features.names[: self.shown], box[: self.shown])
        # A tilted cube leaves its lower corners free for the titles; a level one does not.
        below = 34 + 22 * max(0.0, 1 - abs(math.sin(math.radians(2 * view.pitch))) * 1.6)
        side = min(px(80), area.width() / 6)
        room = area.adjusted(side, px(0.85 * headroom), -side, -px(below))
        self.camera = Camera(room, box, view.yaw, view.pitch, equal)
        self.menus: dict[int, QRectF] = {}
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        return self._project(points.X)

    def locate(self, position: QPointF, near: Floats | None = None) -> Floats | None:
        """A new point goes to the depth of the center, or onto the floor if height is derived."""
        camera = self.camera
        start = None if near is None else self._in_cube(near[None])[0]
        if self.shown == 3:
            spot: Floats | None = camera.unproject(
                position, 0 if start is None else start @ camera.nearness
            )
        else:
            spot = camera.on_level(position, self._floor if start is None else start[2])
        if spot is None or (start is None and np.abs(spot[: self.shown]).max() > 1):
            return None
        pairs = zip(camera.to_values(spot), camera.size * camera.shape / camera.half, strict=True)
        return np.array([rounded(value, scale) for value, scale in pairs])[: self.shown]

    def dragged(self, by: QPointF) -> dict[str, float]:
        view = self.state.view
        return {
            "yaw": (view.yaw + _DEGREES_PER_PIXEL * by.x()) % 360,
            "pitch": min(max(view.pitch + _DEGREES_PER_PIXEL * by.y(), -90), 90),
        }

    def line_ends(self) -> Floats:
        return np.empty((0, 2))

    def edge_on(self) -> dict[str, float]:
        """The angles from which the plane, or the walls, are seen as lines."""
        weights = self.state.weights
        if weights is None:
            return {}
        rows = self._planes(weights)[:, :3]
        if len(rows) > 2 and not self._scored:
            sight = np.cross(rows[1] - rows[0], rows[2] - rows[0])
        else:
            sight = np.cross(rows[0], (0, 0, 1)) if len(rows) == 1 else np.array([0, 0, 1.0])
        if not sight.any():
            return {"pitch": 0.0}
        sight = sight * (-1 if (sight[2] or sight @ self.camera.nearness) < 0 else 1)
        x, y, z = sight * self.camera.shape
        yaw, pitch = math.atan2(-x, -y), math.atan2(z, math.hypot(x, y))
        return {"yaw": math.degrees(yaw), "pitch": math.degrees(pitch)}

    def paint(self, renderer: Renderer) -> None:
        state, camera, problem = self.state, self.camera, self.state.problem
        with renderer.clipped(self.plot):
            camera.draw_back(renderer)
            titles = [feature_title(problem, j) for j in range(2 if self._scored else 3)]
            menu = state.highlights.interactive and state.frame.experiment.column_count > 2
            self.menus = camera.draw_axes(renderer, [*titles, "score f(x)"][:3], menu)
            if self._scored:
                self._draw_score_surface(renderer)
            if self.shown == 2:
                self._draw_floor(renderer)
            if not self._scored and state.highlights.rise == 1:
                self._draw_walls(renderer)
            self._draw_stems(renderer)
            draw_points(renderer, state, self.place, self.plot)
            whole = problem.dimension <= 3
            draw_marks(renderer, state, Projection(self.plot, self.place, self._project, whole))

    def _project(self, X: Floats) -> Floats:
        return self.camera.project(self._in_cube(X))

    @property
    def _floor(self) -> float:
        """The height of the flat picture: score zero, or else the bottom of the cube."""
        return 0.0 if self._scored else -1.0

    def _in_cube(self, X: Floats) -> Floats:
        if self._scored:
            return self.camera.to_cube(np.pad(X[:, :2], ((0, 0), (0, 1))))
        cube = self.camera.to_cube(X[:, :3])
        if self._lifted:
            cube[:, 2] = (cube[:, 2] + 1) * self.state.highlights.rise - 1
        return cube

    def _planes(self, weights: Floats) -> Floats:
        """Over the cube: each score, or with the score as height, that score minus the height."""
        if self._scored:
            rows = np.insert(weights[:, [0, 1, -1]], 2, -1, axis=1)
            return self.camera.cube_weights(rows)
        return self.camera.cube_weights(self.state.sliced(weights, 3))

    def _on_floor(self, places: Floats) -> Floats:
        return self.camera.project(np.insert(places, 2, self._floor, axis=1))

    def _features(self, places: Floats) -> Floats:
        return self.state.completed(places * self.camera.half[:2] + self.camera.center[:2])

    def _floor_map(self) -> ScoreMap:
        decision = self.state.fit.decision
        if self.state.problem.features.terms:
            return CurvedScoreMap(
                decision, np.linspace(-1, 1, 70), np.linspace(-1, 1, 70), self._features
            )
        return FlatScoreMap(decision, _FLOOR, lambda weights: self._planes(weights)[:, [0, 1, 3]])

    def _draw_floor(self, renderer: Renderer) -> None:
        """The two-dimensional picture."""
        state, weights = self.state, self.state.weights
        renderer.loop(self._on_floor(_FLOOR), renderer.theme.muted)
        if weights is None:
            return
        score_map = self._floor_map()
        for region, color in zip(score_map.regions(weights), state.region_colors, strict=True):
            renderer.fill([self._on_floor(loop) for loop in region], faded(color, 0.12))
        width = 3 if self._scored else 1.5
        for rows, color, dashes in [*state.other_boundaries, (weights, *state.stroke)]:
            lines = score_map.boundary(rows)
            for line in lines:
                # Leave out the stretches that only follow the rim of the floor.
                on_rim = np.abs(line[1:] + line[:-1]).max(axis=1) > 2 - 1e-9
                for piece in np.split(line, np.flatnonzero(on_rim) + 1):
                    if len(piece) > 1:
                        renderer.line(self._on_floor(piece), color, width, dashes)
        self.boundary_in_sight = bool(lines)

    def _draw_score_surface(self, renderer: Renderer) -> None:
        state, weights, project = self.state, self.state.weights, self.camera.project
        if weights is None:
            return
        if state.problem.features.terms:
            self._draw_mesh(renderer, weights)
            return
        planes = self._planes(weights)
        regions = polygons.regions(state.fit.decision.class_weights(planes[:, [0, 1, 3]]), _FLOOR)
        for k, (region, color) in enumerate(zip(regions, state.region_colors, strict=True)):
            wx, wy, wz, b = planes[min(k, len(planes) - 1)]
            sheet = np.column_stack([region, (region @ (wx, wy) + b) / -wz])
            outline = project(polygons.clip_all(sheet, _LIDS))
            renderer.fill([outline], faded(color, 0.22))
            renderer.loop(outline, color, 1.5)

    def _draw_mesh(self, renderer: Renderer, weights: Floats) -> None:
        """A bent score as tiles in the color of the class that wins, cut off at the cube."""
        grid = np.dstack(np.meshgrid(*[np.linspace(-1, 1, _TILES + 1)] * 2)).reshape(-1, 2)
        values = scores(weights, self._features(grid))
        nodes = np.column_stack([grid, values.max(axis=0) / self.camera.half[2]])
        first = np.arange(len(grid)).reshape(_TILES + 1, -1)[:-1, :-1].ravel()
        corners = first[:, None] + (0, 1, _TILES + 2, _TILES + 1)
        winners = self.state.fit.decision.classes(values[:, corners].mean(axis=2))
        colors = [self.state.region_colors[k] for k in winners]
        for tile, color in zip(nodes[corners], colors, strict=True):
            inside = tile if np.abs(tile[:, 2]).max() <= 1 else polygons.clip_all(tile, _LIDS)
            renderer.tile(self.camera.project(inside), faded(color, 0.2), faded(color, 0.35))

    def _draw_walls(self, renderer: Renderer) -> None:
        state, theme, project = self.state, renderer.theme, self.camera.project
        weights, decision = state.weights, state.fit.decision

        def outline(rows: Floats, color: str, width: float, dashes: tuple[float, ...]) -> None:
            for *_, wall in polygons.walls(decision.class_weights(self._planes(rows))):
                renderer.loop(project(wall), color, width, dashes)

        for other, color, dashes in state.other_boundaries:
            outline(other, color, 2, dashes)
        if weights is None:
            return
        for level in (-1, 1) if state.shows_margins else ():
            outline(weights - level * np.eye(weights.shape[1])[-1], theme.muted, 1, DASHED)
        if state.has_own_lines and state.solo is None and not state.overlaid:
            for row, color in zip(weights, state.region_colors, strict=True):
                outline(row[None], color, 1.2, DASHED)
        planes = decision.class_weights(self._planes(weights))
        walls = sorted(
            polygons.walls(planes), key=lambda w: w[2].mean(axis=0) @ self.camera.nearness
        )
        color, dashes = state.stroke
        for i, j, wall in walls:
            # A wall takes the color of the class that lies behind it.
            behind = i if (planes[j] - planes[i])[:3] @ self.camera.toward > 0 else j
            renderer.fill([project(wall)], faded(state.region_colors[behind], 0.18))
            renderer.loop(project(wall), color, 2.2, dashes)
        self.boundary_in_sight = bool(walls)

    def _draw_stems(self, renderer: Renderer) -> None:
        """From the floor up to each lifted point, or from each point up to its score."""
        train, weights = self.state.problem.train, self.state.weights
        if self.shown == 3 or len(train) > _MAX_STEMS or (self._scored and weights is None):
            return
        points = self._in_cube(train.X)
        ends = points.copy()
        ends[:, 2] = -1
        if self._scored and weights is not None:
            ends[:, 2] = np.clip(scores(weights, train.X).max(axis=0) / self.camera.half[2], -1, 1)
        stems = np.stack([points, ends], axis=1)[np.abs(points).max(axis=1) < 10]
        renderer.segments(self.camera.project(stems), faded(renderer.theme.ink, 0.22))
