"""Many points as one image, made in NumPy: a call to Qt for each would take too long."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage

from playground.core.arrays import Floats, Ints

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_CHUNK = 65_536


def stamped(
    area: QRect, ratio: float, xy: Floats, kinds: Ints, sprites: Sequence[QImage]
) -> QImage:
    """Copy each point's sprite into place, one of the sprite's pixels for all points at a time."""
    rim = max(sprite.width() for sprite in sprites)
    width, height = round(area.width() * ratio), round(area.height() * ratio)
    stride = width + 2 * rim
    pixels = np.zeros((height + 2 * rim) * stride, dtype=np.uint32)
    x, y = (xy[:, 0] - area.left()) * ratio, (xy[:, 1] - area.top()) * ratio
    seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    centers = (y[seen].astype(np.intp) + rim) * stride + x[seen].astype(np.intp) + rim
    kinds = kinds[seen]
    faint: list[tuple[Ints, Ints, NDArray[np.uint32]]] = []
    strong: list[tuple[Ints, Ints, NDArray[np.uint32]]] = []
    for kind, sprite in enumerate(sprites):
        size = sprite.width()
        colors = np.frombuffer(sprite.constBits(), np.uint32).reshape(size, size)
        own = centers[kinds == kind]
        for stamps, low, high in ((faint, 40, 170), (strong, 170, 256)):
            rows, columns = np.nonzero((colors >> 24 >= low) & (colors >> 24 < high))
            offsets = (rows - size // 2) * stride + columns - size // 2
            stamps.append((own, offsets, colors[rows, columns]))
    # Soft edges go first, so that they punch no holes. Classes take turns, so that none is on top.
    for stamps, turns in ((faint, 1), (strong, 4)):
        for turn in range(turns):
            for own, offsets, values in stamps:
                pixels[own[turn::turns, None] + offsets] = values
    image = QImage(pixels.data, stride, height + 2 * rim, _FORMAT).copy(rim, rim, width, height)
    image.setDevicePixelRatio(ratio)
    return image


def density(area: QRect, xy: Floats, kinds: Ints, colors: Sequence[str], cell: int = 2) -> QImage:
    """A pixel for each cell: the mean color of its points, more opaque where there are more."""
    width, height = area.width() // cell, area.height() // cell
    cells = width * height
    counts = np.zeros((cells + 1) * len(colors), dtype=np.int32)
    for start in range(0, len(kinds), _CHUNK):
        x, y = ((xy[start : start + _CHUNK] - (area.left(), area.top())) / cell).T
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        place = np.where(seen, np.floor(y) * width + np.floor(x), cells).astype(np.intp)
        np.add.at(counts, place * len(colors) + kinds[start : start + _CHUNK], np.int32(1))
    table = counts.reshape(-1, len(colors))[:-1].astype(np.float32)
    palette = [(c.blue(), c.green(), c.red(), 255) for c in map(QColor, colors)]
    sums = table @ np.array(palette, dtype=np.float32)
    total = np.maximum(sums[:, 3] / 255, 1)
    opacity = 0.5 + 0.5 * np.log(total) / np.log(total.max(initial=2))
    pixels = (sums * (opacity / total)[:, None]).astype(np.uint8)
    return QImage(pixels.data, width, height, _FORMAT).copy()
