"""What the weights cost:  Σⱼ l1ⱼ|vⱼ| + ½ l2ⱼ vⱼ²."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Penalty:
    """One of the two kinds is zero throughout, and both are for an intercept."""

    l1: Floats
    l2: Floats

    @cached_property
    def is_l1(self) -> bool:
        return bool(self.l1.any())

    @cached_property
    def reciprocal(self) -> Floats:
        """1 / each weight's coefficient, or 0 where it has none."""
        both = self.l1 + self.l2
        return 1 / np.where(both > 0, both, np.inf)

    def value(self, v: Floats) -> float:
        return float(self.l1.dot(np.abs(v)) if self.is_l1 else self.l2.dot(v * v) / 2)

    def gradient(self, v: Floats) -> Floats:
        """That of the L2 term. The L1 term has none, and takes a proximal step instead."""
        return self.l2 * v

    def proximal_step(self, v: Floats, rate: float) -> Floats:
        """Move each weight toward zero by rate × l1, and stop there."""
        if not self.is_l1:
            return v
        reach = rate * self.l1
        return v - np.minimum(np.maximum(v, -reach), reach)

    def l1_change(self, v: Floats, step: Floats) -> float:
        return float(self.l1.dot(np.abs(v + step) - np.abs(v))) if self.is_l1 else 0.0
