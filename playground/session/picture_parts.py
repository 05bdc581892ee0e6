"""The parts that an exported picture can do without, as a figure for an exam does."""

from collections.abc import Set
from dataclasses import replace

from playground.core.decision import MIDWAY
from playground.core.limits import BadInput
from playground.core.run import Run
from playground.core.scene import View, pictures_for
from playground.session.frame import Frame

PARTS = ("model", "verdict", "captions", "key")
Without = Set[str]
WHOLE: Without = frozenset()
# In the other pictures, the model decides where each point stands.
PICTURES_OF_POINTS = ("2d", "3d")
NEEDS_THE_MODEL = (
    "This picture is made of the model’s predictions, so it cannot leave the model out. "
    "Choose up to three columns, and the 2D or 3D view."
)


def frame_without(frame: Frame, without: Without) -> Frame:
    """What is left out is gone from the frame, so that no painter can give it away."""
    if "verdict" in without:
        frame = frame.without_verdict()
    return _untrained(frame) if "model" in without else frame


def _untrained(frame: Frame) -> Frame:
    experiment, view = frame.experiment, frame.view
    offered = [name for name in pictures_for(experiment) if name in PICTURES_OF_POINTS]
    if not offered or view.picture == "images":
        raise BadInput(NEEDS_THE_MODEL)
    picture = view.picture if view.picture in offered else offered[0]
    bare = View(picture, view.box, view.yaw, view.pitch, shared_scale=view.shared_scale)
    models = (experiment.models[view.model_index],)
    return replace(
        frame,
        experiment=replace(experiment, models=models, line=None, thresholds=MIDWAY),
        runs=(Run([], None),),
        line=None,
        view=replace(bare, proof=view.proof, pairs=view.pairs),
    )
