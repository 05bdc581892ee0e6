"""The four kinds of picture. Each places points, locates the pointer and paints itself."""

from playground.session.frame import Frame
from playground.ui.pictures.cube import CubePicture
from playground.ui.pictures.flat import FlatPicture
from playground.ui.pictures.number_line import NumberLinePicture
from playground.ui.pictures.score import ScorePicture

Picture = FlatPicture | NumberLinePicture | CubePicture | ScorePicture

# For each picture of a View, the kinds that can show it, with the fewest features that each needs.
_KINDS: dict[str, tuple[tuple[type[Picture], int], ...]] = {
    "2d": ((FlatPicture, 2), (NumberLinePicture, 1)),
    "3d": ((CubePicture, 2),),
    "score": ((ScorePicture, 1),),
}


def picture_kind(frame: Frame) -> type[Picture]:
    features = frame.problem.features.base_dimension
    serving = (kind for kind, fewest in _KINDS[frame.view.picture] if features >= fewest)
    return next(serving, ScorePicture)
