"""Takes one page forward and back: its run, then its answer."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import Any
from weakref import WeakValueDictionary

from playground.core.experiment import Experiment
from playground.core.locks import UNLOCKED, Locks
from playground.core.scene import OWN_LINE, Scene
from playground.files.lessons.lesson import Page
from playground.session.frame import Frame
from playground.session.session import Session


class PageAction(Enum):
    """What a press does. The playhead decides, so Space and the arrow keys count as well."""

    PLAY = auto()
    FINISH = auto()
    STEP = auto()
    REVEAL = auto()
    CONCEAL = auto()
    STEP_BACK = auto()
    REWIND = auto()
    TURN = auto()
    WAIT = auto()  # Only more training can tell.


class PagePlayer:
    def __init__(self, session: Session, page: Page) -> None:
        self._session = session
        self.page = page
        self.revealed = False
        self._before_reveal: dict[str, Any] = {}
        self._own = page.scene.experiment  # The student's newest, behind any solution.
        self._solved = False  # The plot shows the solution.
        # By id, those that were on screen, so that Undo can tell the student's from the answer's.
        self._owns: WeakValueDictionary[int, Experiment] = WeakValueDictionary()
        self._solutions: WeakValueDictionary[int, Experiment] = WeakValueDictionary()

    @property
    def locks(self) -> Locks:
        """The answer brings the verdict back."""
        return replace(self.page.locks, verdict=False) if self.revealed else self.page.locks

    @property
    def hides_own_work(self) -> bool:
        """Whether the answer has put other points or another model in its place."""
        other_model = self.revealed and "selected" in self.page.reveal
        return self._solved or other_model

    def follow(self, experiment: Experiment) -> None:
        """Take note of what is on screen. In an exercise, an edited solution is still no work."""
        key, was_solved = id(experiment), self._solved
        known = key in self._owns
        edited = was_solved and bool(self.page.exercise)
        solved = key in self._solutions or experiment is self.page.solution or edited
        self._solved = solved and not known
        if self._solved:
            self._solutions[key], self.revealed = experiment, self.revealed or not was_solved
            return
        self._own = self._owns[key] = experiment
        if was_solved and known and self.revealed:  # Undo has taken the solution away.
            self.perform(PageAction.CONCEAL)

    def without_answer(self, scene: Scene) -> Scene:
        """What the student made of the page, whatever the answer has put in its place."""
        if id(scene.experiment) in self._solutions:
            scene = replace(scene, experiment=self._own)
        return replace(
            scene, view=replace(scene.view, **self._before_reveal) if self.revealed else scene.view
        )

    def scene_on_arrival(self, finished: bool, last_seen: Scene | None) -> Scene:
        """The page at its start or its end, with what the student had made of it in `left`."""
        scene = self.page.end_scene if finished else self.page.start_scene
        if last_seen is None:
            view = scene.view
            compared = len(scene.experiment.models) > 1 or view.compare_line
            if finished and self.page.play != "none" and not compared:
                return replace(scene, view=replace(view, selected=view.model_index))
            return scene
        step = last_seen.step if self.page.play == "none" else scene.step
        return replace(self.without_answer(last_seen), step=step)

    def leave_answer(self) -> None:
        """Call this before that scene goes on screen."""
        self.revealed = self._solved = False

    def arrive(self, finished: bool) -> None:
        """Call this once it is there."""
        if finished and self.page.has_answer:
            self.perform(PageAction.REVEAL)

    def forward(self) -> PageAction:
        if self.revealed:
            return PageAction.TURN
        playback, frame, page = self._session.playback, self._frame(), self.page
        afterward = PageAction.REVEAL if page.has_answer else PageAction.TURN
        if page.play == "none" or playback.step is None:
            return afterward
        if page.play == "steps" and page.until and playback.step >= page.until:
            return afterward
        if playback.playing:
            return PageAction.FINISH
        if frame and not frame.training and playback.step >= frame.last:
            return afterward
        if page.play == "run":
            return PageAction.PLAY
        return PageAction.STEP if frame and playback.step < frame.last else PageAction.WAIT

    def backward(self) -> PageAction:
        if self.revealed:
            return PageAction.CONCEAL
        playback, frame, page = self._session.playback, self._frame(), self.page
        start = page.start_scene.step or 0
        if page.play == "none":
            return PageAction.TURN
        if playback.playing:
            return PageAction.REWIND
        ended = frame and not frame.training
        if (playback.step is not None and playback.step <= start) or (
            frame and ended and frame.last <= start
        ):
            return PageAction.TURN
        if page.play == "run":
            return PageAction.REWIND
        reached = frame and playback.step is not None and playback.step <= frame.last
        return PageAction.STEP_BACK if ended or reached else PageAction.WAIT

    def perform(self, action: PageAction) -> None:
        session, page = self._session, self.page
        match action:
            case PageAction.PLAY:
                session.playback.play()
                self._select_a_model()
            case PageAction.FINISH:
                session.seek(page.end_scene.step)
            case PageAction.STEP:
                self._select_a_model()
                session.step_by(1)
            case PageAction.STEP_BACK:
                assert session.frame
                step = session.frame.at(session.playback.step).playhead - 1
                if step <= (page.start_scene.step or 0):
                    self.perform(PageAction.REWIND)
                else:
                    session.seek(min(step, page.until or step))
            case PageAction.REWIND:
                session.seek(page.start_scene.step)
                if page.scene.view.selected == OWN_LINE:
                    session.look(selected=OWN_LINE)
            case PageAction.REVEAL:
                self.revealed = True
                self._before_reveal = {name: getattr(session.view, name) for name in page.reveal}
                self._put_on_plot(page.solution, page.reveal)
            case PageAction.CONCEAL:
                self.revealed = False
                self._put_on_plot(self._own if self._solved else None, self._before_reveal)

    def _put_on_plot(self, experiment: Experiment | None, view: Mapping[str, Any]) -> None:
        """The page's own answer may change what the student cannot."""
        session, locks = self._session, self._session.locks
        if experiment:
            session.lock(replace(UNLOCKED, verdict=locks.verdict))
            session.commit(experiment, **view)
            session.lock(locks)
        else:
            session.look(**view)

    def _select_a_model(self) -> None:
        """The user's own line has no steps to show."""
        session, view = self._session, self._session.view
        session.look(selected=view.selected if session.comparing else view.model_index)

    def _frame(self) -> Frame | None:
        """None while the frame on screen is still that of another page."""
        frame = self._session.frame
        return frame if frame and frame.experiment == self._session.experiment else None
