"""Keeps a teacher's unsaved lessons on disk, off the GUI thread."""

from collections.abc import Callable
from pathlib import Path

from playground.files.lessons import drafts
from playground.files.lessons.lesson import Lesson
from playground.session.session import Session


class Keeper:
    def __init__(self, session: Session, folder: Path, failed: Callable[[Exception], None]) -> None:
        self._jobs, self.folder, self._failed = session.jobs, folder, failed
        # What the disk has yet to learn. A write that failed stays here, so nothing is lost.
        self._pending: dict[Path, Lesson | None] = {}
        self._latest: dict[Path, Lesson | None] = {}
        self._afterward: Callable[[], object] | None = None

    @property
    def up_to_date(self) -> bool:
        return not self._pending

    def is_latest(self, path: Path, lesson: Lesson) -> bool:
        return self._latest.get(path, lesson) is lesson

    def keep(self, path: Path, lesson: Lesson | None) -> None:
        """None removes the draft."""
        self._pending[path] = self._latest[path] = lesson
        self.flush()

    def flush(self, afterward: Callable[[], object] | None = None) -> None:
        self._afterward = afterward
        task = drafts.update(dict(self._pending))
        self._jobs.start("draft", task, self._written, failed=self._refused)

    def give_up(self) -> None:
        self._pending.clear()

    def unwritten(self, path: Path) -> Lesson | None:
        return self._pending.get(path)

    def listing(self) -> dict[Path, str]:
        """A line for each unsaved lesson, newest first."""
        lines = {path: lesson.title for path, lesson in self._pending.items() if lesson}
        for draft in drafts.stored(self.folder):
            if draft.path not in self._pending:
                lines[draft.path] = f"{draft.title} ({draft.changed:%b %d, %H:%M})"
        return lines

    def claim(self, path: Path) -> Path:
        """A new name for a draft that another window may have open, and may yet write to."""
        return path.rename(drafts.new_path(self.folder))

    def _written(self, _: None) -> None:
        self._pending.clear()
        if self._afterward:
            self._afterward()

    def _refused(self, error: Exception) -> None:
        # A draft that cannot be removed costs nothing, and must not keep the window open.
        self._pending = {path: lesson for path, lesson in self._pending.items() if lesson}
        if self._pending:
            self._failed(error)
        else:
            self._written(None)
