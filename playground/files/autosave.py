"""Work kept for after a crash or a quit: a file for each window, all in one folder.

Each is a saved file that holds every unsaved scene of its window.
"""

import os
from contextlib import suppress
from pathlib import Path

from playground.files.suffixes import SAVED


def new_path(folder: Path) -> Path:
    """A name that no other window has."""
    return folder / f"autosave-{os.urandom(8).hex()}{SAVED}"


def stored(folder: Path) -> list[Path]:
    """Every window's file, newest first, including those of windows that are still open."""
    times = {}
    for path in folder.glob(f"*{SAVED}"):
        with suppress(OSError):  # Another window may remove its file at any moment.
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)
