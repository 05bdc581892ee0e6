"""Newton's method."""

import numpy as np
from numpy.linalg import solve

from playground.core.arrays import Floats, Steps
from playground.core.objective.losses import LOGISTIC, Loss


def newton(X: Floats, y: Floats, loss: Loss = LOGISTIC, C: float = 1.0) -> Steps:
    """Minimize  ½‖w‖² + C Σ loss(y, w·x + b)  by jumps to the bottom of a parabola.

    X is (n, d) and y is ±1. The parabola has the objective's gradient g and its
    second derivatives H. With b as the last weight, v = (w, b).
    """
    n, d = X.shape
    A = np.column_stack([X, np.ones(n)])
    penalized = np.diag([1.0] * d + [0.0])
    v = np.zeros(d + 1)
    while True:
        f = A @ v
        g = penalized @ v + C * A.T @ loss.slope(y, f)
        H = penalized + C * A.T * loss.curvature(y, f) @ A
        step = -solve(H, g)
        v = v + step
        yield v[:-1], v[-1]
        if -g @ step < 1e-12:  # Next to nothing was left to gain.
            return
