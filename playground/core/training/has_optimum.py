"""Whether a loss that keeps falling, as the logistic one does, has an optimum without a penalty.

It has none exactly when some weights u leave no point behind, and put one ahead: r·u ≥ 0 for every
lead r (a point's own score less another class's) and r·u > 0 for one. More of u is then always
better. To find out, make u = Σ (1 + βᵣ) r as short as β ≥ 0 allows, by Lawson and Hanson's
non-negative least squares. The shortest u is either zero or such weights.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import EPSILON, Floats, Ints, blocks
from playground.core.solvers.exact.coordinates import Coordinates


def has_optimum(coordinates: Coordinates, y: Ints, classes: int) -> Generator[None, None, bool]:
    """`space` is centered, and y holds class numbers. Class 0 keeps zero weights."""
    leads = _Leads(coordinates, y, classes)
    total = yield from leads.prepare()
    cone = _Cone(total)
    for _ in range(200 + 50 * len(total)):
        u = cone.residual()
        length = float(np.linalg.norm(u))
        if length <= 8 * EPSILON * len(y) * classes:
            return True
        lowest, lead, highest = yield from leads.extremes(u / length)
        if lowest >= -leads.tolerance:
            return highest <= 100 * leads.tolerance
        yield from cone.admit(lead)
    return True


class _Leads:
    """Every r, without storing them: there are n × (classes − 1)."""

    def __init__(self, coordinates: Coordinates, y: Ints, classes: int) -> None:
        self.A, self.y, self.classes = coordinates.A, y, classes
        self.cuts = blocks(len(y), len(self.A) + classes, budget=100_000)
        # Neither the features' units nor the points' lengths matter, so even them out.
        self.typical = coordinates.design.typical
        self.lengths = np.empty(len(y))
        # Decimals that lie on a line miss it as floats, and by more the farther out they are.
        offsets = np.abs(coordinates.center) / coordinates.scale
        offsets *= self.A[:-1].any(axis=1) / self.typical[:-1]
        self.tolerance = 1e-13 + 4 * EPSILON * float(offsets.max())

    def prepare(self) -> Generator[None, None, Floats]:
        """Measure the points, and return the sum of all r."""
        total = np.zeros((self.classes - 1, len(self.A)))
        for cut in self.cuts:
            points = self.A[:, cut] / self.typical[:, None]
            self.lengths[cut] = np.sqrt(np.einsum("ij,ij->j", points, points))
            own = self.y[cut] == np.arange(1, self.classes)[:, None]
            total += ((self.classes * own - 1) / self.lengths[cut]) @ points.T
            yield None
        return total.ravel()

    def extremes(self, u: Floats) -> Generator[None, None, tuple[float, Floats, float]]:
        """The lowest r·u, its r, and the highest r·u."""
        weights = np.vstack([np.zeros(len(self.A)), u.reshape(-1, len(self.A))]) / self.typical
        lowest, highest, rival, point = np.inf, 0.0, 0, 0
        for cut in self.cuts:
            score = weights @ self.A[:, cut] / self.lengths[cut]
            ahead = np.take_along_axis(score, self.y[None, cut], axis=0) - score
            highest = max(highest, float(ahead.max()))
            k, i = divmod(int(ahead.argmin()), ahead.shape[1])
            if ahead[k, i] < lowest:
                lowest, rival, point = float(ahead[k, i]), k, cut.start + i
            yield None
        lead = np.zeros_like(weights)
        lead[self.y[point]] = self.A[:, point] / self.typical / self.lengths[point]
        lead[rival] = -lead[self.y[point]]
        return lowest, lead[1:].ravel(), highest


class _Cone:
    """The leads R with β > 0, as an orthonormal basis Q = T R that is cheap to update."""

    def __init__(self, total: Floats) -> None:
        self.total = total
        self.Q, self.T = np.zeros((2, len(total), len(total)))
        self.beta = np.zeros(0)

    def residual(self) -> Floats:
        return self._split(self.total)[1]

    def admit(self, lead: Floats) -> Generator[None, None, None]:
        k = len(self.beta)
        within, beyond = self._split(lead)
        length = np.linalg.norm(beyond)
        self.Q[k] = beyond / length
        self.T[k, :k] = -(within @ self.T[:k, :k]) / length
        self.T[:k, k], self.T[k, k] = 0, 1 / length
        self.beta = np.append(self.beta, 0.0)
        while k := len(self.beta):
            best = -(self.Q[:k] @ self.total) @ self.T[:k, :k]
            negative = np.flatnonzero(best < 0)
            if not len(negative):
                self.beta = best
                return
            shares = self.beta[negative] / (self.beta - best)[negative]
            self.beta = np.maximum(self.beta + shares.min() * (best - self.beta), 0.0)
            self._drop(int(negative[shares.argmin()]))
            yield None

    def _split(self, vector: Floats) -> tuple[Floats, Floats]:
        """Its coordinates in the basis, and the rest. The second round removes the rounding."""
        Q = self.Q[: len(self.beta)]
        within = Q @ vector
        beyond = vector - within @ Q
        again = Q @ beyond
        return within + again, beyond - again @ Q

    def _drop(self, index: int) -> None:
        """Reflect the basis so that only its last vector needs this lead, and cut that off."""
        k = len(self.beta)
        Q, T = self.Q[:k], self.T[:k, :k]
        mirror = T[:, index].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        mirror *= np.sqrt(2) / np.linalg.norm(mirror)
        for matrix in (Q, T):
            image = mirror @ matrix
            for cut in blocks(k, len(image), budget=32_768):
                matrix[cut] -= mirror[cut, None] * image
        T[:, index], self.beta[index] = T[:, -1], self.beta[-1]
        self.beta = self.beta[:-1]
