"""The steps so far, taken from a training now and then, since each time redraws every curve."""

from playground.core.run import Run
from playground.session.background.training_job import TrainingJob

_GROWTH_SECONDS = 0.1


class RunBuffer:
    def __init__(self) -> None:
        self.runs: tuple[Run, ...] = ()
        self.progress: tuple[object, ...] = ()  # What `runs` was taken at.
        self._source: TrainingJob | None = None
        self._next_take = 0.0

    def take(self, training: TrainingJob, now: float, urgently: bool = False) -> None:
        due = urgently or training.ended or training is not self._source or now > self._next_take
        if due and (progress := training.progress) != self.progress:
            self._source, self.progress, self.runs = training, progress, training.runs()
            self._next_take = now + _GROWTH_SECONDS
