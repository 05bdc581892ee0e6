"""All that a view needs. Drawing never depends on the clock or on earlier frames."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import SAMPLE_SIZE, Points, Problem
from playground.core.decision import AT_ZERO, MIDWAY, Decision, Thresholds
from playground.core.evaluation import confusion
from playground.core.experiment import Experiment
from playground.core.geometry.support_vectors import Support, support
from playground.core.models.algorithms import Method
from playground.core.models.method_choice import method_for
from playground.core.models.model import Model
from playground.core.prediction import Predictions, predict
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.scene import OF_THE_VERDICT, OWN_LINE, Scene, View, settled
from playground.core.step_details import StepDetail
from playground.core.task import Task, finish
from playground.session.background.analyses import Analyses, analyze, missing
from playground.session.background.training_job import TrainingJob

_MOST_SUPPORT_FEATURES = 200
_RUNAWAY = (Ending.DIVERGED, Ending.NO_OPTIMUM, Ending.NOT_SEPARABLE, Ending.FAILED)


@dataclass(frozen=True, eq=False)
class Fit:
    """One model, or the user's own line, at the playhead."""

    index: int  # Into Experiment.models, or OWN_LINE.
    model: Model  # For the own line, the model whose objective judges it.
    run: Run
    at: int
    problem: Problem
    thresholds: Thresholds = MIDWAY
    beside_descent: bool = False  # It is compared with gradient descent, SGD or SAG.

    @property
    def is_own_line(self) -> bool:
        return self.index == OWN_LINE

    @property
    def method(self) -> Method:
        """The one that ran."""
        return method_for(self.problem, self.model)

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
        """At the threshold. A Step counts them at zero."""
        if not self.step or self.weights is None:
            return None
        return self.step.errors if self.decision == AT_ZERO else _off_diagonal(self.confusion)

    @property
    def test_errors(self) -> int | None:
        if not self.step or self.weights is None:
            return None
        at_zero = self.decision == AT_ZERO
        return self.step.test_errors if at_zero else _off_diagonal(self.test_confusion)

    @cached_property
    def confusion(self) -> Ints:
        """It needs weights."""
        return self._confusion(self.problem.train)

    @cached_property
    def test_confusion(self) -> Ints:
        return self._confusion(self.problem.test)

    @property
    def has_threshold(self) -> bool:
        """The user's own line is its own threshold, and LDA has none until it is done."""
        scaled = not self.detail or self.detail.has_scale
        return len(self.problem.classes) == 2 and scaled and not self.is_own_line

    @cached_property
    def decision(self) -> Decision:
        return self.thresholds.decision(self.has_probability) if self.has_threshold else AT_ZERO

    @cached_property
    def support(self) -> Support | None:
        """For a converged SVM of two classes, where the data is small enough to ask at once."""
        problem, outcome, weights = self.problem, self.outcome, self.weights
        converged = outcome and outcome.ending is Ending.CONVERGED
        if weights is None or len(weights) > 1 or not (converged and self.model.spec.has_margins):
            return None
        small = len(problem.train) <= SAMPLE_SIZE and problem.dimension <= _MOST_SUPPORT_FEATURES
        return finish(support(problem, self.model, weights)) if small else None

    def predict(self, X: Floats) -> Predictions | None:
        if self.weights is None:
            return None
        model = self.model if self.has_probability else None
        return predict(self.problem, model, self.weights, X, self.decision)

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

    def _confusion(self, points: Points) -> Ints:
        assert self.weights is not None
        predicted = self.decision.predict(self.weights, points.X, points.reach)
        return confusion(points.y, predicted, len(self.problem.classes))


def _off_diagonal(counts: Ints) -> int:
    return int(counts.sum() - counts.trace())


@dataclass(frozen=True, eq=False)
class Frame:
    experiment: Experiment
    problem: Problem
    runs: tuple[Run, ...]  # One for each model.
    line: Step | None  # The user's own line, judged. It needs two classes, or a number.
    analyses: Analyses
    view: View
    position: int | None  # None is the last step.
    hurried: bool = False  # The runs end where they should, but by full steps.
    steps_to_come: bool = False  # The runs to watch are about to replace those.
    withheld: Analyses | None = None  # All of them, where the verdict is hidden.

    @property
    def verdict_hidden(self) -> bool:
        return self.withheld is not None

    def without_verdict(self) -> "Frame":
        """Nothing that draws or words it can then give the verdict or the best line away."""
        off: dict[str, Any] = dict.fromkeys(OF_THE_VERDICT, False)
        return replace(
            self,
            analyses=Analyses(hulls=self.analyses.hulls),
            view=replace(self.view, **off),
            withheld=self.withheld or self.analyses,
        )

    @property
    def last(self) -> int:
        return max(0, *(len(run.steps) - 1 for run in self.runs))

    @property
    def playhead(self) -> int:
        return self.last if self.position is None else min(self.position, self.last)

    @property
    def training(self) -> bool:
        return self.problem.ready and not all(run.outcome or run.refusal for run in self.runs)

    @property
    def refusal(self) -> str:
        """Why the selected model cannot be trained, if so."""
        return self.selected.run.refusal

    @property
    def comparing(self) -> bool:
        return len(self.runs) > 1 or (self.line is not None and self.view.compare_line)

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        models = self.experiment.models
        shared = self.problem, self.experiment.thresholds
        descends = any(model.descent for model in models)
        found = [
            Fit(
                index, model, run, max(0, min(self.playhead, len(run.steps) - 1)), *shared, descends
            )
            for index, (model, run) in enumerate(zip(models, self.runs, strict=True))
        ]
        if self.line:
            found.append(Fit(OWN_LINE, models[0], Run([self.line], None), 0, self.problem))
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
    thresholds: Thresholds,
) -> Frame:
    assert training.problem
    return Frame(
        training.experiment.with_thresholds(thresholds),
        training.problem,
        runs,
        training.line,
        analyses,
        view,
        position,
        training.hurried,
    )


def fresh_frame(scene: Scene, analyzed: bool = True) -> Task[Frame]:
    """Train and analyze a scene from nothing, without a window."""
    training = TrainingJob(scene.experiment)
    yield from training.work()
    assert training.problem
    view = settled(scene.view, scene.experiment)
    wanted = missing(Analyses(), training.problem, view, scene.experiment) if analyzed else []
    analyses = yield from analyze(training.problem, wanted, Analyses())
    return frame_of(
        training, training.runs(), analyses, view, scene.step, scene.experiment.thresholds
    )
