"""The one prediction rule that regions, the probe and every error count share.

Weights have the shape (K, d+1), with b last. K is 1 for two classes.
"""

import numpy as np

from playground.core.arrays import Floats, Ints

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


def winners(score: Floats) -> Ints:
    """The second class where f > 0; of several the highest score, and on a tie the earlier."""
    if len(score) == 1:
        positive: Ints = (score[0] > 0).view(np.int8)
        return positive
    # A running maximum is several times faster than argmax along the short axis.
    best, winner = score[0].copy(), np.zeros(score.shape[1], dtype=np.int8)
    for k in range(1, len(score)):
        np.maximum(winner, (score[k] > best) * np.int8(k), out=winner)
        np.maximum(best, score[k], out=best)
    return winner


def predict(weights: Floats, X: Floats) -> Ints:
    return winners(scores(weights, X))


def count_errors(weights: Floats, X: Floats, y: Ints) -> int:
    return int(np.count_nonzero(predict(weights, X) != y))
