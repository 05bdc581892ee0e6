"""All that a view needs. Drawing never depends on the clock or on earlier frames."""

from dataclasses import dataclass, replace
from functools import cached_property

from playground.core.arrays import Floats
from playground.core.experiment import Experiment
from playground.core.model import Model
from playground.core.problem import Problem
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.scene import OWN_LINE, Scene, View, settled
from playground.core.task import Task
from playground.session.attempt import Attempt
from playground.session.findings import Findings, find, missing

_RUNAWAY = (Ending.DIVERGED, Ending.NO_OPTIMUM, Ending.NOT_SEPARABLE)


@dataclass(frozen=True, eq=False)
class Contender:
    """One model, or the user's own line, at the playhead."""

    index: int  # Into Experiment.models, or OWN_LINE.
    model: Model  # For the own line, the model whose objective judges it.
    run: Run
    at: int

    @property
    def by_hand(self) -> bool:
        return self.index == OWN_LINE

    @property
    def step(self) -> Step | None:
        return self.run.steps[self.at] if self.run.steps else None

    @property
    def next_step(self) -> Step | None:
        return self.run.steps[self.at + 1] if self.at + 1 < len(self.run.steps) else None

    @property
    def outcome(self) -> Outcome | None:
        """How the run ended, once the playhead is there."""
        return None if self.next_step else self.run.outcome

    @property
    def unbegun(self) -> bool:
        """At step 0 of a method that has no starting line."""
        return not (self.at or self.by_hand or self.outcome or "start" in self.model.knobs)

    @property
    def weights(self) -> Floats | None:
        """None where there is no model to show: before the first step, or with no solution."""
        step, outcome = self.step, self.outcome
        if not step or (outcome and outcome.ending is Ending.NOT_SEPARABLE):
            return None
        unfinished = step.gaussians and step.gaussians.stage in ("means", "covariance")
        return None if unfinished or self.unbegun else step.weights

    @property
    def errors(self) -> int | None:
        return self.step.errors if self.step and self.weights is not None else None

    @property
    def better_step(self) -> int | None:
        """The perceptron's best step so far, where that has fewer errors than this one."""
        step = self.step
        if step and step.best is not None and self.run.steps[step.best].errors < step.errors:
            return step.best
        return None

    @property
    def runs_away(self) -> bool:
        """Whether the last step would be a useless measure for the earlier ones."""
        outcome = self.run.outcome
        return not outcome or outcome.ending in _RUNAWAY

    @property
    def resting_weights(self) -> Floats:
        """Those that set a picture's range: the last ones, so that it holds still in playback."""
        return self.run.steps[self.at if self.runs_away else -1].weights

    @property
    def has_probability(self) -> bool:
        """Whether the scores at this step are log-odds. LDA's are so only once it is done."""
        staged = self.step and self.step.gaussians and not self.outcome
        return self.model.spec.has_probability and not (self.by_hand or staged)


@dataclass(frozen=True, eq=False)
class Frame:
    experiment: Experiment
    problem: Problem
    runs: tuple[Run, ...]  # One for each model.
    line: Step | None  # The user's own line, judged. It needs exactly two classes.
    findings: Findings
    view: View
    position: int | None  # None is the last step.
    refusal: str = ""
    hurried: bool = False  # The runs end where they should, but by full steps.

    @property
    def last(self) -> int:
        return max(0, *(len(run.steps) - 1 for run in self.runs))

    @property
    def playhead(self) -> int:
        return self.last if self.position is None else min(self.position, self.last)

    @property
    def training(self) -> bool:
        unfinished = not all(run.outcome for run in self.runs)
        return unfinished and self.problem.ready and not self.refusal

    @property
    def comparing(self) -> bool:
        return len(self.runs) > 1 or (self.line is not None and self.view.compare_line)

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        models = self.experiment.models
        found = [
            Contender(index, model, run, max(0, min(self.playhead, len(run.steps) - 1)))
            for index, (model, run) in enumerate(zip(models, self.runs, strict=True))
        ]
        if self.line:
            found.append(Contender(OWN_LINE, models[0], Run([self.line], None), 0))
        return tuple(found)

    @property
    def selected(self) -> Contender:
        chosen = (c for c in self.contenders if c.index == self.view.selected)
        return next(chosen, self.contenders[0])

    def at(self, position: int | None) -> "Frame":
        return replace(self, position=position)


def frame_of(
    attempt: Attempt, runs: tuple[Run, ...], findings: Findings, view: View, position: int | None
) -> Frame:
    assert attempt.problem
    return Frame(
        attempt.experiment,
        attempt.problem,
        runs,
        attempt.line,
        findings,
        view,
        position,
        attempt.refusal,
        attempt.hurried,
    )


def fresh_frame(scene: Scene) -> Task[Frame]:
    """Train and analyze a scene from nothing, without a window."""
    attempt = Attempt(scene.experiment)
    yield from attempt.work()
    assert attempt.problem
    view = settled(scene.view, scene.experiment)
    names = missing(Findings(), attempt.problem, view, scene.experiment)
    findings = yield from find(attempt.problem, names, Findings())
    return frame_of(attempt, attempt.runs(), findings, view, scene.step)
