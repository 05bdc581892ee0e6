"""A lesson that is open, and what the student has done on each of its pages."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from playground.core.experiment import Experiment
from playground.core.locks import UNLOCKED, Locks
from playground.core.scene import Scene
from playground.files.lessons import BuiltInLesson
from playground.files.lessons.hand_in import HandIn, Work
from playground.files.lessons.lesson import Lesson, Page
from playground.session.document import Document, OpenScene
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.lessons.lesson_on_disk import LessonOnDisk
from playground.ui.lessons.page_player import PagePlayer


@dataclass(frozen=True)
class OpenLesson:
    lesson: Lesson
    built_in: BuiltInLesson | None = None
    path: Path | None = None  # The file that it came from, or was last saved to.
    draft: Path | None = None  # Where its unsaved changes are kept, if it has any.
    on_disk: LessonOnDisk = field(default_factory=LessonOnDisk, compare=False)


@dataclass(eq=False)
class LessonProgress:
    """A lesson, and the pages of it that were shown or have work, by their id."""

    session: Session
    opened: OpenLesson
    shown: dict[str, ShownPage] = field(default_factory=dict)
    student: str = ""  # The name on the work.
    worked_on: str = ""  # The id of the page whose work changed last.
    edited: bool = False  # The lesson was, in this window.
    lifted_to: Locks | None = None  # The locks that may remain while the pages are unlocked.

    @property
    def is_coursework(self) -> bool:
        """Whether it has exercises to do, and is not being written."""
        return self.opened.lesson.has_exercises and not (self.edited or self.opened.draft)

    @property
    def hand_in(self) -> HandIn:
        work = {page: shown.work for page, shown in self.shown.items() if not shown.work.is_empty}
        return HandIn(self.student, work, self.opened.lesson.title, self.worked_on)

    def take(self, hand_in: HandIn) -> None:
        """Work from elsewhere replaces this. The screen is left to the caller."""
        self.student, self.worked_on = hand_in.name, hand_in.page
        for index, page in enumerate(self.opened.lesson.pages):
            if page.id in hand_in.work or page.id in self.shown:
                self.page(index).take(hand_in.work.get(page.id, Work()))

    def declare_kept(self) -> None:
        """The pages' scenes are safe with the lesson's work, and so are no unsaved work."""
        for shown in self.shown.values():
            if (seen := shown.last_seen) and shown.needs_no_file(seen.document):
                seen.document.unchanged_at(seen.scene.experiment)

    def page(self, index: int) -> ShownPage:
        page = self.opened.lesson.pages[index]
        if page.id not in self.shown:
            self.shown[page.id] = ShownPage(self, PagePlayer(self.session, page))
        return self.shown[page.id]

    def pages(self) -> list[ShownPage]:
        return [self.page(index) for index in range(len(self.opened.lesson.pages))]

    def revise(self, opened: OpenLesson) -> list[ShownPage]:
        """Take up an edited lesson. Gives the pages that have changed in more than their words."""
        if opened is not self.opened or opened.draft or opened.on_disk.sent:
            self.edited, self.lifted_to = True, Locks(verdict=True)
        self.opened, outdated = opened, []
        for page in opened.lesson.pages:
            if shown := self.shown.get(page.id):
                if _without_words(shown.page) != _without_words(page):
                    shown.page_player = PagePlayer(self.session, page)
                    outdated.append(shown)
                shown.page_player.page = page
        return outdated


@dataclass(eq=False)
class ShownPage:
    progress: LessonProgress
    page_player: PagePlayer
    documents: list[Document] = field(default_factory=list)  # Of its own scene, the newest last.
    last_seen: OpenScene | None = None  # What was last on screen beside it.
    scene: Scene | None = None  # The same without the answer, unless that is as it was given.
    step: int | None = None  # Where the playhead last was.
    number: str = ""
    words: str = ""

    @property
    def page(self) -> Page:
        return self.page_player.page

    @property
    def index(self) -> int | None:
        """None once the page has been removed from its lesson."""
        pages = self.progress.opened.lesson.pages
        return next((k for k, page in enumerate(pages) if page.id == self.page.id), None)

    @property
    def work(self) -> Work:
        return Work(self.scene, self.number, self.words)

    @property
    def locks(self) -> Locks:
        locks, lifted_to = self.page_player.locks, self.progress.lifted_to
        return Locks(verdict=locks.verdict and lifted_to.verdict) if lifted_to else locks

    def owns(self, document: Document) -> bool:
        """What is loaded from elsewhere during coursework is no work on the page."""
        return document in self.documents or not self.progress.is_coursework

    def remember(self, on_screen: OpenScene) -> None:
        self.step = on_screen.scene.step
        if not self.owns(on_screen.document):
            return
        self.last_seen, before = on_screen, self._experiment
        own, given = self.page_player.without_answer(on_screen.scene), self.page.scene
        same_model = own.view.model_index == given.view.model_index
        as_given = same_model and own.experiment == given.experiment
        self.scene = None if as_given else replace(own, step=given.step)
        if self._experiment != before:
            self.progress.worked_on = self.page.id
        if as_given and self.page.solution and self.needs_no_file(on_screen.document):
            on_screen.document.unchanged_at(on_screen.scene.experiment)

    def needs_no_file(self, document: Document) -> bool:
        """Whether it is the page's own, and was never saved as a file of the user's."""
        return document in self.documents and not document.path

    def take(self, work: Work) -> None:
        """What Undo brings back from before another scene was taken is not the page's own."""
        self.number, self.words = work.number, work.words
        if work.scene is not self.scene:
            scene = self.scene = work.scene and self._within_locks(work.scene)
            self.documents = []
            self.last_seen = OpenScene(scene, self._new_document(scene)) if scene else None

    def document_for(self, scene: Scene, last_seen: OpenScene | None) -> Document:
        """For the scene on arrival."""
        session = self.progress.session
        if last_seen:
            newest = session.scene_of(last_seen.document)
            if not newest or newest.experiment == scene.experiment:  # Not edited elsewhere since.
                return last_seen.document
        elif self.needs_no_file(session.document) and not session.experiment.dataset.edited:
            # A reset is meant to drop the page's settings. Edited points wait in the data menu.
            return session.document.unchanged_at(scene.experiment)
        return self._new_document(scene)

    @property
    def _experiment(self) -> Experiment:
        return (self.scene or self.page.scene).experiment

    def _within_locks(self, scene: Scene) -> Scene:
        """Work from an unlocked teacher's copy is shown to a student as it would be graded."""
        if not self.progress.opened.lesson.for_students:
            return scene
        experiment = self.page.locks.enforced(self.page.scene.experiment, scene.experiment)
        return replace(scene, experiment=experiment)

    def _new_document(self, scene: Scene) -> Document:
        title = f"{short(self.progress.opened.lesson.title, 28)}, page {(self.index or 0) + 1}"
        self.documents.append(Document(title).unchanged_at(scene.experiment))
        return self.documents[-1]


def _without_words(page: Page) -> Page:
    """What is left decides how the page starts and what its answer does to the plot."""
    page = replace(page, title="", text="", question="", answer="", markup=False, keep=())
    return replace(page, exercise=None, locks=UNLOCKED, tool="")
