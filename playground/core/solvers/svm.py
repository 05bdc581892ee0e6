"""The linear support vector machine (Cortes and Vapnik, 1995), by an interior-point method."""

import numpy as np
from numpy.linalg import solve

from playground.core.arrays import Floats, Steps


def svm(X: Floats, y: Floats, C: float = 1.0) -> Steps:
    """Minimize  ½‖w‖² + C Σ max(0, 1 − y (w·x + b))  through its dual:

        minimize ½ α·Qα − Σ α   with 0 ≤ α ≤ C and y·α = 0;   then w = Σ α y x.

    X is (n, d) and y is ±1. A barrier −μ Σ log α(C − α) keeps α inside its box.
    Newton's method follows the minimum as μ shrinks; b is the multiplier of y·α = 0.
    """
    Q = np.outer(y, y) * (X @ X.T)
    alpha = C / 2 / np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    mu = C
    while mu > 1e-10 * C:
        g = Q @ alpha - 1 - mu / alpha + mu / (C - alpha)
        H = Q + np.diag(mu / alpha**2 + mu / (C - alpha) ** 2)
        system = np.block([[H, y[:, None]], [y, np.zeros(1)]])
        solution = solve(system, np.append(-g, 0))
        step, b = solution[:-1], solution[-1]
        while np.any((alpha + step <= 0) | (alpha + step >= C)):
            step = step / 2
        alpha, mu = alpha + step, 0.8 * mu
        yield (alpha * y) @ X, b
