"""The two copies of a lesson that are saved: the teacher's, and the students'."""

from dataclasses import replace

from playground.core.data.dataset import Dataset
from playground.core.data.differences import identical
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.handout import handed_out, handed_out_view, unused_names
from playground.files.lessons.hand_in import HandIn
from playground.files.lessons.lesson import Lesson, Page


def teacher_copy(lesson: Lesson) -> Task[Lesson]:
    """Each page has what it shows or trains on, and what it keeps by name."""
    datasets: list[Dataset] = []

    def shared(experiment: Experiment) -> Experiment:
        same = next((d for d in datasets if identical(d, experiment.dataset)), None)
        if same is None:
            datasets.append(same := experiment.dataset)
        return replace(experiment, dataset=same)

    pages = []
    for page in lesson.pages:
        yield None
        whole, view, keep = page.scene.experiment, page.scene.view, set(page.keep)
        if solution := page.solution:  # Both need the same columns, or they are not one table.
            unused = set(unused_names(whole)), set(unused_names(solution))
            keep |= unused[0] ^ unused[1]
            solution = shared(handed_out(solution, keep))
        experiment = shared(handed_out(whole, keep))
        scene = Scene(experiment, handed_out_view(view, whole, experiment), page.scene.step)
        revealed = handed_out_view(replace(view, **page.reveal), whole, experiment)
        reveal = {key: getattr(revealed, key) for key in page.reveal}
        pages.append(replace(page, scene=scene, reveal=reveal, solution=solution, keep=()))
    return replace(lesson, pages=tuple(pages))


def student_copy(lesson: Lesson) -> Task[Lesson]:
    """The teacher's, without any answer to a question that is handed in."""
    lesson = yield from teacher_copy(lesson)
    return replace(lesson, pages=tuple(map(_unanswered, lesson.pages)), for_students=True)


def as_saved(hand_in: HandIn, lesson: Lesson) -> Task[tuple[HandIn, Lesson]]:
    """Work on a lesson that is whole in memory, as if it had been done on the lesson's file."""
    saved, work = (yield from teacher_copy(lesson)), dict(hand_in.work)
    for page in saved.pages:
        if page.id in work and (scene := work[page.id].scene):
            dataset = page.scene.experiment.dataset
            part = handed_out(scene.experiment, {*dataset.table.names, *dataset.target.names})
            view = handed_out_view(scene.view, scene.experiment, part)
            work[page.id] = replace(work[page.id], scene=Scene(part, view, scene.step))
    return replace(hand_in, work=work), saved


def _unanswered(page: Page) -> Page:
    if not (page.exercise and page.is_handed_in):
        return page
    exercise = page.exercise.without_number()
    return replace(page, answer="", reveal={}, solution=None, exercise=exercise)
