"""What released versions wrote opens whole, and gives the results that it gave then.

The files are as those versions wrote them, and `version-1-results.json` is what 0.2.0 made of them.
"""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from playground.core.data.problem import prepare
from playground.core.task import finish
from playground.core.training import driver
from playground.files.lessons.hand_in import read_hand_in
from playground.files.lessons.lesson_file import read_draft, read_lesson, write_draft
from playground.files.saved import SavedScene, load_file, save_scenes
from playground.session.exercises.grading import read_gradebook
from playground.session.exercises.grading_table import as_values
from tests.datasets import names_of, values_of

HERE = Path(__file__).parent
SHELF = Path("version-1-shelf.playground")
RESULTS = json.loads((HERE / "version-1-results.json").read_bytes())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The autosaves name `pupils.csv`, and the time at which it was changed."""
    monkeypatch.chdir(tmp_path)
    for path in (*HERE.glob("version-*"), HERE / "pupils.csv"):
        shutil.copy(path, tmp_path)
    time, _ = json.loads(SHELF.read_bytes())["tables"][0]["stamp"]
    os.utime("pupils.csv", ns=(time, time))
    kept = Path("pupils.csv").stat().st_mtime_ns  # Windows rounds it to 100 ns.
    SHELF.write_bytes(SHELF.read_bytes().replace(b"%d" % time, b"%d" % kept))


def assert_gives(scenes, results):
    for scene, expected in zip(scenes, results, strict=True):
        experiment, dataset = scene.experiment, scene.experiment.dataset
        assert (list(names_of(dataset)), len(dataset)) == (expected["columns"], expected["rows"])
        assert [[c.name, c.style, c.hidden] for c in dataset.target.classes] == expected["classes"]
        by_row = values_of(dataset) * np.arange(1, len(dataset) + 1)[:, None]
        assert np.nansum(by_row) == pytest.approx(expected["sum"], abs=1e-4)
        problem = prepare(experiment.selection)
        assert problem.test.rows.tolist() == expected["held_out"]
        run = driver.fit(problem, experiment.models[0], experiment.seed)
        assert np.allclose(run.steps[-1].weights, expected["weights"], rtol=1e-6, atol=1e-6)


def test_a_version_1_autosave_brings_back_its_imports_and_the_scenes_that_waited():
    file = finish(load_file(SHELF))
    assert (file.notes, file.unread) == ((), ())
    scenes = [saved.scene for saved in file.scenes]
    assert_gives(scenes, RESULTS[SHELF.name])
    labels = [scene.experiment.dataset.target.name for scene in scenes]
    assert labels == ["result", "class (2)", "year", "class"]
    assert [scene.view.picture for scene in scenes] == ["2d", "3d", "score", "2d"]
    assert (scenes[0].step, scenes[0].view.shading) == (2, True)


def test_it_does_so_again_once_it_was_autosaved_in_todays_format():
    again = [
        SavedScene(s.scene, s.table, bool(s.table) and not s.scene.experiment.dataset.edited)
        for s in finish(load_file(SHELF)).scenes
    ]
    finish(save_scenes(again, SHELF))
    file = finish(load_file(SHELF)).require_whole()
    assert_gives([saved.scene for saved in file.scenes], RESULTS[SHELF.name])


@pytest.mark.parametrize("name", ["version-1-keep.lesson", "version-1-samples.lesson"])
def test_a_version_1_lesson_has_the_very_points_that_it_had(name):
    lesson = finish(read_draft(Path(name)))
    assert_gives([page.scene for page in lesson.pages], RESULTS[name])
    finish(write_draft(lesson, Path(name)))
    assert_gives([page.scene for page in finish(read_draft(Path(name))).pages], RESULTS[name])


def test_a_version_1_draft_remembers_what_to_include():
    pages = finish(read_draft(Path("version-1-keep.lesson"))).pages
    assert [page.keep for page in pages] == [("income", "exempt"), ("class",)]


@pytest.mark.parametrize(
    ("source", "checksum"),
    [
        ({"built_in": "two-clouds", "seed": 5}, 203.15),
        ({"built_in": "three-classes", "seed": 5}, 2474.95),
        ({"built_in": "loans", "seed": 5}, 7049920.0),
        ({"built_in": "houses", "seed": 5}, 89434.0),
        ({"generate": {"points": 40, "ratio": 7}}, -1223.96),
    ],
)
def test_the_samples_of_format_2_keep_their_points(source, checksum):
    head = {"format": "linear-playground-lesson", "version": 2, "title": "t"}
    Path("a.lesson").write_text(
        json.dumps(head | {"pages": [{"data": "d"}], "data": {"d": source}})
    )
    table = finish(read_draft(Path("a.lesson"))).pages[0].scene.experiment.dataset.table
    by_row = table.values(range(len(table.columns))) * np.arange(1, len(table) + 1)[:, None]
    assert by_row.sum() == pytest.approx(checksum, abs=1e-4)


@pytest.mark.parametrize("name", ["version-2.lesson", "version-2-draft.lesson"])
def test_a_version_2_lesson_keeps_its_tags_as_text_and_needs_no_newer_version(name):
    lesson = finish(read_draft(Path(name)))
    first, second = lesson.pages
    assert first.plain(first.text) == "Write <b>w</b> & x_1 < 2 &lt; 3"
    assert "Is w&lt;sub&gt;1&lt;/sub&gt; &gt; 0?" in first.html(first.question)
    assert (first.reveal, first.exercise, second.until) == ({"proof": True}, None, 1)
    experiment = second.scene.experiment
    run = driver.fit(prepare(experiment.selection), experiment.models[0], 0)
    assert np.allclose(run.steps[-1].weights, [[2, 1.5]])
    finish(write_draft(lesson, Path("again.lesson")))
    assert json.loads(Path("again.lesson").read_bytes()) == json.loads(Path(name).read_bytes())


def test_a_version_1_hand_in_is_graded_with_its_version_2_homework():
    book = finish(read_gradebook(Path("version-2-homework.lesson"), ["version-1.handin"]))
    finish(book.grade())
    (row,) = as_values(book)["hand_ins"]
    assert (row["student"], row["problem"]) == ("Student ä", "")
    assert [(page["status"], page["finding"]) for page in row["pages"]] == [
        ("done", "the margin is 5.01 wide"),
        ("done", "25 is right"),
        ("done", "the points are not separable after 1 edit"),
        ("not done", "the margin is 0.49"),
    ]
    assert row["pages"][0]["words"] == "More points pay slack. =SUM(A1)"


def test_the_student_can_go_on_from_it_with_a_version_2_copy():
    lesson = finish(read_lesson(Path("version-2-students.lesson")))
    first, second, third, last = lesson.pages
    assert lesson.for_students and (first.check.value, second.check.value) == (3, None)
    assert (first.locks.points, second.locks.model, last.tool) == (True, True, "line")
    work = finish(read_hand_in(Path("version-1.handin"), lesson)).work
    assert not any(each.outdated for each in work.values())
    assert work[first.id].scene.experiment.models[0].C == 0.01 and work[second.id].number == "25"
    assert work[third.id].scene.experiment.dataset.edited and work[last.id].scene.experiment.line
