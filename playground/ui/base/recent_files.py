"""The files that were last opened or saved, shared by all windows."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from playground.files.launch import chosen_folder

_KEY, _MOST = "recent", 10


class RecentFiles:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        self._settings.sync()
        stored = self._settings.value(_KEY)
        # An INI file cannot tell a list of one from a string.
        names = stored if isinstance(stored, list) else [stored]
        return [Path(name) for name in names if name and isinstance(name, str)]

    def folder(self) -> Path:
        """Where a dialog starts: beside the newest file whose folder is still there."""
        recent = (path.parent for path in self.paths() if path.parent.is_dir())
        return next(recent, None) or chosen_folder() or _documents()

    def add(self, path: Path) -> None:
        self._store([path, *(other for other in self.paths() if other != path)][:_MOST])

    def forget(self, path: Path) -> None:
        self._store([other for other in self.paths() if other != path])

    def clear(self) -> None:
        self._settings.remove(_KEY)

    def _store(self, paths: list[Path]) -> None:
        if paths:
            self._settings.setValue(_KEY, [str(path) for path in paths])
        else:
            self.clear()


def _documents() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if folder and Path(folder).is_dir() else Path.home()


def resolved(path: Path) -> Path:
    """One name for one file, however it was reached."""
    return Path(os.path.realpath(path.parent), path.name)
