"""The few points that Wolfe's algorithm works with, and the least squares that it needs of them."""

from typing import Any

import numpy as np

from playground.core.arrays import Ints
from playground.core.separability.arithmetic import Numbers


class Corral:
    """Points of both classes with convex shares, which mix them into one point of each hull.

    The differences within the classes stay linearly independent, so there are never more than
    d + 2 points. An orthonormal basis of those differences is updated as points come and go,
    which costs O(d²) where solving afresh would cost O(d³). Floats and decimals both work.
    """

    def __init__(self, pair: Numbers, rows: tuple[int, int], noise: Any) -> None:
        """Start from `pair`: a point of the −1 hull, then one of the +1 hull."""
        d, kind = pair.shape[1], pair.dtype
        self.noise = noise
        self.size = 2
        self.origin = pair[0]
        self.gap = pair[1] - pair[0]  # From the mix of the −1 points to that of the +1 points.
        self._one = noise / noise
        self._spread = np.abs(self.gap)
        self._rows = np.zeros(d + 2, dtype=np.intp)
        self._signs = np.zeros(d + 2, dtype=np.int8)
        self._shares = np.zeros(d + 2, dtype=kind)
        self._points = np.zeros((d + 2, d), dtype=kind)  # Measured from the origin.
        self._basis = np.zeros((d, d), dtype=kind)
        # Changing the shares by _recipes[i] changes the gap by _basis[i].
        self._recipes = np.zeros((d, d + 2), dtype=kind)
        self._rows[:2], self._signs[:2], self._shares[:2] = rows, (-1, 1), self._one
        self._points[:2] = pair - self.origin

    @property
    def rows(self) -> Ints:
        return self._rows[: self.size]

    @property
    def signs(self) -> Ints:
        return self._signs[: self.size]

    @property
    def shares(self) -> Numbers:
        """A writable view. Those of each class add up to 1."""
        return self._shares[: self.size]

    @property
    def closed(self) -> bool:
        """Whether the two mixes coincide, each feature judged on its own scale."""
        full = self.size == len(self._rows)
        return full or bool((np.abs(self.gap) <= self.noise * self._spread).all())

    def pair(self) -> Numbers:
        """The two mixes (2, d), the −1 class first."""
        low = (self.shares * (self.signs < 0)) @ self._points[: self.size]
        pair: Numbers = np.array([low, low + self.gap]) + self.origin
        return pair

    def anchor(self, sign: int) -> int:
        """The position of this class's heaviest point."""
        return int((self.shares * (self.signs == sign)).argmax())

    def edge(self, point: Numbers, sign: int) -> Numbers:
        """How the gap would change if a whole share went from the anchor to `point`."""
        edge: Numbers = sign * (point - self.origin - self._points[self.anchor(sign)])
        return edge

    def add(self, point: Numbers, sign: int, row: int) -> bool:
        """Take a point in with a share of zero, unless it brings no new direction."""
        k, rank = self.size, self.size - 2
        anchor, offset = self.anchor(sign), point - self.origin
        spread = np.maximum(self._spread, np.abs(offset))
        rest, along = self._split(sign * (offset - self._points[anchor]))
        length = np.sqrt(rest @ rest)
        if k == len(self._rows) or not length > 0 or (np.abs(rest) <= self.noise * spread).all():
            return False
        recipe = np.zeros(k + 1, dtype=rest.dtype)
        recipe[:k] = -(along @ self._recipes[:rank, :k])
        recipe[k] += 1
        recipe[anchor] -= 1
        self._recipes[:rank, k] = 0
        self._recipes[rank, : k + 1], self._basis[rank] = recipe / length, rest / length
        self._rows[k], self._signs[k], self._points[k] = row, sign, offset
        self._shares[k], self._spread = 0 * self._one, spread
        self.size += 1
        return True

    def drop(self, position: int) -> None:
        """Let a point go. The last point takes its position."""
        last, rank = self.size - 1, self.size - 2
        basis, recipes = self._basis[:rank], self._recipes[:rank, : self.size]
        # Reflect the basis so that only one direction uses the point. Choosing the direction
        # that already uses it most keeps features of very different scales from mixing.
        use = recipes[:, position] * self._one
        pivot = int(np.abs(use).argmax())
        mirror = use / use[pivot]
        mirror[pivot] += np.sqrt(mirror @ mirror)
        doubled = mirror * (2 / (mirror @ mirror))
        for matrix in (basis, recipes):
            matrix -= doubled[:, None] * (mirror @ matrix)
            matrix[pivot] = matrix[-1]
        recipes[:, position] = recipes[:, last]
        for array in (self._rows, self._signs, self._shares, self._points):
            array[position] = array[last]
        self.size -= 1

    def closest(self) -> tuple[Numbers, Numbers]:
        """The shares and the gap of the closest two mixes, if shares could be negative."""
        gap, along = self._split((self.shares * self.signs) @ self._points[: self.size])
        shares = self.shares - along @ self._recipes[: self.size - 2, : self.size]
        positive = self.signs > 0
        shares /= np.where(positive, shares[positive].sum(), shares[~positive].sum())
        return shares, gap * int(self.size < len(self._rows))

    def _split(self, vector: Numbers) -> tuple[Numbers, Numbers]:
        """The part of `vector` at right angles to the basis, and its coordinates along it."""
        basis = self._basis[: self.size - 2]
        along = basis @ vector
        rest = vector - along @ basis
        # What is left of a long vector is mostly rounding, so project again until it holds still.
        for _ in range(4):
            more = basis @ rest
            along, rest = along + more, rest - more @ basis
            if more @ more <= self.noise * self.noise * (rest @ rest):
                break
        return rest, along
