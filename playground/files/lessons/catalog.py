"""The built-in lessons, listed without building their data."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from playground.files.resources import resource
from playground.files.suffixes import LESSON

_TITLE = re.compile(rb'"title":\s*("(?:[^"\\]|\\.)*")')
_HEAD_BYTES = 4096


@dataclass(frozen=True)
class BuiltInLesson:
    id: str
    title: str
    path: Path


@cache
def built_in_lessons() -> tuple[BuiltInLesson, ...]:
    """In teaching order, which is that of the numbers that start the files' names."""
    paths = sorted(resource("lessons").glob(f"*{LESSON}"))
    return tuple(
        BuiltInLesson(path.stem.partition("-")[2], read_title(path), path) for path in paths
    )


def read_title(path: Path) -> str:
    """For files that this program wrote, whose title stands ahead of their points."""
    with path.open("rb") as file:
        found = _TITLE.search(file.read(_HEAD_BYTES))
    if not found:
        raise ValueError(f"{path.name} has no title")
    return str(json.loads(found[1]))
