"""Lessons with locks, on points whose verdict is known."""

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.scene import Scene, View
from playground.files.lessons.lesson import Lesson, Page
from playground.ui.lessons.open_lesson import OpenLesson

POINTS, POSITIONS = Locks(points=True), Locks(positions=True)
MODEL, VERDICT = Locks(model=True), Locks(verdict=True)
ALL = Locks(points=True, model=True, verdict=True)
_PLACES = [[-2, -2], [-2, 2], [-3, 0], [2, -2], [2, 2], [3, 0]]
# Left against right; the same with two labels swapped across; and three pairs, one of them apart.
LABELS = {
    "apart": [0, 0, 0, 1, 1, 1],
    "mixed": [1, 0, 0, 0, 1, 1],
    "three": [0, 1, 0, 1, 2, 0],
}


def six_points(labels="apart", **settings):
    y = np.array(LABELS[labels])
    names = ["A", "B", "C"][: y.max() + 1]
    dataset = Dataset.of("Six", ["x₁", "x₂"], names, np.array(_PLACES, dtype=float), y)
    return Experiment(dataset, **settings)


def page(locks, experiment=None, answer="", **view):
    scene = Scene(experiment or six_points(), View(box=((-5, 5), (-5, 5)), **view))
    return Page(scene, "A page", "Look.", answer=answer, play="none", locks=locks)


def begin(user, *pages):
    user.window.lessons.player.begin(OpenLesson(Lesson("Homework", pages)))
    return user.settle()
