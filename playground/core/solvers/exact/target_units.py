"""A number to predict, in units that make it as large as the labels ±1 of two classes.

Every tolerance of the solvers is then right for a number too, whatever its scale and offset.
"""

import math
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.constant_columns import without_rounding
from playground.core.data.moments import SMALLEST_SCALE


class TargetUnits(NamedTuple):
    """A solver sees (y − center) / scale, and an objective that is smaller by scale²."""

    center: float = 0.0
    scale: float = 1.0

    @classmethod
    def around(cls, center: float, reach: float) -> "TargetUnits":
        """The scale is a power of two, so that dividing by it rounds nothing."""
        size = max(reach or abs(center) or 1.0, SMALLEST_SCALE)
        return cls(center, 2.0 ** math.frexp(size)[1])


def scaled_target(y: Floats) -> tuple[Floats, TargetUnits]:
    """Centered, with |y| ≤ 1. A constant is exactly zero."""
    y = without_rounding(y[:, None])[:, 0]
    some = np.sort(y[:: len(y) // 64 + 1])
    center = float(some[len(some) // 2])
    units = TargetUnits.around(center, max(float(y.max()) - center, center - float(y.min())))
    scaled = y - center
    scaled /= units.scale
    return scaled, units
