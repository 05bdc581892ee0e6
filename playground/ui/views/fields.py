"""The score over a flat picture, cut into zones and lines in pixels."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from playground.core import geometry
from playground.core.arrays import Floats
from playground.core.contours import outlines
from playground.core.scoring import scores
from playground.ui.theme import faded
from playground.ui.views.axes import Axes
from playground.ui.views.ink import DASHED, DOTTED, Color, Ink
from playground.ui.views.subject import Subject

# Zones reach this far past the plot, so that the clip hides the outer part of their outlines.
_OVERHANG = 6
_CELL = 6
_PROBABILITIES = (0.7, 0.9, 0.99)
_LEADS = (0.5, 1.0, 2.0, 4.0)


class FlatField:
    """A score that is linear in the picture, so that zones are exact polygons."""

    def __init__(self, area: Floats, to_picture: Callable[[Floats], Floats]) -> None:
        """`to_picture` turns rows of weights into rows over the coordinates of `area`."""
        self._area, self._to_picture = area, to_picture

    def zones(self, weights: Floats, lead: float = 0.0) -> list[list[Floats]]:
        regions = geometry.regions(self._to_picture(weights), self._area, lead)
        return [[region] if len(region) > 2 else [] for region in regions]

    def boundary(self, weights: Floats, level: float = 0.0) -> list[Floats]:
        if len(weights) > 1:
            rows = self._to_picture(weights)
            return [
                wall
                for k, zone in _rivaling(self.zones(weights))
                for wall in _walls(
                    k, np.vstack([zone[0], zone[0][:1]]), lambda at: scores(rows, at)
                )
            ]
        ends = geometry.crossing(self._area, self._to_picture(weights)[0] - (0, 0, level))
        return [ends] if len(ends) else []


class CurvedField:
    """A score that lifting has bent, traced on a grid."""

    def __init__(self, xs: Floats, ys: Floats, to_features: Callable[[Floats], Floats]) -> None:
        self._origin, self._step = np.array([xs[0], ys[0]]), (xs[1] - xs[0], ys[1] - ys[0])
        self._shape, self._to_features = (len(ys), len(xs)), to_features
        self._features = to_features(np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]).T)

    def zones(self, weights: Floats, lead: float = 0.0) -> list[list[Floats]]:
        values = scores(geometry.per_class(weights), self._features)
        zones = []
        for k, own in enumerate(values):
            ahead = own - np.delete(values, k, axis=0).max(axis=0) - lead
            # A tie goes to the earlier class.
            ahead[(ahead == 0) & (own > values[:k].max(axis=0, initial=-np.inf))] = 1e-300
            zones.append(self._trace(ahead))
        return zones

    def boundary(self, weights: Floats, level: float = 0.0) -> list[Floats]:
        if len(weights) > 1:
            return [
                wall
                for k, zone in _rivaling(self.zones(weights))
                for loop in zone
                for wall in _walls(k, loop, lambda at: scores(weights, self._to_features(at)))
            ]
        values = scores(weights, self._features)[0] - level
        return [] if values.min() > 0 else self._trace(values)

    def _trace(self, values: Floats) -> list[Floats]:
        return [loop * self._step + self._origin for loop in outlines(values.reshape(self._shape))]


Field = FlatField | CurvedField


def _rivaling(zones: list[list[Floats]]) -> list[tuple[int, list[Floats]]]:
    """The classes in sight with their zones, unless one of them fills the picture."""
    seen = [(label, zone) for label, zone in enumerate(zones) if zone]
    return seen if len(seen) > 1 else []


def _walls(label: int, loop: Floats, scores_at: Callable[[Floats], Floats]) -> list[Floats]:
    """The stretches of a zone's outline that face a later class, so that each is drawn once."""
    if len(loop) < 4:
        return []
    values = scores_at((loop[1:] + loop[:-1]) / 2)
    values[label] = -np.inf
    pieces = np.split(loop, np.flatnonzero(values.argmax(axis=0) < label) + 1)
    return [piece for piece in pieces if len(piece) > 1]


def field_over(subject: Subject, axes: Axes, area: QRectF, features: int) -> Field:
    """The field of a plot whose axes show the first one or two features."""
    area = area.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
    box = (area.left(), area.right()), (area.top(), area.bottom())
    if subject.problem.terms:
        # Many terms get a coarser grid, which keeps a frame's work about the same.
        cell = _CELL * max(1.0, math.sqrt(subject.problem.dimension / 12 * area.width() / 850))
        xs, ys = (np.linspace(low, high, int((high - low) / cell) + 2) for low, high in box)
        return CurvedField(
            xs,
            ys if features == 2 else ys[[0, -1]],
            lambda pixels: subject.completed(axes.values(pixels)[:, :features]),
        )

    def to_pixels(weights: Floats) -> Floats:
        rows = subject.sliced(weights, features)
        w = rows[:, :2] * (1, features == 2)
        per_pixel = w / axes.scale
        return np.column_stack([per_pixel, rows[:, -1] + w @ axes.center - per_pixel @ axes.anchor])

    return FlatField(geometry.box_polygon(box), to_pixels)


def shading_levels(subject: Subject) -> tuple[tuple[float, ...], str]:
    """The leads at which confidence shading deepens, and its legend."""
    contender, weights = subject.contender, subject.weights
    two_sided = weights is not None and len(weights) == 1
    if two_sided and contender.has_probability:
        leads = tuple(math.log(p / (1 - p)) for p in _PROBABILITIES)
        return leads, "Shades deepen at the probabilities 0.7, 0.9 and 0.99"
    where = "the scores ±0.5, ±1, ±2 and ±4" if two_sided else "leads of 0.5, 1, 2 and 4 in score"
    return _LEADS, f"Shades deepen at {where}"


def draw_zones(ink: Ink, subject: Subject, field: Field) -> None:
    if subject.weights is None:
        return
    layers = [(0.0, 0.12)]
    if subject.view.shading:
        layers = [(0.0, 0.04), *((lead, 0.07) for lead in shading_levels(subject)[0])]
    elif subject.shows_margins:
        layers = [(0.0, 0.06), (1.0, 0.07)]
    for lead, opacity in layers:
        zones = field.zones(subject.weights, lead)
        for zone, color in zip(zones, subject.zone_colors, strict=True):
            ink.fill(zone, faded(color, opacity))


def draw_boundaries(ink: Ink, subject: Subject, field: Field) -> bool:
    """Draw every line that comes from weights, and say whether the main one is in sight."""
    theme, weights = ink.theme, subject.weights

    def draw(
        rows: Floats, color: Color, width: float, dashes: Sequence[float] = (), level: float = 0
    ) -> bool:
        lines = field.boundary(rows, level)
        for line in lines:
            ink.line(line, color, width, dashes)
        return bool(lines)

    for ghost, opacity in subject.ghosts:
        draw(ghost, faded(theme.ink, opacity), 1)
    if (best := subject.best_so_far) is not None:
        draw(best, theme.muted, 2, DOTTED)
    for line, color in subject.best_lines:
        if len(subject.problem.classes) > 2:
            draw(line, color, 2.5, DASHED)
        else:
            draw(line, faded(color, 0.55), 7)
    for rival, color, dashes in subject.rivals:
        draw(rival, color, 2.5, dashes)
    if weights is None:
        return False
    if subject.shows_margins:
        for level in (-1.0, 1.0):
            draw(weights, theme.muted, 1.3, DASHED, level=level)
    other_dashes = subject.overlaid or subject.best_lines
    if subject.has_own_lines and subject.solo is None and not other_dashes:
        for row, color in zip(weights, subject.zone_colors, strict=True):
            draw(row[None], color, 1.5, DASHED)
    color, dashes = subject.stroke
    return draw(weights, color, 3.5 if subject.overlaid else 3, dashes)
