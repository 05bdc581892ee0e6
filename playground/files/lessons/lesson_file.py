"""Reading and writing a lesson's file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.scene import Scene, View
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.handout import handed_out, handed_out_view, unused_names
from playground.files.json_format import bulk_json, version_1
from playground.files.json_format.dataset_json import dataset_to_json
from playground.files.json_format.scene_json import scene_from_json, settings_to_json
from playground.files.json_format.typed_json import check_keys, decode, encode_field
from playground.files.json_format.versioned import Format, clause, refusal
from playground.files.lessons.data_sources import build_data
from playground.files.lessons.lesson import Lesson, Page, as_page_scene, check_page_count
from playground.files.names import quoted

FORMAT = "linear-playground-lesson"
VERSION = 2
_LESSON_KEYS = ("format", "version", "title", "data", "pages")
_PLAIN: dict[str, Any] = {
    **dict.fromkeys(("title", "text", "question", "answer", "play"), str),
    "until": int | None,
}


def read_lesson(path: Path) -> Task[Lesson]:
    """Whatever a lesson's file holds was handed out with it, so saving it again keeps that."""
    lesson = yield from read_draft(path)
    pages = (replace(page, keep=unused_names(page.scene.experiment)) for page in lesson.pages)
    return replace(lesson, pages=tuple(pages))


def read_draft(path: Path) -> Task[Lesson]:
    """Every page is checked here, so that a lesson that opens cannot fail in front of a class."""
    document = yield from Format(FORMAT, VERSION, "Linear Playground lesson").read(path)
    try:
        return (yield from _lesson(document))
    except BadInput as error:
        raise refusal(path, error, "cannot be opened") from None


def write_lesson(lesson: Lesson, path: Path) -> Task[None]:
    """The file to hand out: each page has what it shows or trains on, and what it keeps by name."""
    pages: list[Page] = []
    for page in lesson.pages:
        yield None
        experiment = handed_out(page.scene.experiment, page.keep)
        for earlier in (other.scene.experiment.dataset for other in pages):
            if _same(earlier, experiment.dataset):
                experiment = replace(experiment, dataset=earlier)
                break
        whole, view = page.scene.experiment, page.scene.view
        scene = Scene(experiment, handed_out_view(view, whole, experiment), page.scene.step)
        revealed = handed_out_view(replace(view, **page.reveal), whole, experiment)
        reveal = {key: getattr(revealed, key) for key in page.reveal}
        pages.append(replace(page, scene=scene, reveal=reveal, keep=()))
    yield from write_draft(replace(lesson, pages=tuple(pages)), path)


def write_draft(lesson: Lesson, path: Path) -> Task[None]:
    """The file carries every point. Closing the task before its end leaves `path` as it was."""
    datasets: list[Dataset] = []
    pages = []
    for page in lesson.pages:
        dataset = page.scene.experiment.dataset
        index = next((k for k, d in enumerate(datasets) if _same(d, dataset)), len(datasets))
        datasets[index : index + 1] = [dataset]
        pages.append(_page_to_json(page, f"points-{index + 1}"))
        yield None
    data = {f"points-{k + 1}": dataset_to_json(dataset) for k, dataset in enumerate(datasets)}
    head = {"format": FORMAT, "version": VERSION, "title": lesson.title}
    with replacing(path) as file:
        for progress in bulk_json.write(head | {"pages": pages, "data": data}, file):
            if file.tell() > MAX_FILE_BYTES:
                raise BadInput(
                    f"The lesson holds too many points: the limit is {MAX_FILE_BYTES >> 20:,} MB."
                )
            yield progress


def _lesson(document: dict[str, Any]) -> Task[Lesson]:
    check_keys(document, _LESSON_KEYS, "the lesson")
    if document["version"] == 1:
        version_1.migrate_lesson(document)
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
            pages.append((yield from _page(entry, datasets)))
        except BadInput as error:
            raise type(error)(f"On page {number}, {clause(error)}") from None
    return Lesson(title, tuple(pages))


def _page(entry: Any, datasets: dict[str, Dataset]) -> Task[Page]:
    if not isinstance(entry, dict):
        raise BadInput("The page must be an object.")
    check_keys(entry, (*_PLAIN, "data", "scene", "reveal", "keep"), "the page")
    name = decode(entry.get("data"), str | None, "data")
    if name is not None and name not in datasets:
        raise BadInput(f"The data set {quoted(name)} is not among the lesson's data.")
    scene = as_page_scene((yield from scene_from_json(entry.get("scene", {}), datasets.get(name))))
    for model in scene.experiment.models:
        model.check_serves(scene.experiment.dataset.target.kind)
    revealed = decode(entry.get("reveal", {}), View, "reveal")
    reveal = {key: getattr(revealed, key) for key in entry.get("reveal", {})}
    plain = {key: decode(entry[key], kind, key) for key, kind in _PLAIN.items() if key in entry}
    keep = decode(entry.get("keep", []), tuple[str, ...], "keep")
    return Page(scene, reveal=reveal, keep=keep, **plain)


def _page_to_json(page: Page, data: str) -> dict[str, Any]:
    plain = {key: getattr(page, key) for key in _PLAIN if getattr(page, key) != getattr(Page, key)}
    document = plain | {"data": data, "scene": settings_to_json(page.scene)}
    if page.reveal:
        document["reveal"] = {key: encode_field(View, key, new) for key, new in page.reveal.items()}
    return document | {"keep": list(page.keep)} if page.keep else document


def _same(one: Dataset, other: Dataset) -> bool:
    """Pages with the same points share one copy of them."""
    return (
        _headings(one) == _headings(other)
        and _equal(one.serials, other.serials)
        and all(map(_same_column, one.table.columns, other.table.columns))
    )


def _headings(dataset: Dataset) -> tuple[object, ...]:
    kinds = [(type(column), column.role) for column in dataset.table.columns]
    return dataset.name, dataset.table.names, kinds, dataset.label, dataset.target.classes


def _same_column(one: Column, other: Column) -> bool:
    """Of two with the same name and kind."""
    if isinstance(one, CategoryColumn) and isinstance(other, CategoryColumn):
        return one.levels == other.levels and _equal(one.cells, other.cells)
    if isinstance(one, TextColumn) and isinstance(other, TextColumn):
        return one.texts is other.texts and _equal(one.cells, other.cells)
    if isinstance(one, SparseColumn) and isinstance(other, SparseColumn):
        return one.vectors is other.vectors and _equal(one.cells, other.cells)
    return _equal(one.cells, other.cells)


def _equal(one: Floats | Ints, other: Floats | Ints) -> bool:
    return one is other or np.array_equal(one, other, equal_nan=True)
