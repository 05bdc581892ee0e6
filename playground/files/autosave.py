"""Work kept for after a crash or a quit: a file for each window, all in one folder.

Each is an ordinary saved file with a shelf: the hand-edited data sets that are not on screen.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from playground.core.dataset import Dataset
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.saved import SUFFIX, load_with_shelf, save_scene


def new_path(folder: Path) -> Path:
    """A name that no other window has."""
    return folder / f"autosave-{os.urandom(8).hex()}{SUFFIX}"


def stored(folder: Path) -> list[Path]:
    """Every window's file, newest first, including those of windows that are still open."""
    times = {}
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):  # Another window may remove its file at any moment.
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def write(path: Path, scene: Scene, shelf: Sequence[Dataset]) -> Task[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    yield from save_scene(scene, path, shelf)


def read(path: Path) -> Task[tuple[Scene, tuple[Dataset, ...]]]:
    return (yield from load_with_shelf(path))
