"""Exercises in a lesson's file, the students' copy, and the hand-in."""

import json
from dataclasses import replace

import pytest

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.locks import Locks
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.hand_in import HandIn, Work, read_hand_in, write_hand_in
from playground.files.lessons.lesson import Lesson, Page
from playground.files.lessons.lesson_file import read_lesson, write_lesson, write_student_copy
from playground.files.lessons.markup import escaped, to_html, to_plain
from tests.datasets import dataset_of

DATA = dataset_of("y", u=[0, 1, 2, 3], v=[1, 0, 1, 0], income=[5, 6, 7, 8], y=[*"aabb"])
GIVEN = Experiment(DATA, Features((0, 1)))
SOLVED = replace(GIVEN, dataset=DATA.move(0, (0, 1), [424242, 0]), models=(Model(C=313131),))
HOMEWORK = Lesson(
    "Week 3",
    (
        Page(
            Scene(GIVEN),
            answer="Because of slack",
            reveal={"sentence": "revealed words"},
            solution=SOLVED,
            exercise=Exercise(Check("number", 777.25, 0.0625), "Why?"),
            locks=Locks(points=True, verdict=True),
            tool="ask",
        ),
        Page(Scene(GIVEN), answer="For practice", exercise=Exercise(Check("number", 12), "", True)),
    ),
)
SECRETS = ("Because of slack", "revealed words", "424242", "313131", "777.25", "0.0625")


def saved(lesson, path, write=write_lesson):
    finish(write(lesson, path))
    return finish(read_lesson(path))


def test_the_teacher_s_copy_keeps_everything(tmp_path):
    lesson = saved(HOMEWORK, path := tmp_path / "t.lesson")
    assert all(secret in path.read_text("utf-8") for secret in SECRETS)
    assert "income" not in path.read_text("utf-8")
    assert (lesson.id, lesson.for_students) == (HOMEWORK.id, False)
    for page, old in zip(lesson.pages, HOMEWORK.pages, strict=True):
        for name in ("id", "exercise", "locks", "tool"):
            assert getattr(page, name) == getattr(old, name)
    assert lesson.pages[0].solution.models == SOLVED.models


def test_the_students_copy_holds_only_the_answers_to_practice(tmp_path):
    lesson = saved(HOMEWORK, path := tmp_path / "s.lesson", write_student_copy)
    assert not [secret for secret in SECRETS if secret in path.read_text("utf-8")]
    assert lesson.for_students and HOMEWORK.has_withheld_answers
    assert not lesson.has_withheld_answers
    assert (lesson.pages[1].answer, lesson.pages[1].check.value) == ("For practice", 12)


def edited(tmp_path, **keys):
    saved(HOMEWORK, path := tmp_path / "t.lesson")
    document = json.loads(path.read_text("utf-8"))
    document["pages"][1] |= keys
    path.write_text(json.dumps(document))
    return finish(read_lesson(path))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"exercise": {"check": {"kind": "python", "value": 1}}}, "newer version"),
        ({"exercise": {"check": {"kind": "wrong"}}}, "needs a limit"),
        ({"exercise": {"check": {"kind": "wrong", "value": 1.5}}}, "whole number"),
        ({"exercise": {"check": {"kind": "held-out-wrong", "value": 1}}}, "holds points out"),
        ({"exercise": {"check": {"kind": "rms-error", "value": 1}}}, "predicts a number"),
        ({"exercise": {}}, "needs a task"),
        ({"tool": "lasso"}, "newer version"),
        ({"locks": {"points": "yes"}}, "true or false"),
        ({"id": HOMEWORK.pages[0].id}, "id of their own"),
    ],
)
def test_a_faulty_exercise_is_refused_on_opening(tmp_path, keys, cause):
    with pytest.raises(BadInput, match=cause):
        edited(tmp_path, **keys)


def test_the_stored_defaults_of_an_exercise_never_change(tmp_path):
    page = edited(tmp_path, exercise={"check": {"kind": "number"}}, locks={}).pages[1]
    assert page.exercise == Exercise(Check("number", None, 0), "", False)
    assert (page.locks, page.tool, page.markup) == (Locks(False, False, False, False), "", False)


@pytest.fixture
def handed_in(tmp_path):
    theirs = saved(HOMEWORK, tmp_path / "s.lesson", write_student_copy)
    start = theirs.pages[0].scene.experiment
    moved = replace(start, dataset=start.dataset.move(0, (0, 1), [9, 9]))
    work = (
        Work(Scene(replace(start, models=(Model(C=5),))), "3,5", "=So\nit is"),
        Work(Scene(moved)),
    )
    ids = [page.id for page in theirs.pages]
    finish(write_hand_in(HandIn("Zoë", dict(zip(ids, work, strict=True))), theirs, tmp_path / "z"))
    return tmp_path / "z"


def test_a_hand_in_is_read_against_the_teacher_s_copy_even_reordered(tmp_path, handed_in):
    lesson = saved(HOMEWORK.moved(0, 1), tmp_path / "t.lesson")
    hand_in = finish(read_hand_in(handed_in, lesson))
    second, first = (hand_in.work[page.id] for page in lesson.pages)
    assert (hand_in.name, first.number, first.words) == ("Zoë", "3,5", "=So\nit is")
    assert first.scene.experiment.dataset is lesson.pages[1].scene.experiment.dataset
    assert first.scene.experiment.models == (Model(C=5),)
    assert second.scene.experiment.dataset.table.values((0, 1))[0].tolist() == [9, 9]


@pytest.mark.parametrize("u", [5, 2])
def test_work_on_a_page_that_has_since_changed_keeps_its_words(tmp_path, handed_in, u):
    other = Scene(replace(GIVEN, dataset=DATA.move(1, (0, 1), [u, 0])))
    lesson = HOMEWORK.with_page(0, replace(HOMEWORK.pages[0], scene=other))
    work = finish(read_hand_in(handed_in, saved(lesson, tmp_path / "t.lesson"))).work
    assert work[lesson.pages[0].id] == Work(None, "3,5", "=So\nit is", outdated=True)
    assert not work[lesson.pages[1].id].outdated


def test_a_hand_in_for_another_lesson_names_it(handed_in):
    with pytest.raises(BadInput, match='another lesson, "Week 3"'):
        finish(read_hand_in(handed_in, replace(HOMEWORK, id="other")))


def test_only_three_tags_are_markup():
    text = 'w<sub>1</sub> <img src="a.png"> <b style="x">&lt;b> &amp;lt; &copy;'
    assert to_plain(text) == 'w1 <img src="a.png"> <b style="x"><b> &lt; &copy;'
    body = to_html(text).partition(">")[2]
    assert [part.partition(">")[0] for part in body.split("<")[1:]] == ["sub", "/sub", "/span"]
    assert to_plain(escaped(text)) == text
