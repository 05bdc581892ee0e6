"""Solving  H x = right  from products with H alone (Hestenes and Stiefel, 1952)."""

from collections.abc import Callable, Generator

import numpy as np

from playground.core.arrays import Floats

Product = Callable[[Floats], Generator[None, None, Floats]]


def conjugate_gradients(
    times: Product, right: Floats, inverse: Floats, enough: float, most: int
) -> Generator[None, None, tuple[Floats, bool]]:
    """x, and whether what is left of `right` came down to `enough` within `most` products.

    `inverse` is a diagonal guess at H⁻¹, the preconditioner, and a rest r counts as r·(inverse r).
    Every x on the way lowers ½ x·Hx − right·x.
    """
    x, rest = np.zeros(len(right)), right.copy()
    direction = inverse * rest
    size = float(rest.dot(direction))
    for _ in range(most):
        if size <= enough:
            break
        image = yield from times(direction)
        curvature = float(direction.dot(image))
        if not curvature > 1e-18 * size:  # H is flat this way, as far as rounding lets one tell.
            return (x if x.any() else direction), False
        x += size / curvature * direction
        rest -= size / curvature * image
        guess = inverse * rest
        before, size = size, float(rest.dot(guess))
        direction *= size / before
        direction += guess
    return x, size <= enough
