"""Keeps a draft of each lesson that was changed and not saved, after every keystroke."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from playground.core.limits import BadInput, CannotWrite
from playground.core.task import Task
from playground.files.atomic import cause, write_bytes
from playground.files.autosave import ABOUT, AutosaveFolder
from playground.files.lessons.catalog import read_title
from playground.files.lessons.lesson import Lesson
from playground.files.lessons.lesson_file import read_draft, read_lesson, write_draft
from playground.session.autosaver import Autosaver
from playground.session.session import Session
from playground.ui.lessons.lesson_on_disk import LessonOnDisk


class DraftAutosaver(Autosaver):
    def __init__(self, session: Session, folder: AutosaveFolder) -> None:
        super().__init__(session, folder, "draft", delay_ms=0)
        self._lessons: dict[Path, Lesson | None] = {}
        self.files: dict[Path, LessonOnDisk] = {}  # The file that each draft is a change to.

    def states(self) -> dict[Path, Lesson | None]:
        return self._lessons

    def write(self, path: Path) -> Task[None]:
        lesson = self._lessons[path]
        assert lesson
        file = self.files.get(path)
        origin = [str(file.path.absolute()), file.stamp] if file and file.path else None
        return _written(lesson, path, origin)

    def explained(self, error: Exception) -> Exception:
        reason = cause(error) if isinstance(error, OSError) else str(error).rstrip(".")
        return CannotWrite(
            f"No draft of your lesson could be kept ({reason}). Save the lesson to keep it."
        )

    def keep(self, path: Path, lesson: Lesson | None) -> None:
        """None removes the draft."""
        self._lessons[path] = lesson
        self.mark_outdated(path)  # Another window may have written the file, or taken it.
        self.notice_change()

    def is_latest(self, path: Path, lesson: Lesson) -> bool:
        return self._lessons.get(path, lesson) == lesson

    def unwritten(self) -> dict[Path, Lesson | None]:
        """What only memory holds, so that a write that failed loses nothing."""
        return {path: each for path, each in self._lessons.items() if not self.is_on_disk(path)}

    def listing(self) -> dict[Path, str]:
        """A line for each unsaved lesson, newest first."""
        unwritten = self.unwritten()
        lines = {path: lesson.title for path, lesson in unwritten.items() if lesson}
        for path, time in self.folder.stored().items():
            if path not in unwritten:
                with suppress(OSError, ValueError):
                    lines[path] = (
                        f"{read_title(path)} ({datetime.fromtimestamp(time):%b %d, %H:%M})"
                    )
        return lines

    def take_over(self, path: Path) -> Path:
        """A new name for a draft that another window may have open, and may yet write to."""
        taken = path.rename(self.folder.new_path())
        with suppress(OSError):
            path.with_suffix(ABOUT).rename(taken.with_suffix(ABOUT))
        return taken


def recover_draft(path: Path) -> Task[tuple[Lesson, LessonOnDisk]]:
    """With its file, if that can still be read. The old stamp tells whether it has changed."""
    lesson = yield from read_draft(path)
    with suppress(OSError, ValueError, TypeError, BadInput):
        name, (time, size) = json.loads(path.with_suffix(ABOUT).read_bytes())
        saved = yield from read_lesson(Path(name))
        if not saved.for_students:
            return lesson, LessonOnDisk(Path(name), saved, (time, size))
    return lesson, LessonOnDisk()


def _written(lesson: Lesson, path: Path, origin: object) -> Task[None]:
    yield from write_draft(lesson, path)
    if origin:
        yield from write_bytes(path.with_suffix(ABOUT), json.dumps(origin).encode())
