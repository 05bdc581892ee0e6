"""Whether a page's task is done, and the sentence that says so."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from playground.core.data.differences import count_edits, same_columns
from playground.core.limits import BadInput
from playground.core.locks import same_held_out
from playground.core.objective.residuals import rms_error
from playground.core.scene import OWN_LINE
from playground.core.words import counted
from playground.files.lessons.exercise import Check
from playground.files.lessons.lesson import Page
from playground.session.frame import Fit, Frame
from playground.session.text.formatting import amount, in_full
from playground.session.text.headline import margin_digits
from playground.session.text.typed_numbers import parse_number

_ROUNDING = 1e-9  # A margin of exactly 2 is not to fail as 1.9999999999.


class Status(StrEnum):
    DONE = "done"
    NOT_DONE = "not done"
    UNANSWERED = "no answer"
    UNCHECKED = "unchecked"  # It cannot be told here, which is no fault of the student's.
    PENDING = "pending"  # Training or the verdict has yet to end.


@dataclass(frozen=True)
class Result:
    status: Status
    finding: str = ""  # A clause, such as "the margin is 1.46 wide".

    @property
    def sentence(self) -> str:
        lead = {Status.DONE: "Done: ", Status.NOT_DONE: "Not yet: "}.get(self.status, "")
        text = lead + self.finding
        return text and f"{text[0].upper()}{text[1:]}."


_PENDING = Result(Status.PENDING, "still checking")


def check_number(check: Check, typed: str) -> Result:
    if not typed.strip():
        return Result(Status.UNANSWERED)
    try:
        number = parse_number(typed)
    except BadInput as error:
        return Result(Status.NOT_DONE, str(error).removesuffix("."))
    shown = in_full(number)
    if check.value is None:
        return Result(Status.UNCHECKED, f"your answer is {shown}; your teacher will check it")
    off, size = abs(number - check.value), max(abs(check.value), check.tolerance)
    if off <= check.tolerance + 1e-12 * size:
        return Result(Status.DONE, f"{shown} is {'close enough' if off else 'right'}")
    return Result(Status.NOT_DONE, f"it is not {shown}")


def check_frame(page: Page, frame: Frame) -> Result:
    """For every kind but a typed number. Training is judged at its end, wherever the playhead."""
    assert page.check and page.check.value is not None
    given, found = page.scene.experiment, frame.experiment
    if not same_columns(given.dataset, found.dataset):
        return Result(Status.NOT_DONE, "these are not the page’s points")
    if not same_held_out(given, found):
        return Result(Status.NOT_DONE, "the held-out points are not the page’s")
    if len(frame.problem.classes) == 1:
        return Result(Status.NOT_DONE, "there is only one class")
    if not frame.problem.ready:
        return Result(Status.NOT_DONE, "there are too few points to train on")
    return _RULES[page.check.kind].judge(page, frame, page.check.value)


def instruction(page: Page) -> str:
    """The task in plain words, for a page that asks no question of its own."""
    assert page.check
    if page.check.spec.typed:
        return "Type your answer as a number."
    return _RULES[page.check.kind].instruction(page, in_full(page.check.value or 0))


def judges_own_line(page: Page) -> bool:
    """A page that starts on the student's own line is about that line, and any other is not."""
    return page.scene.view.selected == OWN_LINE


def needs_verdict(check: Check) -> bool:
    """Such a check needs no training, and every other one needs no analysis."""
    return check.kind in ("separable", "not-separable")


def _beside(value: float, limit: float, met: bool, fewest: int = 3) -> str:
    """With as many digits as it takes to be seen on its side of the limit."""
    for digits in range(fewest, 13):
        rounded = float(f"{value:.{digits}g}")
        if (met and rounded == limit) or np.sign(rounded - limit) == np.sign(value - limit):
            break
    return amount(value, digits)


def _judged(met: bool, finding: str) -> Result:
    return Result(Status.DONE if met else Status.NOT_DONE, finding)


def _of_fit(
    judge: Callable[[Fit, float], Result], page: Page, frame: Frame, limit: float
) -> Result:
    fits = frame.at(None).fits
    if judges_own_line(page):
        if not fits[-1].is_own_line:
            return Result(Status.NOT_DONE, "no line has been drawn")
        fit, aside = fits[-1], "" if frame.selected.is_own_line else "with your own line, "
    elif frame.training:
        return _PENDING
    else:
        fit = fits[min(frame.view.model_index, len(frame.runs) - 1)]
        aside = "after training, " if frame.fits[fit.index].at < fit.at else ""
        aside = "with the model, " if frame.selected.is_own_line else aside
    if fit.weights is None:
        return Result(Status.NOT_DONE, "training gives no model")
    result = judge(fit, limit)
    return Result(result.status, aside + result.finding)


def _wrong(held_out: bool, fit: Fit, limit: float) -> Result:
    points = fit.problem.test if held_out else fit.problem.train
    errors = (fit.test_errors if held_out else fit.errors) or 0
    if not len(points):
        return Result(Status.NOT_DONE, "no point is held out")
    noun = "held-out point" if held_out else "point"
    verb = "is" if errors == 1 else "are"
    return _judged(errors <= limit, f"{errors:,} of {counted(len(points), noun)} {verb} wrong")


def _rms(held_out: bool, fit: Fit, limit: float) -> Result:
    assert fit.step
    error = rms_error(fit.step.test_mse if held_out else fit.step.mse)
    if error is None:
        return Result(Status.NOT_DONE, "there is no error to measure")
    met = error <= limit + _ROUNDING * (limit or 1)
    return _judged(met, f"the {'held-out ' * held_out}RMS error is {_beside(error, limit, met)}")


def _margin(fit: Fit, limit: float) -> Result:
    """What the sidebar shows: a model's margin width, or how near a line comes to a point."""
    assert fit.step and fit.weights is not None
    length = float(np.hypot.reduce(abs(fit.weights[0, :-1])))
    if fit.is_own_line and fit.errors:
        return Result(Status.NOT_DONE, "a point is on the wrong side")
    if fit.is_own_line and fit.step.margin is not None:
        margin, unit, digits = fit.step.margin, "", margin_digits(fit.step.margin)
    elif not fit.model.spec.has_margins and not fit.is_own_line:
        return Result(Status.NOT_DONE, "this algorithm has no margin")
    elif len(fit.weights) > 1 or not length:
        return Result(Status.NOT_DONE, "there is no single margin to measure")
    else:
        margin, unit, digits = 2 / length, " wide", 3
    met = margin >= limit * (1 - _ROUNDING)
    return _judged(met, f"the margin is {_beside(margin, limit, met, digits)}{unit}")


def _separability(wanted: bool, page: Page, frame: Frame, limit: float) -> Result:
    """Several classes are separable if each is from the rest."""
    verdicts = (frame.withheld or frame.analyses).verdicts
    if verdicts is None:
        return _PENDING
    answers = {verdict.separable for verdict in verdicts}
    if False not in answers and None in answers:
        return Result(Status.UNCHECKED, "whether the points are separable is undecided")
    separable = False not in answers
    edits = count_edits(page.scene.experiment.dataset, frame.experiment.dataset)
    state = f"the points are {'separable' if separable else 'not separable'}"
    if edits > limit:
        allowed = f"{int(limit):,} {'is' if limit == 1 else 'are'} allowed"
        joint = "but" if separable == wanted else "and"
        return _judged(False, f"{state}, {joint} that took {counted(edits, 'edit')}; {allowed}")
    return _judged(separable == wanted, state + f" after {counted(edits, 'edit')}" * bool(edits))


@dataclass(frozen=True)
class _Rule:
    instruction: Callable[[Page, str], str]  # From the limit.
    judge: Callable[[Page, Frame, float], Result]


def _error_rule(words: str, judge: Callable[[Fit, float], Result]) -> _Rule:
    def instruct(page: Page, limit: str) -> str:
        start = "Move your line until" if judges_own_line(page) else "Find a model for which"
        points = "point is" if limit in ("0", "1") else "points are"
        most = "no" if limit == "0" else f"at most {limit}"
        return f"{start} {words.format(limit=limit, most=most, points=points)}."

    return _Rule(instruct, partial(_of_fit, judge))


def _margin_instruction(page: Page, limit: str) -> str:
    if judges_own_line(page):
        return f"Move your line until its margin is at least {limit}."
    return f"Make the margin at least {limit} wide."


def _separability_rule(wanted: bool) -> _Rule:
    def instruct(page: Page, limit: str) -> str:
        edits = f"at most {limit} edit{'s' * (limit != '1')}" if limit != "0" else "no edit"
        return f"Make the points {'separable' if wanted else 'not separable'}, with {edits}."

    return _Rule(instruct, partial(_separability, wanted))


_RULES = {
    "wrong": _error_rule("{most} {points} wrong", partial(_wrong, False)),
    "held-out-wrong": _error_rule("{most} held-out {points} wrong", partial(_wrong, True)),
    "margin": _Rule(_margin_instruction, partial(_of_fit, _margin)),
    "separable": _separability_rule(True),
    "not-separable": _separability_rule(False),
    "rms-error": _error_rule("the RMS error is at most {limit}", partial(_rms, False)),
    "held-out-rms-error": _error_rule(
        "the held-out RMS error is at most {limit}", partial(_rms, True)
    ),
}
