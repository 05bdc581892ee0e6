"""From the newest Experiment to something worth showing, without ever waiting."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from playground.core.experiment import Experiment
from playground.core.problem import Problem
from playground.core.run import Run
from playground.core.scene import View
from playground.session.attempt import Attempt
from playground.session.errands import ANALYSES, Errands
from playground.session.findings import SEARCHES, Findings, missing
from playground.session.worker import Job, Worker

# How long the old picture stays, so that a quick run replaces it whole and without flicker.
PATIENCE_SECONDS = 0.05
_GROWTH_SECONDS = 0.1
# Up to here a drag also waits for the best line, whose count would otherwise blink.
_QUICK_COUNT_ROWS = 200
# From about here, a run with all its steps takes longer than that patience lasts.
_MANY_VALUES = 50_000


class Pipeline:
    def __init__(self, errands: Errands, failed: Callable[[Exception], None]) -> None:
        self._errands, self._failed = errands, failed
        self._trainer = Worker("training", ("training", "ahead"))
        self._job: Job | None = None
        self._deadline = 0.0
        self._quick = False
        self._queued: Experiment | None = None
        self._ahead: tuple[Attempt, Job] | None = None
        self._owed = False  # Full steps are on screen, and the run to watch is still to come.
        self._studied: Problem | None = None
        self._given_up: set[str] = set()
        self._awaited: list[str] = []
        self.attempt = Attempt(Experiment())
        self.findings = Findings()
        self.showable = False
        self.runs: tuple[Run, ...] = ()
        self.progress: tuple[object, ...] = ()  # What `runs` was taken at.
        self._next_take = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._job or self._queued or self._awaited or self._owed or not self.showable)

    def request(self, experiment: Experiment, at_end: bool = False) -> None:
        """Where only the end is looked at and a run is long, full steps come first."""
        self._owed = at_end and len(experiment.dataset) * experiment.dimension > _MANY_VALUES
        self._start(experiment, quick=self._owed)

    def follow(self, experiment: Experiment) -> None:
        """A moment of a drag. Restarting at every move would never show anything."""
        self._owed = False
        if self.showable:
            self._start(experiment, quick=True)
        else:
            self._queued = experiment

    def anticipate(self, experiment: Experiment) -> None:
        """Train unseen, so that a request for this experiment finds the work begun or done."""
        attempt = Attempt(experiment, earlier=self.attempt)
        self._ahead = attempt, self._trainer.submit("ahead", attempt.work())

    def poll(self, view: View) -> None:
        attempt = self.attempt
        if self._job and self._job.done:
            error, self._job = self._job.error, None
            if error:
                attempt.refusal = "Training stopped with an error."
                self._failed(error)
        if not attempt.problem:
            self.showable, self._awaited = not self._job, []
            return
        self._awaited = self._study(attempt.problem, view)
        awaited = set(self._awaited)
        if not (self._quick and len(attempt.problem.train) <= _QUICK_COUNT_ROWS):
            awaited.discard("best_lines")
        if (attempt.ended and not awaited) or time.monotonic() > self._deadline:
            self.showable = True

    def take_steps(self, hungry: bool) -> None:
        """Update `runs`: now and then while they grow, since each time redraws every curve."""
        attempt, now = self.attempt, time.monotonic()
        due = hungry or attempt.ended or now > self._next_take
        if due and (progress := attempt.progress) != self.progress:
            self.progress, self.runs = progress, attempt.runs()
            self._next_take = now + _GROWTH_SECONDS

    def move_on(self) -> None:
        """Call this once the present attempt has been shown."""
        experiment, ahead = self.attempt.experiment, self._ahead and self._ahead[0]
        if self._queued and self.showable:
            self._start(self._queued, quick=True)
        elif self._owed and not self._job:
            if not ahead or ahead.experiment != experiment:
                self.anticipate(experiment)
            elif ahead.ended:
                self.request(experiment)

    def stop(self) -> None:
        self._trainer.stop()

    def _start(self, experiment: Experiment, quick: bool) -> None:
        ahead, self._ahead = self._ahead, None
        if ahead and ahead[0].experiment == experiment and (ahead[0].ended or not quick):
            self.attempt, self._job = ahead
            self._trainer.promote("ahead", "training")
        else:
            self._trainer.cancel("ahead")
            self.attempt = Attempt(experiment, quick, self.attempt)
            self._job = self._trainer.submit("training", self.attempt.work())
        self._quick, self._queued, self.showable = quick, None, False
        self.progress, self._next_take = (), 0.0
        self._deadline = time.monotonic() + PATIENCE_SECONDS

    def _study(self, problem: Problem, view: View) -> list[str]:
        """Start the analyses that the view needs, and name those that are under way."""
        if problem is not self._studied:
            self._errands.cancel(*(kind for kind in ANALYSES if kind in SEARCHES))
            self._studied, self.findings, self._given_up = problem, Findings(), set()
        unknown = missing(self.findings, problem, view, self.attempt.experiment)
        names = [name for name in unknown if name not in self._given_up]
        for name in names:
            # The count of fewest errors is slow, and must not delay the picture of a click.
            held_back = name == "best_lines" and not (self.showable or self._quick)
            if not self._errands.busy(name) and not held_back:
                found, failed = partial(self._found, name), partial(self._give_up, name)
                self._errands.start(name, SEARCHES[name](problem), found, failed=failed)
        return names

    def _found(self, name: str, value: Any) -> None:
        self.findings = replace(self.findings, **{name: value})

    def _give_up(self, name: str, error: Exception) -> None:
        self._given_up.add(name)
        self._failed(error)
