"""Why a run did not converge, and the change that would help. The command line says the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.core.data.problem import Points, Problem
from playground.core.limits import MAX_STEPS
from playground.core.models.algorithms import AUTOMATIC
from playground.core.models.model import Model
from playground.core.run import Ending, Run
from playground.core.separability.hull_search import Verdict
from playground.core.words import counted
from playground.session.text.formatting import boundary_noun, listed


@dataclass(frozen=True)
class Sentence:
    text: str
    remedy: str = ""  # The words on the button that leads to `model`.
    model: Model | None = None


def diagnosis(
    problem: Problem, model: Model, run: Run, verdicts: Sequence[Verdict] | None
) -> Sentence:
    """For a run that has ended in any way but converged."""
    assert run.outcome
    names = [problem.classes[k].name for k in run.outcome.classes]
    whom, steps = f" for {listed(names)}" if names else "", len(run.steps) - 1
    match run.outcome.ending:
        case Ending.RETURNED if not steps:
            return Sentence(f"{model.method.name} returned without yielding any weights.")
        case Ending.RETURNED:
            return Sentence(f"{model.method.name} returned after {counted(steps, 'step')}.")
        case Ending.FAILED:
            return Sentence(run.outcome.failure)
        case Ending.DIVERGED if "rate" not in model.active_settings:
            return Sentence(f"Diverged{whom}: the weights have grown too large to compute with.")
        case Ending.DIVERGED:
            text = f"Diverged{whom}: the rate is too large, so each step overshoots by more."
            if model.rate is None:
                return Sentence(text, "Use the automatic solver", _automatic(model))
            return Sentence(text, "Use a safe rate", replace(model, rate=None))
        case Ending.NO_OPTIMUM:
            text = (
                f"No optimum{whom}: a boundary leaves no point on its wrong side, "
                "so without a penalty the weights grow forever."
            )
            return Sentence(text, "Add an L2 penalty", replace(model, penalty="l2"))
        case Ending.NOT_SEPARABLE:
            text = f"Not separable{whom}: the classes overlap, so no empty band lies between them."
            return _for_overlap(text, model)
        case Ending.STALLED:
            text = (
                f"Stopped after {counted(steps, 'step')}{whom}: rounding keeps the solver from "
                "proving that this is the optimum."
            )
            return _standardized(text, problem, model) or Sentence(text)

    def stopped(whom: str) -> str:
        if steps < model.max_steps:
            return f"Stopped after {counted(steps, 'step')}{whom}, the most that fit in memory"
        return f"Stopped at the limit of {counted(steps, 'step')}{whom}"

    if model.spec.if_not_separable and not model.spec.has_objective:
        concerned = run.outcome.classes or (0,)
        if overlapping := [k for k in concerned if verdicts and verdicts[k].separable is False]:
            what = "the points"
            if names:
                what = f"{listed([problem.classes[k].name for k in overlapping])} from the rest"
            reason = f"no {boundary_noun(problem)} separates {what}"
            text = f"{stopped('')}: {reason}, so {model.method.name} never settles."
            return _for_overlap(text, model)
        what = "each is separable from the rest" if names else "the points are separable"
        proved = all(verdicts and verdicts[k].separable for k in concerned)
        text = stopped(whom) + f"; {what}, so it would settle in the end" * proved + "."
        return _standardized(text, problem, model) or _more_steps(text, model, steps)
    text = f"{stopped(whom)}{', short of the optimum' * model.spec.has_objective}."
    if not (model.descent and model.spec.loss):
        return _more_steps(text, model, steps)
    if model.rate and not model.standardize and _badly_scaled(problem.train.sample):
        text += " One rate does not suit features of these sizes."
        return Sentence(text, "Scale the rate for each feature", replace(model, rate=None))
    if model.spec.loss.has_kink or not model.descent.settles:
        text += " This method only ever circles in on it."
        return Sentence(text, "Use the automatic solver", _automatic(model))
    return _more_steps(text, model, steps)


def _for_overlap(text: str, model: Model) -> Sentence:
    assert model.spec.if_not_separable
    algorithm, remedy = model.spec.if_not_separable
    return Sentence(text, remedy, model.switched_to(algorithm))


def _standardized(text: str, problem: Problem, model: Model) -> Sentence | None:
    if model.standardize or not _badly_scaled(problem.train.sample):
        return None
    text += " Features of one scale, centered on zero, usually help."
    return Sentence(text, "Standardize", replace(model, standardize=True))


def _more_steps(text: str, model: Model, steps: int) -> Sentence:
    if not steps == model.max_steps < MAX_STEPS:
        return Sentence(text)
    more = min(10 * model.max_steps, MAX_STEPS)
    return Sentence(text, f"Allow {more:,} steps", replace(model, max_steps=more))


def _badly_scaled(points: Points) -> bool:
    spread = points.spread
    return bool(np.any((np.abs(points.mean) > spread) | (spread < 0.3) | (spread > 4)))


def _automatic(model: Model) -> Model:
    limit = max(model.max_steps, Model().max_steps)
    return replace(model, solver=AUTOMATIC, rate=None, max_steps=limit)
