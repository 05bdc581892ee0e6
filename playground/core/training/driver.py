"""The one driver of every solver: one-vs-rest, the step limit and the bookkeeping."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.problem import Points, Problem
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO
from playground.core.limits import BadInput
from playground.core.matrix import row_blocks, row_range
from playground.core.models.method_choice import check_size_for
from playground.core.models.model import Model, check_weight_count
from playground.core.objective.residuals import mean_squared_error
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.solvers.exact.interface import Iterate
from playground.core.task import Task, finish
from playground.core.training.running_solver import RunningSolver
from playground.core.training.setup import set_up

# The numbers that the steps of one run may hold: 400 MB.
MAX_RUN_VALUES = 50_000_000
ENOUGH_ITERATES = 200


def train(
    problem: Problem, model: Model, seed: int = 0, every_step: bool = True
) -> Generator[Step | None, None, Outcome]:
    """The start and then every step. None only marks a place where a long step can be dropped.

    Without `every_step` it is the same run, but only its start and its last step are measured.
    """
    solvers = yield from _solvers(problem, model, seed, precise=not model.full_steps)
    for solver in solvers:
        inputs = solver.subproblem.inputs
        if inputs.objective_if_any:
            solver.now = Iterate(inputs.start, (yield from inputs.objective.value(inputs.start)))
        elif model.spec.has_objective:
            solver.now = Iterate(inputs.start, 0.0)
    step = yield from _step(problem, solvers, _start(model, solvers))
    keeps_best = model.spec.keeps_best
    best, fewest = 0, step.errors
    yield replace(step, best=0) if keeps_best else step

    number, limit = 0, step_limit(problem, model)
    stride = _stride(problem, model)
    while (yield from _goes_on(solvers)) and number < limit:
        number += 1
        for solver in solvers:
            for _ in range(stride):
                yield from solver.advance()
        if not every_step:
            yield None
            continue
        step = yield from _step(problem, solvers, _weights(solvers))
        if step.errors < fewest:
            best, fewest = number, step.errors
        yield replace(step, best=best) if keeps_best else step
    if number and not every_step:
        yield (yield from _step(problem, solvers, _weights(solvers)))
    return _outcome(solvers)


def fit(problem: Problem, model: Model, seed: int = 0) -> Run:
    """The whole run, here and now."""
    return finish(collected(train(problem, model, seed)))


def collected(training: Generator[Step | None, None, Outcome]) -> Task[Run]:
    """Its steps and its outcome. It pauses wherever the training does."""
    steps = []
    while True:
        try:
            if step := next(training):
                steps.append(step)
        except StopIteration as stop:
            return Run(steps, stop.value)
        yield None


def final(
    problem: Problem,
    model: Model,
    seed: int = 0,
    precise: bool = False,
    warm_start: Floats | None = None,
) -> Task[tuple[Step, Outcome]]:
    """Only the last step, reached with full steps. A precise one goes as far as a watched run.

    A warm start is the optimum of the same problem under a slightly stronger penalty.
    """
    # The optimum does not depend on the start, and zero is the quickest.
    start = "zero" if model.spec.loss and not model.descent else model.start
    model = replace(model, full_steps=True, start=start)
    solvers = yield from _solvers(problem, model, seed, precise, warm_start)
    limit = _allowed_steps(model)  # No step is kept, so memory sets no limit.
    for solver in solvers:
        number = 0
        while (yield from _goes_on([solver])) and number < limit:
            number += 1
            yield from solver.advance()
            yield None
    return (yield from _step(problem, solvers, _weights(solvers))), _outcome(solvers)


def step_limit(problem: Problem, model: Model) -> int:
    """The model's step limit, or less where that many steps would not fit in memory."""
    values = len(problem.positives) * (problem.dimension + 1)
    values *= 1 + model.method.detail.stored_rows
    return min(_allowed_steps(model), MAX_RUN_VALUES // values)


def _stride(problem: Problem, model: Model) -> int:
    """The iterates to a step. It is 1 unless memory would stop the automatic solver short."""
    if model.descent or not model.spec.loss:
        return 1
    room = MAX_RUN_VALUES // (len(problem.positives) * (problem.dimension + 1))
    return -(-ENOUGH_ITERATES // max(room, 1))


def _allowed_steps(model: Model) -> int:
    return model.max_steps if "max_steps" in model.active_settings else Model.max_steps


def _goes_on(solvers: list[RunningSolver]) -> Generator[None, None, bool]:
    """Whether any has another step. One that fails ends the run for all."""
    for solver in solvers:
        yield from solver.look_ahead()
        if solver.failure:
            return False
    return any(solver.coming for solver in solvers)


def check_trainable(problem: Problem, model: Model) -> None:
    model.check_serves(problem.kind)
    if not problem.ready:
        if len(problem.train) and not problem.dimension:
            raise BadInput("Training needs a feature, and these columns give none.")
        least = "a point" if problem.kind is TargetKind.NUMBER else "points of at least two classes"
        raise BadInput(f"Training needs {least}.")
    if isinstance(model.first_guess, tuple):
        check_weight_count(model.first_guess, problem.dimension)
    check_size_for(problem, model)


def _solvers(
    problem: Problem, model: Model, seed: int, precise: bool, warm_start: Floats | None = None
) -> Generator[None, None, list[RunningSolver]]:
    check_trainable(problem, model)
    subproblems = yield from set_up(problem, model, seed, precise, warm_start)
    return [RunningSolver(each) for each in subproblems]


def _start(model: Model, solvers: list[RunningSolver]) -> Floats:
    inputs_of_each = [solver.subproblem.inputs for solver in solvers]
    coordinates = inputs_of_each[0].coordinates
    weights = coordinates.to_data(
        np.array([inputs.start for inputs in inputs_of_each]).reshape(-1, coordinates.design.size)
    )
    if isinstance(given := model.first_guess, tuple):
        weights[:] = given  # To the last digit, which the way there and back would change.
    return weights


def _weights(solvers: list[RunningSolver]) -> Floats:
    return (
        solvers[0].weights
        if len(solvers) == 1
        else np.concatenate([solver.weights for solver in solvers])
    )


def _step(
    problem: Problem, solvers: list[RunningSolver], weights: Floats
) -> Generator[None, None, Step]:
    iterates = [solver.now for solver in solvers]
    values = [value for solver in solvers if (value := solver.objective) is not None]
    details = [each.detail for each in iterates]
    kind = next((type(detail) for detail in details if detail), None)
    weights.flags.writeable = False
    return replace(
        (
            yield from measured(
                problem, weights, sum(values) if values else None, solvers[0].condensed_mse
            )
        ),
        passes=float(max(each.passes for each in iterates)),
        detail=kind.joined(details) if kind else None,
    )


def measured(
    problem: Problem, weights: Floats, objective: float | None, mse: float | None = None
) -> Generator[None, None, Step]:
    """Any weights as a step, with their errors on the training points and the held-out ones."""
    if problem.kind is TargetKind.NUMBER:
        mse = mse or (yield from mean_squared_error(weights, problem.train))
        test_mse = yield from mean_squared_error(weights, problem.test)
        return Step(weights, objective, 0, mse=mse, test_mse=test_mse)
    errors = yield from _errors(weights, problem.train)
    return Step(weights, objective, errors, (yield from _errors(weights, problem.test)))


def _errors(weights: Floats, points: Points) -> Generator[None, None, int]:
    if len(points) <= 1_000 and weights.size <= 1_000:
        return AT_ZERO.count_errors(weights, points.X, points.y, points.reach) if len(points) else 0
    errors = 0
    for cut in row_blocks(points.X, len(weights)):
        if cut.start:
            yield None
        errors += AT_ZERO.count_errors(
            weights, row_range(points.X, cut), points.y[cut], points.reach
        )
    return errors


def _outcome(solvers: list[RunningSolver]) -> Outcome:
    endings = [solver.ending for solver in solvers]
    ending = max(endings, key=list(Ending).index)
    classes = tuple(
        solver.subproblem.positive
        for solver in solvers
        if solver.ending is ending and solver.subproblem.positive is not None
    )
    return Outcome(
        ending, classes, next((solver.failure for solver in solvers if solver.failure), "")
    )
