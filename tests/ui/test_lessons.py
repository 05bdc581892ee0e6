"""Going through lessons with the keys of a clicker."""

import json
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMenu

from playground.core.limits import BadInput
from playground.core.scene import OWN_LINE
from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.lesson_file import FORMAT, read_lesson
from playground.session.background import training_job
from playground.ui.lessons.open_lesson import OpenLesson
from tests.ui.driver import opened_by


def start(user, lesson_id, page=1):
    user.window.lessons.start(lesson_id)
    user.settle().window.lessons.player.go_to(page - 1)
    return user.settle().window.lessons.pane


def state(user):
    """The title, the page, the playhead, and whether the answer shows."""
    pane, step = user.settle().window.lessons.pane, user.session.playback.step
    return pane.title.text(), pane.position.text(), step, pane.answer.isVisible()


def open_pages(user, tmp_path, *pages):
    path = tmp_path / "given.lesson"
    path.write_text(json.dumps({"format": FORMAT, "version": 1, "title": "Given", "pages": pages}))
    user.window.lessons.open_file(path)
    return user.settle().window.lessons.pane


@pytest.fixture
def slow_training(monkeypatch):
    """Training takes no step while the event is clear."""
    allowed, train = threading.Event(), training_job.train
    allowed.set()

    def held(*arguments):
        while not allowed.wait(0.001):
            yield None
        return (yield from train(*arguments))

    monkeypatch.setattr(training_job, "train", held)
    return allowed


def test_outside_a_lesson_the_keys_play_finish_and_rewind(user):
    playback = user.session.playback
    assert not user.window.lessons.isVisible()
    user.key("PgDown")
    assert playback.playing
    user.key("PgDown")
    assert (playback.playing, playback.step) == (False, None)
    user.key("PgUp")
    assert (playback.playing, playback.step) == (False, 0)


def test_page_down_plays_then_answers_then_turns_and_page_up_undoes_each(user):
    start(user, "what-c-does")
    states = [state(user)]
    user.key("PgDown")
    assert user.session.playback.playing
    for _ in range(3):
        user.key("PgDown")
        states.append(state(user))
    assert [each[1:] for each in states] == [
        ("1 of 6", 0, False),
        ("1 of 6", None, False),
        ("1 of 6", None, True),
        ("2 of 6", 0, False),
    ]
    for earlier in reversed(states[:-1]):
        user.key("PgUp")
        assert state(user) == earlier


def test_a_run_that_ends_by_itself_is_followed_by_the_answer(user):
    pane = start(user, "what-c-does")
    user.session.set_speed(4.0)
    user.key("PgDown")
    assert pane.forward.text() == "Finish"
    user.until(lambda: not user.session.playback.playing)
    assert pane.forward.text() == "Answer" and not pane.answer.text()
    user.key("PgDown")
    assert "3.58" in pane.answer.text()


def test_single_steps_stop_where_the_page_says(user):
    pane = start(user, "regression", 3)
    errors = []
    while not pane.answer.isVisible():
        errors.append(user.frame.selected.step.errors)
        user.key("PgDown")
    assert errors == [9, 6, 5, 4, 3, 2, 2, 0]
    user.key("PgUp", "PgUp")
    assert state(user)[2:] == (6, False)


def test_the_answer_changes_the_view_and_going_back_undoes_only_that(user):
    start(user, "score-then-sign", 3)
    user.key("C", "PgDown")
    assert user.session.view.picture == "3d"
    user.key("PgUp")
    assert (user.session.view.picture, user.session.view.shading) == ("2d", True)


def test_playing_leaves_the_own_line_and_going_back_returns_to_it(user):
    start(user, "coin-sorter", 3)
    user.key("PgDown", "PgDown")
    assert not user.frame.selected.is_own_line
    user.key("PgUp")
    assert user.session.view.selected == OWN_LINE


def test_the_keys_cross_from_lesson_to_lesson_even_while_it_loads(user):
    start(user, "coin-sorter", 3)
    lessons = user.window.lessons
    for _ in range(5):
        lessons.advance()
    assert state(user) == ("Draw a line", "1 of 4", None, True)
    for _ in range(3):
        lessons.go_back()
    assert state(user) == ("The coin sorter", "3 of 3", None, False)


def test_page_up_stays_on_the_very_first_page(user):
    start(user, "number-or-class")
    user.key("PgUp")
    assert state(user)[:2] == ("A number or a class", "1 of 4")


def test_single_steps_pressed_ahead_of_training_are_neither_lost_nor_wasted(user, slow_training):
    start(user, "what-c-does")
    slow_training.clear()
    lessons = user.window.lessons
    lessons.start("perceptron")
    user.until(lambda: lessons.pane.title.text() == "The perceptron")
    user.key(*["PgDown"] * 6, "PgUp")
    assert not lessons.pane.answer.isVisible()
    slow_training.set()
    assert state(user)[1::2] == ("2 of 4", True) and user.frame.playhead == 2


def test_a_slow_run_does_not_hold_the_lecturer_back(user, slow_training):
    pane = start(user, "what-c-does")
    slow_training.clear()
    user.key(*["PgDown"] * 4 * 2)
    assert pane.position.text() == "3 of 6" and not pane.answer.isVisible()
    slow_training.set()
    assert (user.frame.selected.model.C, user.frame.playhead) == (10, 0)


def test_a_page_stays_editable_and_r_resets_it(user):
    pane = start(user, "break-it")
    opening = user.session.scene
    user.click(user.canvas, user.pixel(-2, 0.5), Qt.MouseButton.RightButton)
    user.key("PgDown")
    assert len(user.dataset) == 13
    user.key("R")
    assert user.session.scene == opening and not pane.answer.isVisible()


def test_closing_brings_back_what_the_user_had_before_any_lesson(user):
    user.click(user.canvas, user.pixel(0, 0))
    user.session.look(shading=True)
    user.session.seek(3)
    before = user.settle().session.scene
    start(user, "perceptron", 2)
    pane = start(user, "lift-it")
    assert [each.scene for each in user.session.waiting] == [before]
    user.click(pane.close_button)
    assert user.session.scene == before and user.session.waiting == ()
    assert not user.window.lessons.is_open and not pane.isVisible()


def test_the_buttons_do_what_the_keys_do(user):
    pane = start(user, "draw-a-line", 2)
    user.click(pane.forward)
    user.click(pane.forward)
    assert state(user)[1::2] == ("3 of 4", False)
    user.click(pane.back)
    assert state(user)[1::2] == ("2 of 4", True)
    user.click(pane.reset)
    assert state(user)[1::2] == ("2 of 4", False)
    assert all(b.accessibleName() and b.toolTip() for b in pane.findChildren(QAbstractButton))


def test_the_menu_starts_a_lesson(user):
    menu = QMenu(user.window)
    user.window.lessons.fill_menu(menu)
    units = [opened_by(action) for action in menu.actions()]
    assert [unit.title() for unit in units[:2]] == ["&1. Lines and scores", "&2. Separability"]
    assert sum(len(unit.actions()) for unit in units) == len(built_in_lessons())
    assert all(each.sizeHint().height() < 280 for each in (menu, *units))
    user.pick(units[1], "2.2 Break it")
    assert state(user)[0] == "Break it"


def test_an_unknown_lesson_is_refused_with_the_ids(user):
    with pytest.raises(BadInput, match=r"coin-sorter, .*million-points"):
        user.window.lessons.start("calculus")


def test_a_damaged_file_leaves_the_open_lesson_alone(user, tmp_path):
    start(user, "break-it")
    open_pages(user, tmp_path, {"until": 0})
    assert "given.lesson cannot be opened: on page 1" in user.message
    user.key("PgDown")
    assert state(user) == ("Break it", "1 of 4", None, True)


def test_a_page_with_nothing_to_play_or_answer_just_turns(user, tmp_path):
    open_pages(user, tmp_path, {"text": "No points."}, {"play": "steps"})
    user.key("PgDown")
    assert state(user)[1] == "2 of 2"
    user.key("PgDown")
    assert user.message == "That was the last page."


def test_long_text_is_plain_and_scrolls_to_the_answer(user, tmp_path):
    text = "<h1>Big</h1> " * 300 + "x" * 200
    size = user.window.size()
    pane = open_pages(user, tmp_path, {"text": text, "answer": "Yes.", "play": "none"})
    assert pane.text.textFormat() == Qt.TextFormat.PlainText
    assert pane.text.text().startswith("<h1>Big</h1>")
    user.key("PgDown")
    user.until(lambda: not pane.answer.visibleRegion().isEmpty(), seconds=5)
    assert user.window.size() == size and pane.text.width() < pane.width()


@pytest.mark.parametrize("presenting", [False, True])
def test_every_built_in_page_fits_beside_the_plot(user, presenting):
    window, pane = user.window, user.window.lessons.pane
    window.present(presenting)
    window.showNormal()
    window.resize(1280, 680)
    scene, too_long = user.session.scene, {}
    for built_in in built_in_lessons():
        lesson = finish(read_lesson(built_in.path))
        # Without a task the words alone decide the fit, so nothing is trained.
        bare = {"scene": scene, "reveal": {}, "solution": None}
        pages = tuple(page if page.check else replace(page, **bare) for page in lesson.pages)
        window.lessons.player.begin(OpenLesson(replace(lesson, pages=pages)))
        for index in range(len(pages)):
            window.lessons.player.go_to(index, finished=True)
            body, room = user.settle().window.lessons.pane.scroller.widget(), pane.scroller
            assert pane.answer.isVisible()
            if (excess := body.heightForWidth(room.width()) - room.height()) > 0:
                too_long[built_in.id, index + 1] = excess
    assert not too_long
    assert (window.width(), window.height()) == (1280, 680)
    lesson_edge = window.lessons.mapTo(window, window.lessons.rect().topRight())
    assert lesson_edge.x() < window.plot.mapTo(window, window.plot.rect().topLeft()).x()
    for part in (pane.title, pane.text, pane.question, pane.answer, pane.position, pane.back):
        assert part.font().pixelSize() >= (20 if presenting else 14)


@pytest.mark.parametrize(("page", "end"), [(1, None), (3, 7)])
def test_undo_and_redo_bring_a_page_back_at_the_step_where_it_was_left(user, page, end):
    pane = start(user, "regression", page)
    if end is None:
        user.click(user.canvas, user.canvas.rect().center())
    while not pane.answer.isVisible():
        user.settle().key("PgDown")
    finished = state(user)
    user.key("PgDown")
    following = state(user)
    assert finished[2:] == (end, True) and following[2:] in ((0, False), (1, False))
    for key, expected in (("Ctrl+Z", finished), ("Ctrl+Y", following), ("Ctrl+Z", finished)):
        user.key(key)
        assert state(user) == expected
    assert user.frame.playhead == (end or user.frame.last)


def test_undoing_the_start_of_a_lesson_returns_to_the_users_own_step(user):
    user.session.seek(2)
    user.window.lessons.start("regression")
    user.settle().key("Ctrl+Z")
    assert not user.window.lessons.is_open and user.frame.playhead == 2


def test_what_was_asked_for_last_is_what_opens(user):
    lessons, generator = user.window.lessons, user.window.generator
    lessons.start("perceptron")
    lessons.advance()
    generator.accept()
    assert len(user.settle().dataset) == 200 and not lessons.is_open
    generator.accept()
    lessons.start("break-it")
    assert state(user)[0] == "Break it" and len(user.dataset) == 12


def test_a_lesson_cancels_nothing_that_was_opened_in_its_place(user):
    start(user, "break-it")
    user.window.lessons.start("perceptron")
    user.window.generator.accept()
    user.window.lessons.reset_page()
    assert len(user.settle().dataset) == 200
