"""The results of `fit` and `sweep`, as the plain values that `--json` prints."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any

from playground.cli.settings import Opened, flag
from playground.core.arrays import Floats
from playground.core.data.problem import Problem, prepare
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.models.options import MODEL_OPTIONS
from playground.core.run import Ending, Run
from playground.core.separability.fewest_errors import can_count, fewest_errors
from playground.core.separability.hull_search import Verdict
from playground.core.separability.verdicts import against_rest
from playground.core.task import finish
from playground.core.training import driver
from playground.core.training.sweep import sweep as cross_validated_sweep
from playground.core.words import counted
from playground.files.names import quoted
from playground.session.text.remedies import Sentence, diagnosis
from playground.session.text.verdicts import features_in_use

Result = dict[str, Any]


def fit(opened: Opened) -> Result:
    problem = _problem(opened)
    started = time.perf_counter()
    run = driver.fit(problem, opened.model, opened.scene.experiment.seed)
    seconds = time.perf_counter() - started
    assert run.outcome is not None
    last, ending = run.steps[-1], run.outcome.ending
    held, verdicts = len(problem.test), finish(against_rest(problem))
    columns = opened.scene.experiment.column_count
    return {
        **_setting(opened, problem),
        **_solution(last.weights, last.objective, ending),
        "errors": int(last.errors),
        "steps": len(run.steps) - 1,
        "ending": ending.value,
        "ending_classes": [problem.classes[k].name for k in run.outcome.classes],
        **_explanation(problem, opened.model, run, verdicts),
        "seconds": seconds,
        "test": {"rows": held, "errors": int(last.test_errors)} if held else None,
        "separability": list(_separability(problem, verdicts)),
        "separability_scope": features_in_use(problem, columns),
    }


def sweep(opened: Opened, values: Sequence[float] | None) -> Result:
    problem, model = _problem(opened), opened.model
    found = finish(cross_validated_sweep(problem, model, opened.scene.experiment.seed, values))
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
                "errors": int(entry.errors),
                "cv_accuracy": _finite(entry.cv_accuracy),
                "ending": entry.ending.value,
            }
            for entry in found.entries
        ],
    }


def _problem(opened: Opened) -> Problem:
    problem = prepare(opened.scene.experiment.selection)
    if not problem.ready:
        found = f"only {quoted(problem.classes[0].name)}" if problem.classes else "no rows"
        dropped = counted(problem.dropped, "row")
        cause = f" after leaving out {dropped} for a missing value" if problem.dropped else ""
        raise BadInput(f"Training needs at least two classes, but the data has {found}{cause}.")
    return problem


def _setting(opened: Opened, problem: Problem) -> Result:
    return {
        "data": opened.scene.experiment.dataset.name,
        "algorithm": opened.model.algorithm,
        "rows": len(problem.train),
        "dropped_rows": problem.dropped,
        "features": list(problem.features.names),
        "classes": [point_class.name for point_class in problem.classes],
        "notes": list(opened.notes),
    }


def _solution(weights: Floats, objective: float | None, ending: Ending) -> Result:
    if ending is Ending.NOT_SEPARABLE:
        return {"coef": None, "intercept": None, "objective": None}
    weights = weights + 0.0  # No −0.0.
    return {
        "coef": weights[:, :-1].tolist(),
        "intercept": weights[:, -1].tolist(),
        "objective": _finite(objective),
    }


def _explanation(problem: Problem, model: Model, run: Run, verdicts: Sequence[Verdict]) -> Result:
    assert run.outcome
    sentence = Sentence(f"Converged after {counted(len(run.steps) - 1, 'step')}.")
    if run.outcome.ending is not Ending.CONVERGED:
        sentence = diagnosis(problem, model, run, verdicts)
    text, remedy = sentence.text, None
    if model.slowed:
        method = model.method.name.replace("’", "'")
        text += f" The solver is {method}, slowed down for watching unless --full-steps is given."
    elif model.scales_rate:
        text += " The rate was scaled for each feature; --rate sets one for all."
    if sentence.model:
        remedy = {"text": sentence.remedy, "options": _options(model, sentence.model)}
    return {"explanation": text, "remedy": remedy}


def _options(old: Model, new: Model) -> str:
    """What to change in the command, to get from one model to the other."""
    added, dropped = [], []
    switched = old.algorithm != new.algorithm
    for name in MODEL_OPTIONS:
        before, after, default = (getattr(model, name) for model in (old, new, Model))
        if (
            name in old.active_settings
            and before != default
            and (name not in new.active_settings or after is None)
        ):
            dropped.append(flag(name))
        elif before != after and (name == "algorithm" or not switched):
            added.append(flag(name) if after is True else f"{flag(name)} {after}")
    return ", ".join(
        filter(None, [" ".join(added), "without " * bool(dropped) + " or ".join(dropped)])
    )


def _separability(problem: Problem, verdicts: Sequence[Verdict]) -> Iterator[Result]:
    for positive, verdict in zip(problem.positives, verdicts, strict=True):
        fewest = 0 if verdict.separable else None
        if not verdict.separable and can_count(problem):
            search = fewest_errors(
                problem.train.X, problem.train.y == positive, problem.features.terms
            )
            fewest = int(finish(search).errors)
        yield {
            "class": problem.classes[positive].name,
            "separable": bool(verdict.separable),
            "width": _finite(verdict.width) if verdict.separable else None,
            "fewest_errors": fewest,
            "exact": bool(verdict.exact),
        }


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
