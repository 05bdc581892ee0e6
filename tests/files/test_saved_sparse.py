"""Saved files and lessons keep a sparse column sparse."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.csv_export import write_csv
from playground.files.disk import stamp_of
from playground.files.handout import handed_out
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import read_lesson, write_lesson
from playground.files.saved import SavedScene, save_scene, save_scenes
from playground.files.source_table import SourceTable, settled_choices
from playground.files.tables import NO_CHOICES, read_table
from tests.scenes import load_scene
from tests.sparse_samples import sparse_dataset, sparse_rows

FIXTURE = Path(__file__).with_name("version-2-sparse.playground")


def scene_of(dataset):
    return Scene(Experiment(dataset, Features((0,))), View("score"))


def vectors(scene):
    column = scene.experiment.dataset.table[0]
    return column.vectors[column.cells[column.known]].toarray()


def test_a_file_of_version_2_opens():
    scene, expected = finish(load_scene(FIXTURE)), np.zeros((4, 5_000))
    expected[[0, 0, 1, 3], [0, 4_999, 7, 7]] = 0.5, -2, 1e-3, 3
    dataset = scene.experiment.dataset
    assert np.array_equal(vectors(scene), expected) and dataset.table[0].first_index == 0
    assert dataset.target.y.tolist() == [1, 0, 1, -1]


def test_only_the_vectors_of_rows_that_exist_are_written(tmp_path):
    X, path = sparse_rows(3_000)[0], tmp_path / "a.playground"
    dataset = sparse_dataset(3_000).remove([0, 5]).add([[np.nan]], [0], 1)
    finish(save_scene(scene_of(dataset), path))
    kept = X[np.delete(np.arange(3_000), [0, 5])]
    document = json.loads(path.read_bytes())
    stored = document["scene"]["experiment"]["dataset"]["columns"][0]["vectors"]
    assert stored["entries"] == kept.data.tolist() and stored["sizes"][-1] == -1
    scene = finish(load_scene(path))
    assert np.array_equal(vectors(scene), kept.toarray())
    assert not scene.experiment.dataset.table[0].known[-1]


def test_a_hand_out_and_a_lesson_have_no_vector_of_a_hidden_class(tmp_path):
    X, y = sparse_rows()
    whole = sparse_dataset()
    doubled = replace(whole.table[0], vectors=2 * X)
    other = replace(whole, table=whole.table.with_column(0, doubled))
    scenes = scene_of(whole.hide_class(0)), scene_of(whole), scene_of(other)
    path, wanted = tmp_path / "a.playground", X.toarray()
    finish(save_scene(Scene(handed_out(scenes[0].experiment), View("score")), path))
    assert np.array_equal(
        finish(load_scene(path)).experiment.dataset.table[0].vectors.toarray(), wanted[y == 1]
    )
    finish(write_lesson(Lesson("t", tuple(map(Page, scenes))), path := tmp_path / "a.lesson"))
    found = [vectors(page.scene) for page in finish(read_lesson(path)).pages]
    assert all(map(np.array_equal, found, (wanted[y == 1], wanted, 2 * wanted)))


def test_an_autosave_reads_its_vectors_from_their_file(tmp_path):
    source, path = tmp_path / "a.svm", tmp_path / "a.playground"
    source.write_text("1 0:1 2000:2\n0 5:1\n")
    reading = finish(read_table(source))
    table = SourceTable(source, stamp_of(source), settled_choices(NO_CHOICES, reading))
    scene = scene_of(reading.require())
    finish(save_scenes([SavedScene(scene, table, points_in_table=True)], path))
    assert '"entries": []' in path.read_text("utf-8")
    assert np.array_equal(vectors(finish(load_scene(path))), vectors(scene))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[2,1,0,1]", "[2,1,1,1]", "as their sizes add up to"),
        ("[2,1,0,1]", "[2,0.5,0.5,1]", "as their sizes add up to"),
        ("[2,1,0,1]", "[2,1,1]", "differ in length"),
        ("[0,4999,7,7]", "[0,5000,7,7]", "indices from 0 to 4,999"),
        ("[0,4999,7,7]", "[9,9,7,7]", "that rise in each row"),
        ("[0,4999,7,7]", "[0,null,7,7]", "indices from 0 to 4,999"),
        ("[0,4999,7,7]", "7", "three lists of numbers"),
        ("0.5,", "null,", "entries that are numbers"),
        ("0.5,", "1e99,", "entries that are numbers"),
        ("5000", "0", "a width of at least 1"),
        ("5000", "300000", "the limit is 200,000 features"),
        ('"columns"', '"label": 0, "columns"', "not vectors"),
    ],
)
def test_damage_is_named(tmp_path, old, new, cause):
    path = tmp_path / "a.playground"
    path.write_text(FIXTURE.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BadInput, match=f"^a.playground is damaged.*{cause}"):
        finish(load_scene(path))


def test_csv_is_refused_with_another_way(tmp_path):
    with pytest.raises(BadInput, match=r"1,500 sparse features: save a \.playground file"):
        finish(write_csv(sparse_dataset(), tmp_path / "a.csv"))
    assert not list(tmp_path.iterdir())
