"""The score of each point under some weights.

Weights have the shape (K, d+1), with b last. K is 1 for two classes.
"""

import numpy as np

from playground.core.arrays import Floats
from playground.core.matrix import Matrix, reach_of, times

# Rounding can move a sum by this share of the sizes of its terms.
TIE = 2.0**-51


def scores(weights: Floats, X: Matrix, reach: float | None = None) -> Floats:
    """f(x) = w·x + b for every row of weights and every point: (K, n).

    A score that differs from zero, or from the highest score, by rounding alone is made equal to
    it: 0.1 + 0.2 − 0.3 is a tie. A caller that knows `reach_of(X)` can spare a pass over X.
    """
    result: Floats = times(weights[:, :-1], X)
    result += weights[:, -1:]
    if not result.size:
        return result
    # One bound for all the points nearly always shows that there is no tie.
    bound = TIE * float(np.abs(weights).sum()) * (reach or reach_of(X))
    if len(weights) == 1:
        if np.count_nonzero(result <= bound) > np.count_nonzero(result < -bound):
            result[np.abs(result) <= _rounding(weights, X)] = 0
    else:
        highest = np.maximum.reduce(result)
        if np.count_nonzero(result >= highest - 2 * bound) > X.shape[0]:
            np.copyto(result, highest, where=highest - result <= _rounding(weights, X))
    return result


def _rounding(weights: Floats, X: Matrix) -> Floats:
    sizes = TIE * np.abs(weights).max(axis=0)
    bounds: Floats = abs(X) @ sizes[:-1] + sizes[-1]
    return bounds
