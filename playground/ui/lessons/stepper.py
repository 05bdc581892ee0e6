"""Takes one page forward and back: its run, then its answer."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from playground.core.scene import OWN_LINE, Scene
from playground.files.lessons.deck import Page
from playground.session.frame import Frame
from playground.session.session import Session


class Move(Enum):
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


class Stepper:
    def __init__(self, session: Session, page: Page) -> None:
        self._session = session
        self.page = page
        self.revealed = False
        self._before_reveal: dict[str, Any] = {}

    def scene_on_arrival(self, finished: bool, left: Scene | None) -> Scene:
        """The page at its start or its end, with what the student had made of it in `left`."""
        scene = self.page.closing if finished else self.page.opening
        if left is None:
            view = scene.view
            compared = len(scene.experiment.models) > 1 or view.compare_line
            if finished and self.page.play != "none" and not compared:
                return replace(scene, view=replace(view, selected=view.model_index))
            return scene
        view = replace(left.view, **self._before_reveal) if self.revealed else left.view
        return Scene(left.experiment, view, left.step if self.page.play == "none" else scene.step)

    def arrive(self, finished: bool) -> None:
        """Call this once that scene is on screen."""
        self.revealed = False
        if finished and self.page.has_answer:
            self.make(Move.REVEAL)

    def forward(self) -> Move:
        if self.revealed:
            return Move.TURN
        playback, frame, page = self._session.playback, self._frame(), self.page
        afterward = Move.REVEAL if page.has_answer else Move.TURN
        if page.play == "none" or playback.step is None:
            return afterward
        if page.play == "steps" and page.until and playback.step >= page.until:
            return afterward
        if playback.playing:
            return Move.FINISH
        if frame and not frame.training and playback.step >= frame.last:
            return afterward
        if page.play == "run":
            return Move.PLAY
        return Move.STEP if frame and playback.step < frame.last else Move.WAIT

    def backward(self) -> Move:
        if self.revealed:
            return Move.CONCEAL
        playback, frame, page = self._session.playback, self._frame(), self.page
        start = page.opening.step or 0
        if page.play == "none":
            return Move.TURN
        if playback.playing:
            return Move.REWIND
        ended = frame and not frame.training
        if (playback.step is not None and playback.step <= start) or (
            frame and ended and frame.last <= start
        ):
            return Move.TURN
        if page.play == "run":
            return Move.REWIND
        reached = frame and playback.step is not None and playback.step <= frame.last
        return Move.STEP_BACK if ended or reached else Move.WAIT

    def make(self, move: Move) -> None:
        session, page = self._session, self.page
        match move:
            case Move.PLAY:
                session.playback.play()
                self._select_a_model()
            case Move.FINISH:
                session.seek(page.closing.step)
            case Move.STEP:
                self._select_a_model()
                session.step_by(1)
            case Move.STEP_BACK:
                assert session.frame
                step = session.frame.at(session.playback.step).playhead - 1
                if step <= (page.opening.step or 0):
                    self.make(Move.REWIND)
                else:
                    session.seek(min(step, page.until or step))
            case Move.REWIND:
                session.seek(page.opening.step)
                if page.scene.view.selected == OWN_LINE:
                    session.look(selected=OWN_LINE)
            case Move.REVEAL:
                self.revealed = True
                self._before_reveal = {name: getattr(session.view, name) for name in page.reveal}
                session.look(**page.reveal)
            case Move.CONCEAL:
                self.revealed = False
                session.look(**self._before_reveal)

    def _select_a_model(self) -> None:
        """The user's own line has no steps to show."""
        session, view = self._session, self._session.view
        session.look(selected=view.selected if session.comparing else view.model_index)

    def _frame(self) -> Frame | None:
        """None while the frame on screen is still that of another page."""
        frame = self._session.frame
        return frame if frame and frame.experiment == self._session.experiment else None
