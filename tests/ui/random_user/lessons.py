"""Lessons and homework, as a student does them and as a teacher grades them."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication

from playground.core.locks import Locks
from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.lessons.exercise import CHECK_KINDS, Check, Exercise
from playground.files.lessons.lesson import Lesson, Page, as_lesson_data, new_id
from playground.files.lessons.lesson_file import read_lesson, write_lesson, write_student_copy
from playground.ui.lessons.open_lesson import OpenLesson
from tests.homework import homework
from tests.ui.homework import HOMEWORK, type_keys
from tests.ui.random_user import controls, plot
from tests.ui.random_user.gesture import (
    TYPED,
    controls_in,
    gesture,
    in_sight,
    need,
    operate,
    pick_from,
    run,
)

WORDS = ["Because b. ", "<b>x</b> & y", "r?", " ", "=1+1"]  # Some letters are shortcuts too.


def _scene_for_page(walker):
    scene = walker.session.scene
    dataset = as_lesson_data(scene.experiment.dataset)
    return replace(scene, experiment=replace(scene.experiment, dataset=dataset))


def _random_locks(walker):
    return Locks(*map(walker.chance, (0.4, 0.4, 0.5, 0.5)))


def _shown(walker):
    return need(walker.window.lessons.player.shown)


def _turn_to(walker, wanted):
    """A page with such an exercise, in this lesson or else in a homework."""
    player = walker.window.lessons.player
    for is_last_try in (False, True):
        pages = player.opened.lesson.pages if player.opened else ()
        if found := [k for k, page in enumerate(pages) if page.exercise and wanted(page.exercise)]:
            player.jump_to(player.index if player.index in found else walker.random.choice(found))
            for _ in range(3):  # For the layout.
                QApplication.processEvents()
            return walker.window.lessons.pane
        need(not is_last_try)
        open_homework(walker)


def _type_into(walker, field, text):
    walker.window.lessons.pane.scroller.ensureWidgetVisible(field)
    need(in_sight(field))
    walker.user.click(field)
    need(field.hasFocus())  # The click may only have closed a popover.
    type_keys(walker.user, text)


@gesture(1)
def start_lesson(walker):
    # The million points have a test of their own.
    walker.window.lessons.start(walker.random.choice(built_in_lessons()[:-1]).id)


@gesture(3)
def page_keys(walker):
    walker.user.key(walker.random.choice(["PgDown", "PgDown", "PgUp"]))


@gesture(0.5)
def locked_lesson(walker):
    """Pages of the points on screen, and of the same again."""
    scene = _scene_for_page(walker)
    pages = tuple(Page(scene, "Locked", play="none", locks=_random_locks(walker)) for _ in range(4))
    walker.lesson_witness.watch_locks(pages)
    walker.window.lessons.player.begin(OpenLesson(Lesson("Homework", pages)))


@gesture(0.5)
def open_homework(walker):
    """Either copy of a small homework, or of one with random tasks on the points on screen."""
    lesson = walker.random.choice([replace(HOMEWORK, id=new_id()), homework(), None])
    if not lesson:
        scene = _scene_for_page(walker)
        checks = [Check(kind, walker.random.choice([0, 1, 5])) for kind in CHECK_KINDS]
        checks = [check for check in checks if not check.unfit_for(scene.experiment)]
        exercises = (Exercise(check, "Why?") for check in walker.random.choices(checks, k=3))
        pages = (Page(scene, exercise=each, locks=_random_locks(walker)) for each in exercises)
        lesson = Lesson("Random tasks", tuple(pages))
    teachers, students = walker.folder / "set (teacher).lesson", walker.folder / "set.lesson"
    finish(write_lesson(lesson, teachers))
    finish(write_student_copy(lesson, students))
    walker.lesson_witness.teacher_copies[students] = finish(read_lesson(teachers))
    walker.window.lessons.open_file(students if walker.chance(0.6) else teachers)
    walker.witness.wait()


@gesture(0.4)
def reopen_lesson(walker):
    path = need(_shown(walker).progress.opened.path)
    run(walker, "Close the Lesson")
    walker.window.lessons.open_file(path)


@gesture(0.8)
def close_lesson(walker):
    run(walker, "Close the Lesson")


@gesture(3)
def work_on_task(walker):
    _turn_to(walker, lambda exercise: exercise.check and not exercise.asks_number)
    walker.witness.wait()
    walker.random.choice([controls.control, plot.drag_point, plot.flip_label, plot.click])(walker)


@gesture(1)
def type_number(walker):
    field = _turn_to(walker, lambda exercise: exercise.asks_number).number
    _type_into(walker, field, walker.random.choice([*TYPED, "4", "2"]))
    if walker.chance(0.8):
        walker.user.key("Return")


@gesture(1.5)
def type_words(walker):
    field = _turn_to(walker, lambda exercise: exercise.written).words
    before, words = field.toPlainText(), walker.random.choice(WORDS)
    _type_into(walker, field, words)
    assert len(field.toPlainText()) == len(before + words) and words in field.toPlainText()


@gesture(1)
def next_without_answer(walker):
    run(walker, "Next Page, Without the Answer")


@gesture(1)
def page_list(walker):
    _shown(walker)
    need(pick_from(walker, walker.window.lessons.pane.pages))


@gesture(1)
def lesson_pane(walker):
    need(operate(walker, controls_in(walker.window.lessons.pane)))


@gesture(0.6)
def reset_page(walker):
    run(walker, "Reset This Page")


@gesture(0.6)
def unlock(walker):
    run(walker, "Unlock the Pages")


@gesture(0.3)
def start_over(walker):
    run(walker, "Start Over")


@gesture(0.6)
def hand_in(walker):
    _turn_to(walker, bool)
    walker.witness.wait()
    run(walker, "Hand In")


def _handed_in(walker):
    """The open lesson's hand-in, which is made now if there is none."""
    hand_ins = walker.lesson_witness.hand_ins
    if _shown(walker).progress.opened.lesson.id not in hand_ins:
        hand_in(walker)
        walker.leave_dialogs()
    return need(walker.lesson_witness.hand_ins.get(_shown(walker).progress.opened.lesson.id))


@gesture(0.7)
def continue_from_hand_in(walker):
    walker.next_files = [_handed_in(walker)]
    run(walker, "Continue from a Hand-In")
    walker.leave_dialogs()
    walker.witness.wait()


@gesture(0.8)
def grade(walker):
    """Grade a folder that has a hand-in for this lesson, look at some cells, and open one."""
    _handed_in(walker)
    opened, user, random = _shown(walker).progress.opened, walker.user, walker.random
    teachers = walker.folder / "set (teacher).lesson"
    walker.next_files = [teachers] if opened.lesson.for_students else []
    run(walker, "Grade Hand-Ins")
    walker.leave_dialogs(keep_grades=True)
    grades = need(walker.window.grading.grades)
    need(grades.isVisible())
    user.until(lambda: not grades.busy)
    assert "failed" not in grades.status.text()
    for _ in range(3 if (book := grades.model.book) and book.hand_in_count else 0):
        at = random.randrange(book.hand_in_count), random.randrange(grades.model.columnCount())
        grades.grid.setCurrentIndex(grades.model.index(*at))
        QApplication.processEvents()
    if grades.save_button.isEnabled() and walker.chance(0.3):
        grades.save_to(walker.folder / "grades.csv")
    if grades.pane.open_button.isVisible() and grades.pane.open_button.isEnabled():
        user.click(grades.pane.open_button)
        walker.steps["a graded cell opened"] += 1


@gesture(1.2)
def edit_lesson(walker):
    run(walker, walker.random.choice(["Add This as a Page", "Edit This Page"]))


@gesture(0.8)
def save_both_copies(walker):
    """And often open the students' one."""
    students = walker.folder / "handed out.lesson"
    teachers = walker.folder / f"{walker.random.randrange(3)} (teacher).lesson"
    need(need(walker.window.lessons.authoring.opened).lesson.has_exercises)
    for text, path in (("Save the Lesson As", teachers), ("Save the Students’ Copy", students)):
        walker.next_files = [path]
        run(walker, text)
        walker.leave_dialogs()
        walker.witness.wait()
    if students.exists() and walker.chance(0.6):
        walker.window.lessons.open_file(students)
        walker.steps["the students’ copy opened"] += 1
