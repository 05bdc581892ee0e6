"""The score of each point under some weights.

Weights have the shape (K, d+1), with b last. K is 1 for two classes.
"""

import numpy as np

from playground.core.arrays import Floats

# Rounding can move a sum by this share of the sizes of its terms.
TIE = 2.0**-51


def scores(weights: Floats, X: Floats) -> Floats:
    """f(x) = w·x + b for every row of weights and every point: (K, n).

    A score that differs from zero, or from the highest score, by rounding alone is made equal to
    it: 0.1 + 0.2 − 0.3 is a tie.
    """
    result = weights[:, :-1] @ X.T
    result += weights[:, -1:]
    if not result.size:
        return result
    sizes = TIE * np.abs(weights).max(axis=0)
    if len(weights) > 1:
        highest = np.maximum.reduce(result)
        np.copyto(result, highest, where=highest - result <= np.abs(X) @ sizes[:-1] + sizes[-1])
    elif np.abs(result).min() <= sizes.sum() * max(X.max(), -X.min(), 1):
        result[np.abs(result) <= np.abs(X) @ sizes[:-1] + sizes[-1]] = 0
    return result
