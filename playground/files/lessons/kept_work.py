"""The file that keeps a student's work on one lesson, which several windows may share."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from playground.core.data.differences import identical
from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.core.task import Task, finish
from playground.files.autosave import AutosaveFolder
from playground.files.disk import Stamp, stamp_of
from playground.files.lessons.exercise import MAX_TEXT
from playground.files.lessons.hand_in import HandIn, Work, read_hand_in, write_hand_in
from playground.files.lessons.lesson import Lesson
from playground.files.suffixes import HAND_IN

T = TypeVar("T")


class KeptFile:
    """It is named for the lesson's id and title, so the lesson's own file is free to move."""

    def __init__(self, folder: AutosaveFolder, lesson: Lesson) -> None:
        key = hashlib.sha256(json.dumps([lesson.id, lesson.title]).encode()).hexdigest()[:16]
        self.path, self._lesson = folder.path / folder.name.format(key), lesson
        self.retries = 0  # Counts the times that it needs writing although the work is the same.
        self._known: tuple[HandIn, Stamp | None] = HandIn(), None  # As last read or written.

    @property
    def has_news(self) -> bool:
        """Whether something else has written it. A file that is gone takes no work away."""
        return stamp_of(self.path) not in (None, self._known[1])

    def merged_with(self, mine: HandIn) -> HandIn:
        """Read it, and add what `mine` has changed. What cannot be taken up is kept aside."""
        base, stamp = self._known[0], stamp_of(self.path)
        try:
            theirs = finish(read_hand_in(self.path, self._lesson))
        except BadInput as error:
            aside = self.path.rename(self._aside("unreadable"))
            self.retries += 1
            cause = str(error).replace(self.path.name, "Its file")
            raise BadInput(
                f"The work kept for this lesson cannot be read. {cause} It is now {aside}."
            ) from None
        if theirs.passed_over or any(work.outdated for work in theirs.work.values()):
            shutil.copyfile(self.path, self._aside("earlier"))
        self._known = theirs, stamp
        return _merged(base, mine, theirs)

    def write(self, hand_in: HandIn) -> Task[None]:
        yield None
        if self.has_news:  # It came while this write was waiting for its turn.
            self.retries += 1
            return
        yield from write_hand_in(hand_in, self._lesson, self.path)
        self._known = hand_in, stamp_of(self.path)

    def _aside(self, why: str) -> Path:
        return self.path.with_name(f"{self.path.stem}-{why}-{os.urandom(3).hex()}{HAND_IN}")


def _merged(base: HandIn, mine: HandIn, theirs: HandIn) -> HandIn:
    """Each side's changes to `base`. Where both changed one thing, mine stands."""
    work = {}
    for page in {**mine.work, **theirs.work}:
        old, one, other = (each.work.get(page, Work()) for each in (base, mine, theirs))
        work[page] = Work(
            _newer(old.scene, one.scene, other.scene, _same_scene),
            _newer(old.number, one.number, other.number),
            _merged_words(old.words, one.words, other.words),
            other.outdated,
        )
    name, page = (_newer(*(getattr(h, k) for h in (base, mine, theirs))) for k in ("name", "page"))
    return replace(theirs, name=name, work=work, page=page)


def _newer(old: T, mine: T, theirs: T, same: Callable[[T, T], bool] = lambda a, b: a == b) -> T:
    return theirs if same(old, mine) and not same(mine, theirs) else mine


def _merged_words(old: str, mine: str, theirs: str) -> str:
    """Words that both have changed are both kept."""
    if old in (mine, theirs) or mine == theirs:
        return _newer(old, mine, theirs)
    return "\n\n".join(filter(None, (mine, theirs)))[:MAX_TEXT]


def _same_scene(one: Scene | None, other: Scene | None) -> bool:
    if not (one and other):
        return one is other
    first, second = one.experiment, other.experiment
    return (
        one.view.model_index == other.view.model_index
        and identical(first.dataset, second.dataset)
        and replace(first, dataset=second.dataset) == second
    )
