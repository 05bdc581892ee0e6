"""One search for a proof of separability, in one precision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.separability.arithmetic import Numbers, Precision, decimals, typed
from playground.core.separability.certificates import (
    TwoClasses,
    exactly_meet,
    short_of,
    surely_meet,
)
from playground.core.separability.corral import Corral
from playground.core.separability.wolfe import settle, wolfe
from playground.core.separability.work import DECIMAL, ELEMENT, ROUND, TYPED, Work

EXACT_FEATURES = 60  # Up to here a search never settles for floating point.
WIDTH_TOLERANCE = 1e-7
_MAX_ELIMINATION = (EXACT_FEATURES + 2) ** 3
_SAMPLE = 500  # Rows of each class to start from, and rows to add at a time.
_LARGEST_WEIGHT = 1e250  # Beyond this a score could overflow.


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None  # None is undecided, which must never be read as False.
    width: float | None  # The widest gap, where it is known: the distance between the hulls.
    exact: bool  # False where the verdict or the width rests on floating point.
    rows: tuple[Ints, Ints]  # The points of the proof: the negative side, then the positive.
    shares: tuple[Floats, Floats]  # Their convex weights, which mix them into `nearest`.
    # (2, d) the nearest points of the two hulls, or their common point twice. A sparse X gives
    # neither these nor the weights, which would take more memory than X.
    nearest: Floats
    weights: Floats | None  # (d+1,) the widest gap's boundary; the nearest points score ∓1
    cut_short: bool = False  # The work ran out: going on may find the answer, or the width.

    @property
    def names_points(self) -> bool:
        """Whether the proof is one of points. A gap of unknown width has no nearest points."""
        return bool(len(self.rows[0]))

    def of_rows(self, rows: Ints) -> "Verdict":
        """A verdict on `X[rows]`, with the points of its proof numbered as in X."""
        return replace(self, rows=(rows[self.rows[0]], rows[self.rows[1]]))


_NO_ROWS = np.zeros(0, dtype=np.intp)
UNDECIDED = Verdict(
    separable=None,
    width=None,
    exact=True,
    rows=(_NO_ROWS, _NO_ROWS),
    shares=(np.zeros(0), np.zeros(0)),
    nearest=np.zeros((0, 0)),
    weights=None,
    cut_short=True,
)


class Search:
    """Wolfe's algorithm in one precision, on a working set of rows that grows as needed."""

    corral: Corral

    def __init__(self, classes: TwoClasses, scale: Floats, precision: Precision) -> None:
        self.classes, self.scale, self.precision = classes, scale, precision
        self._scale = decimals(scale) if precision.digits else scale
        self._price = DECIMAL * max(1, precision.digits // 70) ** 2 if precision.digits else 1

    def run(self, hint: Ints | None) -> Work[Verdict | None]:
        """The verdict, or None if this precision cannot prove one."""
        return self.precision.run(self._search(hint))

    def _search(self, hint: Ints | None) -> Work[Verdict | None]:
        classes, d = self.classes, len(self.scale)
        most = max(8, min(2 * d, 10_000 // d)) if self.precision.digits else max(_SAMPLE, 2 * d)
        if hint is None or len(set(classes.positive[hint].tolist())) < 2:
            rows = _sample(classes.positive, most)
            yield 2 * len(classes.positive) + 4 * ELEMENT * len(rows) * d + ROUND
            yield from self._start(_facing_pair(classes, rows))
        else:
            rows = hint.copy()
            yield from self._start(rows)
        shortest, idle = None, 0
        while idle < 3:
            corral = self.corral
            yield len(rows) * d * (TYPED if self.precision.digits else 4 * ELEMENT) + ROUND
            rounds = wolfe(self._points(rows), classes.positive[rows], rows, corral)
            yield from self._counted(rounds, len(rows))
            length = corral.gap @ corral.gap
            if corral.closed or not length > 0:
                return (yield from self._prove_meeting())
            late = yield from short_of(classes, self._weights(), 1 - WIDTH_TOLERANCE, most)
            if not len(late):
                return self.apart() if self._gap_is_real() else None
            if np.isin(late, rows).all():
                break
            # Looking through decimals is slow, so they keep only the rows that matter now.
            rows = np.union1d(corral.rows if self.precision.digits else rows, late)
            shortest, idle = (
                (length, 0) if not shortest or length < shortest else (shortest, idle + 1)
            )
        return None

    def _counted(self, pauses: Iterator[bool], rows: int) -> Work[None]:
        """A round looks at the rows and projects on the corral. Dropping a point rewrites that."""
        d = len(self.scale)
        for whole_round in pauses:
            size = self.corral.size
            products = (rows + 12 * size) * d if whole_round else 9 * size * (d + size)
            yield self._price * products // (3 if self.precision.digits else 1) + 2 * ROUND

    def _points(self, rows: Ints) -> Numbers:
        points = self.classes.X[rows]
        if self.precision.digits:
            points = typed(points, self.classes.terms)
        return points * self._scale

    def _start(self, rows: Ints) -> Work[None]:
        points, positive = self._points(rows), self.classes.positive[rows]
        first = [int(positive.argmin()), int(positive.argmax())]
        corral = Corral(points[first], (rows[first[0]], rows[first[1]]), self.precision.noise)
        self.corral = corral
        if len(rows) > 2:
            for point, side, row in zip(points, positive, rows, strict=True):
                corral.add(point, 1 if side else -1, row)
                yield self._price * 6 * corral.size * len(point) + ROUND
            # Even shares, so that only a point with no part in the answer is dropped.
            for side in (corral.signs < 0, corral.signs > 0):
                corral.shares[side] = corral.shares[side].sum() / int(side.sum())
            yield from self._counted(settle(corral), 0)

    def _weights(self) -> Numbers:
        """The bisector of the two mixes, in the data's units."""
        weights = bisector(self.corral)
        weights[:-1] *= self._scale
        return weights

    def _gap_is_real(self) -> bool:
        """Whether the shares do mix to points that close: then no wider gap exists."""
        corral = self.corral
        points = self._points(corral.rows)
        blur = corral.noise if self.precision.digits else self.classes.slack
        gap = (corral.shares * corral.signs) @ (points - points[0])
        bound = np.abs(gap) + 4 * blur * (corral.shares @ np.abs(points))
        return float((bound @ bound) / (corral.gap @ corral.gap)) <= 1 + 2 * WIDTH_TOLERANCE

    def _prove_meeting(self) -> Work[Verdict | None]:
        classes, corral = self.classes, self.corral
        everyone, needed = corral.rows, corral.rows[corral.shares > corral.noise]
        yield len(everyone) ** 3 // 2 + ROUND
        shares = surely_meet(classes, everyone)
        if shares is not None:
            return meeting(classes, everyone, shares)
        for rows in (needed, everyone) if len(needed) < len(everyone) else (everyone,):
            if len(rows) >= 2 and len(rows) ** 2 * len(self.scale) <= _MAX_ELIMINATION:
                shares = yield from exactly_meet(classes, rows)
                if shares is not None:
                    return meeting(classes, rows, shares)
        return None

    def clears(self, floor: float) -> Work[bool]:
        """Whether the present boundary gives every row y·f(x) > floor."""
        with self.precision.context():
            if not self.corral.gap @ self.corral.gap > 0:
                return False
            weights = self._weights()
        return not len((yield from short_of(self.classes, weights, floor, 1)))

    def apart(self) -> Verdict:
        corral = self.corral
        with self.precision.context():
            weights = self._weights()
            if self.precision.digits:
                weights /= max(1, np.abs(weights).max() / Decimal(_LARGEST_WEIGHT))
            width = float(np.sqrt(corral.gap @ corral.gap))
            nearest = (corral.pair() / self._scale).astype(np.float64)
        rows, shares = by_side(self.classes, corral.rows, corral.shares.astype(np.float64))
        return Verdict(True, width, True, rows, shares, nearest, weights.astype(np.float64))


def bisector(corral: Corral) -> Numbers:
    """The weights under which the corral's two mixes score −1 and +1."""
    w = corral.gap * (2 / (corral.gap @ corral.gap))
    return np.append(w, -1 - w @ corral.pair()[0])


def meeting(classes: TwoClasses, rows: Ints, shares: Floats, exact: bool = True) -> Verdict:
    sides, parts = by_side(classes, rows, shares)
    # The side with fewer points gives the common point with less rounding: often with none.
    fewer = int(len(sides[1]) < len(sides[0]))
    common = parts[fewer] @ classes.X[sides[fewer]]
    return Verdict(False, None, exact, sides, parts, np.array([common, common]), None)


def coinciding(pair: Ints) -> Verdict:
    """For a negative and a positive row with the same values."""
    rows, shares = (pair[:1], pair[1:]), (np.ones(1), np.ones(1))
    return replace(UNDECIDED, separable=False, rows=rows, shares=shares, cut_short=False)


def by_side(
    classes: TwoClasses, rows: Ints, shares: Floats
) -> tuple[tuple[Ints, Ints], tuple[Floats, Floats]]:
    order = np.argsort(rows)
    rows, shares = rows[order], shares[order]
    high, low = (shares > 0) & classes.positive[rows], (shares > 0) & ~classes.positive[rows]
    parts = shares[low] / shares[low].sum(), shares[high] / shares[high].sum()
    return (rows[low], rows[high]), parts


def _sample(positive: Mask, count: int) -> Ints:
    """Evenly spaced rows, about `count` of each class."""
    if len(positive) <= 2 * count:
        return np.arange(len(positive))
    sides = np.flatnonzero(~positive), np.flatnonzero(positive)
    return np.concatenate([side[:: max(1, len(side) // count)] for side in sides])


def _facing_pair(classes: TwoClasses, rows: Ints) -> Ints:
    """The point of each class that reaches farthest toward the other's mean."""
    points, positive = classes.X[rows], classes.positive[rows]
    count = np.count_nonzero(positive)
    heights = points @ (np.where(positive, 1 / count, -1 / (len(rows) - count)) @ points)
    low, high = np.where(positive, -np.inf, heights), np.where(positive, heights, np.inf)
    return rows[[low.argmax(), high.argmin()]]
