"""A teacher sets a page's exercise, and what its answer shows, in the editor."""

from dataclasses import replace

import pytest

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.scene import Scene
from playground.files.lessons.exercise import Check, Exercise
from playground.session import edits
from tests.ui.file_work import add_point, set_c
from tests.ui.lesson_editing import (
    check,
    click_button,
    edit_page,
    go_to,
    leave,
    lesson_of,
    open_editor,
    press,
    set_task,
    write,
)


def offered(choice):
    return [choice.itemData(k) for k in range(choice.count())]


def test_a_task_comes_with_its_locks_and_a_hidden_verdict(user):
    editor = open_editor(user)
    set_task(user, editor, "margin", "2,5")
    assert editor.exercise.note.text() == "Students read: “Make the margin at least 2.5 wide.”"
    write(user, editor.exercise.written, "What did it cost?")
    (page,) = lesson_of(leave(user, editor)).pages
    assert page.exercise == Exercise(Check("margin", 2.5), "What did it cost?", practice=False)
    assert page.locks == Locks(points=True, verdict=True)
    form = edit_page(user, "exercise").exercise
    assert (form.kind.currentData(), form.value.text()) == ("margin", "2.5")
    leave(user, form.window())


def test_another_task_trades_the_locks_and_the_teachers_own_choices_hold(user):
    editor = open_editor(user)
    form = editor.exercise
    set_task(user, editor, "wrong", "1")
    check(user, form.locks["verdict"])
    set_task(user, editor, "separable")
    assert editor.page.locks == Locks(model=True)
    check(user, form.locks["points"])
    assert form.advice.text() == "Students cannot do this task while the points are locked."
    check(user, form.locks["positions"])
    check(user, form.practice)
    (page,) = lesson_of(leave(user, editor)).pages
    assert page.locks == Locks(positions=True, model=True)
    assert page.exercise == Exercise(Check("separable", 1), practice=True)


def test_the_keyboard_alone_sets_a_task(user):
    editor = open_editor(user, tab="exercise")
    press(editor, "Down", "Down", "Tab", "3", "Tab", "?", "Tab", "Space")
    assert editor.page.exercise == Exercise(Check("margin", 3), "?", practice=True)
    leave(user, editor)


def test_only_tasks_that_fit_the_page_are_offered(user):
    editor = open_editor(user, tab="exercise")
    kinds = ["", "wrong", "margin", "separable", "not-separable", "number"]
    assert offered(editor.exercise.kind) == kinds and "held-out" in editor.exercise.note.text()
    leave(user, editor, "Cancel").key("I")
    edits.choose_label(user.session, 3)
    user.session.commit(replace(user.session.experiment, test_share=0.2))
    editor = open_editor(user, tab="exercise")
    assert offered(editor.exercise.kind) == ["", "rms-error", "held-out-rms-error", "number"]
    assert editor.exercise.note.isHidden() and editor.exercise.locks["verdict"].isHidden()
    leave(user, editor, "Cancel")


@pytest.mark.parametrize(
    ("kind", "value", "tolerance", "message"),
    [
        ("number", "", "", "Type the right number."),
        ("number", "4", "-1", "The tolerance cannot be negative."),
        ("wrong", "1.5", "", "The task’s limit must be a whole number."),
        ("margin", "2e", "", "“2e” is not a number."),
    ],
)
def test_an_unfinished_task_is_neither_dropped_nor_saved(user, kind, value, tolerance, message):
    leave(user, open_editor(user))
    editor = open_editor(user)
    form = editor.exercise
    set_task(user, editor, kind, value, tolerance)
    assert form.note.text() == message
    for way_out in ("Done", "Esc", "Ctrl+S"):
        editor.pages.setCurrentRow(0)
        go_to(user, editor, "words")
        click_button(user, editor) if way_out == "Done" else press(editor, way_out)
        assert editor.isVisible() and editor.index == 1 and form.value.hasFocus()
        assert editor.message.text().endswith(message)
        assert (form.value.text(), form.tolerance.text()) == (value, tolerance)
    set_task(user, editor, "number", "-0,5", "0,1")
    assert form.note.text().startswith("Students read only “Type your answer as a number.”")
    assert editor.page.locks.points
    assert lesson_of(leave(user, editor)).pages[1].check == Check("number", -0.5, 0.1)


def test_the_form_says_how_the_task_stands_at_the_start(launch):
    # One × sits among the ○, so a line that splits the two groups gets it wrong.
    values = [[-3, 0], [-3, 1], [-3, -1], [3, 0], [3, 1], [3, -1], [3, 0]]
    points = Dataset.of("Seven", ("a", "b"), ("x", "o"), values, [0, 0, 0, 1, 1, 1, 0])
    user = launch(Scene(Experiment(points)))
    editor = open_editor(user)
    advice = editor.exercise.advice
    set_task(user, editor, "wrong", "1")
    met = "The page already meets this task as it starts: 1 of 7 points is wrong."
    assert advice.text() == met
    write(user, editor.exercise.value, "0")
    assert advice.text() == "As the page starts, 1 of 7 points is wrong."
    set_task(user, editor, "not-separable")
    assert advice.text().endswith("as it starts: the points are not separable.")
    leave(user, editor)
    add_point(user, 0, 0)
    editor = edit_page(user, "exercise")
    assert editor.exercise.advice.isHidden()  # The plot on screen no longer tells.
    leave(user, editor)


def test_a_new_page_remembers_the_tool_in_hand(user):
    user.key("X")
    editor = open_editor(user, tab="exercise")
    assert editor.page.tool == "relabel" and "line" not in offered(editor.exercise.tool)
    user.choose(editor.exercise.tool, "pointer")
    assert lesson_of(leave(user, editor)).pages[0].tool == ""


def test_a_scene_that_does_not_fit_the_task_is_refused(user):
    user.key("I")
    editor = open_editor(user)
    set_task(user, editor, "wrong", "3")
    before = lesson_of(leave(user, editor)).pages[0]
    edits.choose_label(user.session, 3)
    editor = edit_page(user, "plot")
    assert not editor.plot.reveal.isEnabled()
    user.click(editor.plot.use_screen)
    assert editor.message.text() == (
        "What is on screen does not fit this page’s task. "
        "The task needs a page that predicts classes. Change the task first."
    )
    assert lesson_of(leave(user, editor)).pages[0] == before


def test_the_answer_shows_another_c_and_another_point(user):
    count = len(user.dataset)
    leave(user, open_editor(user))
    editor = edit_page(user, "plot")
    assert not editor.plot.reveal.isEnabled()
    leave(user, editor)
    set_c(user, 25.0)
    add_point(user)
    editor = edit_page(user, "plot")
    check(user, editor.plot.reveal)
    assert editor.plot.answer_note.text() == "It changes the points and the model."
    leave(user, editor)
    assert (user.session.model.C, len(user.dataset)) == (1.0, count)

    editor = edit_page(user, "plot")
    for _ in range(2):  # A slip of the hand costs nothing.
        check(user, editor.plot.reveal)
    leave(user, editor).key("PgDown")
    assert (user.settle().session.model.C, len(user.dataset)) == (25.0, count + 1)


def test_setting_an_exercise_leaves_the_plot_as_the_teacher_has_it(user):
    leave(user, open_editor(user))
    set_c(user, 25.0)
    editor = edit_page(user)
    set_task(user, editor, "wrong", "0")
    assert leave(user, editor).session.model.C == 25.0


def test_the_editor_fits_a_small_screen_with_everything_showing(user):
    user.key("I")
    editor = open_editor(user)
    write(user, editor.words.texts["question"], "Which?")
    set_task(user, editor, "not-separable", "2")
    for tab in editor.tabs.buttons:
        go_to(user, editor, tab)
        assert editor.width() <= 1000 and editor.height() <= 500
    leave(user, editor)
