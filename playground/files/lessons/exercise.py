"""What a page asks of a student. It is data: a check names one of a fixed table of kinds."""

from dataclasses import dataclass, replace

from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput, UnknownName
from playground.core.locks import Locks

MAX_TEXT = 20_000
_CLASSES, _NUMBER = (TargetKind.CLASSES,), (TargetKind.NUMBER,)


@dataclass(frozen=True)
class CheckKind:
    name: str  # As the form offers it, ahead of the value.
    targets: tuple[TargetKind, ...]
    locks: Locks  # Without these, there is a way around the task.
    whole: bool = False  # The value is a count.
    held_out: bool = False
    typed: bool = False  # The student types a number, and the value is the right answer.


_POINTS, _MODEL = Locks(points=True), Locks(model=True)
CHECK_KINDS = {
    "wrong": CheckKind("Wrong points, at most", _CLASSES, _POINTS, whole=True),
    "held-out-wrong": CheckKind("Wrong held-out points, at most", _CLASSES, _POINTS, True, True),
    "margin": CheckKind("Margin, at least", _CLASSES, _POINTS),
    "separable": CheckKind("Make separable; edits, at most", _CLASSES, _MODEL, whole=True),
    "not-separable": CheckKind("Make not separable; edits, at most", _CLASSES, _MODEL, whole=True),
    "rms-error": CheckKind("RMS error, at most", _NUMBER, _POINTS),
    "held-out-rms-error": CheckKind("Held-out RMS error, at most", _NUMBER, _POINTS, held_out=True),
    "number": CheckKind("Type a number", tuple(TargetKind), Locks(), typed=True),
}


@dataclass(frozen=True)
class Check:
    kind: str
    value: float | None = None  # The limit, or the right answer, which a students' copy lacks.
    tolerance: float = 0.0  # How far off a typed number may be.

    def __post_init__(self) -> None:
        if self.kind not in CHECK_KINDS:
            raise UnknownName(f"A check must be one of {', '.join(CHECK_KINDS)}.")
        if self.tolerance < 0:
            raise BadInput("The tolerance cannot be negative.")
        if self.spec.typed:
            return
        if self.value is None or self.value < 0:
            raise BadInput("The task needs a limit of zero or more.")
        if self.spec.whole and self.value != int(self.value):
            raise BadInput("The task’s limit must be a whole number.")

    @property
    def spec(self) -> CheckKind:
        return CHECK_KINDS[self.kind]

    def unfit_for(self, experiment: Experiment) -> str:
        """Why a page with this experiment cannot set it; empty if it can."""
        if experiment.dataset.target.kind not in self.spec.targets:
            wanted = "classes" if self.spec.targets == _CLASSES else "a number"
            return f"The task needs a page that predicts {wanted}."
        if self.spec.held_out and not experiment.selection.held_out:
            return "The task needs a page that holds points out."
        return ""


@dataclass(frozen=True)
class Exercise:
    """The page's question words the task. Without one, the check words it."""

    check: Check | None = None
    written: str = ""  # A question to answer in words.
    practice: bool = False  # The students' copy keeps the page's answer.

    def __post_init__(self) -> None:
        if not (self.check or self.written):
            raise BadInput("An exercise needs a task or a question to answer in words.")
        if len(self.written) > MAX_TEXT:
            raise BadInput(f"The question is too long: the limit is {MAX_TEXT:,} characters.")

    @property
    def asks_number(self) -> bool:
        return bool(self.check and self.check.spec.typed)

    @property
    def has_number(self) -> bool:
        """Whether it holds the right answer to a number that the student types."""
        return bool(self.check and self.asks_number and self.check.value is not None)

    def without_number(self) -> "Exercise":
        """The tolerance goes too, since it hints at the answer's size."""
        if self.check and self.asks_number:
            return replace(self, check=Check(self.check.kind))
        return self
