"""What the model says at one place, and about one point."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.columns import Role, TextColumn
from playground.core.data.pixels import are_pixels
from playground.core.data.problem import Points, Problem
from playground.core.data.target import TargetKind
from playground.core.prediction import Predictions
from playground.core.scoring import scores
from playground.session.frame import Fit
from playground.session.text import sparse_sums
from playground.session.text.formatting import (
    amount,
    chance,
    number,
    short,
    short_class,
    weight_digits,
    weighted_sum,
    without_unit,
)

_MOST_SCORES = 5
_LONGEST_TEXT = 1500  # No plot has room for more.


@dataclass(frozen=True)
class Reading:
    total: str  # The weighted sum with its numbers.
    conclusion: str
    predicted: int | None = None  # The class.
    more: tuple[str, ...] = ()


def at_place(fit: Fit, x: Floats) -> Reading | None:
    """`x` is a whole row of X."""
    found, weights, problem = fit.predict(x[None]), fit.weights, fit.problem
    if not found or weights is None:
        return None
    score = found.scores[:, 0]
    if problem.kind is TargetKind.NUMBER:
        return Reading(_total(problem, weights, 0, x), f"predicted {caption(fit, x)}")
    winner = int(found.predicted[0])
    name = short_class(problem, winner)
    if len(weights) > 1:
        order = np.argsort(-score, kind="stable")[:_MOST_SCORES].tolist()
        names = [short_class(problem, k, 14) for k in order]
        # A name such as 7 must not read as part of its score.
        names = [name + ":" * name[-1:].isdigit() for name in names]
        each = [f"{name} {number(score[k])}" for name, k in zip(names, order, strict=True)]
        listing = "scores: " + " · ".join(each) + " · …" * (len(score) > _MOST_SCORES)
        conclusion = _joined(f"the highest score, so {name}", _chance(problem, found))
        return Reading(_total(problem, weights, winner, x), conclusion, winner, (listing,))
    if not fit.decision.threshold:
        side = "positive" if score[0] > 0 else "negative" if score[0] < 0 else "not positive"
        if name.casefold() in ("positive", "negative"):
            side = "above 0" if score[0] > 0 else "not above 0"
        conclusion = _joined(f"{side}, so {name}", _chance(problem, found))
    else:
        threshold = number(fit.thresholds.of(fit.has_probability))
        side = f"{'above' if winner else 'not above'} the threshold {threshold}, so {name}"
        conclusion = " is ".join(filter(None, [_chance(problem, found), side]))
    return Reading(_total(problem, weights, 0, x), conclusion, winner)


def caption(fit: Fit, x: Floats) -> str:
    """The prediction in a few words."""
    found, problem = fit.predict(x[None]), fit.problem
    if not found:
        return ""
    if problem.kind is TargetKind.NUMBER:
        name = short(without_unit(problem.label))
        return f"{name}: {like_targets(problem, float(found.predicted[0]))}"
    return _joined(short(problem.classes[found.predicted[0]].name), _chance(problem, found))


def row_text(problem: Problem, row: int) -> str:
    """The sentences whose words are features of this row."""
    columns = [c for j in problem.features.columns if isinstance(c := problem.table[j], TextColumn)]
    texts = [f"{short(c.name)}: " * (len(columns) > 1) + c.text(row) for c in columns]
    return short(" · ".join(texts), _LONGEST_TEXT)


def row_name(problem: Problem, row: int) -> str:
    """Its sentence, or what the table calls this row if it has a column of names or of ids."""
    if text := row_text(problem, row):
        return text
    for column in problem.table.columns:
        if isinstance(column, TextColumn) and not column.fault and (text := column.text(row)):
            return short(text, 60)
    ids = (c for c in problem.table.columns if c.role is Role.ID and c.text(row))
    return next((f"{short(c.name)} {short(c.text(row))}" for c in ids), "")


def about_point(fit: Fit, point: Points) -> tuple[str, ...]:
    """What only a point with a label has: its residual, or its slack and its dual coefficient."""
    problem, found, y = fit.problem, fit.predict(point.X), float(point.y[0])
    if found and problem.kind is TargetKind.NUMBER and not np.isnan(y):
        residual = y - float(found.predicted[0])
        residual *= abs(residual) > 1e-12 * abs(y)
        return (f"true {like_targets(problem, y)} · residual {amount(residual)}",)
    places = np.flatnonzero(problem.train.rows == point.rows[0])
    if len(places) and (support := fit.support):
        slack, dual = float(support.slack[places[0]]), float(support.dual[places[0]])
        role = "a support vector" if support.vectors[places[0]] else "not a support vector"
        return (f"{role}: slack {number(slack)} · dual coefficient {amount(dual)}",)
    return ()


def _total(problem: Problem, weights: Floats, row: int, x: Floats) -> str:
    digits, score = weight_digits(problem, weights), float(scores(weights, x[None])[row, 0])
    if problem.features.is_sparse:
        return sparse_sums.total(problem, weights[row], x, score)
    if are_pixels(problem.pixels):
        return f"Σ weight × pixel + b = {number(score)}"
    factors = [f" × ({number(v, digits)})" if v < 0 else f" × {number(v, digits)}" for v in x]
    shown = [float(number(v, digits).replace("−", "-")) for v in (*weights[row], *x)]
    from_shown = scores(np.array([shown[: len(x) + 1]]), np.array([shown[len(x) + 1 :]]))
    adds_up = number(from_shown.item()) == number(score)
    terms = weighted_sum(weights[row], factors, digits, 3)
    return f"{terms} {'=' if adds_up else '≈'} {number(score)}"


def _chance(problem: Problem, found: Predictions) -> str:
    """Of two classes that of the positive one, and otherwise that of the winner."""
    if found.probabilities is None:
        return ""
    label = 1 if len(problem.classes) == 2 else int(found.predicted[0])
    return chance(problem.classes[label].name, float(found.probabilities[label, 0]))


def like_targets(problem: Problem, value: float) -> str:
    """With enough digits to tell the training points' numbers apart."""
    y = problem.train.sample.y
    spread = float(np.ptp(y)) if len(y) else 0.0
    extra = np.log10(abs(value) / spread) if spread and value else 0
    return amount(value, 3 + int(np.clip(np.ceil(extra - 0.5), 0, 12)))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
