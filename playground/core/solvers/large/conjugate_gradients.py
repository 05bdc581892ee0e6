"""Solving  H x = right  from products with H alone (Hestenes and Stiefel, 1952)."""

from collections.abc import Callable, Generator

import numpy as np

from playground.core.arrays import Floats

Product = Callable[[Floats], Generator[None, None, Floats]]
Preconditioner = Callable[[Floats], Floats]  # A cheap guess at H⁻¹ times a vector.


def conjugate_gradients(
    times: Product, right: Floats, precondition: Preconditioner, enough: float, most: int
) -> Generator[None, None, tuple[Floats, Floats, bool]]:
    """x, what is left of `right`, and whether that came down to `enough` within `most` products.

    A rest r is measured as r · precondition(r). Every x on the way lowers ½ x·Hx − right·x.
    """
    x, rest = np.zeros(len(right)), right.copy()
    direction = precondition(rest)
    size = float(rest.dot(direction))
    for _ in range(most):
        if size <= enough:
            break
        image = yield from times(direction)
        curvature = float(direction.dot(image))
        if not curvature > 1e-14 * size:  # H is flat this way, as far as rounding lets one tell.
            return (x if x.any() else direction), rest, False
        x += size / curvature * direction
        rest -= size / curvature * image
        guess = precondition(rest)
        before, size = size, float(rest.dot(guess))
        direction *= size / before
        direction += guess
    return x, rest, size <= enough
