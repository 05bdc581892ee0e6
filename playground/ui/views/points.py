"""The data points and what marks them, for any picture that can place them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats, Ints, Mask
from playground.core.problem import Points
from playground.ui.theme import faded
from playground.ui.views.glyphs import CIRCLE, DIAMOND, SQUARE, Glyph
from playground.ui.views.ink import MAX_MARKERS, Ink
from playground.ui.views.subject import Subject

Placer = Callable[[Points], Floats]
_MAX_FEW, _MAX_UNCROWDED = 200, 600
_COUNT_SIZE = 11


def marker_radius(subject: Subject, area: QRectF) -> float:
    count = len(subject.problem.train) + len(subject.problem.test)
    sizes = ((60, 6.0), (_MAX_FEW, 4.8), (_MAX_UNCROWDED, 4.0), (3000, 3.0))
    radius = next((size for most, size in sizes if count <= most), 2.0)
    return min(radius, 4.0) if area.height() < subject.theme.px(200) else radius


def draw_points(
    ink: Ink, subject: Subject, place: Placer, area: QRectF, key: Hashable = None
) -> None:
    """With a `key` that names the placement, every point is drawn; without, a sample of many."""
    theme, problem = ink.theme, subject.problem
    radius = marker_radius(subject, area)
    reach, dense = radius * theme.scale, len(problem.train) > MAX_MARKERS
    glyphs = tuple(
        replace(glyph, color=theme.muted) if subject.solo not in (None, k) else glyph
        for k, glyph in enumerate(ink.class_glyph(c.style, radius) for c in problem.classes)
    )

    def mark(points: Points, chosen: Mask, glyph: Glyph) -> None:
        if chosen.any():
            ink.marks(place(points.pick(np.flatnonzero(chosen))), glyph, area)

    def draw_markers() -> None:
        for part in (problem.train, problem.test) if key else (train, test):
            if len(part):
                ink.markers(partial(place, part), part.y, glyphs, area, key and (key, part))

    train, test = problem.train.sample, problem.test.sample
    if not dense:
        mark(test, np.ones(len(test), dtype=bool), Glyph(SQUARE, theme.muted, 2.2 * reach, 1))
    if len(train) + len(test) > _MAX_UNCROWDED:
        # Small markers would blend with a disc behind them, so these get rimmed dots on top.
        draw_markers()
        speck = Glyph(CIRCLE, theme.speck_rim, reach + 0.5, 0.8, theme.speck)
        for points in (train, test):
            mark(points, subject.wrong(points), speck)
    else:
        xy, kinds = np.vstack([place(train), place(test)]), np.concatenate([train.y, test.y])
        wrong = np.concatenate([subject.wrong(train), subject.wrong(test)])
        mark(train, subject.supports(train), Glyph(CIRCLE, theme.ink, 2.6 * reach, 1.3))
        draw_markers()
        _draw_mistakes(ink, xy, kinds, wrong, glyphs, area)
        _draw_counts(ink, xy, reach, area)
    for points in (train, test):
        mark(points, subject.in_cell(points), Glyph(CIRCLE, theme.accent, 2.8 * reach, 3))


def _draw_mistakes(
    ink: Ink, xy: Floats, kinds: Ints, wrong: Mask, glyphs: tuple[Glyph, ...], area: QRectF
) -> None:
    """Each on a disc. Both get an outline, since blue that touches yellow looks green."""
    if not wrong.any():
        return
    theme, reach = ink.theme, glyphs[0].radius
    ink.marks(xy[wrong], Glyph(CIRCLE, theme.paper, 2.05 * reach, 2.5), area)
    ink.marks(xy[wrong], Glyph(CIRCLE, theme.mistake_rim, 2.05 * reach, 1, theme.mistake), area)
    raised = wrong
    # Among few points every one counts, so the discs may hide none. Among more they must show.
    if len(xy) <= _MAX_FEW:
        x, y = xy.T
        raised = np.hypot(x[:, None] - x[wrong], y[:, None] - y[wrong]).min(axis=1) < 3.2 * reach
    outlines = tuple(replace(g, color=theme.paper, width=g.width + 1.5) for g in glyphs)
    for layer in (outlines, glyphs):
        ink.markers(xy[raised].view, kinds[raised], layer, area)


def _draw_counts(ink: Ink, xy: Floats, reach: float, area: QRectF) -> None:
    """Where counts would run into each other, the larger one is shown; zooming in shows all."""
    places, counts = np.unique(xy[:, 0] + 1j * xy[:, 1], return_counts=True)
    taken: list[QRectF] = []
    for k in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts > 1)].tolist():
        text, x, y = str(counts[k]), places[k].real + reach + 2, places[k].imag - reach - 2
        width, height = ink.width(text, _COUNT_SIZE) + 1, ink.theme.px(_COUNT_SIZE - 1)
        backing = QRectF(x - width / 2, y - height / 2, width, height)
        if area.contains(backing) and not any(map(backing.intersects, taken)):
            taken.append(backing.adjusted(-4, -1, 4, 1))
            ink.painter.fillRect(backing, faded(ink.theme.paper, 0.8))
            ink.text(text, x, y, 0.5, ink.theme.ink, _COUNT_SIZE)


def draw_highlights(ink: Ink, subject: Subject, place: Placer, area: QRectF) -> None:
    """The ring around the point in use, and the boxes around the points of a proof."""
    theme, train = ink.theme, subject.problem.train
    reach = max(marker_radius(subject, area), 4) * theme.scale

    def mark(rows: list[int], glyph: Glyph) -> None:
        ink.marks(place(train.pick(rows)), glyph, area)

    mark(subject.ringed, Glyph(CIRCLE, theme.ink, 3.1 * reach, 3 * theme.scale))
    if subject.proof:
        rows = np.concatenate(subject.proof.verdict.rows).tolist()
        mark(rows, Glyph(SQUARE, theme.ink, 2.4 * reach, 2 * theme.scale))


def draw_meeting(ink: Ink, ends: Floats, area: QRectF) -> None:
    """The segment between a point in each hull, or a diamond where the two are one."""
    scale, color = ink.theme.scale, ink.theme.accent
    if np.abs(ends[0] - ends[1]).max() < 0.01:
        ink.marks(ends[:1], Glyph(DIAMOND, ink.theme.paper, 7 * scale, 1.5, color), area)
    elif np.abs(ends).max() < 1e6:
        ink.line(ends, faded(color, 0.9), 3)
        ink.marks(ends, Glyph(CIRCLE, color, 3.5 * scale, 1, color), area)


def draw_means(ink: Ink, subject: Subject, places: Floats, area: QRectF) -> None:
    """LDA's class means, given in pixels."""
    theme = ink.theme
    for place, point_class in zip(places, subject.problem.classes, strict=True):
        dot = Glyph(CIRCLE, theme.ink, 7 * theme.scale, 2, theme.class_color(point_class.style))
        ink.marks(place[None], dot, area)
