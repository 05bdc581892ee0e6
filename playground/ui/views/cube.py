"""Three axes: the plane among three features, the lifted points, or the score over two features."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core import geometry
from playground.core.arrays import Floats
from playground.core.problem import Points
from playground.core.scoring import scores, winners
from playground.session.wording import feature_title
from playground.ui.theme import faded
from playground.ui.views.axes import rounded, share_a_scale
from playground.ui.views.camera import Camera
from playground.ui.views.fields import CurvedField, Field, FlatField
from playground.ui.views.ink import DASHED, Ink
from playground.ui.views.points import draw_highlights, draw_means, draw_meeting, draw_points
from playground.ui.views.subject import Subject

_FLOOR = geometry.box_polygon(((-1, 1), (-1, 1)))
_LIDS = np.array([(0, 0, 1.0, 1), (0, 0, -1, 1)])
_TILES = 18
_MAX_STEMS = 200
_DEGREES_PER_PIXEL = 0.4


class CubePicture:
    def __init__(self, subject: Subject, area: QRectF, headroom: float) -> None:
        self.subject, self.plot = subject, area
        problem, view, px = subject.problem, subject.view, subject.theme.px
        self.shown = min(problem.base_dimension, 3)
        self._lifted = self.shown == 2 and len(problem.terms) == 1
        self._scored = self.shown == 2 and not self._lifted
        box = view.box[:3]
        if self._scored:
            # A polynomial soars in the empty corners, so there the points set the range.
            corners = subject.completed(geometry.box_polygon(box[:2]))
            reach = subject.score_reach(problem.train.sample.X if problem.terms else corners)
            box = (*box[:2], (-reach, reach))
        equal = self.shown * share_a_scale(problem.names[: self.shown], box[: self.shown])
        # A tilted cube leaves its lower corners free for the titles; a level one does not.
        below = 34 + 22 * max(0.0, 1 - abs(math.sin(math.radians(2 * view.pitch))) * 1.6)
        side = min(px(80), area.width() / 6)
        room = area.adjusted(side, px(0.85 * headroom), -side, -px(below))
        self.camera = Camera(room, box, view.yaw, view.pitch, equal)
        self.menus: dict[int, QRectF] = {}
        self.boundary_in_sight = True

    def place(self, points: Points) -> Floats:
        return self.camera.project(self._in_cube(points.X))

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
        view = self.subject.view
        return {
            "yaw": (view.yaw + _DEGREES_PER_PIXEL * by.x()) % 360,
            "pitch": min(max(view.pitch + _DEGREES_PER_PIXEL * by.y(), -90), 90),
        }

    def line_ends(self) -> Floats:
        return np.empty((0, 2))

    def edge_on(self) -> dict[str, float]:
        """The angles from which the plane, or the walls, are seen as lines."""
        weights = self.subject.weights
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

    def paint(self, ink: Ink) -> None:
        subject, camera, problem = self.subject, self.camera, self.subject.problem
        with ink.clipped(self.plot):
            camera.draw_back(ink)
            titles = [feature_title(problem, j) for j in range(2 if self._scored else 3)]
            menu = subject.cues.interactive and len(subject.frame.experiment.dataset.columns) > 2
            self.menus = camera.draw_axes(ink, [*titles, "score f(x)"][:3], menu)
            if self._scored:
                self._draw_score_surface(ink)
            if self.shown == 2:
                self._draw_floor(ink)
            if not self._scored and subject.cues.rise == 1:
                self._draw_walls(ink)
            self._draw_stems(ink)
            draw_points(ink, subject, self.place, self.plot)
            draw_highlights(ink, subject, self.place, self.plot)
            if problem.dimension <= 3:
                for ends in subject.meetings:
                    draw_meeting(ink, camera.project(self._in_cube(ends)), self.plot)
            if (step := subject.contender.step) and step.gaussians:
                means = camera.project(self._in_cube(step.gaussians.means))
                draw_means(ink, subject, means, self.plot)

    @property
    def _floor(self) -> float:
        """The height of the flat picture: score zero, or else the bottom of the cube."""
        return 0.0 if self._scored else -1.0

    def _in_cube(self, X: Floats) -> Floats:
        if self._scored:
            return self.camera.to_cube(np.pad(X[:, :2], ((0, 0), (0, 1))))
        cube = self.camera.to_cube(X[:, :3])
        if self._lifted:
            cube[:, 2] = (cube[:, 2] + 1) * self.subject.cues.rise - 1
        return cube

    def _planes(self, weights: Floats) -> Floats:
        """Over the cube: each score, or with the score as height, that score minus the height."""
        if self._scored:
            rows = np.insert(weights[:, [0, 1, -1]], 2, -1, axis=1)
            return self.camera.cube_weights(rows)
        return self.camera.cube_weights(self.subject.sliced(weights, 3))

    def _on_floor(self, places: Floats) -> Floats:
        return self.camera.project(np.insert(places, 2, self._floor, axis=1))

    def _features(self, places: Floats) -> Floats:
        return self.subject.completed(places * self.camera.half[:2] + self.camera.center[:2])

    def _floor_field(self) -> Field:
        if self.subject.problem.terms:
            return CurvedField(np.linspace(-1, 1, 70), np.linspace(-1, 1, 70), self._features)
        return FlatField(_FLOOR, lambda weights: self._planes(weights)[:, [0, 1, 3]])

    def _draw_floor(self, ink: Ink) -> None:
        """The two-dimensional picture."""
        subject, weights = self.subject, self.subject.weights
        ink.loop(self._on_floor(_FLOOR), ink.theme.muted)
        if weights is None:
            return
        field = self._floor_field()
        for zone, color in zip(field.zones(weights), subject.zone_colors, strict=True):
            ink.fill([self._on_floor(loop) for loop in zone], faded(color, 0.12))
        width = 3 if self._scored else 1.5
        for rows, color, dashes in [*subject.rivals, (weights, *subject.stroke)]:
            lines = field.boundary(rows)
            for line in lines:
                # Leave out the stretches that only follow the rim of the floor.
                on_rim = np.abs(line[1:] + line[:-1]).max(axis=1) > 2 - 1e-9
                for piece in np.split(line, np.flatnonzero(on_rim) + 1):
                    if len(piece) > 1:
                        ink.line(self._on_floor(piece), color, width, dashes)
        self.boundary_in_sight = bool(lines)

    def _draw_score_surface(self, ink: Ink) -> None:
        subject, weights, project = self.subject, self.subject.weights, self.camera.project
        if weights is None:
            return
        if subject.problem.terms:
            self._draw_mesh(ink, weights)
            return
        planes = self._planes(weights)
        zones = geometry.regions(planes[:, [0, 1, 3]], _FLOOR)
        for k, (zone, color) in enumerate(zip(zones, subject.zone_colors, strict=True)):
            wx, wy, wz, b = planes[min(k, len(planes) - 1)]
            sheet = np.column_stack([zone, (zone @ (wx, wy) + b) / -wz])
            outline = project(geometry.clip_all(sheet, _LIDS))
            ink.fill([outline], faded(color, 0.22))
            ink.loop(outline, color, 1.5)

    def _draw_mesh(self, ink: Ink, weights: Floats) -> None:
        """A bent score as tiles in the color of the class that wins, cut off at the cube."""
        grid = np.dstack(np.meshgrid(*[np.linspace(-1, 1, _TILES + 1)] * 2)).reshape(-1, 2)
        values = scores(weights, self._features(grid))
        nodes = np.column_stack([grid, values.max(axis=0) / self.camera.half[2]])
        first = np.arange(len(grid)).reshape(_TILES + 1, -1)[:-1, :-1].ravel()
        corners = first[:, None] + (0, 1, _TILES + 2, _TILES + 1)
        colors = [self.subject.zone_colors[k] for k in winners(values[:, corners].mean(axis=2))]
        for tile, color in zip(nodes[corners], colors, strict=True):
            inside = tile if np.abs(tile[:, 2]).max() <= 1 else geometry.clip_all(tile, _LIDS)
            ink.tile(self.camera.project(inside), faded(color, 0.2), faded(color, 0.35))

    def _draw_walls(self, ink: Ink) -> None:
        subject, theme, project = self.subject, ink.theme, self.camera.project
        weights = subject.weights

        def outline(rows: Floats, color: str, width: float, dashes: tuple[float, ...]) -> None:
            for *_, wall in geometry.walls(self._planes(rows)):
                ink.loop(project(wall), color, width, dashes)

        for rival, color, dashes in subject.rivals:
            outline(rival, color, 2, dashes)
        if weights is None:
            return
        for level in (-1, 1) if subject.shows_margins else ():
            outline(weights - level * np.eye(weights.shape[1])[-1], theme.muted, 1, DASHED)
        if subject.has_own_lines and subject.solo is None and not subject.overlaid:
            for row, color in zip(weights, subject.zone_colors, strict=True):
                outline(row[None], color, 1.2, DASHED)
        planes = geometry.per_class(self._planes(weights))
        walls = sorted(
            geometry.walls(planes), key=lambda w: w[2].mean(axis=0) @ self.camera.nearness
        )
        color, dashes = subject.stroke
        for i, j, wall in walls:
            # A wall takes the color of the class that lies behind it.
            behind = i if (planes[j] - planes[i])[:3] @ self.camera.toward > 0 else j
            ink.fill([project(wall)], faded(subject.zone_colors[behind], 0.18))
            ink.loop(project(wall), color, 2.2, dashes)
        self.boundary_in_sight = bool(walls)

    def _draw_stems(self, ink: Ink) -> None:
        """From the floor up to each lifted point, or from each point up to its score."""
        train, weights = self.subject.problem.train, self.subject.weights
        if self.shown == 3 or len(train) > _MAX_STEMS or (self._scored and weights is None):
            return
        points = self._in_cube(train.X)
        ends = points.copy()
        ends[:, 2] = -1
        if self._scored and weights is not None:
            ends[:, 2] = np.clip(scores(weights, train.X).max(axis=0) / self.camera.half[2], -1, 1)
        stems = np.stack([points, ends], axis=1)[np.abs(points).max(axis=1) < 10]
        ink.segments(self.camera.project(stems), faded(ink.theme.ink, 0.22))
