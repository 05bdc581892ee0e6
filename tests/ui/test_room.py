"""What must stay whole, still and uncovered in a window of the usual size and of the least."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from playground.core.data.features import Features
from playground.core.data.lifts import LIFTS
from playground.core.experiment import Experiment
from playground.core.scene import Scene, View
from playground.session import edits
from playground.ui.base.theme import LIGHT
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.chart import Chart, Scale
from playground.ui.window import Window
from tests.datasets import dataset_of


def load(user, name):
    edits.show_built_in(user.session, name)
    user.session.seek(None)
    return user.settle()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("iris", [("setosa", "50"), ("versicolor", "50"), ("virginica", "50")]),
        ("penguins", [("Adelie", "151"), ("Chinstrap", "68"), ("Gentoo", "123")]),
    ],
)
def test_three_chips_have_names_and_counts_and_never_crowd(user, name, expected):
    chips = load(user, name).window.toolbar.chips
    assert [(chip.text(), chip.count) for chip in chips.chips] == expected
    for width in range(1280, 959, -40):
        user.window.resize(width, 680)
        user.settle()
        assert all(chip.isVisible() for chip in chips.chips)
        assert all(chip.width() >= chip.sizeHint().width() for chip in chips.chips if chip.text())
        assert all(a.geometry().right() < b.x() for a, b in pairwise([*chips.chips, chips.add]))
        assert chips.add.geometry().right() < chips.width()


def test_one_button_holds_the_tools_and_names_the_one_in_hand(user):
    button = user.window.toolbar.tools
    for text, tool in (("Spray", "spray"), ("Predict", "ask"), ("Your", "line"), ("Er", "eraser")):
        user.pick(button.menu(), text)
        assert user.settle().window.tools.tool == tool
    user.key("P")
    assert button.accessibleName() == "Tools: Place and Move"
    assert user.window.toolbar.clear.isVisible()


def test_a_tool_brings_the_plot_back_from_under_an_enlarged_panel(user):
    for key, tool in (("S", "spray"), ("L", "line"), ("L", "line")):
        user.session.look(panel="weights", enlarged=True)
        assert not user.settle().canvas.isVisible()
        user.key(key)
        assert user.settle().canvas.isVisible() and user.window.tools.tool == tool


def test_the_first_edit_moves_nothing_in_the_sidebar(launch):
    user = launch(edits.first_scene())
    user.session.seek(None)
    sidebar = user.settle().window.sidebar
    parts = sidebar.settings.standardize, sidebar.result.test_on, sidebar.result.headline
    before = [part.mapTo(sidebar, part.rect().center()) for part in parts]
    assert all(part.isVisible() for part in parts)
    user.click(user.canvas, user.pixel(-2, 0.5))
    assert len(user.settle().dataset) == 29
    assert [part.mapTo(sidebar, part.rect().center()) for part in parts] == before


def test_no_link_shows_before_the_first_frame(qapp, settings):
    window = Window(edits.first_scene(), settings)
    try:
        assert not window.sidebar.result.show_best.isVisibleTo(window)
    finally:
        window.shut_down()
        window.deleteLater()


def test_the_sentence_stays_whole_with_a_lift(user):
    parts = load(user, "houses").window.sidebar.sentence
    edits.choose_lift(user.session, list(LIFTS)[-1])
    user.settle()
    assert parts.label.words == "price" and parts.columns.words == "area (m²), curved"
    assert all(each.width() >= each.sizeHint().width() for each in (parts.label, parts.columns))


def test_compared_models_are_named_in_one_way(user):
    rows = user.window.sidebar.comparison.rows
    edits.toggle_compare(user.session)
    user.settle()
    models = user.session.experiment.models
    assert [row.name.split()[0] for row in rows[:2]] == [model.algorithm for model in models]
    edits.toggle_compare(user.session)
    edits.toggle_compare(load(user, "houses").session)
    user.settle()
    assert [row.name for row in rows[:2]] == ["no penalty", "α=1"]


def test_the_notes_stay_below_the_points_of_the_score_picture(launch, monkeypatch):
    random = np.random.default_rng(0)
    columns = {f"a long name for column {k}": random.normal(size=200).tolist() for k in range(8)}
    columns["a long name for column 0"][:9] = [None] * 9
    dataset = dataset_of("y", y=["a", "b"] * 100, **columns)
    experiment = Experiment(dataset, Features(tuple(range(1, 9))), test_share=0.2)
    user = launch(Scene(experiment, View(picture="score")))
    user.session.seek(None)
    user.settle()
    tops, text = [], Renderer.text

    def record(renderer, words, *args, **options):
        area = text(renderer, words, *args, **options)
        tops.extend([area.top()] * ("held out" in words or "left out" in words))
        return area

    monkeypatch.setattr(Renderer, "text", record)
    user.canvas.grab()
    lowest = user.canvas.plot_layout.main.place(user.frame.problem.train)[:, 1].max()
    assert len(tops) == 2 and lowest + 8 < min(tops)


def test_in_a_narrow_plot_the_buttons_stand_below_the_cube(user):
    load(user, "iris").session.look(picture="3d")
    user.window.resize(1000, 680)
    buttons = user.settle().window.plot.cube_buttons
    assert buttons.isVisible() and user.canvas.rect().contains(buttons.geometry())
    assert user.canvas.plot_layout.main.plot.bottom() <= buttons.y()


def test_a_legend_moves_out_of_the_way_of_a_parabola(qapp):
    scale = Scale.even(-1, 1, "", 4)
    chart = Chart(LIGHT, QRectF(0, 0, 300, 120), scale, replace(scale, low=0), 0)
    x = np.linspace(-1, 1, 41)
    chart.line(np.column_stack([x, x**2]), LIGHT.ink)
    chart.legend([("squared loss", LIGHT.ink, ())])
    parabola, sample = chart.curves
    ((_, area, *_),) = chart._labels
    area.setLeft(sample.pixels[0, 0])
    assert chart.rect.contains(area) and not parabola.within(area)
