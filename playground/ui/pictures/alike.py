"""Whether two frames give the same plot, so that the second needs no painting."""

import numpy as np

from playground.core.run import Ending
from playground.session.frame import Fit, Frame

_SAME_OPTIMUM = 1e-7


def look_alike(old: Frame, new: Frame) -> bool:
    """After an edit come the run to watch and the count of the best line. Neither moves a pixel."""
    same_scene = old.problem is new.problem and (old.experiment, old.view) == (
        new.experiment,
        new.view,
    )
    return (
        same_scene
        and len(old.fits) == len(new.fits)
        and all(one is other for one, other in zip(_drawn(old), _drawn(new), strict=True))
        and all(map(_same_fit, old.fits, new.fits))
    )


def _drawn(frame: Frame) -> tuple[object, ...]:
    """The analyses that the plot shows."""
    analyses, view = frame.analyses, frame.view
    return analyses.hulls, view.proof and analyses, view.best_line and analyses.best_lines


def _same_fit(old: Fit, new: Fit) -> bool:
    if not (old.step and new.step and old.outcome and old.outcome == new.outcome):
        return old.is_own_line and old.step is new.step
    if old.step is new.step:
        return True
    a, b = old.step.weights, new.step.weights
    converged = old.outcome.ending is Ending.CONVERGED and old.step.errors == new.step.errors
    return converged and bool((np.abs(a - b) <= _SAME_OPTIMUM * np.abs(a)).all())
