"""The one driver of every solver: one-vs-rest, the step limit, finiteness and the bookkeeping."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.jobs import Plan, plan
from playground.core.limits import MAX_SOFTMAX_WEIGHTS, BadInput
from playground.core.model import Model
from playground.core.noise import in_data_units, tidy
from playground.core.problem import Points, Problem
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.scoring import count_errors
from playground.core.solvers.job import Iterate
from playground.core.space import blocks
from playground.core.task import Task

# The numbers that the steps of one run may hold: 400 MB.
MAX_RUN_VALUES = 50_000_000
# Beyond this a score could overflow.
LARGEST_WEIGHT = 1e150


def train(problem: Problem, model: Model, seed: int = 0) -> Generator[Step | None, None, Outcome]:
    """The start and then every step. None only marks a place where a long step can be dropped."""
    lanes = yield from _lanes(problem, model, seed)
    for lane in lanes:
        if criterion := lane.plan.job.criterion:
            lane.now = Iterate(lane.now.weights, (yield from criterion.value(lane.now.weights)))
        elif model.spec.has_objective:
            lane.now = Iterate(lane.now.weights, 0.0)
    step = yield from _step(problem, lanes, _start(model, lanes))
    keeps_best = model.spec.keeps_best
    best, fewest = 0, step.errors
    yield replace(step, best=0) if keeps_best else step

    for lane in lanes:
        yield from lane.look_ahead()
    for number in range(1, step_limit(problem, model) + 1):
        if not any(lane.coming for lane in lanes):
            break
        for lane in lanes:
            yield from lane.advance()
        step = yield from _step(problem, lanes, _weights(lanes))
        if step.errors < fewest:
            best, fewest = number, step.errors
        yield replace(step, best=best) if keeps_best else step
    return _outcome(model, lanes)


def fit(problem: Problem, model: Model, seed: int = 0) -> Run:
    """The whole run, here and now."""
    training, steps = train(problem, model, seed), []
    while True:
        try:
            if step := next(training):
                steps.append(step)
        except StopIteration as stop:
            return Run(steps, stop.value)


def final(problem: Problem, model: Model, seed: int = 0) -> Task[tuple[Step, Outcome]]:
    """Only the last step, reached with full steps."""
    # The optimum does not depend on the start, and zero is the quickest.
    start = "zero" if model.solver == "auto" and model.spec.loss else model.start
    model = replace(model, full_steps=True, start=start)
    lanes = yield from _lanes(problem, model, seed)
    limit = step_limit(problem, model)
    for lane in lanes:
        yield from lane.look_ahead()
        for _ in range(limit):
            if not lane.coming:
                break
            yield from lane.advance()
            yield None
    return (yield from _step(problem, lanes, _weights(lanes))), _outcome(model, lanes)


def step_limit(problem: Problem, model: Model) -> int:
    """The model's step limit, or less where that many steps would not fit in memory."""
    if "max_steps" not in model.knobs:
        return Model.max_steps
    values = len(problem.positives) * (problem.dimension + 1)
    # A step of the maximum margin also holds two hull points for each row of weights.
    hulls = model.spec.has_margins and model.spec.loss is None
    return min(model.max_steps, MAX_RUN_VALUES // (3 * values if hulls else values))


class _Lane:
    """One solver, kept a step ahead so that its last step is known to be the last."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.now = Iterate(plan.job.start)
        self.coming: Iterate | None = None
        self.ending = Ending.NO_OPTIMUM if plan.job.unbounded else Ending.STEP_LIMIT
        self._settled: Floats | None = None

    def look_ahead(self) -> Generator[None, None, None]:
        self.coming = None
        try:
            while (coming := next(self.plan.iterates)) is None:
                yield None
        except StopIteration as stop:
            self.ending = stop.value
            return
        size = float(np.abs(coming.weights).max())
        if size <= LARGEST_WEIGHT and abs(coming.objective or 0.0) < np.inf:
            self.coming = coming
        else:
            self.ending = Ending.DIVERGED

    def advance(self) -> Generator[None, None, None]:
        if self.coming is None:
            self.now = self.now._replace(focus=-1)
            return
        self.now = self.coming
        yield from self.look_ahead()

    @property
    def weights(self) -> Floats:
        space, v, floor = self.plan.job.space, self.now.weights, self.plan.job.floor
        if self.coming or not self.plan.exact:
            return in_data_units(space, v, floor)
        if self._settled is None:
            self._settled = tidy(space, v, floor)
        return self._settled


def check_trainable(problem: Problem, model: Model) -> None:
    if not problem.ready:
        raise BadInput("Training needs points of at least two classes.")
    count = len(problem.classes) * (problem.dimension + 1)
    if model.is_softmax(len(problem.classes)) and count > MAX_SOFTMAX_WEIGHTS:
        raise BadInput(
            f"{count:,} softmax weights are too many: the limit is {MAX_SOFTMAX_WEIGHTS:,}."
        )


def _lanes(problem: Problem, model: Model, seed: int) -> Generator[None, None, list[_Lane]]:
    check_trainable(problem, model)
    return [_Lane(each) for each in (yield from plan(problem, model, seed))]


def _start(model: Model, lanes: list[_Lane]) -> Floats:
    jobs = [lane.plan.job for lane in lanes]
    space = jobs[0].space
    weights = space.to_data(np.array([job.start for job in jobs]).reshape(-1, len(space.A)))
    if isinstance(given := model.first_guess, tuple):
        weights[:] = given  # To the last digit, which the way there and back would change.
    return weights


def _weights(lanes: list[_Lane]) -> Floats:
    return lanes[0].weights if len(lanes) == 1 else np.concatenate([a.weights for a in lanes])


def _step(problem: Problem, lanes: list[_Lane], weights: Floats) -> Generator[None, None, Step]:
    iterates = [lane.now for lane in lanes]
    values = [each.objective for each in iterates if each.objective is not None]
    pairs = [each.hull_points for each in iterates if each.hull_points is not None]
    focus = tuple(each.focus for each in iterates)
    weights.flags.writeable = False
    return Step(
        weights,
        objective=sum(values) if values else None,
        errors=(yield from _errors(weights, problem.train)),
        test_errors=(yield from _errors(weights, problem.test)),
        focus=focus * (len(weights) // len(focus)) if max(focus) >= 0 else (),
        passes=float(max(each.passes for each in iterates)),
        hull_points=np.array(pairs) if len(pairs) == len(lanes) else None,
        gaussians=iterates[0].gaussians,
    )


def _errors(weights: Floats, points: Points) -> Generator[None, None, int]:
    if len(points) <= 1_000 and weights.size <= 1_000:
        return count_errors(weights, points.X, points.y) if len(points) else 0
    errors = 0
    for cut in blocks(len(points), sum(weights.shape), budget=131_072):
        if cut.start:
            yield None
        errors += count_errors(weights, points.X[cut], points.y[cut])
    return errors


def _outcome(model: Model, lanes: list[_Lane]) -> Outcome:
    endings = [lane.ending for lane in lanes]
    ending = max(endings, key=list(Ending).index)
    classes = tuple(
        lane.plan.positive
        for lane in lanes
        if lane.ending is ending and lane.plan.positive is not None
    )
    rates = [lane.now.rate for lane in lanes if lane.now.rate is not None]
    return Outcome(ending, classes, rates[0] if rates else lanes[0].plan.job.rate)
