"""Scenes and data sets as plain JSON values, for saved files and lessons."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import (
    MY_POINTS,
    NO_LABEL,
    Dataset,
    PointClass,
    check_magnitude,
    class_letter,
    serials_for,
)
from playground.core.experiment import Experiment
from playground.core.lifts import symbol
from playground.core.limits import MAX_CLASSES, MAX_ROWS, BadInput, check_size
from playground.core.scene import OWN_LINE, Scene, natural_picture
from playground.files.typed_json import arguments_for, as_object, build, encode

_MOST_SERIALS = 10 * MAX_ROWS


def scene_from_json(document: Any, dataset: Dataset | None = None) -> Scene:
    """`dataset` serves a scene that brings none, so that several scenes can share one."""
    document = dict(as_object(document, "scene"))
    settings = dict(as_object(document.pop("experiment", {}), "experiment"))
    if "dataset" in settings:
        dataset = dataset_from_json(settings.pop("dataset"))
    elif dataset is None:
        dataset = Dataset.blank()
    first_two = tuple(range(min(len(dataset.columns), 2)))
    experiment = build(Experiment, settings, "experiment", dataset=dataset, features=first_two)
    view = {"picture": natural_picture(experiment)} | as_object(document.get("view", {}), "view")
    scene: Scene = build(Scene, document | {"view": view}, "scene", experiment=experiment)
    lowest = OWN_LINE if experiment.line is not None else 0
    if not lowest <= scene.view.selected < len(experiment.models):
        scene = replace(scene, view=replace(scene.view, selected=0))
    return replace(scene, step=scene.step and max(scene.step, 0))


def settings_to_json(scene: Scene) -> dict[str, Any]:
    """A scene without its data set."""
    document: dict[str, Any] = encode(scene, Scene)
    del document["experiment"]["dataset"]
    return document


def dataset_from_json(document: Any) -> Dataset:
    """Only `values` and `labels` are needed, and a class may be just its name."""
    document = dict(as_object(document, "dataset"))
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
    } | arguments_for(Dataset, document, "dataset")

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
    arrays: dict[str, Any] = {"values": values.reshape(shape), "labels": labels, "serials": serials}
    return Dataset(**parts, **arrays)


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
