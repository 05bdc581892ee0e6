"""The training of one Experiment: filled by the worker, read by the GUI."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from playground.core.data.problem import Problem, prepare
from playground.core.experiment import Experiment
from playground.core.geometry.margin import least_margin
from playground.core.limits import BadInput, check_comparison
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.run import Outcome, Run, Step
from playground.core.task import Task
from playground.core.training.driver import measured, train


@dataclass(eq=False)
class _Record:
    model: Model
    steps: list[Step] = field(default_factory=list)
    outcome: Outcome | None = None
    refusal: str = ""


class TrainingJob:
    def __init__(
        self, experiment: Experiment, quick: bool = False, earlier: TrainingJob | None = None
    ) -> None:
        """`quick` takes full steps, for a drag. What `earlier` finished is not done again."""
        self.experiment = experiment
        self.problem: Problem | None = None
        self.line: Step | None = None
        self.refusal = ""  # Why no model at all can be trained.
        self.ended = False
        finished: dict[Model, _Record] = {}
        self._known_problem: Problem | None = None
        if earlier and earlier.experiment.selection == experiment.selection:
            self._known_problem = earlier._known_problem
            if earlier.experiment.seed == experiment.seed:
                finished = {record.model: record for record in earlier._records if record.outcome}
        self._records: list[_Record] = []
        for model in experiment.models:
            trained = (
                replace(model, full_steps=True)
                if quick and "full_steps" in model.active_settings
                else model
            )
            self._records.append(finished.get(model) or finished.get(trained) or _Record(trained))

    @property
    def progress(self) -> tuple[object, ...]:
        """A value that changes whenever there is something new to show."""
        return (
            self,
            self.problem,
            self.refusal,
            *((len(record.steps), record.outcome, record.refusal) for record in self._records),
        )

    @property
    def hurried(self) -> bool:
        """Whether full steps stand in for a run that the experiment asks for."""
        return tuple(record.model for record in self._records) != self.experiment.models

    def runs(self) -> tuple[Run, ...]:
        """The steps so far. The outcome is read first, so a run with one is always whole."""
        if self.refusal:
            return (Run((), None, self.refusal),) * len(self._records)
        outcomes = [record.outcome for record in self._records]
        return tuple(
            Run(record.steps if outcome else record.steps[:], outcome, record.refusal)
            for record, outcome in zip(self._records, outcomes, strict=True)
        )

    def work(self) -> Task[None]:
        try:
            yield from self._train((yield from self._prepare()))
        except BadInput as error:
            self.refusal = str(error)
        finally:
            self.ended = True

    def _prepare(self) -> Task[Problem]:
        experiment = self.experiment
        try:
            dataset, models = experiment.dataset, len(experiment.models)
            check_comparison(
                len(dataset), experiment.dense_dimension, dataset.target.shown_count, models
            )
            problem = self._known_problem = self._known_problem or prepare(experiment.selection)
        except BadInput:
            # Something to draw, which a later job must not take for the real problem.
            self.problem = prepare(
                replace(experiment.selection, dataset=experiment.dataset.cleared())
            )
            raise
        # These are cached, so that the GUI thread finds them ready.
        _ = problem.train.mean, *(part.sample for part in problem.parts)
        fits = experiment.line and len(experiment.line) == problem.dimension + 1
        if fits and problem.ready and len(problem.positives) == 1:
            weights = np.array([experiment.line])
            objective = objective_value(problem, experiment.models[0], weights)
            line = yield from measured(problem, weights, objective)
            if problem.classes:
                line = replace(line, margin=(yield from least_margin(weights, problem.train)))
            self.line = line
        self.problem = problem
        return problem

    def _train(self, problem: Problem) -> Task[None]:
        """All models advance in turn, so that none waits for a slow one or a refused one."""
        running = {
            record: train(problem, record.model, self.experiment.seed)
            for record in self._records
            if problem.ready and not record.outcome
        }
        while running:
            for record, steps in list(running.items()):
                yield None
                try:
                    if step := next(steps):
                        record.steps.append(step)
                except StopIteration as stop:
                    record.outcome = stop.value
                    del running[record]
                except BadInput as error:
                    record.refusal = str(error)
                    del running[record]
