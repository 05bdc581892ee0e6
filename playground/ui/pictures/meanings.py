"""The key's words for the marks that several pictures draw. Any other mark has its own in place."""

from playground.session.frame import Fit
from playground.session.text import figures
from playground.session.text.formatting import short_classes
from playground.ui.pictures.picture_state import PictureState

MOST_NAMED_CLASSES = 5
EARLIER = "A few steps ago"
HULL = "Hull: wraps the points of one side"
MARGINS = "Margins: scores of ±1"
OWN_BOUNDARIES = "One class against the rest"
SLACK = "Slack: how far a point is short of its margin"
SWEPT = "Where a boundary can separate the hulls"
THRESHOLD = "The threshold"


def points(state: PictureState) -> tuple[str, ...]:
    """For each class."""
    if (count := len(state.problem.classes)) > MOST_NAMED_CLASSES:
        return ("A point, with the marker of its class",) * count
    return tuple(short_classes(state.problem, 40))


def mistake(state: PictureState) -> str:
    return "Classified wrong" + f" by: {_title(state.fit)}" * state.overlaid


def regions(state: PictureState) -> str:
    return "Predicted class" if state.solo is None else "Predicted class, or in gray the rest"


def model(state: PictureState, fit: Fit, alone: str = "The boundary") -> str:
    """Models that share a picture go by their names."""
    return _title(fit) if state.overlaid or fit.is_own_line else alone


def _title(fit: Fit) -> str:
    """A setting stays on one line with its value."""
    return figures.title(fit).replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
