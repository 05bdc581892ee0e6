"""The data points and what marks them, for any picture that can place them."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.problem import Points
from playground.ui.base.glyphs import CIRCLE, DIAMOND, SQUARE, Glyph
from playground.ui.base.theme import faded
from playground.ui.drawing.key import NO_ENTRY
from playground.ui.drawing.renderer import MAX_MARKERS, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.picture_state import PictureState

Placer = Callable[[Points], Floats]
_MAX_FEW, _MAX_UNCROWDED = 200, 600
_COUNT_SIZE = 11


def marker_radius(state: PictureState, area: QRectF) -> float:
    count = len(state.problem.train) + len(state.problem.test)
    sizes = ((60, 6.0), (_MAX_FEW, 4.8), (_MAX_UNCROWDED, 4.0), (3000, 3.0))
    radius = next((size for most, size in sizes if count <= most), 2.0)
    return min(radius, 4.0) if area.height() < state.theme.px(200) else radius


def in_stretches(place: Placer, points: Points) -> Callable[[slice], Floats]:
    return lambda rows: place(points if rows == slice(None) else points.cut(rows))


def draw_points(
    renderer: Renderer, state: PictureState, place: Placer, area: QRectF, key: Hashable = None
) -> None:
    """With a `key` that names the placement, every point is drawn; without, a sample of many."""
    theme, problem = renderer.theme, state.problem
    radius = marker_radius(state, area)
    reach = radius * theme.scale
    glyphs = tuple(
        replace(glyph, color=theme.muted) if state.solo not in (None, k) else glyph
        for k, glyph in enumerate(renderer.class_glyph(c.style, radius) for c in problem.classes)
    )

    def mark(points: Points, chosen: Mask, glyph: Glyph, words: str) -> None:
        if chosen.any():
            with renderer.meaning(words):
                renderer.marks(place(points)[chosen], glyph, area)

    def draw_markers() -> None:
        for part in (problem.train, problem.test) if key else (train, test):
            if len(part):
                with renderer.meaning(meanings.points(state)):
                    renderer.markers(
                        in_stretches(place, part), part.y, glyphs, area, key and (key, part)
                    )

    train, test = problem.train.sample, problem.test.sample
    draw_held_out_frames(renderer, state, place, area)
    for points in (train, test):
        diamond = Glyph(DIAMOND, theme.accent, 2.3 * reach, 1.5, theme.paper)
        mark(points, state.unclaimed(points), diamond, "Unclaimed: no class’s score is above 0")
    if len(train) + len(test) > _MAX_UNCROWDED:
        # Small markers would blend with a disc behind them, so these get rimmed dots on top.
        draw_markers()
        speck = Glyph(CIRCLE, theme.speck_rim, reach + 0.5, 0.8, theme.speck)
        for points in (train, test):
            mark(points, state.wrong(points), speck, meanings.mistake(state))
    else:
        xy, kinds = np.vstack([place(train), place(test)]), np.concatenate([train.y, test.y])
        wrong = np.concatenate([state.wrong(train), state.wrong(test)])
        ring = Glyph(CIRCLE, theme.ink, 2.6 * reach, 1.3)
        mark(train, state.supports(train), ring, "Support vector")
        draw_markers()
        with renderer.meaning(meanings.mistake(state)):
            _draw_mistakes(renderer, xy, kinds, wrong, glyphs, area)
        _draw_counts(renderer, xy, reach, area)
    for points in (train, test):
        ring = Glyph(CIRCLE, theme.accent, 2.8 * reach, 3)
        mark(points, state.in_cell(points), ring, "In the chosen cell of the Errors tab")


def draw_held_out_frames(
    renderer: Renderer, state: PictureState, place: Placer, area: QRectF
) -> None:
    theme, problem = renderer.theme, state.problem
    if len(problem.test) and len(problem.train) <= MAX_MARKERS:
        frame = Glyph(SQUARE, theme.muted, 2.2 * marker_radius(state, area) * theme.scale, 1)
        with renderer.meaning("Held out for testing"):
            renderer.marks(place(problem.test.sample), frame, area)


def _draw_mistakes(
    renderer: Renderer,
    xy: Floats,
    kinds: Ints,
    wrong: Mask,
    glyphs: tuple[Glyph, ...],
    area: QRectF,
) -> None:
    """Each on a disc. Both get an outline, since blue that touches yellow looks green."""
    if not wrong.any():
        return
    theme, reach = renderer.theme, glyphs[0].radius
    renderer.marks(xy[wrong], Glyph(CIRCLE, theme.paper, 2.05 * reach, 2.5), area)
    renderer.marks(
        xy[wrong], Glyph(CIRCLE, theme.mistake_rim, 2.05 * reach, 1, theme.mistake), area
    )
    raised = wrong
    # Among few points every one counts, so the discs may hide none. Among more they must show.
    if len(xy) <= _MAX_FEW:
        x, y = xy.T
        raised = np.hypot(x[:, None] - x[wrong], y[:, None] - y[wrong]).min(axis=1) < 3.2 * reach
    outlines = tuple(replace(g, color=theme.paper, width=g.width + 1.5) for g in glyphs)
    with renderer.meaning(NO_ENTRY):
        for layer in (outlines, glyphs):
            renderer.markers(xy[raised].__getitem__, kinds[raised], layer, area)


def _draw_counts(renderer: Renderer, xy: Floats, reach: float, area: QRectF) -> None:
    """Where counts would run into each other, the larger one is shown; zooming in shows all."""
    places, counts = np.unique(xy[:, 0] + 1j * xy[:, 1], return_counts=True)
    taken: list[QRectF] = []
    for k in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts > 1)].tolist():
        text, x, y = str(counts[k]), places[k].real + reach + 2, places[k].imag - reach - 2
        width, height = renderer.width(text, _COUNT_SIZE) + 1, renderer.theme.px(_COUNT_SIZE - 1)
        backing = QRectF(x - width / 2, y - height / 2, width, height)
        if area.contains(backing) and not any(map(backing.intersects, taken)):
            taken.append(backing.adjusted(-4, -1, 4, 1))
            renderer.painter.fillRect(backing, faded(renderer.theme.paper, 0.8))
            with renderer.meaning("That many points coincide"):
                renderer.text(text, x, y, 0.5, renderer.theme.ink, _COUNT_SIZE)


def draw_hull_points(renderer: Renderer, ends: Floats, area: QRectF, words: str) -> None:
    """The segment between a point in each hull, or a diamond where the two are one."""
    scale, color = renderer.theme.scale, renderer.theme.accent
    if np.abs(ends[0] - ends[1]).max() < 0.01:
        with renderer.meaning("A point in both hulls"):
            renderer.marks(
                ends[:1], Glyph(DIAMOND, renderer.theme.paper, 7 * scale, 1.5, color), area
            )
    elif np.abs(ends).max() < 1e6:
        with renderer.meaning(words):
            renderer.line(ends, faded(color, 0.9), 3)
            renderer.marks(ends, Glyph(CIRCLE, color, 3.5 * scale, 1, color), area)
