"""What each panel says, and what its clicks and keys do."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from playground.ui.drawing.long_curves import decimated
from tests.datasets import values_of
from tests.oracle import logistic_regression

IRIS = BUILT_IN["iris"].load()
CLOUDS = Experiment(BUILT_IN["overlapping-clouds"].load())
# Under f(x) = x₁ these have label × score 2, −1, 0.5 and 3.
FOUR = Experiment(
    Dataset.of("t", "ab", "AB", [(-2, 0), (1, 1), (0.5, 0), (3, 1)], [0, 0, 1, 1]),
    models=(Model("svm"),),
    line=(1.0, 0.0, 0.0),
)


@pytest.fixture
def opened(launch):
    def open_panel(name, experiment, step=None, **view):
        user = launch(Scene(experiment, View(panel=name, **view), step))
        return user, user.settle().window.panels.shown

    return open_panel


def pixel(plot, x, y):
    return QPointF(*plot.place((x, y))[0]).toPoint()


def tab_into(user, panel):
    user.window.panels.tabs["errors"].setFocus()
    user.key("Tab")
    assert panel.hasFocus()


def test_the_bars_are_scikit_learns_weights(opened):
    _, panel = opened("weights", CLOUDS)
    oracle = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    first, second = oracle.fit(values_of(CLOUDS.dataset), CLOUDS.dataset.target.y).coef_[0]
    spoken = panel.accessibleDescription().replace("−", "-").rstrip(".").split("; ")
    numbers = [float(part.split(": ")[-1]) for part in spoken]
    assert numbers == pytest.approx([first, second, oracle.intercept_[0]], abs=0.00006)


def test_l1s_zeros_are_counted_and_named(opened):
    model = Model(penalty="l1", C=0.03, standardize=True)
    _, panel = opened(
        "weights", Experiment(IRIS.hide_class(0), Features((0, 1, 2, 3)), models=(model,))
    )
    assert panel.content.caption == "3 of 4 weights are exactly 0."
    assert "petal length (cm): 0;" in panel.accessibleDescription()


def test_sixty_weights_scroll_in_the_column_and_all_show_when_enlarged(opened):
    user, panel = opened(
        "weights", Experiment(generate(80, extra_features=58), Features(tuple(range(60))))
    )
    assert panel.content.drawing.listed[0] == (0, 0)
    seen = set()
    tab_into(user, panel)
    for _ in range(60):
        seen.update(feature for feature, _ in panel.content.drawing.listed)
        user.key("Down")
    assert seen == set(range(61))  # The intercept is the last.
    user.key("Home")
    second = panel.content.drawing.listed[1]
    QTest.wheelEvent(
        user.window.windowHandle(), panel.mapTo(user.window, QPoint(99, 99)), QPoint(0, -120)
    )
    assert panel.content.drawing.listed[0] == second
    user.click(panel.resizer)
    assert len(user.settle().window.plot.enlarged.content.drawing.listed) >= 56


def test_points_ride_on_the_hinge(opened):
    _, panel = opened("loss", FOUR, selected=OWN_LINE)
    (plot,) = panel.content.charts
    ((pixels, kinds, _),) = plot.markers
    found = sorted((*plot.values(QPointF(*xy)), k) for xy, k in zip(pixels, kinds, strict=True))
    assert np.array(found) == pytest.approx(
        np.array([(-1, 2, 0), (0.5, 0.5, 1), (2, 0, 0), (3, 0, 1)])
    )


def test_softmax_points_stand_at_minus_the_log_of_their_probability(opened):
    experiment = Experiment(IRIS, Features((0, 1)), models=(Model(multiclass="softmax", C=0.1),))
    _, panel = opened("loss", experiment)
    X, y = values_of(IRIS)[:, :2], IRIS.target.y
    chances = (
        logistic_regression(C=0.1, solver="newton-cholesky", tol=1e-10).fit(X, y).predict_proba(X)
    )
    (plot,) = panel.content.charts
    heights = sorted(plot.values(QPointF(*xy))[1] for xy in plot.markers[0][0])
    assert heights == pytest.approx(sorted(-np.log(chances[np.arange(150), y])), abs=1e-4)


def test_a_sample_says_so_and_holds_every_class(opened):
    _, panel = opened("loss", Experiment(generate(4_000, classes=3, noise=0.2)))
    assert "sample" in panel.content.caption and "4,000" in panel.content.caption
    assert set(panel.content.charts[0].markers[0][1]) == {0, 1, 2}


def test_a_drag_on_the_sweep_sets_c_in_one_edit_and_does_not_sweep_again(opened):
    user, panel = opened("choose", CLOUDS)
    result, plot = panel.result, panel.content.charts[0]
    user.drag(panel, pixel(plot, -3, 95), pixel(plot, 0.3, 95), pixel(plot, 2, 95))
    assert user.frame.selected.model.C == 100
    user.key("Home")
    assert (user.frame.playhead, panel.result) == (0, result)
    user.key("Ctrl+Z")
    assert user.frame.selected.model.C == 1


def test_keys_walk_along_the_sweep(opened):
    user, panel = opened("choose", replace(CLOUDS, models=(Model("least-squares"),)))
    tab_into(user, panel)
    user.key("Right", "Right")
    assert user.frame.selected.model.alpha == 5
    user.key("Home", "Left")
    assert user.frame.selected.model.alpha == 0.0001


@pytest.mark.parametrize(("model", "simplest"), [(Model(), 1e-4), (Model("least-squares"), 1e4)])
def test_use_best_takes_the_simplest_of_values_that_are_all_perfect(opened, model, simplest):
    X = [(side * (9 + k / 10), k % 2) for side in (-1, 1) for k in range(5)]
    dataset = Dataset.of("t", "ab", "AB", X, [0] * 5 + [1] * 5)
    user, panel = opened("choose", Experiment(dataset, models=(model,)))
    user.click(panel.use_best)
    assert user.frame.selected.model.strength == simplest


def test_a_small_class_gets_fewer_folds_or_a_reason(opened):
    user, panel = opened("choose", FOUR)
    assert "2 folds" in panel.content.caption
    user.session.commit(replace(FOUR, dataset=FOUR.dataset.remove([0])))
    user.settle()
    assert "A has only one training point" in panel.content.caption
    assert not panel.use_best.isVisible()


def test_a_sweep_shows_progress_and_is_dropped_by_an_edit_or_by_hiding(opened):
    user, panel = opened("choose", FOUR)
    user.session.commit(Experiment(generate(30_000, noise=3)))
    user.until(lambda: panel.content.progress)
    assert panel.result is None and not panel.content.charts
    user.click(user.window.panels.tabs["choose"])
    assert not user.session.jobs.busy("sweep")
    user.click(user.window.panels.tabs["choose"])
    assert user.session.jobs.busy("sweep")
    user.session.commit(FOUR)
    user.settle()
    assert panel.result.folds == 2


def test_the_landscape_passes_through_each_step(opened):
    user, panel = opened("landscape", Experiment(IRIS, Features((2, 3, 0))), step=0)
    for step in range(4):
        assert user.frame.selected.step.objective == pytest.approx(panel.surface.here)
        assert f"for setosa through step {step}" in panel.content.caption
        assert "1 other weight, the other classes" in panel.content.caption
        user.key("Right")
    tab_into(user, panel)
    user.key("N")
    assert user.frame.selected.step.objective == pytest.approx(panel.surface.here)
    assert "for versicolor" in panel.content.caption
    user.key("Esc")
    assert user.window.tools.highlights.solo is None


def test_a_click_starts_the_solver_there_in_the_datas_units(opened):
    model = Model(standardize=True)
    user, panel = opened("landscape", replace(CLOUDS, models=(model,)), enlarged=True)
    user.click(panel, pixel(panel.content.charts[0], -1, 1.5))
    assert user.session.playback.playing
    start = user.frame.selected.run.steps[0].weights[0]
    assert start[:2] * values_of(CLOUDS.dataset).std(axis=0) == pytest.approx([-1, 1.5], abs=0.03)


def test_arrows_and_enter_start_the_solver_beside_the_present_weights(opened):
    user, panel = opened("landscape", CLOUDS)
    w1, w2, _ = user.frame.selected.weights[0]
    tab_into(user, panel)
    user.key("Left", "Left", "Up", "Return")
    left, up = (w1 - user.session.model.start[0], user.session.model.start[1] - w2)
    assert left == pytest.approx(2 * up, rel=0.1) and up > 0
    assert user.session.playback.playing


def test_a_large_landscape_ends_up_counting_every_point(opened):
    user, panel = opened(
        "landscape",
        Experiment(
            generate(2_100, noise=0.2, extra_features=48),
            Features(tuple(range(50))),
            models=(Model("least-squares"),),
        ),
    )
    assert panel.surface.points == 2_100
    assert user.frame.selected.step.objective == pytest.approx(panel.surface.here)


def test_the_matrix_is_scikit_learns(opened):
    experiment = Experiment(
        IRIS, Features((0, 1)), models=(Model(multiclass="softmax"),), test_share=0.3
    )
    user, panel = opened("errors", experiment)
    train, test = user.frame.problem.train, user.frame.problem.test
    oracle = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(train.X, train.y)
    matrix = panel.content.drawing
    assert (matrix.train == confusion_matrix(train.y, oracle.predict(train.X))).all()
    assert (matrix.test == confusion_matrix(test.y, oracle.predict(test.X))).all()
    (plot,) = panel.content.charts
    ends = [plot.values(QPointF(*curve.pixels[-1]))[1] for curve in plot.curves[-2:]]
    assert ends == pytest.approx([100 - 100 * oracle.score(p.X, p.y) for p in (train, test)])


@pytest.mark.parametrize(("classes", "both"), [(3, True), (10, False)])
def test_the_matrix_shows_held_out_mistakes_however_small_its_cells(opened, classes, both):
    experiment = Experiment(generate(200, classes, 1.0, 0, 0), test_share=0.3)
    _, panel = opened("errors", experiment, enlarged=both)
    matrix = panel.content.drawing
    assert matrix.counts.sum() == (140 if both else 60)
    assert ("training (and held-out) points" in panel.content.text) == both
    assert ("Cells count the held-out points" in panel.content.text) != both


def test_a_cell_points_out_its_points_until_it_is_let_go(opened):
    user, panel = opened("errors", FOUR, selected=OWN_LINE)
    tools, plain = user.window.tools, user.canvas.grab().toImage()
    cell = panel.content.drawing.rect_of((0, 1)).center().toPoint()
    user.move(panel, cell)
    assert tools.highlights.cell == (0, 1)
    user.move(panel, QPoint(3, 3))
    assert tools.highlights.cell is None
    user.click(panel, cell)
    user.move(panel, QPoint(3, 3))
    assert "A predicted as B: 1." in panel.content.text
    assert user.settle().canvas.grab().toImage() != plain
    tab_into(user, panel)
    user.key("Down")
    assert tools.highlights.cell == (1, 1) and "B predicted as B: 2." in panel.content.text
    user.click(user.window.panels.tabs["weights"])
    assert tools.highlights.cell is None


def test_a_panel_speaks_of_the_selected_model(opened):
    models = (Model(), Model(penalty="l1", C=1e-4))
    user, panel = opened("weights", replace(CLOUDS, models=models))
    assert "exactly 0" not in panel.content.caption
    user.session.look(selected=1)
    user.settle()
    assert panel.content.caption == "2 of 2 weights are exactly 0."


def test_thinning_a_long_curve_keeps_a_lone_spike():
    values = np.full(100_000, 5.0)
    values[[777, 60_123]] = 40, 1
    steps, heights = decimated(np.arange(0, 100_000, 500), values)
    assert len(steps) < 400
    assert (steps[heights.argmax()], heights.max(), heights.min()) == (500, 40, 1)
