"""The error of each step, on the training points and on the held-out ones."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.long_curves import MAX_EVEN_STEPS, decimated
from playground.ui.panels.chart import Chart, Scale, inside


def history_chart(
    errors: Floats,
    at: int,
    title: str,
    theme: Theme,
    area: QRectF,
    least_top: float = 0,
    highest_tick: float = np.inf,
) -> Chart:
    """`errors` has a row for each step, and a second column if points are held out."""
    held, last = errors.shape[1] > 1, max(len(errors) - 1, 1)
    even = last <= MAX_EVEN_STEPS

    def across(steps: Floats | int) -> Floats:
        return np.asarray(steps if even else np.log10(1 + steps), dtype=float)

    edges = np.arange(len(errors))
    if not even:
        edges = np.unique(np.geomspace(1, last, int(area.width() / 2)).astype(np.intp) - 1)
    curves = [decimated(edges, column) for column in errors.T]
    top = max(float(np.fmax.reduce(v, initial=least_top)) for _, v in curves) or 1.0
    most = min(area.height() / theme.px(44), top if least_top else np.inf)
    y = Scale.even(-0.03 * top, (1.3 if held else 1.08) * top, title, most)
    y = replace(y, ticks=[tick for tick in y.ticks if tick[0] <= highest_tick])
    x = Scale.even(0, last, "step", min(area.width() / theme.px(50), last))
    if even:
        x = Scale(0, last, "step", [tick for tick in x.ticks if tick[0] % 1 == 0])
    else:
        marked = [step for step in (0, 10, 100, 1_000, 10_000, 100_000) if step <= last]
        ticks = [(float(across(step)), f"{step:,}") for step in marked]
        x = Scale(0, float(across(last)), "step", ticks)

    chart = Chart(theme, inside(area, theme, y), x, y, area.left())
    here = float(across(at))
    chart.upright(here, faded(theme.ink, 0.4))
    strokes = (("training", theme.ink), ("held out", theme.accent))
    for index, (steps, values) in enumerate(curves):
        name, color = strokes[index]
        points = np.column_stack([across(steps.astype(float)), values])
        dashes = (2.5, 2.0) if index and len(steps) <= 60 else ()
        # A wide pen would turn a jittering curve into a blot.
        jitters = np.nansum(np.abs(np.diff(values))) > 8 * top
        chart.line(points, faded(color, 0.45 if jitters else 1), 1 if jitters else 2, dashes)
        chart.dot((here, errors[at, index]), color)
        if held:
            chart.label(name, (x.high, y.high), 1, (0.5 + 1.1 * index,), color, backed=True)
    return chart
