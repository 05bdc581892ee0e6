"""Reading and writing a lesson's file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from playground.core.dataset import Dataset
from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.scene import Scene, View
from playground.core.task import Task
from playground.files import bulk_json
from playground.files.atomic import replacing
from playground.files.lessons.deck import Deck, Page, check_page_count, snapshot
from playground.files.lessons.sources import build_data
from playground.files.names import quoted
from playground.files.scene_json import scene_from_json
from playground.files.typed_json import ARRAYS, decode, encode
from playground.files.versioned import Format, clause

FORMAT = "linear-playground-lesson"
VERSION = 1
_LESSON_KEYS = ("format", "version", "title", "data", "pages")
_PLAIN: dict[str, Any] = {
    **dict.fromkeys(("title", "text", "question", "answer", "play"), str),
    "until": int | None,
}


def read_deck(path: Path) -> Task[Deck]:
    """Every page is checked here, so that a lesson that opens cannot fail in front of a class."""
    document = yield from Format(FORMAT, VERSION, "Linear Playground lesson").read(path)
    try:
        return (yield from _deck(document))
    except BadInput as error:
        raise BadInput(f"{path.name} cannot be opened: {clause(error)}") from None


def write_deck(deck: Deck, path: Path) -> Task[None]:
    """The file carries every point. Closing the task before its end leaves `path` as it was."""
    datasets: list[Dataset] = []
    pages = []
    for page in deck.pages:
        dataset = page.scene.experiment.dataset
        index = next((k for k, d in enumerate(datasets) if _same(d, dataset)), len(datasets))
        datasets[index : index + 1] = [dataset]
        pages.append(_page_to_json(page, f"points-{index + 1}"))
        yield None
    data = {f"points-{k + 1}": encode(dataset, Dataset) for k, dataset in enumerate(datasets)}
    head = {"format": FORMAT, "version": VERSION, "title": deck.title}
    with replacing(path) as file:
        for progress in bulk_json.write(head | {"pages": pages, "data": data}, file):
            if file.tell() > MAX_FILE_BYTES:
                raise BadInput(
                    f"The lesson holds too many points: the limit is {MAX_FILE_BYTES >> 20:,} MB."
                )
            yield progress


def _deck(document: dict[str, Any]) -> Task[Deck]:
    _check_keys(document, _LESSON_KEYS)
    title = decode(document.get("title"), str, "title")
    entries = document.get("pages")
    if not isinstance(entries, list):
        raise BadInput("The setting pages must be a list.")
    check_page_count(len(entries))
    datasets = yield from build_data(document.get("data", {}))
    pages = []
    for number, entry in enumerate(entries, 1):
        yield None
        try:
            pages.append(_page(entry, datasets))
        except BadInput as error:
            raise BadInput(f"On page {number}, {clause(error)}") from None
    return Deck(title, tuple(pages))


def _page(entry: Any, datasets: dict[str, Dataset]) -> Page:
    if not isinstance(entry, dict):
        raise BadInput("The page must be an object.")
    _check_keys(entry, (*_PLAIN, "data", "scene", "reveal"))
    name = decode(entry.get("data"), str | None, "data")
    if name is not None and name not in datasets:
        raise BadInput(f"The data set {quoted(name)} is not among the lesson's data.")
    scene = snapshot(scene_from_json(entry.get("scene", {}), datasets.get(name)))
    revealed = decode(entry.get("reveal", {}), View, "reveal")
    reveal = {key: getattr(revealed, key) for key in entry.get("reveal", {})}
    plain = {key: decode(entry[key], kind, key) for key, kind in _PLAIN.items() if key in entry}
    return Page(scene, reveal=reveal, **plain)


def _page_to_json(page: Page, data: str) -> dict[str, Any]:
    scene = encode(page.scene, Scene)
    del scene["experiment"]["dataset"]
    revealed = encode(replace(page.scene.view, **page.reveal), View)
    return {key: getattr(page, key) for key in _PLAIN} | {
        "data": data,
        "scene": scene,
        "reveal": {key: revealed[key] for key in page.reveal},
    }


def _same(one: Dataset, other: Dataset) -> bool:
    """Pages that were added one by one from the same points hold the very same arrays."""
    shared = all(getattr(one, name) is getattr(other, name) for name in ARRAYS)
    described = (one.name, one.columns, one.classes) == (other.name, other.columns, other.classes)
    return shared and described


def _check_keys(document: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in document:
        if key not in known:
            raise BadInput(f"This version knows no setting {quoted(key)}.")
