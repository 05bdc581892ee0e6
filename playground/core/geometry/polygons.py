"""Exact lines, planes and regions, by clipping convex polygons.

A polygon is (n, d) vertices in order, in two or three dimensions. A row of weights (d+1,) stands
for the half-space w·x + b ≥ 0.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from playground.core.arrays import Floats

Box = tuple[tuple[float, float], ...]  # A range along each axis.

_CUBE_FACES = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])


def box_polygon(box: Sequence[Sequence[float]]) -> Floats:
    (left, right), (minimum, top) = box
    return np.array([[left, minimum], [right, minimum], [right, top], [left, top]], dtype=float)


def clip(polygon: Floats, weights: Floats) -> Floats:
    """The part of a convex polygon where w·x + b ≥ 0."""
    values = (polygon @ weights[:-1] + weights[-1]).tolist()
    kept = []
    for i, here in enumerate(values):
        before = values[i - 1]
        if before < 0 < here or here < 0 < before:
            kept.append(_zero_between(polygon[i - 1], polygon[i], before, here))
        if here >= 0:
            kept.append(polygon[i])
    return np.array(kept).reshape(-1, polygon.shape[1])


def clip_all(polygon: Floats, weights: Floats) -> Floats:
    """The part of a convex polygon that lies in every one of the half-spaces."""
    while len(polygon) and len(weights):
        values = weights[:, :-1] @ polygon.T + weights[:, -1:]
        cutting = values.min(axis=1) < 0
        if not cutting.any():
            break
        deepest = int(np.where(cutting, values.max(axis=1), np.inf).argmin())
        polygon = clip(polygon, weights[deepest])
        cutting[deepest] = False
        weights = weights[cutting]
    return polygon


def crossing(polygon: Floats, weights: Floats) -> Floats:
    """The two ends of the line w·x + b = 0 inside a convex polygon, or no points."""
    values = (polygon @ weights[:-1] + weights[-1]).tolist()
    ends = [
        _zero_between(polygon[i - 1], polygon[i], values[i - 1], here)
        for i, here in enumerate(values)
        if (values[i - 1] > 0) != (here > 0)
    ]
    return np.array(ends).reshape(-1, polygon.shape[1])


def regions(rows: Floats, polygon: Floats, lead: float = 0.0) -> list[Floats]:
    """For each class's row, where it beats all the others by `lead`; ties go to the earlier."""
    found = []
    for k, row in enumerate(rows):
        leads = np.delete(row - rows, k, axis=0)
        leads[:, -1] -= lead
        always_tied = not leads[:k].any(axis=1).all()
        found.append(polygon[:0] if always_tied else clip_all(polygon, leads))
    return found


def plane_in_cube(weights: Floats) -> Floats:
    """The polygon in which the plane w·x + b = 0 cuts the cube [−1, 1]³."""
    length = float(np.linalg.norm(weights[:3]))
    if not abs(weights[3]) < 2 * length:
        return np.empty((0, 3))
    normal = weights[:3] / length
    across = np.linalg.svd(normal[None])[2][1:]
    square = box_polygon(((-2, 2), (-2, 2))) @ across - normal * weights[3] / length
    return clip_all(square, _CUBE_FACES)


def walls(rows: Floats) -> Iterator[tuple[int, int, Floats]]:
    """The polygons inside the cube [−1, 1]³ where two classes tie for the highest score."""
    # A class that another one beats in the whole cube has no wall.
    leads = rows[:, None] - rows
    alive = (np.abs(leads[..., :3]).sum(axis=2) + leads[..., 3] >= 0).all(axis=1)
    for i, j in combinations(np.flatnonzero(alive).tolist(), 2):
        wall = clip_all(plane_in_cube(leads[j, i]), np.delete(leads[i], [i, j], axis=0))
        if len(wall) > 2:
            yield i, j, wall


def _zero_between(start: Floats, end: Floats, at_start: float, at_end: float) -> Floats:
    return start + (end - start) * (at_start / (at_start - at_end))
