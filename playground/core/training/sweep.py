"""Choosing C or alpha: a sweep over its values, scored by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.limits import BadInput
from playground.core.models.algorithms import AUTOMATIC
from playground.core.models.method_choice import automatic_method
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.run import Ending, Outcome, Step
from playground.core.task import Task
from playground.core.training.driver import check_trainable, final
from playground.core.training.sweep_values import default_values

FOLDS = 5
MAX_VALUES = 1_000
NEAR = 10.5  # The largest ratio of two values at which one's fit is a start for the other.


@dataclass(frozen=True, eq=False)
class SweepFit:
    """The fit to all the training points at one value."""

    value: float
    weights: Floats
    objective: float | None
    errors: int
    cv_accuracy: float | None  # The mean of the folds' accuracies. None for a number.
    ending: Ending
    mse: float | None = None  # For a number: on the training points…
    cv_mse: float | None = None  # …and the mean of the folds' held-out ones.


@dataclass(frozen=True, eq=False)
class Sweep:
    entries: tuple[SweepFit, ...]  # In the order of the values.
    folds: int  # 0 if cross-validation is impossible.
    note: str  # Why there are fewer than five folds, if there are.
    best: float | None  # Of the values with the least error, the one that penalizes most.


def sweep(
    problem: Problem, model: Model, seed: int = 0, values: Sequence[float] | None = None
) -> Task[Sweep]:
    """Fit at every value, and cross-validate on the training points. Held-out ones stay unseen."""
    if model.strength is None:
        lack = "without a penalty has" if model.spec.strength else "has"
        raise BadInput(f"{model.spec.name} {lack} no C or alpha to sweep.")
    values = default_values(problem, model) if values is None else [*map(float, values)]
    if not 1 <= len(values) <= MAX_VALUES:
        raise BadInput(f"A sweep takes between 1 and {MAX_VALUES:,} values.")
    check_trainable(problem, model)
    # A step limit that was set for watching would make the values incomparable.
    exact = replace(model, solver=AUTOMATIC, max_steps=Model.max_steps)
    models = [exact.with_strength(value) for value in values]

    folds, note = _fold_count(problem)
    is_number = problem.kind is TargetKind.NUMBER
    groups = np.zeros(len(problem.train), dtype=np.int8) if is_number else problem.train.y
    fold_of = assign_folds(groups, folds, seed) if folds else groups

    # Fractions, so that equal errors tie whatever the order of the sum.
    errors = [Fraction(0)] * len(models)
    for fold in range(folds):
        part = yield from problem.fold(fold_of == fold)
        for index, (step, _) in enumerate((yield from _fits(part, models, fold, folds + 1))):
            wrong = Fraction(step.test_errors, len(part.test))
            errors[index] += (wrong if step.test_mse is None else Fraction(step.test_mse)) / folds

    entries, fits = [], (yield from _fits(problem, models, folds, folds + 1))
    for index, (value, (step, outcome)) in enumerate(zip(values, fits, strict=True)):
        accuracy = float(1 - errors[index]) if folds and not is_number else None
        cv_mse = float(errors[index]) if folds and is_number else None
        entries.append(
            SweepFit(
                value,
                step.weights,
                step.objective,
                step.errors,
                accuracy,
                outcome.ending,
                step.mse,
                cv_mse,
            )
        )
    # Squared errors also tie where they differ by rounding, as they do once every weight is zero.
    least = min(errors) * (1 + Fraction(is_number, 10**11))
    tied = [value for value, error in zip(values, errors, strict=True) if error <= least]
    simplest = min(tied) if model.spec.strength == "C" else max(tied)
    return Sweep(tuple(entries), folds, note, simplest if folds else None)


def assign_folds(y: Ints, folds: int, seed: int) -> Ints:
    """Each point's fold. Shuffled, sorted by class and dealt out, so that every fold is fair."""
    order = np.random.default_rng(seed).permutation(len(y))
    order = order[np.argsort(y[order], kind="stable")]
    fold_of = np.empty(len(y), dtype=np.int8)
    fold_of[order] = np.arange(len(y)) % folds
    return fold_of


def _fold_count(problem: Problem) -> tuple[int, str]:
    fewest, name = len(problem.train), problem.label
    if problem.classes:
        counts = np.bincount(problem.train.y)
        fewest, name = int(counts.min()), problem.classes[int(counts.argmin())].name
    if fewest >= FOLDS:
        return FOLDS, ""
    if fewest == 1:
        return 0, f"No cross-validation: {name} has only one training point."
    return fewest, f"{fewest} folds, since {name} has only {fewest} training points."


def _fits(
    problem: Problem, models: list[Model], rounds_done: int, rounds: int
) -> Task[list[tuple[Step, Outcome]]]:
    """One for each model. On a large problem, each starts from that of the next larger penalty."""
    is_large = not automatic_method(problem, models[0]).needs_array
    softness = [_softness(model) for model in models]
    fits: dict[int, tuple[Step, Outcome]] = {}
    last, reach = None, 0.0
    for index in sorted(range(len(models)), key=softness.__getitem__):
        yield (rounds_done + len(fits) / len(models)) / rounds
        if not (last and is_large and softness[index] <= reach):
            last = yield from final(problem, models[index], precise=True)
        elif not _holds_for(problem, models[index], *last):
            start = last[0].weights
            last = yield from final(problem, models[index], precise=True, warm_start=start)
        fits[index], reach = last, NEAR * softness[index]
    return [fits[index] for index in range(len(models))]


def _holds_for(problem: Problem, model: Model, step: Step, outcome: Outcome) -> bool:
    """An optimum at which no point costs anything is also that of any larger C."""
    loss = model.spec.loss
    if not (loss and loss.has_kink and outcome.ending is Ending.CONVERGED) or step.errors:
        return False
    value = objective_value(problem, model, step.weights)
    return value is not None and value <= (step.objective or 0.0) * (1 + 1e-9)


def _softness(model: Model) -> float:
    """C, or 1 / alpha."""
    return model.C if model.spec.strength == "C" else 1 / model.alpha
