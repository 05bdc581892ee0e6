"""Judges the student's own work on each page: live on screen, and in the background elsewhere."""

from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.lessons.lesson import Page
from playground.session.exercises.checking import (
    Result,
    Status,
    check_frame,
    check_number,
    needs_verdict,
)
from playground.session.frame import Frame, fresh_frame
from playground.session.session import Session
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import ShownPage

_PENDING = Result(Status.PENDING, "still checking")
_JOB = "exercise"


@dataclass(frozen=True)
class _Judged:
    page: Page
    scene: Scene
    result: Result


class PageResults(QObject):
    changed = Signal()

    def __init__(self, session: Session, player: LessonPlayer) -> None:
        super().__init__(session)
        self._session, self._player = session, player
        self._judged: WeakKeyDictionary[ShownPage, _Judged] = WeakKeyDictionary()
        self._live: Result | None = None  # Of the frame on screen, drags included.
        self._live_for: object = None
        self._under_way: tuple[ShownPage, Page, Scene] | None = None
        session.framed.connect(self._judge_frame)
        session.changed.connect(self._follow)
        player.changed.connect(self._follow)

    def of(self, shown: ShownPage) -> Result:
        """Of a page that has a task."""
        assert shown.page.check
        if shown.page.check.spec.typed:
            return check_number(shown.page.check, shown.number)
        known = self._judged.get(shown)
        if known and known.page is shown.page and _judged_alike(known.scene, _own_scene(shown)):
            return known.result
        return _PENDING

    def on_screen(self, shown: ShownPage) -> Result:
        return self._live or self.of(shown)

    def _watched(self) -> ShownPage | None:
        """The page on screen, if the plot shows the student's own work on its task."""
        shown, session = self._player.shown, self._session
        if not (shown and _is_judged_on_plot(shown.page) and shown.owns(session.document)):
            return None
        return shown if _judged_alike(_own_scene(shown), session.scene) else None

    def _follow(self) -> None:
        shown = self._watched()
        subject = shown and (shown, shown.page.check, self._session.history.current.axes_version)
        if subject != self._live_for:
            self._live_for, self._live = subject, None
            if frame := self._session.frame:
                self._judge_frame(frame)
        self._judge_next()
        self.changed.emit()

    def _judge_frame(self, frame: Frame) -> None:
        shown, session = self._watched(), self._session
        # Until one frame has caught up with the page, they are those of what came before it.
        if not shown or not (self._live or frame.experiment == session.experiment):
            return
        self._live = check_frame(shown.page, frame)
        own = _own_scene(shown)
        is_own = _judged_alike(own, Scene(frame.experiment, frame.view))
        if is_own and self._live.status is not Status.PENDING:
            self._judged[shown] = _Judged(shown.page, own, self._live)
        self.changed.emit()

    def _judge_next(self) -> None:
        here, jobs = self._player.shown, self._session.jobs
        if self._under_way and not _still_stands(here, *self._under_way):
            self._under_way = None
            jobs.cancel(_JOB)
        if not here or jobs.busy(_JOB):
            return
        watched = self._watched()
        for shown in (here, *here.progress.shown.values()):
            wanted = shown is not watched and (shown is here or shown.scene)
            if wanted and _is_judged_on_plot(shown.page) and self.of(shown) is _PENDING:
                page, scene = shown.page, _own_scene(shown)
                self._under_way = shown, page, scene
                done = partial(self._take, shown, page, scene)
                jobs.start(_JOB, _judge(page, scene), done, failed=partial(_unchecked, done))
                return

    def _take(self, shown: ShownPage, page: Page, scene: Scene, result: Result) -> None:
        self._judged[shown], self._under_way = _Judged(page, scene, result), None
        self._follow()


def _still_stands(here: ShownPage | None, shown: ShownPage, page: Page, scene: Scene) -> bool:
    """Whether that is still the work on a page of the open lesson."""
    is_open = here is not None and here.progress is shown.progress
    return is_open and shown.page is page and _judged_alike(scene, _own_scene(shown))


def _unchecked(done: partial[None], _: Exception) -> None:
    done(Result(Status.UNCHECKED, "this could not be checked"))


def _judge(page: Page, scene: Scene) -> Task[Result]:
    assert page.check
    at_end = Scene(scene.experiment, scene.view)
    return check_frame(page, (yield from fresh_frame(at_end, needs_verdict(page.check))))


def _is_judged_on_plot(page: Page) -> bool:
    return bool(page.check and not page.check.spec.typed)


def _own_scene(shown: ShownPage) -> Scene:
    return shown.scene or shown.page.scene


def _judged_alike(one: Scene, other: Scene) -> bool:
    return one.experiment == other.experiment and one.view.model_index == other.view.model_index
