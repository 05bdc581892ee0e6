"""Other axes for features that nearly repeat each other, as the powers of a lift do.

A curvature matrix squares their ill-conditioning and so loses it in rounding. Along the axes found
here the features are uncorrelated and an L2 penalty is still a plain sum of squares, so the problem
stays the same. Where features repeat each other exactly, the shortest weights are chosen.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import EPSILON, blocks, products
from playground.core.objective.design import ArrayDesign
from playground.core.solvers.exact.coordinates import Coordinates
from playground.core.solvers.exact.linear_system import triangle

ILL_CONDITIONED = 1e-8


def decorrelated(coordinates: Coordinates) -> Generator[None, None, Coordinates]:
    """`space` itself, if its features are far enough from repeating each other."""
    A, (n, d) = coordinates.A, coordinates.X.shape
    if d == 1:
        return coordinates
    cuts = blocks(n, d + 1, budget=50_000, least=1024)
    gram = np.zeros((d + 1, d + 1))
    for cut in cuts:
        gram += products(A[:, cut], A[:, cut])
        yield None
    # The usual case, settled cheaply: even the raw matrix is far from singular.
    sizes = np.linalg.eigvalsh(gram)
    if sizes[0] > ILL_CONDITIONED * sizes[-1]:
        return coordinates
    mean = gram[-1, :-1] / n
    covariance = gram[:-1, :-1] / n - mean * mean[:, None]
    spread = np.sqrt(np.maximum(covariance.diagonal(), 0.0))
    live = np.flatnonzero(spread)
    spread, mean = spread[live], mean[live]
    correlation = covariance[live[:, None], live] / spread / spread[:, None]
    if len(live) < 2 or np.linalg.eigvalsh(correlation)[0] > ILL_CONDITIONED:
        return coordinates

    root = np.zeros((0, len(live)))
    for cut in cuts:
        root = triangle(np.vstack([root, (A[live, cut].T - mean) / spread]))
        yield None
    _, sizes, axes = np.linalg.svd(root)
    yield None
    blur = EPSILON * float((np.abs(coordinates.center / coordinates.scale)[live] / spread).max())
    rank = max(1, np.count_nonzero(sizes > (1e-14 + 2 * blur) * sizes[0]))
    # Rows of weights: those that move the scores, and those that leave them alone.
    moving, idle = axes[:rank] / sizes[:rank, None] / spread, axes[rank:]
    idle = np.where(np.abs(idle).max(axis=0, initial=0) > 1e-13 + 100 * blur, idle, 0) / spread
    stretch = coordinates.stretch[live]
    if len(idle):
        moving -= np.linalg.lstsq((idle * stretch).T, (moving * stretch).T)[0].T @ idle
    for _ in range(2):  # The second round sorts out the axes that the first saw as rounding.
        yield None
        moving = np.linalg.svd(moving * stretch, full_matrices=False)[0].T @ moving

    basis = np.zeros((d, d))
    basis[:rank, live] = moving
    turned, reach = np.ones_like(A), np.full(d, 1e-100)
    for cut in cuts:
        turned[:-1, cut] = basis @ A[:-1, cut]
        np.maximum(reach, np.abs(turned[:-1, cut]).max(axis=1), out=reach)
        yield None
    turned[:rank] /= reach[:rank, None]
    basis[:rank] /= reach[:rank, None]
    # Uncorrelated axes let any weights be matched one axis at a time.
    image = root @ (basis[:rank, live] * spread).T
    back = np.zeros((d, d))
    back[live, :rank] = (root * spread).T @ image / (image * image).sum(axis=0)
    return replace(coordinates, design=ArrayDesign(turned), basis=basis, back=back)
