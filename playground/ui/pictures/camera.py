"""A cube seen from a direction, without perspective, so that parallel planes look parallel."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.geometry.polygons import Box
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import axis_ticks, draw_title
from playground.ui.drawing.renderer import Renderer

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_HEIGHT, _THINNEST, _MOST_STRETCH = 0.75, 0.6, 1.6
_SQUARE = np.array([(-1.0, -1.0), (1, -1), (1, 1), (-1, 1)])


class Camera:
    """Three spaces: values, the cube [−1, 1]³ that the box fills, and pixels.

    The cube is drawn stretched: its first `equal` axes in their true proportions, and otherwise
    wider than high, like the window.
    """

    def __init__(
        self,
        area: QRectF,
        box: Box,
        yaw: float,
        pitch: float,
        equal: int,
        levels: Sequence[Sequence[str]] = (),
    ) -> None:
        self._levels = [*levels, (), (), ()]  # The ticks of the axes that are categories.
        bounds = np.array(box)
        self.center: Floats = bounds.mean(axis=1)
        self.half: Floats = np.diff(bounds)[:, 0] / 2
        self.shape: Floats = np.array([1, 1, _HEIGHT])
        if equal:
            longest = self.half[:equal].max()
            self.half[:equal] = np.maximum(self.half[:equal], _THINNEST * longest)
            self.shape[:equal] = self.half[:equal] / longest
        turn, tilt = math.radians(yaw), math.radians(pitch)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        away = np.array([math.sin(turn), math.cos(turn), 0])
        up = np.array([0, 0, math.cos(tilt)]) + math.sin(tilt) * away
        # The size is the same at every yaw, so that the cube does not pulse as it turns.
        wide = math.hypot(*self.shape[:2])
        tall = self.shape[2] * abs(math.cos(tilt)) + wide * abs(math.sin(tilt))
        self.size = max(1.0, min(area.height() / 2 / tall, area.width() / 2 / wide))
        sight = np.cross(right, up)
        self.toward: Floats = sight / self.shape  # The line of sight, in the cube.
        self.nearness: Floats = sight * self.shape  # A place times this is its depth.
        # Where no right angle is at stake, the picture widens to fill its room.
        stretch = 1.0 if equal else min(max(area.width() / 2 / wide / self.size, 1), _MOST_STRETCH)
        self._screen: Floats = (
            np.column_stack([stretch * right, -up]) * self.size * self.shape[:, None]
        )
        self._middle: Floats = np.array([area.center().x(), area.center().y()])

    def to_cube(self, values: Floats) -> Floats:
        return (values - self.center) / self.half

    def to_values(self, cube: Floats) -> Floats:
        return cube * self.half + self.center

    def project(self, cube: Floats) -> Floats:
        return cube @ self._screen + self._middle

    def cube_weights(self, weights: Floats) -> Floats:
        """Rows (w₁, w₂, w₃, b) over values, as rows over the cube."""
        w = weights[:, :3]
        return np.column_stack([w * self.half, weights[:, 3] + w @ self.center])

    def unproject(self, position: QPointF, depth: float) -> Floats:
        offset: Floats = np.array([position.x(), position.y()]) - self._middle
        return np.linalg.solve(np.vstack([self._screen.T, self.nearness]), [*offset, depth])

    def on_level(self, position: QPointF, height: float) -> Floats | None:
        """The place at this height that lies under a pixel, unless the level is seen edge-on."""
        if abs(self.toward[2]) < 0.05:
            return None
        point = self.unproject(position, 0)
        return point + self.toward * float((height - point[2]) / self.toward[2])

    def draw_back(self, renderer: Renderer) -> None:
        """The three far faces, with their grids."""
        for axis in range(3):
            far = -1.0 if self.toward[axis] >= 0 else 1.0
            face = self.project(np.insert(_SQUARE, axis, far, axis=1))
            renderer.fill([face], renderer.theme.panel)
            lines = []
            for along in {0, 1, 2} - {axis}:
                for position, _ in self._ticks(along):
                    ends = np.array([[-1.0] * 3, [1.0] * 3])
                    ends[:, axis], ends[:, along] = far, position
                    lines.append(self.project(ends))
            renderer.segments(lines, faded(renderer.theme.ink, 0.08))
            renderer.loop(face, renderer.theme.border)

    def draw_axes(
        self, renderer: Renderer, titles: list[str], menus: int, right: float
    ) -> dict[int, QRectF]:
        """Ticks and titles along the lower and left edges. Gives the areas of the first `menus`.

        No title reaches past `right`.
        """
        areas = {}
        for axis, title in enumerate(titles):
            middles = _CORNERS[_CORNERS[:, axis] > 0] * (np.arange(3) != axis)
            spots = self.project(middles) - self._middle
            # Seen from the side, edges coincide; the nearer ones do not overlap each other.
            lowness = spots[:, 1] + 0.01 * middles @ self.nearness
            edge = int(spots[:, 0].argmin() if axis == 2 else lowness.argmax())
            along = self._screen[axis]
            length = float(np.hypot(*along))
            if length < renderer.theme.px(22):
                continue
            outward = np.array([-along[1], along[0]]) / length
            outward *= 1 if outward @ spots[edge] > 0 else -1
            middle = self._middle + spots[edge]
            renderer.line([middle - along, middle + along], renderer.theme.muted)
            labels = self._ticks(axis)
            widest = max((renderer.width(text) for _, text in labels), default=0)
            room = abs(outward[0]) * widest / 2 + renderer.theme.px(12)
            sparse = 1 if length > renderer.theme.px(30) + 1.6 * widest else 2
            for position, text in labels[::sparse]:
                if axis == 2 or abs(position) < 0.95:  # The level axes meet at a corner.
                    x, y = middle + position * along + room * outward
                    renderer.text(text, x, y, 0.5)
            x, y = middle + (2 * room + renderer.theme.px(10)) * outward
            if axis < 2:
                x += np.clip(3 * outward[0], -1, 1) * renderer.width(title) / 2
                half = renderer.width(title) / 2 + renderer.theme.px(16)  # With its arrow.
                x = min(x, right - half)
            areas[axis] = draw_title(renderer, title, x, y, axis < menus, upright=axis == 2)
        return {axis: area for axis, area in areas.items() if axis < menus}

    def _ticks(self, axis: int) -> list[tuple[float, str]]:
        center, half = float(self.center[axis]), float(self.half[axis])
        most = max(3.5, 7 * float(self.shape[axis]))
        return [
            ((v - center) / half, text)
            for v, text in axis_ticks(center - half, center + half, most, self._levels[axis])
        ]
