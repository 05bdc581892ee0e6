"""Makes a new Frame whenever something that it shows has changed."""

from dataclasses import replace
from typing import NamedTuple

from playground.core.decision import Thresholds
from playground.core.scene import View
from playground.session.background.analysis_runner import AnalysisRunner
from playground.session.background.run_buffer import RunBuffer
from playground.session.background.scheduler import Scheduler
from playground.session.frame import Frame, frame_of

CAMERA = frozenset(("box", "yaw", "pitch"))  # No control shows these fields of the View.


class Wanted(NamedTuple):
    """What a Frame takes from the user, and not from the workers."""

    view: View
    position: int | None
    thresholds: Thresholds
    verdict_hidden: bool


class FrameSource:
    def __init__(self, scheduler: Scheduler, analyses: AnalysisRunner) -> None:
        self._scheduler, self._analyses, self._buffer = scheduler, analyses, RunBuffer()
        self._shown: tuple[object, ...] = ()
        self.frame: Frame | None = None
        self.with_steps: Frame | None = None  # The newest without `steps_to_come`.
        self.only_moved = False  # The newest is the one before, panned, zoomed or turned.

    def is_current(self, wanted: Wanted) -> bool:
        return self._shown == self._state(wanted)

    def forget(self) -> None:
        """Make the next Frame even if nothing has changed."""
        self._shown = ()

    def hide_verdict(self) -> Frame | None:
        """The newest Frame without its verdict, if it had one."""
        if self.with_steps and not self.with_steps.verdict_hidden:
            self.with_steps = self.with_steps.without_verdict()
        if not self.frame or self.frame.verdict_hidden:
            return None
        self.frame = self.frame.without_verdict() if self.frame.steps_to_come else self.with_steps
        self.forget()
        return self.frame

    def renew(self, wanted: Wanted, now: float, playing: bool) -> Frame | None:
        """None if the last one still stands."""
        training, old = self._scheduler.training, self.frame
        caught_up = old and (wanted.position or 0) >= old.last - 1
        self._buffer.take(training, now, urgently=bool(playing and caught_up))
        before, self._shown = self._shown, self._state(wanted)
        if self._shown == before or not training.problem:
            return None
        same_but_view = self._shown[1:] == before[1:]
        self.only_moved = bool(old and same_but_view and _alike(old.view, wanted.view))
        self.frame = frame_of(training, self._buffer.runs, self._analyses.results, *wanted[:3])
        if wanted.verdict_hidden:
            self.frame = self.frame.without_verdict()
        if self._shown[-1]:
            self.frame = replace(self.frame, steps_to_come=True)
        else:
            self.with_steps = self.frame
        return self.frame

    def _state(self, wanted: Wanted) -> tuple[object, ...]:
        """What makes frames differ. The view is first, and `steps_to_come` last."""
        scheduler = self._scheduler
        found = self._buffer.progress, self._analyses.results
        return *wanted, *found, scheduler.steps_to_come


def _alike(old: View, new: View) -> bool:
    return replace(old, **{name: getattr(new, name) for name in CAMERA}) == new
