"""Saving a lesson: the teacher's copy, and the students' copy that is made from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from playground.core.task import Task
from playground.files.atomic import write_failure
from playground.files.disk import Stamp, same_file, stamp_of
from playground.files.file_names import file_named, no_device
from playground.files.lessons.lesson import Lesson, new_id
from playground.files.lessons.lesson_file import is_teacher_copy, write_lesson, write_student_copy
from playground.files.suffixes import LESSON
from playground.session.background.file_queue import FileQueue
from playground.session.session import Session
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.lessons.lesson_on_disk import LessonOnDisk
from playground.ui.lessons.open_lesson import OpenLesson
from playground.ui.lessons.saved_contents import contents

_TEACHER, _STUDENTS = " (teacher)", " (students)"
_KINDS = {LESSON: "Lesson"}
Then = Callable[[], object] | None


class LessonSaver(QObject):
    saved = Signal(object)  # The OpenLesson as it was when the save began.
    told = Signal(str, object)  # A message, and any LessonOnDisk whose students' copy to offer.
    failed = Signal(object)

    def __init__(
        self, parent: QObject, session: Session, recent: RecentFiles, front: Callable[[], QWidget]
    ) -> None:
        """`front` gives the window that a question belongs over."""
        super().__init__(parent)
        self._recent, self._front = recent, front
        self._queue = FileQueue(self, session.jobs, "save_lesson")
        self._has_failed = self._closing = False

    def save(self, opened: OpenLesson, then: Then = None) -> None:
        from playground.ui.dialogs.file_dialogs import confirm

        file = opened.on_disk
        if file.path is None or _would_give_answers_away(opened.lesson, file):
            self.save_as(opened, then)
        elif self._queue.busy or stamp_of(file.path) in (file.stamp, None):
            self._write(opened, then, file.path)
        else:
            question = f"{file.path.name} was changed outside this window. Replace it?"
            confirm(
                self._front(), question, "Replace", partial(self._write, opened, then, file.path)
            )

    def save_as(self, opened: OpenLesson, then: Then = None) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write

        title = "Save the Teacher’s Copy" if _is_homework(opened.lesson) else "Save the Lesson"
        chosen = partial(self._write, opened, then)
        ask_to_write(self._front(), title, _KINDS, self._suggestion(opened), chosen)

    def save_for_students(self, opened: OpenLesson) -> None:
        """Hand-ins are graded against the teacher's copy, so that is brought up to date first."""
        ask = partial(self._ask_for_students, opened.on_disk)
        if opened.on_disk.holds(opened.lesson):
            ask()
        else:
            self.save(opened, ask)

    def finish_now(self) -> bool:
        """Says whether all that was pending has been written."""
        self._has_failed = False
        self._closing = True
        self._queue.finish_now()
        self._closing = False
        return not self._has_failed

    def _suggestion(self, opened: OpenLesson) -> Path:
        lesson, file = opened.lesson, opened.on_disk
        ending = _TEACHER * _is_homework(lesson) + LESSON
        if not (file.path and file.lesson):
            return file_named(lesson.title, ending, self._recent.folder())
        if lesson.title != file.lesson.title:
            return file_named(lesson.title, ending, file.path.parent)
        if _is_homework(lesson) and not _is_named_for_teacher(file.path):
            return file_named(file.path.stem, ending, file.path.parent)
        return file.path

    def _write(self, opened: OpenLesson, then: Then, path: Path) -> None:
        lesson, file = opened.lesson, opened.on_disk
        retitled = file.lesson and file.lesson.title != lesson.title
        if retitled and file.path and path != file.path and not same_file(path, file.path):
            lesson = replace(lesson, id=new_id())  # The old lesson's hand-ins are not this one's.
        file.sent = lesson
        self.told.emit(f"Saving {path.name}…", None)
        done = partial(self._written, opened, lesson, path, then)
        self._queue.add(_stored(lesson, path), done, partial(self._fail, path))

    def _written(
        self, opened: OpenLesson, lesson: Lesson, path: Path, then: Then, stamp: Stamp | None
    ) -> None:
        file = opened.on_disk
        file.path, file.lesson, file.stamp = path, lesson, stamp
        self._recent.add(resolved(path))
        self.saved.emit(opened)
        warning = " It holds the answers, so do not hand it out." * lesson.has_withheld_answers
        offer = file if _is_homework(lesson) and not then else None
        self.told.emit(f"Saved {path.name}.{warning}{contents(lesson)}", offer)
        if then and not self._closing:
            then()

    def _ask_for_students(self, file: LessonOnDisk) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write

        assert file.path and file.lesson
        stem = file.path.stem
        stem = stem.replace(_TEACHER, "") if _TEACHER in stem else stem + _STUDENTS
        suggestion = file.path.with_name(no_device(stem + LESSON))
        if is_teacher_copy(suggestion):
            suggestion = suggestion.with_stem(stem + _STUDENTS)
        chosen = partial(self._write_for_students, file)
        ask_to_write(self._front(), "Save the Students’ Copy", _KINDS, suggestion, chosen)

    def _write_for_students(self, file: LessonOnDisk, path: Path) -> None:
        lesson, teachers = file.lesson, file.path
        assert lesson and teachers
        if same_file(path, teachers) or is_teacher_copy(path):
            text = f"{path.name} is a teacher’s copy, which grading needs, so it stays as it is."
            self.told.emit(f"{text} Give the students’ copy another name.", file)
            return
        text = f"Saved {path.name}: hand this one out, and keep {teachers.name} for grading."
        self.told.emit(f"Saving {path.name}…", None)
        self._queue.add(
            write_student_copy(lesson, path),
            lambda _: self.told.emit(text, None),
            partial(self._fail, path),
        )

    def _fail(self, path: Path, error: Exception) -> None:
        self._has_failed = True
        self.failed.emit(write_failure(path, error))


def _stored(lesson: Lesson, path: Path) -> Task[Stamp | None]:
    yield from write_lesson(lesson, path)
    return stamp_of(path)


def _is_homework(lesson: Lesson) -> bool:
    return any(page.is_handed_in for page in lesson.pages)


def _is_named_for_teacher(path: Path) -> bool:
    return _TEACHER in path.stem


def _would_give_answers_away(lesson: Lesson, file: LessonOnDisk) -> bool:
    """A file that had no answers to withhold may be the very one that students get."""
    assert file.path and file.lesson
    is_first = lesson.has_withheld_answers and not file.lesson.has_withheld_answers
    return is_first and not _is_named_for_teacher(file.path)
