"""The files that a class handed in, as a learning platform or a mailbox leaves them."""

import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.atomic import cause
from playground.files.lessons import lesson_file
from playground.files.lessons.hand_in import FORMAT, HandIn, read_hand_in
from playground.files.lessons.lesson import Lesson
from playground.files.suffixes import HAND_IN, is_named_hand_in

MAX_FILES = 10_000
MAX_BYTES = 64 * 2**20  # Beyond what the lesson's own points would take.
_TEXT_GROWTH = 4  # A number takes up to this many times more bytes as text.
_HEAD_BYTES = 4096
_SYSTEM_NAMES = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")
_SYSTEM_STARTS = (".", "~$")


@dataclass(frozen=True)
class FoundFile:
    path: Path
    name: str  # From the folder that holds them all, so that no two have the same.


def find_files(places: Sequence[Path], lesson_path: Path) -> Task[list[FoundFile]]:
    """Each place is a file, a folder with any subfolders, or a pattern such as *.handin."""
    places = [Path(os.path.abspath(path)) for place in places for path in _matches(place)]  # noqa: PTH100
    seen, paths = {os.path.realpath(lesson_path)}, []
    for place in places:
        for path in _files_in(place) if os.path.isdir(place) else [place]:  # noqa: PTH112
            yield None
            if (real := os.path.realpath(path)) not in seen and not _is_system_file(path.name):
                seen.add(real)
                paths.append(path)
            if len(paths) > MAX_FILES:
                raise BadInput(f"There are over {MAX_FILES:,} files: choose only the hand-ins.")
    if not any(map(os.path.lexists, paths)):
        if missing := [place for place in places if not os.path.lexists(place)]:
            raise BadInput(f"There is no file or folder {missing[0]}.")
        raise BadInput(f"There are no hand-ins in {places[0]}.")
    with suppress(ValueError):  # Two drives have no folder in common.
        root = os.path.commonpath([*places, *(path.parent for path in paths)])
        return [FoundFile(path, path.relative_to(root).as_posix()) for path in paths]
    return [FoundFile(path, str(path)) for path in paths]


def read_found(path: Path, lesson: Lesson) -> Task[HandIn]:
    """A hand-in is known by what it holds, however it was renamed on its way."""
    try:
        size = path.stat().st_size
        if path.is_dir():
            raise BadInput(f"The folder {path.name} cannot be read.")
        if not path.is_file():  # Reading a pipe might never end.
            raise BadInput(f"{path.name} is not a hand-in.")
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError as error:
        raise BadInput(f"Cannot read {path.name}: {cause(error)}.") from None
    if FORMAT.name.encode() not in head:
        if lesson_file.FORMAT.encode() in head:
            raise BadInput(f"{path.name} is not a hand-in: it is a lesson.")
        if path.suffix.lower() == ".zip":
            raise BadInput(f"{path.name} is not a hand-in: unpack it first.")
        if not is_named_hand_in(path):
            raise BadInput(f"{path.name} is not a hand-in.")
    if size > (limit := _most_bytes(lesson)):
        raise BadInput(f"{path.name} is too large: the limit is {limit >> 20:,} MB.")
    return (yield from read_hand_in(path, lesson))


def _most_bytes(lesson: Lesson) -> int:
    datasets = (page.scene.experiment.dataset for page in lesson.pages)
    return MAX_BYTES + _TEXT_GROWTH * sum(a.nbytes for each in datasets for a in each.arrays)


def _matches(place: Path) -> list[Path]:
    """Windows leaves patterns to the program."""
    if os.path.lexists(place):
        return [place]
    return sorted(map(Path, glob.glob(str(place)))) or [place]  # noqa: PTH207


def _files_in(folder: Path) -> Iterator[Path]:
    """A folder that cannot be read counts as a file, so that it is not missed in silence."""
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_system_file(name))
        yield from (Path(parent, name) for name in sorted(names))
    yield from (Path(error.filename) for error in errors)


def _is_system_file(name: str) -> bool:
    if name.lower().endswith(HAND_IN) and not name.startswith("._"):
        return False
    return name.lower() in _SYSTEM_NAMES or name.startswith(_SYSTEM_STARTS)
