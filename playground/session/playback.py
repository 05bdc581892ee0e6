"""The playhead. It only ever moves an index into steps that exist."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
# Playback is even in log(1 + step / _EARLY), which gives the early steps most of the time.
_EARLY = 10.0


def duration(last: int) -> float:
    """Seconds that a run of this many steps takes at 1×."""
    return min(max(2.0 + math.log1p(last), 3.0), 10.0)


def shares_at(steps: Floats, last: int) -> Floats:
    """How much of the playing time has passed at each of these steps."""
    return np.log1p(steps / _EARLY) / math.log1p(max(last, 1) / _EARLY)


def step_at(share: float, last: int) -> float:
    return _EARLY * math.expm1(share * math.log1p(last / _EARLY))


@dataclass
class Playback:
    position: float | None = None  # None stays with the last step, however many there will be.
    playing: bool = False
    speed: float = 1.0

    @property
    def step(self) -> int | None:
        return None if self.position is None else int(self.position)

    def play(self) -> None:
        self.position, self.playing = self.position or 0.0, True

    def replay(self) -> None:
        self.position, self.playing = 0.0, True

    def seek(self, step: int | None, last: int | None = None) -> None:
        at_end = step is None or (last is not None and step >= last)
        self.position = None if at_end else float(max(step or 0, 0))
        self.playing = False

    def after_edit(self) -> None:
        """The end stays the end. From anywhere else the new run starts over."""
        if self.position is not None:
            self.position = 0.0

    def advance(self, seconds: float, last: int, finished: bool) -> None:
        if not self.playing or self.position is None:
            return
        share = float(shares_at(np.array(self.position), last))
        share += seconds * self.speed / duration(last)
        self.position = min(step_at(share, last), last)
        if finished and (share >= 1 or not last):
            self.seek(None)
