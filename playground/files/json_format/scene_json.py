"""How saved files and lessons store a scene, whatever its shape in memory.

The fields of Model, View and Thresholds are stored under their own names: to rename one, translate
it here.
"""

from dataclasses import dataclass, replace
from typing import Any

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import MIDWAY, Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, natural_plot
from playground.core.task import Task
from playground.files.json_format.dataset_json import (
    column_index,
    dataset_from_json,
    dataset_to_json,
)
from playground.files.json_format.typed_json import (
    as_object,
    build,
    check_keys,
    decode,
    differences,
)

_DEFAULT_MODEL = {TargetKind.CLASSES: Model(), TargetKind.NUMBER: Model("least-squares", "none")}


@dataclass(frozen=True)
class _StoredWhere:
    column: int | str
    value: str | float


@dataclass(frozen=True)
class _StoredExperiment:
    """The keys of `experiment`, apart from its data set, which decides the first two defaults."""

    features: tuple[int | str, ...]
    models: tuple[Model, ...]
    lift: str = "none"
    fill: bool = False
    seed: int = 0
    test_share: float = 0.0
    test_where: _StoredWhere | None = None
    thresholds: Thresholds = MIDWAY
    line: tuple[float, ...] | None = None


def scene_to_json(scene: Scene) -> dict[str, Any]:
    document = settings_to_json(scene)
    # The bulk goes last, which keeps the settings in sight at the top of a file.
    document["experiment"]["dataset"] = dataset_to_json(scene.experiment.dataset)
    return document


def settings_to_json(scene: Scene) -> dict[str, Any]:
    """A scene without its data set."""
    scene = without_custom_solvers(scene)
    experiment, features = scene.experiment, scene.experiment.features
    where = experiment.test_where
    stored = _StoredExperiment(
        features.columns,
        experiment.models,
        features.lift,
        features.fill,
        experiment.seed,
        experiment.test_share,
        _StoredWhere(where.column, where.value) if where else None,
        experiment.thresholds,
        experiment.line,
    )
    default = _StoredExperiment(**_defaults(experiment.dataset))
    document: dict[str, Any] = {} if scene.step is None else {"step": int(scene.step)}
    if view := differences(scene.view, View(natural_plot(experiment)), View):
        document["view"] = view
    return document | {"experiment": differences(stored, default, _StoredExperiment)}


def without_custom_solvers(scene: Scene) -> Scene:
    """Code comes only from Python, so a file has the other models, or else the default one."""
    models, view = scene.experiment.models, scene.view
    kept = [k for k, model in enumerate(models) if not model.custom]
    if len(kept) == len(models):
        return scene
    default = _DEFAULT_MODEL[scene.experiment.dataset.target.kind]
    others = tuple(models[k] for k in kept) or (
        replace(default, standardize=models[0].standardize),
    )
    selected = kept.index(view.selected) if view.selected in kept else min(view.selected, 0)
    return Scene(replace(scene.experiment, models=others), replace(view, selected=selected))


def scene_from_json(document: Any, dataset: Dataset | None = None) -> Task[Scene]:
    """`dataset` serves a scene that brings none, so that several scenes can share one."""
    check_keys(as_object(document, "scene"), ("experiment", "view", "step"), "scene")
    settings = dict(as_object(document.get("experiment", {}), "experiment"))
    if "dataset" in settings:
        dataset = yield from dataset_from_json(settings.pop("dataset"))
    elif dataset is None:
        dataset = Dataset.blank()
    stored = build(_StoredExperiment, settings, "experiment", **_defaults(dataset))
    experiment = _experiment(stored, dataset)
    view = build(View, document.get("view", {}), "scene.view", picture=natural_plot(experiment))
    lowest = OWN_LINE if experiment.line is not None else 0
    if not lowest <= view.selected < len(experiment.models):
        view = replace(view, selected=0)
    step = decode(document.get("step"), int | None, "scene.step")
    return Scene(experiment, view, step and max(step, 0))


def _experiment(stored: _StoredExperiment, dataset: Dataset) -> Experiment:
    table, where = dataset.table, stored.test_where
    columns = tuple(column_index(wanted, table) for wanted in stored.features)
    return Experiment(
        dataset,
        Features(columns, stored.lift, stored.fill),
        stored.models,
        stored.seed,
        stored.test_share,
        stored.line,
        HeldOutWhere(column_index(where.column, table), where.value) if where else None,
        stored.thresholds,
    )


def _defaults(dataset: Dataset) -> dict[str, Any]:
    return {
        "features": dataset.usual_features[:2],
        "models": (_DEFAULT_MODEL[dataset.target.kind],),
    }
