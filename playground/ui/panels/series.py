"""Reading a run of up to 100,000 steps in the time of one frame."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.run import Step
from playground.session.frame import Fit

_MOST_PICKED = 240
_MOST_WEIGHTLESS = 3  # LDA has no weights at its start and in its first two stages.


def picked_steps(count: int) -> Ints:
    """All steps of a short run. Of a long one the first ones, and then ever fewer."""
    if count <= _MOST_PICKED:
        return np.arange(count)
    return np.unique(np.rint(np.geomspace(20, count + 19, _MOST_PICKED)).astype(np.intp) - 20)


class StepErrors:
    """The training and held-out error of each step. Only new steps are read."""

    def __init__(self, read: Callable[[Step], tuple[float | None, float | None]]) -> None:
        self._read = read
        self.forget()

    def forget(self) -> None:
        self._start: Step | None = None
        self._counts = np.empty((0, 2))

    def of(self, fit: Fit) -> Floats:
        """(steps, 2), with NaN where a step has no weights to judge."""
        steps = fit.run.steps
        if steps[0] is not self._start:
            self._start, self._counts = steps[0], np.empty((0, 2))
        if new := steps[len(self._counts) :]:
            counts = np.array([*map(self._read, new)], float)
            self._counts = np.concatenate([self._counts, counts])
            for at, step in enumerate(steps[:_MOST_WEIGHTLESS]):
                unbegun = not at and replace(fit, at=0).unbegun
                if unbegun or (step.detail and not step.detail.has_weights):
                    self._counts[at] = np.nan
        return self._counts[: len(steps)]
