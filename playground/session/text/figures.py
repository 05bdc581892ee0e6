"""The figures that are always on screen: the titles and the equation."""

from collections.abc import Callable
from typing import NamedTuple

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.words import counted
from playground.session.frame import Fit, Frame
from playground.session.text import images, sparse_sums
from playground.session.text.formatting import (
    amount,
    factor_names,
    listed,
    model_title,
    number,
    short,
    significant_digits,
    weight_digits,
    weighted_sum,
    without_unit,
)
from playground.session.text.headline import headline
from playground.session.text.narration import narrate
from playground.session.text.sentence_sum import SentenceSum
from playground.session.text.verdicts import verdict
from playground.session.typed_sentence import TypedSentence


class _EquationForm(NamedTuple):
    head: Callable[[Problem], str]
    digits: Callable[[Problem, Floats], int]
    written: Callable[[float, int], str]


# A score means much the same in any data, so it has decimals. A number has significant digits.
_FORMS = {
    TargetKind.CLASSES: _EquationForm(lambda _: "f(x)", weight_digits, number),
    TargetKind.NUMBER: _EquationForm(
        lambda p: short(without_unit(p.label)), significant_digits, amount
    ),
}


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
    features, typed = problem.features, TypedSentence.of(frame.selected, frame.view.sentence)
    over = sparse_sums.extent(problem) if features.is_sparse else listed(features.names)
    parts = [
        f"{frame.view.picture} view of {points}, over {over}",
        "".join(phrase.text for phrase in verdict(frame)),
        f"{title(frame.selected)}, step {frame.playhead} of {frame.last}",
        headline(frame, frame.selected),
        *_spoken_equations(frame),
        *([SentenceSum(typed).spoken] if typed else []),
        *([images.spoken(drawn)] if (drawn := images.on_the_pad(frame)) else []),
        narrate(frame).text,
    ]
    return ". ".join(parts)


def _spoken_equations(frame: Frame) -> list[str]:
    head = equation_head(frame)
    if images.speaks_of_pixels(frame):
        return [images.equation(frame, head)]
    return [f"{head} = {equation}" for equation in equations(frame, 4, 5)]


def brief_result(frame: Frame, fit: Fit) -> str:
    """For the heading of a picture that stands beside others."""
    if fit.errors is None:
        return ""
    return f"{fit.errors:,} wrong" if frame.problem.classes else headline(frame, fit)


def equation_head(frame: Frame) -> str:
    """What stands left of the equals sign."""
    return _FORMS[frame.problem.kind].head(frame.problem)


def equations(frame: Frame, most: int, rows: int | None = None) -> list[str]:
    """The score of each row of weights, or of the first `rows`, with at most `most` terms."""
    weights, form = frame.selected.weights, _FORMS[frame.problem.kind]
    if weights is None:
        return []
    features, digits = frame.problem.features, form.digits(frame.problem, weights)
    if features.is_sparse:
        return [
            sparse_sums.equation(features, w, digits, most, form.written) for w in weights[:rows]
        ]
    factors = [f" {name}" for name in factor_names(frame.problem)]
    return [weighted_sum(row, factors, digits, most, form.written) for row in weights[:rows]]
