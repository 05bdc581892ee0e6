"""Scenes and data sets as plain JSON values, for saved files and lessons.

The dataclasses' own fields and annotations drive both directions, so a new field with a default
needs no change here. A field that is left out takes its default.
"""

import math
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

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
from playground.core.model import Model
from playground.core.scene import OWN_LINE, Scene, natural_picture
from playground.files.names import quoted

ARRAYS = ("values", "labels", "serials")
_MOST_SERIALS = 10 * MAX_ROWS
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def scene_to_json(scene: Scene, with_dataset: bool = True) -> dict[str, Any]:
    document: dict[str, Any] = encode(scene, Scene)
    del document["experiment"]["dataset"]
    if with_dataset:
        document["experiment"]["dataset"] = dataset_to_json(scene.experiment.dataset)
    return document


def dataset_to_json(dataset: Dataset) -> dict[str, Any]:
    document: dict[str, Any] = encode(dataset, Dataset)
    rows = [[None if math.isnan(v) else v for v in row] for row in dataset.values.tolist()]
    labels, serials = dataset.labels.tolist(), dataset.serials.tolist()
    return document | {"values": rows, "labels": labels, "serials": serials}


def scene_from_json(document: Any, dataset: Dataset | None = None) -> Scene:
    """`dataset` serves a scene that brings none, so that several scenes can share one."""
    document = dict(_object(document, "scene"))
    settings = dict(_object(document.pop("experiment", {}), "experiment"))
    if "dataset" in settings:
        dataset = dataset_from_json(settings.pop("dataset"))
    elif dataset is None:
        dataset = Dataset.blank()
    first_two = tuple(range(min(len(dataset.columns), 2)))
    experiment = _build(Experiment, settings, "experiment", dataset=dataset, features=first_two)
    view = {"picture": natural_picture(experiment)} | _object(document.get("view", {}), "view")
    scene: Scene = _build(Scene, document | {"view": view}, "scene", experiment=experiment)
    lowest = OWN_LINE if experiment.line is not None else 0
    if not lowest <= scene.view.selected < len(experiment.models):
        scene = replace(scene, view=replace(scene.view, selected=0))
    return replace(scene, step=scene.step and max(scene.step, 0))


def dataset_from_json(document: Any) -> Dataset:
    """Only `values` and `labels` are needed, and a class may be just its name."""
    document = dict(_object(document, "dataset"))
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
    } | _arguments(Dataset, document, "dataset")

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


def encode(value: Any, kind: Any) -> Any:
    """JSON values of the declared type, whatever NumPy scalars stand in; arrays stay arrays."""
    if is_dataclass(kind):
        hints = _hints(cast(Any, kind))
        # The bulk goes last, which keeps the settings in sight at the top of a file.
        names = sorted(hints, key=lambda name: name in (*ARRAYS, "dataset", "experiment"))
        return {name: encode(getattr(value, name), hints[name]) for name in names}
    if value is None or get_origin(kind) is np.ndarray:
        return value
    if _is_union(kind):
        return encode(value, _member(kind, value))
    if get_origin(kind) is tuple:
        return [encode(item, k) for item, k in zip(value, _items(kind, len(value)), strict=True)]
    return kind(value) if kind in _WANTED else value


def decode(value: Any, kind: Any, where: str) -> Any:
    """A value of the declared type, or BadInput that says `where` it is not."""
    if kind is Dataset:
        return dataset_from_json(value)
    if kind is Model and isinstance(name := _object(value, where).get("algorithm"), str):
        return _build(Model, value, where, penalty=Model().switched_to(name).penalty)
    if is_dataclass(kind):
        return _build(kind, value, where)
    if _is_union(kind):
        if value is None and NoneType in get_args(kind):
            return None
        return decode(value, _member(kind, value), where)
    if get_origin(kind) is tuple:
        kinds = _items(kind, len(value)) if isinstance(value, list) else None
        if kinds is None or len(kinds) != len(value):
            raise BadInput(f"The setting {where} must be a list of the right length.")
        return tuple(decode(item, k, where) for item, k in zip(value, kinds, strict=True))
    if kind in (float, int) and type(value) in (float, int):
        if abs(value) < 1e300 and (kind is float or value == int(value)):
            return kind(value)
    elif type(value) is kind:
        return value
    raise BadInput(f"The setting {where} must be {_WANTED[kind]}.")


def _build(kind: Any, document: Any, where: str, **defaults: Any) -> Any:
    arguments = defaults | _arguments(kind, document, where)
    for field in fields(kind):
        if field.name not in arguments and field.default is field.default_factory is MISSING:
            raise BadInput(f"The setting {where}.{field.name} is missing.")
    return kind(**arguments)


def _arguments(kind: Any, document: Any, where: str) -> dict[str, Any]:
    hints = _hints(kind)
    for name in _object(document, where):
        if name not in hints:
            raise BadInput(f"This version knows no setting {quoted(name)} in {where}.")
    return {name: decode(value, hints[name], f"{where}.{name}") for name, value in document.items()}


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind) if field.init}


def _is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def _member(union: Any, value: Any) -> Any:
    """The alternative that `value` is meant as."""
    members = [kind for kind in get_args(union) if kind is not NoneType]
    is_list = isinstance(value, list | tuple | np.ndarray)
    fitting = [k for k in members if k is type(value) or (is_list and get_origin(k) is tuple)]
    return (fitting or members)[0]


def _items(kind: Any, count: int) -> tuple[Any, ...]:
    kinds = get_args(kind)
    return kinds[:1] * count if kinds[-1] is Ellipsis else kinds


def _object(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"The setting {where} must be an object.")
    return value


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
