"""The array types that cross the layers, and working through large arrays in blocks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Targets = NDArray[Any]  # ±1, or class numbers; small integers where there are many
Steps = Iterator[tuple[Floats, float]]  # What a textbook solver yields: (w, b)

EPSILON = float(np.finfo(np.float64).eps)


def products(B: Floats, A: Floats) -> Floats:
    """B Aᵀ. For a few long rows, plain dot products are faster than the matrix routine."""
    few_and_long = len(A) <= 4 and len(B) <= 9 and A.shape[1] > 1_000
    result: Floats = np.vecdot(B[:, None], A) if few_and_long else B.dot(A.T)
    return result


def blocks(count: int, cost: int, budget: int = 1_000_000, least: int = 1) -> list[slice]:
    """Cut `count` items of `cost` values each into slices of about `budget` values."""
    size = max(budget // cost, least)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def frozen(values: NDArray[Any], kind: type) -> NDArray[Any]:
    """Read-only, and copied only if its type or its order has to change."""
    array: NDArray[Any] = np.asfortranarray(values, dtype=kind)
    array.flags.writeable = False
    return array
