"""Solving with a curvature matrix that may be singular, as it is when two columns are equal."""

import numpy as np

from playground.core.arrays import Floats

# Added to the diagonal, relative to it: a little more than the rounding in the matrix itself.
JITTER = 1e-14


def stiffen(matrix: Floats, least: Floats | float = 0.0) -> Floats:
    """Make a positive semidefinite matrix definite, in place, with a diagonal of `least` or more."""
    diagonal = matrix.reshape(-1)[:: len(matrix) + 1]
    np.maximum(diagonal * (1 + JITTER), least + 1e-250, out=diagonal)
    return matrix


def solve(matrix: Floats, right: Floats) -> Floats:
    """matrix⁻¹ right. Scaling the diagonal to 1 first makes the features' units irrelevant."""
    scale = matrix.diagonal() ** -0.5
    scaled = matrix * scale
    scaled *= scale[:, None]
    while True:
        try:
            solution: Floats = np.linalg.solve(scaled, right * scale) * scale
            return solution
        except np.linalg.LinAlgError:
            # Rounding in a long sum can cancel the jitter exactly.
            stiffen(scaled)
