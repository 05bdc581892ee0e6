"""Lessons that were changed and not saved: a file each, with every column and class."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from playground.core.task import Task
from playground.files.lessons.catalog import lesson_at
from playground.files.lessons.lesson import Lesson
from playground.files.lessons.lesson_file import write_draft
from playground.files.suffixes import LESSON


@dataclass(frozen=True)
class Draft:
    title: str
    path: Path
    changed: datetime


def new_path(folder: Path) -> Path:
    """A name that no other window has."""
    return folder / f"draft-{os.urandom(8).hex()}{LESSON}"


def stored(folder: Path) -> list[Draft]:
    """Newest first."""
    drafts = []
    for path in folder.glob(f"draft-*{LESSON}"):
        # Another window may remove its draft at any moment.
        with suppress(OSError, ValueError):
            changed = datetime.fromtimestamp(path.stat().st_mtime)
            drafts.append(Draft(lesson_at(path, path.stem).title, path, changed))
    return sorted(drafts, key=lambda draft: draft.changed, reverse=True)


def update(changes: Mapping[Path, Lesson | None]) -> Task[None]:
    """Write each lesson to its path, and remove the files that have None."""
    for path, lesson in changes.items():
        yield None
        if lesson:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield from write_draft(lesson, path)
        else:
            path.unlink(missing_ok=True)
