"""Wolfe's algorithm: the nearest points of two convex hulls."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.separability.arithmetic import Numbers
from playground.core.separability.corral import Corral


def wolfe(X: Numbers, positive: Mask, rows: Ints, corral: Corral) -> Generator[bool, None, None]:
    """Find the nearest points of the two classes' hulls.

    A point of a hull is a mix Σ λᵢ xᵢ of its class's points, with shares λᵢ ≥ 0 that add up to 1.
    The algorithm keeps a few points of each class, the corral, and shortens the gap between their
    two mixes:

    1. Look along the gap for the point that reaches farthest into it. If none does, stop.
    2. Take that point into the corral.
    3. Move the shares toward the closest two mixes. Whenever a share reaches zero on the way, drop
       its point and aim again.

    Each round shortens the gap, so no corral comes twice and the end is reached in finitely many.

    It improves `corral` in place, with the points X (n, d) that it will know as `rows`.
    Yields True after each round, and False at the pauses within one.
    """
    sides = {-1: np.flatnonzero(~positive), 1: np.flatnonzero(positive)}
    shortest, idle = corral.gap @ corral.gap, 0
    # Rounding can lead in a circle. Rounds that gain nothing measurable are therefore counted.
    while not corral.closed and idle <= X.shape[1] + 10:
        entering = _deepest(X, sides, corral)
        if entering is None:
            return
        i, sign = entering
        if not corral.add(X[i], sign, int(rows[i])):
            return
        yield from settle(corral)
        yield True
        length = corral.gap @ corral.gap
        shortest, idle = (length, 0) if length < shortest else (shortest, idle + 1)


def settle(corral: Corral) -> Generator[bool, None, None]:
    """Step 3: end on the closest two mixes of the points that remain, all shares positive."""
    while True:
        target, gap = corral.closest()
        shares = corral.shares
        falling = np.flatnonzero(target <= 0)
        if not len(falling):
            shares[:], corral.gap = target, gap
            return
        # How much of the way to the target each falling share lasts.
        lasts = [shares[i] / (shares[i] - target[i]) if shares[i] > 0 else 0 for i in falling]
        shares += min(lasts) * (target - shares)
        corral.drop(int(falling[lasts.index(min(lasts))]))
        yield False


def _deepest(X: Numbers, sides: dict[int, Ints], corral: Corral) -> tuple[int, int] | None:
    """Step 1: the point that reaches farthest into the gap, and its sign."""
    gap = corral.gap
    heights = X @ gap
    found, deepest = None, corral.noise * (gap @ gap)
    for sign, members in sides.items():
        level = heights[members]
        i = int(members[level.argmin() if sign > 0 else level.argmax()])
        parts = corral.edge(X[i], sign) * gap
        depth = -parts.sum()
        if depth > deepest and depth > corral.noise / 100 * np.abs(parts).sum():
            found, deepest = (i, sign), depth
    return found
