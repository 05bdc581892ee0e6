"""One student's work on one page, judged anew from the teacher's copy."""

from dataclasses import dataclass, replace

from playground.core.data.problem import Problem, Selection
from playground.core.limits import BadInput
from playground.core.matrix import stored
from playground.core.models.model import Model
from playground.core.run import Run
from playground.core.scene import OWN_LINE, Scene, View, settled
from playground.core.separability.questions import against_rest
from playground.core.task import Task, silently
from playground.core.training.driver import collected, train
from playground.files.json_format.versioned import clause
from playground.files.lessons.exercise import Check
from playground.files.lessons.hand_in import Work
from playground.files.lessons.lesson import Page
from playground.session.background.analyses import Analyses
from playground.session.background.training_job import TrainingJob
from playground.session.exercises.checking import (
    Result,
    Status,
    check_frame,
    check_number,
    judges_own_line,
    needs_verdict,
)
from playground.session.frame import frame_of
from playground.session.text.formatting import in_full

# Training is counted, so that where it stops never depends on the clock. A pause of the solver
# costs 1, and 1 more for each _VALUES_A_UNIT values that are trained on.
MAX_COST = 50_000
_VALUES_A_UNIT = 20_000
MAX_ADDED_POINTS = 100_000
MAX_VALUES = 2_000_000
_TIMES_THE_PAGE = 10  # A page that is large or slow as given raises the limits to this.

WRITTEN = "written"  # The status of words on a page without a task.
_NO_RUN = Run((), None)
_OUTDATED = "the page was changed after it was handed out"
_PUT_BACK = "locked parts were changed, and are put back"


@dataclass(frozen=True)
class Cell:
    work: Work
    scene: Scene | None  # What was judged, at the end of its run. None if it is lost.
    result: Result | None  # None on a page that asks only for words.
    note: str = ""  # A clause.

    @property
    def status(self) -> str:
        if self.result:
            return self.result.status.value
        return WRITTEN if self.work.words.strip() else Status.UNANSWERED.value

    @property
    def is_done(self) -> bool:
        return self.status == Status.DONE

    @property
    def finding(self) -> str:
        return "; ".join(filter(None, (self.result.finding if self.result else "", self.note)))


class PageGrader:
    """What several students made of the page's own points is worked out once."""

    def __init__(self, page: Page) -> None:
        self._page, self._given = page, page.scene.experiment
        self._runs: dict[tuple[Selection, Model, int], Run | None] = {}  # None was too slow.
        self._verdicts: dict[Selection, Analyses] = {}
        self._last: TrainingJob | None = None
        self._own_cost: int | None = None

    def grade(self, work: Work) -> Task[Cell]:
        page, check = self._page, self._page.check
        if work.outdated:
            return Cell(work, None, _outdated(check, work) if check else None, _OUTDATED)
        found = work.scene or page.scene
        scene, note = Scene(found.experiment, found.view), ""
        try:
            experiment = page.locks.enforced(self._given, found.experiment)
            note = "" if experiment is found.experiment else _PUT_BACK
            scene = Scene(experiment, self._judged_view(found.view))
            if not check or check.spec.typed:
                return Cell(work, scene, _typed(check, work.number) if check else None, note)
            result = yield from self._judge(check, scene)
        except Exception as error:  # No one student's work may stop the rest.
            return Cell(work, scene, _unchecked(error) if check else None, note)
        same_choice = found.view.model_index == page.scene.view.model_index
        if result.status is Status.NOT_DONE and found.experiment == self._given and same_choice:
            result = Result(Status.UNANSWERED, f"as given, {result.finding}")
        return Cell(work, scene, result, note)

    def _judged_view(self, view: View) -> View:
        """It selects the model or the line that the task is about."""
        check = self._page.check
        if not check or check.spec.typed or needs_verdict(check):
            return view
        return replace(view, selected=OWN_LINE if judges_own_line(self._page) else view.model_index)

    def _judge(self, check: Check, scene: Scene) -> Task[Result]:
        experiment = scene.experiment
        self._check_size(scene)
        training = self._last = yield from _prepared(TrainingJob(experiment, earlier=self._last))
        view, problem = settled(scene.view, experiment), training.problem
        assert problem
        analyses, runs = Analyses(), [_NO_RUN] * len(experiment.models)
        if problem.ready and needs_verdict(check):
            analyses = yield from self._verdict(experiment.selection, problem)
        elif problem.ready and not judges_own_line(self._page):
            # Only the selected model is judged, so its run may stand in for the others.
            key = experiment.selection, experiment.models[view.model_index], experiment.seed
            runs = [(yield from self._run(key, problem))] * len(runs)
        frame = frame_of(training, tuple(runs), analyses, view, None, experiment.thresholds)
        return check_frame(self._page, frame)

    def _check_size(self, scene: Scene) -> None:
        found, given = scene.experiment, self._given
        rows, given_rows = len(found.dataset), len(given.dataset)
        if rows > given_rows + MAX_ADDED_POINTS:
            raise BadInput(f"{rows:,} points are too many to check")
        most = max(MAX_VALUES, _TIMES_THE_PAGE * given_rows * len(given.dataset.table.columns))
        if (values := rows * found.dense_dimension) > max(most, given_rows * given.dense_dimension):
            raise BadInput(f"{values:,} values are too many to check")

    def _verdict(self, selection: Selection, problem: Problem) -> Task[Analyses]:
        """It takes a fixed amount of work at most, as it did for the student."""
        if selection not in self._verdicts:
            self._verdicts[selection] = Analyses((yield from silently(against_rest(problem))))
        return self._verdicts[selection]

    def _run(self, key: tuple[Selection, Model, int], problem: Problem) -> Task[Run]:
        if key not in self._runs:
            self._runs[key] = yield from self._bounded_run(problem, *key[1:])
        if run := self._runs[key]:
            return run
        raise BadInput("training takes too long to check")

    def _bounded_run(self, problem: Problem, model: Model, seed: int) -> Task[Run | None]:
        training, cost, each = _ends_of_run(problem, model, seed), 0, _cost_of_pause(problem)
        while True:
            try:
                next(training)
            except StopIteration as stop:
                run: Run = stop.value
                return run
            cost += each
            if cost > MAX_COST and cost > _TIMES_THE_PAGE * (yield from self._cost_as_given()):
                return None
            yield None

    def _cost_as_given(self) -> Task[int]:
        if self._own_cost is None:
            given, pauses = self._given, 0
            problem = (yield from _prepared(TrainingJob(given))).problem
            assert problem
            for model in given.models if problem.ready else ():
                for _ in _ends_of_run(problem, model, given.seed):
                    pauses += 1
                    yield None
            self._own_cost = pauses * _cost_of_pause(problem)
        return self._own_cost


def _prepared(training: TrainingJob) -> Task[TrainingJob]:
    """With its problem and the own line, and nothing trained."""
    for _ in training.work():
        if training.problem:
            break
        yield None
    return training


def _ends_of_run(problem: Problem, model: Model, seed: int) -> Task[Run]:
    """The first and the last step of the very run that the window shows."""
    return collected(train(problem, model, seed, every_step=False))


def _cost_of_pause(problem: Problem) -> int:
    return 1 + stored(problem.train.X) // _VALUES_A_UNIT


def _unchecked(error: Exception) -> Result:
    if isinstance(error, BadInput):
        return Result(Status.UNCHECKED, clause(error).removesuffix("."))
    return Result(Status.UNCHECKED, f"checking failed ({type(error).__name__})")


def _typed(check: Check, typed: str) -> Result:
    result = check_number(check, typed)
    if result.status is Status.UNCHECKED:
        return Result(result.status, "the lesson has no right answer")
    if result.status is Status.NOT_DONE and check.value is not None:
        return Result(result.status, f"{result.finding}; the answer is {in_full(check.value)}")
    return result


def _outdated(check: Check, work: Work) -> Result:
    """A number that is wrong now may have been right for the page that the student had."""
    result = _typed(check, work.number) if check.spec.typed else Result(Status.UNCHECKED)
    return replace(result, status=Status.UNCHECKED) if result.status is Status.NOT_DONE else result
