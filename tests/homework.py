"""A small homework whose answers can be worked out by hand, and hand-ins for it."""

from dataclasses import replace

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.hand_in import HandIn, Work, write_hand_in
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import read_lesson, write_lesson


def points(values, labels):
    return Dataset.of("points", ("x", "y"), ("A", "B"), values, labels)


# The gap is 4 wide. With C < 1/16 all four points have the multiplier C, so w = 8 C,
# and the margin is 2 / (8 C) wide.
GAP = points([[-2, 1], [-2, -1], [2, 1], [2, -1]], [0, 0, 1, 1])
# A has x < 0 and B has x > 0. The page starts on y alone, which is the same for all.
ROWS = points([[sign * (k + 5), 0] for sign in (-1, 1) for k in range(10)], [0] * 10 + [1] * 10)
XOR = points([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])


def homework():
    held_out = Experiment(ROWS, test_share=0.2)
    on_y = held_out.with_features(replace(held_out.features, columns=(1,)))
    pages = (
        Page(
            Scene(Experiment(GAP, models=(Model("svm"),))),
            "Margin",
            exercise=Exercise(Check("margin", 5)),
            locks=Locks(points=True),
        ),
        Page(
            Scene(on_y),
            "Held out",
            keep=("x",),
            exercise=Exercise(Check("held-out-wrong", 0)),
            locks=Locks(points=True),
        ),
        Page(
            Scene(Experiment(XOR)),
            "XOR",
            exercise=Exercise(Check("separable", 1)),
            locks=Locks(model=True),
        ),
        Page(
            Scene(Experiment(GAP)),
            "The gap",
            question="How wide is the gap?",
            exercise=Exercise(Check("number", 4, 0.1), "Why?"),
        ),
    )
    return Lesson("Homework", pages)


def saved(lesson, path):
    finish(write_lesson(lesson, path))
    return finish(read_lesson(path))


def changed(page, **changes):
    """Work on the page that changes these fields of its experiment."""
    return Work(replace(page.scene, experiment=replace(page.scene.experiment, **changes)))


def right_work(lesson):
    """By the number of the page."""
    margin, held_out, xor, _ = lesson.pages
    features = replace(held_out.scene.experiment.features, columns=(0,))
    return {
        1: changed(margin, models=(Model("svm", C=0.025),)),
        2: changed(held_out, features=features),
        3: changed(xor, dataset=xor.scene.experiment.dataset.relabel(1, 1)),
        4: Work(number="4", words="From −2 to 2."),
    }


def hand_in(lesson, path, name, work):
    path.parent.mkdir(parents=True, exist_ok=True)
    by_id = {lesson.pages[number - 1].id: each for number, each in work.items()}
    finish(write_hand_in(HandIn(name, by_id), lesson, path))
    return path
