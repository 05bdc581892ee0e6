"""Solving  H x = right  from products with H alone (Hestenes and Stiefel, 1952)."""

from collections.abc import Callable, Generator

import numpy as np

from playground.core.arrays import Floats

Product = Callable[[Floats], Generator[None, None, Floats]]

# Each rest is at right angles to all before it, so there are no more products than unknowns. On
# correlated features rounding undoes that. With this few unknowns, it is cheap to restore.
FEW_UNKNOWNS = 300


def conjugate_gradients(
    times: Product,
    right: Floats,
    inverse: Floats,
    enough: float,
    most: int,
    on_move: Callable[[float], None] | None = None,
) -> Generator[None, None, tuple[Floats, bool]]:
    """x, and whether what is left of `right` came down to `enough` within `most` products.

    `inverse` is a guess at H⁻¹ or at its diagonal, and a rest r counts as r·(inverse r).
    Every x on the way lowers ½ x·Hx − right·x.
    `on_move` is told how far x goes along the last direction.
    """
    x, rest = np.zeros(len(right)), right.copy()
    direction = applied(inverse, rest)
    size = float(rest.dot(direction))
    earlier = np.empty((len(x) if len(x) <= FEW_UNKNOWNS else 0, len(x)))
    for k in range(most):
        if size <= enough:
            break
        image = yield from times(direction)
        curvature = float(direction.dot(image))
        if not curvature > 1e-18 * size:  # H is flat this way, as far as rounding lets one tell.
            return (x if x.any() else direction), False
        if k < len(earlier):
            earlier[k] = rest / size**0.5
        x += size / curvature * direction
        rest -= size / curvature * image
        if on_move:
            on_move(size / curvature)
        if 4 < k < len(earlier) - 1:
            rest -= (earlier[: k + 1] @ applied(inverse, rest)) @ earlier[: k + 1]
        guess = applied(inverse, rest)
        before, size = size, float(rest.dot(guess))
        direction *= size / before
        direction += guess
    return x, size <= enough


def applied(inverse: Floats, rest: Floats) -> Floats:
    return inverse * rest if inverse.ndim == 1 else inverse @ rest
