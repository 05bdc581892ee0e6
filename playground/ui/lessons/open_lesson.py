"""A lesson that is open, and what the student has done on each of its pages."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from playground.files.lessons import BuiltInLesson
from playground.files.lessons.lesson import Lesson
from playground.session.document import Document, OpenScene
from playground.ui.lessons.lesson_on_disk import LessonOnDisk
from playground.ui.lessons.page_player import PagePlayer


@dataclass(frozen=True)
class OpenLesson:
    lesson: Lesson
    built_in: BuiltInLesson | None = None
    path: Path | None = None  # The file that it came from, or was last saved to.
    draft: Path | None = None  # Where its unsaved changes are kept, if it has any.
    on_disk: LessonOnDisk = field(default_factory=LessonOnDisk, compare=False)


@dataclass(eq=False)
class LessonProgress:
    """A lesson, and the pages of it that were shown, by their id."""

    opened: OpenLesson
    shown: dict[str, ShownPage] = field(default_factory=dict)


@dataclass(eq=False)
class ShownPage:
    progress: LessonProgress
    page_player: PagePlayer
    document: Document | None = None  # That of the page's own scene.
    last_seen: OpenScene | None = None  # What was last on screen beside it.
    step: int | None = None  # Where the playhead last was.

    @property
    def index(self) -> int | None:
        """None once the page has been removed from its lesson."""
        pages, wanted = self.progress.opened.lesson.pages, self.page_player.page.id
        return next((k for k, page in enumerate(pages) if page.id == wanted), None)
