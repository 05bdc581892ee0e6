"""The step of Newton's method under an L1 penalty:

    minimize over x   g·(x − v) + ½ (x − v)·H(x − v) + Σ l1ⱼ|xⱼ|

Once it is known which weights are zero and what signs the others have, this is a linear system.
So guess, solve, and correct the guess: a weight that would change its sign stops at zero, and a
zero weight that is pulled harder than the penalty holds it is set free.
"""

from collections.abc import Generator
from functools import partial

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.objective.objective import Expansion
from playground.core.solvers.exact.linear_system import solve


def sparse_minimum(
    v: Floats, expansion: Expansion, l1: Floats, guess: Floats
) -> Generator[None, None, tuple[Floats, bool]]:
    """The minimum, with exact zeros, and whether it was reached."""
    value, g, H = expansion

    def rise(x: Floats, to: Floats) -> float:
        move = to - x
        return float(move @ (g + H @ (x - v + move / 2)) + l1 @ (np.abs(to) - np.abs(x)))

    x, penalized = guess, l1 > 0
    signs = np.sign(x)
    stiffness = np.sqrt(H.diagonal())
    noise = 1e-9 * l1 + 1e-14 * stiffness * np.sqrt(value)
    settled = None
    for rounds in range(100 + 20 * len(v)):
        yield None
        free = np.flatnonzero((signs != 0) | ~penalized)
        if rounds > 10 and len(free) > 200 and rise(v, x) < 0:
            break  # Large solves are dear, and the next step carries on from here.
        pull = g + H @ (x - v) + l1 * signs
        target = x.copy()
        target[free] -= solve(H[free[:, None], free], pull[free])

        crossing = penalized & (target * signs < 0)
        if (crossing & (x == 0)).any():
            signs[crossing & (x == 0)] = 0
        elif crossing.any():
            shares = x[crossing] / (x - target)[crossing]
            stops = [_toward(x, target, share, penalized) for share in _tries(shares)]
            stops[0][np.flatnonzero(crossing)[shares.argmin()]] = 0
            x = min(stops, key=partial(rise, x))
            signs = np.sign(x)
        else:
            x, signs = target, np.sign(target)
            pull = g + H @ (x - v)
            excess = (np.abs(pull) - l1 - noise) * (penalized & (x == 0))
            # A round that gains nothing was set off by rounding, and would repeat for ever.
            if excess.max() <= 0 or (settled is not None and rise(settled, x) >= 0):
                return x, True
            settled = x
            strongest = np.argsort(-excess / stiffness)[: 4 + len(free) // 4]
            freed = strongest[excess[strongest] > 0]
            signs[freed] = -np.sign(pull[freed])
    return x, False


def _tries(shares: Floats) -> list[float]:
    """The first crossing always gains. Going on to stop several weights may gain more."""
    ordered = np.sort(shares)
    counts = 4 ** np.arange(int(np.log2(len(shares))) // 2 + 1)
    return [*ordered[counts - 1].tolist(), 1.0]


def _toward(x: Floats, target: Floats, share: float, penalized: Mask) -> Floats:
    moved = x + share * (target - x)
    moved[penalized & (moved * x < 0)] = 0
    return moved
