"""The timer that reads the workers, moves the playhead and sends out Frames."""

import time
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

from playground.core.experiment import Experiment
from playground.session.background.analysis_runner import AnalysisRunner
from playground.session.background.jobs import BackgroundJobs
from playground.session.background.scheduler import KINDS, Scheduler
from playground.session.background.worker import Worker
from playground.session.frame import Frame
from playground.session.frame_source import FrameSource, Wanted
from playground.session.playback import Playback

_WAITING_MS = 1
_FRAME_MS = 15


class Owner(Protocol):
    """What the loop needs of the Session."""

    playback: Playback

    @property
    def wanted(self) -> Wanted: ...
    @property
    def previewing(self) -> bool: ...
    def report(self, error: Exception) -> None: ...


class FrameLoop(QObject):
    """It runs only while there is work under way, or playback."""

    def __init__(
        self,
        owner: Owner,
        send: Callable[[Frame, bool], None],
        playback_changed: Callable[[], None],
    ) -> None:
        """`send` gets each new Frame, and whether only the camera has moved."""
        super().__init__()
        self._owner, self._playback = owner, owner.playback
        self._send, self._playback_changed = send, playback_changed
        self.jobs = BackgroundJobs(self.wake, owner.report)
        self.analyses = AnalysisRunner(self.jobs, owner.report)
        self._scheduler = Scheduler(Worker("training", KINDS), self.analyses, owner.report)
        self.frames = FrameSource(self._scheduler, self.analyses)
        self._requested: Experiment | None = None  # What is trained, unless a drag has led on.
        self._clock = time.monotonic()
        self._steps_back = 0  # From the end of a run to watch that has yet to arrive.
        self._closed = False
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def idle(self) -> bool:
        busy = self._scheduler.busy or self.jobs.busy()
        return not busy and self.frames.is_current(self._owner.wanted)

    def train(self, experiment: Experiment) -> None:
        self._steps_back = 0
        if (trained := experiment.trained) != self._requested:
            self._requested = trained
            self._scheduler.request(trained, at_end=self._playback.step is None)

    def follow(self, experiment: Experiment) -> None:
        """Train a moment of a drag."""
        self._requested = None
        self._scheduler.follow(experiment.trained)

    def anticipate(self, experiment: Experiment) -> None:
        self._scheduler.anticipate(experiment.trained, at_end=self._playback.step is None)

    def seek(self, step: int | None) -> None:
        frame, self._steps_back = self.frames.frame, 0
        known = frame and self._scheduler.showable and not (frame.training or frame.hurried)
        self._playback.seek(step, frame.last if frame and known else None)
        self._playback_changed()

    def step_by(self, steps: int) -> None:
        frame, step = self.frames.frame, self._playback.step
        if frame and frame.hurried and step is None:
            self._steps_back = max(self._steps_back - steps, 0)
        elif frame:
            self.seek(min(frame.at(step).playhead + steps, frame.last))

    def wake(self, within: int = _WAITING_MS) -> None:
        resting = not self._timer.isActive()
        if resting:
            self._clock = time.monotonic()
        if not self._closed and (resting or self._timer.interval() > within):
            self._timer.start(within)

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._scheduler.stop()
        self.jobs.stop()

    def _tick(self) -> None:
        now, before = time.monotonic(), self._clock
        self._clock = now
        scheduler, playback, was_playing = self._scheduler, self._playback, self._playback.playing
        self.jobs.poll()
        was_showable = scheduler.showable
        scheduler.poll(self._owner.wanted.view)
        if scheduler.showable:
            shown = self.frames.frame
            if was_showable and shown and not self._owner.previewing:
                playback.advance(min(now - before, 0.1), shown.last, not shown.training)
            if frame := self.frames.renew(self._owner.wanted, now, playback.playing):
                self._send(frame, self.frames.only_moved)
            if self._steps_back and self.frames.frame and not self.frames.frame.hurried:
                self.step_by(-self._steps_back)
        if was_playing != playback.playing:
            self._playback_changed()
        scheduler.move_on()
        interval = _FRAME_MS if scheduler.showable else _WAITING_MS
        if self.idle and not playback.playing:
            self._timer.stop()
        elif interval != self._timer.interval():
            self._timer.setInterval(interval)
