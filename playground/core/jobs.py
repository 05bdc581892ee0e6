"""From a problem and a model's settings to running solvers, one for each one-vs-rest class."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np

from playground.core.algorithms import ALGORITHMS
from playground.core.arrays import Floats
from playground.core.criterion import Labels
from playground.core.decorrelation import decorrelated
from playground.core.existence import has_optimum
from playground.core.losses import LOGISTIC
from playground.core.model import Model
from playground.core.noise import optimum_floor, sum_floor, tidy
from playground.core.objective import coefficients, criterion_for
from playground.core.problem import Problem
from playground.core.run import Ending
from playground.core.solvers.descent import gradient_descent, sag, sgd
from playground.core.solvers.job import Iterates, Job, Solver, last_of
from playground.core.space import Space, given_space, scaled_space, standardized_space
from playground.core.starts import random_start, tamed

# A textbook method has converged when its objective is this close to the optimal one.
TOLERANCE = 1e-8
DIVERGENCE = 1e6

AUTOMATIC: dict[str, Solver] = {
    name: getattr(import_module(f"playground.core.solvers.{row.solver}"), row.solver)
    for name, row in ALGORITHMS.items()
}
TEXTBOOK: dict[str, Solver] = {"gd": gradient_descent, "sgd": sgd, "sag": sag}


@dataclass(frozen=True, eq=False)
class Plan:
    """One solver's work."""

    job: Job
    iterates: Iterates
    exact: bool  # It works in well-scaled coordinates, and ends on an optimum to the last digits.
    positive: int | None  # The class that it sets against the rest, if there are several.


def plan(problem: Problem, model: Model, seed: int) -> Generator[None, None, list[Plan]]:
    spec, knobs, X, y = model.spec, model.knobs, problem.train.X, problem.train.y
    exact = spec.rescales and model.solver == "auto"
    rate = model.rate if "rate" in knobs else None
    start = model.first_guess

    base = yield from (scaled_space if spec.rescales else given_space)(X, model.standardize)
    # Turning the axes would change an L1 penalty.
    home = (yield from decorrelated(base)) if spec.loss and model.penalty != "l1" else base
    space = home if model.solver == "auto" else (yield from _descent_space(X, model))

    joint = model.fits_together(len(problem.classes))
    rows = len(problem.positives) if joint else 1
    plans = []
    for positive in [None] if joint else problem.positives:
        labels = y if positive is None else _signs(y == positive)
        criterion = criterion_for(model, space, labels, rows)
        floor = optimum_floor(space, criterion) if exact else np.zeros(len(space.A))
        job = Job(
            space,
            labels,
            np.zeros(rows * len(space.A)),
            criterion,
            floor if spec.has_objective or exact else sum_floor(space, rate or 1.0),
            seed,
            rate,
            model.shuffle,
            model.full_steps,
            problem.terms,
            unbounded=(yield from _unbounded(model, base, labels, rows)),
        )
        if isinstance(start, tuple):
            job = replace(job, start=np.tile(space.from_data(np.array(start, float)), rows))
        elif start == "random":
            job = replace(job, start=random_start(job, positive or 0))
        several = positive if len(problem.classes) > 2 else None
        plans.append(Plan(job, _iterates(model, job, home), exact, several))
        yield None
    return plans


def _descent_space(X: Floats, model: Model) -> Generator[None, None, Space]:
    """One rate in standardized coordinates is a rate of its own for each feature."""
    if not model.scales_rate:
        return given_space(X, model.standardize)
    assert model.spec.loss
    _, l2, C = coefficients(model, len(X))
    # On a tiny feature the penalty bends more than the loss, and would set the rate for all.
    least = (l2 / (C * len(X) * model.spec.loss.steepest_bend)) ** 0.5
    return standardized_space(X, model.standardize, least)


def _signs(positive: Labels) -> Labels:
    # Floats multiply faster, but 32 classes of a million would take 256 MB.
    signs: Labels = 2 * positive.view(np.int8) - 1
    return signs.astype(np.float64) if len(signs) <= 50_000 else signs


def _unbounded(model: Model, space: Space, y: Labels, rows: int) -> Generator[None, None, bool]:
    if model.spec.loss is not LOGISTIC or model.penalty != "none":
        return False
    numbers = y if rows > 1 else (y > 0).view(np.int8)
    return not (yield from has_optimum(space, numbers, max(rows, 2)))


def _iterates(model: Model, job: Job, home: Space) -> Iterates:
    if model.solver != "auto":
        return _judged(model, job, home)
    if job.criterion and isinstance(model.start, tuple):
        job = replace(job, start=tamed(job.criterion, job.start))
    return AUTOMATIC[model.algorithm](job)


def _judged(model: Model, job: Job, home: Space) -> Iterates:
    """Run a textbook method until it reaches the optimum, which the automatic solver finds first.

    A small gradient would prove nothing: on badly scaled features it is small long before.
    """
    objective, origin = job.objective, np.zeros(len(job.start))
    goal, zeros = -np.inf, origin != 0
    if not job.unbounded:
        criterion = criterion_for(model, home, job.y, len(origin) // len(home.A))
        floor = optimum_floor(home, criterion)
        exact = Job(home, job.y, origin, criterion, floor, full_steps=True)
        best, ending = yield from last_of(AUTOMATIC[model.algorithm](exact), origin)
        if ending is Ending.CONVERGED and best.objective is not None:
            goal = best.objective * (1 + TOLERANCE)
            if model.penalty == "none":  # A perfect fit has no relative error to measure.
                goal += 1e-20 * len(job.y)
            optimum = tidy(home, best.weights, floor)
            optimum[:, -1] += optimum[:, :-1] @ job.space.center
            zeros = optimum.ravel() == 0

    start = yield from objective.value(job.start)
    ceiling = DIVERGENCE * (start if start > goal else (yield from objective.value(origin)))
    iterates = TEXTBOOK[model.solver](job)
    while True:
        with np.errstate(over="ignore", invalid="ignore"):
            iterate = next(iterates)
        if iterate is None or iterate.objective is None:
            yield None
        elif iterate.objective <= goal:
            # What is left of a weight whose optimum is zero would still draw a line.
            v = np.where(zeros, 0.0, iterate.weights)
            value = yield from objective.value(v)
            yield iterate._replace(weights=v, objective=value) if value <= goal else iterate
            return Ending.CONVERGED
        else:
            yield iterate
            if not iterate.objective <= ceiling:
                return Ending.DIVERGED
