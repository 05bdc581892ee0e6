"""Solving with a curvature matrix that may be singular, as it is when two columns are equal."""

from collections.abc import Generator
from contextlib import suppress

import numpy as np

from playground.core.arrays import Floats, blocks

# Added to the diagonal, relative to it: a little more than the rounding in the matrix itself.
JITTER = 1e-14


def make_definite(matrix: Floats, least: Floats | float = 0.0) -> Floats:
    """Make a semidefinite matrix definite, in place, with a diagonal of `least` or more."""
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
            make_definite(scaled)


def inverse_root(M: Floats, weights: Floats, diagonal: Floats) -> Generator[None, None, Floats]:
    """W such that W Wᵀ is the inverse of  H = M diag(weights) Mᵀ + diag(diagonal)."""
    cuts = blocks(len(weights), len(M), budget=100_000, least=512)
    H = np.diag(diagonal)
    for cut in cuts:
        H += (M[:, cut] * weights[cut]) @ M[:, cut].T
        yield None
    size = np.sqrt(H.diagonal())
    with suppress(np.linalg.LinAlgError):
        W: Floats = np.linalg.inv(np.linalg.cholesky(H / size / size[:, None]).T)
        if np.vdot(W, W) < 1e11:
            return W / size[:, None]

    # Forming H has rounded its soft directions away. QR is slower, and keeps twice the digits.
    root = np.diag(np.sqrt(diagonal) / size + JITTER)
    for cut in cuts:
        rows = M[:, cut].T * np.sqrt(weights[cut, None]) / size
        root = triangle(np.vstack([rows, root]))
        yield None
    inverse: Floats = np.linalg.inv(root) / size[:, None]
    return inverse


def triangle(rows: Floats) -> Floats:
    """The R of a QR decomposition: fewer rows, with the same RᵀR."""
    return np.asarray(np.linalg.qr(rows, mode="r"))
