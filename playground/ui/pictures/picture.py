"""What every picture can do: place points, locate the pointer and paint itself."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState


class Picture(ABC):
    has_title_margins: ClassVar[bool] = True  # The layout writes the titles of its axes.
    draws_every_point: ClassVar[bool] = False  # Otherwise it draws a sample of many.
    draws_regions: ClassVar[bool] = False  # With all that goes with them, such as shading.
    marks_sentence: ClassVar[bool] = False  # With words, one can be typed above it.
    has_marks: ClassVar[bool] = True  # It shows the points, and the verdict on them.

    shown = 0  # How many of the chosen columns it has on its axes.
    ranges = 0  # How many ranges of the View it shows: those, and perhaps the label's.
    plot: QRectF
    titles: tuple[str, str]

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        self.state, self.plot = state, area
        self.boundary_in_sight = True  # Known after painting.
        self.menus: dict[int, QRectF] = {}  # Where it painted titles of its own, by axis.

    @classmethod
    def serves(cls, state: PictureState) -> bool:
        return True

    @classmethod
    def shows_probability(cls, state: PictureState) -> bool:
        """Whether its height is the probability, so that the equation should be too."""
        return False

    @property
    def columns(self) -> tuple[int, ...]:
        """The table's columns that `locate` gives values for."""
        return self.state.frame.experiment.axes[: self.ranges]

    @property
    def stops(self) -> list[QPointF]:
        """Where the keyboard cursor starts, and then stops, in a picture without marks."""
        return []

    def reading_at(self, position: QPointF) -> str:
        """What the probe says where there is neither a point nor a place."""
        return ""

    @abstractmethod
    def place(self, points: Points) -> Floats:
        """Pixels, (n, 2)."""

    @abstractmethod
    def paint(self, renderer: Renderer) -> None: ...

    def locate(self, position: QPointF, near: Points | None = None) -> Floats | None:
        return None

    def dragged(self, by: QPointF) -> Mapping[str, object]:
        """The change to the view that dragging the background makes."""
        return {}

    def line_ends(self) -> Floats:
        """Where a straight line of the selected weights enters and leaves the plot, in pixels."""
        return np.empty((0, 2))

    def grips_threshold(self, position: QPointF, farther: float = 0) -> bool:
        """A finger reaches `farther`, by so many pixels."""
        return False

    def threshold_at(self, position: QPointF) -> float:
        """The probability, or else the score, that a drag of the threshold has reached."""
        raise NotImplementedError


class AxesPicture(Picture):
    """One whose flat axes show columns of the table."""

    draws_every_point = True
    axes: Axes

    @property
    def key(self) -> Hashable:
        """It changes whenever the places of the points do."""
        return type(self), self.axes.key, self.state.strips

    def locate(self, position: QPointF, near: Points | None = None) -> Floats | None:
        return self.axes.at(position)[: self.ranges]

    def dragged(self, by: QPointF) -> Mapping[str, object]:
        shift = np.array([by.x(), by.y()]) / self.axes.scale
        box = self.state.view.box
        moved = [(low - d, high - d) for (low, high), d in zip(box, shift.tolist(), strict=False)]
        return {"box": (*moved[: self.ranges], *box[self.ranges :])}
