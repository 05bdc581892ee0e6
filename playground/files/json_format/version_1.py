"""Turns a file of format 1 into one of format 2. No other code knows format 1.

Its data sets were rows of numbers, `values`, with a class for each row in `labels`. The label had
no name and was no column. Here it becomes the last, so that `features` still point at the same.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.core.data.dataset import MY_POINTS, free_name
from playground.core.data.lifts import symbol
from playground.core.data.target import NO_LABEL
from playground.core.limits import MAX_CLASSES, BadInput, check_seed, check_size
from playground.files.json_format.dataset_json import (
    as_array,
    check_whole,
    dataset_to_json,
    letters_for,
)
from playground.files.json_format.typed_json import as_object, build
from playground.files.samples import clouds

_ARRAYS: tuple[str, ...] = ("values", "labels", "serials")
# Each one's name, and then the size, the centers and the radii of its clouds.
_OLD_SAMPLES: dict[str, tuple[Any, ...]] = {
    "two-clouds": ("Two clouds", 14, ((-2.3, -0.9), (2.3, 0.9)), (1.9, 1.7)),
    "three-classes": ("Three classes", 15, ((-2.9, -1.3), (2.9, -1.3), (0.0, 1.6)), (1.7, 1.3)),
}


@dataclass(frozen=True)
class _Class:
    name: str
    style: int
    hidden: bool = False


@dataclass(frozen=True)
class _Dataset:
    """Its keys, apart from the arrays."""

    name: str = MY_POINTS
    columns: tuple[str, ...] | None = None
    classes: tuple[_Class, ...] | None = None
    edited: bool = False


@dataclass(frozen=True)
class _Sample:
    built_in: str
    seed: int = 0
    hide: tuple[str, ...] = ()


def migrate_saved(document: dict[str, Any]) -> None:
    """In place. What has the wrong shape is left for the reader of format 2 to refuse."""
    _migrate_scene(document.get("scene"))
    for scene in _objects(document.get("shelf_scenes")):
        _migrate_scene(scene)
    for dataset in _objects(document.get("shelf")):
        _migrate_dataset(dataset)
    for table in _objects(document.get("tables")):
        _migrate_table(table)


def migrate_lesson(document: dict[str, Any]) -> None:
    for page in _objects(document.get("pages")):
        _migrate_scene(page.get("scene"))
    data = document.get("data")
    for source in _objects(list(data.values()) if isinstance(data, dict) else None):
        if "built_in" in source:
            _migrate_sample(source)
        elif "generate" not in source:
            _migrate_dataset(source)


def _objects(entries: Any) -> list[dict[str, Any]]:
    return [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []


def _migrate_scene(scene: Any) -> None:
    experiment = scene.get("experiment") if isinstance(scene, dict) else None
    if isinstance(experiment, dict) and "dataset" in experiment:
        _migrate_dataset(as_object(experiment["dataset"], "dataset"))


def _migrate_dataset(document: dict[str, Any]) -> None:
    arrays = {key: document.pop(key) for key in _ARRAYS if key in document}
    if isinstance(classes := document.get("classes"), list):
        document["classes"] = [
            {"name": entry, "style": k} if isinstance(entry, str) else entry
            for k, entry in enumerate(classes)
        ]
    old: _Dataset = build(_Dataset, document, "dataset")
    if not {"values", "labels"} <= arrays.keys():
        raise BadInput("The data set lacks its values or its labels.")
    values = as_array(arrays.pop("values"), 2, "values")
    labels = as_array(arrays.pop("labels"), 1, "labels")
    check_size(len(labels), values.shape[-1])
    check_whole(
        labels, NO_LABEL, MAX_CLASSES if old.classes is None else len(old.classes), "labels"
    )
    names, classes = old.columns, old.classes
    if names is None:
        names = tuple(map(symbol, range(values.shape[1] if len(values) else 2)))
    if classes is None:
        classes = tuple(_Class(name, k) for k, name in enumerate(letters_for(labels)))
    shape = len(labels), len(names)
    if values.shape != shape and (len(values) or len(labels)):
        raise BadInput(
            "The data set needs a row of values for each label, and one for each column."
        )

    numbers = zip(names, values.reshape(shape).T, strict=True)
    label = {"name": free_name("class", names), "levels": [c.name for c in classes]}
    document.pop("classes", None)
    document.update(
        arrays,
        columns=[
            *({"name": n, "numbers": cells} for n, cells in numbers),
            label | {"codes": labels},
        ],
        styles=[c.style for c in classes],
        hide=[k for k, c in enumerate(classes) if c.hidden],
    )


def _migrate_sample(source: dict[str, Any]) -> None:
    """A sample that has other points now is written out with those that it had."""
    if not isinstance(source["built_in"], str) or source["built_in"] not in _OLD_SAMPLES:
        return
    old: _Sample = build(_Sample, source, "data")
    check_seed(old.seed)
    name, *shape = _OLD_SAMPLES[old.built_in]
    dataset = replace(clouds(np.random.default_rng(old.seed), *shape), name=name)
    source.clear()
    source.update(dataset_to_json(dataset), hide=list(old.hide))


def _migrate_table(table: dict[str, Any]) -> None:
    """Every label had classes, and only the imported file knows what it is called."""
    choices = as_object(table.setdefault("choices", {}), "tables.choices")
    choices.pop("keep_unchosen", None)
    choices["task"] = "classification"
    table["unnamed_label"] = True
