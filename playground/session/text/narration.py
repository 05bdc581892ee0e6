"""One sentence about what is on screen."""

from playground.core.data.lifts import weight_symbols
from playground.core.data.target import TargetKind
from playground.core.run import Step
from playground.session.frame import Frame
from playground.session.text import number_fits
from playground.session.text.endings import ending_sentence
from playground.session.text.formatting import number
from playground.session.text.not_ready import obstacle
from playground.session.text.remedies import Sentence
from playground.session.text.step_narrators import narrator_for


def narrate(frame: Frame, labels_only: bool = False) -> Sentence:
    problem, fit = frame.problem, frame.selected
    if frame.refusal:
        return Sentence(frame.refusal)
    if not problem.ready:
        return Sentence(" ".join(obstacle(frame, labels_only)))
    step = fit.step
    if not step:
        return Sentence("Training…")
    if fit.is_own_line:
        return Sentence(_OWN_LINES[problem.kind](frame, step))
    if fit.outcome:
        return ending_sentence(frame, fit, step, fit.outcome)
    narrator = narrator_for(frame, fit, step)
    return Sentence(narrator.during() if fit.at else narrator.start())


def _own_boundary(frame: Frame, step: Step) -> str:
    features = frame.problem.features
    names = weight_symbols(features.names[: features.base_dimension], len(features.names))
    across, first, second = features.symbols[0], names[0], names[-1]
    *w, b = step.weights[0].tolist()
    if not any(w):
        return "With w = 0 there is no line: every point gets the same score."
    if len(w) == 1 and features.is_direct:
        return f"Your cut point is at −b/{first} = {number(-b / w[0])}. Drag it to move it."
    if len(w) > 2 or not features.is_direct:
        return "With your weights, the score is the weighted total of the features, plus b."
    if not w[1]:
        place = f"{across} = −b/{first} = {number(-b / w[0])}"
        return f"Your line is vertical, at {place}: it has no slope."
    slope, intercept = number(-w[0] / w[1]), number(-b / w[1])
    return (
        f"Your line has the slope −{first}/{second} = {slope} "
        f"and the intercept −b/{second} = {intercept}."
    )


_OWN_LINES = {TargetKind.CLASSES: _own_boundary, TargetKind.NUMBER: number_fits.own_line}
