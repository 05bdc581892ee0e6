"""`.playground` files: a scene with its points, as versioned JSON."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playground.core.dataset import Dataset
from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files import bulk_json
from playground.files.atomic import replacing
from playground.files.scene_json import dataset_from_json, scene_from_json
from playground.files.typed_json import encode
from playground.files.versioned import Format, clause

FORMAT = "linear-playground"
VERSION = 1
_FILE = Format(FORMAT, VERSION, "Linear Playground file")
_OPENING = re.compile(rb'\{\s*"format":\s*"%b",\s*"version":\s*(\d{1,9})\b' % FORMAT.encode())
# Exact decimals are long, so data within the limits can pass the size allowed for other files.
_MOST_OWN_BYTES = 16 * MAX_FILE_BYTES


def save_scene(scene: Scene, path: Path, shelf: Sequence[Dataset] = ()) -> Task[None]:
    """Closing the task before its end leaves `path` as it was."""
    document = {"format": FORMAT, "version": VERSION, "scene": encode(scene, Scene)}
    if shelf:
        document["shelf"] = [encode(dataset, Dataset) for dataset in shelf]
    with replacing(path) as file:
        yield from bulk_json.write(document, file)


def load_scene(path: Path) -> Task[Scene]:
    scene, _ = yield from load_with_shelf(path)
    return scene


def load_with_shelf(path: Path) -> Task[tuple[Scene, tuple[Dataset, ...]]]:
    opening = _OPENING.match(_first_bytes(path))
    if opening:
        _FILE.check_version(int(opening[1]), path)
    document = yield from _FILE.read(path, _MOST_OWN_BYTES if opening else MAX_FILE_BYTES)
    try:
        scene = _scene(document)
        shelf = []
        for entry in _shelf(document):
            yield 1.0
            shelf.append(dataset_from_json(entry))
    except BadInput as error:
        raise BadInput(f"{path.name} is damaged: {clause(error)}") from None
    return scene, tuple(shelf)


def _first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(200)
    except OSError:
        return b""  # Reading the whole file says why.


def _scene(document: dict[str, Any]) -> Scene:
    scene = document.get("scene")
    experiment = scene.get("experiment") if isinstance(scene, dict) else None
    if not isinstance(experiment, dict) or "dataset" not in experiment:
        raise BadInput("The points are missing.")
    return scene_from_json(scene)


def _shelf(document: dict[str, Any]) -> list[Any]:
    shelf = document.get("shelf", [])
    if not isinstance(shelf, list):
        raise BadInput("The setting shelf must be a list.")
    return shelf
