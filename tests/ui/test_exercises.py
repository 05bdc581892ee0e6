"""Doing a page's exercise in the lesson pane."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from playground.core.scene import OWN_LINE
from playground.files.lessons.exercise import MAX_TEXT, Check, Exercise
from playground.files.lessons.lesson import Lesson, Page
from playground.session import edits
from playground.ui.lessons import page_results
from tests.ui.file_work import set_c
from tests.ui.homework import (
    MARGIN,
    SCENE,
    command,
    go_to,
    marks,
    open_homework,
    status,
    write,
)

NARROW, WIDE = "Not yet: the margin is 2 wide.", "✓ Done: the margin is 4 wide."


def test_the_status_follows_the_work_and_undo(user, tmp_path):
    pane = open_homework(user, tmp_path)
    assert pane.question.text() == "Make the margin at least 3 wide."
    assert status(user) == NARROW
    set_c(user, 0.125)
    assert status(user) == WIDE
    user.key("Ctrl+Z")
    assert status(user) == NARROW


def test_formatted_text_keeps_a_formula_on_one_line_and_loads_nothing(user, tmp_path):
    page = replace(MARGIN, text=MARGIN.text + " <img src='x'> 1 &lt; 2")
    pane = open_homework(user, tmp_path, Lesson("One", (page,)))
    assert pane.text.textFormat() == Qt.TextFormat.RichText and "<sub>1</sub>" in pane.text.text()
    document = QTextDocument()
    document.setHtml(pane.text.text())
    assert document.toRawText().endswith("w\xa0=\xa0(w1,\xa0w2). <img src='x'> 1 < 2")


def test_a_drag_neither_blanks_the_status_nor_moves_the_fields(user, tmp_path):
    page = replace(MARGIN, locks=Page.locks)
    pane = open_homework(user, tmp_path, Lesson("One", (page,)))
    seen = set()
    user.session.framed.connect(lambda: seen.add((pane.status.text()[:8], pane.words.y())))
    way = [user.pixel(1 + k / 10, 1) for k in range(8)]
    user.press(user.canvas, way[0])
    for at in way[1:]:
        user.move(user.canvas, at)
        user.settle()
    user.release(user.canvas, way[-1])
    assert seen == {("Not yet:", pane.words.y())}


def test_a_page_never_shows_the_result_of_the_one_before(user, tmp_path):
    other = replace(MARGIN, id="other")
    pane = open_homework(user, tmp_path, Lesson("Two", (MARGIN, other)))
    set_c(user, 0.125)
    assert status(user) == WIDE
    user.window.lessons.next_page()
    assert pane.status.text() == ""
    assert status(user) == NARROW


def test_neither_the_solution_nor_an_edit_of_it_is_the_students_work(user, tmp_path):
    pane = open_homework(user, tmp_path)
    user.click(pane.forward)
    own = "The answer is not checked. Back returns to your work."
    assert (status(user), user.session.model.C) == (own, 0.1)
    set_c(user, 0.125)
    assert status(user) == own and marks(user)[0].startswith("Not done")
    user.key("Ctrl+Z", "Ctrl+Z")
    assert status(user) == NARROW and not pane.answer.isVisible()
    user.key("Ctrl+Y", "Ctrl+Y")
    assert status(user) == own and pane.answer.isVisible()
    user.key("PgDown", "PgUp")
    assert (status(user), user.session.model.C) == (NARROW, 10)
    assert not pane.answer.isVisible()


def test_a_number_is_judged_when_it_is_entered_or_left(user, tmp_path):
    pane = open_homework(user, tmp_path)
    go_to(user, 2)
    write(user, pane.number, "2")
    assert status(user) == "Type a number, and press Enter."
    user.key("5", "Return")
    assert status(user) == "Not yet: it is not 25."
    user.key("2", "Esc")
    assert status(user) == "✓ Done: 2 is right."


def test_a_students_copy_leaves_the_number_to_the_teacher(user, tmp_path):
    pane = open_homework(user, tmp_path, for_students=True)
    user.key("PgDown")
    write(user, pane.number, "7")
    user.key("Return")
    assert status(user) == "Your answer is 7; your teacher will check it."
    assert marks(user)[1] == "✓ Answered"


def test_typing_sets_off_no_shortcut_and_the_page_keys_still_turn(user, tmp_path):
    pane = open_homework(user, tmp_path, for_students=True)
    before, words = user.session.scene, "i reset bad lines, q? 1 + 2 = [3]."
    write(user, pane.words, words)
    user.key("Home", "End", "Left", "Right", "Del")
    assert (pane.words.toPlainText(), user.session.scene) == (words, before)
    user.key("PgDown")
    assert pane.position.text() == "2 of 4"
    go_to(user, 4)
    user.click(pane.words)
    user.key("Ctrl+Z")
    assert pane.words.toPlainText() == ""
    go_to(user, 1)
    user.click(pane.reset)
    assert pane.words.toPlainText() == words


def test_too_long_a_paste_is_refused_and_the_words_stay(user, tmp_path):
    pane = open_homework(user, tmp_path)
    write(user, pane.words, "mine")
    QApplication.clipboard().setText("x" * MAX_TEXT)
    user.key("Ctrl+V")
    assert pane.words.toPlainText() == "mine" and "too long" in user.message


def test_next_skips_an_answer_and_going_back_does_not_show_it(user, tmp_path):
    pages = [Page(SCENE, answer=f"Answer {k}", play="none") for k in range(3)]
    pane = open_homework(user, tmp_path, Lesson("Lecture", tuple(pages)))
    user.click(pane.forward)
    assert pane.answer.isVisible() and not pane.skip.isVisible()
    user.click(pane.forward)
    user.click(pane.skip)
    assert pane.position.text() == "3 of 3"
    user.click(pane.back)
    assert (pane.position.text(), pane.answer.isVisible()) == ("2 of 3", False)
    user.click(pane.back)
    assert (pane.position.text(), pane.answer.isVisible()) == ("1 of 3", True)


def test_the_list_of_pages_says_what_is_done(user, tmp_path):
    pane = open_homework(user, tmp_path)
    nothing = ["No number", "Not started", "No written answer"]
    assert marks(user) == ["Not done, no written answer", *nothing]
    set_c(user, 0.125)
    write(user, pane.words, "slack")
    go_to(user, 4)
    write(user, pane.words, "much")
    assert marks(user) == ["✓ Done", *nothing[:2], "✓ Answered"]


def test_a_pages_tool_is_in_hand_on_arrival_without_an_edit(user, tmp_path):
    with_line = replace(SCENE.experiment, line=(0.0, 1.0, 0.0))
    scene = replace(SCENE, experiment=with_line, view=replace(SCENE.view, selected=OWN_LINE))
    line = Page(scene, play="none", tool="line", exercise=Exercise(Check("wrong", 0)))
    others = Page(SCENE, play="none", tool="eraser"), Page(SCENE, play="none")
    open_homework(user, tmp_path, Lesson("Tools", (line, replace(line, id="2"), *others)))
    for tool in ("line", "line", "eraser", "pointer"):
        assert user.settle().window.tools.tool == tool
        assert user.session.experiment is user.window.lessons.player.shown.page.scene.experiment
        user.key("PgDown")


def test_a_refusal_offers_to_unlock_except_in_a_students_copy(user, tmp_path):
    open_homework(user, tmp_path)
    user.session.guarded(edits.clear_points)(user.session)
    assert "locked" in user.message
    user.click(user.window.plot.notice.action)
    assert command(user, "Unlock").isChecked()
    go_to(user, 3)
    assert not user.frame.verdict_hidden
    command(user, "Unlock").trigger()
    assert user.frame.verdict_hidden and user.session.locks.model

    open_homework(user, tmp_path, for_students=True)
    go_to(user, 1)
    user.session.guarded(edits.clear_points)(user.session)
    assert "locked" in user.message and not user.window.plot.notice.action.isVisible()
    assert not command(user, "Unlock").isVisible()


@pytest.mark.parametrize("presenting", [False, True])
def test_the_status_stays_in_sight_in_a_low_window(user, tmp_path, presenting):
    page = replace(MARGIN, text="Some words to read. " * 40)
    pane = open_homework(user, tmp_path, Lesson("Long", (page,)))
    user.window.present(presenting)
    user.window.showNormal()
    user.window.setMinimumHeight(0)
    user.window.resize(1000, 560)
    bar = user.settle().window.lessons.pane.scroller.verticalScrollBar()
    assert bar.maximum() > 0 and user.window.height() == 560
    for position in (0, bar.maximum()):
        bar.setValue(position)
        assert pane.status.visibleRegion().boundingRect() == pane.status.rect()
    assert not pane.words.visibleRegion().isEmpty()


def test_a_slow_check_ends_with_its_lesson_or_with_the_work_that_it_is_of(
    user, tmp_path, monkeypatch
):
    def endless(*_):
        while True:
            yield None

    open_homework(user, tmp_path)
    user.settle()
    monkeypatch.setattr(page_results, "_judge", endless)
    lessons, jobs = user.window.lessons, user.session.jobs
    for leave in (lessons.reset_page, lessons.close_lesson):
        set_c(user, 0.125)
        lessons.next_page()  # Before the new work has been trained.
        assert jobs.busy("exercise")
        lessons.player.jump_to(0)
        leave()
        assert not jobs.busy("exercise")
