import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.core.task import finish
from playground.core.training.driver import fit, train
from playground.files.lessons import hand_in_folder
from playground.files.lessons.exercise import Check, Exercise
from playground.files.lessons.hand_in import Work
from playground.files.lessons.lesson import Lesson, Page
from playground.session.exercises import grading_work
from playground.session.exercises.checking import check_frame
from playground.session.exercises.grading import read_gradebook
from playground.session.exercises.grading_work import PageGrader
from playground.session.frame import fresh_frame
from tests.homework import GAP, XOR, changed, hand_in, homework, points, right_work, saved

PUT_BACK = "; locked parts were changed, and are put back"
OUTDATED = "the page was changed after it was handed out"


@pytest.fixture
def lesson(tmp_path):
    return saved(homework(), tmp_path / "homework.lesson")


def graded(folder, *places):
    book = finish(read_gradebook(folder / "homework.lesson", places or [folder]))
    finish(book.grade())
    return book.rows


def said(cell):
    return cell.status, cell.finding


def judged(page, work):
    return said(finish(PageGrader(page).grade(work)))


def test_right_wrong_and_untouched_work(lesson, tmp_path):
    margin, held_out, xor, _ = lesson.pages
    wrong = {
        1: changed(margin, models=(Model("svm", C=0.06),)),
        2: changed(held_out, models=(Model(C=2),)),
        3: changed(xor, dataset=xor.scene.experiment.dataset.remove([0, 2])),
        4: Work(number="4.2"),
    }
    hand_in(lesson, tmp_path / "1.handin", "Zoe", {})
    hand_in(lesson, tmp_path / "2.handin", "Émile", wrong)
    hand_in(lesson, tmp_path / "3.handin", "ada", right_work(lesson))
    ada, emile, zoe = graded(tmp_path)
    assert [(r.student, r.done, r.problem) for r in (ada, emile, zoe)] == [
        ("ada", 4, ""),
        ("Émile", 0, ""),
        ("Zoe", 0, ""),
    ]
    assert list(map(said, ada.cells)) == [
        ("done", "the margin is 10 wide"),
        ("done", "0 of 4 held-out points are wrong"),
        ("done", "the points are separable after 1 edit"),
        ("done", "4 is right"),
    ]
    assert list(map(said, emile.cells)) == [
        ("not done", "the margin is 4.17 wide"),
        ("not done", "2 of 4 held-out points are wrong"),
        ("not done", "the points are separable, but that took 2 edits; 1 is allowed"),
        ("not done", "it is not 4.2; the answer is 4"),
    ]
    assert [cell.status for cell in zoe.cells] == ["no answer"] * 4
    assert zoe.cells[0].finding == "as given, the margin is 4 wide"


def test_a_page_that_is_done_as_given_is_done_untouched():
    page = Page(Scene(Experiment(GAP)), exercise=Exercise(Check("wrong", 0)))
    assert judged(page, Work()) == ("done", "0 of 4 points are wrong")


def test_only_looking_is_no_answer(lesson):
    page = lesson.pages[0]
    assert judged(page, Work(Scene(page.scene.experiment, View(shading=True), 3)))[0] == "no answer"


def test_a_page_of_words_is_written_or_not():
    page = Page(Scene(Experiment(GAP)), exercise=Exercise(written="Why?"))
    assert [judged(page, Work(words=w))[0] for w in ("So.", " \n")] == ["written", "no answer"]


def test_the_own_line_and_the_selected_model_are_what_is_judged():
    scene = Scene(Experiment(GAP, line=(0, 1, 0)), View(selected=OWN_LINE))
    page = Page(scene, exercise=Exercise(Check("margin", 1)))
    moved = Scene(replace(scene.experiment, line=(1, 0, -0.5)), View(selected=0))
    assert judged(page, Work(moved)) == ("done", "the margin is 1.5")
    both = Experiment(GAP, models=(Model("svm"), Model("svm", C=0.025)))
    page = Page(Scene(both), exercise=Exercise(Check("margin", 5)))
    assert judged(page, Work(Scene(both, View(selected=1), 0))) == ("done", "the margin is 10 wide")


def test_forged_work_is_judged_with_the_locked_parts_put_back(lesson, tmp_path):
    margin, held_out, xor, _ = lesson.pages
    far = points([[-20, 0], [20, 0]], [0, 1])
    work = {
        1: changed(margin, dataset=far),
        2: changed(held_out, test_share=0.0, seed=7),
        3: changed(xor, features=Features((0, 1), "poly2")),
    }
    hand_in(lesson, tmp_path / "a.handin", "A", work)
    hand_in(lesson, tmp_path / "b.handin", "B", {2: changed(held_out, seed=7)})
    a, b = graded(tmp_path)
    assert list(map(said, a.cells[:3])) == [
        ("not done", "the margin is 4 wide" + PUT_BACK),
        ("not done", "2 of 4 held-out points are wrong" + PUT_BACK),
        ("not done", "the points are not separable" + PUT_BACK),
    ]
    assert said(b.cells[1]) == said(a.cells[1])
    assert len(a.cells[0].scene.experiment.dataset) == 4


def test_a_result_in_the_file_is_never_believed(lesson, tmp_path):
    path = hand_in(lesson, tmp_path / "a.handin", "A", {4: Work(number="9")})
    document = json.loads(path.read_text("utf-8"))
    document["pages"][lesson.pages[3].id]["result"] = "done"
    path.write_text(json.dumps(document))
    (row,) = graded(tmp_path)
    assert not row.cells and 'no setting "result"' in row.problem


@pytest.mark.parametrize(
    "model",
    [
        Model(),
        Model("svm", C=30),
        Model("perceptron", "none", max_steps=37, shuffle=True),
        Model(solver="sgd", max_steps=45),
        Model(solver="gd", rate=1e6, max_steps=50),
        Model(penalty="l1", max_steps=3),
        Model(multiclass="softmax"),
        Model("lda", "none"),
        Model("max-margin"),
    ],
    ids=lambda model: f"{model.algorithm}-{model.solver}",
)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_grade_is_what_the_student_saw(model, classes):
    labels = np.arange(45) % classes
    values = np.random.default_rng(1).normal(size=(45, 2)) + labels[:, None]
    given = Experiment(GAP.of("p", ("x", "y"), "ABC"[:classes], values, labels), test_share=0.3)
    scene = Scene(replace(given, models=(model,), seed=0))
    problem = prepare(given.selection)
    ends = [step for step in train(problem, model, every_step=False) if step]
    assert np.array_equal(ends[-1].weights, fit(problem, model).steps[-1].weights)
    seen = finish(fresh_frame(scene))
    for check in Check("wrong", 45), Check("held-out-wrong", 45), Check("margin", 0):
        page = Page(Scene(replace(given, line=(1, 1, 0))), exercise=Exercise(check))
        assert finish(PageGrader(page).grade(Work(scene))).result == check_frame(page, seen)


def test_the_same_experiment_is_trained_once(lesson, tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(grading_work, "train", lambda *a, **k: runs.append(a) or train(*a, **k))
    for name in "ABC":
        hand_in(lesson, tmp_path / f"{name}.handin", name, right_work(lesson))
    assert [row.done for row in graded(tmp_path)] == [4, 4, 4]
    assert len(runs) == 2


def test_work_past_the_limits_is_unchecked(monkeypatch):
    monkeypatch.setattr(grading_work, "MAX_COST", 500)
    monkeypatch.setattr(grading_work, "MAX_ADDED_POINTS", 2)
    page = Page(Scene(Experiment(XOR)), exercise=Exercise(Check("wrong", 4)))
    endless = Model("perceptron", "none", max_steps=100_000)
    slow = changed(page, models=(endless,))
    assert judged(page, slow) == ("unchecked", "training takes too long to check")
    many = changed(page, dataset=XOR.add(np.ones((3, 2)), (0, 1), 0))
    assert judged(page, many) == ("unchecked", "7 points are too many to check")
    assert judged(page, changed(page, models=(Model(), endless)))[0] == "done"
    slow_page = replace(
        page, scene=Scene(Experiment(XOR, models=(replace(endless, max_steps=900),)))
    )
    assert judged(slow_page, Work())[0] == "done"


def test_an_error_in_one_cell_stops_nothing(lesson, tmp_path, monkeypatch):
    monkeypatch.setattr(grading_work, "against_rest", lambda problem: 1 / 0)
    hand_in(lesson, tmp_path / "a.handin", "A", right_work(lesson))
    (row,) = graded(tmp_path)
    assert said(row.cells[2]) == ("unchecked", "checking failed (ZeroDivisionError)")
    assert row.done == 3


def test_a_changed_page_or_title_is_said_and_not_marked_wrong(lesson, tmp_path):
    hand_in(lesson, tmp_path / "a.handin", "A", right_work(lesson))
    hand_in(lesson, tmp_path / "b.handin", "B", {4: Work(number="5", words="So.")})
    for k in (0, 3):
        page = lesson.pages[k]
        lesson = lesson.with_page(k, replace(page, scene=changed(page, seed=1).scene))
    saved(replace(lesson, title="Week 2"), tmp_path / "homework.lesson")
    a, b = graded(tmp_path)
    assert said(a.cells[0]) == ("unchecked", OUTDATED)
    assert said(a.cells[3]) == ("done", f"4 is right; {OUTDATED}")
    assert (b.cells[3].status, b.cells[3].work.words) == ("unchecked", "So.")
    assert a.problem == 'The student’s copy had the title "Homework".'


def test_a_folder_as_a_learning_platform_gives_it(lesson, tmp_path, monkeypatch):
    good = hand_in(lesson, tmp_path / "Ada_17" / "work.handin", "Ada", right_work(lesson))
    hand_in(lesson, tmp_path / "Ada_18" / "work.handin", " ada", {})
    renamed = {"B": "b.handin (1)", "C": "C.HANDIN", "D": "d.handin.json", "E": "e.txt", "": "f"}
    for student, name in renamed.items():
        hand_in(lesson, tmp_path / name, student, {})
    other = Lesson("Other", lesson.pages)
    hand_in(other, tmp_path / "other.handin", "X", {})
    (tmp_path / "cut.handin").write_bytes(good.read_bytes()[:200])
    (tmp_path / "empty.handin").touch()
    shutil.copy(tmp_path / "homework.lesson", tmp_path / "Ada_18")
    for name in ("a.pdf", "all.zip", ".DS_Store", "Thumbs.db", "desktop.ini", "._work.handin"):
        (tmp_path / name).write_bytes(b"\xff\x00")
    hand_in(lesson, tmp_path / "__MACOSX" / "x.handin", "X", {})
    with (tmp_path / "huge.handin").open("wb") as file:
        file.truncate(hand_in_folder.MAX_BYTES + 2**19)
    same = "Another hand-in has the same name."
    assert [(row.student, row.file, row.problem) for row in graded(tmp_path)] == [
        ("Ada", "Ada_17/work.handin", same),
        ("ada", "Ada_18/work.handin", same),
        *((student, name, "") for student, name in renamed.items() if student),
        ("", "f", "The hand-in has no name."),
        ("", "a.pdf", "a.pdf is not a hand-in."),
        ("", "Ada_18/homework.lesson", "homework.lesson is not a hand-in: it is a lesson."),
        ("", "all.zip", "all.zip is not a hand-in: unpack it first."),
        (
            "",
            "cut.handin",
            "cut.handin is damaged or not a Linear Playground hand-in: it is not complete JSON.",
        ),
        ("", "empty.handin", "empty.handin is damaged: it is empty."),
        ("", "huge.handin", "huge.handin is too large: the limit is 64 MB."),
        ("", "other.handin", 'other.handin is a hand-in for another lesson, "Other".'),
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="It needs pipes and links.")
def test_what_cannot_be_read_gets_a_row(lesson, tmp_path):
    os.mkfifo(tmp_path / "pipe.handin")
    (tmp_path / "gone.handin").symlink_to(tmp_path / "nowhere")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [row.problem for row in graded(tmp_path)] == [
        "Cannot read gone.handin: no such file or directory.",
        "pipe.handin is not a hand-in.",
    ]


def test_patterns_and_repeats_give_each_file_once(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a", "b[1]"):
        hand_in(lesson, tmp_path / f"{name}.handin", name, {})
    rows = graded(tmp_path, Path("*.handin"), Path("b[1].handin"), Path("typo.handin"))
    assert [(r.file, bool(r.hand_in)) for r in rows] == [
        ("a.handin", True),
        ("b[1].handin", True),
        ("typo.handin", False),
    ]


def test_labels_may_change_where_only_positions_are_locked():
    locks = Locks(positions=True)
    page = Page(Scene(Experiment(XOR)), exercise=Exercise(Check("separable", 1)), locks=locks)
    assert judged(page, changed(page, dataset=XOR.relabel(0, 1)))[0] == "done"
    moved = changed(page, dataset=XOR.move(0, (0, 1), (2, 2)))
    assert judged(page, moved) == ("not done", "the points are not separable" + PUT_BACK)
