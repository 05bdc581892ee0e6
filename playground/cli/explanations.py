"""How training ended, in words, and the options that would help."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from playground.cli.arguments import flag
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.matrix import column_ranges
from playground.core.models.method_choice import method_for
from playground.core.models.model import Model
from playground.core.models.options import MODEL_OPTIONS
from playground.core.objective.residuals import target_variance
from playground.core.run import Ending, Run
from playground.core.separability.hull_search import Verdict
from playground.core.words import counted
from playground.session.text.remedies import Sentence, diagnosis


def explanation(
    problem: Problem, model: Model, run: Run, verdicts: Sequence[Verdict] | None
) -> dict[str, Any]:
    assert run.outcome
    sentence = Sentence(f"Converged after {counted(len(run.steps) - 1, 'step')}.")
    if run.outcome.ending is not Ending.CONVERGED:
        sentence = diagnosis(problem, model, run, verdicts)
    text, remedy = sentence.text, None
    if model.slowed:
        method = method_for(problem, model).name.replace("’", "'")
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


def on_flat_data(problem: Problem) -> Iterator[str]:
    """Why the points settle no slope, where a number is predicted."""
    if problem.kind is not TargetKind.NUMBER:
        return
    if len(problem.train) == 1:
        yield "One point settles no slope: every line through it fits, and R² is undefined."
    elif not target_variance(problem.train):
        yield f"{problem.label} is the same in every row: a flat line fits, and R² is undefined."
    elif np.array_equal(*column_ranges(problem.train.X)):
        what = problem.features.names[0] if problem.dimension == 1 else "Each feature"
        yield f"{what} is the same in every row and settles no slope: the mean fits best."
