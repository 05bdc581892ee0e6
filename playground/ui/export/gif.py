"""Writes a looping GIF a frame at a time, with one palette. Pillow does the compression."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from playground.core.arrays import Floats, Ints
from playground.core.task import Task

Pixels = NDArray[np.uint32]  # Each is 0xRRGGBB.
_UNCHANGED = 255  # The transparent index, which lets the frame before show through.
_KEEP_FRAME = 1
_BATCH = 4_096


def choose_palette(samples: Sequence[tuple[Pixels, Ints]]) -> Task[Floats]:
    """Up to 255 rows of red, green and blue, from pairs of colors and their counts.

    Each pick is the color that suffers most, so flat areas come out exact and the rest goes to
    smoothed edges. Pillow's own quantizer shifts the pale tints of the regions, and white too.
    """
    colors, where = np.unique(np.concatenate([c for c, _ in samples]), return_inverse=True)
    counts = np.bincount(where, np.concatenate([n for _, n in samples]))
    rgb = _channels(colors)
    error = np.full(len(colors), 3.0 * 256**2)
    picks: list[int] = []
    while len(picks) < _UNCHANGED and error.any():
        picks.append(int(np.argmax(counts * error)))
        error = np.minimum(error, np.square(rgb - rgb[picks[-1]]).sum(axis=1))
        yield None
    return rgb[picks]


class GifWriter:
    def __init__(self, file: BinaryIO, palette: Floats, width: int, height: int) -> None:
        self._file, self._palette = file, palette
        self._index_of = np.full(2**24, _UNCHANGED, dtype=np.uint8)  # Filled as colors turn up.
        self._before = np.full((height, width), 2**24, dtype=np.uint32)
        screen = Image.new("P", (width, height))
        screen.putpalette(palette.astype(np.uint8).tobytes().ljust(768, b"\0"))
        header, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
        file.writelines(header)

    def add(self, pixels: Pixels, milliseconds: int) -> None:
        """Only what differs from the frame before is stored."""
        changed = pixels != self._before
        self._before = pixels
        if not changed.any():
            changed[0, 0] = True
        indices = np.full(pixels.shape, _UNCHANGED, dtype=np.uint8)
        indices[changed] = self._indices(pixels[changed])
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        patch = Image.fromarray(indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
        blocks = GifImagePlugin.getdata(
            patch,
            (int(columns[0]), int(rows[0])),
            duration=milliseconds,
            transparency=_UNCHANGED,
            disposal=_KEEP_FRAME,
        )
        self._file.writelines(blocks)
        blocks.clear()  # Pillow's list sits in a reference cycle, which only the GUI collects.

    def end(self) -> None:
        self._file.write(b";")

    def _indices(self, colors: Pixels) -> NDArray[np.uint8]:
        new = np.unique(colors[self._index_of[colors] == _UNCHANGED])
        lengths = np.square(self._palette).sum(axis=1)
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            distances = lengths - 2 * _channels(batch) @ self._palette.T
            self._index_of[batch] = distances.argmin(axis=1)
        return self._index_of[colors]


def _channels(colors: Pixels) -> Floats:
    return np.array((colors[:, None] >> np.array([16, 8, 0])) & 255, dtype=np.float64)
