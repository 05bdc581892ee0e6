"""What every solver is given, and what it gives back."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple

from playground.core.arrays import Floats, Targets
from playground.core.data.lifts import Term
from playground.core.objective.objective import Objective
from playground.core.objective.point_weights import PointWeights
from playground.core.run import Ending
from playground.core.solvers.exact.coordinates import Coordinates
from playground.core.step_details import StepDetail


@dataclass(frozen=True, eq=False)
class SolverInput:
    coordinates: Coordinates
    y: Targets  # ±1; class numbers for softmax and LDA; or a number, in the target's units
    start: Floats  # The rows of weights, laid end to end, in the solver's coordinates.
    objective_if_any: Objective | None
    floor: Floats  # Weights below this are rounding noise, and are shown as zero.
    seed: int = 0
    rate: float | None = None
    shuffle: bool = False
    full_steps: bool = False
    terms: tuple[Term, ...] = ()  # How the last features were lifted from the first.
    unbounded: bool = False  # The objective has no minimum.
    point_weights: PointWeights | None = None  # For a method without an objective to hold them.
    is_warm: bool = False  # The start is the optimum under a slightly stronger penalty.
    precise: bool = False  # It goes on past its tolerance, so that counts are the optimum's.

    @property
    def objective(self) -> Objective:
        assert self.objective_if_any is not None
        return self.objective_if_any

    def pace(self, step: int) -> float:
        """The share of a full step to take. Full steps would be over too soon to watch."""
        return 1.0 if self.full_steps or step > 30 else 0.03 * 1.12**step

    def slowed_paces(self) -> Iterator[float]:
        """Those of the first steps, which are not full ones."""
        return takewhile(lambda pace: pace < 1, map(self.pace, count()))


class Iterate(NamedTuple):
    weights: Floats
    objective: float | None = None
    passes: float = 0.0
    detail: StepDetail | None = None


# Yields the iterates after the start, with None wherever a long step may be canceled.
Iterates = Generator[Iterate | None, None, Ending]
Solver = Callable[[SolverInput], Iterates]


class SolverFailure(Exception):
    """A solver cannot go on. The message is a sentence for the user."""


def last_of(iterates: Iterates, start: Floats) -> Generator[None, None, tuple[Iterate, Ending]]:
    """Run a solver to its end without showing its steps."""
    last = Iterate(start)
    while True:
        try:
            last = next(iterates) or last
        except StopIteration as stop:
            return last, stop.value
        yield None
