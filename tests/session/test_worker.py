import threading

import pytest

from playground.session.background.worker import Worker


@pytest.fixture
def worker():
    worker = Worker("test", ("urgent", "slow"))
    yield worker
    worker.stop()


def endless(started, closed):
    try:
        while True:
            started.set()
            yield 0.5
    finally:
        closed.set()


def answer(value):
    yield None
    return value


def test_the_latest_job_of_a_kind_wins_and_the_old_one_cleans_up(worker, qtbot):
    started, closed = threading.Event(), threading.Event()
    old = worker.submit("slow", endless(started, closed))
    started.wait()
    new = worker.submit("slow", answer(42))
    qtbot.waitUntil(lambda: new.done)
    assert (new.result, closed.is_set(), old.done, old.progress) == (42, True, False, 0.5)


def test_an_urgent_job_interrupts_a_slow_one_which_then_goes_on(worker, qtbot):
    started, closed = threading.Event(), threading.Event()
    worker.submit("slow", endless(started, closed))
    urgent = worker.submit("urgent", answer(1))
    qtbot.waitUntil(lambda: urgent.done)
    started.clear()
    assert started.wait(30)
    assert not closed.is_set()


def test_a_failing_job_hands_over_its_error_and_the_worker_lives_on(worker, qtbot):
    broken = worker.submit("urgent", (1 / n for n in [0]))
    after = worker.submit("slow", answer("fine"))
    qtbot.waitUntil(lambda: after.done)
    assert isinstance(broken.error, ZeroDivisionError)
    assert after.result == "fine"


def test_a_promoted_job_takes_the_others_place_and_outlives_its_old_kind(worker, qtbot):
    started, closed, replaced = threading.Event(), threading.Event(), threading.Event()
    worker.submit("slow", endless(started, closed))
    started.wait()
    started.clear()
    worker.submit("urgent", endless(running := threading.Event(), replaced))
    running.wait()
    worker.promote("slow", "urgent")
    worker.cancel("slow")
    qtbot.waitUntil(replaced.is_set)
    started.clear()
    qtbot.waitUntil(started.is_set)
    assert not closed.is_set()
