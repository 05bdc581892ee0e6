"""The Loss tab for a number: the parabola over the residual, with the points on it."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.data.target import TargetKind
from playground.core.objective.residuals import residuals, target_variance
from playground.session.frame import Frame
from playground.session.text.formatting import amount
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import Theme
from playground.ui.panels.chart import Chart, Scale, inside
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.loss_points import distinct, few, sample_caption
from playground.ui.panels.panel import Panel

_FARTHEST = 1e140  # Its square is still a number.


class ResidualLossPanel(Panel):
    title = "Loss"
    tip = "What each point costs, against how far the prediction misses it"
    kinds = (TargetKind.NUMBER,)

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        fit, train = frame.selected, frame.problem.train
        if fit.weights is None or not frame.problem.ready:
            return PanelContent(sentence=without_weights(frame))
        points = few(train.sample, 1)
        with np.errstate(over="ignore", invalid="ignore"):
            misses, resting = (
                np.nan_to_num(residuals(w, points.X, points.y)).clip(-_FARTHEST, _FARTHEST)
                for w in (fit.weights, fit.resting_weights)
            )
        # An exact fit has only rounding to show, which must not fill the axis.
        least = 0.01 * math.sqrt(target_variance(train)) or 1.0
        reach, largest = 1.1 * max(float(np.abs(resting).max()), least), float(np.abs(misses).max())
        # In doublings, so that the points are seen to slide down while the axis stays.
        reach *= 2.0 ** math.ceil(math.log2(max(largest / reach, 1)))
        y = Scale.even(-0.04 * reach**2, reach**2, "residual²", area.height() / colors.px(48))
        x = Scale.even(-reach, reach, "residual  y − f(x)", area.width() / colors.px(64))
        chart = Chart(colors, inside(area, colors, y), x, y, area.left())
        curve = np.linspace(-reach, reach, 49)
        chart.line(np.column_stack([curve, curve**2]), colors.ink, 2)

        kinds, seen = np.zeros(len(misses), dtype=np.int8), np.ones(len(misses), dtype=bool)
        shown = distinct(misses, kinds, seen, (-reach, reach), chart.rect.width())
        radius = colors.scale * (4.2 if len(misses) <= 200 else 3.2)
        dot = Glyph(CIRCLE, colors.paper, radius, 1, colors.accent)
        chart.marks(np.column_stack([misses[shown], misses[shown] ** 2]), kinds[shown], (dot,))
        chart.label("squared loss", (0, 0.9 * y.high), 0.5, color=colors.ink)
        caption = sample_caption(points, train) or "Twice the miss costs four times as much."
        detail = f"The largest miss is {amount(largest)}, which costs {amount(largest**2)}."
        return PanelContent(caption, [chart], detail=detail)
