"""The stochastic average gradient (Le Roux, Schmidt and Bach, 2012)."""

import numpy as np

from playground.core.arrays import Floats, Steps
from playground.core.objective.losses import LOGISTIC, Loss


def sag(
    X: Floats, y: Floats, loss: Loss = LOGISTIC, C: float = 1.0, rate: float = 0.1, seed: int = 0
) -> Steps:
    """Minimize  ½‖w‖² + C Σ loss(y, w·x + b)  with remembered gradients.

    X is (n, d) and y is ±1. Each step refreshes the slope of one point, and
    follows the mean gradient of all seen so far. The caller decides when to stop.
    """
    n, d = X.shape
    random = np.random.default_rng(seed)
    w, b = np.zeros(d), 0.0
    slopes, seen = np.zeros(n), set()
    while True:
        for i in random.choice(np.arange(n), n):
            slopes[i] = loss.slope(y[[i]], X[[i]] @ w + b)[0]
            seen.add(i)
            w = w - rate * (slopes @ X / len(seen) + w / (C * n))
            b = b - rate * slopes.sum() / len(seen)
            yield w, b
