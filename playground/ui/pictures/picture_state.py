"""What one picture shows: a fit of a Frame, and what the pointer adds to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.encodings import CategoryEncoding
from playground.core.data.problem import Points, Problem
from playground.core.geometry.support_vectors import are_support_vectors
from playground.core.run import Ending
from playground.core.scene import View
from playground.core.scoring import scores
from playground.session.frame import Fit, Frame
from playground.session.text import verdicts
from playground.session.typed_sentence import TypedSentence
from playground.ui.base.theme import Theme
from playground.ui.pictures.recent_scores import scores_of

# A support vector lies on its margin to within the solver's accuracy, or inside it.
_ON_MARGIN = 1 + 1e-5
_EARLIER_STEPS = ((1, 0.42), (2, 0.26), (4, 0.14))
STRIP = 0.36  # A category's points scatter this far to each side of their tick.
_MAX_ON_TICKS = 60
_GOLDEN, _PLASTIC = 0.6180339887498949, 0.7548776662466927
_MODEL_DASHES = ((), (3.0, 2.2), (0.2, 2.0), (4.0, 2.0, 0.2, 2.0))


@dataclass(frozen=True)
class Highlights:
    """Passing states that are no part of a Frame, and that no file keeps."""

    solo: int | None = None  # The style of the class whose two-class problem stands alone.
    cell: tuple[int, int] | None = None  # A cell of the confusion matrix: true, predicted.
    rise: float = 1.0  # How far lifted points have risen.
    interactive: bool = False  # Draw the arrows of menus.
    captions: bool = True  # Write the notes, and the figures beside marks.
    model: bool = True  # The notes may speak of one.

    def solo_class(self, problem: Problem) -> int | None:
        styles = [point_class.style for point_class in problem.classes]
        return styles.index(self.solo) if self.solo in styles else None


class OtherFit(NamedTuple):
    """One of the other boundaries in an overlay."""

    fit: Fit
    weights: Floats
    color: str
    dashes: tuple[float, ...]


def scatter(points: Points, axis: int = 1) -> Floats:
    """From −½ to ½, evenly and always alike for a row. It only keeps markers apart."""
    offsets: Floats = points.rows * (_GOLDEN if axis else _PLASTIC) % 1 - 0.5
    return offsets


def model_stroke(theme: Theme, frame: Frame, fit: Fit) -> tuple[str, tuple[float, ...]]:
    """The color and dashes that tell compared models apart."""
    order = frame.fits.index(fit)
    return theme.models[order], _MODEL_DASHES[order]


@dataclass(frozen=True, eq=False)
class PictureState:
    frame: Frame
    fit: Fit
    theme: Theme
    highlights: Highlights
    overlaid: bool = False  # The other fits share this picture.

    @property
    def problem(self) -> Problem:
        return self.frame.problem

    @property
    def view(self) -> View:
        return self.frame.view

    @property
    def has_own_lines(self) -> bool:
        """Whether each row of weights is a two-class model in its own right."""
        model, classes = self.fit.model, len(self.problem.classes)
        return classes > 2 and not model.fits_together(classes)

    @cached_property
    def hovered(self) -> int | None:
        return self.highlights.solo_class(self.problem)

    @cached_property
    def solo(self) -> int | None:
        return self.hovered if self.has_own_lines else None

    @cached_property
    def weights(self) -> Floats | None:
        return None if self.fit.weights is None else self._shown(self.fit.weights)

    @cached_property
    def sentence(self) -> TypedSentence | None:
        return TypedSentence.of(self.fit, self.view.sentence)

    @property
    def region_colors(self) -> list[str]:
        colors = [self.theme.class_color(c.style) for c in self.problem.classes]
        return colors if self.solo is None else [self.theme.border, colors[self.solo]]

    @property
    def shows_margins(self) -> bool:
        two_sided = self.weights is not None and len(self.weights) == 1
        return two_sided and self.fit.model.spec.has_margins and not self.fit.is_own_line

    @property
    def stroke(self) -> tuple[str, tuple[float, ...]]:
        if self.overlaid:
            return model_stroke(self.theme, self.frame, self.fit)
        return self.theme.ink, ()

    @property
    def other_boundaries(self) -> list[OtherFit]:
        return [
            OtherFit(
                other, self._shown(other.weights), *model_stroke(self.theme, self.frame, other)
            )
            for other in self.frame.fits
            if self.overlaid and other is not self.fit and other.weights is not None
        ]

    @property
    def earlier_boundaries(self) -> list[tuple[Floats, float]]:
        """The weights of recent steps with their opacity. A finished run leaves none."""
        fit = self.fit
        if fit.outcome or self.overlaid or self.weights is None or len(self.weights) > 5:
            return []
        return [
            (self._shown(fit.run.steps[fit.at - age].weights), opacity)
            for age, opacity in _EARLIER_STEPS[: 3 if len(self.weights) == 1 else 1]
            if age <= fit.at
        ]

    @property
    def best_so_far(self) -> Floats | None:
        """The perceptron's best weights, where those are not the present ones."""
        best = None if self.overlaid else self.fit.better_step
        return None if best is None else self._shown(self.fit.run.steps[best].weights)

    @property
    def best_lines(self) -> list[tuple[Floats, str]]:
        """The weights and color of each line with the fewest errors that is asked for."""
        lines = (self.view.best_line and self.frame.analyses.best_lines) or ()
        if len(lines) == 1:
            return [(lines[0].weights[None], self.theme.muted)]
        return [
            (line.weights[None], self.theme.class_color(self.problem.classes[k].style))
            for k, line in enumerate(lines)
            if self.hovered in (None, k)
        ]

    @cached_property
    def proof(self) -> verdicts.Proof | None:
        return verdicts.proof(self.frame, self.hovered)

    def in_strips(self, axis: int) -> bool:
        """Whether each level of this axis gets a strip, in which its points scatter.

        Two levels are 0 and 1 on an ordinary axis where the geometry of a line is the point.
        """
        encoding = self.problem.features.encodings[axis]
        if not (encoding.levels and encoding.is_direct):
            return bool(encoding.levels)
        view, fit = self.view, self.fit
        geometry = (
            view.proof or view.normal or fit.is_own_line or fit.model.method.detail.has_places
        )
        return len(self.problem.train) > _MAX_ON_TICKS and not geometry

    @cached_property
    def strips(self) -> tuple[bool, ...]:
        """For the first two axes."""
        return tuple(map(self.in_strips, range(min(len(self.problem.features.columns), 2))))

    def seen_levels(self, axis: int) -> tuple[int, ...]:
        encoding = self.problem.features.encodings[axis]
        return encoding.seen if isinstance(encoding, CategoryEncoding) else ()

    def positions(self, points: Points, count: int) -> Floats:
        """Where the points are drawn on the first `count` flat axes."""
        values = points.values[:, :count]
        for axis in (axis for axis in range(count) if self.in_strips(axis)):
            values = values.copy()
            values[:, axis] += 2 * STRIP * scatter(points, axis)
        return values

    def numbers(self, points: Points) -> Floats:
        """Each point's number or, for a "?" point, its prediction."""
        if not (asked := np.isnan(points.y)).any():
            return points.y
        middle = sum(self.view.box[len(self.frame.experiment.axes) - 1]) / 2
        guess = middle if self.weights is None else scores(self.weights, points.X)[0]
        return np.where(asked, guess, points.y)

    def slack(self, points: Points) -> Floats:
        """How far each point falls short of its margin. Zero where that is not to be drawn."""
        if self.weights is None or not (self.shows_margins and self.view.slack) or self.proof:
            return np.zeros(len(points))
        margins = scores(self.weights, points.X)[0] * (2 * self.targets(points) - 1)
        return np.where(margins < 2 - _ON_MARGIN, 1 - margins, 0.0)

    def targets(self, points: Points) -> Ints:
        return points.y if self.solo is None else (points.y == self.solo).view(np.int8)

    def wrong(self, points: Points) -> Mask:
        if self.weights is None:
            return np.zeros(len(points), dtype=bool)
        predicted = self.fit.decision.classes(scores_of(self.weights, points))
        mistaken: Mask = predicted != self.targets(points)
        return mistaken

    def unclaimed(self, points: Points) -> Mask:
        """Those to which every class's own model says "the rest", if they are to be marked."""
        if not (self.view.unclaimed and self.has_own_lines) or self.fit.weights is None:
            return np.zeros(len(points), dtype=bool)
        return np.asarray((scores(self.fit.weights, points.X) <= 0).all(axis=0))

    def in_cell(self, points: Points) -> Mask:
        if self.highlights.cell is None or self.fit.weights is None:
            return np.zeros(len(points), dtype=bool)
        true, predicted = self.highlights.cell
        chosen: Mask = self.fit.decision.predict(self.fit.weights, points.X) == predicted
        chosen &= points.y == true
        return chosen

    def supports(self, points: Points) -> Mask:
        """Support vectors belong to the optimum, so they appear when the run has converged."""
        outcome = self.fit.outcome
        converged = outcome and outcome.ending is Ending.CONVERGED
        if not (self.shows_margins and converged) or self.weights is None or self.proof:
            return np.zeros(len(points), dtype=bool)
        return are_support_vectors(self.weights, points.X, self.targets(points))

    @property
    def resting_weights(self) -> Floats | None:
        fit = self.fit
        return self.weights if fit.runs_away else self._shown(fit.resting_weights)

    def score_reach(self, X: Floats) -> float:
        """A range for a score axis. The finished fit sets it, so it holds still in training."""
        weights = self.resting_weights
        return 2.0 if weights is None else float(np.abs(scores(weights, X)).max(initial=1.5))

    def completed(self, shown: Floats) -> Floats:
        """Whole feature vectors from their first columns: the other features at their means."""
        return self.problem.features.completed(shown, self.problem.train.mean)

    def sliced(self, weights: Floats, count: int) -> Floats:
        """Weights over the first `count` features alone, the others held at their means."""
        b = weights[:, -1] + weights[:, count:-1] @ self.problem.train.mean[count:]
        return np.column_stack([weights[:, :count], b])

    def _shown(self, weights: Floats) -> Floats:
        return weights if self.solo is None else weights[self.solo : self.solo + 1]
