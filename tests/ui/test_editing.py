import gc

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu
from sklearn.linear_model import LogisticRegression

from playground.core.scene import View
from tests.datasets import values_of
from tests.ui.driver import RIGHT, opened_by
from tests.ui.file_work import waiting_data
from tests.ui.scenes import scene


@pytest.fixture
def user(launch):
    return launch(scene())


def scikit_weights(dataset):
    fitted = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(
        values_of(dataset), dataset.target.y
    )
    return np.column_stack([fitted.coef_, fitted.intercept_])


def test_points_placed_by_mouse_train_to_the_line_that_scikit_learn_finds(user):
    user.key("Ctrl+Del")
    assert "No points" in user.sentence
    user.click(user.canvas, user.pixel(-2, 1))
    user.click(user.canvas, user.pixel(-1, -1))
    assert "only one class" in user.sentence
    assert user.frame.selected.weights is None
    user.click(user.canvas, user.pixel(2, 0), RIGHT)
    assert user.dataset.target.y.tolist() == [0, 0, 1]
    np.testing.assert_allclose(values_of(user.dataset), [(-2, 1), (-1, -1), (2, 0)], atol=0.02)
    np.testing.assert_allclose(user.frame.selected.weights, scikit_weights(user.dataset), atol=1e-4)
    assert user.headline == "0 of 3 wrong"


def test_a_press_that_barely_moves_is_a_click(user):
    at = user.pixel(0, -1)
    user.drag(user.canvas, at, at + QPoint(2, 1))
    assert len(user.dataset) == 13


def test_the_fit_follows_a_drag_which_is_one_undo_step_and_never_rescales(user):
    before, corner = user.dataset, user.pixel(3, 3)
    user.press(user.canvas, user.pixel(1, 1))
    for x in (0, -1, -2):
        user.move(user.canvas, user.pixel(x, 0))
        shown = user.frame
        assert shown.problem.train.X[6] == pytest.approx((x, 0), abs=0.03)
        np.testing.assert_allclose(shown.selected.weights, scikit_weights(user.dataset), atol=1e-4)
    user.release(user.canvas, user.pixel(-2, 0))
    assert user.pixel(3, 3) == corner
    user.key("Ctrl+Z")
    assert user.dataset is before
    user.key("Ctrl+Shift+Z")
    assert values_of(user.dataset)[6] == pytest.approx((-2, 0), abs=0.03)


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_a_drag_can_be_abandoned(user, key):
    before = user.dataset
    user.press(user.canvas, user.pixel(1, 1))
    user.move(user.canvas, user.pixel(-2, 0))
    user.key(key)
    user.move(user.canvas, user.pixel(-2, 1))
    user.release(user.canvas, user.pixel(-2, 1))
    assert user.frame.experiment.dataset is before


def test_a_drag_that_is_interrupted_keeps_what_it_did(user):
    user.press(user.canvas, user.pixel(1, 1))
    user.move(user.canvas, user.pixel(-2, 0))
    user.key("Ctrl+4")
    assert not user.settle().session.previewing
    assert values_of(user.dataset)[6] == pytest.approx((-2, 0), abs=0.03)
    user.release(user.window)


def test_delete_removes_the_point_under_the_pointer_even_before_the_picture_follows(user):
    first, second = user.pixel(-3, 1), user.pixel(3, 0)
    for at in (first, second, second):
        user.move(user.canvas, at)
        user.key("Del")
    left = values_of(user.dataset).tolist()
    assert len(left) == 10
    assert [-3, 1] not in left
    assert [3, 0] not in left


def test_a_stroke_of_spray_or_eraser_is_one_undo_step(user):
    user.key("S")
    user.drag(user.canvas, user.pixel(4, 2), user.pixel(4, 1), user.pixel(4, 0), button=RIGHT)
    sprayed = user.dataset
    assert sprayed.target.counts == (6, 13)
    user.key("E")
    user.drag(user.canvas, user.pixel(-2, 3), user.pixel(-2, -2))
    assert user.dataset.target.counts == (4, 13)
    user.key("Ctrl+Z")
    assert user.dataset is sprayed
    user.key("Ctrl+Z")
    assert user.dataset.target.counts == (6, 6)


def test_a_third_class_gives_regions_and_the_right_button_wraps_round(user):
    user.click(user.window.toolbar.chips.add)
    user.click(user.canvas, user.pixel(4, -2))
    user.click(user.canvas, user.pixel(-4, 0), RIGHT)
    user.key("2")
    user.click(user.canvas, user.pixel(4, 3))
    assert user.dataset.target.y[-3:].tolist() == [2, 0, 1]
    assert user.frame.selected.weights.shape == (3, 3)
    assert "dashed line" in user.sentence


def test_a_chip_renames_hides_and_removes_its_class(user):
    chip = user.window.toolbar.chips.chips[0]
    user.pick(chip.actions_menu, "Rename")
    dialog = user.window.findChild(QInputDialog)
    dialog.setTextValue("<b>x</b> & y")
    dialog.accept()
    assert "<b>x</b> && y" in chip.text()
    assert "&lt;b&gt;x" in chip.toolTip()
    user.pick(user.window.toolbar.chips.chips[1].actions_menu, "Hide")
    assert "only one class, <b>x</b> & y" in user.sentence
    user.pick(chip.actions_menu, "Remove")
    assert [(c.name, c.style) for c in user.dataset.target.classes] == [("B", 1)]


def test_my_points_wait_unchanged_while_iris_is_shown(launch):
    user = launch()
    user.click(user.canvas, user.pixel(0, 2))
    mine, menu = user.dataset, user.window.toolbar.data.menu()
    user.pick(menu, "Iris")
    assert user.session.playback.playing
    user.key("End")
    assert user.headline == "5 of 150 wrong"
    user.pick(menu, "My points")
    assert user.dataset is mine


def test_undoing_a_load_brings_back_the_view(user):
    user.key("+")
    box = user.session.view.box
    user.key("I", "Ctrl+Z")
    assert user.frame.view.box == box


def test_dragging_the_background_pans_and_f_fits_the_data_again(user):
    start, home = user.pixel(4, -2), user.pixel(0, 0)
    user.drag(user.canvas, start, start + QPoint(-30, -10), start + QPoint(-60, -20))
    assert user.pixel(0, 0) == home + QPoint(-60, -20)
    assert len(user.dataset) == 12
    user.key("F")
    assert user.pixel(0, 0) == home


def test_zooming_keeps_the_place_under_the_pointer_and_stops_before_floats_do(user):
    at = user.pixel(2, 2)
    user.canvas.zoom(0.5, at.toPointF())
    assert (user.pixel(2, 2) - at).manhattanLength() <= 2
    for factor in (1e-3, 1e3):
        for _ in range(30):
            user.canvas.zoom(factor, at.toPointF())
            user.settle().window.grab()
    assert user.headline == "0 of 12 wrong"


def test_points_are_placed_moved_and_deleted_by_keyboard_alone(user):
    user.key("K", "Down", "Down", "Down", "Down", "Return")
    placed = values_of(user.dataset)[12]
    user.settle().key("Return", "Right", "Right", "Return")
    assert values_of(user.dataset)[12, 0] > placed[0]
    assert values_of(user.dataset)[12, 1] == pytest.approx(placed[1], abs=0.02)
    user.key("Down", "Down", "Shift+Return")
    assert user.dataset.target.counts == (7, 7)
    user.settle().key("N", "Del")
    assert [-3, 1] not in values_of(user.dataset).tolist()
    user.key("Esc", "Left")
    assert user.frame.playhead == user.frame.last - 1


def test_a_click_in_the_cube_adds_a_point_under_the_pointer_and_a_drag_turns_it(launch):
    user = launch(scene(([(0, 0, 0), (1, 0, 1)], [(3, 3, 3), (2, 3, 2)]), view=View("3d")))
    at = user.canvas.rect().center() + QPoint(-60, -50)
    user.click(user.canvas, at)
    assert (user.pixel_of_row(4) - at).manhattanLength() <= 2
    user.drag(user.canvas, QPoint(40, 200), QPoint(140, 200))
    assert user.session.view.yaw != View().yaw
    user.click(user.window.plot.cube_buttons.reset)
    assert user.session.view.yaw == View().yaw


def test_a_click_in_a_slice_is_refused_with_the_reason(launch):
    user = launch(scene(([(0, 0, 0)], [(3, 3, 3)])))
    user.click(user.canvas, user.pixel(1, 2))
    assert "all 3 trained features" in user.message
    assert len(user.dataset) == 2


def test_the_title_of_an_axis_chooses_its_feature(user):
    user.key("I", "End")
    user.settle().window.grab()
    area = dict(user.canvas._menus)[0]
    user.click(user.canvas, area.center().toPoint())
    user.pick(QApplication.activePopupWidget(), "sepal width")
    assert user.frame.problem.features.names == ("sepal width (cm)", "petal width (cm)")


def test_the_generator_makes_more_features_than_rows_and_refuses_past_a_limit(user):
    user.key("Ctrl+G")
    dialog = user.window.generator
    dialog.points.setText("2,000,000")
    dialog.extra.setText("48")
    dialog.accept()
    assert "50,000,000 values" in dialog.refusal.text()
    assert dialog.isVisible()
    dialog.points.setText("20")
    dialog.accept()
    assert user.frame.problem.train.X.shape == (20, 50)
    assert user.frame.view.picture == "score"
    assert user.frame.analyses.verdicts[0].separable


def test_an_edited_data_set_is_listed_as_such_and_can_be_discarded(launch):
    user = launch()
    user.click(user.canvas, user.pixel(0, 0))
    mine = user.dataset
    user.key("I")
    user.click(user.canvas, user.pixel(3, 2))
    flowers, menu = user.dataset, user.window.toolbar.data.menu()
    menu.aboutToShow.emit()
    assert [a.text() for a in menu.actions() if a.isChecked()] == ["Iris, edited (151 points)"]
    user.pick(menu, "Rings")
    menu.aboutToShow.emit()
    user.pick(next(opened_by(a) for a in menu.actions() if a.text() == "Discard"), "Iris")
    assert waiting_data(user) == (mine,)
    user.key("Ctrl+Z")
    assert waiting_data(user) == (mine, flowers) and user.dataset.name == "Rings"


def test_opening_a_menu_again_and_again_keeps_none_of_its_old_entries(user):
    menu = next(m for m in user.window.menu_bar.findChildren(QMenu) if m.title() == "A&xes")

    def entries_after(times):
        for _ in range(times):
            menu.aboutToShow.emit()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return sum(isinstance(each, QAction | QMenu) for each in gc.get_objects())

    assert entries_after(1) == entries_after(5)
