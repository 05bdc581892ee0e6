"""Stochastic gradient descent (Robbins and Monro, 1951)."""

import numpy as np

from playground.core.arrays import Floats, Steps
from playground.core.objective.losses import LOGISTIC, Loss


def sgd(
    X: Floats, y: Floats, loss: Loss = LOGISTIC, C: float = 1.0, rate: float = 0.1, seed: int = 0
) -> Steps:
    """Minimize  ½‖w‖² + C Σ loss(y, w·x + b),  letting one point speak for all.

    X is (n, d) and y is ±1. Each pass takes the points in a new order.
    The caller decides when to stop.
    """
    n, d = X.shape
    random = np.random.default_rng(seed)
    w, b = np.zeros(d), 0.0
    while True:
        for i in random.permutation(n):
            slope = loss.slope(y[[i]], X[[i]] @ w + b)[0]
            w = w - rate * (slope * X[i] + w / (C * n))
            b = b - rate * slope
            yield w, b
