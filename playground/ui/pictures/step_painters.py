"""What is drawn of a method's steps: one painter for each type of step detail."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core import step_details
from playground.core.arrays import Floats
from playground.session.text.formatting import number
from playground.ui.base.glyphs import CIRCLE, SQUARE, Glyph
from playground.ui.base.theme import faded
from playground.ui.drawing.axes import Axes
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.points import Placer, draw_hull_points, marker_radius
from playground.ui.pictures.vector_sum import draw_vector_sum

_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 73)).view(float).reshape(-1, 2)
_ELLIPSES = (1, 0.9, "One standard deviation"), (2, 0.45, "Two standard deviations")


@dataclass(frozen=True)
class Projection:
    """How a picture turns points, and other places among the features, into pixels."""

    area: QRectF
    of_points: Placer
    of_places: Callable[[Floats], Floats] | None = None
    shows_every_feature: bool = False  # So that a segment or a meeting point is not misleading.
    axes: Axes | None = None  # Where the first two features lie flat.
    of_means: Callable[[Floats], Floats] | None = None  # Where each class has a row of its own.


class StepPainter:
    """For steps that show nothing but their weights."""

    draws_w = False  # The picture adds an arrow along w.

    def __init__(self, state: PictureState, projection: Projection) -> None:
        self.state, self.projection, self.detail = state, projection, state.fit.detail

    def paint_behind(self, renderer: Renderer) -> None:
        """Before the boundaries and the points."""

    def paint_over(self, renderer: Renderer) -> None:
        """After them."""


class _Update(StepPainter):
    def paint_over(self, renderer: Renderer) -> None:
        """A ring around each point that the next step will use."""
        assert isinstance(self.detail, step_details.Update)
        state, area, theme = self.state, self.projection.area, renderer.theme
        used = enumerate(self.detail.points)
        rows = [row for k, row in used if row >= 0 and state.solo in (None, k)]
        reach = max(marker_radius(state, area), 4) * theme.scale
        ring = Glyph(CIRCLE, theme.ink, 3.1 * reach, 3 * theme.scale)
        with renderer.meaning("The next step uses this point"):
            renderer.marks(self.projection.of_points(state.problem.train.pick(rows)), ring, area)


class _PerceptronUpdate(_Update):
    def paint_over(self, renderer: Renderer) -> None:
        """Among two features, also the sum that the update is."""
        super().paint_over(renderer)
        assert isinstance(self.detail, step_details.Update)
        state, axes, fit = self.state, self.projection.axes, self.state.fit
        row = state.solo or 0
        lone = len(self.detail.points) == 1 or state.solo is not None
        if not (
            axes and self.projection.shows_every_feature and lone and fit.step and fit.next_step
        ):
            return
        if (used := self.detail.points[row]) >= 0:
            point = state.problem.train.pick([used])
            color = state.theme.class_color(state.problem.classes[point.y[0]].style)
            old, new = fit.step.weights[row, :2], fit.next_step.weights[row, :2]
            sign = "+" if state.targets(point)[0] else "−"
            ratio = np.abs(new - old).sum() / (np.abs(point.X[0]).sum() or 1)
            # A rate, a class's weight or standardizing changes the arrow's length or direction.
            name = "x" if np.isclose(ratio, 1) else f"{number(ratio)} x"
            name = f"{sign} {'scaled x' if fit.model.standardize else name}"
            draw_vector_sum(renderer, axes, old, new, point.X[0], color, name)


class _HullPoints(StepPainter):
    def paint_over(self, renderer: Renderer) -> None:
        assert isinstance(self.detail, step_details.HullPoints)
        projection, state = self.projection, self.state
        # A proof brings a pair of its own.
        if projection.of_places and projection.shows_every_feature and not state.proof:
            for k, pair in enumerate(self.detail.pairs):
                if state.solo in (None, k):
                    words = "The shortest way between the hulls so far"
                    draw_hull_points(renderer, projection.of_places(pair), projection.area, words)


class _Gaussians(StepPainter):
    draws_w = True

    def paint_behind(self, renderer: Renderer) -> None:
        """Ellipses of one and two standard deviations around each mean."""
        assert isinstance(self.detail, step_details.Gaussians)
        axes, covariance = self.projection.axes, self.detail.covariance
        if not axes or covariance is None:
            return
        variances, directions = np.linalg.eigh(
            covariance[:2, :2] * np.outer(axes.scale, axes.scale)
        )
        ellipse = _CIRCLE * np.sqrt(np.maximum(variances, 0)) @ directions.T
        for center, color in zip(axes.place(self.detail.means[:, :2]), self._colors, strict=True):
            for size, opacity, words in _ELLIPSES:
                if np.abs(outline := center + size * ellipse).max() < 1e6:
                    with renderer.meaning(words):
                        renderer.line(outline, faded(color, opacity), 1.8)

    def paint_over(self, renderer: Renderer) -> None:
        """A large dot at each mean."""
        assert isinstance(self.detail, step_details.Gaussians)
        if of_places := self.projection.of_means or self.projection.of_places:
            for place, color in zip(of_places(self.detail.means), self._colors, strict=True):
                dot = Glyph(CIRCLE, renderer.theme.ink, 7 * renderer.theme.scale, 2, color)
                with renderer.meaning("The mean of a class"):
                    renderer.marks(place[None], dot, self.projection.area)

    @property
    def _colors(self) -> list[str]:
        return [self.state.theme.class_color(c.style) for c in self.state.problem.classes]


_PAINTERS: dict[type, type[StepPainter]] = {
    step_details.PerceptronUpdate: _PerceptronUpdate,
    step_details.StochasticUpdate: _Update,
    step_details.HullPoints: _HullPoints,
    step_details.Gaussians: _Gaussians,
}


def painter_for(state: PictureState, projection: Projection) -> StepPainter:
    return _PAINTERS.get(type(state.fit.detail), StepPainter)(state, projection)


def draw_marks(renderer: Renderer, state: PictureState, projection: Projection) -> None:
    """What goes over the points: the step's detail, and the points of a proof."""
    painter_for(state, projection).paint_over(renderer)
    if (proof := state.proof) and proof.verdict.names_points:
        theme, area = renderer.theme, projection.area
        points = state.problem.train.pick(np.concatenate(proof.verdict.rows))
        reach = max(marker_radius(state, area), 4) * theme.scale
        box = Glyph(SQUARE, theme.ink, 2.4 * reach, 2 * theme.scale)
        with renderer.meaning("A point of the proof"):
            renderer.marks(projection.of_points(points), box, area)
        if projection.of_places and projection.shows_every_feature and len(proof.verdict.nearest):
            ends = projection.of_places(proof.verdict.nearest)
            draw_hull_points(renderer, ends, area, "The gap between the hulls")
