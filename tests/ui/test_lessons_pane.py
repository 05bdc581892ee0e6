"""What stays in sight beside the plot as pages turn and scroll."""

from dataclasses import replace

from playground.core.locks import UNLOCKED
from playground.files.lessons.exercise import Check, Exercise
from tests.ui.locked_pages import begin, page


def test_the_key_stays_open_for_whoever_opened_it(user):
    begin(user, page(UNLOCKED, key=True), page(UNLOCKED), page(UNLOCKED))
    user.key("PgDown")
    assert not user.settle().session.view.key
    user.key("Ctrl+K", "PgDown")
    assert user.settle().session.view.key
    user.key("Ctrl+K", "PgUp")
    assert not user.settle().session.view.key


def test_the_status_never_covers_the_task(user):
    long = replace(page(UNLOCKED), text="Many words. " * 90, exercise=Exercise(Check("wrong", 0)))
    begin(user, long).key("F11")
    pane = user.settle().window.lessons.pane
    bar = pane.scroller.verticalScrollBar()
    assert bar.maximum() > pane.question.height() + pane.status.height()
    for top in range(0, bar.maximum(), 5):
        bar.setValue(top)
        assert not pane.status.geometry().intersects(pane.question.geometry())
