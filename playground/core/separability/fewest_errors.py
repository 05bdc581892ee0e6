"""The fewest errors that any line makes, for one or two features.

Slide a best line until it touches a point, and it can turn about that point without changing
any other point's side until it meets the next. So it is enough to take each point as the pivot,
sort the others by direction, and count the errors between each two directions: O(n² log n).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.lifts import Term
from playground.core.data.problem import Problem
from playground.core.decision import AT_ZERO
from playground.core.limits import BadInput
from playground.core.separability.arithmetic import Numbers, typed, whole_numbers
from playground.core.separability.verdicts import separate
from playground.core.task import Task, silently

MAX_POINTS = 1_000
_BATCH = 20_000  # Pairs of points between two yields.
_LINES_COMPARED = 3
_LINES_TRIED = 40


@dataclass(frozen=True, eq=False)
class BestLine:
    errors: int
    weights: Floats  # (d+1,) a line that makes that many, wherever floats can express one


def can_count(problem: Problem) -> bool:
    small = problem.dimension <= 2 and len(problem.train) <= MAX_POINTS
    return problem.ready and small and not problem.features.is_sparse


def fewest_errors(X: Floats, positive: Mask, terms: Sequence[Term] = ()) -> Task[BestLine]:
    """Exact on the decimals that were typed. The last columns of X are those of `terms`."""
    if X.shape[1] > 2 or not 0 < len(X) <= MAX_POINTS:
        raise BadInput(
            f"The fewest errors are counted for one or two features and 1 to {MAX_POINTS:,} points."
        )
    base = X[:, : X.shape[1] - len(terms)]
    _, first, place = np.unique(base + 0.0, axis=0, return_index=True, return_inverse=True)
    place = place.ravel()
    positives = np.bincount(place[positive], minlength=len(first))
    negatives = np.bincount(place[~positive], minlength=len(first))
    plane = _Plane(typed(X[first], terms))

    results = []
    size = max(1, _BATCH // len(first))
    for start in range(0, len(first), size):
        pivots = np.arange(start, min(start + size, len(first)))
        results.append((yield from _turn(plane, pivots, positives, negatives)))
        yield float(pivots[-1] + 1) / len(first)
    errors, room, sides = (np.concatenate(parts) for parts in zip(*results, strict=True))

    fewest = int(errors.min())
    best = np.flatnonzero(errors == fewest)
    splits = {sides[i].tobytes(): sides[i] for i in best[np.argsort(-room[best], kind="stable")]}
    lines: list[tuple[bool, float, Floats]] = []
    for split in list(splits.values())[:_LINES_TRIED]:
        width, weights = yield from _widest(X, positive, split[place] == positive, terms)
        lines.append(
            (AT_ZERO.count_errors(weights[None], X, 1 * positive) == fewest, width, weights)
        )
        if sum(faithful for faithful, _, _ in lines) == _LINES_COMPARED:
            break
    return BestLine(fewest, max(lines, key=lambda line: line[:2])[2])


class _Plane:
    """Distinct points with integer coordinates, and the directions between them."""

    def __init__(self, points: Numbers) -> None:
        columns = [whole_numbers(column) for column in points.T]
        self.exact = np.array([*columns, np.zeros(len(points), dtype=object)][:2])
        self.bits = int(np.abs(self.exact).max()).bit_length() + 1
        # Quotients of integers this small are equal as floats only if they are equal.
        self.small = self.bits <= 25
        # A float and its remainder give the difference of two neighbors to full precision.
        self.fits = self.bits <= 480
        rounded = self.exact if self.fits else self.exact >> (self.bits - 480)
        self.high = rounded.astype(np.float64)
        self.low = (rounded - np.frompyfunc(int, 1, 1)(self.high)).astype(np.float64)
        self.span = np.maximum(np.ptp(self.high, axis=1), 1)
        self.rank = np.argsort(sorted(range(len(points)), key=lambda i: tuple(self.exact[::-1, i])))

    def around(self, pivots: Ints) -> Task[tuple[Ints, Mask, Floats]]:
        """For each pivot: the points in the order in which a line turning about it meets them,
        whether the line can stop after each, and the angles."""
        dx, dy = self.high[:, None, :] - self.high[:, pivots, None]
        if not self.small:
            more = self.low[:, None, :] - self.low[:, pivots, None]
            dx, dy = dx + more[0], dy + more[1]
        slopes = np.divide(-dx, dy, out=np.full(dx.shape, -np.inf), where=dy != 0)
        order = np.argsort(slopes, axis=1)
        slopes = np.take_along_axis(slopes, order, axis=1)
        stops = np.ones(slopes.shape, dtype=bool)
        stops[:, :-1] = slopes[:, :-1] < slopes[:, 1:]
        if not self.small:
            with np.errstate(invalid="ignore"):
                close = np.diff(slopes, axis=1) < 1e-13 * np.abs(slopes[:, 1:])
            for i in np.flatnonzero(close.any(axis=1) | (not self.fits)):
                keys = self._exact_slopes(pivots[i])
                # Python's sort is quick on what the floats have nearly sorted.
                order[i] = sorted(order[i].tolist(), key=keys.tolist().__getitem__)
                stops[i, :-1] = keys[order[i, :-1]] != keys[order[i, 1:]]
                yield None
        return order, stops, np.arctan(slopes * (self.span[1] / self.span[0]))

    def _exact_slopes(self, pivot: int) -> Numbers:
        """Integers in the order of the slopes, with enough bits to tell any two apart."""
        dx, dy = self.exact - self.exact[:, pivot, None]
        level = dy == 0
        dy[level] = -1
        keys: Numbers = (dx << 2 * self.bits) // -dy
        keys[level] = -(1 << 3 * self.bits + 1)
        return keys


def _turn(
    plane: _Plane, pivots: Ints, positives: Ints, negatives: Ints
) -> Task[tuple[Ints, Floats, Mask]]:
    """For each pivot: the fewest errors, the angle that allows them, and the positive side."""
    order, stops, angles = yield from plane.around(pivots)
    each = np.arange(len(pivots))
    # The line starts just short of level, with the positive side above it.
    above = plane.rank > plane.rank[pivots, None]
    cost = np.where(above, negatives, positives)
    change = np.where(above, positives, negatives) - cost
    cost[each, pivots] = change[each, pivots] = 0
    wrong = np.take_along_axis(change, order, axis=1).cumsum(axis=1) + cost.sum(axis=1)[:, None]
    others = (positives + negatives).sum() - (positives + negatives)[pivots]
    either_way = np.minimum(wrong, others[:, None] - wrong)

    room = np.diff(angles, axis=1, append=angles[:, :1] + np.pi)
    # An angle is at most π, so it only breaks ties.
    stop = np.where(stops, either_way - room / 4, np.inf).argmin(axis=1)
    passed = np.empty_like(above)
    np.put_along_axis(passed, order, np.arange(order.shape[1]) <= stop[:, None], axis=1)
    sides = above ^ passed ^ (wrong[each, stop] > either_way[each, stop])[:, None]
    sides[each, pivots] = positives[pivots] > negatives[pivots]
    errors = either_way[each, stop] + np.minimum(positives, negatives)[pivots]
    return errors, room[each, stop], sides


def _widest(
    X: Floats, positive: Mask, right: Mask, terms: Sequence[Term]
) -> Task[tuple[float, Floats]]:
    """The widest gap that keeps the `right` rows right, and its line.

    No other row lies in that gap: it could be put right too, and there would be fewer errors.
    """
    X_right, side = X[right], positive[right]
    if side.all() or not side.any():
        # Calling every point the same is best, as a line beside all of them does.
        weights = np.zeros(X.shape[1] + 1)
        low, span = X[:, 0].min(), np.ptp(X[:, 0])
        clearance = max(span / 10, abs(low) * 1e-9) if span else max(1, abs(low) / 10)
        weights[[0, -1]] = 1, clearance - low
        return 0.0, weights if side.all() else 0 - weights
    verdict = yield from silently(separate(X_right, side, terms))
    assert verdict.weights is not None and verdict.width is not None
    weights = verdict.weights
    if AT_ZERO.count_errors(weights[None], X_right, 1 * side):
        # The gap is as narrow as rounding. Set the threshold by the scores as floats give them.
        w = weights[:-1] / np.abs(weights[:-1]).max()
        weights = np.append(w, -(w[None] @ X.T)[0, right & ~positive].max())
        # A score within rounding of zero is a tie, which only the negative side wins.
        raised = weights + np.outer(
            np.arange(16), np.eye(len(weights))[-1] * np.spacing(abs(weights[-1]))
        )
        weights = min(raised, key=lambda row: AT_ZERO.count_errors(row[None], X_right, 1 * side))
    return verdict.width, weights
