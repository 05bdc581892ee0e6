import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.cli import commands
from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.lessons import built_in_lessons, built_in_units, data_sources
from playground.files.lessons.lesson import Lesson, Page, as_page_scene
from playground.files.lessons.lesson_file import read_lesson, write_lesson
from tests.datasets import values_of

VERSION_1 = Path(__file__).with_name("version-1.lesson")
MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"


def read(path):
    return finish(read_lesson(path))


def changed(folder, *keys, to):
    """The version 1 file with one value replaced."""
    document = inner = json.loads(VERSION_1.read_text("utf-8"))
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = to
    path = folder / "changed.lesson"
    path.write_text(json.dumps(document))
    return path


def places(value, path=()):
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in entries:
        yield (*path, key)
        if isinstance(inner, dict | list):
            yield from places(inner, (*path, key))


def test_the_listing_is_in_teaching_order_and_agrees_with_the_files():
    lessons = built_in_lessons()
    assert sorted(lesson.path for lesson in lessons) == sorted(lessons[0].path.parent.iterdir())
    assert (lessons[0].id, lessons[-1].id) == ("number-or-class", "million-points")
    for lesson in lessons:
        assert lesson.title == json.loads(lesson.path.read_bytes())["title"]


def test_the_manual_lists_the_lessons_by_unit_in_teaching_order():
    manual = MANUAL.read_text(encoding="utf-8")
    expected = []
    for number, (unit, lessons) in enumerate(built_in_units().items(), 1):
        expected.append(f"### {number}. {unit}\n")
        expected += [f"| `{lesson.id}` | {lesson.title} |" for lesson in lessons]
    places = [manual.index(line) for line in expected]
    assert places == sorted(places)


@pytest.mark.parametrize("terminal", [False, True])
def test_the_command_line_names_the_units_to_people_only(terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    commands.lessons(None)
    lines = capsys.readouterr().out.splitlines()
    ids = [line.split()[0] for line in lines if not line[0].isdigit()]
    assert ids == [lesson.id for lesson in built_in_lessons()]
    assert (lines[0] == "1. Lines and scores") == terminal
    assert len(lines) - len(ids) == len(built_in_units()) * terminal


def test_listing_loads_neither_qt_nor_numpy():
    code = (
        "import sys; from playground.files.lessons import built_in_lessons; built_in_lessons();"
        "assert not {'PySide6', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=MANUAL.parents[1])


@pytest.mark.parametrize("lesson", built_in_lessons(), ids=lambda lesson: lesson.id)
def test_every_built_in_page_asks_and_answers(lesson):
    for page in read(lesson.path).pages:
        assert page.text and "?" in page.question and page.answer


def test_the_manuals_example_opens(tmp_path):
    formats = Path(__file__).parents[2] / "docs" / "reference" / "files.md"
    example, _ = re.findall(r"```json\n(.*?)```", formats.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "example.lesson").write_text(example, encoding="utf-8")
    (page,) = read(tmp_path / "example.lesson").pages
    assert page.scene.experiment.outline.names == ("petal length (cm)", "petal width (cm)")
    assert (page.check.kind, page.check.value, page.locks.points) == ("wrong", 5, True)


def test_a_version_1_file_still_opens():
    lesson = read(VERSION_1)
    first, second, flowers, clouds = lesson.pages
    assert (lesson.title, first.title) == ("A first lesson", "Four corners")
    assert (first.question, first.answer) == ("Where will the line go?", "Between them.")
    assert (first.play, first.until, first.start_scene.step) == ("steps", 2, 1)
    assert first.reveal == {"proof": True, "probe": (1.0, 0.0)}
    assert first.scene.experiment.models[0].rate == 0.5
    corners = first.scene.experiment.dataset
    assert values_of(corners).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert second.scene.experiment.dataset is corners
    assert (second.start_scene.step, second.scene.view.picture) == (None, "3d")
    assert [c.hidden for c in flowers.scene.experiment.dataset.target.classes] == [
        True,
        False,
        False,
    ]
    assert flowers.start_scene.step == 0
    generated = clouds.scene.experiment.dataset
    assert (values_of(generated).shape, generated.target.counts) == ((90, 3), (30, 30, 30))


def test_a_saved_lesson_comes_back_whole_and_carries_its_points(tmp_path):
    lesson, path = read(VERSION_1), tmp_path / "mine.lesson"
    awkward = replace(lesson.pages[0], text='<b>"texts": [1], "values": [1]</b>\n\\ ○ 日本 NaN')
    lesson = lesson.with_page(0, awkward)
    finish(write_lesson(lesson, path))
    data = json.loads(path.read_bytes())["data"]
    assert [len(entry["columns"][0]["numbers"]) for entry in data.values()] == [4, 150, 90]
    for old, new in zip(lesson.pages, read(path).pages, strict=True):
        before, after = old.scene.experiment.dataset, new.scene.experiment.dataset
        assert (
            np.array_equal(values_of(before), values_of(after))
            and before.target.classes == after.target.classes
        )
        experiment = replace(new.scene.experiment, dataset=before)
        assert replace(new, scene=replace(new.scene, experiment=experiment)) == old


def test_pages_added_from_the_same_points_store_them_once(tmp_path):
    scene = Scene(Experiment(Dataset.blank().add([(1, 2)], (0, 1), 0)))
    finish(
        write_lesson(
            Lesson("Mine", (Page(as_page_scene(scene)), Page(as_page_scene(scene)))), tmp_path / "a"
        )
    )
    (entry,) = json.loads((tmp_path / "a").read_bytes())["data"].values()
    assert entry["name"] == "Lesson points" and "edited" not in entry


def test_an_interrupted_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "mine.lesson"
    path.write_text("old")
    task = write_lesson(read(VERSION_1), path)
    while next(task) is None:
        pass
    task.close()
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["version"], 3, "newer version"),
        (["version"], "1", "has no version"),
        (["format"], "linear-playground", "not a Linear Playground lesson"),
        (["script"], "print(1)", 'no setting "script"'),
        (["title"], "x" * 201, "title is too long"),
        (["pages"], [], "from 1 to 500 pages, not 0"),
        (["pages"], [{}] * 501, "not 501"),
        (["pages", 1, "text"], 3, "on page 2, the setting text must be text"),
        pytest.param(["pages", 0, "answer"], "x" * 20_001, "answer is too long", id="long answer"),
        (["pages", 0, "play"], "loop", "one of run, steps, none"),
        (["pages", 0, "until"], 0, "until must be between"),
        (["pages", 2, "data"], "tulips", '"tulips" is not among'),
        (["pages", 0, "reveal", "picture"], "4d", "cannot show 4d"),
        (["pages", 2, "scene", "experiment", "features"], [9], "on page 3"),
        (["data", "flowers", "built_in"], "../tulips", "no built-in data set"),
        (["data", "flowers", "hide"], ["rose"], 'no class "rose"'),
        (["data", "flowers", "seed"], -1, "seed must be"),
        (["data", "clouds", "generate", "points"], 10**12, "the limit is 2,000,000 rows"),
        (["data", "clouds", "generate", "extra_features"], 5000, "the limit is 1,000 features"),
        (["data", "clouds", "generate", "points"], -5, "cannot be negative"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, keys, value, cause):
    with pytest.raises(BadInput, match=rf"^changed\.lesson .*{re.escape(cause)}"):
        read(changed(tmp_path, *keys, to=value))


def test_generated_data_is_limited_in_all_before_any_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(data_sources, "generate", lambda **_: pytest.fail("points were generated"))
    data = {name: {"generate": {"points": 1_500_000}} for name in "ab"}
    with pytest.raises(BadInput, match="3,000,000 points in all"):
        read(changed(tmp_path, "data", to=data))


@pytest.mark.parametrize("keep", [0, 1, 60, 700, -3])
def test_a_file_that_was_cut_short_is_refused(tmp_path, keep):
    (tmp_path / "cut.lesson").write_bytes(VERSION_1.read_bytes()[:keep])
    with pytest.raises(BadInput, match="damaged"):
        read(tmp_path / "cut.lesson")


@given(
    st.sampled_from(list(places(json.loads(VERSION_1.read_text("utf-8"))))),
    st.sampled_from([None, True, -1, 0, 2.5, 1e200, "", "x", [], [[]], [1], {}, {"values": [1]}]),
)
def test_any_wrong_value_opens_or_is_refused_plainly(tmp_path_factory, keys, value):
    try:
        lesson = read(changed(tmp_path_factory.getbasetemp(), *keys, to=value))
    except BadInput as error:
        assert str(error).startswith("changed.lesson ")
    else:
        assert len(lesson.pages) in (1, 4)


def flowers(folder, **source):
    data = {"flowers": {"built_in": "iris"} | source}
    head = {"format": "linear-playground-lesson", "version": 2, "title": "t"}
    path = folder / "flowers.lesson"
    path.write_text(json.dumps(head | {"pages": [{"data": "flowers"}], "data": data}))
    return read(path).pages[0].scene.experiment


def test_built_in_data_can_predict_another_column_or_kind(tmp_path):
    widths = flowers(tmp_path, label="petal width")
    assert (widths.dataset.label, widths.dataset.target.kind) == (3, "regression")
    assert (widths.models[0].algorithm, widths.models[0].penalty) == ("least-squares", "none")
    assert len(flowers(tmp_path, label=3, task="classification").dataset.target.classes) == 22
    with pytest.raises(BadInput, match="species cannot be predicted as a number"):
        flowers(tmp_path, task="regression")


def test_built_in_data_can_have_its_classes_in_another_order(tmp_path):
    order = ["setosa", "virginica", "versicolor"]
    target = flowers(tmp_path, order=order, hide=["setosa"]).dataset.target
    assert (target.names, target.y[[0, 50, 100]].tolist()) == (order, [0, 2, 1])
    with pytest.raises(BadInput, match="each class once"):
        flowers(tmp_path, order=order[:2])


def test_a_page_whose_model_cannot_predict_a_number_is_refused_on_opening(tmp_path):
    data = {name: {"built_in": "diabetes"} for name in ("corners", "flowers", "clouds")}
    with pytest.raises(BadInput, match=r"on page 1, Perceptron predicts classes"):
        read(changed(tmp_path, "data", to=data))
