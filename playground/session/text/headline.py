"""The result in a few words: the headline, and the figures that qualify it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.data.problem import Points
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO
from playground.core.geometry.support_vectors import are_support_vectors
from playground.core.objective.residuals import r_squared, rms_error
from playground.core.run import Ending
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import (
    amount,
    boundary_noun,
    minus,
    short_class,
    thresholded,
)


@dataclass(frozen=True)
class _Wording:
    """For one kind of target. The first three speak of the held-out points if told to."""

    error: Callable[[Fit, bool], str]  # The bare figure.
    headline: Callable[[str, Points], str]
    qualifier: Callable[[Fit, bool], str]
    details: Callable[[Frame, Fit], list[str]]


def error(fit: Fit, tested: bool = False) -> str:
    """The number of mistakes, or the RMS error. It is empty where there is none to give."""
    measured = fit.weights is not None and len(_points(fit, tested))
    return _WORDINGS[fit.problem.kind].error(fit, tested) if measured else ""


def headline(frame: Frame, fit: Fit) -> str:
    rows = len(frame.problem.train)
    if figure := error(fit):
        return _WORDINGS[frame.problem.kind].headline(figure, frame.problem.train)
    if fit.run.refusal:
        return "Not trained"
    if not frame.problem.ready:
        return counted(rows, "point") if rows else "No points"
    noun = boundary_noun(frame.problem) if frame.problem.classes else "fit"
    return f"No {noun}{'' if fit.outcome else ' yet'}"


def test_headline(frame: Frame) -> str:
    figure = error(frame.selected, tested=True)
    return figure and _WORDINGS[frame.problem.kind].headline(figure, frame.problem.test)


def held_out(frame: Frame) -> str:
    text = test_headline(frame)
    return text and f"held out: {text}"


def qualifier(frame: Frame, tested: bool = False) -> str:
    """What the headline would hide: how a rare class fares, or R²."""
    fit = frame.selected
    return _WORDINGS[frame.problem.kind].qualifier(fit, tested) if error(fit, tested) else ""


def details(frame: Frame) -> list[str]:
    fit = frame.selected
    return [] if fit.weights is None else _WORDINGS[frame.problem.kind].details(frame, fit)


def margin(value: float | None) -> str:
    return "–" if value is None else amount(value, margin_digits(value))


def margin_digits(value: float) -> int:
    return 2 if abs(value) < 1 else 3


def r2(fit: Fit, tested: bool = False) -> str:
    """Empty for a constant target. Only an exact fit gets 1."""
    value = r_squared(_mse(fit, tested), _points(fit, tested))
    if value is None or value <= -10:
        return "" if value is None else amount(value)
    digits = next((n for n in range(2, 7) if round(value, n) < 1), 0)
    if value < 1 and not digits:
        return "> 0.999999"
    return minus(f"{round(value, digits) + 0.0:.{digits}f}")


def slope_and_intercept(frame: Frame) -> str:
    """Of a straight boundary between two classes, with the second axis as its height."""
    fit, features = frame.selected, frame.problem.features
    numbers = not any(encoding.levels or encoding.is_sparse for encoding in features.encodings)
    straight = len(features.columns) == 2 and numbers and not features.terms
    if fit.weights is None or not (straight and len(frame.problem.classes) == 2):
        return ""
    across, up, b = fit.weights[0].tolist()
    b -= fit.decision.threshold
    if up:
        return f"boundary: slope {_brief(-across / up)}, intercept {_brief(-b / up)}"
    return f"boundary: vertical, at {amount(-b / across, 4)}" if across else ""


def _brief(value: float) -> str:
    """Two of these fit one line of the sidebar."""
    if not value or 0.001 <= abs(value) < 1e6:
        return amount(value)
    mantissa, exponent = f"{value:.1e}".split("e")
    return minus(f"{float(mantissa):g}e{int(exponent)}")


def best_possible(frame: Frame) -> str:
    """What the best line can do, where that is known and is not simply everything."""
    lines, noun = frame.analyses.best_lines, boundary_noun(frame.problem)
    if not lines or not any(line.errors for line in lines):
        return ""
    if len(lines) == 1:
        where = " in training" if len(frame.problem.test) else ""
        return f"no {noun} does better than {lines[0].errors:,}{where}"
    counts = ", ".join(f"{line.errors:,}" for line in lines[:6]) + ", …" * (len(lines) > 6)
    if len(lines) > 3:
        return f"fewest errors per class: {counts}"
    return f"best {noun} for each class: {counts} wrong"


def _points(fit: Fit, tested: bool) -> Points:
    return fit.problem.test if tested else fit.problem.train


def _objective(fit: Fit) -> list[str]:
    # The objective of the maximum margin means nothing until its constraints hold.
    pending = fit.model.spec.loss is None and not fit.outcome
    value = fit.step.objective if fit.step else None
    return [] if value is None or pending else [f"objective {amount(value, 4)}"]


def _passes(fit: Fit) -> list[str]:
    descends = fit.model.descent and not fit.is_own_line
    return [f"passes over the data: {amount(fit.step.passes)}"] if fit.step and descends else []


# Classes


def _mistakes(fit: Fit, tested: bool) -> str:
    return f"{fit.test_errors if tested else fit.errors:,}"


def _rare_class(fit: Fit, tested: bool) -> str:
    rare = fit.problem.rare_class
    if rare is None:
        return ""
    counts = fit.test_confusion if tested else fit.confusion
    found, name = int(counts[rare, rare]), short_class(fit.problem, rare, 16)
    # "finds 9 of 12 1" could not be read.
    name = name if name[:1].isalpha() and len(name) > 1 else f"in class {name}"
    alarms = counted(int(counts[:, rare].sum()) - found, "false alarm")
    return f"finds {found:,} of {counts[rare].sum():,} {name} · {alarms}"


def _class_details(frame: Frame, fit: Fit) -> list[str]:
    step, weights = fit.step, fit.weights
    assert step and weights is not None
    found = [*threshold(fit), *_objective(fit)]
    if fit.is_own_line:
        return [*found, f"margin {margin(step.margin)}"]
    if fit.model.spec.has_margins and len(weights) == 1 and weights[0, :-1].any():
        width = f"margin width {amount(2 / float(np.hypot.reduce(abs(weights[0, :-1]))))}"
        if not (fit.outcome and fit.outcome.ending is Ending.CONVERGED):
            return [*found, width]
        train = fit.problem.train
        vectors = int(np.count_nonzero(are_support_vectors(weights, train.X, train.y)))
        return [*threshold(fit), counted(vectors, "support vector"), width, *_objective(fit)]
    if (best := fit.better_step) is not None:
        return [*found, f"best so far {fit.run.steps[best].errors:,}, at step {best:,}"]
    return found + _passes(fit)


def threshold(fit: Fit) -> list[str]:
    """Nothing while it is the usual one."""
    if fit.decision == AT_ZERO:
        return []
    value = minus(f"{fit.thresholds.of(fit.has_probability):.6g}")
    measure = thresholded(fit.problem, fit.has_probability, "score")
    return [f"threshold: {measure} > {value}"]


# A number


def _mse(fit: Fit, tested: bool) -> float | None:
    return (fit.step.test_mse if tested else fit.step.mse) if fit.step else None


def _rms(fit: Fit, tested: bool) -> str:
    value = rms_error(_mse(fit, tested))
    return "" if value is None else amount(value)


def _explained(fit: Fit, tested: bool) -> str:
    points = counted(len(_points(fit, tested)), "point")
    return f"R² {text} · {points}" if (text := r2(fit, tested)) else points


def _number_details(frame: Frame, fit: Fit) -> list[str]:
    if fit.is_own_line:
        to_beat = error(frame.fits[0])
        return [f"the model’s RMS error is {to_beat}"] if to_beat else []
    # Without a penalty, the objective says no more than the headline.
    return (_objective(fit) if fit.model.strength else []) + _passes(fit)


_WORDINGS = {
    TargetKind.CLASSES: _Wording(
        _mistakes, lambda n, points: f"{n} of {len(points):,} wrong", _rare_class, _class_details
    ),
    TargetKind.NUMBER: _Wording(
        _rms, lambda rms, points: f"RMS error {rms}", _explained, _number_details
    ),
}
