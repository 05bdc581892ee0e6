"""A key's entries, one below the other. They hold their rows while a run plays."""

import textwrap
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from playground.core.arrays import Floats
from playground.ui.base.glyphs import Glyph
from playground.ui.base.theme import SMALL
from playground.ui.drawing.key import Entry, Letters, Pixels, Sample, Stroke, Tint
from playground.ui.drawing.renderer import Renderer

KEY_WIDTH = 196
_SAMPLE_WIDTH, _SAMPLE_HEIGHT, _INDENT = 34, 20, 43
_LEAST_SIZE, _LEAST_FOR_TWO = 7, 270


class KeyColumn:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.rows: list[str] = []  # The row of a mark that has gone for now stays empty.
        self._subject: object = None

    def show(self, entries: tuple[Entry, ...], subject: object = None, hold: bool = False) -> bool:
        """While the subject stays, new marks go below the old. Says whether anything changed."""
        before = self.entries, self.rows
        self.entries = {entry.words: entry for entry in entries}
        kept = self.rows if subject == self._subject else []
        kept = [words for words in kept if hold or words in self.entries]
        self.rows, self._subject = list(dict.fromkeys([*kept, *self.entries])), subject
        return before != (self.entries, self.rows)

    def paint(self, renderer: Renderer, area: QRectF) -> None:
        """The type shrinks until all rows fit. A low and wide area has them in two columns."""
        px = renderer.theme.px
        if area.width() < max(px(_LEAST_FOR_TWO), 2 * area.height()):
            columns = 1
        else:
            columns, area = 2, area.adjusted(0, 0, -area.width() / 2, 0)
        for size in range(SMALL, _LEAST_SIZE - 1, -1):
            share, pitch = size / SMALL, px(size + 3)
            indent, gap = px(_INDENT * share), px(size - 6)
            texts = [_lines(renderer, words, area.width() - indent, size) for words in self.rows]
            places = _flowed([len(lines) * pitch + gap for lines in texts], area.height(), columns)
            if not texts or places[-1][1] + len(texts[-1]) * pitch + gap <= area.height():
                break
        for words, lines, (column, down) in zip(self.rows, texts, places, strict=True):
            left, top = area.left() + column * area.width(), area.top() + gap / 2 + down
            if entry := self.entries.get(words):
                height = px(_SAMPLE_HEIGHT * share)
                box = QRectF(left, top + (pitch - height) / 2, px(_SAMPLE_WIDTH * share), height)
                _paint_samples(renderer, entry.samples, box)
                for k, line in enumerate(lines):
                    y = top + (k + 0.5) * pitch
                    renderer.text(line, left + indent, y, 0, renderer.theme.ink, size)


def _flowed(heights: list[int], room: float, columns: int) -> list[tuple[int, int]]:
    """The column and the top of each row. The last column takes all that are left."""
    places, column, top = [], 0, 0
    for height in heights:
        if top and top + height > room and column + 1 < columns:
            column, top = column + 1, 0
        places.append((column, top))
        top += height
    return places


def _lines(renderer: Renderer, words: str, room: float, size: int) -> list[str]:
    """A word that is too long is broken and not cut short, since names may differ at their ends."""
    pieces = []
    for word in words.split(" "):
        most = max(1, int(0.85 * len(word) * room / max(renderer.width(word, size), 1)))
        pieces += [word] if renderer.width(word, size) <= room else textwrap.wrap(word, most)
    return renderer.wrapped(" ".join(pieces), room, size)


def _paint_samples(renderer: Renderer, samples: tuple[Sample, ...], box: QRectF) -> None:
    """Lines lie one above the other, and all else stands side by side."""
    stacked, count = all(isinstance(sample[0], Stroke) for sample in samples), len(samples)
    width, height = (
        box.width() / (1 if stacked else count),
        box.height() / (count if stacked else 1),
    )
    for k, sample in enumerate(samples):
        cell = QRectF(box.left(), box.top(), width, height)
        _paint_sample(
            renderer, sample, cell.translated(*((0, k * height) if stacked else (k * width, 0)))
        )


def _paint_sample(renderer: Renderer, sample: Sample, cell: QRectF) -> None:
    (x, y), left, right = (cell.center().x(), cell.center().y()), cell.left(), cell.right()
    tints = [ink for ink in sample if isinstance(ink, Tint)]
    reach = max((ink.radius for ink in sample if isinstance(ink, Glyph)), default=1)
    shrink = min(1, 0.5 * cell.height() / reach, 0.4 * cell.width() / reach)
    for k, tint in enumerate(tints):
        corners = _corners(cell.adjusted(k * cell.width() / len(tints), 0, 0, 0))
        if tint.edge:
            renderer.tile(corners, QColor(tint.color), QColor(tint.edge))
        else:
            renderer.fill([corners], tint.color)
    for ink in sample:
        match ink:
            case Stroke() if tints:
                renderer.loop(_corners(cell), ink.color, ink.width, ink.dashes)
            case Stroke(is_arrow=True):
                renderer.arrow(np.array([left, y]), np.array([right, y]), ink.color, ink.width)
            case Stroke():
                width = min(ink.width, 0.7 * cell.height() / renderer.theme.scale)
                cap = width * renderer.theme.scale / 2
                renderer.line([(left + cap, y), (right - cap, y)], ink.color, width, ink.dashes)
            case Glyph():
                small = replace(ink, radius=ink.radius * shrink, width=ink.width * shrink**0.5)
                small.draw(renderer.painter, x, y)
            case Letters():
                renderer.text(ink.text, x, y, 0.5, ink.color, ink.size * shrink, ink.bold)
            case Pixels():
                side = min(cell.width(), cell.height()) - 2
                square = QRectF(x - side / 2, y - side / 2, side, side)
                renderer.pixels(
                    square, np.frombuffer(ink.colors, np.uint8).reshape(ink.rows, -1, 3)
                )


def _corners(cell: QRectF) -> Floats:
    left, top, right, bottom = cell.left(), cell.top() + 2, cell.right(), cell.bottom() - 2
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
