"""A finished sweep as two plots over one logarithmic axis."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.training.sweep import Sweep
from playground.session.frame import Frame
from playground.session.text.formatting import amount, short
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.renderer import DOTTED
from playground.ui.panels.chart import Chart, Scale, inside, joined
from playground.ui.panels.content import PanelContent
from playground.ui.panels.effects import effect_steps

_MOST_PATHS = 60
_LEAST_FOR_BOTH = 140


def sweep_charts(
    result: Sweep, frame: Frame, theme: Theme, area: QRectF, large: bool
) -> PanelContent:
    problem, model, entries = frame.problem, frame.selected.model, result.entries
    powers = np.log10([entry.value for entry in entries])
    training = 100 - 100 * np.array([entry.errors for entry in entries]) / len(problem.train)
    crossed = np.array([100 * e.cv_accuracy for e in entries if e.cv_accuracy is not None])
    steps = effect_steps(problem)
    weights = np.array([entry.weights[:, :-1] for entry in entries])
    paths = (weights if steps is None else weights * steps).reshape(len(entries), -1).T

    decades = range(round(powers[0]), round(powers[-1]) + 1, 1 if large else 2)
    x_ticks = [(float(power), amount(10.0**power)) for power in decades]
    both = area.height() >= theme.px(_LEAST_FOR_BOTH)
    # The paths fan out where the penalty is weak, and their names stand beyond that end.
    weak = -1 if model.spec.strength == "C" else 0
    names = (
        [short(name, 20) for name in problem.features.names] if large else problem.features.symbols
    )
    widest = max(theme.width(name) for name in sorted(names, key=len)[-3:]) + 10
    span = [powers[0], powers[-1]]
    span[weak] += both * (span[weak] - span[-1 - weak]) * widest / (0.8 * area.width() - widest)
    x = Scale(span[0], span[1], model.spec.strength_symbol, x_ticks)
    share = (area.height() - theme.px(38)) * (0.55 if both else 1)
    lowest = min(float(np.append(training, crossed).min()), 90)
    room = 0.07 * (100 - lowest)
    rates = Scale.even(lowest - room, 100 + room, "% right", share / theme.px(24))
    paths, sizes = _weight_scale(
        paths, "weights" if steps is None else "effect", share / theme.px(26)
    )
    rect = inside(area, theme, rates, sizes)
    upper = Chart(theme, rect, x, rates, area.left())
    charts = [upper]
    if both:
        cut = round(0.55 * rect.height())
        upper = replace(upper, rect=rect.adjusted(0, 0, 0, cut - rect.height()), x_labels=False)
        charts = [
            upper,
            Chart(theme, rect.adjusted(0, cut + theme.px(10), 0, 0), x, sizes, upper.left),
        ]
        _draw_paths(charts[1], powers, paths, problem, names, weak)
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
        upper.dot((math.log10(result.best), crossed.max()), theme.accent)
        upper.label("— cross-validated", corner, -weak, color=theme.accent, backed=True)
    upper.label("- - training", corner, -weak, lines=(0, -1.6, 1.6), backed=True)
    if not x.low <= now <= x.high:
        beyond = now > x.high
        upper.label("now →" if beyond else "← now", (now, rates.high), beyond, backed=True)

    detail = ""
    for entry, right in zip(entries, training, strict=True):
        if entry.value == model.strength and entry.cv_accuracy is not None:
            detail = (
                f"At {x.title} = {amount(entry.value)}: {amount(right)}% in training, "
                f"{amount(100 * entry.cv_accuracy)}% cross-validated."
            )
    caption = _caption(result, x.title, crossed)
    return (
        PanelContent(f"{caption} {detail}", charts)
        if large
        else PanelContent(caption, charts, detail=detail)
    )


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


def _caption(result: Sweep, symbol: str, crossed: Floats) -> str:
    if result.best is None:
        return result.note
    best = f"Best {symbol} = {amount(result.best)}: {amount(float(crossed.max()))}%"
    return (
        f"{best} in {result.note}" if result.note else f"{best} right in 5-fold cross-validation."
    )


def _draw_paths(
    chart: Chart, powers: Floats, paths: Floats, problem: Problem, names: list[str], end: int
) -> None:
    theme, features = chart.theme, problem.dimension
    largest = np.argsort(-np.abs(paths).max(axis=1), kind="stable")[:_MOST_PATHS].tolist()
    several = len(problem.positives) > 1
    for row, positive in enumerate(problem.positives):
        if own := [np.column_stack([powers, paths[i]]) for i in largest if i // features == row]:
            color = theme.class_color(problem.classes[positive].style) if several else theme.ink
            few = len(largest) <= 12
            chart.line(joined(own), faded(color, 1 if few else 0.6), 1.5 if few else 1)
    if len(paths) > len(largest):
        note = f"largest {len(largest)} of {len(paths):,}"
        chart.label(note, (powers[-1 - end], chart.y.high), 1 + end, backed=True)
    for index in largest[:12]:
        at = (powers[end], paths[index, end])
        chart.label(f" {names[index % features]} ", at, 1 + end, lines=(0, -0.4, 0.4))
