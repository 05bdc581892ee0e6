"""An Experiment with the way it is looked at: what a file or a lesson page restores."""

from dataclasses import dataclass, field

from playground.core.experiment import Experiment
from playground.core.limits import MAX_MODELS, BadInput

PICTURES = ("2d", "3d", "score")
PANELS = ("none", "weights", "loss", "choose", "landscape", "errors")
LAYOUTS = ("overlay", "side-by-side")
OWN_LINE = -1

Box = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class View:
    picture: str = "2d"
    box: Box = ()  # The range to show of each of the first three features; empty fits the data.
    yaw: float = -30.0  # Degrees that the cube is turned…
    pitch: float = 20.0  # …and tilted.
    selected: int = 0  # The model that the controls and numbers speak of, or OWN_LINE.
    layout: str = "overlay"
    panel: str = "weights"
    enlarged: bool = False  # The panel takes the plot's place.
    proof: bool = False
    pairs: bool = False  # The verdict speaks of pairs of classes.
    best_line: bool = False
    shading: bool = False
    probe: tuple[float, ...] = ()  # A place where the probe stays without the pointer.

    def __post_init__(self) -> None:
        for value, choices in (
            (self.picture, PICTURES),
            (self.panel, PANELS),
            (self.layout, LAYOUTS),
        ):
            if value not in choices:
                raise BadInput(f"A view cannot show {value}: choose from {', '.join(choices)}.")
        if not all(-1e60 < low < high < 1e60 for low, high in self.box):
            raise BadInput("Each range of a view must run from a lower to a higher number.")
        if not all(abs(value) < 1e60 for value in (self.yaw, self.pitch, *self.probe)):
            raise BadInput("The angles and the probe of a view must be ordinary numbers.")
        if not OWN_LINE <= self.selected < MAX_MODELS:
            raise BadInput("The view selects a model that does not exist.")


@dataclass(frozen=True)
class Scene:
    experiment: Experiment = field(default_factory=Experiment)
    view: View = field(default_factory=View)
    step: int | None = None  # The playhead; None is the last step.


def natural_picture(experiment: Experiment) -> str:
    """The picture that shows these features without a slice."""
    if len(experiment.features) <= 2:
        return "2d"
    return "3d" if experiment.dimension == 3 else "score"
