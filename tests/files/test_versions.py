"""Files across versions: only what differs is written, and what is unknown is not damage."""

import json
from dataclasses import asdict

import pytest

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.lessons.lesson_file import read_lesson
from playground.files.saved import save_scene
from tests.scenes import load_scene

POINTS = {"columns": [{"numbers": [0, 2]}, {"numbers": [1, 3]}, {"codes": [0, 1]}]}


def saved(tmp_path, experiment=None, scene=None, **top):
    experiment = {"dataset": POINTS} | (experiment or {})
    head = {"format": "linear-playground", "version": 2}
    path = tmp_path / "a.playground"
    path.write_text(json.dumps(head | {"scene": {"experiment": experiment} | (scene or {})} | top))
    return path


def test_only_what_differs_from_its_default_is_written(tmp_path):
    dataset = Dataset.of("t", "uv", "ab", [[0, 1], [2, 3]], [0, 1])
    models = Model(), Model("perceptron", "none"), Model(penalty="l1", C=2)
    path = tmp_path / "a.playground"
    finish(save_scene(Scene(Experiment(dataset, models=models), View(proof=True)), path))
    columns = [
        {"name": "u", "numbers": [0, 2]},
        {"name": "v", "numbers": [1, 3]},
        {"name": "class", "levels": ["a", "b"], "codes": [0, 1]},
    ]
    assert json.loads(path.read_text("utf-8"))["scene"] == {
        "view": {"proof": True},
        "experiment": {
            "models": [{}, {"algorithm": "perceptron"}, {"penalty": "l1", "C": 2}],
            "dataset": {"name": "t", "columns": columns},
        },
    }


def test_the_stored_defaults_never_change(tmp_path):
    """Files leave these out. Add a line for a new setting, and never edit one."""
    scene = finish(load_scene(saved(tmp_path)))
    experiment = scene.experiment
    assert (scene.step, experiment.seed, experiment.test_share, experiment.line) == (
        None,
        0,
        0,
        None,
    )
    assert experiment.test_where is None
    assert asdict(experiment.thresholds) == {"probability": 0.5, "score": 0}
    dataset = experiment.dataset
    assert (dataset.name, dataset.table.names) == ("My points", ("x₁", "x₂", "class"))
    assert (dataset.label, dataset.target.names, dataset.styles) == (2, ["A", "B"], (0, 1))
    assert not (dataset.hidden or dataset.edited)
    assert {column.role for column in dataset.table.columns} == {"feature"}
    assert asdict(experiment.features) == {"columns": (0, 1), "lift": "none", "fill": False}
    assert [asdict(model) for model in experiment.models] == [
        {
            "algorithm": "logistic",
            "penalty": "l2",
            "C": 1,
            "alpha": 1,
            "multiclass": "ovr",
            "solver": "auto",
            "rate": None,
            "max_steps": 5000,
            "start": None,
            "shuffle": False,
            "full_steps": False,
            "standardize": False,
            "class_weight": None,
            "custom": None,
        }
    ]
    assert asdict(scene.view) == {
        "picture": "2d",
        "box": (),
        "yaw": -30,
        "pitch": 20,
        "selected": 0,
        "layout": "overlay",
        "compare_line": False,
        "panel": "weights",
        "curve": "roc",
        "enlarged": False,
        "table": False,
        "proof": False,
        "pairs": False,
        "best_line": False,
        "shading": False,
        "probe": (),
        "shared_scale": True,
        "probability": False,
        "normal": False,
        "slack": True,
        "projection": True,
        "unclaimed": False,
        "squares": False,
        "key": False,
        "sentence": "",
        "drawing": (),
    }
    names = ["perceptron", "least-squares", "svm", "svm-squared", "max-margin", "lda"]
    path = saved(tmp_path, {"models": [{"algorithm": name} for name in names[:3]]})
    penalties = [model.penalty for model in finish(load_scene(path)).experiment.models]
    path = saved(tmp_path, {"models": [{"algorithm": name} for name in names[3:]]})
    penalties += [model.penalty for model in finish(load_scene(path)).experiment.models]
    assert penalties == ["none", "l2", "l2", "l2", "l2", "none"]


@pytest.mark.parametrize(
    ("label", "features", "picture"),
    [
        ("codes", 1, "2d"),
        ("codes", 2, "2d"),
        ("codes", 3, "3d"),
        ("codes", 4, "score"),
        ("numbers", 1, "2d"),
        ("numbers", 2, "3d"),
        ("numbers", 3, "fit"),
    ],
)
def test_nor_do_those_that_depend_on_the_data(tmp_path, label, features, picture):
    columns = [*[{"numbers": [0, 2]}] * features, {label: [0, 1]}]
    settings = {"dataset": {"columns": columns}, "features": list(range(features))}
    scene = finish(load_scene(saved(tmp_path, settings)))
    model = Model() if label == "codes" else Model("least-squares", "none")
    assert (scene.view.picture, scene.experiment.models) == (picture, (model,))


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"novelty": 1},
        {"scene": {"novelty": 1}},
        {"scene": {"view": {"novelty": 1}}},
        {"scene": {"view": {"panel": "novelty"}}},
        {"experiment": {"novelty": 1}},
        {"experiment": {"lift": "novelty"}},
        {"experiment": {"dataset": {"novelty": 1}}},
        {"experiment": {"dataset": {"columns": [{"novelty": [1]}]}}},
        {"experiment": {"dataset": {"columns": [{"role": "novelty", "numbers": [1]}]}}},
        {"experiment": {"thresholds": {"novelty": 1}}},
        {"experiment": {"models": [{"novelty": 1}]}},
        {"experiment": {"models": [{"algorithm": "novelty"}]}},
        {"experiment": {"models": [{"solver": "novelty"}]}},
        {"experiment": {"models": [{"custom": "os.system"}]}},
    ],
)
def test_what_this_version_does_not_know_is_no_damage(tmp_path, change):
    with pytest.raises(BadInput, match="made by a newer version") as refusal:
        finish(load_scene(saved(tmp_path, **change)))
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"novelty": 1},
        {"pages": [{"novelty": 1}]},
        {"pages": [{"play": "novelty"}]},
        {"pages": [{"reveal": {"novelty": True}}]},
        {"data": {"d": {"built_in": "novelty"}}},
    ],
)
def test_nor_in_a_lesson(tmp_path, change):
    lesson = {"format": "linear-playground-lesson", "version": 2, "title": "t", "pages": [{}]}
    (path := tmp_path / "a.lesson").write_text(json.dumps(lesson | change))
    with pytest.raises(BadInput, match="made by a newer version"):
        finish(read_lesson(path))
