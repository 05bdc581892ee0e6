"""How saved files and lessons store scenes and data sets, whatever their shape in memory."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.dataset import MY_POINTS, Dataset
from playground.core.data.features import Features
from playground.core.data.lifts import symbol
from playground.core.data.table import check_magnitude
from playground.core.data.target import NO_LABEL, PointClass, class_letter, serials_for
from playground.core.experiment import Experiment
from playground.core.limits import MAX_CLASSES, MAX_ROWS, BadInput, check_size
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, natural_picture
from playground.files.json_format.typed_json import (
    ARRAYS,
    arguments_for,
    as_object,
    build,
    check_keys,
    decode,
    differences,
    encode,
)

_MOST_SERIALS = 10 * MAX_ROWS


@dataclass(frozen=True)
class _StoredExperiment:
    """The keys of `experiment`, apart from its data set."""

    features: tuple[int, ...]  # By default the first two columns.
    lift: str = "none"
    models: tuple[Model, ...] = (Model(),)
    seed: int = 0
    test_share: float = 0.0
    line: tuple[float, ...] | None = None


@dataclass(frozen=True)
class _StoredDataset:
    """The keys of `dataset`, apart from its arrays."""

    name: str
    columns: tuple[str, ...]
    classes: tuple[PointClass, ...]
    edited: bool = False
    label_name: str = "class"


def scene_to_json(scene: Scene) -> dict[str, Any]:
    document = settings_to_json(scene)
    # The bulk goes last, which keeps the settings in sight at the top of a file.
    document["experiment"]["dataset"] = dataset_to_json(scene.experiment.dataset)
    return document


def settings_to_json(scene: Scene) -> dict[str, Any]:
    """A scene without its data set."""
    scene = without_custom_solvers(scene)
    experiment, features = scene.experiment, scene.experiment.features
    stored = _StoredExperiment(
        features.columns,
        features.lift,
        experiment.models,
        experiment.seed,
        experiment.test_share,
        experiment.line,
    )
    default = _StoredExperiment(_first_two(experiment.dataset))
    document: dict[str, Any] = {} if scene.step is None else {"step": int(scene.step)}
    if view := differences(scene.view, View(natural_picture(experiment)), View):
        document["view"] = view
    return document | {"experiment": differences(stored, default, _StoredExperiment)}


def without_custom_solvers(scene: Scene) -> Scene:
    """Code comes only from Python, so a file has the other models, or else the default one."""
    models, view = scene.experiment.models, scene.view
    kept = [k for k, model in enumerate(models) if not model.custom]
    if len(kept) == len(models):
        return scene
    others = tuple(models[k] for k in kept) or (Model(standardize=models[0].standardize),)
    selected = kept.index(view.selected) if view.selected in kept else min(view.selected, 0)
    return Scene(replace(scene.experiment, models=others), replace(view, selected=selected))


def dataset_to_json(dataset: Dataset) -> dict[str, Any]:
    stored = _StoredDataset(
        dataset.name,
        dataset.table.names[:-1],
        dataset.target.classes,
        dataset.edited,
        dataset.target.name,
    )
    arrays = dataset.table.values(range(dataset.label)), dataset.target.y, dataset.serials
    return dict(encode(stored, _StoredDataset), **dict(zip(ARRAYS, arrays, strict=True)))


def scene_from_json(document: Any, dataset: Dataset | None = None) -> Scene:
    """`dataset` serves a scene that brings none, so that several scenes can share one."""
    check_keys(as_object(document, "scene"), ("experiment", "view", "step"), "scene")
    settings = dict(as_object(document.get("experiment", {}), "experiment"))
    if "dataset" in settings:
        dataset = dataset_from_json(settings.pop("dataset"))
    elif dataset is None:
        dataset = Dataset.blank()
    stored = build(_StoredExperiment, settings, "experiment", features=_first_two(dataset))
    features = Features(stored.features, stored.lift)
    experiment = Experiment(
        dataset, features, stored.models, stored.seed, stored.test_share, stored.line
    )
    view = build(View, document.get("view", {}), "scene.view", picture=natural_picture(experiment))
    lowest = OWN_LINE if experiment.line is not None else 0
    if not lowest <= view.selected < len(experiment.models):
        view = replace(view, selected=0)
    step = decode(document.get("step"), int | None, "scene.step")
    return Scene(experiment, view, step and max(step, 0))


def _first_two(dataset: Dataset) -> tuple[int, ...]:
    return dataset.usual_features[:2]


def dataset_from_json(document: Any) -> Dataset:
    """Only `values` and `labels` are needed, and a class may be just its name."""
    document = dict(as_object(document, "dataset"))
    check_keys(document, (*ARRAYS, *(field.name for field in fields(_StoredDataset))), "dataset")
    if not {"values", "labels"} <= document.keys():
        raise BadInput("The data set lacks its values or its labels.")
    values, labels = _numbers(document.pop("values"), 2), _numbers(document.pop("labels"), 1)
    serials = _numbers(document.pop("serials"), 1) if "serials" in document else None

    check_size(len(labels), values.shape[-1])
    _check_whole(labels, NO_LABEL, MAX_CLASSES, "labels")
    if isinstance(classes := document.get("classes"), list):
        document["classes"] = [
            {"name": entry, "style": k} if isinstance(entry, str) else entry
            for k, entry in enumerate(classes)
        ]
    count = max(int(labels.max(initial=0)) + 1, 2)
    parts: dict[str, Any] = {
        "name": MY_POINTS,
        "columns": tuple(map(symbol, range(values.shape[1] if len(values) else 2))),
        "classes": tuple(PointClass(class_letter(k), k) for k in range(count)),
    } | arguments_for(_StoredDataset, document, "dataset")

    shape = len(labels), len(parts["columns"])
    if values.shape != shape and (len(values) or len(labels)):
        raise BadInput(
            "The data set needs a row of values for each label, and one for each column."
        )
    _check_whole(labels, NO_LABEL, len(parts["classes"]), "labels")
    styles = [point_class.style for point_class in parts["classes"]]
    _check_whole(np.array(styles, dtype=np.float64), 0, 1_000, "class styles")
    for column in values.T if len(values) else ():
        check_magnitude(column)
    if serials is None:
        serials = serials_for(labels).astype(np.float64)
    if serials.shape != labels.shape:
        raise BadInput("The data set needs a serial number for each label.")
    _check_whole(serials, 0, _MOST_SERIALS, "serial numbers")
    names = [point_class.name for point_class in parts["classes"]]
    return replace(
        Dataset.of(
            parts["name"], parts["columns"], names, values, labels, parts.get("label_name", "class")
        ),
        serials=serials.astype(np.int32),
        styles=tuple(styles),
        hidden=frozenset(c.style for c in parts["classes"] if c.hidden),
        edited=parts.get("edited", False),
    )


def _numbers(value: Any, dimensions: int) -> Floats:
    try:
        array = np.asarray(value, dtype=np.float64)
        if array.ndim == dimensions or array.shape == (0,):
            return array
    except (ValueError, TypeError, OverflowError):
        pass
    raise BadInput("The data set's values must be rows of numbers, and its labels numbers.")


def _check_whole(numbers: Floats, low: int, stop: int, noun: str) -> None:
    if not np.all((numbers >= low) & (numbers < stop) & (numbers == np.floor(numbers))):
        raise BadInput(f"The data set's {noun} must be whole numbers from {low} to {stop - 1:,}.")
