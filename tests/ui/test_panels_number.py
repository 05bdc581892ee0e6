"""The tabs when the target is a number."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from sklearn.linear_model import Lasso

from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import PANELS, Scene, View
from playground.files.builtin import BUILT_IN
from tests.datasets import dataset_of

PLAIN = Model("least-squares", "none")


def numbers(model=PLAIN, **columns):
    dataset = dataset_of("y", TargetKind.NUMBER, **columns)
    return Experiment(dataset, Features((0,)), models=(model,))


# The best line is y = 2x + 5. It misses by −1, 1, −2 and 2, and the held-out points by 3 and −3.
POINTS = replace(
    numbers(x=[-1, -1, 1, 1, 0, 5], y=[2, 4, 5, 9, 8, 12], test=[0, 0, 0, 0, 1, 1]),
    test_where=HeldOutWhere(2, 1.0),
)


@pytest.fixture
def opened(launch):
    def open_panel(name, experiment, step=None, **view):
        user = launch(Scene(experiment, View(panel=name, **view), step))
        return user, user.settle().window.panels.shown

    return open_panel


def values(chart, pixels):
    return np.array([chart.values(QPointF(*xy)) for xy in pixels])


def test_the_points_ride_on_the_parabola(opened):
    (chart,) = opened("loss", POINTS)[1].content.charts
    found = values(chart, chart.markers[0][0])
    assert found[found[:, 0].argsort()] == pytest.approx(
        np.array([(-2, 4), (-1, 1), (1, 1), (2, 4)])
    )


def test_errors_gives_both_figures_and_both_curves(opened):
    _, panel = opened("errors", replace(POINTS, models=(replace(PLAIN, start="zero"),)))
    # The variances are 6.5 and 4, and the mean squared errors 2.5 and 9.
    assert panel.content.drawing.rows == (
        ("training", "1.58", "0.62", "4"),
        ("held out", "3", "−1.25", "2"),
    )
    (chart,) = panel.content.charts
    ends = [values(chart, curve.pixels[[0, -1]])[:, 1] for curve in chart.curves[-2:]]
    assert np.square(ends) == pytest.approx(np.array([(31.5, 2.5), (104, 9)]))


def test_the_path_ends_at_the_bottom_of_the_bowl(opened):
    _, panel = opened("landscape", POINTS)
    (chart,) = panel.content.charts
    assert (chart.x.title, chart.y.title) == ("slope", "height at the mean")
    assert panel.slice.here == pytest.approx([2, 5])
    assert (panel.surface.here, panel.surface.heights.min()) == pytest.approx((10, 10))
    assert (chart.x.share(2), chart.y.share(5)) == pytest.approx((0.5, 0.5), abs=0.06)


def test_the_lasso_zeroes_the_diabetes_weights_one_by_one(opened):
    dataset = BUILT_IN["diabetes"].load()
    model = Model("least-squares", "l1", standardize=True)
    user, panel = opened(
        "choose", Experiment(dataset, Features(dataset.usual_features), models=(model,))
    )
    assert user.window.panels.tabs["choose"].text() == "Choose α"
    entries = panel.result.entries
    assert {np.count_nonzero(entry.weights[0, :-1]) for entry in entries} == set(range(11))
    best = next(entry for entry in entries if entry.value == panel.result.best)
    assert f"RMS error {best.cv_mse**0.5:.1f} in 5-fold" in panel.content.caption

    chart = panel.content.charts[1]
    user.drag(panel, *(QPointF(*chart.place((power, 0))[0]).toPoint() for power in (0, 1)))
    alpha, train = user.frame.selected.model.alpha, user.frame.problem.train
    assert 9 <= alpha <= 11
    oracle = Lasso(alpha, tol=1e-10).fit((train.X - train.mean) / train.spread, train.y)
    user.session.look(panel="weights")
    caption = user.settle().window.panels.shown.content.caption
    assert caption == f"{np.count_nonzero(oracle.coef_ == 0)} of 10 weights are exactly 0."


@pytest.mark.parametrize(
    "experiment",
    [
        POINTS,
        numbers(x=[], y=[]),
        numbers(x=[1], y=[0]),
        numbers(x=[2, 2, 2], y=[1, 2, 4]),
        numbers(x=[1, 2, 3], y=[5, 5, 5]),
        numbers(x=[1e-40, 2e-40, 4e-40], y=[1e45, 3e45, 2e45]),
        numbers(Model("least-squares", solver="gd", rate=1e9), x=[1, 2, 3], y=[1, 3, 2]),
    ],
)
def test_every_tab_copes_and_none_speaks_of_classes(launch, experiment):
    user = launch(Scene(experiment.with_model(0, replace(experiment.models[0], penalty="l2"))))
    for name in PANELS[1:]:
        for enlarged in (False, True):
            user.session.look(panel=name, enlarged=enlarged)
            panel = user.settle().window.panels.shown
            panel.repaint()
            words = f"{panel.content.text} {user.window.panels.tabs[name].toolTip()}"
            assert panel.content.text and not re.search(r"class|\bside|boundar", words)


def test_an_open_tab_follows_the_kind_of_target(opened):
    user, for_number = opened("errors", POINTS)
    user.session.load(Scene(Experiment(BUILT_IN["two-clouds"].load()), View(panel="errors")))
    assert "accuracy" in user.settle().window.panels.shown.content.text
    user.session.undo()
    assert user.settle().window.panels.shown is for_number
    assert for_number.isVisible() and "RMS error 1.58" in for_number.content.text
