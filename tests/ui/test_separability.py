from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from playground.core.scene import OWN_LINE
from playground.core.separability import questions
from playground.session.background import analyses
from playground.session.text import headline, verdicts
from tests.ui.scenes import XOR, scene


@pytest.fixture
def user(launch):
    return launch(scene())


def verdict(user):
    return user.settle().window.plot.pill.verdict.accessibleName()


def handles(user):
    places = user.canvas.pointer.handles.places(user.settle().canvas.plot_layout.main)
    return [QPoint(round(x), round(y)) for x, y in places]


def test_verdict_and_proof_flip_while_a_point_is_dragged_into_the_other_hull(user):
    assert verdict(user) == "Separable  widest gap 1.79"
    user.click(user.window.plot.pill.why)
    assert verdicts.proof(user.frame).verdict.separable
    user.press(user.canvas, user.pixel(1, 1))
    user.move(user.canvas, user.pixel(-2, 0))
    assert verdict(user) == "Not separable"
    assert "lies in both hulls" in verdicts.explanation(user.frame, verdicts.proof(user.frame))
    assert user.window.sidebar.result.best.text() == "no line does better than 1"
    user.release(user.canvas, user.pixel(-2, 0))


def test_no_frame_ever_carries_the_verdict_of_other_points(user):
    frames = []
    user.session.framed.connect(frames.append)
    inside, outside = user.pixel(-2, 0), user.pixel(1, 1)
    user.press(user.canvas, outside)
    for k in range(60):
        user.move(user.canvas, outside if k % 2 else inside)
        seen = len(frames) - k % 3
        user.until(lambda seen=seen: len(frames) > seen)
    user.release(user.canvas, outside)
    judged = [frame for frame in frames if frame.analyses.verdicts]
    assert judged
    for frame in judged:
        assert frame.analyses.verdicts[0].separable == (frame.problem.train.X[6, 0] > 0)


def test_an_undecided_verdict_goes_on_at_a_click(launch, monkeypatch):
    monkeypatch.setattr(questions, "WORK", 1)
    user = launch(scene())
    pill = user.window.plot.pill
    assert verdict(user) == "Separable? Undecided"
    assert pill.why.isHidden() and pill.go_on.text() == "Go on"
    user.click(pill.go_on)
    assert verdict(user) == "Separable  widest gap 1.79"
    assert pill.go_on.isHidden() and not pill.why.isHidden()


def test_going_on_ends_at_stop_and_at_an_edit(launch, monkeypatch):
    def endless(problem, known):
        while True:
            yield None

    monkeypatch.setattr(questions, "WORK", 1)
    monkeypatch.setitem(analyses.FURTHER, "verdicts", endless)
    user = launch(scene())
    button, place = user.settle().window.plot.pill.go_on, user.pixel(0, -1)
    for stop in (lambda: user.click(button), lambda: user.click(user.canvas, place)):
        user.click(button)
        user.until(lambda: button.text() == "Stop")
        stop()
        assert (verdict(user), button.text()) == ("Separable? Undecided", "Go on")


def test_iris_is_judged_against_the_rest_and_in_pairs(user):
    user.key("I")
    used = "in these 2 of 4 features"
    assert verdict(user) == f"setosa separates from the rest; the other two do not, {used}"
    user.click(user.window.plot.pill.pairs)
    assert verdict(user) == f"Every pair is separable except versicolor–virginica {used}"


def test_lifting_makes_xor_separable_and_its_points_rise(launch):
    user = launch(scene(XOR))
    assert verdict(user) == "Not separable"
    user.click(user.window.sidebar.sentence.columns)
    user.choose(user.window.sidebar.sentence.features.lift, "product")
    user.key("Esc")
    assert verdict(user) == "Separable  widest gap 2 with the lifted features"
    user.key("Ctrl+2")
    assert user.frame.view.picture == "3d"
    user.until(lambda: user.window.tools.highlights.rise == 1)
    assert user.headline == "0 of 4 wrong"


def test_your_own_line_is_typed_flipped_and_trained_from(user):
    card = user.window.sidebar.settings.own_line
    user.key("L")
    user.settle().type(card.weights, "(2, 1; 0)")
    assert user.headline == "0 of 12 wrong"
    assert "slope −w₁/w₂ = −2 and the intercept −b/w₂ = 0" in user.sentence
    assert "margin 0.89" in headline.details(user.frame)
    user.click(card.flip)
    assert user.headline == "12 of 12 wrong"
    user.type(card.weights, "1 0 0.5")
    assert "vertical, at x₁ = −b/w₁ = −0.5" in user.sentence
    user.type(card.weights, "1, 2")
    assert "needs 3 numbers" in user.message
    user.click(card.train)
    assert user.frame.selected.run.steps[0].weights.tolist() == [[1, 0, 0.5]]


def test_a_handle_turns_the_line_about_the_other_and_keeps_its_sides(user):
    user.key("L")
    first, second = handles(user)
    target = first + QPoint(60, 0)
    user.drag(user.canvas, first, target)
    assert (
        max((a - b).manhattanLength() for a, b in zip(handles(user), (target, second), strict=True))
        <= 2
    )
    assert user.session.experiment.line[0] > 0
    assert np.hypot(*user.session.experiment.line[:2]) == pytest.approx(1)


def test_the_threshold_of_one_feature_can_be_dragged(launch):
    user = launch(scene(([(1,), (2,), (3,)], [(5,), (6,)]), "svm"))
    user.drag(user.canvas, user.pixel(user.canvas.plot_layout.main.cut, 0), user.pixel(1.5, 0))
    assert user.session.view.selected == OWN_LINE
    assert user.headline == "2 of 5 wrong"


def test_held_out_points_touch_neither_training_nor_the_verdict(launch):
    start = scene()
    user = launch(replace(start, experiment=replace(start.experiment, test_share=0.3)))
    before, said = user.frame.selected.weights, verdict(user)
    held = user.frame.problem.test.rows[-1]
    user.drag(user.canvas, user.pixel_of_row(held), user.pixel(-2.5, 0))
    assert np.array_equal(user.frame.selected.weights, before)
    assert verdict(user) == said
    assert user.window.sidebar.result.held_out.text().startswith("1 of")


def test_in_a_narrow_plot_the_links_leave_the_whole_width_to_the_verdict(user):
    user.key("I", "Ctrl+T")
    pill = user.settle().window.plot.pill
    pill.show_frame(user.frame, 280)
    pill.layout().activate()
    assert pill.why.y() >= pill.verdict.geometry().bottom() and pill.verdict.width() > 240
    pill.show_frame(user.frame, 2000)
    pill.layout().activate()
    assert pill.why.x() > pill.verdict.geometry().right()
