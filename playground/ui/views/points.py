"""The data points and what marks them, for any picture that can place them."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats, Mask
from playground.core.problem import Points
from playground.ui.theme import faded
from playground.ui.views.glyphs import CIRCLE, DIAMOND, SQUARE, Glyph
from playground.ui.views.ink import MAX_MARKERS, Ink
from playground.ui.views.subject import Subject

Placer = Callable[[Points], Floats]
_MAX_COUNTED = 600
_COUNT_SIZE = 11


def marker_radius(subject: Subject, area: QRectF) -> float:
    count = len(subject.problem.train) + len(subject.problem.test)
    sizes = ((60, 6.0), (200, 4.8), (600, 4.0), (3000, 3.0))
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
    held_out = Glyph(SQUARE, theme.muted, 1.85 * reach, 1)
    mistake = Glyph(CIRCLE, theme.mistake_rim, 2.05 * reach, 1.3, theme.mistake)
    if dense:
        mistake = Glyph(CIRCLE, theme.speck, 0.6 * reach, 1, theme.speck)
    elif radius <= 3:
        mistake = Glyph(CIRCLE, theme.speck, 1.7 * reach, 1, theme.mistake)

    def mark(points: Points, chosen: Mask, glyph: Glyph) -> None:
        if chosen.any():
            ink.marks(place(points.pick(np.flatnonzero(chosen))), glyph, area)

    def draw(points: Points) -> None:
        if len(points):
            ink.markers(lambda: place(points), points.y, glyphs, area, key and (key, points))

    train, test = problem.train.sample, problem.test.sample
    everything = [part if key else part.sample for part in (problem.train, problem.test)]
    # Marks go behind markers, but a density would hide them.
    for part in everything if dense and key else ():
        draw(part)
    for points in (train, test):
        mark(points, subject.wrong(points), mistake)
        mark(points, subject.in_cell(points), Glyph(CIRCLE, theme.accent, 2.5 * reach, 3))
    if radius > 3:
        mark(train, subject.supports(train), Glyph(CIRCLE, theme.ink, 2.05 * reach, 1.4))
    if not dense:
        mark(test, np.ones(len(test), dtype=bool), held_out)
    for part in () if dense and key else everything:
        draw(part)
    if len(train) + len(test) <= _MAX_COUNTED:
        _draw_counts(ink, np.vstack([place(train), place(test)]), reach, area)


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

    mark(subject.ringed, Glyph(CIRCLE, theme.ink, 3 * reach, 3 * theme.scale))
    if subject.proof:
        rows = np.concatenate(subject.proof.verdict.rows).tolist()
        mark(rows, Glyph(SQUARE, theme.ink, 2.4 * reach, 2 * theme.scale))


def draw_meeting(ink: Ink, ends: Floats, area: QRectF, color: str) -> None:
    """The segment between a point in each hull, or a diamond where the two are one."""
    scale = ink.theme.scale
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
