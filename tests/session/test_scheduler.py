"""What is trained and shown when, with workers that move only when a test says so."""

from dataclasses import replace

import pytest

from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.core.task import finish
from playground.files.samples import generate
from playground.session.background.analysis_runner import AnalysisRunner
from playground.session.background.run_buffer import RunBuffer
from playground.session.background.scheduler import (
    PATIENCE_SECONDS,
    STEPS_PATIENCE_SECONDS,
    Scheduler,
)
from playground.session.background.worker import Job

SMALL, LARGE = Experiment(generate(20)), Experiment(generate(30_000))


class Bench:
    """Stands in for the training worker, the background jobs and the clock."""

    def __init__(self):
        self.now, self.submitted, self.trainings, self.jobs, self.errors = 0.0, 0, {}, {}, []
        self.analyses = AnalysisRunner(self, self.errors.append)
        self.scheduler = Scheduler(self, self.analyses, self.errors.append, lambda: self.now)

    def submit(self, kind, task):
        self.submitted += 1
        self.trainings[kind] = Job(task)
        return self.trainings[kind]

    def promote(self, old, kind):
        self.trainings[kind] = self.trainings.pop(old)

    def cancel(self, *kinds):
        for kind in kinds:
            self.trainings.pop(kind, None)
            self.jobs.pop(kind, None)

    def start(self, kind, task, done, failed):
        self.jobs[kind] = task, done, failed

    def busy(self, kind):
        return kind in self.jobs

    def train(self, kind="training"):
        job = self.trainings[kind]
        job.result, job.done = finish(job.task), True
        return self.tick()

    def analyze(self, kind):
        task, done, _ = self.jobs.pop(kind)
        done(finish(task))
        return self.tick()

    def tick(self):
        self.scheduler.poll(View())
        shown = self.scheduler.training if self.scheduler.showable else None
        self.scheduler.move_on()
        return shown


@pytest.fixture
def bench():
    return Bench()


def test_a_click_waits_for_its_fit_and_its_verdict_but_not_for_the_best_line(bench):
    bench.scheduler.request(SMALL)
    assert not bench.tick() and not bench.train()
    assert list(bench.jobs) == ["verdicts"]
    assert bench.analyze("verdicts").experiment == SMALL
    bench.tick()
    assert bench.scheduler.busy
    bench.analyze("best_lines")
    assert not bench.scheduler.busy and bench.analyses.results.best_lines


def test_a_slow_run_is_shown_once_the_patience_is_over(bench):
    bench.scheduler.request(SMALL)
    next(bench.trainings["training"].task)
    assert not bench.tick()
    bench.now += 1.1 * PATIENCE_SECONDS
    assert not bench.tick().ended


def test_a_drag_shows_each_training_before_it_starts_the_newest(bench):
    bench.scheduler.request(SMALL)
    moves = [replace(SMALL, dataset=SMALL.dataset.move(0, [0], x)) for x in (1, 2, 3)]
    for move in moves:
        bench.scheduler.follow(move)
    bench.train()
    assert bench.analyze("verdicts").experiment == SMALL
    assert bench.submitted == 2 and bench.scheduler.training.experiment == moves[-1]
    assert bench.scheduler.training.hurried


def test_a_request_takes_over_what_was_anticipated_and_drops_what_was_not(bench):
    bench.scheduler.anticipate(SMALL)
    bench.scheduler.request(SMALL)
    assert bench.submitted == 1 and list(bench.trainings) == ["training"]
    bench.scheduler.anticipate(replace(SMALL, seed=1))
    bench.scheduler.request(replace(SMALL, seed=2))
    assert bench.submitted == 3 and list(bench.trainings) == ["training"]


def test_at_the_end_full_steps_stand_in_until_the_run_to_watch_is_whole(bench):
    bench.scheduler.request(LARGE, at_end=True)
    bench.train()
    assert bench.analyze("verdicts").hurried and bench.scheduler.busy
    bench.tick()
    bench.train("ahead")
    assert len(bench.tick().runs()[0].steps) > 30 and not bench.scheduler.busy


def test_a_tap_is_trained_by_full_steps_from_the_press_and_the_steps_wait_only_briefly(bench):
    bench.scheduler.anticipate(SMALL, at_end=True)
    bench.scheduler.request(SMALL, at_end=True)
    assert bench.submitted == 1
    bench.train()
    assert bench.analyze("verdicts").hurried and bench.scheduler.steps_to_come
    bench.now += 1.1 * (PATIENCE_SECONDS + STEPS_PATIENCE_SECONDS)
    assert not bench.scheduler.steps_to_come
    bench.tick()
    bench.train("ahead")
    assert not bench.tick().hurried


def test_a_new_model_keeps_the_analyses_and_new_points_drop_them(bench):
    bench.scheduler.request(SMALL)
    bench.train()
    bench.analyze("verdicts")
    bench.scheduler.request(SMALL.with_model(0, SMALL.models[0].with_strength(5)))
    assert bench.train() and bench.analyses.results.verdicts
    bench.scheduler.request(replace(SMALL, dataset=SMALL.dataset.remove([0])))
    assert not bench.train() and not bench.analyses.results.verdicts


def test_a_failure_is_reported_once_and_holds_nothing_up(bench):
    bench.scheduler.request(SMALL)
    bench.train()
    bench.jobs.pop("verdicts")[2](MemoryError())
    assert bench.tick() and bench.tick() and "verdicts" not in bench.jobs
    bench.scheduler.request(LARGE)
    bench.trainings["training"].error, bench.trainings["training"].done = MemoryError(), True
    assert bench.tick().refusal == "Training stopped with an error."
    bench.tick()
    assert len(bench.errors) == 2


def test_a_growing_run_is_taken_now_and_then(bench):
    bench.scheduler.request(SMALL)
    training, task, buffer = bench.scheduler.training, bench.trainings["training"].task, RunBuffer()
    lengths = []
    for now, urgently in ((0, False), (0.01, False), (0.02, True), (1, False)):
        before = len(training.runs()[0].steps)
        while len(training.runs()[0].steps) == before:
            next(task)
        buffer.take(training, now, urgently)
        lengths.append(len(buffer.runs[0].steps))
    assert lengths == [1, 1, 3, 4]
