"""Choosing C or alpha: a sweep over its values, scored by stratified cross-validation."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import log10

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.problem import Points, Problem
from playground.core.limits import BadInput
from playground.core.models.algorithms import AUTOMATIC
from playground.core.models.model import SLIDER_RANGE, Model
from playground.core.run import Ending, Outcome, Step
from playground.core.task import Task
from playground.core.training.driver import check_trainable, final

FOLDS = 5
MAX_VALUES = 1_000
_DECADES = range(round(log10(SLIDER_RANGE[0])), round(log10(SLIDER_RANGE[1])))
GRID = (*(float(f"{digit}e{power}") for power in _DECADES for digit in (1, 2, 5)), SLIDER_RANGE[1])


@dataclass(frozen=True, eq=False)
class SweepFit:
    """The fit to all the training points at one value."""

    value: float
    weights: Floats
    objective: float | None
    errors: int
    cv_accuracy: float | None  # The mean of the folds' accuracies.
    ending: Ending


@dataclass(frozen=True, eq=False)
class Sweep:
    entries: tuple[SweepFit, ...]  # In the order of the values.
    folds: int  # 0 if cross-validation is impossible.
    note: str  # Why there are fewer than five folds, if there are.
    best: float | None  # Of the values with the best accuracy, the one that penalizes most.


def sweep(
    problem: Problem, model: Model, seed: int = 0, values: Sequence[float] | None = None
) -> Task[Sweep]:
    """Fit at every value, and cross-validate on the training points. Held-out ones stay unseen."""
    if model.strength is None:
        lack = "without a penalty has" if model.spec.strength else "has"
        raise BadInput(f"{model.spec.name} {lack} no C or alpha to sweep.")
    values = GRID if values is None else [float(value) for value in values]
    if not 1 <= len(values) <= MAX_VALUES:
        raise BadInput(f"A sweep takes between 1 and {MAX_VALUES:,} values.")
    check_trainable(problem, model)
    # A step limit that was set for watching would make the values incomparable.
    exact = replace(model, solver=AUTOMATIC, max_steps=Model.max_steps)
    models = [exact.with_strength(value) for value in values]

    folds, note = _fold_count(problem)
    fold_of = assign_folds(problem.train.y, folds, seed) if folds else problem.train.y
    fits = len(models) * (folds + 1)

    # Fractions, so that equal accuracies tie whatever the order of the sum.
    accuracies = [Fraction(0)] * len(models)
    for fold in range(folds):
        train = yield from _some(problem.train, fold_of != fold)
        test = yield from _some(problem.train, fold_of == fold)
        part = replace(problem, train=train, test=test)
        for index, each in enumerate(models):
            step, _ = yield from _fit(part, each, (fold * len(models) + index) / fits)
            accuracies[index] += (1 - Fraction(step.test_errors, len(test))) / folds

    entries = []
    for index, (value, each) in enumerate(zip(values, models, strict=True)):
        step, outcome = yield from _fit(problem, each, (folds * len(models) + index) / fits)
        accuracy = float(accuracies[index]) if folds else None
        entries.append(
            SweepFit(value, step.weights, step.objective, step.errors, accuracy, outcome.ending)
        )
    top = max(accuracies)
    tied = [value for value, accuracy in zip(values, accuracies, strict=True) if accuracy == top]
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
    counts = np.bincount(problem.train.y)
    fewest, name = int(counts.min()), problem.classes[int(counts.argmin())].name
    if fewest >= FOLDS:
        return FOLDS, ""
    if fewest == 1:
        return 0, f"No cross-validation: {name} has only one training point."
    return fewest, f"{fewest} folds, since {name} has only {fewest} training points."


def _some(points: Points, chosen: Mask) -> Generator[None, None, Points]:
    rows = np.flatnonzero(chosen)
    X = np.empty((len(rows), points.X.shape[1]), order="F")
    for column in range(X.shape[1]):
        X[:, column] = points.X[:, column].take(rows)
        yield None
    return Points(X, points.y[rows], points.rows[rows])


def _fit(problem: Problem, model: Model, done: float) -> Task[tuple[Step, Outcome]]:
    yield done
    return (yield from final(problem, model))
