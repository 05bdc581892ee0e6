"""An Experiment with the way it is looked at: what a file or a lesson page restores."""

from dataclasses import dataclass, field, replace

import numpy as np

from playground.core.data.lifts import evaluate
from playground.core.experiment import Experiment
from playground.core.geometry.polygons import Box
from playground.core.limits import MAX_MAGNITUDE, MAX_MODELS, BadInput, UnknownName

PICTURES = ("2d", "3d", "score")
PANELS = ("none", "weights", "loss", "choose", "landscape", "errors")
LAYOUTS = ("overlay", "side-by-side")
OWN_LINE = -1
FARTHEST = 100 * MAX_MAGNITUDE  # No view reaches past this.


@dataclass(frozen=True)
class View:
    picture: str = "2d"
    box: Box = ()  # The range to show of each of the first three features; empty fits the data.
    yaw: float = -30.0  # Degrees that the cube is turned…
    pitch: float = 20.0  # …and tilted.
    selected: int = 0  # The model that the controls and numbers speak of, or OWN_LINE.
    layout: str = "overlay"  # How compared models share the plot.
    compare_line: bool = False  # The user's own line is compared with a lone model.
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
                raise UnknownName(f"A view cannot show {value}: choose from {', '.join(choices)}.")
        if not all(low < high for low, high in self.box):
            raise BadInput("Each range of a view must run from a lower to a higher number.")
        if not all(abs(value) < 1e60 for value in (self.yaw, self.pitch, *self.probe)):
            raise BadInput("The angles and the probe of a view must be ordinary numbers.")
        if not OWN_LINE <= self.selected < MAX_MODELS:
            raise BadInput("The view selects a model that does not exist.")

    @property
    def model_index(self) -> int:
        """The selected model or, behind the user's own line, the first."""
        return max(self.selected, 0)


@dataclass(frozen=True)
class Scene:
    experiment: Experiment = field(default_factory=Experiment)
    view: View = field(default_factory=View)
    step: int | None = None  # The playhead; None is the last step.


def natural_picture(experiment: Experiment) -> str:
    """The picture that shows these features without a slice."""
    if len(experiment.features.columns) <= 2:
        return "2d"
    return "3d" if experiment.dimension == 3 else "score"


def pictures_for(experiment: Experiment) -> tuple[str, ...]:
    """A cube needs two or three axes of data, and a boundary that is flat along them."""
    features = len(experiment.features.columns)
    has_cube = features == 2 or (features > 2 and not experiment.outline.terms)
    has_cube &= all(encoding.is_direct for encoding in experiment.outline.encodings[:3])
    return PICTURES if has_cube else ("2d", "score")


def fitted_box(experiment: Experiment) -> Box:
    """Ranges that hold every visible point, for the first three features or a single lift."""
    dataset = experiment.dataset
    columns = [dataset.table.values([j])[:, 0] for j in experiment.features.columns[:3]]
    if _has_lifted_axis(experiment):
        columns.append(evaluate(experiment.outline.terms[0], columns))
    shown = ~dataset.target.hidden
    box = []
    for column in columns if shown.all() else (column[shown] for column in columns):
        low = float(np.fmin.reduce(column, initial=np.inf))
        high = float(np.fmax.reduce(column, initial=-np.inf))
        if low > high:
            low, high = -3.0, 3.0
        room = 0.04 * (high - low) if high > low else max(3.0, abs(high) * 1e-3)
        room = max(room, abs(high) * 1e-13, 1e-100)
        box.append((low - room, high + room))
    return tuple(box)


def _has_lifted_axis(experiment: Experiment) -> bool:
    outline = experiment.outline
    return outline.is_direct and len(outline.columns) == 2 and len(outline.terms) == 1


def _drawable(low: float, high: float) -> bool:
    """Whether a range lies where data can, and floats tell its pixels apart."""
    size = max(abs(low), abs(high))
    return size <= FARTHEST and high - low >= max(size * 1e-13, 1e-100)


def settled(view: View, experiment: Experiment) -> View:
    """The nearest view that makes sense for this experiment."""
    if not all(_drawable(*bounds) for bounds in view.box[:3]):
        view = replace(view, box=())
    if len(view.box) < min(3, len(experiment.features.columns) + _has_lifted_axis(experiment)):
        view = replace(view, box=(*view.box, *fitted_box(experiment)[len(view.box) :]))
    if view.picture not in pictures_for(experiment):
        view = replace(view, picture=natural_picture(experiment))
    has_line = experiment.line is not None and experiment.dataset.target.shown_count == 2
    lowest = OWN_LINE if has_line else 0
    return replace(view, selected=min(max(view.selected, lowest), len(experiment.models) - 1))
