"""Answers whatever a gesture has opened: menus, questions, file dialogs and the lesson editor."""

import re
from pathlib import Path

from PySide6.QtCore import QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu, QMessageBox

from playground.ui.dialogs.progress import ProgressDialog
from playground.ui.export.exam_dialog import ExamDialog
from playground.ui.lessons.editor import LessonEditor
from playground.ui.lessons.hand_in_dialog import HandInDialog
from tests.ui.file_work import shown
from tests.ui.lesson_editing import click_button, press
from tests.ui.random_user.gesture import NAMES, controls_in, operate, pick_from

_MOST_IN_A_ROW = 30


def leave_dialogs(walker, keep_grades=False):
    """Says whether there were any."""
    window, any_open = walker.window, bool(_front())
    for _ in range(_MOST_IN_A_ROW):
        if not (front := _front()):
            break
        _answer(walker, front)
        QApplication.processEvents()
    else:
        raise AssertionError(f"{front} does not go away")
    if window.blank_screen.isVisible():
        _uncover(walker)
    if keep_grades:
        return any_open
    if (grades := window.grading.grades) and grades.isVisible():
        grades.close()
    if not window.isActiveWindow():
        window.activateWindow()
        QApplication.processEvents()
    return any_open


def dismiss_when_waiting(window):
    """Some of Qt's own menus, such as a scroll bar's, wait in a loop and would hold up the run."""

    def dismiss():
        if QThread.currentThread().loopLevel() and (front := _front()):
            front.close()

    timer = QTimer(window, interval=200)
    timer.timeout.connect(dismiss)
    timer.start()


def _front():
    if front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        return front
    windows = QApplication.topLevelWidgets()
    return next((w for w in windows if isinstance(w, QDialog) and w.isVisible()), None)


def _answer(walker, front):
    if isinstance(front, QMenu):
        front.close()
        pick_from(walker, front)
    elif isinstance(front, QFileDialog):
        _name_file(walker, front)
    elif isinstance(front, QMessageBox):
        _confirm(walker, front)
    elif isinstance(front, LessonEditor):
        _edit(walker, front)
    elif isinstance(front, HandInDialog):
        _hand_in(walker, front)
    elif isinstance(front, ExamDialog):
        _export_for_exam(walker, front)
    elif front is walker.window.documents.opener.preview:
        front.accept()
        if front.isVisible():
            front.reject()
    elif isinstance(front, QDialog):
        front.reject()
        walker.steps["slow work canceled"] += isinstance(front, ProgressDialog)
    else:
        front.close()


def _uncover(walker):
    """The press that brings the picture back does nothing else."""
    screen, before = walker.window.blank_screen, walker.session.experiment
    is_opening = walker.session.jobs.busy("open")
    if walker.chance(0.5):
        walker.user.click(screen)
    else:
        walker.user.key(walker.random.choice(["B", "PgDown", "Esc", "Space", "I", "Del"]))
    assert screen.isHidden() and walker.window.appearance.presenting
    assert is_opening or walker.session.experiment is before
    walker.steps["a blank screen ended"] += 1


def _name_file(walker, dialog):
    """Only ever a name in the scratch folder."""
    random = walker.random
    chosen = random.choice(dialog.nameFilters() or [""])
    suffixes = re.findall(r"\*(\.\w+)", chosen)
    saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
    if dialog.fileMode() == QFileDialog.FileMode.Directory:
        path = walker.folder / "hand-ins"
    elif walker.next_files:
        path = walker.next_files.pop()
    elif walker.chance(0.3):
        path = None
    elif saving:
        path = walker.folder / f"{random.randrange(3)}{suffixes[0]}"
    else:
        path = random.choice(walker.files(*suffixes) or [None])
    if not path:
        dialog.reject()
        return
    # Qt would ask about replacing in a loop of its own.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    assert Path(dialog.selectedFiles()[0]).is_relative_to(walker.folder)
    walker.steps[f"dialog: {dialog.windowTitle()}"] += 1
    dialog.accept()


def _confirm(walker, box):
    answer = walker.random.choice([*box.buttons(), *box.buttons()[:1]])
    if box.buttonRole(answer) == QMessageBox.ButtonRole.DestructiveRole:
        walker.steps[f"confirmed: {answer.text()}"] += 1
        if " work" in box.text():
            walker.lesson_witness.forget_answers()
    answer.click()


def _hand_in(walker, dialog):
    dialog.field.setText(walker.random.choice(["Ada", "Émile  Zola", "con", " ", *NAMES]))
    if not dialog.save.isEnabled():
        dialog.reject()
        return
    path = walker.folder / "hand-ins" / f"{walker.random.randrange(6)}.handin"
    path.unlink(missing_ok=True)
    seen = walker.lesson_witness.seen_by_student()
    dialog.save.click()
    walker.next_files = [path]
    _name_file(walker, shown(walker.user, QFileDialog))
    walker.user.until(lambda: not walker.session.jobs.busy("hand_in"))
    walker.lesson_witness.check_hand_in(path, *seen)


def _export_for_exam(walker, dialog):
    switch = walker.random.choice(list(dialog.switches.values()))
    operate(walker, [switch])
    walker.witness.wait()
    if ways_on := [each for each in (dialog.copy, dialog.save) if each.isEnabled()]:
        walker.random.choice(ways_on).click()
        walker.steps["an exam figure copied or saved"] += 1
    else:
        dialog.reject()


def _edit(walker, editor):
    """A few changes. It stays open if it asks a question of its own, which is answered first."""
    random = walker.random
    editor.activateWindow()
    QApplication.processEvents()
    for _ in range(random.randrange(1, 7)):
        random.choice([_format, _set_task, _use_form, _use_form])(walker, editor)
        QApplication.processEvents()
        if _front() is not editor:
            return
    if walker.chance(0.15):
        press(editor, "Ctrl+S")
        return
    click_button(walker.user, editor, "Done" if walker.chance(0.85) else "Cancel")
    if editor.isVisible():  # A task is unfinished.
        click_button(walker.user, editor, "Cancel")


def _format(walker, editor):
    editor.show_tab(tab := walker.random.choice(["words", "exercise"]))
    boxes = list(editor.words.texts.values()) if tab == "words" else [editor.exercise.written]
    (box := walker.random.choice(boxes)).setFocus()
    for _ in range(2):
        keys = ["Ctrl+B", "Ctrl+,", "Ctrl+.", "Shift+Left", "Return", "Ctrl+Z", "Backspace"]
        press(editor, walker.random.choice(keys))
        QTest.keyClicks(box, walker.random.choice(["w", "a<b", "&amp; ", "<b>"]))
    if walker.chance(0.3):
        editor.formats.symbols.click()
        walker.random.choice(list(editor.formats.popup.buttons.values())).click()
    walker.steps["editor: formatted text"] += 1


def _set_task(walker, editor):
    editor.show_tab("exercise")
    kind, value = editor.exercise.kind, editor.exercise.value
    walker.user.choose(kind, kind.itemData(walker.random.randrange(kind.count())))
    if value.isVisible():
        value.selectAll()
        QTest.keyClicks(value, walker.random.choice(["0", "1", "3", "2", "0,5"]))
    walker.steps["editor: a task"] += 1


def _use_form(walker, editor):
    editor.show_tab(tab := walker.random.choice(["words", "exercise", "plot", "plot"]))
    QApplication.processEvents()
    # Enter in a field would close the editor.
    found = [w for w in controls_in(getattr(editor, tab)) if not isinstance(w, QLineEdit)]
    around = [editor.pages, editor.up, editor.down, editor.remove]
    walker.steps["editor: a control"] += operate(walker, found * 2 + around)
