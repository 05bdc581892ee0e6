"""The objective over a plane in weight space that passes through one step of a run.

The plane's axes are the first two weights of one row, as the penalty sees them: standardized
if the model is. The other weights stay as they are. So does the score of the mean point, and
b follows from that: with b itself fixed, data far from the origin would leave only a slit
of a valley. With one feature, that score is the second axis: for a number, the axes
are then the line's slope and its height at the mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, blocks
from playground.core.data.moments import near_origin, usable_scale
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.geometry.contours import outlines
from playground.core.geometry.polygons import Box
from playground.core.matrix import Matrix, dense, row_width
from playground.core.models.model import Model
from playground.core.models.model_objective import coefficients, point_weights
from playground.core.objective.point_weights import PointWeights
from playground.core.objective.residuals import residuals
from playground.core.scoring import scores
from playground.core.solvers.exact.linear_system import triangle
from playground.core.task import Task

# A quick surface is worked out from about this many points.
QUICK_POINTS = 160
_QUICK_SQUARES = 100_000  # For a number, from about this many values.
_QUICK_LOSSES, _FULL_LOSSES = 30_000, 40_000_000
_FEWEST_NODES, _MOST_QUICK_NODES, _MOST_NODES = 300, 1_000, 8_000
_BLOCK = 16_000  # Losses at a time, which keeps the arrays in the processor's cache.


@dataclass(frozen=True, eq=False)
class PointSummary:
    """What every slice needs to know of the points."""

    problem: Problem
    spread: Floats  # (d,) standard deviations
    few: Ints  # Training points that stand for all, in a quick surface…
    stands_for: Floats  # …and for how many each does.


def summarize(problem: Problem) -> Task[PointSummary]:
    X, y = problem.train.X, problem.train.y
    spread = usable_scale((yield from near_origin(X))[3])
    few, stands_for = [], []
    if problem.kind is TargetKind.NUMBER:
        count = min(len(y), _QUICK_SQUARES // max(row_width(X), 1) + 1)
        few.append(np.linspace(0, len(y) - 1, count).astype(np.intp))
        stands_for.append(np.full(count, len(y) / count))
    for label in range(len(problem.classes)):
        members = np.flatnonzero(y == label)
        count = min(len(members), -(-QUICK_POINTS * len(members) // len(y)))
        few.append(members[np.linspace(0, len(members) - 1, count).astype(np.intp)])
        stands_for.append(np.full(count, len(members) / count))
        yield None
    return PointSummary(problem, spread, np.concatenate(few), np.concatenate(stands_for))


@dataclass(frozen=True, eq=False)
class Surface:
    xs: Floats
    ys: Floats
    heights: Floats  # (len(ys), len(xs)): the objective
    here: float  # Its value at the step, which is one of the nodes.
    points: int  # How many training points it was worked out from.

    def contours(self, levels: Sequence[float]) -> list[list[Floats]]:
        """For each height, its loops of (x, y). Where one leaves the grid it follows the edge."""
        (rows, columns), low = self.heights.shape, self.heights.min()
        # The square root of a quadratic is a cone, where linear interpolation is nearly exact.
        rises = np.sqrt(self.heights - low)
        depths = np.sqrt(np.maximum(np.subtract(levels, low), 0))[:, None, None] - rises
        # One tall grid, with a chasm under each level's part, takes a single pass.
        stack = np.full((len(levels), rows + 1, columns), -1e300)
        stack[:, :-1] = depths / (rises.max() or 1)
        found: list[list[Floats]] = [[] for _ in levels]
        for loop in outlines(stack.reshape(-1, columns)):
            level = int((loop[0, 1] + 0.5) // (rows + 1))
            loop[:, 0] = np.interp(loop[:, 0], np.arange(columns), self.xs)
            loop[:, 1] = np.interp(loop[:, 1] - level * (rows + 1), np.arange(rows), self.ys)
            found[level].append(loop)
        return found


@dataclass(frozen=True, eq=False)
class Slice:
    summary: PointSummary
    model: Model  # One with a loss.
    weights: Floats  # (K, d+1): the step, in the data's units
    row: int = 0

    @cached_property
    def unit(self) -> Floats:
        spread = self.summary.spread
        return spread if self.model.standardize else np.ones(len(spread))

    @cached_property
    def _weighted(self) -> PointWeights | None:
        return point_weights(self.summary.problem, self.model)

    @property
    def has_two_weights(self) -> bool:
        return len(self.unit) > 1

    @property
    def mean_score(self) -> float:
        row = self.weights[self.row]
        return float(row[:-1] @ self.summary.problem.train.mean + row[-1])

    @cached_property
    def here(self) -> Floats:
        return self.project(self.weights[self.row])

    def project(self, rows: Floats) -> Floats:
        """Where rows of weights (…, d+1) lie, seen from above the plane: (…, 2)."""
        if self.has_two_weights:
            return rows[..., :2] * self.unit[:2]
        at_mean = rows[..., 0] * self.summary.problem.train.mean[0] + rows[..., 1]
        return np.stack([rows[..., 0] * self.unit[0], at_mean], axis=-1)

    def row_at(self, x: float, y: float) -> Floats:
        """The row of weights, in the data's units, at a place on the plane."""
        row: Floats = self.weights[self.row].copy()
        row[0] = x / self.unit[0]
        if self.has_two_weights:
            row[1] = y / self.unit[1]
        at_mean = self.mean_score if self.has_two_weights else y
        row[-1] = at_mean - row[:-1] @ self.summary.problem.train.mean
        return row

    def ball(self) -> Floats | None:
        """The places (n, 2) where the penalty is what it is at the step."""
        (x, y), penalty = self.here.tolist(), self.model.penalty
        if penalty == "none" or not self.has_two_weights:
            return None
        if penalty == "l1":
            reach = abs(x) + abs(y)
            return np.array([(reach, 0), (0, reach), (-reach, 0), (0, -reach), (reach, 0)])
        angles = np.arctan2(y, x) + np.linspace(0, 2 * np.pi, 57)
        radius = np.hypot(x, y)
        return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])

    def surface(self, box: Box, aspect: float, quick: bool = False) -> Task[Surface]:
        """The objective on a grid over `box`, with `aspect` times as many columns as rows."""
        known, total = self.summary, len(self.summary.problem.train)
        count = len(known.few) if quick else total
        budget, most = (_QUICK_LOSSES, _MOST_QUICK_NODES) if quick else (_FULL_LOSSES, _MOST_NODES)
        is_number = known.problem.kind is TargetKind.NUMBER
        rows = (min(max(budget / (1 if is_number else count), _FEWEST_NODES), most) / aspect) ** 0.5
        xs, ys = (
            _nodes(low, high, round(size), here)
            for (low, high), size, here in zip(box, (rows * aspect, rows), self.here, strict=True)
        )
        moves = np.stack(np.meshgrid(xs - self.here[0], ys - self.here[1]), axis=-1).reshape(-1, 2)
        losses = np.zeros(len(moves))
        width = len(self.weights) + row_width(known.problem.train.X) + 1
        for cut in blocks(count, width + 64, budget=16 * _BLOCK):
            chosen = known.few[cut] if quick else np.arange(cut.start, cut.stop)
            shares = known.stands_for[cut] if quick else np.ones(len(chosen))
            if self._weighted:
                shares = shares * self._weighted.relative_at(chosen)
            if is_number:
                losses += self._squares(chosen, shares, moves)
                yield cut.stop / count
                continue
            with np.errstate(over="ignore", invalid="ignore"):
                margins, slopes, rest = self._margins(chosen)
                losses += rest @ shares
            for nodes in blocks(len(moves), len(chosen), budget=_BLOCK):
                with np.errstate(over="ignore", invalid="ignore"):
                    losses[nodes] += self._loss(moves[nodes] @ slopes + margins) @ shares
                yield (cut.start + len(chosen) * nodes.stop / len(moves)) / count
        with np.errstate(over="ignore", invalid="ignore"):
            C = coefficients(self.model, total, self._weighted)[2]
            heights = self._penalties(xs, ys) + C * losses.reshape(len(ys), len(xs))
        here = heights[np.searchsorted(ys, self.here[1]), np.searchsorted(xs, self.here[0])]
        return Surface(xs, ys, heights, float(here), count)

    def _squares(self, chosen: Ints, shares: Floats, moves: Floats) -> Floats:
        """The squared residuals after each move. They are a quadratic, which three rows settle."""
        train = self.summary.problem.train
        X = train.X[chosen]
        with np.errstate(over="ignore", invalid="ignore"):
            misses = residuals(self.weights, X, train.y[chosen])
            root = triangle((np.vstack([self._slopes(X), misses]) * np.sqrt(shares)).T)
            squares: Floats = np.square(moves @ root[:, :2].T - root[:, 2]).sum(axis=1)
        return squares

    def _slopes(self, X: Matrix) -> Floats:
        """How the points' scores change along each axis: (2, n)."""
        slopes = np.ones((2, X.shape[0]))
        slopes[: X.shape[1]] = (
            (dense(X[:, :2]) - self.summary.problem.train.mean[:2]) / self.unit[:2]
        ).T
        return slopes

    def _loss(self, margins: Floats) -> Floats:
        assert self.model.spec.loss
        return self.model.spec.loss.value(np.ones(1), margins)

    def _margins(self, chosen: Ints) -> tuple[Floats, Floats, Floats]:
        """The row's margins (n,), their slopes along the axes (2, n), and the other losses."""
        problem, row = self.summary.problem, self.row
        X, y = problem.train.X[chosen], problem.train.y[chosen]
        score = scores(self.weights, X)
        signs = 2.0 * (y == np.array(problem.positives)[:, None]) - 1
        own, others = score[row], np.delete(score, row, axis=0)
        if self.model.is_softmax(len(problem.classes)):
            # Along one row, softmax is the logistic loss of its lead over all the others together.
            together = np.logaddexp.reduce(others, axis=0)
            rest = np.where(signs[row] > 0, 0, together - score[y, np.arange(len(y))])
            own = own - together
        else:
            rest = self._loss(others * np.delete(signs, row, axis=0)).sum(axis=0)
        return own * signs[row], self._slopes(X) * signs[row], rest

    def _penalties(self, xs: Floats, ys: Floats) -> Floats:
        l1, l2, _ = coefficients(self.model, len(self.summary.problem.train))

        def cost(w: Floats) -> Floats:
            return l1 * np.abs(w) + l2 * w * w / 2

        fixed = self.weights[:, :-1] * self.unit
        fixed[self.row, :2] = 0
        return float(cost(fixed).sum()) + cost(xs) + cost(ys * self.has_two_weights)[:, None]


def _nodes(low: float, high: float, count: int, here: float) -> Floats:
    """Even steps that overhang the range, and the step itself, and 0, where L1 has its crease."""
    rim = 0.04 * (high - low)
    return np.union1d(np.linspace(low - rim, high + rim, count), [here, min(max(0, low), high)])
