"""The dock, and what all five panels have in common."""

import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import PANELS, Scene, View
from playground.files.builtin import BUILT_IN

TABS = PANELS[1:]
CLOUDS = Experiment(BUILT_IN["two-clouds"].load())


def shown(user):
    return user.settle().window.panels.shown


def noise(rows, features, classes, scale=1.0, name="n"):
    X = np.random.default_rng(0).normal(size=(rows, features)) * scale
    columns, names = ([f"{name}{k}" for k in range(count)] for count in (features, classes))
    return Experiment(
        Dataset.of("t", columns, names, X, np.arange(rows) % classes),
        Features(tuple(range(features))),
    )


def with_model(experiment, algorithm, **settings):
    return replace(experiment, models=(replace(Model().switched_to(algorithm), **settings),))


def test_a_tab_opens_its_panel_and_a_second_click_closes_it(user):
    dock = user.window.panels
    for name in reversed(TABS):
        user.click(dock.tabs[name])
        assert user.session.view.panel == name
        assert shown(user).isVisible()
        assert shown(user).accessibleName() == f"{dock.tabs[name].text()} chart"
        assert shown(user).accessibleDescription()
        assert [key for key, tab in dock.tabs.items() if tab.isChecked()] == [name]
    user.click(dock.tabs["weights"])
    assert (user.session.view.panel, shown(user)) == ("none", None)


def test_an_enlarged_panel_takes_the_plots_place_and_gives_it_back(user):
    panel, plot = shown(user), user.window.plot
    user.click(panel.resizer)
    assert plot.enlarged is panel
    assert (panel.width(), panel.geometry().bottom()) == (plot.width(), plot.rect().bottom())
    assert plot.pill.isVisible()
    assert 0 < panel.y() - plot.pill.geometry().bottom() < 20
    assert not user.canvas.isVisible()
    user.click(user.window.panels.tabs["loss"])
    assert plot.enlarged is shown(user) is not panel
    user.click(shown(user).resizer)
    assert user.canvas.isVisible()
    assert user.window.sidebar.isAncestorOf(shown(user))
    user.session.look(panel="none", enlarged=True)
    assert user.canvas.isVisible()


def test_a_presentation_shows_only_an_enlarged_panel(user):
    user.key("F11")
    assert shown(user) is None
    user.session.look(panel="errors", enlarged=True)
    assert shown(user).isVisible()
    assert "is right about 28 of 28 points" in shown(user).accessibleDescription()


def test_without_room_only_the_tabs_show_and_a_click_enlarges(user):
    dock = user.window.panels
    assert dock.minimumSizeHint().height() < 40
    size = user.window.size()
    loans = Experiment(BUILT_IN["loans"].load(), Features((0,)), (Model(),) * 4, test_share=0.3)
    user.session.load(Scene(loans))
    assert shown(user) is None
    user.click(dock.tabs["weights"])
    assert user.window.plot.enlarged is shown(user) is not None
    assert user.window.size() == size


def test_the_keyboard_enlarges_and_shrinks_a_panel(user):
    user.window.panels.tabs["errors"].setFocus()
    user.key("Tab", "Tab", "Space")
    assert user.window.plot.enlarged is shown(user)
    user.key("Space")
    assert user.window.plot.enlarged is None


@pytest.mark.parametrize(
    ("experiment", "step", "tabs", "words"),
    [
        (Experiment(), None, TABS, "No points"),
        (noise(4, 2, 1), None, TABS, "one class"),
        (with_model(noise(30, 2, 2), "max-margin"), None, ("weights", "errors"), "not separable"),
        (with_model(CLOUDS, "lda"), 1, ("weights", "errors"), "no weights yet"),
        (with_model(CLOUDS, "lda"), None, ("loss",), "no loss"),
        (with_model(CLOUDS, "perceptron"), None, ("landscape",), "no objective"),
        (with_model(CLOUDS, "perceptron"), None, ("choose",), "no C"),
        (with_model(CLOUDS, "least-squares", penalty="none"), None, ("choose",), "no α"),
    ],
)
def test_a_sentence_stands_in_for_an_empty_chart(launch, experiment, step, tabs, words):
    user = launch(Scene(experiment, step=step))
    for name in tabs:
        user.session.look(panel=name)
        assert words in shown(user).content.sentence


@pytest.mark.parametrize(
    "experiment",
    [
        with_model(noise(12, 1000, 2), "logistic", penalty="l1", max_steps=1),
        noise(96, 2, 32, name="<b>a long name & more</b> " * 9),
        noise(20, 1, 2, scale=1e-40),
        noise(20, 2, 3, scale=1e45),
        with_model(CLOUDS, "least-squares", solver="gd", rate=1e9),
        with_model(noise(20, 2, 2), "svm", start=(1e50, -1e50, 0.0), solver="gd", max_steps=3),
    ],
)
def test_extreme_data_is_drawn_at_both_sizes(launch, experiment):
    user = launch(Scene(experiment))
    for name in ("weights", "loss", "landscape", "errors"):
        for enlarged in (False, True):
            user.session.look(panel=name, enlarged=enlarged)
            content = shown(user).content
            assert content.charts or content.drawing
            shown(user).repaint()


@pytest.mark.parametrize("name", TABS)
def test_a_panel_looks_the_same_whatever_came_before(launch, name):
    scene = Scene(replace(CLOUDS, test_share=0.3), View(panel=name), step=9)
    fresh = shown(launch(scene)).grab().toImage()
    user = launch(
        Scene(with_model(noise(6, 3, 3), "least-squares"), View(panel=name, enlarged=True))
    )
    user.window.appearance.choose("dark")
    user.settle().session.load(replace(scene, step=20))
    user.settle().session.seek(9)
    user.settle().window.appearance.choose("light")
    assert shown(user).grab().toImage() == fresh


@pytest.mark.parametrize(
    ("name", "label"),
    list(zip(TABS, ("x₂", "label × score", "% right", "L2 circle", "recall"), strict=True)),
)
def test_an_enlarged_panel_exports_as_vectors(launch, tmp_path, name, label):
    user = launch(Scene(CLOUDS, View(panel=name, enlarged=True)))
    svg = QSvgGenerator()
    svg.setFileName(str(tmp_path / "panel.svg"))
    svg.setSize(QSize(900, 420))
    with QPainter(svg) as painter:
        user.window.plot.enlarged.paint_into(painter, QRectF(0, 0, 900, 420))
    root = ElementTree.parse(tmp_path / "panel.svg").getroot()
    assert label in [text.text for text in root.iterfind(".//{*}text")]
    assert root.find(".//{*}image") is None
    lines = [line.get("points").split() for line in root.iterfind(".//{*}polyline")]
    corners = [tuple(map(float, point.split(","))) for line in lines for point in line]
    assert corners or name == "weights"
    assert all(0 <= x <= 900 and 0 <= y <= 420 for x, y in corners)


def test_opening_the_window_does_not_import_pyqtgraph():
    code = "import sys, playground.ui.window; sys.exit('pyqtgraph' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_panel_that_lags_in_playback_catches_up_the_moment_it_pauses(user):
    session, panel = user.session, user.window.panels.shown
    session.toggle_play()
    for step in (1, 2):
        session._loop.frames.frame = behind = session.frame.at(step)
        session.framed.emit(behind)
    assert panel.frame is not behind
    session.toggle_play()
    assert panel.frame is behind


def test_the_panel_is_back_in_its_place_after_a_presentation(user):
    before = user.window.panels.shown.geometry()
    user.key("F11")
    user.settle().key("F11")
    user.until(lambda: user.settle().window.panels.shown.geometry() == before, seconds=5)
