import numpy as np
import pytest

from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.files.samples import generate
from playground.session.text.typed_numbers import parse_number
from tests.datasets import values_of
from tests.ui.scenes import scene


@pytest.fixture
def user(launch):
    user = launch(scene(algorithm="perceptron"))
    user.click(user.window.sidebar.settings.compare)
    user.key("End")
    return user.settle()


def test_each_compared_model_is_selected_and_edited_under_one_timeline(user):
    table = user.window.sidebar.comparison
    user.choose(user.window.sidebar.settings.algorithm, "max-margin")
    user.key("End")
    user.settle()
    assert table.rows[0].cells == {"wrong": "0", "margin": "0.89", "steps": "2"}
    assert table.rows[1].cells.items() >= {("wrong", "0"), ("margin", "0.89")}
    user.click(table.add)
    user.key("Home", "Right")
    assert [fit.at for fit in user.frame.fits] == [1, 1, 1]
    user.click(table.rows[0])
    assert user.window.sidebar.settings.algorithm.currentData() == "perceptron"


def test_four_is_the_most_and_your_own_line_counts(user):
    table = user.window.sidebar.comparison
    user.key("L")
    user.settle().click(table.add)
    assert [c.is_own_line for c in user.frame.fits] == [False, False, False, True]
    assert not table.add.isVisible()


def test_side_by_side_gives_each_model_a_plot_and_a_click_in_any_edits_the_points(user):
    user.click(user.window.sidebar.comparison.layouts.buttons["side-by-side"])
    left, right = user.settle().canvas.plot_layout.pictures
    assert not left.plot.intersects(right.plot)
    user.click(user.canvas, left.plot.center().toPoint())
    assert len(user.dataset) == 13


def test_leaving_compare_keeps_the_selected_model_and_undo_brings_back_the_rest(user):
    user.click(user.window.sidebar.settings.compare)
    assert [model.algorithm for model in user.session.experiment.models] == ["logistic"]
    user.key("Ctrl+Z")
    assert user.frame.comparing


def test_on_large_data_the_margins_are_of_all_the_points_and_wait_for_a_pause(launch):
    dataset = generate(60_000)
    user = launch(Scene(Experiment(dataset, models=(Model(), Model(C=1e-4))), step=0))
    rows = user.window.sidebar.comparison.rows
    user.key("[", "[", "Space")
    user.until(lambda: user.session.frame.playhead > 0)
    assert rows[0].cells["margin"] == "…"
    for key in ("Space", "End"):
        user.key(key)
        for row, fit in zip(rows, user.frame.fits, strict=False):
            *w, b = fit.weights[0]
            distances = (values_of(dataset) @ w + b) * (2 * dataset.target.y - 1) / np.hypot(*w)
            assert parse_number(row.cells["margin"]) == pytest.approx(distances.min(), rel=0.01)
