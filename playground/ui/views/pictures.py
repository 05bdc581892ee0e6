"""The four kinds of picture. Each places points, locates the pointer and paints itself."""

from playground.session.frame import Frame
from playground.ui.views.cube import CubePicture
from playground.ui.views.flat import FlatPicture
from playground.ui.views.number_line import NumberLinePicture
from playground.ui.views.score import ScorePicture

Picture = FlatPicture | NumberLinePicture | CubePicture | ScorePicture


def picture_kind(frame: Frame) -> type[Picture]:
    if frame.view.picture == "2d":
        return FlatPicture if frame.problem.base_dimension > 1 else NumberLinePicture
    return CubePicture if frame.view.picture == "3d" else ScorePicture
