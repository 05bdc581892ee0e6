"""The score over a flat picture, cut into regions and lines in pixels."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.decision import Decision
from playground.core.geometry import polygons
from playground.core.geometry.contours import outlines
from playground.core.geometry.polygons import Box
from playground.core.scoring import scores
from playground.session.text.formatting import boundary_noun
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import DASHED, DOTTED, Color, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture_state import PictureState

# Regions reach this far past the plot, so that the clip hides the outer part of their outlines.
_OVERHANG = 6
_CELL = 6
_PROBABILITIES = (0.7, 0.9, 0.99)
_LEADS = (0.5, 1.0, 2.0, 4.0)


class FlatScoreMap:
    """A score that is linear in the picture, so that regions are exact polygons."""

    def __init__(
        self, decision: Decision, area: Floats, to_picture: Callable[[Floats], Floats]
    ) -> None:
        """`to_picture` turns rows of weights into rows over the coordinates of `area`."""
        self._decision, self._area, self._to_picture = decision, area, to_picture

    def regions(self, weights: Floats, lead: float = 0.0) -> list[list[Floats]]:
        rows = self._decision.class_weights(self._to_picture(weights))
        regions = polygons.regions(rows, self._area, lead)
        return [[region] if len(region) > 2 else [] for region in regions]

    def boundary(self, weights: Floats, level: float = 0.0) -> list[Floats]:
        if len(weights) > 1:
            rows = self._to_picture(weights)
            return [
                wall
                for k, region in _adjoining(self.regions(weights))
                for wall in _walls(
                    k, np.vstack([region[0], region[0][:1]]), lambda at: scores(rows, at)
                )
            ]
        ends = polygons.crossing(self._area, self._to_picture(weights)[0] - (0, 0, level))
        return [ends] if len(ends) else []


class CurvedScoreMap:
    """A score that lifting has bent, traced on a grid."""

    def __init__(
        self, decision: Decision, xs: Floats, ys: Floats, to_features: Callable[[Floats], Floats]
    ) -> None:
        self._decision = decision
        self._origin, self._step = np.array([xs[0], ys[0]]), (xs[1] - xs[0], ys[1] - ys[0])
        self._shape, self._to_features = (len(ys), len(xs)), to_features
        self._features = to_features(np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]).T)

    def regions(self, weights: Floats, lead: float = 0.0) -> list[list[Floats]]:
        values = scores(self._decision.class_weights(weights), self._features)
        regions = []
        for k, own in enumerate(values):
            ahead = own - np.delete(values, k, axis=0).max(axis=0) - lead
            # A tie goes to the earlier class.
            ahead[(ahead == 0) & (own > values[:k].max(axis=0, initial=-np.inf))] = 1e-300
            regions.append(self._trace(ahead))
        return regions

    def boundary(self, weights: Floats, level: float = 0.0) -> list[Floats]:
        if len(weights) > 1:
            return [
                wall
                for k, region in _adjoining(self.regions(weights))
                for loop in region
                for wall in _walls(k, loop, lambda at: scores(weights, self._to_features(at)))
            ]
        values = scores(weights, self._features)[0] - level
        return [] if values.min() > 0 else self._trace(values)

    def _trace(self, values: Floats) -> list[Floats]:
        return [loop * self._step + self._origin for loop in outlines(values.reshape(self._shape))]


class StripScoreMap:
    """A category gives each of its levels a score of its own, in a strip."""

    def __init__(self, parts: list[FlatScoreMap | CurvedScoreMap]) -> None:
        self._parts = parts

    def regions(self, weights: Floats, lead: float = 0.0) -> list[list[Floats]]:
        regions: list[list[Floats]] = [[] for _ in range(max(len(weights), 2))]
        for part in self._parts:
            for loops, more in zip(regions, part.regions(weights, lead), strict=True):
                loops += more
        return regions

    def boundary(self, weights: Floats, level: float = 0.0) -> list[Floats]:
        return [line for part in self._parts for line in part.boundary(weights, level)]


ScoreMap = FlatScoreMap | CurvedScoreMap | StripScoreMap


def _adjoining(regions: list[list[Floats]]) -> list[tuple[int, list[Floats]]]:
    """The classes in sight with their regions, unless one of them fills the picture."""
    seen = [(label, region) for label, region in enumerate(regions) if region]
    return seen if len(seen) > 1 else []


def _walls(label: int, loop: Floats, scores_at: Callable[[Floats], Floats]) -> list[Floats]:
    """The stretches of a region's outline that face a later class, so that each is drawn once."""
    if len(loop) < 4:
        return []
    values = scores_at((loop[1:] + loop[:-1]) / 2)
    values[label] = -np.inf
    pieces = np.split(loop, np.flatnonzero(values.argmax(axis=0) < label) + 1)
    return [piece for piece in pieces if len(piece) > 1]


def score_map_over(state: PictureState, axes: Axes, area: QRectF, features: int) -> ScoreMap:
    """The field of a plot whose axes show the first one or two columns."""
    area = area.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
    box = (area.left(), area.right()), (area.top(), area.bottom())
    if not any(state.strips[:features]):
        return _map_of(state, axes, box, [None] * features)
    across, up = (
        _strips(state, axes, axis, box[axis])
        if axis < features and state.in_strips(axis)
        else [(None, box[axis])]
        for axis in range(2)
    )
    cells = [((xs, ys), [x, y][:features]) for x, xs in across for y, ys in up]
    return StripScoreMap([_map_of(state, axes, cell, levels) for cell, levels in cells])


def _strips(
    state: PictureState, axes: Axes, axis: int, room: tuple[float, float]
) -> list[tuple[int | None, tuple[float, float]]]:
    """Each level in sight that has a score, with its pixels."""
    strips: list[tuple[int | None, tuple[float, float]]] = []
    for level in state.seen_levels(axis):
        ends = (level + np.array([-0.5, 0.5]) - axes.center[axis]) * axes.scale[axis]
        low, high = np.sort(ends + axes.anchor[axis]).clip(*room).tolist()
        strips += [(level, (low, high))] * (high - low > 0.5)
    return strips


def _map_of(
    state: PictureState, axes: Axes, box: Box, levels: Sequence[int | None]
) -> FlatScoreMap | CurvedScoreMap:
    """Over a box of pixels. An axis stays at its level throughout, unless that is None."""
    free = [axis for axis, level in enumerate(levels) if level is None]
    fixed = np.array([level or 0 for level in levels], dtype=float)

    def to_features(pixels: Floats) -> Floats:
        values = np.tile(fixed, (len(pixels), 1))
        values[:, free] = axes.values(pixels)[:, free]
        return state.completed(values)

    if state.problem.features.terms and free:
        # Many terms get a coarser grid, which keeps a frame's work about the same.
        cell = _CELL * max(1.0, math.sqrt(state.problem.dimension / 12 * axes.plot.width() / 850))
        xs, ys = (
            np.linspace(low, high, int((high - low) / cell) * (axis in free) + 2)
            for axis, (low, high) in enumerate(box)
        )
        return CurvedScoreMap(state.fit.decision, xs, ys, to_features)

    # X where the free axes are zero, and what one unit along each adds to it.
    origin, *units = state.completed(fixed + np.vstack([0 * fixed, np.eye(len(levels))[free]]))
    along = np.zeros((2, len(origin)))
    along[free] = np.reshape(units, (-1, len(origin))) - origin if free else 0

    def to_pixels(weights: Floats) -> Floats:
        w, b = weights[:, :-1] @ along.T, weights[:, -1] + weights[:, :-1] @ origin
        per_pixel = w / axes.scale
        return np.column_stack([per_pixel, b + w @ axes.center - per_pixel @ axes.anchor])

    return FlatScoreMap(state.fit.decision, polygons.box_polygon(box), to_pixels)


def shading_levels(state: PictureState) -> tuple[tuple[float, ...], str]:
    """The leads at which confidence shading deepens, and its legend."""
    fit, weights = state.fit, state.weights
    two_sided = weights is not None and len(weights) == 1
    if two_sided and fit.has_probability:
        leads = tuple(math.log(p / (1 - p)) for p in _PROBABILITIES)
        return leads, "Shades deepen at the probabilities 0.7, 0.9 and 0.99"
    where = "the scores ±0.5, ±1, ±2 and ±4" if two_sided else "leads of 0.5, 1, 2 and 4 in score"
    return _LEADS, f"Shades deepen at {where}"


def draw_regions(renderer: Renderer, state: PictureState, score_map: ScoreMap) -> None:
    if state.weights is None:
        return
    layers, words = [(0.0, 0.12)], meanings.regions(state)
    if state.view.shading:
        levels, legend = shading_levels(state)
        layers, words = [(0.0, 0.04), *((lead, 0.07) for lead in levels)], f"{words}. {legend}"
    elif state.shows_margins:
        layers = [(0.0, 0.06), (1.0, 0.07)]
        words += ", paler inside the margins"
    shades = []
    for lead, opacity in layers:
        regions = score_map.regions(state.weights, lead)
        if lead and (threshold := state.fit.decision.threshold):
            # The shades stay at their scores, each on its class's side of the threshold.
            leads = enumerate((lead + threshold, lead - threshold))
            regions = [score_map.regions(state.weights, max(0, own))[k] for k, own in leads]
        shades.append((regions, opacity))
    for k, color in enumerate(state.region_colors):
        with renderer.meaning(words):
            for regions, opacity in shades:
                renderer.fill(regions[k], faded(color, opacity))


def draw_boundaries(renderer: Renderer, state: PictureState, score_map: ScoreMap) -> bool:
    """Draw every line that comes from weights, and say whether the main one is in sight."""
    theme, weights, threshold = renderer.theme, state.weights, state.fit.decision.threshold

    def draw(
        words: str,
        rows: Floats,
        color: Color,
        width: float,
        dashes: Sequence[float] = (),
        level: float = 0,
    ) -> bool:
        lines = score_map.boundary(rows, level)
        with renderer.meaning(words):
            for line in lines:
                renderer.line(line, color, width, dashes)
        return bool(lines)

    for earlier, opacity in state.earlier_boundaries:
        draw(meanings.EARLIER, earlier, faded(theme.ink, opacity), 1, level=threshold)
    if (best := state.best_so_far) is not None:
        draw("The best boundary so far", best, theme.muted, 2, DOTTED)
    fewest = f"{boundary_noun(state.problem)} with the fewest errors"
    for line, color in state.best_lines:
        if len(state.problem.classes) > 2:
            draw(f"For each class, a {fewest}", line, color, 2.5, DASHED)
        else:
            draw(f"A {fewest}", line, faded(color, 0.55), 7)
    for other in state.other_boundaries:
        words, level = meanings.model(state, other.fit), other.fit.decision.threshold
        draw(words, other.weights, other.color, 2.5, other.dashes, level)
    if weights is None:
        return False
    if state.shows_margins:
        for level in (-1.0, 1.0):
            draw(meanings.MARGINS, weights, theme.muted, 1.3, DASHED, level=level)
    other_dashes = state.overlaid or state.best_lines
    if state.has_own_lines and state.solo is None and not other_dashes:
        for row, color in zip(weights, state.region_colors, strict=True):
            draw(meanings.OWN_BOUNDARIES, row[None], color, 1.5, DASHED)
    color, dashes = state.stroke
    words = meanings.model(state, state.fit)
    in_sight = draw(words, weights, color, 3.5 if state.overlaid else 3, dashes, threshold)
    if isinstance(score_map, StripScoreMap) and not in_sight:
        # It may run between two strips, and between categories alone it can be nowhere else.
        return all(state.strips) or sum(map(bool, score_map.regions(weights))) > 1
    return in_sight
