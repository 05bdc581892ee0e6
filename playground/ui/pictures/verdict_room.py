"""Where the verdict stands: on the plot's top edge or, where it would hide points, above it."""

import math

from PySide6.QtCore import QSizeF

from playground.session.frame import Frame
from playground.session.text.verdicts import longest_verdict
from playground.ui.base.theme import BODY, Theme

_LINE, _GAP = 17, 5
_AROUND_PILL = 104  # The title and the ticks of the upright axis, and the pill's own margins.
_LEAST_HEIGHT = 240  # A lower plot leaves less room above its points than a pill takes.


def row_height(frame: Frame, size: QSizeF, theme: Theme) -> int:
    """Of the verdict's own row, or 0. It is the same for every answer, so the plot holds still."""
    if not (words := longest_verdict(frame)):
        return 0
    links = ["Find the gap"] * frame.problem.features.is_sparse
    if not theme.presenting:
        links += ["Show why", "In pairs"] if len(frame.problem.classes) > 2 else ["Show why"]

    def widths(text_size: int | None) -> tuple[float, float]:
        beside = sum(theme.width(link) + 18 for link in links)
        return 1.03 * theme.width(words, text_size), beside  # Part of it is bold.

    fits = sum(widths(BODY)) + theme.px(_AROUND_PILL) <= size.width()
    if fits and size.height() >= theme.px(_LEAST_HEIGHT):
        return 0
    (text, beside), room = widths(None), max(size.width(), 1)
    lines = 1 if text + beside <= room else min(math.ceil(text / room), 3) + bool(links)
    return theme.px(lines * _LINE + _GAP)
