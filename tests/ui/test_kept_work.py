"""A student's work outlasts the window, and goes into a hand-in."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from playground.core.data.dataset import Dataset
from playground.core.data.differences import identical
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.hand_in import read_hand_in
from playground.files.lessons.lesson import Lesson
from playground.files.lessons.lesson_file import read_lesson, write_lesson
from playground.session import edits
from playground.ui.lessons.hand_in_dialog import HandInDialog
from playground.ui.lessons.open_lesson import OpenLesson
from tests.ui.file_work import (
    add_point,
    answer,
    drop,
    fill_the_disk,
    name_file,
    refocus,
    set_c,
    shown,
)
from tests.ui.homework import (
    HOMEWORK,
    MARGIN,
    SCENE,
    SVM,
    WORDS,
    command,
    go_to,
    marks,
    open_homework,
    status,
    write,
)


@pytest.fixture
def kept(settings):
    return Path(settings.fileName()).parent / "lesson-work"


def written(user):
    """Once the autosaves have caught up by themselves, as they must before a crash."""
    window = user.window
    savers = window.lessons.coursework.autosaver, window.documents.autosaver
    return user.until(lambda: not any(saver.pending for saver in savers)).settle()


def do_homework(user, folder):
    """All but the last page."""
    pane = open_homework(user, folder, for_students=True)
    set_c(user, 0.125)
    write(user, pane.words, "slack")
    go_to(user, 3)
    user.click(user.canvas, user.pixel(1, 1))
    go_to(user, 2)
    write(user, pane.number, "2")
    return pane


def hand_in(user, name, path):
    command(user, "Hand In").trigger()
    dialog = shown(user.settle(), HandInDialog)
    missing = dialog.missing.text().splitlines()[1:]
    dialog.field.clear()
    assert not dialog.save.isEnabled()
    QTest.keyClicks(dialog.field, name)
    QTest.keyClick(dialog.field, Qt.Key.Key_Return)
    suggested = Path(shown(user, QFileDialog).selectedFiles()[0]).name
    name_file(user, path)
    return missing, suggested


def test_work_comes_back_after_a_crash_where_it_was_left_and_nothing_else_is_offered(
    user, launch, tmp_path, kept
):
    do_homework(user, tmp_path)
    assert not written(user).window.isWindowModified()
    assert not list(kept.parent.glob("autosave/*.playground"))
    again = launch()
    pane = open_homework(again, tmp_path, for_students=True, name="moved.lesson")
    assert (pane.position.text(), pane.number.text()) == ("2 of 4", "2")
    assert again.message == "Your work from last time is back."
    assert marks(again) == ["✓ Done", "✓ Answered", "Not done", "No written answer"]
    go_to(again, 1)
    assert (again.session.model.C, pane.words.toPlainText()) == (0.125, "slack")
    go_to(again, 3)
    assert status(again) == "Not yet: the points are separable after 1 edit."


def test_quitting_keeps_the_last_keystroke_and_undo_counts(user, launch, tmp_path):
    pane = open_homework(user, tmp_path)
    set_c(user, 0.125)
    go_to(user, 4)
    written(user).key("Ctrl+Z", "Ctrl+Z")
    write(user, pane.words, "x")
    assert user.window.close()
    again = launch()
    pane = open_homework(again, tmp_path)
    assert (again.session.model.C, pane.words.toPlainText()) == (10, "x")


def test_closing_and_opening_at_once_keeps_the_work(user, tmp_path):
    pane = open_homework(user, tmp_path)
    write(user, pane.words, "one")
    user.click(pane.close_button)
    open_homework(user, tmp_path)
    write(user, pane.words, " two")
    user.key("Esc", "Ctrl+Z", "Ctrl+Z")
    assert pane.isVisible() and pane.words.toPlainText() == "one two"


def test_two_windows_on_one_lesson_lose_nothing(user, launch, tmp_path):
    first = open_homework(user, tmp_path)
    other = launch()
    second = open_homework(other, tmp_path)
    first.words.insertPlainText("mine")
    set_c(user, 0.125)
    second.words.insertPlainText("theirs")
    go_to(other, 2)
    write(other, second.number, "5")
    assert user.window.close() and other.window.close()
    again = launch()
    pane = open_homework(again, tmp_path)
    go_to(again, 1)
    assert set(pane.words.toPlainText().split()) == {"mine", "theirs"}
    assert (again.session.model.C, marks(again)[1]) == (0.125, "Not done")


def test_a_window_catches_up_when_the_student_returns_to_it(user, launch, tmp_path):
    pane = open_homework(user, tmp_path)
    other = launch()
    write(other, open_homework(other, tmp_path).words, "there")
    set_c(other, 0.125)
    written(other)
    refocus(user)
    assert (pane.words.toPlainText(), user.session.model.C) == ("there", 0.125)


def test_a_damaged_file_is_reported_and_kept_aside(user, launch, tmp_path, kept):
    write(user, open_homework(user, tmp_path).words, "mine")
    user.window.close()
    (file,) = kept.iterdir()
    file.write_bytes(cut := file.read_bytes()[:-9])
    again = launch()
    pane = open_homework(again, tmp_path)
    (aside,) = kept.iterdir()
    assert "cannot be read" in again.message and str(aside) in again.message
    write(again, pane.words, "anew")
    written(again)
    assert aside.read_bytes() == cut and b"anew" in file.read_bytes()


def test_a_failed_write_is_reported_and_holds_up_quitting(user, tmp_path, monkeypatch):
    pane = open_homework(user, tmp_path)
    fill_the_disk(monkeypatch)
    write(user, pane.words, "mine")
    assert "cannot be kept (no space left" in written(user).message
    user.click(pane.close_button)
    user.window.lessons.open_file(tmp_path / "homework.lesson")
    assert user.settle() and pane.words.toPlainText() == "mine"
    assert not user.window.close()
    user.click(user.window.plot.notice.action)
    assert not user.window.isVisible()


def test_a_changed_page_keeps_its_words_and_a_removed_one_stays_on_disk(
    user, launch, tmp_path, kept
):
    pane = open_homework(user, tmp_path)
    go_to(user, 4)
    write(user, pane.words, "removed")
    go_to(user, 1)
    set_c(user, 0.125)
    write(user, pane.words, "slack")
    user.window.close()
    scene = replace(SCENE, experiment=replace(SCENE.experiment, models=(replace(SVM, C=5.0),)))
    again = launch()
    pane = open_homework(again, tmp_path, replace(HOMEWORK, pages=(replace(MARGIN, scene=scene),)))
    assert (again.session.model.C, pane.words.toPlainText()) == (5, "slack")
    assert "Page 1 has changed" in again.message and "no longer has" in again.message
    written(again)
    assert any(b"removed" in file.read_bytes() for file in kept.iterdir())


def test_what_is_loaded_from_elsewhere_is_not_the_pages_work(user, launch, tmp_path):
    pane = open_homework(user, tmp_path, replace(HOMEWORK, pages=(WORDS,)))
    add_point(user)
    edits.show_built_in(user.session, "iris")
    set_c(user, 3)
    assert user.settle().window.isWindowModified()
    user.click(pane.back_to_work)
    assert len(user.dataset) == 5 and not pane.back_to_work.isVisible()
    user.session.load(Scene(), page=None)
    user.window.close()
    again = launch()
    open_homework(again, tmp_path, replace(HOMEWORK, pages=(WORDS,)))
    assert len(again.dataset) == 5


@pytest.mark.parametrize(("words", "C"), [("", 10), ("slack", 0.125)])
def test_a_built_in_lesson_starts_fresh_unless_it_has_words(user, launch, tmp_path, words, C):
    finish(write_lesson(HOMEWORK, path := tmp_path / "built-in.lesson"))
    opened = OpenLesson(finish(read_lesson(path)), replace(built_in_lessons()[0], path=path))
    user.window.lessons.player.begin(opened)
    set_c(user, 0.125)
    write(user, user.window.lessons.pane.words, words)
    user.window.close()
    again = launch()
    again.window.lessons.player.begin(opened)
    assert again.session.model.C == C


def test_a_students_copy_takes_up_no_change_that_its_locks_forbid(user, tmp_path):
    open_homework(user, tmp_path)
    command(user, "Unlock").trigger()
    add_point(user)
    set_c(user, 0.125)
    open_homework(user, tmp_path, for_students=True)
    assert (len(user.dataset), status(user)) == (4, "✓ Done: the margin is 4 wide.")


def test_a_plot_that_became_a_new_page_is_no_work_on_the_page_before(user, launch, tmp_path):
    open_homework(user, tmp_path)
    set_c(user, 0.125)
    player, scene = written(user).window.lessons.player, user.session.scene
    longer = player.opened.lesson.inserted(1, replace(WORDS, scene=scene, id="new"))
    player.revise(OpenLesson(longer, draft=tmp_path / "draft.lesson"), 1, scene)
    user.window.close()
    again = launch()
    open_homework(again, tmp_path)
    assert (again.message, again.session.model.C) == ("", 10)


def test_a_draft_keeps_no_work_and_cannot_be_handed_in(user, tmp_path, kept):
    lessons = user.window.lessons
    lessons.player.revise(OpenLesson(HOMEWORK, draft=tmp_path / "draft.lesson"), 0, SCENE)
    assert command(user, "Unlock").isChecked() and not user.session.locks.points
    write(user, lessons.pane.words, "mine")
    command(user, "Hand In").trigger()
    assert "unsaved changes" in written(user).message and not kept.exists()


def test_a_hand_in_holds_everything_and_another_computer_goes_on_with_it(
    user, launch, tmp_path, kept
):
    do_homework(user, tmp_path)
    missing, suggested = hand_in(user, "Ann  Lee", path := tmp_path / "ann.handin")
    assert missing == ["Page 3: not done", "Page 4: no written answer"]
    assert suggested == "Homework 1 - Ann Lee.handin" and "Saved ann.handin" in user.message
    found = finish(read_hand_in(path, finish(read_lesson(tmp_path / "homework.lesson"))))
    margin, number, _ = (found.work[page.id] for page in HOMEWORK.pages[:3])
    assert (found.name, margin.words, number.number) == ("Ann Lee", "slack", "2")
    user.window.close()
    shutil.rmtree(kept)

    other = launch()
    pane = open_homework(other, tmp_path, for_students=True)
    set_c(other, 3)
    for choice, C in (("Cancel", 3), ("Replace", 0.125)):
        command(other, "Continue from").trigger()
        field = shown(other, QFileDialog).findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        answer(other.settle(), choice)
        go_to(other, 1)
        assert other.session.model.C == C
    assert (pane.student.text(), pane.words.toPlainText()) == ("Work of Ann Lee", "slack")


def test_starting_over_leaves_nothing_for_the_next_student(user, launch, tmp_path):
    pane = do_homework(user, tmp_path)
    hand_in(user, "Ann", tmp_path / "ann.handin")
    user.click(pane.start_over)
    answer(user, "Start Over")
    assert (pane.position.text(), pane.words.toPlainText()) == ("1 of 4", "")
    assert not (pane.student.isVisible() or user.session.history.can_undo)
    assert [each.scene.experiment.dataset.name for each in user.session.waiting] == ["My points"]
    user.window.close()
    again = launch()
    open_homework(again, tmp_path, for_students=True)
    assert (again.message, again.session.model.C) == ("", 10)
    drop(again, tmp_path / "ann.handin")
    assert again.message == "You are going on with the work of Ann."
    assert again.window.lessons.pane.number.text() == "2"


def test_an_authors_hand_in_is_made_against_the_lessons_file(user, tmp_path):
    values = [[-1, -1, 7], [-1, 1, 8], [1, -1, 9], [1, 1, 6]]
    whole = Dataset.of("Square", ("x", "y", "secret"), ("A", "B"), values, [0, 0, 1, 1])
    scene = replace(SCENE, experiment=replace(SCENE.experiment, dataset=whole))
    lesson, path = (
        Lesson("Mine", (replace(MARGIN, scene=scene, solution=None),)),
        tmp_path / "a.lesson",
    )
    player = user.window.lessons.player
    player.revise(OpenLesson(lesson, draft=tmp_path / "draft.lesson"), 0, SCENE)
    finish(write_lesson(lesson, path))
    player.mark_saved(OpenLesson(lesson, path=path))
    set_c(user, 0.125)
    assert user.settle().window.lessons.pane.hand_in.isVisible()
    hand_in(user, "Me", tmp_path / "me.handin")
    saved = finish(read_lesson(path))
    work = finish(read_hand_in(tmp_path / "me.handin", saved)).work[MARGIN.id]
    assert work.scene.experiment.models[0].C == 0.125
    assert identical(work.scene.experiment.dataset, saved.pages[0].scene.experiment.dataset)
