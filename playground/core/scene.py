"""An Experiment with the way it is looked at: what a file or a lesson page restores."""

from dataclasses import dataclass, field, replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.lifts import evaluate
from playground.core.data.pixels import are_pixels
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.geometry.polygons import Box
from playground.core.limits import MAX_MAGNITUDE, MAX_MODELS, MAX_SENTENCE, BadInput, UnknownName

PICTURES = ("2d", "3d", "score", "fit", "residuals", "images")
PANELS = ("none", "weights", "loss", "choose", "landscape", "errors")
CURVES = ("roc", "precision", "steps")
LAYOUTS = ("overlay", "side-by-side")
TOOLS = ("pointer", "spray", "eraser", "relabel", "ask", "line")
OF_THE_VERDICT = ("proof", "pairs", "best_line")  # The fields of a View that would give it away.
OWN_LINE = -1
FARTHEST = 100 * MAX_MAGNITUDE  # No view reaches past this.


@dataclass(frozen=True)
class View:
    picture: str = "2d"
    box: Box = ()  # The range to show of each of Experiment.axes; empty fits the data.
    yaw: float = -30.0  # Degrees that the cube is turned…
    pitch: float = 20.0  # …and tilted.
    selected: int = 0  # The model that the controls and numbers speak of, or OWN_LINE.
    layout: str = "overlay"  # How compared models share the plot.
    compare_line: bool = False  # The user's own line is compared with a lone model.
    panel: str = "weights"
    curve: str = "roc"  # What the Errors tab draws for two classes.
    enlarged: bool = False  # The panel takes the plot's place.
    table: bool = False  # The table of points takes it, unless the panel does.
    proof: bool = False
    pairs: bool = False  # The verdict speaks of pairs of classes.
    best_line: bool = False
    shading: bool = False
    probe: tuple[float, ...] = ()  # A place where the probe stays without the pointer.
    shared_scale: bool = True  # Axes in one unit share a scale. A typed range ends that.
    probability: bool = (
        False  # Over two features, the cube shows the probability and not the score.
    )
    normal: bool = False  # The arrow w stands on each straight boundary.
    slack: bool = True
    projection: bool = True  # LDA's points are projected onto w.
    unclaimed: bool = False  # Points are marked that no class claims against the rest.
    squares: bool = False  # Each residual is the side of a square.
    key: bool = False  # The key to the marks stands beside the plot.
    sentence: str = ""  # Typed in, to be predicted from its words.
    drawing: tuple[float, ...] = ()  # The pixels on the pad, row by row, in the data's units.

    def __post_init__(self) -> None:
        for value, choices in (
            (self.picture, PICTURES),
            (self.panel, PANELS),
            (self.curve, CURVES),
            (self.layout, LAYOUTS),
        ):
            if value not in choices:
                raise UnknownName(f"A view cannot show {value}: choose from {', '.join(choices)}.")
        if not all(low < high for low, high in self.box):
            raise BadInput("Each range of a view must run from a lower to a higher number.")
        if not all(abs(value) < 1e60 for value in (self.yaw, self.pitch, *self.probe)):
            raise BadInput("The angles and the probe of a view must be ordinary numbers.")
        if len(self.sentence) > MAX_SENTENCE:
            raise BadInput(f"A sentence may have at most {MAX_SENTENCE:,} characters.")
        if not all(abs(value) <= MAX_MAGNITUDE for value in self.drawing):
            raise BadInput("The pixels of a drawing must be ordinary numbers.")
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
    return "images" if are_pixels(experiment.pixels) else natural_plot(experiment)


def natural_plot(experiment: Experiment) -> str:
    """The plot that shows these features without a slice. A file that names none means this."""
    offered, features = _plots_for(experiment), len(experiment.features.columns)
    if experiment.dataset.target.kind is TargetKind.NUMBER or features <= 2:
        return offered[0]
    return "3d" if features == 3 and "3d" in offered else "score"


def pictures_for(experiment: Experiment) -> tuple[str, ...]:
    return (*_plots_for(experiment), *["images"] * bool(experiment.pixels))


def _plots_for(experiment: Experiment) -> tuple[str, ...]:
    """A cube needs axes that are features, and a boundary that is flat along three of them."""
    outline, features = experiment.outline, len(experiment.features.columns)
    direct = all(encoding.is_direct for encoding in outline.encodings[:3])
    if experiment.dataset.target.kind is TargetKind.NUMBER:
        beside_label = ("2d",) if features == 1 else ("3d",) if features == 2 and direct else ()
        return (*beside_label * bool(experiment.axes), "fit", "residuals")
    if not experiment.axes:
        return ("score",)
    has_cube = direct and (features == 2 or (features > 2 and not outline.terms))
    return ("2d", "3d", "score") if has_cube else ("2d", "score")


def fitted_box(experiment: Experiment) -> Box:
    """Ranges that hold every visible point, for each of the axes and for a single lift."""
    dataset = experiment.dataset
    columns = [dataset.table.values([j])[:, 0] for j in experiment.axes]
    if _has_lifted_axis(experiment):
        columns.append(evaluate(experiment.outline.terms[0], columns))
    shown = ~dataset.target.hidden
    box = [_range_of(column if shown.all() else column[shown]) for column in columns]
    for axis, encoding in enumerate(experiment.outline.encodings[: len(box)]):
        if encoding.levels and experiment.axes[axis] != dataset.label:
            box[axis] = (-0.5, len(encoding.levels) - 0.5)
    return tuple(box)


def with_range(box: Box, axis: int, low: float, high: float) -> Box:
    if not low < high:
        raise BadInput("The first number must be lower than the second.")
    if not _drawable(low, high):
        raise BadInput("That range is too narrow or too far out to draw.")
    return (*box[:axis], (low, high), *box[axis + 1 :])


def _range_of(values: Floats) -> tuple[float, float]:
    low = float(np.fmin.reduce(values, initial=np.inf))
    high = float(np.fmax.reduce(values, initial=-np.inf))
    if low > high:
        low, high = -3.0, 3.0
    room = 0.04 * (high - low) if high > low else max(3.0, abs(high) * 1e-3)
    room = max(room, abs(high) * 1e-13, 1e-100)
    return low - room, high + room


def _has_lifted_axis(experiment: Experiment) -> bool:
    outline = experiment.outline
    two_features = experiment.axes == outline.columns and len(outline.columns) == 2
    return two_features and outline.is_direct and len(outline.terms) == 1


def _drawable(low: float, high: float) -> bool:
    """Whether a range lies where data can, and floats tell its pixels apart."""
    size = max(abs(low), abs(high))
    return size <= FARTHEST and high - low >= max(size * 1e-13, 1e-100)


def settled(view: View, experiment: Experiment) -> View:
    """The nearest view that makes sense for this experiment."""
    if not all(_drawable(*bounds) for bounds in view.box[:3]):
        view = replace(view, box=())
    if not view.box:
        view = replace(view, shared_scale=True)
    if len(view.box) < len(experiment.axes) + _has_lifted_axis(experiment):
        view = replace(view, box=(*view.box, *fitted_box(experiment)[len(view.box) :]))
    if view.picture not in pictures_for(experiment):
        view = replace(view, picture=natural_picture(experiment))
    if view.panel == "landscape" and experiment.outline.is_sparse:
        view = replace(view, panel="weights")
    has_line = experiment.line is not None and experiment.dataset.target.has_one_score
    lowest = OWN_LINE if has_line else 0
    return replace(view, selected=min(max(view.selected, lowest), len(experiment.models) - 1))
