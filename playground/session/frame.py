"""All that a view needs. Drawing never depends on the clock or on earlier frames."""

from dataclasses import dataclass, replace
from functools import cached_property

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.decision import AT_ZERO, Decision
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.scene import OWN_LINE, Scene, View, settled
from playground.core.step_details import StepDetail
from playground.core.task import Task
from playground.session.background.analyses import Analyses, analyze, missing
from playground.session.background.training_job import TrainingJob

_RUNAWAY = (Ending.DIVERGED, Ending.NO_OPTIMUM, Ending.NOT_SEPARABLE, Ending.FAILED)


@dataclass(frozen=True, eq=False)
class Fit:
    """One model, or the user's own line, at the playhead."""

    index: int  # Into Experiment.models, or OWN_LINE.
    model: Model  # For the own line, the model whose objective judges it.
    run: Run
    at: int
    beside_descent: bool = False  # It is compared with gradient descent, SGD or SAG.

    @property
    def is_own_line(self) -> bool:
        return self.index == OWN_LINE

    @property
    def step(self) -> Step | None:
        return self.run.steps[self.at] if self.run.steps else None

    @property
    def next_step(self) -> Step | None:
        return self.run.steps[self.at + 1] if self.at + 1 < len(self.run.steps) else None

    @property
    def detail(self) -> StepDetail | None:
        """What there is to show now: of this step, or of the one that is about to happen."""
        step = self.next_step if self.model.method.detail.shown_ahead else self.step
        return step.detail if step else None

    @property
    def outcome(self) -> Outcome | None:
        """How the run ended, once the playhead is there."""
        return None if self.next_step else self.run.outcome

    @property
    def unbegun(self) -> bool:
        """At step 0 of a method that has no starting line."""
        return not (self.at or self.is_own_line or "start" in self.model.active_settings)

    @property
    def weights(self) -> Floats | None:
        """None where there is no model to show: before the first step, or with no solution."""
        step, outcome = self.step, self.outcome
        if not step or (outcome and outcome.ending is Ending.NOT_SEPARABLE):
            return None
        unfinished = step.detail and not step.detail.has_weights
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
        staged = self.detail and not self.detail.has_scale
        return self.model.spec.has_probability and not (self.is_own_line or staged)


@dataclass(frozen=True, eq=False)
class Frame:
    experiment: Experiment
    problem: Problem
    runs: tuple[Run, ...]  # One for each model.
    line: Step | None  # The user's own line, judged. It needs exactly two classes.
    analyses: Analyses
    view: View
    position: int | None  # None is the last step.
    refusal: str = ""
    hurried: bool = False  # The runs end where they should, but by full steps.
    decision: Decision = AT_ZERO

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
    def fits(self) -> tuple[Fit, ...]:
        models = self.experiment.models
        descends = any(model.descent for model in models)
        found = [
            Fit(index, model, run, max(0, min(self.playhead, len(run.steps) - 1)), descends)
            for index, (model, run) in enumerate(zip(models, self.runs, strict=True))
        ]
        if self.line:
            found.append(Fit(OWN_LINE, models[0], Run([self.line], None), 0))
        return tuple(found)

    @property
    def selected(self) -> Fit:
        chosen = (c for c in self.fits if c.index == self.view.selected)
        return next(chosen, self.fits[0])

    def at(self, position: int | None) -> "Frame":
        return replace(self, position=position)


def frame_of(
    training: TrainingJob,
    runs: tuple[Run, ...],
    analyses: Analyses,
    view: View,
    position: int | None,
) -> Frame:
    assert training.problem
    return Frame(
        training.experiment,
        training.problem,
        runs,
        training.line,
        analyses,
        view,
        position,
        training.refusal,
        training.hurried,
    )


def fresh_frame(scene: Scene) -> Task[Frame]:
    """Train and analyze a scene from nothing, without a window."""
    training = TrainingJob(scene.experiment)
    yield from training.work()
    assert training.problem
    view = settled(scene.view, scene.experiment)
    wanted = missing(Analyses(), training.problem, view, scene.experiment)
    analyses = yield from analyze(training.problem, wanted, Analyses())
    return frame_of(training, training.runs(), analyses, view, scene.step)
