"""The key to a drawing: what each mark means, with the ink that it was drawn in.

A painter draws a mark inside `with renderer.meaning("Support vector")`. Whatever of it lands in
sight becomes the sample beside those words, so a key can neither lack a mark nor invent one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from playground.core.arrays import Floats
from playground.ui.base.glyphs import Glyph

NO_ENTRY = ""  # The meaning of an axis, a label or a mark that is drawn a second time.
_MOST_SAMPLES = 3


@dataclass(frozen=True)
class Stroke:
    color: str
    width: float
    dashes: tuple[float, ...] = ()
    is_arrow: bool = False


@dataclass(frozen=True)
class Tint:
    color: str
    edge: str = ""


@dataclass(frozen=True)
class Letters:
    color: str
    text: str
    size: float
    bold: bool


@dataclass(frozen=True)
class Pixels:
    colors: bytes  # Red, green and blue of each.
    rows: int


Ink = Stroke | Tint | Glyph | Letters | Pixels
Sample = tuple[Ink, ...]  # One over the other.
Words = str | tuple[str, ...]  # For a mark, or for each kind of marker.


@dataclass(frozen=True)
class Entry:
    words: str
    samples: tuple[Sample, ...]  # One for each color that the mark comes in.


class Key:
    def __init__(self) -> None:
        self._samples: dict[str, list[Sample]] = {}
        self._first: dict[str, None] = {}  # The names of the markers.
        self._words: Words = NO_ENTRY
        self._inks: list[Ink] = []

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The points come first, and then the marks in the order of painting."""
        order = self._first | dict.fromkeys(self._samples)
        return tuple(Entry(words, tuple(self._samples[words])) for words in order)

    @contextmanager
    def meaning(self, words: Words) -> Iterator[None]:
        outer = self._words, self._inks
        self._words, self._inks = words, []
        try:
            yield
            if isinstance(words, str) and self._inks:
                self._keep(words, tuple(self._inks))
        finally:
            self._words, self._inks = outer

    def note(self, ink: Ink, in_sight: Callable[[], object]) -> None:
        """A plain tint deepens where it is laid on again. Any other ink counts once."""
        deepens = isinstance(ink, Tint) and not ink.edge
        if self._words and (deepens or ink not in self._inks) and in_sight():
            self._inks.append(ink)

    def note_markers(self, inks: list[Ink], in_sight: Callable[[], list[int]]) -> None:
        """`in_sight` gives the kinds that are."""
        for kind in in_sight() if self._words else ():
            if not isinstance(self._words, str):
                self._first[self._words[kind]] = None
                self._keep(self._words[kind], (inks[kind],))
            elif len(inks) > 1:
                self._keep(self._words, (inks[kind],))
            else:
                self._inks.append(inks[kind])

    def include(self, other: "Key") -> None:
        for entry in other.entries:
            for sample in entry.samples:
                self._keep(entry.words, sample)

    def _keep(self, words: str, sample: Sample) -> None:
        samples = self._samples.setdefault(words, [])
        if len(samples) < _MOST_SAMPLES and _colors(sample) not in map(_colors, samples):
            samples.append(sample)


def _colors(sample: Sample) -> object:
    ink = sample[0]
    if isinstance(ink, Pixels):
        return None  # One image stands for all.
    return (ink.color, ink.fill) if isinstance(ink, Glyph) else ink.color


def any_crosses(starts: Floats, ends: Floats, area: QRectF) -> bool:
    """Whether any of these segments has a point in the area."""
    low, high = np.array([area.left(), area.top()]), np.array([area.right(), area.bottom()])
    overlap = (np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)
    # The line through a segment meets a box unless all four corners lie on one side of it.
    normals = (ends - starts)[:, ::-1] * (1, -1)
    offsets = (normals * ((low + high) / 2 - starts)).sum(axis=1)
    return bool(
        (overlap.all(axis=1) & (np.abs(offsets) <= np.abs(normals) @ (high - low) / 2)).any()
    )
