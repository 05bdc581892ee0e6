"""Saved files hold the whole table: every kind of column, any label, and the settings on them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.core.data.columns import Role
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.json_format import bulk_json
from playground.files.saved import save_scene
from tests.datasets import dataset_of
from tests.files.test_saved import assert_same, fuzz, reopened, strict
from tests.scenes import load_scene

MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "files.md"


def passengers():
    dataset = dataset_of(
        "fate",
        text=("who", "fare"),
        who=["Zed", 'Ann "]', None, "Cy, 日本", "Di", "Eve", "Flo"],
        fate=["lost", "saved", "lost", None, "saved", "unknown", "lost"],
        port=["C", "Q", None, "S", "S", "C", "Q"],
        age=[1, 22.5, None, 40, 1 / 3, 7, 50],
        fare=["1", "2", "3", "4", "5", "6", "7..5"],
        year=[1911, 1911, 1911, 1911, 1911, 1912, 1912],
    )
    table = dataset.table
    table = table.with_column(0, replace(table[0], role=Role.ID))
    table = table.with_column(4, replace(table[4], fault="Row 8 has 7..5, which is no number."))
    table = table.with_column(5, replace(table[5], role=Role.SPLIT))
    dataset = replace(dataset, table=table).remove([0]).hide_class(2)
    dataset = dataset.with_classes(dataset.class_target.with_only([1, 0, 2]))
    experiment = Experiment(
        dataset,
        Features((3, 2), fill=True),
        (Model(class_weight=(("saved", 2.5),)), Model("svm", class_weight="balanced")),
        test_where=HeldOutWhere(5, np.float64(1912)),
        thresholds=Thresholds(0.2, -1.5),
    )
    return Scene(experiment, View(normal=True, slack=False))


def ages():
    dataset = passengers().experiment.dataset.with_label(3).remove([0])
    model = Model("least-squares", "l1", alpha=3.0)
    experiment = Experiment(dataset, Features((1,)), (model,), test_where=HeldOutWhere(2, "Q"))
    return Scene(experiment, View("fit", squares=True))


def with_texts(texts):
    dataset = dataset_of("y", text=("t",), t=texts, x=[1] * len(texts), y=["a"] * len(texts))
    return Scene(Experiment(dataset, Features((1,))))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.playground"


@pytest.mark.parametrize("make", [passengers, ages])
def test_a_whole_table_reopens_as_it_was_saved(make, path):
    assert_same(make(), reopened(make(), path))
    document = strict(path.read_text(encoding="utf-8"))
    assert "Zed" not in json.dumps(document)
    path.write_text(json.dumps(document, indent=1, sort_keys=True))
    assert_same(make(), finish(load_scene(path)))


@pytest.mark.parametrize(("name", "make"), [("classes", passengers), ("number", ages)])
def test_a_version_2_file_still_opens(name, make):
    file = Path(__file__).with_name(f"version-2-{name}.playground")
    assert_same(make(), finish(load_scene(file)))


def test_numbers_that_were_opened_are_trained_on_without_a_copy(path):
    table = reopened(passengers(), path).experiment.dataset.table
    assert np.shares_memory(table.values([3, 5]), table[3].cells)


def test_the_manuals_example_opens(path):
    _, example = re.findall(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    path.write_text(example, encoding="utf-8")
    experiment = finish(load_scene(path)).experiment
    assert experiment.outline.names == ("hours", "tutor = yes")
    assert experiment.dataset.target.y.tolist() == [0, 0, 1, 1, -1]


def test_a_hand_written_file_may_name_its_columns_and_write_null_for_any_gap(path):
    columns = [
        {"name": "y", "codes": [0, 2, None]},
        {"name": "who", "texts": ["a", None, ""]},
        {"name": "Year", "numbers": [2004, 2005, None]},
    ]
    experiment = {"features": ["year"], "test_where": {"column": "Year", "value": 2005}}
    experiment["dataset"] = {"label": "y", "hide": ["B"], "columns": columns}
    head = {"format": "linear-playground", "version": 2}
    path.write_text(json.dumps(head | {"scene": {"experiment": experiment}}))
    found = finish(load_scene(path)).experiment
    assert (found.features.columns, found.test_where) == ((2,), HeldOutWhere(2, 2005.0))
    assert [column.known.sum() for column in found.dataset.table.columns] == [2, 1, 2]
    assert (found.dataset.target.names, found.dataset.hidden) == (["A", "B", "C"], {1})


@given(st.lists(st.text() | st.sampled_from(['"', "\\", '\\"]', "NaN", '"texts": [']), min_size=1))
def test_every_text_is_kept_exactly(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "texts.playground"
    column = reopened(with_texts(texts), path).experiment.dataset.table[0]
    assert [column.text(row) for row in range(len(texts))] == texts


@pytest.mark.parametrize("count", [999, 1000, 1001, 2000, 2001])
def test_text_does_not_count_towards_the_limit_on_settings(count, path, monkeypatch):
    monkeypatch.setattr(bulk_json, "_MOST_OTHER_BYTES", 2_000)
    scene = with_texts([f"name {k}" for k in range(count)])
    assert_same(scene, reopened(scene, path))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Di"', "4", "a list of texts is cut short, or holds something else"),
        ('"Flo"', '"Flo",', "a list of texts"),
        ('"Di"', '"\\udc80"', "a list of texts"),
        ('"Di",', "", '"who" and "fate" differ in length: 5 and 6 rows'),
        ("22.5", '"old"', "a list of numbers"),
        ("22.5", "1e99", "too large"),
        ('["C", "Q", "S"]', '["C"]', 'codes of "port" must be whole numbers from -1 to 0'),
        ('"name": "age"', '"name": "age", "levels": []', "column of numbers has no levels"),
        ('"name": "age"', '"name": "age", "codes": []', "one of numbers, codes, texts and vectors"),
        ('"label": 1', '"label": 0', 'label "who" needs numbers or codes'),
        ('"label": 1', '"label": 6', "no column 6: they run from 0 to 5"),
        ('"label": 1', '"label": "luck"', 'no column "luck"'),
        ('"styles": [1, 0, 2]', '"styles": [1]', "a style for each class"),
        ('"hide": ["unknown"]', '"hide": ["found"]', 'no class "found"'),
        ('"features": [3, 2]', '"features": [1]', "fate is the label"),
        ('"probability": 0.2', '"probability": 2', "between 0 and 1"),
    ],
)
def test_damage_is_named(path, old, new, cause):
    finish(save_scene(passengers(), path))
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput, match=f"^a.playground is damaged.*{re.escape(cause)}"):
        finish(load_scene(path))


def test_a_file_cut_short_anywhere_is_refused(path):
    finish(save_scene(passengers(), path))
    data = path.read_bytes().rstrip()
    for length in range(0, len(data), 3):
        path.write_bytes(data[:length])
        with pytest.raises(BadInput):
            finish(load_scene(path))


@pytest.mark.parametrize("make", [passengers, ages])
def test_any_wrong_value_opens_or_is_refused(make, tmp_path):
    finish(save_scene(make(), original := tmp_path / "original.playground"))
    fuzz(tmp_path, seed=0, rounds=800, original=original)
