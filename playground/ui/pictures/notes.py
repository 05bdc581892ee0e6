"""Whatever a picture would misstate or leave unexplained without a word."""

import textwrap

from playground.core.data.target import TargetKind
from playground.core.words import counted
from playground.session.text import figures, images, left_out, verdicts
from playground.session.text.formatting import (
    boundary_noun,
    short_class,
    symbol_key,
)
from playground.ui.base.theme import SMALL, Theme
from playground.ui.pictures.picture_state import PictureState
from playground.ui.pictures.score_maps import shading_levels

NOTE_HEIGHT = SMALL + 6
_DRAWN = {TargetKind.CLASSES: "boundary", TargetKind.NUMBER: "fit"}


def standing_notes(state: PictureState, shown: int, every_point: bool) -> list[str]:
    """Those that hold at every step, for a picture with `shown` columns on its axes."""
    problem, features = state.problem, state.problem.features
    notes = [verdicts.explanation(state.frame, state.proof)] if state.proof else []
    if shown and (others := len(features.columns) - shown):
        held = "feature at its mean" if others == 1 else f"{others} features at their means"
        sliced = f"A slice, with the other {held}. Mistakes are the full model’s"
        bare = f"The axes show {shown} of the {len(features.columns):,} features"
        notes.append(sliced if state.highlights.model else bare)
    drawn, rows = len(problem.train.sample), len(problem.train)
    if drawn < rows and ((problem.classes and state.highlights.model) or not every_point):
        what = "Mistakes are marked among" if every_point else "This view draws"
        notes.append(f"{what} a sample of {drawn:,} of the {rows:,} points")
    if len(problem.test):
        notes.append(f"{counted(len(problem.test), 'point')} held out, in thin gray frames")
    has_symbols = state.highlights.model and not images.speaks_of_pixels(state.frame)
    key = symbol_key(problem, shown) if has_symbols else ""
    return [*notes, key, left_out.unseen(problem)]


def image_notes(state: PictureState, hinted: bool = False) -> list[str]:
    """For the Images view. Advice on the mouse gives way to another hint."""
    frame, notes = state.frame, []
    if frame.comparing and frame.view.layout == "overlay":
        notes.append(f"Shown: {figures.title(state.fit)}")
    elif state.highlights.interactive and not (hinted or state.proof or state.theme.presenting):
        notes.append("Draw on the pad, or click a small image. The right button erases")
    if state.proof:
        notes.append("The verdict and its proof are in the other views")
    return [*notes, left_out.unseen(state.problem)]


def step_notes(state: PictureState, flat: bool, boundary_in_sight: bool) -> list[str]:
    weights, notes = state.weights, []
    if state.solo is not None:
        notes.append(f"{short_class(state.problem, state.solo)} against the rest")
    flat = flat and not state.view.key  # The key says what the marks mean.
    if flat and state.view.shading and weights is not None:
        notes.append(shading_levels(state)[1])
    if flat and state.best_so_far is not None:
        notes.append("Dotted: the best boundary so far")
    if flat and state.best_lines:
        best = f"a {boundary_noun(state.problem)} with the fewest errors"
        several = len(state.problem.classes) > 2
        notes.append(f"Dashed: for each class, {best}" if several else f"Thick gray: {best}")
    if weights is not None and state.problem.classes and not weights[:, :-1].any():
        notes.append("w = 0: no boundary")
    elif weights is not None and not boundary_in_sight:
        notes.append(f"The {_DRAWN[state.problem.kind]} is off screen: zoom out")
    return notes


def line_count(state: PictureState, notes: list[str], width: float) -> int:
    """For these notes in a plot of this width, and for the one on missing values."""
    return len(flowed(state.theme, notes, width - 20)) + bool(state.problem.left_out.lacking)


def flowed(theme: Theme, notes: list[str], room: float) -> list[str]:
    """Short notes share a line, and a long one wraps."""
    lines: list[str] = []
    for note in filter(None, notes):
        if lines and theme.width(joined := f"{lines[-1]}  ·  {note}") <= room:
            lines[-1] = joined
        else:
            lines += textwrap.wrap(note, max(20, int(len(note) * (room - 20) / theme.width(note))))
    return lines
