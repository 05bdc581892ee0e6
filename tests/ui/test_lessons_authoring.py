"""A teacher makes, edits, saves and recovers a lesson."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLineEdit, QMenu

from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.lesson_file import read_draft, read_lesson
from playground.session import edits
from playground.ui.lessons.editor import LessonEditor
from tests.datasets import names_of, values_of
from tests.ui.file_work import entries, fill_the_disk

RELEASED_DRAFT = Path(__file__).parents[1] / "files" / "version-1-draft.lesson"


@pytest.fixture
def folder(settings):
    return Path(settings.fileName()).parent / "lesson-drafts"


def drafts_in(folder):
    return [finish(read_lesson(path)) for path in folder.glob("*.lesson")]


def dialog(user, kind):
    return next(found for found in user.window.findChildren(kind) if found.isVisible())


def add_page(user, **texts):
    user.window.lessons.authoring.add_page()
    editor = dialog(user, LessonEditor)
    for name, text in texts.items():
        QTest.keyClicks(editor.words.texts[name], text)
    return editor


def edit_page(user):
    user.window.lessons.authoring.edit_page()
    return dialog(user, LessonEditor)


def leave(user, editor, text="Done"):
    buttons = editor.findChild(QDialogButtonBox).buttons()
    next(button for button in buttons if button.text().replace("&", "") == text).click()
    user.window.activateWindow()
    user.until(user.window.isActiveWindow).settle()


def name_file(user, path):
    chooser = dialog(user, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    user.settle()


def menu_of(user):
    menu = QMenu(user.window)
    user.window.lessons.fill_menu(menu)
    return menu


def texts(user):
    return [page.text for page in user.window.lessons.player.opened.lesson.pages]


@pytest.mark.parametrize(("playing", "start"), [(True, (None, "none")), (False, (5, "run"))])
def test_a_page_starts_at_a_step_only_if_playback_rests_there(user, playing, start):
    user.session.seek(5)
    if playing:
        user.session.toggle_play()
    leave(user, add_page(user, text="t"))
    (page,) = user.window.lessons.player.opened.lesson.pages
    assert (page.scene.step, page.play) == start


def test_a_teachers_lesson_reaches_a_student_as_one_file(user, launch, tmp_path, folder):
    user.click(user.canvas, user.pixel(0, 0))
    mine, view = user.dataset, user.session.view
    editor = add_page(user, text="Look.", question="Why?", answer="Because.")
    QTest.keyClicks(editor.lesson_title, " on lines")
    QTest.keyClicks(editor.words.title, "Clouds")
    editor.show_tab("plot")
    user.choose(editor.plot.play, "run")
    leave(user, editor)
    user.key("I")
    leave(user, add_page(user, text="Flowers."))
    user.window.lessons.authoring.save()
    name_file(user, tmp_path / "week")
    left_out = '"sepal length (cm)", "sepal width (cm)"'
    assert user.message == f"Saved week.lesson. It leaves out {left_out}."
    assert drafts_in(folder) == []

    student = launch()
    student.window.lessons.choose_file()
    name_file(student, tmp_path / "week.lesson")
    pane = student.window.lessons.pane
    shown = [part.text() for part in (pane.title, pane.heading, pane.text, pane.question)]
    assert shown == ["My lesson on lines", "Clouds", "Look.", "Why?"]
    assert values_of(student.dataset).tolist() == values_of(mine).tolist()
    assert (student.session.view, student.frame.playhead) == (view, 0)
    for _ in range(4):
        student.window.lessons.advance()
    assert (pane.text.text(), len(student.dataset)) == ("Flowers.", 150)


def test_a_teacher_adds_a_column_or_a_class_by_checking_its_name(user, tmp_path):
    user.key("I")
    edits.change_points(user.session, user.dataset.hide_class(0))
    editor = add_page(user, text="a")
    items = [editor.plot.keep.item(k) for k in range(editor.plot.keep.count())]
    assert [item.text() for item in items] == ["sepal length (cm)", "sepal width (cm)", "setosa"]
    items[1].setCheckState(Qt.CheckState.Checked)
    leave(user, editor)
    leave(user, add_page(user, text="b"))
    user.window.lessons.authoring.save()
    name_file(user, tmp_path / "week")
    assert user.message == (
        'Saved week.lesson. It also holds "sepal width (cm)". '
        'It leaves out "sepal length (cm)", "setosa".'
    )
    for page in finish(read_lesson(tmp_path / "week.lesson")).pages:
        assert values_of(page.scene.experiment.dataset)[0].tolist() == [3.2, 4.7, 1.4]
    user.window.documents.save_to(tmp_path / "mine.playground")
    assert user.settle() and "setosa" in (tmp_path / "mine.playground").read_text("utf-8")


def test_a_page_keeps_its_own_scene_when_the_next_one_is_made_from_it(user):
    pane, count = user.window.lessons.pane, len(user.dataset)
    leave(user, add_page(user, text="Clouds"))
    user.key("I", "End")
    leave(user, add_page(user, text="Flowers"))
    for key, text, points in (
        ("Ctrl+Z", "Clouds", count),
        ("Ctrl+Y", "Flowers", 150),
        ("PgUp", "Clouds", count),
        ("PgDown", "Flowers", 150),
    ):
        user.key(key)
        assert (pane.text.text(), len(user.settle().dataset)) == (text, points)


def test_pages_are_reordered_and_removed(user):
    for text in "abc":
        leave(user, add_page(user, text=text))
    editor = edit_page(user)
    assert not editor.down.isEnabled()
    editor.up.click()
    editor.pages.setCurrentRow(0)
    editor.remove.click()
    leave(user, editor)
    assert texts(user) == ["c", "b"]
    assert user.window.lessons.pane.position.text() == "1 of 2"


def test_cancel_discards_the_changes_and_escape_keeps_them(user, folder):
    leave(user, add_page(user, text="a"), "Cancel")
    assert not user.window.lessons.is_open and drafts_in(folder) == []
    QTest.keyClick(add_page(user, text="b"), Qt.Key.Key_Escape)
    leave(user, add_page(user, text="c"), "Cancel")
    assert texts(user) == ["b"] == [page.text for page in drafts_in(folder)[0].pages]


def test_a_page_takes_a_new_scene_and_a_view_for_its_answer(user):
    leave(user, add_page(user, answer="There."))
    user.click(user.canvas, user.pixel(0, 0))
    count = len(user.dataset)
    editor = edit_page(user)
    editor.plot.use_screen.click()
    leave(user, editor)
    user.key("W")
    editor = edit_page(user)
    editor.plot.reveal.click()
    leave(user, editor)
    user.key("R")
    assert len(user.dataset) == count and not user.session.view.proof
    user.key("PgDown")
    assert user.session.view.proof


def test_adding_a_page_to_a_built_in_lesson_makes_a_copy(user, folder):
    lessons, original = user.window.lessons, built_in_lessons()[0].path.read_bytes()
    lessons.start("coin-sorter")
    leave(user, edit_page(user.settle()))
    assert drafts_in(folder) == []
    leave(user, add_page(user, text="Mine."))
    assert lessons.pane.title.text() == "Unsaved: The coin sorter (my copy)"
    assert texts(user)[1] == "Mine."
    lessons.start("coin-sorter")
    assert len(texts(user.settle())) == 3 and built_in_lessons()[0].path.read_bytes() == original
    user.pick(menu_of(user), "Unsaved: The coin sorter (my copy)")
    assert len(texts(user.settle())) == 4


def test_a_crash_in_the_middle_of_typing_loses_nothing(user, launch):
    editor = add_page(user, text="Half a thou")
    user.settle().session.close()
    editor.hide()
    later = launch()
    later.pick(menu_of(later), "Unsaved: My lesson")
    assert texts(later.settle()) == ["Half a thou"]


def test_two_windows_on_one_draft_do_not_overwrite_each_other(user, launch, folder):
    leave(user, add_page(user, text="a"))
    other = launch()
    other.pick(menu_of(other), "Unsaved")
    leave(other, add_page(other.settle(), text="b"))
    leave(user, add_page(user, text="c"))
    assert sorted(lesson.pages[1].text for lesson in drafts_in(folder)) == ["b", "c"]


def test_quitting_waits_for_the_draft(user, folder):
    add_page(user, text="Last words").accept()
    assert user.window.close()
    assert drafts_in(folder)[0].pages[0].text == "Last words"


def test_without_room_for_a_draft_the_lesson_is_still_offered_and_quitting_asks(user, folder):
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("a file in the folder's place")
    leave(user, add_page(user, text="Precious"))
    assert user.message.startswith("No draft of your lesson could be kept")
    user.window.lessons.start("break-it")
    user.settle().pick(menu_of(user), "Unsaved")
    assert texts(user.settle()) == ["Precious"]
    user.window.close()
    notice = user.settle().window.plot.notice
    assert user.window.isVisible() and notice.action.text() == "Quit anyway"
    notice.action.click()
    user.until(lambda: not user.window.isVisible())


def test_a_save_that_fails_keeps_the_draft(user, tmp_path, folder, monkeypatch):
    leave(user, add_page(user, text="a"))
    user.window.lessons.authoring.save()
    fill_the_disk(monkeypatch)
    name_file(user, tmp_path / "week")
    assert "week.lesson" in user.message
    assert "no space left" in user.message and len(drafts_in(folder)) == 1


def test_a_draft_is_discarded_only_after_a_question(user, folder):
    leave(user, add_page(user, text="a"))
    menu_of(user).findChild(QMenu).actions()[0].trigger()
    assert user.message.startswith("Discard") and len(drafts_in(folder)) == 1
    user.click(user.window.plot.notice.action)
    assert not user.settle().window.lessons.is_open and drafts_in(folder) == []


def test_text_past_the_limit_is_refused_and_the_rest_is_kept(user):
    editor = add_page(user, text="Short.")
    editor.words.texts["text"].insertPlainText("x" * 20_000)
    assert "limit is 20,000" in editor.message.text()
    leave(user, editor)
    assert texts(user) == ["Short."]


def test_a_lesson_says_that_it_is_unsaved_and_once_saved_is_a_recent_file(user, tmp_path):
    lessons = user.window.lessons
    leave(user, add_page(user, text="a"))
    assert lessons.pane.title.text() == "Unsaved: My lesson"
    lessons.authoring.save()
    name_file(user, tmp_path / "week")
    assert lessons.pane.title.text() == "My lesson"
    menu = QMenu(user.window)
    user.window.documents.opener.fill_recent(menu)
    assert menu.actions()[0].text().startswith("week.lesson")


def test_closing_an_unsaved_lesson_says_where_it_stays(user):
    user.window.lessons.start("perceptron")
    leave(user, add_page(user.settle(), text="a"))
    user.window.lessons.close_lesson()
    assert "unsaved lesson stays" in user.message


def test_a_released_versions_draft_is_listed_and_opens_whole(user, folder):
    folder.mkdir(parents=True)
    shutil.copy(RELEASED_DRAFT, folder / "draft-0123456789abcdef.lesson")
    released = finish(read_draft(RELEASED_DRAFT))
    user.pick(menu_of(user), f"Unsaved: {released.title}")
    assert texts(user.settle()) == [page.text for page in released.pages]
    whole = released.pages[0].scene.experiment.dataset
    assert values_of(user.dataset).tolist() == values_of(whole).tolist()
    assert (
        "income" in names_of(user.dataset) and user.dataset.target.classes == whole.target.classes
    )


def test_drafts_are_listed_by_title_and_other_files_are_not(user, launch, folder):
    editor = add_page(user, text="a")
    editor.lesson_title.textEdited.emit('Week "3" ○')
    leave(user, editor)
    (folder / "draft-0.lesson").write_text("not a lesson")
    shutil.copy(RELEASED_DRAFT, folder / "saved here.lesson")
    (listed,) = [text for text in entries(menu_of(launch())) if text.startswith("Unsaved")]
    assert listed.startswith('Unsaved: Week "3" ○ (')


def test_a_signal_to_stop_keeps_the_last_keystroke(user, folder):
    editor = add_page(user, text="Last words")
    user.window.shut_down()
    editor.hide()
    assert drafts_in(folder)[0].pages[0].text == "Last words"


def test_quitting_finishes_a_save_and_leaves_no_draft(user, tmp_path, folder):
    leave(user, add_page(user, text="a"))
    user.window.lessons.authoring.save()
    chooser = dialog(user, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "week"))
    chooser.accept()
    assert user.window.close() and drafts_in(folder) == []
    assert finish(read_lesson(tmp_path / "week.lesson")).pages[0].text == "a"


def test_a_draft_that_failed_is_reported_once_and_written_at_the_end(user, folder, monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        for text in "ab":
            leave(user, add_page(user, text=text))
    assert len(user.failures) == 1 and drafts_in(folder) == []
    assert user.window.close()
    assert [page.text for page in drafts_in(folder)[0].pages] == ["a", "b"]


def test_giving_up_a_draft_gives_up_neither_points_nor_a_later_edit(user, monkeypatch):
    notice = user.window.plot.notice
    fill_the_disk(monkeypatch)
    user.click(user.canvas, user.pixel(0, 0))
    leave(user, add_page(user, text="a"))
    user.until(lambda: len(user.failures) == 2)
    assert not user.window.close() and "Your lesson" in user.message
    notice.action.click()
    assert user.window.isVisible() and "Your work" in user.message
    leave(user, add_page(user, text="b"))
    assert not user.window.close() and "Your lesson" in user.message
    for _ in range(2):
        notice.action.click()
    assert not user.window.isVisible()


def test_old_temporary_files_go_from_both_autosave_folders(launch, folder):
    old, new = ".playground-0.tmp", ".playground-1.tmp"
    for each in (folders := (folder, folder.with_name("autosave"))):
        each.mkdir(parents=True)
        (each / new).touch()
        (each / old).touch()
        os.utime(each / old, (0, 0))
    launch()
    assert [[path.name for path in each.iterdir()] for each in folders] == [[new], [new]]


def test_the_editor_counts_only_the_points_that_are_shown(user):
    user.key("I")
    editor = add_page(user)
    assert "150 points" in editor.plot.scene.text()
    leave(user, editor, "Cancel")
    edits.change_points(user.session, user.dataset.hide_class(0))
    editor = add_page(user)
    assert "100 points" in editor.plot.scene.text()
    leave(user, editor, "Cancel")


def test_a_lesson_can_predict_a_class_on_one_page_and_a_number_on_the_next(user, tmp_path):
    session, path = user.session, tmp_path / "both.lesson"
    edits.show_built_in(session, "iris")
    edits.change_points(session, session.experiment.dataset.hide_class(0))
    leave(user, add_page(user.settle(), text="Classes"))
    edits.choose_label(session, 3)
    session.seek(None)
    editor = add_page(user.settle(), text="A number")
    assert "150 points" in editor.plot.scene.text()
    leave(user, editor)
    user.window.lessons.authoring.save()
    name_file(user, path)
    # The second page has setosa's rows, so the message must not say that they are left out.
    assert user.message == (
        'Saved both.lesson. It leaves out "sepal length (cm)", "sepal width (cm)".'
    )
    number = finish(read_lesson(path)).pages[1].scene
    assert names_of(number.experiment.dataset) == ("petal length (cm)",)
    session.load(number)
    slope, intercept = user.settle().session.frame.fits[0].weights[0]
    assert (slope, intercept) == pytest.approx((0.4158, -0.3631), abs=1e-4)
