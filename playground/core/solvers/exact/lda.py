"""Linear discriminant analysis: every class is a Gaussian, and all share one covariance Σ.

    fₖ(x) = Σ⁻¹μₖ·x − ½ μₖ·Σ⁻¹μₖ + log(prior of class k)

A prior is the class's share of the points, times its weight if it has one.
There is nothing to iterate, so the steps are the stages of the calculation.
"""

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.step_details import Gaussians

SINGULAR = 1e-13
SHRINKAGE = 1e-6


def exact_lda(inputs: SolverInput) -> Iterates:
    coordinates, y = inputs.coordinates, inputs.y
    Z, (n, d) = coordinates.A[:-1], coordinates.X.shape
    classes = np.arange(y.max() + 1, dtype=y.dtype)[:, None]
    cuts = blocks(n, d + len(classes), budget=40_000, least=512)

    sums = np.zeros((len(classes), d + 1))
    for cut in cuts:
        sums += (y[cut] == classes).astype(np.float64) @ coordinates.A[:, cut].T
        yield None
    means, shares = sums[:, :-1] / sums[:, -1:], sums[:, -1] / n
    shown_means = means * coordinates.scale + coordinates.center
    yield Iterate(inputs.start, passes=1, detail=Gaussians("means", shown_means, None))

    covariance = np.zeros((d, d))
    for cut in cuts:
        deviations = Z[:, cut] - means.T.take(y[cut], axis=1)
        covariance += deviations @ deviations.T / n
        yield None
    shown = covariance * coordinates.scale * coordinates.scale[:, None]
    yield Iterate(inputs.start, passes=2, detail=Gaussians("covariance", shown_means, shown))

    def stage(name: str, w: Floats, at_center: Floats) -> Iterate:
        rows = np.column_stack([w, at_center - w @ center])
        weights = rows[1] - rows[0] if len(rows) == 2 else rows.ravel()
        return Iterate(weights, passes=2, detail=Gaussians(name, shown_means, shown))

    center = shares @ means
    offsets = means - center
    w = _divide(offsets, covariance)
    yield stage("direction", w, np.zeros(len(w)))
    priors = shares
    if weights := inputs.point_weights:
        priors = shares * weights.of_classes / weights.mean
    yield stage("threshold", w, np.log(priors) - (w * offsets).sum(axis=1) / 2)
    return Ending.CONVERGED


def _divide(offsets: Floats, covariance: Floats) -> Floats:
    """offsets Σ⁻¹. A direction in which no class spreads at all is given a slight spread.

    A pseudo-inverse would drop that direction, though it may be the very one that separates.
    """
    spread = np.sqrt(covariance.diagonal())
    spread = np.where(spread > 1e-14, spread, 1.0)
    variances, axes = np.linalg.eigh(covariance / spread / spread[:, None])
    variances[variances <= SINGULAR * max(variances[-1], 1.0)] = SHRINKAGE
    w: Floats = (offsets / spread) @ axes / variances @ axes.T / spread
    return w
