"""The threshold in words. Training knows only the usual one, where the score is zero."""

from playground.core.decision import AT_ZERO
from playground.session.frame import Fit
from playground.session.text.formatting import minus, short_class, thresholded
from playground.session.text.typed_numbers import typed


def is_moved(fit: Fit) -> bool:
    return fit.decision != AT_ZERO


def usual(fit: Fit) -> str:
    return "0.5" if fit.model.spec.has_probability else "0"


def rule(fit: Fit) -> str:
    """Such as: Yes where P(Yes) is above 0.2."""
    name = short_class(fit.problem, 1, 18)
    measure = thresholded(fit.problem, fit.has_probability)
    value = minus(typed(fit.thresholds.of(fit.has_probability)))
    return f"{name} where {measure} is above {value}"
