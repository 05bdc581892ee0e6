"""What training produces."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from playground.core.arrays import Floats
from playground.core.step_details import StepDetail


class Ending(StrEnum):
    """A one-vs-rest run takes the last of these that any of its models reached."""

    CONVERGED = "converged"
    RETURNED = "returned"  # A custom solver ended. Nothing is claimed of its weights.
    STEP_LIMIT = "step-limit"
    STALLED = "stalled"  # Rounding keeps the solver from going on, or from proving its answer.
    DIVERGED = "diverged"
    NO_OPTIMUM = "no-optimum"
    NOT_SEPARABLE = "not-separable"
    FAILED = "failed"  # A custom solver went wrong.


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    weights: Floats  # (K, d+1) in the data's units, b last; always finite
    objective: float | None
    errors: int  # 0 for a number
    test_errors: int = 0
    passes: float = 0.0  # The work so far, in passes over the training points.
    detail: StepDetail | None = None
    best: int | None = None  # The step with the fewest errors so far, where the method keeps it.
    margin: float | None = None  # Only the user's own line comes with its least margin.
    mse: float | None = None  # For a number: the mean squared error…
    test_mse: float | None = None  # …and that of the held-out points, if there are any.


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    classes: tuple[int, ...] = ()  # The one-vs-rest classes that ended this way.
    failure: str = ""  # What went wrong, as a sentence.


@dataclass(frozen=True, eq=False)
class Run:
    steps: Sequence[Step]  # The start comes first.
    outcome: Outcome | None  # None while training goes on, and where it is refused.
    refusal: str = ""  # Why the model cannot be trained, as a sentence.
