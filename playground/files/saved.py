"""`.playground` files: a scene with its points, as versioned JSON.

An autosave may hold more scenes: their data sets under `shelf`, and the rest of each under
`shelf_scenes`. `tables` says for each scene, the first included, where its points came from.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.ranking import starting_features
from playground.core.experiment import Experiment
from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.scene import Scene, View, natural_picture
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.json_format import bulk_json, version_1
from playground.files.json_format.dataset_json import dataset_from_json, dataset_to_json
from playground.files.json_format.scene_json import scene_from_json, scene_to_json, settings_to_json
from playground.files.json_format.typed_json import check_keys
from playground.files.json_format.versioned import Format, clause, refusal
from playground.files.source_table import SourceTable, table_from_json, table_to_json

FORMAT = "linear-playground"
VERSION = 2
_FILE = Format(FORMAT, VERSION, "Linear Playground file")
_KEYS = ("format", "version", "scene", "shelf", "shelf_scenes", "tables")
_OPENING = re.compile(rb'\{\s*"format":\s*"%b",\s*"version":\s*(\d{1,9})\b' % FORMAT.encode())
# Exact decimals are long, so data within the limits can pass the size allowed for other files.
_MOST_OWN_BYTES = 16 * MAX_FILE_BYTES


@dataclass(frozen=True)
class SavedScene:
    scene: Scene
    table: SourceTable | None = None
    points_in_table: bool = False  # The table still has the very points, so no copy is written.


@dataclass(frozen=True)
class SavedFile:
    scenes: tuple[SavedScene, ...]  # The first goes on screen, and the others wait.
    notes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # For each scene that is left without its points, why.

    def require_whole(self) -> "SavedFile":
        if self.unread:
            raise BadInput(self.unread[0])
        return self


def save_scene(scene: Scene, path: Path) -> Task[None]:
    return save_scenes([SavedScene(scene)], path)


def save_scenes(scenes: Sequence[SavedScene], path: Path) -> Task[None]:
    """Closing the task before its end leaves `path` as it was."""
    first, *others = map(_to_write, scenes)
    document = {"format": FORMAT, "version": VERSION, "scene": scene_to_json(first)}
    if others:
        document["shelf_scenes"] = [settings_to_json(scene) for scene in others]
        document["shelf"] = [dataset_to_json(scene.experiment.dataset) for scene in others]
    if any(saved.table for saved in scenes):
        document["tables"] = [
            saved.table and table_to_json(saved.table) | {"has_points": saved.points_in_table}
            for saved in scenes
        ]
    with replacing(path) as file:
        yield from bulk_json.write(document, file)


def load_file(path: Path) -> Task[SavedFile]:
    opening = _OPENING.match(_first_bytes(path))
    if opening:
        _FILE.check_version(int(opening[1]), path)
    document = yield from _FILE.read(path, _MOST_OWN_BYTES if opening else MAX_FILE_BYTES)
    try:
        check_keys(document, _KEYS, "the file")
        if document["version"] == 1:
            version_1.migrate_saved(document)
        scenes = [(yield from _scene(document))]
        shelf = _list(document, "shelf")
        for entry, settings in zip(shelf, _list(document, "shelf_scenes", len(shelf)), strict=True):
            dataset = yield from dataset_from_json(entry)
            scenes.append((yield from _waiting_scene(dataset, settings)))
        tables = _list(document, "tables", len(scenes))
        saved = list(map(_with_table, scenes, tables))
    except BadInput as error:
        raise refusal(path, error, "is damaged") from None
    return (yield from _read_tables(saved, tables))


def _to_write(saved: SavedScene) -> Scene:
    if not saved.points_in_table:
        return saved.scene
    return _with_dataset(saved.scene, saved.scene.experiment.dataset.take(np.arange(0)))


def _read_tables(scenes: list[SavedScene], entries: list[Any]) -> Task[SavedFile]:
    """A table that is gone costs its own scene the points, and the other scenes nothing."""
    notes, unread = [], []
    for k, saved in enumerate(scenes):
        if not (saved.points_in_table and (table := saved.table)):
            continue
        try:
            unnamed_label = entries[k].get("unnamed_label") is True
            dataset = yield from table.fill(saved.scene.experiment.dataset, unnamed_label)
            scenes[k] = SavedScene(_with_dataset(saved.scene, dataset), table)
        except BadInput as error:
            scenes[k] = SavedScene(saved.scene)
            unread.append(f"The points of {table.path.name} cannot be read: {clause(error)}")
        else:
            if not table.is_unchanged():
                notes.append(f"{table.path.name} has changed since: these are its points now.")
    return SavedFile(tuple(scenes), tuple(notes), tuple(unread))


def _with_dataset(scene: Scene, dataset: Dataset) -> Scene:
    return replace(scene, experiment=replace(scene.experiment, dataset=dataset))


def _with_table(scene: Scene, entry: Any) -> SavedScene:
    if entry is None:
        return SavedScene(scene)
    return SavedScene(scene, table_from_json(entry), entry.get("has_points") is True)


def _waiting_scene(dataset: Dataset, settings: Any) -> Task[Scene]:
    if settings is not None:
        return (yield from scene_from_json(settings, dataset))
    experiment = Experiment(dataset, Features(starting_features(dataset)))
    return Scene(experiment, View(natural_picture(experiment)))


def _first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(200)
    except OSError:
        return b""  # Reading the whole file says why.


def _scene(document: dict[str, Any]) -> Task[Scene]:
    scene = document.get("scene")
    experiment = scene.get("experiment") if isinstance(scene, dict) else None
    if not isinstance(experiment, dict) or "dataset" not in experiment:
        raise BadInput("The points are missing.")
    return (yield from scene_from_json(scene))


def _list(document: dict[str, Any], key: str, length: int | None = None) -> list[Any]:
    entries = document.get(key, [None] * (length or 0))
    if not isinstance(entries, list):
        raise BadInput(f"The setting {key} must be a list.")
    if length not in (None, len(entries)):
        raise BadInput(f"The setting {key} must be a list of the right length.")
    return entries
