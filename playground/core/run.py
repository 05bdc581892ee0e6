"""What training produces."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from playground.core.arrays import Floats


class Ending(StrEnum):
    """A one-vs-rest run takes the last of these that any of its models reached."""

    CONVERGED = "converged"
    STEP_LIMIT = "step-limit"
    STALLED = "stalled"  # Rounding keeps the solver from going on, or from proving its answer.
    DIVERGED = "diverged"
    NO_OPTIMUM = "no-optimum"
    NOT_SEPARABLE = "not-separable"


@dataclass(frozen=True, eq=False)
class Gaussians:
    """What LDA has worked out so far, in the data's units."""

    stage: str  # "means", "covariance", "direction" or "threshold"
    means: Floats  # (classes, d)
    covariance: Floats | None  # (d, d), from the second stage on


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    weights: Floats  # (K, d+1) in the data's units, b last; always finite
    objective: float | None
    errors: int
    test_errors: int = 0
    # For each row of weights, the training point whose update made this step, or −1.
    focus: tuple[int, ...] = ()
    passes: float = 0.0  # The work so far, in passes over the training points.
    best: int | None = None  # The perceptron's step with the fewest errors so far.
    hull_points: Floats | None = None  # (K, 2, d): a point in the −1 hull and one in the +1 hull
    gaussians: Gaussians | None = None
    margin: float | None = None  # Only the user's own line comes with its least margin.


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    classes: tuple[int, ...] = ()  # The one-vs-rest classes that ended this way.
    rate: float | None = None  # The rate that was used, where there is one.


@dataclass(frozen=True, eq=False)
class Run:
    steps: Sequence[Step]  # The start comes first.
    outcome: Outcome | None  # None while training goes on.
