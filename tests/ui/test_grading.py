import codecs

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from playground.core.task import finish
from playground.files.lessons.hand_in import Work
from playground.files.lessons.lesson_file import write_student_copy
from tests.command_line import text_of
from tests.homework import hand_in, homework, right_work, saved
from tests.ui.file_work import add_point, drop, fill_the_disk, refocus, shown, waiting_data

Key = Qt.Key


@pytest.fixture
def folder(tmp_path):
    lesson = saved(homework(), tmp_path / "h.lesson")
    hand_in(lesson, tmp_path / "in" / "a.handin", "Ada", right_work(lesson))
    words = Work(number="9", words="<b>x</b>\n<img src='y'>")
    hand_in(lesson, tmp_path / "in" / "b.handin", "Bo<i>", {4: words})
    (tmp_path / "in" / "c.pdf").write_text("%PDF")
    finish(write_student_copy(lesson, tmp_path / "s.lesson"))
    return tmp_path


def grades_of(user):
    grades = user.window.grading.grades
    user.until(lambda: not (grades.busy or grades.pane.preview.busy))
    return grades


@pytest.fixture
def grades(user, folder):
    user.window.grading.grade(folder / "h.lesson", folder / "in")
    return grades_of(user)


def press(user, *keys):
    grades = user.window.grading.grades
    grades.activateWindow()
    user.until(grades.isActiveWindow)
    for key in keys:
        QTest.keyClick(grades.windowHandle(), key)
    return grades_of(user).pane


def answer_dialog(user, title, path):
    dialog = shown(user, QFileDialog)
    assert title in dialog.windowTitle()
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def open_lesson(user, path):
    user.window.lessons.open_file(path)
    user.until(lambda: user.window.lessons.is_open).settle()


def test_the_grid_has_students_against_exercises_with_totals(grades):
    model = grades.model
    assert [[model.index(i, j).data() for j in range(5)] for i in range(3)] == [
        ["4 of 4", *["✓ done"] * 4],
        ["0 of 4", *["– no answer"] * 3, "✗ not done"],
        ["c.pdf is not a hand-in.", "", "", "", ""],
    ]
    names = [model.headerData(i, Qt.Orientation.Vertical) for i in range(3)]
    assert names == ["Ada", "Bo<i>", "c.pdf"]
    assert model.headerData(4, Qt.Orientation.Horizontal) == "Page 4\n1 of 2"
    assert grades.status.text().startswith("2 hand-ins graded. 1 file could not be graded")
    least = grades.minimumSizeHint()
    assert least.width() <= 1024 and least.height() <= 520


def test_a_cell_shows_its_task_finding_words_and_plot(user, grades):
    pane = grades.pane
    assert pane.text.toPlainText() == (
        "Task: Make the margin at least 5 wide.\n✓ done: the margin is 10 wide."
    )
    assert pane.preview.frame.selected.weights[0, 0] == pytest.approx(0.2)
    press(user, Key.Key_Down, *[Key.Key_Right] * 3)
    assert pane.heading.text() == "Bo<i>, page 4"
    assert pane.text.toPlainText().splitlines()[1:] == [
        "✗ not done: it is not 9; the answer is 4.",
        "Question: Why?",
        "Answer: <b>x</b>",
        "<img src='y'>",
    ]
    press(user, Key.Key_Down)
    assert pane.text.toPlainText() == "File: c.pdf\nc.pdf is not a hand-in."
    assert not (pane.preview.frame or pane.open_button.isEnabled())


def test_a_students_work_opens_without_loss_and_is_not_the_teachers(user, grades):
    add_point(refocus(user))
    own = user.dataset
    for keys in ([Key.Key_Right] * 2, [Key.Key_Down]):
        press(user, *keys).open_button.click()
        assert not user.settle().session.on_screen.unsaved
        assert waiting_data(user) == (own,)
    assert user.dataset.name == "Bo<i>, page 3"
    user.session.undo()
    assert user.dataset.target.y.tolist() == [0, 1, 1, 1]
    user.session.undo()
    assert user.dataset is own


def test_a_students_work_is_no_work_on_the_open_page(user, grades, folder):
    open_lesson(user, folder / "h.lesson")
    given = user.session.experiment
    press(user, Key.Key_Right, Key.Key_Right).open_button.click()
    assert not user.settle().window.lessons.is_open and not user.session.locks.points
    assert user.frame.playhead == user.frame.last > 0
    user.session.undo()
    assert user.window.lessons.is_open and user.session.experiment == given


@pytest.mark.parametrize("opened", ["h.lesson", "s.lesson", None])
def test_the_teachers_copy_is_asked_for_unless_it_is_open(user, folder, opened):
    if opened:
        open_lesson(user, folder / opened)
    user.window.grading.choose()
    if opened != "h.lesson":
        answer_dialog(user, "Teacher’s Copy", folder / "h.lesson")
    answer_dialog(user, "Folder", folder / "in")
    assert [row.done for row in grades_of(user).model.book.rows] == [4, 0, 0]


def test_a_dropped_hand_in_says_what_to_do(user, folder):
    before = user.dataset
    drop(user, folder / "in" / "a.handin")
    assert "a.handin is a student’s hand-in" in user.message and user.dataset is before


def test_a_refusal_is_said_and_grading_again_reads_anew(user, grades, folder):
    grades.grade(folder / "s.lesson", folder / "in")
    assert "students’ copy" in grades_of(user).status.text()
    assert not (grades.model.rowCount() or grades.save_button.isEnabled())
    grades.grade(folder / "h.lesson", folder / "in")
    grades_of(user)
    (folder / "in" / "c.pdf").unlink()
    grades.again_button.click()
    assert grades_of(user).status.text() == "2 hand-ins graded."


def test_the_saved_table_is_that_of_the_command(grades, folder, monkeypatch):
    grades.save_to(folder / "grades.csv")
    assert (folder / "grades.csv").read_bytes().startswith(codecs.BOM_UTF8)
    printed = text_of(f"grade '{folder / 'h.lesson'}' '{folder / 'in'}'")
    assert (folder / "grades.csv").read_text("utf-8-sig") == printed
    fill_the_disk(monkeypatch)
    grades.save_to(folder / "grades.csv")
    assert grades.status.text().startswith("Could not write grades.csv")
