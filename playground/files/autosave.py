"""Where unsaved work is kept for after a crash or a quit: three folders beside the settings.

One has a saved file for each window, with all its unsaved scenes. One has a draft for each unsaved
lesson, with every column and class. One has a hand-in for each lesson that a student has worked on.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playground.files.atomic import TEMPORARY_FILES
from playground.files.suffixes import HAND_IN, LESSON, SAVED

# What may lie beside an autosave: its line in the menu, and a mark once it was offered.
ABOUT, OFFERED = ".about", ".offered"
_DAY_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class AutosaveFolder:
    path: Path
    name: str  # That of a new file, with {} for its own part.
    pattern: str  # The files that count as unsaved work.

    def new_path(self) -> Path:
        """A name that no other window has."""
        return self.path / self.name.format(os.urandom(8).hex())

    def stored(self) -> dict[Path, float]:
        """Each file with its time, newest first, including those of windows that are still open."""
        times = {}
        for path in self.path.glob(self.pattern):
            with suppress(OSError):  # Another window may remove its file at any moment.
                times[path] = path.stat().st_mtime
        return dict(sorted(times.items(), key=lambda item: item[1], reverse=True))

    def remove_leftovers(self) -> None:
        """The temporary files of processes that were killed before they had a whole file."""
        for path in self.path.glob(TEMPORARY_FILES):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _DAY_SECONDS:
                    path.unlink()


def scenes_folder(settings_file: Path) -> AutosaveFolder:
    return AutosaveFolder(settings_file.parent / "autosave", f"autosave-{{}}{SAVED}", f"*{SAVED}")


def drafts_folder(settings_file: Path) -> AutosaveFolder:
    folder = settings_file.parent / "lesson-drafts"
    return AutosaveFolder(folder, f"draft-{{}}{LESSON}", f"draft-*{LESSON}")


def work_folder(settings_file: Path) -> AutosaveFolder:
    return AutosaveFolder(settings_file.parent / "lesson-work", f"{{}}{HAND_IN}", f"*{HAND_IN}")


def remove_autosave(path: Path) -> None:
    for each in (path, path.with_suffix(ABOUT), path.with_suffix(OFFERED)):
        with suppress(FileNotFoundError, NotADirectoryError):
            each.unlink()
