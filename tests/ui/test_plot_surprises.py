"""The plot changes only as the user meant, and says so where that is easy to miss."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QInputDialog

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View, fitted_box, settled
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from playground.files.saved import save_scene
from tests.scenes import load_scene

IRIS = Experiment(BUILT_IN["iris"].load(), Features((2, 3)))
CLOUDS = BUILT_IN["two-clouds"].load()


def test_after_a_rename_the_plot_shows_all_classes(launch):
    user = launch(Scene(IRIS))
    chip, tools = user.window.toolbar.chips.chips[0], user.window.tools
    user.move(user.canvas)
    user.move(chip)
    assert tools.highlights.solo == 0
    user.click(chip)
    user.pick(chip.actions_menu, "Rename")
    dialog = user.window.findChild(QInputDialog)
    dialog.setTextValue("bristly")
    dialog.accept()
    user.move(user.canvas)
    for reason in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
        QApplication.sendEvent(chip, QFocusEvent(QEvent.Type.FocusIn, reason))
    assert user.dataset.target.classes[0].name == "bristly" and tools.highlights.solo is None


def test_tabbing_to_a_chip_shows_its_class_against_the_rest(launch):
    user = launch(Scene(IRIS))
    user.window.toolbar.chips.chips[0].setFocus()
    user.key("Tab")
    assert user.window.tools.highlights.solo == 1


def test_a_click_on_a_table_says_that_it_added_a_row_and_can_be_undone(launch):
    user = launch(Scene(IRIS))
    user.click(user.canvas, user.pixel(2.5, 2))
    assert user.message == "Added a row of class setosa to Iris." and len(user.dataset) == 151
    user.click(user.window.plot.notice.action)
    assert user.dataset is IRIS.dataset and not user.message


def test_the_offer_to_undo_goes_with_the_next_edit(launch):
    user = launch(Scene(IRIS))
    user.window.tools.choose_tool("spray")
    user.click(user.canvas, user.pixel(2.5, 2))
    assert user.message == "Added 5 rows of class setosa to Iris."
    user.window.tools.choose_tool("pointer")
    start = user.pixel_of_row(100)
    user.drag(user.canvas, start, start + QPoint(-40, 0))
    assert not user.message and len(user.dataset) == 155


@pytest.mark.parametrize("dataset", [Dataset.blank(), CLOUDS, generate(40)])
def test_a_click_among_made_up_points_needs_no_message(launch, dataset):
    user = launch(Scene(Experiment(dataset)))
    user.click(user.canvas, user.pixel(0, 1.5))
    assert len(user.dataset) == len(dataset) + 1 and not user.message


@pytest.mark.parametrize(
    "bounds", [(0, 5e-324), (0, 1e-300), (1, 1 + 2.3e-16), (-9e119, 9e119), (1e119, 1.1e119)]
)
def test_a_file_with_a_range_that_cannot_be_drawn_opens_on_its_points(launch, tmp_path, bounds):
    experiment, path = Experiment(CLOUDS, Features(lift="poly5")), tmp_path / "a.playground"
    finish(save_scene(Scene(experiment, View(box=((-1, 1), bounds))), path))
    user = launch(finish(load_scene(path)))
    assert user.session.view.box == fitted_box(experiment)
    assert user.canvas.plot_layout.main.plot.contains(user.pixel_of_row(0))


@pytest.mark.parametrize("bounds", [(-1e45, 1e45), (1, 1 + 2e-12), (0, 1e-90)])
def test_the_limits_of_zooming_are_kept(bounds):
    view = View(box=(bounds, bounds))
    assert settled(view, IRIS) == view


@pytest.mark.parametrize(
    ("label", "features", "picture"),
    [
        *((2, (0, 1), picture) for picture in ("2d", "3d", "score")),
        *((1, (0,), picture) for picture in ("2d", "fit", "residuals")),
        (1, (0, 2), "3d"),
    ],
)
def test_absurd_angles_probes_and_lines_are_painted(launch, label, features, picture):
    dataset, line = CLOUDS.with_label(label), (5e-324, 1e50, -1e50)[-1 - len(features) :]
    models = (Model().for_target(dataset.target.kind),)
    view = View(picture, yaw=9e59, pitch=-9e59, probe=(9e59, 1e-300), selected=OWN_LINE)
    user = launch(Scene(Experiment(dataset, Features(features), models, line=line), view))
    assert not user.window.grab().isNull() and user.session.view.picture == picture
