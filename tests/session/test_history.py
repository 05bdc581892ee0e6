import tracemalloc
from dataclasses import replace

import pytest

from playground.core.experiment import Experiment
from playground.core.scene import Scene, View
from playground.files.samples import generate
from playground.session.document import Document, OpenScene
from playground.session.history import History, Snapshot
from tests.datasets import dataset_of

DATASET = generate(1000, 2, 1.0, 0, 0)


def undo_steps(edit, budget):
    experiment = Experiment(DATASET)
    history = History(Snapshot(experiment, View()), budget)
    for k in range(50):
        experiment = edit(experiment, k)
        history.push(Snapshot(experiment, View()))
    steps = 0
    while history.can_undo:
        history.move(-1)
        steps += 1
    return steps


def move(experiment, k):
    return replace(experiment, dataset=experiment.dataset.move(0, (0,), k))


def test_undo_keeps_to_its_memory_budget():
    # Each move copies one column of 8,000 bytes. The first table's 21,000 bytes are shared.
    assert undo_steps(move, 21_000 + 10 * 8_000 + 4_000) == 9


def add(experiment, k):
    return replace(experiment, dataset=experiment.dataset.add([k], (0,), 0))


def import_texts(experiment, k):
    texts = [f"{k} {row} " * 50 for row in range(500)]
    return replace(
        experiment,
        dataset=dataset_of("y", text="t", a=[0] * 500, b=[0] * 500, t=texts, y="u" * 500),
    )


@pytest.mark.parametrize(("edit", "columns"), [(add, 300), (import_texts, 0)])
def test_the_budget_holds_for_many_columns_and_for_long_texts(edit, columns):
    experiment, budget = Experiment(generate(4, 2, 1.0, columns)), 2_000_000
    history = History(Snapshot(experiment, View()), budget)
    edit(experiment, 0)  # What it imports on first use is no part of the count.
    tracemalloc.start()
    try:
        for k in range(50):
            experiment = edit(experiment, k)
            history.push(Snapshot(experiment, View()))
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.6 * budget < used < 1.25 * budget


def test_edits_that_share_the_points_cost_nothing():
    assert undo_steps(lambda experiment, k: replace(experiment, seed=k + 1), 22_000) == 50


def test_the_last_edit_can_be_undone_whatever_its_size():
    assert undo_steps(move, 0) == 1


def test_a_waiting_scene_counts_against_the_budget_only_once_it_is_discarded():
    waiting = (OpenScene(Scene(Experiment(generate(10_000))), Document()),)
    experiment = Experiment(DATASET)
    history = History(Snapshot(experiment, View(), waiting), budget=50_000)
    for seed in range(1, 4):
        history.push(Snapshot(replace(experiment, seed=seed), View(), waiting))
    history.move(-3)
    assert history.current.experiment.seed == 0
    history.move(3)
    history.push(Snapshot(experiment, View()))
    history.move(-9)
    assert history.current.experiment.seed == 3
