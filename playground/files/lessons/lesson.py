"""A lesson and its pages, with their points in memory."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from playground.core.data.dataset import MY_POINTS, Dataset
from playground.core.experiment import Experiment
from playground.core.limits import MAX_STEPS, BadInput, UnknownName
from playground.core.locks import UNLOCKED, Locks
from playground.core.scene import TOOLS, Scene, View, settled
from playground.files.lessons.exercise import MAX_TEXT, Check, Exercise
from playground.files.lessons.markup import to_html, to_plain

PLAYS = {"run": "The whole run", "steps": "Single steps", "none": "Nothing"}
MAX_PAGES = 500
MAX_TITLE = 200
LESSON_POINTS = "Lesson points"


def new_id() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True)
class Page:
    scene: Scene
    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    play: str = "run"
    until: int | None = None  # Where single steps stop; None is the run's last step.
    reveal: Mapping[str, Any] = field(default_factory=dict)  # Fields of View that the answer sets.
    keep: tuple[str, ...] = ()  # Unused columns and hidden classes that students get as well.
    solution: Experiment | None = None  # What the answer puts on the plot.
    markup: bool = False  # The text, the questions and the answer are formatted.
    exercise: Exercise | None = None
    locks: Locks = UNLOCKED
    tool: str = ""  # The one in hand on arrival; empty is the pointer.
    # Stays the same while the page is edited or moved, so that work on it can be found.
    id: str = field(default_factory=new_id, compare=False)

    def __post_init__(self) -> None:
        if self.play not in PLAYS:
            raise UnknownName(f"The setting play must be one of {', '.join(PLAYS)}.")
        if self.until is not None and not 1 <= self.until <= MAX_STEPS:
            raise BadInput(f"The setting until must be between 1 and {MAX_STEPS:,}.")
        _check_length(self.title, MAX_TITLE, "title")
        for noun in ("text", "question", "answer"):
            _check_length(getattr(self, noun), MAX_TEXT, noun)
        if self.tool and self.tool not in TOOLS:
            raise UnknownName(f"The setting tool must be one of {', '.join(TOOLS)}.")
        if fault := self.check and self.check.unfit_for(self.scene.experiment):
            raise BadInput(fault)

    @property
    def has_answer(self) -> bool:
        return bool(self.answer or self.reveal or self.solution)

    @property
    def check(self) -> Check | None:
        return self.exercise.check if self.exercise else None

    @property
    def is_handed_in(self) -> bool:
        return bool(self.exercise and not self.exercise.practice)

    def html(self, text: str) -> str:
        """One of its texts, to show."""
        return to_html(text, self.markup)

    def plain(self, text: str) -> str:
        return to_plain(text, self.markup)

    def keep_for(self, scene: Scene) -> tuple[str, ...]:
        """What was added by name holds for another scene only if that is of the same table."""
        old, new = self.scene.experiment.dataset, scene.experiment.dataset
        return self.keep if (old.name, old.table.names) == (new.name, new.table.names) else ()

    @property
    def start_scene(self) -> Scene:
        """The scene on arrival. A run cannot be played from its end, so it then starts over."""
        rewound = self.play != "none" and self.scene.step is None
        return replace(self.scene, step=0) if rewound else self.scene

    @property
    def end_scene(self) -> Scene:
        """The scene once it has been played, short of the answer."""
        step = {"run": None, "steps": self.until, "none": self.scene.step}[self.play]
        return replace(self.scene, step=step)


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    for_students: bool = False  # It lacks the answers to what is handed in.
    id: str = field(default_factory=new_id, compare=False)  # Both copies and all hand-ins have it.

    def __post_init__(self) -> None:
        _check_length(self.title, MAX_TITLE, "title")
        check_page_count(len(self.pages))

    @property
    def has_exercises(self) -> bool:
        return any(page.exercise for page in self.pages)

    @property
    def has_withheld_answers(self) -> bool:
        """Whether it holds an answer that the students' copy would not."""
        handed_in = (page for page in self.pages if page.is_handed_in)
        return any(p.has_answer or (p.exercise and p.exercise.has_number) for p in handed_in)

    def with_page(self, index: int, page: Page) -> Lesson:
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index + 1 :]))

    def inserted(self, index: int, page: Page) -> Lesson:
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index:]))

    def without(self, index: int) -> Lesson:
        return replace(self, pages=self.pages[:index] + self.pages[index + 1 :])

    def moved(self, index: int, to: int) -> Lesson:
        return self.without(index).inserted(to, self.pages[index])


def check_page_count(count: int) -> None:
    if not 1 <= count <= MAX_PAGES:
        raise BadInput(f"A lesson has from 1 to {MAX_PAGES} pages, not {count:,}.")


def as_lesson_data(dataset: Dataset) -> Dataset:
    """The same points as a lesson's, so that they are not kept as the user's own work."""
    if not dataset.edited and dataset.name != MY_POINTS:
        return dataset
    name = LESSON_POINTS if dataset.name == MY_POINTS else dataset.name
    return replace(dataset, name=name, edited=False)


def as_page_scene(scene: Scene) -> Scene:
    """What is on screen, fit to be a page's scene."""
    experiment = replace(scene.experiment, dataset=as_lesson_data(scene.experiment.dataset))
    return replace(scene, experiment=experiment)


def view_changes(before: Scene, after: Scene) -> dict[str, Any]:
    old, new = settled(before.view, before.experiment), after.view
    names = (each.name for each in fields(View))
    return {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}


def _check_length(text: str, most: int, noun: str) -> None:
    if len(text) > most:
        raise BadInput(f"The {noun} is too long: the limit is {most:,} characters.")
