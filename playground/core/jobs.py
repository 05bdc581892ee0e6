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
from playground.core.noise import noise_floor, tidy
from playground.core.objective import criterion_for
from playground.core.problem import Problem
from playground.core.run import Ending
from playground.core.solvers.descent import gradient_descent, sag, sgd
from playground.core.solvers.job import Iterates, Job, Solver, last_of
from playground.core.space import Space, given_space, scaled_space
from playground.core.starts import random_start, tamed

# A textbook method has converged when its objective is this close to the optimal one.
TOLERANCE = 1e-8
DIVERGENCE = 1e6

SOLVERS: dict[str, Solver] = {
    name: getattr(import_module(f"playground.core.solvers.{row.solver}"), row.solver)
    for name, row in ALGORITHMS.items()
}
OPTIMIZERS: dict[str, Solver] = {"gd": gradient_descent, "sgd": sgd, "sag": sag}


@dataclass(frozen=True, eq=False)
class Plan:
    """One solver's work."""

    job: Job
    iterates: Iterates
    floor: Floats  # Weights below this are rounding noise.
    start_value: float | None
    positive: int | None  # The class that it sets against the rest, if there are several.


def plan(problem: Problem, model: Model, seed: int) -> Generator[None, None, list[Plan]]:
    spec, knobs, X, y = model.spec, model.knobs, problem.train.X, problem.train.y
    textbook = model.solver != "auto"
    exact_space = scaled_space if spec.rescales else given_space
    space = home = unturned = yield from exact_space(X, model.standardize)
    if spec.loss and model.penalty != "l1":
        space = home = yield from decorrelated(home)
    if textbook:
        space = yield from given_space(X, model.standardize)

    joint = not spec.one_vs_rest or model.is_softmax(len(problem.classes))
    rows = len(problem.positives) if joint else 1
    plans = []
    for positive in [None] if joint else problem.positives:
        labels = y if positive is None else _signs(y == positive)
        job = Job(
            space,
            labels,
            np.zeros(rows * len(space.A)),
            criterion_for(model, space, labels, rows),
            seed,
            rate=model.rate if "rate" in knobs else None,
            shuffle=model.shuffle,
            terms=problem.terms,
            full_steps=model.full_steps,
        )
        start = model.start or ("random" if spec.loss else "zero")
        if "start" in knobs and isinstance(start, tuple):
            job = replace(job, start=np.tile(space.from_data(np.array(start)), rows))
        elif "start" in knobs and start == "random":
            job = replace(job, start=random_start(job, positive or 0))
        iterates = _iterates(model, job, home, unturned)
        value = yield from _start_value(model, job)
        several = positive if len(problem.classes) > 2 else None
        plans.append(
            Plan(job, iterates, noise_floor(job, spec.rescales and not textbook), value, several)
        )
    return plans


def _signs(positive: Labels) -> Labels:
    # Floats multiply faster, but 32 classes of a million would take 256 MB.
    signs: Labels = 2 * positive.view(np.int8) - 1
    return signs.astype(np.float64) if len(signs) <= 50_000 else signs


def _start_value(model: Model, job: Job) -> Generator[None, None, float | None]:
    if job.criterion:
        return (yield from job.criterion.value(job.start))
    return 0.0 if model.spec.has_objective else None


def _iterates(model: Model, job: Job, home: Space, unturned: Space) -> Iterates:
    rows = len(job.start) // len(home.A)
    if model.spec.loss is LOGISTIC and model.penalty == "none":
        y = job.y if rows > 1 else (job.y > 0).view(np.int8)
        job = replace(job, unbounded=not (yield from has_optimum(unturned, y, max(rows, 2))))
    if model.solver == "auto":
        if job.criterion and isinstance(model.start, tuple):
            job = replace(job, start=tamed(job.criterion, job.start))
        return (yield from SOLVERS[model.algorithm](job))
    return (yield from _judged(model, job, home))


def _judged(model: Model, job: Job, home: Space) -> Iterates:
    """Run a textbook method until it reaches the optimum, which the automatic solver finds first.

    A small gradient would prove nothing: on badly scaled features it is small long before.
    """
    objective, rows = job.objective, len(job.start) // len(home.A)
    goal, zeros = -np.inf, np.zeros(len(job.start), dtype=bool)
    if not job.unbounded:
        criterion = criterion_for(model, home, job.y, rows)
        exact = Job(home, job.y, np.zeros(len(job.start)), criterion, full_steps=True)
        best, ending = yield from last_of(SOLVERS[model.algorithm](exact), exact.start)
        if ending is Ending.CONVERGED and best.objective is not None:
            goal = best.objective * (1 + TOLERANCE) + 1e-20 * objective.C * len(job.y)
            optimum = tidy(home, best.weights, noise_floor(exact, True))
            zeros = optimum.ravel() == 0

    start = yield from objective.value(job.start)
    at_zero = yield from objective.value(np.zeros(len(job.start)))
    for iterate in OPTIMIZERS[model.solver](job):
        if iterate is None or iterate.objective is None:
            yield None
            continue
        if iterate.objective <= goal:
            # What is left of a weight whose optimum is zero would still draw a line.
            v = np.where(zeros, 0.0, iterate.weights)
            value = yield from objective.value(v)
            yield iterate._replace(weights=v, objective=value) if value <= goal else iterate
            return Ending.CONVERGED
        yield iterate
        if not iterate.objective <= DIVERGENCE * (start if start > goal else at_zero):
            return Ending.DIVERGED
    return Ending.STEP_LIMIT
