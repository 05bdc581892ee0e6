"""Each kind of task, and its sentence, on states worked out by hand."""

from dataclasses import replace

import pytest

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.core.task import finish
from playground.files.lessons.exercise import CHECK_KINDS, Check, Exercise
from playground.files.lessons.lesson import Page
from playground.session.exercises.checking import Status, check_frame, check_number, instruction
from playground.session.frame import fresh_frame
from tests.datasets import dataset_of

XY = (0, 1)
# Two columns of points, 2 apart: the widest gap is 2 wide.
SQUARE = Dataset.of("t", "uv", "ab", [[-1, 0], [-1, 1], [1, 0], [1, 1]], [0, 0, 1, 1])
WIDEST = Experiment(SQUARE, Features(XY), (Model("max-margin"),))
ON_LINE = View(selected=OWN_LINE)


def page_of(check, experiment=WIDEST, view=None):
    return Page(Scene(experiment, view or View()), exercise=Exercise(check))


def said(page, view=None, step=None, **changes):
    scene = Scene(replace(page.scene.experiment, **changes), view or page.scene.view, step)
    frame = finish(fresh_frame(scene))
    sentence = check_frame(page, frame).sentence
    assert check_frame(page, frame.without_verdict()).sentence == sentence
    return sentence


def test_a_margin_is_the_width_that_the_sidebar_shows():
    assert said(page_of(Check("margin", 2))) == "Done: the margin is 2 wide."
    page = page_of(Check("margin", 3))
    assert instruction(page) == "Make the margin at least 3 wide."
    assert said(page) == "Not yet: the margin is 2 wide."
    # With every point inside the margin, w = C Σ y x = (4C, 0).
    assert said(page, models=(Model("svm", C=0.1),)) == "Done: the margin is 5 wide."
    assert said(page, models=(Model(),)) == "Not yet: this algorithm has no margin."


def test_a_near_miss_gets_the_digits_that_show_it():
    near = Model("svm", C=1 / (2 * 2.9996))
    assert said(page_of(Check("margin", 3)), models=(near,)) == (
        "Not yet: the margin is 2.9996 wide."
    )


def test_a_page_that_starts_on_the_own_line_judges_that_line_alone():
    page = page_of(Check("wrong", 0), replace(WIDEST, line=(0, 1, -0.5)), ON_LINE)
    assert instruction(page) == "Move your line until no point is wrong."
    assert said(page) == "Not yet: 2 of 4 points are wrong."
    assert said(page, View()) == "Not yet: with your own line, 2 of 4 points are wrong."
    assert said(page, line=None) == "Not yet: no line has been drawn."
    assert said(page, line=(1, 0, 0.5)) == "Done: 0 of 4 points are wrong."
    page = replace(page, exercise=Exercise(Check("margin", 0.75)))
    assert said(page) == "Not yet: a point is on the wrong side."
    assert said(page, line=(2, 0, 1)) == "Not yet: the margin is 0.5."
    assert said(page, line=(1, 0, 0.506)) == "Not yet: the margin is 0.49."  # As in the sidebar.
    assert said(page, line=(2, 0, 0)) == "Done: the margin is 1."


def test_any_other_page_judges_the_model_at_the_end_of_its_training():
    page = page_of(Check("wrong", 1), replace(WIDEST, models=(Model(),)))
    assert instruction(page) == "Find a model for which at most 1 point is wrong."
    assert said(page, step=0) == "Done: after training, 0 of 4 points are wrong."
    assert said(page, ON_LINE, line=(0, 1, 0)) == "Done: with the model, 0 of 4 points are wrong."
    assert said(page, thresholds=Thresholds(0.99)) == "Not yet: 2 of 4 points are wrong."
    assert said(page, dataset=SQUARE.cleared()) == "Not yet: there are too few points to train on."
    other = Dataset.of("t", "pq", "ab", [[0, 0], [1, 1]], [0, 1])
    assert said(page, dataset=other) == "Not yet: these are not the page’s points."


def test_held_out_points_are_the_page_s_own():
    data = dataset_of("y", x=[-1, 1, -2, 2, 3], part=[0, 0, 1, 1, 1], y=[*"ababa"])
    given = Experiment(data, Features((0,)), test_where=HeldOutWhere(1, 1.0))
    page = page_of(Check("held-out-wrong", 0), given)
    assert said(page) == "Not yet: 1 of 3 held-out points is wrong."
    assert said(page, test_where=None) == "Not yet: the held-out points are not the page’s."


def test_the_error_of_a_number():
    # The fit through the first three is y = 1; they miss it by 1, 2, 1, and the last by 3.
    columns = {"x": [0, 1, 2, 3], "part": [0, 0, 0, 1], "y": [0, 3, 0, 4]}
    data, model = dataset_of("y", TargetKind.NUMBER, **columns), Model("least-squares", "none")
    given = Experiment(data, Features((0,)), (model,), test_where=HeldOutWhere(1, 1.0))
    assert said(page_of(Check("rms-error", 1.5), given)) == "Done: the RMS error is 1.41."
    assert said(page_of(Check("rms-error", 1.41), given)) == "Not yet: the RMS error is 1.414."
    assert said(page_of(Check("held-out-rms-error", 3), given)) == (
        "Done: the held-out RMS error is 3."
    )


def test_separability_within_so_many_edits():
    page, xor = page_of(Check("not-separable", 1)), SQUARE.relabel(1, 1).relabel(3, 0)
    assert instruction(page) == "Make the points not separable, with at most 1 edit."
    assert said(page) == "Not yet: the points are separable."
    assert said(page, dataset=SQUARE.move(0, XY, [2, 0])) == (
        "Done: the points are not separable after 1 edit."
    )
    assert said(page, dataset=xor) == (
        "Not yet: the points are not separable, but that took 2 edits; 1 is allowed."
    )
    page = page_of(Check("separable", 0), replace(WIDEST, dataset=xor))
    assert said(page, features=Features(XY, "product")) == "Done: the points are separable."


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("0.3", "Done: 0.3 is right."),
        (" 0,4 ", "Done: 0.4 is close enough."),
        ("0.2", "Done: 0.2 is close enough."),
        ("−0.3", "Not yet: it is not −0.3."),
        ("0.41", "Not yet: it is not 0.41."),
        ("nan", "Not yet: “nan” is not a number."),
        ("", ""),
    ],
)
def test_a_number_within_its_tolerance(typed, sentence):
    assert check_number(Check("number", 0.3, 0.1), typed).sentence == sentence


def test_the_students_copy_cannot_tell_whether_a_number_is_right():
    result = check_number(Check("number"), "7")
    assert result.status is Status.UNCHECKED
    assert result.sentence == "Your answer is 7; your teacher will check it."


@pytest.mark.parametrize("kind", CHECK_KINDS)
def test_every_kind_can_word_its_task(kind):
    check = Check(kind, 7)
    data = dataset_of("y", check.spec.targets[0], x=[0, 1], y=[0, 1])
    text = instruction(page_of(check, Experiment(data, Features((0,)), test_share=0.5)))
    assert ("7" in text) != check.spec.typed
