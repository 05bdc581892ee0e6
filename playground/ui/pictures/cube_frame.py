"""What the pictures in a cube share: the camera, turning, the titles and a surface of tiles."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np
from PySide6.QtCore import QPointF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.geometry import polygons
from playground.core.geometry.polygons import Box
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import rounded
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.camera import Camera
from playground.ui.pictures.picture import Picture

FLOOR = polygons.box_polygon(((-1, 1), (-1, 1)))
LIDS = np.array([(0, 0, 1.0, 1), (0, 0, -1, 1)])
_TILES = 18
_DEGREES_PER_PIXEL = 0.4


class CubeFrame(Picture):
    has_title_margins = False
    # A grid over the floor, and the four nodes of each of its tiles.
    mesh_nodes = np.dstack(np.meshgrid(*[np.linspace(-1, 1, _TILES + 1)] * 2)).reshape(-1, 2)
    mesh_tiles = np.arange(len(mesh_nodes)).reshape(_TILES + 1, -1)[:-1, :-1].reshape(-1, 1) + (
        np.array([0, 1, _TILES + 2, _TILES + 1])
    )
    camera: Camera
    floor = -1.0  # The height of the flat picture, where the third axis is no column.

    def place(self, points: Points) -> Floats:
        return self.camera.project(self._cube_places(points))

    def locate(self, position: QPointF, near: Points | None = None) -> Floats | None:
        """A new point goes to the depth of the center, or onto the floor if height is derived."""
        camera = self.camera
        start = None if near is None else self._cube_places(near)[0]
        if self.ranges == 3:
            spot: Floats | None = camera.unproject(
                position, 0 if start is None else start @ camera.nearness
            )
        else:
            spot = camera.on_level(position, self.floor if start is None else start[2])
        if spot is None or (start is None and np.abs(spot[: self.ranges]).max() > 1):
            return None
        pairs = zip(camera.to_values(spot), camera.size * camera.shape / camera.half, strict=True)
        return np.array([rounded(value, scale) for value, scale in pairs])[: self.ranges]

    def dragged(self, by: QPointF) -> Mapping[str, object]:
        view = self.state.view
        return {
            "yaw": (view.yaw + _DEGREES_PER_PIXEL * by.x()) % 360,
            "pitch": min(max(view.pitch + _DEGREES_PER_PIXEL * by.y(), -90), 90),
        }

    def edge_on(self) -> dict[str, float]:
        """The angles from which the plane, or the walls, are seen as lines."""
        weights = self.state.weights
        if weights is None:
            return {}
        rows = self._planes(weights)[:, :3]
        if len(rows) > 2 and self._has_walls:
            sight = np.cross(rows[1] - rows[0], rows[2] - rows[0])
        else:
            sight = np.cross(rows[0], (0, 0, 1)) if len(rows) == 1 else np.array([0, 0, 1.0])
        if not sight.any():
            return {"pitch": 0.0}
        sight = sight * (-1 if (sight[2] or sight @ self.camera.nearness) < 0 else 1)
        x, y, z = sight * self.camera.shape
        yaw, pitch = math.atan2(-x, -y), math.atan2(z, math.hypot(x, y))
        return {"yaw": math.degrees(yaw), "pitch": math.degrees(pitch)}

    @property
    def _has_walls(self) -> bool:
        return False

    @abstractmethod
    def _cube_places(self, points: Points) -> Floats: ...

    @abstractmethod
    def _planes(self, weights: Floats) -> Floats:
        """Rows of weights over the cube, which are zero on what is drawn."""

    def _aim(self, box: Box, headroom: float, equal: int) -> None:
        view, px, area = self.state.view, self.state.theme.px, self.plot
        # A tilted cube leaves its lower corners free for the titles; a level one does not.
        below = 34 + 22 * max(0.0, 1 - abs(math.sin(math.radians(2 * view.pitch))) * 1.6)
        side = min(px(80), area.width() / 6)
        room = area.adjusted(side, px(0.85 * headroom), -side, -px(below))
        encodings = self.state.problem.features.encodings[: self.shown]
        self.camera = Camera(room, box, view.yaw, view.pitch, equal, [e.levels for e in encodings])

    def _features(self, places: Floats) -> Floats:
        return self.state.completed(places * self.camera.half[:2] + self.camera.center[:2])

    def _draw_frame(self, renderer: Renderer, titles: list[str]) -> None:
        self.camera.draw_back(renderer)
        menus = self.ranges if self.state.highlights.interactive else 0
        self.menus = self.camera.draw_axes(renderer, titles, menus, self.plot.right())

    def _draw_mesh(
        self,
        renderer: Renderer,
        heights: Floats,
        colors: Sequence[str],
        words: str,
        opacity: float = 0.2,
    ) -> None:
        """A height for each of `mesh_nodes` and a color for each tile, cut off at the cube."""
        camera = self.camera
        nodes = np.column_stack([self.mesh_nodes, (heights - camera.center[2]) / camera.half[2]])
        for tile, color in zip(nodes[self.mesh_tiles], colors, strict=True):
            inside = tile if np.abs(tile[:, 2]).max() <= 1 else polygons.clip_all(tile, LIDS)
            with renderer.meaning(words):
                renderer.tile(camera.project(inside), faded(color, opacity), faded(color, 0.35))
