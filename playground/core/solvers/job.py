"""What every solver is given, and what it gives back."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import NamedTuple

from playground.core.arrays import Floats
from playground.core.criterion import Criterion, Labels
from playground.core.lifts import Term
from playground.core.run import Ending, Gaussians
from playground.core.space import Space


@dataclass(frozen=True, eq=False)
class Job:
    space: Space
    y: Labels  # ±1, or class numbers for softmax and LDA
    start: Floats  # The rows of weights, laid end to end, in the coordinates of `space`.
    criterion: Criterion | None
    floor: Floats  # Weights below this are rounding noise, and are shown as zero.
    seed: int = 0
    rate: float | None = None
    shuffle: bool = False
    full_steps: bool = False
    terms: tuple[Term, ...] = ()  # How the last features were lifted from the first.
    unbounded: bool = False  # The criterion has no minimum.

    @property
    def objective(self) -> Criterion:
        assert self.criterion is not None
        return self.criterion

    def pace(self, step: int) -> float:
        """The share of a full step to take. Full steps would be over too soon to watch."""
        return 1.0 if self.full_steps or step > 30 else 0.03 * 1.12**step


class Iterate(NamedTuple):
    weights: Floats
    objective: float | None = None
    passes: float = 0.0
    focus: int = -1
    rate: float | None = None
    hull_points: Floats | None = None
    gaussians: Gaussians | None = None


# Yields the iterates after the start, with None wherever a long step may be canceled.
Iterates = Generator[Iterate | None, None, Ending]
Solver = Callable[[Job], Iterates]


def last_of(iterates: Iterates, start: Floats) -> Generator[None, None, tuple[Iterate, Ending]]:
    """Run a solver to its end without showing its steps."""
    last = Iterate(start)
    while True:
        try:
            last = next(iterates) or last
        except StopIteration as stop:
            return last, stop.value
        yield None
