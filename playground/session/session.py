"""The one QObject between the widgets and the workers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ParamSpec

from PySide6.QtCore import QObject, Signal

from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.locks import UNLOCKED, Locks
from playground.core.models.algorithms import ALGORITHMS
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, settled
from playground.session.background.worker import workers_held
from playground.session.document import Document, OpenScene, waiting_after
from playground.session.frame import Frame
from playground.session.frame_loop import FrameLoop
from playground.session.frame_source import CAMERA, Wanted
from playground.session.history import History, Snapshot
from playground.session.playback import Playback

P = ParamSpec("P")
_SAME_PAGE = object()


class Session(QObject):
    """Widgets say what the user meant; `changed` and `framed` tell them what to show."""

    changed = Signal()  # The experiment, the view or the playback controls: follow at once.
    framed = Signal(object)  # A new Frame.
    moved = Signal(object)  # A new Frame that is only panned, zoomed or turned.
    failed = Signal(object)  # An exception that the user should hear of.
    undo_offered = Signal(str)  # A sentence about an effect of the last edit that is easy to miss.
    finishing = Signal()  # The page is about to turn: commit what is half typed or dragged.

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        view = settled(scene.view, scene.experiment)
        document = Document().unchanged_at(scene.experiment)
        self.history = History(Snapshot(scene.experiment, view, document=document))
        self.playback = Playback()
        self.playback.seek(scene.step)
        self._loop = FrameLoop(self, self._send, self._announce)
        self._loop.setParent(self)
        self.jobs = self._loop.jobs
        # What the menu offers. A custom solver arrives with the first scene, and stays.
        custom = {
            model.algorithm: model.custom for model in scene.experiment.models if model.custom
        }
        self.algorithms = custom | ALGORITHMS
        self.locks = UNLOCKED  # Those of the lesson page on screen.
        self._preview: Experiment | None = None
        self._train()

    @property
    def experiment(self) -> Experiment:
        """The newest one, a drag in progress included. A Frame may lag behind it."""
        return self._preview or self.history.current.experiment

    @property
    def frame(self) -> Frame | None:
        return self._loop.frames.frame

    @property
    def frame_with_steps(self) -> Frame | None:
        """The newest one that does not have `steps_to_come`."""
        return self._loop.frames.with_steps

    @property
    def view(self) -> View:
        return self.history.current.view

    @property
    def document(self) -> Document:
        return self.history.current.document

    @property
    def waiting(self) -> tuple[OpenScene, ...]:
        """The scenes in the data menu, in the order in which they left the screen."""
        return self.history.current.waiting

    @property
    def on_screen(self) -> OpenScene:
        """The scene as it would be put away: a run that is playing goes to its end."""
        scene = replace(self.scene, step=None) if self.playback.playing else self.scene
        return OpenScene(scene, self.document)

    @property
    def open_scenes(self) -> tuple[OpenScene, ...]:
        """The one on screen, and then those that wait, newest first."""
        return self.on_screen, *reversed(self.waiting)

    @property
    def scene(self) -> Scene:
        return Scene(self.history.current.experiment, self.view, self.playback.step)

    @property
    def model(self) -> Model:
        """The model that the controls edit."""
        return self.experiment.models[self.view.model_index]

    @property
    def comparing(self) -> bool:
        experiment = self.experiment
        return len(experiment.models) > 1 or (
            experiment.line is not None and self.view.compare_line
        )

    @property
    def previewing(self) -> bool:
        return self._preview is not None

    @property
    def idle(self) -> bool:
        """Whether the frame is final, apart from playback."""
        return self._loop.idle

    @property
    def wanted(self) -> Wanted:
        position = None if self._preview and self.playback.playing else self.playback.step
        return Wanted(self.view, position, self.experiment.thresholds, self.locks.verdict)

    def go_on(self, analysis: str) -> None:
        """Take its verdicts past their fixed amount of work, in the background. "" stops that."""
        self._loop.analyses.go_on(analysis)
        self._loop.wake()

    def lock(self, locks: Locks) -> None:
        if locks == self.locks:
            return
        if locks.positions != self.locks.positions:
            self._loop.frames.forget()  # The sentence advises only what is allowed.
        self.locks = locks
        if self._preview and not locks.allow(self.history.current.experiment, self._preview):
            self._train()
        else:
            self._announce()
        # The frame on screen stays until the next is ready, and may show the very same points.
        if self.locks.verdict and (frame := self._loop.frames.hide_verdict()):
            self._send(frame)

    def finish_edits(self) -> None:
        """What is half done belongs to the page on screen, and is judged by its locks."""
        self.finishing.emit()
        if self._preview:
            self.commit(self._preview)

    def scene_of(self, document: Document) -> Scene | None:
        """Its newest state, if it is on screen or waiting."""
        return next((each.scene for each in self.open_scenes if each.document is document), None)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Around an edit that may be refused: tell the user why, and put the controls back."""
        try:
            yield
        except BadInput as error:
            self.changed.emit()
            self.failed.emit(error)

    def report(self, error: Exception) -> None:
        """Tell the user."""
        self.failed.emit(error)

    def offer_undo(self, text: str) -> None:
        self.undo_offered.emit(text)

    def guarded(self, edit: Callable[P, object]) -> Callable[P, None]:
        """`edit`, run inside `reporting`."""

        def run(*args: P.args, **kwargs: P.kwargs) -> None:
            with self.reporting():
                edit(*args, **kwargs)

        return run

    def commit(self, experiment: Experiment, play: bool = False, **view: Any) -> None:
        """Make one undoable edit, along with any changes to the view."""
        snapshot = self.history.current
        if experiment == snapshot.experiment:
            self.drop_preview()
            if play:
                self.playback.replay()
            self.look(**view)
            return
        self.locks.check(snapshot.experiment, experiment)
        new_view = settled(replace(snapshot.view, **view), experiment)
        axes_version = snapshot.axes_version + ("box" in view)
        self.history.push(
            replace(snapshot, experiment=experiment, view=new_view, axes_version=axes_version)
        )
        self._edited(snapshot.experiment, play)

    def commit_model(self, model: Model, play: bool = False) -> None:
        self.commit(self.experiment.with_model(self.view.model_index, model), play)

    def load(
        self,
        scene: Scene,
        play: bool = False,
        document: Document | None = None,
        waiting: Sequence[OpenScene] = (),
        page: object = _SAME_PAGE,
    ) -> None:
        """Show another scene as one undoable step. The user's work goes on to the data menu.

        Without a `document`, the scene needs no saving as it is. `waiting` joins the data menu.
        A scene that the page's locks do not allow closes the lesson, in the same step.
        """
        snapshot, experiment = self.history.current, scene.experiment
        leaves = page is _SAME_PAGE and not self.locks.allow(snapshot.experiment, experiment)
        if page is _SAME_PAGE:
            page = None if leaves else snapshot.page
        document = document or Document().unchanged_at(experiment)
        kept = waiting_after(
            [*snapshot.waiting, *waiting], self.on_screen, OpenScene(scene, document)
        )
        view = settled(scene.view, experiment)
        self.history.push(
            Snapshot(experiment, view, kept, snapshot.axes_version + 1, document, page)
        )
        if leaves:
            self._preview = None
            self.lock(UNLOCKED)
        self.playback.seek(scene.step)
        if play:
            self.playback.replay()
        self._train()
        if leaves:
            self.offer_undo("The page was locked, so this closed the lesson. Your work is kept.")

    def discard(self, scenes: Sequence[OpenScene]) -> None:
        """Take these out of the data menu, as one undoable step."""
        kept = tuple(each for each in self.waiting if each not in scenes)
        self.history.push(replace(self.history.current, waiting=kept))
        self._announce()

    def put_on_page(self, page: object) -> None:
        """What is on screen has become this lesson page, which is no step of its own."""
        self.history.put_on_page(page)
        self._announce()

    def preview(self, experiment: Experiment) -> None:
        """Show a drag in progress; `commit` ends it."""
        if experiment != self.experiment:
            self.locks.check(self.history.current.experiment, experiment)
            trains = experiment.trained != self.experiment.trained
            if trains and experiment.line == self.experiment.line:
                self.playback.after_edit()
            self._preview = experiment
            self._announce()
            if trains:
                self._loop.follow(experiment)

    def preview_model(self, model: Model) -> None:
        self.preview(self.experiment.with_model(self.view.model_index, model))

    def anticipate(self, experiment: Experiment) -> None:
        """Hint that this edit is about to be committed."""
        self._loop.anticipate(experiment)

    def drop_preview(self) -> None:
        if self._preview:
            self._train()

    def look(self, **changes: Any) -> None:
        """Change fields of the View."""
        self.history.look(settled(replace(self.view, **changes), self.experiment))
        if changes and changes.keys() <= CAMERA:
            self._loop.wake(0)  # No worker has anything to add.
        else:
            self._announce()

    def redraw(self) -> None:
        """Send everything out again, for widgets whose colors have changed."""
        self._loop.frames.forget()
        self._announce()

    def undo(self) -> None:
        self._travel(-1, self.history.can_undo)

    def redo(self) -> None:
        self._travel(1, self.history.can_redo)

    def toggle_play(self) -> None:
        if self.playback.playing:
            self.playback.playing = False
        else:
            self.playback.play()
            if not self.comparing:
                self.look(selected=self.view.model_index)
        self._announce()

    def seek(self, step: int | None) -> None:
        self._loop.seek(step)

    def return_to_step(self, step: int | None) -> None:
        """`seek`, for when the frame on screen may still be that of another run."""
        self.playback.seek(step)
        self._announce()

    def step_by(self, steps: int) -> None:
        self._loop.step_by(steps)

    def set_speed(self, speed: float) -> None:
        self.playback.speed = speed
        self._announce()

    def close(self) -> None:
        self._loop.close()

    def _travel(self, by: int, possible: bool) -> None:
        if self._preview or not possible:
            self.drop_preview()
            return
        old = self.history.current
        self.history.move(by)
        if self.history.current.axes_version == old.axes_version:
            self.history.look(settled(old.view, self.experiment))
        self._edited(old.experiment, play=False)

    def _edited(self, old: Experiment, play: bool) -> None:
        new = self.history.current.experiment
        if play:
            self.playback.replay()
        elif (old.selection, old.models, old.seed) != (new.selection, new.models, new.seed):
            self.playback.after_edit()
        self._train()

    def _train(self) -> None:
        self._preview = None
        # The controls go first: a worker that is already busy would make each call to Qt wait.
        self._announce()
        self._loop.train(self.experiment)

    def _announce(self) -> None:
        if self.playback.playing and self.view.selected == OWN_LINE and not self.comparing:
            self.playback.seek(None)  # No run is in sight.
        with workers_held():
            self.changed.emit()
        self._loop.wake()

    def _send(self, frame: Frame, only_moved: bool = False) -> None:
        with workers_held():
            (self.moved if only_moved else self.framed).emit(frame)
