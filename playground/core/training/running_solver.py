"""One solver in the middle of a run."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, SolverFailure
from playground.core.solvers.exact.noise import in_data_units, without_noise
from playground.core.step_details import Update
from playground.core.training.setup import Subproblem

# Beyond this a score could overflow.
LARGEST_WEIGHT = 1e150


class RunningSolver:
    """It can look one step ahead, so that its last step is known to be the last."""

    def __init__(self, subproblem: Subproblem) -> None:
        self.subproblem = subproblem
        self.now = Iterate(subproblem.inputs.start)
        self.coming: Iterate | None = None
        self.ending = Ending.NO_OPTIMUM if subproblem.inputs.unbounded else Ending.STEP_LIMIT
        self.failure = ""
        self._ended = False
        self._optimum: Floats | None = None

    def look_ahead(self) -> Generator[None, None, None]:
        """Find out what is `coming`, unless that is known."""
        while not (self.coming or self._ended):
            self._resume()
            if not (self.coming or self._ended):
                yield None

    def advance(self) -> Generator[None, None, None]:
        """Take the step that is coming, if one is."""
        if self.coming:
            self.now, self.coming = self.coming, None
            if self.subproblem.exact:  # Its last weights are cleaned, so it must know at once.
                yield from self.look_ahead()
        elif isinstance(self.now.detail, Update):
            self.now = self.now._replace(detail=None)

    @property
    def objective(self) -> float | None:
        return self._in_data_units(self.now.objective)

    @property
    def condensed_mse(self) -> float | None:
        """The mean squared error, where a few points stand for all and so give it at once."""
        coordinates, y = self.subproblem.inputs.coordinates, self.subproblem.inputs.y
        if len(y) == coordinates.X.shape[0]:
            return None
        misses = self.now.weights @ coordinates.A - y
        return self._in_data_units(float(misses.dot(misses)) / len(y))

    @property
    def weights(self) -> Floats:
        inputs = self.subproblem.inputs
        if not (self._ended and self.subproblem.exact):
            return in_data_units(inputs.coordinates, self.now.weights, inputs.floor)
        if self._optimum is None:
            self._optimum = without_noise(inputs.coordinates, self.now.weights, inputs.floor)
        return self._optimum

    def _resume(self) -> None:
        try:
            # A step may overflow on trial. One that is taken ends the run as diverged.
            with np.errstate(over="ignore", invalid="ignore"):
                coming = next(self.subproblem.iterates)
        except SolverFailure as failure:
            self.ending, self.failure, self._ended = Ending.FAILED, str(failure), True
        except StopIteration as stop:
            self.ending, self._ended = stop.value, True
        else:
            if coming is None or self._is_finite(coming):
                self.coming = coming
            else:
                self.ending, self._ended = Ending.DIVERGED, True

    def _is_finite(self, iterate: Iterate) -> bool:
        size = float(np.abs(iterate.weights).max())
        return size <= LARGEST_WEIGHT and abs(self._in_data_units(iterate.objective) or 0) < np.inf

    def _in_data_units(self, objective: float | None) -> float | None:
        return objective and objective * self.subproblem.inputs.coordinates.target.scale**2
