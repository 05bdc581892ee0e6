"""Which picture shows a fit."""

from playground.core.data.target import TargetKind
from playground.ui.pictures.cube import CubePicture
from playground.ui.pictures.flat import FlatPicture
from playground.ui.pictures.images.picture import ImagesPicture
from playground.ui.pictures.number_line import NumberLinePicture
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.regression.fit import FitPicture, ResidualPicture
from playground.ui.pictures.regression.line import LinePicture
from playground.ui.pictures.regression.plane import PlanePicture
from playground.ui.pictures.s_curve import SCurvePicture
from playground.ui.pictures.score import ScorePicture

# For each target and each picture of a View, those that may show it. The first that serves does.
_PICTURES: dict[TargetKind, dict[str, tuple[type[Picture], ...]]] = {
    TargetKind.CLASSES: {
        "score": (ScorePicture,),
        "2d": (FlatPicture, SCurvePicture, NumberLinePicture),
        "3d": (CubePicture,),
        "images": (ImagesPicture,),
    },
    TargetKind.NUMBER: {
        "fit": (FitPicture,),
        "residuals": (ResidualPicture,),
        "2d": (LinePicture,),
        "3d": (PlanePicture,),
        "images": (ImagesPicture,),
    },
}


def picture_kind(state: PictureState) -> type[Picture]:
    """The view can be ahead of the frame. Then the target's first picture, which serves any."""
    pictures = _PICTURES[state.problem.kind]
    candidates = (*pictures.get(state.view.picture, ()), *next(iter(pictures.values())))
    return next(kind for kind in candidates if kind.serves(state))
