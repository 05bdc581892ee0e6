"""Reading and writing a lesson's file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from playground.core.data.dataset import Dataset
from playground.core.data.differences import identical
from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.locks import Locks
from playground.core.scene import Scene, View
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.handout import unused_names
from playground.files.json_format import bulk_json, version_1
from playground.files.json_format.dataset_json import dataset_to_json
from playground.files.json_format.scene_json import scene_from_json, settings_to_json
from playground.files.json_format.typed_json import (
    as_object,
    check_keys,
    decode,
    encode,
    encode_field,
)
from playground.files.json_format.versioned import Format, clause, refusal
from playground.files.lessons.copies import student_copy, teacher_copy
from playground.files.lessons.data_sources import build_data
from playground.files.lessons.exercise import Exercise
from playground.files.lessons.lesson import Lesson, Page, as_page_scene, check_page_count
from playground.files.names import quoted

FORMAT = "linear-playground-lesson"
VERSION = 2
_LESSON_KEYS = ("format", "version", "title", "id", "for_students", "data", "pages")
_PLAIN: dict[str, Any] = {
    **dict.fromkeys(("title", "text", "question", "answer", "play", "tool"), str),
    "markup": bool,
    "until": int | None,
    "exercise": Exercise | None,
    "locks": Locks,
    "keep": tuple[str, ...],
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
    yield from write_draft((yield from teacher_copy(lesson)), path)


def write_student_copy(lesson: Lesson, path: Path) -> Task[None]:
    yield from write_draft((yield from student_copy(lesson)), path)


def is_teacher_copy(path: Path) -> bool:
    """Whether this program wrote a lesson with exercises there, and not for students."""
    head = b""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(4096).partition(b'"pages":')[0]
    return b'"id":' in head and b'"for_students":' not in head


def write_draft(lesson: Lesson, path: Path) -> Task[None]:
    """The file carries every point. Closing the task before its end leaves `path` as it was."""
    datasets: list[Dataset] = []

    def name_of(dataset: Dataset) -> str:
        """Pages with the same points share one copy of them."""
        index = next((k for k, d in enumerate(datasets) if identical(d, dataset)), len(datasets))
        datasets[index : index + 1] = [dataset]
        return f"points-{index + 1}"

    pages = []
    for page in lesson.pages:
        pages.append({"id": page.id} if lesson.has_exercises else {})
        pages[-1] |= _page_to_json(page, name_of)
        yield None
    data = {f"points-{k + 1}": dataset_to_json(dataset) for k, dataset in enumerate(datasets)}
    head: dict[str, Any] = {"format": FORMAT, "version": VERSION, "title": lesson.title}
    if lesson.has_exercises:
        head["id"] = lesson.id
    if lesson.for_students:
        head["for_students"] = True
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
            pages.append((yield from _page(entry, datasets, number)))
        except BadInput as error:
            raise type(error)(f"On page {number}, {clause(error)}") from None
    if len({page.id for page in pages}) < len(pages):
        raise BadInput("The pages must each have an id of their own.")
    for_students = decode(document.get("for_students", False), bool, "for_students")
    return Lesson(title, tuple(pages), for_students, decode(document.get("id", title), str, "id"))


def _page(entry: Any, datasets: dict[str, Dataset], number: int) -> Task[Page]:
    if not isinstance(entry, dict):
        raise BadInput("The page must be an object.")
    check_keys(entry, (*_PLAIN, "id", "data", "scene", "reveal", "solution"), "the page")
    scene = yield from _scene(entry.get("scene", {}), entry.get("data"), datasets)
    revealed = decode(entry.get("reveal", {}), View, "reveal")
    reveal = {key: getattr(revealed, key) for key in entry.get("reveal", {})}
    solution = None
    if "solution" in entry:
        stored = dict(as_object(entry["solution"], "solution"))
        check_keys(stored, ("data", "experiment"), "solution")
        name = stored.pop("data", entry.get("data"))
        solution = (yield from _scene(stored, name, datasets)).experiment
    plain = {key: decode(entry[key], kind, key) for key, kind in _PLAIN.items() if key in entry}
    page_id = decode(entry.get("id", str(number)), str, "id")
    return Page(scene, reveal=reveal, solution=solution, id=page_id, **plain)


def _scene(document: Any, data: Any, datasets: dict[str, Dataset]) -> Task[Scene]:
    name = decode(data, str | None, "data")
    if name is not None and name not in datasets:
        raise BadInput(f"The data set {quoted(name)} is not among the lesson's data.")
    scene = as_page_scene((yield from scene_from_json(document, datasets.get(name))))
    for model in scene.experiment.models:
        model.check_serves(scene.experiment.dataset.target.kind)
    return scene


def _page_to_json(page: Page, name_of: Callable[[Dataset], str]) -> dict[str, Any]:
    document = {
        key: encode(getattr(page, key), kind)
        for key, kind in _PLAIN.items()
        if getattr(page, key) != getattr(Page, key)
    }
    document["data"] = name_of(page.scene.experiment.dataset)
    document["scene"] = settings_to_json(page.scene)
    if page.reveal:
        document["reveal"] = {key: encode_field(View, key, new) for key, new in page.reveal.items()}
    if page.solution:
        settings = settings_to_json(Scene(page.solution))["experiment"]
        document["solution"] = {"data": name_of(page.solution.dataset), "experiment": settings}
    return document
