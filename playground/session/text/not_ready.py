"""Why there is nothing to train yet, and what would help."""

from typing import NamedTuple

import numpy as np

from playground.core.data.encodings import CategoryEncoding
from playground.core.data.target import TargetKind
from playground.core.scene import pictures_for
from playground.session.frame import Frame
from playground.session.picture_parts import PICTURES_OF_POINTS
from playground.session.text.formatting import listed, short, short_class

_FIRST_POINTS = {
    TargetKind.CLASSES: "Click to place one class, and right-click to place the next.",
    TargetKind.NUMBER: "Click to place some, and the line follows them.",
}
_SECOND_CLASS = "Right-click to add points of another, and training starts."
_HELD_OUT = "Hold out other rows."
_INCOMPLETE = "Fill in what is missing, or choose other columns."


class Obstacle(NamedTuple):
    cause: str
    advice: str


def obstacle(frame: Frame, labels_only: bool = False) -> Obstacle:
    """For a problem that is not ready. With `labels_only`, no point can be added."""
    problem = frame.problem
    if not len(problem.train):
        return _no_rows(frame)
    if len(problem.classes) == 1:
        return _one_class(frame, labels_only)
    categories = problem.features.encodings
    if len(categories) == 1 and isinstance(only := categories[0], CategoryEncoding):
        cause = f"{short(only.column)} is {short(only.levels[only.seen[0]])} in every training row"
    elif problem.features.word_columns:
        cause = f"{short(problem.features.word_columns[0][0].column)} has no word in training"
    else:
        cause = f"{listed([each.column for each in categories])} have one value each in training"
    return Obstacle(f"{cause}, so there is no feature.", "Choose another column.")


def _by_clicking(frame: Frame, advice: str) -> str:
    """Only a picture whose axes are columns takes points."""
    offered = [each for each in pictures_for(frame.experiment) if each in PICTURES_OF_POINTS]
    if not offered:
        return "Open a table, or choose a data set."
    if frame.view.picture in offered:
        return advice
    return f"In {offered[0].upper()}, {advice[0].lower()}{advice[1:]}"


def _no_rows(frame: Frame) -> Obstacle:
    problem, target = frame.problem, frame.experiment.dataset.target
    left_out, label = problem.left_out, short(problem.label)
    if not len(target.y):
        return Obstacle("No points yet.", _by_clicking(frame, _FIRST_POINTS[problem.kind]))
    if not target.known.any():
        advice = "Add points that have one, or predict another column."
        return Obstacle(f"No row has a value of {label} to learn from.", advice)
    if held := len(problem.test) + left_out.unseen:
        rows = "row" if held == len(target.y) else "usable row"
        return Obstacle(f"Every {rows} is held out, so none is left to train on.", _HELD_OUT)
    shown = target.known & ~target.hidden
    if not shown.any():
        points = "point" if target.known.all() else "point with a class"
        return Obstacle(f"Every {points} is hidden.", "Show a class again from its chip.")
    rows = f"{'shown ' * bool(target.hidden.any())}row{f' with {label}' * (not target.known.all())}"
    lacking = short(left_out.lacking[0][0])
    if len(left_out.lacking) > 1:
        lacking = "one of the chosen columns"
    return Obstacle(f"Every {rows} lacks {lacking}.", _INCOMPLETE)


def _one_class(frame: Frame, labels_only: bool) -> Obstacle:
    problem, target = frame.problem, frame.experiment.dataset.target
    name = short_class(problem, 0)
    others = target.known & ~target.hidden & (target.y != target.y[problem.train.rows[0]])
    if not others.any():
        hidden = target.hidden.any()
        if hidden or labels_only:
            advice = f"{'Show a hidden class' if hidden else 'Flip a label'}, and training starts."
        else:
            advice = _by_clicking(frame, _SECOND_CLASS)
        return Obstacle(f"There is only one class, {name}.", advice)
    cause = f"Only one class, {name}, is left to train on: the other rows"
    complete = others.copy()
    for j in () if frame.experiment.features.fill else problem.features.columns:
        complete &= problem.table[j].known
    if np.array_equal(complete, others):
        return Obstacle(f"{cause} are held out.", _HELD_OUT)
    if complete.any():
        return Obstacle(f"{cause} are held out or lack a value.", _HELD_OUT)
    return Obstacle(f"{cause} lack a value.", _INCOMPLETE)
