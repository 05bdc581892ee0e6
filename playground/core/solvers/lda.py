"""Linear discriminant analysis (Fisher, 1936)."""

import numpy as np
from numpy.linalg import solve

from playground.core.arrays import Floats, Steps


def lda(X: Floats, y: Floats) -> Steps:
    """Take each class for a Gaussian, both with one covariance, and compare them.

    X is (n, d) and y is ±1. The score w·x + b is the log of the odds for +1.
    """
    negative, positive = X[y < 0], X[y > 0]
    mean_negative, mean_positive = negative.mean(axis=0), positive.mean(axis=0)

    deviations = np.vstack([negative - mean_negative, positive - mean_positive])
    covariance = deviations.T @ deviations / len(X)

    w = solve(covariance, mean_positive - mean_negative)
    yield w, -w @ X.mean(axis=0)  # The direction, through the middle of the data.

    midpoint = (mean_negative + mean_positive) / 2
    yield w, -w @ midpoint + np.log(len(positive) / len(negative))
