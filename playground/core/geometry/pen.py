"""A pen whose strokes look like those of the training images."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats

_INKED = 0.15  # A row or a column with this share of the fullest one's ink is in use.


@dataclass(frozen=True)
class Pen:
    """Lengths are in pixels of the image, whose top left corner is (0, 0)."""

    blank: float  # The value of a pixel without ink…
    full: float  # …and of one that is covered. It is the lower one for dark ink on white.
    width: float
    softness: float  # The distance over which a stroke's edge fades.
    whole: bool  # The values are whole numbers.
    extent: tuple[int, int, int, int]  # Where the images have their ink: left, top, right, bottom.

    @classmethod
    def like(cls, images: Floats) -> "Pen":
        """`images` is (n, side, side). Their border tells the paper from the ink."""
        side = images.shape[1]
        if not images.size or not np.ptp(images):
            blank = float(images.max(initial=0))
            return cls(blank, blank + 1, 1.0, 1.0, False, (0, 0, side, side))
        low, high = float(images.min()), float(images.max())
        border = np.concatenate([images[:, [0, -1]], images[:, :, [0, -1]]], axis=None)
        blank, full = (low, high) if np.median(border) <= (low + high) / 2 else (high, low)
        ink = (images - blank) / (full - blank)
        # A stroke's area is its width times half its outline. Across an edge that fades
        # evenly over a distance s, ink × (1 − ink) adds up to s / 6.
        padded = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
        outline = np.hypot(np.diff(padded, axis=1)[:, :, 1:], np.diff(padded, axis=2)[:, 1:]).sum()
        width = float(np.clip(2 * ink.sum() / outline, 1, side / 4))
        softness = float(np.clip(6 * (ink * (1 - ink)).sum() / outline, 0.01, width))
        (left, right), (top, bottom) = _span(ink.sum(axis=(0, 1))), _span(ink.sum(axis=(0, 2)))
        whole = not np.any(images % 1)
        return cls(blank, full, width, softness, whole, (left, top, right, bottom))

    def sheet(self, side: int, drawing: tuple[float, ...]) -> Floats:
        """The drawing as an image, or a blank one if it is of another size."""
        if len(drawing) == side**2:
            return np.reshape(drawing, (side, side))
        return np.full((side, side), self.blank)

    def ink(self, image: Floats) -> Floats:
        """From 0 for blank to 1 for covered."""
        return np.clip((image - self.blank) / (self.full - self.blank), 0, 1)

    def drawn(self, image: Floats, start: Floats, end: Floats) -> Floats:
        """The image with a stroke between two places (x, y)."""
        cover = self._cover(len(image), start, end, self.width)
        return np.where(cover > self.ink(image), self._values(cover), image)

    def erased(self, image: Floats, start: Floats, end: Floats) -> Floats:
        """The eraser is wider, so that it takes a stroke's soft edge along."""
        left = 1 - self._cover(len(image), start, end, self.width + 2 * self.softness)
        return np.where(left < self.ink(image), self._values(left), image)

    def _cover(self, side: int, start: Floats, end: Floats, width: float) -> Floats:
        centers = np.stack(np.meshgrid(*[np.arange(side) + 0.5] * 2), axis=-1)
        way, offsets = end - start, centers - start
        along = np.clip(offsets @ way / max(float(way @ way), 1e-12), 0, 1)
        distances = np.linalg.norm(offsets - along[..., None] * way, axis=-1)
        cover: Floats = np.clip(0.5 + (width / 2 - distances) / self.softness, 0, 1)
        return cover

    def _values(self, ink: Floats) -> Floats:
        values = self.blank + ink.round(3) * (self.full - self.blank)
        return values.round() if self.whole else values


def _span(ink: Floats) -> tuple[int, int]:
    used = np.flatnonzero(ink >= _INKED * ink.max())
    return int(used[0]), int(used[-1]) + 1
