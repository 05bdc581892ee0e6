"""Many points as one image, made in NumPy: a call to Qt for each would take too long."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage

from playground.core.arrays import Floats, Ints

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_CELL = 2
_CHUNK = 65_536


def stamped(
    area: QRect, ratio: float, xy: Floats, kinds: Ints, sprites: Sequence[QImage]
) -> QImage:
    """Copy each point's sprite into place, one of the sprite's pixels for all points at a time.

    The image covers only the points; its offset says where in `area` it belongs.
    """
    x, y = (xy[:, 0] - area.left()) * ratio, (xy[:, 1] - area.top()) * ratio
    seen = (x >= 0) & (x < area.width() * ratio) & (y >= 0) & (y < area.height() * ratio)
    if not seen.any():
        return QImage()
    x, y, kinds = x[seen].astype(np.intp), y[seen].astype(np.intp), kinds[seen]
    rim = max(sprite.width() for sprite in sprites) // 2
    left, top = int(x.min()) - rim, int(y.min()) - rim
    stride = int(x.max()) + rim + 1 - left
    image = QImage(stride, int(y.max()) + rim + 1 - top, _FORMAT)
    image.fill(0)
    image.setOffset(QPoint(left, top))
    image.setDevicePixelRatio(ratio)
    pixels, centers = np.frombuffer(image.bits(), np.uint32), (y - top) * stride + x - left
    faint: list[tuple[Ints, Ints, NDArray[np.uint32]]] = []
    strong: list[tuple[Ints, Ints, NDArray[np.uint32]]] = []
    for kind, sprite in enumerate(sprites):
        size = sprite.width()
        colors = np.frombuffer(sprite.constBits(), np.uint32).reshape(size, size)
        own = centers[kinds == kind]
        for stamps, low, high in ((faint, 80, 170), (strong, 170, 256)):
            rows, columns = np.nonzero((colors >> 24 >= low) & (colors >> 24 < high))
            offsets = (rows - size // 2) * stride + columns - size // 2
            stamps.append((own, offsets, colors[rows, columns]))
    # Soft edges go first, so that they punch no holes. Classes take turns, so that none is on top.
    for stamps, turns in ((faint, 1), (strong, 4)):
        for turn in range(turns):
            for own, offsets, values in stamps:
                # A flat index is half again as fast as one that broadcasts.
                some = own[turn::turns, None]
                pixels[(some + offsets).ravel()] = np.tile(values, len(some))
    return image


def density(
    area: QRect, ratio: float, xy: Callable[[slice], Floats], kinds: Ints, colors: Sequence[str]
) -> QImage:
    """Each small cell has the mean color of its points, more opaque where there are more."""
    width, height = area.width() // _CELL, area.height() // _CELL
    cells = width * height
    counts = np.zeros((cells + 1) * len(colors), dtype=np.int32)
    for start in range(0, len(kinds), _CHUNK):
        x, y = ((xy(slice(start, start + _CHUNK)) - (area.left(), area.top())) / _CELL).T
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        place = np.where(seen, np.floor(y) * width + np.floor(x), cells).astype(np.intp)
        np.add.at(counts, place * len(colors) + kinds[start : start + _CHUNK], np.int32(1))
    table = counts.reshape(-1, len(colors))[:-1].astype(np.float32)
    palette = [(c.blue(), c.green(), c.red(), 255) for c in map(QColor, colors)]
    sums = table @ np.array(palette, dtype=np.float32)
    total = np.maximum(sums[:, 3] / 255, 1)
    opacity = 0.5 + 0.5 * np.log(total) / np.log(total.max(initial=2))
    pixels = (sums * (opacity / total)[:, None]).astype(np.uint8)
    image = QImage(pixels.data, width, height, _FORMAT).copy()
    image = image.scaled(image.size() * _CELL * ratio)
    image.setDevicePixelRatio(ratio)
    return image
