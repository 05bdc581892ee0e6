"""From the newest Experiment to something worth showing, without ever waiting.

After an edit the old picture stays briefly, and then the newest step is shown. A drag takes full
steps, and lets each training be seen before the next starts. A click starts training, unseen, when
the button goes down, and the release takes that run over. With the playhead at the end, full steps
may come first, and the run to watch replaces them when it is ready.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session.background.analysis_runner import AnalysisRunner
from playground.session.background.training_job import TrainingJob
from playground.session.background.worker import Job, Worker

# How long the old picture stays, so that a quick run replaces it whole and without flicker.
PATIENCE_SECONDS = 0.05
# Up to here a drag also waits for the slow analyses, whose figures would otherwise blink.
_FEW_ROWS = 200
# How much longer what shows a run's steps waits for the run to watch, so that it does not blink.
STEPS_PATIENCE_SECONDS = 0.1

KINDS = _CURRENT, _AHEAD = "training", "ahead"


@dataclass(eq=False)
class _Submitted:
    training: TrainingJob
    job: Job | None = None  # None once it has ended.
    quick: bool = False  # It takes full steps.
    dragged: bool = False
    deadline: float = 0.0  # From then on it is shown, however far it has come.
    showable: bool = False
    painted: bool = False  # The window has had a turn since it became showable.


class Scheduler:
    """One training is current. Another may run ahead, unseen, and a drag may have queued one."""

    def __init__(
        self,
        worker: Worker,
        analyses: AnalysisRunner,
        failed: Callable[[Exception], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._worker, self._analyses, self._failed, self._clock = worker, analyses, failed, clock
        self._current = _Submitted(TrainingJob(Experiment()))
        self._ahead: _Submitted | None = None
        self._queued: Experiment | None = None
        self._owes_slow_run = False  # Full steps stand in for the run to watch, which is to come.

    @property
    def training(self) -> TrainingJob:
        return self._current.training

    @property
    def showable(self) -> bool:
        return self._current.showable

    @property
    def busy(self) -> bool:
        waiting = self._current.job or self._queued or self._analyses.pending
        return bool(waiting or self._owes_slow_run or not self.showable)

    @property
    def steps_to_come(self) -> bool:
        """Whether full steps stand in for a run to watch that is expected at any moment."""
        soon = self._clock() < self._current.deadline + STEPS_PATIENCE_SECONDS
        return self._owes_slow_run and soon and self.training.hurried

    def request(self, experiment: Experiment, at_end: bool = False) -> None:
        """Where only the end is looked at, full steps come first."""
        self._owes_slow_run = _goes_quickly(experiment, at_end)
        self._start(experiment, quick=self._owes_slow_run)

    def follow(self, experiment: Experiment) -> None:
        """A moment of a drag. Restarting at every move would never show anything."""
        self._owes_slow_run = False
        if self.showable:
            self._start(experiment, quick=True, dragged=True)
        else:
            self._queued = experiment

    def anticipate(self, experiment: Experiment, at_end: bool = False) -> None:
        """Train unseen, so that a request for this experiment finds the work begun or done."""
        self._ahead = self._submit(_AHEAD, experiment, _goes_quickly(experiment, at_end))

    def poll(self, view: View) -> None:
        current, training = self._current, self.training
        if current.job and current.job.done:
            error, current.job = current.job.error, None
            if error:
                training.refusal = "Training stopped with an error."
                self._failed(error)
        if not training.problem:
            self._analyses.pause()
            current.showable = not current.job
            return
        # A slow analysis must not delay the picture of a click.
        slow_too = current.showable or current.dragged
        self._analyses.follow(training.problem, view, training.experiment, slow_too)
        few = current.dragged and len(training.problem.train) <= _FEW_ROWS
        awaited = [each for each in self._analyses.pending if few or not each.slow]
        if (training.ended and not awaited) or self._clock() > current.deadline:
            current.showable = True

    def move_on(self) -> None:
        """Call this once the current training has been shown."""
        experiment, ahead = self.training.experiment, self._ahead and self._ahead.training
        # A worker that set out at once would hold up the painting.
        painted, self._current.painted = self._current.painted, self.showable
        if self._queued and self.showable:
            self._start(self._queued, quick=True, dragged=True)
        elif self._owes_slow_run and painted and not self._current.job:
            if not ahead or (ahead.experiment, ahead.hurried) != (experiment, False):
                self.anticipate(experiment)
            elif ahead.ended:
                self.request(experiment)

    def stop(self) -> None:
        self._worker.stop()

    def _start(self, experiment: Experiment, quick: bool, dragged: bool = False) -> None:
        ahead, self._ahead, self._queued = self._ahead, None, None
        if (
            ahead
            and ahead.training.experiment == experiment
            and (ahead.quick == quick or (ahead.training.ended and quick))
        ):
            self._worker.promote(_AHEAD, _CURRENT)
            self._current = ahead
        else:
            self._worker.cancel(_AHEAD)
            self._current = self._submit(_CURRENT, experiment, quick)
        self._current.dragged = dragged
        self._current.deadline = self._clock() + PATIENCE_SECONDS

    def _submit(self, kind: str, experiment: Experiment, quick: bool) -> _Submitted:
        training = TrainingJob(experiment, quick, earlier=self.training)
        return _Submitted(training, self._worker.submit(kind, training.work()), quick)


def _goes_quickly(experiment: Experiment, at_end: bool) -> bool:
    return at_end and any(model.slowed for model in experiment.models)
