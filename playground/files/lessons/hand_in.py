"""A student's work on a lesson, as it is kept and handed in. It holds no results."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from playground.core.data.columns import CategoryColumn, NumberColumn
from playground.core.data.differences import identical
from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.json_format import bulk_json
from playground.files.json_format.scene_json import scene_from_json, scene_to_json, settings_to_json
from playground.files.json_format.typed_json import as_object, check_keys, decode
from playground.files.json_format.versioned import Format, refusal
from playground.files.lessons.exercise import MAX_TEXT
from playground.files.lessons.lesson import MAX_TITLE, Lesson, Page
from playground.files.names import quoted

FORMAT = Format("linear-playground-hand-in", 1, "Linear Playground hand-in")
MAX_NAME = 100
MAX_NUMBER = 40
_KEYS = ("format", "version", "name", "lesson", "title", "page", "pages")
_PAGE_KEYS = ("start", "number", "words", "scene")


@dataclass(frozen=True)
class Work:
    """On one page."""

    scene: Scene | None = None  # None is the page as it was given.
    number: str = ""  # As typed.
    words: str = ""
    outdated: bool = False  # The page started otherwise when this was done, so it has no scene.

    @property
    def is_empty(self) -> bool:
        return not (self.scene or self.number or self.words)

    def __post_init__(self) -> None:
        if len(self.words) > MAX_TEXT or len(self.number) > MAX_NUMBER:
            raise BadInput(f"An answer is too long: the limit is {MAX_TEXT:,} characters.")


@dataclass(frozen=True)
class HandIn:
    name: str = ""
    work: Mapping[str, Work] = field(default_factory=dict)  # By the id of the page.
    title: str = ""  # Of the lesson, as the student had it.
    page: str = ""  # The id of the one that was last worked on.
    passed_over: bool = False  # Its file also has work on pages that the lesson lacks.

    def __post_init__(self) -> None:
        if len(self.name) > MAX_NAME or len(self.title) > MAX_TITLE:
            raise BadInput(f"The name is too long: the limit is {MAX_NAME} characters.")


def write_hand_in(hand_in: HandIn, lesson: Lesson, path: Path) -> Task[None]:
    """Points that are as the lesson gave them are left out."""
    pages = {}
    for page in lesson.pages:
        yield None
        if work := hand_in.work.get(page.id):
            pages[page.id] = _work_to_json(work, page)
    head = {"format": FORMAT.name, "version": FORMAT.version, "name": hand_in.name}
    if hand_in.page:
        head["page"] = hand_in.page
    with replacing(path) as file:
        yield from bulk_json.write(
            head | {"lesson": lesson.id, "title": lesson.title, "pages": pages}, file
        )


def read_hand_in(path: Path, lesson: Lesson) -> Task[HandIn]:
    """Work on a page that `lesson` no longer has is passed over."""
    document = yield from FORMAT.read(path)
    try:
        check_keys(document, _KEYS, "the hand-in")
        name, made_for, title = (decode(document.get(k), str, k) for k in _KEYS[2:5])
        entries, work = as_object(document.get("pages"), "pages"), {}
        for page in lesson.pages if made_for == lesson.id else ():
            if page.id in entries:
                work[page.id] = yield from _work(as_object(entries[page.id], "pages"), page)
        last = decode(document.get("page", ""), str, "page")
        hand_in = HandIn(name, work, title, last, len(entries) > len(work))
    except BadInput as error:
        raise refusal(path, error, "is damaged") from None
    if made_for != lesson.id:
        raise BadInput(f"{path.name} is a hand-in for another lesson, {quoted(title)}.")
    return hand_in


def start_digest(page: Page) -> str:
    """Tells whether a page's points or settings were changed after it was handed out."""
    dataset = page.scene.experiment.dataset
    outline = settings_to_json(page.scene)["experiment"], dataset.table.names, len(dataset)
    digest = hashlib.sha256(json.dumps(outline, sort_keys=True).encode())
    for column in dataset.table.columns:
        if isinstance(column, NumberColumn | CategoryColumn):
            # Rounded, since a sample that is generated may differ in its last bit by machine.
            bits = np.nan_to_num(column.cells + 0.0, nan=np.inf).view(np.int64)
            digest.update(((bits + 2**19) >> 20).astype("<i8").tobytes())
    return digest.hexdigest()[:16]


def _work_to_json(work: Work, page: Page) -> dict[str, Any]:
    answers = {"start": start_digest(page), "number": work.number, "words": work.words}
    document: dict[str, Any] = {key: value for key, value in answers.items() if value}
    if work.scene:
        as_given = identical(work.scene.experiment.dataset, page.scene.experiment.dataset)
        document["scene"] = (settings_to_json if as_given else scene_to_json)(work.scene)
    return document


def _work(entry: dict[str, Any], page: Page) -> Task[Work]:
    check_keys(entry, _PAGE_KEYS, "a page")
    start, number, words = (decode(entry.get(key, ""), str, key) for key in _PAGE_KEYS[:3])
    if start != start_digest(page):
        return Work(None, number, words, outdated=True)
    scene = None
    if "scene" in entry:
        scene = yield from scene_from_json(entry["scene"], page.scene.experiment.dataset)
        for model in scene.experiment.models:
            model.check_serves(scene.experiment.dataset.target.kind)
    return Work(scene, number, words)
