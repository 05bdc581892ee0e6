"""Turns presses and moves into gestures. The mouse, a pen, a finger or the keys drive it."""

from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from playground.core.data.problem import Points, Problem, prepare
from playground.core.data.target import NO_LABEL, TargetKind, shown_class
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.locks import Lockable
from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.session import Session
from playground.session.text.hand_edits import hand_edit
from playground.ui.canvas import gestures, pad
from playground.ui.canvas.line_handles import LineHandles
from playground.ui.canvas.tools import Tools, offers
from playground.ui.pictures.images.picture import ImagesPicture
from playground.ui.pictures.picture import Picture

_MAX_ANTICIPATED = 25_000
_MAX_BEFORE_THRESHOLD = 200


@dataclass(frozen=True)
class Device:
    """What a press is made with."""

    farther: int = 0  # It takes hold of things that are so many pixels farther away.
    wobble: int = 0  # A shorter move is a click, and so is one within the system's drag distance.
    tool: str = ""  # In place of the chosen one.


MOUSE, FINGER, PEN, PEN_ERASER = Device(), Device(13, 18), Device(5, 14), Device(tool="eraser")


@dataclass
class _Press:
    picture: Picture
    start: QPointF
    secondary: bool
    expected: Experiment  # What the session holds unless something else has edited it.
    drag: gestures.Drag | None  # None drags the background.
    places: bool  # Whether a mere click places a point, or flips a label.
    moved: bool = False
    placed: Experiment | None = None  # What that click makes.
    stroke: pad.Stroke | None = None
    device: Device = MOUSE


class Pointer:
    def __init__(self, session: Session, tools: Tools) -> None:
        self._session, self._tools = session, tools
        self._press: _Press | None = None
        self.handles = LineHandles()

    @property
    def pressing(self) -> bool:
        return self._press is not None

    @property
    def placing(self) -> bool:
        """Whether a release now would make an edit that is already being trained."""
        return bool(self._press and self._press.placed and not self._press.moved)

    @property
    def holds_something(self) -> bool:
        return bool(self._press and (self._press.drag or self._press.stroke))

    def press(
        self, picture: Picture, position: QPointF, secondary: bool = False, device: Device = MOUSE
    ) -> None:
        experiment, tool = self._session.experiment, device.tool or self._tools.tool
        farther = device.farther
        if not self._press and isinstance(picture, ImagesPicture):
            if stroke := pad.press(self._session, picture, position, secondary or tool == "eraser"):
                self._press = _Press(picture, position, secondary, experiment, None, False)
                self._press.stroke = stroke
                self.move(position)
            return
        if self._press or not (problem := self._problem(picture)):
            return
        drag, clicks = None, tool in ("pointer", "ask", "relabel")
        if tool == "spray":
            drag = gestures.spray(experiment, picture, self._label(secondary))
        elif tool == "eraser":
            drag = gestures.erase(experiment, picture, problem, position)
        elif not secondary and tool != "relabel":
            point = gestures.point_under(picture, problem, position, farther) if clicks else None
            if point and self._is_locked(point):
                point = None
            # Among many points one is always in reach, and the threshold could never be gripped.
            crowded = len(problem.train) > _MAX_BEFORE_THRESHOLD
            if clicks and (crowded or not point) and picture.grips_threshold(position, farther):
                drag = gestures.move_threshold(experiment, picture)
            elif picture.state.fit.is_own_line or not point:
                drag = self.handles.grab(experiment, picture, position, tool == "line", farther)
            if point and not drag:
                drag = gestures.move_point(experiment, picture, point, position)
        self._press = _Press(picture, position, secondary, experiment, drag, clicks, device=device)
        if tool in ("spray", "eraser"):
            self.move(position, surely=True)
        elif clicks and len(experiment.dataset) <= _MAX_ANTICIPATED:
            # The button stays down for longer than training takes.
            with suppress(BadInput):
                self._press.placed = self._placed(self._press)
                self._session.anticipate(self._press.placed)

    def move(self, position: QPointF, surely: bool = False) -> None:
        """Unless `surely`, a move within the system's drag distance still counts as a click."""
        if not (press := self._valid_press()):
            return
        wobble = max(press.device.wobble, QApplication.startDragDistance())
        far = (position - press.start).manhattanLength() >= wobble
        press.moved = press.moved or far or surely
        if press.stroke:
            if (drawing := press.stroke(position)) != self._session.view.drawing:
                self._session.look(drawing=drawing)
        elif press.moved and press.drag:
            line, self._press = press.expected.line, None  # A refusal ends the gesture.
            self._session.preview(press.drag(position))
            press.expected, self._press = self._session.experiment, press
            if press.expected.line != line:
                self._session.look(selected=OWN_LINE)
        elif press.moved:
            self._session.look(**press.picture.dragged(position - press.start))

    def release(self) -> None:
        press, session = self._valid_press(), self._session
        self._press, before = None, session.scene.experiment.dataset
        if press and press.moved:
            session.commit(session.experiment)
        elif press and press.places and self._needs_typing(press):
            self._tools.want_typed_point()
        elif press and press.places:
            session.commit(press.placed or self._placed(press))
        else:
            session.drop_preview()
        if text := hand_edit(before, session.experiment.dataset):
            session.offer_undo(text)

    def put_down(self) -> None:
        """End a gesture where it is, and keep what it has done."""
        if self._press:
            self._press.places = False
            self.release()

    def cancel(self) -> None:
        self._press = None
        self._session.drop_preview()

    def delete(self, picture: Picture, position: QPointF) -> None:
        if not self._press and (point := self.point_under(picture, position)):
            edits.change_points(self._session, self._session.experiment.dataset.remove(point.rows))

    def point_under(self, picture: Picture, position: QPointF, farther: int = 0) -> Points | None:
        problem = self._problem(picture)
        return gestures.point_under(picture, problem, position, farther) if problem else None

    def _placed(self, press: _Press) -> Experiment:
        """A right-click on a point flips its class. Where there are no classes, it asks."""
        experiment, picture, locks = press.expected, press.picture, self._session.locks
        has_classes = experiment.dataset.target.kind is TargetKind.CLASSES
        only_flips = self._tools.tool == "relabel"
        flips = only_flips or (has_classes and press.secondary)
        if flips and (point := self.point_under(picture, press.start, press.device.farther)):
            locks.check(experiment, flipped := gestures.next_class(experiment, point))
            return flipped
        if only_flips:
            return experiment
        if not self._asks(press):
            locks.require(Lockable.POINTS)
        label = None if self._asks(press) else self._label(press.secondary)
        if experiment.outline.is_sparse:
            return experiment  # No place on the plot stands for a sentence.
        return gestures.with_points(experiment, picture, gestures.pixel(press.start)[None], label)

    def _is_locked(self, point: Points) -> bool:
        """A "?" point never is."""
        session = self._session
        known = session.experiment.dataset.target.known[point.rows[0]]
        return bool(known and session.locks.holds_points)

    def _asks(self, press: _Press) -> bool:
        """Whether a click places a "?" point."""
        has_classes = press.expected.dataset.target.kind is TargetKind.CLASSES
        return self._tools.tool == "ask" or (press.secondary and not has_classes)

    def _needs_typing(self, press: _Press) -> bool:
        asks = self._asks(press) and offers(press.expected, "ask")
        return asks and not gestures.gives_every_feature(press.expected, press.picture)

    def _valid_press(self) -> _Press | None:
        if self._press and self._press.expected != self._session.experiment:
            self._press = None
        return self._press

    def _label(self, secondary: bool) -> int:
        """The class that a click places: the current one or the next, but never a hidden one."""
        if self._session.experiment.dataset.target.kind is not TargetKind.CLASSES:
            return NO_LABEL
        label = shown_class(
            self._session.experiment.dataset.target.classes, self._tools.label + secondary
        )
        if label is None:
            raise BadInput("There is no class to place. Add one with +, or show a hidden one.")
        return label

    def _problem(self, picture: Picture) -> Problem | None:
        """The newest points, which the picture may lag behind. None if it shows other axes."""
        shown, newest = picture.state.frame.experiment, self._session.experiment
        if (shown.features, shown.dataset.table.names, shown.dataset.label) != (
            newest.features,
            newest.dataset.table.names,
            newest.dataset.label,
        ):
            return None
        if shown.selection == newest.selection:
            return picture.state.problem
        return prepare(newest.selection) if picture.shown else None
