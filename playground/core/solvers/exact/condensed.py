"""The fast path of least squares for many points.

A sum of squared residuals depends on the points only through their means and covariances. So one
pass measures those, and the solver gets 2(d + 1) points that have the same: with RᵀR the covariance
of (x, y), they are the mean ± √(d + 1) times each row of R.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Targets, blocks
from playground.core.data.moments import SMALLEST_SCALE
from playground.core.objective.design import ArrayDesign
from playground.core.solvers.exact.coordinates import Coordinates
from playground.core.solvers.exact.target_units import TargetUnits

FEWEST_POINTS = 5_000
FEWEST_VALUES = 100_000  # For classes, whose errors still take a pass over all the points.
# A column's variance that the others leave unexplained. Below this share, digits are lost.
_LEAST_UNEXPLAINED = 1e-6


def condensed(
    X: Floats, targets: Sequence[Targets], standardize: bool, is_number: bool
) -> Generator[None, None, tuple[Coordinates, list[Floats]] | None]:
    """The few points, and each target at them. None where only the points themselves will do."""
    n, d = X.shape
    if n < max(FEWEST_POINTS, 20 * d) or not (is_number or n * d >= FEWEST_VALUES):
        return None
    mean, covariance = yield from _moments(X, targets)
    spread = np.sqrt(np.maximum(covariance.diagonal(), 0.0))
    if (spread <= np.maximum(1e-12 * np.abs(mean), SMALLEST_SCALE)).any():
        return None
    correlation = covariance / spread / spread[:, None]
    variances, axes = np.linalg.eigh(correlation[:d, :d])
    if variances[0] < _LEAST_UNEXPLAINED * variances[-1]:
        return None
    explained = correlation[d:, :d] @ axes / np.sqrt(variances)
    unexplained = 1 - (explained**2).sum(axis=1)
    if (unexplained < _LEAST_UNEXPLAINED * (1 + (explained**2 / variances).sum(axis=1))).any():
        return None

    reach = spread * np.sqrt(d + 1)
    half = np.column_stack([axes * np.sqrt(variances), np.zeros(d)])
    A = np.vstack([np.hstack([half, -half]), np.ones(2 * d + 2)])
    coordinates = Coordinates(
        X, ArrayDesign(A), mean[:d], reach[:d], spread[:d] if standardize else np.ones(d)
    )
    half = np.column_stack([explained, np.sqrt(unexplained)]) * reach[d:, None]
    deviations = np.hstack([half, -half])
    if not is_number:
        return coordinates, list(deviations + mean[d:, None])
    units = TargetUnits.around(float(mean[d]), float(reach[d]))
    return replace(coordinates, target=units), list(deviations / units.scale)


def _moments(X: Floats, targets: Sequence[Targets]) -> Generator[None, None, tuple[Floats, Floats]]:
    """The means and the covariances of the features and then the targets."""
    n, d = X.shape
    every, size = n // 64 + 1, d + len(targets)
    # Measured from near the middle, the squares lose no digits to an offset.
    some = np.sort(np.vstack([X.T[:, ::every], *(y[::every] for y in targets)]))
    middle = some[:, some.shape[1] // 2]
    cuts = blocks(n, size, budget=65_536, least=1_024)
    room, ones = np.empty((size, cuts[0].stop)), np.ones(cuts[0].stop)
    sums, squares = np.zeros(size), np.zeros((size, size))
    for cut in cuts:
        block = room[:, : cut.stop - cut.start]
        np.subtract(X.T[:, cut], middle[:d, None], out=block[:d])
        for row, y in enumerate(targets, d):
            np.subtract(y[cut], middle[row], out=block[row])
        sums += np.vecdot(block, ones[: block.shape[1]])
        if size > 4:
            squares += block @ block.T
        else:  # For a few long rows, plain dot products are faster, and half of them will do.
            for row in range(size):
                squares[row, : row + 1] += np.vecdot(block[row], block[: row + 1])
        yield None
    shift, squares = sums / n, np.tril(squares) + np.tril(squares, -1).T
    return middle + shift, squares / n - shift * shift[:, None]
