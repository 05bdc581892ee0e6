"""The margins of compared models. On large data a worker finds them, once the playhead rests."""

from collections.abc import Callable

from playground.core.data.problem import Points
from playground.core.geometry.margin import least_margin
from playground.core.run import Step
from playground.core.task import Task, finish
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import headline

# Up to this many products of a value and a weight, a frame works them out itself.
_MOST_PRODUCTS = 100_000
_Known = dict[Step, float | None]


class Margins:
    def __init__(self, session: Session, found: Callable[[], object]) -> None:
        self._session, self._found = session, found
        self._known: _Known = {}
        self._sought: list[Step] = []

    def of(self, frame: Frame) -> list[str]:
        """A text for each fit of a comparison. Any other frame drops what is under way."""
        fits, train = frame.fits if frame.comparing else (), frame.problem.train
        has_margin = bool(frame.problem.classes)
        steps = [c.step for c in fits if c.step and c.weights is not None and has_margin]
        self._known = {step: self._known[step] for step in steps if step in self._known}
        if frame.line:
            self._known[frame.line] = frame.line.margin
        unknown = [step for step in steps if step not in self._known]
        if len(train) * sum(step.weights.size for step in unknown) <= _MOST_PRODUCTS:
            self._known |= finish(_measure(unknown, train))
            unknown = []
        self._seek([] if self._session.playback.playing else unknown, train)
        return [self._text(c.step if c.weights is not None else None) for c in fits]

    def _text(self, step: Step | None) -> str:
        if step and step not in self._known:
            return "…"
        return headline.margin(self._known[step] if step else None)

    def _seek(self, steps: list[Step], train: Points) -> None:
        if steps != self._sought:
            self._sought = steps
            self._session.jobs.cancel("margins")
            if steps:
                self._session.jobs.start("margins", _measure(steps, train), self._keep)

    def _keep(self, known: _Known) -> None:
        self._known |= known
        self._found()


def _measure(steps: list[Step], train: Points) -> Task[_Known]:
    known = {}
    for step in steps:
        known[step] = yield from least_margin(step.weights, train)
    return known
