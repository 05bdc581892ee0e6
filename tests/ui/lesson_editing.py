"""What the tests of the lesson editor do alike, with real mouse and key events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox

from playground.ui.lessons.editor import LessonEditor
from tests.ui.file_work import refocus, shown


def commands(user):
    """The entries of the menus that can be chosen now, by their text."""
    user.window.menu_bar.refresh()
    usable = (a for a in user.window.menu_bar.commands if a.isVisible() and a.isEnabled())
    return {action.text().replace("&", "").removesuffix("…"): action for action in usable}


def run(user, text):
    commands(user)[text].trigger()
    return user.settle()


def focused(user, editor):
    editor.activateWindow()
    user.until(editor.isActiveWindow).settle()
    return editor


def open_editor(user, command="Add This as a Page", tab="words"):
    editor = focused(user, shown(run(user, command), LessonEditor))
    go_to(user, editor, tab)
    return editor


def edit_page(user, tab="words"):
    return open_editor(user, "Edit This Page", tab)


def go_to(user, editor, tab):
    user.click(editor.tabs.buttons[tab])
    user.settle()


def press(editor, *keys):
    for key in keys:
        QTest.keySequence(editor.windowHandle(), QKeySequence(key))


def write(user, field, text):
    """In place of what the field holds."""
    user.settle().click(field)
    press(field.window(), "Ctrl+A", "Backspace")
    QTest.keyClicks(field.window().focusWidget(), text)


def check(user, switch):
    user.settle().click(switch, QPoint(7, switch.height() // 2))


def set_task(user, editor, kind, value="", tolerance=""):
    go_to(user, editor, "exercise")
    user.choose(editor.exercise.kind, kind)
    for field, text in ((editor.exercise.value, value), (editor.exercise.tolerance, tolerance)):
        if text:
            write(user, field, text)


def click_button(user, editor, text="Done"):
    buttons = editor.findChild(QDialogButtonBox).buttons()
    button = next(button for button in buttons if button.text().replace("&", "") == text)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def leave(user, editor, text="Done"):
    click_button(user, editor, text)
    assert not shown(user, LessonEditor)
    return refocus(user)


def lesson_of(user):
    return user.window.lessons.player.opened.lesson
