import json
import random
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.core.data.columns import TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.data.target import PointClass
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.core.training import driver
from playground.files import autosave
from playground.files.builtin import BUILT_IN
from playground.files.json_format.typed_json import decode, encode
from playground.files.samples import generate
from playground.files.saved import SavedScene, load_file, save_scene, save_scenes
from tests.datasets import names_of, values_of
from tests.scenes import load_scene

VERSION_1 = Path(__file__).with_name("version-1.playground")


def rich_scene():
    dataset = BUILT_IN["penguins"].load().remove([5, 200]).add([[40.1, 1 / 3]], (0, 1), 1)
    dataset = dataset.rename_class(0, '"values": [ <b>é</b>').hide_class(2).add_class()
    models = (
        Model(
            "logistic", "l1", C=0.1 + 0.2, solver="sgd", max_steps=60, start=(1.0, -2.0, 0.0, 3.0)
        ),
        Model("perceptron", "none", rate=0.5, start="random", shuffle=True, max_steps=60),
    )
    experiment = Experiment(
        dataset, Features((1, 0), "product"), models, 7, 0.3, (1.0, 2.0, 3.0, 4.0)
    )
    view = View("3d", ((0.0, 1.5), (-2.0, 2.0)), yaw=12.5, selected=1, proof=True, probe=(1.0, 2.0))
    return Scene(experiment, view, 4)


def assert_same_data(a, b):
    for field in fields(a):
        left, right = getattr(a, field.name), getattr(b, field.name)
        if field.name == "table":
            for pair in zip(left.columns, right.columns, strict=True):
                assert type(pair[0]) is type(pair[1])
                assert_same_data(*pair)
        elif isinstance(a, TextColumn) and isinstance(left, np.ndarray):
            assert [*map(a.text, range(len(a.cells)))] == [*map(b.text, range(len(b.cells)))]
        elif isinstance(left, np.ndarray):
            assert (left.dtype, left.shape) == (right.dtype, right.shape)
            assert np.array_equal(left, right, equal_nan=True)
        else:
            assert left == right


def assert_same(a, b):
    assert_same_data(a.experiment.dataset, b.experiment.dataset)
    assert a == replace(b, experiment=replace(b.experiment, dataset=a.experiment.dataset))


def reopened(scene, path):
    finish(save_scene(scene, path))
    return finish(load_scene(path))


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    "scene", [rich_scene(), Scene(), Scene(Experiment(generate(30_000, 3, 1, 1)))], ids="rbl"
)
def test_a_scene_reopens_as_it_was_saved(scene, tmp_path):
    path = tmp_path / "a.playground"
    assert_same(scene, reopened(scene, path))
    document = strict(path.read_text(encoding="utf-8"))
    stored, dataset = document["scene"]["experiment"]["dataset"], scene.experiment.dataset
    *numbers, label = stored["columns"]
    values = np.where(np.isnan(values_of(dataset)), None, values_of(dataset))
    assert [column["numbers"] for column in numbers] == values.T.tolist()
    assert label["codes"] == dataset.target.y.tolist()
    for indent in (None, 1):  # Another tool may lay the same JSON out differently.
        path.write_text(json.dumps(document, indent=indent, sort_keys=True), encoding="utf-8-sig")
        assert_same(scene, finish(load_scene(path)))


def test_reopening_gives_the_same_run(tmp_path):
    scene = rich_scene()
    first, second = (
        [step.weights for step in driver.fit(prepare(e.selection), e.models[1], e.seed).steps]
        for e in (scene.experiment, reopened(scene, tmp_path / "a.playground").experiment)
    )
    assert np.array_equal(first, second)


@given(st.lists(st.floats(-1e50, 1e50), min_size=1), st.text(st.characters()))
def test_every_float_and_every_name_is_kept_exactly(tmp_path_factory, values, name):
    dataset = Dataset.of(name + "\udc80", [name], [name], values, [0] * len(values))
    path = tmp_path_factory.mktemp("saved") / "a.playground"
    found = reopened(Scene(Experiment(dataset, Features((0,)))), path).experiment.dataset
    assert values_of(found).tobytes() == values_of(dataset).tobytes()
    assert (names_of(found), found.target.classes) == (names_of(dataset), dataset.target.classes)


def test_numpy_scalars_in_the_settings_are_saved_as_plain_numbers(tmp_path):
    model = Model(C=np.float32(0.5), max_steps=np.int64(9), shuffle=np.True_, rate=2)
    scene = Scene(Experiment(features=Features((np.int64(1),)), models=(model,)), step=np.int32(3))
    assert_same(scene, reopened(scene, tmp_path / "a.playground"))


def test_a_version_1_file_still_opens():
    scene = finish(load_scene(VERSION_1))
    dataset = scene.experiment.dataset
    assert np.array_equal(
        values_of(dataset), [[-3, 1], [0.1, np.nan], [2, -1], [1, 3]], equal_nan=True
    )
    assert (dataset.target.y.tolist(), dataset.target.serials.tolist()) == (
        [0, 0, 1, -1],
        [0, 2, 0, 0],
    )
    assert dataset.target.classes == (PointClass("A", 0), PointClass("C", 2, hidden=True))
    assert scene.experiment.models == (Model("svm", C=10.0, start=(1.0, 0.0, -0.5)),)
    assert (scene.view.picture, scene.view.yaw, scene.step, scene.experiment.seed) == (
        "3d",
        45,
        3,
        7,
    )


def test_a_new_field_needs_no_code_and_older_files_get_its_default():
    @dataclass(frozen=True)
    class LaterView(View):
        marks: tuple[tuple[str, int | None], ...] = ()

    later = LaterView(marks=(("a", None), ("b", 2)))
    assert decode(strict(json.dumps(encode(later, LaterView))), LaterView, "view") == later
    assert decode(encode(View(), View), LaterView, "view") == LaterView()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "newer version"),
        ('"version": 1', '"version": "one"', "no version"),
        ('"linear-playground"', '"other"', "not a Linear Playground file"),
        ('"C": 10.0', '"C": "ten"', "models.C must be a number"),
        ('"C": 10.0', '"C": -1', "C must be a positive number"),
        ('"C": 10.0', '"C": NaN', "NaN"),
        ('"seed": 7', '"seed": true', "seed must be a whole number"),
        ('"seed": 7', '"sead": 7', 'no setting "sead"'),
        ('"svm"', '"forest"', "no algorithm forest"),
        ("[2.0,-1.0]", "[2.0]", "uneven"),
        ("[2.0,-1.0]", "[2.0,true]", "something else"),
        ("[2.0,-1.0]", "[2.0,1e999]", "too large"),
        ("[0,0,1,-1]", "[0,0,2,-1]", "labels must be whole numbers from -1 to 1"),
        ("[0,0,1,-1]", "[0,0,1]", "a row of values for each label"),
        ("[0,2,0,0]", "[0,2000000000,0,0]", "serial numbers"),
        ('"dataset"', '"data"', "points are missing"),
    ],
)
def test_a_damaged_or_newer_file_says_what_is_wrong(tmp_path, old, new, cause):
    text = VERSION_1.read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "a.playground").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        finish(load_scene(tmp_path / "a.playground"))


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    data = VERSION_1.read_bytes().rstrip()
    for length in range(0, len(data), 3):
        (tmp_path / "a.playground").write_bytes(data[:length])
        with pytest.raises(BadInput):
            finish(load_scene(tmp_path / "a.playground"))


def fuzz(folder, seed, rounds, original=VERSION_1):
    rng = random.Random(seed)
    odd = [None, True, -1, 0.5, 99, 10**400, "x", "", [], [[]], [[[1]]], [1, "a"], {}, [{}], [None]]
    for _ in range(rounds):
        document = node = json.loads(original.read_bytes())
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or rng.random() < 0.15:
                break
            node = node[key]
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = rng.choice(odd)
        (folder / "a.playground").write_text(json.dumps(document))
        try:
            prepare(finish(load_scene(folder / "a.playground")).experiment.selection)
        except BadInput as error:
            assert str(error).endswith("."), document


def test_any_wrong_value_opens_or_is_refused(tmp_path):
    fuzz(tmp_path, seed=0, rounds=1_500)


def test_a_canceled_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.playground"
    path.write_bytes(b"old")
    task = save_scene(rich_scene(), path)
    next(task)
    task.close()
    assert [(p, p.read_bytes()) for p in tmp_path.iterdir()] == [(path, b"old")]


def test_each_window_autosaves_every_scene_whole(tmp_path):
    folder = autosave.scenes_folder(tmp_path / "settings.ini")
    assert list(folder.stored()) == []
    folder.path.mkdir()
    mine = Dataset.blank().add([[1, 2]], (0, 1), 0)
    first, second = folder.new_path(), folder.new_path()
    finish(save_scenes([SavedScene(s) for s in (Scene(Experiment(mine)), rich_scene())], first))
    finish(save_scene(Scene(), second))
    assert set(folder.stored()) == {first, second}
    shown, waiting = (saved.scene for saved in finish(load_file(first)).scenes)
    assert_same(rich_scene(), waiting)
    assert_same_data(mine, shown.experiment.dataset)
    assert len(finish(load_file(second)).scenes) == 1
