"""The Loss tab for classes: the cost of each label × score, with the points on the curve."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Points
from playground.core.data.target import TargetKind
from playground.core.models.algorithms import Algorithm
from playground.core.objective import losses
from playground.core.scoring import scores
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import threshold
from playground.session.text.formatting import short_class
from playground.ui.base.glyphs import Glyph
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.renderer import DASHED
from playground.ui.panels.chart import Chart, Scale, inside
from playground.ui.panels.content import PanelContent, without_data, without_weights
from playground.ui.panels.loss_curves import LossCurve, loss_curves
from playground.ui.panels.loss_points import distinct, few, sample_caption
from playground.ui.panels.panel import Panel
from playground.ui.pictures.picture_state import PictureState


class LossPanel(Panel):
    title = "Loss"
    tip = "What each point costs, against how far it lies on its right side"
    kinds = (TargetKind.CLASSES,)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        tools.changed.connect(self.refresh)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        fit, problem = frame.selected, frame.problem
        model, weights = fit.model, fit.weights
        softmax = model.is_softmax(len(problem.classes))
        curves = loss_curves(frame, colors, softmax)
        if not curves:
            reason = f"{_without_loss(model.spec)}. Try the SVM or logistic regression."
            return PanelContent(sentence=without_data(frame) or reason)
        if not (loss := model.spec.drawn_loss) and problem.ready:
            chart = _chart(curves, (-2, 3), softmax, colors, area)
            caption = f"{model.spec.name} has no loss. The others do."
            return PanelContent(caption, [chart], detail=_overlaid(curves))
        if not loss or weights is None or not problem.ready:
            return PanelContent(sentence=without_weights(frame))

        solo = PictureState(frame, fit, colors, self.tools.highlights).solo
        points = few(problem.train.sample, len(weights))
        margins, kinds = _margins(weights, points, softmax, solo)
        resting, _ = _margins(fit.resting_weights, points, softmax, solo)
        low, high = _range(resting, model.spec.loss)
        chart = _chart(curves, (low, high), softmax, colors, area)
        seen = (margins >= low) & (margins <= high)
        shown = distinct(margins, kinds, seen, (low, high), chart.rect.width())
        radius = 4.2 if len(margins) <= 200 else 3.2
        glyphs = tuple(
            Glyph(c.style, colors.class_color(c.style), radius * colors.scale, 1.6 * colors.scale)
            for c in problem.classes
        )
        costs = curves[0].cost(margins[shown], kinds[shown])
        chart.marks(np.column_stack([margins[shown], costs]), kinds[shown], glyphs)
        if before := np.count_nonzero(margins < low):
            chart.label(f"← {before:,}", (low, 0), lines=(-0.7,))
        if beyond := np.count_nonzero(margins > high):
            chart.label(f"{beyond:,} more →", (high, 0), 1, lines=(-1.1,))

        wrong = f"{np.count_nonzero(margins < 0):,} of {len(margins):,} lie left of 0."
        detail = f"The {curves[0].name}: {wrong} {_overlaid(curves[1:])}".strip()
        return PanelContent(_caption(frame, points, softmax, solo), [chart], detail=detail)


def _chart(
    curves: list[LossCurve], span: tuple[float, float], softmax: bool, colors: Theme, area: QRectF
) -> Chart:
    """The first curve sets the height."""
    low, high = span
    margins = np.union1d(np.linspace(low, high, 48), np.arange(-2, 3.5, 0.5))
    margins = margins[(margins >= low) & (margins <= high)]
    top = max(1.5, *(float(line[:, 1].max()) for line, _ in curves[0].lines(margins)))
    y = Scale.even(-0.04 * top, 1.04 * top, "loss", area.height() / colors.px(48))
    title = "own score − log Σ exp(other scores)" if softmax else "label × score"
    most = area.width() / colors.px(40 if high < 100 else 70)
    x = Scale.even(low, high, title, min(most, high - low))
    chart = Chart(colors, inside(area, colors, y), x, y, area.left())
    chart.line([(low, 1), (0, 1), (0, 0), (high, 0)], colors.muted, 1, DASHED)
    for curve in reversed(curves):
        for line, color in curve.lines(margins):
            chart.line(line, color, 2, curve.dashes)
    chart.legend([entry for curve in curves for entry in curve.legend])
    if top < 12:  # Above that, the step lies under the points.
        chart.label("0–1 loss", (0.03 * (high - low), 1), lines=(-0.7,))
    return chart


def _overlaid(curves: list[LossCurve]) -> str:
    return f"Compared: {', '.join(curve.name for curve in curves)}." if curves else ""


def _without_loss(algorithm: Algorithm) -> str:
    if algorithm.has_margins:
        return f"{algorithm.name} allows no point inside its margin, so it has no loss"
    return f"{algorithm.name} states no loss"


def _caption(frame: Frame, points: Points, softmax: bool, solo: int | None) -> str:
    problem, rows = frame.problem, len(frame.problem.positives)
    if sampled := sample_caption(points, problem.train):
        return sampled
    if solo is not None:
        return f"{short_class(problem, solo)} against the rest."
    if softmax:
        return "Right of 0, its own class is over 50% likely."
    if rows > 1:
        return f"Each point once for each of {rows} models."
    if threshold.is_moved(frame.selected):
        return "The loss takes no notice of the threshold."
    return "Points left of 0 are on the wrong side."


def _margins(
    weights: Floats, points: Points, softmax: bool, solo: int | None
) -> tuple[Floats, Ints]:
    """Each label × score that the objective pays for, and the class of its point."""
    score, y = scores(weights, points.X), points.y
    if len(score) == 1:
        return score[0] * (2 * y - 1), y
    own = y == np.arange(len(score))[:, None]
    if softmax:
        # The softmax loss is exactly the logistic loss of this margin.
        others = np.logaddexp.reduce(np.where(own, -np.inf, score), axis=0)
        return (score * own).sum(axis=0) - others, y
    margins = np.where(own, score, -score)
    return (margins.T.ravel(), np.repeat(y, len(score))) if solo is None else (margins[solo], y)


def _range(margins: Floats, loss: losses.Loss | None) -> tuple[float, float]:
    """A loss bends between −1 and 1, which far points must not squeeze out of sight."""
    least, most = float(margins.min()), float(margins.max())
    if loss is None:
        reach = 2.0 ** math.ceil(math.log2(max(-least, most, 2) * 1.05))
        return -reach / (1 if -least > reach / 2 else 2), reach
    low, high = max(min(math.floor(least), -2), -5), min(max(math.ceil(most), 3), 10)
    if most < low or least > high:
        # No point would be in sight. The limit keeps a squared loss finite.
        middle = float(np.clip(np.median(margins), -1e100, 1e100))
        reach = 2.0 ** math.ceil(math.log2(abs(middle)))
        return (-reach, reach / 4) if middle < 0 else (-reach / 8, reach)
    return low, high
