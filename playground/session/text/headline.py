"""The result in a few words: the headline, and the figures that qualify it."""

import numpy as np

from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import amount, boundary_noun


def headline(frame: Frame, fit: Fit) -> str:
    rows = len(frame.problem.train)
    if fit.errors is not None:
        return f"{fit.errors:,} of {rows:,} wrong"
    if frame.refusal:
        return "Not trained"
    if not frame.problem.ready:
        return counted(rows, "point") if rows else "No points"
    return f"No {boundary_noun(frame.problem)}{'' if fit.outcome else ' yet'}"


def held_out(frame: Frame) -> str:
    errors, rows = frame.selected.test_errors, len(frame.problem.test)
    if not rows or errors is None:
        return ""
    return f"held out: {errors:,} of {rows:,} wrong"


def details(frame: Frame) -> list[str]:
    fit, problem = frame.selected, frame.problem
    step, weights = fit.step, fit.weights
    if not step or weights is None:
        return []
    found = []
    # The objective of the maximum margin means nothing until its constraints hold.
    hard = fit.model.spec.loss is None
    if step.objective is not None and not (hard and not fit.outcome):
        found.append(f"objective {amount(step.objective, 4)}")
    if fit.is_own_line:
        found.append(f"margin {margin(step.margin)}")
    elif fit.model.spec.has_margins and len(weights) == 1 and weights[0, :-1].any():
        found.append(f"margin width {amount(2 / float(np.hypot.reduce(abs(weights[0, :-1]))))}")
    elif (best := fit.better_step) is not None:
        found.append(f"best so far {fit.run.steps[best].errors:,}, at step {best:,}")
    elif fit.model.descent:
        found.append(f"passes over the data: {amount(step.passes)}")
    used, columns = len(problem.features.columns), frame.experiment.column_count
    if used < columns and len(found) < 2:
        found.append(f"{used} of {columns} features")
    return found


def margin(value: float | None) -> str:
    return "–" if value is None else amount(value, 2 if abs(value) < 1 else 3)


def best_possible(frame: Frame) -> str:
    """What the best line can do, where that is known and is not simply everything."""
    lines, noun = frame.analyses.best_lines, boundary_noun(frame.problem)
    if not lines or not any(line.errors for line in lines):
        return ""
    if len(lines) == 1:
        return f"no {noun} does better than {lines[0].errors:,}"
    counts = ", ".join(f"{line.errors:,}" for line in lines[:6]) + ", …" * (len(lines) > 6)
    if len(lines) > 3:
        return f"fewest errors per class: {counts}"
    return f"best {noun} for each class: {counts} wrong"
