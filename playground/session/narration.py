"""One sentence about what is on screen."""

import numpy as np

from playground.core.model import Model
from playground.core.run import Step
from playground.core.scoring import scores
from playground.session.endings import ending_sentence
from playground.session.frame import Contender, Frame
from playground.session.remedies import Sentence
from playground.session.wording import amount, apart, number, short, vector

_STAGES = {
    "means": "First, the mean of each class.",
    "covariance": "Next, one covariance for all classes: the same {shape} around every mean.",
    "direction": "The direction w joins the means, corrected for the shape of that {shape}.",
    "threshold": "Last, the threshold goes where the classes are equally probable.",
}


def narrate(frame: Frame) -> Sentence:
    problem, contender = frame.problem, frame.selected
    if frame.refusal:
        return Sentence(frame.refusal)
    if not problem.ready:
        return Sentence(_not_ready(frame))
    step = contender.step
    if not step:
        return Sentence("Training…")
    if contender.by_hand:
        return Sentence(_own_line(step, problem.symbols[0]))
    if contender.outcome:
        return ending_sentence(frame, contender, step, contender.outcome)
    if contender.unbegun:
        return Sentence("This method needs no starting guess. It begins with the class means.")
    if step.gaussians:
        drawn = frame.view.picture == "2d" and problem.base_dimension > 1
        return Sentence(
            _STAGES[step.gaussians.stage].format(shape="ellipse" if drawn else "spread")
        )
    if step.hull_points is not None:
        return Sentence(_closing_in(step))
    if contender.model.algorithm == "perceptron":
        return Sentence(_perceptron(frame, contender, step))
    return Sentence(_descent(contender, step))


def _not_ready(frame: Frame) -> str:
    if frame.problem.classes:
        name = short(frame.problem.classes[0].name)
        hidden = any(c.hidden for c in frame.experiment.dataset.classes)
        advice = "Show a hidden class" if hidden else "Right-click to add points of another"
        return f"There is only one class, {name}. {advice}, and training starts."
    if frame.problem.dropped:
        return "Every row lacks one of the chosen features. Choose others."
    if len(frame.experiment.dataset):
        return "Every point is hidden. Show a class again from its chip."
    return "No points yet. Click to place one class, and right-click to place the next."


def _own_line(step: Step, across: str) -> str:
    *w, b = step.weights[0].tolist()
    if not any(w):
        return "With w = 0 there is no line: every point gets the same score."
    if len(w) == 1:
        return f"Your threshold is at −b/w₁ = {number(-b / w[0])}. Drag it, or type its weights."
    if len(w) > 2:
        return "Your own weights. Type others to see what changes."
    if not w[1]:
        return f"Your line is vertical, at {across} = −b/w₁ = {number(-b / w[0])}: it has no slope."
    slope, intercept = number(-w[0] / w[1]), number(-b / w[1])
    return f"Your line has the slope −w₁/w₂ = {slope} and the intercept −b/w₂ = {intercept}."


def _closing_in(step: Step) -> str:
    assert step.hull_points is not None
    if len(step.hull_points) > 1:
        return "For each class, a point in its hull and one in the hull of the rest close in."
    gap = amount(float(np.linalg.norm(np.diff(step.hull_points[0], axis=0))))
    return f"One point in each hull, {gap} apart. The boundary bisects them as they close in."


def _perceptron(frame: Frame, contender: Contender, step: Step) -> str:
    following = contender.next_step
    moving = [k for k, row in enumerate(following.focus) if row >= 0] if following else []
    if not following or not moving:
        return "Looking for the next mistake…"
    k, train = moving[0], frame.problem.train
    row, positive = following.focus[k], frame.problem.positives[k]
    score = number(float(scores(step.weights, train.X[row : row + 1])[k, 0]))
    y = 1 if train.y[row] == positive else -1
    old, new = step.weights[k], following.weights[k]
    if contender.model.standardize:
        old, new = (
            np.append(v[:-1] * train.spread, v[-1] + v[:-1] @ train.mean).round(9)
            for v in (old, new)
        )
    change, sign = y * (new - old), "+" if y > 0 else "−"
    which = "The ringed point"
    if len(step.weights) > 1:
        which = f"For {short(frame.problem.classes[positive].name)}, its ringed point"
    units = ", standardized," if contender.model.standardize else ""
    sums = (
        f"w = {vector(old[:-1])} {sign} {vector(change[:-1])} = {vector(new[:-1])}",
        f"b = {number(old[-1])} {sign} {_bracketed(change[-1])} = {number(new[-1])}",
    )
    # No line may break inside a sum.
    w, b = (text.replace(" ", "\N{NO-BREAK SPACE}") for text in sums)
    return f"{which} has y = {sign}1 but scores {score}, so{units} {w} and {b}."


def _bracketed(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _start(model: Model, step: Step) -> str:
    if not step.weights.any():
        text = "Training starts from w = 0."
    elif isinstance(model.first_guess, tuple):
        text = "Training starts from the given weights."
    else:
        text = "The start is aimed wrong on purpose."
    if model.slowed:
        return f"{text} The solver is {model.spec.method}, slowed down for watching."
    return f"{text} The rate is scaled for each feature." if model.scales_rate else text


def _descent(contender: Contender, step: Step) -> str:
    following = contender.next_step
    ringed = following and max(following.focus, default=-1) >= 0
    tail = " The next step uses the ringed point." if ringed else ""
    if not contender.at:
        return _start(contender.model, step) + tail
    before = contender.run.steps[contender.at - 1]
    if before.objective is None or step.objective is None:
        return f"Step {contender.at:,}."
    old, new = apart(before.objective, step.objective)
    verb = "fell" if step.objective < before.objective else "rose"
    change = f"stayed near {new}" if old == new else f"{verb} from {old} to {new}"
    gained = before.errors - step.errors
    side = "right" if gained > 0 else "wrong"
    count = f"{abs(gained):,} more point{' is' if abs(gained) == 1 else 's are'}"
    return f"The objective {change}{f'; {count} on the {side} side' if gained else ''}.{tail}"
