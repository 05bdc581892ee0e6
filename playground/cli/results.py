"""The results of `fit` and `sweep`, as the plain values that `--json` prints."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from playground.cli import separability
from playground.cli.explanations import explanation, on_flat_data
from playground.cli.progress import watched
from playground.cli.sources import Opened
from playground.core.arrays import Floats
from playground.core.data.conversions import as_numbers
from playground.core.data.encodings import WordEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.problem import Points, Problem, prepare
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO, MIDWAY
from playground.core.limits import BadInput
from playground.core.measures import Measures, final_decision, measure
from playground.core.models.model import Model
from playground.core.objective.residuals import r_squared
from playground.core.run import Ending, Run, Step
from playground.core.separability.hull_search import Verdict
from playground.core.training import driver
from playground.core.training.sweep import SweepFit
from playground.core.training.sweep import sweep as cross_validated_sweep
from playground.core.words import counted
from playground.files.names import quoted, quoted_list
from playground.files.predicted_columns import Predictor
from playground.session.text.verdicts import features_in_use

Result = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Trained:
    opened: Opened
    run: Run
    ending: Ending
    predictor: Predictor
    seconds: float


def problem_of(opened: Opened) -> Problem:
    """One that can be trained on."""
    problem = prepare(opened.scene.experiment.selection)
    if problem.ready:
        return problem
    causes = []
    if problem.dropped:
        columns = [name for name, _ in problem.left_out.lacking[:3]]
        lacking = f" in {quoted_list(columns)}" if problem.left_out.incomplete else ""
        causes.append(f"leaving out {counted(problem.dropped, 'row')} for a missing value{lacking}")
    if opened.scene.experiment.test_where:
        causes.append("holding out the test rows")
    cause = f" after {' and '.join(causes)}" if causes else ""
    if len(problem.train) and not problem.dimension:
        raise BadInput(f"There is nothing to train on: each category has one value{cause}.")
    found = f"only {quoted(problem.classes[0].name)}" if problem.classes else "no rows"
    needed = "one row" if problem.kind is TargetKind.NUMBER else "two classes"
    dataset = opened.scene.experiment.dataset
    if len(dataset.target.classes) == 1 and as_numbers(dataset.table[dataset.label]):
        cause += f". --task regression predicts {problem.label} as a number"
    raise BadInput(f"Training needs at least {needed}, but the data has {found}{cause}.")


def train(opened: Opened, problem: Problem) -> Trained:
    experiment, model = opened.scene.experiment, opened.model
    started = time.perf_counter()
    run = watched("Training", _training(problem, model, experiment.seed))
    seconds = time.perf_counter() - started
    assert run.outcome is not None
    decision = final_decision(problem, model, experiment.thresholds)
    predictor = Predictor(problem, model, run.steps[-1].weights, decision)
    return Trained(opened, run, run.outcome.ending, predictor, seconds)


def _training(problem: Problem, model: Model, seed: int) -> Generator[str | None, None, Run]:
    training = driver.train(problem, model, seed)
    steps: list[Step] = []
    while True:
        try:
            step = next(training)
        except StopIteration as stop:
            return Run(steps, stop.value)
        if step:
            steps.append(step)
        yield f"step {len(steps) - 1:,}" if step else None


def fit(trained: Trained, prove: bool = False) -> Result:
    problem, run = trained.predictor.problem, trained.run
    assert run.outcome is not None
    last, experiment = run.steps[-1], trained.opened.scene.experiment
    verdicts = separability.verdicts_of(problem, prove)
    held = {"rows": len(problem.test), **_measures(trained, problem.test)}
    return {
        **summary(trained, verdicts),
        **_solution(last.weights, last.objective, trained.ending),
        **_measures(trained, problem.train),
        "steps": len(run.steps) - 1,
        "ending_classes": [problem.classes[k].name for k in run.outcome.classes],
        "seconds": trained.seconds,
        "test": held if held["rows"] else None,
        "separability": [*separability.entries(problem, verdicts, prove)] if verdicts else [],
        "separability_scope": features_in_use(problem, experiment) if verdicts else "",
    }


def summary(trained: Trained, verdicts: Sequence[Verdict] | None = None) -> Result:
    """What was trained, and how that ended. It takes no further look at the points."""
    problem, model = trained.predictor.problem, trained.opened.model
    thresholds = trained.opened.scene.experiment.thresholds
    threshold = thresholds.of(model.spec.has_probability) if len(problem.classes) == 2 else None
    return {
        **_setting(trained.opened, problem),
        "ending": trained.ending.value,
        **explanation(problem, model, trained.run, verdicts),
        "threshold": threshold,
    }


def sweep(opened: Opened, model: Model, values: Sequence[float] | None) -> Result:
    problem, experiment = problem_of(opened), opened.scene.experiment
    if final_decision(problem, model, experiment.thresholds) != AT_ZERO:
        usual, chosen = (t.of(model.spec.has_probability) for t in (MIDWAY, experiment.thresholds))
        raise BadInput(
            f"A sweep counts errors at the usual threshold, and not at {chosen:g}: "
            f"give --threshold {usual:g}, or use fit."
        )
    found = watched("Sweeping", cross_validated_sweep(problem, model, experiment.seed, values))
    return {
        **_setting(opened, problem),
        "parameter": model.spec.strength,
        "folds": found.folds,
        "folds_note": found.note or None,
        "best": _finite(found.best),
        "sweep": [
            {
                "value": float(entry.value),
                **_solution(entry.weights, entry.objective, entry.ending),
                **_sweep_measures(problem, entry),
                "ending": entry.ending.value,
            }
            for entry in found.entries
        ],
    }


def _sweep_measures(problem: Problem, entry: SweepFit) -> Result:
    if problem.kind is TargetKind.CLASSES:
        return {"errors": int(entry.errors), "cv_accuracy": _finite(entry.cv_accuracy)}
    r2 = r_squared(entry.mse, problem.train)
    return {"errors": None, "mse": entry.mse, "r2": r2, "cv_mse": _finite(entry.cv_mse)}


def _setting(opened: Opened, problem: Problem) -> Result:
    experiment, left_out = opened.scene.experiment, problem.left_out
    return {
        "data": experiment.dataset.name,
        "algorithm": opened.model.algorithm,
        "label": problem.label,
        "task": problem.kind.value,
        "rows": len(problem.train),
        "dropped_rows": problem.dropped,
        "left_out": {
            "unlabeled": left_out.unlabeled,
            "incomplete": left_out.incomplete,
            "unseen": left_out.unseen,
            "unseen_value": left_out.unseen_value or None,
        },
        "missing": dict(left_out.lacking),
        "features": list(problem.features.names),
        "symbols": _symbols(problem.features),
        "sparse": list(_sparse_columns(problem.features)),
        "classes": [point_class.name for point_class in problem.classes],
        "notes": [*opened.notes, *on_flat_data(problem)],
    }


def _symbols(features: FittedFeatures) -> dict[str, str]:
    """The feature that each symbol in a lifted feature's name stands for."""
    if not features.terms:
        return {}
    pairs = zip(features.symbols[: features.base_dimension], features.names, strict=False)
    return {symbol: name for symbol, name in pairs if symbol != name}


def _sparse_columns(features: FittedFeatures) -> Iterator[Result]:
    """Where the words or the vector of a column stand among the features."""
    start = 0
    for encoding in features.encodings:
        if encoding.is_sparse:
            words, stop = isinstance(encoding, WordEncoding), start + encoding.width
            yield {"column": encoding.column, "words": words, "start": start, "stop": stop}
        start += encoding.width


def _measures(trained: Trained, points: Points) -> Result:
    predictor = trained.predictor
    found = measure(predictor.problem, predictor.weights, predictor.decision, points)
    if trained.ending is Ending.NOT_SEPARABLE:
        found = Measures(found.errors)
    counts = None if found.confusion is None else found.confusion.tolist()
    return vars(found) | {"confusion": counts}


def _solution(weights: Floats, objective: float | None, ending: Ending) -> Result:
    if ending is Ending.NOT_SEPARABLE:
        return {"coef": None, "intercept": None, "objective": None}
    weights = weights + 0.0  # No −0.0.
    return {
        "coef": weights[:, :-1].tolist(),
        "intercept": weights[:, -1].tolist(),
        "objective": _finite(objective),
    }


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
