"""Newton's method with conjugate gradients, for more weights than a Hessian has room for."""

import numpy as np

from playground.core.arrays import Floats, Steps
from playground.core.objective.losses import LOGISTIC, Loss


def newton_cg(X: Floats, y: Floats, loss: Loss = LOGISTIC, C: float = 1.0) -> Steps:
    """Minimize  ½‖w‖² + C Σ loss(y, w·x + b)  by Newton steps that never form H.

    X is (n, d), dense or sparse, and y is ±1. Conjugate gradients solve H step = −g
    from products H p alone, and each is two passes over what X stores.
    """
    v = np.zeros(X.shape[1] + 1)  # (w, b)
    while True:
        f = X @ v[:-1] + v[-1]
        slope, curvature = C * loss.slope(y, f), C * loss.curvature(y, f)
        g = np.append(v[:-1] + X.T @ slope, slope.sum())
        if g @ g < 1e-16:  # The ground is flat.
            return
        step, rest, p = 0 * g, -g, -g
        while rest @ rest > 1e-4 * (g @ g):  # A rough step will do.
            bent = curvature * (X @ p[:-1] + p[-1])
            Hp = np.append(p[:-1] + X.T @ bent, bent.sum())
            length = (rest @ rest) / (p @ Hp)
            step, before, rest = step + length * p, rest, rest - length * Hp
            p = rest + (rest @ rest) / (before @ before) * p
        v = v + step
        yield v[:-1], v[-1]
