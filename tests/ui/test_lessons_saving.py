"""Ctrl+S while authoring, and the teacher's and the students' copies."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from playground.core.task import finish
from playground.files.lessons.lesson_file import read_lesson
from tests.ui.file_work import (
    add_point,
    answer,
    fill_the_disk,
    menu_of,
    name_file,
    refocus,
    set_c,
    shown,
)
from tests.ui.lesson_editing import (
    check,
    commands,
    edit_page,
    focused,
    go_to,
    leave,
    lesson_of,
    open_editor,
    press,
    run,
    set_task,
    write,
)

STUDENTS = "Save the Students’ Copy"


@pytest.fixture
def drafts(settings):
    return lambda: list((Path(settings.fileName()).parent / "lesson-drafts").glob("*.lesson"))


def read(path):
    return finish(read_lesson(path))


def suggested(user):
    return shown(user.settle(), QFileDialog).findChild(QLineEdit, "fileNameEdit").text()


def enter_name(user, path):
    """As `name_file`, for when another dialog is in front afterward."""
    field = shown(user, QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    user.settle()


def rewrite(user, text):
    editor = edit_page(user)
    write(user, editor.words.texts["text"], text)
    return leave(user, editor)


def plain_lesson(user, path):
    leave(user, open_editor(user)).key("Ctrl+S")
    return name_file(user, path)


def homework(user):
    editor = open_editor(user)
    write(user, editor.lesson_title, "Week 3")
    write(user, editor.words.texts["answer"], "Marmalade")
    set_task(user, editor, "number", "86.421", "0.0375")
    return leave(user, editor)


def saved_homework(user, folder):
    homework(user).key("Ctrl+S")
    name_file(user, path := folder / "Week 3 (teacher).lesson")
    return path


def test_ctrl_s_asks_once_and_goes_on_meaning_the_lesson(user, tmp_path):
    assert "Save" in commands(user)
    plain_lesson(user, path := tmp_path / "week.lesson")
    assert "Save" not in commands(user) and "Save the Plot As" in commands(user)
    user.key("Ctrl+S")
    assert user.message == "Saved week.lesson." and not shown(user, QFileDialog)
    rewrite(user, "Second").key("Ctrl+S", "Ctrl+S")
    assert user.message == "Saved week.lesson." and read(path).pages[0].text == "Second"
    run(user, "Close the Lesson").key("Ctrl+S")
    assert suggested(user).endswith(".playground")
    shown(user, QFileDialog).reject()


def test_ctrl_s_leaves_a_lesson_alone_that_was_only_opened(user, launch, tmp_path):
    plain_lesson(user, path := tmp_path / "week.lesson")
    reader = launch()
    reader.window.lessons.open_file(path)
    assert "Save" in commands(reader.settle())
    rewrite(reader, "Mine").key("Ctrl+S")
    assert reader.message == "Saved week.lesson." and read(path).pages[0].text == "Mine"

    rewrite(refocus(user), "Theirs").key("Ctrl+S")
    question = "week.lesson was changed outside this window. Replace it?"
    assert shown(user.settle(), QMessageBox).text() == question
    answer(user, "Cancel").key("Ctrl+S")
    assert read(path).pages[0].text == "Mine"
    answer(user, "Replace")
    assert read(path).pages[0].text == "Theirs"


@pytest.mark.parametrize(("button", "text"), [("Cancel", "ab"), ("Done", "abc")])
def test_ctrl_s_saves_in_the_editor_and_cancel_goes_back_to_that(
    user, tmp_path, drafts, button, text
):
    editor, path = open_editor(user), tmp_path / "week.lesson"
    press(editor, "a", "Ctrl+S")
    enter_name(user, path)
    press(focused(user, editor), "b", "Ctrl+S")
    user.settle()
    assert editor.message.text() == "Saved week.lesson." and not drafts()
    press(editor, "c")
    assert lesson_of(leave(user, editor, button)).pages[0].text == text
    assert read(path).pages[0].text == "ab" and len(drafts()) == (button == "Done")
    user.key("Ctrl+S")
    assert user.message == "Saved week.lesson." and read(path).pages[0].text == text


def test_closing_the_editor_during_its_save_leaves_the_lesson_saved(user, tmp_path, drafts):
    editor = edit_page(plain_lesson(user, tmp_path / "week.lesson"))
    press(editor, "a", "Ctrl+S", "Esc")
    assert refocus(user).window.lessons.player.opened.draft is None and not drafts()


def test_a_page_saved_from_the_editor_is_unlocked_for_its_author(user, tmp_path):
    editor = open_editor(user)
    set_task(user, editor, "wrong", "0")
    press(editor, "Ctrl+S")
    enter_name(user, tmp_path / "week.lesson")
    add_point(leave(user, focused(user, editor)))


def test_the_students_copy_of_a_recovered_draft_holds_no_answer(user, launch, tmp_path):
    homework(user)
    set_c(user, 73.125)
    add_point(user)
    user.session.look(sentence="Quince")
    editor = edit_page(user, "plot")
    check(user, editor.plot.reveal)
    count = len(editor.page.scene.experiment.dataset)
    leave(user, editor).session.close()

    later = launch()
    later.pick(menu_of(later, later.window.lessons.fill_menu), "Unsaved: Week 3")
    assert suggested(run(later.settle(), STUDENTS)) == "Week 3 (teacher).lesson"
    enter_name(later, teachers := tmp_path / "Week 3 (teacher).lesson")
    assert suggested(later) == "Week 3.lesson"
    name_file(later, students := tmp_path / "Week 3.lesson")
    assert later.message == (
        "Saved Week 3.lesson: hand this one out, and keep Week 3 (teacher).lesson for grading."
    )
    for secret in (b"Marmalade", b"86.421", b"0.0375", b"73.125", b"Quince", b"points-2"):
        assert secret in teachers.read_bytes() and secret not in students.read_bytes()
    assert len(read(students).pages[0].scene.experiment.dataset) == count
    assert read(students).id == read(teachers).id
    assert later.window.lessons.player.opened.path == teachers


def test_the_offer_of_a_students_copy_brings_the_teachers_up_to_date(user, tmp_path):
    teachers, notice = saved_homework(user, tmp_path), user.window.plot.notice
    saved = "Saved Week 3 (teacher).lesson. It holds the answers, so do not hand it out."
    assert (user.message, notice.action.text()) == (saved, f"{STUDENTS}…")
    rewrite(user, "Newer").click(notice.action)
    name_file(user.settle(), students := tmp_path / "Week 3.lesson")
    assert read(teachers).pages[0].text == read(students).pages[0].text == "Newer"


def test_no_students_copy_is_made_while_the_teachers_cannot_be_saved(user, tmp_path, monkeypatch):
    saved_homework(user, tmp_path)
    rewrite(user, "Newer")
    fill_the_disk(monkeypatch)
    assert "no space left" in run(user, STUDENTS).message and not shown(user, QFileDialog)


@pytest.mark.parametrize("name", ["Week 3 (teacher)", "last week"])
def test_the_students_copy_never_replaces_a_teachers(user, tmp_path, name):
    before = saved_homework(user, tmp_path).read_bytes()
    (path := tmp_path / f"{name}.lesson").exists() or path.write_bytes(before)
    answer(name_file(run(user, STUDENTS), tmp_path / name), "Replace")
    assert "is a teacher’s copy" in user.message and path.read_bytes() == before


def test_a_students_copy_cannot_be_edited_or_saved(user, tmp_path):
    saved_homework(user, tmp_path)
    name_file(run(user, STUDENTS), students := tmp_path / "Week 3.lesson")
    user.window.lessons.open_file(students)
    assert lesson_of(user.settle()).for_students
    authoring = {"Add This as a Page", "Edit This Page", "Save the Lesson", "Save the Lesson As"}
    assert not (authoring | {STUDENTS}) & set(commands(user))


def test_answers_do_not_slip_into_a_file_that_was_handed_out(user, launch, tmp_path):
    plain_lesson(user, path := tmp_path / "week.lesson")
    before, teacher = path.read_bytes(), launch()
    teacher.window.lessons.open_file(path)
    assert lesson_of(teacher.settle()).id == "My lesson"
    editor = edit_page(teacher)
    set_task(teacher, editor, "number", "4")
    leave(teacher, editor).key("Ctrl+S")
    assert suggested(teacher) == "week (teacher).lesson"
    name_file(teacher, new := tmp_path / "week (teacher).lesson")
    assert path.read_bytes() == before and read(new).id != "My lesson"


def test_only_another_file_under_another_title_is_another_lesson(user, tmp_path):
    first = saved_homework(user, tmp_path)
    original = read(first).id
    name_file(run(user, "Save the Lesson As"), backup := tmp_path / "backup.lesson")
    for title, path in (("Week three", backup), ("Week 4", tmp_path / "Week 4 (teacher).lesson")):
        editor = edit_page(user)
        write(user, editor.lesson_title, title)
        leave(user, editor)
        if path is backup:
            user.key("Ctrl+S")
        else:
            assert suggested(run(user, "Save the Lesson As")) == path.name
            name_file(user, path)
        assert lesson_of(user.settle()).id == read(path).id and read(path).title == title
    assert read(backup).id == original != read(path).id
    rewrite(user, "More").key("Ctrl+S")
    assert read(path).id == lesson_of(user.settle()).id != original


def test_a_page_without_new_features_is_written_without_their_keys(user, tmp_path):
    editor = open_editor(user)
    write(user, editor.words.texts["text"], "a < b & c")
    set_task(user, editor, "wrong", "0")
    user.choose(editor.exercise.kind, "")
    check(user, editor.exercise.locks["verdict"])
    go_to(user, editor, "plot")
    leave(user, editor).key("Ctrl+S")
    name_file(user, path := tmp_path / "week.lesson")
    (page,) = json.loads(path.read_text("utf-8"))["pages"]
    assert set(page) == {"text", "play", "data", "scene"} and page["text"] == "a < b & c"


@pytest.mark.parametrize("changed", [False, True])
def test_a_recovered_draft_knows_its_file(user, launch, tmp_path, changed):
    path = saved_homework(user, tmp_path)
    rewrite(user, "Newer").session.close()
    if changed:
        path.write_bytes(path.read_bytes() + b"\n")
    later = launch()
    later.pick(menu_of(later, later.window.lessons.fill_menu), "Unsaved: Week 3")
    run(later.settle(), "Save the Lesson")
    assert not shown(later, QFileDialog) and bool(shown(later, QMessageBox)) == changed
    assert (read(path).pages[0].text == "Newer") != changed


def test_one_choice_shows_an_author_the_hidden_verdict(user):
    assert homework(user).session.locks.verdict
    assert not commands(user)["Unlock the Pages"].isChecked()
    assert not run(user, "Unlock the Pages").session.locks.verdict


def test_a_task_from_the_list_leads_to_its_limit_and_arrows_go_on(user):
    editor = open_editor(user, tab="exercise")
    tab = editor.exercise
    QTest.keyClick(tab.kind, Qt.Key.Key_Down)
    assert tab.kind.currentData() == "wrong" and editor.focusWidget() is tab.kind
    tab.kind.showPopup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(tab.kind.view(), key)
    assert tab.kind.currentData() == "margin" and editor.focusWidget() is tab.value


def test_a_long_message_does_not_widen_the_editor(user):
    editor = open_editor(user)
    set_task(user, editor, "wrong", "W" * 120)
    editor.say("W" * 200, refused=True)
    user.settle()
    assert editor.width() <= 900
