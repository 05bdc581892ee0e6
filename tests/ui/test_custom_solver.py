"""A student's own solver in the window, and Show the Code."""

import inspect
import re
import runpy
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint

import playground
from playground.core.models.model import Model
from playground.core.scene import PANELS
from playground.core.solvers.sgd import sgd
from playground.core.task import finish
from playground.core.training.custom_solver import custom_algorithm
from playground.files.lessons.lesson import Lesson, Page
from playground.session.text import code
from playground.ui.lessons.saved_contents import contents
from tests.scenes import load_scene
from tests.test_api import mine, raises
from tests.ui.scenes import scene


def with_solver(solver):
    start = scene()
    model = Model().switched_to(custom_algorithm(solver))
    return replace(start, experiment=start.experiment.with_model(0, model))


def test_it_animates_and_follows_a_drag(launch):
    user = launch(with_solver(mine))
    assert user.frame.selected.weights.tolist() == [[4, 2, 0]]
    assert user.sentence == "mine returned after 2 steps."
    user.key("Left")
    line = mine.__code__.co_firstlineno + 7
    assert user.sentence == f"At line {line}, mine yielded these weights."
    assert user.headline == "2 of 12 wrong"
    user.key("Home")
    assert user.sentence == "Each (w, b) that mine yields is one step."
    user.key("End")
    start = user.pixel(-3, 1)
    user.press(user.canvas, start)
    user.move(user.canvas, start + QPoint(0, 90))
    assert user.frame.selected.weights.tolist() != [[4, 2, 0]]
    user.release(user.canvas, start + QPoint(0, 90))


def test_it_is_compared_with_ours_and_stays_in_the_menu(launch):
    user = launch(with_solver(mine))
    settings = user.window.sidebar.settings
    user.click(settings.compare)
    user.choose(settings.algorithm, "perceptron")
    user.key("End")
    assert [fit.weights.tolist() for fit in user.frame.fits] == [[[4, 2, 0]]] * 2
    user.click(settings.compare)
    user.choose(settings.algorithm, "mine()")
    assert user.session.model.custom


def test_its_last_step_shows_although_it_never_returns(launch):
    def endless(X, y):
        yield from mine(X, y)
        while True:
            pass

    user = launch(with_solver(mine))
    user.session.commit_model(Model().switched_to(custom_algorithm(endless)))
    user.until(lambda: user.session.frame.selected.model.method.code is endless)
    frame = user.until(lambda: user.session.frame.last == 2).session.frame
    assert frame.training and frame.selected.errors == 0


@pytest.mark.parametrize("solver", [mine, raises])
def test_every_panel_copes(launch, solver):
    user = launch(with_solver(solver))
    for step in (0, None):
        user.session.seek(step)
        for panel in PANELS[1:]:
            user.session.look(panel=panel)
            user.settle().window.grab()
            assert user.window.panels.shown.content.text


def test_an_exception_is_a_sentence_after_the_steps_before_it(launch):
    user = launch(with_solver(raises))
    assert user.frame.last == 1
    assert user.sentence.startswith(f"At line {raises.__code__.co_firstlineno + 2}, raises raised")


def test_a_file_holds_the_points_and_no_code(launch, tmp_path):
    user, path = launch(with_solver(mine)), tmp_path / "a.playground"
    user.window.documents.save_to(path)
    user.until(lambda: "your solver is not in it" in user.message)
    saved = finish(load_scene(path)).experiment
    assert (len(saved.dataset), saved.models) == (12, (Model(),))
    assert "mine" not in path.read_text("utf-8")


def test_show_the_code_follows_the_method(launch):
    user = launch(with_solver(mine))
    user.window.show_code()
    dialog, session = user.window.code, user.session
    assert dialog.text.toPlainText() == inspect.getsource(mine)
    assert dialog.remark.text() == "This is the code that runs."
    session.commit_model(Model("least-squares", solver="sgd", rate=0.01, max_steps=5))
    assert inspect.getsource(sgd) in dialog.text.toPlainText()
    assert dialog.remark.text().endswith("Here the loss is (y − f(x))². C is 1 / 2α.")
    names = []
    for algorithm in ("perceptron", "logistic", "svm", "max-margin", "lda"):
        session.commit_model(Model().switched_to(algorithm))
        names += re.findall(r"(?m)^def (\w+)", dialog.text.toPlainText())
        assert dialog.text.firstVisibleBlock().text().startswith("def ")
    assert names == ["perceptron", "newton", "svm", "wolfe", "lda"]
    dialog.close()


@pytest.mark.parametrize("name", ["perceptron", "svm", "lda"])
def test_a_copy_of_the_code_runs_and_is_shown_as_it_was_when_it_was_given(tmp_path, name):
    text = code.source(Model().switched_to(name))
    (path := tmp_path / "copy.py").write_text(text, encoding="utf-8")
    copied = runpy.run_path(str(path))[name]
    assert playground.fit([0, 1, 5, 6], [0, 0, 1, 1], solver=copied).errors == 0
    model = Model().switched_to(custom_algorithm(copied))
    path.write_text("# Edited since.\n")
    assert code.source(model) == text[text.index("def ") :]


def test_the_remark_says_what_differs_from_the_code():
    softmax = Model(multiclass="softmax")
    assert "the loss is log(1" in code.remark(softmax, 2) and "log(1" not in code.remark(softmax, 3)
    assert code.remark(Model(), 2).endswith("each step is shortened for watching.")
    assert code.remark(Model("least-squares", "l1", full_steps=True), 2).endswith("C is 1 / 2nα.")


def test_saving_a_lesson_says_that_it_is_left_out():
    lesson = Lesson("t", (Page(with_solver(mine)),))
    assert contents(lesson).endswith("so your solver is not in it.")
