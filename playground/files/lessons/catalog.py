"""The built-in lessons, listed without building their data."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from playground.files.resources import resource
from playground.files.suffixes import LESSON

# The course. No lesson uses an idea that a later one introduces.
_UNITS = {
    "Lines and scores": (
        "number-or-class",
        "coin-sorter",
        "draw-a-line",
        "score-then-sign",
        "pass-or-fail",
    ),
    "Separability": ("perceptron", "break-it", "line-plane-hyperplane", "lift-it"),
    "Losses and probabilities": (
        "regression",
        "score-to-probability",
        "rare-class",
        "one-against-the-rest",
    ),
    "Which line is best": ("four-algorithms", "what-c-does", "slack-and-hinge", "too-right"),
    "Generalization": (
        "too-close-a-fit",
        "shatter",
        "separable-is-not-learned",
        "l1-picks-features",
    ),
    "Words, images and large data": ("words-as-features", "digit-templates", "million-points"),
}
_TITLE = re.compile(rb'"title":\s*("(?:[^"\\]|\\.)*")')
_HEAD_BYTES = 4096


@dataclass(frozen=True)
class BuiltInLesson:
    id: str
    title: str
    path: Path
    unit: str


@cache
def built_in_lessons() -> tuple[BuiltInLesson, ...]:
    """In teaching order."""
    return tuple(_listed(lesson_id, unit) for unit, ids in _UNITS.items() for lesson_id in ids)


def built_in_units() -> dict[str, list[BuiltInLesson]]:
    return {unit: [each for each in built_in_lessons() if each.unit == unit] for unit in _UNITS}


def _listed(lesson_id: str, unit: str) -> BuiltInLesson:
    path = resource("lessons") / f"{lesson_id}{LESSON}"
    return BuiltInLesson(lesson_id, read_title(path), path, unit)


def read_title(path: Path) -> str:
    """For files that this program wrote, whose title stands ahead of their points."""
    with path.open("rb") as file:
        found = _TITLE.search(file.read(_HEAD_BYTES))
    if not found:
        raise ValueError(f"{path.name} has no title")
    return str(json.loads(found[1]))
