"""Students against exercises. Every result is worked out here, and none is read from a file."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path

from playground.core.limits import BadInput
from playground.core.task import Task, silently
from playground.files.lessons.hand_in import HandIn, Work
from playground.files.lessons.hand_in_folder import FoundFile, find_files, read_found
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import read_lesson
from playground.files.names import quoted
from playground.session.exercises.grading_work import Cell, PageGrader


@dataclass(eq=False)
class Row:
    """One file."""

    file: str
    hand_in: HandIn | None  # None if it cannot be graded.
    problems: list[str] = field(default_factory=list)  # Sentences.
    cells: list[Cell] = field(default_factory=list)  # One for each exercise, as they are graded.
    namesake: int = 0  # Its place, from 1, among hand-ins that have the same name.

    @property
    def student(self) -> str:
        return " ".join(self.hand_in.name.split()) if self.hand_in else ""

    @property
    def problem(self) -> str:
        return " ".join(self.problems)

    @property
    def done(self) -> int:
        return sum(cell.is_done for cell in self.cells)

    def cell(self, k: int) -> Cell | None:
        return self.cells[k] if k < len(self.cells) else None


@dataclass(frozen=True, eq=False)
class Gradebook:
    """`grade` fills in the rows' cells, and another thread may read them meanwhile."""

    lesson: Lesson
    rows: tuple[Row, ...]  # By student, and then those without a name, by file.
    note: str = ""

    @cached_property
    def exercises(self) -> list[tuple[int, Page]]:
        """Each with the number of its page."""
        return [(n, page) for n, page in enumerate(self.lesson.pages, 1) if page.exercise]

    @property
    def task_count(self) -> int:
        return sum(page.check is not None for page in self.lesson.pages)

    @cached_property
    def hand_in_count(self) -> int:
        return sum(row.hand_in is not None for row in self.rows)

    def grade(self) -> Task[None]:
        graders = [(page.id, PageGrader(page)) for _, page in self.exercises]
        for k, row in enumerate(self.rows):
            for page_id, grader in graders if row.hand_in else ():
                assert row.hand_in
                yield k / len(self.rows)
                row.cells.append((yield from grader.grade(row.hand_in.work.get(page_id, Work()))))


def read_teacher_copy(path: Path) -> Task[Lesson]:
    """A students' copy serves as well if nothing that is checked was taken out of it."""
    lesson = yield from read_lesson(path)
    if not lesson.has_exercises:
        raise BadInput(f"{path.name} has no exercises, so there is nothing to grade.")
    exercises = (page.exercise for page in lesson.pages if page.exercise)
    if lesson.for_students and any(e.asks_number and not e.has_number for e in exercises):
        raise BadInput(
            f"{path.name} is the students’ copy, which lacks the right numbers: "
            "grade with the teacher’s copy."
        )
    return lesson


def read_gradebook(lesson_path: Path, places: Sequence[Path]) -> Task[Gradebook]:
    """With every row, and no cell graded yet."""
    lesson = yield from silently(read_teacher_copy(lesson_path))
    files = yield from find_files(places, lesson_path)
    rows = []
    for k, found in enumerate(files):
        yield k / len(files)
        rows.append((yield from silently(_row(found, lesson))))
    rows.sort(key=lambda r: (not r.hand_in, not r.student, _plain(r.student), _plain(r.file)))
    for name, group in groupby(rows, lambda row: _plain(row.student)):
        alike = list(group)
        for place, row in enumerate(alike if name and len(alike) > 1 else (), 1):
            row.namesake = place
            row.problems.append("Another hand-in has the same name.")
    note = f"{lesson_path.name} is the students’ copy, not the teacher’s." * lesson.for_students
    return Gradebook(lesson, tuple(rows), note)


def _row(found: FoundFile, lesson: Lesson) -> Task[Row]:
    try:
        hand_in = yield from read_found(found.path, lesson)
    except BadInput as error:
        return Row(found.name, None, [str(error)])
    except Exception as error:  # No one file may stop the rest.
        return Row(found.name, None, [f"Cannot read {found.path.name} ({type(error).__name__})."])
    row = Row(found.name, hand_in)
    if not row.student:
        row.problems.append("The hand-in has no name.")
    if hand_in.title != lesson.title:
        row.problems.append(f"The student’s copy had the title {quoted(hand_in.title)}.")
    return row


def _plain(name: str) -> str:
    """Émile sorts beside Emil."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
