"""The linear SVM by the method of multipliers (Hestenes and Powell, 1969)."""

import numpy as np

from playground.core.arrays import Floats, Steps


def multipliers(X: Floats, y: Floats, C: float = 1.0) -> Steps:
    """Minimize  ½‖w‖² + C Σ max(0, 1 − y (w·x + b))  with the hinge's corner rounded.

    X is (n, d), dense or sparse, and y is ±1. Each point has a multiplier α that moves
    its rounded corner. Once no α changes, the minimum is that of the sharp hinge.
    """
    w, b, alpha = np.zeros(X.shape[1]), 0.0, np.zeros(len(y))
    rate = 1 / (1 + C * ((X * X).sum() + len(y)))
    while True:
        # Any smooth method will do for the rounded problem. Newton-CG is far quicker.
        for _ in range(100):
            pull = np.clip(alpha + C * (1 - y * (X @ w + b)), 0, C)
            w, b = w - rate * (w - X.T @ (pull * y)), b + rate * (pull @ y)
        yield w, b
        if np.abs(pull - alpha).max() < 1e-6 * C:
            return
        alpha = pull
