"""The perceptron (Rosenblatt, 1958)."""

import numpy as np

from playground.core.arrays import Floats, Steps


def perceptron(X: Floats, y: Floats, rate: float = 1.0) -> Steps:
    """Visit the points in turn, and add each one that is wrong to the weights.

    X is (n, d) and y is ±1. It ends only if a line separates the points.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    mistakes = True
    while mistakes:
        mistakes = False
        for i in range(len(y)):
            if y[i] * (w @ X[i] + b) <= 0:
                w = w + rate * y[i] * X[i]
                b = b + rate * y[i]
                mistakes = True
                yield w, b
