"""The confusion matrix of two classes, and the measures that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Ints
from playground.session.text.formatting import short
from playground.session.text.measures import Measure
from playground.ui.base.theme import BODY, Theme, faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.matrix import Cells, mistake_color

_HEADING, _LINE, _CHOOSER = 19, 18, 24
_LEAST_CHART, _WIDE, _WIDE_IF_LOW = 96, 520, 480


@dataclass(frozen=True)
class Places:
    """Where the parts of the tab stand. A panel that is too low has no chart."""

    matrix: QRectF
    measures: QRectF
    chart: QRectF | None
    chooser: QRectF

    @classmethod
    def within(cls, area: QRectF, theme: Theme) -> "Places":
        px, (x, y, width, height) = theme.px, (area.x(), area.y(), area.width(), area.height())
        if width > px(_WIDE) or width > max(px(_WIDE_IF_LOW), 2 * height):
            left, tall = 0.53 * width, min(px(_HEADING + 2 * 48), 0.42 * height)
            right, across = x + left + px(24), width - left - px(24)
            return cls(
                QRectF(x, y + px(4), left, tall),
                QRectF(x, y + tall + px(14), left, height - tall - px(14)),
                QRectF(right, y + px(_CHOOSER + 4), across, height - px(_CHOOSER + 4)),
                QRectF(right + px(48), y, px(170), px(_CHOOSER)),
            )
        tall = px(_HEADING + 2 * (27 if height > px(240) else 22))
        matrix, top, rest = QRectF(x, y, width, tall), y + tall + px(5), height - tall - px(5)
        if rest < px(_LEAST_CHART):
            return cls(matrix, QRectF(x, top, width, rest), None, QRectF())
        side = px(156)
        return cls(
            matrix,
            QRectF(x + width - side, top + px(_CHOOSER + 2), side, rest - px(_CHOOSER + 2)),
            QRectF(x, top, width - side - px(6), rest),
            QRectF(x + width - side, top, side, px(_CHOOSER)),
        )


@dataclass(frozen=True, eq=False)
class Scorecard(Cells):
    counts: Ints
    held: bool  # Whether they are of held-out points.
    whose: str
    measures: Sequence[Measure]
    beside: QRectF  # For the measures…
    remark: str  # …or for this in their place.

    @property
    def grid(self) -> QRectF:
        return self.area.adjusted(0.44 * self.area.width(), self.theme.px(_HEADING), 0, 0)

    def draw(self, renderer: Renderer) -> None:
        theme, area, counts = renderer.theme, self.area, self.counts
        top, held = area.top() + theme.px(_HEADING) / 2 - 1, self.held
        renderer.text(self.whose, area.left(), top, 0, theme.accent if held else None, bold=held)
        for k in range(2):
            rect, room = self.rect_of((k, k)), self.grid.left() - area.left() - 4
            self._draw_class(renderer, "is", k, QRectF(area.left(), rect.center().y(), room, 0), 0)
            self._draw_class(renderer, "says", k, QRectF(rect.left(), top, rect.width(), 0), 0.5)
        for true, predicted in np.ndindex(2, 2):
            rect, count = self.rect_of((true, predicted)), int(counts[true, predicted])
            strength = 0.1 + 0.15 * (count / max(counts[true].sum(), 1)) ** 0.5
            fill = (
                faded(theme.good, strength) if true == predicted else mistake_color(theme, strength)
            )
            renderer.box(
                rect.adjusted(1, 1, -1, -1), fill if count else faded(theme.ink, 0.04), radius=4
            )
            ink = theme.ink if count else theme.muted
            renderer.text(f"{count:,}", rect.center().x(), rect.center().y(), 0.5, ink, BODY)
        self.draw_outline(renderer)
        if self.remark:
            renderer.paragraph(self.remark, self.beside)
        else:
            self._draw_measures(renderer)

    def _draw_class(
        self, renderer: Renderer, verb: str, k: int, line: QRectF, align: float
    ) -> None:
        """Such as "is × repaid". A heading drops a name that does not fit whole."""
        px, point_class, y = renderer.theme.px, self.classes[k], line.top()
        before, name = renderer.width(verb) + px(20), short(point_class.name, 40)
        widest = max(renderer.width(short(each.name, 40)) for each in self.classes)
        if align and before + widest > line.width() - 4:
            name = ""
        name = renderer.elided(name, line.width() - before)
        left = line.left() + align * (line.width() - before - renderer.width(name))
        renderer.text(verb, left, y)
        renderer.class_glyph(point_class.style, 4).draw(renderer.painter, left + before - px(10), y)
        renderer.text(name, left + before, y)

    def _draw_measures(self, renderer: Renderer) -> None:
        theme, px, area = renderer.theme, renderer.theme.px, self.beside
        columns = 2 if area.height() < px(3.8 * _LINE) and area.width() > px(250) else 1
        width, rows = (area.width() + px(20)) / columns - px(20), len(self.measures) // columns
        line, end = px(_LINE - 2), min(width - 2, px(154))
        # The words stand below, or else beside. The last measure does without them first.
        below = min(int((area.height() + 2) // (line + 1)) - rows, rows)
        below = below if below >= rows - 1 and columns == 1 else 0
        pitch = min((area.height() - below * line) / rows, px(30 if width > px(350) else 24))
        y = area.top()
        for index, measure in enumerate(self.measures):
            left = area.left() + index // rows * (width + px(20))
            y = y if index % rows else area.top()
            middle = y + px(_LINE) / 2
            renderer.text(measure.name, left, middle, color=theme.ink)
            renderer.text(measure.figure, left + end, middle, 1, theme.ink, BODY, bold=True)
            indent, drop = (0, line) if index < below else (end + px(14), 0)
            fitting = (
                t for t in (measure.words, measure.brief) if theme.width(t) <= width - indent
            )
            words = next(fitting, "" if indent else renderer.elided(measure.brief, width))
            if not (below and indent):
                renderer.text(words, left + indent, middle + drop)
            y += pitch + drop
