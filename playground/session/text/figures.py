"""The figures that are always on screen: the titles, the equation and the probe."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.scoring import scores
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import (
    listed,
    model_title,
    number,
    short,
    weight_digits,
    weighted_sum,
)
from playground.session.text.headline import headline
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
