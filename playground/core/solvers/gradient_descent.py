"""Gradient descent."""

import numpy as np

from playground.core.arrays import Floats, Steps
from playground.core.objective.losses import LOGISTIC, Loss


def gradient_descent(
    X: Floats, y: Floats, loss: Loss = LOGISTIC, C: float = 1.0, rate: float = 0.1
) -> Steps:
    """Minimize  ½‖w‖² + C Σ loss(y, w·x + b)  by steps down its gradient.

    X is (n, d) and y is ±1. The gradient is divided by C·n, which makes its
    first term a mean over the points. The caller decides when to stop.
    """
    n, d = X.shape
    w, b = np.zeros(d), 0.0
    while True:
        slopes = loss.slope(y, X @ w + b)
        w = w - rate * (slopes @ X / n + w / (C * n))
        b = b - rate * slopes.mean()
        yield w, b
