"""A homework of four pages, and what its tests do alike.

Its points lie at x = −1 and x = 1, two of each class. With both on their margin the SVM has w = 1,
so the margin is 2 wide. With C below 1/4 it has w = 4 C, and the margin is 1 / (2 C) wide.
"""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import write_lesson, write_student_copy

POINTS = Dataset.of(
    "Square", ("x", "y"), ("A", "B"), [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1]
)
SVM = Model("svm", "l2", C=10.0, standardize=False)
SCENE = Scene(Experiment(POINTS, models=(SVM,)), View(box=((-3, 3), (-3, 3))))
MARGIN = Page(
    SCENE,
    "What C buys",
    "The margin is 2 / ‖<b>w</b>‖ wide, with w = (w<sub>1</sub>, w<sub>2</sub>).",
    answer="C = 0.1 will do.",
    play="none",
    solution=replace(SCENE.experiment, models=(replace(SVM, C=0.1),)),
    markup=True,
    exercise=Exercise(Check("margin", 3), "What did the wider margin cost?"),
    locks=Locks(points=True),
)
NUMBER = Page(
    SCENE,
    question="How wide is the margin?",
    answer="It is 2 wide.",
    play="none",
    exercise=Exercise(Check("number", 2)),
)
BREAK = Page(
    SCENE,
    play="none",
    exercise=Exercise(Check("not-separable", 1)),
    locks=Locks(model=True, verdict=True),
    tool="relabel",
)
WORDS = Page(SCENE, play="none", exercise=Exercise(written="What have you learned?"))
HOMEWORK = Lesson("Homework 1", (MARGIN, NUMBER, BREAK, WORDS))


def open_homework(user, folder, lesson=HOMEWORK, for_students=False, name="homework.lesson"):
    finish((write_student_copy if for_students else write_lesson)(lesson, folder / name))
    user.window.lessons.open_file(folder / name)
    return user.settle().window.lessons.pane


def status(user):
    return user.settle().window.lessons.pane.status.text()


def write(user, field, text):
    user.settle().window.lessons.pane.scroller.ensureWidgetVisible(field)
    user.click(field)
    type_keys(user, text)


def type_keys(user, text):
    """Key by key through the window, where shortcuts get their chance."""
    for character in text:
        QTest.sendKeyEvent(
            QTest.KeyAction.Click,
            user.window.windowHandle(),
            Qt.Key(ord(character.upper())),
            character,
            Qt.KeyboardModifier.NoModifier,
        )


def go_to(user, number):
    user.pick(user.window.lessons.pane.pages, f"{number}. ")
    user.settle()


def marks(user):
    menu = user.settle().window.lessons.pane.pages
    menu.aboutToShow.emit()
    return [action.text().partition("\t")[2] for action in menu.actions() if "\t" in action.text()]


def command(user, text):
    bar = user.window.menu_bar
    bar.refresh()
    return next(action for action in bar.commands if action.iconText().startswith(text))
