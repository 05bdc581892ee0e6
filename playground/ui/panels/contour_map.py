"""A slice of the objective as a contour map, with the solver's path and the penalty's ball."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.lifts import symbol
from playground.core.data.target import TargetKind
from playground.core.geometry.landscape import Slice, Surface
from playground.core.geometry.polygons import Box
from playground.core.objective.residuals import target_variance
from playground.session.frame import Fit
from playground.session.text.formatting import amount, feature_title, short
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.chart import Chart, Scale, inside, joined
from playground.ui.panels.series import picked_steps

# The surface is this much wider than high. What matters lies in the square at its center, so
# a panel of any shape shows all of that, and resizing needs no new surface.
ASPECT = 2.5
_LEVELS = 7
_TINTS = (0.07, 0.06, 0.05, 0.04, 0.02)  # Of the lowest levels.
# Beyond this ratio of the features' spreads, one scale for both axes would show only stripes.
_MOST_UNEVEN = 8
MEAN_SCORE = {TargetKind.CLASSES: "mean score", TargetKind.NUMBER: "mean prediction"}


@dataclass(frozen=True, eq=False)
class DescentPath:
    past: Floats  # (n, 2), from the start to the present step
    future: Floats  # From the present step on.
    box: Box


def descent_path(cut: Slice, fit: Fit, first: Fit) -> DescentPath:
    """`first` is the first model, against which the user's own line is measured."""
    steps, at = fit.run.steps, fit.at
    picked = picked_steps(at + 1 if fit.runs_away else len(steps))
    places = cut.project(np.array([steps[k].weights[cut.row, :3] for k in picked.tolist()]))
    past = np.vstack([places[picked < at], cut.here])
    future = np.vstack([cut.here, places[picked > at]])

    # How far a move along each axis moves a typical score.
    sway = np.append(cut.summary.spread / cut.unit, 1.0)[:2]
    if cut.has_two_weights and sway.max() < _MOST_UNEVEN * sway.min():
        sway[:] = sway.max()
    end = places[-1] * sway
    center = end / (2 if cut.model.penalty == "none" else 4)
    least, problem = 1.15 * math.hypot(*end), cut.summary.problem
    has_ball = cut.model.penalty != "none"
    if problem.kind is TargetKind.NUMBER:
        # A number's bowl may lie far from zero, and its size follows the number's spread.
        has_ball &= cut.has_two_weights
        if not has_ball:
            goal = first.resting_weights if fit.is_own_line and first.step else fit.resting_weights
            center, least = cut.project(goal[0]) * sway, math.sqrt(target_variance(problem.train))
    reach = max(1.12 * np.abs(places * sway - center).max(), least)
    if has_ball:
        size = np.abs(end).sum() if cut.model.penalty == "l1" else math.hypot(*end)
        reach = max(reach, 1.05 * (size + np.abs(center).max()))
    # In coarse notches, so that a new start or a dragged point seldom changes the scale.
    reach = 1.25 ** math.ceil(math.log(max(reach, 1e-60) if reach else 1, 1.25))
    reach = max(reach, 1.02 * np.abs(cut.here * sway - center).max())
    center = np.round(center / reach * 10) * reach / 10
    halves = 1.05 * reach * np.array([ASPECT, 1])
    lows, highs = ((center - halves) / sway).tolist(), ((center + halves) / sway).tolist()
    return DescentPath(past, future, tuple(zip(lows, highs, strict=True)))


class Contours:
    """Round heights, closer together near the bottom, and the height of the step."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.drawable = bool(np.isfinite(surface.heights).all())
        levels = _levels(surface.heights) if self.drawable else []
        *loops, own = surface.contours([*levels, surface.here]) if self.drawable else [[]]
        self.levels = dict(zip(levels, loops, strict=True))
        self.lines = joined([loop for level in loops for loop in level])
        self.through_step = joined(own)


@dataclass(frozen=True, eq=False)
class Shading:
    """Each contour tints what lies below it, so that the bottom is the deepest in color."""

    chart: Chart
    contours: Contours

    def draw(self, renderer: Renderer) -> None:
        rect = self.chart.rect
        corners = (rect.left(), rect.top()), (rect.right(), rect.bottom())
        for loops, opacity in zip(self.contours.levels.values(), _TINTS, strict=False):
            tint = faded(renderer.theme.accent, opacity)
            renderer.fill([self.chart.place(loop).clip(*corners) for loop in loops], tint)


def _levels(heights: Floats) -> list[float]:
    ranked = np.sort(heights, axis=None)
    low, high = float(ranked[0]), float(ranked[int(0.9 * len(ranked))])
    rises = [(high - low) * (k / _LEVELS) ** 2.5 for k in range(1, _LEVELS + 1)]
    return [round(low + r, 1 - math.floor(math.log10(r))) for r in rises if r > 1e-10 * high]


def contour_map(
    cut: Slice, way: DescentPath, contours: Contours, theme: Theme, area: QRectF, large: bool
) -> Chart:
    (x0, x1), (y0, y1) = way.box
    x_title, y_title = _titles(cut, large)
    if theme.width(y_title) > area.height() - theme.px(30):
        y_title = y_title.partition(",")[0].replace("standardized", "(std.)")
    y = Scale.even(y0, y1, y_title, area.height() / theme.px(38))
    rect = inside(area, theme, y)
    width, height = min(rect.width(), ASPECT * rect.height()), min(rect.height(), rect.width())
    shift = (rect.width() - width) // 2
    rect = QRectF(rect.left() + shift, rect.top(), width, height)
    middle, half = (x0 + x1) / 2, (x1 - x0) / 2 * width / height / ASPECT
    x = Scale.even(middle - half, middle + half, x_title, width / theme.px(50))
    chart = Chart(theme, rect, x, y, area.left() + shift)

    chart.line(contours.lines, faded(theme.ink, 0.42))
    chart.line(contours.through_step, theme.ink)
    cross = np.array([[(0, y0), (0, y1)], [(x0, 0), (x1, 0)]])
    chart.line(joined(list(cross)), faded(theme.ink, 0.2))
    ball = cut.ball()
    if ball is not None and ball.any():
        chart.line(ball, theme.ink, 2, (2.5, 2.0))
        name = "L1 diamond" if cut.model.penalty == "l1" else "L2 circle"
        chart.label(name, (x.low, y.low), color=theme.ink, backed=True)
    chart.line(way.future, faded(theme.accent, 0.4))
    chart.line(way.past, theme.accent, 2 if len(way.past) < 100 else 1)
    chart.mark(way.past[0], Glyph(CIRCLE, theme.accent, theme.px(3), 1.5, theme.paper))
    chart.dot(cut.here, theme.accent, 5.5)
    if large:
        _label_levels(chart, contours, way.future[-1])
    return chart


def _titles(cut: Slice, large: bool) -> tuple[str, str]:
    problem = cut.summary.problem

    def title(feature: int) -> str:
        text = "w₁w₂"[2 * feature : 2 * feature + 2]
        name = problem.features.names[feature]
        named = feature_title(problem, feature) != symbol(feature)
        if cut.model.standardize:
            text += " standardized"
        return f"{text}, {short(name)}" if named and (large or not cut.model.standardize) else text

    if problem.kind is TargetKind.NUMBER and not cut.has_two_weights:
        return "slope" + " (standardized)" * cut.model.standardize, "height at the mean"
    return title(0), title(1) if cut.has_two_weights else "mean score"


def _label_levels(chart: Chart, contours: Contours, end: Floats) -> None:
    """Each height stands where its contour is nearest to a ray that leads away from the path."""
    x, y = chart.x, chart.y
    for level, loops in contours.levels.items():
        points = np.concatenate([np.empty((0, 2)), *loops])
        across = (points - (x.low, y.low)) / (x.high - x.low, y.high - y.low)
        points = points[(np.abs(across - 0.5) < 0.46).all(axis=1)]
        offsets = chart.place(points) - chart.place(end)
        if len(points) and np.hypot(*offsets.T).max() > 30:
            best = np.abs(np.arctan2(offsets[:, 1], offsets[:, 0]) - 0.25).argmin()
            digits = 3 + int(math.log10(level / (level - contours.surface.heights.min())))
            chart.label(amount(level, digits), points[best], 0.5, backed=True)
