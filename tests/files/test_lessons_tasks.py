"""The tasks and the answers of the built-in lessons."""

from dataclasses import replace
from itertools import product

import pytest

from playground.core.scene import PANELS, Scene, settled
from playground.core.task import finish
from playground.files.lessons.exercise import CHECK_KINDS
from playground.session.exercises.checking import Status, check_frame, check_number
from playground.session.frame import fresh_frame
from tests.files.lesson_pages import LESSONS, deck_of, n, separable_labelings

PAGES = {
    f"{lesson_id}-{number}": page
    for lesson_id in LESSONS
    if lesson_id != "million-points"  # It takes long to make, and each of its pages is a run.
    for number, page in enumerate(deck_of(lesson_id).pages, 1)
}
TASKS = {name: page for name, page in PAGES.items() if page.check}
NUMBERS = [name for name, page in TASKS.items() if page.check.spec.typed]


def frame_with(page, experiment):
    return finish(fresh_frame(Scene(experiment, settled(page.scene.view, experiment))))


@pytest.mark.parametrize("name", [name for name in TASKS if name not in NUMBERS])
def test_a_task_is_open_on_arrival_and_done_by_its_solution_within_its_locks(name):
    page = TASKS[name]
    given, needed = page.scene.experiment, page.check.spec.locks
    assert check_frame(page, frame_with(page, given)).status is Status.NOT_DONE
    assert check_frame(page, frame_with(page, page.solution)).status is Status.DONE
    page.locks.check(given, page.solution)
    assert page.locks.points >= needed.points and page.locks.model >= needed.model


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_is_open_on_arrival_and_done_by_the_one_in_the_answer(name):
    page = TASKS[name]
    right = n(page.check.value)
    assert check_number(page.check, "").status is Status.UNANSWERED
    assert check_number(page.check, right).status is Status.DONE
    assert check_number(page.check, n(page.check.value + 1)).status is Status.NOT_DONE
    assert (right if page.check.value else "None") in page.answer


def test_the_course_practices_every_kind_of_task():
    assert len({name.rpartition("-")[0] for name in TASKS}) >= 10
    assert {page.check.kind for page in TASKS.values()} == set(CHECK_KINDS)
    assert any(page.exercise and page.exercise.written for page in PAGES.values())
    assert not any(page.is_handed_in for page in PAGES.values())


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.play == "none"])
def test_where_no_run_shows_the_answer_the_answer_changes_the_plot(name):
    page = PAGES[name]
    shown = replace(page.scene.view, **page.reveal), page.solution or page.scene.experiment
    assert shown != (page.scene.view, page.scene.experiment)


def test_every_panel_gets_the_plots_place_on_some_page():
    """A presentation has no sidebar."""
    views = [replace(page.scene.view, **page.reveal) for page in PAGES.values()]
    assert {view.panel for view in views if view.enlarged} == set(PANELS) - {"none"}


@pytest.mark.parametrize("number", [1, 2, 3, 5, 7])
def test_on_every_labeling_to_be_clicked_the_plot_and_the_task_tell_the_truth(number):
    page = PAGES[f"shatter-{number}"]
    given = page.scene.experiment
    start = given.dataset.target.y
    working = separable_labelings(given.dataset.table.values([0, 1]))
    for labels in product((0, 1), repeat=len(start)):
        flips, dataset = (start != labels).nonzero()[0], given.dataset
        for row in flips:
            dataset = dataset.relabel(row, labels[row])
        frame = frame_with(page, replace(given, dataset=dataset))
        mixed, separable = len(set(labels)) == 2, labels in working
        if mixed:
            assert (frame.selected.errors == 0) == separable == frame.analyses.verdicts[0].separable
        if not page.check.spec.typed:
            wanted = separable == (page.check.kind == "separable")
            result = check_frame(page, frame)
            assert (result.status is Status.DONE) == (wanted and len(flips) <= page.check.value)
            assert mixed or result.sentence == "Not yet: there is only one class."
