"""The figures that are always on screen: the count of errors, the equation and the probe."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.scoring import scores
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import (
    amount,
    boundary_noun,
    listed,
    model_title,
    number,
    short,
    weight_digits,
    weighted_sum,
)
from playground.session.text.narration import narrate
from playground.session.text.verdicts import verdict


def title(fit: Fit, brief: bool = False) -> str:
    return "Your line" if fit.is_own_line else model_title(fit.model, brief, fit.beside_descent)


def distinction(frame: Frame, fit: Fit) -> str:
    """A compared model's title without the parts that all the models have in common."""
    titles = [title(each).split(", ") for each in frame.fits if not each.is_own_line]
    if fit.is_own_line or len(titles) < 2:
        return title(fit)
    own = [part for part in titles[fit.index] if not all(part in other for other in titles)]
    return ", ".join(own) or title(fit)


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


def description(frame: Frame) -> str:
    """The state of the plot, for a screen reader."""
    problem = frame.problem
    classes = listed([point_class.name for point_class in problem.classes])
    points = f"{counted(len(problem.train), 'point')}{f' of {classes}' * bool(classes)}"
    parts = [
        f"{frame.view.picture} view of {points}, over {listed(problem.features.names)}",
        "".join(phrase.text for phrase in verdict(frame)),
        f"{title(frame.selected)}, step {frame.playhead} of {frame.last}",
        headline(frame, frame.selected),
        *(f"f(x) = {equation}" for equation in equations(frame, 4)[:5]),
        narrate(frame).text,
    ]
    return ". ".join(parts)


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


def equations(frame: Frame, most: int) -> list[str]:
    """The score of each row of weights, with at most `most` terms."""
    weights = frame.selected.weights
    if weights is None:
        return []
    factors = [f" {name}" for name in frame.problem.features.symbols]
    digits = weight_digits(frame.problem, weights)
    return [weighted_sum(row, factors, digits, most) for row in weights]


def probe(frame: Frame, fit: Fit, x: Floats) -> tuple[str, str, int] | None:
    """At the full feature vector `x`: the sum with its numbers, the conclusion and the class."""
    weights, model = fit.weights, fit.model
    if weights is None:
        return None
    score = scores(weights, x[None])[:, 0]
    winner = int(fit.decision.classes(score[:, None])[0])
    row = winner if len(weights) > 1 else 0
    digits = weight_digits(frame.problem, weights)
    factors = [f" × ({number(v, digits)})" if v < 0 else f" × {number(v, digits)}" for v in x]
    shown = [float(number(v, digits).replace("−", "-")) for v in (*weights[row], *x)]
    is_own_line = scores(np.array([shown[: len(x) + 1]]), np.array([shown[len(x) + 1 :]]))
    adds_up = number(is_own_line.item()) == number(score[row])
    total = weighted_sum(weights[row], factors, digits, 3)
    total += f" {'=' if adds_up else '≈'} {number(score[row])}"
    sign = "positive" if score[0] > 0 else "negative" if score[0] < 0 else "not positive"
    name = short(frame.problem.classes[winner].name)
    conclusion = f"{sign if len(weights) == 1 else 'the highest score'}, so {name}"
    if fit.has_probability and (len(weights) == 1 or model.fits_together(len(weights))):
        logits = score if len(score) > 1 else np.array([0, score[0]])
        chance = 1 / float(np.exp(np.maximum(logits - logits.max(), -50)).sum())
        conclusion += f" · probability {'over 0.99' if chance > 0.99 else f'{chance:.2f}'}"
    return total, conclusion, winner
