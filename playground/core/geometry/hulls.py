"""Convex hulls in the plane, and what the separating lines leave to each of two."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.geometry.polygons import clip

_COMPASS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)], float)
_FEW = 200
_BATCH = 50_000
_MAX_TURNS = 100


def convex_hull(points: Floats) -> Floats:
    """The corners of the hull of `points` (n, 2), counterclockwise from the leftmost.

    Points on one line give its two ends, and points that all coincide give one.
    """
    if len(points) > _FEW:
        points = _outer(points)
    points = points[np.lexsort((points[:, 1], points[:, 0]))]
    distinct = np.ones(len(points), dtype=bool)
    distinct[1:] = (points[1:] != points[:-1]).any(axis=1)
    points = points[distinct]
    if len(points) <= 2:
        return points
    return np.concatenate([_chain(points)[:-1], _chain(points[::-1])[:-1]])


def _outer(points: Floats) -> Floats:
    """Drop what lies inside an octagon of the points themselves: of a cloud, nearly all."""
    sample = points[:: max(1, len(points) // 20_000)]
    spread = np.ptp(sample, axis=0)
    corners = sample[((_COMPASS * spread[::-1]) @ sample.T).argmax(axis=1)]
    edges = np.roll(corners, -1, axis=0) - corners
    real = edges.any(axis=1)
    if np.count_nonzero(real) < 3:
        return points
    inward = edges[real, ::-1] * (-1, 1)
    levels = (inward * (corners[real] - corners[0])).sum(axis=1, keepdims=True)
    kept = [corners]
    for start in range(0, len(points), _BATCH):
        part = points[start : start + _BATCH]
        kept.append(part[(inward @ (part - corners[0]).T <= levels).any(axis=0)])
    return np.concatenate(kept)


def _chain(points: Floats) -> Floats:
    """Andrew's monotone chain: of points sorted along x, those where the path turns left."""
    # Dropping every right turn at once is much faster, for as long as there are many.
    while len(points) > _FEW:
        dx, dy = np.diff(points, axis=0).T
        left = np.concatenate([[True], dx[:-1] * dy[1:] > dy[:-1] * dx[1:], [True]])
        if left.all():
            return points
        points = points[left]
        if len(points) > 0.95 * len(left):
            break
    chain: list[tuple[float, float]] = []
    for start in range(0, len(points), _BATCH):
        for x, y in points[start : start + _BATCH].tolist():
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - by) > (by - ay) * (x - bx):
                    break
                chain.pop()
            chain.append((x, y))
    return np.array(chain)


def claimed(
    own_hull: Floats, other_hull: Floats, box: tuple[tuple[float, float], tuple[float, float]]
) -> Floats:
    """The convex polygon, within `box`, that every separating line gives to `own_hull`.

    It is the hull and the shadow that it casts between the two inner common tangents. The hulls
    must be disjoint. Where all their points lie on one line, the shadow has no area.
    """
    (x0, x1), (y0, y1) = box
    # With the box as the unit square, angles mean the same whatever the axes' units are.
    corner, size = np.array([x0, y0]), np.array([x1 - x0, y1 - y0])
    own, other = (own_hull - corner) / size, (other_hull - corner) / size
    (a, ray_a, inward_a), (b, ray_b, inward_b) = _tangent(own, other, 1), _tangent(own, other, -1)
    axis = _unit(ray_a + ray_b + inward_a + inward_b)
    far = 8 * (np.abs(own).max() + 1)
    ends = np.array([a + far * ray_a, b + far * ray_b])
    polygon = convex_hull(np.concatenate([own, ends, ends + far * axis]))
    for side in ((1, 0, 0), (-1, 0, 1), (0, 1, 0), (0, -1, 1)):
        polygon = clip(polygon, np.array(side, dtype=np.float64))
    result: Floats = polygon * size + corner
    return result


def _tangent(own: Floats, other: Floats, turn: int) -> tuple[Floats, Floats, Floats]:
    """An inner common tangent: where it touches `own`, its direction, and its normal toward `own`.

    A line from one hull to the other is turned until neither has a corner on its wrong side.
    """
    touch = own.mean(axis=0)
    ray = _unit(touch - other.mean(axis=0))
    for _ in range(_MAX_TURNS):
        inward = turn * np.array([-ray[1], ray[0]])
        touch, across = own[(own @ inward).argmin()], other[(other @ inward).argmax()]
        if inward @ (touch - across) >= -1e-14 * np.abs([touch, across]).max():
            break
        ray = _unit(touch - across)
    return touch, ray, inward


def _unit(vector: Floats) -> Floats:
    result: Floats = vector / (np.hypot(*vector) or 1)
    return result
