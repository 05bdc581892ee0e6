"""What training is trying to lower: the curve of the timeline, and the subject of a step."""

from dataclasses import replace

from playground.core.objective.residuals import rms_error
from playground.core.run import Step
from playground.session.frame import Fit
from playground.session.text import threshold

ERRORS = "errors"


def progress(fit: Fit, step: Step) -> tuple[str, float]:
    if step.detail and step.detail.progress:
        return step.detail.progress
    # Without a penalty the objective says no more than the headline's figure.
    if (error := rms_error(step.mse)) is not None and fit.model.strength is None:
        return "RMS error", error
    return (ERRORS, step.errors) if step.objective is None else ("objective", step.objective)


def curve_name(fit: Fit) -> str:
    name = progress(fit, fit.run.steps[-1])[0]
    moved = name == ERRORS and threshold.is_moved(replace(fit, at=len(fit.run.steps) - 1))
    return f"{name} at threshold {threshold.usual(fit)}" if moved else name
