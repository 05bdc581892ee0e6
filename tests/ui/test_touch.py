"""The plot under fingers, a pen and a trackpad."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from playground.core.locks import Locks
from playground.core.scene import View
from playground.session import edits
from playground.ui.canvas import touch
from tests.ui.fingers import Fingers, pen_event
from tests.ui.scenes import scene

BOX = ((-5.0, 5.0), (-4.0, 4.0))


@pytest.fixture
def user(launch, monkeypatch):
    monkeypatch.setattr(touch, "_HOLD_MS", 3_600_000)  # However slow the machine, a tap is a tap.
    return launch(scene(view=View(box=BOX)))


@pytest.fixture
def hand(user):
    return Fingers(user.canvas)


def values_at(user, pixel):
    return user.settle().canvas.plot_layout.main.axes.at(QPointF(pixel)).tolist()


def test_a_tap_that_wobbles_places_one_point_where_it_came_down(user, hand):
    at = user.pixel(4, -3)
    hand.touch(at).touch(at + QPoint(7, 6)).lift()
    assert len(user.dataset) == 13
    assert user.dataset.table.values([0, 1])[-1] == pytest.approx([4, -3], abs=0.03)


def test_a_finger_takes_a_point_from_farther_away_than_the_mouse(user, hand):
    beside, way = user.pixel(3, 0) + QPoint(20, 0), user.pixel(4, 0) - user.pixel(3, 0)
    hand.touch(beside).touch(beside + way).lift()
    assert user.dataset.table.values([0, 1])[9] == pytest.approx([4, 0], abs=0.03)
    user.key("Ctrl+Z")
    user.settle().drag(user.canvas, beside, beside + way)
    assert user.dataset.table.values([0, 1])[9].tolist() == [3, 0]


def test_a_finger_flips_a_label_from_beside_the_point(user, hand):
    user.key("X")
    hand.touch(user.pixel(3, 0) + QPoint(20, 0)).lift()
    assert len(user.dataset) == 12 and user.dataset.target.y[9] == 0


def test_a_finger_takes_the_threshold_from_beside_it(user, hand):
    user.session.look(picture="score")
    picture = user.settle().canvas.plot_layout.main
    at = QPoint(round(picture._cut) + 18, round(picture.plot.bottom()) - 3)
    assert not picture.grips_threshold(QPointF(at))
    hand.touch(at).touch(at + QPoint(40, 0)).lift()
    assert user.session.experiment.thresholds.probability > 0.5


def test_a_pinch_zooms_about_its_center_and_two_fingers_pan(user, hand):
    center, arm, way = user.pixel(2, 1), QPoint(40, 0), QPoint(-60, 30)
    before, experiment = values_at(user, center), user.session.experiment
    hand.touch(center - arm, center + arm).touch(center - 2 * arm, center + 2 * arm)
    assert np.ptp(user.session.view.box, axis=1) == pytest.approx([5, 4])
    assert values_at(user, center) == pytest.approx(before, abs=0.1)
    hand.touch(center - 2 * arm + way, center + 2 * arm + way).lift()
    assert values_at(user, center + way) == pytest.approx(before, abs=0.1)
    assert user.session.experiment is experiment


@pytest.mark.parametrize("tool", ["pointer", "spray", "eraser", "relabel", "ask"])
@pytest.mark.parametrize("head_start", [0, 40])
def test_a_late_second_finger_leaves_the_points_alone(user, hand, tool, head_start):
    user.window.tools.choose_tool(tool)
    experiment, at = user.session.experiment, user.pixel(3, 0)
    first = at + QPoint(head_start, 0)
    hand.touch(at).touch(first).touch(first, first - QPoint(100, 0))
    hand.touch(first, first - QPoint(200, 0))
    hand.touch(first).touch(first + QPoint(0, 50)).lift()  # One finger also lifts later.
    assert user.session.experiment is experiment and not user.session.history.can_undo
    assert np.ptp(user.session.view.box[0]) == pytest.approx(5)


def test_a_palm_does_not_take_back_a_drag_that_is_well_under_way(user, hand):
    start, end = user.pixel(3, 0), user.pixel(3, -3)
    hand.touch(start).touch(end).touch(end, end + QPoint(60, 20)).lift()
    assert user.dataset.table.values([0, 1])[9] == pytest.approx([3, -3], abs=0.03)


def test_in_the_cube_two_fingers_only_zoom(user, hand):
    user.session.look(picture="3d")
    view, center = user.settle().session.view, user.canvas.rect().center()
    hand.touch(center).touch(center + QPoint(30, 0))
    hand.touch(center + QPoint(30, 0), center - QPoint(30, 0))
    hand.touch(center + QPoint(90, 40), center + QPoint(-30, 40)).lift()
    after = user.session.view
    assert (after.yaw, after.pitch) == (view.yaw, view.pitch)
    assert np.array(after.box) == pytest.approx(np.array(BOX) / 2)


def test_a_button_over_the_plot_takes_its_tap(user, hand):
    user.session.look(picture="3d", yaw=10.0)
    reset = user.settle().window.plot.cube_buttons.reset
    hand.touch(reset.mapTo(user.canvas, reset.rect().center())).lift()
    assert user.session.view.yaw == View().yaw and len(user.dataset) == 12


def test_a_resting_finger_shows_the_probe_and_places_nothing(launch, monkeypatch):
    monkeypatch.setattr(touch, "_HOLD_MS", 0)
    user = launch(scene(view=View(box=BOX)))
    plain = user.canvas.grab().toImage()
    hand = Fingers(user.canvas).touch(user.pixel(4, -3))
    user.until(lambda: user.canvas.grab().toImage() != plain)
    hand.lift()
    assert len(user.dataset) == 12 and user.canvas.grab().toImage() == plain


def test_a_locked_point_stays_under_a_finger_and_a_message_says_why(user, hand):
    user.session.lock(Locks(points=True))
    experiment = user.session.experiment
    hand.touch(user.pixel(3, 0)).touch(user.pixel(4, 0)).touch(user.pixel(4, 1)).lift()
    hand.touch(user.pixel(3, 0)).lift()
    assert user.session.experiment is experiment and "locked" in user.message


def test_a_finger_draws_on_the_pad_and_a_pinch_leaves_no_ink(user, hand):
    edits.show_built_in(user.session, "digits")
    center = user.settle().canvas.plot_layout.main.pad.center().toPoint()
    end = center + QPoint(0, 40)
    hand.touch(center).touch(end).touch(end, center + QPoint(50, 0)).lift()
    assert not user.session.view.drawing
    hand.touch(center).touch(end).lift()
    assert any(user.session.view.drawing)


def test_a_pen_places_with_its_tip_and_erases_with_its_other_end(user):
    at = user.pixel(4, -3)
    pen_event(user.canvas, QEvent.Type.TabletPress, at)
    pen_event(user.canvas, QEvent.Type.TabletMove, at + QPoint(6, 6))
    pen_event(user.canvas, QEvent.Type.TabletRelease, at + QPoint(6, 6))
    assert len(user.settle().dataset) == 13
    for kind in (QEvent.Type.TabletPress, QEvent.Type.TabletRelease):
        pen_event(user.canvas, kind, at, QPointingDevice.PointerType.Eraser)
    assert len(user.dataset) == 12 and user.window.tools.tool == "pointer"


def test_the_hand_that_holds_the_pen_places_nothing(user, hand):
    start, end = user.pixel(3, 0), user.pixel(4, 0)
    pen_event(user.canvas, QEvent.Type.TabletPress, start)
    hand.touch(user.pixel(4, -3)).lift()
    pen_event(user.canvas, QEvent.Type.TabletMove, end)
    pen_event(user.canvas, QEvent.Type.TabletRelease, end)
    assert len(user.dataset) == 12
    assert user.dataset.table.values([0, 1])[9] == pytest.approx([4, 0], abs=0.03)


def test_a_pinch_on_a_trackpad_zooms_about_the_pointer(user):
    at, zoom = user.pixel(2, 1), Qt.NativeGestureType.ZoomNativeGesture
    place, device = QPointF(at), QPointingDevice.primaryPointingDevice()
    event = QNativeGestureEvent(zoom, device, 2, place, place, place, 0.25, QPointF())
    QApplication.sendEvent(user.canvas, event)
    assert np.ptp(user.session.view.box, axis=1) == pytest.approx([8, 6.4])
    assert values_at(user, at) == pytest.approx([2, 1], abs=0.1)
