"""The file that a lesson belongs to through all its edits."""

from dataclasses import dataclass
from pathlib import Path

from playground.files.disk import Stamp, stamp_of
from playground.files.lessons.lesson import Lesson


@dataclass(eq=False)
class LessonOnDisk:
    path: Path | None = None
    lesson: Lesson | None = None  # What the file holds…
    stamp: Stamp | None = None  # …as this window last saw it.
    sent: Lesson | None = None  # The last that this window set out to write, if any.

    def holds(self, lesson: Lesson) -> bool:
        return bool(self.path and lesson == self.lesson and stamp_of(self.path) == self.stamp)
