"""A task as it stands in the form, where it may be half typed, and what to tell its author."""

from __future__ import annotations

from dataclasses import dataclass, replace

from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.locks import UNLOCKED, Locks
from playground.core.words import exact
from playground.files.lessons.exercise import CHECK_KINDS, Check, CheckKind
from playground.files.lessons.lesson import Page
from playground.session.exercises.checking import Status, check_frame, instruction, needs_verdict
from playground.session.frame import Frame
from playground.session.text.typed_numbers import parse_number
from playground.ui.lessons.editor.answer import differences


@dataclass(frozen=True)
class TaskEntry:
    kind: str = ""  # Empty for no task.
    value: str = ""
    tolerance: str = ""
    practice: bool = False

    @classmethod
    def of(cls, page: Page) -> TaskEntry:
        practice = bool(page.exercise and page.exercise.practice)
        if not (check := page.check):
            return cls(practice=practice)
        value = "" if check.value is None else exact(check.value)
        return cls(check.kind, value, exact(check.tolerance) if check.tolerance else "", practice)

    @property
    def spec(self) -> CheckKind | None:
        return CHECK_KINDS.get(self.kind)

    def check(self, experiment: Experiment) -> Check | None:
        """Raises BadInput while the entry is not yet a task for this experiment."""
        if not self.spec:
            return None
        if reason := unfit(self.kind, experiment):
            raise BadInput(reason)
        if not self.value.strip():
            raise BadInput(
                "Type the right number." if self.spec.typed else "Type the task’s limit."
            )
        tolerance = self.tolerance.strip() if self.spec.typed else ""
        return Check(self.kind, parse_number(self.value), parse_number(tolerance or "0"))

    def fault(self, experiment: Experiment) -> str:
        try:
            self.check(experiment)
        except BadInput as error:
            return str(error)
        return ""


def unfit(kind: str, experiment: Experiment) -> str:
    return Check(kind, 0).unfit_for(experiment)


def _usual_locks(kind: str) -> Locks:
    """A stray click would change the number that is asked for."""
    spec = CHECK_KINDS[kind]
    return Locks(points=True) if spec.typed else spec.locks


def locks_for(kind: str, before: str, locks: Locks) -> Locks:
    """Those that the kind needs, in place of those that the kind before it needed."""
    old, new = (_usual_locks(each) if each else UNLOCKED for each in (before, kind))
    edits_points = bool(kind) and needs_verdict(Check(kind, 0))
    points = new.points or (locks.points and not old.points and not edits_points)
    model = new.model or (locks.model and not old.model)
    return replace(locks, points=points, positions=locks.positions and not points, model=model)


def wording_note(page: Page) -> str:
    if page.exercise and page.exercise.asks_number:
        ask = f"Students read only “{instruction(page)}” Say which under Words, as the Question."
        return "" if page.question else ask
    if page.question:
        return f"Students read your Question, so have it say: “{instruction(page)}”"
    return f"Students read: “{instruction(page)}”"


def advice(page: Page, frame: Frame | None) -> tuple[str, bool]:
    """How the task stands before a student has done anything, and whether that is a warning."""
    check, locks = page.check, page.locks
    assert check
    if check.spec.typed:
        exactly = not check.tolerance and not float(check.value or 0).is_integer()
        return "Without a tolerance, only exactly this number is right." * exactly, exactly
    if needs_verdict(check) and locks.points:
        return "Students cannot do this task while the points are locked.", True
    start = None
    if frame and _shows_start(frame, page):
        # With the very same points on both sides, no edits have to be counted.
        scene = replace(page.scene, experiment=frame.experiment)
        start = check_frame(replace(page, scene=scene), frame)
    if start and start.status is Status.DONE:
        return f"The page already meets this task as it starts: {start.finding}.", True
    if check.spec.locks.points and not locks.points:
        return "Unless you lock the points, students can do this by changing them.", True
    if check.spec.locks.model and not locks.model:
        return "Unless you lock the model, students can do this by changing the features.", True
    if start and start.status is Status.NOT_DONE:
        return f"As the page starts, {start.finding}.", False
    return "", False


def _shows_start(frame: Frame, page: Page) -> bool:
    same_choice = frame.view.selected == page.scene.view.selected
    return same_choice and not differences(page.scene.experiment, frame.experiment)
