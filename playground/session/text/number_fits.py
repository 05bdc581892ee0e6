"""What is said of a line, a curve or a plane that predicts a number."""

from dataclasses import replace

import numpy as np

from playground.core.data.problem import Problem
from playground.core.objective.residuals import rms_error, target_variance
from playground.core.run import Step
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import amount, apart, short
from playground.session.text.remedies import Sentence

# By the number of columns, and whether they are lifted.
_SHAPES = {(1, False): "line", (1, True): "curve", (2, False): "plane", (2, True): "surface"}
# Of the target's variance. Gradient descent stops a little short of an exact fit.
_EXACT = 1e-14


def shape_noun(problem: Problem) -> str:
    """What the picture of a fit is. Several columns or a category's values make none."""
    features = problem.features
    shape = _SHAPES.get((len(features.columns), bool(features.terms)))
    return shape if shape and features.is_direct else "fit"


def converged(frame: Frame, fit: Fit, step: Step) -> Sentence:
    problem, model = frame.problem, fit.model
    if text := _too_plain(problem):
        return Sentence(text)
    if not step.weights[0, :-1].any():
        reason = "The penalty outweighs every feature" if model.penalty == "l1" else "No tilt helps"
        mean = amount(float(step.weights[0, -1]), 4)
        return Sentence(f"Converged at w = 0. {reason}, so every prediction is the mean, {mean}.")
    if model.strength is not None:
        return Sentence(_penalized(fit, step))
    noun, weights, points = shape_noun(problem), step.weights.size, len(problem.train)
    exact = (step.mse or 0) <= _EXACT * target_variance(problem.train)
    if weights > points:
        counts = f"With b there are {weights:,} weights for {points:,} points"
        merit = "pass through every point" if exact else "do equally well"
        text = f"Converged. {counts}, so many {noun}s {merit}. This is one of them."
        return Sentence(text, "Add an L2 penalty", replace(model, penalty="l2"))
    if exact:
        return Sentence(f"Converged. The {noun} passes through every point: each residual is 0.")
    rivals = f"{noun} of this form" if problem.features.terms else noun
    if noun == "fit":
        return Sentence("Converged. No other weights give a smaller sum of squared residuals.")
    return Sentence(f"Converged. No {rivals} has a smaller sum of squared residuals.")


def own_line(frame: Frame, step: Step) -> str:
    noun, fit = shape_noun(frame.problem), frame.fits[0]
    text = f"Your own {noun}."
    if noun == "line":
        slope, intercept = (amount(value) for value in step.weights[0].tolist())
        text = f"Your line has the slope {slope} and the intercept {intercept}."
    yours, theirs = rms_error(step.mse), rms_error(fit.step.mse if fit.step else None)
    if yours is None or theirs is None or fit.weights is None:
        return text
    at = "" if fit.outcome else f" at step {fit.at:,}"
    ours, other = apart(yours, theirs)
    if ours == other:
        return f"{text} Its RMS error equals the model’s{at}, {other}."
    if yours < theirs:
        return f"{text} Its RMS error of {ours} beats the model’s {other}{at}."
    return f"{text} Its RMS error is {ours}, against the model’s {other}{at}."


def _too_plain(problem: Problem) -> str:
    """For points that leave nothing to fit, whatever the model."""
    train, noun, label = problem.train, shape_noun(problem), short(problem.label)
    if len(train) == 1:
        return f"One point decides no slope: every {noun} through it is exact. Add another."
    # The sample nearly always shows that a column varies.
    if not any(points.spread.any() for points in (train.sample, train)):
        columns = [encoding.column for encoding in problem.features.encodings]
        same = short(columns[0]) if len(columns) == 1 else "features"
        return (
            f"Every point has the same {same}, so the points decide no slope. "
            f"The best prediction there is their mean, {amount(float(train.y.mean()), 4)}."
        )
    if not target_variance(train):
        value = amount(float(train.y[0]), 4)
        return f"Every point has {label} = {value}, so there is nothing to explain, and no R²."
    return ""


def _penalized(fit: Fit, step: Step) -> str:
    w, points = step.weights[0, :-1], len(fit.problem.train)
    name = "The lasso" if fit.model.penalty == "l1" else "Ridge"
    if name == "The lasso" and (zeros := int(np.count_nonzero(w == 0))):
        text = f"Converged. {name} holds {zeros:,} of {counted(len(w), 'weight')} at exactly 0."
    else:
        text = f"Converged. {name} accepts larger residuals in return for smaller weights."
    if len(w) + 1 > points:
        text += f" With b there are {len(w) + 1:,} weights for {points:,} points."
    return text
