"""A finished sweep as two plots over one logarithmic axis."""

import math
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.training.sweep import Sweep
from playground.session.frame import Frame
from playground.session.text import threshold
from playground.session.text.formatting import amount, short, weight_names
from playground.session.text.names import shortened
from playground.session.text.sparse_sums import feature_name
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.renderer import DOTTED
from playground.ui.panels.chart import Chart, Scale, inside, joined
from playground.ui.panels.content import PanelContent
from playground.ui.panels.effects import effect_steps

_MOST_PATHS, _MOST_NAMED = 60, 12
_LEAST_FOR_BOTH = 140
_LONGEST_SMALL_NAME, _NAME_ROOM = 7, 130


@dataclass(frozen=True, eq=False)
class _Measure:
    """How well each value of a sweep does."""

    title: str
    training: Floats
    crossed: Floats  # Empty without cross-validation.
    low: float  # The range to show.
    high: float
    figure: str  # With {} for the number.
    named: str  # With {} for the figure.


def _accuracy(result: Sweep, problem: Problem) -> _Measure:
    training = 100 - 100 * np.array([e.errors for e in result.entries]) / len(problem.train)
    crossed = np.array([100 * e.cv_accuracy for e in result.entries if e.cv_accuracy is not None])
    low = min(float(np.append(training, crossed).min()), 90)
    return _Measure("% right", training, crossed, low, 100, "{}%", "{} right")


def _rms_error(result: Sweep, problem: Problem) -> _Measure:
    training = np.sqrt([e.mse or 0.0 for e in result.entries])
    crossed = np.sqrt([e.cv_mse for e in result.entries if e.cv_mse is not None])
    both = np.append(training, crossed)
    low, high = float(both.min()), float(both.max())
    # Too close a fit can miss by so much that the valley would be flat. It then leaves the chart.
    if len(crossed):
        high = min(high, 2 * max(float(training.max()), float(crossed.min())))
    high = max(high, 1.001 * low) or 1.0
    return _Measure("RMS error", training, crossed, low, high, "{}", "RMS error {}")


_MEASURES = {TargetKind.CLASSES: _accuracy, TargetKind.NUMBER: _rms_error}


def sweep_charts(
    result: Sweep, frame: Frame, theme: Theme, area: QRectF, large: bool
) -> PanelContent:
    problem, fit, entries = frame.problem, frame.selected, result.entries
    model = fit.model
    values = [entry.value for entry in entries]
    powers = np.log10(values)
    measure = _MEASURES[problem.kind](result, problem)
    training, crossed = measure.training, measure.crossed
    steps = effect_steps(problem)
    drawn = _drawn_features(result, problem)
    weights = np.array([entry.weights[:, drawn] for entry in entries])
    paths = (weights if steps is None else weights * steps).reshape(len(entries), -1).T

    first, last = math.ceil(powers[0] - 1e-9), math.floor(powers[-1] + 1e-9)
    decades = range(first, last + 1, math.ceil((last - first + 1) / (12 if large else 5)))
    x_ticks = [(float(power), amount(10.0**power)) for power in decades]
    both = area.height() >= theme.px(_LEAST_FOR_BOTH)
    # The paths fan out where the penalty is weak, and their names stand beyond that end.
    weak = -1 if model.spec.strength == "C" else 0
    names = _path_names(problem, drawn, theme, large)
    widest = max(theme.width(name) for name in sorted(names, key=len)[-3:]) + 10
    span = [powers[0], powers[-1]]
    span[weak] += both * (span[weak] - span[-1 - weak]) * widest / (0.8 * area.width() - widest)
    x = Scale(span[0], span[1], model.spec.strength_symbol, x_ticks)
    # With L1 the paths are the lesson, and get the larger part.
    upper_share = (0.4 if model.penalty == "l1" else 0.55) if both else 1
    heights = [(area.height() - theme.px(38)) * part for part in (upper_share, 1 - upper_share)]
    room = 0.07 * (measure.high - measure.low)
    rates = Scale.even(
        measure.low - room, measure.high + room, measure.title, heights[0] / theme.px(24)
    )
    paths, sizes = _weight_scale(
        paths, "weights" if steps is None else "effect", heights[1] / theme.px(22)
    )
    rect = inside(area, theme, rates, sizes)
    upper = Chart(theme, rect, x, rates, area.left())
    charts = [upper]
    if both:
        cut = round(upper_share * rect.height())
        upper = replace(upper, rect=rect.adjusted(0, 0, 0, cut - rect.height()), x_labels=False)
        charts = [
            upper,
            Chart(theme, rect.adjusted(0, cut + theme.px(10), 0, 0), x, sizes, upper.left),
        ]
        _draw_paths(charts[1], powers, paths, problem, names, weak)
        if model.penalty == "l1" and len(paths) <= _MOST_NAMED:
            _mark_zeros(charts[1], powers, paths, names if large else [], weak)
        if steps is not None:
            key = "effect of one standard deviation" if large else "per std. dev."
            charts[1].label(key, (powers[-1 - weak], sizes.low), 1 + weak, backed=True)

    now = math.log10(model.strength or 1)
    for chart in charts:
        if result.best is not None:
            chart.upright(math.log10(result.best), theme.accent, DOTTED)
        chart.upright(now, theme.ink)
    upper.line(np.column_stack([powers, training]), theme.muted, 1.5, (3.0, 2.5))
    # The legend takes the corner that the curves leave free at the weak end.
    low_ending = training[weak] < (rates.low + rates.high) / 2
    corner = (span[weak], rates.high if low_ending else rates.low)
    if result.best is not None:
        upper.line(np.column_stack([powers, crossed]), theme.accent, 2)
        best_at = values.index(result.best)
        upper.dot((powers[best_at], crossed[best_at]), theme.accent)
        upper.label("— cross-validated", corner, -weak, color=theme.accent, backed=True)
    upper.label("- - training", corner, -weak, lines=(0, -1.6, 1.6), backed=True)
    if not x.low <= now <= x.high:
        beyond = now > x.high
        upper.label("now →" if beyond else "← now", (now, rates.high), beyond, backed=True)

    detail, caption = "", result.note
    if result.best is not None:
        best = measure.figure.format(amount(float(crossed[best_at])))
        folds = result.note or "5-fold cross-validation."
        lead = f"At threshold {threshold.usual(fit)}, best" if threshold.is_moved(fit) else "Best"
        caption = (
            f"{lead} {x.title} = {amount(result.best)}: {measure.named.format(best)} in {folds}"
        )
        if model.strength in values:
            at = values.index(model.strength)
            own, other = (measure.figure.format(amount(v[at])) for v in (training, crossed))
            detail = (
                f"At {x.title} = {amount(values[at])}: {own} in training, {other} cross-validated."
            )
    if large and theme.width(whole := f"{caption} {detail}") <= area.width():
        return PanelContent(whole, charts)
    return PanelContent(caption, charts, detail=detail)


def _weight_scale(paths: Floats, title: str, most: float) -> tuple[Floats, Scale]:
    """The heights of the paths, and their axis.

    Weights that explode at the weak end would flatten the rest, so those get an axis that is
    logarithmic on both sides of a linear stretch around zero.
    """
    sizes = np.abs(paths)
    typical = float(np.median(sizes.max(axis=0)[sizes.any(axis=0)])) if sizes.any() else 1.0
    explodes = sizes.max() > 30 * typical
    knee = math.floor(math.log10(typical)) - 1
    heights = np.arcsinh(paths / 10.0**knee) if explodes else paths
    low, high = min(float(heights.min()), 0), max(float(heights.max()), 0)
    room = 0.07 * (high - low) or 1
    if not explodes:
        return heights, Scale.even(low - room, high + room, title, most)
    every = math.ceil((high - low) / math.log(10) / max(most, 3))
    powers = range(every, math.ceil(max(high, -low)), every)
    marks = [
        (sign * math.asinh(10.0**power), amount(sign * 10.0 ** (power + knee)))
        for power in powers
        for sign in (-1, 1)
    ]
    ticks = [(0.0, "0"), *(mark for mark in marks if low - room <= mark[0] <= high + room)]
    return heights, Scale(low - room, high + room, title, ticks)


def _drawn_features(result: Sweep, problem: Problem) -> Ints:
    """Of sparse ones, only those whose weights grow the largest."""
    if not problem.features.is_sparse or problem.dimension <= _MOST_PATHS:
        return np.arange(problem.dimension)
    sizes = reduce(np.maximum, (np.abs(e.weights[:, :-1]).max(axis=0) for e in result.entries))
    return np.sort(np.argpartition(-sizes, _MOST_PATHS)[:_MOST_PATHS])


def _path_names(problem: Problem, drawn: Ints, theme: Theme, large: bool) -> list[str]:
    if problem.features.is_sparse:
        return [
            short(feature_name(problem.features, j), 20 if large else 10) for j in drawn.tolist()
        ]
    names = weight_names(problem)
    if large or max(map(len, names)) <= _LONGEST_SMALL_NAME:
        return [shortened(name, names, theme.px(_NAME_ROOM), theme.width) for name in names]
    return problem.features.symbols


def _draw_paths(
    chart: Chart, powers: Floats, paths: Floats, problem: Problem, names: list[str], end: int
) -> None:
    theme, features = chart.theme, len(names)
    largest = np.argsort(-np.abs(paths).max(axis=1), kind="stable")[:_MOST_PATHS].tolist()
    several = len(problem.positives) > 1
    for row, positive in enumerate(problem.positives):
        if own := [np.column_stack([powers, paths[i]]) for i in largest if i // features == row]:
            color = theme.class_color(problem.classes[positive].style) if several else theme.ink
            few = len(largest) <= _MOST_NAMED
            chart.line(joined(own), faded(color, 1 if few else 0.6), 1.5 if few else 1)
    if (total := problem.dimension * len(problem.positives)) > len(largest):
        note = f"largest {len(largest)} of {total:,}"
        chart.label(note, (powers[-1 - end], chart.y.high), 1 + end, backed=True)
    for index in largest[:_MOST_NAMED]:
        at = (powers[end], paths[index, end])
        chart.label(f" {names[index % features]} ", at, 1 + end, lines=(0, -0.4, 0.4))


def _mark_zeros(chart: Chart, powers: Floats, paths: Floats, names: list[str], weak: int) -> None:
    """A dot where each weight has reached zero for good, as the penalty grows."""
    growing = slice(None, None, -1 if weak else 1)
    for index, path in enumerate(paths[:, growing]):
        if path.any() and not path[-1]:
            at = (powers[growing][np.flatnonzero(path)[-1] + 1], 0)
            chart.dot(at, chart.theme.accent, 3.5)
            if names:
                name = names[index % len(names)]
                chart.label(name, at, 0.5, (1, 2.1, 3.2), chart.theme.accent, backed=True)
