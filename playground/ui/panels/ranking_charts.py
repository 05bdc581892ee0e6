"""The ROC curve, and precision against recall, each with a dot at the present threshold."""

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Ints
from playground.ui.base.theme import Theme
from playground.ui.drawing.renderer import DOTTED
from playground.ui.panels.chart import Chart, Scale, inside
from playground.ui.panels.ranking import Ranking


def roc_chart(ranking: Ranking, counts: Ints, theme: Theme, area: QRectF) -> Chart:
    chart = _unit_chart("false alarm rate", "recall", theme, area)
    chart.line([(0, 0), (1, 1)], theme.muted, 1.2, DOTTED)
    chart.line(ranking.roc[1], theme.ink, 2)
    chart.dot(counts[:, 1] / counts.sum(axis=1), theme.accent, 6.5)
    return chart


def precision_chart(ranking: Ranking, counts: Ints, theme: Theme, area: QRectF) -> Chart:
    chart = _unit_chart("recall", "precision", theme, area)
    guessing = counts[1].sum() / counts.sum()
    chart.line([(0, guessing), (1, guessing)], theme.muted, 1.2, DOTTED)
    # Each precision holds back to the recall before it: a slant would promise too much.
    recall, precision = ranking.precision_recall[1].T
    stairs = np.column_stack([np.append(0, recall.repeat(2)[:-1]), precision.repeat(2)])
    chart.line(stairs, theme.ink, 2)
    if said := counts[:, 1].sum():
        chart.dot((counts[1, 1] / counts[1].sum(), counts[1, 1] / said), theme.accent, 6.5)
    return chart


def _unit_chart(across: str, up: str, theme: Theme, area: QRectF) -> Chart:
    ticks = [(0.0, "0"), (1.0, "1")]
    if min(area.width(), area.height()) > theme.px(200):
        ticks = [(tenths / 10, f"{tenths / 10:g}") for tenths in range(0, 11, 2)]
    x, y = Scale(-0.03, 1.03, across, ticks), Scale(-0.03, 1.03, up, ticks)
    rect = inside(area, theme, y)
    rect.setHeight(min(rect.height(), 1.1 * rect.width()))
    rect.setWidth(min(rect.width(), 1.8 * rect.height()))
    return Chart(theme, rect, x, y, area.left())
