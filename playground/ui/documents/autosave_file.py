"""A window's autosave file, and the files that closed windows left behind."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from playground.core.task import Task
from playground.core.words import counted
from playground.files.autosave import ABOUT, OFFERED, AutosaveFolder
from playground.files.saved import SavedScene, save_scenes
from playground.session.text.formatting import short


class AutosaveFile:
    """Beside it lie its lock, its description and a mark once it was offered."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._about, self._offered = path.with_suffix(ABOUT), path.with_suffix(OFFERED)
        self._lock = QLockFile(str(path.with_suffix(".lock")))

    def claim(self) -> bool:
        """False while another window has it. The lock of a process that died counts for nothing."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        # A folder that takes no new files has no locks, and its work can still be read.
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()

    def is_free(self) -> bool:
        if not Path(self._lock.fileName()).exists():
            return True
        free = self.claim()
        self.release()
        return free

    @property
    def was_offered(self) -> bool:
        return self._offered.exists()

    def mark_offered(self) -> None:
        with suppress(OSError):
            self._offered.touch()

    def description(self) -> str:
        """What is in it and from when, without reading a file that may be huge."""
        what, when = "Points", ""
        with suppress(OSError):
            moment = time.localtime(self.path.stat().st_mtime)
            today = moment[:3] == time.localtime()[:3]
            when = time.strftime(", today at %H:%M" if today else ", %Y-%m-%d at %H:%M", moment)
            what = self._about.read_text(encoding="utf-8", errors="replace") or what
        return what + when

    def write(self, scenes: Sequence[SavedScene]) -> Task[None]:
        self.claim()
        yield from save_scenes(scenes, self.path)
        shown = scenes[0].scene.experiment.dataset
        about = f"{short(shown.name, 32)} ({counted(len(shown), 'point')})"
        if len(scenes) > 1:
            about += f" and {counted(len(scenes) - 1, 'other data set')}"
        with suppress(OSError):  # The work is safe, and that is what counts.
            self._about.write_text(about, encoding="utf-8", errors="replace")


def left_behind(folder: AutosaveFolder) -> list[AutosaveFile]:
    """The work of windows that are no longer open, newest first."""
    return [file for file in map(AutosaveFile, folder.stored()) if file.is_free()]


def remove_stale_locks(folder: AutosaveFolder) -> None:
    """Those of processes that were killed before they had a whole file."""
    for path in folder.path.glob("*.lock"):
        AutosaveFile(path).is_free()
