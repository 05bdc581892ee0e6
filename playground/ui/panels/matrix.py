"""The confusion matrix: a row for each true class and a column for each predicted one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from playground.core.arrays import Ints
from playground.core.data.target import PointClass
from playground.session.text.formatting import are_tags, short
from playground.ui.base.theme import Theme, faded
from playground.ui.drawing.axes import draw_title
from playground.ui.drawing.renderer import Renderer

Cell = tuple[int, int]
_HEADINGS = 36


def mistake_color(theme: Theme, strength: float) -> QColor:
    """The disc's color is much nearer to the paper's than gray is, and needs more opacity."""
    return faded(theme.mistake, min(0.3 + 2 * strength, 1))


def matrix_area(area: QRectF, theme: Theme, classes: int, widest: float) -> QRectF:
    """The right part of `area` that a matrix and its headings take."""
    headings, ample = theme.px(_HEADINGS), theme.px(56 if area.width() < 500 else 110) * classes
    width, height = min(widest - headings, ample), min(area.height() - headings, ample)
    width, height = width + headings, min(height, 1.2 * width) + headings
    return QRectF(area.right() - width, area.top(), width, height)


@dataclass(frozen=True, eq=False)
class Cells:
    """The part of a matrix that can be pointed at."""

    theme: Theme
    area: QRectF
    classes: Sequence[PointClass]
    picked: Cell | None

    @property
    def grid(self) -> QRectF:
        return self.area.adjusted(self.theme.px(_HEADINGS), self.theme.px(_HEADINGS), 0, 0)

    def rect_of(self, cell: Cell) -> QRectF:
        grid, count = self.grid, len(self.classes)
        width, height = grid.width() / count, grid.height() / count
        return QRectF(grid.left() + cell[1] * width, grid.top() + cell[0] * height, width, height)

    def cell_at(self, position: QPointF) -> Cell | None:
        first, count = self.rect_of((0, 0)), len(self.classes)
        true = int((position.y() - first.top()) // first.height())
        predicted = int((position.x() - first.left()) // first.width())
        return (true, predicted) if 0 <= true < count and 0 <= predicted < count else None

    def draw_outline(self, renderer: Renderer) -> None:
        if self.picked:
            renderer.painter.setPen(QPen(QColor(renderer.theme.accent), 2))
            renderer.painter.setBrush(Qt.BrushStyle.NoBrush)
            renderer.painter.drawRect(self.rect_of(self.picked))


@dataclass(frozen=True, eq=False)
class Matrix(Cells):
    train: Ints
    test: Ints | None

    @property
    def held_out_only(self) -> bool:
        """A cell with no room for two counts gives the held-out one, which says more."""
        if self.test is None:
            return False
        cell, theme = self.rect_of((0, 0)), self.theme
        widest = max(theme.width(f"({self.test.max()})"), theme.width(str(self.train.max())))
        return cell.height() < theme.px(32) or cell.width() <= widest

    @property
    def counts(self) -> Ints:
        """What the colors and the plain numbers show."""
        return self.test if self.test is not None and self.held_out_only else self.train

    def draw(self, renderer: Renderer) -> None:
        theme, px, grid, first = renderer.theme, renderer.theme.px, self.grid, self.rect_of((0, 0))
        draw_title(renderer, "predicted", grid.center().x(), self.area.top() + px(8), menu=False)
        draw_title(
            renderer, "true", self.area.left() + px(8), grid.center().y(), False, upright=True
        )
        radius = min(4.5, 0.4 * min(first.width(), first.height()) / theme.scale)
        glyphs = tuple(renderer.class_glyph(c.style, radius) for c in self.classes)
        centers = [self.rect_of((k, k)).center() for k in range(len(glyphs))]
        above = [(center.x(), grid.top() - px(10)) for center in centers]
        if first.width() > px(70):
            for k, (x, y) in enumerate(above):
                name = renderer.elided(short(self.classes[k].name), first.width() - px(20))
                above[k] = renderer.text(name, x + px(8), y, 0.5).left() - px(9), y
        beside = [(grid.left() - px(10), center.y()) for center in centers]
        names = [point_class.name for point_class in self.classes]
        room = min(first.width(), first.height())
        if are_tags(names) and max(px(11), *map(renderer.width, names)) <= room and len(names) > 5:
            for point_class, (x, y) in zip([*self.classes] * 2, above + beside, strict=True):
                own = theme.class_color(point_class.style)
                renderer.text(point_class.name, x, y, 0.5, own, bold=True)
        else:
            kinds = np.tile(np.arange(len(glyphs)), 2)
            renderer.markers(np.array(above + beside).__getitem__, kinds, glyphs, self.area)

        renderer.painter.fillRect(grid, faded(theme.ink, 0.04))
        counts, bracketed = self.counts, None if self.held_out_only else self.test
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        numbered = first.height() >= px(15) and first.width() > renderer.width(str(counts.max()))
        gap, strongest = min(1.0, first.width() / 12), 0.25 if numbered else 0.8
        for true, predicted in np.argwhere(counts).tolist():
            strength = 0.12 + strongest * float(shares[true, predicted]) ** 0.5
            color = (
                faded(theme.good, strength) if true == predicted else mistake_color(theme, strength)
            )
            rect = first.translated(predicted * first.width(), true * first.height())
            renderer.painter.fillRect(rect.adjusted(gap, gap, -gap, -gap), color)
        for true, predicted in np.ndindex(counts.shape) if numbered else ():
            self._draw_count(renderer, (true, predicted), counts, bracketed)
        self.draw_outline(renderer)

    def _draw_count(self, renderer: Renderer, cell: Cell, counts: Ints, held: Ints | None) -> None:
        rect, theme, count = self.rect_of(cell), renderer.theme, counts[cell]
        x, y = rect.center().x(), rect.center().y()
        if held is not None and held[cell]:
            renderer.text(f"({held[cell]})", x, y + theme.px(8), 0.5, theme.ink)
            y -= theme.px(8)
        renderer.text(str(count), x, y, 0.5, theme.ink if count else theme.muted)
