"""Category axes, "?" points, a number to predict and the threshold, by mouse."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton

from playground.core.data.features import Features
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.files.builtin import BUILT_IN
from playground.session.background import scheduler
from playground.ui.base.theme import LIGHT
from playground.ui.dialogs.axis_range import AxisRangeDialog
from playground.ui.pictures.plot_layout import PlotLayout
from tests.core.test_columns import TRIPS
from tests.datasets import dataset_of
from tests.ui.driver import RIGHT
from tests.ui.scenes import scene
from tests.ui.test_pictures import painted, tint

SQUARES = Model("least-squares", "none")
STEPS = ([(1,), (2,), (3,), (5,)], [(4,), (6,), (7,), (8,)])
PORTS = dataset_of(
    "y",
    port=["C"] * 4 + ["Q"] * 4 + ["S"] * 4,
    age=[1, 2, 3, 4] * 3,
    y=[*"aaab", *"aabb", *"abbb"],
)


def number_scene(x=(), y=(), **view):
    dataset = dataset_of("y", TargetKind.NUMBER, x=list(x), y=list(y))
    return Scene(
        Experiment(dataset, Features((0,)), (SQUARES,)), View(box=((0, 10), (0, 10)), **view)
    )


def weights(user):
    return user.frame.selected.weights[0]


def test_each_level_of_a_category_has_its_own_strip_of_regions(qapp):
    picture, pixels = painted(Scene(Experiment(PORTS, models=(Model("max-margin"),))))
    assert picture.axes.levels == (("C", "Q", "S"), ())
    for level, cut in enumerate((3.5, 2.5, 1.5)):
        for side, offset in enumerate((-0.2, 0.2)):
            x, y = picture.axes.place(np.array([level + 0.44, cut + offset])).astype(int)
            assert pixels[y, x] == pytest.approx(tint(LIGHT.class_color(side)), abs=22)
            assert (pixels[y, x, 0] > pixels[y, x, 2]) == side


def test_a_click_or_a_drag_on_a_category_axis_takes_the_nearest_level(launch):
    user = launch(Scene(Experiment(PORTS)))
    user.click(user.canvas, user.pixel(1.3, 2.5))
    assert user.dataset.table[0].text(12) == "Q"
    user.drag(user.canvas, user.pixel_of_row(0), user.pixel(1.5, 1), user.pixel(2, 1))
    assert user.dataset.table[0].text(0) == "S"


def test_the_note_on_missing_values_fills_them_in_with_one_click(launch):
    user = launch(Scene(Experiment(TRIPS, Features((2, 3)))))
    for rows in (6, 5):
        user.window.grab()
        user.click(user.canvas, user.canvas._fill_link.center().toPoint())
        assert len(user.frame.problem.train) == rows
    assert len(user.dataset) == 6


def test_a_question_mark_is_placed_moved_and_deleted_and_trains_nothing(launch):
    user = launch(scene())
    before = weights(user)
    user.window.tools.choose_tool("ask")
    user.click(user.canvas, user.pixel(0, -1))
    user.drag(user.canvas, user.pixel(0, -1), user.pixel(1, -1.5), user.pixel(2, -1.8))
    assert user.frame.problem.unlabeled.X[0] == pytest.approx((2, -1.8), abs=0.05)
    assert weights(user) == pytest.approx(before)
    user.key("Delete")
    assert len(user.dataset) == 12


def test_a_right_click_on_a_point_flips_its_class(launch):
    user = launch(scene())
    for label in (1, 0):
        user.click(user.canvas, user.pixel_of_row(2), RIGHT)
        assert (len(user.dataset), user.dataset.target.y[2]) == (12, label)


def test_the_line_follows_points_placed_and_dragged_by_hand(launch):
    user = launch(number_scene())
    for x, y in ((2, 2), (5, 6), (8, 5)):
        user.click(user.canvas, user.pixel(x, y))
    assert weights(user) == pytest.approx((0.5, 11 / 6), abs=0.05)
    user.drag(user.canvas, user.pixel(8, 5), user.pixel(8, 6), user.pixel(8, 8))
    assert weights(user) == pytest.approx((1, 1 / 3), abs=0.07)


def test_a_right_click_asks_for_a_number_and_the_answer_lies_on_the_line(launch):
    user = launch(number_scene((1, 2, 3), (2, 3, 4)))
    user.click(user.canvas, user.pixel(7, 1), RIGHT)
    picture = user.settle().canvas.plot_layout.main
    x, y = picture.axes.values(picture.place(user.frame.problem.unlabeled))[0]
    assert (x, y) == pytest.approx((7, 8), abs=0.03)


def test_your_own_regression_line_is_turned_by_its_handles(launch):
    start = number_scene((1, 2, 3), (2, 3, 4), selected=OWN_LINE)
    user = launch(replace(start, experiment=replace(start.experiment, line=(0.0, 3.0))))
    assert user.frame.selected.step.mse == pytest.approx(2 / 3)
    picture = user.canvas.plot_layout.main
    fixed, held = user.canvas.pointer.handles.places(picture)
    user.drag(user.canvas, QPoint(*held.round().astype(int)), user.pixel(8, 6), user.pixel(8, 8))
    slope, b = user.session.experiment.line
    assert slope * 8 + b == pytest.approx(8, abs=0.05)
    assert slope * picture.axes.values(fixed)[0] + b == pytest.approx(3)


@pytest.mark.parametrize("picture", ["2d", "score"])
def test_dragging_the_threshold_moves_the_counts_and_trains_nothing(launch, picture):
    user = launch(scene(STEPS, view=View(picture)))
    run, main = user.frame.runs[0], user.canvas.plot_layout.main
    axes = main._threshold._axes
    start, end = (
        QPoint(round(main.plot.left()) + 60, round(axes.place(np.array([0, p]))[1]))
        for p in (0.5, 0.2)
    )
    user.drag(user.canvas, start, (start + end) / 2, end)
    assert user.session.experiment.thresholds == Thresholds(0.2)
    assert user.frame.runs[0].steps is run.steps
    w, b = weights(user)
    said = 1 / (1 + np.exp(-w * np.array([1, 2, 3, 5, 4, 6, 7, 8]) - b)) > 0.2
    assert user.frame.selected.errors == np.count_nonzero(said != np.repeat([0, 1], 4))
    user.key("Ctrl+Z")
    assert user.frame.experiment.thresholds == Thresholds()


def test_an_svms_threshold_is_a_score_and_its_margins_stay(launch):
    user = launch(scene(algorithm="svm", view=View("score")))
    user.drag(user.canvas, user.pixel(0, -0.5), user.pixel(0.5, -0.5), user.pixel(1.2, -0.5))
    assert user.session.experiment.thresholds.score == pytest.approx(1.2, abs=0.05)
    assert user.frame.selected.errors > 0


def test_the_s_curve_passes_through_the_probabilities(qapp):
    picture, pixels = painted(scene(STEPS, start=(1.0, -4.0), step=0))
    for x, p in ((4 - np.log(3), 0.25), (4 + np.log(9), 0.9)):
        across, up = picture.axes.place(np.array([x, p])).round().astype(int)
        assert pixels[up, across].tolist() == [0x7D, 0x26, 0xD9]


def test_slack_runs_from_a_point_to_its_own_margin(qapp):
    groups = [(-2, -2), (-2, 2), (0.5, 0)], [(2, -2), (2, 2)]
    start = scene(groups, "svm", start=(0.5, 0.0, 0.0), step=0, view=View(box=((-3, 3), (-3, 3))))
    picture, pixels = painted(start)
    for x, drawn in ((-1.5, True), (-2.3, False), (1.2, False)):
        across, up = picture.axes.place(np.array([x, 0.0])).astype(int)
        assert (pixels[up - 1 : up + 2, across, 1].min() < 130) == drawn


def test_one_click_in_the_cube_adds_the_third_feature(launch):
    user = launch(Scene(Experiment(BUILT_IN["iris"].load(), Features((2, 3))), View("3d")))
    user.click(user.window.plot.cube_buttons.third)
    assert user.frame.experiment.features.columns == (2, 3, 0)
    assert user.canvas.plot_layout.main.shown == 3


def test_an_axis_range_can_be_typed_and_a_bad_one_is_refused(launch):
    user = launch(scene())
    dialog = AxisRangeDialog(user.window, user.session, 0)
    assert all(button.icon().isNull() for button in dialog.findChildren(QPushButton))
    dialog.low.setText("5")
    dialog.high.setText("1")
    dialog.accept()
    assert "lower" in dialog.message.text()
    dialog.low.setText("−0,5")
    dialog.accept()
    low, high = user.settle().canvas.plot_layout.main.axes.visible[0]
    assert (low, high) == pytest.approx((-0.5, 1), abs=0.03)


def test_a_tap_paints_the_plot_once_and_never_shortens_the_timeline(launch, monkeypatch):
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 60)
    user = launch(Scene(Experiment(BUILT_IN["overlapping-clouds"].load())))
    user.move(user.canvas, user.pixel(0, -1))
    user.until(lambda: user.canvas._decorated)
    painted, labels, paint = [], set(), PlotLayout.paint
    monkeypatch.setattr(
        PlotLayout, "paint", lambda it, *a: (painted.append(it.frame), paint(it, *a))
    )
    user.session.framed.connect(lambda: labels.add(user.window.playback_bar.position.text()))
    user.click(user.canvas, user.pixel(0, -1))
    assert user.frame.analyses.best_lines and not user.frame.hurried
    assert [len(frame.problem.train) for frame in painted] == [61]
    assert min(int(text.split()[-1]) for text in labels) > 30


def test_the_flip_tool_gives_a_point_the_next_class_and_places_none(user):
    before = user.dataset.target.y.tolist()
    user.key("X")
    user.click(user.canvas, user.pixel_of_row(0))
    assert user.dataset.target.y.tolist() == [1 - before[0], *before[1:]]
    user.click(user.canvas, user.pixel_of_row(0))
    user.click(
        user.canvas, user.canvas.plot_layout.main.plot.bottomLeft().toPoint() + QPoint(4, -4)
    )
    assert user.dataset.target.y.tolist() == before
    user.key("Ctrl+Z")
    assert user.dataset.target.y[0] == 1 - before[0]
