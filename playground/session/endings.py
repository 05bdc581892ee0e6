"""One sentence about how a run ended, and the remedy where there is one."""

from dataclasses import dataclass, replace

import numpy as np

from playground.core.limits import MAX_STEPS
from playground.core.model import Model
from playground.core.problem import Points
from playground.core.run import Ending, Outcome, Step
from playground.core.words import counted
from playground.session.frame import Contender, Frame
from playground.session.wording import boundary_noun, listed, short


@dataclass(frozen=True)
class Sentence:
    text: str
    remedy: str = ""  # The words on the button that leads to `model`.
    model: Model | None = None


def ending_sentence(frame: Frame, contender: Contender, step: Step, outcome: Outcome) -> Sentence:
    model, several = contender.model, len(step.weights) > 1
    names = [frame.problem.classes[k].name for k in outcome.classes] if several else []
    whom = f" for {listed(names)}" if names else ""
    match outcome.ending:
        case Ending.CONVERGED:
            return Sentence(_converged(frame, contender, step))
        case Ending.STEP_LIMIT:
            return _step_limit(frame, contender, outcome, whom)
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
            text = f"Not separable{whom}: the hulls meet, so no empty band lies between them."
            return Sentence(text, "Use the linear SVM", model.switched_to("svm"))


def _badly_scaled(points: Points) -> bool:
    spread = points.spread
    return bool(np.any((np.abs(points.mean) > spread) | (spread < 0.3) | (spread > 4)))


def _automatic(model: Model) -> Model:
    return replace(model, solver="auto", max_steps=max(model.max_steps, Model().max_steps))


def _converged(frame: Frame, contender: Contender, step: Step) -> str:
    model, problem = contender.model, frame.problem
    if not step.weights[:, :-1].any():
        winner = step.weights[:, -1].argmax() if len(step.weights) > 1 else step.weights[0, -1] > 0
        reason = "The penalty outweighs every feature" if model.penalty == "l1" else "No tilt helps"
        return (
            f"Converged at w = 0. {reason}, so there is no {boundary_noun(frame.problem)} "
            f"and every point is called {short(problem.classes[int(winner)].name)}."
        )
    if len(step.weights) > 1:
        if step.gaussians:
            return "Done. The classes share one covariance; the highest score wins the region."
        if model.fits_together(len(problem.classes)):
            return "Converged. The classes were fitted together; the highest score wins the region."
        overlaid = frame.comparing and frame.view.layout == "overlay"
        flat = problem.dimension == 2 == problem.base_dimension and frame.view.picture == "2d"
        if flat and not (overlaid or frame.view.best_line):
            return (
                "Converged. Each dashed line cuts one class from the rest; "
                "the highest score wins the region."
            )
        return "Converged. Each class was fitted against the rest; the highest score wins."
    if model.algorithm == "perceptron":
        return f"Converged after {counted(contender.at, 'update')}: a whole pass had no mistake."
    if step.gaussians:
        return "Done. The threshold lies where the two classes are equally probable."
    if step.hull_points is not None:
        return "Converged. These are the hulls’ nearest points, and the boundary bisects them."
    if model.spec.has_margins:
        return "Converged. Only the support vectors, on or inside the margins, hold it in place."
    return f"Converged. No other {boundary_noun(frame.problem)} has a lower objective."


def _step_limit(frame: Frame, contender: Contender, outcome: Outcome, whom: str) -> Sentence:
    model, verdicts = contender.model, frame.findings.verdicts
    stopped = f"Stopped at the limit of {counted(contender.at, 'step')}{whom}"
    if model.algorithm == "perceptron":
        concerned = outcome.classes if len(frame.problem.classes) > 2 else (0,)
        if verdicts and not all(verdicts[k].separable for k in concerned):
            noun = boundary_noun(frame.problem)
            text = f"{stopped}: no {noun} separates the points, so the perceptron never settles."
            return Sentence(text, "Use logistic regression", model.switched_to("logistic"))
        reason = "; the points are separable, so it would settle in the end" if verdicts else ""
        text = f"{stopped}{reason}."
    elif model.solver == "sgd" or (model.algorithm == "svm" and model.solver == "gd"):
        text = f"{stopped}: this method only circles in on the optimum."
        return Sentence(text, "Use the automatic solver", _automatic(model))
    else:
        text = f"{stopped}, short of the optimum."
    scale_bound = model.solver != "auto" or model.algorithm == "perceptron"
    if scale_bound and not model.standardize and _badly_scaled(frame.problem.train.sample):
        text += " Features of one scale, centered on zero, usually need fewer steps."
        return Sentence(text, "Standardize", replace(model, standardize=True))
    if contender.at == model.max_steps < MAX_STEPS:
        more = min(10 * model.max_steps, MAX_STEPS)
        return Sentence(text, f"Allow {more:,} steps", replace(model, max_steps=more))
    return Sentence(text)
