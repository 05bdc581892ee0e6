"""Grading 200 different hand-ins of a four-page homework, from the start of the process."""

import os
import subprocess
import sys
from collections import Counter
from csv import DictReader
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.hand_in import Work
from tests.homework import changed, hand_in, homework, points, saved

STUDENTS, REPEATS = 200, 3


def clouds(rng, count, distance):
    labels = np.arange(count) % 2
    return points(rng.normal(size=(count, 2)) + distance * labels[:, None], labels)


def write_class(folder, students=STUDENTS):
    """No two students have the same C or the same points, so nothing is trained only once."""
    rng, lesson = np.random.default_rng(0), homework()
    experiments = (
        Experiment(clouds(rng, 60, 3), models=(Model("svm"),)),
        Experiment(clouds(rng, 300, 2), test_share=0.3),
        Experiment(clouds(rng, 40, 2.5)),
    )
    checks = Check("margin", 2), Check("held-out-wrong", 7), Check("separable", 3)
    for k, (experiment, check) in enumerate(zip(experiments, checks, strict=True)):
        page = replace(lesson.pages[k], scene=Scene(experiment), exercise=Exercise(check))
        lesson = lesson.with_page(k, page)
    lesson = saved(lesson, folder / "homework.lesson")
    margin, held_out, separable, _ = lesson.pages
    for k in range(students):
        dataset = separable.scene.experiment.dataset
        nearest = np.argsort(abs(dataset.table.values([0, 1]).sum(axis=1) - 2.5))[:4]
        for row in rng.choice(nearest, 3, replace=False):
            place = rng.normal(size=2) / 2 + 2.5 * dataset.target.y[row]
            dataset = dataset.move(row, (0, 1), place)
        features = Features((0, 1), ("none", "poly2", "poly3")[k % 3])
        work = {
            1: changed(margin, models=(Model("svm", C=10 ** rng.uniform(-2, 1)),)),
            2: changed(held_out, models=(Model(C=10 ** rng.uniform(-2, 2)),), features=features),
            3: changed(separable, dataset=dataset),
            4: Work(number=f"{rng.normal(4, 0.1):.2f}", words="The nearest points decide. " * 10),
        }
        hand_in(lesson, folder / "class" / f"{k}" / "homework.handin", f"Student {k:03}", work)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_class(folder)
        command = [sys.executable, "-m", "playground", "grade", folder / "homework.lesson"]
        times = []
        for _ in range(REPEATS):
            start, before = perf_counter(), os.times()
            run = subprocess.run([*command, folder / "class"], capture_output=True, check=True)
            used = sum(os.times()[2:4]) - sum(before[2:4])
            times.append((perf_counter() - start, used))
    rows = list(DictReader(run.stdout.decode().splitlines()))
    statuses = Counter(row[f"page {page} status"] for row in rows for page in (1, 2, 3, 4))
    assert len(rows) == STUDENTS and set(statuses) == {"done", "not done"}, statuses
    elapsed, used = map(median, zip(*times, strict=True))
    print("| Hand-ins | Tasks done | Not done | Time (s) | CPU time (s) |")
    print("|---:|---:|---:|---:|---:|")
    done, not_done = statuses["done"], statuses["not done"]
    print(f"| {STUDENTS} | {done} | {not_done} | {elapsed:.1f} | {used:.1f} |")


if __name__ == "__main__":
    main()
